//! Sounds that are somewhere.

use super::{Mixer, Voice};
use mode13_core::math::{Angle, Fixed, Vec2};

/// Who hears the sounds that have a place. Its units are the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    /// Where it is.
    pub place: Vec2,
    /// Which way it looks. In a view from above or from the side, that is up the screen.
    pub facing: Angle,
    /// A sound gets steadily softer up to this distance, where it is silent.
    pub range: Fixed,
}

/// In the middle of a screen of 320x200, with a range of 400.
impl Default for Listener {
    fn default() -> Self {
        Self {
            place: Vec2 {
                x: Fixed::new(160),
                y: Fixed::new(100),
            },
            facing: Angle::from_degrees(-90),
            range: Fixed::new(400),
        }
    }
}

impl Listener {
    /// The default one, at another place.
    pub fn at(place: impl Into<Vec2>) -> Self {
        Self {
            place: place.into(),
            ..Self::default()
        }
    }

    /// The volume and pan of a sound at a place.
    pub fn hear(&self, place: Vec2) -> (u8, i8) {
        let offset = place - self.place;
        let distance = offset.length();
        if distance >= self.range {
            return (0, 0);
        }
        let right = Vec2::from_angle(self.facing + Angle::from_degrees(90));
        // One that is close by must not leap from side to side as it passes.
        let across =
            offset.dot(right) / (distance / 2 + self.range / 8).max(distance).max(Fixed(1));
        (
            ((Fixed::ONE - distance / self.range) * 255).round() as u8,
            (across * 110).round() as i8,
        )
    }
}

impl Mixer {
    /// Puts a voice somewhere, which sets its pan and scales its volume from now on.
    pub fn set_place(&mut self, voice: Voice, place: Vec2) {
        let heard = self.listener.hear(place);
        self.change(voice, |track, effect| {
            ((effect.nearness, track.pan), effect.place) = (heard, Some(place))
        });
    }

    /// Moves the listener, and so changes every voice that has a place.
    pub fn set_listener(&mut self, listener: Listener) {
        self.listener = listener;
        for slot in &mut self.slots[..self.slots_in_use] {
            if let Some(effect) = &mut slot.effect
                && let Some(place) = effect.place
            {
                (effect.nearness, slot.track.pan) = listener.hear(place);
            }
        }
    }
}
