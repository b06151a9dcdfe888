//! Which program a subcommand works on.

use anyhow::Result;
use cargo_dos::Build;
use std::path::{Path, PathBuf};

/// Cargo's options for choosing what to build.
#[derive(clap::Args)]
#[command(next_help_heading = "What to build")]
pub struct Select {
    /// The package, if a workspace has several
    #[arg(short, long, value_name = "NAME")]
    pub package: Option<String>,
    /// The program, if the package has several
    #[arg(long, value_name = "NAME")]
    pub bin: Option<String>,
    /// An example of the package, in place of its program
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    pub example: Option<String>,
    /// Features to turn on
    #[arg(short = 'F', long, value_name = "NAMES")]
    pub features: Option<String>,
    /// Build with the release profile
    #[arg(short, long)]
    pub release: bool,
    /// Build with this profile
    #[arg(long, value_name = "NAME", conflicts_with = "release")]
    pub profile: Option<String>,
}

impl Select {
    /// The same, with the release profile unless another is chosen.
    pub fn preferring_release(mut self) -> Self {
        self.release = self.profile.is_none();
        self
    }

    /// The options as cargo takes them.
    pub fn cargo_args(&self) -> Vec<String> {
        let options = [
            ("package", &self.package),
            ("bin", &self.bin),
            ("example", &self.example),
            ("features", &self.features),
            ("profile", &self.profile),
        ];
        let given = options.into_iter();
        let given = given.filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?)));
        let release = self.release.then(|| "--release".into());
        given.chain(release).collect()
    }

    /// `file` if there is one, or else the .EXE of the project in the current folder, built now.
    pub fn program(&self, file: Option<&Path>) -> Result<PathBuf> {
        self.program_with(file, &[])
    }

    /// The same, with more arguments for cargo.
    pub fn program_with(&self, file: Option<&Path>, more: &[String]) -> Result<PathBuf> {
        if let Some(file) = file {
            return Ok(file.into());
        }
        Build::only(&Build::new(".").args(self.cargo_args()).args(more).run()?)
    }
}

/// Takes the .EXE off the front of a command, if it is there.
pub fn split_command(command: &[String]) -> (Option<&Path>, &[String]) {
    let is_exe = |it: &String| it.to_lowercase().ends_with(".exe") && !it.contains('=');
    match command {
        [first, rest @ ..] if is_exe(first) => (Some(first.as_ref()), rest),
        _ => (None, command),
    }
}
