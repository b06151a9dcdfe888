//! The viewer's own colours, fitted into the palette of whatever it shows.

use mode13::gfx::{Palette, Rgb};
use mode13::ui::Colors;

/// Which indices of a palette must keep their colours.
pub struct Used([bool; 256]);

impl Used {
    /// Only index 0, which is also the colour of the screen's border.
    pub fn new() -> Self {
        let mut used = [false; 256];
        used[0] = true;
        Self(used)
    }

    pub fn add(&mut self, pixels: &[u8]) {
        for &pixel in pixels {
            self.0[usize::from(pixel)] = true;
        }
    }

    pub fn indices(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&index| self.0[usize::from(index)])
    }
}

/// For each index, the first one with the same colour.
pub fn first_indices(palette: &Palette) -> [u8; 256] {
    let colors = palette.colors();
    colors.map(|color| colors.iter().position(|&own| own == color).unwrap_or(0) as u8)
}

/// Palette indices.
#[derive(Clone, Copy, Default)]
pub struct Theme {
    pub text: u8,
    pub window: u8,
    pub accent: u8,
    pub dim: u8,
    pub well: u8,
    pub bar: u8,
    pub heading: u8,
    pub warning: u8,
    pub line: u8,
}

impl Theme {
    /// For the list.
    pub fn colors(self) -> Colors {
        Colors {
            panel: self.well,
            face: self.line,
            light: self.dim,
            dark: self.window,
            text: self.text,
            disabled: self.heading,
            accent: self.accent,
            on_accent: self.well,
        }
    }

    /// Takes indices that are not `used`, and makes do with the nearest colours once none is left.
    pub fn fit(palette: &mut Palette, used: &Used) -> Self {
        let mut free = (0..=u8::MAX)
            .rev()
            .filter(|&index| !used.0[usize::from(index)]);
        let mut take = |color: Rgb| match free.next() {
            Some(index) => {
                palette[index] = color;
                index
            }
            None => palette.nearest(color),
        };
        // Those that legibility needs come first.
        Self {
            text: take([240, 240, 252]),
            window: take([24, 20, 48]),
            accent: take([255, 196, 104]),
            dim: take([160, 152, 200]),
            well: take([12, 8, 28]),
            bar: take([48, 36, 92]),
            heading: take([96, 216, 232]),
            warning: take([255, 104, 124]),
            line: take([84, 68, 140]),
        }
    }
}
