//! The DOS side of the seam.

mod disk;
mod sound;

use super::{Opened, Platform, Video};
use crate::engine::Device;
use crate::input::Input;
use crate::{Config, Error, Keys, Layout, Mode, Result};
use alloc::{string::String, vec::Vec};
use ia32_dos_hal::gameport::{Calibration, Joystick};
use ia32_dos_hal::keyboard::{self, Keyboard};
use ia32_dos_hal::{mouse::Mouse, rtc, rtc::Rtc, vga::Vga};
use ia32_dos_rt::{Attachment, ctrl_c, env, fs, io, io::Write, logger, memory, time::DateTime};
use mode13_audio::{Mixer, fm};
use mode13_gfx::Palette;
use sound::Devices;

#[derive(Default)]
pub(crate) struct Dos {
    /// Before the timer, which it relies on.
    sound: Devices,
    timer: Option<Rtc>,
    /// The timer's count, widened so that milliseconds wrap at 32 bits too.
    ticks: u64,
    keyboard: Option<Keyboard>,
    mouse: Option<Mouse>,
    joystick: Option<Joystick>,
    video: Option<Vga>,
}

impl Platform for Dos {
    type Video = Vga;
    type File = fs::File;
    type Reader = disk::Reader;

    fn args() -> Vec<String> {
        env::args().skip(1).collect()
    }

    fn read_file(path: &str) -> Result<Option<Vec<u8>>> {
        match fs::read(path) {
            Err(io::Error::NotFound) => Ok(None),
            read => read.map(Some).map_err(|cause| Error::in_file(path, cause)),
        }
    }

    fn open_file(path: &str) -> Result<Option<Opened<disk::Reader>>> {
        match disk::open(path) {
            Err(io::Error::NotFound) => Ok(None),
            file => file.map(Some).map_err(|cause| Error::in_file(path, cause)),
        }
    }

    fn open_program(attachment: Attachment) -> Result<Opened<disk::Reader>> {
        let path = Self::program_path();
        let file = disk::open(&path).map_err(|cause| Error::in_file(&path, cause))?;
        let end = attachment.range().end;
        Ok(Opened { end, ..file })
    }

    fn program_path() -> String {
        env::current_exe()
    }

    fn create_file(path: &str) -> Result<fs::File> {
        fs::File::create(path).map_err(|cause| Error::in_file(path, cause))
    }

    fn write_file(file: &mut fs::File, bytes: &[u8]) -> Result {
        file.write_all(bytes).map_err(Error::new)
    }

    fn close_file(mut file: fs::File) -> Result {
        file.flush().and_then(|()| file.close()).map_err(Error::new)
    }

    fn seed() -> u32 {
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

    fn heap_bytes() -> usize {
        memory::heap_bytes()
    }

    fn log_to(path: Option<&str>) -> Result {
        let Some(path) = path else {
            logger::to_stderr();
            return Ok(());
        };
        logger::to_file(path, log::LevelFilter::Info).map_err(|cause| Error::in_file(path, cause))
    }

    fn with_mixer<R>(&mut self, action: impl FnOnce(&mut Mixer) -> R) -> Option<R> {
        self.sound.with_mixer(action)
    }

    fn with_fm<R>(&mut self, action: impl FnOnce(&mut fm::Player) -> R) -> Option<R> {
        self.sound.with_fm(action)
    }

    fn beep(&mut self, hz: u16, duration_ms: u16) {
        if let Some(timer) = &self.timer {
            self.sound.beep(timer, hz, duration_ms);
        }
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

    fn start_keyboard(&mut self, chosen: Option<Layout>) -> Layout {
        let layout = chosen.unwrap_or_else(keyboard::dos_layout);
        self.keyboard.insert(Keyboard::open()).set_layout(layout);
        layout
    }

    fn start_sound(&mut self, config: &Config) -> Result<String> {
        let card = self.sound.start_card(config).map_err(Error::new)?;
        log::info!("{card}");
        Ok(card)
    }

    fn start_fm(&mut self) {
        if let Some(timer) = &self.timer {
            self.sound.start_fm(timer);
        }
    }

    fn start_mouse(&mut self) -> bool {
        self.mouse = Mouse::open();
        self.mouse.is_some()
    }

    fn start_joystick(&mut self, config: &Config) -> bool {
        self.joystick = Joystick::open(Calibration {
            x: config.joystick_x.map(Into::into),
            y: config.joystick_y.map(Into::into),
            dead_zone: config.joystick_dead_zone,
        });
        self.joystick.is_some()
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
            Device::Sound => core::mem::take(&mut self.sound).is_any_open(),
            Device::Mouse => self.mouse.take().is_some(),
            Device::Joystick => self.joystick.take().is_some(),
            Device::Video => self.video.take().is_some(),
        }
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

    fn poll_input(&mut self, input: &mut Input) {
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

    fn prepare_keys(&mut self, keys: &mut Keys) {
        if let Some(keyboard) = &mut self.keyboard {
            let real = keyboard.poll();
            keys.set_layout(real.layout());
            keys.set_locks(real.modifiers());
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

    fn hidden_page(&mut self) -> usize {
        Vga::hidden_page(self)
    }

    fn plane(&mut self, index: u8) -> &mut [u8] {
        Vga::plane(self, index)
    }

    fn flip(&mut self) {
        Vga::flip(self);
    }
}
