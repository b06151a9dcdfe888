//! The drivers of `ia32-dos-hal`, through the program in `tests/drivers`.

use mode13_emulator_tests::{
    Boot, Desktop, Frame, Kind, Machine, Memory, Program, Run, build, folder, on_each,
};
use std::{fs, ops::RangeInclusive};

fn drivers(args: &str) -> Program {
    Program::new(build("drivers")).args(args.split(' '))
}

/// Each way into protected mode, once for each emulator and DPMI host.
fn modes() -> Vec<Machine> {
    let mut machines = Machine::matrix();
    machines.dedup_by(|a, b| (a.kind, a.memory) == (b.kind, b.memory) && a.memory != Memory::Dpmi);
    machines
}

/// Those of the [`modes`] that take settings.
fn dosbox_x_modes() -> impl Iterator<Item = Machine> {
    modes().into_iter().filter(|it| it.kind == Kind::DosBoxX)
}

fn everywhere() -> Vec<Machine> {
    [modes(), vec![Machine::dosbox()]].concat()
}

fn with_sound(machines: Vec<Machine>) -> impl Iterator<Item = Machine> {
    machines.into_iter().filter(|it| it.kind != Kind::Bochs)
}

/// The number on the output's line `name: number`.
#[track_caller]
fn value(run: &Run, name: &str) -> u32 {
    let found = (run.stdout.lines()).find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    found
        .unwrap_or_else(|| panic!("no {name}: {run}"))
        .parse()
        .unwrap()
}

#[track_caller]
fn assert_within(run: &Run, name: &str, range: RangeInclusive<u32>) {
    assert!(
        range.contains(&value(run, name)),
        "{name} is not in {range:?}: {run}"
    );
}

fn is_the_picture(frame: &Frame) -> bool {
    let scale = frame.width / 320;
    let matches = |x: usize, y: usize| {
        let index = (x + 3 * y) as u8;
        let expected = [index, !index, index.wrapping_mul(4)];
        frame.pixel(x * scale, y * scale).map(|it| it >> 2) == expected.map(|it| it >> 2)
    };
    frame.height == 200 * scale && (0..200).all(|y| (0..320).all(|x| matches(x, y)))
}

#[test]
fn mode_13h_shows_every_pixel_and_colour_70_times_a_second() {
    on_each(modes(), |machine| {
        let run = machine.run_clean(drivers("picture").record_video());
        assert!(is_the_picture(&run.screenshot().unwrap()));
        // DOSBox-X sometimes shows 70.6 frames a second.
        assert_within(&run, "ticks", 505..=514);
    });
}

#[test]
fn mixing_sound_costs_no_frames() {
    on_each(Machine::emulators(), |machine| {
        // 70 frames, with about a fifth of the time spent in the card's interrupt.
        let runs = machine.run_in(folder(), ["frames 20", "flips 20"].map(drivers));
        assert_within(&runs[0], "ticks", 1010..=1028);
        assert_within(&runs[1], "ticks", 1189..=1206);
    });
}

#[test]
fn the_text_mode_found_comes_back() {
    on_each(Machine::emulators(), |machine| {
        let programs = [28, 43, 50].map(|rows| drivers(&format!("rows {rows}")));
        let runs = machine.run_in(folder(), programs);
        assert_eq!(
            [0, 1, 2].map(|index| value(&runs[index], "rows")),
            [28, 43, 50]
        );
    });
}

#[test]
fn an_ega_is_refused() {
    let machine = Machine::default().with("[dosbox]\nmachine=ega");
    let run = machine.run(Program::new(build("faults")));
    assert_eq!(run.exit_code, Some(1));
    assert!(run.stderr.contains("needs a VGA"), "{run}");
}

#[test]
fn timers_keep_their_rates_and_the_dos_clock_its_pace() {
    on_each(everywhere(), |machine| {
        let run = machine.run_clean(drivers("timers 1000"));
        assert_within(&run, "timer", 997..=1003);
        assert_within(&run, "calls", 997..=1003);
        assert_within(&run, "bios during", 18..=19);
        assert_within(&run, "bios before", 18..=19);
        assert_within(&run, "bios after", 18..=19);
    });
}

/// Fails unless the clock and the speaker kept time to 0.5%, in steps of at most `longest_step`.
#[track_caller]
fn assert_on_time(run: &Run, longest_step: u32) {
    // 55 BIOS ticks are 3093 of the clock's.
    assert_within(run, "ticks", 3078..=3108);
    assert_within(run, "rest", 2038 - longest_step..=2058 + longest_step);
    assert_within(run, "longest step", 1..=longest_step);
}

