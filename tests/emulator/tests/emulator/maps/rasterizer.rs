//! Maps look as Tiled's own `tmxrasterizer` draws them, on the host and in VIEW.EXE.

use super::support::{Project, SHEET, drawn, layer, load, png};
use mode13::{map::Map, math::Vec2};
use mode13_emulator_tests::{Machine, Program, build, copy_of, corpus, folder, skip};
use std::path::{Path, PathBuf};
use std::{fs, io, process::Command};
use tempfile::TempDir;

/// Each 6-bit step of the VGA is 4 of these.
const SAME_ON_VGA: u8 = 4;

pub struct Reference {
    pub width: i32,
    pub height: i32,
    rgba: Vec<u8>,
}

impl Reference {
    pub fn of(map: &Path, options: &[&str]) -> Option<Self> {
        let scratch = folder();
        let output = scratch.path().join("map.png");
        let mut command = Command::new("tmxrasterizer");
        command
            .env("QT_QPA_PLATFORM", "offscreen")
            .arg("--no-smoothing");
        let Ok(run) = command.args(options).arg(map).arg(&output).output() else {
            skip("tmxrasterizer is not installed");
            return None;
        };
        assert!(run.status.success(), "{run:?}");
        Some(Self::read(&output))
    }

    fn read(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(io::Cursor::new(fs::read(path).unwrap()));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut rgba).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgba);
        Self {
            width: info.width as i32,
            height: info.height as i32,
            rgba,
        }
    }

    /// How far a colour is from this pixel, in its worst channel. `None` stands for nothing drawn.
    fn distance(&self, x: i32, y: i32, ours: Option<[u8; 3]>) -> u8 {
        let pixel = &self.rgba[(y * self.width + x) as usize * 4..][..4];
        match (ours, pixel[3] >= 128) {
            (Some(ours), true) => (0..3).map(|it| ours[it].abs_diff(pixel[it])).max().unwrap(),
            (None, false) => 0,
            _ => u8::MAX,
        }
    }

    /// How many pixels are further than `tolerance` from the map's, whose `corner` is the first.
    pub fn differences(
        &self,
        map: &Map,
        corner: (i32, i32),
        elapsed_ms: u32,
        tolerance: u8,
    ) -> usize {
        let mut map = map.clone();
        map.background = None;
        map.layers
            .iter_mut()
            .for_each(|it| it.parallax = Vec2::new(1, 1));
        let (mut count, mut worst) = (0, 0);
        for top in (0..self.height).step_by(200) {
            for left in (0..self.width).step_by(320) {
                let canvas = drawn(&map, (corner.0 + left, corner.1 + top), elapsed_ms);
                for (&index, at) in canvas.pixels().iter().zip(0..) {
                    let (x, y) = (left + at % 320, top + at / 320);
                    if x < self.width && y < self.height {
                        let distance =
                            self.distance(x, y, (index != 0).then(|| map.palette()[index]));
                        count += usize::from(distance > tolerance);
                        worst = worst.max(distance);
                    }
                }
            }
        }
        println!(
            "{}x{}: {count} pixels differ, by at most {worst}",
            self.width, self.height
        );
        count
    }
}

/// A copy of a real map that `tmxrasterizer` 1.8 draws as a game should. Objects that are only
/// shapes are hidden, and as it loads no template, the one that there is is written out.
fn for_rasterizer(path: &Path) -> PathBuf {
    let text = fs::read_to_string(path).unwrap();
    let text = text.replace("template=\"tiled_object_template.tx\"", "gid=\"45\"");
    let text = text.replace("forest.tsx", "whole.tsx");
    let lines = text.lines().map(|line| match line.contains("gid=") {
        true => line.into(),
        false => line.replace("<object ", "<object visible=\"0\" "),
    });
    let copy = path.with_file_name("copy.tmx");
    fs::write(&copy, lines.collect::<Vec<_>>().join("\n")).unwrap();
    copy
}

