//! The whole viewer, on the engine's headless side.

use mode13::headless::{Headless, Outcome, SAMPLE_RATE, Screenshot};
use mode13::prelude::*;
use viewer::view;

/// The resources that were shown, such as `image dusk`.
fn shown(outcome: &Outcome) -> Vec<&str> {
    let lines = outcome
        .log
        .iter()
        .filter_map(|line| line.strip_prefix("view "));
    lines
        .filter_map(|line| Some(line.split_once(':')?.0))
        .collect()
}

fn tapping(machine: Headless, keys: &[Key]) -> Headless {
    keys.iter().fold(machine, |machine, &key| machine.tap(key))
}

fn same(a: &Screenshot, b: &Screenshot) -> bool {
    a.pixels.pixels() == b.pixels.pixels()
}

fn manifest(elements: &str) -> Headless {
    let text = format!("<resources>{elements}</resources>");
    Headless::new().args(["RES.XML"]).file("RES.XML", text)
}

/// An uncompressed image in greys, where the colour at a point is `x + 2 * y`.
fn pcx(width: u16, height: u16) -> Vec<u8> {
    let mut file = vec![0; 128];
    file[..4].copy_from_slice(&[10, 5, 0, 8]);
    file[8..12].copy_from_slice([width - 1, height - 1].map(u16::to_le_bytes).as_flattened());
    file[65] = 1;
    file[66..68].copy_from_slice(&width.to_le_bytes());
    file.extend((0..height).flat_map(|y| (0..width).map(move |x| (x + 2 * y) as u8)));
    file.push(12);
    file.extend((0..=255).flat_map(|grey| [grey; 3]));
    file
}

#[test]
fn every_resource_of_its_own_loads_with_no_disk() {
    let outcome = tapping(Headless::new(), &[Key::Down; 20]).run(view);
    assert_eq!(shown(&outcome).len(), 14);
    assert!(
        !outcome
            .log
            .iter()
            .any(|line| line.contains(".PCX") || line.contains(".XML"))
    );
    assert!(!outcome.log.iter().any(|line| line.contains(".VOC")));
    assert!(!outcome.log.iter().any(|line| line.contains(".TMX")));
    assert!(outcome.files_read.is_empty());
}

#[test]
fn keys_move_by_row_kind_and_page() {
    use Key::*;
    let keys = [
        Up, Right, Up, End, Left, Numpad8, Home, PageDown, PageUp, Tab, Escape, Down,
    ];
    let outcome = tapping(Headless::new(), &keys).run(view);
    let expected = [
        "image dusk",
        "sprite robot",
        "image sheet",
        "map shore",
        "sound chime",
        "palette shared",
        "image dusk",
        "map shore",
        "image sheet",
        "sprite robot",
    ];
    assert_eq!(shown(&outcome), expected);
    assert_eq!(outcome.frames, 11);
}

#[test]
fn the_mouse_selects_scrolls_and_quits() {
    let tunes: String = (0..100)
        .map(|n| format!("<music name='t{n}' path='T'/>"))
        .collect();
    let script = manifest(&tunes).click(30, 50).click(90, 185).click(30, 180);
    let outcome = script.click(312, 5).wait(9).run(view);
    assert_eq!(shown(&outcome), ["music t0", "music t2", "music t99"]);
    assert_eq!(outcome.frames, 4);
}

#[test]
fn a_sprite_animates_and_repeats() {
    let script = Headless::new().args(["/show=ROBOT"]).wait(3).screenshot();
    let shots = script
        .wait(11)
        .screenshot()
        .wait(31)
        .screenshot()
        .run(view)
        .screenshots;
    assert!(!same(&shots[0], &shots[1]));
    assert!(same(&shots[0], &shots[2]));
}

#[test]
fn the_tone_is_440_hz_and_plays_again_on_enter() {
    let script = Headless::new().args(["/SHOW=tone440"]).wait(140);
    let audio = script.tap(Key::Enter).wait(69).run(view).audio;
    let cycles = audio.chunks(SAMPLE_RATE as usize).map(|second| {
        second
            .windows(2)
            .filter(|pair| pair[0][0] <= 0 && pair[1][0] > 0)
            .count()
    });
    assert_eq!(cycles.collect::<Vec<_>>(), [440, 0, 440]);
}

