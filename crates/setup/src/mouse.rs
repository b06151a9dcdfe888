//! The mouse's page.

use crate::console::{Console, Event};
use crate::menu::{Item, Menu, tell};
use crate::{is_on, window, yes_or_no};
use alloc::format;
use mode13::color::LIGHT_CYAN;
use mode13::{Button, Config};

#[derive(Clone, Copy)]
enum Choice {
    Use,
    Test,
    Back,
}

pub(crate) fn summary(console: &Console, config: &Config) -> &'static str {
    match (is_on(config.use_mouse), console.mouse()) {
        (false, _) => "Off",
        (true, Some(_)) => "On",
        (true, None) => "On, but none is found",
    }
}

pub(crate) fn page(console: &mut Console, config: &mut Config) {
    let mut menu = Menu::new("Mouse");
    loop {
        let items = [
            Item::new(Choice::Use, "Use the mouse").value(yes_or_no(config.use_mouse)),
            Item::new(Choice::Test, "Test"),
            Item::new(Choice::Back, "Back").apart(),
        ];
        match menu.run(console, &items) {
            Some(Choice::Use) => config.use_mouse = Some(!is_on(config.use_mouse)),
            Some(Choice::Test) if console.mouse().is_none() => {
                let text = "No mouse driver answers. Load one, such as MOUSE.COM or CTMOUSE.EXE, before you start the game.";
                tell(console, "No mouse", text);
            }
            Some(Choice::Test) => console.on_top(test),
            Some(Choice::Back) | None => return,
        }
    }
}

fn test(console: &mut Console) {
    let text = "Move the mouse and press its buttons.";
    let area = window::with_text(console, "Mouse test", text, 1);
    console.hint("Any key, or both buttons: Back");
    while let Some(&mouse) = console.mouse() {
        let buttons = [
            ("Left", Button::Left),
            ("Middle", Button::Middle),
            ("Right", Button::Right),
        ];
        let lamps = buttons.map(|(name, it)| (name, mouse.down(it) || mouse.pressed(it)));
        window::erase(console, area);
        window::lamps(console, area.x, area.y, &lamps);
        let place = format!("Column {}, row {}", mouse.x + 1, mouse.y + 1);
        console
            .cells
            .print(&place, (area.x + 32, area.y), LIGHT_CYAN);
        let both = mouse.down(Button::Left) && mouse.down(Button::Right);
        if both || matches!(console.next(), Event::Key(..)) {
            return console.forget_events();
        }
    }
}
