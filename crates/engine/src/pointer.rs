//! The mouse pointer. It is drawn just for presenting, and taken off the back buffer again.

use crate::display::Canvas;
use crate::{Button, Cell, MouseState};
use alloc::rc::Rc;
use mode13_gfx::{Image, Palette, Point, Surface};

/// What shows at the mouse's position, once the player has used the mouse.
///
/// In a text mode, any but `Hidden` inverts the colours of a cell.
#[derive(Clone, Debug, Default)]
pub enum Pointer {
    /// Nothing.
    #[default]
    Hidden,
    /// An arrow in the palette's colours that are nearest white and black.
    Arrow,
    /// An image, with the pixel of it that points.
    Image(Rc<Image>, Point),
}

/// `#` is the outline and `o` the inside.
const ARROW: [&str; 12] = [
    "#", "##", "#o#", "#oo#", "#ooo#", "#oooo#", "#ooooo#", "#oooooo#", "#ooo####", "#o#oo#",
    "## #o#", "    ##",
];

pub(crate) struct Overlay {
    has_been_used: bool,
    arrow: Option<Image>,
    /// What the arrow's pixels become, if that is known for the present palette.
    colors: Option<[u8; 256]>,
    covered: Surface,
}

impl Overlay {
    /// Allocates nothing.
    pub fn new() -> Self {
        Self {
            has_been_used: false,
            arrow: None,
            colors: None,
            covered: Surface::new(0, 0),
        }
    }

    pub fn watch(&mut self, mouse: &MouseState) {
        self.has_been_used |= mouse.motion != (0, 0) || mouse.pressed(Button::Left);
    }

    pub fn palette_changed(&mut self) {
        self.colors = None;
    }

    /// Calls `present` with the pointer on the canvas.
    pub fn with_pointer(
        &mut self,
        (pointer, mouse, palette): (&Pointer, &MouseState, &Palette),
        canvas: &mut Canvas,
        present: impl FnOnce(&mut Canvas),
    ) {
        let at = Point::new(mouse.x, mouse.y);
        match (pointer, &mut *canvas) {
            _ if !self.has_been_used => present(canvas),
            (Pointer::Hidden, _) | (_, Canvas::None) => present(canvas),
            (_, Canvas::Cells(cells, _)) => {
                let covered = cells.get(at).unwrap_or(Cell::BLANK);
                cells.set(at, covered.inverted());
                present(canvas);
                if let Canvas::Cells(cells, _) = canvas {
                    cells.set(at, covered);
                }
            }
            (_, Canvas::Pixels(surface, _)) => {
                let corner = self.draw(pointer, at, palette, surface);
                present(canvas);
                if let Canvas::Pixels(surface, _) = canvas {
                    surface.copy_from(&self.covered, corner);
                }
            }
        }
    }

    /// Returns the corner of what it covered.
    fn draw(&mut self, pointer: &Pointer, at: Point, palette: &Palette, on: &mut Surface) -> Point {
        let (image, corner) = match pointer {
            Pointer::Image(image, tip) => (&**image, at - *tip),
            _ => (&*self.arrow.get_or_insert_with(arrow), at),
        };
        if self.covered.bounds() != image.bounds() {
            self.covered = Surface::new(image.width() as u16, image.height() as u16);
        }
        self.covered.copy_from(on, Point::default() - corner);
        if let Pointer::Image(..) = pointer {
            on.draw(image, corner);
        } else {
            let colors = self.colors.get_or_insert_with(|| {
                let mut colors = [palette.nearest([0; 3]); 256];
                colors[usize::from(b'o')] = palette.nearest([u8::MAX; 3]);
                colors
            });
            on.draw_recolored(image, corner, colors);
        }
        corner
    }
}

fn arrow() -> Image {
    Image::from_fn(8, ARROW.len() as u16, |at| {
        let mark = ARROW[at.y as usize].as_bytes().get(at.x as usize);
        mark.copied().filter(|&mark| mark != b' ').unwrap_or(0)
    })
}
