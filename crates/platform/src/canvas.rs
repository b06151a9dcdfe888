use ia32_dos_hal::vga::BLANK_CELL;
use mode13_core::Mode;
use mode13_gfx::{CellPresenter, Cells, Presenter, Surface};

/// The back buffer, with what knows how it differs from the screen.
#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub enum Canvas {
    /// That of a graphics mode.
    Pixels(Surface, Presenter),
    /// That of a text mode.
    Cells(Cells, CellPresenter),
}

impl Canvas {
    /// A blank one of a mode's size.
    pub fn new(mode: Mode) -> Self {
        let (width, height) = mode.size();
        if mode.is_text() {
            let presenter = CellPresenter::new(usize::from(width * height), BLANK_CELL);
            Self::Cells(Cells::new(width, height), presenter)
        } else {
            Self::Pixels(
                Surface::new(width, height),
                Presenter::for_screen(width, height),
            )
        }
    }

    /// Starts anew on a screen whose mode has been set again.
    #[cfg(target_os = "none")]
    pub(crate) fn forget_screen(&mut self) {
        match self {
            Self::Pixels(_, presenter) => presenter.forget_pages(),
            Self::Cells(cells, presenter) => {
                *presenter = CellPresenter::new(cells.words().len(), BLANK_CELL);
            }
        }
    }
}
