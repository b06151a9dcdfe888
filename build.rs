//! Puts the linker scripts on the link path, and names the side of `src/sys` to build.

use std::{env, path::Path};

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
}
