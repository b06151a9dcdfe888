//! Animated pictures, photographs, and files that are no pictures.

use crate::project::{BLUE, CLEAR, Project, RED, image, shown};
use gif::DisposalMethod::{Background, Keep, Previous};
use mode13_convert::pack;
use mode13_formats::asset::Asset;
use mode13_gfx::Playback;

/// Each frame's three pixels as digits, in the order that their colours are met, and its time.
fn frames(sprite: Asset) -> (Vec<(String, u32)>, Playback) {
    let Asset::Sprite(sprite) = sprite else {
        panic!("{sprite:?}")
    };
    let mut met = vec![0];
    let frames = sprite.frames.iter().map(|cel| {
        let mut row = [0; 3];
        row[cel.offset.0 as usize..][..cel.bitmap.pixels.len()].copy_from_slice(&cel.bitmap.pixels);
        let digits = row.map(|index| {
            met.extend((!met.contains(&index)).then_some(index));
            met.iter().position(|&it| it == index).unwrap().to_string()
        });
        (digits.concat(), cel.duration_ms)
    });
    (frames.collect(), sprite.play)
}

fn gif(repeat: Option<gif::Repeat>) -> Vec<u8> {
    let mut encoder =
        gif::Encoder::new(Vec::new(), 3, 1, &[0, 0, 0, 200, 10, 10, 10, 10, 200]).unwrap();
    repeat
        .into_iter()
        .for_each(|it| encoder.set_repeat(it).unwrap());
    for (left, pixels, dispose, delay) in [
        (0, &[1, 1, 0][..], Keep, 5),
        (1, &[0, 2], Previous, 0),
        (0, &[2], Background, 30),
        (2, &[1], Keep, 2),
    ] {
        let frame = gif::Frame::from_indexed_pixels(pixels.len() as u16, 1, pixels, Some(0));
        encoder
            .write_frame(&gif::Frame {
                left,
                dispose,
                delay,
                ..frame
            })
            .unwrap();
    }
    encoder.into_inner().unwrap()
}

#[test]
fn a_gif_has_its_frames_and_their_times() {
    let project = Project::new();
    let once = [("110", 50), ("112", 100), ("210", 300), ("011", 20)]
        .map(|(row, ms)| (row.to_owned(), ms));
    for (repeat, passes, play) in [
        (Some(gif::Repeat::Infinite), 1, Playback::Forward),
        (None, 1, Playback::Once),
        (Some(gif::Repeat::Finite(1)), 2, Playback::Once),
    ] {
        project.file("a.gif", gif(repeat));
        let expected = once.iter().cycle().take(4 * passes).cloned().collect();
        assert_eq!(
            frames(project.asset("<sprite name='a' path='a.gif'/>")),
            (expected, play)
        );
    }
    let still = pack(project.manifest("<image name='a' path='a.gif'/>")).unwrap();
    assert_eq!(image(&still, "a").0, [1, 1, 0]);
    assert!(
        project
            .refusal("<sprite name='a' path='a.gif' width='1'/>")
            .contains("frames of its own")
    );
    assert!(project.garble("a.gif") > 10);
}

#[test]
fn so_has_an_animated_png() {
    let (project, mut file) = (Project::new(), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 0).unwrap();
    encoder.set_frame_delay(1, 4).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data([RED; 3].as_flattened()).unwrap();
    writer.set_blend_op(png::BlendOp::Over).unwrap();
    writer.set_frame_dimension(2, 1).unwrap();
    writer.set_frame_position(1, 0).unwrap();
    writer
        .write_image_data([CLEAR, BLUE].as_flattened())
        .unwrap();
    writer.finish().unwrap();
    project.file("a.png", file);
    let expected = vec![("111".into(), 250), ("112".into(), 250)];
    assert_eq!(
        frames(project.asset("<sprite name='a' path='a.png'/>")),
        (expected, Playback::Forward)
    );
}

#[test]
fn a_photograph_is_upright_and_resized() {
    let project = Project::with("sideways.jpg");
    let pack = pack(project.manifest("<image name='a' path='sideways.jpg' resize='4x'/>")).unwrap();
    let pixels = shown(&pack, "a");
    assert_eq!(pixels.len(), 4 * 8);
    assert!(
        pixels[0][0] > 190 && pixels[0][2] < 40 && pixels[31][2] > 190,
        "{pixels:?}"
    );
    assert!(project.garble("sideways.jpg") > 10);
}

