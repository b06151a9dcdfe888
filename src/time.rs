//! The DOS calendar and clock.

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
    fn file_times_unpack() {
        let unpacked = DateTime::from_fat(14 << 9 | 3 << 5 | 9, 17 << 11 | 5 << 5 | 29);
        assert_eq!(unpacked.to_string(), "1994-03-09 17:05:58");
    }
}
