//! The games, each on the machine that it is meant for.

use mode13::headless::Headless;
use mode13_emulator_tests::*;
use std::{fs, path::PathBuf};

struct Game {
    name: &'static str,
    play: fn() -> mode13::Result<mode13::ExitCode>,
    /// The speed at which it holds its rate.
    cycles: u32,
    rate: u32,
}

/// A game that is meant for this speed also gets that machine's slow video card.
const PERIOD_486: u32 = 23_880;

const GAMES: [Game; 4] = [
    Game {
        name: "gems",
        play: gems::play,
        cycles: 6000,
        rate: 70,
    },
    Game {
        name: "caverns",
        play: caverns::play,
        cycles: 12_000,
        rate: 70,
    },
    Game {
        name: "dungeon",
        play: dungeon::play,
        cycles: 6000,
        rate: 12,
    },
    Game {
        name: "vault",
        play: || vault::start()?.run(vault::TITLE),
        cycles: PERIOD_486,
        rate: 35,
    },
];

impl Game {
    fn recording(&self) -> Vec<u8> {
        let path: PathBuf = ["games", self.name, "tests", "WIN.REC"].iter().collect();
        fs::read(root().join(path)).unwrap()
    }

    fn machine(&self) -> Machine {
        let settings = format!("[dosbox]\nmemsize=4\n[cpu]\ncycles=fixed {}", self.cycles);
        match self.cycles {
            PERIOD_486 => Machine::default().with(&settings).on_isa(),
            _ => Machine::default().with(&settings),
        }
    }

    /// Runs it on a 386 with 4 MB, and fails unless it leaves that as it found it.
    fn run(&self, machine: Machine, args: &[&str]) -> (Run, TempDir) {
        let drive = folder();
        fs::write(drive.path().join("WIN.REC"), self.recording()).unwrap();
        let game = Program::new(build(self.name)).args(args.iter().copied());
        let boot = machine.boot(&drive);
        let boot = boot.program(probe()).program(game).program(probe());
        let deadline = std::time::Duration::from_secs(1800);
        let mut runs = boot.deadline(Some(deadline)).run().unwrap().runs;
        assert_eq!(runs[1].exit_code, Some(0), "{}: {}", self.name, runs[1]);
        assert_same_machine(&runs[0], &runs[2]);
        (runs.remove(1), drive)
    }

    fn replays_alike(&self) {
        let host = Headless::new().file("WIN.REC", self.recording());
        let host = host.args(["/REPLAY=WIN.REC"]).run(self.play);
        let is_telling = |line: &&str| line.contains("checksum") || line.contains("end screen");
        let expected = host.log.iter().map(String::as_str).filter(is_telling);
        let expected: Vec<_> = expected.collect();
        assert!(expected.contains(&"end screen") && expected.len() > 2);

        // The dynamic core keeps worse time, but is far quicker over so many instructions.
        let machine = match self.cycles {
            PERIOD_486 => self.machine().with("[cpu]\ncore=dynamic"),
            _ => self.machine(),
        };
        let (_, drive) = self.run(machine, &["/REPLAY=WIN.REC", "/LOG=LOG.TXT"]);
        let log = fs::read_to_string(drive.path().join("LOG.TXT")).unwrap();
        let found: Vec<_> = log.lines().filter(is_telling).collect();
        assert_eq!(found.len(), expected.len(), "{log}");
        for (dos, host) in found.iter().zip(expected) {
            assert!(dos.ends_with(host), "{dos} on DOS, and {host} on the host");
        }
    }

    /// The frames a second over the recording, or as many frames of it as given.
    fn measured_rate(&self, frames: u32) -> f64 {
        let frames = format!("/FRAMES={frames}");
        let (run, _) = self.run(self.machine(), &["/REPLAY=WIN.REC", &frames, "/TIMING"]);
        let (before, _) = run.stdout.split_once(" a second").unwrap();
        before.rsplit(' ').next().unwrap().parse().unwrap()
    }

    fn holds_its_rate(&self) {
        let rate = self.measured_rate(8 * self.rate);
        assert!(rate > 0.95 * f64::from(self.rate), "{rate}");
    }

