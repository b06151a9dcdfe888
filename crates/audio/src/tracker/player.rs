use super::channel::{Channel, Tick};
use super::voice::{Globals, Shake, Voice};
use super::{Dialect, IT, MOD, Module, cell::Cell, cursor::Cursor, is_scream, pitch};
use crate::{Arc, Jump, MAX_TRACKS, Place, Sequencer, Sound, Track};
use alloc::{boxed::Box, rc::Rc, vec};
use core::num::NonZeroU32;
use mode13_core::math::Random;

/// How many notes can ring on behind the channels' own, if the mixer has tracks for them.
const BACKGROUND_VOICES: usize = 32;

/// Plays a [`Module`] once it is made into [`Music`](crate::Music).
pub struct Player {
    module: Module,
    channels: Box<[Channel]>,
    background: Box<[Voice]>,
    globals: Globals,
    cursor: Cursor,
    place: Option<Place>,
    ending: Ending,
    jump: Option<Jump>,
    /// Within the present holding of the row.
    tick: u32,
    /// How many are to come, counting the present one.
    holds_left: u32,
    /// What rounding has taken from ticks so far, in frames times twice the tempo.
    owed: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Never,
    AfterRows(u32),
    /// Its length is not known once the game has made it jump.
    OnGoingBack,
}

impl Player {
    /// A player at the start. If `looping`, it goes on from the end to wherever the tune leads.
    pub fn new(module: Rc<Module>, looping: bool) -> Self {
        let mut module = Module::clone(&module);
        let song = &module.song;
        if song.rules.inverts {
            for sound in &mut module.sounds {
                sound.samples = Arc::new(sound.samples().clone());
            }
        }
        // Any note can be made to ring on by an effect.
        let rings_on = song.dialect == IT && !song.instruments.is_empty();
        let spare = (MAX_TRACKS - song.channels.len()).min(BACKGROUND_VOICES);
        Self {
            channels: song.channels.iter().copied().map(Channel::new).collect(),
            background: vec![Voice::default(); if rings_on { spare } else { 0 }].into(),
            globals: Globals {
                volume: song.global_volume,
                random: Random::new(0),
                rate: 0,
                step: 0,
            },
            cursor: Cursor::new(song),
            place: None,
            ending: if looping {
                Ending::Never
            } else {
                Ending::AfterRows(module.rows)
            },
            jump: None,
            tick: 0,
            holds_left: 0,
            owed: 0,
            module,
        }
    }

    /// Takes any jump that is due, and counts the next row. `None` if the tune is over.
    fn may_step(&mut self) -> Option<()> {
        let is_pattern_over =
            self.cursor.has_gone_back || self.place.is_none_or(|it| it.order != self.cursor.order);
        match (self.jump, &mut self.ending) {
            (Some(Jump { order, waits }), ending) if !waits || is_pattern_over => {
                self.cursor.jump(&self.module.song, order);
                self.jump = None;
                if *ending != Ending::Never {
                    *ending = Ending::OnGoingBack;
                }
            }
            (_, Ending::AfterRows(rows)) => *rows = rows.checked_sub(1)?,
            (_, Ending::OnGoingBack) if self.cursor.has_gone_back => return None,
            _ => {}
        }
        self.place = Some(Place::after(self.place, self.cursor.order, self.cursor.row));
        Some(())
    }

    pub(super) fn play<const D: Dialect>(&mut self, tracks: &mut [Track]) {
        let song = &*self.module.song;
        let is_row_start = self.holds_left == 0;
        if is_row_start {
            for channel in &mut self.channels {
                channel.cell = Cell::default();
            }
            for cell in self.cursor.step(song) {
                if let Some(channel) = self.channels.get_mut(usize::from(cell.channel)) {
                    (channel.cell, channel.is_resting) = (*cell, false);
                }
            }
            self.holds_left = self.cursor.holds;
        } else if is_scream(D) && self.tick == 0 {
            self.channels
                .iter_mut()
                .for_each(|it| it.is_resting = false);
        }
        let (own, behind) = tracks.split_at_mut(self.channels.len().min(tracks.len()));
        let mut tick = Tick {
            song,
            globals: &mut self.globals,
            background: (&mut self.background, behind),
            number: self.tick,
            is_row_start,
            is_first: is_row_start || is_scream(D) && self.tick == 0,
            speed: self.cursor.speed,
        };
        for (channel, track) in self.channels.iter_mut().zip(&mut *own) {
            if !channel.is_resting {
                channel.play::<D>(&mut tick, track);
            }
        }
        if D == IT {
            for (voice, track) in self.background.iter_mut().zip(&mut *behind) {
                if track.playing().is_some() {
                    voice.sound::<D>(Shake::default(), song, &mut self.globals, track);
                }
            }
        }
        if D == MOD && song.rules.inverts {
            for channel in &mut self.channels {
                channel.invert_loop(song, &mut self.module.sounds);
            }
        }
    }
}

impl Sequencer for Player {
    fn track_count(&self) -> usize {
        self.channels.len() + self.background.len()
    }

    fn sounds(&self) -> &[Sound] {
        &self.module.sounds
    }

    fn tick(&mut self, tracks: &mut [Track], rate: NonZeroU32) -> Option<NonZeroU32> {
        let song = &self.module.song;
        if core::mem::replace(&mut self.globals.rate, rate.get()) != rate.get() {
            let clock = match song.dialect {
                _ if song.rules.is_linear => pitch::MIDDLE_RATE << 6,
                MOD => pitch::AMIGA_CLOCK,
                _ => pitch::CLOCK,
            };
            let step = (u64::from(clock) << 16) / u64::from(rate.get());
            self.globals.step = u32::try_from(step).unwrap_or(u32::MAX);
        }
        if self.holds_left == 0 {
            self.may_step()?;
        }
        (self.module.play)(self, tracks);
        let divisor = 2 * u32::from(self.cursor.tempo_for(self.tick));
        self.tick += 1;
        if self.tick == self.cursor.ticks() {
            (self.tick, self.holds_left) = (0, self.holds_left - 1);
        }
        let due = rate.get().saturating_mul(5).saturating_add(self.owed);
        self.owed = due % divisor;
        Some(NonZeroU32::new(due / divisor).unwrap_or(NonZeroU32::MIN))
    }

    fn level(&self) -> u32 {
        (u32::from(self.globals.volume) * u32::from(self.module.song.gain)) << 2
    }

    /// It goes on from the first row that begins at that time or later.
    fn skip(&mut self, ms: u32) -> u32 {
        let (song, mut micros) = (self.module.song.clone(), 0);
        while micros < u64::from(ms) * 1000 && self.may_step().is_some() {
            for cell in self.cursor.step(&song) {
                self.channels[usize::from(cell.channel)].pass(cell, &mut self.globals);
            }
            micros += self.cursor.pass_row();
        }
        (micros / 1000) as u32
    }

    fn place(&self) -> Option<Place> {
        self.place.or(Some(Place::default()))
    }

    fn jump(&mut self, jump: Jump) -> bool {
        let exists = jump.order < self.module.song.orders.len();
        self.jump = Some(jump).filter(|_| exists).or(self.jump);
        exists
    }
}
