//! What the display's driver and the presenters agree on.

/// When a frame that is ready gets to the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vsync {
    /// At the next retrace, which the game waits for only while it has time to spare. In mode 13h
    /// on a fast card, a frame that has missed its retrace is shown at once, and may tear.
    #[default]
    Adaptive,
    /// At the next retrace, which the game always waits for.
    On,
    /// At once. The game never waits, and any frame may tear.
    Off,
}

/// A page of video memory, of which only a part may be in reach at a time.
pub trait VideoMemory {
    /// The bytes from one row to the next.
    fn pitch(&self) -> usize;
    /// The bytes from `offset` on, for as far as they are in reach: at least one.
    fn window(&mut self, offset: usize) -> &mut [u8];
}

/// A page of video memory that is slower to write than to compare with a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlowMemory {
    /// How many pixels it holds. If that is more than the screen, the picture can start anywhere
    /// in it, and it is a power of two.
    pub len: usize,
    /// Whether a picture that passes its end goes on from its start.
    pub wraps: bool,
    /// How long writing four bytes takes.
    pub write_nanos: u32,
}

/// What came of one turn at sending a frame to the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sent {
    /// Nothing is left.
    All,
    /// More could be sent at once.
    Part,
    /// The rest is for rows that the beam has yet to pass.
    UpToBeam,
}
