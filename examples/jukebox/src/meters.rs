//! The level meters: towers of lamps against a sunset, and a strip for each speaker.

use crate::theme::*;
use mode13::prelude::*;

pub const STAGE: Rect = Rect::new(95, 18, 220, 94);
/// A sound has no channels, so this many towers show how loud it has lately been.
pub const HISTORY: usize = 24;
const MOST_TOWERS: usize = 32;
const HORIZON: i32 = STAGE.y + 70;
/// Lamps in a tower, and the rows that each takes.
const FLOORS: i32 = 20;
const FLOOR: i32 = 3;
const STRIP_LAMPS: i32 = 32;

/// A level from 0 to 255 that rises at once and sinks slowly, with a mark that sinks more slowly.
#[derive(Clone, Copy, Default)]
struct Needle {
    level: i32,
    mark: i32,
}

impl Needle {
    fn follow(&mut self, level: u8, delta_ms: u32) {
        let fall = delta_ms.min(1000) as i32;
        self.level = (self.level - fall / 2).max(level.into());
        self.mark = (self.mark - (fall + 7) / 8).max(self.level);
    }

    /// How many of `count` lamps the level and the mark reach.
    fn lamps(self, count: i32) -> [i32; 2] {
        [self.level, self.mark].map(|it| (it * count + 254) / 255)
    }
}

pub struct Meters {
    towers: [Needle; MOST_TOWERS],
    count: usize,
    sides: [Needle; 2],
    /// A whole tower above its reflection, and a whole strip.
    tower: Image,
    strip: Image,
}

impl Meters {
    pub fn new() -> Self {
        let mut meters = Self {
            towers: Default::default(),
            count: 0,
            sides: Default::default(),
            tower: Image::from(Surface::new(1, 1)),
            strip: strip(|lamp| match lamp {
                ..24 => along(LAMPS, lamp, 44),
                24..29 => ACCENT,
                _ => WARNING,
            }),
        };
        meters.set_count(HISTORY);
        meters
    }

    pub fn set_count(&mut self, count: usize) {
        self.count = count.clamp(1, MOST_TOWERS);
        self.towers = Default::default();
        let width = self.pitch() - (self.pitch() / 4).max(2);
        let mut tower = Surface::new(width as u16, (FLOORS * (FLOOR + 1) + 1) as u16);
        let base = FLOORS * FLOOR;
        for floor in 0..FLOORS {
            let lamp = Rect::new(0, base - (floor + 1) * FLOOR, width, FLOOR);
            tower.fill_rect(lamp, WELL);
            let lit = Rect::new(0, lamp.y, width, FLOOR - 1);
            tower.fill_rect(lit, along(LAMPS, floor, FLOORS));
            if floor % 2 == 0 {
                let ripple = Rect::new(0, base + 1 + floor, width, 1);
                tower.fill_rect(ripple, along(REFLECTION, floor, FLOORS));
            }
        }
        self.tower = Image::from(tower);
    }

    pub fn follow_channels(&mut self, levels: &[u8], delta_ms: u32) {
        for (tower, &level) in self.towers[..self.count].iter_mut().zip(levels) {
            tower.follow(spread(u16::from(level) << 7), delta_ms);
        }
    }

    /// Moves the towers left, and adds the present loudness.
    pub fn scroll(&mut self) {
        let level = self.sides[0].level.max(self.sides[1].level);
        self.towers.copy_within(1..self.count, 0);
        self.towers[self.count - 1] = Needle { level, mark: level };
    }

    pub fn follow_peaks(&mut self, peaks: [u16; 2], delta_ms: u32) {
        for (side, peak) in self.sides.iter_mut().zip(peaks) {
            side.follow(spread(peak), delta_ms);
        }
    }

    pub fn draw_towers(&self, canvas: &mut Surface) {
        let (pitch, width) = (self.pitch(), self.tower.bounds().width);
        let left = STAGE.x + (STAGE.width - pitch * self.count as i32 + pitch - width) / 2;
        for (tower, x) in (self.towers[..self.count].iter()).zip((left..).step_by(pitch as usize)) {
            let [lit, mark] = tower.lamps(FLOORS).map(|it| it.max(1));
            let part = Rect::new(0, (FLOORS - lit) * FLOOR, width, lit * (FLOOR + 1) + 1);
            canvas.draw_part(&self.tower, part, (x, HORIZON - lit * FLOOR));
            if mark > lit {
                canvas.fill_rect(Rect::new(x, HORIZON - mark * FLOOR, width, 1), TEXT);
            }
        }
    }

