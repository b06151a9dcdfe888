//! Times the build of a large project, by the host's clock. `make bench` calls this.

#[path = "../tests/ceilings/samples.rs"]
mod samples;

use mode13_emulator_tests::*;
use samples::{listed, pixels, tmx, wav};
use std::{fmt::Write, fs, process::Command, time::Instant};

fn png(seed: u32, side: u32) -> Vec<u8> {
    let indices = pixels("tiled", side, side).into_iter();
    let colors = indices.flat_map(|it| [it * 20, (seed % 10 * 25) as u8, 90, it.min(1) * 255]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Rgba);
    let colors: Vec<_> = colors.collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&colors)
        .unwrap();
    file
}

/// 400 pictures of 64x64, 80 sounds of a quarter of a second and 20 maps of 100x100.
fn main() {
    let project = folder();
    let at = |name| project.path().join(name);
    let mut manifest = String::from("<resources>\n");
    for number in 0..500 {
        let (kind, extension, contents) = match number {
            0..400 => ("image", "png", png(number, 64)),
            400..480 => ("sound", "wav", wav(5000 + number)),
            _ => ("map", "tmx", tmx(100, "0.png").into()),
        };
        manifest += &listed(
            project.path(),
            kind,
            &format!("{number}.{extension}"),
            contents,
        );
    }
    fs::write(at("RES.XML"), manifest + "</resources>").unwrap();
    fs::write(
        at("build.rs"),
        "fn main() { mode13_assets::build(\"RES.XML\") }",
    )
    .unwrap();
    let code = "#![no_std] #![no_main] use mode13::prelude::*; mode13::entry!(main); mode13::assets!();
                fn main() -> Result { BaseGame::start(Setup::new().assets(res::PACK), ()).map(drop) }";
    fs::write(at("main.rs"), code).unwrap();
    let mut package = String::from("package = { name = 'large', edition = '2024' }\n");
    package += "bin = [{ name = 'large', path = 'main.rs' }]\n";
    for (table, name, path) in [
        ("", "mode13", "engine"),
        ("build-", "mode13-assets", "assets"),
    ] {
        let path = root().join("crates").join(path);
        writeln!(package, "{table}dependencies.{name}.path = {path:?}").unwrap();
    }
    fs::write(at("Cargo.toml"), package).unwrap();
    fs::copy(root().join("Cargo.lock"), at("Cargo.lock")).unwrap();

    println!("--- cargo build, with 500 files");
    let time = |what: &str| {
        let mut cargo = Command::new("cargo");
        cargo.args([
            "build",
            "--quiet",
            "--offline",
            "--target=i386-dos",
            "--config",
        ]);
        cargo.arg(root().join(".cargo/config.toml"));
        cargo
            .current_dir(&project)
            .env("PATH", search_path())
            .env("RUSTC_WRAPPER", "cargo-dos")
            .env("CARGO_TARGET_DIR", at("target"));
        let began = Instant::now();
        assert!(cargo.status().unwrap().success());
        println!("{what}\t{:.2} s", began.elapsed().as_secs_f64());
    };
    time("cold");
    time("nothing changed");
    fs::write(at("7.png"), png(7, 48)).unwrap();
    time("one picture changed");
    fs::write(
        at("build.rs"),
        "fn main() { mode13_assets::build(\"./RES.XML\") }",
    )
    .unwrap();
    time("every file converted");
}
