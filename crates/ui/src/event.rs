//! What comes of a command.

/// What the player did. `I` names a widget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<I> {
    /// Pressed a button, picked a list's selected item, or pressed Enter in a line edit.
    Pressed(I),
    /// Changed a widget's value, text or selection.
    Changed(I),
    /// Pressed Esc, or the joystick's second button, with no dialog open.
    Cancelled,
    /// Did so in a dialog, which closed it.
    Dismissed,
}

/// What a command did to a widget.
pub enum Reply {
    Ignored,
    Taken,
    Changed,
    Pressed,
}

impl Reply {
    pub fn changed_if(changed: bool) -> Self {
        if changed { Self::Changed } else { Self::Taken }
    }
}
