//! The host's side of the runtime's `asm/sampler.s`: putting it in a program, and reading it.

use crate::symbols::Symbols;
use anyhow::{Context, Result};

/// How often the sampler's clock ticks: 115,200 baud over 23, and ten bits to a byte.
pub const TICKS_PER_SECOND: f64 = 11_520.0 / 23.0;
/// The most ticks that can wait while interrupts are off.
pub(super) const MAX_TICKS: u32 = 15;

/// The hardware that the sampler uses. What it writes to the debug port goes to the log.
pub(super) const SETTINGS: &str =
    "[serial]\nserial4=dummy\n[dosbox]\nbochs debug port e9=true\n[log]\nlogfile=";
const LOG_PREFIX: &[u8] = b"Bochs port E9h: ";

/// Where the processor was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Program,
    Generated,
    RealMode,
    Halted,
    BiosHandler,
    /// In the handler of this IRQ, with interrupts off.
    Handler(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sample {
    pub place: Place,
    pub address: Option<u32>,
    /// Words between the stack pointer and the first frame that point into code.
    pub loose: Vec<u32>,
    /// The frames' return addresses, innermost first.
    pub returns: Vec<u32>,
}

/// A copy of the program that starts the sampler first. Its code and data keep their addresses.
pub(super) fn add_to(exe: &[u8], symbols: &Symbols) -> Result<Vec<u8>> {
    let add = || {
        let (start, _) = symbols.section(".mz")?;
        let (_, sampler) = symbols.section(".sampler")?;
        let loaded = symbols.address_of("__file_size")? as usize;
        let operands = sampler.first_chunk::<16>()?;
        let seek = (exe.len() as u32).to_le_bytes();
        let entry = start + operands.len() as u32;
        let values = [
            &seek[2..],
            &seek[..2],
            &start.to_le_bytes(),
            &entry.to_le_bytes(),
        ];

        // The stub is told to load a second image, with the sampler in front, from the file's end.
        let mut copy = [exe, sampler, exe.get(sampler.len()..loaded)?].concat();
        for (&address, value) in operands.as_chunks().0.iter().zip(values) {
            let offset = u32::from_le_bytes(address).checked_sub(start)? as usize;
            copy.get_mut(offset..offset + value.len())?
                .copy_from_slice(value);
        }
        Some(copy)
    };
    add().context("only a program for i386-dos, with this version's runtime, can be profiled")
}

/// The sample on a line of the emulator's log, and the ticks that it stands for.
pub(super) fn parse(line: &[u8]) -> Option<(Sample, u32)> {
    let at = line
        .windows(LOG_PREFIX.len())
        .position(|it| it == LOG_PREFIX)?;
    let [kind, detail, ticks, rest @ ..] = line[at + LOG_PREFIX.len()..].trim_ascii_end() else {
        return None;
    };
    let digit = |byte: &u8| byte.wrapping_sub(b'0') & 63;
    let mut lists = rest.split(|&byte| byte == b',').map(|list| {
        let addresses = list.as_chunks::<4>().0.iter();
        let number = |it: &[u8; 4]| {
            it.iter()
                .rfold(0, |sum, it| sum << 6 | u32::from(digit(it)))
        };
        addresses.map(number).collect::<Vec<_>>()
    });
    let mut loose = lists.next()?;
    let sample = Sample {
        place: match kind {
            b'P' => Place::Program,
            b'G' => Place::Generated,
            b'D' => Place::RealMode,
            b'H' => Place::Halted,
            b'B' => Place::BiosHandler,
            b'Q' => Place::Handler(digit(detail)),
            _ => return None,
        },
        address: (!loose.is_empty())
            .then(|| loose.remove(0))
            .filter(|&it| it != 0),
        loose,
        returns: lists.next().unwrap_or_default(),
    };
    Some((sample, digit(ticks).into()))
}
