//! Manifests, fonts, INI files, JASC palettes and paths.

use mode13_formats::asset::{Animation, Bitmap};
use mode13_formats::config::{self, Config, SoundCard};
use mode13_formats::manifest::{self, Kind, Manifest, Refusal, Source};
use mode13_formats::{MAX_TEXT_BYTES, font, ini, pal, path};
use mode13_gfx::Playback;

const MANIFEST: &str = r#"<?xml version="1.0"?>
<resources>
<image name="hero" path="HERO.PCX" palette="day"/>
<image name="moon" path="MOON.PCX" palette="night"/>
<sprite name="run" image="Hero" duration="0,8" play="PingPong">
<frame x="0" y="0" width="8" height="9" offset-x="-2" offset-y="3"/>
<frame x="8" y="0" width="7" height="9"/>
</sprite>
<palette name="night" path="NIGHT.PAL"/>
<x-level><anything/></x-level>
</resources>"#;

fn as_saved_on_dos(text: &str) -> Vec<u8> {
    format!("\u{feff}{}  \r\n\r\n\x1A", text.replace('\n', " \r\n")).into_bytes()
}

const SPX: &str = r#"<sprite-xml>
<image name="bat" path="BAT.PCX"/>
<sprite name="fly" image="bat" width="4" height="2" duration="0.3">
<frame x="0" y="0"/><frame x="4" y="0" width="2" duration="0,25"/><frame x="4" y="0"/>
</sprite>
</sprite-xml>"#;

fn decode(file: &[u8]) -> Result<Manifest, Refusal> {
    manifest::decode("D/RES.XML", file, &mut |path| match path {
        "D/S/BAT.SPX" => Ok(as_saved_on_dos(SPX)),
        _ => Err("file not found".into()),
    })
}

fn refusal(from: &str, to: &str) -> String {
    let refusal = decode(MANIFEST.replace(from, to).as_bytes()).unwrap_err();
    refusal.errors[0].to_string()
}

#[test]
fn manifest_resolves_references() {
    let manifest = decode(MANIFEST.as_bytes()).unwrap();
    let run = &manifest.entries[manifest.find(Kind::Sprite, "RUN").unwrap()];
    let sprite = run.sprite.as_ref().unwrap();
    assert_eq!(
        (&run.source, sprite.duration_micros, sprite.play),
        (&Source::Entry(0), 800_000, Some(Playback::PingPong))
    );
    assert_eq!(sprite.frames[1].line, 7);
    let palette_of = |image: usize| manifest.path_of(manifest.entries[image].palette.unwrap());
    assert_eq!([0, 1].map(palette_of), ["D/HERO.PCX", "D/NIGHT.PAL"]);
    let shouted = MANIFEST.replace("<image name", "<IMAGE Name");
    let same = decode(&as_saved_on_dos(&shouted)).unwrap();
    assert_eq!(same.entries, manifest.entries);
}

#[test]
fn an_spx_file_adds_its_images_and_sprites() {
    let including = |path| format!("<sprite-xml path='{path}'/></resources>");
    let text = MANIFEST.replace("</resources>", &including("S\\BAT.SPX"));
    let manifest = decode(text.as_bytes()).unwrap();
    let fly = manifest.find(Kind::Sprite, "fly").unwrap();
    assert_eq!(manifest.path_of(fly), "D/S/BAT.PCX");
    let sheet = Bitmap {
        width: 8,
        height: 2,
        pixels: &[1; 16][..],
    };
    let cut = Animation::cut(manifest.entries[fly].sprite.as_ref().unwrap(), sheet).unwrap();
    let frames = cut
        .frames
        .iter()
        .map(|it| (it.bitmap.width, it.duration_ms));
    assert_eq!(frames.collect::<Vec<_>>(), [(4, 100), (2, 250), (4, 100)]);
    assert_eq!(cut.size, Some((4, 2)));

    let twice = decode(text.replace("moon", "Bat").as_bytes()).unwrap_err();
    assert_eq!(
        twice.to_string(),
        "D/S/BAT.SPX: line 2: <image> name \"bat\" is already used on line 4 of D/RES.XML"
    );
    assert_eq!(
        refusal("</resources>", &including("NONE.SPX")),
        "line 11: <sprite-xml> \"NONE.SPX\": file not found"
    );
}

#[test]
fn manifest_faults_name_their_line() {
    assert_eq!(
        refusal("moon", "HERO"),
        "line 4: <image> name \"HERO\" is already used on line 3"
    );
    assert!(
        refusal("Hero", "villain").starts_with("line 5: <sprite> \"run\" uses image \"villain\"")
    );
    assert!(refusal("\"7\"", "\"7px\"").starts_with("line 7: <frame> width is \"7px\""));
    assert!(refusal("</resources>", "").starts_with("line 10: the file ends before </resources>"));
    assert!(refusal(MANIFEST, " \r\n").starts_with("line 1: the file is empty"));
    for duration in ["0", "-1", ".", "1e3", "1.2.3", "3601", "99999999999"] {
        assert!(
            refusal("0,8", duration).starts_with("line 5: <sprite> duration"),
            "{duration}"
        );
    }
}

