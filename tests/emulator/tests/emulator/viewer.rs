//! VIEW.EXE on DOS. Its pictures must equal those that the same code draws on the host.

use mode13::{Key, headless::Headless};
use mode13_emulator_tests::{Audio, Channel, Desktop, Frame, Kind, Machine, Program};
use mode13_emulator_tests::{audible, build, copy_of, corpus, folder, on_each, pitch};
use std::fs;

fn view(args: &[&str]) -> Program {
    Program::new(build("view")).args(args.to_vec())
}

/// A 320x200 picture, to the six bits of a VGA.
#[derive(PartialEq)]
struct Picture(Vec<[u8; 3]>);

impl Picture {
    fn new(color: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        let colors = (0..320 * 200).map(|at| match (at % 320, at / 320) {
            // The memory that a resource takes is shown here, and the host's pointers are larger.
            (280.., 177..187) => [0; 3],
            (x, y) => color(x, y),
        });
        Self(colors.map(|rgb| rgb.map(|channel| channel >> 2)).collect())
    }

    fn of(frame: &Frame) -> Self {
        Self::new(|x, y| frame.pixel(x * frame.width / 320, y * frame.height / 200))
    }

    fn headless(script: Headless) -> Self {
        let screen = script.run(viewer::view).screen;
        Self::new(|x, y| screen.rgb(x as i32, y as i32))
    }
}

#[test]
fn it_runs_alone_in_an_empty_folder_on_every_machine() {
    let title = Picture::headless(Headless::new());
    let font = Picture::headless(Headless::new().args(["/SHOW=gold"]));
    on_each(Machine::matrix(), |machine| {
        let mut programs = [
            view(&["/FRAMES=10"]),
            view(&[])
                .key(1000, "right")
                .key(1200, "right")
                .key(2000, "a-q"),
            view(&["/SHOW=tone440", "/FRAMES=80"]),
        ];
        let can_record = machine.kind == Kind::DosBoxX;
        if can_record {
            let [first, browse, tone] = programs;
            programs = [
                first.record_video(),
                browse.record_video(),
                tone.record_audio(),
            ];
        }
        let drive = folder();
        let runs = machine.run_clean_in(&drive, programs);
        assert!(runs.iter().all(|run| run.exit_code == Some(0)));
        assert_eq!(fs::read_dir(&drive).unwrap().count(), 0);
        if can_record {
            assert!(Picture::of(&runs[0].screenshot().unwrap()) == title);
            assert!(Picture::of(&runs[1].screenshot().unwrap()) == font);
            assert_is_the_tone(&runs[2].audio().unwrap());
        }
    });
}

fn assert_is_the_tone(audio: &Audio) {
    for channel in [Channel::Left, Channel::Right] {
        let hertz = pitch(audio, channel);
        assert!((hertz - 440.0).abs() < 4.0, "{hertz} Hz");
    }
}

#[test]
fn the_tone_is_440_hz_in_dosbox_too() {
    let run = Machine::dosbox().run_clean(view(&["/SHOW=tone440", "/FRAMES=80"]).record_audio());
    assert_is_the_tone(&run.audio().unwrap());
}

#[test]
fn a_sprite_shows_each_frame_for_its_time() {
    let run = Machine::default().run(view(&["/SHOW=robot", "/FRAMES=90"]).record_video());
    let mut stretches: Vec<(Frame, u32)> = Vec::new();
    run.frames(|frame| match stretches.last_mut() {
        Some((last, length)) if last == frame => *length += 1,
        _ => stretches.push((frame.clone(), 1)),
    })
    .unwrap();
    // Four frames in 0.6 s last 10.5 retraces each. The first and last are cut short or held.
    stretches.retain(|(frame, length)| !frame.is_blank() && *length > 1);
    let whole = &stretches[1..7];
    let lengths: Vec<_> = whole.iter().map(|(_, length)| *length).collect();
    assert!(
        lengths.iter().all(|length| (9..=12).contains(length)),
        "{lengths:?}"
    );
    assert!(whole[0].0 == whole[4].0 && whole[0].0 != whole[2].0);
}

