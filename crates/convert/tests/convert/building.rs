//! From a manifest to a pack: palettes, paths, errors and the cache.

use crate::project::{BLACK, BLUE, CLEAR, Project, RED, image, shown};
use mode13_convert::{pack, pack_cached};
use mode13_formats::asset::Asset;
use std::fs;

#[test]
fn true_colour_shares_a_palette_with_indexed_art_and_black_stays_opaque() {
    let project = Project::new();
    project.true_color("a.png", &[BLACK, CLEAR, RED]);
    project.png(
        "b.png",
        &[2, 0, 1],
        Some((&[0, 0, 0, 1, 2, 3, 4, 5, 6], &[])),
    );
    let body = "<image name='a' path='a.png'/><image name='b' path='b.png'/>";
    let pack = pack(project.manifest(body)).unwrap();
    assert_eq!(shown(&pack, "a"), [BLACK, CLEAR, RED]);
    let (pixels, palette) = image(&pack, "b");
    assert_eq!((pixels, palette[2]), (vec![2, 0, 1], [4, 5, 6]));
    assert_eq!((palette, palette[15]), (image(&pack, "a").1, [255; 3]));
}

#[test]
fn an_opaque_index_0_moves_and_the_transparent_one_takes_its_place() {
    let project = Project::new();
    let colors = [&BLACK[..3], &RED[..3], &BLUE[..3]].concat();
    project.png("a.png", &[0, 1, 2], Some((&colors, &[255, 0, 255])));
    let pack = pack(project.manifest("<image name='a' path='a.png'/>")).unwrap();
    assert_eq!(shown(&pack, "a"), [BLACK, CLEAR, BLUE]);
    assert_eq!(image(&pack, "a").0[2], 2);
}

#[test]
fn a_named_palette_takes_the_nearest_colours() {
    let project = Project::new();
    project.true_color(
        "a.png",
        &[BLACK, [190, 0, 0, 255], BLUE, [255, 0, 255, 255]],
    );
    project.file("p.gpl", "GIMP Palette\n0 0 0\n10 10 200\n200 10 10\n");
    let body = "<image name='a' path='a.png' palette='p' transparent='#FF00ff'/>
                <palette name='p' path='p.gpl'/>";
    let pack = pack(project.manifest(body)).unwrap();
    assert_eq!(image(&pack, "a").0, [3, 2, 1, 0]);
    assert_eq!(shown(&pack, "a")[0], BLACK);
}

#[test]
fn indexed_art_that_clashes_looks_as_it_was_drawn() {
    let project = Project::new();
    for (name, color) in [("odd.png", BLUE), ("a.png", RED), ("b.png", RED)] {
        project.png(name, &[1, 0], Some((&[&[0; 3], &color[..3]].concat(), &[])));
    }
    project.file("p.gpl", "GIMP Palette\n0 0 0\n200 10 10\n10 10 200\n");
    let with = |all: &str, odd: &str| {
        let manifest = project.manifest(&format!(
            "<image name='odd' path='odd.png' {all} {odd}/><palette name='file' path='p.gpl'/>
             <image name='a' path='a.png' {all}/><image name='b' path='b.png' {all}/>"
        ));
        pack(manifest).unwrap()
    };
    for all in ["", "palette='made'", "palette='file'"] {
        let pack = with(all, "");
        assert_eq!(shown(&pack, "odd"), [BLUE, CLEAR], "{all}");
        assert_eq!(image(&pack, "a"), (vec![1, 0], image(&pack, "odd").1));
        assert_eq!(shown(&pack, "a"), [RED, CLEAR]);
        let pinned = with(all, "remap='no'");
        assert_eq!(image(&pinned, "odd").0, [1, 0]);
        assert_eq!(shown(&pinned, "a"), [RED, CLEAR]);
        let color = if all.contains("file") { RED } else { BLUE };
        assert_eq!(shown(&pinned, "odd")[0], color);
    }
}

#[test]
fn two_full_palettes_share_one_closely() {
    let project = Project::new();
    let indices: Vec<u8> = (0..=255).collect();
    let ramps = [0, 2].map(|channel| {
        let color = |&level: &u8| std::array::from_fn(|at| if at == channel { level } else { 60 });
        indices.iter().map(color).collect::<Vec<[u8; 3]>>()
    });
    project.png("a.png", &indices, Some((ramps[0].as_flattened(), &[])));
    project.png("b.png", &indices, Some((ramps[1].as_flattened(), &[])));
    let body = "<image name='a' path='a.png'/><image name='b' path='b.png'/>";
    let pack = pack(project.manifest(body)).unwrap();
    for (name, ramp) in ["a", "b"].into_iter().zip(ramps) {
        let (pixels, palette) = image(&pack, name);
        let shown = pixels.iter().flat_map(|&at| palette[usize::from(at)]);
        let errors = shown.zip(ramp.as_flattened()).map(|(a, &b)| a.abs_diff(b));
        assert!(errors.max() < Some(16), "{name}");
    }
}