/// A copy of the real maps. The forest's tiles are parts of one image, which Tiled cannot read
/// before 1.9, so `whole.tsx` gets an image for each.
fn real_maps() -> Option<TempDir> {
    let copy = copy_of(corpus("tiled")?);
    let forest = copy.path().join("forest");
    let sheet = Reference::read(&forest.join("squirrel.png"));
    let tileset = fs::read_to_string(forest.join("forest.tsx")).unwrap();
    let mut whole = tileset.replace("width=\"1024\" height=\"1024\" ", "");
    for line in tileset.lines().filter(|it| it.contains("<tile id")) {
        let numbers: Vec<usize> = line.split('"').filter_map(|it| it.parse().ok()).collect();
        let [id, x, y, width, height] = numbers.try_into().unwrap();
        let rows = sheet
            .rgba
            .chunks(sheet.width as usize * 4)
            .skip(y)
            .take(height);
        let pixels: Vec<_> = rows
            .flat_map(|row| &row[x * 4..][..width * 4])
            .copied()
            .collect();
        fs::write(
            forest.join(format!("{id}.png")),
            png(width as u32, height as u32, &pixels),
        )
        .unwrap();
        whole = whole.replace(line, &format!("<tile id='{id}'>"));
        whole = whole.replacen("squirrel.png", &format!("{id}.png"), 1);
    }
    fs::write(forest.join("whole.tsx"), whole).unwrap();
    Some(copy)
}

/// The desert has 717 colours, and every other map few enough for a palette.
fn tolerance(name: &str) -> u8 {
    if name.contains("desert") {
        32
    } else {
        SAME_ON_VGA
    }
}

#[test]
fn real_maps_match_pixel_for_pixel() {
    let Some(copy) = real_maps() else { return };
    let table = fs::read_to_string(corpus("expected.tsv").unwrap()).unwrap();
    let paths = table
        .lines()
        .filter_map(|it| it.split('\t').next()?.strip_prefix("tiled/"));
    let names: Vec<_> = paths.filter(|name| name.ends_with(".tmx")).collect();
    assert!(!names.is_empty(), "the table lists no map");
    let mut failed = Vec::new();
    for name in names {
        let path = copy.path().join(name);
        let Some(reference) = Reference::of(&for_rasterizer(&path), &[]) else {
            return;
        };
        let map = load(&path);
        print!("{name}: ");
        let size = (map.bounds().width, map.bounds().height);
        if size != (reference.width, reference.height)
            || reference.differences(&map, (0, 0), 0, tolerance(name)) > 0
        {
            failed.push((name, size));
        }
    }
    assert_eq!(failed, []);
}

#[test]
fn view_exe_shows_real_maps_as_tiled_does() {
    let Some(copy) = real_maps() else { return };
    let drive = folder();
    // Each with where it lies on the screen once the keys are pressed.
    let cases = [
        ("desert/desert.tmx", (32, 32)),
        ("outside/orthogonal-outside.tmx", (32, 32)),
        ("hat/map/2-2.tmx", (32, 32)),
        ("rs-tiled/tiled_flipped.tmx", (-128, -68)),
        ("rs-tiled/tiled_object_template.tmx", (-112, -52)),
    ];
    let (mut programs, mut references) = (Vec::new(), Vec::new());
    for (index, (name, _)) in cases.iter().enumerate() {
        let (path, pack) = (copy.path().join(name), format!("{index}.PAK"));
        let Some(reference) = Reference::of(&for_rasterizer(&path), &[]) else {
            return;
        };
        fs::write(
            drive.path().join(&pack),
            mode13_convert::pack(path).unwrap().bytes,
        )
        .unwrap();
        let program = Program::new(build("view")).args([pack]).record_video();
        programs.push(
            program
                .key(700, "enter")
                .key(850, "right")
                .key(1000, "down")
                .key(1300, "a-q"),
        );
        references.push(reference);
    }
    let runs = Machine::default().run_clean_in(&drive, programs);
    for ((run, reference), (name, (left, top))) in runs.iter().zip(references).zip(cases) {
        let (frame, mut compared) = (run.screenshot().unwrap(), 0);
        for at in 0..320 * 200 {
            let (x, y) = (left + at as i32 % 320, top + at as i32 / 320);
            let is_inside = (0..reference.width).contains(&x) && (0..reference.height).contains(&y);
            if is_inside && reference.distance(x, y, None) != 0 {
                let seen = frame.pixel(at % 320 * frame.width / 320, at / 320 * frame.height / 200);
                assert!(
                    reference.distance(x, y, Some(seen)) <= tolerance(name),
                    "{name} at {x},{y}"
                );
                compared += 1;
            }
        }
        assert!(compared > 1000, "{name}");
    }
}

/// A gid with one of the eight flips.
fn flipped(gid: u32, flips: u32) -> u32 {
    gid | (flips % 8) << 29
}

fn objects(attributes: &str, objects: impl IntoIterator<Item = String>) -> String {
    let objects: String = objects
        .into_iter()
        .map(|it| format!("<object {it}/>"))
        .collect();
    format!("<objectgroup {attributes}>{objects}</objectgroup>")
}

