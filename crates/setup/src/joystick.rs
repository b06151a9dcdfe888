//! The joystick's page. The stick is looked for each time, so it may be plugged in meanwhile.

use crate::console::{Console, Event};
use crate::menu::{Item, Menu, pick, tell};
use crate::{is_on, percent, window, yes_or_no};
use alloc::format;
use ia32_dos_hal::gameport::{Calibration, DEFAULT_DEAD_ZONE, FULL_TILT, JoyButton, Joystick};
use mode13::color::{BLACK, DARK_GREY, LIGHT_CYAN, YELLOW};
use mode13::gfx::Rect;
use mode13::{Cell, Config, Key};

/// A stick that moved less than this to a side, in microseconds of its pulse, only trembled.
const LEAST_TRAVEL: u16 = 50;
const PLOT_ROWS: i32 = 7;

#[derive(Clone, Copy)]
enum Choice {
    Use,
    DeadZone,
    Calibrate,
    Test,
    Back,
}

fn open(config: &Config) -> Option<Joystick> {
    Joystick::open(Calibration {
        x: config.joystick_x.map(Into::into),
        y: config.joystick_y.map(Into::into),
        dead_zone: config.joystick_dead_zone,
    })
}

fn is_calibrated(config: &Config) -> bool {
    config.joystick_x.is_some() && config.joystick_y.is_some()
}

pub(crate) fn summary(config: &Config) -> &'static str {
    match is_on(config.use_joystick) {
        false => "Off",
        true if open(config).is_none() => "On, but none is found",
        true if is_calibrated(config) => "On, calibrated",
        true => "On, not calibrated",
    }
}

pub(crate) fn page(console: &mut Console, config: &mut Config) {
    let mut menu = Menu::new("Joystick");
    loop {
        let mut dead_zone = config.joystick_dead_zone.unwrap_or(DEFAULT_DEAD_ZONE);
        let calibrated = if is_calibrated(config) {
            "Done"
        } else {
            "Not done"
        };
        let items = [
            Item::new(Choice::Use, "Use the joystick").value(yes_or_no(config.use_joystick)),
            Item::new(Choice::DeadZone, "Dead zone").value(percent(dead_zone)),
            Item::new(Choice::Calibrate, "Calibrate").value(calibrated),
            Item::new(Choice::Test, "Test"),
            Item::new(Choice::Back, "Back").apart(),
        ];
        match menu.run(console, &items) {
            Some(Choice::Use) => config.use_joystick = Some(!is_on(config.use_joystick)),
            Some(Choice::DeadZone) => {
                let before = dead_zone;
                pick(
                    console,
                    "Dead zone",
                    &mut dead_zone,
                    (0..=40).step_by(5),
                    percent,
                );
                if dead_zone != before {
                    config.joystick_dead_zone = Some(dead_zone);
                }
            }
            Some(Choice::Back) | None => return,
            Some(choice) => match (open(config), choice) {
                (None, _) => {
                    let text = "No joystick answers. Plug one into the gameport and try again.";
                    tell(console, "No joystick", text);
                }
                (Some(mut stick), Choice::Test) => test(console, &mut stick),
                (Some(mut stick), _) => {
                    if let Some([x, y]) = calibrate(console, &mut stick) {
                        (config.joystick_x, config.joystick_y) = (Some(x), Some(y));
                    }
                }
            },
        }
    }
}

fn test(console: &mut Console, stick: &mut Joystick) {
    console.on_top(|console| {
        let text = "Move the stick and press its buttons.";
        let area = window::with_text(console, "Joystick test", text, PLOT_ROWS);
        console.hint("Enter or Esc Back");
        while !console.next().closes() {
            stick.poll();
            draw(console, area, stick);
        }
    });
}

fn calibrate(console: &mut Console, stick: &mut Joystick) -> Option<[[u16; 3]; 2]> {
    let text = "Let go of the stick, so that it rests in the middle.";
    step(console, stick, text, |_| {})?;
    let mut reach = stick.pulses().map(|centre| [centre; 3]);
    let text = "Move the stick all the way left, right, up and down.";
    step(console, stick, text, |pulses| {
        for ([low, _, high], pulse) in reach.iter_mut().zip(pulses) {
            (*low, *high) = (pulse.min(*low), pulse.max(*high));
        }
    })?;
    if let [Some(x), Some(y)] = reach.map(travel) {
        return Some([x, y]);
    }
    let text = "The stick did not move to all four sides. The calibration is unchanged.";
    tell(console, "Not calibrated", text);
    None
}

/// Leaves a margin at each end, so that a stick that drifts still reaches full tilt.
fn travel([low, centre, high]: [u16; 3]) -> Option<[u16; 3]> {
    let (below, above) = (centre - low, high - centre);
    (below.min(above) >= LEAST_TRAVEL).then_some([low + below / 16, centre, high - above / 16])
}

/// Gives each reading to `note` until a button is pressed. `None` if the player gives up.
fn step(
    console: &mut Console,
    stick: &mut Joystick,
    text: &str,
    mut note: impl FnMut([u16; 2]),
) -> Option<()> {
    console.on_top(|console| {
        let text = format!("{text}\nThen press one of its buttons, or Enter.");
        let area = window::with_text(console, "Calibration", &text, PLOT_ROWS);
        console.hint("Enter Next     Esc Cancel");
        // A button that is held already is no press.
        stick.poll();
        loop {
            let event = console.next();
            let state = *stick.poll();
            note(stick.pulses());
            draw(console, area, stick);
            if matches!(event, Event::Key(Key::Escape, _)) {
                return None;
            }
            if event.closes() || JoyButton::FIRE.iter().any(|&it| state.pressed(it)) {
                return Some(());
            }
        }
    })
}

fn draw(console: &mut Console, area: Rect, stick: &Joystick) {
    let state = stick.state();
    window::erase(console, area);
    let plot = Rect::new(area.x, area.y, 2 * PLOT_ROWS + 3, PLOT_ROWS);
    console
        .cells
        .fill_rect(plot, Cell::new('·', DARK_GREY, BLACK));
    let place =
        |tilt: i32, size: i32| ((tilt + FULL_TILT) * (size - 1) + FULL_TILT) / (2 * FULL_TILT);
    let at = (
        plot.x + place(state.x, plot.width),
        plot.y + place(state.y, plot.height),
    );
    console.cells.put(at, '█', YELLOW);

    let x = plot.right() + 4;
    let lamps = [0, 1, 2, 3].map(|it| (["1", "2", "3", "4"][it], state.down(JoyButton::FIRE[it])));
    window::lamps(console, x, area.y + 1, &lamps);
    let [across, down] = [state.x, state.y].map(|tilt| tilt * 100 / FULL_TILT);
    let text = match stick.is_connected() {
        true => format!("Across {across:4}%\nDown   {down:4}%"),
        false => "The stick is unplugged.".into(),
    };
    console.cells.print(&text, (x, area.y + 3), LIGHT_CYAN);
}
