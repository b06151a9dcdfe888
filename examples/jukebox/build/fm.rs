//! The FM tunes, made from the scores in `fm/`.

#[path = "fm/hsc.rs"]
mod hsc;
#[path = "fm/score.rs"]
mod score;
#[path = "fm/vgm.rs"]
mod vgm;

use score::Score;

/// "Lantern Road", for an OPL2.
pub fn hsc() -> Vec<u8> {
    hsc::write(&Score::read("lantern.txt", include_str!("fm/lantern.txt")))
}

/// "Harbour Lights", in stereo on an OPL3. An OPL2 plays its first nine voices.
pub fn vgm() -> Vec<u8> {
    vgm::write(&Score::read("harbour.txt", include_str!("fm/harbour.txt")))
}