#[test]
fn a_person_can_browse_by_keyboard_and_mouse_in_each_emulator() {
    let title = Picture::headless(Headless::new());
    let sheet = Picture::headless(Headless::new().tap(Key::Down));
    let font = Picture::headless(Headless::new().args(["/SHOW=gold"]));
    on_each(Machine::emulators(), |machine| {
        let drive = folder();
        let mut desktop = Desktop::start(machine.boot(&drive).program(view(&[])));
        let wait_for = |desktop: &mut Desktop, wanted: &Picture| {
            // The pointer may show anywhere at first, and it is smaller than this.
            desktop.wait_for_picture(|frame| {
                let seen = Picture::of(frame);
                let pairs = seen.0.iter().zip(&wanted.0);
                pairs.filter(|(seen, wanted)| seen != wanted).count() < 64
            })
        };
        let window = wait_for(&mut desktop, &title);
        let point = |desktop: &Desktop, x, y| {
            desktop.move_mouse(x * window.width / 320, y * window.height / 200);
        };
        point(&desktop, 60, 170);
        desktop.key("Down");
        wait_for(&mut desktop, &sheet);
        point(&desktop, 60, 101);
        desktop.click(1);
        wait_for(&mut desktop, &font);
        point(&desktop, 313, 6);
        desktop.click(1);
        assert_eq!(desktop.finish()[0].exit_code, Some(0));
    });
}

#[test]
fn a_real_manifest_works_unchanged() {
    let Some(engine) = corpus("dge") else {
        return;
    };
    const PATH: &str = "TESTS\\RES.XML";
    let drive = copy_of(&engine);
    let names = ["test", "player", "player_run", "small", "large", "fantasy"];
    let shows = names.map(|name| format!("/SHOW={name}"));
    let stills = shows
        .iter()
        .map(|show| view(&[PATH, show, "/FRAMES=5"]).record_video());
    let others = [
        view(&[PATH, "/SHOW=explode", "/FRAMES=100", "/LOG=SOUND.LOG"]).record_audio(),
        view(&[PATH, "/LOG=ABSENT.LOG"])
            .key(800, "down")
            .key(1400, "escape"),
    ];
    let runs = Machine::default().run_clean_in(&drive, stills.chain(others));
    assert!(runs.iter().all(|run| run.exit_code == Some(0)));
    for (show, run) in shows.iter().zip(&runs) {
        let expected = Picture::headless(Headless::new().folder(&engine).args([PATH, show]));
        assert!(
            Picture::of(&run.screenshot().unwrap()) == expected,
            "{show}"
        );
    }
    let sound = &audible(&runs[names.len()].audio().unwrap())[0];
    assert!(sound.samples.len() > sound.rate as usize);

    let log = |name| fs::read_to_string(drive.path().join(name)).unwrap();
    assert!(!log("SOUND.LOG").contains("PLAYER"));
    assert!(log("ABSENT.LOG").contains("TESTS\\PLAYER.PCX: file not found"));
}

#[test]
fn a_manifest_that_fails_to_load_prints_why_and_exits_1() {
    on_each(Machine::emulators(), |machine| {
        let drive = folder();
        fs::write(
            drive.path().join("BAD.XML"),
            "<resources>\r\n<font/></resources>",
        )
        .unwrap();
        let runs = machine.run_clean_in(&drive, [view(&["NONE.XML"]), view(&["BAD.XML"])]);
        let messages = [
            "Error: NONE.XML: file not found\n",
            "Error: BAD.XML: line 2: <font> needs a \"name\" attribute\n",
        ];
        for (run, message) in runs.iter().zip(messages) {
            assert_eq!((run.exit_code, run.stderr.as_str()), (Some(1), message));
        }
    });
}
