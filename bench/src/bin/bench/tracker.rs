//! The cases that load and play a MOD tune, in which every channel sounds all the time.

use crate::mixing::second;
use alloc::{boxed::Box, format, rc::Rc, vec, vec::Vec};
use benchmarks::cases::{Bench, checksum};
use benchmarks::median;
use core::num::NonZeroU32;
use mode13_audio::tracker::{Module, Player};
use mode13_audio::{Music, Sequencer, Track};

const RATE: NonZeroU32 = NonZeroU32::new(22_050).expect("it is not zero");
const PATTERNS: u8 = 16;

pub fn more(bench: &mut Bench) {
    let samples = bench.random.samples();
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
