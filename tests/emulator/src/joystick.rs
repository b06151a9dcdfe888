//! A joystick for emulators on a host that has none.

use crate::Machine;
use std::{fs, path::Path};

/// DOSBox's events, each with the SDL symbol of a key.
const KEY_MAP: &str = r#"jaxis_0_0- "key 49"
jaxis_0_0+ "key 50"
jaxis_0_1- "key 51"
jaxis_0_1+ "key 52"
jbutton_0_0 "key 53"
jbutton_0_1 "key 54"
key_esc "key 27"
key_enter "key 13"
key_up "key 273"
key_down "key 274"
"#;

impl Machine {
    /// The same machine with a joystick at rest in its gameport.
    pub fn with_joystick(&self) -> Self {
        self.with("[joystick]\njoysticktype=2axis")
    }

    /// DOSBox 0.74 with a joystick that a [`Desktop`](crate::Desktop) can move. DOSBox-X moves its
    /// stick only if the host has one. The key map is written to `folder`.
    ///
    /// Keys 1 to 4 push it left, right, up and down, and 5 and 6 are its buttons. Of the keyboard,
    /// only Escape, Return, Up and Down are left.
    pub fn with_keys_as_joystick(folder: impl AsRef<Path>) -> Self {
        let path = folder.as_ref().join("JOYSTICK.MAP");
        fs::write(&path, KEY_MAP).unwrap();
        let settings = format!("[sdl]\nmapperfile={}", path.display());
        Self::dosbox().with_joystick().with(&settings)
    }
}
