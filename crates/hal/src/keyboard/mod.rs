//! The keyboard, read from the 8042 on IRQ 1.

mod dos;
mod lights;
mod probe;
mod scancode;

pub use dos::dos_layout;
pub use mode13_core::input::{Action, Key, KeyEvent, Keys, Layout, MAX_EVENTS, Modifiers};
pub use scancode::Decoder;

use crate::{bios, claim::Claim};
use core::{cell::RefCell, sync::atomic::AtomicBool};
use critical_section::Mutex;
use ia32_dos_rt::irq::{self, Hook, Reply};
use ia32_dos_rt::{Undo, at_exit, ctrl_c, port::inb};

const DATA: u16 = 0x60;

static TAKEN: AtomicBool = AtomicBool::new(false);
static SINCE_POLL: Mutex<RefCell<(Decoder, Keys)>> =
    Mutex::new(RefCell::new((Decoder::new(), Keys::new())));

/// The keyboard. While it is open, the BIOS and DOS see no keys.
///
/// Ctrl+C and Ctrl+Break reach [`ctrl_c::request`], and show as keys too.
pub struct Keyboard {
    keys: Keys,
    _lights: Undo,
    _hook: Hook,
    _undo: Undo,
    _claim: Claim,
}

impl Keyboard {
    /// Takes the keyboard from the BIOS, with the locks as they are and the US layout.
    ///
    /// # Panics
    /// If it is already open.
    #[track_caller]
    pub fn open() -> Self {
        let claim = Claim::take(&TAKEN, "keyboard");
        let mut keys = Keys::new();
        keys.set_locks(bios_locks());
        lights::assume(keys.locks());
        critical_section::with(|section| {
            SINCE_POLL.replace(section, (Decoder::new(), keys.clone()))
        });
        let undo = at_exit(|_| release_bios_keys(), 0);
        let hook = irq::hook(1, interrupt);
        Self {
            keys,
            _lights: at_exit(|_| lights::show(bios_locks()), 0),
            _hook: hook,
            _undo: undo,
            _claim: claim,
        }
    }

    /// Chooses what the keys type.
    pub fn set_layout(&mut self, layout: Layout) {
        self.keys.set_layout(layout);
        critical_section::with(|section| SINCE_POLL.borrow_ref_mut(section).1.set_layout(layout));
    }

    /// Returns all that happened since the last poll, and keeps the lock lights right. Call it once
    /// a frame.
    pub fn poll(&mut self) -> &Keys {
        critical_section::with(|section| {
            let (_, keys) = &mut *SINCE_POLL.borrow_ref_mut(section);
            self.keys.clone_from(keys);
            keys.next_frame();
        });
        lights::show(self.keys.locks());
        &self.keys
    }

    /// What the last poll returned.
    pub fn keys(&self) -> &Keys {
        &self.keys
    }
}

fn bios_locks() -> Modifiers {
    Modifiers::from_bios(bios::SHIFT_FLAGS.get())
}

fn interrupt() -> Reply {
    // SAFETY: this takes the byte that raised the interrupt.
    let byte = unsafe { inb(DATA) };
    if byte == scancode::ACKNOWLEDGE {
        lights::acknowledge();
    }
    let event_is_break = critical_section::with(|section| {
        let (decoder, keys) = &mut *SINCE_POLL.borrow_ref_mut(section);
        let (key, down) = decoder.feed(byte)?;
        keys.record(key, down).map(|event| keys.is_break(event))
    });
    if event_is_break == Some(true) {
        ctrl_c::request();
    }
    Reply::Done
}

/// The BIOS missed the release of whatever was held at the start. The lock keys stay as they were.
fn release_bios_keys() {
    critical_section::with(|_| {
        bios::SHIFT_FLAGS.set(bios::SHIFT_FLAGS.get() & 0xF0);
        bios::HELD_KEYS.set(0);
        bios::KEYBOARD_MODE.set(bios::KEYBOARD_MODE.get() & 0xF0);
        bios::KEY_BUFFER_HEAD.set(bios::KEY_BUFFER_TAIL.get());
    });
}