    pub fn draw_strips(&self, canvas: &mut Surface) {
        for (side, at) in self.sides.iter().zip(STRIPS) {
            let [lit, mark] = side.lamps(STRIP_LAMPS);
            canvas.draw_part(&self.strip, Rect::new(0, 0, 3 * lit, 5), at);
            let lamp = Rect::new(3 * mark - 3, 0, 3, 5);
            canvas.draw_part(&self.strip, lamp, (at.x + lamp.x, at.y));
        }
    }

    fn pitch(&self) -> i32 {
        ((STAGE.width - 4) / self.count as i32).min(40)
    }
}

const STRIPS: [Point; 2] = [Point::new(104, 164), Point::new(104, 177)];

/// The root spreads quiet sounds out, as a scale of decibels would.
fn spread(peak: u16) -> u8 {
    peak.saturating_mul(2).isqrt() as u8
}

fn strip(color: impl Fn(i32) -> u8) -> Image {
    let mut strip = Surface::new(3 * STRIP_LAMPS as u16, 5);
    (0..STRIP_LAMPS).for_each(|lamp| strip.fill_rect(Rect::new(3 * lamp, 0, 2, 5), color(lamp)));
    Image::from(strip)
}

pub fn paint_strips(canvas: &mut Surface, font: &Font) {
    for (name, at) in ["L", "R"].into_iter().zip(STRIPS) {
        canvas.draw_text(font, name, (STAGE.x - 1, at.y - 1), DIM);
        canvas.draw(&strip(|_| BAR), at);
    }
}

pub fn paint_stage(canvas: &mut Surface) {
    canvas.draw_rect(STAGE.inset(-1), LINE);
    let row = |y| Rect::new(STAGE.x, y, STAGE.width, 1);
    let sky = |y| along(SKY, y - STAGE.y, HORIZON - STAGE.y);
    let middle = STAGE.x + STAGE.width / 2;
    (STAGE.y..HORIZON).for_each(|y| canvas.fill_rect(row(y), sky(y)));
    for star in 0..40 {
        let (x, y) = (
            star * star * 37 % 211 + 4,
            (star * star * star + 7 * star) % 41 + 2,
        );
        let color = [TEXT, LINE, DIM, LINE][star as usize % 4];
        canvas.set_pixel((STAGE.x + x, STAGE.y + y), color);
    }
    for depth in 0..54 {
        // Slits, which widen towards the horizon.
        if depth % 7 >= (depth - 14) / 12 {
            canvas.clipped(row(HORIZON - 54 + depth), |canvas| {
                canvas.fill_circle((middle, HORIZON - 18), 36, along(SUN, depth, 54));
            });
        }
    }
    for x in 0..STAGE.width {
        let peak = |period: i32, shift: i32| ((x + shift) % period - period / 2).abs();
        let valley = ((x - STAGE.width / 2).abs() - 24).max(0);
        for (shift, scale, color) in [(0, 120, BAR), (29, 230, WINDOW)] {
            let height = (14 + peak(46, shift) + peak(18, shift) / 2) * valley / scale;
            canvas.fill_rect(Rect::new(STAGE.x + x, HORIZON - height, 1, height), color);
        }
    }
    let ground = Rect::new(STAGE.x, HORIZON, STAGE.width, STAGE.bottom() - HORIZON);
    canvas.clipped(ground, |canvas| {
        canvas.clear(WELL);
        for lane in -10..=10 {
            let near = (middle + 40 * lane, STAGE.bottom());
            canvas.draw_line((middle + 11 * lane, HORIZON), near, SKY.start + 18);
        }
        for step in 0..5 {
            let y = HORIZON + step * (step + 1);
            canvas.fill_rect(row(y), SKY.end - 1 - 3 * step as u8);
        }
    });
}
