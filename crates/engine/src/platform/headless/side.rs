//! The headless side of the seam.

use super::card::Card;
use super::disk::{Disk, DiskFault};
use super::{Headless, Outcome, SAMPLE_RATE, Screenshot, Step, base, logger};
use crate::engine::Device;
use crate::input::Input;
use crate::platform::{Opened, Platform};
use crate::{Config, Error, ExitCode, Keys, Layout, Mode, Result};
use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::{cell::RefCell, num::NonZeroU32};
use ia32_dos_rt::Attachment;
use mode13_audio::{Mixer, fm};

base::per_machine!(static MACHINE: RefCell<Option<Machine>> = const { RefCell::new(None) });

#[derive(Default)]
struct Machine {
    setup: Headless,
    mode: Mode,
    mixer: Option<Mixer>,
    fm: Option<fm::Player>,
    fm_writes: Vec<(u16, u8)>,
    beeps: Vec<(u16, u16)>,
    input: Input,
    /// Whether there is input that no update has seen, and whether a frame has passed it by.
    is_input_unread: bool,
    has_waited: bool,
    /// Samples spent resting.
    idled: u64,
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
    let machine = Machine {
        setup,
        ..Machine::default()
    };
    MACHINE.set(Some(machine));
    let (result, log) = logger::capture(main);
    let machine = MACHINE.take().expect("runs on one thread do not nest");
    Outcome {
        result,
        frames: machine.frames,
        screen: machine.screen,
        screenshots: machine.screenshots,
        audio: machine.audio,
        fm_writes: machine.fm_writes,
        beeps: machine.beeps,
        idle_ms: (machine.idled * 1000 / u64::from(SAMPLE_RATE)) as u32,
        disk: machine.setup.disk,
        log,
        files_read: machine.files_read,
    }
}

pub(super) fn spend(ms: u32) {
    with(|machine| machine.pass(u64::from(ms) * u64::from(SAMPLE_RATE) / 1000));
}

/// Whether a script is being played.
pub(crate) fn is_running() -> bool {
    with(|_| ()).is_some()
}

fn with<R>(action: impl FnOnce(&mut Machine) -> R) -> Option<R> {
    MACHINE.with_borrow_mut(|machine| machine.as_mut().map(action))
}

/// Outside a run the disk is empty and protected, so that no save seems to have worked.
pub(super) fn with_disk<R>(action: impl FnOnce(&mut Disk) -> R) -> R {
    MACHINE.with_borrow_mut(|machine| match machine {
        Some(machine) => action(&mut machine.setup.disk),
        None => {
            let mut disk = Disk::default();
            disk.fault = Some(DiskFault::ReadOnly);
            action(&mut disk)
        }
    })
}

