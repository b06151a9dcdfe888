//! Copies of the parts of a sheet that are drawn, so that each is as fast as an image of its own.

use crate::{Image, Rect};
use alloc::boxed::Box;
use core::cell::{Cell, OnceCell};

const BUCKETS: usize = 64;
/// With the limit on pixels, this stops a window that slides over an image from filling memory.
const MAX_COUNT: usize = 512;
const MAX_PART_PIXELS: usize = 128 * 128;

pub(crate) struct Parts {
    buckets: [OnceCell<Box<Part>>; BUCKETS],
    count: Cell<usize>,
    pixels: Cell<usize>,
}

struct Part {
    area: Rect,
    image: Image,
    next: OnceCell<Box<Self>>,
}

impl Default for Parts {
    fn default() -> Self {
        Self {
            buckets: [const { OnceCell::new() }; BUCKETS],
            count: Cell::new(0),
            pixels: Cell::new(0),
        }
    }
}

impl Parts {
    /// The copy of `area`, unless that reaches outside the sheet or the copies have outgrown it.
    #[inline]
    pub fn get(&self, sheet: &Image, area: Rect) -> Option<&Image> {
        // Frames usually start at multiples of a power of two, so the low bits alone would clash.
        let mixed = area.x.wrapping_add(area.y.wrapping_mul(41)) as usize;
        let mut link = &self.buckets[(mixed ^ mixed >> 4 ^ mixed >> 8) % BUCKETS];
        while let Some(part) = link.get() {
            if part.area == area {
                return Some(&part.image);
            }
            link = &part.next;
        }
        self.add(sheet, area, link)
    }

    #[inline(never)]
    fn add<'a>(
        &self,
        sheet: &Image,
        area: Rect,
        end: &'a OnceCell<Box<Part>>,
    ) -> Option<&'a Image> {
        let pixels = (area.width as usize).checked_mul(area.height as usize)?;
        let has_room = pixels <= MAX_PART_PIXELS
            && self.count.get() < MAX_COUNT
            && self.pixels.get() + pixels <= sheet.pixels().len();
        let image = has_room.then(|| sheet.crop(area))??;
        self.count.update(|count| count + 1);
        self.pixels.update(|total| total + pixels);
        let next = OnceCell::new();
        Some(
            &end.get_or_init(|| Box::new(Part { area, image, next }))
                .image,
        )
    }
}