    /// Returns the heap's peak in each span, in KB.
    fn played_at_random(&self, seconds: u32) -> Vec<u32> {
        let frames = format!("/FRAMES={}", seconds * self.rate);
        let (run, _) = self.run(self.machine(), &["/RANDOM=1", &frames, "/TIMING"]);
        print!("--- {}, at random\n{}", self.name, run.stdout);
        let (_, peaks) = run.stdout.rsplit_once("KB:").unwrap();
        let peaks = peaks.split_whitespace().map(|it| it.parse().unwrap());
        peaks.collect()
    }

    fn soak(&self) {
        let peaks = self.played_at_random(30 * 60);
        let (early, late) = peaks.split_at(peaks.len() / 2);
        // A picture that is first drawn late still gets its code made.
        let allowed = early.iter().max().unwrap() + 8;
        assert!(late.iter().all(|&peak| peak <= allowed), "{peaks:?}");
    }
}

macro_rules! for_each_game {
    ($($name:ident = $index:literal),*) => {$(
        mod $name {
            const GAME: &super::Game = &super::GAMES[$index];

            #[test]
            fn the_recording_ends_the_same_on_dos_and_on_the_host() {
                GAME.replays_alike();
            }

            #[test]
            fn the_recording_starts_at_the_games_own_rate() {
                GAME.holds_its_rate();
            }

            #[test]
            fn half_a_minute_of_random_input_ends_cleanly() {
                assert!(GAME.played_at_random(30).iter().all(|&peak| peak < 2048));
            }

            #[test]
            #[ignore = "it takes minutes: `make soak` runs it"]
            fn half_an_hour_of_random_input_takes_no_more_memory() {
                GAME.soak();
            }
        }
    )*};
}

for_each_game!(
    gems_game = 0,
    caverns_game = 1,
    dungeon_game = 2,
    vault_game = 3
);

#[test]
#[ignore = "it takes half a minute: `make soak` runs it"]
fn vault_averages_35_frames_a_second_on_the_period_486() {
    let rate = GAMES[3].measured_rate(100_000);
    assert!(rate >= 35.0, "{rate}");
}

#[test]
fn each_game_keeps_to_the_volumes_of_setup() {
    for game in &GAMES {
        let drive = folder();
        let heard = |percent: u8| {
            let config = format!("SoundVolume={percent}\nMusicVolume={percent}");
            fs::write(drive.path().join("CONFIG.INI"), config).unwrap();
            // The title's music, and the effects of its menu.
            let program = Program::new(build(game.name))
                .key(900, "down")
                .key(1100, "enter");
            let program = program.args([format!("/FRAMES={}", 2 * game.rate)]);
            let machine = Machine::default().with(&format!("[cpu]\ncycles=fixed {}", game.cycles));
            let runs = machine.run_in(&drive, [program.record_audio()]);
            loudness(&runs[0].audio().unwrap(), Channel::Left)
        };
        let [full, half, none] = [100, 50, 0].map(heard);
        println!("{}: {full} at 100%, {half} at 50%, {none} at 0%", game.name);
        assert!((0.4..0.6).contains(&(half / full)) && none < full / 1000.0);
    }
}

#[test]
fn ctrl_break_at_the_name_prompt_keeps_the_score_and_the_name() {
    let keys = ["enter", "space", "escape", "up", "enter", "a", "l"];
    let times = [1400, 2300, 3200, 4100, 5000, 6700, 7100].into_iter();
    let gems = Program::new(build("gems"));
    let gems = times
        .zip(keys)
        .fold(gems, |gems, (at_ms, key)| gems.key(at_ms, key));
    let (drive, machine) = (
        folder(),
        Machine::default().with("[cpu]\ncycles=fixed 6000"),
    );
    let runs = machine.run_in(&drive, [gems.key(8000, "ctrl+break")]);
    assert_eq!(runs[0].exit_code, Some(130), "{}", runs[0]);
    let mut scores = Vec::new();
    Headless::new().folder(drive.path()).run(|| {
        let table = mode13::storage::HighScores::load("GEMS.TOP", "three of a kind")?;
        scores = table.entries().to_vec();
        Ok(mode13::ExitCode::SUCCESS)
    });
    assert!(scores.len() == 1 && scores[0].name == "AL", "{scores:?}");
}

#[test]
fn all_three_fit_on_one_floppy() {
    let sizes = ["gems", "caverns", "dungeon"].map(|name| fs::metadata(build(name)).unwrap().len());
    let sectors: u64 = sizes.iter().map(|size| size.div_ceil(512)).sum();
    assert!(sectors * 512 <= 1_457_664, "{sizes:?}");
}
