//! Taking the screen, and going back to the mode found.

use crate::{bios, claim::Claim};
use core::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};
use ia32_dos_rt::{Undo, at_exit, io};

const VESA_SUCCESS: u16 = 0x004F;
const FIRST_VESA_MODE: u16 = 0x100;

static TAKEN: AtomicBool = AtomicBool::new(false);
static CURSOR_SHAPE: AtomicU16 = AtomicU16::new(0);

/// The screen in a mode of ours. Dropping it brings back the mode found.
pub(super) struct Screen {
    _undo: Undo,
    _output: Undo,
    _claim: Claim,
}

impl Screen {
    /// `None` if the adapter is older than VGA.
    #[track_caller]
    pub fn save() -> Option<Self> {
        let claim = Claim::take(&TAKEN, "screen");
        let [supported, adapter, ..] = video(0x1A00, 0, 0).map(|it| it as u8);
        if supported != 0x1A || !matches!(adapter, 7 | 8 | 11 | 12) {
            return None;
        }
        CURSOR_SHAPE.store(bios::CURSOR_SHAPE.get(), Relaxed);
        let [low, high] = current().to_le_bytes();
        let found = [low, high, bios::CHARACTER_HEIGHT.get(), scan_lines()];
        let output = io::hold_screen_output();
        let undo = at_exit(restore, u32::from_le_bytes(found));
        Some(Self {
            _undo: undo,
            _output: output,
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

/// How many lines the BIOS gives text modes: 0 for 200, 1 for 350 and 2 for 400.
fn scan_lines() -> u8 {
    match bios::VIDEO_FLAGS.get() {
        flags if flags & 0x10 != 0 => 2,
        flags if flags & 0x80 != 0 => 0,
        _ => 1,
    }
}

/// Takes effect when a mode is next set.
pub(super) fn set_scan_lines(choice: u8) {
    if scan_lines() != choice {
        video(0x1200 | u16::from(choice), 0x30, 0);
    }
}

fn restore(found: u32) {
    let (mode, [.., character_height, scan_lines]) = (found as u16, found.to_le_bytes());
    set_scan_lines(scan_lines);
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

pub(super) fn video(ax: u16, bx: u16, cx: u16) -> [u16; 4] {
    // SAFETY: no function that the driver calls takes a buffer.
    unsafe { bios::call(0x10, [ax, bx, cx, 0]) }
}
