use mode13_core::input::{Key, Keys};

/// The keys with which the engine itself ends a game. Ctrl+C and Ctrl+Break always do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineController {
    /// Alt+Q.
    #[default]
    AltQ,
    /// Esc, and Alt+Q too.
    Escape,
    /// None: the game decides.
    Null,
}

impl EngineController {
    pub(crate) fn quits(self, keys: &Keys) -> bool {
        self != Self::Null && keys.pressed_with_alt(Key::Q)
            || self == Self::Escape && keys.pressed(Key::Escape)
    }
}
