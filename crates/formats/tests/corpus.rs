//! Real files, against the values that independent decoders give.

use mode13_formats::{Pixels, config, font, manifest, pal, pcx, voc};
use std::{fs, path::Path};

#[test]
fn real_files_decode() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let Ok(table) = fs::read_to_string(corpus.join("expected.tsv")) else {
        println!("skipped: no corpus in ../shared");
        return;
    };
    let read = |path: &str| fs::read(corpus.join(path)).unwrap();
    let mut checked = 0;
    for row in table.lines().filter(|row| !row.starts_with('#')) {
        let fields: Vec<_> = row.split('\t').collect();
        let name = fields[0].to_lowercase();
        if name.ends_with(".pcx") {
            let mut image = pcx::decode(&read(fields[0])).expect(row);
            if name.ends_with("cga_rgbi.pcx") {
                // The picture's own caption names these colours. The reference takes the header's
                // bytes literally, which makes it nearly all black, so it only checks the pixels.
                let captioned = [[0, 0, 170], [85, 255, 85], [255, 85, 85], [255, 255, 85]];
                assert_eq!(image.palette[..4], captioned);
                let literal = [[0x13; 3], [0xA4, 0xFF, 0x67], [0; 3], [0; 3]];
                image.palette[..4].copy_from_slice(&literal);
            }
            let colours = match image.pixels {
                Pixels::Rgb(colours) => colours,
                Pixels::Indexed(indices) => indices
                    .iter()
                    .map(|&it| image.palette[usize::from(it)])
                    .collect(),
            };
            let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(colours.as_flattened());
            let found = format!("{} {} {crc:08x}", image.width, image.height);
            assert_eq!(found, [fields[1], fields[2], fields[4]].join(" "), "{row}");
            checked += 1;
        } else if name.ends_with(".voc") {
            let sound = voc::decode(&read(fields[0])).expect(row);
            assert_eq!(
                format!("{} {} {}", sound.rate, sound.channels, sound.frames()),
                fields[1..].join(" ")
            );
            checked += 1;
        }
    }
    assert!(checked > 0);

    let sprites = manifest::decode(&read("dge/tests/RES.XML"))
        .unwrap()
        .sprites;
    assert_eq!(
        (sprites[1].frames.len(), sprites[1].duration_micros),
        (6, 500_000)
    );
    let glyphs = |path| font::decode(&read(path)).unwrap().glyphs.len();
    assert_eq!(
        glyphs("dge/tests/FONT-SM.XML") + glyphs("dge/tests/FONT-LG.XML"),
        182
    );
    assert_eq!(
        config::decode(&read("dge/setup/CONFIG.INI"))
            .unwrap()
            .sb_port,
        Some(0x220)
    );
    assert_eq!(
        pal::decode(&read("dge/tests/TMXTEST.PAL")).unwrap()[7],
        [255, 134, 0]
    );
    assert_eq!(
        pal::decode(&read("palette/XICLONE9.pal")).unwrap()[1],
        [170, 0, 170]
    );
}
