//! `cargo dos watch`: keeping a running game up to date with its sources.
//!
//! The game reads its resources from a pack that is made here, and records its input. For new code
//! it exits, and is started again in the same emulator, where it replays that input.

mod drive;
mod files;
mod project;

use crate::build::{Build, Failed};
use crate::{Boot, End, Program, Report, Running, Stream, crash, progress};
use anyhow::Result;
use drive::Drive;
use files::{Files, Role};
use ia32_dos_rt::process::INTERRUPTED;
use mode13_convert::Pack;
use mode13_formats::manifest::Kind;
use mode13_formats::watch::{DRIVE, News};
use project::Built;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use tempfile::TempDir;

/// A game that takes longer to make way for a new build has hung, and its emulator is replaced.
const PATIENCE: Duration = Duration::from_secs(4);
/// The most lines of a message that cover the game.
const PROBLEM_LINES: usize = 4;

/// Makes the program to run from the path of its .EXE.
pub type Launch = Box<dyn Fn(&Path) -> Program>;

/// A project, and its game if that is running.
pub struct Watch {
    /// Dropped before the drive that it has mounted.
    game: Option<Game>,
    folder: PathBuf,
    build: Build,
    boot: Boot,
    launch: Launch,
    drive: Drive,
    cache: TempDir,
    files: Files,
    built: Option<Built>,
    /// A build that has just ended, and when it began. The game may have ended meanwhile.
    finished: Option<(Result<Built>, SystemTime)>,
    /// The resources that the running program was built with.
    names: BTreeSet<(u32, String)>,
    assets: BTreeSet<PathBuf>,
    /// Why the latest build failed, and why the latest packing did.
    problems: [Option<String>; 2],
    /// When the latest edit was noticed.
    edited: Instant,
}

struct Game {
    running: Running,
    /// Whether it follows orders, as a program without the engine does not.
    listens: bool,
    /// When it was told to start again, until it has.
    ordered: Option<Instant>,
}

const BUILDING: usize = 0;
const PACKING: usize = 1;

impl Watch {
    /// How long to sleep between calls of [`poll`](Self::poll). A file must rest for that long.
    pub const POLL_INTERVAL: Duration = Duration::from_millis(30);

    /// Builds `package`, or the one in `folder`, and starts it. If it does not compile, it starts
    /// when it does. Unless it `replays`, a new build starts from the beginning.
    pub fn start(
        folder: &Path,
        package: Option<&str>,
        cargo_args: Vec<String>,
        boot: Boot,
        launch: Launch,
        replays: bool,
    ) -> Result<Self> {
        let (folder, drive) = (
            dunce::canonicalize(folder)?,
            Drive::new(replays, boot.cycles())?,
        );
        let feature = project::feature(&folder, package)?;
        // DOSBox-X would take as long over each read as a disk of the time.
        let boot = boot.settings("[dos]\nhard drive data rate limit=0");
        let mut watch = Self {
            game: None,
            build: Build::new(&folder).args(cargo_args).args(feature),
            folder,
            boot: boot.mount(DRIVE, drive.path())?,
            launch,
            drive,
            cache: TempDir::new()?,
            files: Files::default(),
            built: None,
            finished: None,
            names: BTreeSet::new(),
            assets: BTreeSet::new(),
            problems: [None, None],
            edited: Instant::now(),
        };
        let since = SystemTime::now();
        match project::build(&watch.build) {
            Err(error) if !error.is::<Failed>() => return Err(error),
            built => watch.take_build(built, since)?,
        }
        Ok(watch)
    }

