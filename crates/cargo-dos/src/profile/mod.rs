//! A sampling profile of a program that runs in DOSBox-X.

mod sampler;
mod stacks;

pub use sampler::TICKS_PER_SECOND;
pub use stacks::Activity;

use crate::files;
use crate::symbols::{SymbolFile, Symbols};
use anyhow::{Context, Result, ensure};
use inferno::flamegraph;
use mode13_harness::Boot;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::{env, fs, time::Duration};
use tempfile::{TempDir, TempPath};

/// A copy of a program with the sampler in it, and the place for its samples.
pub struct Profiler {
    file: SymbolFile,
    copy: TempPath,
    folder: TempDir,
}

/// Where the time went, in ticks of the sampler's clock.
#[derive(Debug, Default)]
pub struct Profile {
    /// All of it.
    pub ticks: u32,
    /// By kind of work.
    pub activities: BTreeMap<Activity, u32>,
    /// How often interrupts were off for longer than the sampler can count.
    pub overruns: u32,
    /// By stack, outermost function first.
    stacks: BTreeMap<Vec<String>, u32>,
}

/// One function's ticks.
#[derive(Debug, Default)]
pub struct Row<'a> {
    /// The function, or an [`Activity`]'s label.
    pub name: &'a str,
    /// In its own code.
    pub own: u32,
    /// With all that it calls.
    pub total: u32,
}

impl Profiler {
    /// Prepares to profile `exe`, which has its symbols beside it and is not changed.
    pub fn new(exe: &Path) -> Result<Self> {
        let file = SymbolFile::of(exe)?;
        let image = sampler::add_to(&files::read(exe)?, &Symbols::new(&file)?)?;
        let folder = TempDir::with_prefix("cargo-dos").context("cannot make a temporary folder")?;
        // A program in the current folder expects its files beside it.
        let here = env::current_dir()?.canonicalize()?;
        let copy = if exe.canonicalize()?.parent() == Some(&here) {
            let mut name = tempfile::Builder::new();
            name.prefix("PROF").rand_bytes(4).suffix(".EXE");
            name.tempfile_in(here)?.into_temp_path()
        } else {
            TempPath::try_from_path(folder.path().join(exe.file_name().unwrap_or_default()))?
        };
        fs::write(&copy, image)?;
        Ok(Self { file, copy, folder })
    }

    /// The program to run in place of the original.
    pub fn program(&self) -> &Path {
        &self.copy
    }

    /// Gives a machine the hardware that the sampler uses.
    pub fn equip(&self, boot: Boot) -> Result<Boot> {
        let log = self.log();
        let log = log.to_str().filter(|it| !it.contains(char::is_control));
        let log = log.context("set TMPDIR to a folder with a plainer name")?;
        Ok(boot.settings(&format!("{}{log}", sampler::SETTINGS)))
    }

    /// Reads the samples taken after the first `skip` of emulated time.
    pub fn finish(&self, skip: Duration) -> Result<Profile> {
        let log = fs::File::open(self.log()).context("no samples: profiling needs DOSBox-X")?;
        let skip = (skip.as_secs_f64() * TICKS_PER_SECOND) as u32;
        let (mut profile, mut samples, mut elapsed) = (Profile::default(), HashMap::new(), 0);
        for line in BufReader::new(log).split(b'\n') {
            if let Some((sample, ticks)) = sampler::parse(&line?) {
                elapsed += ticks;
                if elapsed > skip {
                    *samples.entry(sample).or_insert(0) += ticks;
                    profile.overruns += u32::from(ticks > sampler::MAX_TICKS);
                }
            }
        }
        ensure!(
            elapsed > 0,
            "no samples: the program ended within 2 ms, or runs under another DPMI host"
        );
        ensure!(elapsed > skip, "the program ended within the time to skip");

        let symbols = Symbols::new(&self.file)?;
        let mut namer = stacks::Namer::new(&symbols);
        for (sample, ticks) in samples {
            let (activity, names) = namer.stack(&sample);
            profile.ticks += ticks;
            *profile.activities.entry(activity).or_default() += ticks;
            *profile.stacks.entry(names).or_default() += ticks;
        }
        Ok(profile)
    }

    fn log(&self) -> PathBuf {
        self.folder.path().join("samples.log")
    }
}

impl Profile {
    /// A row for each function, by name.
    pub fn functions(&self) -> Vec<Row<'_>> {
        let mut rows = BTreeMap::<_, Row>::new();
        for (names, &ticks) in &self.stacks {
            // A recursive function counts once.
            for name in names.iter().collect::<BTreeSet<_>>() {
                let row = rows.entry(name).or_default();
                row.name = name;
                row.total += ticks;
                row.own += if names.last() == Some(name) { ticks } else { 0 };
            }
        }
        rows.into_values().collect()
    }

    /// A line for each stack, as flame graph tools take them.
    pub fn folded(&self) -> String {
        let line = |(names, ticks): (&Vec<String>, _)| {
            // An array type has the separator in it.
            let names: Vec<_> = names.iter().map(|it| it.replace(';', ",")).collect();
            format!("{} {ticks}\n", names.join(";"))
        };
        self.stacks.iter().map(line).collect()
    }

    /// An SVG picture, which zooms and searches in a browser.
    pub fn flame_graph(&self, title: &str) -> Result<Vec<u8>> {
        let mut options = flamegraph::Options::default();
        options.title = title.into();
        options.deterministic = true;
        let mut svg = Vec::new();
        flamegraph::from_lines(&mut options, self.folded().lines(), &mut svg)?;
        Ok(svg)
    }
}