#[test]
fn a_large_image_is_shown_pixel_for_pixel_and_can_be_moved() {
    let machine = manifest("<image name='a' path='A.PCX'/>").file("A.PCX", pcx(400, 300));
    let script = machine
        .wait(1)
        .screenshot()
        .tap(Key::Enter)
        .wait(1)
        .screenshot();
    let script = tapping(script, &[Key::Right; 9]).screenshot();
    let script = script.move_mouse(50, 50).button(Button::Left, true).wait(1);
    let script = script
        .move_mouse(60, 43)
        .button(Button::Left, false)
        .wait(2)
        .screenshot();
    let outcome = script.tap(Key::Escape).wait(1).run(view);
    let greys = outcome.screenshots[1..]
        .iter()
        .map(|shot| shot.rgb(5, 5)[0]);
    assert_eq!(greys.collect::<Vec<_>>(), [15, 15 + 80, 15 + 70 + 14]);
    // The image uses every colour, so the header is in the nearest greys.
    let header = |shot: &Screenshot| shot.pixels.pixels()[..13 * 320].to_vec();
    assert_eq!(header(&outcome.screen), header(&outcome.screenshots[0]));
    assert!(header(&outcome.screen).iter().any(|&grey| grey > 200));
}

#[test]
fn a_map_animates_and_scrolls_on_the_full_screen() {
    let script = Headless::new().args(["/SHOW=shore"]).tap(Key::Enter);
    let script = script.wait(1).screenshot().wait(14).screenshot();
    let shots = script.tap(Key::Right).screenshot().run(view).screenshots;
    assert!(!same(&shots[0], &shots[1]));
    let hills =
        |shot: &Screenshot, left: usize| shot.pixels.pixels()[110 * 320 + left..][..200].to_vec();
    assert_eq!(hills(&shots[1], 100), hills(&shots[2], 68));
    assert_ne!(hills(&shots[1], 100), hills(&shots[2], 100));
}

#[test]
fn data_is_shown_with_its_size() {
    let machine = manifest("<data name='notes' path='A.TXT'/>").file("A.TXT", "Hello");
    assert!(
        machine
            .run(view)
            .log
            .contains(&"view data notes: Data, 5 bytes".into())
    );
}

#[test]
fn odd_manifests_are_survived() {
    let long = "é".repeat(5000);
    let odd = format!(
        "<image name='{long}' path='{long}'/><image name='thin' path='THIN.PCX'/>\
         <sprite name='far' image='thin' duration='0.0001'>\
           <frame x='0' y='0' width='1' height='1' offset-x='-32768' offset-y='32767'/>\
           <frame x='0' y='0' width='9000' height='1' offset-x='32767'/></sprite>\
         <font name='blank' path='F.XML'/><sound name='none' path='THIN.PCX'/>"
    );
    let font = "<font image='THIN.PCX' height='1'><char code='10' x='0' y='0' width='0'/></font>";
    let odd = manifest(&odd)
        .file("THIN.PCX", pcx(9000, 1))
        .file("F.XML", font);
    for (machine, count) in [(manifest(""), 0), (odd, 5)] {
        let keys = [Key::Down, Key::Enter, Key::A, Key::Enter, Key::A].repeat(5);
        let script = tapping(machine, &keys)
            .tap(Key::Right)
            .click(30, 180)
            .click(90, 20);
        let outcome = script.run(view);
        assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
        assert_eq!(shown(&outcome).len(), count + count.min(1));
    }
}

#[test]
fn a_wrong_command_line_is_explained() {
    for (args, start) in [
        (&["/?"][..], "Usage: VIEW"),
        (&["/FRAME=3"], "/FRAME=3: unexpected argument"),
        (&["A.XML", "B.XML"], "B.XML: unexpected argument"),
        (&["/GAME/RES.XML"], "\\GAME\\RES.XML: file not found"),
        (&["/SHOW=x"], "/SHOW: nothing is named \"x\""),
    ] {
        let error = Headless::new()
            .args(args.to_vec())
            .run(view)
            .result
            .unwrap_err();
        assert!(error.message().starts_with(start), "{error}");
    }
}
