//! What a symbol or the path of a source file says about whose code it is.

/// The crates that come with Rust.
pub(crate) fn is_standard(krate: &str) -> bool {
    ["core", "alloc", "std", "test", "compiler_builtins"].contains(&krate)
}

/// A method is written as in source, `Type::method`, unless it is a trait's.
pub(super) fn demangle(symbol: &str) -> String {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    match name.strip_prefix('<').and_then(|it| it.split_once(">::")) {
        Some((owner, method)) if !name.contains(" as ") => format!("{owner}::{method}"),
        _ => name,
    }
}

/// The crate that a symbol is named after.
pub(crate) fn crate_of(name: &str) -> &str {
    crate_in(name).unwrap_or("(assembly and intrinsics)")
}

/// The first crate that a demangled name mentions.
fn crate_in(name: &str) -> Option<&str> {
    let (before, _) = name.split_once("::")?;
    let mut words = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    words.next().filter(|&it| !it.is_empty() && it != "__rustc")
}

/// Splits a path with forward slashes into its package's folder and the module that it holds.
pub(super) fn split_source(file: &str) -> (&str, Vec<&str>) {
    let split = file.rsplit_once("/src/").or(file.rsplit_once('/'));
    let (package, inside) = split.unwrap_or(("", file));
    let inside = inside.trim_end_matches(".rs");
    // Each program in `src/bin` is a crate.
    if let Some(program) = inside.strip_prefix("bin/") {
        let name = program.split('/').next().unwrap_or(program);
        let end = package.len() + "/src/bin/".len() + name.len();
        return (&file[..end], modules(&program[name.len()..]));
    }
    (package, modules(inside))
}

fn modules(path: &str) -> Vec<&str> {
    let is_module = |part: &&str| !["", "lib", "main", "mod"].contains(part);
    path.split('/').filter(is_module).collect()
}

/// The crate that a folder such as `heapless-0.9.1` is likely to hold.
pub(super) fn crate_from_folder(package: &str) -> String {
    let folder = package.rsplit('/').next().unwrap_or(package);
    let is_version = |part: &&str| part.contains('.');
    let words = folder.split('-').take_while(|part| !is_version(part));
    words.collect::<Vec<_>>().join("_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_paths_lead_to_crates() {
        assert_eq!(crate_in("<&mut a_b::T as c::U>::f"), Some("a_b"));
        assert_eq!(crate_in("memcpy"), None);
        assert_eq!(
            split_source("/a/src/b/src/c/mod.rs"),
            ("/a/src/b", vec!["c"])
        );
        assert_eq!(
            split_source("/a/src/bin/b/c.rs"),
            ("/a/src/bin/b", vec!["c"])
        );
        assert_eq!(split_source("/a/src/bin/b.rs"), ("/a/src/bin/b", vec![]));
        assert_eq!(crate_from_folder("/r/ufmt-write-0.1.0-rc1"), "ufmt_write");
    }
}
