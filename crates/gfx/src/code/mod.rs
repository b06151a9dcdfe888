//! Images as machine code: one store for each four pixels, and nothing for transparent ones.
//!
//! The rows' offsets are constants in it, so it serves one width of surface: its pitch. On DOS the
//! processor runs the code. Elsewhere a small interpreter does, so tests see the same bytes.

mod cache;
mod emit;
#[cfg_attr(target_os = "none", path = "execute.rs")]
#[cfg_attr(not(target_os = "none"), path = "interpret.rs")]
mod machine;
mod tables;

#[cfg(target_os = "none")]
pub(crate) use cache::layout;
pub use cache::{CODE_MEMORY_LIMIT, code_memory};
pub(crate) use cache::{PATIENCE, Slot, screen_width, set_screen_width};
pub(crate) use emit::{STRIP, Style};
pub(crate) use machine::{run_grid, run_text};
pub(crate) use tables::Tables;

use core::{cell::Cell, ops::Range, ptr::NonNull};

/// What drawing a byte of text comes to. The default draws nothing, and ends [`run_text`].
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub(crate) struct Letter {
    pub routine: Routine,
    pub advance: u32,
}

impl Default for Letter {
    fn default() -> Self {
        Self {
            routine: Routine::empty(),
            advance: u32::MAX,
        }
    }
}

/// Cells of one size, side by side on a surface, each of which names a routine.
pub(crate) struct Cells<'a> {
    /// The first cell's index into `routines`. One beyond them draws nothing.
    pub keys: *const u16,
    /// How many keys lie between one row's first and the next's.
    pub stride: usize,
    pub columns: usize,
    pub rows: usize,
    pub width: usize,
    pub height: usize,
    pub pitch: usize,
    pub routines: &'a [Cell<Routine>],
}

/// The entry to an image's code. It is valid while its [`Slot`] lives, until code is made for
/// another pitch.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub(crate) struct Routine(NonNull<u8>);

impl Default for Routine {
    fn default() -> Self {
        Self::missing()
    }
}

impl Routine {
    /// Draws nothing. It has no rows to run.
    pub fn empty() -> Self {
        static CODE: [u8; 1] = [emit::RETURN];
        Self(NonNull::from(&CODE).cast())
    }

    /// Only for [`run_grid`]: stands for code that is not there, and counts itself in ESI.
    pub fn missing() -> Self {
        static CODE: [u8; 2] = [0x46, emit::RETURN];
        Self(NonNull::from(&CODE).cast())
    }

    /// Draws an image of [`Style::Inked`] with its corner at `target`. Each byte of `ink` is the colour.
    ///
    /// # Safety
    /// The routine must be valid, and the image's area at `target`, with rows its pitch apart, writable.
    #[inline(always)]
    pub unsafe fn run_inked(self, target: *mut u8, ink: u32) {
        // SAFETY: passed on to the caller.
        unsafe { machine::run_inked(self.0.as_ptr(), target, ink) }
    }

    /// Like [`run_inked`](Self::run_inked), for [`Style::Blended`].
    #[inline(always)]
    pub unsafe fn run_blended(self, target: *mut u8, table: &[[u8; 256]; 256]) {
        // SAFETY: passed on to the caller.
        unsafe { machine::run_with_table(self.0.as_ptr(), target, table.as_ptr().cast()) }
    }

    /// Like [`run_inked`](Self::run_inked), for [`Style::Recolored`].
    #[inline(always)]
    pub unsafe fn run_recolored(self, target: *mut u8, table: &[u8; 256]) {
        let middle = table.as_ptr().wrapping_add(128);
        // SAFETY: passed on to the caller.
        unsafe { machine::run_with_table(self.0.as_ptr(), target, middle) }
    }

    /// Draws only `rows`, which must be within the image, and only they need be writable.
    #[inline(always)]
    pub unsafe fn run_rows(self, target: *mut u8, rows: Range<usize>) {
        // SAFETY: passed on to the caller.
        unsafe { self.with_only(rows, |start| machine::run(start, target)) }
    }

    /// For [`Style::Strips`]: draws `strips` of the `count` that there are, and then puts back a
    /// column of [`STRIP`] pixels in each row, from `kept` down. Only those need be writable.
    #[inline(always)]
    pub unsafe fn run_strips(
        self,
        target: *mut u8,
        strips: Range<usize>,
        count: usize,
        kept: *mut u8,
    ) {
        // SAFETY: passed on to the caller. The guard follows the last strip's return.
        unsafe {
            let guard = self.start_of(count).add(1);
            self.with_only(strips, |start| {
                machine::run_guarded(guard, start, target, kept)
            });
        }
    }

    /// Gives `run` code that returns after these rows or strips, which must be within the image.
    #[inline(always)]
    unsafe fn with_only(self, parts: Range<usize>, run: impl FnOnce(*const u8)) {
        // SAFETY: the code is in cells, and runs on this thread alone. The call that follows the
        // change flushes any prefetch.
        unsafe {
            let end = self.start_of(parts.end);
            let displaced = end.replace(emit::RETURN);
            run(self.start_of(parts.start));
            end.write(displaced);
        }
    }

    /// Where the code of a row or strip starts, or that of the last one ends.
    #[inline(always)]
    unsafe fn start_of(self, part: usize) -> *mut u8 {
        let entry = self.0.as_ptr();
        // SAFETY: the starts precede the entry, and lead into the code.
        unsafe { entry.add(entry.cast::<u32>().sub(part + 1).read_unaligned() as usize) }
    }
}
