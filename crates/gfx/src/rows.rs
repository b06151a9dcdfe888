//! Direct access to the pixels of an area.

use crate::{Point, Rect, Surface};

impl Surface {
    /// The rows of `area` from the top, to read and change, each with the place of its first pixel.
    ///
    /// The area is clipped first. Only what is left counts as changed, where
    /// [`pixels_mut`](Self::pixels_mut) has the whole surface sent to the screen again.
    ///
    /// ```
    /// # use mode13_gfx::{Rect, Surface};
    /// # let mut canvas = Surface::new(320, 200);
    /// for (start, row) in canvas.edit_rows(Rect::new(-8, 10, 64, 32)) {
    ///     for (x, pixel) in (start.x..).zip(row) {
    ///         *pixel = (x ^ start.y) as u8;
    ///     }
    /// }
    /// assert_eq!(canvas.pixel((3, 12)), Some(15));
    /// ```
    #[inline]
    pub fn edit_rows(&mut self, area: Rect) -> impl Iterator<Item = (Point, &mut [u8])> {
        let rows = self.visible(area).map(|visible| {
            let starts = (visible.top..).map(move |y| Point::new(visible.left, y));
            starts.zip(self.rows_mut(visible))
        });
        rows.into_iter().flatten()
    }
}
