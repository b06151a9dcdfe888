//! The DOS calendar and clock.

#[cfg(not(side = "real"))]
mod uptime;

#[cfg(not(side = "real"))]
pub use uptime::{TIMER_HZ, set_tick_phase, uptime};

use crate::{dos::Dos, io::Result};
use core::fmt;

/// A local date and time. Later ones compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DateTime {
    /// From 1980.
    pub year: u16,
    /// 1 to 12.
    pub month: u8,
    /// 1 to 31.
    pub day: u8,
    /// 0 to 23.
    pub hour: u8,
    /// 0 to 59.
    pub minute: u8,
    /// 0 to 59.
    pub second: u8,
    /// 0 to 99, in steps of about 5.5.
    pub hundredths: u8,
}

impl DateTime {
    /// What the DOS clock says. Fails only in an interrupt handler.
    pub fn now() -> Result<Self> {
        let mut dos = Dos::new()?;
        let mut ask = |function| {
            let registers = dos.run(function, 0, 0);
            (registers.ecx as u16, registers.edx as u16)
        };
        let (date_before, mut time, date) = (ask(0x2A00), ask(0x2C00), ask(0x2A00));
        if date != date_before {
            // Midnight passed, and the time may be yesterday's.
            time = ask(0x2C00);
        }
        let [day, month] = date.1.to_le_bytes();
        let [minute, hour] = time.0.to_le_bytes();
        let [hundredths, second] = time.1.to_le_bytes();
        Ok(Self {
            year: date.0,
            month,
            day,
            hour,
            minute,
            second,
            hundredths,
        })
    }

    #[cfg(any(test, side = "protected"))]
    pub(crate) fn seconds_since_1970(self) -> u64 {
        let months = (1..self.month.min(12)).map(|month| days_in(self.year, month));
        let leap_days = (u32::from(self.year) - 1969) / 4 - u32::from(self.year > 2100);
        let days = 365 * (u32::from(self.year) - 1970) + leap_days + months.sum::<u32>();
        let hours = (days + u32::from(self.day.max(1)) - 1) * 24 + u32::from(self.hour);
        u64::from(hours * 60 + u32::from(self.minute)) * 60 + u64::from(self.second)
    }

    /// The date and time that a file's entry would have, from 1980 to 2107.
    #[cfg(any(test, side = "protected"))]
    pub(crate) fn to_fat(seconds_since_1970: u64) -> Option<(u16, u16)> {
        let since = seconds_since_1970.checked_sub(Self::from_fat(0, 0).seconds_since_1970())?;
        let (mut days, seconds) = (u32::try_from(since / 86_400).ok()?, (since % 86_400) as u32);
        let time = (seconds / 3600) << 11 | (seconds / 60 % 60) << 5 | (seconds % 60 / 2);
        let mut months = (0..128).flat_map(|year| (1..=12).map(move |month| (year, month)));
        let (year, month) = months.find(|&(year, month)| {
            let rest = days.checked_sub(days_in(1980 + year, month));
            rest.inspect(|&rest| days = rest).is_none()
        })?;
        Some((
            year << 9 | u16::from(month) << 5 | (days as u16 + 1),
            time as u16,
        ))
    }

    pub(crate) fn from_fat(date: u16, time: u16) -> Self {
        Self {
            year: 1980 + (date >> 9),
            month: (date >> 5 & 15) as u8,
            day: (date & 31) as u8,
            hour: (time >> 11) as u8,
            minute: (time >> 5 & 63) as u8,
            second: (time & 31) as u8 * 2,
            hundredths: 0,
        }
    }
}

#[cfg(any(test, side = "protected"))]
fn days_in(year: u16, month: u8) -> u32 {
    match month {
        2 => 28 + u32::from(year.is_multiple_of(4) && year != 2100),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// As `1994-03-09 17:05:00`.
impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}-{:02} ", self.year, self.month, self.day)?;
        write!(f, "{:02}:{:02}:{:02}", self.hour, self.minute, self.second)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_counted_from_1970_and_back() {
        // The first, a leap day, the day after one that is left out, and the last.
        for (seconds, text) in [
            (315_532_800, "1980-01-01 00:00:00"),
            (951_827_696, "2000-02-29 12:34:56"),
            (4_107_542_400, "2100-03-01 00:00:00"),
            (4_354_819_198, "2107-12-31 23:59:58"),
        ] {
            let (date, time) = DateTime::to_fat(seconds).unwrap();
            let unpacked = DateTime::from_fat(date, time);
            assert_eq!(
                (&*unpacked.to_string(), unpacked.seconds_since_1970()),
                (text, seconds)
            );
        }
        assert_eq!(
            [315_532_799, 4_354_819_200].map(DateTime::to_fat),
            [None; 2]
        );
    }

    #[test]
    fn file_times_unpack() {
        let unpacked = DateTime::from_fat(14 << 9 | 3 << 5 | 9, 17 << 11 | 5 << 5 | 29);
        assert_eq!(unpacked.to_string(), "1994-03-09 17:05:58");
    }
}
