//! Settings, scores and saves, on DOS.

use mode13_emulator_tests::{Cpu, Machine, Memory, Package, Program, Run, folder, on_each, root};
use std::fs;

fn programs(lines: &[&str]) -> Vec<Program> {
    let exe = Package::new("engine").bin("storage").build();
    let program = |line: &&str| Program::new(&exe).args(line.split(' '));
    lines.iter().map(program).collect()
}

fn printed(runs: &[Run]) -> String {
    let output = |run: &Run| run.stdout.clone() + &run.stderr;
    runs.iter().map(output).collect()
}

fn machines() -> Vec<Machine> {
    let mut machines = Machine::emulators();
    machines.extend(
        Machine::matrix()
            .into_iter()
            .filter(|it| it.name == "freedos-bare"),
    );
    machines
}

#[test]
fn what_is_saved_is_loaded_by_the_next_run() {
    on_each(machines(), |machine| {
        let drive = folder();
        let lines = [
            "C: save one",
            "C: save two",
            "C: save three /REPLAY=X",
            "C: load",
        ];
        let runs = machine.run_in(&drive, programs(&lines));
        assert_eq!(
            printed(&runs),
            "one Joy B\ntwo Joy B\nthree Joy B\ntwo Joy B\n"
        );
        let files = fs::read_dir(&drive).unwrap();
        let mut names: Vec<_> = files.map(|it| it.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names, ["GAME.INI", "GAME.TOP", "GAME00.SAV"]);
    });
}

#[test]
fn a_full_or_protected_floppy_keeps_the_last_good_copy() {
    let (machine, drive) = (Machine::dosbox_x(Memory::Xms, Cpu::I386), folder());
    let run = |commands: &[&str], lines: &[&str]| {
        let boot = machine
            .boot(&drive)
            .settings("[dos]\nfloppy drive data rate limit=0");
        let boot = commands.iter().fold(boot, |boot, line| boot.command(line));
        let boot = programs(lines)
            .into_iter()
            .fold(boot, |boot, it| boot.program(it));
        printed(&boot.run().unwrap().runs)
    };
    let refused = |cause: &str| {
        let files = ["GAME.INI", "GAME.TOP", "GAME00.SAV"];
        files.map(|file| format!("A:{file}: {cause}\n")).concat() + "one Joy B\n"
    };
    let commands = ["imgmake A.IMG -t fd_360", "imgmount a A.IMG -t floppy"];
    let full = run(&commands, &["A: save one", "A: fill", "A: save two"]);
    assert_eq!(full, format!("one Joy B\n{}", refused("the disk is full")));
    let protected = run(&["imgmount a A.IMG -t floppy -ro"], &["A: save three"]);
    assert_eq!(protected, refused("the disk is write-protected"));
}

#[test]
fn a_name_that_dos_would_cut_short_opens_no_other_file() {
    let exe = Package::new("engine").bin("loose").build();
    let sound = root().join("crates/cargo-dos/template/assets/chime.wav");
    let long = [
        "explosion1.wav",
        "explosio.wave",
        "soundfiles\\a.wav",
        "explosio.wav.old",
    ];
    let refusal = |name| {
        format!("{name}: not a DOS path (8.3 names, code page 437, 127 characters in all)\n")
    };
    on_each(machines(), |machine| {
        let drive = folder();
        fs::create_dir(drive.path().join("SOUNDFIL")).unwrap();
        for name in ["EXPLOSIO.WAV", "SOUNDFIL/A.WAV"] {
            fs::copy(&sound, drive.path().join(name)).unwrap();
        }
        let program = Program::new(&exe).args(long).args(["explosio.wav"]);
        let runs = machine.run_in(&drive, [program]);
        assert_eq!(printed(&runs), long.map(refusal).concat() + "loaded\n");
    });
}
