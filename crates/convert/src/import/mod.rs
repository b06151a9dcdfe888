//! Reads each kind of file that artists save.

pub mod aseprite;
pub mod font;
pub mod image;
pub mod map;
pub mod music;
#[cfg(test)]
mod samples;
pub mod sound;
pub mod swatch;

use crate::Result;
use crate::picture::Picture;
use mode13_formats::asset::{Asset, Bitmap};

/// What was read for one entry of the manifest. It is finished once it has a palette.
pub struct Import {
    /// All that needs colours. They end up in one palette.
    pub pictures: Vec<Picture>,
    /// Whether their colours are mixed from several of the palette's.
    pub is_dithered: bool,
    pub finish: Finish,
}

/// Makes the resources, from a bitmap for each picture.
pub type Finish = Box<dyn FnOnce(Vec<Bitmap>) -> Result<Vec<Part>> + Send>;

/// One resource of an entry.
pub struct Part {
    /// What follows the entry's name and a dot in its own, if the entry makes several.
    pub suffix: Option<String>,
    pub asset: Asset,
    /// What is loaded with it. These have no names, and are shared with any that are the same.
    pub needs: Vec<Asset>,
}

impl Import {
    pub fn new(
        pictures: Vec<Picture>,
        finish: impl FnOnce(Vec<Bitmap>) -> Result<Vec<Part>> + Send + 'static,
    ) -> Self {
        Self {
            pictures,
            is_dithered: false,
            finish: Box::new(finish),
        }
    }
}

impl From<Asset> for Part {
    fn from(asset: Asset) -> Self {
        Self {
            suffix: None,
            asset,
            needs: Vec::new(),
        }
    }
}
