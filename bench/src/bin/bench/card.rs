//! The cases that feed a sound card. One operation is a second of sound at about 22,050 Hz.

use alloc::{format, rc::Rc, vec, vec::Vec};
use benchmarks::cases::{Bench, checksum};
use core::{hint::black_box, num::NonZeroU32};
use ia32_dos_hal::sound_blaster::{Error, Format, Settings, SoundBlaster, Source};
use mode13_audio::{Channels, Mixer, PlayOptions, Samples, Sound};

const RATE: NonZeroU32 = NonZeroU32::new(22_050).expect("it is not zero");
const CYCLES_PER_SECOND: u64 = 20_000_000;

struct Mixed(Mixer);

impl Source for Mixed {
    fn fill(&mut self, frames: &mut [[i16; 2]]) -> bool {
        self.0.mix(frames)
    }

    fn record_time(&mut self, micros: u32) {
        self.0.record_time(micros);
    }
}

pub fn more(bench: &mut Bench) {
    let sound = |(data, voice): (_, u32)| {
        Sound::new(Samples::U8(data), Channels::Mono, 8000 + 1000 * voice).map(Rc::new)
    };
    let samples = bench.random.samples().into_iter();
    let sounds: Vec<_> = samples.zip(0..8).filter_map(sound).collect();
    for format in [Format::Mono8, Format::Stereo8] {
        output(bench, format, &sounds);
    }
    for (name, sounds) in [("silence", &[][..]), ("8 voices", &sounds)] {
        if let Err(reason) = interrupt(bench, name, sounds) {
            bench.report += &format!("card interrupt, {name}\tskipped: {reason}\n");
        }
    }
}

/// The voices of case 9b.
fn looping(sounds: &[Rc<Sound>], rate: NonZeroU32) -> Mixer {
    let mut mixer = Mixer::new(rate);
    for (sound, voice) in sounds.iter().zip(0..) {
        let options = PlayOptions::default().looping().volume(40 + 8 * voice);
        let pan = (16 + 32 * voice).wrapping_sub(128) as i8;
        mixer.play(sound.clone(), options.pan(pan));
    }
    mixer
}

/// Mixes and converts, in the driver's blocks.
fn output(bench: &mut Bench, format: Format, sounds: &[Rc<Sound>]) {
    let mut frames = [[0; 2]; 344];
    let block_bytes = frames.len() * format.frame_bytes();
    let mut bytes = vec![0; RATE.get() as usize * format.frame_bytes()];
    let cycles = benchmarks::median(|| {
        let mut mixer = looping(sounds, RATE);
        bench.watch.time(|| {
            for block in bytes.chunks_mut(block_bytes) {
                let frames = &mut frames[..block.len() / format.frame_bytes()];
                mixer.mix(frames);
                format.convert(frames, block);
            }
        })
    });
    let name = format!("mixing 8 voices to {format}");
    bench.note(&name, cycles, checksum(&bytes));
}

/// How much a playing card holds up other work, which counts entry, ports and exit too.
fn interrupt(bench: &mut Bench, name: &str, sounds: &[Rc<Sound>]) -> Result<(), Error> {
    let work = || (0..2_000_000).for_each(|step| _ = black_box(step));
    let work = black_box::<&dyn Fn()>(&work);
    let alone = bench.watch.time(work);
    let card = SoundBlaster::open(Settings::from_environment()?)?;
    let playback = card.play(RATE.get(), |rate| Mixed(looping(sounds, rate)))?;
    // The mixer makes its tables in the first blocks.
    work();
    let shared = bench.watch.time(work);
    let share = u64::from(shared.saturating_sub(alone)) * CYCLES_PER_SECOND;
    let name = format!("card interrupt, {name}, {}", playback.format());
    bench.note(&name, (share / u64::from(shared.max(1))) as u32, 0);
    Ok(())
}
