use crate::{input::inject, sound};
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use ia32_dos_hal::keyboard::{Keyboard, MAX_EVENTS};
use ia32_dos_hal::{mouse::Mouse, pit::Pit, rtc::Rtc};
use ia32_dos_rt::{fs, println};

static TYPED: AtomicU32 = AtomicU32::new(0);
static TYPING_LIMIT: AtomicU32 = AtomicU32::new(0);

/// Taps A from the timer's interrupt, 250 bytes a second at 4000 Hz.
fn type_a_byte() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let (calls, typed) = (CALLS.load(Relaxed), TYPED.load(Relaxed));
    CALLS.store(calls + 1, Relaxed);
    if calls % 16 == 0 && typed < TYPING_LIMIT.load(Relaxed) {
        inject(if typed % 2 == 0 { 0x1E } else { 0x9E });
        TYPED.store(typed + 1, Relaxed);
    }
}

/// Counts each kind of interrupt during one read of BIG.DAT.
pub fn long_read() {
    let clock = Rtc::start();
    let mut keyboard = Keyboard::open();
    let timer = Pit::start_with(4000, type_a_byte);
    let playback = sound::start(0);
    let counts = || [clock.ticks(), timer.ticks(), playback.blocks()];
    TYPING_LIMIT.store(MAX_EVENTS as u32, Relaxed);
    let before = counts();
    fs::read("BIG.DAT").unwrap();
    let (after, keys) = (counts(), keyboard.poll().events().len());
    for (index, name) in ["clock", "timer", "blocks"].into_iter().enumerate() {
        println!("{}: {}", name, after[index] - before[index]);
    }
    println!("keys: {}", keys);
}

/// Makes numbers, passes them through a file and sums them, with every interrupt firing.
pub fn checksum() {
    let clock = Rtc::start();
    let mut keyboard = Keyboard::open();
    let _mouse = Mouse::open();
    let timer = Pit::start_with(4000, type_a_byte);
    let playback = sound::start(0);
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut digest = CRC.digest();
    let mut state = 13u64;
    let (mut keys, mut rounds) = (0, 0);
    // A fast machine needs more to get its share of interrupts.
    while rounds < 16 || clock.ticks() < 400 {
        rounds += 1;
        TYPING_LIMIT.store(keys + MAX_EVENTS as u32, Relaxed);
        let bytes = (0..20_000).map(|_| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            (state >> 56) as u8
        });
        fs::write("LOAD.DAT", &bytes.collect::<Vec<_>>()).unwrap();
        digest.update(&fs::read("LOAD.DAT").unwrap());
        keys += keyboard.poll().events().len() as u32;
    }
    TYPING_LIMIT.store(0, Relaxed);
    crate::sleep(&clock, 20);
    keys += keyboard.poll().events().len() as u32;
    println!(
        "clock: {}\ntimer: {}\nblocks: {}",
        clock.ticks(),
        timer.ticks(),
        playback.blocks()
    );
    println!("typed: {}\nkeys: {}", TYPED.load(Relaxed), keys);
    println!("rounds: {}", rounds);
    println!("checksum: {}", digest.finalize());
}
