use core::fmt;
use mode13_core::Mode;

/// A video mode, with the code that shows it under DOS. A game links only that of the modes it names.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Display {
    /// The mode.
    pub mode: Mode,
    #[cfg(target_os = "none")]
    pub(crate) driver: &'static crate::dos::video::Driver,
}

impl From<Mode> for Display {
    #[inline(always)]
    fn from(mode: Mode) -> Self {
        Self {
            mode,
            #[cfg(target_os = "none")]
            driver: crate::dos::video::Driver::of(mode),
        }
    }
}

impl PartialEq for Display {
    fn eq(&self, other: &Self) -> bool {
        self.mode == other.mode
    }
}

impl Eq for Display {}

impl fmt::Debug for Display {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mode.fmt(f)
    }
}
