//! The references: one pixel at a time, in numbers too wide to overflow.

use alloc::vec::Vec;
use core::ops::Range;
use mode13_gfx::*;

/// Pixels and a clip. Its draws have the names and meanings of those of a [`Surface`].
#[derive(Clone)]
pub struct Plain {
    width: i32,
    pixels: Vec<u8>,
    columns: Range<i64>,
    rows: Range<i64>,
}

fn range(start: i32, len: i32) -> Range<i64> {
    start.into()..i64::from(start) + i64::from(len)
}

fn overlap(a: &Range<i64>, b: Range<i64>) -> Range<i64> {
    let both = a.start.max(b.start)..a.end.min(b.end);
    if both.is_empty() { 0..0 } else { both }
}

fn wide(at: Point) -> (i64, i64) {
    (at.x.into(), at.y.into())
}

/// The pixel that masked draws show, if any.
fn masked(pixel: u8) -> Option<u8> {
    (pixel != TRANSPARENT).then_some(pixel)
}

/// A flipped copy of an image.
pub fn flipped(image: &Image, flip: Flip) -> Image {
    let swap = |(x, y)| {
        if flip.contains(Flip::DIAGONAL) {
            (y, x)
        } else {
            (x, y)
        }
    };
    let (width, height) = swap((image.width(), image.height()));
    Image::from_fn(width as u16, height as u16, |Point { x, y }| {
        let x = if flip.contains(Flip::X) {
            width - 1 - x
        } else {
            x
        };
        let y = if flip.contains(Flip::Y) {
            height - 1 - y
        } else {
            y
        };
        image.pixel(swap((x, y))).unwrap()
    })
}

