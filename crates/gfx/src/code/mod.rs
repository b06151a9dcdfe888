//! Images as machine code: one store for each four pixels, and nothing for transparent ones.
//!
//! On DOS the processor runs the code. Elsewhere a small interpreter does, so tests see the same
//! bytes.

mod emit;
#[cfg_attr(target_os = "none", path = "execute.rs")]
#[cfg_attr(not(target_os = "none"), path = "interpret.rs")]
mod machine;

pub(crate) use emit::Style;
pub(crate) use machine::run_grid;

use crate::Image;
use alloc::boxed::Box;
use core::cell::{Cell, OnceCell};
use core::ops::Range;
use core::ptr::NonNull;
use machine::{memory_used, update_memory_used};

/// The width of the surfaces that code is made for: that of the screen.
pub(crate) const PITCH: usize = 320;
/// Above this area, rows are long enough for string instructions to be as fast.
const MAX_PIXELS: usize = 128 * 128;

/// The most memory that the code of all images together takes. Past it, they are drawn without.
pub const CODE_MEMORY_LIMIT: usize = 512 * 1024;

/// The bytes of machine code that images, fonts and tiles hold now.
pub fn code_memory() -> usize {
    memory_used()
}

/// A place for one image's code in one style.
pub(crate) struct Slot {
    code: OnceCell<Code>,
    /// The image's once there is code, and until then too wide for any surface. One comparison
    /// thus tells a draw both that the code exists and that it fits.
    width: Cell<i32>,
}

impl Default for Slot {
    fn default() -> Self {
        Self {
            code: OnceCell::new(),
            width: Cell::new(1 << 30),
        }
    }
}

impl Slot {
    #[inline(always)]
    pub fn width(&self) -> i32 {
        self.width.get()
    }

    #[inline(always)]
    pub fn get(&self) -> Option<Routine> {
        self.code.get().map(|code| code.routine)
    }

    /// Makes the code unless it exists, the image is empty or too large, or the limit is reached.
    pub fn compile(&self, image: &Image, style: Style) -> Option<Routine> {
        if self.code.get().is_none() {
            let _ = self.code.set(Code::new(image, style)?);
            self.width.set(image.width());
        }
        self.get()
    }
}

/// Owns a block of: where each row's code starts, last row first; then the code.
struct Code {
    routine: Routine,
    block: NonNull<[Cell<u8>]>,
}

impl Code {
    fn new(image: &Image, style: Style) -> Option<Self> {
        let pixels = image.pixels().len();
        // Testing the worst case spares a refused image from being compiled at every draw.
        let most = emit::most_bytes(image, style);
        let fits = memory_used() + most <= CODE_MEMORY_LIMIT;
        if !fits || !(1..=MAX_PIXELS).contains(&pixels) || image.width() as usize > PITCH {
            return None;
        }
        let (bytes, entry) = emit::emit(image, style)?;
        update_memory_used(|used| used + bytes.len());
        let block = NonNull::from(Cell::from_mut(Box::leak(bytes)).as_slice_of_cells());
        // SAFETY: the entry is within the block.
        let routine = Routine(unsafe { block.cast::<u8>().add(entry) });
        Some(Self { routine, block })
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        update_memory_used(|used| used - self.block.len());
        // SAFETY: `new` leaked this box, and routines are not used once their image is gone.
        drop(unsafe { Box::from_raw(self.block.as_ptr()) });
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
    pub routines: &'a [Cell<Routine>],
}

/// The entry to an image's code. It is valid for as long as its [`Slot`].
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub(crate) struct Routine(NonNull<u8>);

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

    /// Draws the image with its corner at `target`.
    ///
    /// # Safety
    /// The slot must be alive, and the image's area at `target`, with rows [`PITCH`] apart, writable.
    #[inline(always)]
    pub unsafe fn run(self, target: *mut u8) {
        // SAFETY: passed on to the caller.
        unsafe { machine::run(self.0.as_ptr(), target) }
    }

    /// Like [`run`](Self::run), for [`Style::Inked`]. Each byte of `ink` is the colour.
    #[inline(always)]
    pub unsafe fn run_inked(self, target: *mut u8, ink: u32) {
        // SAFETY: passed on to the caller.
        unsafe { machine::run_inked(self.0.as_ptr(), target, ink) }
    }

    /// Like [`run`](Self::run), for [`Style::Blended`].
    #[inline(always)]
    pub unsafe fn run_blended(self, target: *mut u8, table: &[[u8; 256]; 256]) {
        // SAFETY: passed on to the caller.
        unsafe { machine::run_blended(self.0.as_ptr(), target, table) }
    }

    /// Draws only `rows`, which must be within the image, and only they need be writable.
    #[inline(always)]
    pub unsafe fn run_rows(self, target: *mut u8, rows: Range<usize>) {
        let entry = self.0.as_ptr();
        // SAFETY: the row starts precede the entry and lead into the code, which is in cells and
        // runs on this thread alone. The call that follows the change flushes any prefetch.
        unsafe {
            let starts = entry.cast::<u32>().sub(1);
            let start_of = |row| entry.add(starts.sub(row).read_unaligned() as usize);
            let end = start_of(rows.end);
            let displaced = end.replace(emit::RETURN);
            machine::run(start_of(rows.start), target);
            end.write(displaced);
        }
    }
}
