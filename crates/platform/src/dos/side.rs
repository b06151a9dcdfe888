//! The drivers, as the engine uses them.

use super::{sound::Devices, video::Video};
use crate::canvas::Canvas;
use crate::display::Display;
use crate::seam::{Device, Platform};
use alloc::string::String;
use ia32_dos_hal::gameport::{Calibration, Joystick};
use ia32_dos_hal::keyboard::{self, Keyboard};
use ia32_dos_hal::{mouse::Mouse, rtc, rtc::Rtc};
use ia32_dos_rt::{ctrl_c, logger, memory, process::INTERRUPTED, time::DateTime};
use mode13_audio::{Mixer, fm};
use mode13_core::input::{Input, Layout};
use mode13_core::{Error, Result, video::Vsync};
use mode13_formats::config::Config;
use mode13_gfx::Palette;

/// The devices of a PC under DOS.
#[derive(Default)]
pub struct Dos {
    /// Before the timer, which it relies on.
    sound: Devices,
    timer: Option<Rtc>,
    /// The timer's count, widened so that milliseconds wrap at 32 bits too.
    ticks: u64,
    keyboard: Option<Keyboard>,
    mouse: Option<Mouse>,
    joystick: Option<Joystick>,
    video: Option<Video>,
}

/// The date and time, mixed into one number.
pub fn seed() -> u32 {
    DateTime::now().map_or(0, |now| {
        let parts = [
            now.month,
            now.day,
            now.hour,
            now.minute,
            now.second,
            now.hundredths,
        ];
        parts.into_iter().fold(now.year.into(), |seed: u32, part| {
            seed.wrapping_mul(101).wrapping_add(part.into())
        })
    })
}

impl Platform for Dos {
    fn take_console(&mut self, log_file: Option<&str>) -> Result {
        ctrl_c::catch();
        let Some(path) = log_file else {
            logger::to_stderr();
            return Ok(());
        };
        logger::to_file(path, log::LevelFilter::Info).map_err(|cause| Error::in_file(path, cause))
    }

    // So that a game links only the drivers that it may start.
    #[inline(always)]
    fn start(&mut self, device: Device, config: &Config, input: &mut Input) -> Result<String> {
        match device {
            Device::Timer => self.timer = Some(Rtc::start()),
            Device::Keyboard => {
                let chosen = config.keyboard.and_then(Layout::from_code);
                let layout = chosen.unwrap_or_else(keyboard::dos_layout);
                let keyboard = self.keyboard.insert(Keyboard::open());
                keyboard.set_layout(layout);
                input.keys.set_layout(layout);
                input.keys.set_locks(keyboard.poll().locks());
            }
            Device::Sound => {
                let card = self.sound.start_card(config)?;
                log::info!("{card}");
                return Ok(card);
            }
            Device::Mouse => self.mouse = Some(Mouse::open().ok_or("no driver answers")?),
            Device::Joystick => {
                let joystick = Joystick::open(Calibration {
                    x: config.joystick_x.map(Into::into),
                    y: config.joystick_y.map(Into::into),
                    dead_zone: config.joystick_dead_zone,
                });
                self.joystick = Some(joystick.ok_or("none is plugged in")?);
            }
            Device::Video(Display { mode, .. })
                if self.video.as_ref().map(Video::mode) == Some(mode) => {}
            Device::Video(Display { mode, driver }) => {
                let changed = Video::start(&mut self.video, mode, driver)?;
                if let (Some(mouse), Some(video)) = (&mut self.mouse, &self.video) {
                    let (width, height) = video.mode().size();
                    mouse.set_area(width, height);
                }
                changed?;
            }
        }
        Ok(String::new())
    }

    fn stop(&mut self, device: Device) -> bool {
        match device {
            Device::Timer => self.timer.take().is_some(),
            Device::Keyboard => self.keyboard.take().is_some(),
            Device::Sound => core::mem::take(&mut self.sound).is_any_open(),
            Device::Mouse => self.mouse.take().is_some(),
            Device::Joystick => self.joystick.take().is_some(),
            Device::Video(_) => self.video.take().is_some(),
        }
    }

    #[inline]
    fn ending(&self) -> Option<u8> {
        ctrl_c::requested().then_some(INTERRUPTED)
    }

    fn now_ms(&mut self) -> u32 {
        if let Some(timer) = &self.timer {
            self.ticks += u64::from(timer.ticks().wrapping_sub(self.ticks as u32));
        }
        (self.ticks * 1000 / u64::from(rtc::HZ)) as u32
    }

    fn idle_until(&mut self, due_ms: u32) {
        while due_ms.wrapping_sub(self.now_ms()).cast_signed() > 0 && !ctrl_c::requested() {
            ia32_dos_rt::idle();
        }
    }

    fn poll(&mut self, input: &mut Input) {
        ia32_dos_rt::yield_now();
        if let Some(joystick) = &mut self.joystick {
            input.joystick = *joystick.poll();
        }
        if let Some(mouse) = &mut self.mouse {
            input.mouse = *mouse.poll();
        }
        if let Some(keyboard) = &mut self.keyboard {
            input.keys.clone_from(keyboard.poll());
        }
    }

    #[inline]
    fn present(&mut self, canvas: &mut Canvas, palette: Option<&Palette>, vsync: Vsync) -> usize {
        let video = self.video.as_mut();
        video.map_or(0, |video| video.present(canvas, palette, vsync))
    }

    #[inline]
    fn with_mixer(&mut self, action: &mut dyn FnMut(&mut Mixer)) {
        self.sound.with_mixer(action);
    }

    fn start_fm(&mut self, config: &Config) {
        if let Some(timer) = &self.timer {
            self.sound.start_fm(timer, config.midi_port);
        }
    }

    #[inline]
    fn with_fm(&mut self, action: &mut dyn FnMut(&mut fm::Player)) {
        self.sound.with_fm(action);
    }

    fn beep(&mut self, hz: u16, duration_ms: u16) {
        if let Some(timer) = &self.timer {
            self.sound.beep(timer, hz, duration_ms);
        }
    }

    fn heap_bytes(&self) -> usize {
        memory::heap_bytes()
    }
}
