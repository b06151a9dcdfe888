//! The keys of a PC keyboard.

macro_rules! keys {
    ($($name:ident = $code:literal,)*) => {
        /// A key, named for what its place shows on a US keyboard.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($name), " key.")] $name = $code,)*
        }

        impl Key {
            /// Every key, in the order of their codes.
            pub const ALL: &[Key] = &[$(Key::$name),*];

            /// The key with this [`code`](Self::code).
            pub const fn from_code(code: u8) -> Option<Key> {
                match code {
                    $($code => Some(Key::$name),)*
                    _ => None,
                }
            }

            /// Its name, as spelled here.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Key::$name => stringify!($name),)*
                }
            }
        }
    };
}

keys! {
    Escape = 0x01,
    Digit1 = 0x02, Digit2 = 0x03, Digit3 = 0x04, Digit4 = 0x05, Digit5 = 0x06,
    Digit6 = 0x07, Digit7 = 0x08, Digit8 = 0x09, Digit9 = 0x0A, Digit0 = 0x0B,
    Minus = 0x0C, Equals = 0x0D, Backspace = 0x0E, Tab = 0x0F,
    Q = 0x10, W = 0x11, E = 0x12, R = 0x13, T = 0x14,
    Y = 0x15, U = 0x16, I = 0x17, O = 0x18, P = 0x19,
    LeftBracket = 0x1A, RightBracket = 0x1B, Enter = 0x1C, LeftCtrl = 0x1D,
    A = 0x1E, S = 0x1F, D = 0x20, F = 0x21, G = 0x22, H = 0x23, J = 0x24, K = 0x25, L = 0x26,
    Semicolon = 0x27, Quote = 0x28, Backquote = 0x29, LeftShift = 0x2A, Backslash = 0x2B,
    Z = 0x2C, X = 0x2D, C = 0x2E, V = 0x2F, B = 0x30, N = 0x31, M = 0x32,
    Comma = 0x33, Period = 0x34, Slash = 0x35, RightShift = 0x36,
    NumpadMultiply = 0x37, LeftAlt = 0x38, Space = 0x39, CapsLock = 0x3A,
    F1 = 0x3B, F2 = 0x3C, F3 = 0x3D, F4 = 0x3E, F5 = 0x3F,
    F6 = 0x40, F7 = 0x41, F8 = 0x42, F9 = 0x43, F10 = 0x44,
    NumLock = 0x45, ScrollLock = 0x46,
    Numpad7 = 0x47, Numpad8 = 0x48, Numpad9 = 0x49, NumpadMinus = 0x4A,
    Numpad4 = 0x4B, Numpad5 = 0x4C, Numpad6 = 0x4D, NumpadPlus = 0x4E,
    Numpad1 = 0x4F, Numpad2 = 0x50, Numpad3 = 0x51, Numpad0 = 0x52, NumpadPeriod = 0x53,
    SysRq = 0x54, IntlBackslash = 0x56, F11 = 0x57, F12 = 0x58,
    Kana = 0x70, IntlRo = 0x73, Convert = 0x79, NonConvert = 0x7B, IntlYen = 0x7D,
    NumpadComma = 0x7E,
    NumpadEnter = 0x9C, RightCtrl = 0x9D, NumpadDivide = 0xB5, PrintScreen = 0xB7,
    RightAlt = 0xB8, Pause = 0xC5, Break = 0xC6,
    Home = 0xC7, Up = 0xC8, PageUp = 0xC9, Left = 0xCB, Right = 0xCD,
    End = 0xCF, Down = 0xD0, PageDown = 0xD1, Insert = 0xD2, Delete = 0xD3,
    LeftWindows = 0xDB, RightWindows = 0xDC, Menu = 0xDD,
}

impl Key {
    /// Set in a key's code when the keyboard sends E0 before it.
    pub const EXTENDED: u8 = 0x80;

    /// Its make code in scan code set 1, plus 80h if E0 comes before it.
    pub const fn code(self) -> u8 {
        self as u8
    }
}

/// A key going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    /// Which key.
    pub key: Key,
    /// What it did.
    pub action: Action,
    /// What was held and locked just then.
    pub modifiers: Modifiers,
}

/// A set of held modifiers and of locks that are on. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers(pub(super) u8);

impl Modifiers {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Either Shift.
    pub const SHIFT: Self = Self(0x01);
    /// The right Alt, in a layout where it types characters.
    pub const ALT_GR: Self = Self(0x02);
    /// Either Ctrl.
    pub const CTRL: Self = Self(0x04);
    /// An Alt that is not [`ALT_GR`](Self::ALT_GR).
    pub const ALT: Self = Self(0x08);
    /// Scroll Lock is on.
    pub const SCROLL_LOCK: Self = Self(0x10);
    /// Num Lock is on.
    pub const NUM_LOCK: Self = Self(0x20);
    /// Caps Lock is on.
    pub const CAPS_LOCK: Self = Self(0x40);
    /// The locks have the bits that the BIOS gives them.
    pub(super) const LOCKS: u8 = 0x70;

    /// The locks among the BIOS's shift flags.
    pub const fn from_bios(flags: u8) -> Self {
        Self(flags & Self::LOCKS)
    }

    /// Whether all of `other` is in the set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The locks, as the keyboard numbers its lights.
    pub const fn lights(self) -> u8 {
        (self.0 & Self::LOCKS) >> 4
    }
}

impl core::ops::BitOr for Modifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// It went down.
    Press,
    /// It is held, and the keyboard repeated it.
    Repeat,
    /// It came up.
    Release,
}