impl Plain {
    /// Takes `pixels` row by row.
    pub fn new(width: i32, height: i32, pixels: Vec<u8>) -> Self {
        assert_eq!(pixels.len(), (width * height) as usize);
        Self {
            width,
            pixels,
            columns: range(0, width),
            rows: range(0, height),
        }
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// What draws may change.
    pub fn clip(&self) -> Rect {
        let len = |range: &Range<i64>| (range.end - range.start) as i32;
        let (x, y) = (self.columns.start as i32, self.rows.start as i32);
        Rect::new(x, y, len(&self.columns), len(&self.rows))
    }

    /// Narrows the clip for good.
    pub fn narrow(&mut self, area: Rect) {
        self.columns = overlap(&self.columns, range(area.x, area.width));
        self.rows = overlap(&self.rows, range(area.y, area.height));
    }

    /// Sets a pixel, if it is within the clip.
    pub fn set(&mut self, x: i64, y: i64, color: u8) {
        if self.columns.contains(&x) && self.rows.contains(&y) {
            self.pixels[(y as i32 * self.width + x as i32) as usize] = color;
        }
    }

    /// Gives `shade` each pixel that is within both the clip and a box: its place in the box, and
    /// its colour. The result, if any, is its new colour.
    pub fn shade(
        &mut self,
        (left, top): (i64, i64),
        (width, height): (i32, i32),
        mut shade: impl FnMut(Point, u8) -> Option<u8>,
    ) {
        let columns = overlap(&self.columns, left..left + i64::from(width));
        for y in overlap(&self.rows, top..top + i64::from(height)) {
            for x in columns.clone() {
                let pixel = &mut self.pixels[(y as i32 * self.width + x as i32) as usize];
                let place = Point::new((x - left) as i32, (y - top) as i32);
                *pixel = shade(place, *pixel).unwrap_or(*pixel);
            }
        }
    }

    /// Like [`shade`](Self::shade), for every pixel of the clip and its place on the surface.
    pub fn shade_all(&mut self, shade: impl FnMut(Point, u8) -> Option<u8>) {
        self.shade((0, 0), (i32::MAX, i32::MAX), shade);
    }

    /// Fills an area.
    pub fn fill_rect(&mut self, area: Rect, color: u8) {
        self.shade(wide(area.origin()), (area.width, area.height), |_, _| {
            Some(color)
        });
    }

    /// Draws an image but for its transparent pixels.
    pub fn draw(&mut self, image: &Image, at: Point) {
        self.draw_mixed(image, at, |own, _| own);
    }

    /// Draws all of an image.
    pub fn draw_opaque(&mut self, image: &Image, at: Point) {
        self.image(image, wide(at), |own, _| Some(own));
    }

    /// Draws what `mix` makes of each pixel that is not transparent, and the one that it covers.
    pub fn draw_mixed(&mut self, image: &Image, at: Point, mix: impl Fn(u8, u8) -> u8) {
        self.image(image, wide(at), |own, covered| {
            Some(mix(masked(own)?, covered))
        });
    }

    fn image(&mut self, image: &Image, at: (i64, i64), mix: impl Fn(u8, u8) -> Option<u8>) {
        let size = (image.width(), image.height());
        self.shade(at, size, |place, covered| mix(image.pixel(place)?, covered));
    }

    /// Draws as much of `part` as the image has.
    pub fn draw_part(&mut self, image: &Image, part: Rect, at: Point, opaque: bool) {
        self.shade(wide(at), (part.width, part.height), |Point { x, y }, _| {
            let own = image.pixel((part.x.checked_add(x)?, part.y.checked_add(y)?))?;
            if opaque { Some(own) } else { masked(own) }
        });
    }

    /// Step `k` of `M` is `(2k * d + M) div 2M` along each axis whose ends are `d` apart.
    pub fn draw_line(&mut self, from: Point, to: Point, color: u8) {
        let (from, to) = (wide(from), wide(to));
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let most = dx.abs().max(dy.abs());
        // The longer axis moves at every step, so only the steps to these places can show.
        let (places, start, distance) = match dx.abs() == most {
            true => (self.columns.clone(), from.0, dx),
            false => (self.rows.clone(), from.1, dy),
        };
        let steps = places.map(|place| (place - start) * if distance < 0 { -1 } else { 1 });
        for k in steps.filter(|k| (0..=most).contains(k)) {
            let moved = |d: i64| {
                let sum = 2 * i128::from(k) * i128::from(d.abs()) + i128::from(most);
                d.signum() * sum.checked_div(2 * i128::from(most)).unwrap_or(0) as i64
            };
            self.set(from.0 + moved(dx), from.1 + moved(dy), color);
        }
    }

    /// Each pixel shows the image's nearest one above and left of its place.
    pub fn draw_scaled(&mut self, image: &Image, area: Rect) {
        let source =
            |place: i32, own: i32, size: i32| (place as u64 * own as u64 / size as u64) as i32;
        self.shade(
            wide(area.origin()),
            (area.width, area.height),
            |place, _| {
                let x = source(place.x, image.width(), area.width);
                let y = source(place.y, image.height(), area.height);
                masked(image.pixel((x, y))?)
            },
        );
    }

    /// Each pixel shows what its middle comes from, by a sine and cosine in 16.16 fixed point.
    /// It has no bound on the distance from the centre.
    pub fn draw_rotated(&mut self, image: &Image, centre: Point, angle: Angle, percent: u16) {
        if percent == 0 {
            return;
        }
        let [cos, sin] =
            [angle.cos(), angle.sin()].map(|it| i64::from(it) * 100 / i64::from(percent));
        let (width, height) = (i64::from(image.width()), i64::from(image.height()));
        let centre = wide(centre);
        self.shade_all(|place, _| {
            let (x, y) = (i64::from(place.x) - centre.0, i64::from(place.y) - centre.1);
            let u = (width << 15) + ((cos + sin) >> 1) + x * cos + y * sin;
            let v = (height << 15) + ((cos - sin) >> 1) - x * sin + y * cos;
            masked(image.pixel(((u >> 16).try_into().ok()?, (v >> 16).try_into().ok()?))?)
        });
    }

    /// Draws glyph after glyph, with `color` for the ink.
    pub fn draw_text(&mut self, font: &Font, text: &str, at: Point, color: u8) {
        let inked = |own| if Some(own) == font.ink() { color } else { own };
        for (line, row) in text.lines().zip(0..) {
            let (mut x, y) = (
                i64::from(at.x),
                i64::from(at.y) + row * i64::from(font.height()),
            );
            for character in line.chars() {
                if let Some(glyph) = font.glyph(character) {
                    self.image(glyph, (x, y), |own, _| masked(own).map(inked));
                }
                x += i64::from(font.advance(character));
            }
        }
    }

    /// Draws a layer's cells row by row. `shown` gives the image that stands in for another now.
    pub fn draw_layer(
        &mut self,
        map: &Tilemap,
        layer: &Layer,
        camera: &Camera,
        shown: impl Fn(usize) -> usize,
    ) {
        if !layer.visible {
            return;
        }
        let outer = (self.columns.clone(), self.rows.clone());
        self.narrow(camera.viewport);
        let (images, cell) = (map.tileset().images(), map.cell_area((0, 0)));
        let sizes = images.iter().map(|image| image.width().max(image.height()));
        let reach = i64::from(sizes.max().unwrap_or(0));
        let origin = |viewport: i32, offset: i32, camera: i32, percent: i16| {
            let scrolled = (i64::from(camera) * i64::from(percent)).div_euclid(100);
            i64::from(viewport) + i64::from(offset) - scrolled
        };
        // The index and place of each cell whose image could reach these pixels.
        let cells = |pixels: &Range<i64>, origin: i64, size: i32, count: i32, repeats: bool| {
            let (size, count) = (i64::from(size), i64::from(count));
            let [first, last] = [pixels.start - reach, pixels.end + reach]
                .map(|pixel| (pixel - origin).div_euclid(size));
            (first..=last)
                .filter(|cell| repeats && count > 0 || (0..count).contains(cell))
                .map(|cell| (cell.rem_euclid(count) as i32, origin + cell * size))
                .collect::<Vec<_>>()
        };
        let Camera { position, viewport } = *camera;
        let left = origin(viewport.x, layer.offset.x, position.x, layer.parallax.0);
        let top = origin(viewport.y, layer.offset.y, position.y, layer.parallax.1);
        let columns = cells(
            &self.columns,
            left,
            cell.width,
            layer.tiles.columns(),
            layer.repeats.0,
        );
        let mut copies = alloc::collections::BTreeMap::new();
        for (row, y) in cells(
            &self.rows,
            top,
            cell.height,
            layer.tiles.rows(),
            layer.repeats.1,
        ) {
            for &(column, x) in &columns {
                let tile = layer.tiles.get((column, row));
                if let Some(index) = tile.index().filter(|&index| index < images.len()) {
                    let flips =
                        [Flip::X, Flip::Y, Flip::DIAGONAL].map(|it| tile.flip().contains(it));
                    let copy = || flipped(&images[shown(index)], tile.flip());
                    let image = copies.entry((index, flips)).or_insert_with(copy);
                    let at = (x, y + i64::from(cell.height - image.height()));
                    self.image(image, at, |own, _| {
                        if layer.opaque { Some(own) } else { masked(own) }
                    });
                }
            }
        }
        (self.columns, self.rows) = outer;
    }
}
