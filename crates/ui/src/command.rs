//! Turns an update's keys, mouse and joystick into one series of commands.

use crate::host::{Host, HostState};
use mode13_core::Point;
use mode13_core::input::{Action, Button, JoyButton, Key, KeyEvent, Keys, Modifiers, MouseState};

/// What a key, the mouse or the joystick asks for. Of two directions, up and left are -1, and down
/// and right are 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Command {
    Vertical {
        by: i32,
        is_repeat: bool,
    },
    Horizontal(i32),
    /// Page Up or Page Down.
    Page(i32),
    /// Shift+Tab or Tab.
    Tab(i32),
    Home,
    End,
    Backspace,
    Delete,
    Type {
        character: char,
        is_repeat: bool,
    },
    /// Enter, or the joystick's first button.
    Accept,
    /// Esc, or its second.
    Cancel,
    /// The mouse's left button went down.
    Press(Point),
    Move(Point),
    Release(Point),
}

impl Command {
    /// What the command means where no text is typed, so that Space accepts.
    #[must_use]
    pub fn without_typing(self) -> Self {
        match self {
            Self::Type {
                character: ' ',
                is_repeat: false,
            } => Self::Accept,
            other => other,
        }
    }
}

const STICK: [(JoyButton, Key); 6] = [
    (JoyButton::Up, Key::Up),
    (JoyButton::Down, Key::Down),
    (JoyButton::Left, Key::Left),
    (JoyButton::Right, Key::Right),
    (JoyButton::A, Key::Enter),
    (JoyButton::B, Key::Escape),
];
const REPEAT_DELAY_MS: u32 = 400;
const REPEAT_MS: u32 = 80;
const MOUSE_STEPS: usize = 4;

/// Gives each update's input as [`Command`]s: its keys in order, then the mouse, then the joystick.
#[derive(Default)]
pub struct Reader {
    tick: Option<u32>,
    step: usize,
    /// 0 in an update in which the mouse did nothing.
    mouse_steps: usize,
    pointer: Point,
    /// The joystick's latest press, and when it next repeats.
    repeat: Option<(JoyButton, u32)>,
}

impl Reader {
    /// The next command of this update, if one is left.
    pub fn next(&mut self, ctx: &impl Host) -> Option<Command> {
        let host = ctx.host_state();
        self.begin(&host);
        self.read(&host)
    }

    /// Notes which update this is, and returns whether the one before it was missed.
    pub(crate) fn begin(&mut self, host: &HostState) -> bool {
        let tick = host.time.tick;
        let before = self.tick.replace(tick);
        if before == Some(tick) {
            return false;
        }
        self.step = 0;
        let was_away = before != Some(tick.wrapping_sub(1));
        if was_away {
            self.repeat = None;
            // A pointer that merely rests on a widget must not take the focus.
            self.pointer = Point::new(host.mouse.x, host.mouse.y);
        }
        let mouse = host.mouse;
        let is_used = self.pointer != Point::new(mouse.x, mouse.y)
            || mouse.pressed(Button::Left)
            || mouse.released(Button::Left);
        self.mouse_steps = if is_used { MOUSE_STEPS } else { 0 };
        was_away
    }

    pub(crate) fn read(&mut self, host: &HostState) -> Option<Command> {
        let events = host.keys.events();
        let sticks = host.joystick.map_or(0, |_| STICK.len());
        while self.step < events.len() + self.mouse_steps + sticks {
            let step = self.step;
            self.step += 1;
            let command = match step.checked_sub(events.len()) {
                None => of_event(host.keys, events[step]),
                Some(step) if step < self.mouse_steps => self.mouse(host.mouse, step),
                Some(step) => self.stick(host, STICK[step - self.mouse_steps]),
            };
            if command.is_some() {
                return command;
            }
        }
        None
    }

    fn mouse(&mut self, mouse: &MouseState, step: usize) -> Option<Command> {
        let (pressed, down) = (mouse.pressed(Button::Left), mouse.down(Button::Left));
        let at = Point::new(mouse.x, mouse.y);
        match step {
            // An earlier click may have ended in the same update.
            0 if pressed && mouse.released(Button::Left) => Some(Command::Release(self.pointer)),
            1 if pressed => Some(Command::Press(mouse.pressed_at.into())),
            // A whole click within one update counts where it began, and is no drag.
            2 if pressed && !down => {
                self.pointer = at;
                Some(Command::Release(mouse.pressed_at.into()))
            }
            2 if at != self.pointer => {
                self.pointer = at;
                Some(Command::Move(at))
            }
            3 if !pressed && mouse.released(Button::Left) => Some(Command::Release(at)),
            _ => None,
        }
    }

    fn stick(&mut self, host: &HostState, (button, key): (JoyButton, Key)) -> Option<Command> {
        let (now_ms, joystick) = (host.time.now_ms, host.joystick?);
        if joystick.pressed(button) {
            self.repeat = Some((button, now_ms.wrapping_add(REPEAT_DELAY_MS)));
            return of_key(key, false);
        }
        let (held, due_ms) = self.repeat?;
        if held != button || !joystick.down(button) || (now_ms.wrapping_sub(due_ms) as i32) < 0 {
            return None;
        }
        self.repeat = Some((button, now_ms.wrapping_add(REPEAT_MS)));
        of_key(key, true)
    }
}

fn of_event(keys: &Keys, event: KeyEvent) -> Option<Command> {
    let is_repeat = event.action == Action::Repeat;
    if event.action == Action::Release || event.modifiers.contains(Modifiers::ALT) {
        return None;
    }
    match keys.character(event) {
        Some(character) => Some(Command::Type {
            character,
            is_repeat,
        }),
        None if event.key == Key::Tab && event.modifiers.contains(Modifiers::SHIFT) => {
            Some(Command::Tab(-1))
        }
        None => of_key(event.key, is_repeat),
    }
}

fn of_key(key: Key, is_repeat: bool) -> Option<Command> {
    Some(match key {
        Key::Up | Key::Numpad8 => Command::Vertical { by: -1, is_repeat },
        Key::Down | Key::Numpad2 => Command::Vertical { by: 1, is_repeat },
        Key::Left | Key::Numpad4 => Command::Horizontal(-1),
        Key::Right | Key::Numpad6 => Command::Horizontal(1),
        Key::PageUp | Key::Numpad9 => Command::Page(-1),
        Key::PageDown | Key::Numpad3 => Command::Page(1),
        Key::Home | Key::Numpad7 => Command::Home,
        Key::End | Key::Numpad1 => Command::End,
        Key::Delete | Key::NumpadPeriod => Command::Delete,
        Key::Backspace => Command::Backspace,
        Key::Tab => Command::Tab(1),
        // Holding these must not answer the dialog that they opened.
        Key::Enter | Key::NumpadEnter if !is_repeat => Command::Accept,
        Key::Escape if !is_repeat => Command::Cancel,
        _ => return None,
    })
}
