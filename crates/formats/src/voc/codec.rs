//! The ways that a VOC block encodes samples.

use alloc::vec::Vec;

#[derive(Clone, Copy)]
pub enum Codec {
    Unsigned8,
    Signed16,
    ALaw,
    MuLaw,
    /// The Sound Blaster's own compression, with 2, 3 or 4 samples in a byte.
    Adpcm {
        per_byte: u8,
    },
}

impl Codec {
    pub fn from_number(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Unsigned8,
            1..=3 => Self::Adpcm {
                per_byte: number as u8 + 1,
            },
            4 => Self::Signed16,
            6 => Self::ALaw,
            7 => Self::MuLaw,
            _ => return None,
        })
    }

    /// Whether its samples need more than 8 bits.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Signed16 | Self::ALaw | Self::MuLaw)
    }

    pub fn most_samples(self, bytes: usize) -> u64 {
        match self {
            Self::Signed16 => bytes.div_ceil(2) as u64,
            Self::Adpcm { per_byte } => bytes as u64 * u64::from(per_byte),
            _ => bytes as u64,
        }
    }
}

pub trait Sample: Copy {
    fn from_i16(sample: i16) -> Self;

    fn from_u8(sample: u8) -> Self {
        Self::from_i16((i16::from(sample) - 128) << 8)
    }

    fn extend_u8(out: &mut Vec<Self>, samples: &[u8]) {
        out.extend(samples.iter().copied().map(Self::from_u8));
    }
}

impl Sample for u8 {
    fn from_i16(sample: i16) -> Self {
        ((sample >> 8) + 128) as u8
    }

    fn extend_u8(out: &mut Vec<Self>, samples: &[u8]) {
        out.extend_from_slice(samples);
    }
}

impl Sample for i16 {
    fn from_i16(sample: i16) -> Self {
        sample
    }
}

/// What carries over into a block that continues another.
#[derive(Default)]
pub struct Decoder {
    /// The first half of a 16-bit sample.
    low_byte: Option<u8>,
    level: u8,
    step: u8,
}

impl Decoder {
    pub fn decode<S: Sample>(
        &mut self,
        codec: Codec,
        mut bytes: &[u8],
        continued: bool,
        out: &mut Vec<S>,
    ) {
        if !continued {
            *self = Self::default();
        }
        match codec {
            Codec::Unsigned8 => S::extend_u8(out, bytes),
            Codec::ALaw => out.extend(bytes.iter().map(|&code| S::from_i16(a_law(code)))),
            Codec::MuLaw => out.extend(bytes.iter().map(|&code| S::from_i16(mu_law(code)))),
            Codec::Signed16 if bytes.is_empty() => {}
            Codec::Signed16 => {
                if let Some(low) = self.low_byte {
                    out.push(S::from_i16(i16::from_le_bytes([low, bytes[0]])));
                    bytes = &bytes[1..];
                }
                let (pairs, odd) = bytes.as_chunks();
                out.extend(
                    pairs
                        .iter()
                        .map(|&pair| S::from_i16(i16::from_le_bytes(pair))),
                );
                self.low_byte = odd.first().copied();
            }
            Codec::Adpcm { per_byte } => {
                if !continued && let Some(&reference) = bytes.split_off_first() {
                    self.level = reference;
                    out.push(S::from_u8(reference));
                }
                let (widths, scale): (&[u8], u8) = match per_byte {
                    2 => (&[4, 4], 0),
                    3 => (&[3, 3, 2], 0),
                    _ => (&[2, 2, 2, 2], 2),
                };
                for mut byte in bytes.iter().copied() {
                    for &width in widths {
                        out.push(S::from_u8(self.adpcm(byte >> (8 - width), width, scale)));
                        byte <<= width;
                    }
                }
            }
        }
    }

    /// A code is a sign and a magnitude; large magnitudes widen the step and zero narrows it.
    fn adpcm(&mut self, code: u8, width: u8, scale: u8) -> u8 {
        let sign = 1 << (width - 1);
        let magnitude = code & (sign - 1);
        let change = magnitude << (self.step + scale);
        self.level = if code & sign == 0 {
            self.level.saturating_add(change)
        } else {
            self.level.saturating_sub(change)
        };
        if magnitude >= 2 * width - 3 {
            self.step = (self.step + 1).min(3);
        } else if magnitude == 0 {
            self.step = self.step.saturating_sub(1);
        }
        self.level
    }
}

/// ITU-T G.711 A-law.
pub fn a_law(code: u8) -> i16 {
    let code = code ^ 0x55;
    let mantissa = i16::from(code & 0x0F) << 4 | 8;
    let magnitude = match code >> 4 & 7 {
        0 => mantissa,
        exponent => (mantissa + 0x100) << (exponent - 1),
    };
    if code & 0x80 != 0 {
        magnitude
    } else {
        -magnitude
    }
}

/// ITU-T G.711 mu-law.
pub fn mu_law(code: u8) -> i16 {
    const BIAS: i16 = 0x84;
    let code = !code;
    let magnitude = (((i16::from(code & 0x0F) << 3) + BIAS) << (code >> 4 & 7)) - BIAS;
    if code & 0x80 != 0 {
        -magnitude
    } else {
        magnitude
    }
}
