use core::fmt;

/// Why a tune cannot be played, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    /// The place in the file, or for a fault inside a gzipped VGM, in its unpacked form.
    pub offset: usize,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a tune.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The file ends within the part that is named.
    CutShort(&'static str),
    /// The field that is named has an impossible value.
    Garbled(&'static str),
    /// An HSC's order list names a pattern that the file lacks.
    NoPattern(u8),
    /// An HSC has more than 50 patterns.
    TooManyPatterns,
    /// The file has no VGM signature.
    NotVgm,
    /// A VGM is for other chips.
    NoFmChip,
    /// A VGM has a command that the format lacks.
    UnknownCommand(u8),
    /// The tune, or its loop, lasts no time.
    Empty,
    /// A VGM is over 8 MB when unpacked.
    TooLarge,
    /// A MIDI file has not been through `mode13-midi`.
    NotArranged,
    /// The heap has no room for the tune.
    NoMemory,
}

impl Cause {
    pub(super) fn at(self, offset: usize) -> Error {
        Error {
            offset,
            cause: self,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "byte {}: ", self.offset)?;
        match self.cause {
            Cause::CutShort(part) => write!(f, "the file is cut short in {part}"),
            Cause::Garbled(field) => write!(f, "{field} is garbled"),
            Cause::NoPattern(number) => write!(f, "pattern {number} is played but is not there"),
            Cause::TooManyPatterns => f.write_str("an HSC file has at most 50 patterns"),
            Cause::NotVgm => f.write_str("this is not a VGM file"),
            Cause::NoFmChip => f.write_str("the tune is not for an OPL, OPL2 or OPL3"),
            Cause::UnknownCommand(code) => write!(f, "{code:02X}h is not a VGM command"),
            Cause::Empty => f.write_str("the tune lasts no time"),
            Cause::TooLarge => f.write_str("the tune is over the limit of 8 MB"),
            Cause::NotArranged => f.write_str("MIDI is converted at build time: use Setup::assets"),
            Cause::NoMemory => f.write_str("there is not enough memory for the tune"),
        }
    }
}

impl core::error::Error for Error {}
