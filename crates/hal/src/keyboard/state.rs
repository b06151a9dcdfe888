//! What the keys did during one frame.

use super::{Action, Key, KeyEvent};

/// How many events a frame keeps in order. Later ones still count as down, pressed and released.
pub const MAX_EVENTS: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
struct KeySet([u32; 8]);

impl KeySet {
    const EMPTY: Self = Self([0; 8]);

    fn contains(&self, key: Key) -> bool {
        self.0[usize::from(key.code() / 32)] >> (key.code() % 32) & 1 != 0
    }

    fn set(&mut self, key: Key, member: bool) {
        let word = &mut self.0[usize::from(key.code() / 32)];
        *word = *word & !(1 << (key.code() % 32)) | u32::from(member) << (key.code() % 32);
    }
}

/// The keys that are held, and all that changed since the frame before.
///
/// A tap shorter than a frame is both pressed and released, and not down.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    down: KeySet,
    pressed: KeySet,
    pressed_with_alt: KeySet,
    released: KeySet,
    events: heapless::Vec<KeyEvent, MAX_EVENTS>,
}

impl Keys {
    /// No key is down.
    pub const fn new() -> Self {
        Self {
            down: KeySet::EMPTY,
            pressed: KeySet::EMPTY,
            pressed_with_alt: KeySet::EMPTY,
            released: KeySet::EMPTY,
            events: heapless::Vec::new(),
        }
    }

    /// Whether the key is held.
    pub fn down(&self, key: Key) -> bool {
        self.down.contains(key)
    }

    /// Whether the key went down during the frame. Repeats do not count.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(key)
    }

    /// Whether the key came up during the frame.
    pub fn released(&self, key: Key) -> bool {
        self.released.contains(key)
    }

    /// Whether any key went down during the frame.
    pub fn any_pressed(&self) -> bool {
        self.pressed.0.iter().any(|&word| word != 0)
    }

    /// Whether either Shift is held.
    pub fn shift(&self) -> bool {
        self.down(Key::LeftShift) || self.down(Key::RightShift)
    }

    /// Whether either Ctrl is held.
    pub fn ctrl(&self) -> bool {
        self.down(Key::LeftCtrl) || self.down(Key::RightCtrl)
    }

    /// Whether either Alt is held.
    pub fn alt(&self) -> bool {
        self.down(Key::LeftAlt) || self.down(Key::RightAlt)
    }

    /// Whether the key went down with an Alt held, even if both are up again.
    pub fn pressed_with_alt(&self, key: Key) -> bool {
        self.pressed_with_alt.contains(key)
    }

    /// The frame's events in order, repeats included.
    pub fn events(&self) -> &[KeyEvent] {
        &self.events
    }

    /// Notes that a key is down or up. The release of a key that was not down is no event.
    pub fn record(&mut self, key: Key, down: bool) -> Option<KeyEvent> {
        let action = match (self.down(key), down) {
            (false, false) => return None,
            (true, true) => Action::Repeat,
            (false, true) => {
                self.pressed.set(key, true);
                if self.alt() {
                    self.pressed_with_alt.set(key, true);
                }
                Action::Press
            }
            (true, false) => {
                self.released.set(key, true);
                Action::Release
            }
        };
        self.down.set(key, down);
        let event = KeyEvent { key, action };
        // A full list loses only the order.
        self.events.push(event).ok();
        Some(event)
    }

    /// Whether `event`, just recorded, is Ctrl+C or Ctrl+Break.
    pub fn is_break(&self, event: KeyEvent) -> bool {
        // The keyboard sends Break only under Ctrl; older ones have it on Scroll Lock.
        event.action == Action::Press
            && (event.key == Key::Break
                || matches!(event.key, Key::C | Key::ScrollLock) && self.ctrl())
    }

    /// Starts the next frame: forgets the changes and keeps what is held.
    pub fn next_frame(&mut self) {
        self.pressed = KeySet::EMPTY;
        self.pressed_with_alt = KeySet::EMPTY;
        self.released = KeySet::EMPTY;
        self.events.clear();
    }
}