#[test]
fn features_that_the_real_maps_lack_match_too() {
    let project = Project::new();
    project.image("large.png", 64, 48);
    let odd = |attributes: &str, inside: &str| {
        format!("<tileset firstgid='20' name='odd' {attributes}>{inside}</tileset>")
    };
    let collection = "<tile id='0'><image source='odd.png'/></tile><tile id='5'><image source='sheet.png'/></tile>";
    let all = layer("", "", |at| flipped(at % 12 + 1, at));
    let sparse = |attributes| layer(attributes, "", |at| at % 2 * (at % 5 + 1));
    let cut = "<image source='large.png' trans='780000'/>";
    let image =
        |attributes| format!("<imagelayer {attributes}><image source='odd.png'/></imagelayer>");
    let aligned = |alignment: &str| {
        let set = odd(
            &format!("tilewidth='10' tileheight='6' objectalignment='{alignment}'"),
            &format!("<tileoffset x='2' y='-1'/>{cut}"),
        );
        set + &objects(
            "",
            (0..4).map(|it| {
                format!(
                    "gid='{}' x='{}' y='{}' width='20' height='12' rotation='{}'",
                    flipped(21, it * 2),
                    12 + it * 8,
                    22 - it * 3,
                    it * 90
                )
            }),
        )
    };
    let chunk = |x, y| format!("<chunk x='{x}' y='{y}' width='2' height='2'>1,2,3,4</chunk>");
    let cases = [
        ("flips", (0, 0), all.clone()),
        (
            "margin, spacing and key",
            (0, 0),
            odd("tilewidth='8' tileheight='8' margin='3' spacing='2'", cut)
                + &layer("", "", |at| 20 + at),
        ),
        (
            "oversized",
            (0, 0),
            odd("tilewidth='12' tileheight='20'", cut)
                + &layer("", "", |at| {
                    flipped(20 + at % 10, at) * u32::from(at % 3 == 0)
                }),
        ),
        (
            "undersized",
            (0, 0),
            odd("tilewidth='6' tileheight='4'", cut) + &layer("", "", |at| flipped(20 + at, at)),
        ),
        (
            "collection",
            (0, 0),
            odd("tilewidth='32' tileheight='37'", collection)
                + &layer("", "", |at| [20, 25, 3, 0, 0, 0, 0][at as usize % 7]),
        ),
        (
            "tile offset",
            (0, 0),
            odd(
                "tilewidth='8' tileheight='8'",
                &format!("<tileoffset x='3' y='2'/>{cut}"),
            ) + &layer("", "", |at| [2, 0, 0, 22, 23, 0][at as usize % 6]),
        ),
        (
            "groups",
            (-3, 0),
            format!(
                "{all}<group offsetx='-5' offsety='2'><group offsetx='2' offsety='1'>{}</group></group><group visible='0'>{all}</group>",
                sparse("")
            ),
        ),
        (
            "image",
            (0, 0),
            image("offsetx='0' offsety='0'") + &sparse(""),
        ),
        (
            "repeats",
            (0, 0),
            image("repeatx='1' repeaty='1' offsetx='5' offsety='3'") + &sparse(""),
        ),
        (
            "repeats across",
            (0, 0),
            image("repeatx='1' offsetx='30' offsety='9'"),
        ),
        ("bottom left", (0, 0), aligned("unspecified")),
        ("centre", (0, 0), aligned("center")),
        ("top right", (0, 0), aligned("topright")),
        (
            "top down",
            (0, 0),
            objects(
                "",
                (0..6).map(|it| format!("gid='{}' x='{}' y='{}'", it + 1, it * 4, 28 - it * 3)),
            ),
        ),
        (
            "by index",
            (0, 0),
            objects(
                "draworder='index'",
                (0..6).map(|it| format!("gid='{}' x='{}' y='{}'", it + 1, it * 4, 28 - it * 3)),
            ),
        ),
    ];
    let mut failed = Vec::new();
    for (name, corner, body) in cases {
        let path = project.map("", &format!("{SHEET}{body}"));
        let Some(reference) = Reference::of(&path, &[]) else {
            return;
        };
        print!("{name}: ");
        if reference.differences(&load(&path), corner, 0, SAME_ON_VGA) > 0 {
            failed.push(name);
        }
    }
    assert_eq!(failed, [""; 0]);

    let data = format!(
        "<layer width='6' height='4'><data encoding='csv'>{}{}</data></layer>",
        chunk(-18, -3),
        chunk(20, 5)
    );
    let object = objects("", ["gid='3' x='-100' y='-20'".into()]);
    let path = project.map("infinite='1'", &format!("{SHEET}{data}{object}"));
    let (map, reference) = (load(&path), Reference::of(&path, &[]).unwrap());
    assert_eq!(
        (map.origin(), map.columns(), map.rows()),
        ((256, 128).into(), 64, 32)
    );
    assert_eq!(reference.differences(&map, (0, 0), 0, SAME_ON_VGA), 0);

    let mixed = sparse("opacity='0.5'") + &layer("tintcolor='#ff8040'", "", |at| at % 3 / 2 * 4);
    let behind: String = (0..8)
        .map(|flip| layer("", "", |at| flipped((at + flip) % 12 + 1, flip)))
        .collect();
    let path = project.map("", &format!("{SHEET}{behind}{mixed}"));
    // A mixed colour is the nearest that the palette has.
    assert_eq!(
        Reference::of(&path, &[])
            .unwrap()
            .differences(&load(&path), (0, 0), 0, 64),
        0
    );
}

