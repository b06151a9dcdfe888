//! Actions, and rebinding them.

mod common;

use common::{play, play_with, said};
use mode13::headless::Headless;
use mode13::storage::Settings;
use mode13::{Binding, Controller, FULL_TILT, Layout, log::info, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Left,
    Right,
    Fire,
}

fn pad() -> Controller<Act> {
    Controller::new()
        .action(
            Act::Left,
            "Left",
            [Key::Left.into(), JoyButton::Left.into()],
        )
        .action(
            Act::Right,
            "Right",
            [Key::Right.into(), JoyButton::Right.into()],
        )
        .action(
            Act::Fire,
            "Fire",
            [Key::Space.into(), Button::Left.into(), JoyButton::A.into()],
        )
}

fn names(pad: &Controller<Act>, action: Act) -> Vec<String> {
    pad.bindings(action)
        .iter()
        .map(Binding::to_string)
        .collect()
}

fn watch(pad: Controller<Act>) -> impl FnMut(&mut Context) -> Result {
    move |ctx| {
        let flags = [Controller::down, Controller::pressed, Controller::released];
        let [down, pressed, released] = flags.map(|flag| u8::from(flag(&pad, ctx, Act::Fire)));
        info!(
            "> {down}{pressed}{released} {}",
            pad.axis(ctx, Act::Left, Act::Right)
        );
        Ok(())
    }
}

fn script() -> Headless {
    let machine = Headless::new().press(Key::Space).tilt(-64, 0).wait(1);
    let machine = machine.button(Button::Left, true).press(Key::Right).wait(1);
    let machine = machine.release(Key::Space).press(Key::Left).wait(1);
    let machine = machine
        .button(Button::Left, false)
        .release(Key::Left)
        .release(Key::Right);
    let machine = machine.tilt(FULL_TILT, 0).wait(1).tilt(0, 0).click(1, 1);
    machine.joy_button(JoyButton::A, true).tap(Key::Left)
}

#[test]
fn several_inputs_act_as_one() {
    let expected = [
        "110 -64", "100 192", "100 0", "001 256", "011 0", "110 -256",
    ];
    assert_eq!(said(&play(script(), watch(pad()))), expected);
}

#[test]
fn the_null_controller_reports_nothing() {
    let mut null = Controller::null();
    null.rebind(Act::Fire, 0, Key::Space.into());
    assert_eq!(said(&play(script(), watch(null))), ["000 0"; 6]);
}

#[test]
fn actions_replay() {
    let run = |machine| play_with(Setup::new().fixed_timestep(140), machine, watch(pad()));
    let live = run(script().args(["/RECORD=A.REC"]));
    assert!(said(&live).contains(&"100 192"));
    assert_eq!(
        said(&run(live.restart().args(["/REPLAY=A.REC"]))),
        said(&live)
    );
}

#[test]
fn a_conflict_is_an_exchange_and_reset_undoes_it() {
    let mut pad = pad();
    assert_eq!(pad.conflict(Act::Fire, Key::Left.into()), Some(Act::Left));
    assert_eq!(pad.rebind(Act::Fire, 0, Key::Left.into()), Some(Act::Left));
    assert_eq!(names(&pad, Act::Left), ["Space", "Joy Left"]);
    assert_eq!(
        pad.rebind(Act::Fire, 9, Key::Right.into()),
        Some(Act::Right)
    );
    assert_eq!(names(&pad, Act::Right), ["Joy Right"]);
    assert_eq!(pad.rebind(Act::Fire, 0, JoyButton::A.into()), None);
    assert_eq!(
        names(&pad, Act::Fire),
        ["Joy A", "Mouse Left", "Left", "Right"]
    );
    pad.reset();
    assert_eq!(names(&pad, Act::Fire), ["Space", "Mouse Left", "Joy A"]);
}

#[test]
fn captured_inputs_are_saved_and_loaded() {
    let machine = Headless::new()
        .wait(1)
        .tap(Key::LeftCtrl)
        .click(5, 5)
        .tilt(0, -FULL_TILT)
        .wait(3);
    let (mut edited, mut index) = (pad(), 0);
    edited.unbind(Act::Left, Key::Left.into());
    edited.unbind(Act::Left, JoyButton::Left.into());
    let first = play(machine, move |ctx| {
        if let Some(binding) = Binding::capture(ctx) {
            edited.rebind(Act::Right, index, binding);
            index += 1;
            edited.save(&mut Settings::load("GAME.INI")?, "Controls")?;
        }
        Ok(())
    });
    let expected = "[Format]\r\nVersion=2\r\n\r\n[Controls]\r\nFire=Space, Joy Right, Joy A\r\n\
        Left=none\r\nRight=LeftCtrl, Mouse Left, Joy Up\r\n";
    assert_eq!(first.file("GAME.INI").unwrap(), expected.as_bytes());
    let loaded = load(first.restart()).unwrap();
    assert_eq!(
        names(&loaded, Act::Right),
        ["LeftCtrl", "Mouse Left", "Joy Up"]
    );
    assert_eq!(loaded.bindings(Act::Left), []);
}

fn load(machine: Headless) -> Result<Controller<Act>> {
    let mut pad = pad();
    let outcome = machine.run(|| {
        pad.load(&Settings::load("GAME.INI")?, "Controls")?;
        Ok(ExitCode::SUCCESS)
    });
    outcome.result.map(|_| pad)
}

#[test]
fn typed_bindings_are_understood_or_explained() {
    let typed = |text| load(Headless::new().file("GAME.INI", text));
    let pad = typed("[controls]\nfire = left ctrl,ESC; 1, joya, esc,\nleft=\n").unwrap();
    assert_eq!(
        names(&pad, Act::Fire),
        ["LeftCtrl", "Escape", "Digit1", "Joy A"]
    );
    assert_eq!(names(&pad, Act::Left), ["Left", "Joy Left"]);
    let error = typed("[Controls]\nFire=Space, Ctrl").unwrap_err();
    assert!(
        error
            .message()
            .starts_with("GAME.INI: line 2: Fire is \"Space, Ctrl\": \"Ctrl\" is not")
    );
    for &key in Key::ALL {
        assert_eq!(Binding::Key(key).to_string().parse(), Ok(Binding::Key(key)));
    }
}

#[test]
fn labels_follow_the_layout() {
    let label = |key, layout| Binding::Key(key).label(layout).to_string();
    assert_eq!(
        [Layout::Us, Layout::French].map(|it| label(Key::Q, it)),
        ["Q", "A"]
    );
    assert_eq!(label(Key::Semicolon, Layout::German), "ö");
    let plain = [Key::Space, Key::NumpadPlus, Key::Delete].map(|it| label(it, Layout::Us));
    assert_eq!(plain, ["Space", "NumpadPlus", "Delete"]);
}
