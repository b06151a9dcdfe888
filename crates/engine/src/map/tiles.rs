use super::Properties;
use alloc::{string::String, vec::Vec};
use mode13_formats::asset::map::{self as asset, Source};
use mode13_gfx::{Image, Point, Tile, Tilemap, Tileset};

const _: () = assert!(asset::MAX_TILES == Tile::MAX_COUNT);

/// The tiles that a map's layers can show. Maps that use the same ones share them.
pub struct Tiles {
    /// It has no layers. Its clones share its tileset, and so the code that draws each tile.
    empty_map: Tilemap,
    sources: Vec<Source>,
    infos: Vec<TileInfo>,
}

/// What Tiled says of a tile.
#[derive(Clone, Debug)]
pub struct TileInfo {
    /// Its id in its tileset.
    pub id: u32,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// The collision flags that its `solid`, `one-way` and `flags` properties come to.
    pub flags: u8,
    source: u16,
}

impl Tiles {
    /// `tileset` must be sound, as any is that was read from a pack.
    pub(crate) fn new(tileset: asset::Tileset) -> Self {
        let images = tileset.images.into_iter();
        let images = images.filter_map(|it| Image::new(it.width, it.height, it.pixels));
        let mut drawn = Tileset::new(images.collect());
        let infos = tileset.tiles.into_iter().enumerate().map(|(index, tile)| {
            if !tile.frames.is_empty() {
                let frames = tile.frames.iter();
                drawn.animate(index, frames.map(|&(image, ms)| (image.into(), ms)));
            }
            TileInfo {
                id: tile.id,
                class: tile.class,
                properties: Properties(tile.properties),
                flags: tile.flags,
                source: tile.source,
            }
        });
        Self {
            infos: infos.collect(),
            sources: tileset.sources,
            empty_map: Tilemap::new(drawn, tileset.cell.0, tileset.cell.1),
        }
    }

    /// Roughly what they take of the heap before they are drawn.
    pub(crate) fn bytes(&self) -> usize {
        // Each tile has two pointers for each of its eight flips, in masked and in opaque layers.
        const EACH: usize = size_of::<Image>() + size_of::<TileInfo>() + 32 * size_of::<usize>();
        let tiles = self.images().iter().zip(&self.infos);
        let own = tiles.map(|(image, info)| image.pixels().len() + info.properties.bytes());
        own.sum::<usize>() + self.infos.len() * EACH
    }

    /// The picture of each, by [`Tile::index`].
    pub fn images(&self) -> &[Image] {
        self.empty_map.tileset().images()
    }

    /// What is known of a tile, however it is flipped.
    #[inline]
    pub fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.infos.get(tile.index()?)
    }

    /// The name of the tileset that a tile is from.
    pub fn tileset_name(&self, tile: Tile) -> Option<&str> {
        Some(&self.source(self.info(tile)?).name)
    }

    /// The tile that has this id in the tileset of this name.
    pub fn by_id(&self, tileset: &str, id: u32) -> Option<Tile> {
        self.find(|it| it.id == id && self.source(it).name.eq_ignore_ascii_case(tileset))
    }

    /// The first tile of this class.
    pub fn by_class(&self, class: &str) -> Option<Tile> {
        self.find(|it| it.class.eq_ignore_ascii_case(class))
    }

    fn find(&self, is_wanted: impl FnMut(&TileInfo) -> bool) -> Option<Tile> {
        self.infos.iter().position(is_wanted).map(Tile::new)
    }

    fn source(&self, info: &TileInfo) -> &Source {
        &self.sources[usize::from(info.source)]
    }

    pub(super) fn empty_map(&self) -> Tilemap {
        self.empty_map.clone()
    }

    /// How far from its cell a tile is drawn.
    pub(super) fn offset(&self, tile: Tile) -> Point {
        let info = self.info(tile);
        info.map_or_else(Point::default, |it| self.source(it).offset.into())
    }

    pub(super) fn any_has_offset(&self) -> bool {
        self.sources.iter().any(|it| it.offset != (0, 0))
    }
}
