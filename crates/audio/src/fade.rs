/// A volume that can move steadily to another. Time is in any unit that its user keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fade {
    /// The volume, with [`FRACTION_BITS`] below it.
    level: i32,
    target: u8,
    step: i32,
    time_left: u32,
}

const FRACTION_BITS: u32 = 23;

impl Fade {
    /// A steady volume, from 0 to 255.
    pub const fn at(volume: u8) -> Self {
        Self {
            level: (volume as i32) << FRACTION_BITS,
            target: volume,
            step: 0,
            time_left: 0,
        }
    }

    /// Heads from the present volume to `target`, to arrive after `time`.
    pub fn to(&mut self, target: u8, time: u32) {
        let (end, time) = (Self::at(target), time.min(i32::MAX as u32));
        *self = match (end.level - self.level).checked_div(time as i32) {
            Some(step) => Self {
                level: self.level,
                step,
                time_left: time,
                target,
            },
            None => end,
        };
    }

    /// Lets `time` pass.
    #[inline]
    pub fn advance(&mut self, time: u32) {
        if self.time_left > time {
            self.time_left -= time;
            self.level += self.step * time as i32;
        } else if self.time_left != 0 {
            *self = Self::at(self.target);
        }
    }

    /// The present volume.
    #[inline]
    pub const fn volume(&self) -> u8 {
        (self.level >> FRACTION_BITS) as u8
    }

    /// Whether it has arrived.
    #[inline]
    pub const fn is_steady(&self) -> bool {
        self.time_left == 0
    }
}
