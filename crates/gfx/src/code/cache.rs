//! Keeps an image's code for each width of surface that it is often drawn on, within a limit.
//!
//! Code for the screen's width lasts as long as its image. Any other is spare, and may be evicted.

use super::machine::with_cache;
use super::{Routine, Style, emit};
use crate::Image;
use alloc::boxed::Box;
use core::{cell::Cell, ptr::NonNull};

/// The most memory that the code of all images together takes. Past it, they are drawn without.
pub const CODE_MEMORY_LIMIT: usize = 512 * 1024;
/// How many widths an image, font or tileset has code for at a time.
pub(super) const MAX_WIDTHS: usize = 4;
/// This many draws without code cost a few times what making it does. Waiting for them bounds the
/// loss when the code turns out not to be used.
pub(crate) const PATIENCE: u8 = 32;
/// Above this area, rows are long enough for string instructions to be as fast.
const MAX_PIXELS: usize = 128 * 128;
/// The width of no surface.
pub(super) const NO_PITCH: i32 = -1;

/// The bytes of machine code that images, fonts and tiles hold now.
pub fn code_memory() -> usize {
    with_cache(|cache| cache.used.get())
}

#[inline(always)]
pub(crate) fn screen_width() -> i32 {
    with_cache(|cache| cache.screen_width.get())
}

/// Says which width `prepare` makes code for, and whose code is never evicted.
pub(crate) fn set_screen_width(width: i32) {
    with_cache(|cache| {
        if cache.screen_width.replace(width) != width {
            cache.screen_epoch.set(cache.epoch.get().wrapping_add(1));
            cache.epoch.update(|epoch| epoch.wrapping_add(2));
            cache.nothing_spare_for.set(NO_PITCH);
        }
    });
}

/// A number that changes whenever code for this width may have been evicted.
#[inline(always)]
pub(super) fn epoch(pitch: i32) -> u32 {
    with_cache(|cache| match pitch == cache.screen_width.get() {
        true => cache.screen_epoch.get(),
        false => cache.epoch.get(),
    })
}

/// Refers to a [`Code`] that its slot has not freed yet.
type Link = Cell<Option<&'static Code>>;

/// All the code that there is.
pub(super) struct Cache {
    used: Cell<usize>,
    screen_width: Cell<i32>,
    epoch: Cell<u32>,
    screen_epoch: Cell<u32>,
    oldest: Link,
    newest: Link,
    /// The width for which the last search found nothing to evict.
    nothing_spare_for: Cell<i32>,
}

impl Cache {
    pub const fn new() -> Self {
        Self {
            used: Cell::new(0),
            screen_width: Cell::new(320),
            epoch: Cell::new(0),
            screen_epoch: Cell::new(0),
            oldest: Cell::new(None),
            newest: Cell::new(None),
            nothing_spare_for: Cell::new(NO_PITCH),
        }
    }

    fn has_room(&self, bytes: usize) -> bool {
        self.used.get() + bytes <= CODE_MEMORY_LIMIT
    }

    /// Evicts spare code, oldest first, until `bytes` fit. The routines that a draw on a surface of
    /// this pitch may be holding stay.
    fn make_room(&self, bytes: usize, pitch: i32) -> bool {
        if self.nothing_spare_for.get() == pitch {
            return false;
        }
        let mut next = self.oldest.get();
        while let Some(code) = next {
            next = code.newer.get();
            if code.is_in_strips || ![pitch, self.screen_width.get()].contains(&code.pitch.get()) {
                self.evict(code);
                if self.has_room(bytes) {
                    return true;
                }
            }
        }
        self.nothing_spare_for.set(pitch);
        false
    }

    fn add(&self, code: &'static Code) {
        code.older.set(self.newest.replace(Some(code)));
        let before = code.older.get().map_or(&self.oldest, |older| &older.newer);
        before.set(Some(code));
        self.used.update(|used| used + code.block.len());
        self.nothing_spare_for.set(NO_PITCH);
    }

