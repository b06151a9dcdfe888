//! Works the FM player by its arguments, such as `FMCHECK loop:A.HSC wait:500 pause`.
#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::{format, rc::Rc, string::String};
use ia32_dos_hal::opl::{Opl, Port, Source};
use ia32_dos_hal::pit::{CLOCK_HZ, Pit};
use ia32_dos_hal::sound_blaster::{Settings, SoundBlaster};
use ia32_dos_hal::{keyboard::Keyboard, rtc::Rtc};
use ia32_dos_rt::{entry, env, fs, println, process};
use mode13_audio::fm::{Chip, Format, Player, Tune};

entry!(main);

struct Shared(Player);

impl Source for Shared {
    fn pass(&mut self, ticks: u32) {
        self.0.pass(ticks);
    }

    fn work(&mut self, port: Port) -> u32 {
        let write = |register, value| port.write(register, value);
        self.0.work(port.burst(), write)
    }
}

fn main() -> Result<(), String> {
    let (clock, timer) = (Rtc::start(), Pit::start(18));
    let opl = Opl::open().ok_or("no FM chip")?;
    println!("opl3: {}", opl.is_opl3());
    let chip = if opl.is_opl3() {
        Chip::Opl3
    } else {
        Chip::Opl2
    };
    let mut music = opl.play(&clock, Shared(Player::new(chip)));
    for arg in env::args().skip(1) {
        let (command, value) = arg.split_once(':').unwrap_or((&arg, ""));
        let ms = value.parse().unwrap_or(0);
        match command {
            "play" | "loop" => {
                let tune = Rc::new(load(value)?);
                music.with(|shared| shared.0.play(tune, command == "loop"));
            }
            "pause" | "resume" => music.with(|shared| shared.0.set_paused(command == "pause")),
            "fade" => music.with(|shared| shared.0.fade_to(0, ms)),
            "wait" => repeat_for(&timer, ms, || ()),
            "read" => repeat_for(&timer, ms, || drop(fs::read("LARGE.BIN").unwrap())),
            "count" => count(&clock, &timer, ms),
            "exit" => process::exit(0),
            "panic" => panic!("as asked"),
            // SAFETY: it faults, and never returns.
            #[cfg(target_os = "none")]
            "fault" => unsafe { core::arch::asm!("ud2") },
            _ => return Err(format!("what is {arg}?")),
        }
    }
    Ok(())
}

fn load(path: &str) -> Result<Tune, String> {
    let bytes = fs::read(path).map_err(|cause| format!("{path}: {cause}"))?;
    let format = if path.ends_with(".HSC") {
        Format::Hsc
    } else {
        Format::Vgm
    };
    Tune::decode(&bytes, format).map_err(|cause| format!("{path}: {cause}"))
}

fn repeat_for(timer: &Pit, ms: u32, mut action: impl FnMut()) {
    let start = timer.clocks();
    while timer.clocks().wrapping_sub(start) < ms * (CLOCK_HZ / 1000) {
        action();
    }
}

/// Prints how many interrupts of each other kind got through.
fn count(clock: &Rtc, timer: &Pit, ms: u32) {
    let card = SoundBlaster::open(Settings::default()).unwrap();
    let silence = |frames: &mut [[i16; 2]]| frames.fill([0; 2]);
    let sound = card.play(22_050, |_| silence).unwrap();
    let (mut keyboard, mut keys, start) = (Keyboard::open(), 0, clock.ticks());
    repeat_for(timer, ms, || keys += keyboard.poll().events().len());
    let (ticks, blocks) = (clock.ticks() - start, sound.blocks());
    println!("{} {} {}", ticks, blocks, keys);
}
