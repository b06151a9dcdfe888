//! The DOS API, on both targets.

use mode13_emulator_tests::{Machine, Package, Program, Run, build, folder, on_each};
use std::{fs, path::PathBuf, process::Command};

fn both_targets(bin: &str) -> [PathBuf; 2] {
    ["i386-dos", "i386-dos16"].map(|target| {
        let package = Package::new("runtime").bin(bin);
        package.target(target).build()
    })
}

#[track_caller]
fn assert_printed(run: &Run, stdout: &str) {
    assert_eq!((run.exit_code, &*run.stdout), (Some(0), stdout), "{run}");
}

#[test]
fn the_smallest_programs_are_small() {
    for (name, limit) in [("hello", 16 * 1024), ("hello16", 2 * 1024)] {
        let exe = build(name);
        let size = fs::metadata(&exe).unwrap().len();
        assert!(size <= limit, "{name} takes {size} bytes");
        on_each(Machine::emulators(), |machine| {
            let run = machine.run_clean(Program::new(&exe));
            assert!(run.exit_code == Some(0) && run.stdout.starts_with("Hello from Rust"));
        });
    }
}

#[test]
fn files_folders_and_exit_actions_work_everywhere() {
    let exes = both_targets("dosapi")
        .into_iter()
        .zip(both_targets("files"));
    let mut machines = Machine::matrix();
    machines.push(Machine::dosbox());
    on_each(machines, |machine| {
        let checks = ["mem", "int24", "undo", "undo-panic"];
        let programs = exes.clone().flat_map(|(exe, files)| {
            let others = checks.map(|check| Program::new(&exe).args([check]));
            [Program::new(files)].into_iter().chain(others)
        });
        let runs = machine.run_clean_in(folder(), programs);
        for [files, mem, int24, undo, panic] in runs.as_chunks().0 {
            let mut entries: Vec<_> = files.stdout.lines().collect();
            entries.sort();
            assert_eq!(entries, ["A.SAV 5 false", "OLD 0 true"]);
            assert_eq!(files.exit_code, Some(0));
            assert_printed(mem, "");
            assert_printed(int24, "3\n");
            for (run, code) in [(undo, 42), (panic, 101)] {
                assert_eq!(run.stdout, "undo 2\nundo 3\nundo 1\n");
                assert_eq!(run.exit_code, Some(code));
            }
            assert!(panic.stderr.contains("dosapi.rs:") && panic.stderr.contains("on purpose"));
        }
    });
}

#[test]
fn arguments_environment_and_text_arrive_intact() {
    for exe in both_targets("dosapi") {
        on_each(Machine::emulators(), |machine| {
            let drive = folder();
            fs::create_dir(drive.path().join("SUB")).unwrap();
            let program = Program::new(&exe).args(["env", "a b", "", "say \"é\"", "/X=<|>"]);
            let boot = machine.boot(&drive).command("set GREETING=a=b c");
            let report = boot.command("cd sub").program(program).run().unwrap();
            let expected = "<a b>\n<>\n<say \"é\">\n</X=<|>>\na=b c\nC:\\SUB\ncafé ░▒▓ ╔═╗ ?\n";
            assert_printed(&report.runs[0], expected);
        });
    }
}

#[test]
fn errors_are_reported_and_change_nothing() {
    for exe in both_targets("dosapi") {
        let drive = folder();
        fs::write(drive.path().join("SAVEGAME.DAT"), "old").unwrap();
        let attempts = [["open", "Q:\\A.TXT"], ["create", "savegame10.dat"]];
        let programs = attempts.map(|args| Program::new(&exe).args(args));
        let runs = Machine::default().run_in(&drive, programs);
        assert_eq!(runs[0].stderr, "Error: no such file or folder\n");
        assert!(runs[1].stderr.contains("8.3"));
        assert!(runs.iter().all(|run| run.exit_code == Some(1)));
        assert_eq!(fs::read(drive.path().join("SAVEGAME.DAT")).unwrap(), b"old");
    }
}

#[test]
fn standard_input_is_read_from_a_file_or_the_keyboard() {
    for exe in both_targets("dosapi") {
        let drive = folder();
        fs::copy(&exe, drive.path().join("API.EXE")).unwrap();
        fs::write(drive.path().join("IN.TXT"), b"caf\x82\r\n\r\nlast").unwrap();
        let typed = Program::new(&exe).args(["lines"]).key(300, "h");
        let typed = typed.key(600, "enter").key(900, "x");
        let report = Machine::default()
            .boot(&drive)
            .command("API lines <IN.TXT >OUT.TXT")
            .program(typed.clone().key(1200, "c-c"))
            .program(typed.key(1200, "c-break"))
            .run()
            .unwrap();
        let output = fs::read(drive.path().join("OUT.TXT")).unwrap();
        assert_eq!(output, b"ready\r\n<caf\x82>\r\n<>\r\n<last>\r\n");
        for run in &report.runs {
            assert!(run.stdout.contains("<h>\n") && !run.stdout.contains("<x"));
            assert_eq!(run.exit_code, Some(130), "{run}");
        }
    }
}

#[test]
fn logs_reach_a_file_and_a_serial_port() {
    for exe in both_targets("dosapi") {
        let drive = folder();
        // The emulator starts in the drive's folder.
        let machine = Machine::default().with("[serial]\nserial1=file file:SERIAL.LOG");
        let runs = machine.run_clean_in(&drive, [Program::new(&exe).args(["log"])]);
        assert_printed(&runs[0], "");
        for name in ["GAME.LOG", "SERIAL.LOG"] {
            let log = fs::read(drive.path().join(name)).unwrap();
            assert_eq!(log, b"INFO level 3\r\nWARN d\x82j\x85 vu\r\n", "{name}");
        }
    }
}

#[test]
fn the_date_and_time_are_those_of_dos() {
    for exe in both_targets("dosapi") {
        let drive = folder();
        let boot = Machine::default().boot(&drive);
        let boot = boot.command("time 17:05:30");
        let report = boot.program(Program::new(exe).args(["now"])).run().unwrap();
        let (date, time) = report.runs[0].stdout.split_once(' ').unwrap();
        assert!(time.starts_with("17:05:"), "{time}");
        let today = Command::new("date").arg("+%F").output().unwrap().stdout;
        assert_eq!(date, String::from_utf8(today).unwrap().trim());
    }
}

#[test]
fn a_real_mode_stack_overflow_is_reported() {
    let package = Package::new("runtime").bin("dosapi").target("i386-dos16");
    let exe = package.build();
    let mut machines = Machine::emulators();
    machines.extend(Machine::extra("bochs-bare"));
    on_each(machines, |machine| {
        let ways = ["fits", "large", "huge", "few", "endless"];
        let programs = ways.map(|how| Program::new(&exe).args(["stack", how]));
        let runs = machine.run_clean_in(folder(), programs);
        assert_printed(&runs[0], "cleaned up\n");
        for run in &runs[1..] {
            assert_eq!((&*run.stdout, run.exit_code), ("cleaned up\n", Some(255)));
            assert_eq!(run.stderr, "stack overflow\n");
        }
    });
}
