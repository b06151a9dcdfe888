use alloc::{boxed::Box, string::ToString};
use core::fmt::{self, Debug, Display};

/// The result of anything in a game that can fail.
pub type Result<T = ()> = core::result::Result<T, Error>;

/// A message for the player. Returned from `main`, it is printed and the exit code is 1.
///
/// `?` makes one of anything that can be displayed.
///
/// ```
/// fn level(text: Option<&str>) -> mode13_core::Result<u8> {
///     Ok(text.ok_or("no level is given")?.parse()?)
/// }
/// assert_eq!(level(None).unwrap_err().message(), "no level is given");
/// assert_eq!(level(Some("x")).unwrap_err().message(), "invalid digit found in string");
///
/// let boxed: Box<dyn std::error::Error + Send + Sync> = level(None).unwrap_err().into();
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<str>, NotUnpin<()>);

impl Error {
    /// An error that says `message`.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string().into(), NotUnpin(()))
    }

    /// An error about a file, whose path is shown as DOS writes it.
    pub fn in_file(path: &str, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.replace('/', "\\")))
    }

    /// The message.
    pub fn message(&self) -> &str {
        &self.0
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}

impl<E: Display + Unpin> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

/// Keeps `Error` from being `Unpin`, and so out of the conversion above, which would otherwise clash
/// with that of every type to itself. Only a type of this crate will do.
#[derive(Clone, PartialEq, Eq)]
struct NotUnpin<T>(T);

trait Never {}

impl<T: Never> Unpin for NotUnpin<T> {}
