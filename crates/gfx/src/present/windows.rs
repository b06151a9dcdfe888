//! Writing to video memory that is in reach a part at a time.

use mode13_core::video::VideoMemory;

/// Writes pixels of a picture that is `width` across, from `offset` into it on.
pub fn write_through(
    memory: &mut dyn VideoMemory,
    width: usize,
    mut offset: usize,
    mut pixels: &[u8],
) {
    let gap = memory.pitch() - width;
    while !pixels.is_empty() {
        let (address, most) = match gap {
            0 => (offset, pixels.len()),
            _ => (
                offset + offset / width * gap,
                pixels.len().min(width - offset % width),
            ),
        };
        let window = memory.window(address);
        let (now, later) = pixels.split_at(most.min(window.len()));
        window[..now.len()].copy_from_slice(now);
        (offset, pixels) = (offset + now.len(), later);
    }
}
