//! The pictures, fonts and colours that every screen uses.

use crate::res;
use crate::rules::{Gem, STAR};
use core::ops::Range;
use mode13::gfx::Align;
use mode13::prelude::*;
use mode13::ui::{Colors, Theme};

pub const BLACK: u8 = 1;
pub const PALE: u8 = 11;
pub const WHITE: u8 = 15;
pub const GOLD: u8 = 78;
pub const GOLDS: Range<u8> = 73..80;
pub const COLORS: Colors = Colors {
    panel: 3,
    face: 6,
    light: 9,
    dark: BLACK,
    text: WHITE,
    disabled: 10,
    accent: GOLD,
    on_accent: 72,
};

pub const GEM_WIDTH: i32 = 16;
pub const GEM_HEIGHT: i32 = 14;

/// The columns of the sheet of gems.
#[derive(Clone, Copy)]
pub enum Face {
    Plain,
    /// From 0 to 2.
    Glinting(u32),
    White,
    /// From 0 to 2.
    Shrinking(u32),
    Ghost,
    Stone,
}

pub struct Art {
    pub font: Rc<Font>,
    pub outlined: Font,
    pub pointer: Pointer,
    gems: Vec<Image>,
}

impl Art {
    pub fn load() -> Self {
        let art = Self {
            font: res::font::SMALL.load(),
            outlined: res::font::SMALL.outlined(BLACK),
            pointer: Pointer::Image(res::image::POINTER.load(), Point::new(1, 1)),
            gems: res::image::GEMS.cut(GEM_WIDTH as u16, GEM_HEIGHT as u16),
        };
        art.gems.iter().for_each(Image::prepare);
        for font in [&art.font, &art.outlined, &res::font::LARGE] {
            font.prepare(font.characters());
        }
        art
    }

    pub fn gem(&self, gem: Gem, face: Face) -> &Image {
        let column = match face {
            Face::Plain => 0,
            Face::Glinting(step) => 1 + step,
            Face::White => 4,
            Face::Shrinking(step) => 5 + step,
            Face::Ghost => 8,
            Face::Stone => 9,
        };
        &self.gems[10 * usize::from(gem) + column as usize]
    }

    /// Large letters across the screen.
    pub fn heading(&self, on: &mut Surface, text: &str, y: i32) {
        let area = Rect::new(0, y, WIDTH, 2 * res::font::LARGE.height());
        on.draw_text_in(&res::font::LARGE, text, area, Align::Top, 0);
    }

    /// Small outlined letters across the screen.
    pub fn caption(&self, on: &mut Surface, text: &str, y: i32, color: u8) {
        let area = Rect::new(0, y, WIDTH, self.outlined.height());
        on.draw_text_in(&self.outlined, text, area, Align::Top, color);
    }
}

pub fn theme() -> Theme {
    Theme {
        font: res::font::SMALL.load(),
        colors: Some(COLORS),
    }
}

/// A gem's shades, from dark to bright.
pub fn shades(gem: Gem) -> Range<u8> {
    let first = 16 + 8 * gem;
    first + if gem == STAR { 0 } else { 2 }..first + 8
}

/// A dark box with a golden rim.
pub fn panel(on: &mut Surface, area: Rect) {
    let rim = area.inset(1);
    on.draw_rect(area, BLACK);
    on.draw_rect(rim, 75);
    on.fill_rect(Rect { height: 1, ..rim }, 77);
    on.fill_rect(Rect { width: 1, ..rim }, 77);
    on.draw_rect(area.inset(2), BLACK);
    on.fill_rect(area.inset(3), COLORS.panel);
    use Align::{BottomLeft, BottomRight, TopLeft, TopRight};
    for corner in [TopLeft, TopRight, BottomLeft, BottomRight] {
        on.fill_rect(rim.place(3, 3, corner), GOLD);
    }
}
