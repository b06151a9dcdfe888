//! The standard streams, and other programs.

use crate::Result;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs, hint::black_box};

pub fn check() -> Result {
    // The child must leave these alone.
    let memory = black_box(vec![7_u8; 1 << 20]);
    let exe = env::current_exe()?;
    let child = || {
        let mut command = Command::new(exe.with_extension(""));
        command.arg("child");
        command
    };
    fs::create_dir("away")?;
    fs::write("away/in", b"\xFF\r\n\x1A")?;
    let output = child()
        .args(["two words", "", "\"é\""])
        .env("greeting", "hi")
        .current_dir("away")
        .stdin(fs::File::open("away/in")?)
        .output()?;
    assert_eq!(
        String::from_utf8(output.stderr)?,
        "two words||\"é\" hi C:\\AWAY false\n"
    );
    assert_eq!(
        (&*output.stdout, output.status.code()),
        (&b"\xFF\r\n\x1A"[..], Some(3))
    );
    assert_eq!(env::current_dir()?.as_os_str(), "C:\\");
    let quiet = child()
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    assert!(quiet.success() && memory.iter().step_by(4096).all(|&byte| byte == 7));
    fs::remove_dir_all("away")?;

    let kind = |command: &mut Command| command.status().map(drop).unwrap_err().kind();
    assert_eq!(kind(&mut Command::new("absent")), ErrorKind::NotFound);
    assert_eq!(kind(child().arg("x".repeat(130))), ErrorKind::InvalidInput);
    Ok(())
}

/// Copies its input, tells what it was given, and exits with the number of its arguments.
pub fn child(args: &[&str]) -> Result<ExitCode> {
    black_box(vec![9_u8; 1 << 20]);
    io::copy(&mut io::stdin(), &mut io::stdout())?;
    let (greeting, folder) = (env::var("GREETING")?, env::current_dir()?);
    let is_terminal = io::stdout().is_terminal();
    eprintln!(
        "{} {greeting} {} {is_terminal}",
        args.join("|"),
        folder.display()
    );
    Ok(ExitCode::from(args.len() as u8))
}

/// Writes a character a byte at a time, and reads from the keyboard.
pub fn streams() -> Result {
    for byte in "é░\n".bytes() {
        io::stderr().write_all(&[byte])?;
    }
    dbg!(io::stdout().is_terminal());
    let mut typed = [0; 3];
    io::stdin().read_exact(&mut typed)?;
    println!("{:?}", str::from_utf8(&typed)?);
    Ok(())
}
