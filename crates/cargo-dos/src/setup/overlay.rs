//! Makes a copy of the standard library's source into one for DOS.

use crate::cargo;
use anyhow::{Context, Result};
use std::{fs, path::Path};

/// The releases of Rust whose source the edits fit, and that have passed the tests of `std`.
pub const RELEASES: [&str; 1] = ["1.95"];

macro_rules! platform {
    ($($name:literal),* $(,)?) => {
        [
            ("core/src/sync/atomic/dos.rs", include_str!("../../std/atomic.rs")),
            ("test/src/dos.rs", include_str!("../../harness/libtest.rs")),
            ("test/src/runner.rs", include_str!("../../harness/runner.rs")),
            ("test/src/heading.txt", include_str!("../../harness/heading.txt")),
            $((concat!("std/src/sys/pal/dos/", $name), include_str!(concat!("../../std/dos/", $name)))),*
        ]
    };
}

/// New files, by their path in the copy.
#[rustfmt::skip]
const FILES: &[(&str, &str)] = &platform![
    "alloc.rs", "env.rs", "error.rs", "fs/file.rs", "fs/metadata.rs",
    "fs/mod.rs", "futex.rs", "mod.rs", "os.rs", "panic.rs", "path.rs",
    "process/mod.rs", "process/pipe.rs", "process/status.rs", "runtime.rs", "stdio.rs",
    "thread.rs", "thread_local.rs", "time.rs",
];

