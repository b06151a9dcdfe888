//! The framebuffers, and their way to the screen in each mode.

use crate::platform::Video;
use crate::{Cells, Context, Entities, Mode, Result, Screen};
use ia32_dos_hal::vga::BLANK_CELL;
use mode13_gfx::{CellPresenter, Presenter, Rect, Surface};

pub(crate) struct Display {
    pub mode: Mode,
    pub background: Surface,
    pub background_cells: Cells,
    pub canvas: Canvas,
    /// What the latest frame wrote to video memory.
    pub video_bytes: usize,
}

/// The back buffer, with what knows how it differs from the screen.
#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub(crate) enum Canvas {
    None,
    Pixels(Surface, Presenter),
    Cells(Cells, CellPresenter),
}

impl Display {
    /// Allocates nothing.
    pub fn empty() -> Self {
        Self {
            mode: Mode::default(),
            background: Surface::new(0, 0),
            background_cells: Cells::new(0, 0),
            canvas: Canvas::None,
            video_bytes: 0,
        }
    }

    pub fn new(mode: Mode) -> Self {
        let (width, height) = mode.size();
        let mut display = Self::empty();
        display.mode = mode;
        display.canvas = if mode.is_text() {
            display.background_cells = Cells::new(width, height);
            let presenter = CellPresenter::new(usize::from(width * height), BLANK_CELL);
            Canvas::Cells(Cells::new(width, height), presenter)
        } else {
            display.background = Surface::new(width, height);
            Canvas::Pixels(Surface::new(width, height), Presenter::new(height))
        };
        display
    }

    pub fn bounds(&self) -> Rect {
        let (width, height) = self.mode.size();
        Rect::new(0, 0, width.into(), height.into())
    }
}

impl Canvas {
    /// Shows the back buffer at the next retrace, and returns the bytes that it wrote.
    pub fn present(&mut self, mode: Mode, video: &mut impl Video) -> usize {
        match self {
            Self::None => 0,
            Self::Pixels(canvas, presenter) if mode == Mode::X => {
                let update = presenter.prepare(canvas, video.hidden_page());
                let planes = (0..4).map(|index| update.copy_plane_to(index, video.plane(index)));
                let bytes = planes.sum();
                video.flip();
                bytes
            }
            Self::Pixels(canvas, presenter) => {
                // Merging comes before the wait, so that the copy starts ahead of the beam.
                let update = presenter.prepare(canvas, 0);
                video.show_pixels(|memory| update.copy_to(memory))
            }
            Self::Cells(cells, presenter) => {
                video.show_cells(|memory| presenter.present(cells.words(), memory))
            }
        }
    }

    /// Starts a frame from the background.
    pub fn restore<G>(&mut self, ctx: &mut Context<G>) {
        match self {
            Self::None => {}
            Self::Pixels(canvas, presenter) => presenter.restore(canvas, ctx.background),
            Self::Cells(cells, _) => cells.copy_from(ctx.background_cells, (0, 0)),
        }
    }

    /// Has a screen and then its entities draw.
    pub fn draw<G: 'static>(&mut self, screen: &mut dyn Screen<G>, ctx: &mut Context<G>) -> Result {
        match self {
            Self::None => Ok(()),
            Self::Pixels(canvas, _) => {
                let wipe = ctx.requests.passage.and_then(|it| it.parts(ctx.bounds));
                let mut draw = |canvas: &mut Surface| {
                    screen.draw(ctx, canvas)?;
                    Entities::each(ctx, |entity, ctx, _| entity.draw(ctx, canvas))
                };
                match wipe {
                    // Drawing under the curtain would make a wipe's frames the slowest of all.
                    Some([_, uncovered]) => canvas.clipped(uncovered, draw),
                    None => draw(canvas),
                }
            }
            Self::Cells(cells, _) => {
                screen.draw_cells(ctx, cells)?;
                Entities::each(ctx, |entity, ctx, _| entity.draw_cells(ctx, cells))
            }
        }
    }
}
