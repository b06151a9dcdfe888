//! Real files, against the values that independent decoders give.

use mode13_formats::{Image, Pcm, Pixels, config, font, manifest, pal, pcx};
use std::fs;

#[test]
fn real_files_decode() {
    let Some(corpus) = test_inputs::corpus(".") else {
        return;
    };
    let table = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    let read = |path: &str| fs::read(corpus.join(path)).unwrap();
    let mut checked = 0;
    for row in table.lines().filter(|row| !row.starts_with('#')) {
        let fields: Vec<_> = row.split('\t').collect();
        let name = fields[0].to_lowercase();
        if name.ends_with(".pcx") || name.ends_with(".bmp") {
            let file = read(fields[0]);
            let image = match pcx::is_pcx(&file) {
                true => pcx::decode_as_stored(&file),
                false => Image::decode(&file),
            };
            let image = image.expect(row);
            let colours = match image.pixels {
                Pixels::Rgb(colours) => colours,
                Pixels::Rgba(_) => panic!("{row} has no alpha"),
                Pixels::Indexed(indices) => indices
                    .iter()
                    .map(|&it| image.palette[usize::from(it)])
                    .collect(),
            };
            let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(colours.as_flattened());
            let found = format!("{} {} {crc:08x}", image.width, image.height);
            assert_eq!(found, [fields[1], fields[2], fields[4]].join(" "), "{row}");
            checked += 1;
        } else if name.ends_with(".voc") || name.ends_with(".wav") {
            let sound = Pcm::decode(&read(fields[0])).expect(row);
            assert_eq!(
                format!("{} {} {}", sound.rate, sound.channels, sound.frames()),
                fields[1..].join(" ")
            );
            checked += 1;
        }
    }
    assert!(checked > 0);

    // The picture's own caption names these colours.
    assert_eq!(
        Image::decode(&read("pcx/CGA_RGBI.PCX")).unwrap().palette[..4],
        [[0, 0, 170], [85, 255, 85], [255, 85, 85], [255, 255, 85]]
    );
    let names = ["arne16", "db32", "full_gimp_palette", "vga-13h", "x11"];
    let colors = names.map(|name| pal::colors(&read(&format!("palette/{name}.gpl"))).unwrap());
    assert_eq!(colors.each_ref().map(Vec::len), [16, 32, 256, 256, 138]);
    assert_eq!(colors[1][1], [34, 32, 52]);

    let path = "dge/tests/RES.XML";
    let manifest = manifest::decode(path, &read(path), &mut |path| Ok(read(path))).unwrap();
    let entries = manifest.entries.into_iter();
    let sprites: Vec<_> = entries.filter_map(|entry| entry.sprite).collect();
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
