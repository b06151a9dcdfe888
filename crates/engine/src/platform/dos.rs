//! The DOS side of the seam.

use super::{Platform, Video};
use crate::engine::Device;
use crate::{Config, Error, Keys, Mode, MouseState, Result};
use alloc::{string::String, vec::Vec};
use ia32_dos_hal::sound_blaster::{self, Playback, Settings, SoundBlaster, Source};
use ia32_dos_hal::{keyboard::Keyboard, mouse::Mouse, rtc, rtc::Rtc, vga::Vga};
use ia32_dos_rt::{ctrl_c, env, fs, io, logger};
use mode13_audio::Mixer;
use mode13_gfx::Palette;

const SAMPLE_RATE: u32 = 22_050;

#[derive(Default)]
pub(crate) struct Dos {
    timer: Option<Rtc>,
    /// The timer's count, widened so that milliseconds wrap at 32 bits too.
    ticks: u64,
    keyboard: Option<Keyboard>,
    sound: Option<Playback<SharedMixer>>,
    mouse: Option<Mouse>,
    video: Option<Vga>,
}

struct SharedMixer(Mixer);

// SAFETY: the interrupt only calls `mix`, which never touches the reference count of a sound.
unsafe impl Send for SharedMixer {}

impl Source for SharedMixer {
    fn fill(&mut self, frames: &mut [[i16; 2]]) {
        self.0.mix(frames);
    }
}

impl Platform for Dos {
    type Video = Vga;

    fn args() -> Vec<String> {
        env::args().skip(1).collect()
    }

    fn read_file(path: &str) -> Result<Option<Vec<u8>>> {
        match fs::read(path) {
            Err(io::Error::NotFound) => Ok(None),
            read => read.map(Some).map_err(|cause| Error::in_file(path, cause)),
        }
    }

    fn log_to(path: &str) -> Result {
        logger::to_file(path, log::LevelFilter::Info).map_err(|cause| Error::in_file(path, cause))
    }

    fn with_mixer<R>(&mut self, action: impl FnOnce(&mut Mixer) -> R) -> Option<R> {
        Some(self.sound.as_mut()?.with(|mixer| action(&mut mixer.0)))
    }

    fn catch_break(&mut self) {
        ctrl_c::catch();
    }

    fn break_requested(&self) -> bool {
        ctrl_c::requested()
    }

    fn is_closed(&self) -> bool {
        false
    }

    fn start_timer(&mut self) {
        self.timer = Some(Rtc::start());
    }

    fn start_keyboard(&mut self) {
        self.keyboard = Some(Keyboard::open());
    }

    fn start_sound(&mut self, config: &Config) -> Result {
        self.sound = Some(open_sound(config).map_err(Error::new)?);
        Ok(())
    }

    fn start_mouse(&mut self) -> bool {
        self.mouse = Mouse::open();
        self.mouse.is_some()
    }

    fn start_video(&mut self, mode: Mode) -> Result {
        self.video = Some(Vga::open(mode).map_err(Error::new)?);
        if let Some(mouse) = &mut self.mouse {
            let (width, height) = mode.size();
            mouse.set_area(width, height);
        }
        Ok(())
    }

    fn stop(&mut self, device: Device) -> bool {
        match device {
            Device::Timer => self.timer.take().is_some(),
            Device::Keyboard => self.keyboard.take().is_some(),
            Device::Sound => self.sound.take().is_some(),
            Device::Mouse => self.mouse.take().is_some(),
            Device::Video => self.video.take().is_some(),
        }
    }

    fn now_ms(&mut self) -> u32 {
        if let Some(timer) = &self.timer {
            self.ticks += u64::from(timer.ticks().wrapping_sub(self.ticks as u32));
        }
        (self.ticks * 1000 / u64::from(rtc::HZ)) as u32
    }

    fn poll_input(&mut self, keys: &mut Keys, state: &mut MouseState) {
        if let Some(mouse) = &mut self.mouse {
            *state = *mouse.poll();
        }
        if let Some(keyboard) = &mut self.keyboard {
            keys.clone_from(keyboard.poll());
        }
    }

    fn video(&mut self) -> Option<&mut Vga> {
        self.video.as_mut()
    }
}

impl Video for Vga {
    fn set_palette(&mut self, palette: &Palette) {
        Vga::set_palette(self, 0, palette.colors());
    }

    fn show_pixels(&mut self, write: impl FnOnce(&mut [u8]) -> usize) -> usize {
        self.wait_for_retrace();
        write(self.pixels())
    }

    fn show_cells(&mut self, write: impl FnOnce(&mut [u16]) -> usize) -> usize {
        self.wait_for_retrace();
        write(self.cells())
    }

    fn hidden_page(&self) -> usize {
        Vga::hidden_page(self)
    }

    fn plane(&mut self, index: u8) -> &mut [u8] {
        Vga::plane(self, index)
    }

    fn flip(&mut self) {
        Vga::flip(self);
    }
}

/// CONFIG.INI comes first, then BLASTER, and the driver detects what neither gives.
fn open_sound(
    config: &Config,
) -> core::result::Result<Playback<SharedMixer>, sound_blaster::Error> {
    let blaster = Settings::from_environment().unwrap_or_else(|reason| {
        log::warn!("{reason}");
        Settings::default()
    });
    let configured = Settings {
        port: config.sb_port,
        irq: config.sb_irq,
        dma: config.sb_dma,
        high_dma: config.sb_high_dma,
    };
    let card = SoundBlaster::open(configured.or(blaster))?;
    let (port, irq, dma) = (card.port(), card.irq(), card.dma());
    let playback = card.play(SAMPLE_RATE, |rate| SharedMixer(Mixer::new(rate)))?;
    log::info!(
        "Sound Blaster at {port:X}h, IRQ {irq}, DMA {dma}, {} Hz",
        playback.rate()
    );
    Ok(playback)
}
