//! What each music format gives a [`Tune`](crate::Tune).

use crate::{fm, mixer::Sequencer, tracker};
use alloc::{boxed::Box, rc::Rc};

/// A tune at its start, in the form that its device takes.
pub enum Playable {
    /// For the mixer, as [`Music`](crate::Music).
    Sampled(Box<dyn Sequencer>),
    /// For an [`fm::Player`].
    Fm(Rc<fm::Tune>),
}

/// A decoded file. Its sequencer is reached only through this, and so is linked with its decoder.
pub(crate) trait Piece {
    fn title(&self) -> &str;
    fn duration_ms(&self) -> u32;
    fn channels(&self) -> usize;
    fn start(self: Rc<Self>, looping: bool) -> Playable;
}

impl Piece for tracker::Module {
    fn title(&self) -> &str {
        self.title()
    }

    fn duration_ms(&self) -> u32 {
        self.duration_ms()
    }

    fn channels(&self) -> usize {
        self.channels()
    }

    fn start(self: Rc<Self>, looping: bool) -> Playable {
        Playable::Sampled(Box::new(tracker::Player::new(self, looping)))
    }
}

impl Piece for fm::Tune {
    fn title(&self) -> &str {
        self.title()
    }

    fn duration_ms(&self) -> u32 {
        self.duration_ms()
    }

    fn channels(&self) -> usize {
        self.channel_count()
    }

    fn start(self: Rc<Self>, _: bool) -> Playable {
        Playable::Fm(self)
    }
}
