//! The clocks. DOS knows no time zone, so its local time is taken for UTC.

use super::runtime;
use crate::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(Duration);

/// Counted from well before 1970, so that earlier times can be worked with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SystemTime(Duration);

pub const UNIX_EPOCH: SystemTime = SystemTime(Duration::from_secs(1 << 63));

macro_rules! arithmetic {
    ($($clock:ty),*) => {$(
        impl $clock {
            pub fn checked_add_duration(&self, time: &Duration) -> Option<Self> {
                self.0.checked_add(*time).map(Self)
            }

            pub fn checked_sub_duration(&self, time: &Duration) -> Option<Self> {
                self.0.checked_sub(*time).map(Self)
            }
        }
    )*};
}

arithmetic!(Instant, SystemTime);

impl Instant {
    pub fn now() -> Self {
        // Programs take an instant that is some time ago, and expect it to exist.
        Self(Duration::from_secs(1 << 32) + runtime::uptime())
    }

    pub fn checked_sub_instant(&self, earlier: &Self) -> Option<Duration> {
        self.0.checked_sub(earlier.0)
    }
}

impl SystemTime {
    pub const MIN: Self = Self(Duration::ZERO);
    pub const MAX: Self = Self(Duration::MAX);

    pub fn now() -> Self {
        Self(UNIX_EPOCH.0 + Duration::from_millis(runtime::local_time()))
    }

    pub fn from_seconds(since_1970: u64) -> Self {
        Self(UNIX_EPOCH.0 + Duration::from_secs(since_1970))
    }

    /// Zero if it is before 1970.
    pub fn seconds(&self) -> u64 {
        self.0.saturating_sub(UNIX_EPOCH.0).as_secs()
    }

    pub fn sub_time(&self, other: &Self) -> Result<Duration, Duration> {
        let difference = self.0.abs_diff(other.0);
        if self >= other {
            Ok(difference)
        } else {
            Err(difference)
        }
    }
}
