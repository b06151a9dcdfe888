//! A joystick on the gameport: two axes and four buttons.
//!
//! A write to the port starts a pulse on each axis, whose length tells the stick's position. With
//! no stick the pulse never ends.

mod calibration;
mod pulse;

pub use calibration::{Calibration, DEFAULT_DEAD_ZONE, Travel};
pub use mode13_core::input::{FULL_TILT, JoyButton, JoystickState};
pub use pulse::{LONGEST_PULSE, PulseEnd, time_pulses};

use crate::{claim::Claim, pit, rtc};
use core::sync::atomic::AtomicBool;
use ia32_dos_rt::port::{inb, outb};
use pulse::AXES;

const PORT: u16 = 0x201;
/// While the real-time clock runs, the axes are timed no more often than this many of its ticks.
const TICKS_BETWEEN_READINGS: u32 = 24;
/// How many readings `open` takes at most, to get one that no interrupt spoils.
const FIRST_READINGS: usize = 8;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The first joystick. It changes nothing that needs undoing.
pub struct Joystick {
    state: JoystickState,
    travel: [Travel; 2],
    dead_zone: u8,
    pulses: [u16; 2],
    connected: bool,
    read_at: u32,
    _claim: Claim,
}

impl Joystick {
    /// `None` if there is no gameport or no stick in it.
    ///
    /// # Panics
    /// If it is already open.
    #[track_caller]
    pub fn open(calibration: Calibration) -> Option<Self> {
        let claim = Claim::take(&TAKEN, "joystick");
        let mut pulses = [0; 2];
        for _ in 0..FIRST_READINGS {
            let ends = read_axes()?;
            pulses = [0, 1].map(|axis| ends[axis].or_near(pulses[axis]));
            if ends.iter().all(|end| end.exact().is_some()) {
                break;
            }
        }
        // Some other device, or an empty bus, may read as zero.
        if !pulses_start() {
            return None;
        }
        let mut joystick = Self {
            state: JoystickState::default(),
            travel: pulses.map(Travel::around),
            dead_zone: DEFAULT_DEAD_ZONE,
            pulses,
            connected: true,
            read_at: rtc::ticks(),
            _claim: claim,
        };
        joystick.calibrate(calibration);
        Some(joystick)
    }

    /// Replaces those parts of the calibration that are given.
    pub fn calibrate(&mut self, calibration: Calibration) {
        let [x, y] = self.travel;
        self.travel = [calibration.x.unwrap_or(x), calibration.y.unwrap_or(y)];
        self.dead_zone = calibration.dead_zone.unwrap_or(self.dead_zone);
    }

    /// Returns the stick's state, and what changed since the last poll. Call it once a frame.
    ///
    /// Timing the axes takes about a millisecond, with interrupts on. While an [`Rtc`](rtc::Rtc)
    /// runs, that is done 43 times a second at most; the buttons are read each time.
    pub fn poll(&mut self) -> &JoystickState {
        self.state.next_frame();
        self.state.record_fire(!read_port() >> 4);
        let now = rtc::ticks();
        if !(1..TICKS_BETWEEN_READINGS).contains(&now.wrapping_sub(self.read_at)) {
            self.read_at = now;
            self.read_tilt();
        }
        &self.state
    }

    /// What the last poll returned.
    pub fn state(&self) -> &JoystickState {
        &self.state
    }

    /// The last pulses of x and y in microseconds, to calibrate with.
    pub fn pulses(&self) -> [u16; 2] {
        self.pulses
    }

    /// Whether the stick is still plugged in. While it is not, it reads as centred.
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    fn read_tilt(&mut self) {
        let ends = read_axes();
        self.connected = ends.is_some();
        let Some(ends) = ends else {
            return self.state.tilt(0, 0);
        };
        self.pulses = [0, 1].map(|axis| ends[axis].or_near(self.pulses[axis]));
        let [x, y] = [0, 1].map(|axis| self.travel[axis].tilt(self.pulses[axis], self.dead_zone));
        self.state.tilt(x, y);
    }
}

fn read_axes() -> Option<[PulseEnd; 2]> {
    // Without a stick the last pulses are still running, so there is no wait.
    if read_port() & AXES != 0 {
        return None;
    }
    let watch = critical_section::with(|_| {
        let watch = pit::Lap::start();
        start_pulses();
        watch
    });
    time_pulses(|| critical_section::with(|_| (watch.micros(), read_port())))
}

/// Whether a write raises both axes. It waits for them to fall again.
fn pulses_start() -> bool {
    let raised = critical_section::with(|_| {
        start_pulses();
        read_port() & AXES != 0
    });
    raised && crate::wait::until(LONGEST_PULSE.into(), || read_port() & AXES == 0)
}

fn start_pulses() {
    // SAFETY: the gameport reaches no memory.
    unsafe { outb(PORT, 0xFF) }
}

fn read_port() -> u8 {
    // SAFETY: as in `start_pulses`.
    unsafe { inb(PORT) }
}
