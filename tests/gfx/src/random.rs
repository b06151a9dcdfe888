//! Makes up cases. They lean towards edges, where faults are.

use mode13_gfx::{Flip, Image, Point, Rect, TRANSPARENT};

/// A xorshift generator.
pub struct Random {
    seed: u32,
    state: u32,
}

impl Random {
    /// Neighbouring seeds give unrelated cases.
    pub fn new(seed: u32) -> Self {
        let mixed = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9);
        let state = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B).max(1);
        Self { seed, state }
    }

    /// What it started from.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// Any 32 bits.
    pub fn bits(&mut self) -> u32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        self.state
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low.wrapping_add_unsigned(self.bits() % (high.abs_diff(low) + 1))
    }

    /// True once in so many times.
    pub fn one_in(&mut self, times: u32) -> bool {
        self.bits().is_multiple_of(times)
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.bits() as usize % choices.len()]
    }

    /// Any colour.
    pub fn color(&mut self) -> u8 {
        (self.bits() >> 8) as u8
    }

    /// A number of any magnitude, often at the end of a type's range.
    pub fn extreme(&mut self) -> i32 {
        if self.one_in(2) {
            return self.bits() as i32 >> self.between(0, 22);
        }
        let edge = self.pick(&[i32::MIN, i32::MAX, 1 << 30, -1 << 30, 1 << 16, -1 << 15]);
        edge.saturating_add(self.between(-40, 40))
    }

    /// Where something `size` long starts: within `start..end`, at or across an end, or far away.
    pub fn place(&mut self, start: i32, end: i32, size: i32) -> i32 {
        let last = end - size;
        match self.between(0, 15) {
            0 => self.extreme(),
            1..=3 => self.pick(&[start, last, start - size, end]) + self.between(-1, 1),
            4 => self.pick(&[start, last]),
            5 | 6 => self.pick(&[start, end]) - self.between(0, size),
            _ => self.between(start.min(last), start.max(last)),
        }
    }

    /// An area in or about `bounds`, which may be empty, inside out or huge.
    pub fn area(&mut self, bounds: Rect) -> Rect {
        let (x, width) = self.stretch(bounds.x, bounds.width);
        let (y, height) = self.stretch(bounds.y, bounds.height);
        Rect::new(x, y, width, height)
    }

    fn stretch(&mut self, start: i32, len: i32) -> (i32, i32) {
        let size = match self.between(0, 15) {
            0 => return (self.place(start, start + len, 0), self.extreme()),
            1 => {
                let (far, end) = (self.extreme(), self.between(start, start + len));
                return (far, end.saturating_sub(far));
            }
            2 | 3 => return (start, len),
            4..=7 => self.between(0, 20),
            _ => self.between(len / 4, len + 4),
        };
        (self.place(start, start + len, size), size)
    }

    /// One of the eight flips.
    pub fn flip(&mut self) -> Flip {
        let flips = [Flip::X, Flip::Y, Flip::DIAGONAL].map(|flip| flip.when(self.one_in(2)));
        flips[0] | flips[1] | flips[2]
    }

    /// An image that is usually of a sprite's size, and sometimes empty, very wide or very tall.
    pub fn image(&mut self) -> Image {
        let (width, height) = match self.between(0, 15) {
            0 => (self.between(0, 2), self.between(0, 2)),
            1 => (self.between(317, 323), self.between(1, 4)),
            2 => (self.between(120, 140), self.between(1, 8)),
            3 => (self.between(1, 4), self.between(40, 210)),
            4 => (self.pick(&[8, 16, 32]), self.pick(&[8, 16, 32])),
            _ => (self.between(1, 36), self.between(1, 16)),
        };
        self.image_of(width, height)
    }

    /// A solid, ragged, sparse or blank image of this size.
    pub fn image_of(&mut self, width: i32, height: i32) -> Image {
        // The chances in 256 that a drawn run ends, and that a transparent one does.
        let runs = [
            (0, 256),
            (0, 256),
            (128, 128),
            (20, 60),
            (40, 40),
            (200, 10),
        ];
        let (stop, start) = if self.one_in(24) {
            (256, 0)
        } else {
            self.pick(&runs)
        };
        let mut is_drawn = false;
        Image::from_fn(width as u16, height as u16, |_: Point| {
            let bits = self.bits();
            is_drawn ^= bits & 255 < if is_drawn { stop } else { start };
            if is_drawn {
                ((bits >> 8) as u8).max(1)
            } else {
                TRANSPARENT
            }
        })
    }

    /// Fills `bytes` with noise.
    pub fn fill(&mut self, bytes: &mut [u8]) {
        let (quads, rest) = bytes.as_chunks_mut();
        quads.fill_with(|| self.bits().to_le_bytes());
        rest.fill_with(|| self.color());
    }
}
