//! The headless side of the seam.

use super::{FRAME_RATE, Headless, Outcome, SAMPLE_RATE, Screenshot, Step, logger};
use crate::engine::Device;
use crate::platform::Platform;
use crate::{Config, Error, ExitCode, HEIGHT, Keys, MouseState, Result, WIDTH};
use mode13_audio::Mixer;
use mode13_gfx::{Palette, Surface};
use std::{cell::RefCell, num::NonZeroU32};

thread_local!(static MACHINE: RefCell<Option<Machine>> = const { RefCell::new(None) });

#[derive(Default)]
struct Machine {
    setup: Headless,
    mixer: Option<Mixer>,
    keys: Keys,
    mouse: MouseState,
    break_typed: bool,
    /// Like any other input, a break belongs to the frame that polls it.
    break_requested: bool,
    /// The clock, in samples.
    elapsed: u64,
    /// Samples that the next frame takes beyond the usual.
    stall: u64,
    frames: u32,
    screen: Screenshot,
    screenshots: Vec<Screenshot>,
    audio: Vec<[i16; 2]>,
    files_read: Vec<String>,
}

pub(super) fn run(setup: Headless, main: impl FnOnce() -> Result<ExitCode>) -> Outcome {
    let mut machine = Machine {
        setup,
        ..Machine::default()
    };
    (machine.mouse.x, machine.mouse.y) = (WIDTH / 2, HEIGHT / 2);
    machine.play_script();
    MACHINE.set(Some(machine));
    let (result, log) = logger::capture(main);
    let machine = MACHINE.take().expect("runs on one thread do not nest");
    Outcome {
        result,
        frames: machine.frames,
        screen: machine.screen,
        screenshots: machine.screenshots,
        audio: machine.audio,
        log,
        files_read: machine.files_read,
    }
}

pub(crate) fn check_installed() -> Result {
    with(|_| ()).ok_or_else(|| {
        Error::new("this is a build for the host: use --target i386-dos, or mode13::headless")
    })
}

fn with<R>(action: impl FnOnce(&mut Machine) -> R) -> Option<R> {
    MACHINE.with_borrow_mut(|machine| machine.as_mut().map(action))
}

impl Machine {
    /// Carries out the steps that come before the next frame.
    fn play_script(&mut self) {
        while let Some(&step) = self.setup.script.front() {
            match step {
                Step::Wait(1..) => return,
                Step::Wait(0) => {}
                Step::Key(key, down) => {
                    let event = self.keys.record(key, down);
                    self.break_typed |= event.is_some_and(|event| self.keys.is_break(event));
                }
                Step::Button(button, down) => self.mouse.record(button, down),
                Step::Move(x, y) => {
                    self.mouse.motion.0 += x - self.mouse.x;
                    self.mouse.motion.1 += y - self.mouse.y;
                    (self.mouse.x, self.mouse.y) = (x, y);
                }
                Step::Stall(ms) => self.stall += u64::from(ms) * u64::from(SAMPLE_RATE) / 1000,
                Step::Screenshot => self.screenshots.push(self.screen.clone()),
            }
            self.setup.script.pop_front();
        }
    }

    fn finish_frame(&mut self) {
        let samples = u64::from(SAMPLE_RATE / FRAME_RATE) + std::mem::take(&mut self.stall);
        self.elapsed += samples;
        self.frames += 1;
        if let Some(mixer) = &mut self.mixer {
            let start = self.audio.len();
            self.audio.resize(start + samples as usize, [0; 2]);
            mixer.mix(&mut self.audio[start..]);
        }
        if let Some(Step::Wait(frames)) = self.setup.script.front_mut() {
            *frames -= 1;
        }
        self.play_script();
    }
}

/// Which devices are started.
#[derive(Default)]
pub(crate) struct Side([bool; Device::Video as usize + 1]);

impl Platform for Side {
    fn args() -> Vec<String> {
        with(|machine| machine.setup.args.clone()).unwrap_or_default()
    }

    fn read_file(path: &str) -> Result<Option<Vec<u8>>> {
        let read = |machine: &mut Machine| {
            let contents = machine.setup.disk.read(path);
            if let Ok(Some(_)) = contents {
                machine.files_read.push(path.into());
            }
            contents.map_err(|cause| Error::in_file(path, cause))
        };
        with(read).unwrap_or(Ok(None))
    }

    /// The log is always kept, and goes to the [`Outcome`].
    fn log_to(_: &str) -> Result {
        Ok(())
    }

    fn with_mixer<R>(&mut self, action: impl FnOnce(&mut Mixer) -> R) -> Option<R> {
        with(|machine| machine.mixer.as_mut().map(action)).flatten()
    }

    fn catch_break(&mut self) {}

    fn break_requested(&self) -> bool {
        with(|machine| machine.break_requested) == Some(true)
    }

    fn is_closed(&self) -> bool {
        with(|machine| machine.setup.script.is_empty()) != Some(false)
    }

    fn start_timer(&mut self) {
        self.0[Device::Timer as usize] = true;
    }

    fn start_keyboard(&mut self) {
        self.0[Device::Keyboard as usize] = true;
    }

    fn start_sound(&mut self, _: &Config) -> Result {
        if with(|machine| machine.setup.no_sound_card) == Some(true) {
            return Err(Error::new("no Sound Blaster was found"));
        }
        with(|machine| machine.mixer = NonZeroU32::new(SAMPLE_RATE).map(Mixer::new));
        self.0[Device::Sound as usize] = true;
        Ok(())
    }

    fn start_mouse(&mut self) -> bool {
        self.0[Device::Mouse as usize] = with(|machine| machine.setup.no_mouse) == Some(false);
        self.0[Device::Mouse as usize]
    }

    fn start_video(&mut self) -> Result {
        self.0[Device::Video as usize] = true;
        Ok(())
    }

    fn stop(&mut self, device: Device) -> bool {
        if let Device::Sound = device {
            with(|machine| machine.mixer = None);
        }
        std::mem::take(&mut self.0[device as usize])
    }

    fn now_ms(&mut self) -> u32 {
        with(|machine| (machine.elapsed * 1000 / u64::from(SAMPLE_RATE)) as u32).unwrap_or(0)
    }

    fn poll_input(&mut self, keys: &mut Keys, mouse: &mut MouseState) {
        with(|machine| {
            machine.break_requested = machine.break_typed;
            keys.clone_from(&machine.keys);
            if self.0[Device::Mouse as usize] {
                *mouse = machine.mouse;
            }
            machine.keys.next_frame();
            machine.mouse.next_frame();
        });
    }

    fn present(&mut self, frame: &Surface, palette: Option<&Palette>) {
        with(|machine| {
            machine.screen.pixels.copy_from(frame, (0, 0));
            if let Some(palette) = palette {
                machine.screen.palette.clone_from(palette);
            }
            machine.finish_frame();
        });
    }
}
