use crate::cp437;
use core::{convert::Infallible, fmt};

const STDOUT: u16 = 1;
pub(crate) const STDERR: u16 = 2;

/// Prints to standard output, with [`ufmt`]'s formats: `{}`, `{:?}` and `{:04x}`.
///
/// For floats, padding and [`Display`](core::fmt::Display), use `write!` on [`stdout`].
#[macro_export]
macro_rules! print {
    ($($format:tt)*) => { $crate::__print!(stdout, uwrite, $($format)*) };
}

/// Like [`print!`], and ends the line.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($format:tt)*) => { $crate::__print!(stdout, uwriteln, $($format)*) };
}

/// Like [`println!`], to standard error.
#[macro_export]
macro_rules! eprintln {
    ($($format:tt)*) => { $crate::__print!(stderr, uwriteln, $($format)*) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __print {
    ($stream:ident, $write:ident, $($format:tt)*) => {{
        use $crate::ufmt;
        let Ok(()) = ufmt::$write!($crate::io::$stream(), $($format)*);
    }};
}

/// Standard output.
#[inline]
pub fn stdout() -> TextWriter {
    TextWriter::new(STDOUT)
}

/// Standard error.
#[inline]
pub fn stderr() -> TextWriter {
    TextWriter::new(STDERR)
}

/// Writes text as DOS shows it: in code page 437, with `?` for what that lacks, and CR LF.
///
/// The last of the text goes out when this is dropped. Text that DOS refuses is lost, as is text
/// from an interrupt handler.
pub struct TextWriter {
    handle: u16,
    len: usize,
    pending: [u8; 128],
}

impl TextWriter {
    #[inline]
    pub(crate) fn new(handle: u16) -> Self {
        Self {
            handle,
            len: 0,
            pending: [0; _],
        }
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, byte: u8) {
        if let Some(slot) = self.pending.get_mut(self.len) {
            *slot = byte;
            self.len += 1;
        }
        if self.len == self.pending.len() {
            self.flush();
        }
    }

    #[inline(never)]
    fn text(&mut self, text: &str) {
        encode_text(text, |byte| self.push(byte));
    }

    #[inline(never)]
    fn flush(&mut self) {
        let len = core::mem::take(&mut self.len).min(self.pending.len());
        let bytes = &self.pending[..len];
        if cfg!(side = "host") {
            #[cfg(side = "host")]
            match cp437::decode_all(bytes).replace('\r', "") {
                text if self.handle == STDERR => std::eprint!("{text}"),
                text => std::print!("{text}"),
            }
        } else {
            let _ = super::write_to(self.handle, bytes);
        }
    }
}

impl Drop for TextWriter {
    #[inline]
    fn drop(&mut self) {
        self.flush();
    }
}

impl fmt::Write for TextWriter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

impl ufmt::uWrite for TextWriter {
    type Error = Infallible;

    #[inline]
    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.text(text);
        Ok(())
    }
}

#[inline]
pub(crate) fn encode_text(text: &str, mut emit: impl FnMut(u8)) {
    for character in text.chars() {
        if character == '\n' {
            emit(b'\r');
        }
        emit(cp437::encode(character).unwrap_or(b'?'));
    }
}