#[test]
fn the_clock_keeps_time_on_every_machine() {
    on_each(everywhere(), |machine| {
        let trouble = match machine.kind {
            Kind::Bochs => "drift none",
            _ => "drift sound",
        };
        let runs = machine.run_clean_in(folder(), [trouble, "drift wait"].map(drivers));
        runs.iter().for_each(|run| assert_on_time(run, 20));
    });
}

#[test]
fn the_clock_keeps_time_when_its_interrupts_are_lost() {
    on_each(Machine::emulators(), |machine| {
        let programs = ["drift none", "drift blackouts", "drift stopped"].map(drivers);
        let runs = machine.run_clean_in(folder(), programs);
        for (run, longest_step) in runs.iter().zip([2, 55, 120]) {
            assert_on_time(run, longest_step);
        }
    });
}

#[test]
fn the_clock_keeps_time_without_irq_8() {
    let machine = Machine::default().with("[dosbox]\nenable slave pic=false");
    let programs = ["drift none", "drift sound", "drift timer"].map(drivers);
    for run in machine.run_clean_in(folder(), programs) {
        assert_on_time(&run, 20);
    }
}

#[test]
fn no_handler_runs_while_a_critical_section_calls_dos() {
    on_each(with_sound(everywhere()), |machine| {
        let run = machine.run_clean(drivers("held"));
        assert_eq!(value(&run, "during"), 0);
        // The DOS clock must not race meanwhile, and the card must go on afterwards.
        assert_within(&run, "bios", 0..=30);
        assert_within(&run, "after", 10..=20);
    });
}

#[test]
fn the_stopwatch_never_jumps() {
    on_each(everywhere(), |machine| {
        for run in machine.run_in(folder(), ["stopwatch 0", "stopwatch 1000"].map(drivers)) {
            assert_within(&run, "clocks", 594_000..=599_000);
            // A step back would wrap, and a tick counted twice is 1193 clocks.
            assert_within(&run, "longest step", 1..=1000);
        }
    });
}

#[test]
fn the_timer_stays_within_its_limits() {
    let runs = Machine::default().run_in(folder(), ["timers 0", "timers 99999"].map(drivers));
    assert_within(&runs[0], "timer", 18..=19);
    assert_within(&runs[1], "timer", 10_000..=10_050);
    assert_within(&runs[1], "bios during", 18..=19);
}

#[test]
fn keys_within_one_frame_are_all_seen() {
    // The bytes; events | down | pressed | released, in that frame and the next; Ctrl+C or Break.
    let cases = [
        (
            "1E 9E 1E 9E 39 39",
            "+A -A +A -A +Space *Space | Space| A Space| A\n| Space||",
            0,
        ),
        ("E0 2A E0 48 E0 C8 E0 AA", "+Up -Up || Up| Up\n|||", 0),
        ("E1 1D 45 E1 9D C5", "+Pause -Pause || Pause| Pause\n|||", 0),
        (
            "1D 2E 2E",
            "+LeftCtrl +C *C | LeftCtrl C| LeftCtrl C|\n| LeftCtrl C||",
            1,
        ),
        ("E0 46 E0 C6", "+Break -Break || Break| Break\n|||", 1),
    ];
    on_each(modes(), |machine| {
        let programs = cases.map(|(bytes, ..)| drivers(&format!("frame {bytes}")));
        for (run, (_, frames, breaks)) in machine.run_clean_in(folder(), programs).iter().zip(cases)
        {
            assert_eq!(run.stdout, format!("{frames}\nbreak: {breaks}\n"));
        }
    });
}

#[test]
fn no_modifier_sticks_and_a_second_break_stops_the_program() {
    on_each(modes(), |machine| {
        let programs = ["stuck", "frame 1D E0 46 E0 C6 E0 46"].map(drivers);
        let runs = machine.run_clean_in(folder(), programs);
        assert_ne!(value(&runs[0], "held before"), 0);
        let names = ["waiting before", "held after", "waiting after"];
        assert_eq!(names.map(|name| value(&runs[0], name)), [1, 0, 0]);
        assert_eq!(runs[1].exit_code, Some(130));
    });
}