#[test]
fn animations_match_at_each_time() {
    let project = Project::new();
    let frames = "<tile id='1'><animation><frame tileid='4' duration='100'/><frame tileid='9' duration='300'/></animation></tile></tileset>";
    let body = SHEET.replace("</tileset>", frames)
        + &layer("", "", |at| flipped(at % 3, at))
        + &objects("", ["gid='2' x='3' y='21' width='16' height='16'".into()]);
    let path = project.map("", &body);
    let map = load(&path);
    for elapsed_ms in [50, 150, 450] {
        let Some(reference) =
            Reference::of(&path, &["--advance-animations", &elapsed_ms.to_string()])
        else {
            return;
        };
        assert_eq!(
            reference.differences(&map, (0, 0), elapsed_ms, SAME_ON_VGA),
            0
        );
    }
}

#[test]
fn each_render_order_matches() {
    let project = Project::new();
    let large = "<tileset firstgid='20' name='large' tilewidth='11' tileheight='12'><image source='odd.png'/></tileset>
        <tileset firstgid='40' name='moved' tilewidth='8' tileheight='8'><tileoffset x='3' y='2'/><image source='sheet.png'/></tileset>";
    let tiles = layer("", "", |at| {
        flipped([20, 3, 25, 41, 22][at as usize % 5], at)
    });
    for order in ["right-down", "right-up", "left-down", "left-up"] {
        let path = project.map(
            &format!("renderorder='{order}'"),
            &format!("{SHEET}{large}{tiles}"),
        );
        let Some(reference) = Reference::of(&path, &[]) else {
            return;
        };
        assert_eq!(
            reference.differences(&load(&path), (0, 0), 0, SAME_ON_VGA),
            0,
            "{order}"
        );
    }
}

#[test]
fn translucent_art_is_blended() {
    let project = Project::new();
    let kinds = [
        [0, 0, 0, 70],
        [250, 250, 250, 150],
        [200, 0, 0, 255],
        [0; 4],
        [0, 0, 0, 70],
    ];
    let fog: Vec<_> = (0..24 * 16).flat_map(|at| kinds[at * at / 7 % 5]).collect();
    project.write("fog.png", png(24, 16, &fog));
    project.write(
        "ground.png",
        png(
            8,
            8,
            &[[40, 160, 80, 255], [200, 200, 120, 255]]
                .concat()
                .repeat(32),
        ),
    );
    let set = |gid, side, name| {
        format!(
            "<tileset firstgid='{gid}' tilewidth='{side}' tileheight='{side}'><image source='{name}.png'/></tileset>"
        )
    };
    let ground =
        set(1, 8, "ground") + &set(2, 8, "fog") + &set(20, 12, "fog") + &layer("", "", |_| 1);
    let tiles = |attributes| layer(attributes, "", |at| flipped(at % 6 + 2, at));
    for body in [
        tiles(""),
        tiles("opacity='0.5'"),
        layer("", "", |at| {
            flipped(20, at) * u32::from(at % 2 == 0 && at / 6 % 2 == 1)
        }),
        "<imagelayer repeatx='1'><image source='fog.png'/></imagelayer>".into(),
        objects("", ["gid='3' x='5' y='21' width='16' height='16'".into()]),
    ] {
        let path = project.map("", &format!("{ground}{body}"));
        let Some(reference) = Reference::of(&path, &[]) else {
            return;
        };
        assert_eq!(
            reference.differences(&load(&path), (0, 0), 0, 2 * SAME_ON_VGA),
            0,
            "{body}"
        );
    }
}
