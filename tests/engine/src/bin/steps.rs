//! A game with a fixed timestep, for the tests of replays and of the frame cap.

#![cfg_attr(target_os = "none", no_std, no_main)]

mode13::entry!(main);

fn main() -> mode13::Result<mode13::ExitCode> {
    engine_checks::steps::run()
}
