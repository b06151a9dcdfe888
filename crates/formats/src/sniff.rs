//! Tells the kinds of picture and sound file apart.

use crate::error::{Error, Result};
use crate::{bmp, image::Image, pcm::Pcm, pcx, voc, wav};

impl Image {
    /// Reads a PCX or BMP file, whichever it is.
    pub fn decode(file: &[u8]) -> Result<Self> {
        if bmp::is_bmp(file) {
            bmp::decode(file)
        } else if pcx::is_pcx(file) {
            pcx::decode(file)
        } else {
            Err(Error::at_byte(0, "not a PCX or BMP image"))
        }
    }
}

impl Pcm {
    /// Reads a WAV or VOC file, whichever it is.
    pub fn decode(file: &[u8]) -> Result<Self> {
        if wav::is_wav(file) {
            wav::decode(file)
        } else if voc::is_voc(file) {
            voc::decode(file)
        } else {
            let cause = "not a WAV or VOC sound; save it as PCM WAV";
            Err(Error::at_byte(0, cause))
        }
    }
}
