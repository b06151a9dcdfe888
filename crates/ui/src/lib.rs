//! Menus, option pages and dialogs, for keyboard, mouse and joystick, in pixels or in text cells.
//!
//! A [`Reader`] turns the input of a [`Host`] into [`Command`]s, which work the widgets of a
//! [`Page`]. Games use this crate as `mode13::ui`.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod backdrop;
mod build;
mod cells;
mod command;
mod dialogue;
mod edit;
mod event;
mod host;
mod layout;
mod list;
mod metrics;
mod name;
mod page;
mod paint;
mod panel;
mod pictures;
mod slider;
mod stack;
mod theme;
mod values;
mod widget;

pub use cells::{CellMenu, CellPrompt};
pub use command::{Command, Reader};
pub use dialogue::{Dialogue, Speech};
pub use event::Event;
pub use host::{Host, HostState};
pub use list::Item;
pub use name::NameEntry;
pub use page::Page;
pub use pictures::Icon;
pub use theme::{Colors, Theme};
pub use values::Value;
