//! The loop.

#[cfg(feature = "watch")]
mod watch;

use crate::context::{Change, Context, Screen};
use crate::engine::Engine;
use crate::requests::NextScreen;
use crate::setup::Setup;
use crate::stack::Screens;
use crate::timing::Timing;
use alloc::{boxed::Box, string::ToString};
use core::num::NonZeroU32;
use ia32_dos_rt::ExitCode;
use log::info;
use mode13_core::time::{Ticker, Time, next_step_ms, step_ms};
use mode13_core::{Error, Result, video::Vsync};
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;
use mode13_platform::{Device, Session};

/// The running engine, with a game's screens and the state `G` that they share.
///
/// There is one at a time. Dropping it gives the machine back to DOS.
pub struct BaseGame<G = ()> {
    engine: Box<Engine>,
    screens: Screens<G>,
    frame_limit: Option<NonZeroU32>,
    /// With a fixed timestep.
    ticker: Option<Ticker>,
    frame_cap: Option<u16>,
    /// The machine's clock at the first frame.
    origin_ms: u32,
    /// When the latest frame began, from then.
    frame_ms: u32,
    updates: u32,
    updates_due: u32,
    idle_ms: u32,
    /// Whether there was time to idle before this frame.
    has_rested: bool,
    timing: Option<Timing>,
    #[cfg(feature = "watch")]
    watching: Option<watch::Watching>,
}

