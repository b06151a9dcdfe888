use core::fmt;
use mode13_core::Mode;

/// Why a video mode cannot be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The video adapter is older than VGA.
    NoVga,
    /// The card has no VESA BIOS of version 1.2 or later.
    NoVesa(Mode),
    /// That BIOS does not offer the mode, as when the card has too little memory.
    NoMode(Mode),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((width, height), cause) = match self {
            Self::NoVga => return f.write_str("this program needs a VGA card"),
            Self::NoVesa(mode) => (mode.size(), "needs a VESA BIOS of version 1.2 or later"),
            Self::NoMode(mode) => (mode.size(), "is not a mode of this video card"),
        };
        write!(f, "{width}x{height} in 256 colours {cause}")
    }
}

impl core::error::Error for Error {}
