//! The resource manager, on files in memory.

use mode13::headless::{Headless, Outcome};
use mode13::{Kind, Resources, prelude::*};

const MANIFEST: &str = r#"<resources>
  <image name="Sheet" path="..\art\SHEET.PCX" palette="own"/>
  <image name="recoloured" path="../ART/sheet.pcx" palette="grey"/>
  <image name="absent" path="ABSENT.PCX"/>
  <image name="broken" path="RES.XML"/>
  <palette name="grey" path="GREY.PAL"/>
  <sprite name="walk" image="sheet" duration="0.1">
    <frame x="0" y="0" width="1" height="2"/>
    <frame x="1" y="0" width="1" height="2" offset-x="-3"/>
    <frame x="2" y="0" width="2" height="2"/>
  </sprite>
  <sprite name="outside" image="sheet">
    <frame x="3" y="0" width="2" height="2"/>
  </sprite>
  <font name="tiny" path="../ART/TINY.XML"/>
  <sound name="blip" path="BLIP.VOC"/>
  <music name="tune" path="TUNE.HSC"/>
  <x-level name="the game's own"/>
</resources>"#;

const FONT: &str = r#"<font image="SHEET.PCX" height="2" padding="1" replace-color="1">
  <char code="65" x="0" y="0" width="2"/><char code="130" x="2" y="0" width="1"/>
</font>"#;

/// An uncompressed image whose pixels count up from 1, and in which colour n is n, 0, 0.
fn pcx(width: u16, height: u16) -> Vec<u8> {
    let mut file = vec![0; 128];
    file[..4].copy_from_slice(&[10, 5, 0, 8]);
    file[8..10].copy_from_slice(&(width - 1).to_le_bytes());
    file[10..12].copy_from_slice(&(height - 1).to_le_bytes());
    file[65] = 1;
    file[66..68].copy_from_slice(&width.to_le_bytes());
    file.extend((1..=u32::from(width) * u32::from(height)).map(|count| count as u8));
    file.push(12);
    file.extend((0..=255).flat_map(|red| [red, 0, 0]));
    file
}

fn disk() -> Headless {
    let voc = b"Creative Voice File\x1A\x1A\0\x0A\x01\x29\x11\x01\x05\0\0\x9C\0abc\0";
    Headless::new()
        .file("DATA/RES.XML", MANIFEST)
        .file("DATA/GREY.PAL", [100; 768])
        .file("DATA/BLIP.VOC", voc)
        .file("ART/SHEET.PCX", pcx(4, 2))
        .file("ART/TINY.XML", FONT)
}

fn open(machine: Headless, setup: Setup, test: impl FnOnce(&mut Resources) -> Result) -> Outcome {
    machine.run(|| {
        test(BaseGame::start(setup, ())?.context().resources)?;
        Ok(ExitCode::SUCCESS)
    })
}

fn with(machine: Headless, test: impl FnOnce(&mut Resources) -> Result) -> Outcome {
    open(machine, Setup::new().manifest("DATA\\RES.XML"), test)
}

fn failure(outcome: Outcome) -> String {
    outcome.result.unwrap_err().to_string()
}