    fn evict(&self, code: &Code) {
        if !code.is_in_strips {
            self.epoch.update(|epoch| epoch.wrapping_add(1));
        }
        self.remove(code);
    }

    /// Frees the instructions, unless that has been done. The rest is the slot's to free.
    #[inline(never)]
    fn remove(&self, code: &Code) {
        if code.pitch.replace(NO_PITCH) != NO_PITCH {
            let (older, newer) = (code.older.get(), code.newer.get());
            older.map_or(&self.oldest, |older| &older.newer).set(newer);
            newer.map_or(&self.newest, |newer| &newer.older).set(older);
            self.used.update(|used| used - code.block.len());
            // SAFETY: `compile` leaked this box, and without a pitch the routine is not found again.
            drop(unsafe { Box::from_raw(code.block.as_ptr()) });
        }
    }
}

/// One image's code in one style, for one width of surface.
struct Code {
    pitch: Cell<i32>,
    routine: Routine,
    /// Where the code of each row or strip starts, last first; then the code.
    block: NonNull<[Cell<u8>]>,
    is_in_strips: bool,
    /// The same image's code for other widths.
    next: Cell<NonNull<Self>>,
    older: Link,
    newer: Link,
}

/// Where assembly finds a slot's first code, and that code's fields.
#[cfg(target_os = "none")]
pub(crate) mod layout {
    use super::{Code, Slot};
    use core::mem::offset_of;

    pub const FIRST: usize = offset_of!(Slot, first);
    pub const PITCH: usize = offset_of!(Code, pitch);
    pub const ROUTINE: usize = offset_of!(Code, routine);
}

/// Ends each slot's list, so that a draw need not ask whether the list is empty.
fn end() -> NonNull<Code> {
    struct Unchanging(Code);
    // SAFETY: it is only ever read.
    unsafe impl Sync for Unchanging {}
    static END: Unchanging = Unchanging(Code {
        pitch: Cell::new(NO_PITCH),
        routine: Routine(NonNull::dangling()),
        block: NonNull::slice_from_raw_parts(NonNull::dangling(), 0),
        is_in_strips: false,
        next: Cell::new(NonNull::dangling()),
        older: Cell::new(None),
        newer: Cell::new(None),
    });
    NonNull::from(&END.0)
}

/// Owns one image's code in one style: a list by width, with the one last looked for first.
pub(crate) struct Slot {
    first: Cell<NonNull<Code>>,
    /// The draws that found no code, since some was last made.
    misses: Cell<u8>,
}

impl Default for Slot {
    fn default() -> Self {
        Self {
            first: Cell::new(end()),
            misses: Cell::new(0),
        }
    }
}

impl Slot {
    /// The code for this pitch, if it is first in the list.
    #[inline(always)]
    pub fn first(&self, pitch: i32) -> Option<Routine> {
        // SAFETY: the list is the slot's own, and ends with `end`.
        let code = unsafe { self.first.get().as_ref() };
        (code.pitch.get() == pitch).then_some(code.routine)
    }

    /// The code for this pitch, which then is first.
    #[inline]
    pub fn find(&self, pitch: i32) -> Option<Routine> {
        let mut link = &self.first;
        while let Some(code) = follow(link) {
            if code.pitch.get() == pitch {
                let found = link.replace(code.next.get());
                code.next.set(self.first.replace(found));
                return Some(code.routine);
            }
            link = &code.next;
        }
        None
    }

    /// Counts a draw that found no code, and makes the code once that seems worth it.
    #[inline]
    pub fn miss(&self, image: &Image, style: Style, pitch: i32) -> Option<Routine> {
        let misses = self.misses.get() + 1;
        self.misses.set(misses % PATIENCE);
        if misses < if style == Style::Strips { PATIENCE } else { 2 } {
            return None;
        }
        let may_evict = misses == PATIENCE || pitch == screen_width();
        self.compile(image, style, pitch, may_evict)
    }

