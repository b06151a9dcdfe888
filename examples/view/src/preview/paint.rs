//! How each kind of resource is shown.

use super::content::{Content, Preview};
use super::map::{first_corner, paint_map};
use crate::pen::Pen;
use mode13::{gfx::Align, prelude::*};

pub const PANE: Rect = Rect::new(96, 19, 220, 144);
const WAVE: Rect = Rect::new(PANE.x + 6, PANE.y + 16, PANE.width - 12, PANE.height - 32);
const MAX_ZOOM: i32 = 5;
const MAX_STRIP_HEIGHT: i32 = 32;

impl Preview {
    /// Fills the pane. A sprite shows its frame of number `frame`.
    pub fn paint(&self, pen: &mut Pen, frame: usize, has_sound: bool) {
        let (font, theme) = (pen.font, pen.theme);
        pen.canvas.clipped(PANE, |canvas| {
            canvas.clear(theme.well);
            let pen = &mut Pen {
                canvas,
                font,
                theme,
            };
            match &self.content {
                Content::Image(image) => paint_image(pen, image),
                Content::Sprite(sprite) => paint_sprite(pen, sprite, frame),
                Content::Font { font, is_dark } => paint_font(pen, font, *is_dark),
                Content::Palette(firsts) => paint_palette(pen, firsts),
                Content::Sound(sound) => paint_sound(pen, sound, has_sound),
                Content::Music(tune) => {
                    pen.paragraph(font, tune.title(), PANE.inset(6), theme.dim);
                }
                Content::Map(map) => paint_map(pen.canvas, map, PANE, first_corner(map, PANE), 0),
                Content::Data(bytes) => paint_data(pen, bytes),
                Content::Notice(text) => {
                    pen.paragraph(font, text, PANE.inset(12), theme.dim);
                }
                Content::Failure(error) => {
                    let mut area = PANE.inset(12);
                    area.y = 4 + pen.paragraph(font, "Cannot load it", area, theme.warning);
                    pen.paragraph(font, error.message(), area, theme.text);
                }
            }
        });
    }

    /// Shows a bar for each channel of a tune.
    pub fn paint_levels(&self, canvas: &mut Surface, levels: &[u8]) {
        let pitch = WAVE.width / levels.len().max(1) as i32;
        for (&level, channel) in levels.iter().zip(0..) {
            let height = 1 + i32::from(level) * (WAVE.height - 1) / 255;
            let bar = Rect::new(
                WAVE.x + channel * pitch + 1,
                WAVE.bottom() - height,
                pitch - 2,
                height,
            );
            canvas.fill_rect(bar, self.theme.accent);
        }
    }

    /// Marks the place that a playing sound has reached.
    pub fn paint_playhead(&self, canvas: &mut Surface, elapsed_ms: u32) {
        if let Content::Sound(sound) = &self.content {
            let column =
                u64::from(elapsed_ms) * WAVE.width as u64 / u64::from(sound.duration_ms().max(1));
            let x = WAVE.x + column.min(WAVE.width as u64 - 1) as i32;
            canvas.fill_rect(Rect::new(x, WAVE.y, 1, WAVE.height), self.theme.accent);
        }
    }
}

/// Enlarges by a whole number, or else shrinks, until `size` just fits `area`.
fn scale_to_fit(size: Rect, area: Rect) -> impl Fn(i32) -> i32 + use<> {
    let (times, per) = match (area.width / size.width).min(area.height / size.height) {
        0 if area.width * size.height < area.height * size.width => (area.width, size.width),
        0 => (area.height, size.height),
        zoom => (zoom.min(MAX_ZOOM), 1),
    };
    move |length| length * times / per
}

fn scaled(image: &Image, scale: impl Fn(i32) -> i32) -> Image {
    image.scaled(
        scale(image.width()).max(1) as u16,
        scale(image.height()).max(1) as u16,
    )
}

fn paint_image(pen: &mut Pen, image: &Image) {
    let shown = scaled(image, scale_to_fit(image.bounds(), PANE));
    let area = PANE.place(shown.width(), shown.height(), Align::Center);
    pen.canvas.draw_opaque(&shown, area.origin());
    pen.canvas.draw_rect(area.inset(-1), pen.theme.bar);
}

fn paint_sprite(pen: &mut Pen, sprite: &Sprite, current: usize) {
    let bounds = sprite.bounds();
    let mut stage = PANE;
    if bounds.height <= MAX_STRIP_HEIGHT {
        stage.height -= bounds.height + 10;
        paint_strip(pen, sprite, current, stage.bottom());
    }
    paint_checkers(pen, stage);
    let scale = scale_to_fit(bounds, stage);
    let corner = stage
        .place(scale(bounds.width), scale(bounds.height), Align::Center)
        .origin();
    let frame = &sprite.frames()[current];
    let offset = frame.offset - bounds.origin();
    let at = corner + Point::new(scale(offset.x), scale(offset.y));
    pen.canvas.draw(&scaled(&frame.image, scale), at);
}

