//! What the keys did during one frame.

use super::{Action, Key, KeyEvent, Layout, Modifiers};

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
#[derive(Debug, Default)]
pub struct Keys {
    down: KeySet,
    pressed: KeySet,
    pressed_with_alt: KeySet,
    released: KeySet,
    events: heapless::Vec<KeyEvent, MAX_EVENTS>,
    /// Whether anything was recorded during the frame. Most frames have nothing to copy or clear.
    changed: bool,
    locks: Modifiers,
    layout: Layout,
}

impl Clone for Keys {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        (self.down, self.locks, self.layout) = (source.down, source.locks, source.layout);
        self.next_frame();
        if source.changed {
            self.changed = true;
            self.pressed = source.pressed;
            self.pressed_with_alt = source.pressed_with_alt;
            self.released = source.released;
            self.events.extend(source.events.iter().copied());
        }
    }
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
            changed: false,
            locks: Modifiers::NONE,
            layout: Layout::Us,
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

    /// Whether either Alt is held. AltGr, in the layouts that have it, is no Alt.
    pub fn alt(&self) -> bool {
        self.down(Key::LeftAlt) || self.down(Key::RightAlt) && !self.layout.has_alt_gr()
    }

    /// What is held and locked now.
    pub fn modifiers(&self) -> Modifiers {
        let alt_gr = self.down(Key::RightAlt) && self.layout.has_alt_gr();
        let only_if = |held, modifier| if held { modifier } else { Modifiers::NONE };
        self.locks
            | only_if(self.shift(), Modifiers::SHIFT)
            | only_if(self.ctrl(), Modifiers::CTRL)
            | only_if(self.alt(), Modifiers::ALT)
            | only_if(alt_gr, Modifiers::ALT_GR)
    }

    /// Turns on the locks that are in `locks`, and the others off.
    pub fn set_locks(&mut self, locks: Modifiers) {
        self.locks = Modifiers(locks.0 & Modifiers::LOCKS);
    }

    /// The locks that are on.
    pub fn locks(&self) -> Modifiers {
        self.locks
    }

    /// The layout that [`typed`](Self::typed) follows.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Changes it.
    pub fn set_layout(&mut self, layout: Layout) {
        self.layout = layout;
    }

    /// The printable characters typed during the frame, repeats included.
    ///
    /// To take Backspace and Enter in order with them, go through [`events`](Self::events) and ask
    /// for the [`character`](Self::character) of each.
    pub fn typed(&self) -> impl Iterator<Item = char> {
        self.events.iter().filter_map(|&it| self.character(it))
    }

    /// The printable character that an event typed, if any.
    pub fn character(&self, event: KeyEvent) -> Option<char> {
        match event.action {
            Action::Release => None,
            _ => self.layout.character(event.key, event.modifiers),
        }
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
                self.locks.0 ^= match key {
                    Key::CapsLock => Modifiers::CAPS_LOCK.0,
                    Key::NumLock => Modifiers::NUM_LOCK.0,
                    Key::ScrollLock if !self.ctrl() => Modifiers::SCROLL_LOCK.0,
                    _ => 0,
                };
                Action::Press
            }
            (true, false) => {
                self.released.set(key, true);
                Action::Release
            }
        };
        self.down.set(key, down);
        self.changed = true;
        let event = KeyEvent {
            key,
            action,
            modifiers: self.modifiers(),
        };
        // A full list loses only the order, and the text.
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
        if !core::mem::take(&mut self.changed) {
            return;
        }
        self.pressed = KeySet::EMPTY;
        self.pressed_with_alt = KeySet::EMPTY;
        self.released = KeySet::EMPTY;
        self.events.clear();
    }
}
