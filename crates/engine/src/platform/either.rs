//! The seam of a test program on DOS: the simulated machine while a script runs, else the real one.

use super::headless::side::{Side, is_running};
use super::{Disk, Opened, Platform, Rehearsal, Video, dos::Dos};
use crate::{Config, Keys, Layout, Mode, Result, engine::Device, input::Input};
use alloc::{boxed::Box, string::String, vec::Vec};
use ia32_dos_rt::{Attachment, io};
use mode13_audio::{Mixer, fm};
use mode13_formats::pack::Medium;
use mode13_gfx::Palette;

pub(crate) enum Either<R = Dos, S = Box<Side>> {
    Real(R),
    Simulated(S),
}

use Either::{Real, Simulated};

impl Default for Either {
    fn default() -> Self {
        match is_running() {
            true => Simulated(Box::default()),
            false => Real(Dos::default()),
        }
    }
}

/// Evaluates the same words for whichever machine it is.
macro_rules! either {
    ($value:expr, $it:ident => $action:expr) => {
        match $value {
            Real($it) => $action,
            Simulated($it) => $action,
        }
    };
}

/// Passes on functions that take no `self`.
macro_rules! functions {
    ($($name:ident $(<$r:ident>)? ($($arg:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        fn $name $(<$r>)? ($($arg: $kind),*) -> $result {
            match is_running() {
                true => Side::$name($($arg),*),
                false => Dos::$name($($arg),*),
            }
        }
    )*};
}

/// Passes on methods that take `&mut self`.
macro_rules! methods {
    ($($name:ident $(<$r:ident>)? ($($arg:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name $(<$r>)? (&mut self, $($arg: $kind),*) $(-> $result)? {
            either!(self, it => it.$name($($arg),*))
        }
    )*};
}

impl<R> Opened<R> {
    fn map<T>(self, change: impl FnOnce(R) -> T) -> Opened<T> {
        let (path, reader, end) = (self.path, change(self.reader), self.end);
        Opened { path, reader, end }
    }
}

impl Platform for Either {
    type Video = Self;
    type File = Either<<Dos as Platform>::File, <Side as Platform>::File>;
    type Reader = Either<<Dos as Platform>::Reader, <Side as Platform>::Reader>;

    functions! {
        args() -> Vec<String>;
        read_file(path: &str) -> Result<Option<Vec<u8>>>;
        program_path() -> String;
        seed() -> u32;
        heap_bytes() -> usize;
        log_to(path: Option<&str>) -> Result;
    }

    methods! {
        with_mixer<R>(action: impl FnOnce(&mut Mixer) -> R) -> Option<R>;
        with_fm<R>(action: impl FnOnce(&mut fm::Player) -> R) -> Option<R>;
        beep(hz: u16, duration_ms: u16);
        catch_break();
        start_timer();
        start_keyboard(chosen: Option<Layout>) -> Layout;
        start_sound(config: &Config) -> Result<String>;
        start_fm();
        start_mouse() -> bool;
        start_joystick(config: &Config) -> bool;
        start_video(mode: Mode) -> Result;
        stop(device: Device) -> bool;
        now_ms() -> u32;
        idle_until(due_ms: u32);
        poll_input(input: &mut Input);
        prepare_keys(keys: &mut Keys);
    }

    fn open_file(path: &str) -> Result<Option<Opened<Self::Reader>>> {
        Ok(match is_running() {
            true => Side::open_file(path)?.map(|it| it.map(Simulated)),
            false => Dos::open_file(path)?.map(|it| it.map(Real)),
        })
    }

    fn open_program(attachment: Attachment) -> Result<Opened<Self::Reader>> {
        Ok(match is_running() {
            true => Side::open_program(attachment)?.map(Simulated),
            false => Dos::open_program(attachment)?.map(Real),
        })
    }

    fn create_file(path: &str) -> Result<Self::File> {
        match is_running() {
            true => Side::create_file(path).map(Simulated),
            false => Dos::create_file(path).map(Real),
        }
    }

    fn write_file(file: &mut Self::File, bytes: &[u8]) -> Result {
        match file {
            Simulated(file) => Side::write_file(file, bytes),
            Real(file) => Dos::write_file(file, bytes),
        }
    }

    fn close_file(file: Self::File) -> Result {
        match file {
            Simulated(file) => Side::close_file(file),
            Real(file) => Dos::close_file(file),
        }
    }

    fn break_requested(&self) -> bool {
        either!(self, it => it.break_requested())
    }

    fn is_closed(&self) -> bool {
        either!(self, it => it.is_closed())
    }

    fn video(&mut self) -> Option<&mut Self> {
        either!(self, it => it.video().is_some()).then_some(self)
    }
}

impl Disk for Either {
    functions! {
        read(path: &str) -> io::Result<Vec<u8>>;
        exists(path: &str) -> io::Result<bool>;
        check_writable(path: &str) -> io::Result<usize>;
        write(path: &str, bytes: &[u8]) -> io::Result<()>;
        rename(from: &str, to: &str) -> io::Result<()>;
        remove(path: &str) -> io::Result<()>;
        protect(path: &str) -> io::Result<()>;
        with_rehearsal<R>(action: impl FnOnce(&mut Rehearsal) -> R) -> R;
    }
}

impl<R: Medium, S: Medium> Medium for Either<R, S> {
    methods! {
        read_at(offset: usize, into: &mut [u8]) -> core::result::Result<(), String>;
    }
}

/// Passes on methods of the video card, which `Platform::video` has seen to be there.
macro_rules! card_methods {
    ($($name:ident($($arg:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name(&mut self, $($arg: $kind),*) $(-> $result)? {
            either!(self, it => Video::$name(it.video().expect("video is started"), $($arg),*))
        }
    )*};
}

impl Video for Either {
    card_methods! {
        set_palette(palette: &Palette);
        show_pixels(write: impl FnOnce(&mut [u8]) -> usize) -> usize;
        show_cells(write: impl FnOnce(&mut [u16]) -> usize) -> usize;
        hidden_page() -> usize;
        plane(index: u8) -> &mut [u8];
        flip();
    }
}
