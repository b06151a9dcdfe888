//! A side, wrapped in whatever records or replays its input.

#[cfg(feature = "watch")]
mod resume;

use crate::canvas::Canvas;
use crate::replay::{Header, Monkey, Player, Recorder};
use crate::session::{Session, Side};
use alloc::{boxed::Box, format, rc::Rc};
use mode13_core::input::{Input, Key};
use mode13_core::{Error, Rect, Result};
use mode13_gfx::Palette;

#[cfg(all(target_os = "none", not(feature = "testing")))]
use crate::seam::Platform;

/// The devices of the [current](Session::current) machine, which one game at a time can have.
pub struct Machine {
    /// The devices.
    pub side: Box<Side>,
    /// What the latest update is to see.
    pub input: Input,
    /// A number that differs from run to run, and is the recorded one in a replay.
    pub seed: u32,
    source: Source,
    /// The side's own input, when the game's is made from that or in its place.
    real: Input,
    session: Rc<Session>,
    /// The input of an earlier run, which comes before any that is recorded.
    #[cfg(feature = "watch")]
    past: Option<Player>,
}

enum Source {
    Live,
    Recorder(Recorder),
    Player(Player),
}

impl Machine {
    /// Touches no hardware.
    pub fn claim() -> Result<Self> {
        let session = Session::current();
        let side = (session.computer.platform)()?;
        if session.is_started.replace(true) {
            return Err("a BaseGame is already started".into());
        }
        Ok(Self {
            side,
            input: Input::default(),
            seed: session.computer.seed,
            source: Source::Live,
            real: Input::default(),
            session,
            #[cfg(feature = "watch")]
            past: None,
        })
    }

    /// Begins to record or replay, if the command line asks for that. Call it when the devices have started.
    pub fn choose_input(&mut self, timestep: Option<u16>, screen: Rect) -> Result {
        #[cfg(feature = "watch")]
        if self.resume(timestep)? {
            return Ok(());
        }
        let options = self.session.options.as_ref().map_err(Error::clone)?;
        let hz = timestep.ok_or("only a game with a fixed timestep can record and replay");
        if let Some(path) = &options.record {
            let (hz, seed) = (hz?, self.seed);
            let header = Header { hz, seed }.encode(&self.input);
            self.source =
                Source::Recorder(Recorder::start(&self.session.computer.files, path, header)?);
        } else if let Some((path, recording)) =
            options.replay.as_ref().zip(self.session.replay.as_ref())
        {
            let (hz, recording) = (hz?, recording.as_ref().map_err(Error::clone)?);
            let (header, input, player) = recording.play();
            if header.hz != hz {
                let cause = format!("it has {} updates a second, and this game {hz}", header.hz);
                return Err(Error::in_file(path, cause));
            }
            (self.source, self.seed, self.input) = (Source::Player(player), header.seed, input);
        } else if let Some(seed) = options.random_seed {
            let player = Player::random(Monkey::new(seed, screen));
            (self.source, self.seed) = (Source::Player(player), seed);
            self.input = Input::default();
            (self.input.has_mouse, self.input.has_joystick) = (true, true);
        }
        Ok(())
    }

    /// Takes in all that happened since the previous update. Returns whether the player ends a replay.
    pub fn read_input(&mut self) -> Result<bool> {
        #[cfg(feature = "watch")]
        if let Some(past) = &mut self.past {
            self.input.next_frame();
            past.update(&mut self.input);
            return Ok(false);
        }
        match &mut self.source {
            Source::Live => self.side.poll(&mut self.input),
            Source::Recorder(recorder) => {
                self.side.poll(&mut self.real);
                self.input.next_frame();
                recorder.add_files(&self.session.found);
                recorder.update(&self.real, &mut self.input)?;
            }
            Source::Player(player) => {
                self.side.poll(&mut self.real);
                let keys = &self.real.keys;
                let quits = keys.pressed(Key::Escape) || keys.pressed_with_alt(Key::Q);
                player.monkey.take_if(|_| quits);
                self.input.next_frame();
                player.update(&mut self.input);
                return Ok(quits);
            }
        }
        Ok(false)
    }

    /// Whether the input comes from a recording, or is made up.
    pub fn is_replaying(&self) -> bool {
        matches!(self.source, Source::Player(_))
    }

    /// Whether the input is made up.
    pub fn is_input_random(&self) -> bool {
        matches!(&self.source, Source::Player(player) if player.monkey.is_some())
    }

    /// The exit code, if the machine or the end of a recording ends the game.
    pub fn ending(&mut self) -> Option<u8> {
        match (self.side.ending(), &mut self.source) {
            // A replay goes on when a test's script is over.
            (None | Some(0), Source::Player(player)) => player.is_over().then_some(0),
            (code, _) => code,
        }
    }

    /// Counts a frame in the checksum of a replay.
    pub fn count_frame(&mut self, canvas: &Canvas, palette: &Palette, tick: u32) {
        // It takes most of a 386's frame, and only the log shows it.
        if let Source::Player(player) = &mut self.source
            && log::log_enabled!(log::Level::Info)
        {
            player.add_to_checksum(canvas, palette);
            if tick % 256 == 255 {
                log::info!("replay: checksum {:08X} so far", player.checksum);
            }
        }
    }

    /// Ends a recording or a replay.
    pub fn finish_input(&mut self, updates: u32) -> Result {
        match core::mem::replace(&mut self.source, Source::Live) {
            Source::Live => {}
            Source::Recorder(mut recorder) => {
                recorder.add_files(&self.session.found);
                recorder.finish()?;
            }
            Source::Player(Player { checksum, .. }) => {
                log::info!("replay: checksum {checksum:08X} after {updates} updates");
            }
        }
        Ok(())
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.session.is_started.set(false);
    }
}
