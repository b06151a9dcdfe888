//! Times each loader on DOS, loose and packed, and the build of a large project. `make bench` calls
//! this. The argument `dos` or `build` picks one.

use mode13_emulator_tests::*;
use mode13_formats::{Palette, bmp, pcx};
use std::{fmt::Write, fs, path::Path, process::Command, time::Instant};

fn main() {
    let only = std::env::args().nth(1);
    for (name, part) in [("dos", loaders as fn()), ("build", large_project)] {
        if only.as_ref().is_none_or(|it| it == name) {
            part();
        }
    }
}

fn noise(at: u32) -> u32 {
    let mixed = (at ^ at >> 7).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24
}

/// Indices in the manner of some kind of art.
fn pixels(manner: &str, width: u32, height: u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match manner {
        "flat" => x / 50 + y / 30,
        "cartoon" => (x + y * y / 150) / 37 * 3 + (x + 400 - y) / 91 * 40 + y / 70,
        "tiled" => noise(noise(x / 16 + y / 16 * 99) % 6 * 256 + x % 16 / 2 + y % 16 * 16) % 12,
        "dithered" => (x + y * 2 + (x + y) % 2 * 8) / 16 % 256,
        _ => noise(x + y * width),
    };
    (0..width * height)
        .map(|at| pixel(at % width, at / width) as u8)
        .collect()
}

fn palette() -> Palette {
    std::array::from_fn(|at| [at as u8, (at * 3) as u8, 90])
}

fn wav(frames: u32) -> Vec<u8> {
    let words = [16, 0x1_0001, 22_050, 44_100, 0x10_0002].map(u32::to_le_bytes);
    let samples = (0..frames * 2)
        .map(|at| noise(at) as u8)
        .collect::<Vec<_>>();
    let length = (frames * 2).to_le_bytes();
    [
        b"RIFF\0\0\0\0WAVEfmt ",
        words.as_flattened(),
        b"data",
        &length,
        &samples,
    ]
    .concat()
}

fn tmx(side: u32, sheet: &str) -> String {
    let gids: Vec<_> = (0..side * side)
        .map(|at| (noise(at) % 8).to_string())
        .collect();
    format!(
        "<map version='1.10' orientation='orthogonal' width='{side}' height='{side}' \
         tilewidth='16' tileheight='16'><tileset firstgid='1' name='t' tilewidth='16' \
         tileheight='16' tilecount='8' columns='4'><image source='{sheet}' width='64' \
         height='32'/></tileset><layer name='l' width='{side}' height='{side}'>\
         <data encoding='csv'>{}</data></layer></map>",
        gids.join(",")
    )
}

/// Writes a file, and returns its line of a manifest.
fn listed(folder: &Path, kind: &str, path: &str, contents: impl AsRef<[u8]>) -> String {
    fs::write(folder.join(path), contents).unwrap();
    format!("<{kind} name='{path}' path='{path}' remap='no'/>\n")
}

fn loaders() {
    let drive = folder();
    let add = |kind, path: &str, contents: Vec<u8>| listed(drive.path(), kind, path, contents);
    let mut body = String::new();
    for (manner, height) in [
        ("flat", 200),
        ("cartoon", 200),
        ("tiled", 200),
        ("dithered", 200),
        ("noise", 200),
        ("tiled", 2000),
    ] {
        let (indices, name) = (
            pixels(manner, 320, height.into()),
            format!("{manner:.4}{height}"),
        );
        body += &add(
            "image",
            &format!("{name}.pcx"),
            pcx::encode(320, height, &indices, &palette()),
        );
        body += &add(
            "image",
            &format!("{name}.bmp"),
            bmp::encode(320, height, &indices, &palette()),
        );
    }
    for frames in [22_050, 220_500] {
        body += &add("sound", &format!("{frames}.wav"), wav(frames));
    }
    body += &add("palette", "raw.pal", palette().as_flattened().into());
    for (kind, path) in [
        ("image", "pcx/allegro.pcx"),
        ("image", "dge/tests/TEST.PCX"),
        ("image", "dge/tests/FONT-LG.PCX"),
        ("font", "dge/tests/FONT-LG.XML"),
        ("sound", "voc/EXPLODE.VOC"),
        ("palette", "palette/XICLONE9.pal"),
        ("music", "hsc/FIGHT.HSC"),
    ] {
        let name = path.rsplit('/').next().unwrap();
        body.extend(corpus(path).map(|it| add(kind, name, fs::read(it).unwrap())));
    }
    body += "<sprite name='sprite' path='tile200.pcx' width='32' height='32' duration='1'/>";
    let mut lists = vec![];
    let mut write = |name: String, body: &str, is_loose| {
        let manifest = drive.path().join(format!("{name}.XML"));
        fs::write(&manifest, format!("<resources>\n{body}</resources>")).unwrap();
        let pack = mode13_assets::pack(&manifest).unwrap();
        fs::write(manifest.with_extension("PAK"), &pack.bytes).unwrap();
        if is_loose {
            lists.push(format!("{name}.XML"));
        }
        lists.push(format!("{name}.PAK"));
        pack
    };
    for entry in write("ALL".into(), &body, true).index.entries {
        println!(
            "{}\tpacks {} bytes to {}",
            entry.name, entry.coding.len, entry.coding.stored_len
        );
    }
    let maps = [100, 316].map(|it| add("map", &format!("{it}.tmx"), tmx(it, "tile200.bmp").into()));
    write("MAPS".into(), &maps.concat(), false);
    for count in [10, 100, 1000, 10_000] {
        let line = |at| {
            format!(
                "  <data name=\"thing{}\" path=\"RAW.PAL\" />\r\n",
                at * 7919 % count
            )
        };
        write(
            count.to_string(),
            &(0..count).map(line).collect::<String>(),
            true,
        );
    }

    lists.insert(0, String::new());
    let loadtime = Package::new("assets").bin("loadtime").build();
    let programs = lists
        .iter()
        .map(|it| Program::new(&loadtime).args(it.split_whitespace()));
    let machine = Machine::dosbox().with("[cpu]\ncore=normal\ncycles=fixed 20000");
    for (list, run) in lists.iter().zip(machine.run_in(&drive, programs)) {
        print!("--- dosbox: LOADTIME {list}\n{}{}", run.stdout, run.stderr);
    }
}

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
fn large_project() {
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
