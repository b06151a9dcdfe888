use mode13_core::{Collision, CollisionBoxes, Grid, Rect};

/// A map with shapes. Its boxes are its cells and some others.
pub struct Shaped(pub Grid<u8>, pub (u16, u16), pub Vec<(Rect, u8)>);

impl Shaped {
    #[allow(dead_code)]
    pub fn of_cells(grid: Grid<u8>, size: u16) -> Self {
        let side = i32::from(size);
        let cells = (0..grid.rows()).flat_map(|y| (0..grid.columns()).map(move |x| (x, y)));
        let boxes =
            cells.map(|(x, y)| (Rect::new(x * side, y * side, side, side), grid.get((x, y))));
        let boxes = boxes.filter(|it| it.1 != 0).collect();
        Self(grid, (size, size), boxes)
    }
}

impl Collision for Shaped {
    fn collision_grid(&self) -> (&Grid<u8>, u16, u16) {
        (&self.0, self.1.0, self.1.1)
    }

    fn collision_boxes(&self) -> Option<&dyn CollisionBoxes> {
        Some(self)
    }
}

impl CollisionBoxes for Shaped {
    fn each_box(&self, area: Rect, visit: &mut dyn FnMut(Rect, u8)) {
        let found = self
            .2
            .iter()
            .filter(|(own, _)| own.intersection(area).is_some());
        found.for_each(|&(own, flags)| visit(own, flags));
    }
}
