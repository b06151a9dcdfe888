//! Finds the layout of a driver that does not tell its name, by asking it what some keys type.
//!
//! FreeDOS's KEYB and MKEYB translate keys in the BIOS's keyboard intercept, INT 15h/4Fh. DOSBox
//! does so in the call to the emulator that follows that in its BIOS. No port is touched.

use super::{Key, Layout, Modifiers};
use crate::bios;
use ia32_dos_rt::real_mode::{self, Registers, low_memory, peek};
use ia32_dos_rt::{Undo, at_exit, cp437, memory::DosBuffer};

const INTERCEPT: u16 = 0x4F00;
const BIOS_DATA: u32 = 0x400;
const LEFT_SHIFT: u8 = 0x02;
/// Where every BIOS has its handler of IRQ 1.
const BIOS_HANDLER: u32 = 0xF_E987;
/// `int 15h`, `jnc`, and then an opcode that only DOSBox has. A distance lies between the last two.
const BEFORE_CALLBACK: [u8; 3] = [0xCD, 0x15, 0x73];
const CALLBACK: [u8; 2] = [0xFE, 0x38];
const IRET: u8 = 0xCF;
/// One of the vectors that are left to programs.
const USER_VECTOR: u8 = 0x66;

/// Scan codes, and whether with Shift, that tell the layouts apart and are seldom accents.
const KEYS: [(u8, bool); 16] = [
    (0x02, false),
    (0x03, true),
    (0x04, true),
    (0x08, true),
    (0x09, true),
    (0x0C, false),
    (0x10, false),
    (0x11, false),
    (0x12, false),
    (0x15, false),
    (0x1F, false),
    (0x27, false),
    (0x28, false),
    (0x2C, false),
    (0x32, false),
    (0x35, false),
];

/// `None` if there is no sign of a driver.
pub(super) fn nearest_layout() -> Option<Layout> {
    let dosbox = Callback::find();
    let mut presses = [None; KEYS.len()];
    let mut has_driver = false;
    for ((code, shift), pressed) in KEYS.into_iter().zip(&mut presses) {
        let key = Key::from_code(code)?;
        let modifiers = if shift {
            Modifiers::SHIFT
        } else {
            Modifiers::NONE
        };
        let (typed, was_taken) = press(code, modifiers, dosbox.is_some());
        if typed.is_none() {
            // An accent would wait for the next key.
            press(Key::Space.code(), Modifiers::NONE, dosbox.is_some());
        }
        has_driver |= was_taken || typed != Layout::Us.character(key, modifiers);
        *pressed = Some((key, modifiers, typed));
    }
    // Scoring takes milliseconds, at each start of a game.
    if !has_driver {
        return None;
    }
    let mut scores = [0_u8; Layout::ALL.len()];
    for &(key, modifiers, typed) in presses.iter().flatten() {
        for (score, layout) in scores.iter_mut().zip(Layout::ALL) {
            *score += u8::from(layout.character(key, modifiers) == typed);
        }
    }
    // Of equals, the last one wins, which is the first in the list.
    let ranked = Layout::ALL.iter().zip(scores).rev();
    let (&nearest, _) = ranked.max_by_key(|&(_, score)| score)?;
    Some(nearest)
}

/// Returns what a key types, and whether a driver took it from the BIOS. Keys that were typed
/// ahead stay in the BIOS's buffer.
fn press(code: u8, modifiers: Modifiers, is_dosbox: bool) -> (Option<char>, bool) {
    let (head, tail) = (bios::KEY_BUFFER_HEAD.get(), bios::KEY_BUFFER_TAIL.get());
    let _buffer = at_exit(restore_buffer, u32::from(head) << 16 | u32::from(tail));
    let _flags = at_exit(
        |flags| bios::SHIFT_FLAGS.set(flags as u8),
        bios::SHIFT_FLAGS.get().into(),
    );
    bios::KEY_BUFFER_HEAD.set(tail);
    bios::SHIFT_FLAGS.set(LEFT_SHIFT * u8::from(modifiers == Modifiers::SHIFT));
    let mut registers = Registers {
        flags: 1,
        ..Registers::with_ax(INTERCEPT | u16::from(code))
    };
    // SAFETY: every AT has this service, and a driver writes only to the BIOS's variables.
    unsafe { real_mode::int(0x15, &mut registers) };
    // Some BIOSes clear the flag without having taken the key.
    let has_typed = || bios::KEY_BUFFER_TAIL.get() != tail;
    let was_taken = has_typed();
    if !was_taken && registers.carry() && is_dosbox {
        // SAFETY: a `Callback` is alive, and DOSBox too writes only to the BIOS's variables.
        unsafe { real_mode::int(USER_VECTOR, &mut registers) };
    } else if !was_taken && registers.carry() {
        // The driver leaves the key, or another in its place, to the BIOS's US layout.
        let key = Key::from_code(registers.eax as u8);
        return (
            key.and_then(|key| Layout::Us.character(key, modifiers)),
            false,
        );
    }
    let typed = has_typed().then(|| cp437::decode(peek(BIOS_DATA + u32::from(tail))));
    (typed, was_taken)
}

fn restore_buffer(head_and_tail: u32) {
    bios::KEY_BUFFER_TAIL.set(head_and_tail as u16);
    bios::KEY_BUFFER_HEAD.set((head_and_tail >> 16) as u16);
}

/// DOSBox's own translation of the scan code in AL, as the handler of [`USER_VECTOR`].
struct Callback {
    _vector: Undo,
    _code: DosBuffer,
}

impl Callback {
    fn find() -> Option<Self> {
        let handler: [u8; 20] = core::array::from_fn(|at| peek(BIOS_HANDLER + at as u32));
        let is_call = |bytes: &&[u8]| bytes[..3] == BEFORE_CALLBACK && bytes[4..6] == CALLBACK;
        let call = &handler.windows(8).find(is_call)?[4..];
        let mut code = DosBuffer::new(call.len() + 1).ok()?;
        code.fill(IRET);
        code[..call.len()].copy_from_slice(call);
        // SAFETY: the table of vectors is mapped.
        let undo = at_exit(set_vector, unsafe { vector().read_volatile() });
        set_vector(u32::from(code.segment()) << 16);
        Some(Self {
            _vector: undo,
            _code: code,
        })
    }
}

fn vector() -> *mut u32 {
    low_memory(4 * u32::from(USER_VECTOR)).cast()
}

fn set_vector(address: u32) {
    // SAFETY: the table of vectors is mapped, and no Rust object lives there.
    unsafe { vector().write_volatile(address) }
}