#[test]
fn a_jpeg_may_have_stray_bytes_but_not_be_cut_short() {
    let project = Project::with("sideways.jpg");
    let file = std::fs::read(project.0.path().join("sideways.jpg")).unwrap();
    let read = |bytes: &[u8]| pack(project.file("a.jpg", bytes)).map(|it| it.bytes);
    let tables = file.windows(2).position(|it| it == [0xFF, 0xDB]).unwrap();
    let padded = [&file[..tables], &[0; 5], &file[tables..]].concat();
    assert_eq!(read(&padded).unwrap(), read(&file).unwrap());
    assert!(read(&file[..file.len() - 12]).is_err());
}

#[test]
fn rare_colours_survive_beside_a_photograph() {
    let project = Project::new();
    let photo = (0..16_000_u32).map(|at| [at % 250, at / 250, at / 100, 255].map(|it| it as u8));
    let (rare, background) = ([[0, 255, 0, 255], [255; 4]], [[101, 31, 77, 255]]);
    project.true_color("photo.png", &photo.collect::<Vec<_>>());
    project.true_color("rare.png", &rare);
    project.true_color("one.png", &background);
    let all = ["photo", "rare", "one"].map(|it| format!("<image name='{it}' path='{it}.png'/>"));
    let pack = pack(project.manifest(&all.concat())).unwrap();
    assert_eq!(shown(&pack, "rare"), rare);
    assert_eq!(shown(&pack, "one"), background);
}

#[test]
fn pixel_art_keeps_its_colours_when_resized() {
    let project = Project::new();
    project.true_color("a.png", &[RED, RED, BLUE, BLUE]);
    let resized = |how: &str| {
        shown(
            &pack(project.manifest(&format!("<image name='a' path='a.png' {how}/>"))).unwrap(),
            "a",
        )
    };
    assert_eq!(resized("resize='2x1'"), [RED, BLUE]);
    assert_eq!(
        resized("resize='200%'"),
        [[RED; 4], [BLUE; 4], [RED; 4], [BLUE; 4]].concat()
    );
    assert_eq!(resized("resize='3x1' filter='nearest'"), [RED, BLUE, BLUE]);
    assert!((90..120).contains(&resized("resize='3x1'")[1][0]));
    assert!(
        project
            .refusal("<image name='a' path='a.png' filter='smooth'/>")
            .contains("only for a picture with")
    );
}

#[test]
fn dithering_keeps_the_mean_colour() {
    let project = Project::new();
    project.true_color("a.png", &[[80, 80, 80, 255]; 400]);
    project.file("p.gpl", "GIMP Palette\n0 0 0\n64 64 64\n128 128 128\n");
    let mean = |how: &str| {
        let body = format!(
            "<image name='a' path='a.png' palette='p' resize='x20' {how}/><palette name='p' path='p.gpl'/>"
        );
        let pixels = shown(&pack(project.manifest(&body)).unwrap(), "a");
        pixels.iter().map(|it| usize::from(it[0])).sum::<usize>() / pixels.len()
    };
    assert_eq!(mean(""), 64);
    assert!((78..=81).contains(&mean("dither='yes'")));
}

#[test]
fn any_other_file_is_named_with_what_to_do() {
    let project = Project::with("tone.ogg");
    project.true_color("a.png", &[RED]);
    project.file("art.zip", b"PK\x03\x04 and so on");
    project.file("a.webp", b"RIFF\0\0\0\0WEBPVP8 ");
    project.file("a.woff2", b"wOF2\0\x01\0\0");
    project.file("a.tsx", "<tileset/>");
    project.file("big.wav", "version https://git-lfs.github.com/spec/v1");
    for (kind, file, message) in [
        (
            "image",
            "tone.ogg",
            "its format is Ogg Vorbis (.ogg); list it as <sound>",
        ),
        (
            "sound",
            "a.png",
            "its format is Portable Network Graphics (.png); list it as <image>",
        ),
        (
            "image",
            "a.webp",
            "its format is WebP (.webp); save it as PNG",
        ),
        ("map", "art.zip", "its format is ZIP (.zip); unpack it"),
        (
            "font",
            "a.woff2",
            "Web Open Font Format 2 (.woff2); use a TTF",
        ),
        (
            "map",
            "a.tsx",
            "this is a Tiled tileset; it is read with the map",
        ),
        ("sound", "big.wav", "run `git lfs pull`"),
    ] {
        let refusal = project.refusal(&format!("<{kind} name='a' path='{file}'/>"));
        assert!(refusal.contains(message), "{refusal}");
    }
}
