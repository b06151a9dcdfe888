//! The joystick's page. The stick is looked for each time, so it may be plugged in meanwhile.

use crate::console::Console;
use crate::menu::{Field, Row, State};
use crate::window::{self, tell};
use alloc::format;
use ia32_dos_hal::gameport::{Calibration, DEFAULT_DEAD_ZONE, FULL_TILT, JoyButton, Joystick};
use mode13_formats::config::Config;
use mode13_gfx::color::{BLACK, DARK_GREY, LIGHT_CYAN, YELLOW};
use mode13_gfx::{Cell, Rect};
use mode13_ui::Command;

/// A stick that moved less than this to a side, in microseconds of its pulse, only trembled.
const LEAST_TRAVEL: u16 = 50;
const PLOT_ROWS: i32 = 7;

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

pub fn summary(State { config, .. }: &mut State) -> &'static str {
    match config.use_joystick {
        Some(false) => "Off",
        _ if open(config).is_none() => "On, but none is found",
        _ if is_calibrated(config) => "On, calibrated",
        _ => "On, not calibrated",
    }
}

pub fn page(state: &mut State) {
    let zones = (0..=40).step_by(5).map(Some).collect();
    let percent = |zone: Option<u8>| format!("{}%", zone.unwrap_or(DEFAULT_DEAD_ZONE));
    let dead_zone: Field<_> = |config| &mut config.joystick_dead_zone;
    let progress = |state: &mut State| match is_calibrated(&state.config) {
        true => "Done",
        false => "Not done",
    };
    let rows = [
        Row::switch("Use the joystick", |config| &mut config.use_joystick),
        Row::pick("Dead zone", dead_zone, zones, percent),
        Row::new("Calibrate", |state| with_stick(state, calibrate)).value(progress),
        Row::new("Test", |state| with_stick(state, test)),
    ];
    state.page("Joystick", &rows);
}

fn with_stick(state: &mut State, work: fn(&mut State, &mut Joystick) -> Option<()>) {
    let text = "No joystick answers. Plug one into the gameport and try again.";
    match open(&state.config) {
        Some(mut stick) => _ = work(state, &mut stick),
        None => tell(&mut state.console, "No joystick", text),
    }
}

fn test(State { console, .. }: &mut State, stick: &mut Joystick) -> Option<()> {
    let text = "Move the stick and press its buttons.";
    let area = window::with_text(console, "Joystick test", text, PLOT_ROWS as usize);
    console.hint("Enter or Esc Back");
    while !console.is_closed() {
        stick.poll();
        draw(console, area, stick);
    }
    Some(())
}

fn calibrate(state: &mut State, stick: &mut Joystick) -> Option<()> {
    let (console, config) = (&mut state.console, &mut state.config);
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
        (config.joystick_x, config.joystick_y) = (Some(x), Some(y));
        return Some(());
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
    let text = format!("{text}\nThen press one of its buttons, or Enter.");
    let below = console.cells.clone();
    let area = window::with_text(console, "Calibration", &text, PLOT_ROWS as usize);
    console.hint("Enter Next     Esc Cancel");
    // A button that is held already is no press.
    stick.poll();
    loop {
        let (command, state) = (console.next(), *stick.poll());
        note(stick.pulses());
        draw(console, area, stick);
        match command {
            Some(Command::Cancel) => return None,
            Some(Command::Accept | Command::Press(_)) => break,
            _ if JoyButton::FIRE.iter().any(|&fire| state.pressed(fire)) => break,
            _ => {}
        }
    }
    console.cells = below;
    Some(())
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
    let lamps =
        [0, 1, 2, 3].map(|index| (&"1234"[index..=index], state.down(JoyButton::FIRE[index])));
    window::lamps(console, x, area.y + 1, &lamps);
    let [across, down] = [state.x, state.y].map(|tilt| tilt * 100 / FULL_TILT);
    let text = match stick.is_connected() {
        true => format!("Across {across:4}%\nDown   {down:4}%"),
        false => "The stick is unplugged.".into(),
    };
    console.cells.print(&text, (x, area.y + 3), LIGHT_CYAN);
}
