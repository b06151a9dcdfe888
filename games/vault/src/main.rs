//! VAULT.EXE.

fn main() -> mode13::Result<mode13::ExitCode> {
    vault::start()?.run(vault::TITLE)
}
