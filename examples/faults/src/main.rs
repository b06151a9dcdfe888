//! Starts every driver, then ends in the way that it is told to. DOS is left as it was found.
#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod endings;

use core::num::NonZeroU32;
use ia32_dos_hal::gameport::{Calibration, Joystick};
use ia32_dos_hal::mpu::Mpu;
use ia32_dos_hal::opl::{self, Opl};
use ia32_dos_hal::sound_blaster::{Settings, SoundBlaster};
use ia32_dos_hal::speaker::{Speaker, Tone};
use ia32_dos_hal::{keyboard::Keyboard, mouse::Mouse, pit::Pit, rtc::Rtc, vga, vga::Vga};
use ia32_dos_rt::{ExitCode, entry, env, eprintln};

entry!(main);

/// The FM registers for a note of 220 Hz that would never die away.
const ORGAN_NOTE: [(u16, u8); 7] = [
    (0x23, 0x21),
    (0x43, 0x08),
    (0x63, 0xF0),
    (0x83, 0x00),
    (0xC0, 0x30),
    (0xA0, 0x44),
    (0xB0, 0x2E),
];

fn main() -> Result<ExitCode, vga::Error> {
    let how = env::args().nth(1).unwrap_or_else(|| "exit".into());
    let Some((_, end)) = (endings::ALL.iter()).find(|(name, _)| name.eq_ignore_ascii_case(&how))
    else {
        eprintln!("Usage: FAULTS exit|panic|oom|divide|opcode|stack|null|protection|hang");
        return Ok(ExitCode::FAILURE);
    };

    let clock = Rtc::start();
    let _timer = Pit::start(1000);
    let _keyboard = Keyboard::open();
    let _mouse = Mouse::open();
    let _joystick = Joystick::open(Calibration::default());
    let _music = Opl::open().map(|chip| chip.play(&clock, Drone(&ORGAN_NOTE)));
    let _midi = Mpu::open(0x330).inspect(|mpu| _ = mpu.port().send(&[0xC0, 19, 0x90, 60, 100]));
    let _sound = Settings::from_environment()
        .and_then(SoundBlaster::open)
        .and_then(|card| card.play(22_050, sawtooth));
    let mut speaker = Speaker::open(&clock);
    speaker.play(&[Tone::new(330, 60_000)]);
    let mut vga = Vga::mode_13h()?;
    for frame in 0..20 {
        vga.wait_for_retrace();
        vga.pixels()[frame * 3200..][..3200].fill(32 + frame as u8);
    }

    end();
    Ok(ExitCode::SUCCESS)
}

/// The FM writes that are still to be made.
struct Drone(&'static [(u16, u8)]);

impl opl::Source for Drone {
    fn pass(&mut self, _: u32) {}

    fn work(&mut self, port: opl::Port) -> u32 {
        if let Some(&(register, value)) = self.0.split_off_first() {
            port.write(register, value);
        }
        1
    }
}

/// At 500 Hz.
fn sawtooth(rate: NonZeroU32) -> impl FnMut(&mut [[i16; 2]]) {
    let (mut level, step) = (0i16, ((500 << 16) / rate) as i16);
    move |frames| {
        for frame in frames {
            level = level.wrapping_add(step);
            *frame = [level / 8; 2];
        }
    }
}
