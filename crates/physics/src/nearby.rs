//! The boxes around a body, looked up once for a move that asks about them many times.

use mode13_core::{CollisionBoxes, Rect};

const MOST: usize = 48;

pub struct Nearby<'a> {
    map: &'a dyn CollisionBoxes,
    /// Where the boxes are known. The map answers for anywhere else.
    known: Rect,
    /// The left, top, right and bottom of each, and its flags.
    boxes: [([i32; 4], u8); MOST],
    count: usize,
}

impl<'a> Nearby<'a> {
    pub fn new(map: &'a dyn CollisionBoxes) -> Self {
        Self {
            map,
            known: Rect::default(),
            boxes: [([0; 4], 0); MOST],
            count: 0,
        }
    }

    pub fn gather(&mut self, area: Rect) {
        self.map.each_box(area, &mut |found, flags| {
            if let Some(place) = self.boxes.get_mut(self.count) {
                *place = ([found.x, found.y, found.right(), found.bottom()], flags);
            }
            self.count += 1;
        });
        self.known = area;
    }
}

impl CollisionBoxes for Nearby<'_> {
    fn each_box(&self, area: Rect, visit: &mut dyn FnMut(Rect, u8)) {
        let (end_x, end_y) = (area.x + area.width, area.y + area.height);
        let is_known = area.x >= self.known.x
            && area.y >= self.known.y
            && end_x <= self.known.right()
            && end_y <= self.known.bottom();
        let Some(boxes) = self.boxes.get(..self.count).filter(|_| is_known) else {
            return self.map.each_box(area, visit);
        };
        for &([x, y, right, bottom], flags) in boxes {
            if y < end_y && bottom > area.y && x < end_x && right > area.x {
                visit(Rect::new(x, y, right - x, bottom - y), flags);
            }
        }
    }
}
