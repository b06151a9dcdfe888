use crate::wire;
use core::fmt;

/// What a resource is. Each kind has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// `<image>`.
    Image,
    /// `<sprite>`.
    Sprite,
    /// `<font>`.
    Font,
    /// `<palette>`, or a `palette` attribute.
    Palette,
    /// `<sound>`.
    Sound,
    /// `<music>`.
    Music,
    /// `<map>`.
    Map,
    /// `<data>`: any file, as it is.
    Data,
}

wire!(enum Kind {
    0 => Image, 1 => Sprite, 2 => Font, 3 => Palette, 4 => Sound, 5 => Music, 6 => Map, 7 => Data,
});

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 8] = [
        Self::Image,
        Self::Sprite,
        Self::Font,
        Self::Palette,
        Self::Sound,
        Self::Music,
        Self::Map,
        Self::Data,
    ];

    /// The name of its element in a manifest.
    pub const fn name(self) -> &'static str {
        [
            "image", "sprite", "font", "palette", "sound", "music", "map", "data",
        ][self as usize]
    }

    /// Its bit in a set of kinds.
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether it is drawn, and so has a palette.
    pub const fn is_art(self) -> bool {
        matches!(self, Self::Image | Self::Sprite | Self::Font | Self::Map)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
