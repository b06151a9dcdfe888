use crate::audio::Audio;
use crate::quit_keys::EngineController;
use crate::resources::{Embedded, Files, Origin, Pack};
use alloc::string::String;
use mode13_core::{Mode, time::Ticker, video::Vsync};
use mode13_platform::Display;

/// What [`BaseGame::start`](crate::BaseGame::start) needs to know about a game.
#[derive(Clone)]
#[must_use]
pub struct Setup {
    pub(crate) origin: Origin,
    pub(crate) config_file: String,
    pub(crate) controller: EngineController,
    timestep: Option<u16>,
    catch_up: u16,
    pub(crate) frame_cap: Option<u16>,
    pub(crate) display: Display,
    pub(crate) vsync: Vsync,
    /// Without it, the card waits for the game's first call on it. If there is none, no driver is linked.
    pub(crate) start_sound: Option<fn(&mut Audio)>,
}

impl Setup {
    /// Mode 13h, one update a frame, no resources, settings from `CONFIG.INI` if there is one, and
    /// Alt+Q quits.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            origin: Origin::default(),
            config_file: "CONFIG.INI".into(),
            controller: EngineController::AltQ,
            timestep: None,
            catch_up: 8,
            frame_cap: None,
            display: Mode::Vga13h.into(),
            vsync: Vsync::Adaptive,
            start_sound: Some(|audio| audio.start()),
        }
    }

    /// Chooses the video mode. In a text mode, screens draw in
    /// [`draw_cells`](crate::Screen::draw_cells).
    ///
    /// A card that lacks it ends the game. To offer another, use [`set_mode`](crate::Context::set_mode).
    #[inline(always)]
    pub fn mode(mut self, mode: Mode) -> Self {
        self.display = mode.into();
        self
    }

    /// Chooses when frames get to the screen.
    pub fn vsync(mut self, vsync: Vsync) -> Self {
        self.vsync = vsync;
        self
    }

    /// Takes the resources from the .EXE: `res::PACK`, which [`assets!`](crate::assets) declares.
    #[inline(always)]
    pub fn assets(mut self, pack: Pack) -> Self {
        self.start_sound.take_if(|_| !pack.has_sound);
        self.origin.set_pack(pack);
        self
    }

    /// Takes the resources from the loose files that this one lists, usually `RES.XML`. It may also
    /// be a pack, or an .EXE that has one.
    pub fn manifest(mut self, path: impl Into<String>) -> Self {
        self.origin.set_path(path.into());
        self
    }

    /// Takes the manifest and its resources from [`embed!`](crate::embed), and not from the disk.
    pub fn embedded(mut self, files: Embedded) -> Self {
        self.origin.files = Files::Embedded(files);
        self
    }

    /// Reads the settings from another file than `CONFIG.INI`.
    pub fn config_file(mut self, path: impl Into<String>) -> Self {
        self.config_file = path.into();
        self
    }

    /// Chooses the keys with which the engine ends the game.
    pub fn controller(mut self, controller: EngineController) -> Self {
        self.controller = controller;
        self
    }

    /// Updates this many times a second, from 1 to 1000, however often frames are drawn.
    pub fn fixed_timestep(mut self, hz: u16) -> Self {
        self.timestep = Some(hz.clamp(1, 1000));
        self
    }

    /// With a fixed timestep, the most updates between two frames. A machine that would need more
    /// runs the game slowly. The default is 8.
    pub fn catch_up(mut self, most: u16) -> Self {
        self.catch_up = most;
        self
    }

    /// Shows at most this many frames a second, from 1 to 1000, and idles in between.
    pub fn frame_cap(mut self, rate: u16) -> Self {
        self.frame_cap = Some(rate.clamp(1, 1000));
        self
    }

    pub(crate) fn ticker(&self) -> Option<Ticker> {
        self.timestep
            .map(|hz| Ticker::new(hz).catching_up(self.catch_up))
            .map(|ticker| ticker.for_frames_at(self.display.mode.frame_rate() as u16))
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new()
    }
}
