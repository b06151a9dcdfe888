//! Uses the part of the runtime that both targets have. The first argument says how.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::{string::String, vec::Vec};
use core::{fmt::Write as _, hint::black_box};
use ia32_dos_rt::fs::{self, File};
use ia32_dos_rt::io::{self, Error};
use ia32_dos_rt::real_mode::{self, Registers};
use ia32_dos_rt::{ExitCode, at_exit, env, logger, println, time::DateTime};

ia32_dos_rt::entry!(main);

fn main() -> io::Result<ExitCode> {
    let args: Vec<String> = env::args().collect();
    match args[1].as_str() {
        "env" => environment(&args)?,
        "lines" => lines()?,
        "log" => log()?,
        "mem" => memory_routines(),
        "now" => _ = writeln!(io::stdout(), "{}", DateTime::now()?),
        "open" => drop(File::open(&args[2])?),
        "create" => fs::write(&args[2], b"new")?,
        "int24" => disk_error_handler(),
        "stack" => stack(&args[2]),
        "undo" => return Ok(undo(false)),
        "undo-panic" => return Ok(undo(true)),
        _ => return Ok(ExitCode::FAILURE),
    }
    Ok(ExitCode::SUCCESS)
}

fn environment(args: &[String]) -> io::Result<()> {
    for arg in &args[2..] {
        println!("<{}>", arg.as_str());
    }
    println!("{}", env::var("Greeting").unwrap_or_default().as_str());
    println!("{}", env::current_dir()?.as_str());
    assert!(env::var("ABSENT").is_none());
    assert!(fs::exists(&args[0])?);
    assert!(args[0].strip_prefix(&env::exe_dir()) == Some("DOSAPI.EXE"));
    println!("café ░▒▓ ╔═╗ 遊");
    Ok(())
}

fn lines() -> io::Result<()> {
    println!("ready");
    while let Some(line) = io::read_line()? {
        println!("<{}>", line.as_str());
    }
    Ok(())
}

fn log() -> io::Result<()> {
    assert!(logger::to_serial(5, log::LevelFilter::Info) == Err(Error::NotFound));
    logger::to_serial(1, log::LevelFilter::Info)?;
    logger::to_file("GAME.LOG", log::LevelFilter::Info)?;
    log::debug!("hidden");
    log::info!("level {}", 3);
    log::warn!("déjà vu");
    Ok(())
}

/// Compares each routine with a loop that the compiler cannot turn back into it.
fn memory_routines() {
    let pattern: [u8; 96] = core::array::from_fn(|index| (index * 37 + 1) as u8);
    for len in (0..10).chain(30..40).map(black_box) {
        for (from, to) in (0..36).map(|index| (index % 6, index / 6)) {
            let (mut moved, mut copied, mut filled) = (pattern, [0; 96], pattern);
            moved.copy_within(from..from + len, to);
            copied[to..to + len].copy_from_slice(&pattern[from..from + len]);
            filled[to..to + len].fill(black_box(0xA5));
            for index in (0..48).map(black_box) {
                let source = (to..to + len).contains(&index).then(|| index - to + from);
                assert!(moved[index] == pattern[source.unwrap_or(index)]);
                assert!(copied[index] == source.map_or(0, |source| pattern[source]));
                assert!(filled[index] == source.map_or(pattern[index], |_| 0xA5));
            }
        }
        assert!(black_box(pattern)[..len] == pattern[..len]);
        for index in 0..len {
            let mut other = pattern;
            other[index] ^= 0x80;
            other[index + 1] = !other[index];
            let order = other[index].cmp(&pattern[index]);
            assert!(black_box(&other[..len]).cmp(&pattern[..len]) == order);
        }
    }
    let name = black_box(c"mode13").as_ptr();
    // SAFETY: the pointer is a C string's.
    assert!(unsafe { core::ffi::CStr::from_ptr(name) }.count_bytes() == 6);
}

/// The DOSBoxes never raise INT 24h, so this calls its handler. It goes through a spare vector,
/// because a DPMI host may keep its own idea of that one.
fn disk_error_handler() {
    let mut registers = Registers::default();
    let vector = |number: u32| [0, 1, 2, 3].map(|index| real_mode::peek(number * 4 + index));
    let set_spare = |address: [u8; 4]| {
        for (at, byte) in (0x61 * 4..).zip(address) {
            // SAFETY: nothing else uses that vector.
            unsafe { real_mode::poke(at, byte) };
        }
    };
    let found = vector(0x61);
    set_spare(vector(0x24));
    // SAFETY: the runtime's handler only takes a note.
    unsafe { real_mode::int(0x61, &mut registers) };
    set_spare(found);
    println!("{}", registers.eax as u8);
}

/// Takes more of the stack than real mode has, or with `fits` nearly all of it.
fn stack(how: &str) {
    #[inline(never)]
    fn frame<const BYTES: usize>(depth: u32) {
        let bytes = [0_u8; BYTES];
        if black_box(depth) > 1 {
            frame::<BYTES>(depth - 1);
        }
        black_box(&bytes);
    }
    at_exit(|_| println!("cleaned up"), 0).keep();
    let data = black_box(alloc::vec![7_u8; 2000]);
    match how {
        "fits" => frame::<1000>(7),
        "large" => frame::<20_000>(1),
        "huge" => frame::<70_000>(1),
        "few" => frame::<3000>(3),
        _ => frame::<1>(u32::MAX),
    }
    assert!(black_box(data).iter().all(|&byte| byte == 7));
}

fn undo(panic: bool) -> ExitCode {
    let say = |number| println!("undo {}", number);
    at_exit(say, 1).keep();
    let dropped = at_exit(say, 2);
    at_exit(say, 3).keep();
    drop(dropped);
    assert!(!panic, "on purpose");
    ExitCode::from(42)
}
