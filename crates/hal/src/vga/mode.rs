//! Setting a video mode through the BIOS, and going back to the one found.

use crate::{bios, claim::Claim};
use core::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};
use ia32_dos_rt::{Undo, at_exit};

const VESA_SUCCESS: u16 = 0x004F;
const FIRST_VESA_MODE: u16 = 0x100;

static TAKEN: AtomicBool = AtomicBool::new(false);
static CURSOR_SHAPE: AtomicU16 = AtomicU16::new(0);

/// The screen in a mode of ours. Dropping it brings back the mode found.
pub(super) struct Screen {
    _undo: Undo,
    _claim: Claim,
}

impl Screen {
    /// `None` if the adapter is older than VGA.
    #[track_caller]
    pub fn open(mode: u8) -> Option<Self> {
        let claim = Claim::take(&TAKEN, "screen");
        let [supported, adapter, ..] = video(0x1A00, 0, 0).map(|it| it as u8);
        if supported != 0x1A || !matches!(adapter, 7 | 8 | 11 | 12) {
            return None;
        }
        CURSOR_SHAPE.store(bios::CURSOR_SHAPE.get(), Relaxed);
        let found = u32::from(bios::CHARACTER_HEIGHT.get()) << 16 | u32::from(current());
        let undo = at_exit(|found| restore(found as u16, (found >> 16) as u8), found);
        set(mode.into());
        Some(Self {
            _undo: undo,
            _claim: claim,
        })
    }
}

fn current() -> u16 {
    // The bits masked off say only how the mode was set.
    match video(0x4F03, 0, 0) {
        [VESA_SUCCESS, mode, ..] if mode & 0x1FF >= FIRST_VESA_MODE => mode & 0x1FF,
        _ => video(0x0F00, 0, 0)[0] & 0x7F,
    }
}

fn set(mode: u16) {
    match mode {
        FIRST_VESA_MODE.. => video(0x4F02, mode, 0),
        _ => video(mode, 0, 0),
    };
}

fn restore(mode: u16, character_height: u8) {
    set(mode);
    // 28, 43 and 50 rows are the usual mode with a shorter font.
    if matches!(mode, 0..=3 | 7) && bios::CHARACTER_HEIGHT.get() != character_height {
        match character_height {
            8 => video(0x1112, 0, 0),
            14 => video(0x1111, 0, 0),
            _ => video(0x1114, 0, 0),
        };
    }
    if bios::CURSOR_SHAPE.get() != CURSOR_SHAPE.load(Relaxed) {
        video(0x0100, 0, CURSOR_SHAPE.load(Relaxed));
    }
}

fn video(ax: u16, bx: u16, cx: u16) -> [u16; 4] {
    // SAFETY: no function that this module calls takes a buffer.
    unsafe { bios::call(0x10, [ax, bx, cx, 0]) }
}
