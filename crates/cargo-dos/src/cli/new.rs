//! `cargo dos new`.

use anyhow::{Context, Result};
use cargo_dos::origin::Origin;
use cargo_dos::setup::{self, Status};
use cargo_dos::template;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make it in
    path: PathBuf,
    /// What it is called [default: the folder's name]
    #[arg(long, visible_alias = "title")]
    name: Option<String>,
    /// Take the engine from this copy of it [default: where this tool was installed from]
    #[arg(long, value_name = "FOLDER")]
    engine: Option<PathBuf>,
    /// Start no git repository
    #[arg(long)]
    no_git: bool,
}

pub fn run(args: Args) -> Result<()> {
    let origin = match &args.engine {
        Some(folder) => Origin::in_folder(&path::absolute(folder)?)
            .with_context(|| format!("{} is not a copy of mode13", folder.display()))?,
        None => Origin::find()?,
    };
    let folder = dunce::canonicalize(&args.path).or_else(|_| path::absolute(&args.path))?;
    let own_name = folder
        .file_name()
        .map(|it| it.to_string_lossy().into_owned());
    let title = args
        .name
        .or(own_name)
        .context("say what the game is called with --name")?;
    let note = template::create(&folder, &title, &origin)?;
    if !args.no_git && !git(&folder, "rev-parse") {
        git(&folder, "init");
    }

    let package = template::package_name(&title);
    eprintln!("     Created `{package}` in {}", folder.display());
    if let Some(note) = note {
        eprintln!("note: {note}");
    }
    if origin.is_local() {
        eprintln!(
            "note: it takes the engine from this machine. To build it on another, point \
             Cargo.toml and .github/workflows/ci.yml at a git repository of the engine."
        );
    }
    eprintln!(
        "\nTo play it:\n    cd {}",
        shell_words::quote(&args.path.to_string_lossy())
    );
    if !matches!(setup::status(), Ok(Status::Current)) {
        eprintln!("    cargo dos setup");
    }
    eprintln!("    cargo run");
    Ok(())
}

/// Whether it worked. A game needs no git.
fn git(folder: &Path, subcommand: &str) -> bool {
    let mut git = Command::new("git");
    git.arg(subcommand).current_dir(folder);
    let status = git.stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.is_ok_and(|it| it.success())
}
