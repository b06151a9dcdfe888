//! Builds what a target's folder holds: the standard library, the `test` crate and the runtime.

use super::{Toolchain, UNWINDING, folder_in, overlay};
use crate::files::fingerprint;
use crate::{build::messages_of, cargo, origin::Origin};
use anyhow::{Context, Result, ensure};
use ia32_dos_rt::target::{self, Target};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{fs, process::Command, thread};

/// The files of the `test` crate for a target without `std`.
const HARNESS: [(&str, &str); 3] = [
    ("runner.rs", include_str!("../../harness/runner.rs")),
    ("lib.rs", include_str!("../../harness/lib.rs")),
    ("heading.txt", include_str!("../../harness/heading.txt")),
];

/// That crate's manifest.
const MANIFEST: &str = r#"
cargo-features = ["profile-rustflags"]

[package]
name = "sysroot-shell"
edition = "2024"

[lib]
name = "test"
path = "lib.rs"

[workspace]
"#;

/// Without SSE, the standard library parses and rounds floats with x87 instructions. The two `cfg`s
/// select its portable code instead, and enable no instruction.
const RUSTFLAGS: [&str; 6] = [
    "-Zunstable-options",
    "-Zforce-unstable-if-unmarked",
    "-Cembed-bitcode=yes",
    "-Aexplicit_builtin_cfgs_in_flags",
    "--cfg=target_feature=\"sse\"",
    "--cfg=target_feature=\"sse2\"",
];

/// `no-asm` keeps `compiler_builtins` from taking those `cfg`s at their word.
const SETTINGS: [&str; 3] = [
    "-Zprofile-rustflags",
    r#"--config=profile.release.debug="line-tables-only""#,
    r#"--config=profile.release.build-override.rustflags=["--cfg", 'feature="no-asm"']"#,
];

/// What `std` adds to `core` and `alloc` mostly waits for DOS, so it is built for size.
const STD_SETTINGS: [&str; 8] = [
    "--no-default-features",
    // These are no part of a game, and set-up is sooner done with less optimising.
    "--config=profile.release.package.test.opt-level=1",
    "--config=profile.release.package.getopts.opt-level=1",
    "--config=profile.release.package.proc_macro.opt-level=0",
    r#"--config=profile.release.package.std.opt-level="s""#,
    "--config=profile.release.package.std.codegen-units=1",
    // With a unit for each routine, as the library has it, a 64-bit division takes half as long again.
    "--config=profile.release.package.compiler_builtins.codegen-units=1",
    // It would believe the `cfg`s too. With this one it uses no SSE2.
    r#"--config=profile.release.package.hashbrown.rustflags=["--cfg=miri"]"#,
];

/// The runtime as a static library, for programs that do not have it among their crates.
const RUNTIME_MANIFEST: &str = r#"
[package]
name = "dos_runtime"
edition = "2024"

[lib]
path = "lib.rs"
crate-type = ["staticlib"]

[workspace]

[profile.release]
debug = "line-tables-only"
opt-level = "s"
lto = true
codegen-units = 1

[dependencies]
"#;
const RUNTIME_SOURCE: &str = "#![no_std]\nia32_dos_rt::__panic_handler!();\n";

/// All that the libraries depend on, besides the compiler.
pub fn recipe(has_std: bool) -> String {
    let mut recipe = format!("{HARNESS:?}{MANIFEST}{RUSTFLAGS:?}{SETTINGS:?}");
    if has_std {
        recipe += &[
            &overlay::contents(),
            &STD_SETTINGS.concat(),
            RUNTIME_MANIFEST,
            target::SOURCE_ID,
        ]
        .concat();
    }
    fingerprint(recipe.as_bytes())
}

/// Builds one target's libraries into a sysroot of their own.
pub struct Builder<'a> {
    toolchain: &'a Toolchain,
    target: &'a Target,
    sysroot: PathBuf,
    work: PathBuf,
}

impl<'a> Builder<'a> {
    /// `work` is an empty folder on the toolchain's disk.
    pub fn new(toolchain: &'a Toolchain, target: &'a Target, work: &Path) -> Self {
        Self {
            toolchain,
            target,
            sysroot: work.join("sysroot"),
            work: work.join(target.name),
        }
    }

    /// Where the target's folder is put together.
    pub fn staged(&self) -> PathBuf {
        folder_in(&self.sysroot, self.target)
    }

    pub fn build(&self) -> Result<()> {
        let spec = self.toolchain.spec(self.target);
        self.begin(&spec)?;
        if !self.toolchain.has_std(self.target) {
            return self.build_core();
        }
        // What can unwind is larger even in a program that aborts, so it is a second sysroot.
        let unwinding = Self {
            sysroot: self.staged().join(UNWINDING),
            work: self.work.join(UNWINDING),
            ..*self
        };
        let mut spec: Value = serde_json::from_str(&spec)?;
        spec["panic-strategy"] = "unwind".into();
        spec["eh-frame-header"] = true.into();
        unwinding.begin(&spec.to_string())?;
        thread::scope(|scope| {
            let other = scope.spawn(|| unwinding.build_std(true));
            self.build_std(false)?;
            self.build_runtime()?;
            other.join().expect("a build panicked")
        })?;
        let (own, other) = (self.staged().join("lib"), unwinding.staged().join("lib"));
        fs::write(own.join("i386-dos.ld"), target::LINKER_SCRIPT)?;
        for name in ["i386-dos.ld", "libdos_runtime.a"] {
            fs::copy(own.join(name), other.join(name))?;
        }
        Ok(())
    }

