//! Tells the kinds of sound file apart.

use crate::error::{Error, Result};
use crate::{pcm::Pcm, voc, wav};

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
