//! Starts every driver, then ends in the way that it is told to. DOS is left as it was found.
#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod endings;

use ia32_dos_hal::sound_blaster::{Settings, SoundBlaster};
use ia32_dos_hal::{keyboard::Keyboard, mouse::Mouse, pit::Pit, rtc::Rtc, vga::NoVga, vga::Vga};
use ia32_dos_rt::{ExitCode, entry, env, eprintln};

entry!(main);

fn main() -> Result<ExitCode, NoVga> {
    let how = env::args().nth(1).unwrap_or_else(|| "exit".into());
    let Some((_, end)) = (endings::ALL.iter()).find(|(name, _)| name.eq_ignore_ascii_case(&how))
    else {
        eprintln!("Usage: FAULTS exit|panic|oom|divide|opcode|stack|null|protection");
        return Ok(ExitCode::FAILURE);
    };

    let _clock = Rtc::start();
    let _timer = Pit::start(1000);
    let _keyboard = Keyboard::open();
    let _mouse = Mouse::open();
    let _sound = Settings::from_environment()
        .and_then(SoundBlaster::open)
        .and_then(|card| card.play(22_050, |_| sawtooth()));
    let mut vga = Vga::mode_13h()?;
    for frame in 0..20 {
        vga.wait_for_retrace();
        vga.pixels()[frame * 3200..][..3200].fill(32 + frame as u8);
    }

    end();
    Ok(ExitCode::SUCCESS)
}

fn sawtooth() -> impl FnMut(&mut [[i16; 2]]) {
    let mut level = 0i16;
    move |frames| {
        for frame in frames {
            level = level.wrapping_add(1300);
            *frame = [level / 8; 2];
        }
    }
}
