/// The clock as it stood when this frame began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Time {
    /// Milliseconds since the first frame. It wraps after 49 days.
    pub now_ms: u32,
    /// Milliseconds since the previous frame; 0 in the first. The deltas add up to `now_ms`.
    pub delta_ms: u32,
    /// How many frames came before this one.
    pub frame: u32,
}

impl Time {
    /// The delta in seconds. Floats are emulated and slow, so prefer [`delta_ms`](Self::delta_ms).
    pub fn delta_seconds(self) -> f32 {
        self.delta_ms as f32 / 1000.0
    }

    /// Milliseconds since [`now_ms`](Self::now_ms) was `earlier_ms`.
    pub fn since(self, earlier_ms: u32) -> u32 {
        self.now_ms.wrapping_sub(earlier_ms)
    }
}