#[test]
fn files_are_read_once_and_only_when_asked_for() {
    let outcome = with(disk(), |resources| {
        assert_eq!(resources.names(Kind::Music).collect::<Vec<_>>(), ["tune"]);
        assert_eq!(resources.path(Kind::Music, "TUNE")?, "DATA/TUNE.HSC");
        let sheet = resources.image("SHEET")?;
        assert!(Rc::ptr_eq(&sheet, &resources.image("sheet")?));
        assert!(Rc::ptr_eq(
            &resources.sprite("walk")?,
            &resources.sprite("Walk")?
        ));
        resources.palette("own").map(drop)
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    assert_eq!(outcome.files_read, ["DATA\\RES.XML", "art/SHEET.PCX"]);
}

#[test]
fn each_kind_loads() {
    let outcome = with(disk(), |resources| {
        assert_eq!(resources.image("sheet")?.pixels(), [1, 2, 3, 4, 5, 6, 7, 8]);

        let walk = resources.sprite("walk")?;
        let durations: Vec<_> = walk
            .frames()
            .iter()
            .map(|frame| frame.duration_ms)
            .collect();
        assert_eq!(durations, [33, 33, 34]);
        assert_eq!(walk.frame_at(40).image.pixels(), [2, 6]);
        assert_eq!(walk.bounds(), Rect::new(-3, 0, 5, 2));

        let mut page = Surface::new(4, 1);
        page.draw_text(&*resources.font("tiny")?, "Aé", (0, 0), 99);
        assert_eq!(page.pixels(), [99, 2, 0, 3]);

        let blip = resources.sound("blip")?;
        assert_eq!((blip.rate(), blip.frames()), (10_000, 3));

        assert_eq!(resources.palette_for(Kind::Sprite, "walk")?[7], [7, 0, 0]);
        assert_eq!(resources.palette_for(Kind::Font, "tiny")?[7], [7, 0, 0]);
        assert_eq!(
            resources.palette_for(Kind::Image, "recoloured")?[7],
            [100; 3]
        );
        Ok(())
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
}

#[test]
fn names_with_the_same_hash_are_told_apart() {
    let manifest = "<resources><music name='a[' path='1'/><music name='a{' path='2'/></resources>";
    let outcome = with(disk().file("DATA/RES.XML", manifest), |resources| {
        assert_eq!(resources.path(Kind::Music, "A[")?, "DATA/1");
        assert_eq!(resources.path(Kind::Music, "A{")?, "DATA/2");
        Ok(())
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
}

#[test]
fn a_handle_outlives_unloading() {
    let outcome = with(disk(), |resources| {
        let sheet = resources.image("sheet")?;
        resources.unload_all();
        assert_eq!(Rc::strong_count(&sheet), 1);
        assert_eq!(sheet, resources.image("sheet")?);
        Ok(())
    });
    assert_eq!(outcome.files_read.len(), 3);
}

#[test]
fn what_was_loaded_only_for_another_goes_with_it() {
    let outcome = with(disk(), |resources| {
        assert_eq!(
            resources.dependencies(Kind::Sprite, "walk")?,
            [(Kind::Image, "Sheet")]
        );
        resources.load(Kind::Sprite, "walk")?;
        let sheet = resources.memory_use(Kind::Image, "sheet")?;
        assert!(sheet > 8 && resources.memory_use(Kind::Sprite, "walk")? > sheet);
        resources.unload(Kind::Sprite, "walk")?;
        assert!(resources.sprite("outside").is_err());
        assert_eq!(resources.total_memory_use(), 0);

        resources.load(Kind::Sprite, "walk")?;
        let held = resources.image("sheet")?;
        resources.load(Kind::Sound, "blip")?;
        resources.unload_unused();
        assert_eq!(resources.total_memory_use(), sheet);
        assert!(Rc::ptr_eq(&held, &resources.image("sheet")?));
        Ok(())
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
}

#[test]
fn eager_resources_are_read_at_start() {
    let manifest = MANIFEST.replace("<sound ", "<sound load='Eager' ");
    let outcome = with(disk().file("DATA/RES.XML", manifest), |_| Ok(()));
    assert_eq!(outcome.files_read, ["DATA\\RES.XML", "DATA/BLIP.VOC"]);
}

#[test]
fn errors_name_the_file_the_place_and_the_cause() {
    let image = |name| failure(with(disk(), |resources| resources.image(name).map(drop)));
    assert_eq!(image("absent"), "DATA\\ABSENT.PCX: file not found");
    assert_eq!(
        image("broken"),
        "DATA\\RES.XML: byte 0: not a PCX or BMP image"
    );
    assert_eq!(image("walk"), "DATA\\RES.XML: no image is named \"walk\"");
    assert_eq!(
        failure(with(disk(), |resources| resources
            .sprite("outside")
            .map(drop))),
        "DATA\\RES.XML: line 13: <frame> of 2x2 at 3,0 is outside its 4x2 image"
    );
    let small_sheet = disk().file("ART/SHEET.PCX", pcx(2, 2));
    assert_eq!(
        failure(with(small_sheet, |resources| resources
            .font("tiny")
            .map(drop))),
        "ART\\TINY.XML: line 2: <char> of 1x2 at 2,0 is outside its 2x2 image"
    );
    let no_manifest = open(disk(), Setup::new(), |resources| {
        resources.font("a").map(drop)
    });
    assert!(failure(no_manifest).ends_with("names no manifest"));
}

#[test]
fn a_bad_manifest_stops_start_before_any_device() {
    let missing = with(Headless::new(), |_| Ok(()));
    assert!(!missing.log.iter().any(|line| line.contains("timer")));
    assert_eq!(failure(missing), "DATA\\RES.XML: file not found");

    let garbled = disk().file("DATA/RES.XML", "<resources>\n<image name='a'/></resources>");
    assert_eq!(
        failure(with(garbled, |_| Ok(()))),
        "DATA\\RES.XML: line 2: <image> needs a \"path\" attribute"
    );
}

#[test]
fn frames_that_add_up_to_too_much_are_refused() {
    let frames = "<frame x='0' y='0' width='1024' height='1024'/>".repeat(17);
    let manifest = format!(
        "<resources><image name='a' path='A.PCX'/>\
         <sprite name='a' image='a' duration='1'>{frames}</sprite></resources>"
    );
    let machine = disk()
        .file("DATA/RES.XML", manifest)
        .file("DATA/A.PCX", pcx(1024, 1024));
    let message = failure(with(machine, |resources| resources.sprite("a").map(drop)));
    assert!(
        message.ends_with("above the limit of 16777216 pixels"),
        "{message}"
    );
}

#[test]
fn embedded_files_take_the_place_of_the_disk() {
    const FILES: mode13::Embedded = &[
        ("data/res.xml", MANIFEST.as_bytes()),
        ("Data\\Grey.pal", &[70; 768]),
    ];
    let setup = Setup::new().manifest("DATA\\RES.XML").embedded(FILES);
    let outcome = open(disk(), setup, |resources| {
        assert_eq!(resources.palette("grey")?[0], [70; 3]);
        resources.sound("blip").map(drop)
    });
    assert!(outcome.files_read.is_empty());
    assert_eq!(
        failure(outcome),
        "DATA\\BLIP.VOC: not among the embedded files"
    );
}