    fn begin(&self, spec: &str) -> Result<()> {
        fs::create_dir_all(self.staged().join("lib"))?;
        fs::create_dir_all(&self.work)?;
        Ok(fs::write(self.staged().join("target.json"), spec)?)
    }

    fn build_core(&self) -> Result<()> {
        for (name, text) in HARNESS.into_iter().chain([("Cargo.toml", MANIFEST)]) {
            fs::write(self.work.join(name), text)?;
        }
        let real = (self.target.name == target::REAL.name).then_some("--cfg=dos_real");
        let flags = [&RUSTFLAGS[..], real.as_slice()].concat();
        let mut cargo = self.cargo(&self.work, &self.toolchain.library(), &flags);
        cargo.args(["-Zbuild-std=core,alloc", "-Zbuild-std-features="]);
        self.stage(cargo.args(SETTINGS), "")
    }

    fn build_std(&self, unwinds: bool) -> Result<()> {
        let copy = self.work.join("library");
        overlay::apply(&self.toolchain.library(), &copy, unwinds)?;
        let flags = [&RUSTFLAGS[..], &["-Awarnings"]].concat();
        let mut cargo = self.cargo(&copy.join("sysroot"), &copy, &flags);
        // Without this, `std` on a system that it does not know is unstable.
        cargo.env("RUSTC_BOOTSTRAP_SYNTHETIC_TARGET", "1");
        cargo.args(unwinds.then_some("--features=panic-unwind"));
        self.stage(cargo.args(SETTINGS).args(STD_SETTINGS), "")
    }

    fn build_runtime(&self) -> Result<()> {
        let (origin, package) = (Origin::find()?, &self.work.join("runtime"));
        let manifest = [
            RUNTIME_MANIFEST.into(),
            origin.dependency("ia32-dos-rt"),
            origin.patches(),
        ];
        fs::create_dir(package)?;
        fs::write(package.join("Cargo.toml"), manifest.join("\n"))?;
        fs::write(package.join("lib.rs"), RUNTIME_SOURCE)?;
        if let Origin::Checkout(root) = &origin {
            fs::copy(root.join("Cargo.lock"), package.join("Cargo.lock"))?;
        }
        let mut cargo = self.cargo(package, package, &RUSTFLAGS[..1]);
        self.stage(&mut cargo, "libdos_runtime")
    }

    /// A build of `package` against what is staged so far. `library` is the standard library's source.
    fn cargo(&self, package: &Path, library: &Path, flags: &[&str]) -> Command {
        let output = self.output();
        let mut cargo = cargo::command(".".as_ref());
        cargo.args([
            "build",
            "--release",
            "--message-format=json-render-diagnostics",
        ]);
        cargo.arg("--manifest-path").arg(package.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&output);
        cargo.args(["--target", self.target.name]);
        // Panic messages would otherwise carry this machine's paths into every program.
        let mut lines = self.toolchain.version.lines();
        let commit = lines.find_map(|line| line.strip_prefix("commit-hash: "));
        let own_flags = [
            format!("--sysroot={}", self.sysroot.display()),
            format!(
                "--remap-path-prefix={}=/rustc/{}/library",
                library.display(),
                commit.unwrap_or("unknown")
            ),
        ];
        let flags = [flags.join("\x1f"), own_flags.join("\x1f")].join("\x1f");
        cargo
            // A `build.build-dir` may be on another disk, and would keep what is built there.
            .env("CARGO_BUILD_BUILD_DIR", output)
            .env("CARGO_ENCODED_RUSTFLAGS", flags)
            .env("RUSTC_WRAPPER", "")
            .env("RUSTC_BOOTSTRAP", "1");
        cargo
    }

    fn output(&self) -> PathBuf {
        self.work.join("target")
    }

    /// Runs `cargo`, and stages the target's libraries whose names start with `prefix`.
    fn stage(&self, cargo: &mut Command, prefix: &str) -> Result<()> {
        let release = self.toolchain.release();
        let built = messages_of(cargo)
            .with_context(|| format!("the standard library did not build with {release}"))?;
        let (from, to) = (
            self.output().join(self.target.name),
            self.staged().join("lib"),
        );
        let mut count = 0;
        for files in built
            .iter()
            .flat_map(|message| message["filenames"].as_array())
        {
            let files = files.iter().flat_map(Value::as_str).map(Path::new);
            let files: Vec<_> = files.filter(|file| file.starts_with(&from)).collect();
            // rustc pairs an .rlib with its .rmeta by name, and cargo may drop the hash of one.
            let names = files.iter().flat_map(|file| file.file_stem());
            let name = names.max_by_key(|name| name.len()).unwrap_or_default();
            for file in files
                .iter()
                .filter(|_| name.to_string_lossy().starts_with(prefix))
            {
                let extension = file.extension().unwrap_or_default();
                fs::rename(file, to.join(name).with_extension(extension))?;
                count += 1;
            }
        }
        ensure!(
            count > 0,
            "cargo reported no library for {}",
            self.target.name
        );
        Ok(())
    }
}
