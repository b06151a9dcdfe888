use crate::engine::Engine;
use crate::options::Options;
use crate::platform::{Instance, Native, Platform};
use crate::screen::Screens;
use crate::{Context, ExitCode, Key, Result, Screen, Setup, Time};
use alloc::boxed::Box;
use core::{mem, num::NonZeroU32};
use ia32_dos_rt::process::INTERRUPTED;
use log::info;

/// The running engine, with a game's screens and the state `G` that they share.
///
/// There is one at a time. Dropping it gives the machine back to DOS.
pub struct BaseGame<G = ()> {
    engine: Instance,
    screens: Screens<G>,
    state: G,
    frame_limit: Option<NonZeroU32>,
}

impl<G> BaseGame<G> {
    /// Reads the command line, the settings and the manifest, then starts the timer, keyboard,
    /// sound and mouse. The screen stays in text mode until [`run`](Self::run).
    ///
    /// A missing sound card or mouse is no error.
    pub fn start(setup: Setup, state: G) -> Result<Self> {
        let engine = Instance::claim(Engine::new)?;
        let options = Options::from_command_line()?;
        if let Some(path) = &options.log_file {
            Native::log_to(path)?;
        }
        let mut game = Self {
            engine,
            screens: Screens::new(),
            state,
            frame_limit: options.frame_limit,
        };
        game.engine.start(setup).inspect_err(log_error)?;
        Ok(game)
    }

    /// Registers a screen, under a name that no other has.
    pub fn add_screen(&mut self, name: &'static str, screen: impl Screen<G> + 'static) -> Result {
        self.screens.add(name, Box::new(screen))
    }

    /// What a screen would be given: for loading before the loop, and for [`run_with`](Self::run_with).
    pub fn context(&mut self) -> Context<'_, G> {
        self.engine.split(&mut self.state).0
    }

    /// Sets the video mode and runs frames, at least one, until the game ends. Then it gives the
    /// machine back and returns the exit code for DOS.
    pub fn run(self, first_screen: &'static str) -> Result<ExitCode> {
        self.run_with(first_screen, Self::update)
    }

    /// Like [`run`](Self::run), with `frame` in place of [`update`](Self::update). It calls that
    /// itself to keep the usual behaviour.
    pub fn run_with(
        mut self,
        first_screen: &'static str,
        frame: impl FnMut(&mut Self) -> Result,
    ) -> Result<ExitCode> {
        self.run_loop(first_screen, frame).inspect_err(log_error)
    }

    fn run_loop(
        &mut self,
        first_screen: &'static str,
        mut frame: impl FnMut(&mut Self) -> Result,
    ) -> Result<ExitCode> {
        info!("run: video");
        let mode = self.engine.display.mode;
        self.engine.machine.start_video(mode)?;
        self.engine.requests.next_screen = Some(first_screen);
        self.screens
            .post_init(&mut self.engine.split(&mut self.state).0)?;

        let origin_ms = self.engine.machine.now_ms();
        loop {
            frame(self)?;
            let frames = self.engine.time.frame.wrapping_add(1);
            if let Some(code) = self.exit_code(frames) {
                let elapsed_ms = self.engine.machine.now_ms().wrapping_sub(origin_ms);
                info!("run: exit code {code} after {frames} frames in {elapsed_ms} ms");
                return Ok(code.into());
            }
            let now_ms = self.engine.machine.now_ms().wrapping_sub(origin_ms);
            self.engine.time = Time {
                now_ms,
                delta_ms: now_ms.wrapping_sub(self.engine.time.now_ms),
                frame: frames,
            };
        }
    }

    fn exit_code(&mut self, frames: u32) -> Option<u8> {
        if self.engine.machine.break_requested() {
            return Some(INTERRUPTED);
        }
        let at_limit = self.frame_limit.is_some_and(|limit| limit.get() == frames);
        let closed = self.engine.machine.is_closed();
        let asked = self.engine.requests.exit_code;
        asked.or((at_limit || closed).then_some(0))
    }

    /// One frame: applies a queued switch, reads the input devices, handles Alt+Q, updates
    /// and draws the active screen, shows the result at retrace, and forgets the key presses.
    pub fn update(&mut self) -> Result {
        self.apply_switch()?;

        let engine = &mut *self.engine;
        engine
            .machine
            .poll_input(&mut engine.keys, &mut engine.mouse, &mut engine.joystick);

        if engine.requests.quit_shortcut && engine.keys.pressed_with_alt(Key::Q) {
            engine.requests.exit_code.get_or_insert(0);
        }

        if let Some(screen) = self.screens.active() {
            let (mut context, canvas) = engine.split(&mut self.state);
            screen.update(&mut context)?;
            canvas.draw(screen, &mut context)?;
        }

        engine.present();

        engine.keys.next_frame();
        engine.mouse.next_frame();
        engine.joystick.next_frame();
        engine.audio().tidy();
        Ok(())
    }

    /// Carries out a queued [`switch_to`](Context::switch_to) at once: `hide`, then `show`.
    pub fn apply_switch(&mut self) -> Result {
        let Some(name) = self.engine.requests.next_screen.take() else {
            return Ok(());
        };
        let (mut context, _) = self.engine.split(&mut self.state);
        self.screens.switch_to(name, &mut context)
    }
}

impl<G> Drop for BaseGame<G> {
    fn drop(&mut self) {
        self.engine
            .done(mem::replace(&mut self.screens, Screens::new()));
    }
}

fn log_error(error: &crate::Error) {
    log::error!("{error}");
}
