use super::chunks::*;
use super::*;
use crate::import::image;
use crate::import::samples::{corpus, corpus_rows, finished, mutations};
use crate::picture::{Pixels, Rgba};
use mode13_formats::asset::Asset;
use mode13_gfx::Playback;
use std::io::Read;

type Chunk = (u16, Vec<u8>);

/// A file of one frame that holds `chunks`.
fn write_file(width: u16, height: u16, bits: u16, chunks: &[(u16, Vec<u8>)]) -> Vec<u8> {
    const LAYERS_HAVE_OPACITY: u16 = 1;
    let mut file = words(&[0, 0, FILE_MAGIC, 1, width, height, bits]);
    file.extend(words(&[LAYERS_HAVE_OPACITY]));
    file.resize(HEADER_BYTES, 0);
    file.extend(write_frame(1, chunks));
    file
}

fn write_frame(duration_ms: u16, chunks: &[(u16, Vec<u8>)]) -> Vec<u8> {
    let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
    let mut frame = words(&[FRAME_MAGIC, chunks.len() as u16, duration_ms, 0, 0, 0]);
    for (kind, body) in chunks {
        frame.extend(sized([&kind.to_le_bytes()[..], body].concat()));
    }
    sized(frame)
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn layer(flags: u16, kind: u16, depth: u16, mode: u16, opacity: u16) -> Chunk {
    (
        LAYER,
        words(&[flags, kind, depth, 0, 0, mode, opacity, 0, 0, 0, 0]),
    )
}

fn plain_layer() -> Chunk {
    layer(1, 0, 0, 0, 255)
}

fn cel(layer: u16, x: i16, z: i16, kind: u8, body: &[u8]) -> Chunk {
    let [low, high] = z.to_le_bytes();
    let rest = [255, kind, 0, low, high, 0, 0, 0, 0, 0];
    (
        CEL,
        [&words(&[layer, x as u16, 0])[..], &rest, body].concat(),
    )
}

fn row<const N: usize>(layer: u16, x: i16, z: i16, pixels: &[[u8; N]]) -> Chunk {
    let size = words(&[pixels.len() as u16, 1]);
    cel(layer, x, z, 0, &[&size, pixels.as_flattened()].concat())
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut stream = Vec::new();
    let mut encoder = flate2::read::ZlibEncoder::new(bytes, Default::default());
    encoder.read_to_end(&mut stream).unwrap();
    stream
}

fn file(width: u16, height: u16, bits: u16, frames: &[&[Chunk]]) -> Vec<u8> {
    let mut file = write_file(width, height, bits, frames[0]);
    file[6] = frames.len() as u8;
    file.extend(frames[1..].iter().flat_map(|it| write_frame(2, it)));
    file
}

fn indices(picture: &Picture) -> &[u8] {
    match &picture.pixels {
        Pixels::Indexed { indices, .. } => indices,
        Pixels::Rgba(_) => panic!("the indices are lost"),
    }
}

/// Two frames, of which the second links a cel, moves it to the front and changes one colour.
fn layered() -> Vec<u8> {
    let first = [
        (OLD_PALETTE, vec![1, 0, 1, 2, 1, 1, 1, 2, 2, 2]),
        (0x7777, vec![1]),
        plain_layer(),
        plain_layer(),
        layer(0, 1, 0, 0, 255),
        layer(1, 0, 1, 0, 255),
        layer(65, 0, 0, 0, 255),
        (
            TAGS,
            words(&[1, 0, 0, 0, 0, 0, 9, 0x203, 0, 0, 0, 0, 0])
                .into_iter()
                .chain(*b"\0\x02\0go")
                .collect(),
        ),
        row(0, -1, 0, &[[9], [1], [1]]),
        row(1, 1, 0, &[[2], [0], [2], [9]]),
        row(3, 0, 0, &[[9]]),
        row(4, 0, 0, &[[9]]),
    ];
    let second = [
        (
            PALETTE,
            words(&[3, 0, 2, 0, 2, 0, 0, 0, 0, 0, 0, 0x0707, 0xFF07]),
        ),
        cel(0, -1, 1, 1, &[0, 0]),
        cel(1, 1, 0, 2, &[words(&[2, 1]), zlib(&[2, 2])].concat()),
    ];
    file(4, 1, 8, &[&first, &second])
}

/// One tile of 2x2: as it is, flipped each of the three ways, and then an empty cell.
fn tiled() -> Vec<u8> {
    let tileset = words(&[0, 0, 2, 0, 1, 0, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let header = words(&[5, 1, 32, 0xFF, 0, 0, 1, 0, 2, 0, 4, 0, 0, 0, 0, 0]);
    let cells = zlib(&words(&[0, 0, 0, 1, 0, 2, 0, 4, 9, 0]));
    let chunks = [
        (TILESET, [tileset, zlib(&[1, 2, 3, 4])].concat()),
        layer(1, 2, 0, 0, 255),
        cel(0, 0, 0, 3, &[header, cells].concat()),
    ];
    file(10, 2, 8, &[&chunks])
}

fn blended(mode: u16, opacity: u16) -> Vec<u8> {
    let (below, above) = (
        row(0, 0, 0, &[[200, 100, 0, 255]]),
        row(1, 0, 0, &[[0, 255, 100, 255]]),
    );
    file(
        1,
        1,
        32,
        &[&[plain_layer(), layer(1, 0, 0, mode, opacity), below, above]],
    )
}

#[test]
fn visible_layers_are_flattened_in_order() {
    let Aseprite { frames, tags, .. } = Document::read(&layered(), 9).unwrap();
    assert_eq!(indices(&frames[0].0), [1, 2, 0, 2]);
    assert_eq!(indices(&frames[1].0), [1, 1, 2, 0]);
    assert_eq!(
        frames[1].0.to_rgba()[1..],
        [[1, 1, 1, 255], [7, 7, 7, 255], [0; 4]]
    );
    assert_eq!((frames[0].1, frames[1].1), (1, 2));
    assert_eq!(tags, [tag("go", 1, true, true, 2)]);
}

#[test]
fn tiles_flip() {
    let rows = [
        [1, 2, 2, 1, 3, 4, 1, 3, 0, 0],
        [3, 4, 4, 3, 1, 2, 2, 4, 0, 0],
    ];
    assert_eq!(indices(&first_frame(&tiled()).unwrap()), rows.concat());
}

#[test]
fn colours_blend() {
    let color = |file: Vec<u8>| first_frame(&file).map(|it| it.to_rgba()[0]);
    assert_eq!(color(blended(0, 51)), Ok([160, 131, 20, 255]));
    assert_eq!(color(blended(1, 255)), Ok([0, 100, 0, 255]));
    assert!(
        color(blended(99, 255))
            .unwrap_err()
            .cause
            .contains("blend mode 99")
    );
    let grey = [plain_layer(), row(0, 0, 0, &[[7, 200]])];
    assert_eq!(color(file(1, 1, 16, &[&grey])), Ok([7, 7, 7, 200]));
    let background = [layer(9, 0, 0, 0, 255), row(0, 0, 0, &[[0]])];
    assert_eq!(color(file(1, 1, 8, &[&background])), Ok([0, 0, 0, 255]));
}

fn tag(name: &str, last: u16, reverse: bool, ping_pong: bool, repeat: u16) -> Tag {
    Tag {
        name: name.into(),
        first: 0,
        last,
        reverse,
        ping_pong,
        repeat,
    }
}

/// Each sprite of a file of three frames, as its suffix, its frames and how it plays.
fn played(
    tags: &[Tag],
    only: Option<&str>,
    play: Option<Playback>,
) -> std::result::Result<Vec<String>, String> {
    let frames = (0..3).map(|ms| (Picture::of_color([1; 3]), ms)).collect();
    let file = Aseprite {
        width: 1,
        height: 1,
        bits: 32,
        frames,
        tags: tags.into(),
    };
    let parts = finished(sprites(file, only, play)?)
        .into_iter()
        .map(|part| {
            let Asset::Sprite(sprite) = part.asset else {
                panic!("not a sprite");
            };
            let frames: String = sprite
                .frames
                .iter()
                .map(|it| it.duration_ms.to_string())
                .collect();
            format!(
                "{}:{frames}:{:?}",
                part.suffix.unwrap_or_default(),
                sprite.play
            )
        });
    Ok(parts.collect())
}

#[test]
fn tags_become_sprites() {
    let tags = [
        tag("a", 1, false, false, 0),
        tag("A", 2, true, true, 0),
        tag("a 2", 1, true, false, 2),
        tag("b", 2, false, true, 3),
    ];
    assert_eq!(
        played(&tags, None, None).unwrap(),
        [
            "a:01:Forward",
            "A 3:210:PingPong",
            "a 2:1010:Once",
            "b:0121012:Once"
        ]
    );
    assert_eq!(
        played(&tags, Some("B"), Some(Playback::Forward)).unwrap(),
        [":012:Forward"]
    );
    assert_eq!(played(&[], None, None).unwrap(), [":012:Forward"]);
    assert_eq!(
        played(&tags[..1], Some("c"), None).unwrap_err(),
        "there is no tag \"c\", only \"a\""
    );
    let endless = [(); 2].map(|()| tag("a", 2, false, false, u16::MAX));
    assert!(played(&endless, None, None).unwrap_err().contains("limit"));
}

#[test]
fn damage_is_refused_and_never_panics() {
    let huge = [plain_layer(), cel(0, 0, 0, 2, &[255; 4])];
    assert!(
        first_frame(&file(1, 1, 8, &[&huge]))
            .unwrap_err()
            .cause
            .contains("too many pixels")
    );
    for file in [layered(), tiled(), blended(12, 99)] {
        assert!((0..file.len()).all(|length| Document::read(&file[..length], 9).is_err()));
        let read = mutations(&file, 2000).filter_map(|file| Document::read(&file, 9).ok());
        let parts = read.filter_map(|file| sprites(file, None, None).ok().map(finished));
        assert!((1..2000).contains(&parts.count()));
    }
}

#[test]
fn corpus_files_match_their_table_and_exports() {
    for (path, fields) in corpus_rows("expected-extra.tsv", ".aseprite") {
        let Aseprite {
            width,
            height,
            bits,
            frames,
            tags,
        } = read(&mut Files::default(), &path).unwrap();
        let spans: Vec<_> = tags
            .iter()
            .map(|it| format!("{}:{}-{}", it.name, it.first, it.last))
            .collect();
        let spans = if tags.is_empty() {
            "-".into()
        } else {
            spans.join(",")
        };
        assert_eq!(
            format!(
                "{width} {height} {bits} {} {} {spans}",
                frames.len(),
                tags.len()
            ),
            fields.join(" ")
        );
    }
    let Some(folder) = corpus("aseprite/asefile") else {
        return;
    };
    let shown = |picture: &Picture| -> Vec<Option<Rgba>> {
        picture
            .to_rgba()
            .into_iter()
            .map(|it| (it[3] != 0).then_some(it))
            .collect()
    };
    for (name, suffix, frame) in [
        ("256_color_old_palette_chunk", "", 0),
        ("basic-16x16", "", 0),
        ("indexed", "_01", 0),
        ("layers_and_tags", "_01", 0),
        ("tilemap_indexed", "", 0),
        ("transparency", "_01", 0),
        ("transparency", "_02", 1),
    ] {
        let files = &mut Files::default();
        let file = read(files, &folder.join(format!("{name}.aseprite"))).unwrap();
        let export = image::read(files, &folder.join(format!("{name}{suffix}.png"))).unwrap();
        assert!(
            shown(&file.frames[frame].0) == shown(&export),
            "{name}{suffix}"
        );
    }
}
