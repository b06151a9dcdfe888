//! Puts the linker scripts on the link path, and names the side of `src/sys` to build.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{env, fs, path::Path};

fn main() {
    let root = env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR");
    let scripts = Path::new(&root).join("linker");
    println!("cargo::rerun-if-changed=linker");
    println!("cargo::rustc-link-search={}", scripts.display());

    // No built-in `cfg` tells the two DOS targets apart.
    let side = match env::var("TARGET").as_deref() {
        Ok("i386-dos") => "protected",
        Ok("i386-dos16") => "real",
        _ => "host",
    };
    println!(r#"cargo::rustc-check-cfg=cfg(side, values("protected", "real", "host"))"#);
    println!(r#"cargo::rustc-cfg=side="{side}""#);

    if side == "host" {
        println!("cargo::rerun-if-changed=src");
        let mut hasher = DefaultHasher::new();
        hash_tree(&Path::new(&root).join("src"), &mut hasher);
        hash_tree(&scripts, &mut hasher);
        println!("cargo::rustc-env=SOURCE_ID={:x}", hasher.finish());
    }

    println!("cargo::rustc-check-cfg=cfg(has_std)");
    if side == "host" || side == "protected" && env::var_os("CARGO_FEATURE_STD").is_some() {
        println!("cargo::rustc-cfg=has_std");
    }
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) {
    let Ok(entries) = fs::read_dir(path) else {
        return fs::read(path).ok().hash(hasher);
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().for_each(|path| hash_tree(path, hasher));
}
