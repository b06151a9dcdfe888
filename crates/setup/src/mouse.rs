//! The mouse's page.

use crate::menu::{Row, State};
use crate::window;
use mode13_core::input::Button::{Left, Middle, Right};
use mode13_gfx::color::LIGHT_CYAN;

pub fn summary(state: &mut State) -> &'static str {
    match (state.config.use_mouse, &state.console.devices.driver) {
        (Some(false), _) => "Off",
        (_, Some(_)) => "On",
        (_, None) => "On, but none is found",
    }
}

pub fn page(state: &mut State) {
    let switch = Row::switch("Use the mouse", |config| &mut config.use_mouse);
    state.page("Mouse", &[switch, Row::new("Test", test)]);
}

fn test(State { console, .. }: &mut State) {
    if console.devices.driver.is_none() {
        let text = "No mouse driver answers. Load one, such as MOUSE.COM or CTMOUSE.EXE, before you start the game.";
        return window::tell(console, "No mouse", text);
    }
    let text = "Move the mouse and press its buttons.";
    let area = window::with_text(console, "Mouse test", text, 1);
    console.hint("Any key, or both buttons: Back");
    loop {
        while console.next().is_some() {}
        let mouse = console.devices.mouse;
        if mouse.down(Left) && mouse.down(Right) || console.devices.keyboard.keys().any_pressed() {
            break;
        }
        let buttons = [("Left", Left), ("Middle", Middle), ("Right", Right)];
        let lamps =
            buttons.map(|(name, button)| (name, mouse.down(button) || mouse.pressed(button)));
        window::erase(console, area);
        window::lamps(console, area.x, area.y, &lamps);
        let place = format_args!("Column {}, row {}", mouse.x + 1, mouse.y + 1);
        console
            .cells
            .print_fmt(place, (area.x + 32, area.y), LIGHT_CYAN);
    }
    // The key or button that ended it is not for the page below.
    while console.next().is_some() {}
}