#[test]
fn a_real_screen_keyboard_and_mouse() {
    on_each(dosbox_x_modes().chain([Machine::dosbox()]), |machine| {
        let drive = folder();
        let programs = ["picture wait", "keys", "mouse"].map(drivers);
        let boot = machine.boot(&drive).settings("[sdl]\nmiddle_unlock=none");
        let boot = programs.into_iter().fold(boot, Boot::program);
        let mut desktop = Desktop::start(boot);
        desktop.wait_for_picture(is_the_picture);
        desktop.key("space");

        desktop.wait_for("ready");
        for key in ["a", "Left", "Delete", "KP_Enter", "F5", "Escape"] {
            desktop.key(key);
        }
        desktop.wait_for("+A -A +Left -Left +Delete -Delete +NumpadEnter -NumpadEnter +F5 -F5");

        let white = desktop.wait_for_picture(|it| it.is_blank() && it.pixel(0, 0) == [255; 3]);
        let scale = white.width / 320;
        let poll = |desktop: &mut Desktop| {
            desktop.key("space");
            desktop.wait_for("polled\n");
            let output = desktop.output();
            let mut lines = output.lines().rev();
            let buttons = lines.next().unwrap().replace(" polled", "");
            let words = lines.next().unwrap().rsplit(' ').take(4);
            let mut numbers: Vec<i32> = words.map(|it| it.parse().unwrap()).collect();
            numbers.reverse();
            (numbers, buttons)
        };
        desktop.move_mouse(30 * scale, 20 * scale);
        poll(&mut desktop);
        desktop.move_mouse(300 * scale, 180 * scale);
        desktop.click(1);
        desktop.mouse_down(3);
        let (numbers, buttons) = poll(&mut desktop);
        assert!(
            (numbers[0] - 300).abs() <= 1 && (numbers[1] - 180).abs() <= 1,
            "{numbers:?}"
        );
        assert_eq!(buttons, ".PR DP. ...");
        desktop.mouse_up(3);
        assert_eq!(poll(&mut desktop).1, "... ..R ...");
        // DOSBox keeps the middle button for itself.
        if machine.kind == Kind::DosBoxX {
            desktop.click(2);
            assert_eq!(poll(&mut desktop).1, "... ... .PR");
        }
        let (numbers, buttons) = poll(&mut desktop);
        assert_eq!((&numbers[2..], &*buttons), (&[0, 0][..], "... ... ..."));
        desktop.key("Escape");
        assert!(desktop.finish().iter().all(|run| run.exit_code == Some(0)));
    });
}

#[test]
fn a_real_mouse_driver_reports_motion_and_clicks() {
    on_each(
        modes().into_iter().filter(|it| it.kind.boots_dos()),
        |machine| {
            let run = machine.run_clean(drivers("packets"));
            assert_eq!(
                run.stdout,
                "164 96 8 -8\n... ... ... polled\n164 96 0 0\n.PR ... ... polled\n"
            );
        },
    );
}

#[test]
fn absent_devices_are_no_error() {
    let machine = Machine::default().with("[sblaster]\nsbtype=none\n[dos]\nint33=false");
    let faults = Program::new(build("faults"));
    let runs = machine.run_clean_in(folder(), [drivers("tone"), drivers("mouse"), faults]);
    assert!(runs[0].stdout.starts_with("no Sound Blaster was found"));
    assert_within(&runs[0], "ticks", 0..=100);
    assert_eq!(runs[1].stdout, "no mouse\n");
    assert_eq!(runs[2].exit_code, Some(0));
}

#[test]
fn a_slow_source_costs_no_clock_ticks() {
    for irq in [5, 10] {
        on_each(dosbox_x_modes(), |machine| {
            let run = machine
                .with(&format!("[sblaster]\nirq={irq}"))
                .run(drivers("slow"));
            // 32 blocks of 344 frames at 22,050 Hz.
            assert_within(&run, "ticks", 508..=514);
        });
    }
}

#[test]
fn interrupts_go_on_while_dos_reads_the_disk() {
    let drive = folder();
    fs::write(drive.path().join("BIG.DAT"), vec![0; 100_000]).unwrap();
    on_each(dosbox_x_modes(), |machine| {
        let slow_disk = machine.with("[dos]\nhard drive data rate limit=200000");
        let run = slow_disk.run_clean_in(&drive, [drivers("disk")]).remove(0);
        // The read takes half a second and a little more.
        assert_within(&run, "clock", 512..=700);
        let clock = value(&run, "clock");
        let near = |hz: u32, slack| clock * hz / 1024 - slack..=clock * hz / 1024 + slack;
        assert_within(&run, "timer", near(4004, 20));
        assert_within(&run, "blocks", near(64, 2));
        assert_eq!(value(&run, "keys"), 64);
    });
}

#[test]
fn a_checksum_survives_heavy_load() {
    on_each(with_sound(Machine::matrix()), |machine| {
        let run = machine.run_clean(drivers("load"));
        let mut state = 13u64;
        let bytes = (0..20_000 * value(&run, "rounds")).map(|_| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            (state >> 56) as u8
        });
        let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
        let expected = crc.checksum(&bytes.collect::<Vec<_>>());
        assert_eq!(value(&run, "checksum"), expected);
        assert_eq!(value(&run, "keys"), value(&run, "typed"));
        for (name, least) in [("clock", 250), ("timer", 900), ("blocks", 15), ("keys", 55)] {
            assert!(value(&run, name) >= least, "too little load: {run}");
        }
    });
}
