//! What all widgets have in common.

use super::{command::Command, edit::Edit, list::List, slider::Slider};
use alloc::string::String;
use mode13_gfx::{Font, Rect};

pub(super) enum Kind {
    Label,
    Button,
    Checkbox(bool),
    Slider(Slider),
    Choice(List),
    List(List),
    Edit(Edit),
}

/// What a command did to a widget.
pub(super) enum Reply {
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

pub(super) struct Widget {
    pub kind: Kind,
    pub caption: String,
    pub is_enabled: bool,
    /// Whether it shares a row with the one before it.
    pub is_beside: bool,
    pub caption_width: i32,
    pub area: Rect,
    /// The part of the area that is not left to the caption.
    pub field: Rect,
    /// Whether the latest click began on its handle or scroll bar.
    is_dragged: bool,
}

impl Widget {
    pub fn new(kind: Kind, caption: String) -> Self {
        Self {
            kind,
            caption,
            is_enabled: true,
            is_beside: false,
            caption_width: 0,
            area: Rect::default(),
            field: Rect::default(),
            is_dragged: false,
        }
    }

    pub fn takes_focus(&self) -> bool {
        self.is_enabled && !matches!(self.kind, Kind::Label)
    }

    /// Whether it shows a caption left of a field.
    pub fn has_field(&self) -> bool {
        !matches!(self.kind, Kind::Label | Kind::Button | Kind::List(_))
    }

    /// It is given the mouse's commands only from a press on it until the release.
    pub fn handle(&mut self, command: Command, font: &Font) -> Reply {
        let command = match command {
            Command::Type {
                character: ' ',
                is_repeat: false,
            } if !matches!(self.kind, Kind::Edit(_)) => Command::Accept,
            Command::Release(at) if !self.area.contains(at) => return Reply::Taken,
            other => other,
        };
        let is_activated = matches!(command, Command::Accept | Command::Release(_));
        match &mut self.kind {
            Kind::Button if is_activated => Reply::Pressed,
            Kind::Checkbox(is_checked) if is_activated => {
                *is_checked = !*is_checked;
                Reply::Changed
            }
            Kind::Label | Kind::Button | Kind::Checkbox(_) => Reply::Ignored,
            Kind::Slider(slider) => slider.handle(command, self.field, &mut self.is_dragged),
            Kind::Choice(list) => list.cycle(command, self.field),
            Kind::List(list) => list.handle(command, self.field, font, &mut self.is_dragged),
            Kind::Edit(edit) => edit.handle(command, self.field, font),
        }
    }
}
