//! Compares a draw with its reference, and checks what must hold for every draw.

use crate::{Plain, Random, fence::Fence};
use alloc::{vec, vec::Vec};
use core::fmt;
use mode13_gfx::{CODE_MEMORY_LIMIT, Image, Point, Rect, Surface, code_memory};

/// An image is first drawn without code, then compiled, and then drawn by what was remembered.
const DRAWS: u32 = 3;
/// The draws after which code is made for a surface, for cut images, or in place of other code.
pub const PATIENCE: u32 = 32;

/// A surface of noise under up to three nested clips.
pub struct Stage {
    surface: Surface,
    fence: Option<Fence>,
    clips: Vec<Rect>,
    /// What the surface holds before each draw.
    background: Plain,
    seed: u32,
}

impl Stage {
    /// Half are as wide as the screen. Most of the rest have been drawn on enough to get code too.
    pub fn new(random: &mut Random) -> Self {
        let (width, height) = match random.between(0, 31) {
            0 => (random.pick(&[0, 1, 320]), random.between(0, 1)),
            1 => (random.between(0, 3), random.between(0, 3)),
            2 | 3 => (random.pick(&[319, 321, 640, 700]), random.between(1, 12)),
            4..=9 => (random.between(1, 70), random.between(1, 70)),
            10 => (320, random.between(37, 100)),
            11..=13 => (random.pick(&[256, 640, 800, 1024]), random.between(6, 14)),
            14..=16 => (random.between(71, 400), random.between(8, 36)),
            _ => (320, random.between(8, 36)),
        };
        let mut stage = Self::sized(random, width as u16, height as u16);
        for _ in 0..random.pick(&[0, 0, 0, 1, 1, 1, 2, 3]) {
            let area = random.area(stage.clip());
            stage.background.narrow(area);
            stage.clips.push(area);
        }
        stage
    }

    /// One of this size, with no clip.
    pub fn sized(random: &mut Random, width: u16, height: u16) -> Self {
        let (mut surface, fence) = Fence::around_new(width, height);
        if !random.one_in(8) {
            make_busy(&mut surface);
        }
        let mut pixels = vec![0; surface.pixels().len()];
        random.fill(&mut pixels);
        Self {
            surface,
            fence,
            clips: Vec::new(),
            background: Plain::new(width.into(), height.into(), pixels),
            seed: random.seed(),
        }
    }

    /// What draws may change.
    pub fn clip(&self) -> Rect {
        self.background.clip()
    }

    /// A place for something of this size: within the clip, at or across its edges, or far away.
    pub fn place(&self, random: &mut Random, width: i32, height: i32) -> Point {
        let clip = self.clip();
        Point::new(
            random.place(clip.x, clip.right(), width),
            random.place(clip.y, clip.bottom(), height),
        )
    }

    /// Fails unless `draw` gives the same pixels as `reference` each time, reports all that it
    /// changes, and stays within the surface and the limit on code. `what` describes the case.
    #[track_caller]
    pub fn check(
        &mut self,
        what: fmt::Arguments,
        reference: impl FnOnce(&mut Plain),
        mut draw: impl FnMut(&mut Surface),
    ) {
        let mut expected = self.background.clone();
        reference(&mut expected);
        self.compare(what, expected.pixels(), &mut draw);
    }

    #[track_caller]
    fn compare(
        &mut self,
        what: fmt::Arguments,
        expected: &[u8],
        draw: &mut dyn FnMut(&mut Surface),
    ) {
        let bounds = self.surface.bounds();
        let background = self.background.pixels();
        self.surface.pixels_mut().copy_from_slice(background);
        for round in 1..=DRAWS {
            self.surface.take_changes(drop);
            under_clips(&mut self.surface, &self.clips, draw);
            if let Err(fault) = self.verify(expected) {
                panic!(
                    "{what}: {fault}, in draw {round} on {}x{} under {:?}, with seed {}",
                    bounds.width, bounds.height, self.clips, self.seed
                );
            }
        }
    }

    /// Also restores the background, from the reported changes alone.
    fn verify(&mut self, expected: &[u8]) -> Result<(), Fault> {
        let bounds = self.surface.bounds();
        let point = |index: usize| (index as i32 % bounds.width, index as i32 / bounds.width);
        if self.fence.as_ref().is_some_and(|fence| !fence.is_intact()) {
            return Err(Fault::OutsideSurface);
        }
        let drawn = self.surface.pixels();
        if let Some(index) = first_difference(drawn, expected) {
            return Err(Fault::Pixel(point(index), drawn[index], expected[index]));
        }
        if code_memory() > CODE_MEMORY_LIMIT {
            return Err(Fault::TooMuchCode);
        }
        if self.surface.clip() != bounds && !bounds.is_empty() {
            return Err(Fault::ClipStays);
        }
        let mut areas = Vec::new();
        self.surface.take_changes(|area| areas.push(area));
        let (pixels, background) = (self.surface.pixels_mut(), self.background.pixels());
        for area in areas {
            let is_inside = area.x.min(area.y).min(area.width).min(area.height) >= 0
                && area.right() <= bounds.width
                && area.bottom() <= bounds.height;
            if !is_inside {
                return Err(Fault::ChangeOutside(area));
            }
            for y in area.y..area.bottom() {
                let start = (y * bounds.width + area.x) as usize;
                let row = start..start + area.width as usize;
                pixels[row.clone()].copy_from_slice(&background[row]);
            }
        }
        first_difference(pixels, background)
            .map_or(Ok(()), |index| Err(Fault::Unreported(point(index))))
    }
}

/// Draws on a surface often enough that code is made for it.
pub fn make_busy(surface: &mut Surface) {
    let dot = Image::from_fn(1, 1, |_| 1);
    (0..PATIENCE).for_each(|_| surface.draw(&dot, (0, 0)));
}

fn under_clips(surface: &mut Surface, clips: &[Rect], draw: &mut dyn FnMut(&mut Surface)) {
    match clips {
        [] => draw(surface),
        [outer, inner @ ..] => surface.clipped(*outer, |it| under_clips(it, inner, draw)),
    }
}

fn first_difference(a: &[u8], b: &[u8]) -> Option<usize> {
    // Whole words, because an emulator spends most of a check here.
    let (mut blocks, mut same) = (a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0), 0);
    let word = |block: &[u8; 32], index: usize| u32::from_ne_bytes(block.as_chunks().0[index]);
    while let Some((a, b)) = blocks.next()
        && (0..8).fold(0, |all, index| all | (word(a, index) ^ word(b, index))) == 0
    {
        same += 32;
    }
    (same..a.len()).find(|&index| a[index] != b[index])
}

enum Fault {
    OutsideSurface,
    Pixel((i32, i32), u8, u8),
    TooMuchCode,
    ClipStays,
    ChangeOutside(Rect),
    Unreported((i32, i32)),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OutsideSurface => write!(f, "memory beside the surface changed"),
            Self::Pixel(at, drawn, expected) => write!(f, "{at:?} is {drawn}, not {expected}"),
            Self::TooMuchCode => write!(f, "there are {} bytes of code", code_memory()),
            Self::ClipStays => write!(f, "the clip was not restored"),
            Self::ChangeOutside(area) => write!(f, "the change {area:?} leaves the surface"),
            Self::Unreported(at) => write!(f, "{at:?} changed, but is in no reported area"),
        }
    }
}
