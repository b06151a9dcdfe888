//! Exit codes, which on DOS are a byte.

use crate::num::NonZero;
use crate::{fmt, io};

/// A child that has ended with this code.
pub struct Process(pub(super) u8);

impl Process {
    pub fn id(&self) -> u32 {
        0
    }

    pub fn kill(&mut self) -> io::Result<()> {
        Ok(())
    }

    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        Ok(ExitStatus(self.0))
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.wait().map(Some)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExitStatus(u8);

impl ExitStatus {
    pub fn exit_ok(&self) -> Result<(), ExitStatusError> {
        NonZero::new(self.0).map_or(Ok(()), |code| Err(ExitStatusError(code)))
    }

    pub fn code(&self) -> Option<i32> {
        Some(self.0.into())
    }
}

impl fmt::Display for ExitStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "exit code: {}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitStatusError(NonZero<u8>);

impl ExitStatusError {
    pub fn code(self) -> Option<NonZero<i32>> {
        Some(self.0.into())
    }
}

impl From<ExitStatusError> for ExitStatus {
    fn from(error: ExitStatusError) -> Self {
        Self(error.0.get())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitCode(u8);

impl ExitCode {
    pub const SUCCESS: Self = Self(0);
    pub const FAILURE: Self = Self(1);

    pub fn as_i32(&self) -> i32 {
        self.0.into()
    }
}

impl From<u8> for ExitCode {
    fn from(code: u8) -> Self {
        Self(code)
    }
}