#[test]
fn a_colour_key_does_not_fill_the_empty_screen() {
    let project = Project::new();
    let (keyed, sky) = ([255, 0, 255, 0, 200, 0], [0, 99, 200, 0, 200, 0]);
    for (entry, colors, alphas, screen) in [
        ("image", sky, &[0][..], [0; 3]),
        ("palette", sky, &[0], [0; 3]),
        ("image", keyed, &[], [0; 3]),
        ("sprite", sky, &[], [0; 3]),
        // Nothing says that this is a key, and the picture needs it.
        ("image", sky, &[], [0, 99, 200]),
    ] {
        project.png("a.png", &[0, 1], Some((&colors, alphas)));
        let pack = pack(project.manifest(&format!("<{entry} name='a' path='a.png'/>"))).unwrap();
        let first = pack.index.entries[pack.index.palette.unwrap()].load(&mut &pack.bytes);
        assert!(
            matches!(first, Ok(Asset::Palette(colors)) if colors[0] == screen),
            "{entry}"
        );
    }
}

#[test]
fn many_colours_are_brought_down_closely() {
    let project = Project::new();
    let ramp = (0..4096_u32).map(|at| [at % 64 * 4, at / 64 * 4, 99, 255].map(|it| it as u8));
    let row: Vec<_> = ramp.chain([BLACK; 100]).collect();
    project.true_color("a.png", &row);
    let shown = shown(
        &pack(project.manifest("<image name='a' path='a.png'/>")).unwrap(),
        "a",
    );
    let pairs = row.as_flattened().iter().zip(shown.as_flattened());
    let error: usize = pairs.map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(error < row.len() * 12, "{}", error / row.len());
    assert_eq!(shown.last(), Some(&BLACK));
}

#[test]
fn paths_read_as_their_author_meant() {
    let project = Project::new();
    project.true_color("Décor/Long name.PNG", &[RED, BLUE]);
    let spx = "<sprite-xml><image name='été' path='long NAME.png'/>\
               <sprite name='s' image='été' width='1' height='1' duration='0,8'>\
               <frame x='0' y='0'/><frame x='1' y='0'/></sprite></sprite-xml>";
    project.file("Décor/s.spx", spx);
    let text = "\u{feff}<resources>\r\n<!-- é -->\r\n<sprite-xml path='DÉCOR\\S.SPX'/></resources>\r\n\x1A";
    let pack = pack(project.file("res.xml", text)).unwrap();
    assert_eq!(shown(&pack, "été"), [RED, BLUE]);
    let sprite = pack.index.entries.last().unwrap().load(&mut &pack.bytes);
    assert!(matches!(sprite, Ok(Asset::Sprite(it)) if it.frames[1].duration_ms == 400));
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let project = Project::new();
    project.true_color("a.png", &[RED, BLUE]);
    project.file(
        "cut.png",
        &fs::read(project.0.path().join("a.png")).unwrap()[..50],
    );
    project.file("cut.mod", "M.K.");
    let all = project.refusal(
        "<image name='a' path='none.png'/>\n<image name='b' path='cut.png'/>
         <music name='c' path='cut.mod'/>\n<sound name='d' path='a.png' bits='12'/>",
    );
    let starts = [
        "RES.XML: line 2: <image> \"a\": \"none.png\": file not found",
        "RES.XML: line 3: <image> \"b\": cut.png: ",
        "RES.XML: line 4: <music> \"c\": cut.mod: ",
        "RES.XML: line 5: <sound> \"d\": bits is \"12\", but must be 8 or 16",
    ];
    assert_eq!(all.lines().count(), starts.len(), "{all}");
    assert!(
        all.lines()
            .zip(starts)
            .all(|(line, start)| line.starts_with(start)),
        "{all}"
    );
    assert_eq!(
        project.refusal(
            "<sprite name='a' path='a.png'>\n<frame x='1' y='0' width='2' height='1'/></sprite>"
        ),
        "RES.XML: line 3: <frame> of 2x1 at 1,0 is outside its 2x1 image"
    );
    let alike = project.refusal("<data name='a-b' path='a.png'/>\n<data name='a b' path='a.png'/>");
    assert!(
        alike.ends_with("of line 2, would both be res::data::A_B"),
        "{alike}"
    );
}

