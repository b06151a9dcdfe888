//! The cases that mix. One operation is a second of sound at 22,050 Hz, in 90 calls.

use alloc::{rc::Rc, vec};
use benchmarks::{cases::Bench, voices::*};
use mode13_audio::{Mixer, Samples, Sound};

pub fn published(bench: &mut Bench) {
    let samples = bench.random.samples();
    let voices = |rate: fn(u32) -> u32| sounds(&samples, 8, |data| Samples::U8(data.into()), rate);
    second(bench, "9a", &voices(|_| 11_025), |_| ());
    second(bench, "9b", &voices(uneven_rate), |_| ());
    second(bench, "9c", &voices(uneven_rate), |mixer| {
        mixer.smooth = true
    });
}

pub fn more(bench: &mut Bench) {
    let samples = bench.random.samples();
    let narrow = |count| {
        sounds(
            &samples,
            count,
            |data| Samples::U8(data.into()),
            uneven_rate,
        )
    };
    second(bench, "mixing silence", &[], |_| ());
    second(bench, "mixing 1 voice", &narrow(1), |_| ());
    second(bench, "mixing 16 voices", &narrow(16), |_| ());
    let widen =
        |data: &[u8]| Samples::I16(data.iter().map(|&it| (i16::from(it) - 128) * 255).collect());
    let wide = sounds(&samples, 8, widen, uneven_rate);
    second(bench, "mixing 8 voices of 16 bits", &wide, |_| ());
    second(
        bench,
        "mixing 8 voices of 16 bits, smooth",
        &wide,
        |mixer| mixer.smooth = true,
    );
    let short = sounds(
        &samples,
        8,
        |data| Samples::U8(data[..32].into()),
        uneven_rate,
    );
    second(bench, "mixing 8 loops of 32 samples", &short, |_| ());
}

/// Times a fresh mixer that loops `sounds`, once `prepare` has had it.
pub fn second(bench: &mut Bench, name: &str, sounds: &[Rc<Sound>], prepare: impl Fn(&mut Mixer)) {
    let mut output = vec![[0; 2]; RATE.get() as usize];
    let cycles = benchmarks::median(|| {
        let mut mixer = looping(sounds);
        prepare(&mut mixer);
        bench.watch.time(|| {
            output
                .chunks_mut(BLOCK)
                .for_each(|block| _ = mixer.mix(block))
        })
    });
    bench.note(name, cycles, checksum(&output));
}
