//! Running the `#[test]` functions of a DOS program.
//!
//! Each is one start of the program, and many share a boot. Only a hang or a reset takes another.

use super::list::{self, Test};
use crate::crash;
use anyhow::{Context, Result, bail};
use ia32_dos_rt::{cp437, process};
use mode13_golden::Claim;
use mode13_harness::{Boot, Program, Run, Running};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, path::Path, thread};

/// Each test gets a copy of the program, so this bounds the disk that one boot takes.
const MAX_COPIED_BYTES: u64 = 128 << 20;
const MAX_TESTS_PER_BOOT: u64 = 1000;
/// The exit codes with which a `test` crate gives its verdict.
const PANICKED_AS_EXPECTED: u8 = 50;
const FAILED: u8 = 51;

/// A test program, and how to run it.
pub struct Suite<'a> {
    /// The .EXE.
    pub path: &'a Path,
    /// The machine, with no program yet.
    pub boot: Boot,
    /// The host time that each test may take.
    pub deadline: Option<Duration>,
    /// Whether pictures replace their golden files.
    pub bless: bool,
    /// Ends the run with an error once it is set.
    pub interrupted: &'a AtomicBool,
}

/// What happens to a test, in this order.
pub enum Event<'a> {
    /// It is the next.
    Started,
    /// It printed this.
    Printed(&'a str),
    /// It passed, or failed for a reason that is empty if its output has given it.
    Ended(Result<(), String>),
}

impl Suite<'_> {
    /// Its tests, in the order of their names.
    pub fn list(&self) -> Result<Vec<Test>> {
        let mut listed = None;
        // A deadline that suits the tests may be too short for the emulator to start.
        let deadline = Some(Boot::DEFAULT_DEADLINE);
        self.run_in_one_boot(&[self.program(0)], deadline, |_, run, end| {
            if end.is_some() {
                listed = Some(list::parse(&run.output));
            }
        })?;
        let listed = listed.context("it did not run").flatten();
        listed.with_context(|| self.path.display().to_string())
    }

    /// Runs each of `tests`, whatever becomes of the others.
    pub fn run(&self, mut tests: &[Test], mut report: impl FnMut(&Test, Event)) -> Result<()> {
        let size = fs::metadata(self.path)?.len().max(1);
        let per_boot = (MAX_COPIED_BYTES / size).clamp(1, MAX_TESTS_PER_BOOT) as usize;
        while !tests.is_empty() {
            let program = |test: &Test| self.program(test.number);
            let programs: Vec<_> = tests.iter().take(per_boot).map(program).collect();
            let mut printed = None;
            let done = self.run_in_one_boot(&programs, self.deadline, |index, run, end| {
                let test = &tests[index];
                if printed.is_none() {
                    report(test, Event::Started);
                }
                let known = printed.replace(run.output.len()).unwrap_or(0);
                report(test, Event::Printed(&run.output[known..]));
                if let Some(end) = end {
                    let verdict = end.and_then(|code| self.judge(test, run, code));
                    report(test, Event::Ended(verdict));
                    printed = None;
                }
            })?;
            tests = &tests[done..];
        }
        Ok(())
    }

    /// Number 0 lists the tests, and any other runs one.
    fn program(&self, number: usize) -> Program {
        Program::new(self.path).args([format!("@{number}")])
    }

    /// Shows `watch` each program as it goes, and last with its exit code or why it has none.
    /// Returns how many have so ended, which is at least one.
    fn run_in_one_boot(
        &self,
        programs: &[Program],
        deadline: Option<Duration>,
        mut watch: impl FnMut(usize, &Run, Option<Result<u8, String>>),
    ) -> Result<usize> {
        let boot = self.boot.clone().deadline(None).turbo();
        let boot = boot.settings("[dos]\nhard drive data rate limit=0");
        let mut running = programs.iter().cloned().fold(boot, Boot::program).start()?;
        let (mut index, mut started) = (0, Instant::now());
        while !self.interrupted.load(Ordering::Relaxed) {
            let is_over = running.poll(|_, _| {})?.is_some();
            while let Some(code) = running.runs()[index].exit_code {
                watch(index, &running.runs()[index], Some(Ok(code)));
                (index, started) = (index + 1, Instant::now());
                if index == programs.len() {
                    return Ok(index);
                }
            }
            let cause = match deadline.filter(|&limit| started.elapsed() > limit) {
                _ if is_over => Some("note: the machine reset or the emulator closed\n".into()),
                Some(limit) => Some(format!(
                    "note: stopped after {limit:?}; --timeout or CARGO_DOS_TIMEOUT changes the limit\n"
                )),
                None => None,
            };
            let has_ended = cause.is_some();
            watch(index, &running.runs()[index], cause.map(Err));
            if has_ended {
                return Ok(index + 1);
            }
            thread::sleep(Running::POLL_INTERVAL);
        }
        bail!("interrupted")
    }

    fn judge(&self, test: &Test, run: &Run, code: u8) -> Result<(), String> {
        let mismatches = self.check_pictures(run);
        // On the host a mismatch is a panic. The harness cannot judge one that does not unwind.
        let panic = match code {
            _ if !mismatches.is_empty() => Some(&*mismatches),
            process::PANICKED => Some(panic_message(&run.stderr)),
            _ => None,
        };
        let note = match (&test.should_panic, panic, code) {
            (None, None, 0) | (Some(_), None, PANICKED_AS_EXPECTED) => return Ok(()),
            (Some(expected), Some(message), _) => {
                if message.contains(expected) || message.contains(&as_dos_shows(expected)) {
                    return Ok(());
                }
                format!("note: panic did not contain expected string {expected:?}\n")
            }
            (Some(_), None, 0) => "note: test did not panic as expected\n".into(),
            (_, _, 0 | FAILED | process::PANICKED | process::FAULTED) => String::new(),
            _ => format!("note: the test ended with exit code {code}\n"),
        };
        let backtrace = crash::explain(self.path, &run.stderr).unwrap_or_default();
        Err(backtrace + &mismatches + &note)
    }

    /// Returns an account of each golden picture that differs.
    fn check_pictures(&self, run: &Run) -> String {
        let records = run.file(mode13_golden::RECORDS).unwrap_or_default();
        let (mut rest, mut account) = (&records[..], String::new());
        while !rest.is_empty() {
            let Some(claim) = Claim::take(&mut rest) else {
                return account + "note: a picture is damaged\n";
            };
            if let Err(problem) = claim.check(self.bless) {
                account += &format!("failed at {}:\n{problem}\n", claim.place);
            }
        }
        account
    }
}

/// What stands between the place of a panic and its backtrace.
fn panic_message(stderr: &str) -> &str {
    let report = stderr.rsplit_once("panicked at ").map_or("", |it| it.1);
    let rest = report.split_once('\n').map_or("", |it| it.1);
    rest.rsplit_once("\nbacktrace:").map_or(rest, |it| it.0)
}

fn as_dos_shows(text: &str) -> String {
    let shown = |it| cp437::encode(it).map_or('?', cp437::decode);
    text.chars().map(shown).collect()
}