    /// Acts on edits, and passes the game's output to `sink`. Returns the report of the last run
    /// once the player has ended it.
    pub fn poll(&mut self, sink: impl FnMut(Stream, &str)) -> Result<Option<Report>> {
        let ended = self.game.as_mut().map(|game| game.running.poll(sink));
        let ended = ended.transpose()?.flatten();
        self.hear()?;
        if let Some(report) = ended
            && let Some(report) = self.take_ending(report)?
        {
            return Ok(Some(report));
        }
        if let Some((built, since)) = self.finished.take() {
            self.take_build(built, since)?;
        }
        let ordered = self.game.as_ref().and_then(|game| game.ordered);
        if ordered.is_some_and(|since| since.elapsed() > PATIENCE) {
            progress("Restarting", "the emulator, as the game does not answer");
            self.boot()?;
        }

        let edits = self.files.take_edits();
        if !edits.is_empty() {
            self.edited = Instant::now();
        }
        let mut must_build = edits.contains(&Role::Code);
        if edits.contains(&Role::Asset) {
            must_build |= self.repack()?;
        }
        if must_build {
            let since = SystemTime::now();
            self.finished = Some((project::build(&self.build), since));
        }
        if edits.contains(&Role::Loose) {
            // A DOSBox lists a folder only once, and would miss a new file.
            self.boot()?;
        }
        Ok(None)
    }

    /// Starts the game from the beginning.
    pub fn restart(&mut self) -> Result<()> {
        self.edited = Instant::now();
        self.drive.orders.play += 1;
        self.start_again()
    }

    /// Shows the assets as they are now. Returns whether that takes a build.
    fn repack(&mut self) -> Result<bool> {
        let Some(pack) = self.pack()? else {
            return Ok(false);
        };
        // The code may name a resource that has gone.
        if names(&pack) != self.names {
            return Ok(true);
        }
        self.drive.put(&pack)?;
        let has_failed = self.problems[BUILDING].is_some();
        match self.game {
            None if !has_failed => self.boot()?,
            Some(Game { listens: false, .. }) => return Ok(true),
            _ => self.send_orders()?,
        }
        Ok(has_failed)
    }

    /// `None` if there is no manifest, or it has a fault, which is then shown.
    fn pack(&mut self) -> Result<Option<Pack>> {
        let since = SystemTime::now();
        let Some((built, manifest)) =
            (self.built.as_ref()).and_then(|it| Some((it, it.manifest.as_ref()?)))
        else {
            (self.assets, self.problems[PACKING]) = Default::default();
            self.files.set(Role::Asset, BTreeSet::new(), since);
            return Ok(None);
        };
        match mode13_convert::pack_cached(manifest, self.cache.path(), false) {
            Ok(pack) => {
                let sources = pack.sources.iter().filter(|it| !built.makes(it));
                (self.assets, self.problems[PACKING]) = (sources.cloned().collect(), None);
                self.files.set(Role::Asset, self.assets.clone(), since);
                Ok(Some(pack))
            }
            Err(error) => {
                eprintln!("error: {error}");
                self.fail(PACKING, Role::Asset, error.to_string(), since)?;
                Ok(None)
            }
        }
    }

    fn take_build(&mut self, built: Result<Built>, since: SystemTime) -> Result<()> {
        let built = match built {
            Ok(built) => built,
            Err(error) => {
                eprintln!("error: {error:#}");
                for path in project::culprits(&error) {
                    self.files.add(Role::Code, path, since);
                }
                return self.fail(BUILDING, Role::Code, project::summary(&error), since);
            }
        };
        let is_new = self
            .built
            .as_ref()
            .is_none_or(|old| old.image != built.image);
        let old = self.built.replace(built);
        match self.pack()? {
            Some(pack) => {
                self.names = names(&pack);
                self.drive.put(&pack)?;
            }
            None if self.problems[PACKING].is_none() => self.drive.orders.pack = 0,
            // An asset was spoilt during the build, which its mending repeats.
            None => {
                self.problems[BUILDING] = self.problems[PACKING].clone();
                self.built = old.or(self.built.take());
                return Ok(());
            }
        }
        self.problems[BUILDING] = None;
        let built = self.built.as_ref().expect("it has just been set");
        self.files.set(Role::Code, built.code(&self.assets), since);
        match &self.game {
            Some(_) if !is_new => return self.send_orders(),
            Some(game) => game.running.replace(&built.image)?,
            None => {}
        }
        self.drive.orders.build += 1;
        self.start_again()
    }

