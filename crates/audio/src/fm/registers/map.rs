//! The chip's registers and their bits.

pub const WAVEFORMS: u8 = 0x01;
pub const WAVEFORMS_ON: u8 = 0x20;
pub const KEYBOARD_SPLIT: u8 = 0x08;
pub const FOUR_OPERATORS: usize = 0x104;
pub const OPL3_MODE: usize = 0x105;
pub const SECOND_BANK: usize = 0x100;

// Blocks with a register for each operator.
pub const CHARACTER: u8 = 0x20;
pub const SUSTAINS: u8 = 0x20;
pub const LEVEL: u8 = 0x40;
pub const QUIETEST: u8 = 0x3F;
pub const ATTACK_DECAY: u8 = 0x60;
pub const SUSTAIN_RELEASE: u8 = 0x80;
pub const WAVE: u8 = 0xE0;

// Blocks with a register for each channel.
pub const FREQUENCY: u8 = 0xA0;
pub const KEY: u8 = 0xB0;
pub const KEY_ON: u8 = 0x20;
pub const CONNECTION: u8 = 0xC0;
pub const ADDITIVE: u8 = 0x01;
pub const LEFT: u8 = 0x10;
pub const RIGHT: u8 = 0x20;

pub const DRUMS: u8 = 0xBD;
pub const DRUMS_ON: u8 = 0x20;
pub const ALL_DRUMS: u8 = 0x1F;
