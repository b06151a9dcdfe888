//! The one engine instance: what Start sets up and Done takes down.

use crate::context::Requests;
use crate::display::{Canvas, Display};
use crate::platform::{Native, Platform, Video};
use crate::pointer::Overlay;
use crate::{Audio, Config, Context, Error, Keys, MouseState, Resources, Result};
use crate::{JoystickState, Layout, Pointer, Setup, SoundCard, Time, audio};
use alloc::format;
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
    pub keys: Keys,
    pub mouse: MouseState,
    pub has_mouse: bool,
    pub joystick: JoystickState,
    pub has_joystick: bool,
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
            keys: Keys::new(),
            mouse: MouseState::default(),
            has_mouse: false,
            joystick: JoystickState::default(),
            has_joystick: false,
            overlay: Overlay::new(),
            requests: Requests {
                next_screen: None,
                exit_code: None,
                quit_shortcut: true,
                pointer: Pointer::Hidden,
                palette: Palette::default(),
                palette_changed: true,
            },
            display: Display::empty(),
        }
    }

    /// The eight steps of Start. Only the two that read files can fail, and no device is open then.
    pub fn start(&mut self, setup: Setup) -> Result {
        self.requests.quit_shortcut = setup.quit_shortcut;

        info!("start: exit handler");
        self.machine.catch_break();

        info!("start: config");
        if let Some(file) = Native::read_file(&setup.config_file)? {
            self.config = mode13_formats::config::decode(&file)
                .map_err(|cause| Error::in_file(&setup.config_file, cause))?;
        }

        info!("start: resources");
        if let Some(manifest) = setup.manifest {
            self.resources = Resources::open(setup.files, manifest)?;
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
            self.has_mouse = self.machine.start_mouse();
            if !self.has_mouse {
                warn!("no mouse: no driver answers");
            }
        }

        self.has_joystick =
            self.config.use_joystick != Some(false) && self.machine.start_joystick(&self.config);
        if self.has_joystick {
            info!("joystick found");
        }

        info!("start: framebuffers");
        self.display = Display::new(setup.mode);
        Ok(())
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
        let volume = |percent: Option<u8>| (u32::from(percent.unwrap_or(100)) * 255 / 100) as u8;
        let (effects, music) = (
            volume(self.config.sound_volume),
            volume(self.config.music_volume),
        );
        self.audio().set_effects_volume(effects);
        self.audio().set_music_volume(music);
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
        self.display = Display::empty();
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
    pub fn split<'a, G>(&'a mut self, state: &'a mut G) -> (Context<'a, G>, &'a mut Canvas) {
        let context = Context {
            state,
            time: self.time,
            keys: &self.keys,
            mouse: &self.mouse,
            has_mouse: self.has_mouse,
            joystick: &self.joystick,
            has_joystick: self.has_joystick,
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

    /// Shows the back buffer and the palette at the next retrace.
    pub fn present(&mut self) {
        if let Some(video) = self.machine.video() {
            if core::mem::take(&mut self.requests.palette_changed) {
                Video::set_palette(video, &self.requests.palette);
                self.overlay.palette_changed();
            }
            let Display {
                mode,
                canvas,
                video_bytes,
                ..
            } = &mut self.display;
            let pointer = (&self.requests.pointer, &self.mouse, &self.requests.palette);
            self.overlay.with_pointer(pointer, canvas, |canvas| {
                *video_bytes = canvas.present(*mode, video)
            });
        }
    }
}
