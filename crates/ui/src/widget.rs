//! What all widgets have in common.

use crate::pictures::Pictures;
use crate::{
    command::Command, edit::Edit, event::Reply, list::List, metrics::Metrics, slider::Slider,
};
use alloc::{boxed::Box, string::String};
use mode13_gfx::Rect;

pub enum Kind {
    Label,
    Button,
    Checkbox(bool),
    Slider(Slider),
    Choice(List),
    List(List),
    Edit(Edit),
}

pub struct Widget {
    pub kind: Kind,
    pub caption: String,
    pub is_enabled: bool,
    /// Whether it shares a row with the one before it.
    pub is_beside: bool,
    pub caption_width: i32,
    pub area: Rect,
    /// The part of the area that is not left to the caption.
    pub field: Rect,
    pub pictures: Option<Box<dyn Pictures>>,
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
            pictures: None,
        }
    }

    pub fn takes_focus(&self) -> bool {
        self.is_enabled && !matches!(self.kind, Kind::Label)
    }

    /// Whether it shows a caption left of a field.
    pub fn has_field(&self) -> bool {
        !matches!(self.kind, Kind::Label | Kind::Button | Kind::List(_))
    }

    /// It is given the mouse's commands only from a press on it until the release. A menu also gets
    /// the moves over it.
    pub fn handle(&mut self, command: Command, metrics: &Metrics) -> Reply {
        let command = match (command, &self.kind) {
            (_, Kind::Edit(_)) | (Command::Release(_), Kind::List(_)) => command,
            (Command::Release(at), _) if !self.area.contains(at) => return Reply::Taken,
            _ => command.without_typing(),
        };
        if let (Some(pictures), true) = (&self.pictures, metrics.has_pixels()) {
            return pictures.handle(&mut self.kind, command, self.field, metrics);
        }
        let is_activated = matches!(command, Command::Accept | Command::Release(_));
        match &mut self.kind {
            Kind::Button if is_activated => Reply::Pressed,
            Kind::Checkbox(is_checked) if is_activated => {
                *is_checked = !*is_checked;
                Reply::Changed
            }
            Kind::Label | Kind::Button | Kind::Checkbox(_) => Reply::Ignored,
            Kind::Slider(slider) => slider.handle(command, self.field, metrics),
            Kind::Choice(list) => list.handle_as_choice(command, self.field, metrics),
            Kind::List(list) => list.handle(command, self.field, metrics),
            Kind::Edit(edit) => edit.handle(command, self.field, metrics),
        }
    }
}
