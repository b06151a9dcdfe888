//! `cargo dos package`.

use super::select::Select;
use anyhow::{Context, Result, ensure};
use cargo_dos::package::{Extra, Format, Game, OutFolder, Project, Settings, build_setup, names};
use cargo_dos::{progress, symbols::SymbolFile};
use clap::ValueEnum;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Programs that are already built, to ship together in place of the current project
    #[arg(value_name = "FILE.EXE", conflicts_with = "Select")]
    programs: Vec<PathBuf>,
    /// The folder to write to [default: dist, beside the game's Cargo.toml]
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Make only these
    #[arg(
        long,
        value_name = "FORMATS",
        value_delimiter = ',',
        ignore_case = true
    )]
    only: Vec<Format>,
    /// The title that players see
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The name of the outputs, and of a single program: up to 8 characters
    #[arg(long)]
    name: Option<String>,
    /// One more file or folder to ship
    #[arg(long, value_name = "PATH")]
    file: Vec<PathBuf>,
    /// Leave out SETUP.EXE
    #[arg(long)]
    no_setup: bool,
    #[command(flatten)]
    select: Select,
}

/// A program's name on DOS, and its file.
type Named = (String, PathBuf);

pub fn run(mut args: Args) -> Result<()> {
    args.select = args.select.preferring_release();
    let project = args.programs.is_empty();
    let project = project.then(|| Project::find(args.select.package.as_deref()));
    let project = project.transpose()?;
    let settings = args.settings(project.as_ref())?;

    let mut game = Game::new(settings.clone());
    for extra in &settings.files {
        game.add_extra(extra)?;
    }
    let mut programs = args.programs(&settings)?;
    for (name, file) in &programs {
        game.add_program(name, file)?;
    }
    if project.is_none() {
        describe(&mut game, &programs)?;
    }
    if settings.setup && !game.has_setup() {
        let setup = args.setup(&settings, project.as_ref());
        let setup = setup.context("cannot build SETUP.EXE, which --no-setup leaves out")?;
        game.add_program("SETUP", &setup)?;
        programs.push(("SETUP".into(), setup));
    }

    let home = project.as_ref().map_or("".as_ref(), Project::folder);
    let mut out = OutFolder::open(args.out.unwrap_or(home.join("dist")))?;
    let mut failed = Vec::new();
    for &format in Format::value_variants() {
        if !args.only.is_empty() && !args.only.contains(&format) {
            continue;
        }
        match out.write(&game, format) {
            Ok(paths) => paths.iter().for_each(|it| progress("Packaged", sized(it))),
            Err(error) => {
                let format = format!("{format:?}").to_lowercase();
                eprintln!("error: {format}: {error:#}");
                failed.push(format);
            }
        }
    }
    keep_symbols(&mut out, &programs)?;
    ensure!(failed.is_empty(), "not made: {}", failed.join(", "));
    Ok(())
}

impl Args {
    /// Also settles which of the project's programs is the game.
    fn settings(&mut self, project: Option<&Project>) -> Result<Settings> {
        let mut settings = if let Some(project) = project {
            let select = &mut self.select;
            select.package = Some(project.name().into());
            let program = match select.bin.as_ref().or(select.example.as_ref()) {
                Some(chosen) => chosen,
                None => select.bin.insert(project.game()?.into()),
            };
            project.settings(program)?
        } else {
            match &self.games()[..] {
                [only] => Settings::titled(&stem(only)),
                _ => Settings::titled(self.title.as_deref().unwrap_or("Games")),
            }
        };
        if let Some(title) = &self.title {
            settings.set_title(title).context("--title")?;
        }
        if let Some(name) = &self.name {
            settings.name = names::program_name(name).context("--name")?;
        }
        let extras = self.file.iter().cloned();
        (settings.files).extend(extras.map(|from| Extra { from, to: None }));
        settings.setup &= !self.no_setup;
        Ok(settings)
    }

    /// The given programs, but for a SETUP.EXE.
    fn games(&self) -> Vec<&PathBuf> {
        let is_game = |it: &&PathBuf| !stem(it).eq_ignore_ascii_case("setup");
        self.programs.iter().filter(is_game).collect()
    }

    fn programs(&self, settings: &Settings) -> Result<Vec<Named>> {
        if self.programs.is_empty() {
            return Ok(vec![(settings.name.clone(), self.select.program(None)?)]);
        }
        let name = |file: &PathBuf| match self.games() == [file] {
            true => settings.name.clone(),
            false => names::program_name_from(&stem(file)),
        };
        let programs = self.programs.iter();
        Ok(programs.map(|it| (name(it), it.clone())).collect())
    }

    fn setup(&mut self, settings: &Settings, project: Option<&Project>) -> Result<PathBuf> {
        let Some(own) = project.and_then(Project::own_setup) else {
            return build_setup(settings, project);
        };
        (self.select.bin, self.select.example) = (Some(own.into()), None);
        self.select.program(None)
    }
}

/// Finished programs take their part of the web page from the packages that they came from.
fn describe(game: &mut Game, programs: &[Named]) -> Result<()> {
    let projects = Project::all();
    for (name, file) in programs.iter().filter(|it| it.0 != "SETUP") {
        let sources = projects.iter();
        let sources = sources.filter_map(|it| Some((it, it.source_of(&stem(file))?)));
        if let [(project, program)] = sources.collect::<Vec<_>>()[..] {
            game.describe_program(name, project.settings(program)?);
            let manifest = project.folder().join("Cargo.toml");
            progress("Described", format!("{name} by {}", manifest.display()));
        }
    }
    Ok(())
}

/// Each build keeps its own file, because players send reports from old releases too.
fn keep_symbols(out: &mut OutFolder, programs: &[Named]) -> Result<()> {
    for (name, program) in programs {
        let Ok(symbols) = SymbolFile::of(program) else {
            let program = program.display();
            eprintln!("warning: {program} has no .sym file, which reading its crash reports needs");
            continue;
        };
        let id = symbols.build_id().map(|id| format!("-{id:08x}"));
        let name = format!("symbols/{name}{}.sym", id.unwrap_or_default());
        progress("Kept", out.keep(&name, &symbols.path)?.display());
    }
    Ok(())
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

fn sized(path: &Path) -> String {
    match path.metadata().ok().filter(|it| it.is_file()) {
        Some(file) => format!("{} ({} KB)", path.display(), file.len().div_ceil(1024)),
        None => path.display().to_string(),
    }
}
