use super::tileset::Tile;
use mode13_core::{Grid, Point};

/// One plane of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// What each cell shows.
    pub tiles: Grid<Tile>,
    /// How far it scrolls, across and down, in percent of the camera's movement.
    pub parallax: (i16, i16),
    /// Where its corner lies when the camera is at 0, 0.
    pub offset: Point,
    /// Whether it repeats without end, across and down.
    pub repeats: (bool, bool),
    /// Whether [`TRANSPARENT`](crate::TRANSPARENT) pixels are drawn too, as suits the hindmost layer.
    pub opaque: bool,
    /// Whether it is drawn at all.
    pub visible: bool,
}

impl Layer {
    /// A visible, masked layer that moves with the camera.
    pub fn new(tiles: Grid<Tile>) -> Self {
        Self {
            tiles,
            parallax: (100, 100),
            offset: Point::default(),
            repeats: (false, false),
            opaque: false,
            visible: true,
        }
    }

    #[inline(always)]
    pub(super) fn shows(&self) -> bool {
        self.visible && self.tiles.columns() != 0 && self.tiles.rows() != 0
    }
}