/// How a file is changed, at the first place that has the text.
#[derive(Debug)]
enum Edit {
    /// A first arm for the next `cfg_select!`, which is how the library chooses a platform.
    Arm(&'static str),
    Append(&'static str),
    Replace(&'static str),
}
use Edit::{Append, Arm, Replace};

#[rustfmt::skip]
const EDITS: &[(&str, &str, Edit)] = &[
    ("core/src/sync/atomic.rs", "use crate::{fmt, intrinsics};", Replace("use crate::fmt; mod dos; use dos as intrinsics;")),
    // The thread that is waited for runs only if this one yields.
    ("core/src/hint.rs", "pub fn spin_loop() {", Append(r#"unsafe extern "Rust" { safe fn __dos_yield_now(); } return __dos_yield_now();"#)),
    // A 386 has no CPUID.
    ("std_detect/src/detect/mod.rs", "", Arm(r#"#[path = "os/other.rs"] mod os;"#)),
    ("std/src/panicking.rs", "pub fn panic_handler(info: &core::panic::PanicInfo<'_>) -> ! {",
        Append("crate::sys::panic::handle(info) } pub fn panic_handler_with_hook(info: &core::panic::PanicInfo<'_>) -> ! {")),
    ("std/src/panicking.rs", "static FIRST_PANIC: Atomic<bool> = AtomicBool::new(true);", Append("return crate::sys::panic::write_backtrace(err);")),
    ("std/src/panicking.rs", "drop(HOOK.replace(Hook::Custom(hook)));", Append("crate::sys::panic::use_hook();")),
    ("std/src/panicking.rs", "let prev = mem::take(&mut *hook).into_box();", Append("crate::sys::panic::use_hook();")),
    ("std/src/sys/pal/mod.rs", "", Arm("mod dos; pub use self::dos::*;")),
    ("std/src/sys/alloc/mod.rs", "", Arm("")),
    ("std/src/sys/args/mod.rs", "", Arm("mod common; pub use {common::Args, super::pal::os::args};")),
    ("std/src/sys/env/mod.rs", "", Arm("mod common; pub use {common::Env, super::pal::env::*};")),
    ("std/src/sys/env/common.rs", "pub(super) fn new", Replace("pub fn new")),
    ("std/src/sys/env_consts.rs", "cfg_unordered! {", Append(ENV_CONSTS)),
    ("std/src/sys/exit.rs", "pub fn exit(", Arm("super::runtime::exit(code as u8)")),
    ("std/src/sys/fs/mod.rs", "", Arm("use super::pal::fs as imp;")),
    ("std/src/sys/io/error/mod.rs", "", Arm("pub use crate::sys::pal::error::*;")),
    ("std/src/sys/io/mod.rs", "mod is_terminal {", Arm("pub use crate::sys::pal::stdio::is_terminal;")),
    ("std/src/sys/path/mod.rs", "", Arm("mod windows_prefix; pub use {super::pal::path::*, windows_prefix::parse_prefix};")),
    ("std/src/sys/process/mod.rs", "", Arm("use super::pal::process as imp; pub use env::CommandEnv;")),
    ("std/src/sys/random/mod.rs", "", Arm("mod unsupported; pub use unsupported::fill_bytes;")),
    ("std/src/sys/random/mod.rs", "pub fn hashmap_random_keys() -> (u64, u64) {", Append("return super::pal::hashmap_random_keys();")),
    ("std/src/sys/stdio/mod.rs", "", Arm("pub use super::pal::stdio::*;")),
    ("std/src/sys/sync/condvar/mod.rs", "", Arm("mod futex; pub use futex::Condvar;")),
    ("std/src/sys/sync/mutex/mod.rs", "", Arm("mod futex; pub use futex::Mutex;")),
    ("std/src/sys/sync/once/mod.rs", "", Arm("mod futex; pub use futex::{Once, OnceState};")),
    ("std/src/sys/sync/rwlock/mod.rs", "", Arm("mod futex; pub use futex::RwLock;")),
    ("std/src/sys/sync/thread_parking/mod.rs", "", Arm("mod futex; pub use futex::Parker;")),
    ("std/src/sys/thread/mod.rs", "", Arm("pub use super::pal::thread::*;")),
    ("std/src/sys/thread_local/mod.rs", "pub(crate) mod key {", Arm("mod racy; pub(super) use {crate::sys::pal::thread_local::*, racy::LazyKey};")),
    ("std/src/sys/time/mod.rs", "", Arm("use super::pal::time as imp;")),
    ("test/src/lib.rs", "#![feature(staged_api)]", Append("#![feature(linkage)]")),
    ("test/src/lib.rs", "mod cli;", Append("mod dos; mod runner;")),
    ("test/src/lib.rs", "pub fn test_main_static(tests: &[&TestDescAndFn]) {", Append("dos::serve_runner(tests);")),
];

/// Further edits, for the copy that unwinds.
#[rustfmt::skip]
const UNWINDING_EDITS: &[(&str, &str, Edit)] = &[
    ("unwind/src/lib.rs", "", Arm("mod libunwind; pub use libunwind::*;")),
    ("panic_unwind/Cargo.toml", "[dependencies]", Append(UNWINDER)),
    ("panic_unwind/src/lib.rs", "", Arm(r#"#[path = "gcc.rs"] mod imp; extern crate unwinding;"#)),
    // It keeps the control words of SSE and of the FPU, which a 386 lacks.
    (UNWINDER_X86, "stmxcsr [esp + 36]\n        fnstcw [esp + 40]", Replace("")),
    (UNWINDER_X86, "ldmxcsr [edx + 36]\n            fldcw [edx + 40]", Replace("")),
];
const UNWINDER_X86: &str = "../vendor/unwinding/src/unwinder/arch/x86.rs";
const UNWINDER: &str = r#"
unwinding = { path = "../../vendor/unwinding", default-features = false, features = [
    "rustc-dep-of-std", "unwinder", "personality", "fde-gnu-eh-frame-hdr"
] }"#;
/// Has cargo fetch the release of the unwinder that those edits fit.
const FETCHING_MANIFEST: &str = r#"
package = { name = "unwinder", edition = "2024" }
lib = { path = "lib.rs" }
dependencies = { unwinding = { version = "=0.2.8", default-features = false } }
workspace = {}
"#;

const ENV_CONSTS: &str = r#"#[cfg(all())] pub mod os {
    pub const FAMILY: &str = "";
    pub const OS: &str = "dos";
    pub const DLL_PREFIX: &str = "";
    pub const DLL_SUFFIX: &str = "";
    pub const DLL_EXTENSION: &str = "";
    pub const EXE_SUFFIX: &str = ".exe";
    pub const EXE_EXTENSION: &str = "exe";
}"#;

/// All that the copy depends on, besides the source.
pub fn contents() -> String {
    format!("{FILES:?}{EDITS:?}{UNWINDING_EDITS:?}{FETCHING_MANIFEST}")
}

/// `copy` is a new folder on the same disk as `library`. The unwinder is put beside it.
pub fn apply(library: &Path, copy: &Path, unwinds: bool) -> Result<()> {
    link_tree(library, copy)?;
    if unwinds {
        fetch_unwinder(&copy.with_file_name("")).context("cannot fetch the unwinder")?;
    }
    for (name, text) in FILES {
        let path = copy.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    for (name, anchor, edit) in EDITS
        .iter()
        .chain(UNWINDING_EDITS.iter().filter(|_| unwinds))
    {
        let path = copy.join(name);
        let edited = edit.apply(&fs::read_to_string(&path)?, anchor);
        let edited = edited.with_context(|| format!("{name} is not as this tool knows it"))?;
        // It is a link to the original.
        fs::remove_file(&path)?;
        fs::write(path, edited)?;
    }
    Ok(())
}

fn fetch_unwinder(folder: &Path) -> Result<()> {
    let manifest = folder.join("unwinder").join("Cargo.toml");
    fs::create_dir(manifest.with_file_name(""))?;
    fs::write(&manifest, FETCHING_MANIFEST)?;
    let mut cargo = cargo::command(".".as_ref());
    cargo.args(["vendor", "--respect-source-config", "--manifest-path"]);
    cargo::answer(cargo.arg(manifest).arg(folder.join("vendor"))).map(drop)
}

impl Edit {
    fn apply(&self, text: &str, anchor: &str) -> Option<String> {
        const SELECT: &str = "cfg_select! {";
        let (before, after) = text.split_at(text.find(anchor)?);
        let (old, new) = match self {
            Arm(arm) => (SELECT, format!("{SELECT} true => {{ {arm} }}")),
            Append(more) => (anchor, format!("{anchor} {more}")),
            Replace(new) => (anchor, (*new).into()),
        };
        let edited = || before.to_owned() + &after.replacen(old, &new, 1);
        after.contains(old).then(edited)
    }
}

fn link_tree(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            link_tree(&from, &to)?;
        // Cargo may write the lock file.
        } else if from.ends_with("Cargo.lock") || fs::hard_link(&from, &to).is_err() {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
