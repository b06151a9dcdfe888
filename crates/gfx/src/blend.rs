use alloc::{boxed::Box, vec::Vec};

/// What each colour becomes when it is drawn over each other one. It takes 64 KB.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlendTable(Box<[[u8; 256]; 256]>);

impl BlendTable {
    /// A table of `blend(drawn, covered)`, which is called in the order of those two.
    pub fn from_fn(mut blend: impl FnMut(u8, u8) -> u8) -> Self {
        let row = |drawn| core::array::from_fn(|covered| blend(drawn, covered as u8));
        let rows: Vec<[u8; 256]> = (0..=u8::MAX).map(row).collect();
        Self(rows.try_into().expect("there are 256 colours"))
    }

    /// The results, by the colour drawn and then the colour covered.
    #[inline]
    pub fn entries(&self) -> &[[u8; 256]; 256] {
        &self.0
    }
}