    /// Shows a problem. Any file may be the one that mends it, so all are watched until then.
    fn fail(&mut self, stage: usize, role: Role, text: String, since: SystemTime) -> Result<()> {
        self.problems[stage] = Some(text);
        // The game saves its own files at the top.
        let is_source = |path: &PathBuf| {
            let has = |extension: &str| path.extension() == Some(extension.as_ref());
            path.parent() != Some(&self.folder) || path.is_dir() || has("rs") || has("toml")
        };
        let is_known = |path: &PathBuf| role == Role::Code && self.assets.contains(path);
        for path in project::walk(&self.folder).skip(1).filter(is_source) {
            if !is_known(&path) {
                self.files.add(role, path, since);
            }
        }
        let text = match self.game {
            Some(_) => "for a fix, while the old game goes on",
            None => "for a fix",
        };
        progress("Waiting", text);
        self.send_orders()
    }

    fn send_orders(&mut self) -> Result<()> {
        let problem = self.problems[PACKING].as_ref();
        let problem = problem.or(self.problems[BUILDING].as_ref());
        let folder = self.folder.join("").display().to_string();
        let problem = problem.map_or(String::new(), |it| it.replace(&folder, ""));
        let lines: Vec<_> = problem.lines().take(PROBLEM_LINES).collect();
        self.drive.orders.problem = lines.join("\n");
        self.drive.send_orders()
    }

    /// Has the latest program take over, in the same window if it can.
    fn start_again(&mut self) -> Result<()> {
        match &mut self.game {
            Some(game) if game.listens => game.ordered = Some(Instant::now()),
            _ => return self.boot(),
        }
        self.send_orders()
    }

    fn boot(&mut self) -> Result<()> {
        self.game = None;
        self.hear()?;
        self.send_orders()?;
        if let Some(built) = &self.built {
            let program = (self.launch)(&built.program).repeatable();
            self.game = Some(Game {
                running: self.boot.clone().program(program).start()?,
                listens: false,
                ordered: None,
            });
        }
        Ok(())
    }

    fn hear(&mut self) -> Result<()> {
        for line in self.drive.take_news()?.lines() {
            match News::decode(line) {
                News::Started => {
                    if let Some(game) = &mut self.game {
                        (game.listens, game.ordered) = (true, None);
                    }
                }
                News::Needs(pack) => self.drive.keep(pack),
                News::Read(path) => {
                    let path = path.strip_prefix("C:\\").unwrap_or(path);
                    let found = mode13_convert::find_file(&self.folder.join("any"), path);
                    // For a file that is missing, its folder tells when it comes.
                    let missing = || self.folder.join(path.replace('\\', "/")).with_file_name("");
                    let path = found.unwrap_or_else(|_| missing());
                    self.files.add(Role::Loose, path, SystemTime::now());
                }
                News::Said(verb @ ("Showing" | "Resumed"), text) => {
                    let seconds = self.edited.elapsed().as_secs_f32();
                    progress(verb, format_args!("{text} ({seconds:.2}s)"));
                }
                News::Said(verb, text) => progress(verb, text),
            }
        }
        Ok(())
    }

    /// Returns the report if it is the player who has ended the game.
    fn take_ending(&mut self, report: Report) -> Result<Option<Report>> {
        let (game, run) = (self.game.take(), &report.runs[0]);
        let (listens, is_old) =
            game.map_or_else(Default::default, |it| (it.listens, it.ordered.is_some()));
        match run.exit_code {
            Some(0 | INTERRUPTED) if listens && !is_old => return Ok(Some(report)),
            None if report.end != End::Finished => return Ok(Some(report)),
            // Either it ended before it could make way, or the new build ended before it listened.
            _ if is_old => self.boot()?,
            code => {
                let explained = self
                    .built
                    .as_ref()
                    .and_then(|it| crash::explain(&it.program, &run.stderr));
                eprint!("{}", explained.unwrap_or_default());
                let code = code.unwrap_or_default();
                progress(
                    "Waiting",
                    format_args!("for an edit, or Enter: the exit code was {code}"),
                );
            }
        }
        Ok(None)
    }
}

fn names(pack: &Pack) -> BTreeSet<(u32, String)> {
    let named = pack.index.entries.iter().filter(|it| !it.name.is_empty());
    named
        .map(|it| (Kind::bit(it.kind), it.name.clone()))
        .collect()
}
