//! The DOS targets' linker, which `cargo dos setup` compiles into the toolchain.
//!
//! It has rust-lld link the .EXE and, at the same time, an ELF file with the symbols and lines. It
//! then writes a hash of the .EXE into both, for crash reports to quote, and refuses x87 code that
//! nothing guards.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, ffi::OsString, fs, io};

/// As the runtime's crash report has it.
const BLANK_ID: &[u8] = b"build id ########";
/// Only a test executable has this function.
const TEST_MAIN: &[u8] = b"test_main_static";
/// How the scan's advice on x87 code starts.
const X87_ADVICE: &str = "x87 code gives wrong answers";
/// The tool that compiled this, and then any other.
const TOOLS: [Option<&str>; 2] = [option_env!("CARGO_DOS_TOOL"), Some("cargo-dos")];

fn main() -> ExitCode {
    link().unwrap_or_else(|error| {
        eprintln!("dos-link: {error}");
        ExitCode::FAILURE
    })
}

fn link() -> io::Result<ExitCode> {
    let mut args: Vec<_> = env::args_os().skip(1).collect();
    let response_file = args.last().filter(|_| output(&args).is_none());
    let response_file = response_file.and_then(|arg| arg.to_str()?.strip_prefix('@'));
    let response_file = response_file.map(fs::read_to_string).transpose()?;
    // `-flavor gnu` comes before the file, and must stay on the command line.
    let file_start = args.len().saturating_sub(1);
    if let Some(text) = &response_file {
        args.splice(file_start.., parse_response_file(text));
    }
    let exe = output(&args).ok_or(io::Error::other("no output file is named"))?;
    // The target's own folder has the runtime and its script, for a program that brings neither.
    let is_builtins = |path: &&Path| {
        let name = path.file_name().unwrap_or_default();
        name.as_encoded_bytes().starts_with(b"libcompiler_builtins")
    };
    let builtins = args.iter().map(Path::new).find(is_builtins);
    if let Some(folder) = builtins.and_then(Path::parent).map(Path::to_owned) {
        // It comes last, so that it gives only what the program's own crates do not.
        let runtime = Some(folder.join("libdos_runtime.a")).filter(|path| path.exists());
        args.extend(["-L".into(), folder.into()]);
        args.extend(runtime.map(Into::into));
    }
    let is_strip = |arg: &OsString| arg == "--strip-all" || arg == "--strip-debug";
    let (strip, mut args): (Vec<_>, Vec<_>) = args.into_iter().partition(is_strip);
    let own_file = exe.with_extension("args");
    if response_file.is_some() {
        fs::write(&own_file, quote(&args.split_off(file_start)))?;
        args.push("--rsp-quoting=posix".into());
        args.push(format!("@{}", own_file.display()).into());
    }

    let symbols = exe.with_extension("sym");
    // rustc puts its own tools first on the path.
    let lld = || Command::new("rust-lld");
    let mut second = lld()
        .args(&args)
        .args(["--oformat=elf", "-o"])
        .arg(&symbols)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let first = lld().args(&args).args(strip).status();
    let complaint = second.stderr.take().map(io::read_to_string);
    let has_symbols = second.wait()?.success();
    if response_file.is_some() {
        fs::remove_file(own_file)?;
    }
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
    // Cargo takes a debug file of this name along with the .EXE, wherever it builds.
    duplicate(&symbols, &exe.with_added_extension("dwp"))?;
    refuse_x87(&exe)?;
    if find(&elf, TEST_MAIN).is_none()
        && let Some(beside) = final_place(&exe)
    {
        // A convenience: `cargo dos` needs only the file above.
        duplicate(&symbols, &beside).ok();
    }
    Ok(ExitCode::SUCCESS)
}

/// Other instructions that a 386 lacks end in a crash report, so plain cargo lets them through.
fn refuse_x87(exe: &Path) -> io::Result<()> {
    let scan = |tool| Command::new(tool).arg("scan").arg(exe).output().ok();
    let scanned = TOOLS.into_iter().flatten().find_map(scan);
    let scanned = scanned.ok_or(io::Error::other(
        "cannot run cargo-dos to check the program; put it on PATH",
    ))?;
    let complaint = String::from_utf8_lossy(&scanned.stderr);
    match complaint.contains(X87_ADVICE) {
        true => Err(io::Error::other(complaint.trim_start_matches("error: "))),
        false => Ok(()),
    }
}

fn output(args: &[OsString]) -> Option<PathBuf> {
    let at = args.iter().position(|arg| arg == "-o")?;
    args.get(at + 1).map(PathBuf::from)
}

/// rustc passes a long command line as `@FILE`, with an argument on each line. On Windows it puts
/// each in quotes and escapes only quotes. Elsewhere it escapes only spaces and backslashes.
fn parse_response_file(text: &str) -> Vec<OsString> {
    fn unquote(line: &str) -> Option<String> {
        let inside = line.strip_prefix('"')?.strip_suffix('"')?;
        Some(inside.replace("\\\"", "\""))
    }
    let unescape = |line: &str| line.replace("\\ ", " ").replace("\\\\", "\\");
    let quoted: Option<Vec<_>> = text.lines().map(unquote).collect();
    let args = quoted.unwrap_or_else(|| text.lines().map(unescape).collect());
    args.into_iter().map(Into::into).collect()
}

/// The text of a response file for `--rsp-quoting=posix`.
fn quote(args: &[OsString]) -> String {
    let line = |arg: &OsString| {
        let text = arg.to_string_lossy().replace('\\', "\\\\");
        format!("\"{}\"\n", text.replace('"', "\\\""))
    };
    args.iter().map(line).collect()
}

/// `NAME.sym` in the folder to which cargo will copy the .EXE, which it does not tell the linker.
fn final_place(exe: &Path) -> Option<PathBuf> {
    let name = env::var("CARGO_BIN_NAME").ok()?;
    let is_target = |folder: &Path| folder.ends_with("i386-dos") || folder.ends_with("i386-dos16");
    let is_profile = |folder: &&Path| folder.parent().is_some_and(is_target);
    let mut folder = exe.ancestors().find(is_profile)?.to_owned();

    let mut cargo = Command::new(env::var_os("CARGO")?);
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    let metadata = String::from_utf8(cargo.output().ok()?.stdout).ok()?;
    let path = |key: &str| {
        let (_, rest) = metadata.rsplit_once(&format!(r#""{key}":""#))?;
        Some(PathBuf::from(rest.split('"').next()?.replace("\\\\", "\\")))
    };
    let has = |kind: &str| {
        metadata.contains(&format!(
            r#""kind":["{kind}"],"crate_types":["bin"],"name":"{name}""#
        ))
    };
    if let (Some(build), Some(target)) = (path("build_directory"), path("target_directory"))
        && let Ok(inside) = folder.strip_prefix(build)
    {
        folder = target.join(inside);
    }
    if exe.parent()?.ends_with("examples") || has("example") && !has("bin") {
        folder.push("examples");
    }
    Some(folder.join(name + ".sym"))
}

fn duplicate(from: &Path, to: &Path) -> io::Result<()> {
    // It may be a hard link to another build's file.
    let _ = fs::remove_file(to);
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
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
