use super::{Module, channel::Channel, cursor::Cursor, pattern::effect};
use crate::{Arc, Sequencer, Sound, Track};
use alloc::{boxed::Box, rc::Rc};
use core::num::NonZeroU32;

/// Plays a [`Module`] once it is made into [`Music`](crate::Music).
pub struct Player {
    module: Module,
    /// Whether the tune rewrites its samples as it plays, and so has copies of its own.
    inverts: bool,
    channels: Box<[Channel]>,
    cursor: Cursor,
    /// `None` if it repeats for ever.
    rows_left: Option<u32>,
    /// Of the present row.
    ticks_left: u32,
    tick: u8,
    /// What rounding has taken from ticks so far, in frames times twice the tempo.
    owed: u32,
}

impl Player {
    /// A player at the start. If `looping`, it goes on from the end to wherever the tune leads.
    pub fn new(module: Rc<Module>, looping: bool) -> Self {
        let mut module = Module::clone(&module);
        let (count, inverts) = (module.channels(), module.score.uses(effect::INVERT));
        if inverts {
            for sound in &mut module.sounds {
                sound.samples = Arc::new(sound.samples().clone());
            }
        }
        Self {
            inverts,
            channels: (0..count).map(|it| Channel::new(it, count)).collect(),
            cursor: module.start.clone(),
            rows_left: (!looping).then_some(module.rows),
            ticks_left: 0,
            tick: 0,
            owed: 0,
            module,
        }
    }
}

impl Sequencer for Player {
    fn track_count(&self) -> usize {
        self.channels.len()
    }

    fn sounds(&self) -> &[Sound] {
        &self.module.sounds
    }

    fn tick(&mut self, tracks: &mut [Track], rate: NonZeroU32) -> Option<NonZeroU32> {
        let module = &self.module;
        let channels = self.channels.iter_mut().zip(tracks);
        if self.ticks_left == 0 {
            if let Some(rows) = &mut self.rows_left {
                *rows = rows.checked_sub(1)?;
            }
            for ((channel, track), &cell) in channels.zip(self.cursor.step(&module.score)) {
                channel.begin_row(cell, module, track);
            }
            (self.tick, self.ticks_left) = (0, self.cursor.ticks());
        } else {
            self.tick += 1;
            if self.tick == self.cursor.speed {
                self.tick = 0;
            }
            for (channel, track) in channels {
                if !channel.is_resting {
                    channel.continue_row(self.tick, module, track);
                }
            }
        }
        self.ticks_left -= 1;
        if self.inverts {
            for channel in &mut self.channels {
                channel.invert_loop(&mut self.module.sounds);
            }
        }
        let due = rate.get().saturating_mul(5).saturating_add(self.owed);
        let divisor = 2 * u32::from(self.cursor.tempo.get());
        self.owed = due % divisor;
        Some(NonZeroU32::new(due / divisor).unwrap_or(NonZeroU32::MIN))
    }
}
