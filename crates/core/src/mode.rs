use crate::geometry::Rect;

/// A video mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// 320x200 pixels of 256 colours.
    #[default]
    Vga13h,
    /// 320x240 square pixels of 256 colours, on two pages that flip without tearing.
    X,
    /// 80x25 cells, each a glyph of code page 437 in any two of 16 colours.
    Text80x25,
    /// The same with 50 rows, whose cells are nearly square.
    Text80x50,
}

impl Mode {
    /// The width and height, in pixels or cells.
    pub const fn size(self) -> (u16, u16) {
        match self {
            Self::Vga13h => (320, 200),
            Self::X => (320, 240),
            Self::Text80x25 => (80, 25),
            Self::Text80x50 => (80, 50),
        }
    }

    /// Pictures a second.
    pub const fn frame_rate(self) -> u32 {
        match self {
            Self::X => 60,
            _ => 70,
        }
    }

    /// Whether it shows cells, and not pixels.
    pub const fn is_text(self) -> bool {
        matches!(self, Self::Text80x25 | Self::Text80x50)
    }

    /// The whole screen.
    pub const fn bounds(self) -> Rect {
        let (width, height) = self.size();
        Rect::new(0, 0, width as i32, height as i32)
    }
}
