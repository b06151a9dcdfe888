use crate::geometry::Rect;

/// A video mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// 320x200 pixels of 256 colours.
    #[default]
    Vga13h,
    /// 320x240 square pixels of 256 colours, on two pages that flip without tearing.
    X,
    /// 640x400 pixels of 256 colours. Like the next three, it needs a card with a VESA BIOS.
    Vesa640x400,
    /// 640x480 square pixels of 256 colours.
    Vesa640x480,
    /// 800x600 square pixels of 256 colours.
    Vesa800x600,
    /// 1024x768 square pixels of 256 colours.
    Vesa1024x768,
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
            Self::Vesa640x400 => (640, 400),
            Self::Vesa640x480 => (640, 480),
            Self::Vesa800x600 => (800, 600),
            Self::Vesa1024x768 => (1024, 768),
            Self::Text80x25 => (80, 25),
            Self::Text80x50 => (80, 50),
        }
    }

    /// Pictures a second. In a VESA mode, the card may choose another rate.
    pub const fn frame_rate(self) -> u32 {
        match self {
            Self::Vga13h | Self::Vesa640x400 | Self::Text80x25 | Self::Text80x50 => 70,
            _ => 60,
        }
    }

    /// Whether it shows cells, and not pixels.
    pub const fn is_text(self) -> bool {
        matches!(self, Self::Text80x25 | Self::Text80x50)
    }

    /// Whether it needs a VESA BIOS.
    pub const fn is_vesa(self) -> bool {
        self.size().0 > 320
    }

    /// The whole screen.
    pub const fn bounds(self) -> Rect {
        let (width, height) = self.size();
        Rect::new(0, 0, width as i32, height as i32)
    }
}
