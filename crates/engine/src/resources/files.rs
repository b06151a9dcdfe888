//! Where a manifest and the files that it names come from.

use alloc::borrow::Cow;
use mode13_core::{Error, Result};
use mode13_formats::path;
use mode13_platform::{Session, unreadable};

/// Files inside the .EXE, each with its path. [`embed!`](crate::embed) makes the list.
pub type Embedded = &'static [(&'static str, &'static [u8])];

/// Lists files of a folder for [`Setup::embedded`](crate::Setup::embedded), and includes them in
/// the program. The folder is relative to the source file, as for `include_bytes!`.
///
/// ```
/// let files = mode13::embed!(concat!(env!("CARGO_MANIFEST_DIR"), "/src"), ["lib.rs"]);
/// assert_eq!(files[0].0, "lib.rs");
/// ```
#[macro_export]
macro_rules! embed {
    ($folder:expr, [$($file:literal),* $(,)?]) => {{
        const FILES: $crate::Embedded =
            &[$(($file, include_bytes!(concat!($folder, "/", $file)))),*];
        FILES
    }};
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Files {
    #[default]
    Disk,
    Embedded(Embedded),
}

impl Files {
    /// Reads and decodes a file. Either error names it.
    pub fn decode<T>(
        self,
        path: &str,
        decode: fn(&[u8]) -> mode13_formats::Result<T>,
    ) -> Result<T> {
        decode(&self.read(path)?).map_err(|cause| Error::in_file(path, cause))
    }

    /// Has `cargo dos watch` look out for edits to a file.
    #[cfg(feature = "watch")]
    pub fn report(self, path: &str) {
        if let (Self::Disk, Some(watch)) = (self, mode13_platform::Watch::current()) {
            watch.tell(mode13_formats::watch::News::Read(path));
        }
    }

    pub fn read(self, path: &str) -> Result<Cow<'static, [u8]>> {
        #[cfg(feature = "watch")]
        self.report(path);
        match self {
            Self::Disk => (Session::current().computer.files.read(path))
                .map(Cow::Owned)
                .map_err(|cause| unreadable(path, cause)),
            Self::Embedded(files) => find(files, path)
                .map(Cow::Borrowed)
                .ok_or_else(|| Error::in_file(path, "not among the embedded files")),
        }
    }
}

fn find(files: Embedded, wanted: &str) -> Option<&'static [u8]> {
    let plain = |byte: u8| match byte {
        b'\\' => b'/',
        _ => byte.to_ascii_lowercase(),
    };
    let wanted = path::join("", wanted);
    let is_wanted = |name: &str| name.bytes().map(plain).eq(wanted.bytes().map(plain));
    let &(_, bytes) = files.iter().find(|(name, _)| is_wanted(name))?;
    Some(bytes)
}