    /// Makes the code for the screen's width, unless it exists.
    pub fn prepare(&self, image: &Image, style: Style) {
        let pitch = screen_width();
        if image.width() <= pitch && self.find(pitch).is_none() {
            self.compile(image, style, pitch, true);
        }
    }

    /// Makes the code, unless the image is empty or too large, or there is no room.
    #[inline(never)]
    fn compile(&self, image: &Image, style: Style, pitch: i32, may_evict: bool) -> Option<Routine> {
        if !(1..=MAX_PIXELS).contains(&image.pixels().len()) {
            return None;
        }
        // Testing the worst case spares a refused image from being compiled at every draw.
        let (most, is_in_strips) = (emit::most_bytes(image, style), style == Style::Strips);
        with_cache(|cache| {
            let fits =
                cache.has_room(most) || may_evict && !is_in_strips && cache.make_room(most, pitch);
            if !fits || !self.make_place(cache, may_evict) {
                return None;
            }
            let (bytes, entry) = emit::emit(image, style, pitch as usize)?;
            let block = NonNull::from(Cell::from_mut(Box::leak(bytes)).as_slice_of_cells());
            // SAFETY: the entry is within the block.
            let routine = Routine(unsafe { block.cast::<u8>().add(entry) });
            self.first.set(NonNull::from(Box::leak(Box::new(Code {
                pitch: Cell::new(pitch),
                routine,
                block,
                is_in_strips,
                next: self.first.clone(),
                older: Cell::new(None),
                newer: Cell::new(None),
            }))));
            cache.add(follow(&self.first)?);
            self.misses.set(0);
            Some(routine)
        })
    }

    /// Sees to it that the list has a place for one more width.
    fn make_place(&self, cache: &Cache, may_evict: bool) -> bool {
        let (mut link, mut count, mut last_spare) = (&self.first, 0, None);
        while let Some(code) = follow(link) {
            if code.pitch.get() == NO_PITCH {
                free(link);
                continue;
            }
            if code.pitch.get() != cache.screen_width.get() {
                last_spare = Some(code);
            }
            (link, count) = (&code.next, count + 1);
        }
        match last_spare {
            _ if count < MAX_WIDTHS => {}
            Some(code) if may_evict => cache.evict(code),
            _ => return false,
        }
        true
    }
}

impl Drop for Slot {
    #[inline(never)]
    fn drop(&mut self) {
        while follow(&self.first).is_some() {
            free(&self.first);
        }
    }
}

/// The code that a link of a slot's list leads to. It must not be used after [`free`].
#[inline(always)]
fn follow(link: &Cell<NonNull<Code>>) -> Option<&'static Code> {
    // SAFETY: a list holds only code that has not been freed.
    (link.get() != end()).then(|| unsafe { link.get().as_ref() })
}

/// Takes the code that a link leads to out of both lists, and frees it.
#[inline(never)]
fn free(link: &Cell<NonNull<Code>>) {
    if let Some(code) = follow(link) {
        with_cache(|cache| cache.remove(code));
        // SAFETY: `compile` leaked this box, and nothing leads to it any more.
        drop(unsafe { Box::from_raw(link.replace(code.next.get()).as_ptr()) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::Tables;
    use alloc::vec::Vec;

    #[test]
    fn after_a_change_of_mode_the_old_code_gives_way() {
        let image = Image::from_fn(64, 64, |at| at.x as u8 % 2);
        let images: Vec<_> = (0..40).map(|_| image.clone()).collect();
        let count = |pitch| {
            let has_code = |image: &&Image| image.masked.find(pitch).is_some();
            images.iter().filter(has_code).count()
        };
        images.iter().for_each(Image::prepare);
        let fitting = count(320);
        assert!((1..images.len()).contains(&fitting));
        let tables = Tables::<bool>::new(1);
        tables.get(320, || true).unwrap()[0].set(true);

        set_screen_width(640);
        images.iter().for_each(Image::prepare);
        assert_eq!((count(320), count(640)), (0, fitting));

        set_screen_width(320);
        assert!(!tables.get(320, || true).unwrap()[0].get());
    }
}
