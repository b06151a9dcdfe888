//! A first-person view of a grid: its walls, floor, ceiling and sprites.

use super::Texture;
use super::ray::{Block, Hit};
use crate::{Image, Lens, Surface, Vertex};
use alloc::{vec, vec::Vec};
use mode13_core::math::{Angle, Fixed, Vec2};
use mode13_core::{Point, Rect};

/// Where two rays that are this many columns apart meet one face, so do those between them.
const STRIDE: i32 = 8;
/// That does not hold so far away that a whole cell fits between the two.
const MAX_GAP: Fixed = Fixed::ratio(1, 2);
const HALF: Fixed = Fixed::ratio(1, 2);

/// Draws a grid whose walls are as high as a cell is wide, from half that height.
///
/// In each frame call [`look`](Self::look) and [`draw_walls`](Self::draw_walls), and then the rest.
#[derive(Clone, Debug)]
pub struct Raycaster {
    view: Rect,
    lens: Lens,
    eye: Vec2,
    ahead: Vec2,
    right: Vec2,
    /// The distance of the wall in each column of the surface.
    depths: Vec<Fixed>,
    /// Half the height of the wall in each column of the view.
    halves: Vec<i32>,
    /// For each row from the horizon, the column at which its bare run began.
    starts: Vec<i32>,
}

impl Raycaster {
    /// Fills `view`, in which a wall at a distance of 1 is `focal_length` pixels high.
    ///
    /// # Panics
    /// Unless the view is within 4,096 pixels right of and below 0, 0, and the focal length is from 1
    /// to 4,096.
    pub fn new(view: Rect, focal_length: u16) -> Self {
        let is_usable = view.fits(4096, 4096) && (1..=4096).contains(&focal_length);
        assert!(
            is_usable,
            "a raycaster cannot have this view or focal length"
        );
        Self {
            view,
            lens: Lens {
                focal_length,
                near: Fixed::ratio(1, 4),
                ..Lens::new(view)
            },
            eye: Vec2::ZERO,
            ahead: Vec2::new(1, 0),
            right: Vec2::new(0, 1),
            depths: vec![Fixed::MAX; view.right() as usize],
            halves: vec![0; view.width as usize],
            starts: vec![0; (view.height as usize).div_ceil(2)],
        }
    }

    /// Puts the eye at a place, in cells.
    pub fn look(&mut self, eye: Vec2, facing: Angle) {
        (self.eye, self.ahead) = (eye, Vec2::from_angle(facing));
        self.right = Vec2::new(-self.ahead.y, self.ahead.x);
    }

    /// How far ahead of the eye a place is. Draw sprites from the farthest to the nearest.
    pub fn distance_to(&self, place: Vec2) -> Fixed {
        (place - self.eye).dot(self.ahead)
    }

    /// How far away the floor or the ceiling is in a row of the surface.
    pub fn distance_in_row(&self, y: i32) -> Fixed {
        Fixed::new(self.lens.focal_length.into()) / (2 * (y - self.lens.centre.y) + 1).abs()
    }

