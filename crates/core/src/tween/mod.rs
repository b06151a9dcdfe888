//! Values that change with time: timers, tweens and shakes.
//!
//! Each stands still until it is given an update's [`delta_ms`](crate::time::Time::delta_ms), so
//! it pauses with its screen and replays exactly.

mod ease;
mod shake;
mod timer;
mod value;

pub use ease::Ease;
pub use shake::Shake;
pub use timer::Timer;
pub use value::{Lerp, Tween};
