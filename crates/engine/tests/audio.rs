//! Music and tones through the engine, on the headless side.

mod common;

use common::play;
use mode13::headless::{Headless, Outcome, SAMPLE_RATE};
use mode13::{Channels, Listener, MusicFormat, Place, Samples, math::Angle, prelude::*};

const FRAME: usize = SAMPLE_RATE as usize / 70;
const KEY_ON: (u16, u8) = (0xB0, 0x31);

/// One pattern, which holds a square wave for its 7.68 seconds.
fn module() -> Vec<u8> {
    let mut file = vec![0; 1084 + 1024];
    file[..4].copy_from_slice(b"Hold");
    file[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    file[950] = 1;
    file[1080..1088].copy_from_slice(b"M.K.\x01\xAC\x10\x00");
    file.extend([[100; 16], [156; 16]].concat());
    file
}

/// One note, of half a second.
fn vgm() -> Vec<u8> {
    let commands = [
        0x5A, 0x43, 0, 0x5A, 0xA0, 0x41, 0x5A, 0xB0, KEY_ON.1, 0x61, 0x22, 0x56, 0x5A, 0xB0, 0x11,
        0x66,
    ];
    let mut file = [&b"Vgm "[..], &[0; 0x7C], &commands].concat();
    let end = file.len() as u32 - 4;
    for (at, value) in [
        (4, end),
        (8, 0x151),
        (0x18, 22_050),
        (0x34, 0x4C),
        (0x50, 3_579_545),
    ] {
        file[at..at + 4].copy_from_slice(&value.to_le_bytes());
    }
    file
}

fn machine() -> Headless {
    Headless::new().file("A.MOD", module()).file("B.VGM", vgm())
}

fn peak(outcome: &Outcome, frame: usize) -> u16 {
    let samples = outcome.audio[frame * FRAME..][..FRAME].as_flattened();
    samples.iter().map(|it| it.unsigned_abs()).max().unwrap()
}

#[test]
fn a_module_plays_pauses_fades_and_outlives_its_handle() {
    let outcome = play(machine().wait(60), |ctx| {
        match ctx.time.frame {
            0 => {
                let tune = ctx.resources.music_file("a.mod")?;
                assert_eq!((tune.title(), tune.format()), ("Hold", MusicFormat::Mod));
                ctx.audio.play_music(&tune);
            }
            9 => assert!(matches!(ctx.audio.music_levels(), [30..=255, 0, 0, 0, ..])),
            10 => ctx.audio.pause_music(true),
            20 => {
                assert!(ctx.audio.is_music_paused() && ctx.audio.is_music_playing());
                assert_eq!(ctx.audio.music_position_ms(), 142);
                ctx.audio.pause_music(false);
                ctx.audio.set_effects_volume(0);
            }
            30 => ctx.audio.fade_out_music(200),
            40 => assert!(ctx.audio.is_music_playing()),
            50 => assert!(!ctx.audio.is_music_playing()),
            _ => {}
        }
        Ok(())
    });
    let [full, paused, again, fading, over] = [5, 15, 25, 37, 50].map(|at| peak(&outcome, at));
    assert!(full > 3000 && again == full && (full / 3..full * 2 / 3).contains(&fading));
    assert_eq!((paused, over), (0, 0));
}

#[test]
fn fm_music_loops_or_ends_and_gives_way_to_a_module() {
    let notes = |looping: bool| {
        let outcome = play(machine().wait(100), move |ctx| {
            let tune = ctx.resources.music_file("B.VGM")?;
            match ctx.time.frame {
                0 if looping => ctx.audio.play_music(&tune),
                0 => ctx.audio.play_music_once(&tune),
                60 => {
                    assert_eq!(ctx.audio.is_music_playing(), looping);
                    ctx.audio.play_music(&*ctx.resources.music_file("A.MOD")?);
                }
                _ => {}
            }
            Ok(())
        });
        let mut writes = outcome.fm_writes.iter().filter(|it| it.0 == KEY_ON.0);
        assert_eq!(writes.clone().next_back().unwrap().1 & 0x20, 0);
        assert!(peak(&outcome, 50) == 0 && peak(&outcome, 70) > 0);
        writes.by_ref().filter(|&&it| it == KEY_ON).count()
    };
    assert_eq!((notes(false), notes(true)), (1, 2));
}

#[test]
fn the_settings_choose_what_sounds_and_how_loud() {
    let heard = |settings: &str| {
        let outcome = play(machine().file("CONFIG.INI", settings).wait(20), |ctx| {
            match ctx.time.frame {
                0 => ctx.audio.play_music(&*ctx.resources.music_file("B.VGM")?),
                5 => ctx.audio.play_music(&*ctx.resources.music_file("A.MOD")?),
                _ => {}
            }
            Ok(())
        });
        let loudest = outcome.audio.as_flattened().iter().max().copied();
        (outcome.fm_writes.contains(&KEY_ON), loudest)
    };
    assert_eq!(heard("SoundCard=0"), (false, None));
    assert_eq!(heard("SoundCard=1"), (true, None));
    let (full, half) = (heard("").1.unwrap(), heard("MusicVolume=50").1.unwrap());
    assert!((full / 2 - half).abs() < full / 50);
}

#[test]
fn a_tone_comes_from_the_card_or_else_the_speaker() {
    let beep = |machine: Headless| {
        play(machine.wait(30), |ctx| {
            if ctx.time.frame == 0 {
                ctx.audio.tone(700, 200);
            }
            Ok(())
        })
    };
    let carded = beep(Headless::new());
    let rises = carded
        .audio
        .windows(2)
        .filter(|pair| pair[0][0] <= 0 && pair[1][0] > 0);
    assert!((138..=151).contains(&rises.count()) && carded.beeps.is_empty());
    assert_eq!(
        beep(Headless::new().without_sound_card()).beeps,
        [(700, 200)]
    );
}

#[test]
fn a_damaged_tune_is_an_error_that_names_it() {
    for (name, file) in [("CUT.MOD", module()), ("CUT.VGM", vgm())] {
        let error = Tune::decode(name, &file[..file.len() / 2]).err().unwrap();
        assert!(error.message().starts_with(name), "{error}");
    }
}

#[test]
fn a_crossfade_mixes_two_modules_and_takes_turns_on_the_chip() {
    let outcome = play(machine().wait(130), |ctx| {
        let [module, vgm] = ["a.mod", "b.vgm"].map(|name| ctx.resources.music_file(name).unwrap());
        match ctx.time.frame {
            0 => ctx.audio.play_music(&module),
            10 => {
                ctx.audio.crossfade_music(&module, 400);
                ctx.audio.mute_channel(0, true);
            }
            45 => ctx.audio.mute_channel(0, false),
            50 => ctx.audio.crossfade_music(&vgm, 200),
            70 => ctx.audio.crossfade_music(&vgm, 400),
            80 => assert!(ctx.audio.music_position_ms() > 400),
            90 => assert!(ctx.audio.is_music_playing() && ctx.audio.music_position_ms() < 100),
            _ => {}
        }
        Ok(())
    });
    let quarters =
        |frame| (4 * u32::from(peak(&outcome, frame)) + 2000) / u32::from(peak(&outcome, 5));
    assert_eq!(
        [17, 24, 31, 42, 47, 57, 68].map(quarters),
        [3, 2, 1, 0, 4, 2, 0]
    );
}

#[test]
fn music_seeks_and_tells_its_place() {
    play(machine().wait(30), |ctx| {
        match ctx.time.frame {
            0 => ctx.audio.play_music(&*ctx.resources.music_file("a.mod")?),
            1 => ctx.audio.seek_music(7680 + 1200),
            2 => {
                assert_eq!(
                    ctx.audio.music_place(),
                    Some(Place {
                        order: 0,
                        row: 10,
                        beat: 2
                    })
                );
                assert!(ctx.audio.jump_to_order(0) && !ctx.audio.queue_order(1));
            }
            12 => assert_eq!(ctx.audio.music_place().map(|it| it.row), Some(0)),
            13 => {
                ctx.audio
                    .play_music_once(&*ctx.resources.music_file("b.vgm")?);
                ctx.audio.seek_music(400);
            }
            15 => assert!(ctx.audio.is_music_playing() && ctx.audio.music_place().is_none()),
            25 => assert!(!ctx.audio.is_music_playing()),
            _ => {}
        }
        Ok(())
    });
}

#[test]
fn a_sound_is_heard_from_where_it_is() {
    let steady = Sound::new(Samples::I16(vec![10_000; 99]), Channels::Mono, 22_050)
        .map(Rc::new)
        .unwrap();
    let outcome = play(machine().wait(9), move |ctx| {
        let listener = Listener::at((0, 0));
        match ctx.time.frame {
            0 => {
                _ = ctx
                    .audio
                    .play_at(&steady, (160, 100), PlayOptions::default().looping())
            }
            2 => ctx.audio.set_listener(Listener::at((-40, 100))),
            4 => ctx.audio.set_listener(Listener {
                facing: Angle::from_degrees(90),
                ..Listener::at((-40, 100))
            }),
            6 => ctx.audio.set_listener(Listener {
                range: 99.into(),
                ..listener
            }),
            _ => {}
        }
        Ok(())
    });
    let heard =
        [1, 3, 5, 7].map(|frame| outcome.audio[frame * FRAME + 99].map(|it| (it + 250) / 500));
    assert_eq!(heard, [[20, 20], [1, 10], [10, 1], [0, 0]]);
}