/// The frames side by side at their true size, a page at a time.
fn paint_strip(pen: &mut Pen, sprite: &Sprite, current: usize, top: i32) {
    const GAP: i32 = 6;
    let bounds = sprite.bounds();
    let pitch = bounds.width + GAP;
    let per_page = (PANE.width / pitch).max(1) as usize;
    let page = sprite
        .frames()
        .iter()
        .enumerate()
        .skip(current - current % per_page)
        .take(per_page);
    let left = PANE.x + (PANE.width - page.len() as i32 * pitch + GAP) / 2;
    for ((index, frame), x) in page.zip((left..).step_by(pitch as usize)) {
        let cell = Rect::new(x, top + 5, bounds.width, bounds.height);
        pen.canvas.fill_rect(cell.inset(-1), pen.theme.bar);
        pen.canvas
            .draw(&frame.image, cell.origin() + frame.offset - bounds.origin());
        if index == current {
            pen.canvas.draw_rect(cell.inset(-2), pen.theme.accent);
        }
    }
}

fn paint_checkers(pen: &mut Pen, area: Rect) {
    const SIDE: i32 = 20;
    let theme = pen.theme;
    pen.canvas.clipped(area, |canvas| {
        canvas.clear(theme.line);
        for row in 0..=area.height / SIDE {
            for column in (row % 2..=area.width / SIDE).step_by(2) {
                let square = Rect::new(area.x + column * SIDE, area.y + row * SIDE, SIDE, SIDE);
                canvas.fill_rect(square, theme.bar);
            }
        }
    });
}

fn paint_font(pen: &mut Pen, font: &Font, is_dark: bool) {
    if is_dark {
        pen.canvas.clear(pen.theme.dim);
    }
    let mut area = PANE.inset(6);
    let sample = match font.height() {
        ..=10 => "Six jovial wizards pack a floppy with quaint big demos.",
        _ => "Hello, DOS!",
    };
    area.y = 3 + pen.paragraph(font, sample, area, pen.theme.accent);
    let all: String = font
        .characters()
        .filter(|&character| character != ' ')
        .collect();
    pen.paragraph(font, &all, area, pen.theme.text);
}

fn paint_palette(pen: &mut Pen, firsts: &[u8; 256]) {
    let (width, height) = (13, 8);
    let grid = PANE.place(16 * width - 1, 16 * height - 1, Align::Center);
    for (&color, index) in firsts.iter().zip(0..) {
        let (x, y) = (grid.x + index % 16 * width, grid.y + index / 16 * height);
        pen.canvas
            .fill_rect(Rect::new(x, y, width - 1, height - 1), color);
    }
}

/// The first bytes, in hexadecimal and as text.
fn paint_data(pen: &mut Pen, bytes: &[u8]) {
    const PER_ROW: usize = 8;
    let area = PANE.inset(6);
    for (row, y) in bytes
        .chunks(PER_ROW)
        .zip((area.y..area.bottom() - 7).step_by(10))
    {
        for (&byte, column) in row.iter().zip(0..) {
            pen.text(
                &format!("{byte:02X}"),
                area.x + column * 18,
                y,
                pen.theme.text,
            );
            let shown = if byte.is_ascii_graphic() {
                byte.into()
            } else {
                '.'
            };
            let x = area.right() - (PER_ROW as i32 - column) * 7;
            pen.text(shown.encode_utf8(&mut [0; 4]), x, y, pen.theme.dim);
        }
    }
}

fn paint_sound(pen: &mut Pen, sound: &Sound, has_sound: bool) {
    /// Enough to find the peaks, and it bounds the time for a long sound.
    const SAMPLES_PER_COLUMN: usize = 32;
    let row =
        |sample: i16| WAVE.y + (i32::from(i16::MAX) - i32::from(sample)) * WAVE.height / 65536;
    for level in [i16::MIN, 0, i16::MAX] {
        pen.canvas
            .fill_rect(Rect::new(WAVE.x, row(level), WAVE.width, 1), pen.theme.bar);
    }
    let start = |column: i32| (sound.frames() as u64 * column as u64 / WAVE.width as u64) as usize;
    for column in 0..WAVE.width {
        let span = start(column)..=start(column + 1);
        let step = (span.end() - span.start()) / SAMPLES_PER_COLUMN + 1;
        let samples = span
            .step_by(step)
            .filter_map(|index| sound.frame(index))
            .flatten();
        let peaks = samples.map(|sample| (sample, sample));
        if let Some((low, high)) = peaks.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            let bar = Rect::new(WAVE.x + column, row(high), 1, row(low) - row(high) + 1);
            pen.canvas.fill_rect(bar, pen.theme.heading);
        }
    }
    if !has_sound {
        pen.text(
            "No sound card: silent",
            WAVE.x,
            WAVE.bottom() + 4,
            pen.theme.warning,
        );
    }
}