impl Machine {
    /// Carries out the steps that come before the next frame.
    fn play_script(&mut self) {
        while let Some(&step) = self.setup.script.front() {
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
            self.setup.script.pop_front();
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
        if let Some(Step::Wait(frames)) = self.setup.script.front_mut() {
            *frames -= 1;
        }
        self.play_script();
    }
}

pub(super) fn set_key(key: crate::Key, down: bool) {
    with(|machine| {
        machine.setup.script.push_front(Step::Key(key, down));
        machine.play_script();
    });
}

/// Ends a frame, with the picture that `show` makes of the one before.
pub(super) fn finish_frame(show: impl FnOnce(&mut Screenshot)) {
    with(|machine| {
        show(&mut machine.screen);
        machine.finish_frame();
    });
}

#[derive(Default)]
pub(crate) struct Side {
    started: [bool; Device::Video as usize + 1],
    card: Option<Card>,
}

fn opened(path: String, reader: Cow<'static, [u8]>) -> Opened<Cow<'static, [u8]>> {
    let end = reader.len();
    Opened { path, reader, end }
}

impl Platform for Side {
    type Video = Card;
    type File = String;
    type Reader = Cow<'static, [u8]>;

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

    fn open_file(path: &str) -> Result<Option<Opened<Self::Reader>>> {
        let contents = with_disk(|disk| disk.read(path));
        let contents = contents.map_err(|cause| Error::in_file(path, cause))?;
        Ok(contents.map(|bytes| opened(path.into(), bytes.into())))
    }

    fn open_program(attachment: Attachment) -> Result<Opened<Self::Reader>> {
        Ok(opened(Self::program_path(), base::attached(attachment)?))
    }

    fn program_path() -> String {
        "GAME.EXE".into()
    }

    fn create_file(path: &str) -> Result<String> {
        with(|machine| machine.setup.disk.add(path, Vec::new()));
        Ok(path.into())
    }

    fn write_file(path: &mut String, bytes: &[u8]) -> Result {
        with(|machine| machine.setup.disk.append(path, bytes));
        Ok(())
    }

    fn close_file(_: String) -> Result {
        Ok(())
    }

    fn seed() -> u32 {
        with(|machine| machine.setup.seed).unwrap_or(0)
    }

    /// The host's allocator is not asked.
    fn heap_bytes() -> usize {
        0
    }

    /// The log is always kept, and goes to the [`Outcome`].
    fn log_to(_: Option<&str>) -> Result {
        Ok(())
    }

    fn with_mixer<R>(&mut self, action: impl FnOnce(&mut Mixer) -> R) -> Option<R> {
        with(|machine| machine.mixer.as_mut().map(action)).flatten()
    }

    fn with_fm<R>(&mut self, action: impl FnOnce(&mut fm::Player) -> R) -> Option<R> {
        with(|machine| machine.fm.as_mut().map(action)).flatten()
    }

    fn beep(&mut self, hz: u16, duration_ms: u16) {
        with(|machine| machine.beeps.extend((hz != 0).then_some((hz, duration_ms))));
    }

    fn catch_break(&mut self) {}

    fn break_requested(&self) -> bool {
        with(|machine| machine.break_requested) == Some(true)
    }

    fn is_closed(&self) -> bool {
        with(|machine| {
            machine.setup.script.is_empty() && !(machine.is_input_unread && machine.has_waited)
        }) != Some(false)
    }

    fn start_timer(&mut self) {
        self.started[Device::Timer as usize] = true;
    }

    fn start_keyboard(&mut self, chosen: Option<Layout>) -> Layout {
        self.started[Device::Keyboard as usize] = true;
        with(|machine| machine.input.keys.set_layout(chosen.unwrap_or_default()));
        chosen.unwrap_or_default()
    }

    fn start_sound(&mut self, _: &Config) -> Result<String> {
        if with(|machine| machine.setup.no_sound_card) == Some(true) {
            return Err(Error::new("no Sound Blaster was found"));
        }
        with(|machine| machine.mixer = NonZeroU32::new(SAMPLE_RATE).map(Mixer::new));
        self.started[Device::Sound as usize] = true;
        Ok(format!("Simulated Sound Blaster, {SAMPLE_RATE} Hz"))
    }

    fn start_fm(&mut self) {
        with(|machine| {
            if !machine.setup.no_sound_card {
                machine
                    .fm
                    .get_or_insert_with(|| fm::Player::new(fm::Chip::Opl3));
            }
        });
    }

    fn start_mouse(&mut self) -> bool {
        self.started[Device::Mouse as usize] =
            with(|machine| machine.setup.no_mouse) == Some(false);
        self.started[Device::Mouse as usize]
    }

    fn start_joystick(&mut self, _: &Config) -> bool {
        self.started[Device::Joystick as usize] =
            with(|machine| machine.setup.has_joystick) == Some(true);
        self.started[Device::Joystick as usize]
    }

    fn start_video(&mut self, mode: Mode) -> Result {
        let card = self.card.insert(Card::new(mode));
        with(|machine| {
            let (width, height) = mode.size();
            (machine.input.mouse.x, machine.input.mouse.y) =
                ((width / 2).into(), (height / 2).into());
            (machine.mode, machine.screen) = (mode, card.blank_screen());
            machine.play_script();
        });
        self.started[Device::Video as usize] = true;
        Ok(())
    }

    fn stop(&mut self, device: Device) -> bool {
        if let Device::Sound = device {
            with(|machine| (machine.mixer, machine.fm) = (None, None));
        }
        core::mem::take(&mut self.started[device as usize])
    }

    fn now_ms(&mut self) -> u32 {
        with(|machine| (machine.elapsed * 1000 / u64::from(SAMPLE_RATE)) as u32).unwrap_or(0)
    }

    fn idle_until(&mut self, due_ms: u32) {
        with(|machine| {
            let due = (u64::from(due_ms) * u64::from(SAMPLE_RATE)).div_ceil(1000);
            let samples = due.saturating_sub(machine.elapsed);
            machine.idled += samples;
            machine.pass(samples);
        });
    }

    fn poll_input(&mut self, input: &mut Input) {
        with(|machine| {
            machine.break_requested = machine.break_typed;
            input.keys.clone_from(&machine.input.keys);
            if self.started[Device::Mouse as usize] {
                input.mouse = machine.input.mouse;
            }
            if self.started[Device::Joystick as usize] {
                input.joystick = machine.input.joystick;
            }
            machine.input.next_frame();
            machine.is_input_unread = false;
        });
    }

    fn prepare_keys(&mut self, keys: &mut Keys) {
        with(|machine| keys.set_layout(machine.input.keys.layout()));
    }

    fn video(&mut self) -> Option<&mut Card> {
        self.card.as_mut()
    }
}
