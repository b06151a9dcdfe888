//! Times each loader on DOS, loose and packed.

use crate::samples::{listed, pixels, tmx, wav};
use crate::table::Figures;
use mode13_emulator_tests::*;
use mode13_formats::{Palette, bmp, pack::Entry, pcx};
use std::fs;

fn palette() -> Palette {
    std::array::from_fn(|at| [at as u8, (at * 3) as u8, 90])
}

pub fn measure(figures: &mut Figures) {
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
    // These have a manifest of their own, so that the other figures are the same without them.
    let mut real = String::new();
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
        real.extend(corpus(path).map(|file| add(kind, name, fs::read(file).unwrap())));
    }
    let sheet = pcx::encode(320, 192, &pixels("tiled", 320, 192), &palette());
    fs::write(drive.path().join("sheet.pcx"), sheet).unwrap();
    body += "<sprite name='sprite' path='sheet.pcx' width='32' height='32' duration='1'/>";
    let mut lists = vec![];
    let mut write = |name: String, body: &str, is_loose| {
        let manifest = drive.path().join(format!("{name}.XML"));
        fs::write(&manifest, format!("<resources>\n{body}</resources>")).unwrap();
        let pack = mode13_convert::pack(&manifest).unwrap();
        fs::write(manifest.with_extension("PAK"), &pack.bytes).unwrap();
        if is_loose {
            lists.push(format!("{name}.XML"));
        }
        lists.push(format!("{name}.PAK"));
        pack
    };
    for (name, body) in [("ALL", body), ("REAL", real)] {
        if body.is_empty() {
            figures.skip(name);
            continue;
        }
        let pack = write(name.into(), &body, true);
        // Palettes that the build makes have no names, and count only in the whole.
        let named = pack
            .index
            .entries
            .iter()
            .filter(|entry| !entry.name.is_empty());
        let size = |entry: &Entry| format!("{}\t{}\n", entry.name, entry.coding.stored_len);
        let sizes: String = named.map(size).collect();
        let sizes = format!("{sizes}the whole\t{}\n", pack.bytes.len());
        figures.add(&format!("bytes in {name}.PAK"), &sizes, &[""]);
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
    let machine = Machine::dosbox().with("[cpu]\ncore=normal\ncycles=fixed 20000");
    // A figure depends a little on what ran before it, so the real files get a boot of their own.
    let (real, made): (Vec<_>, Vec<_>) = lists.iter().partition(|list| list.starts_with("REAL"));
    for lists in [made, real] {
        let program = |list: &&String| Program::new(&loadtime).args(list.split_whitespace());
        let runs = machine.run_in(&drive, lists.iter().map(program));
        for (list, run) in lists.iter().zip(runs) {
            assert_eq!(run.exit_code, Some(0), "{run}");
            let columns = ["", ", found again", ", bytes"];
            figures.add(format!("LOADTIME {list}").trim(), &run.stdout, &columns);
        }
    }
}
