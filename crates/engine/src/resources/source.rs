//! What the manager needs of the place that resources come from.

use super::item::{Item, Maker};
use alloc::string::String;
use mode13_core::Result;
use mode13_formats::{Palette, asset::Asset, manifest::Kind};
use mode13_gfx::Image;

/// A manifest with its loose files, or a pack. A game links the code of only the one that it uses.
pub(crate) trait Source {
    /// The path of the manifest or pack.
    fn origin(&self) -> &str;
    fn count(&self) -> usize;
    fn entry(&self, index: usize) -> Listed<'_>;
    fn find(&self, kind: Kind, name: &str) -> Option<usize>;
    /// The file that an entry comes from.
    fn path(&self, index: usize) -> String;
    /// The palette that the game starts with.
    fn palette(&self) -> Option<usize>;
    /// `sheet` is the image that the entry needs, if it needs one.
    fn read(&self, index: usize, sheet: Option<&Image>) -> Result<Read>;
    /// What turns its assets into resources.
    fn maker(&self) -> Maker;
}

pub(crate) struct Listed<'a> {
    pub kind: Kind,
    /// Empty for one that only serves others.
    pub name: &'a str,
    pub palette: Option<usize>,
    pub needs: &'a [usize],
    pub is_eager: bool,
}

#[derive(Default)]
pub(crate) struct Read {
    /// `None` for a palette that is the colours of what it needs.
    pub asset: Option<Asset>,
    /// In place of an asset, a tune that is ready, and about how much memory it takes.
    pub tune: Option<(Item, usize)>,
    /// The colours in its file.
    pub colors: Option<alloc::boxed::Box<Palette>>,
}

impl From<Asset> for Read {
    fn from(asset: Asset) -> Self {
        Self {
            asset: Some(asset),
            ..Self::default()
        }
    }
}
