//! Data that travels in the .EXE and stays on the disk.

/// A file that [`attach!`](crate::attach) has put at the end of the .EXE. It is not loaded with
/// the program: read it from [`current_exe`](crate::env::current_exe).
#[derive(Clone, Copy)]
pub struct Attachment {
    #[cfg(target_os = "none")]
    bytes: *const [u8],
    #[cfg(not(target_os = "none"))]
    bytes: &'static [u8],
}

impl Attachment {
    #[doc(hidden)]
    pub const fn new(bytes: &'static [u8]) -> Self {
        Self { bytes }
    }

    /// Where it is in the .EXE.
    #[cfg(target_os = "none")]
    pub fn range(self) -> core::ops::Range<usize> {
        unsafe extern "C" {
            static __file_start: u8;
        }
        let start = self.bytes.addr() - (&raw const __file_start).addr();
        start..start + self.bytes.len()
    }

    /// Its contents, which on the host are in memory.
    #[cfg(not(target_os = "none"))]
    pub fn bytes(self) -> &'static [u8] {
        self.bytes
    }
}

/// Puts a file at the end of a 32-bit .EXE, and gives its [`Attachment`]. The path is as for
/// `include_bytes!`.
#[macro_export]
macro_rules! attach {
    ($path:expr) => {{
        // It is not at its address in memory, so it must stay out of reach of other code.
        #[cfg_attr(target_os = "none", unsafe(link_section = ".attached"))]
        static BYTES: [u8; include_bytes!($path).len()] = *include_bytes!($path);
        $crate::Attachment::new(&BYTES)
    }};
}
