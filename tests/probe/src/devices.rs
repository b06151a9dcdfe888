//! The interrupt controllers, timers, display and sound hardware.

use ia32_dos_rt::{
    critical_section, port, println,
    real_mode::{peek, peek_u16},
};

/// The count registers of the DMA channels that sound cards use.
const DMA_COUNTS: [(u8, u16); 6] = [(0, 1), (1, 3), (3, 7), (5, 0xc6), (6, 0xca), (7, 0xce)];
const SOUND_BLASTER_MIXER: u16 = 0x224;
/// Far more looks at the timer than fit in a tick.
const PATIENCE: u32 = 1_000_000;

pub fn report() {
    println!("PIC masks: {:02x} {:02x}", read(0x21), read(0xa1));
    let in_service = (in_service(0x20), in_service(0xa0));
    println!("PIC in service: {:02x} {:02x}", in_service.0, in_service.1);

    let counts = DMA_COUNTS.map(|(_, port)| dma_count(port));
    let (ticking, divisor) = watch_timer();
    println!("BIOS clock runs: {}", ticking);
    println!("PIT divisor, to the next 4096: {}", divisor);
    println!("PIT mode: {:02x}", select(0x43, 0xe2, 0x40) & 0x3f);
    println!("speaker: {:02x}", read(0x61) & 3);
    println!("RTC A: {:02x}", select(0x70, 0x0a, 0x71) & 0x7f);
    println!("RTC B: {:02x}", select(0x70, 0x0b, 0x71));

    for ((channel, port), before) in DMA_COUNTS.into_iter().zip(counts) {
        println!("DMA {} runs: {}", channel, dma_count(port) != before);
    }
    let waiting = select(SOUND_BLASTER_MIXER, 0x82, SOUND_BLASTER_MIXER + 1) & 3;
    println!("Sound Blaster interrupts waiting: {:02x}", waiting);

    println!("video mode: {:02x}", peek(0x449));
    println!("text size: {}x{}", peek(0x44a), peek(0x484).wrapping_add(1));
    println!("VGA graphics: {}", select(0x3ce, 6, 0x3cf) & 1 != 0);
    println!("text palette: {:08x}", palette_hash());
}

/// Whether the BIOS counts two ticks, and the highest count of timer 0 meanwhile.
fn watch_timer() -> (bool, u32) {
    let start = peek_u16(0x46c);
    let mut highest = 0;
    let ticking = (0..PATIENCE).any(|_| {
        let count = critical_section::with(|_| [select(0x43, 0, 0x40), read(0x40)]);
        highest = highest.max(u16::from_le_bytes(count));
        critical_section::with(|_| peek_u16(0x46c)).wrapping_sub(start) >= 2
    });
    (ticking, u32::from(highest).next_multiple_of(4096))
}

fn in_service(pic: u16) -> u8 {
    critical_section::with(|_| {
        let lines = select(pic, 0x0b, pic);
        select(pic, 0x0a, pic);
        lines
    })
}

fn dma_count(port: u16) -> [u8; 2] {
    let flip_flop = if port < 0x10 { 0x0c } else { 0xd8 };
    critical_section::with(|_| [select(flip_flop, 0, port), read(port)])
}

/// Of the 64 colours that text modes choose from.
fn palette_hash() -> u32 {
    let first = select(0x3c7, 0, 0x3c9).into();
    (1..64 * 3).fold(first, |hash: u32, _| {
        hash.wrapping_mul(31).wrapping_add(read(0x3c9).into())
    })
}

/// Writes `index` to one port and reads the answer from another.
fn select(index_port: u16, index: u8, data_port: u16) -> u8 {
    critical_section::with(|_| {
        // SAFETY: each caller only chooses what the next read returns.
        unsafe { port::outb(index_port, index) };
        read(data_port)
    })
}

fn read(port: u16) -> u8 {
    // SAFETY: no read here starts a transfer.
    unsafe { port::inb(port) }
}
