//! The mouse pointer. It is drawn just for presenting, and taken off the back buffer again.

use alloc::{boxed::Box, rc::Rc};
use mode13_gfx::{Cell, Image, Palette, Point, Surface};
use mode13_platform::Canvas;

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

/// Something that lies over a frame while that is presented.
pub(crate) trait Overlay {
    fn pointer(&self) -> &Pointer;
    /// `is_new` says whether the palette has changed since the last call.
    fn put_on(&mut self, canvas: &mut Canvas, at: Point, palette: &Palette, is_new: bool);
    fn take_off(&self, canvas: &mut Canvas, at: Point);
}

struct Shown {
    image: Rc<Image>,
    tip: Point,
    pointer: Pointer,
    /// What the arrow's pixels become, if that is known for the present palette.
    colors: Option<[u8; 256]>,
    covered: Surface,
    covered_cell: Cell,
}

impl Pointer {
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Image(own, own_tip), Self::Image(image, tip)) => {
                Rc::ptr_eq(own, image) && own_tip == tip
            }
            _ => core::mem::discriminant(self) == core::mem::discriminant(other),
        }
    }

    pub(crate) fn into_overlay(self) -> Option<Box<dyn Overlay>> {
        let (image, tip) = match &self {
            Self::Hidden => return None,
            Self::Arrow => (Rc::new(arrow()), Point::default()),
            Self::Image(image, tip) => (image.clone(), *tip),
        };
        Some(Box::new(Shown {
            covered: Surface::new(image.width() as u16, image.height() as u16),
            covered_cell: Cell::BLANK,
            colors: None,
            image,
            tip,
            pointer: self,
        }))
    }
}

impl Overlay for Shown {
    fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    fn put_on(&mut self, canvas: &mut Canvas, at: Point, palette: &Palette, is_new: bool) {
        let corner = at - self.tip;
        match canvas {
            Canvas::Cells(cells, _) => {
                self.covered_cell = cells.get(at).unwrap_or(Cell::BLANK);
                cells.set(at, self.covered_cell.inverted());
            }
            Canvas::Pixels(surface, _) => {
                self.covered.copy_from(surface, -corner);
                if let Pointer::Image(..) = self.pointer {
                    return surface.draw(&self.image, corner);
                }
                self.colors.take_if(|_| is_new);
                let colors = self.colors.get_or_insert_with(|| {
                    let mut colors = [palette.nearest([0; 3]); 256];
                    colors[usize::from(b'o')] = palette.nearest([u8::MAX; 3]);
                    colors
                });
                surface.draw_recolored(&self.image, corner, colors);
            }
        }
    }

    fn take_off(&self, canvas: &mut Canvas, at: Point) {
        match canvas {
            Canvas::Cells(cells, _) => cells.set(at, self.covered_cell),
            Canvas::Pixels(surface, _) => surface.copy_from(&self.covered, at - self.tip),
        }
    }
}

fn arrow() -> Image {
    Image::from_fn(8, ARROW.len() as u16, |at| {
        let mark = ARROW[at.y as usize].as_bytes().get(at.x as usize);
        mark.copied().filter(|&mark| mark != b' ').unwrap_or(0)
    })
}