#[test]
fn every_typo_is_reported_with_the_nearest_name() {
    let all = Project::new().refusal(
        "<sprit name='a' path='a.png'/>
         <sprite name='b' path='a.png' widht='16' height='16' duration='0.4'/>
         <images><image name='c' path='a.png'/></images>
         <sound name='d' path='a.wav' rat='11025'/>",
    );
    let lines = [
        "RES.XML: line 2: <sprit> cannot be in <resources>; did you mean <sprite>?",
        "RES.XML: line 3: <sprite> has no attribute \"widht\"; did you mean \"width\"?",
        "RES.XML: line 4: <images> cannot be in <resources>; did you mean <image>?",
        "RES.XML: line 5: <sound> has no attribute \"rat\"; did you mean \"rate\"?",
    ];
    assert_eq!(all, lines.join("\n"));
}

#[test]
fn an_option_for_another_kind_of_file_is_an_error() {
    let project = Project::new();
    project.true_color("a.png", &[RED]);
    project.file(
        "f.xml",
        "<font image='a.png' height='1' padding='0'><char code='65' x='0' y='0' width='1'/></font>",
    );
    let all = project.refusal(
        "<sprite name='a' path='a.png' tag='Walk'/><font name='f' path='f.xml' chars='32'/>",
    );
    assert!(all.contains("\"tag\" is only for an Aseprite"), "{all}");
    assert!(all.contains("\"chars\" is only for a BMFont"), "{all}");
}

#[test]
fn a_file_that_is_added_between_builds_is_found() {
    let project = Project::new();
    let body = "<data name='a' path='A.TXT'/>";
    assert!(project.refusal(body).contains("file not found"));
    project.file("a.txt", "a");
    assert!(pack(project.manifest(body)).is_ok());
}

#[test]
fn only_what_changed_is_converted_again() {
    let project = Project::new();
    project.true_color("a.png", &[RED]);
    project.true_color("b.png", &[BLUE]);
    project.file("c.txt", "text");
    let body =
        "<image name='a' path='a.png'/><image name='b' path='b.png'/><data name='c' path='c.txt'/>";
    let converted = |body: &str| {
        let manifest = project.manifest(body);
        let cached = pack_cached(&manifest, project.0.path().join("cache"), false).unwrap();
        assert_eq!(cached.bytes, pack(&manifest).unwrap().bytes);
        let names = cached.converted.iter().map(|it| it.file_stem().unwrap());
        names.map(|it| it.to_str().unwrap()).collect::<String>()
    };
    assert_eq!(converted(body), "abc");
    assert_eq!(converted(&format!("\n{body}")), "");
    project.true_color("b.png", &[BLUE, RED, [1, 2, 3, 255]]);
    assert_eq!(converted(body), "b");
    // A new colour in the first moves those of the second.
    project.true_color("a.png", &[[4, 5, 6, 255], RED]);
    assert_eq!(converted(body), "ab");
    // Only the contents tell this one from the last.
    let path = project.0.path().join("c.txt");
    let date = path.metadata().unwrap().modified().unwrap();
    project.file("c.txt", "TEXT");
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(date).unwrap();
    assert_eq!(converted(body), "c");
    project.file("cache/records", "damaged");
    assert_eq!(converted(body), "abc");
    // Indexed art is moved when other art takes its index.
    project.png("b.png", &[1], Some((&[0, 0, 0, 9, 9, 9], &[])));
    converted(body);
    project.png("a.png", &[1], Some((&[0, 0, 0, 99, 9, 9], &[])));
    assert_eq!(converted(body), "ab");
}

#[test]
fn a_compacted_pack_is_smaller_and_loads_the_same() {
    let project = Project::new();
    let squares: String = (0..2000).map(|it| format!("{} ", it * it)).collect();
    project.file("long.txt", squares);
    project.file("short.txt", "x");
    let entries = r#"<data name="a" path="long.txt"/><data name="b" path="long.txt"/>"#;
    let manifest = format!(r#"<resources>{entries}<data name="c" path="short.txt"/></resources>"#);
    let manifest = project.file("RES.XML", manifest);
    let plain = pack(&manifest).unwrap();
    let mut small = pack_cached(&manifest, project.0.path().join("cache"), true).unwrap();
    assert!(small.bytes.len() < plain.bytes.len() * 2 / 3);
    for (before, after) in plain.index.entries.iter().zip(&small.index.entries) {
        assert!(before.load(&mut &plain.bytes).unwrap() == after.load(&mut &small.bytes).unwrap());
    }
    let long = small
        .index
        .entries
        .iter()
        .find(|it| it.name == "a")
        .unwrap();
    small.bytes[long.offset] = 0xFF;
    assert!(long.load(&mut &small.bytes).is_err());
}