#[test]
fn nothing_in_a_manifest_is_ignored() {
    for (from, to, start) in [
        (
            "<palette ",
            "<pallete ",
            "line 9: <pallete> cannot be in <resources>; did you mean <palette>?",
        ),
        (
            "<frame x=\"8",
            "<frme x=\"8",
            "line 7: <frme> cannot be in <sprite>; did you mean <frame>?",
        ),
        (
            "offset-x",
            "offset_x",
            "line 6: <frame> has no attribute \"offset_x\"; did you mean \"offset-x\"?",
        ),
        (
            "<resources",
            "<resources laod='eager'",
            "line 2: <resources> has no attribute \"laod\"; did you mean \"load\"?",
        ),
        (
            "<palette ",
            "<palette rate='1' ",
            "line 9: <palette> has no attribute \"rate\"; use one of name, path, load, or write \"x-rate\"",
        ),
        (
            "<palette ",
            "<palette palette='a' ",
            "line 9: <palette> has no attribute \"palette\"",
        ),
        (
            "<palette ",
            "<palette NAME='a' ",
            "line 9: <palette> has \"name\" twice",
        ),
        (
            "<palette ",
            "palette ",
            "line 9: <resources> cannot hold the text \"palette name=",
        ),
        (
            "PAL\"/>",
            "PAL\"><data/></palette>",
            "line 9: <data> cannot be in <palette>; move it",
        ),
        (
            "play=",
            "path='A' play=",
            "line 5: <sprite> cannot have \"path\" with \"image\"",
        ),
        (
            "play=",
            "row='1' play=",
            "line 5: <sprite> cannot have \"row\" with a <frame>",
        ),
    ] {
        let refusal = refusal(from, to);
        assert!(refusal.starts_with(start), "{refusal}");
    }
    let others = "<image X-By='me' use-palette='1' name='a' path='A'><x-note>Hi</x-note></image>\
                  <testdata>1,2</testdata><level name='a'/></resources>";
    let manifest = decode(MANIFEST.replace("</resources>", others).as_bytes()).unwrap();
    let image = &manifest.entries[manifest.find(Kind::Image, "a").unwrap()];
    assert_eq!(
        (image.option("x-by"), image.conversion()),
        (Some("me"), None)
    );
}

/// The first pixel of each frame, of a sheet with a digit for each pixel.
fn cut(attributes: &str, rows: &[&str]) -> Result<String, String> {
    let text =
        format!("<resources><sprite name='a' path='A' duration='1' {attributes}/></resources>");
    let manifest = decode(text.as_bytes()).map_err(|refusal| refusal.to_string())?;
    let pixels: Vec<_> = rows.concat().bytes().map(|digit| digit - b'0').collect();
    let sheet = Bitmap {
        width: rows[0].len() as u16,
        height: rows.len() as u16,
        pixels: &pixels[..],
    };
    let cut = Animation::cut(manifest.entries[0].sprite.as_ref().unwrap(), sheet);
    let frames = cut.map_err(|error| error.cause)?.frames;
    Ok(frames
        .iter()
        .map(|cel| cel.bitmap.pixels[0].to_string())
        .collect())
}

#[test]
fn frames_are_chosen_from_a_grid() {
    let sheet = ["1020", "3456", "7000", "0000"];
    for (choice, frames) in [
        ("", Ok("10234567")),
        ("row='0'", Ok("102")),
        ("column='1'", Ok("04")),
        ("row='1' column='2'", Ok("5")),
        ("frames='7 - 5, 0 0,3'", Ok("654110")),
        ("row='1' frames='1-2'", Ok("45")),
        ("row='3'", Err("has only empty cells")),
        ("row='4'", Err("has no row 4, only 0 to 3")),
        ("row='1' frames='4'", Err("has no frame 4, only 0 to 3")),
        ("frames='1-'", Err("must be numbers and ranges")),
        ("margin='65535'", Err("has no room for a frame")),
    ] {
        match (
            cut(&format!("width='1' height='1' {choice}"), &sheet),
            frames,
        ) {
            (Err(error), Err(part)) => assert!(error.contains(part), "{error}"),
            (found, _) => assert_eq!(found.as_deref().ok(), Some(frames.unwrap()), "{choice}"),
        }
    }
}

#[test]
fn a_grid_must_fit_its_sheet() {
    let spaced = ["0000000", "0110220", "0000000"];
    assert_eq!(
        cut("width='2' margin='1' spacing='1'", &spaced).unwrap(),
        "12"
    );
    for wrong in [
        "width='2'",
        "width='2' margin='0' spacing='1'",
        "width='4' margin='0' spacing='0'",
    ] {
        assert!(
            cut(wrong, &spaced).unwrap_err().contains("leaves"),
            "{wrong}"
        );
    }
    assert_eq!(
        cut("width='2' margin='0' spacing='0'", &["11220"]).unwrap(),
        "12"
    );
    assert_eq!(cut("width='2' spacing='1'", &["119229"]).unwrap(), "12");
}

