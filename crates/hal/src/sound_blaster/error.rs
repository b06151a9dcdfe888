//! Why there is no sound.

use core::fmt;

/// Why the card cannot be used. A game logs it and goes on in silence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// In `BLASTER`, no usable number follows this letter.
    Blaster(char),
    /// No Sound Blaster can have this address.
    IllegalPort(u16),
    /// No Sound Blaster can have this interrupt line.
    IllegalIrq(u8),
    /// No Sound Blaster can have this DMA channel.
    IllegalDma(u8),
    /// Nothing answers at the address given, or if none was, at any usual one.
    NoCard(Option<u16>),
    /// The card answers, but took no sound from this DMA channel, the first tried.
    NoTransfer(u8),
    /// The card plays, but did not interrupt on this line, the first tried.
    NoInterrupt(u8),
    /// DOS has no room for the buffer.
    NoMemory,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blaster(letter) => write!(
                f,
                "BLASTER has no valid number after {letter}; it should look like A220 I5 D1 H5"
            ),
            Self::IllegalPort(port) => write!(f, "a Sound Blaster cannot be at port {port:X}h"),
            Self::IllegalIrq(irq) => write!(f, "a Sound Blaster cannot use IRQ {irq}"),
            Self::IllegalDma(dma) => write!(f, "a Sound Blaster cannot use DMA {dma} that way"),
            Self::NoCard(Some(port)) => write!(f, "no Sound Blaster answers at port {port:X}h"),
            Self::NoCard(None) => f.write_str("no Sound Blaster was found"),
            Self::NoTransfer(dma) => write!(f, "the Sound Blaster does not play from DMA {dma}"),
            Self::NoInterrupt(irq) => write!(f, "the Sound Blaster does not signal on IRQ {irq}"),
            Self::NoMemory => f.write_str("too little conventional memory for sound"),
        }
    }
}

impl core::error::Error for Error {}
