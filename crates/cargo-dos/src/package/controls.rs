//! What `[package.metadata.dos]` says of the web page's keyboard and touch controls.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

/// Right, down, left and up.
const ARROWS: [&str; 4] = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
const WASD: [&str; 4] = ["KeyD", "KeyS", "KeyA", "KeyW"];
/// The page leaves these to the browser, unless a game asks for them.
const BROWSERS_KEYS: [&str; 4] = ["Tab", "F5", "F11", "F12"];
/// The keys that the engine and browsers call the same.
const SAME_NAMES: &str = "Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown \
                          Comma Period Minus Slash Semicolon F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";
const MAX_BUTTONS: usize = 6;
const MAX_LABEL: usize = 8;

/// How the web page takes a game's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Controls {
    keys_by_place: bool,
    capture_keys: Vec<&'static str>,
    pad: &'static [&'static str],
    diagonals: bool,
    /// Each with its `KeyboardEvent.code` and its label.
    buttons: Vec<(String, String)>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            keys_by_place: false,
            capture_keys: Vec::new(),
            pad: &ARROWS,
            diagonals: true,
            buttons: vec![("Space".into(), "Space".into())],
        }
    }
}

impl Controls {
    pub(super) fn set_keyboard(&mut self, value: &Value) -> Result<()> {
        self.keys_by_place = match value.as_str() {
            Some("letters") => false,
            Some("places") => true,
            _ => bail!("it must be \"letters\" or \"places\""),
        };
        Ok(())
    }

    pub(super) fn set_capture_keys(&mut self, value: &Value) -> Result<()> {
        let known = |name: &Value| BROWSERS_KEYS.into_iter().find(|it| name == it);
        let keys = value.as_array().map(|it| it.iter().map(known).collect());
        self.capture_keys = keys.flatten().with_context(|| {
            format!("it must be a list of some of {BROWSERS_KEYS:?}: the game gets the others")
        })?;
        Ok(())
    }

    pub(super) fn set_touch(&mut self, table: &Value) -> Result<()> {
        for (key, value) in table.as_object().context("it must be a table")? {
            match (key.as_str(), value.as_str()) {
                ("pad", Some("arrows")) => self.pad = &ARROWS,
                ("pad", Some("wasd")) => self.pad = &WASD,
                ("pad", Some("none")) => self.pad = &[],
                ("pad", _) => bail!("`pad` must be \"arrows\", \"wasd\" or \"none\""),
                ("diagonals", _) => {
                    let switch = value.as_bool();
                    self.diagonals = switch.context("`diagonals` must be true or false")?;
                }
                ("buttons", _) => {
                    let list = value.as_array().filter(|it| it.len() <= MAX_BUTTONS);
                    let list = list.with_context(|| {
                        format!("`buttons` must be a list of up to {MAX_BUTTONS}")
                    })?;
                    self.buttons = list.iter().map(button).collect::<Result<_>>()?;
                }
                _ => bail!("it has no `{key}`: use pad, diagonals or buttons"),
            }
        }
        Ok(())
    }

    /// Adds its fields to a `Program` of the page's `launch.js`.
    pub(super) fn describe(&self, program: &mut Value) {
        let mut buttons = self.buttons.clone();
        // Menus need it, unless the game is played by pointing.
        if !self.pad.is_empty() && !buttons.iter().any(|it| it.0 == "Enter") {
            buttons.push(("Enter".into(), "Enter".into()));
        }
        // A key that has a button is one that the game needs.
        let is_captured =
            |key: &&str| self.capture_keys.contains(key) || buttons.iter().any(|it| it.0 == *key);
        program["captureKeys"] = BROWSERS_KEYS.into_iter().filter(is_captured).collect();
        let buttons = buttons.iter();
        let buttons = buttons.map(|(key, label)| json!({ "key": key, "label": label }));
        let buttons: Vec<_> = buttons.collect();
        program["keysByPlace"] = self.keys_by_place.into();
        program["touch"] =
            json!({ "pad": self.pad, "diagonals": self.diagonals, "buttons": buttons });
    }
}

fn button(value: &Value) -> Result<(String, String)> {
    let fields = value.as_object().filter(|it| it.len() == 2);
    let pair = fields.and_then(|_| value["key"].as_str().zip(value["label"].as_str()));
    let (key, label) = pair
        .or(value.as_str().map(|it| (it, it)))
        .context("each button must be a key in quotes, or { key = \"Space\", label = \"Jump\" }")?;
    let code = code_of(key).with_context(|| {
        format!(
            "{key:?} is not a key: use A to Z, 0 to 9, Up, Down, Left, Right, Ctrl, Shift, Alt, {}",
            SAME_NAMES.replace(' ', ", ")
        )
    })?;
    ensure!(
        value.is_string() || (1..=MAX_LABEL).contains(&label.chars().count()),
        "the label {label:?} must have 1 to {MAX_LABEL} characters"
    );
    Ok((code, label.into()))
}

fn code_of(key: &str) -> Option<String> {
    Some(match key {
        "Up" | "Down" | "Left" | "Right" => format!("Arrow{key}"),
        "Ctrl" | "LeftCtrl" => "ControlLeft".into(),
        "Shift" | "LeftShift" => "ShiftLeft".into(),
        "Alt" | "LeftAlt" => "AltLeft".into(),
        _ => match key.as_bytes() {
            [b'A'..=b'Z'] => format!("Key{key}"),
            [b'0'..=b'9'] => format!("Digit{key}"),
            _ => SAME_NAMES.split(' ').find(|&it| it == key)?.into(),
        },
    })
}
