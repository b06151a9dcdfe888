//! Seeking, jumping, muting and the place in the score.

use crate::support::{Song, TICK, mixer};
use mode13_audio::{Jump, Mixer, Place};

/// Three patterns of eight rows of one tick, each at its own volume.
fn three_parts(looping: bool) -> Mixer {
    let patterns = ["10", "20", "30"].map(|volume| format!("428 s1 xC{volume}|xF01;;;;;;;xD00"));
    mixer(
        Song::new(&patterns.each_ref().map(String::as_str)).module(),
        looping,
    )
}

fn volumes<const TICKS: usize>(mixer: &mut Mixer) -> [i16; TICKS] {
    std::array::from_fn(|_| {
        let mut frames = [[0; 2]; TICK];
        mixer.mix(&mut frames);
        frames[TICK - 1][0] / (96 * 16)
    })
}

#[test]
fn a_jump_comes_after_the_row_or_the_pattern() {
    for (waits, expected) in [(false, [3, 3, 3, 3]), (true, [1, 1, 3, 3])] {
        let mut mixer = three_parts(true);
        assert_eq!(volumes(&mut mixer), [1; 6]);
        assert!(
            !mixer
                .music()
                .unwrap()
                .sequencer()
                .jump(Jump { order: 3, waits })
        );
        assert!(
            mixer
                .music()
                .unwrap()
                .sequencer()
                .jump(Jump { order: 2, waits })
        );
        assert_eq!(volumes(&mut mixer), expected);
    }
}

#[test]
fn a_tune_that_plays_once_ends_after_a_jump_too() {
    let mut mixer = three_parts(false);
    volumes::<20>(&mut mixer);
    mixer.music().unwrap().sequencer().jump(Jump {
        order: 1,
        waits: false,
    });
    assert_eq!(volumes::<17>(&mut mixer)[14..], [3, 3, 0]);
    assert!(mixer.music().unwrap().is_over());
}

#[test]
fn a_seek_keeps_the_place_the_beat_and_the_end() {
    let mut mixer = three_parts(false);
    mixer.music().unwrap().skip(315);
    assert_eq!(mixer.music().unwrap().position_ms(), 320);
    assert_eq!(volumes(&mut mixer), [3; 6]);
    let place = Place {
        order: 2,
        row: 5,
        beat: 5,
    };
    assert_eq!(mixer.music().unwrap().sequencer().place(), Some(place));
    assert_eq!(volumes(&mut mixer), [3, 3, 0]);
}

#[test]
fn a_muted_channel_goes_on_unheard() {
    let mut mixer = three_parts(true);
    mixer.music().unwrap().muted = 0b01;
    assert_eq!(volumes(&mut mixer), [0; 9]);
    assert_eq!(mixer.music().unwrap().levels()[0], 0);
    mixer.music().unwrap().muted = 0b10;
    assert_eq!(volumes(&mut mixer), [2]);
}
