//! The cases that load and play sampled music. In the modules every channel sounds all the time.

use crate::mixing::second;
use alloc::{boxed::Box, format, rc::Rc, vec, vec::Vec};
use benchmarks::cases::{Bench, checksum};
use benchmarks::median;
use core::num::NonZeroU32;
use mode13_audio::tracker::{Module, Player};
use mode13_audio::{
    Channels, Mixer, Music, Playable, Samples, Sequencer, Sound, Track, Tune, stream,
};

const RATE: NonZeroU32 = NonZeroU32::new(22_050).expect("it is not zero");
const PATTERNS: u8 = 16;

pub fn more(bench: &mut Bench) {
    let samples = bench.random.samples();
    recordings(bench, &samples[0]);
    for (channels, bits, volume, suffix) in [
        (8, 8, 64, ""),
        (8, 16, 64, ", 16 bits"),
        (32, 8, 64, ""),
        (32, 8, 0, ", silent"),
    ] {
        let module = Module::decode(&xm(channels, bits, volume, &samples[0]))
            .expect("the file is well made");
        let module = Rc::new(module);
        second(
            bench,
            &format!("XM of {channels} channels{suffix}"),
            &[],
            |mixer| {
                mixer.replace_music(Some(Music::new(
                    Box::new(Player::new(module.clone(), true)),
                    RATE,
                )));
            },
        );
    }
    for channels in [4, 8] {
        let file = file(channels, &samples);
        let decode = || Module::decode(&file).expect("the file is well made");
        let module = Rc::new(decode());
        let player = || Player::new(module.clone(), true);
        for (smooth, suffix) in [(false, ""), (true, ", smooth")] {
            let name = format!("MOD of {channels} channels{suffix}");
            second(bench, &name, &[], |mixer| {
                mixer.smooth = smooth;
                mixer.replace_music(Some(Music::new(Box::new(player()), RATE)));
            });
        }

        let mut tracks: Vec<_> = (0..channels).map(|_| Track::new(RATE)).collect();
        let cycles = median(|| {
            let mut player = player();
            let second = || (0..50).for_each(|_| _ = player.tick(&mut tracks, RATE));
            bench.watch.time(second)
        });
        let volumes: Vec<_> = tracks.iter().map(|track| track.volume).collect();
        let name = format!("MOD of {channels} channels, 50 ticks alone");
        bench.note(&name, cycles, checksum(&volumes));

        let cycles = median(|| bench.watch.time(|| drop(decode())));
        let name = format!(
            "MOD of {channels} channels, loading {} KB",
            file.len() >> 10
        );
        bench.note(&name, cycles, module.duration_ms());
    }
}

/// Each channel has a note on every other row and, in turn, a fade, a vibrato, an arpeggio or a set
/// volume on every row. Half of the samples loop whole, and half in their last 32 bytes.
fn file(channels: u8, samples: &[Vec<u8>]) -> Vec<u8> {
    let mut file = vec![0; 1080];
    let records = file[20..950].as_chunks_mut::<30>().0;
    for ((record, sample), index) in records.iter_mut().zip(samples).zip(0..) {
        let words = sample.len() as u16 / 2;
        let looped = if index % 2 == 0 { words } else { 16 };
        let fields = [words, 64, words - looped, looped].map(u16::to_be_bytes);
        record[22..].copy_from_slice(fields.as_flattened());
    }
    file[950] = PATTERNS;
    (0..PATTERNS).for_each(|order| file[952 + usize::from(order)] = order);
    file.extend([b'0' + channels, b'C', b'H', b'N']);
    for row in 0..u32::from(PATTERNS) * 64 {
        for channel in 0..u32::from(channels) {
            let period = [428, 339, 285, 214, 170][(row + channel) as usize % 5];
            let note = period << 16 | (channel % samples.len() as u32 + 1) << 12;
            let effect = [0xA02, 0x463, 0x047, 0xC20 + row % 16][channel as usize % 4];
            file.extend((if row % 2 == 0 { note } else { 0 } | effect).to_be_bytes());
        }
    }
    samples
        .iter()
        .for_each(|it| file.extend(&it[..it.len() & !1]));
    file
}

/// Each channel has a note on every eighth row, and every other one a vibrato. An envelope changes
/// the volume on the first 16 of each note's 48 ticks.
fn xm(channels: u8, bits: u8, volume: u8, sample: &[u8]) -> Vec<u8> {
    let cell = |index: usize| {
        let (row, channel) = (
            (index / usize::from(channels)) as u8,
            (index % usize::from(channels)) as u8,
        );
        let is_struck = u8::from(row == 0 || (row + channel).is_multiple_of(8));
        [
            is_struck * (45 + (row + channel) % 19),
            is_struck,
            is_struck * (0xC0 + channel % 16),
            4 * (channel % 2),
            0x63 * (channel % 2),
        ]
    };
    let cells = Vec::from_iter((0..64 * usize::from(channels)).flat_map(cell));
    let mut file = vec![0; 90];
    file[..17].copy_from_slice(b"Extended Module: ");
    file[58..79].copy_from_slice(&[
        4, 1, 21, 0, 0, 0, 1, 0, 0, 0, channels, 0, 1, 0, 1, 0, 1, 0, 6, 0, 125,
    ]);
    (file[81], file[86]) = (9, 64);
    file[88..].copy_from_slice(&(cells.len() as u16).to_le_bytes());
    let (mut instrument, len) = ([0; 303], (sample.len() as u32).to_le_bytes());
    for (at, byte) in [
        (0, 7),
        (1, 1),
        (27, 1),
        (131, 64),
        (133, 16),
        (135, 32),
        (225, 2),
        (227, 1),
        (233, 3),
        (275, volume),
        (277, 1 | bits & 16),
    ] {
        instrument[at] = byte;
    }
    instrument[263..275].copy_from_slice([len, [0; 4], len].as_flattened());
    [&file, &cells, &instrument[..], sample].concat()
}

/// With the reading ahead, though from memory and not from a disk.
fn recordings(bench: &mut Bench, sample: &[u8]) {
    for (channels, name) in [(Channels::Mono, "mono"), (Channels::Stereo, "stereo")] {
        let sound = Sound::new(Samples::U8(sample.into()), channels, RATE.get());
        let file = stream::encode(&sound.expect("it has a rate"));
        let len = file.len();
        let read = move |at: usize, into: &mut [u8]| {
            into.copy_from_slice(&file[at..][..into.len()]);
            Ok(())
        };
        let tune = Tune::stream(Rc::new(read), len).expect("it was just made");
        let Playable::Streamed(sequencer, mut feed) = tune.start(true) else {
            continue;
        };
        let (mut mixer, mut block) = (Mixer::new(RATE), [[0; 2]; 315]);
        mixer.replace_music(Some(Music::new(sequencer, RATE)));
        let mut second = || (0..70).for_each(|_| _ = (feed(), mixer.mix(&mut block)));
        (0..3).for_each(|_| second());
        let cycles = median(|| bench.watch.time(&mut second));
        bench.note(&format!("a {name} recording"), cycles, block[0][0] as u32);
    }
}
