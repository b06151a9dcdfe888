//! Up to eight buttons during one frame.

/// Each button is one bit of each set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Buttons {
    pub down: u8,
    pub pressed: u8,
    pub released: u8,
}

impl Buttons {
    /// Notes which of the buttons in `mask` are down.
    pub fn record(&mut self, mask: u8, down: u8) {
        let changed = (self.down ^ down) & mask;
        self.down ^= changed;
        self.pressed |= changed & down;
        self.released |= changed & !down;
    }

    pub fn next_frame(&mut self) {
        (self.pressed, self.released) = (0, 0);
    }
}
