use super::chunks::*;
use super::*;
use crate::import::samples::{corpus, corpus_rows, finished, mutations};
use crate::picture::{Pixels, Rgba};
use crate::{files::Files, import::image};
use mode13_formats::asset::Asset;
use mode13_gfx::Playback;
use std::io::Read;

fn first_frame(file: &[u8]) -> formats::Result<Picture> {
    decode(file, 1).map(|mut it| it.frames.swap_remove(0).0)
}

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
    let Animated { frames, tags, .. } = Document::read(&layered(), 9).unwrap();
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

/// Each sprite of a file of three frames or more, as its suffix, its frames and how it plays.
fn played(
    tags: &[Tag],
    only: Option<&str>,
    play: Option<Playback>,
) -> std::result::Result<Vec<String>, String> {
    let frames = (0..tags
        .iter()
        .map(|tag| u32::from(tag.last) + 1)
        .fold(3, u32::max))
        .map(|ms| (Picture::of_color([1; 3]), ms))
        .collect();
    let file = Animated {
        width: 1,
        height: 1,
        bits: 32,
        frames,
        tags: tags.into(),
        slices: Vec::new(),
        passes: None,
    };
    let options = Options {
        tag: only,
        slice: None,
        play,
    };
    let parts = finished(sprites(file, options)?).into_iter().map(|part| {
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
        tag("a", 2, false, false, 0),
        tag("A", 2, true, true, 0),
        tag("a 2", 2, true, false, 2),
        tag("b", 2, false, true, 3),
    ];
    assert_eq!(
        played(&tags, None, None).unwrap(),
        [
            "a:012:Forward",
            "A 3:210:PingPong",
            "a 2:210210:Once",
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
fn tags_inside_a_tag_repeat_and_turn() {
    let inner = |first, last, reverse, ping_pong, repeat| Tag {
        first,
        ..tag("", last, reverse, ping_pong, repeat)
    };
    for (ping_pong, repeat, inside, frames) in [
        (
            false,
            0,
            vec![inner(1, 2, false, false, 3)],
            "012121234:Forward",
        ),
        (
            false,
            2,
            vec![inner(1, 3, false, true, 2)],
            "01232140123214:Once",
        ),
        (
            true,
            2,
            vec![inner(1, 3, true, false, 2)],
            "032132141231230:Once",
        ),
        (
            true,
            0,
            vec![inner(1, 3, true, true, 2)],
            "032123412321:Forward",
        ),
        (
            false,
            1,
            vec![inner(1, 3, false, false, 2), inner(2, 2, false, false, 2)],
            "0122312234:Once",
        ),
        (
            false,
            1,
            vec![inner(2, 4, false, false, 2), inner(1, 3, false, false, 2)],
            "0123123234234:Once",
        ),
    ] {
        let tags = [vec![tag("a", 4, false, ping_pong, repeat)], inside].concat();
        assert_eq!(
            played(&tags, Some("a"), None).unwrap(),
            [format!(":{frames}")]
        );
    }
    let nested: Vec<_> = (0..tags::MAX_TAGS as u16)
        .map(|last| tag("a", last, false, false, 2))
        .collect();
    assert!(
        played(&nested, Some("a 1024"), None)
            .unwrap_err()
            .contains("limit")
    );
}

/// Grey, and over it a group of red under green, of which the green has `inner_mode`.
fn grouped(mode: u16, opacity: u16, inner_mode: u16) -> Vec<u8> {
    let chunks = [
        plain_layer(),
        layer(1, 1, 0, mode, opacity),
        layer(1, 0, 1, 0, 255),
        layer(1, 0, 1, inner_mode, 255),
        row(0, 0, 0, &[[100, 100, 100, 255]; 2]),
        row(2, 0, 0, &[[255, 0, 0, 255]]),
        row(3, 0, 0, &[[0, 255, 0, 255]; 2]),
    ];
    let mut file = file(2, 1, 32, &[&chunks]);
    file[14] |= 2;
    file
}

#[test]
fn a_group_is_flattened_before_it_blends() {
    let colors = |file: Vec<u8>| first_frame(&file).unwrap().to_rgba();
    // The red is hidden, and so leaves no trace.
    assert_eq!(colors(grouped(0, 51, 0)), [[80, 131, 80, 255]; 2]);
    assert_eq!(colors(grouped(1, 255, 0)), [[0, 100, 0, 255]; 2]);
    // A layer blends only with its own group.
    assert_eq!(
        colors(grouped(0, 255, 1)),
        [[0, 0, 0, 255], [0, 255, 0, 255]]
    );
    let mut older = grouped(2, 51, 1);
    older[14] = 1;
    assert_eq!(colors(older), [[0, 0, 0, 255], [0, 100, 0, 255]]);
}

/// Two frames. Slice `a` moves partly off the canvas, and `b` has a centre and a pivot.
fn sliced() -> Vec<u8> {
    let slice = |name: u8, count: i32, flags: i32, keys: &[i32]| {
        let longs = |values: &[i32]| {
            values
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect()
        };
        (
            SLICE,
            [longs(&[count, flags, 0]), vec![1, 0, name], longs(keys)].concat(),
        )
    };
    let pixels = row(0, 0, 0, &[[1, 255], [2, 255], [3, 255]]);
    let first = [
        plain_layer(),
        pixels.clone(),
        slice(b'a', 2, 0, &[0, 1, 0, 2, 1, 1, -1, 0, 2, 1]),
        slice(b'b', 1, 3, &[1, 2, 0, 1, 1, 0, 0, 1, 1, 4, 5]),
    ];
    file(3, 1, 16, &[&first, &[pixels]])
}

#[test]
fn slices_become_sprites() {
    let made = |slice| {
        let options = Options {
            slice,
            ..Options::default()
        };
        let parts = finished(sprites(Document::read(&sliced(), 9).unwrap(), options)?);
        let parts = parts.into_iter().map(|part| {
            let Asset::Sprite(sprite) = part.asset else {
                panic!("not a sprite");
            };
            let frames: Vec<_> = sprite
                .frames
                .iter()
                .map(|cel| (&cel.bitmap.pixels, cel.offset))
                .collect();
            let center = sprite
                .center
                .map(|it| format!(" {:?}", [it.x, it.y, it.width, it.height]));
            format!(
                "{}:{frames:?}{}",
                part.suffix.unwrap_or_default(),
                center.unwrap_or_default()
            )
        });
        Ok::<Vec<_>, String>(parts.collect())
    };
    let all = made(None).unwrap();
    assert_eq!(
        all[1..],
        [
            "a:[([2, 3], (0, 0)), ([1], (1, 0))]",
            "b:[([], (0, 0)), ([3], (-4, -5))] [-4, -5, 1, 1]"
        ]
    );
    assert_eq!(made(Some("B")).unwrap(), [&all[2][1..]]);
    assert_eq!(
        made(Some("c")).unwrap_err(),
        "there is no slice \"c\", only \"a\", \"b\""
    );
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
    for file in [
        layered(),
        tiled(),
        blended(12, 99),
        grouped(1, 128, 0),
        sliced(),
    ] {
        assert!((0..file.len()).all(|length| Document::read(&file[..length], 9).is_err()));
        let read = mutations(&file, 1000).filter_map(|file| Document::read(&file, 9).ok());
        let parts = read.filter_map(|file| sprites(file, Options::default()).ok().map(finished));
        assert!((1..1000).contains(&parts.count()));
    }
}

#[test]
fn corpus_files_match_their_table_and_exports() {
    for (path, fields) in corpus_rows("expected-extra.tsv", ".aseprite") {
        let Animated {
            width,
            height,
            bits,
            frames,
            tags,
            ..
        } = decode(&std::fs::read(&path).unwrap(), u16::MAX).unwrap();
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
        let file = decode(
            &files
                .read(&folder.join(format!("{name}.aseprite")))
                .unwrap(),
            u16::MAX,
        )
        .unwrap();
        let export = image::read(files, &folder.join(format!("{name}{suffix}.png"))).unwrap();
        assert!(
            shown(&file.frames[frame].0) == shown(&export),
            "{name}{suffix}"
        );
    }
}
