//! Scan code set 1, as the 8042 delivers it.

use mode13_core::input::Key;

const RELEASE: u8 = 0x80;
/// The keyboard's answer to a command.
pub(super) const ACKNOWLEDGE: u8 = 0xFA;

/// Turns the bytes from port 60h into keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decoder(Prefix);

#[derive(Clone, Copy, Debug, Default)]
enum Prefix {
    #[default]
    None,
    Extended,
    /// Pause is E1 1D 45 E1 9D C5, all sent as it goes down.
    Pause,
    PauseCtrl,
}

impl Decoder {
    /// A decoder between two keys.
    pub const fn new() -> Self {
        Self(Prefix::None)
    }

    /// Takes one byte. If that completes a key, returns it and whether it is now down.
    ///
    /// The fake shifts around grey keys (E0 2A, E0 36) are no key's code, and so are dropped.
    pub fn feed(&mut self, byte: u8) -> Option<(Key, bool)> {
        let code = byte & !RELEASE;
        let (next, key) = match (self.0, byte) {
            (prefix, ACKNOWLEDGE) => (prefix, None),
            (_, 0xE0) => (Prefix::Extended, None),
            (_, 0xE1) => (Prefix::Pause, None),
            (Prefix::Pause, _) => (Prefix::PauseCtrl, None),
            (Prefix::PauseCtrl, _) => (Prefix::None, Some(Key::Pause)),
            (Prefix::Extended, _) => (Prefix::None, Key::from_code(code | Key::EXTENDED)),
            (Prefix::None, _) => (Prefix::None, Key::from_code(code)),
        };
        self.0 = next;
        Some((key?, byte & RELEASE == 0))
    }
}
