//! The headless side of the seam.

use super::outcome::{SAMPLE_RATE, Screenshot};
use crate::canvas::Canvas;
use crate::display::Display;
use crate::seam::{Device, Platform};
use alloc::{collections::VecDeque, format, rc::Rc, string::String, vec, vec::Vec};
use core::{cell::RefCell, num::NonZeroU32};
use ia32_dos_hal::vga::Error::NoVesa;
use ia32_dos_rt::process::INTERRUPTED;
use mode13_audio::{Mixer, fm};
use mode13_core::input::{Button, Input, JoyButton, Key, Layout};
use mode13_core::{Mode, Result, video::Vsync};
use mode13_formats::config::Config;
use mode13_gfx::{Cells, Palette, Surface};

crate::per_machine!(static RUNNING: Side);

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Key(Key, bool),
    Button(Button, bool),
    Move(i32, i32),
    Tilt(i32, i32),
    JoyButton(JoyButton, bool),
    Stall(u32),
    Wait(u32),
    Screenshot,
}

/// What a test has chosen.
#[derive(Clone, Debug, Default)]
pub(super) struct Hardware {
    pub script: VecDeque<Step>,
    pub no_sound_card: bool,
    pub no_mouse: bool,
    pub no_vesa: bool,
    pub has_joystick: bool,
}

#[derive(Default)]
pub(super) struct Simulation {
    hardware: Hardware,
    started: Vec<Device>,
    mode: Mode,
    /// The four planes of each page of Mode X, laid out as a real card's are.
    pages: [[Vec<u8>; 4]; 2],
    mixer: Option<Mixer>,
    fm: Option<fm::Player>,
    input: Input,
    /// Whether there is input that no update has seen, and whether a frame has passed it by.
    is_input_unread: bool,
    has_waited: bool,
    break_typed: bool,
    /// Like any other input, a break belongs to the frame that polls it.
    break_requested: bool,
    /// The clock, in samples.
    elapsed: u64,
    /// Samples that the next frame takes beyond the usual.
    stall: u64,
    /// Samples spent resting.
    pub idled: u64,
    pub frames: u32,
    pub screen: Screenshot,
    pub screenshots: Vec<Screenshot>,
    pub audio: Vec<[i16; 2]>,
    pub fm_writes: Vec<(u16, u8)>,
    pub beeps: Vec<(u16, u16)>,
}

/// The engine has one, and so have [`spend`] and [`set_key`].
#[derive(Clone)]
pub(super) struct Side(Rc<RefCell<Simulation>>);

/// Lets time pass in the middle of a game's own code, as slow code would on DOS.
pub fn spend(ms: u32) {
    with_running(|simulation| simulation.pass(u64::from(ms) * u64::from(SAMPLE_RATE) / 1000));
}

/// Presses or releases a key from within `BaseGame::run_with`, for a test that chooses its input by
/// looking at the game. The next update sees it.
pub fn set_key(key: Key, down: bool) {
    with_running(|simulation| {
        simulation.hardware.script.push_front(Step::Key(key, down));
        simulation.play_script();
    });
}

fn with_running(action: impl FnOnce(&mut Simulation)) {
    if let Some(side) = RUNNING.with_borrow_mut(|side| side.clone()) {
        action(&mut side.0.borrow_mut());
    }
}

impl Simulation {
    /// Lends a side to `action`, and returns what became of it.
    pub fn run<R>(hardware: Hardware, action: impl FnOnce(Side) -> R) -> (Self, R) {
        let side = Side(Rc::new(RefCell::new(Self {
            hardware,
            ..Self::default()
        })));
        let before = RUNNING.replace(Some(side.clone()));
        let result = action(side.clone());
        RUNNING.replace(before);
        (side.0.take(), result)
    }

