use crate::manifest::Kind;

/// What a pack holds. A game links the code for nothing else.
pub trait Contents: 'static {
    /// The [`bit`](Kind::bit) of each kind of resource.
    const KINDS: u32 = u32::MAX;
    /// The formats of its tunes, for [`Decoders::of`](mode13_audio::Decoders::of).
    const MUSIC: u32 = u32::MAX;
    /// Whether a map has tints, anything translucent, or tiles whose order takes care.
    const MAP_EFFECTS: bool = true;
    /// Whether a map has collision shapes or solid objects.
    const MAP_SHAPES: bool = true;
    /// Whether it has a deflated resource.
    const DEFLATED: bool = true;
    /// Whether a font has offsets or kerning.
    const PLACEMENTS: bool = true;

    /// Whether it has a resource of this kind.
    #[inline(always)]
    fn has(kind: Kind) -> bool {
        Self::KINDS & kind.bit() != 0
    }
}

/// [`Contents`] that are not known.
pub struct Anything;

impl Contents for Anything {}
