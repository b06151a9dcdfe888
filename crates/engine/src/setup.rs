use crate::Mode;
use crate::resources::{Embedded, Files};
use alloc::string::String;

/// What [`BaseGame::start`](crate::BaseGame::start) needs to know about a game.
#[derive(Clone)]
#[must_use]
pub struct Setup {
    pub(crate) manifest: Option<String>,
    pub(crate) files: Files,
    pub(crate) config_file: String,
    pub(crate) quit_shortcut: bool,
    pub(crate) mode: Mode,
}

impl Setup {
    /// Mode 13h, no resources, settings from `CONFIG.INI` if there is one, and Alt+Q quits.
    pub fn new() -> Self {
        Self {
            manifest: None,
            files: Files::Disk,
            config_file: "CONFIG.INI".into(),
            quit_shortcut: true,
            mode: Mode::Vga13h,
        }
    }

    /// Chooses the video mode. In a text mode, screens draw in
    /// [`draw_cells`](crate::Screen::draw_cells).
    pub fn mode(mut self, mode: Mode) -> Self {
        self.mode = mode;
        self
    }

    /// Lists the game's resources in this file, usually `RES.XML`. Its paths are relative to it.
    pub fn manifest(mut self, path: impl Into<String>) -> Self {
        self.manifest = Some(path.into());
        self
    }

    /// Takes the manifest and its resources from [`embed!`](crate::embed), and not from the disk.
    pub fn embedded(mut self, files: Embedded) -> Self {
        self.files = Files::Embedded(files);
        self
    }

    /// Reads the settings from another file than `CONFIG.INI`.
    pub fn config_file(mut self, path: impl Into<String>) -> Self {
        self.config_file = path.into();
        self
    }

    /// Chooses whether Alt+Q quits. Ctrl+C and Ctrl+Break always do.
    pub fn quit_shortcut(mut self, enabled: bool) -> Self {
        self.quit_shortcut = enabled;
        self
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new()
    }
}
