//! The DOS targets' linker, which `cargo dos setup` compiles into the toolchain.
//!
//! It has rust-lld link the .EXE and, at the same time, an ELF file with the symbols and lines. It
//! then writes a hash of the .EXE into both, for crash reports to quote.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, ffi::OsString, fs, io};

/// As the runtime's crash report has it.
const BLANK_ID: &[u8] = b"build id ########";
/// Only a test executable has this function.
const TEST_MAIN: &[u8] = b"test_main_static";

fn main() -> ExitCode {
    link().unwrap_or_else(|error| {
        eprintln!("dos-link: {error}");
        ExitCode::FAILURE
    })
}

fn link() -> io::Result<ExitCode> {
    let args: Vec<_> = env::args_os().skip(1).collect();
    let exe = output(&args).ok_or(io::Error::other("no output file is named"))?;
    let symbols = exe.with_extension("sym");
    // rustc puts its own tools first on the path.
    let lld = || Command::new("rust-lld");
    let keeps_symbols = |arg: &&OsString| *arg != "--strip-all" && *arg != "--strip-debug";
    let mut second = lld()
        .args(args.iter().filter(keeps_symbols))
        .args(["--oformat=elf", "-o"])
        .arg(&symbols)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let first = lld().args(&args).status();
    let complaint = second.stderr.take().map(io::read_to_string);
    let has_symbols = second.wait()?.success();
    if !first?.success() {
        return Ok(ExitCode::FAILURE);
    }
    if !has_symbols {
        return Err(io::Error::other(complaint.transpose()?.unwrap_or_default()));
    }

    let (image, elf) = (fs::read(&exe)?, fs::read(&symbols)?);
    let mut hasher = DefaultHasher::new();
    hasher.write(&image);
    let id = format!("build id {:08x}", hasher.finish() as u32);
    stamp(&exe, &image, &id)?;
    stamp(&symbols, &elf, &id)?;
    if let Some(beside) = final_place(&symbols).filter(|_| find(&elf, TEST_MAIN).is_none()) {
        let _ = fs::remove_file(&beside);
        fs::hard_link(&symbols, &beside).or_else(|_| fs::copy(&symbols, &beside).map(drop))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A long command line comes as `@FILE`, with an escaped argument on each line.
fn output(args: &[OsString]) -> Option<PathBuf> {
    if let Some(at) = args.iter().position(|arg| arg == "-o") {
        return args.get(at + 1).map(PathBuf::from);
    }
    let list = fs::read_to_string(args.last()?.to_str()?.strip_prefix('@')?).ok()?;
    let path = list.lines().skip_while(|&line| line != "-o").nth(1)?;
    Some(path.replace("\\ ", " ").replace("\\\\", "\\").into())
}

/// Cargo links a program as `deps/NAME-HASH.exe` or `examples/NAME-HASH.exe`, then renames it.
fn final_place(symbols: &Path) -> Option<PathBuf> {
    let name = env::var("CARGO_BIN_NAME").ok()? + ".sym";
    let folder = symbols.parent()?;
    match folder.file_name()?.to_str()? {
        "deps" => Some(folder.with_file_name(name)),
        "examples" => Some(folder.join(name)),
        _ => None,
    }
}

fn stamp(path: &Path, bytes: &[u8], id: &str) -> io::Result<()> {
    use io::{Seek, Write};
    let Some(at) = find(bytes, BLANK_ID) else {
        return Ok(());
    };
    let mut file = fs::File::options().write(true).open(path)?;
    file.seek(io::SeekFrom::Start(at as u64))?;
    file.write_all(id.as_bytes())
}

fn find(bytes: &[u8], text: &[u8]) -> Option<usize> {
    let mut windows = bytes.windows(text.len());
    windows.position(|window| window[0] == text[0] && window == text)
}
