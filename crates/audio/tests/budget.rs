//! A mixer that is told its times, on machines of made-up speeds.

use heap_calls::heap_calls;
use mode13_audio::*;
use std::{num::NonZeroU32, rc::Rc};

const RATE: NonZeroU32 = NonZeroU32::new(22_050).unwrap();
const BLOCK: usize = 344;
const BLOCK_MICROS: u32 = 15_600;

fn sound(samples: impl IntoIterator<Item = i16>) -> Rc<Sound> {
    let samples = Samples::I16(samples.into_iter().collect());
    Rc::new(Sound::new(samples, Channels::Mono, RATE.get()).unwrap())
}

/// A mixer whose voices are steady levels of one bit each, so that a block shows which were mixed.
struct Machine {
    mixer: Mixer,
    voice_micros: u32,
    spent_micros: u32,
    heard: Vec<[i16; 2]>,
}

impl Machine {
    fn new(voice_micros: u32) -> Self {
        let mut machine = Self {
            mixer: Mixer::new(RATE),
            voice_micros,
            spent_micros: 0,
            heard: Vec::new(),
        };
        machine.run(4);
        machine
    }

    fn play(&mut self, bit: u32, options: PlayOptions) -> Voice {
        self.mixer.play(sound([64 << bit; 4000]), options.looping())
    }

    /// Returns the voices of each block, as bits.
    fn run(&mut self, blocks: usize) -> Vec<u32> {
        let mix = |_| {
            let (mut block, calls) = ([[0; 2]; BLOCK], heap_calls());
            self.mixer.record_time(self.spent_micros);
            self.mixer.mix(&mut block);
            assert_eq!(heap_calls(), calls);
            self.heard.extend(block);
            let voices = (block[BLOCK - 1][0] as u32 + 32) / 64;
            self.spent_micros = self.voice_micros * (voices.count_ones() + 1);
            voices
        };
        (0..blocks).map(mix).collect()
    }
}

#[test]
fn the_lowest_priorities_go_and_come_back_without_a_click_or_a_waver() {
    let mut machine = Machine::new(BLOCK_MICROS / 8);
    let priorities = [10, 200, 30, 250, 20, 128, 5, 40];
    let play = |(priority, bit)| machine.play(bit, PlayOptions::default().priority(priority));
    let voices: Vec<_> = priorities.into_iter().zip(0..).map(play).collect();
    let blocks = machine.run(600);
    // Three voices and the rest take half of the time, and four take five eighths.
    let kept = blocks[100];
    assert!([0b0010_1010, 0b1010_1010].contains(&kept), "{kept:b}");
    assert!(blocks[100..].iter().all(|&voices| voices == kept));
    assert!(voices.iter().all(|&voice| machine.mixer.is_playing(voice)));

    let steepest = |heard: &[[i16; 2]]| {
        heard
            .windows(2)
            .map(|pair| pair[0][0].abs_diff(pair[1][0]))
            .max()
    };
    machine.heard.clear();
    machine.voice_micros /= 4;
    assert_eq!(machine.run(100)[99], 0xFF);
    machine.voice_micros *= 8;
    assert_eq!(machine.run(100)[99], 0b0000_1000);
    // At once, the loudest voice would make a step of 8192.
    assert!(steepest(&machine.heard) < Some(1100));
}

#[test]
fn of_equal_priorities_the_softest_goes() {
    let mut machine = Machine::new(BLOCK_MICROS / 4);
    for (volume, level) in [(32, 512), (255, 128), (64, 1024)] {
        machine.mixer.play(
            sound([level; 4000]),
            PlayOptions::default().looping().volume(volume),
        );
    }
    assert_eq!(machine.run(100)[99], 0b010);
}

#[test]
fn a_voice_that_is_shed_keeps_its_place_and_ends_in_time() {
    for (frames, pitch) in [(20_000, 333), (7, 1234), (300, u16::MAX)] {
        let [free, shed] = [0, 2 * BLOCK_MICROS].map(|micros| {
            let mut mixer = Mixer::new(RATE);
            let mut block = [[0; 2]; BLOCK];
            mixer.record_time(0);
            mixer.mix(&mut block);
            let options = PlayOptions::default().pitch(pitch);
            mixer.play(sound(1..=frames), options.looping());
            let once = mixer.play(sound([0; 3000]), options);
            let mut history = Vec::new();
            for count in 0..400 {
                mixer.record_time(if count < 50 { micros } else { 10 });
                mixer.mix(&mut block);
                history.push((mixer.is_playing(once), block[BLOCK - 1][0]));
            }
            history
        });
        assert!(free.iter().zip(&shed).all(|(free, shed)| free.0 == shed.0));
        assert!(shed[10..50].iter().all(|block| block.1 == 0));
        assert_eq!(free[300..], shed[300..]);
    }
}

#[test]
fn a_machine_that_keeps_up_sounds_the_same_despite_a_slow_block() {
    for percent in [1, 40, 62] {
        let [plain, timed] = [false, true].map(|is_timed| {
            let mut mixer = Mixer::new(RATE);
            mixer.smooth = true;
            let mut blocks = vec![[[0; 2]; BLOCK]; 200];
            for (count, block) in blocks.iter_mut().enumerate() {
                let micros = match count {
                    ..=4 => percent * BLOCK_MICROS / 100 / 9,
                    50 | 120 => 55_000,
                    _ => percent * BLOCK_MICROS / 100,
                };
                for voice in (0..8).filter(|_| count == 4) {
                    let options = PlayOptions::default().looping().pitch(700 + 50 * voice);
                    mixer.play(sound((0..4000).map(|at| at % 97 * 30)), options);
                }
                if is_timed {
                    mixer.record_time(micros);
                }
                mixer.mix(block);
            }
            blocks
        });
        assert!(plain == timed, "at {percent}%");
    }
}
