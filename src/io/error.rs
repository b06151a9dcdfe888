use core::fmt;
use embedded_io::ErrorKind;

/// Why a DOS call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file, a folder on its path or the drive does not exist.
    NotFound,
    /// The file is read-only or a folder, or the folder is not empty.
    AccessDenied,
    /// The name is taken.
    AlreadyExists,
    /// DOS has no handle left; `FILES=` in CONFIG.SYS sets how many it has.
    TooManyOpenFiles,
    /// The disk is full.
    DiskFull,
    /// The disk is write-protected.
    WriteProtected,
    /// The drive has no disk in it.
    NotReady,
    /// The disk or its drive is faulty.
    BadDisk,
    /// The path is too long, or DOS would change or cannot hold a name in it.
    InvalidName,
    /// A position or size is out of range.
    OutOfRange,
    /// There is not enough memory.
    OutOfMemory,
    /// Ctrl+C or Ctrl+Break cut the call short.
    Interrupted,
    /// DOS cannot be called from an interrupt handler.
    InHandler,
    /// Another DOS error, by its number.
    Other(u16),
}

impl Error {
    #[inline(never)]
    pub(crate) fn from_dos(code: u16) -> Self {
        match code {
            2 | 3 | 15 | 18 => Self::NotFound,
            4 => Self::TooManyOpenFiles,
            5 | 16 | 32 | 33 => Self::AccessDenied,
            8 => Self::OutOfMemory,
            19 => Self::WriteProtected,
            21 => Self::NotReady,
            20 | 22..=31 => Self::BadDisk,
            39 => Self::DiskFull,
            80 => Self::AlreadyExists,
            _ => Self::Other(code),
        }
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::NotFound => "no such file or folder",
            Self::AccessDenied => "access denied",
            Self::AlreadyExists => "the name is taken",
            Self::TooManyOpenFiles => "too many open files",
            Self::DiskFull => "the disk is full",
            Self::WriteProtected => "the disk is write-protected",
            Self::NotReady => "the drive is not ready",
            Self::BadDisk => "the disk cannot be read or written",
            Self::InvalidName => "not a DOS path (8.3 names, code page 437, 127 characters in all)",
            Self::OutOfRange => "position or size out of range",
            Self::OutOfMemory => "not enough memory",
            Self::Interrupted => "interrupted",
            Self::InHandler => "DOS was called from an interrupt handler",
            Self::Other(_) => "DOS error ",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.describe())?;
        match self {
            Self::Other(code) => code.fmt(f),
            _ => Ok(()),
        }
    }
}

impl ufmt::uDisplay for Error {
    fn fmt<W: ufmt::uWrite + ?Sized>(&self, f: &mut ufmt::Formatter<W>) -> Result<(), W::Error> {
        f.write_str(self.describe())?;
        match self {
            Self::Other(code) => ufmt::uDisplay::fmt(code, f),
            _ => Ok(()),
        }
    }
}

impl core::error::Error for Error {}

impl embedded_io::Error for Error {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NotFound => ErrorKind::NotFound,
            Self::AccessDenied | Self::WriteProtected => ErrorKind::PermissionDenied,
            Self::AlreadyExists => ErrorKind::AlreadyExists,
            Self::DiskFull => ErrorKind::WriteZero,
            Self::InvalidName | Self::OutOfRange => ErrorKind::InvalidInput,
            Self::OutOfMemory => ErrorKind::OutOfMemory,
            Self::Interrupted => ErrorKind::Interrupted,
            Self::InHandler => ErrorKind::Unsupported,
            _ => ErrorKind::Other,
        }
    }
}
