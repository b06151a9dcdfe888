//! Scan codes and the state of keys and buttons.

use ia32_dos_hal::keyboard::{Action, Decoder, Key, Keys, Layout, MAX_EVENTS, Modifiers};
use ia32_dos_hal::mouse::{Button, MouseState};
use proptest::{prelude::*, test_runner::RngSeed};

/// The keys after these bytes, and how many breaks they held.
fn typed(bytes: &[u8]) -> (Keys, usize) {
    typed_in(Layout::Us, bytes)
}

fn typed_in(layout: Layout, bytes: &[u8]) -> (Keys, usize) {
    let (mut decoder, mut keys, mut breaks) = (Decoder::new(), Keys::new(), 0);
    keys.set_layout(layout);
    for (key, down) in bytes.iter().filter_map(|&byte| decoder.feed(byte)) {
        breaks += usize::from(keys.record(key, down).is_some_and(|it| keys.is_break(it)));
    }
    (keys, breaks)
}

fn events(bytes: &[u8]) -> Vec<(Key, Action)> {
    let (keys, _) = typed(bytes);
    keys.events().iter().map(|it| (it.key, it.action)).collect()
}

fn tap(key: Key) -> [(Key, Action); 2] {
    [(key, Action::Press), (key, Action::Release)]
}

fn bytes(key: Key, down: bool) -> Vec<u8> {
    let last = key.code() & 0x7F | if down { 0 } else { 0x80 };
    match key {
        Key::Pause => vec![0xE1, 0x1D | last & 0x80, last],
        _ if key.code() >= 0x80 => vec![0xE0, last],
        _ => vec![last],
    }
}

#[test]
fn grey_keys_differ_from_the_keypad() {
    assert_eq!(events(&[0x48, 0xC8]), tap(Key::Numpad8));
    assert_eq!(events(&[0xE0, 0x48, 0xE0, 0xC8]), tap(Key::Up));
    assert_eq!(events(&[0xE0, 0xFA, 0x48, 0xE0, 0xC8]), tap(Key::Up));
}

#[test]
fn fake_shifts_are_dropped() {
    let under_num_lock = [0xE0, 0x2A, 0xE0, 0x4B, 0xE0, 0xCB, 0xE0, 0xAA];
    assert_eq!(events(&under_num_lock), tap(Key::Left));
    let (keys, _) = typed(&[0x36, 0xE0, 0xB6, 0xE0, 0x4B]);
    assert!(keys.down(Key::RightShift) && keys.down(Key::Left));
}

#[test]
fn pause_is_neither_ctrl_nor_num_lock() {
    assert_eq!(
        events(&[0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5]),
        tap(Key::Pause)
    );
}

#[test]
fn breaks_count_once_however_long_they_are_held() {
    assert_eq!(typed(&[0x1D, 0x2E, 0x2E, 0x2E, 0xAE]).1, 1);
    assert_eq!(
        typed(&[0xE0, 0x1D, 0xE0, 0x46, 0xE0, 0xC6, 0xE0, 0x46]).1,
        2
    );
    assert_eq!(typed(&[0x1D, 0x9D, 0x2E, 0x46]).1, 0);
}

#[test]
fn a_chord_shorter_than_a_frame_is_seen() {
    assert!(typed(&[0x38, 0x10, 0x90, 0xB8]).0.pressed_with_alt(Key::Q));
    assert!(!typed(&[0x10, 0x90, 0x38]).0.pressed_with_alt(Key::Q));
}

fn text(layout: Layout, bytes: &[u8]) -> String {
    typed_in(layout, bytes).0.typed().collect()
}

#[test]
fn each_layout_has_its_own_letters() {
    // Q, Y, the key after L, Shift+3.
    let bytes = [0x10, 0x15, 0x27, 0x2A, 0x04];
    let texts: Vec<_> = Layout::ALL.iter().map(|&it| text(it, &bytes)).collect();
    assert_eq!(
        texts,
        [
            "qy;#", "qy;£", "qzö§", "aym3", "qyø#", "qyö#", "qy;#", "'fs#", "qjo#"
        ]
    );
}

#[test]
fn alt_gr_types_and_is_no_alt() {
    let (keys, _) = typed_in(Layout::German, &[0xE0, 0x38, 0x10]);
    assert!(keys.typed().eq(['@']) && !keys.alt() && !keys.pressed_with_alt(Key::Q));
    let (keys, _) = typed(&[0xE0, 0x38, 0x10]);
    assert!(keys.typed().eq([]) && keys.pressed_with_alt(Key::Q));
}

#[test]
fn locks_turn_once_for_each_press() {
    assert_eq!(
        text(Layout::Us, &[0x3A, 0x3A, 0xBA, 0x1E, 0x02, 0x2A, 0x1E]),
        "A1a"
    );
    // The keypad's 7: alone, under Num Lock, then grey Home with its fake shift, then under Shift.
    let bytes = [0x47, 0x45, 0x47, 0xE0, 0x2A, 0xE0, 0x47, 0x1E, 0x2A, 0x47];
    assert_eq!(text(Layout::Us, &bytes), "7a");
    let pause_and_break = [0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5, 0x1D, 0x46, 0x9D];
    assert_eq!(typed(&pause_and_break).0.modifiers(), Modifiers::NONE);
}

#[test]
fn a_copy_holds_one_frame_only() {
    let (mut copy, _) = typed(&[0x1E, 0x9E]);
    let (mut keys, _) = typed(&[0x30]);
    copy.clone_from(&keys);
    assert!(copy.typed().eq(['b']) && copy.pressed(Key::B) && !copy.released(Key::A));
    keys.next_frame();
    copy.clone_from(&keys);
    assert!(copy.down(Key::B) && !copy.any_pressed() && copy.events().is_empty());
}

#[test]
fn a_click_shorter_than_a_frame_is_seen_once() {
    let mut mouse = MouseState::default();
    mouse.record(Button::Right, true);
    mouse.record(Button::Right, false);
    assert!(mouse.pressed(Button::Right) && mouse.released(Button::Right));
    assert!(!mouse.down(Button::Right) && !mouse.pressed(Button::Left));
    mouse.next_frame();
    assert_eq!(mouse, MouseState::default());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_change_is_lost_however_long_the_frame(
        changes in prop::collection::vec((prop::sample::select(Key::ALL), any::<bool>()), 0..8 * MAX_EVENTS)
    ) {
        let stream: Vec<u8> = changes.iter().flat_map(|&(key, down)| bytes(key, down)).collect();
        let (mut keys, _) = typed(&stream);
        for &key in Key::ALL {
            let own: Vec<bool> = changes.iter().filter(|it| it.0 == key).map(|it| it.1).collect();
            prop_assert_eq!(keys.down(key), own.last() == Some(&true));
            prop_assert_eq!(keys.pressed(key), own.contains(&true));
            prop_assert_eq!(keys.released(key), own.windows(2).any(|it| it == [true, false]));
        }
        let before = keys.clone();
        keys.next_frame();
        prop_assert!(!keys.any_pressed() && keys.events().is_empty());
        prop_assert!(Key::ALL.iter().all(|&key| keys.down(key) == before.down(key) && !keys.released(key)));
    }
}