    fn start_video(&mut self, mode: Mode) {
        let (width, height) = mode.size();
        (self.input.mouse.x, self.input.mouse.y) = ((width / 2).into(), (height / 2).into());
        let (pixels, cells) = match mode.is_text() {
            true => ((0, 0), mode.size()),
            false => (mode.size(), (0, 0)),
        };
        self.screen = Screenshot {
            pixels: Surface::new(pixels.0, pixels.1),
            cells: Cells::new(cells.0, cells.1),
            palette: Palette::default(),
        };
        let plane_len = if mode == Mode::X {
            width / 4 * height
        } else {
            0
        };
        self.pages
            .as_flattened_mut()
            .fill(vec![0; plane_len.into()]);
        self.mode = mode;
        self.play_script();
    }

    /// Returns how many bytes it wrote to video memory.
    fn show(&mut self, canvas: &mut Canvas) -> usize {
        let screen = &mut self.screen;
        match canvas {
            Canvas::Pixels(surface, presenter) if self.mode == Mode::X => {
                let page = (self.frames as usize + 1) % 2;
                let (update, planes) = (presenter.prepare(surface, page), &mut self.pages[page]);
                let copy = |(plane, index): (&mut Vec<u8>, u8)| update.copy_plane_to(index, plane);
                let bytes = planes.iter_mut().zip(0..).map(copy).sum();
                for (at, pixel) in screen.pixels.pixels_mut().iter_mut().enumerate() {
                    *pixel = planes[at % 4][at / 4];
                }
                bytes
            }
            Canvas::Pixels(surface, presenter) => presenter
                .prepare(surface, 0)
                .copy_to(screen.pixels.pixels_mut()),
            Canvas::Cells(cells, presenter) => {
                presenter.present(cells.words(), screen.cells.words_mut())
            }
        }
    }

    /// Carries out the steps that come before the next frame.
    fn play_script(&mut self) {
        while let Some(&step) = self.hardware.script.front() {
            self.is_input_unread |=
                !matches!(step, Step::Wait(_) | Step::Stall(_) | Step::Screenshot);
            match step {
                Step::Wait(1..) => return,
                Step::Wait(0) => {}
                Step::Key(key, down) => {
                    let event = self.input.keys.record(key, down);
                    self.break_typed |= event.is_some_and(|event| self.input.keys.is_break(event));
                }
                Step::Button(button, down) => self.input.mouse.record(button, down),
                Step::Tilt(x, y) => self.input.joystick.tilt(x, y),
                Step::JoyButton(button, down) => self.input.joystick.record(button, down),
                Step::Move(x, y) => {
                    let (width, height) = self.mode.size();
                    let x = x.clamp(0, i32::from(width) - 1);
                    let y = y.clamp(0, i32::from(height) - 1);
                    self.input.mouse.motion.0 += x - self.input.mouse.x;
                    self.input.mouse.motion.1 += y - self.input.mouse.y;
                    (self.input.mouse.x, self.input.mouse.y) = (x, y);
                }
                Step::Stall(ms) => self.stall += u64::from(ms) * u64::from(SAMPLE_RATE) / 1000,
                Step::Screenshot => self.screenshots.push(self.screen.clone()),
            }
            self.hardware.script.pop_front();
        }
    }

    fn pass(&mut self, samples: u64) {
        let fm_ticks = |samples| samples * u64::from(fm::TICK_HZ) / u64::from(SAMPLE_RATE);
        if let Some(player) = &mut self.fm {
            let ticks = fm_ticks(self.elapsed + samples) - fm_ticks(self.elapsed);
            player.advance(ticks as u32, |register, value| {
                self.fm_writes.push((register, value))
            });
        }
        self.elapsed += samples;
        if let Some(mixer) = &mut self.mixer {
            let start = self.audio.len();
            self.audio.resize(start + samples as usize, [0; 2]);
            mixer.mix(&mut self.audio[start..]);
        }
    }

    fn finish_frame(&mut self) {
        let samples =
            u64::from(SAMPLE_RATE / self.mode.frame_rate()) + core::mem::take(&mut self.stall);
        self.pass(samples);
        self.frames += 1;
        self.has_waited = self.is_input_unread;
        if let Some(Step::Wait(frames)) = self.hardware.script.front_mut() {
            *frames -= 1;
        }
        self.play_script();
    }
}

