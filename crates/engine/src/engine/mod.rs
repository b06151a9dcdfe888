//! The one engine instance: what Start sets up and Done takes down.

mod frame;
mod input;

use crate::context::Requests;
use crate::display::{Canvas, Display};
use crate::input::Input;
use crate::options::Options;
use crate::platform::{Native, Platform, beside_program};
use crate::pointer::Overlay;
use crate::replay::Source;
use crate::stats::Stats;
use crate::storage::SafeFile;
use crate::{Audio, Config, Context, EngineController, Entities, Error, Resources, Result};
use crate::{Layout, Pointer, Setup, SoundCard, Time, audio};
use alloc::{format, vec::Vec};
use log::{info, warn};
use mode13_gfx::Palette;

/// A device that [`Platform::stop`] can release.
#[derive(Clone, Copy)]
pub(crate) enum Device {
    Timer,
    Keyboard,
    Sound,
    Mouse,
    Joystick,
    Video,
}

/// The game state of the engine, which only the main path touches. What a panic or a fault must
/// undo is kept apart from it, in the runtime's `at_exit` records.
pub(crate) struct Engine {
    pub machine: Native,
    pub config: Config,
    pub resources: Resources,
    pub audio: audio::State,
    pub time: Time,
    input: Input,
    source: Source,
    seed: u32,
    stats: Option<Stats>,
    overlay: Overlay,
    pub requests: Requests,
    pub display: Display,
}

impl Engine {
    /// Touches no hardware and allocates nothing.
    pub fn new() -> Self {
        Self {
            machine: Native::default(),
            config: Config::default(),
            resources: Resources::default(),
            audio: audio::State::new(),
            time: Time::default(),
            input: Input::default(),
            source: Source::Live,
            seed: 0,
            stats: None,
            overlay: Overlay::new(),
            requests: Requests {
                changes: Vec::new(),
                passage: None,
                shows_stats: false,
                takes_screenshot: false,
                exit_code: None,
                controller: EngineController::default(),
                pointer: Pointer::Hidden,
                palette: Palette::default(),
                palette_changed: true,
            },
            display: Display::empty(),
        }
    }

    /// The eight steps of Start. Only those that use files can fail.
    pub fn start(&mut self, setup: Setup, options: Options) -> Result {
        self.requests.controller = setup.controller;
        self.requests.shows_stats = options.shows_stats;
        let timestep = setup.ticker().map(|ticker| ticker.hz());

        info!("start: exit handler");
        self.machine.catch_break();

        info!("start: config");
        let config_file = beside_program(&setup.config_file);
        if let Some(file) = SafeFile::new(&config_file).load_from_disk()? {
            self.config = mode13_formats::config::decode(&file)
                .map_err(|cause| Error::in_file(&config_file, cause))?;
        }

        info!("start: resources");
        self.resources = Resources::open(&setup.origin)?;
        if let Some(palette) = self.resources.first_palette()? {
            self.requests.palette.clone_from(&palette);
        }

        info!("start: timer");
        self.machine.start_timer();

        info!("start: keyboard");
        let layout = self
            .machine
            .start_keyboard(self.config.keyboard.and_then(Layout::from_code));
        if layout != Layout::default() {
            info!("keyboard layout {}", layout.code());
        }

        self.start_sound();

        if self.config.use_mouse != Some(false) {
            info!("start: mouse");
            self.input.has_mouse = self.machine.start_mouse();
            if !self.input.has_mouse {
                warn!("no mouse: no driver answers");
            }
        }

        self.input.has_joystick =
            self.config.use_joystick != Some(false) && self.machine.start_joystick(&self.config);
        if self.input.has_joystick {
            info!("joystick found");
        }

        info!("start: framebuffers");
        self.display = Display::new(setup.mode);
        self.choose_input(options, timestep)
    }

    fn start_sound(&mut self) {
        self.audio.has_music = self.config.sound_card != Some(SoundCard::None);
        self.audio.description = match self.config.sound_card {
            Some(SoundCard::None) => "No sound card is chosen".into(),
            Some(SoundCard::AdLib) => "AdLib, for FM music only".into(),
            None | Some(SoundCard::SoundBlaster) => {
                info!("start: sound");
                let started = self.machine.start_sound(&self.config);
                started.unwrap_or_else(|reason| {
                    warn!("no sound: {reason}");
                    format!("No sound: {reason}")
                })
            }
        };
        self.audio.effects_percent = self.config.sound_volume.unwrap_or(100);
        self.audio.music_percent = self.config.music_volume.unwrap_or(100);
        self.audio().set_effects_volume(u8::MAX);
        self.audio().set_music_volume(u8::MAX);
    }

    /// The calls on sound and music.
    pub fn audio(&mut self) -> Audio<'_> {
        Audio {
            machine: &mut self.machine,
            state: &mut self.audio,
        }
    }

    /// Done, for whatever was started. `screens` is dropped at its place in the order.
    pub fn done(&mut self, screens: impl Sized) {
        info!("done: framebuffers");
        (self.display, self.stats) = (Display::empty(), None);
        (self.overlay, self.requests.pointer) = (Overlay::new(), Pointer::Hidden);

        info!("done: screens");
        drop(screens);

        self.stop(Device::Joystick, "joystick");
        self.stop(Device::Mouse, "mouse");
        self.stop(Device::Sound, "sound");
        self.stop(Device::Keyboard, "keyboard");
        self.stop(Device::Timer, "timer");

        info!("done: resources");
        self.resources = Resources::default();

        self.stop(Device::Video, "video");
    }

    fn stop(&mut self, device: Device, name: &str) {
        if self.machine.stop(device) {
            info!("done: {name}");
        }
    }

    /// The context for a screen, and the back buffer.
    pub fn split<'a, G>(
        &'a mut self,
        state: &'a mut G,
        entities: &'a mut Entities<G>,
    ) -> (Context<'a, G>, &'a mut Canvas) {
        let context = Context {
            state,
            entities,
            seed: self.seed,
            is_replaying: self.is_replaying(),
            time: self.time,
            keys: &self.input.keys,
            mouse: &self.input.mouse,
            has_mouse: self.input.has_mouse,
            joystick: &self.input.joystick,
            has_joystick: self.input.has_joystick,
            audio: Audio {
                machine: &mut self.machine,
                state: &mut self.audio,
            },
            resources: &mut self.resources,
            bounds: self.display.bounds(),
            video_bytes: self.display.video_bytes,
            background: &mut self.display.background,
            background_cells: &mut self.display.background_cells,
            config: &self.config,
            requests: &mut self.requests,
        };
        (context, &mut self.display.canvas)
    }
}