#[test]
fn xml_limits() {
    assert!(refusal("<anything/>", &"<a b='/>'>".repeat(50_000)).contains("nests more than 32"));
    assert!(refusal("anything", &format!("a {}", "b='' ".repeat(65))).contains("64 attributes"));
    assert!(refusal("anything", &" ".repeat(MAX_TEXT_BYTES)).contains("1 MB"));
    let comment = format!("<!-- it's {} -->", "<a>".repeat(99));
    assert!(decode(MANIFEST.replace("<anything/>", &comment).as_bytes()).is_ok());
}

#[test]
fn font_glyphs_are_unique() {
    let file = |code| {
        let glyph = |code| format!("\n<char code='{code}' x='1' y='2' width='3'/>");
        format!(
            "\n<font image='F.PCX' height='8' replace-color='15'>{}{}</font>",
            glyph(65),
            glyph(code)
        )
    };
    let font = font::decode(file(200).as_bytes()).unwrap();
    assert_eq!(
        (font.height, font.padding, font.replace_color),
        (8, 0, Some(15))
    );
    assert_eq!(
        font.glyphs[1],
        font::Glyph {
            code: 200,
            x: 1,
            y: 2,
            width: 3,
            line: 4
        }
    );
    let error = font::decode(file(65).as_bytes()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 4: <char> code 65 is already on line 3"
    );
}

#[test]
fn a_font_refuses_what_it_would_ignore() {
    let read = |root: &str, more: &str| {
        let glyph = format!("<char code='65' x='0' y='0' width='3' {more}/>");
        let file = format!("<font image='F.PCX' height='8' {root}>{glyph}</font>");
        font::decode(file.as_bytes()).map_err(|error| error.to_string())
    };
    assert!(read("x-artist='me'", "x-is='A'").is_ok());
    for (root, more, message) in [
        ("pading='1'", "", "did you mean \"padding\"?"),
        ("", "height='4'", "<char> has no attribute \"height\""),
        ("", "/><chr", "did you mean <char>?"),
    ] {
        let error = read(root, more).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn config_reads_as_typed() {
    let file = "; hi\n[ sound ]\nsoundcard = 2 ; SB\nSBPort=4\nSBIRQ=\nSBDMA=\"3\"\nOwn=x\n[INPUT]\nUseMouse=No";
    let expected = Config {
        sound_card: Some(SoundCard::SoundBlaster),
        sb_port: Some(0x240),
        sb_dma: Some(3),
        use_mouse: Some(false),
        ..Config::default()
    };
    assert_eq!(config::decode(&as_saved_on_dos(file)).unwrap(), expected);
    for port in ["2", "220", "220h", "0x220", "$220"] {
        assert_eq!(
            config::decode(format!("SBPort={port}").as_bytes())
                .unwrap()
                .sb_port,
            Some(0x220)
        );
    }
    assert!(
        config::decode(b"\nSBIRQ=99")
            .unwrap_err()
            .to_string()
            .starts_with("line 2: SBIRQ")
    );
}

#[test]
fn config_lines_added_at_the_end_count() {
    let file = b"[Sound]\nSBIRQ=5\n[Editor]\nSBDMA=3\n[Input]\nUseMouse=1\nSBIRQ=7";
    let config = config::decode(file).unwrap();
    assert_eq!((config.sb_irq, config.sb_dma), (Some(7), None));
}

#[test]
fn ini_values_keep_their_punctuation() {
    let ini = ini::decode(b"a=C:\\A;C:\\B\nb = #FF8000\nc=\"x ; y\" ; z").unwrap();
    assert_eq!(
        ["a", "b", "c"].map(|key| &*ini.get("", key).unwrap().value),
        ["C:\\A;C:\\B", "#FF8000", "x ; y"]
    );
    assert!(ini::decode(b"[open").is_err() && ini::decode(b"words").is_err());
}

#[test]
fn jasc_count_must_match() {
    let file = |count| as_saved_on_dos(&format!("JASC-PAL\n0100\n{count}\n1 2 3\n\n4  5\t6 255"));
    assert_eq!(
        pal::decode(&file(2)).unwrap()[..3],
        [[1, 2, 3], [4, 5, 6], [0; 3]]
    );
    assert!(pal::decode(&file(1)).is_err() && pal::decode(&file(3)).is_err());
}

#[test]
fn paths_join() {
    for (file, relative, joined) in [
        ("RES.XML", "A.PCX", "A.PCX"),
        (r"DATA\RES.XML", r".\ART/A.PCX", "DATA/ART/A.PCX"),
        ("../RES.XML", "../A.PCX", "../../A.PCX"),
        ("C:RES.XML", "A.PCX", "C:A.PCX"),
        (r"C:\RES.XML", r"..\A.PCX", "C:/A.PCX"),
        (r"C:\G\RES.XML", r"\A.PCX", "C:/A.PCX"),
        (r"C:\G\RES.XML", "d:A.PCX", "d:A.PCX"),
    ] {
        assert_eq!(path::join(file, relative), joined);
    }
}
