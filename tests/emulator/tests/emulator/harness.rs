//! The harness and the probe themselves, on which the other tests rely.

use mode13_emulator_tests::*;
use std::fs;

const RED: [u8; 3] = [170, 0, 0];
const WHITE: [u8; 3] = [255; 3];

fn puppet(action: &str) -> Program {
    Program::new(Package::new("probe").bin("puppet").build()).args([action])
}

fn shows_the_dot(frame: &Frame) -> bool {
    (frame.width, frame.height) == (320, 200)
        && [
            frame.pixel(10, 20),
            frame.pixel(11, 20),
            frame.pixel(319, 199),
        ] == [WHITE, RED, RED]
}

#[test]
fn every_machine_carries_arguments_output_files_keys_and_pictures() {
    on_each(Machine::matrix(), |machine| {
        let drive = folder();
        fs::create_dir(drive.path().join("DATA")).unwrap();
        fs::write(drive.path().join("DATA/OLD.TXT"), "text").unwrap();
        let echo = puppet("echo").args(["two words", "", "%PATH% >x|y", "\"é\""]);
        let show = puppet("show").record_video();
        let show = show.key(1000, "s-b").key(1000, "left").key(1000, "a-q");
        let beep = puppet("beep").record_audio();
        let runs = machine.run_clean_in(&drive, [echo, puppet("move"), show, beep]);

        assert_eq!(runs[0].stdout, "[two words]\n[]\n[%PATH% >x|y]\n[\"é\"]\n");
        assert_eq!((&*runs[0].stderr, runs[0].exit_code), ("done\n", Some(42)));
        assert_eq!(fs::read(drive.path().join("NEW.TXT")).unwrap(), b"text");
        assert!(!drive.path().join("DATA/OLD.TXT").exists());
        assert_eq!(runs[2].stdout, "ready\nkey 3042\nkey 4b00\nkey 1000\n");
        assert!(shows_the_dot(&runs[2].screenshot().unwrap()));
        if machine.kind != Kind::Bochs {
            let hertz = pitch(&runs[3].audio().unwrap(), Channel::Left);
            assert!((hertz - 440.0).abs() < 4.0, "{hertz} Hz");
        }
    });
}

#[test]
fn each_machine_has_the_memory_manager_that_it_claims() {
    on_each(Machine::matrix(), |machine| {
        let state = machine.run(probe()).stdout;
        let found = ["XMS KB", "VCPI pages", "DPMI host: true"].map(|line| state.contains(line));
        let expected = match machine.memory {
            Memory::Raw => [false, false, false],
            Memory::Xms => [true, false, false],
            Memory::Vcpi => [true, true, false],
            Memory::Dpmi => [true, machine.has_sbemu(), true],
        };
        assert_eq!(found, expected, "{state}");
        assert!(state.contains("runs: true\nPIT divisor, to the next 4096: 65536\n"));
    });
}

#[test]
fn the_probe_sees_each_kind_of_damage() {
    let damage = [
        ("vector", "vector 66"),
        ("shift", "keyboard flags"),
        ("mask", "PIC masks"),
        ("rate", "PIT divisor"),
        ("rtc", "RTC A"),
        ("palette", "text palette"),
        ("video", "video mode"),
        ("a20", "A20"),
        ("dma", "DMA 1"),
        ("resident", "conventional bytes free"),
    ];
    let programs = damage
        .iter()
        .flat_map(|(action, _)| [probe(), puppet(action)]);
    let machine = Machine::dosbox_x(Memory::Raw, Cpu::I386);
    let runs = machine.run_in(folder(), programs.chain([probe()]));
    for (index, (action, name)) in damage.into_iter().enumerate() {
        let line = |run: usize| runs[run].stdout.lines().find(|line| line.starts_with(name));
        assert_ne!(line(2 * index), line(2 * index + 2), "{action}");
    }
}

#[test]
#[should_panic(expected = "after   video mode: 13")]
fn a_program_that_leaves_graphics_on_is_not_clean() {
    Machine::default().run_clean(puppet("video"));
}

#[test]
fn a_desktop_has_pixels_keys_and_a_mouse() {
    on_each(Machine::emulators(), |machine| {
        let drive = folder();
        let mut desktop = Desktop::start(machine.boot(&drive).program(puppet("show")));
        desktop.wait_for("ready\n");
        desktop.wait_for_picture(shows_the_dot);
        desktop.key("Left");
        desktop.wait_for("key 4b00\n");
        desktop.move_mouse(100, 50);
        desktop.click(1);
        desktop.wait_for("click 100 50\n");
        desktop.key("alt+q");
        assert_eq!(desktop.finish()[0].exit_code, Some(0));
    });
}

#[test]
fn dosbox_records_sound() {
    let run = Machine::dosbox().run(puppet("beep").record_audio());
    let hertz = pitch(&run.audio().unwrap(), Channel::Right);
    assert!((hertz - 440.0).abs() < 9.0, "{hertz} Hz");
}
