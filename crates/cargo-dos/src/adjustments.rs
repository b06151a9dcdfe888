//! Changes to how other people's crates are compiled for DOS.

use anyhow::{Context, Result};
use ia32_dos_rt::target::PROTECTED;
use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

struct Adjustment {
    /// The crate, as rustc knows it.
    name: &'static str,
    /// An argument that rustc must have.
    when: Option<&'static str>,
    /// Part of an argument by which the user has chosen otherwise.
    unless: Option<&'static str>,
    without_cfgs: &'static [&'static str],
    flags: &'static [&'static str],
    /// Old and new text, replaced throughout a copy of the source.
    edits: &'static [Edit],
}
type Edit = (&'static str, &'static str);

const NONE: Adjustment = Adjustment {
    name: "",
    when: None,
    unless: None,
    without_cfgs: &[],
    flags: &[],
    edits: &[],
};

const ADJUSTMENTS: &[Adjustment] = &[
    // It takes an x86 without SSE to have an FPU, whatever its features.
    Adjustment {
        name: "libm",
        when: Some("x86_no_sse"),
        without_cfgs: &["x86_no_sse", "arch_enabled"],
        flags: &[
            "-Aexplicit_builtin_cfgs_in_flags",
            r#"--cfg=target_feature="sse2""#,
        ],
        ..NONE
    },
    // From 0.3 on, this has it ask the runtime.
    Adjustment {
        name: "getrandom",
        when: Some(PROTECTED.name),
        unless: Some(r#"getrandom_backend=""#),
        flags: &[r#"--cfg=getrandom_backend="custom""#],
        ..NONE
    },
    // 0.2 can call the same function, and that leaves its own name to a user's.
    Adjustment {
        name: "getrandom",
        when: Some(PROTECTED.name),
        unless: Some(r#"feature="custom""#),
        flags: &[r#"--cfg=feature="custom""#],
        edits: &[("__getrandom_custom", "__getrandom_v03_custom")],
        ..NONE
    },
    // 0.1 has no way to ask, and otherwise only fails.
    Adjustment {
        name: "getrandom",
        when: Some(PROTECTED.name),
        edits: &[
            (r#"cfg(feature = "dummy")"#, "cfg(all())"),
            (
                "imp::getrandom_inner(dest)\n}",
                r#"extern "Rust" { fn __getrandom_v03_custom(to: *mut u8, len: usize) -> Result<(), Error>; }
            unsafe { __getrandom_v03_custom(dest.as_mut_ptr(), dest.len()) } }"#,
            ),
        ],
        ..NONE
    },
    // It takes every x86 to have the instruction of that name.
    Adjustment {
        name: "cmov",
        edits: PORTABLE,
        ..NONE
    },
    // Its seed is an `Instant`, which counts from the program's start and so repeats between runs.
    Adjustment {
        name: "fastrand",
        edits: &[(
            "Instant::now().hash(",
            "(Instant::now(), std::time::SystemTime::now()).hash(",
        )],
        ..NONE
    },
];

/// Signs of SIMD code that a crate chooses at run time. LLVM crashes on it, since the target has no
/// vector registers, so any crate that has one and is not listed above is made [`PORTABLE`].
const SIMD_SIGNS: [&str; 2] = ["target_feature(enable", "is_x86_feature_detected!"];
/// Gives a crate the code that it has for unknown processors. No flag can unset a `target_arch`.
const PORTABLE: &[Edit] = &[
    (r#"target_arch = "x86""#, r#"target_arch = "386""#),
    (r#"target_arch="x86""#, r#"target_arch="386""#),
];

/// Other arguments for rustc, if the crate that these build for DOS needs any.
///
/// A failure ends the process, which is standing in for rustc.
pub(crate) fn apply(args: &[&str]) -> Option<Vec<String>> {
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let adjusted = adjust(args, package.as_deref()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        process::exit(1)
    });
    (adjusted != args).then_some(adjusted)
}

fn adjust(args: &[&str], package: Option<&Path>) -> Result<Vec<String>> {
    let value = |flag| Some(args.windows(2).find(|pair| pair[0] == flag)?[1]);
    let name = value("--crate-name").unwrap_or_default();
    let rows = || ADJUSTMENTS.iter().filter(|row| row.name == name);
    let mut adjusted: Vec<_> = args.iter().map(|&arg| arg.to_owned()).collect();
    let mut edits = Vec::new();
    for row in rows() {
        let is_part = |part| args.iter().any(|arg| arg.contains(part));
        if row.when.is_none_or(|arg| args.contains(&arg)) && !row.unless.is_some_and(is_part) {
            remove_cfgs(&mut adjusted, |cfg| row.without_cfgs.contains(&cfg));
            adjusted.extend(row.flags.iter().map(|&flag| flag.to_owned()));
            edits.extend(row.edits);
        }
    }

    // Cargo caps the lints of only what it fetched. It would miss a change to other source.
    let package = package.filter(|_| value("--cap-lints").is_some());
    let (Some(package), Some(out)) = (package, value("--out-dir")) else {
        return Ok(adjusted);
    };
    let is_root = |arg: &&&str| arg.ends_with(".rs") && Path::new(arg).starts_with(package);
    let Some(&root) = args.iter().find(is_root) else {
        return Ok(adjusted);
    };
    let files = list(package).with_context(|| format!("cannot list {}", package.display()))?;
    // Its tests do not count.
    let folder = Path::new(root).with_file_name("");
    let sources = files.iter().filter(|file| file.starts_with(&folder));
    let sources: Vec<_> = sources.filter_map(|file| rust_source(file)).collect();
    let has = |part: &str| sources.iter().any(|text| text.contains(part));
    if rows().next().is_none() && SIMD_SIGNS.into_iter().any(has) {
        edits.extend(PORTABLE);
        remove_cfgs(&mut adjusted, names_simd);
    }
    if edits.iter().any(|(old, _)| has(old)) {
        let hash = args
            .iter()
            .find_map(|arg| arg.strip_prefix("extra-filename="));
        let copy = Path::new(out).join(format!("{name}{}.src", hash.unwrap_or_default()));
        let in_copy = |path: &Path| anyhow::Ok(copy.join(path.strip_prefix(package)?));
        for file in &files {
            let to = in_copy(file)?;
            copy_edited(file, &to, &edits)
                .with_context(|| format!("cannot copy {} to {}", file.display(), to.display()))?;
        }
        if let Some(arg) = adjusted.iter_mut().find(|arg| *arg == root) {
            *arg = in_copy(Path::new(root))?.to_string_lossy().into();
        }
    }
    Ok(adjusted)
}

fn remove_cfgs(args: &mut Vec<String>, is_unwanted: impl Fn(&str) -> bool) {
    let is_match = |pair: &[String]| pair[0] == "--cfg" && is_unwanted(&pair[1]);
    while let Some(at) = args.windows(2).position(is_match) {
        args.drain(at..at + 2);
    }
}

/// Whether this is a `cfg` such as `has_avx512`, from a build script that saw an x86.
fn names_simd(cfg: &str) -> bool {
    let is_simd = |word: &str| {
        ["sse", "ssse", "avx"]
            .iter()
            .any(|set| word.starts_with(set))
    };
    !cfg.contains('=') && cfg.split('_').any(is_simd)
}

/// Every file in `folder` and below, except git's own. Links to folders are not followed.
fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if path.is_file() {
            files.push(path);
        } else if entry.file_type()?.is_dir() && !path.ends_with(".git") {
            files.extend(list(&path)?);
        }
    }
    Ok(files)
}

fn rust_source(file: &Path) -> Option<String> {
    file.extension().filter(|&extension| extension == "rs")?;
    fs::read_to_string(file).ok()
}

fn copy_edited(from: &Path, to: &Path, edits: &[Edit]) -> io::Result<()> {
    let replace = |text: String, (old, new): &Edit| text.replace(old, new);
    let bytes = match rust_source(from) {
        Some(text) => edits.iter().fold(text, replace).into_bytes(),
        None => fs::read(from)?,
    };
    fs::create_dir_all(to.with_file_name(""))?;
    let mut file = fs::File::create(to)?;
    io::Write::write_all(&mut file, &bytes)?;
    // Cargo would take a new file for a change, and build the crate again every time.
    file.set_modified(from.metadata()?.modified()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIMD: &str = r#"#[cfg(any(target_arch = "x86", target_arch="x86"))]
        #[target_feature(enable = "avx2")] fn sum() {} #[cfg(target_arch = "x86_64")] mod wide;"#;

    fn flags(line: &str) -> String {
        let args: Vec<_> = line.split(' ').collect();
        adjust(&args, None).unwrap().join(" ")
    }

    /// The text that rustc gets for a crate whose root has this one.
    fn compiled(name: &str, text: &str, more: &[&str]) -> String {
        let (package, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let root = package.path().join("src/lib.rs");
        fs::create_dir(package.path().join("src")).unwrap();
        fs::write(&root, text).unwrap();
        fs::write(package.path().join("table.bin"), [0xff]).unwrap();
        fs::write(package.path().join("test.rs"), SIMD).unwrap();
        let [root_arg, out] = [&root, out.path()].map(|path| path.to_str().unwrap());
        let args = [&[root_arg, "--crate-name", name, "--out-dir", out], more].concat();
        let args = adjust(&args, Some(package.path())).unwrap();
        let given = Path::new(args.iter().find(|arg| arg.ends_with(".rs")).unwrap());

        let modified = |path: &Path| path.metadata().unwrap().modified().unwrap();
        assert_eq!(modified(given), modified(&root));
        assert_eq!(fs::read_to_string(&root).unwrap(), text);
        let included = given.with_file_name("../table.bin");
        assert_eq!(fs::read(included).unwrap(), [0xff]);
        fs::read_to_string(given).unwrap()
    }

    #[test]
    fn only_a_libm_with_x87_code_loses_its_cfgs() {
        let line = flags("--crate-name libm --cfg arch_enabled --cfg other --cfg x86_no_sse");
        assert!(
            line.starts_with("--crate-name libm --cfg other -A"),
            "{line}"
        );
        let older = "--crate-name libm --cfg arch_enabled";
        assert_eq!(flags(older), older);
    }

    #[test]
    fn getrandom_asks_the_runtime_unless_the_user_has_chosen() {
        let line = "--crate-name getrandom --target i386-dos";
        assert!(flags(line).contains(r#"getrandom_backend="custom""#));
        let chosen = format!(r#"{line} --cfg feature="custom" --cfg getrandom_backend="rdrand""#);
        for line in [chosen, format!("{line}16")] {
            assert_eq!(flags(&line), line);
        }
    }

    #[test]
    fn a_build_scripts_simd_is_told_from_features_and_other_words() {
        assert!(names_simd("has_avx512") && names_simd("blake3_sse41_rust"));
        assert!(!names_simd("debug_assertions") && !names_simd(r#"feature="x86_avx""#));
    }

    #[test]
    fn only_fetched_crates_with_simd_or_a_row_are_edited() {
        let fetched = ["--cap-lints", "allow"];
        let portable = SIMD.replace(r#""x86""#, r#""386""#);
        assert_eq!(compiled("any", SIMD, &fetched), portable);
        assert_eq!(compiled("any", SIMD, &[]), SIMD);
        assert_eq!(compiled("libm", SIMD, &fetched), SIMD);
        let plain = r#"#[cfg(target_arch = "x86")] mod ports;"#;
        assert_eq!(compiled("any", plain, &fetched), plain);
        assert!(compiled("cmov", plain, &fetched).contains("386"));
    }
}
