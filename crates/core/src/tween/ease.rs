use crate::math::Fixed;

/// How a change speeds up and slows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts slowly, as a fall does.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Goes a tenth too far, and comes back.
    Back,
    /// Falls to the end, and bounces there twice.
    Bounce,
}

impl Ease {
    /// How much of the way is done after a part of the time, which is kept from 0 to 1.
    pub fn apply(self, time: Fixed) -> Fixed {
        let one = Fixed::ONE;
        let time = time.clamp(Fixed::ZERO, one);
        let left = one - time;
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => one - left * left,
            Self::InOut => time * time * (Fixed::new(3) - time * 2),
            Self::Back => one - left * left * (left * 27 - Fixed::new(17)) / 10,
            Self::Bounce => {
                // Arcs of one parabola, which meet the ground at 2, 4 and 5 fifths of the time.
                let fifths = time * 5;
                let (start, end) = match fifths.floor() {
                    ..2 => (-2, 2),
                    2..4 => (2, 4),
                    _ => (4, 5),
                };
                one - (fifths - start.into()) * (Fixed::new(end) - fifths) / 4
            }
        }
    }
}
