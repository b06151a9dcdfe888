//! Comparing pictures with golden files.

use super::outcome::Screenshot;
use alloc::string::ToString;
use core::panic::Location;
use mode13_gfx::{Palette, Surface};
use mode13_golden::Claim;

/// Fails the test unless the surface looks like the PNG file at `path`, from the package's folder.
///
/// `cargo dos test --bless`, or `MODE13_BLESS=1`, writes the file instead. On the host a mismatch
/// panics at once. On DOS the test goes on, and fails when it has ended.
#[track_caller]
pub fn assert_picture(surface: &Surface, palette: &Palette, path: &str) {
    let claim = Claim {
        path,
        place: &Location::caller().to_string(),
        width: surface.width() as u16,
        palette: palette.colors(),
        pixels: surface.pixels(),
    };
    if let Err(problem) = submit(&claim) {
        panic!("{problem}");
    }
}

#[cfg(not(target_os = "none"))]
fn submit(claim: &Claim) -> Result<(), String> {
    claim.check(mode13_golden::is_blessing())
}

#[cfg(target_os = "none")]
fn submit(claim: &Claim) -> ia32_dos_rt::io::Result<()> {
    use ia32_dos_rt::{env, fs::File, io::Write};
    let mut records = File::append(&(env::exe_dir() + mode13_golden::RECORDS))?;
    records.write_all(&claim.to_record())?;
    records.close()
}

impl Screenshot {
    /// Like `assert_picture`, for the screen of a graphics mode.
    #[track_caller]
    pub fn assert_matches(&self, path: &str) {
        assert!(
            self.cells.bounds().is_empty(),
            "a text mode has no pixels: compare `cells.to_string()` instead"
        );
        assert_picture(&self.pixels, &self.palette, path);
    }
}
