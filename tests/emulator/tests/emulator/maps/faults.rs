//! Files that are wrong, or only untidy.

use super::support::{Project, SHEET, drawn, layer, load, tmx, with_pack};
use base64::prelude::{BASE64_STANDARD, Engine};
use mode13::{math::Random, physics::Body};
use mode13_convert::pack;
use std::io::Write;

fn zlib(bytes: &[u8]) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    let text = BASE64_STANDARD.encode(packer.finish().unwrap());
    format!("<layer><data encoding='base64' compression='zlib'>{text}</data></layer>")
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    let project = Project::new();
    project.write(
        "loop.tx",
        "<template>\n<object template='loop.tx'/></template>",
    );
    project.write(
        "bad.tsx",
        "<tileset tilewidth='8'\n tileheight='8'>\n<tile id='x'/></tileset>",
    );
    project.write("set.tsj", "{}");
    let with = |body: &str| tmx("", &format!("{SHEET}\n{body}"));
    let object = |it: &str| with(&format!("<objectgroup><object {it}/></objectgroup>"));
    let far = "<layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk><chunk x='60000' y='60000' width='1' height='1'>1</chunk></data></layer>";
    let cases = [
        (
            with("").replace("orthogonal", "oblique"),
            "level.tmx: line 1: <map> orientation is \"oblique\", but must be one of",
        ),
        (
            with("").replace("</map>", "<layer>"),
            "level.tmx: line 4: the file ends before </layer>",
        ),
        (with("<layer></group>"), "line 4: not valid XML"),
        (
            with("<tileset firstgid='40' source='no.tsx'/>"),
            "line 4: the tileset \"no.tsx\": file not found",
        ),
        (
            with("<tileset firstgid='40' source='bad.tsx'/>"),
            "bad.tsx: line 3: <tile> id is \"x\"",
        ),
        (
            with("<tileset firstgid='40' source='set.tsj'/>"),
            "set.tsj: line 1: this is not a Tiled tileset",
        ),
        (
            with(&layer("", "", |_| 1)).replace("sheet.png", "no.png"),
            "line 3: the image \"no.png\": file not found",
        ),
        (
            with(&layer("", "", |_| 13)),
            "line 4: the tileset \"sheet\" has no tile 12",
        ),
        (
            tmx("", &layer("", "", |_| 1)),
            "line 2: gid 1 is in no tileset",
        ),
        (
            with(&layer("opacity='half'", "", |_| 1)),
            "line 4: <layer> opacity is \"half\"",
        ),
        (
            with(&layer("mode='screen'", "", |_| 1)),
            "line 4: <layer> has the blend mode \"screen\"",
        ),
        (
            tmx("renderorder='up'", ""),
            "line 1: <map> renderorder is \"up\"",
        ),
        (
            with("<layer><data encoding='csv'>1,2</data></layer>"),
            "line 4: <data> has only 2 tiles, where 6x4 needs 24",
        ),
        (
            with("<layer><data encoding='csv'>\n1,\nx</data></layer>"),
            "line 6: \"x\" is not the number of a tile",
        ),
        (
            with(&zlib(&vec![0; 1 << 20])),
            "line 4: <data> has too many tiles",
        ),
        (
            with(&zlib(&[]).replace("<layer>", "<layer width='65535' height='65535'>")),
            "line 4: this takes the map past the limit",
        ),
        (
            tmx("infinite='1'", &format!("{SHEET}\n{far}")),
            "line 4: this takes the map past the limit",
        ),
        (
            with(&"<group>".repeat(100)),
            "line 4: <group> nests more than 64 deep",
        ),
        (
            object("template='no.tx'"),
            "line 4: the template \"no.tx\": file not found",
        ),
        (
            object("template='loop.tx'"),
            "loop.tx: line 2: <object> is in a template",
        ),
        (
            object("gid='99'"),
            "line 4: the tileset \"sheet\" has no tile 98",
        ),
        (
            object("gid='1' width='90000' height='90000'"),
            "line 4: <object> of 90000x90000",
        ),
    ];
    for (text, expected) in cases {
        let error = pack(project.write("level.tmx", text))
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected), "{error}\nlacks {expected}");
    }
}

