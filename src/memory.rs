//! Conventional memory, which real-mode code and the DMA controllers can reach, the memory of devices,
//! and the heap's size.

use crate::dos::Dos;
use crate::io::{Error, Result};
use crate::real_mode::{low_memory, segment_start};
use crate::{at_exit, sys};
use core::ops::{Deref, DerefMut};
use core::slice;

/// The bytes that the program has allocated on the heap and not freed.
#[cfg(side = "protected")]
pub fn heap_bytes() -> usize {
    crate::heap::bytes_in_use()
}

/// Brings up to 4 MB of a device's memory into reach, such as a video card's linear buffer. `None` if
/// the DPMI host refuses, or `physical` is not the start of a page.
///
/// # Safety
/// What an earlier call returned must no longer be in use, as this may take its place.
#[cfg(not(side = "real"))]
pub unsafe fn map_device(physical: u32, len: usize) -> Option<*mut u8> {
    let is_mappable = physical.is_multiple_of(4096) && (1..=4 << 20).contains(&len);
    let linear = is_mappable.then(|| sys::map_device(physical, len as u32))??;
    Some(sys::linear(linear))
}

/// A DMA transfer wraps around within a page of this many bytes.
const DMA_PAGE: u32 = 0x1_0000;

const GET_STRATEGY: u16 = 0x5800;
const SET_STRATEGY: u16 = 0x5801;
const GET_UPPER_LINK: u16 = 0x5802;
const SET_UPPER_LINK: u16 = 0x5803;

/// Zeroed bytes below 640 KB that cross no 64 KB boundary, freed when dropped.
///
/// Stop any transfer before dropping it. Interrupt handlers may use it.
#[derive(Debug)]
pub struct DosBuffer {
    block: Block,
    /// How far into the block the bytes start, in paragraphs.
    skipped: u16,
    len: usize,
}

impl DosBuffer {
    /// Takes `len` bytes, at most 65,536, from DOS.
    pub fn new(len: usize) -> Result<Self> {
        if len > DMA_PAGE as usize {
            return Err(Error::OutOfRange);
        }
        let paragraphs = len.div_ceil(16).max(1) as u16;
        let mut block = Block::new(paragraphs)?;
        if paragraphs_to_skip(block.segment, paragraphs) != 0 {
            drop(block);
            block = Block::new(paragraphs * 2)?;
        }
        let skipped = paragraphs_to_skip(block.segment, paragraphs);
        let mut buffer = Self {
            block,
            skipped,
            len,
        };
        sys::lock(buffer.address(), len as u32);
        buffer.fill(0);
        Ok(buffer)
    }

    /// The real-mode segment at whose offset 0 the bytes start.
    pub fn segment(&self) -> u16 {
        self.block.segment + self.skipped
    }

    /// The address to give a DMA controller.
    pub fn address(&self) -> u32 {
        segment_start(self.segment())
    }
}

impl Deref for DosBuffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: DOS gave these bytes to this buffer alone.
        unsafe { slice::from_raw_parts(low_memory(self.address()), self.len) }
    }
}

impl DerefMut for DosBuffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: DOS gave these bytes to this buffer alone.
        unsafe { slice::from_raw_parts_mut(low_memory(self.address()), self.len) }
    }
}

fn paragraphs_to_skip(segment: u16, paragraphs: u16) -> u16 {
    let room = ((DMA_PAGE - segment_start(segment) % DMA_PAGE) / 16) as u16;
    if room < paragraphs { room } else { 0 }
}

#[derive(Debug)]
struct Block {
    segment: u16,
}

impl Block {
    fn new(paragraphs: u16) -> Result<Self> {
        // After `LH`, DOS allocates from upper memory, whose pages a memory manager has remapped.
        let mut dos = Dos::new()?;
        let strategy = dos.call(GET_STRATEGY, 0, 0).unwrap_or(0) as u8;
        // Before DOS 5 there is no link.
        let link = dos.call(GET_UPPER_LINK, 0, 0).unwrap_or(0) as u8;
        let found = u16::from_le_bytes([strategy, link]);
        let _undo = (found != 0).then(|| {
            let undo = at_exit(set_allocation, found.into());
            set_allocation(0);
            undo
        });
        let segment = dos.call(0x4800, paragraphs, 0)?;
        Ok(Self { segment })
    }
}

/// Sets DOS's strategy from the low byte, and from the next whether upper memory is linked in.
fn set_allocation(strategy_and_link: u32) {
    let [strategy, link, ..] = strategy_and_link.to_le_bytes();
    if let Ok(mut dos) = Dos::new() {
        dos.run(SET_UPPER_LINK, link.into(), 0);
        dos.run(SET_STRATEGY, strategy.into(), 0);
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // DOS frees at exit whatever cannot be freed now.
        if let Ok(mut dos) = Dos::new() {
            dos.registers.es = self.segment;
            dos.run(0x4900, 0, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twice_the_size_always_holds_a_safe_buffer() {
        for segment in 0x0FF0..0x2010 {
            for paragraphs in [1, 2, 0x100, 0xFFF, 0x1000] {
                let skipped = paragraphs_to_skip(segment, paragraphs);
                let first = segment_start(segment + skipped);
                let last = first + u32::from(paragraphs) * 16 - 1;
                assert!(skipped < paragraphs && first / DMA_PAGE == last / DMA_PAGE);
            }
        }
    }
}
