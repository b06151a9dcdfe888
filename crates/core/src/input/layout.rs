//! What the keys type.

use super::{Key, Modifiers};
use pc_keyboard::{DecodedKey, HandleControl, KeyboardLayout, ScancodeSet, ScancodeSet1, layouts};

macro_rules! layouts {
    ($($variant:ident = $code:literal, $name:literal, $table:ident;)*) => {
        /// Which character is on which key.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum Layout {
            #[default]
            $(#[doc = concat!($name, ", `", $code, "`.")] $variant,)*
        }

        impl Layout {
            /// Every layout.
            pub const ALL: &[Layout] = &[$(Layout::$variant),*];

            /// Its name in `CONFIG.INI`, which for a country is the one that KEYB takes.
            pub const fn code(self) -> &'static str {
                match self {
                    $(Layout::$variant => $code,)*
                }
            }

            /// Its name for players.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Layout::$variant => $name,)*
                }
            }

            fn table(self) -> &'static dyn KeyboardLayout {
                match self {
                    $(Layout::$variant => &layouts::$table,)*
                }
            }
        }
    };
}

layouts! {
    Us = "us", "United States", Us104Key;
    Uk = "uk", "United Kingdom", Uk105Key;
    German = "gr", "German", De105Key;
    French = "fr", "French", Azerty;
    Norwegian = "no", "Norwegian", No105Key;
    Swedish = "sv", "Swedish and Finnish", FiSe105Key;
    Japanese = "jp", "Japanese", Jis109Key;
    Dvorak = "dvorak", "Dvorak", Dvorak104Key;
    Colemak = "colemak", "Colemak", Colemak;
}

impl Layout {
    /// The layout with this [`code`](Self::code), in any letter case.
    pub fn from_code(code: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|it| it.code().eq_ignore_ascii_case(code))
    }

    /// The usual layout of a DOS country code, which is the country's telephone prefix.
    pub fn of_country(country: u16) -> Self {
        match country {
            44 | 353 => Self::Uk,
            43 | 49 => Self::German,
            33 => Self::French,
            47 => Self::Norwegian,
            46 | 358 => Self::Swedish,
            81 => Self::Japanese,
            _ => Self::Us,
        }
    }

    /// Whether the right Alt types characters, and so is no Alt.
    pub const fn has_alt_gr(self) -> bool {
        !matches!(
            self,
            Self::Us | Self::Japanese | Self::Dvorak | Self::Colemak
        )
    }

    /// The printable character that a key types. Under Ctrl or Alt none does.
    pub fn character(self, key: Key, modifiers: Modifiers) -> Option<char> {
        if modifiers.contains(Modifiers::CTRL) || modifiers.contains(Modifiers::ALT) {
            return None;
        }
        let mut codes = ScancodeSet1::new();
        if key.code() & Key::EXTENDED != 0 {
            codes.advance_state(0xE0).ok()?;
        }
        let code = codes.advance_state(key.code() & !Key::EXTENDED).ok()??.code;
        let shift = modifiers.contains(Modifiers::SHIFT);
        let modifiers = pc_keyboard::Modifiers {
            lshift: shift,
            ralt: modifiers.contains(Modifiers::ALT_GR),
            capslock: modifiers.contains(Modifiers::CAPS_LOCK),
            // As in DOS, Shift turns the keypad the other way.
            numlock: modifiers.contains(Modifiers::NUM_LOCK) != shift,
            ..Default::default()
        };
        match (self.table()).map_keycode(code, &modifiers, HandleControl::Ignore) {
            DecodedKey::Unicode(character) if !character.is_control() => Some(character),
            _ => None,
        }
    }
}
