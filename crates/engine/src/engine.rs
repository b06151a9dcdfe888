//! The devices and buffers of a running game: what Start sets up and Done takes down.

use crate::audio::{self, Audio};
use crate::context::{Context, Entities, Queue, Requests};
use crate::display::backgrounds;
use crate::resources::Resources;
use crate::setup::Setup;
use crate::stats::Stats;
use crate::storage::read_config;
use alloc::{boxed::Box, string::String};
use log::{info, warn};
use mode13_core::input::{Button, Layout};
use mode13_core::{Mode, Result, time::Time};
use mode13_formats::config::Config;
use mode13_gfx::{Cells, Palette, Surface};
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;
use mode13_platform::{Canvas, Device, Machine, Options};

/// Only the main path touches it. What a panic or a fault must undo is kept apart from it, in the
/// runtime's `at_exit` records.
pub(crate) struct Engine {
    pub machine: Machine,
    /// That of the canvas.
    pub mode: Mode,
    pub time: Time,
    pub requests: Requests,
    pub buffers: Option<Buffers>,
    pub stats: Option<Stats>,
    pub is_mouse_used: bool,
    /// What the latest frame wrote to video memory.
    pub video_bytes: usize,
    config: Config,
    pub resources: Resources,
    audio: audio::State,
}

pub(crate) struct Buffers {
    pub canvas: Canvas,
    background: Surface,
    background_cells: Cells,
}

impl Engine {
    /// Touches no hardware.
    pub fn new(setup: &Setup) -> Result<Box<Self>> {
        Ok(Box::new(Self {
            machine: Machine::claim()?,
            mode: setup.display.mode,
            time: Time::default(),
            requests: Requests {
                display: setup.display,
                has_new_mode: false,
                vsync: setup.vsync,
                transition: None,
                shows_stats: false,
                screenshot: None,
                exit_code: None,
                controller: setup.controller,
                pointer: None,
                palette: Palette::default(),
                palette_changed: true,
                drew_nothing: false,
            },
            buffers: None,
            stats: None,
            is_mouse_used: false,
            video_bytes: 0,
            config: Config::default(),
            resources: Resources::default(),
            audio: audio::State::new(),
        }))
    }

    /// The eight steps of Start. Only those that use files can fail.
    pub fn start(&mut self, setup: &Setup, options: &Options) -> Result {
        self.machine
            .side
            .take_console(options.log_file.as_deref())?;
        info!("start: exit handler");
        self.requests.shows_stats = options.shows_stats;

        info!("start: config");
        self.config = read_config(&setup.config_file)?;

        info!("start: resources");
        self.resources = Resources::open(&setup.origin)?;
        if let Some(palette) = self.resources.first_palette()? {
            self.requests.palette.clone_from(&palette);
        }

        info!("start: timer");
        self.start_device(Device::Timer)?;

        info!("start: keyboard");
        self.start_device(Device::Keyboard)?;
        let layout = self.machine.input.keys.layout();
        if layout != Layout::default() {
            info!("keyboard layout {}", layout.code());
        }

        let config = self.config;
        self.audio().configure(&config);
        if let Some(start) = setup.start_sound {
            start(&mut self.audio());
        }

        if self.config.use_mouse != Some(false) {
            info!("start: mouse");
            let started = self.start_device(Device::Mouse);
            self.machine.input.has_mouse =
                started.inspect_err(|why| warn!("no mouse: {why}")).is_ok();
        }
        if self.config.use_joystick != Some(false) && self.start_device(Device::Joystick).is_ok() {
            info!("joystick found");
            self.machine.input.has_joystick = true;
        }

        info!("start: framebuffers");
        let (background, background_cells) = backgrounds(self.mode);
        self.buffers = Some(Buffers {
            background,
            background_cells,
            canvas: Canvas::new(self.mode),
        });
        let timestep = setup.ticker().map(|ticker| ticker.hz());
        self.machine.choose_input(timestep, self.mode.bounds())
    }

    #[inline(always)]
    pub fn start_device(&mut self, device: Device) -> Result<String> {
        let Machine { side, input, .. } = &mut self.machine;
        side.start(device, &self.config, input)
    }

    /// The calls on sound and music.
    pub fn audio(&mut self) -> Audio<'_> {
        Audio {
            side: self.machine.side.as_mut(),
            state: &mut self.audio,
        }
    }

    /// Takes in all that happened since the previous update, and handles the keys that quit.
    pub fn read_input(&mut self) -> Result {
        let (ends_replay, input) = (self.machine.read_input()?, &self.machine.input);
        self.is_mouse_used |= input.mouse.motion != (0, 0) || input.mouse.pressed(Button::Left);
        if ends_replay || self.requests.controller.quits(&input.keys) {
            self.requests.exit_code.get_or_insert(0);
        }
        Ok(())
    }

    /// Makes the canvas suit the mode that has been set.
    #[cold]
    pub fn renew_canvas(&mut self) {
        (self.mode, self.requests.has_new_mode) = (self.requests.display.mode, false);
        if let Some(buffers) = &mut self.buffers {
            buffers.canvas = Canvas::new(self.mode);
        }
    }

    /// Done, for whatever was started. `screens` is dropped at its place in the order.
    pub fn done(&mut self, screens: impl Sized) {
        info!("done: framebuffers");
        (self.buffers, self.stats, self.requests.pointer) = (None, None, None);

        info!("done: screens");
        drop(screens);

        self.stop(Device::Joystick, "joystick");
        self.stop(Device::Mouse, "mouse");
        self.stop(Device::Sound, "sound");
        self.stop(Device::Keyboard, "keyboard");
        self.stop(Device::Timer, "timer");

        info!("done: resources");
        self.resources = Resources::default();

        self.stop(Device::Video(self.requests.display), "video");
    }

    fn stop(&mut self, device: Device, name: &str) {
        if self.machine.side.stop(device) {
            info!("done: {name}");
        }
    }

    /// The context for a screen, and the back buffer.
    #[inline(always)]
    pub fn split<'a, G>(
        &'a mut self,
        state: &'a mut G,
        entities: &'a mut Entities<G>,
        queue: &'a mut Queue<G>,
    ) -> (Context<'a, G>, &'a mut Canvas) {
        let buffers = self.buffers.as_mut().expect("the engine has started");
        let (is_replaying, input) = (self.machine.is_replaying(), &self.machine.input);
        let context = Context {
            state,
            entities,
            queue,
            is_replaying,
            seed: self.machine.seed,
            time: self.time,
            keys: &input.keys,
            mouse: &input.mouse,
            has_mouse: input.has_mouse,
            joystick: &input.joystick,
            has_joystick: input.has_joystick,
            audio: Audio {
                side: self.machine.side.as_mut(),
                state: &mut self.audio,
            },
            resources: &mut self.resources,
            bounds: self.requests.display.mode.bounds(),
            video_bytes: self.video_bytes,
            background: &mut buffers.background,
            background_cells: &mut buffers.background_cells,
            config: &self.config,
            requests: &mut self.requests,
        };
        (context, &mut buffers.canvas)
    }
}
