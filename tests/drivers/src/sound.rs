use crate::sleep;
use alloc::string::ToString;
use core::{hint::black_box, num::NonZeroU32};
use ia32_dos_hal::opl::{self, Opl};
use ia32_dos_hal::rtc::Rtc;
use ia32_dos_hal::sound_blaster::{Error, Format, Playback, Settings, SoundBlaster, Source};
use ia32_dos_rt::real_mode::{self, Registers, peek};
use ia32_dos_rt::{memory::DosBuffer, println};

/// A triangle wave on each side.
pub struct Tones {
    phases: [u32; 2],
    steps: [u32; 2],
    /// Busy work for each frame, to stand for a mixer.
    effort: u32,
}

impl Tones {
    fn new(rate: NonZeroU32, hertz: [u32; 2]) -> Self {
        Self {
            phases: [0; 2],
            steps: hertz.map(|hertz| u32::MAX / rate * hertz),
            effort: 0,
        }
    }
}

impl Source for Tones {
    fn fill(&mut self, frames: &mut [[i16; 2]]) -> bool {
        for frame in frames {
            self.phases = [0, 1].map(|side| self.phases[side].wrapping_add(self.steps[side]));
            *frame = self
                .phases
                .map(|it| (((it as i32) >> 17).abs() - 8192) as i16);
            (0..self.effort).for_each(|step| _ = black_box(step));
        }
        true
    }
}

fn open(chosen: &str) -> Result<SoundBlaster, Error> {
    SoundBlaster::open(Settings::parse(chosen)?.or(Settings::from_environment()?))
}

pub fn start(effort: u32) -> Playback<Tones> {
    let tones = |rate| Tones {
        effort,
        ..Tones::new(rate, [440; 2])
    };
    open("").unwrap().play(22_050, tones).unwrap()
}

/// Plays 440 Hz on the left for half a second, with 660 Hz on the right if the card has stereo.
pub fn tone(chosen: &str) {
    let clock = Rtc::start();
    // Wrong page registers go unnoticed in the first 128 KB.
    let _low_memory = [(); 4].map(|()| DosBuffer::new(50_000).unwrap());
    let card = match open(chosen) {
        Ok(card) => card,
        Err(error) => return println!("{}\nticks: {}", error.to_string().as_str(), clock.ticks()),
    };
    let version = card.version().major;
    println!(
        "card: {} A{:x} I{} D{}",
        version,
        card.port(),
        card.irq(),
        card.dma()
    );
    let hertz = [440, if version >= 3 { 660 } else { 440 }];
    let playback = card.play(22_050, |rate| Tones::new(rate, hertz)).unwrap();
    sleep(&clock, 512);
    drop(playback);
    sleep(&clock, 100);
}

/// Prints how DOS allocates before and after a buffer is taken, and after all are.
pub fn buffer() {
    let show_allocation = || {
        let [strategy, link] = [0x5800, 0x5802].map(|ax| {
            let mut registers = Registers::with_ax(ax);
            // SAFETY: neither function takes a buffer.
            unsafe { real_mode::int(0x21, &mut registers) };
            registers.eax as u8
        });
        println!("{} {}", strategy, link);
    };
    show_allocation();
    println!(
        "low: {}",
        DosBuffer::new(4000).unwrap().address() < 0xA_0000
    );
    show_allocation();
    while let Ok(buffer) = DosBuffer::new(4000) {
        assert!(buffer.address() < 0xA_0000);
        core::mem::forget(buffer);
    }
    println!("full");
    show_allocation();
}

/// Counts the runs of frames that convert differently in bulk than one by one.
pub fn conversion() {
    let levels = [i16::MIN, -257, -1, 0, 255, 256, 12_345, i16::MAX];
    let frames: [_; 64] = core::array::from_fn(|it| [levels[it % 8], levels[it / 8]]);
    let mut wrong = 0;
    for format in [Format::Mono8, Format::Stereo8] {
        for count in 0..=frames.len() {
            let (size, mut bulk, mut alone) = (format.frame_bytes(), [0; 130], [0; 130]);
            format.convert(&frames[..count], &mut bulk[..count * size]);
            for (frame, bytes) in frames[..count].chunks(1).zip(alone.chunks_mut(size)) {
                format.convert(frame, bytes);
            }
            wrong += u32::from(bulk != alone);
        }
    }
    println!("wrong: {}", wrong);
}

/// Counts clock ticks while the card plays 32 blocks, each of which takes milliseconds to fill.
pub fn slow_source() {
    let clock = Rtc::start();
    let mut playback = start(0);
    playback.with(|tones| tones.effort = 40);
    let ticks_at = |blocks| {
        while playback.blocks() < blocks {}
        clock.ticks()
    };
    let first = ticks_at(2);
    println!("ticks: {}", ticks_at(34) - first);
}

const BIOS_TICK_MICROS: u32 = 54_925;

fn spin(rounds: u32) {
    (0..rounds).for_each(|round| _ = black_box(round));
}

/// How many rounds the program can spin in so many BIOS ticks.
fn rounds_in(ticks: u8) -> u32 {
    let (start, mut rounds) = (peek(0x46C), 0);
    while peek(0x46C) == start {}
    let start = peek(0x46C);
    while peek(0x46C).wrapping_sub(start) < ticks {
        spin(1000);
        rounds += 1000;
    }
    rounds
}

/// Prints how much of the machine is left by a source that spins for `micros` at each call.
fn share_beside<P>(micros: u32, start: impl FnOnce(u32) -> P) {
    let alone = rounds_in(4) / 4;
    let _playback = start(alone / 100 * (micros / 10) / (BIOS_TICK_MICROS / 1000));
    println!("percent: {}", rounds_in(32) / 32 * 100 / alone);
}

/// Each block that it makes is a burst of 1378 Hz, softer than the one before.
pub fn hog(micros: u32) {
    let mut level = 20_000;
    share_beside(micros, |rounds| {
        let source = move |frames: &mut [[i16; 2]]| {
            spin(rounds);
            for (index, frame) in frames.iter_mut().enumerate() {
                *frame = [if index & 8 == 0 { level } else { -level }; 2];
            }
            level -= 100;
        };
        open("").unwrap().play(22_050, |_| source).unwrap()
    });
}

/// The source asks to `rest` after every hundredth turn.
pub fn fm_hog(micros: u32, rest: u32) {
    struct Hog {
        rounds: u32,
        rest: u32,
        turns: u32,
    }
    impl opl::Source for Hog {
        fn pass(&mut self, _: u32) {}

        fn work(&mut self, _: opl::Port) -> u32 {
            spin(self.rounds);
            self.turns += 1;
            if self.turns.is_multiple_of(100) {
                self.rest
            } else {
                1
            }
        }
    }
    let clock = Rtc::start();
    let hog = |rounds| Hog {
        rounds,
        rest,
        turns: 0,
    };
    share_beside(micros, |rounds| {
        Opl::open().unwrap().play(&clock, hog(rounds))
    });
}