impl Platform for Side {
    fn start(&mut self, device: Device, config: &Config, input: &mut Input) -> Result<String> {
        let own = &mut *self.0.borrow_mut();
        let mut description = String::new();
        match device {
            Device::Sound if own.hardware.no_sound_card => Err("no Sound Blaster was found")?,
            Device::Mouse if own.hardware.no_mouse => Err("no driver answers")?,
            Device::Joystick if !own.hardware.has_joystick => Err("none is plugged in")?,
            Device::Keyboard => {
                let layout = config
                    .keyboard
                    .and_then(Layout::from_code)
                    .unwrap_or_default();
                own.input.keys.set_layout(layout);
                input.keys.set_layout(layout);
            }
            Device::Sound => {
                own.mixer = NonZeroU32::new(SAMPLE_RATE).map(Mixer::new);
                description = format!("Simulated Sound Blaster, {SAMPLE_RATE} Hz");
            }
            Device::Video(Display { mode, .. }) if mode.is_vesa() && own.hardware.no_vesa => {
                Err(NoVesa(mode))?
            }
            Device::Video(_) if own.started.contains(&device) => return Ok(description),
            Device::Video(Display { mode, .. }) => {
                own.started
                    .retain(|started| !matches!(started, Device::Video(_)));
                own.start_video(mode);
            }
            _ => {}
        }
        own.started.push(device);
        Ok(description)
    }

    fn stop(&mut self, device: Device) -> bool {
        let own = &mut *self.0.borrow_mut();
        if device == Device::Sound {
            (own.mixer, own.fm) = (None, None);
        }
        let was_started = own.started.contains(&device);
        own.started.retain(|&started| started != device);
        was_started
    }

    fn ending(&self) -> Option<u8> {
        let own = self.0.borrow();
        let is_over = own.hardware.script.is_empty() && !(own.is_input_unread && own.has_waited);
        own.break_requested
            .then_some(INTERRUPTED)
            .or(is_over.then_some(0))
    }

    fn now_ms(&mut self) -> u32 {
        (self.0.borrow().elapsed * 1000 / u64::from(SAMPLE_RATE)) as u32
    }

    fn idle_until(&mut self, due_ms: u32) {
        let own = &mut *self.0.borrow_mut();
        let due = (u64::from(due_ms) * u64::from(SAMPLE_RATE)).div_ceil(1000);
        let samples = due.saturating_sub(own.elapsed);
        own.idled += samples;
        own.pass(samples);
    }

    fn poll(&mut self, input: &mut Input) {
        let own = &mut *self.0.borrow_mut();
        own.break_requested = own.break_typed;
        input.keys.clone_from(&own.input.keys);
        if own.started.contains(&Device::Mouse) {
            input.mouse = own.input.mouse;
        }
        if own.started.contains(&Device::Joystick) {
            input.joystick = own.input.joystick;
        }
        own.input.next_frame();
        own.is_input_unread = false;
    }

    fn present(&mut self, canvas: &mut Canvas, palette: Option<&Palette>, _: Vsync) -> usize {
        let own = &mut *self.0.borrow_mut();
        if !own
            .started
            .iter()
            .any(|started| matches!(started, Device::Video(_)))
        {
            return 0;
        }
        if let Some(palette) = palette {
            own.screen.palette.clone_from(palette);
        }
        let bytes = own.show(canvas);
        own.finish_frame();
        bytes
    }

    fn with_mixer(&mut self, action: &mut dyn FnMut(&mut Mixer)) {
        self.0.borrow_mut().mixer.iter_mut().for_each(action);
    }

    fn start_fm(&mut self, _: &Config) {
        let own = &mut *self.0.borrow_mut();
        if !own.hardware.no_sound_card {
            own.fm
                .get_or_insert_with(|| fm::Player::new(fm::Chip::Opl3));
        }
    }

    fn with_fm(&mut self, action: &mut dyn FnMut(&mut fm::Player)) {
        self.0.borrow_mut().fm.iter_mut().for_each(action);
    }

    fn beep(&mut self, hz: u16, duration_ms: u16) {
        let beep = (hz != 0).then_some((hz, duration_ms));
        self.0.borrow_mut().beeps.extend(beep);
    }
}
