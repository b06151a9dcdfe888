//! The options and the output of Rust's test harness, for a test program that runs on DOS.

use super::machine::deadline;
use super::signals::{EXIT_INTERRUPTED, catch_signals};
use anyhow::Result;
use cargo_dos::Boot;
use cargo_dos::testing::{Event, Suite, Test};
use clap::Parser;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{env, path::Path};

const DEFAULT_DEADLINE: Duration = Duration::from_secs(60);
const EXIT_FAILED: u8 = 101;
const GREEN: u8 = 32;
const RED: u8 = 31;
const YELLOW: u8 = 33;

/// Runs the tests of one program inside DOS
#[derive(Parser)]
#[command(
    name = "cargo test --",
    no_binary_name = true,
    args_override_self = true
)]
struct Options {
    /// Run only the tests whose names contain one of these
    filters: Vec<String>,
    /// Match whole names
    #[arg(long)]
    exact: bool,
    /// Leave out the tests whose names contain this; may be repeated
    #[arg(long, value_name = "FILTER")]
    skip: Vec<String>,
    /// List the tests, and run none
    #[arg(long)]
    list: bool,
    /// Run only the ignored tests
    #[arg(long, conflicts_with = "include_ignored")]
    ignored: bool,
    /// Run the ignored tests too
    #[arg(long)]
    include_ignored: bool,
    /// Show what each test prints, as it goes
    #[arg(long, visible_alias = "nocapture")]
    no_capture: bool,
    /// Show what the tests that passed printed
    #[arg(long)]
    show_output: bool,
    /// Print a character for each test, not a line
    #[arg(short, long)]
    quiet: bool,
    /// `terse` is the same as --quiet
    #[arg(long, value_parser = ["pretty", "terse"], default_value = "pretty")]
    format: String,
    /// When to use colour
    #[arg(long, value_parser = ["auto", "always", "never"], default_value = "auto")]
    color: String,
    /// Write each golden picture in place of comparing it [env: MODE13_BLESS=1]
    #[arg(long)]
    bless: bool,
    /// Fail a test after this long, or never if 0 [default: 60]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u64>,
    /// DOS runs one at a time.
    #[arg(long, hide = true)]
    test_threads: Option<u32>,
}

/// Returns the exit code.
pub fn run(path: &Path, args: &[String], boot: Boot, timeout: Option<u64>) -> Result<u8> {
    let mut options = Options::parse_from(args);
    options.quiet |= options.format == "terse";
    let (started, interrupted) = (Instant::now(), catch_signals()?);
    let suite = Suite {
        path,
        boot,
        deadline: deadline(options.timeout.or(timeout), Some(DEFAULT_DEADLINE)),
        bless: options.bless || mode13_golden::is_blessing(),
        interrupted: &interrupted,
    };
    match options.run(&suite, started) {
        Err(_) if interrupted.load(Ordering::Relaxed) => Ok(EXIT_INTERRUPTED),
        outcome => outcome,
    }
}

/// Unlike `print!`, this lets a reader leave early.
fn say(text: &str) {
    let mut out = io::stdout();
    (out.write_all(text.as_bytes()).and_then(|()| out.flush())).ok();
}

fn count(number: usize) -> String {
    format!("{number} test{}", if number == 1 { "" } else { "s" })
}

/// Prints the output of each test that has any, and then all their names.
fn print_section(heading: &str, tests: &[(String, String)]) {
    say(&format!("\n{heading}:\n\n"));
    for (name, output) in tests.iter().filter(|it| !it.1.is_empty()) {
        say(&format!("---- {name} stdout ----\n{output}\n"));
    }
    say(&format!("\n{heading}:\n"));
    tests.iter().for_each(|it| say(&format!("    {}\n", it.0)));
}

impl Options {
    fn selects(&self, test: &Test) -> bool {
        let matches = |filter: &String| match self.exact {
            true => test.name == *filter,
            false => test.name.contains(filter),
        };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skip.iter().any(matches)
            && (!self.ignored || test.ignored.is_some())
    }

    fn is_ignored(&self, test: &Test) -> bool {
        test.ignored.is_some() && !self.ignored && !self.include_ignored
    }

    fn run(&self, suite: &Suite, started: Instant) -> Result<u8> {
        let (tests, left_out): (Vec<_>, Vec<_>) =
            suite.list()?.into_iter().partition(|it| self.selects(it));
        if self.list {
            (tests.iter()).for_each(|it| say(&format!("{}: test\n", it.name)));
            if !self.quiet {
                say(&format!("\n{}, 0 benchmarks\n", count(tests.len())));
            }
            return Ok(0);
        }

        say(&format!("\nrunning {}\n", count(tests.len())));
        let (ignored, tests): (Vec<_>, Vec<_>) =
            tests.into_iter().partition(|it| self.is_ignored(it));
        for test in &ignored {
            let reason = test.ignored.iter().filter(|it| !it.is_empty());
            let reason: String = reason.map(|it| format!(", {it}")).collect();
            self.print_name(test);
            self.print_verdict(&format!("ignored{reason}"), "i", YELLOW);
        }
        let (mut passed, mut failed, mut output) = (Vec::new(), Vec::new(), String::new());
        suite.run(&tests, |test, event| match event {
            Event::Started => self.print_name(test),
            Event::Printed(text) if self.no_capture => say(text),
            Event::Printed(text) => output += text,
            Event::Ended(Ok(())) => {
                self.print_verdict("ok", ".", GREEN);
                passed.push((test.name.clone(), std::mem::take(&mut output)));
            }
            Event::Ended(Err(reason)) => {
                self.print_verdict("FAILED", "F", RED);
                failed.push((test.name.clone(), std::mem::take(&mut output) + &reason));
            }
        })?;

        if self.show_output {
            print_section("successes", &passed);
        }
        let (result, code) = if failed.is_empty() {
            (self.paint("ok", GREEN), 0)
        } else {
            print_section("failures", &failed);
            (self.paint("FAILED", RED), EXIT_FAILED)
        };
        say(&format!(
            "\ntest result: {result}. {} passed; {} failed; {} ignored; 0 measured; \
             {} filtered out; finished in {:.2}s\n\n",
            passed.len(),
            failed.len(),
            ignored.len(),
            left_out.len(),
            started.elapsed().as_secs_f64(),
        ));
        Ok(code)
    }

    fn print_name(&self, test: &Test) {
        let expects_panic = test.should_panic.is_some() && !self.is_ignored(test);
        let mode = if expects_panic { " - should panic" } else { "" };
        if !self.quiet {
            say(&format!("test {}{mode} ... ", test.name));
        }
    }

    fn print_verdict(&self, long: &str, short: &str, colour: u8) {
        match self.quiet {
            true => say(&self.paint(short, colour)),
            false => say(&(self.paint(long, colour) + "\n")),
        }
    }

    fn paint(&self, text: &str, colour: u8) -> String {
        let is_welcome = io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none();
        match (&*self.color, is_welcome) {
            ("always", _) | ("auto", true) => format!("\x1b[{colour}m{text}\x1b[0m"),
            _ => text.into(),
        }
    }
}