/// A map with a little of everything, which needs the first two files.
fn sample() -> [(&'static str, String); 3] {
    let tileset = "<tileset name='odd' tilewidth='8' tileheight='8' objectalignment='center'><tileoffset x='1' y='2'/>
        <tile id='0' x='2' y='3' width='8' height='9'><image source='odd.png' trans='000000'/>
        <properties><property name='flags' type='int' value='4'/></properties>
        <objectgroup><object x='1' width='5' height='3' rotation='9'><ellipse/></object></objectgroup>
        <animation><frame tileid='0' duration='50'/></animation></tile></tileset>";
    let template = "<template><tileset firstgid='1' source='odd.tsx'/><object gid='1' width='9' height='7' rotation='30'/></template>";
    let body = format!(
        "{SHEET}<tileset firstgid='20' source='odd.tsx'/>\n{}\n<group offsetx='3' parallaxx='0.5'>{}\n\
         <imagelayer repeatx='1'><image source='odd.png'/></imagelayer></group>\n\
         <objectgroup><object id='1' template='odd.tx' x='9' y='9'/><object x='1' opacity='0.5'><properties><property name='solid' value='1'/></properties><polygon points='0,0 1,1'/></object></objectgroup>",
        layer("", "", |at| [0, 3, 20][at as usize % 3]),
        zlib(&[2, 0, 0, 128].repeat(24)),
    );
    [
        ("odd.tsx", tileset.into()),
        ("odd.tx", template.into()),
        ("level.tmx", tmx("backgroundcolor='#123456'", &body)),
    ]
}

#[test]
fn untidy_files_read_like_clean_ones() {
    let project = Project::new();
    let picture = |change: fn(&str) -> String| {
        let [.., map] = sample().map(|(name, text)| project.write(name, change(&text)));
        drawn(&load(&map), (0, 0), 0)
    };
    let untidy = picture(|text| {
        let text = text
            .replace('\n', "\r\n<!-- é -->\r\n")
            .replace("odd.", ".\\ODD.")
            .replace("0.5", "0,5");
        format!("\u{feff}\r\n<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>{text}\r\n\x1a")
    });
    assert!(untidy.pixels() == picture(|text| text.into()).pixels());
}

#[test]
fn no_mutation_of_the_files_panics() {
    const NUMBERS: [&str; 12] = [
        "0",
        "1",
        "-1",
        "7",
        "300",
        "65535",
        "4294967295",
        "-2147483648",
        "99999999",
        "1e-30",
        "NaN",
        "",
    ];
    let (project, files, mut random) = (Project::new(), sample(), Random::new(13));
    let (mut pick, mut accepted) = (|count: usize| random.range(0..count as i32) as usize, 0);
    let [.., map] = files
        .each_ref()
        .map(|(name, text)| project.write(name, text));
    for _ in 0..1500 {
        let (name, original) = &files[pick(5).min(2)];
        let mut text = original.clone();
        for _ in 0..=pick(2) {
            let at = pick(text.len());
            let digits = text[at..]
                .find(|it: char| it.is_ascii_digit())
                .map(|it| at + it);
            match (pick(6), digits) {
                (0, _) => text.replace_range(at..(at + pick(40)).min(text.len() - 1), ""),
                (1, _) => text.insert(at, b"<>/'&=,. x"[pick(10)].into()),
                (2, _) => text.insert_str(at, &original[pick(original.len())..]),
                (_, Some(at)) => text.replace_range(at..=at, NUMBERS[pick(NUMBERS.len())]),
                _ => {}
            }
        }
        project.write(name, &text);
        match pack(&map) {
            Ok(pack) => {
                let map = with_pack(pack.bytes, |it| it.map("level")).unwrap();
                drawn(&map, (-5, 3), 70);
                Body::new((-5, 3), (9, 9))
                    .moving((30, 20))
                    .step((0, 0), &*map);
                accepted += 1;
            }
            Err(error) => assert!(error.to_string().contains(": line "), "{error}\n{text}"),
        }
        project.write(name, original);
    }
    assert!((100..1400).contains(&accepted), "{accepted}");
}