    /// Draws the first wall or door in each column, with the texture that is given for it. One
    /// answer serves for up to eight columns of a face.
    #[inline]
    pub fn draw_walls<'a, T: Copy>(
        &mut self,
        canvas: &mut Surface,
        block_at: impl Fn(Point) -> Block<T>,
        texture_of: impl Fn(&Hit<T>) -> Texture<'a>,
    ) {
        let (view, eye, centre) = (self.view, self.eye, self.lens.centre);
        let focus = i32::from(self.lens.focal_length);
        let (step, furthest) = (self.right / focus, MAX_GAP * focus / STRIDE);
        let mut ray = self.ahead + step * (view.x - centre.x);
        let cast = |ray| Hit::cast(eye, ray, &block_at);
        canvas.clipped(view, |canvas| {
            let mut next = cast(ray);
            for left in (view.x..view.right()).step_by(STRIDE as usize) {
                let first = core::mem::replace(&mut next, cast(ray + step * STRIDE));
                let face = first.filter(|first| {
                    next.is_some_and(|next| first.shares_face(&next) && first.distance < furthest)
                });
                let face = face.map(|face| (face, texture_of(&face).opaque()));
                for x in left..view.right().min(left + STRIDE) {
                    let hit = match &face {
                        Some((face, texture)) => Some((face.beside(eye, ray), *texture)),
                        None => cast(ray).map(|hit| (hit, texture_of(&hit).opaque())),
                    };
                    let (mut distance, mut half) = (Fixed::MAX, 0);
                    if let Some((hit, texture)) = hit {
                        let u = (hit.across * texture.image.width()).floor();
                        (distance, half) =
                            (hit.distance, (focus << 15) / hit.distance.0.max(0x1100) + 1);
                        canvas.draw_column(texture, u, x, centre.y - half..centre.y + half);
                    }
                    (self.depths[x as usize], self.halves[(x - view.x) as usize]) =
                        (distance, half);
                    ray += step;
                }
            }
        });
    }

    /// Draws the floor where the walls have left it bare. A texture covers one cell, and is asked for
    /// by distance.
    pub fn draw_floor<'a>(
        &mut self,
        canvas: &mut Surface,
        texture_at: impl Fn(Fixed) -> Texture<'a>,
    ) {
        let horizon = self.lens.centre.y;
        self.draw_flat(
            canvas,
            self.view.bottom() - horizon,
            |row| horizon + row,
            texture_at,
        );
    }

    /// The same for the ceiling. It is faster to fill its rows with colours before the walls.
    pub fn draw_ceiling<'a>(
        &mut self,
        canvas: &mut Surface,
        texture_at: impl Fn(Fixed) -> Texture<'a>,
    ) {
        let horizon = self.lens.centre.y;
        self.draw_flat(
            canvas,
            horizon - self.view.y,
            |row| horizon - 1 - row,
            texture_at,
        );
    }

    fn draw_flat<'a>(
        &mut self,
        canvas: &mut Surface,
        rows: i32,
        y_of: impl Fn(i32) -> i32,
        texture_at: impl Fn(Fixed) -> Texture<'a>,
    ) {
        // The rows from this one on are in a run.
        let mut bare = rows;
        for (x, &half) in (self.view.x..).zip(self.halves.iter().chain([&rows])) {
            let half = half.min(rows);
            for row in bare..half {
                let (start, distance) =
                    (self.starts[row as usize], self.distance_in_row(y_of(row)));
                let texture = texture_at(distance).opaque();
                let (width, height) = (texture.image.width(), texture.image.height());
                let texels = |cells: Vec2| Vec2::new(cells.x * width, cells.y * height);
                let step = texels(self.right) / (2 * row + 1);
                let from =
                    texels(self.eye + self.ahead * distance) + step * (start - self.lens.centre.x);
                canvas.draw_span(texture, start..x, y_of(row), from, step);
            }
            if half < bare {
                self.starts[half as usize..bare as usize].fill(x);
            }
            bare = half;
        }
    }

    /// Draws an image that faces the eye, behind any nearer wall. It stands `rise` above the floor,
    /// and is `height` high, both in cells.
    pub fn draw_sprite(
        &self,
        canvas: &mut Surface,
        image: &Image,
        place: Vec2,
        [rise, height]: [Fixed; 2],
        light: Option<&[u8; 256]>,
    ) {
        let (aside, distance) = ((place - self.eye).dot(self.right), self.distance_to(place));
        let corners = [HALF - rise - height, HALF - rise]
            .map(|y| self.lens.project(Vertex::new(aside, y, distance)));
        if let [Some(head), Some(foot)] = corners.map(|corner| corner.map(Vec2::round)) {
            let height = foot.y - head.y;
            let width = height.saturating_mul(image.width()) / image.height().max(1);
            let area = Rect::new(head.x - width / 2, head.y, width, height);
            canvas.clipped(self.view, |canvas| {
                canvas.draw_billboard(image, area, distance, &self.depths, light)
            });
        }
    }
}