impl<G: 'static> BaseGame<G> {
    /// Reads the command line, the settings and the manifest, then starts the timer, keyboard,
    /// sound and mouse. The screen stays in text mode until [`run`](Self::run).
    ///
    /// A missing sound card or mouse is no error.
    pub fn start(setup: Setup, state: G) -> Result<Self> {
        let (engine, session) = (Engine::new(&setup)?, Session::current());
        let options = session.options.as_ref().map_err(Error::clone)?;
        let mut game = Self {
            engine,
            screens: Screens::new(state),
            frame_limit: options.frame_limit,
            ticker: setup.ticker(),
            frame_cap: setup.frame_cap,
            origin_ms: 0,
            frame_ms: 0,
            updates: 0,
            updates_due: 0,
            idle_ms: 0,
            has_rested: false,
            timing: None,
            #[cfg(feature = "watch")]
            watching: watch::Watching::new(),
        };
        game.engine.start(&setup, options).inspect_err(log_error)?;
        let rate = game
            .rate_limit()
            .unwrap_or(u16::MAX)
            .min(game.refresh_rate());
        game.timing = options.reports_timing.then(|| Timing::new(rate));
        Ok(game)
    }

    /// Keeps a screen under a name that no other has, by which the game can go to it again and again.
    pub fn add_screen(&mut self, name: &'static str, screen: impl Screen<G> + 'static) -> Result {
        self.screens.add(name, Box::new(screen))
    }

    /// What a screen would be given: for loading before the loop, and for [`run_with`](Self::run_with).
    pub fn context(&mut self) -> Context<'_, G> {
        self.screens.context(&mut self.engine)
    }

    /// Sets the video mode and runs frames, at least one, until the game ends. Then it gives the
    /// machine back and returns the exit code for DOS.
    pub fn run<K>(self, first_screen: impl NextScreen<G, K>) -> Result<ExitCode> {
        self.run_with(first_screen, Self::update)
    }

    /// Like [`run`](Self::run), with `frame` in place of [`update`](Self::update). It calls that
    /// itself to keep the usual behaviour.
    pub fn run_with<K>(
        mut self,
        first_screen: impl NextScreen<G, K>,
        mut frame: impl FnMut(&mut Self) -> Result,
    ) -> Result<ExitCode> {
        self.begin(first_screen)?;
        loop {
            if let Some(code) = self.step_with(&mut frame).inspect_err(log_error)? {
                return Ok(code);
            }
        }
    }

    /// The start of [`run`](Self::run), for a program that has a loop of its own and calls
    /// [`step`](Self::step).
    pub fn begin<K>(&mut self, first_screen: impl NextScreen<G, K>) -> Result {
        info!("run: video");
        let video = Device::Video(self.engine.requests.display);
        self.engine.start_device(video).inspect_err(log_error)?;
        self.engine.requests.palette_changed = true;
        self.context().switch_to(first_screen);
        self.screens
            .post_init(&mut self.engine)
            .inspect_err(log_error)?;
        self.origin_ms = self.engine.machine.side.now_ms();
        Ok(())
    }

    /// One pass of the loop. It returns the exit code when the game is over.
    pub fn step(&mut self) -> Result<Option<ExitCode>> {
        self.step_with(Self::update).inspect_err(log_error)
    }

    #[inline(always)]
    fn step_with(&mut self, frame: impl FnOnce(&mut Self) -> Result) -> Result<Option<ExitCode>> {
        frame(self)?;
        if let Some(timing) = &mut self.timing {
            let side = &mut self.engine.machine.side;
            timing.count(side.now_ms(), side.heap_bytes());
        }
        let frames = self.engine.time.frame.wrapping_add(1);
        if let Some(code) = self.exit_code(frames) {
            let (elapsed_ms, updates) = (self.now_ms(), self.engine.time.tick.wrapping_add(1));
            info!("run: exit code {code} after {frames} frames in {elapsed_ms} ms");
            if self.idle_ms != 0 {
                info!("run: idle for {} ms", self.idle_ms);
            }
            self.engine.machine.finish_input(updates)?;
            return Ok(Some(code.into()));
        }
        self.engine.time.frame = frames;
        self.rest();
        self.begin_frame();
        Ok(None)
    }

    fn exit_code(&mut self, frames: u32) -> Option<u8> {
        let (machine, asked) = (
            &mut self.engine.machine,
            &mut self.engine.requests.exit_code,
        );
        if machine.is_input_random() && !self.screens.is_empty() {
            asked.take_if(|code| *code == 0);
        }
        let at_limit = self.frame_limit.is_some_and(|limit| limit.get() == frames);
        match machine.ending() {
            Some(code @ 1..) => Some(code),
            ending => asked.or(ending).or(at_limit.then_some(0)),
        }
    }

    /// Whether a transition still shows the old screen.
    fn is_leaving(&self) -> bool {
        self.screens.queue.after_transition.is_some()
    }

    fn refresh_rate(&self) -> u16 {
        self.engine.mode.frame_rate() as u16
    }

    /// The frames a second to keep to, if waiting for the display does not see to that.
    fn rate_limit(&self) -> Option<u16> {
        match self.ticker.filter(|_| self.engine.machine.is_replaying()) {
            // A second clock of the display's own rate would drift against it, and drop frames.
            Some(ticker) => Some(ticker.hz()).filter(|&hz| hz < self.refresh_rate()),
            None => self.frame_cap,
        }
    }

    /// Idles until the next frame is due, under a cap.
    fn rest(&mut self) {
        #[cfg(feature = "watch")]
        if self.engine.machine.is_resuming() {
            return;
        }
        if let Some(rate) = self.rate_limit() {
            let due_ms = next_step_ms(self.frame_ms, rate).wrapping_add(self.origin_ms);
            let began_ms = self.now_ms();
            self.engine.machine.side.idle_until(due_ms);
            let rested_ms = self.now_ms().wrapping_sub(began_ms);
            self.idle_ms = self.idle_ms.wrapping_add(rested_ms);
            self.has_rested = rested_ms != 0;
        }
    }

    /// One frame: the updates that are due, a draw, and showing that at the next retrace.
    ///
    /// An update applies queued changes of screen, reads the input devices, handles the keys that
    /// quit, and updates the active screen and its entities.
    pub fn update(&mut self) -> Result {
        #[cfg(feature = "watch")]
        if self.follow_watch()? {
            return Ok(());
        }
        match self.ticker {
            None => self.update_once()?,
            // A replay shows every update, and nothing in between.
            Some(ticker) if self.updates == 0 || self.engine.machine.is_replaying() => {
                self.set_time(step_ms(self.updates, ticker.hz()));
                self.update_once()?;
            }
            Some(ticker) => {
                self.catch_up(ticker.hz())?;
                if !self.is_leaving() {
                    self.engine.time.blend = ticker.blend();
                }
            }
        }
        self.follow_mode();
        #[cfg(feature = "watch")]
        self.draw_watched()?;
        #[cfg(not(feature = "watch"))]
        self.screens.draw(&mut self.engine)?;
        self.follow_mode();
        self.engine.time.blend = Time::default().blend;
        let vsync = match (self.engine.requests.vsync, self.has_rested) {
            // Under a cap, a retrace that has gone by does not make the frame late.
            (Vsync::Adaptive, true) => Vsync::On,
            (vsync, _) => vsync,
        };
        self.engine
            .present(self.origin_ms.wrapping_add(self.frame_ms), vsync);
        Ok(())
    }

    #[inline(always)]
    fn follow_mode(&mut self) {
        if self.engine.requests.has_new_mode {
            self.engine.renew_canvas();
            let rate = self.refresh_rate();
            self.ticker = self.ticker.map(|ticker| ticker.for_frames_at(rate));
        }
    }

    /// Carries out the queued changes of screen at once.
    pub fn apply_switch(&mut self) -> Result {
        if !self.screens.queue.changes.is_empty() {
            // Those that the screens ask for meanwhile wait their turn, or this might never end.
            for change in core::mem::take(&mut self.screens.queue.changes) {
                self.screens.apply(change, &mut self.engine)?;
            }
            if self.screens.is_empty() {
                self.context().quit();
            }
        }
        Ok(())
    }

    fn catch_up(&mut self, hz: u16) -> Result {
        for _ in 0..core::mem::take(&mut self.updates_due) {
            let began_ms = self.now_ms();
            self.set_time(step_ms(self.updates, hz));
            self.update_once()?;
            // An update that fills its whole step can never catch up. Drawing each one slows the game
            // down, where drawing the last would freeze it and then make it jump.
            let left_no_time = self
                .now_ms()
                .wrapping_sub(began_ms)
                .saturating_mul(hz.into())
                >= 1000;
            if left_no_time || self.engine.requests.exit_code.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn begin_frame(&mut self) {
        let now_ms = self.now_ms();
        let elapsed_ms = now_ms.wrapping_sub(core::mem::replace(&mut self.frame_ms, now_ms));
        match &mut self.ticker {
            Some(ticker) => self.updates_due = ticker.advance(elapsed_ms),
            None => self.set_time(now_ms),
        }
    }

    fn set_time(&mut self, now_ms: u32) {
        let time = &mut self.engine.time;
        (time.delta_ms, time.now_ms) = (now_ms.wrapping_sub(time.now_ms), now_ms);
    }

    fn update_once(&mut self) -> Result {
        self.engine.time.tick = self.updates;
        #[cfg(feature = "watch")]
        self.engine.resources.set_tick(self.updates);
        self.updates = self.updates.wrapping_add(1).max(1);

        let (requests, queue) = (&mut self.engine.requests, &mut self.screens.queue);
        if let Some(transition) = &mut requests.transition {
            let is_due = transition.advance(self.engine.time.delta_ms);
            requests
                .transition
                .take_if(|transition| transition.is_over());
            requests.palette_changed = true;
            if let Some(next) = queue.after_transition.take_if(|_| is_due) {
                queue.changes.clear();
                self.screens.apply(Change::Switch(next), &mut self.engine)?;
            }
        }
        // The input waits for the next screen.
        if self.is_leaving() && !self.screens.is_empty() {
            return Ok(());
        }
        self.apply_switch()?;
        self.engine.read_input()?;
        #[cfg(feature = "watch")]
        if !self.engine.machine.is_resuming() {
            self.restart_if_asked();
        }
        self.screens.update(&mut self.engine)
    }

    fn now_ms(&mut self) -> u32 {
        self.engine
            .machine
            .side
            .now_ms()
            .wrapping_sub(self.origin_ms)
    }
}

impl<G> Drop for BaseGame<G> {
    fn drop(&mut self) {
        self.engine.done(self.screens.take_all());
        if let Some(timing) = &self.timing {
            ia32_dos_rt::println!("{}", timing.to_string().as_str());
        }
    }
}

fn log_error(error: &Error) {
    log::error!("{error}");
}
