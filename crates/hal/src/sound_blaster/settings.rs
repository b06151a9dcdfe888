//! Where a card is said to be.

use super::Error;

/// What is known of the card's place. [`SoundBlaster::open`](super::SoundBlaster::open) detects
/// the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The base I/O address, such as 0x220.
    pub port: Option<u16>,
    /// The interrupt line; 2 and 9 are the same one.
    pub irq: Option<u8>,
    /// The channel for 8-bit sound: 0, 1 or 3.
    pub dma: Option<u8>,
    /// The channel for 16-bit sound: 5, 6 or 7, or else the 8-bit one.
    pub high_dma: Option<u8>,
}

impl Settings {
    /// Reads the `BLASTER` variable. Without one, nothing is known.
    pub fn from_environment() -> Result<Self, Error> {
        ia32_dos_rt::env::var("BLASTER").map_or(Ok(Self::default()), |value| Self::parse(&value))
    }

    /// Reads text such as `A220 I5 D1 H5 T6`, in any order and letter case. Other letters are
    /// skipped.
    pub fn parse(blaster: &str) -> Result<Self, Error> {
        let mut settings = Self::default();
        let mut rest = blaster;
        while let Some(start) = rest.find(|it: char| it.is_ascii_alphabetic()) {
            let letter = rest.as_bytes()[start].to_ascii_uppercase();
            let value = rest[start + 1..].trim_start_matches([' ', ':', '=']);
            // No legal value has a hexadecimal letter, so `A220D1` needs no spaces.
            let length = value.bytes().take_while(u8::is_ascii_digit).count();
            let digits;
            (digits, rest) = value.split_at(length);
            let unreadable = |_| Error::Blaster(letter.into());
            match letter {
                b'A' => {
                    settings.port = Some(u16::from_str_radix(digits, 16).map_err(unreadable)?);
                    rest = without_hex_suffix(rest);
                }
                b'I' => settings.irq = Some(digits.parse().map_err(unreadable)?),
                b'D' => settings.dma = Some(digits.parse().map_err(unreadable)?),
                b'H' => settings.high_dma = Some(digits.parse().map_err(unreadable)?),
                b'P' | b'E' => rest = without_hex_suffix(rest),
                _ => {}
            }
        }
        Ok(settings)
    }

    /// These settings, with those of `fallback` where they have none.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            port: self.port.or(fallback.port),
            irq: self.irq.or(fallback.irq),
            dma: self.dma.or(fallback.dma),
            high_dma: self.high_dma.or(fallback.high_dma),
        }
    }

    /// Refuses what belongs to the timer, keyboard or disks, before any of it is touched.
    pub(super) fn check(self) -> Result<(), Error> {
        let port = self
            .port
            .filter(|it| !(0x210..=0x280).contains(it) || it % 0x10 != 0);
        let irq = self.irq.filter(|it| !matches!(it, 2..=5 | 7 | 9..=12 | 15));
        let dma = self.dma.filter(|it| !matches!(it, 0 | 1 | 3));
        let high_dma = self.high_dma.filter(|it| !matches!(it, 0 | 1 | 3 | 5..=7));
        let illegal = (port.map(Error::IllegalPort))
            .or(irq.map(Error::IllegalIrq))
            .or(dma.or(high_dma).map(Error::IllegalDma));
        illegal.map_or(Ok(()), Err)
    }
}

/// Drops the `h` of `220h`, but not that of `220H5`.
fn without_hex_suffix(rest: &str) -> &str {
    rest.strip_prefix(['h', 'H'])
        .filter(|after| !after.starts_with(|it: char| it.is_ascii_digit()))
        .unwrap_or(rest)
}
