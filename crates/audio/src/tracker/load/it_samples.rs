//! Impulse Tracker's samples, which may be compressed.

use super::{Builder, Bytes, Result, pcm};
use crate::Samples;
use crate::tracker::sample::{Loop, Sample, Vibrato};
use crate::tracker::{pitch, reserve};
use alloc::vec::Vec;

/// How much one block unpacks to.
const BLOCK_BYTES: usize = 0x8000;

pub fn read(file: Bytes, at: usize, builder: &mut Builder) -> Result {
    let record = file.part(at, 80, "a sample's header")?;
    let coding = pcm::Coding {
        is_wide: record.flag(18, 1),
        is_signed: record.flag(46, 0),
        is_delta: record.flag(46, 2),
        // Old versions set the flag by mistake.
        is_stereo: record.flag(18, 2) && file.word(40) >= 0x214,
    };
    let (len, mut at) = (
        record.long(48) * usize::from(record.flag(18, 0)),
        record.long(72),
    );
    builder.allow(coding.bytes(len), record)?;
    let frames = if len != 0 && record.byte(46) == 0xFF {
        pcm::unpack(file, at, len)?
    } else if record.flag(18, 3) {
        let mut side = || match coding.is_wide {
            true => unpack::<_, 16>(file, &mut at, len, coding.is_delta, |it| it as i16)
                .map(Samples::I16),
            false => unpack::<_, 8>(file, &mut at, len, coding.is_delta, |it| it as u8 ^ 0x80)
                .map(Samples::U8),
        };
        (side()?, coding.is_stereo.then(side).transpose()?)
    } else {
        coding.read(file, at, len)?
    };
    let looped = |at: usize, bit: u8| {
        let looped = Loop::new(record.long(at), record.long(at + 4), frames.0.count())
            .filter(|_| record.flag(18, bit))?;
        Some(if record.flag(18, bit + 2) {
            looped.ping_pong(1)
        } else {
            looped
        })
    };
    let rate = match record.long(60) {
        0 => pitch::MIDDLE_RATE,
        rate => rate.max(256) as u32,
    };
    let sample = Sample {
        looped: looped(52, 4),
        sustain: looped(64, 5),
        volume: record.byte(19).min(64),
        level: record.byte(17).min(64),
        pan: record
            .byte(47)
            .checked_sub(128)
            .map(|it| u16::from(it.min(64)) * 4),
        tuning: if builder.song.rules.is_linear {
            pitch::tuning(rate)
        } else {
            rate as i32
        },
        vibrato: Vibrato {
            speed: record.byte(76),
            depth: record.byte(77) & 0x7F,
            sweep: record.byte(78).into(),
            shape: record.byte(79) & 3,
        },
        ..Sample::default()
    };
    builder.sample(sample, frames)?;
    Ok(())
}

/// Each value is a difference, in a number of bits that certain values change. With `is_twice`, it
/// is the difference between two differences.
fn unpack<T, const BITS: u32>(
    file: Bytes,
    at: &mut usize,
    len: usize,
    is_twice: bool,
    sample: impl Fn(i32) -> T,
) -> Result<Vec<T>> {
    let mut samples = Vec::new();
    reserve(&mut samples, len)?;
    while samples.len() < len {
        let block = file.part(*at + 2, file.word(*at).into(), "a sample")?;
        *at += 2 + block.all.len();
        let garbled = || block.fault(0, "a compressed sample is garbled");
        let (mut bytes, mut buffer, mut held) = (block.all.iter(), 0_u32, 0);
        let mut take = |count: u32| {
            while held < count {
                buffer |= u32::from(*bytes.next()?) << held;
                held += 8;
            }
            let value = buffer & ((1 << count) - 1);
            (buffer, held) = (buffer >> count, held - count);
            Some(value)
        };
        let end = len.min(samples.len() + BLOCK_BYTES / size_of::<T>());
        let (mut width, mut slope, mut level) = (BITS + 1, 0_i32, 0_i32);
        while samples.len() < end {
            // The values that change the width lie around the most negative one.
            let middle = 1 << (width - 1);
            let (first, count) = match width {
                ..7 => (middle, 1),
                _ if width <= BITS => (middle - BITS / 2, BITS),
                _ => (middle, middle),
            };
            let spare = 32 - width.min(BITS);
            while samples.len() < end {
                let value = take(width).ok_or_else(garbled)?;
                if value.wrapping_sub(first) < count {
                    let new = 1 + if width < 7 {
                        take(BITS.ilog2()).ok_or_else(garbled)?
                    } else {
                        value - first
                    };
                    width = new + u32::from(width <= BITS && new >= width);
                    break;
                }
                slope = slope.wrapping_add((value << spare) as i32 >> spare);
                level = level.wrapping_add(slope);
                samples.push(sample(if is_twice { level } else { slope }));
            }
            if width > BITS + 1 {
                return Err(garbled());
            }
        }
    }
    Ok(samples)
}
