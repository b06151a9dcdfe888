use crate::{Point, Rect};
use mode13_core::tween::Shake;

/// A view into a world that is larger than the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// The world's pixel that shows at the viewport's top left corner.
    pub position: Point,
    /// Where on the surface the world shows.
    pub viewport: Rect,
}

impl Camera {
    /// A camera at the world's 0, 0.
    pub const fn new(viewport: Rect) -> Self {
        Self {
            position: Point::new(0, 0),
            viewport,
        }
    }

    /// The part of the world that is in view.
    pub const fn view(&self) -> Rect {
        let Rect { width, height, .. } = self.viewport;
        Rect::new(self.position.x, self.position.y, width, height)
    }

    /// Moves as little as brings `target` within `slack` pixels of the view's middle, across and
    /// down. With no slack, that centres it.
    pub fn follow(&mut self, target: impl Into<Point>, slack: (u16, u16)) {
        let centred = target.into() - Point::new(self.viewport.width / 2, self.viewport.height / 2);
        let slack = Point::new(slack.0.into(), slack.1.into());
        self.limit(centred - slack, centred + slack);
    }

    /// Like [`follow`](Self::follow), but goes only one part in `lag` of the way, rounded up. Called
    /// in each update, it eases to a stop.
    ///
    /// ```
    /// # use mode13_gfx::{Camera, Point, Rect};
    /// let mut camera = Camera::new(Rect::new(0, 0, 320, 200));
    /// camera.glide((240, 99), (0, 0), 8);
    /// assert_eq!(camera.position, Point::new(10, -1));
    /// ```
    pub fn glide(&mut self, target: impl Into<Point>, slack: (u16, u16), lag: u16) {
        let start = self.position;
        self.follow(target, slack);
        let (way, lag) = (self.position - start, i32::from(lag.max(1)));
        let part = |whole: i32| whole / lag + (whole % lag).signum();
        self.position = start + Point::new(part(way.x), part(way.y));
    }

    /// Moves as little as keeps the view within `world`. A smaller world stays at the top left.
    pub fn keep_within(&mut self, world: Rect) {
        let end = Point::new(world.right(), world.bottom());
        self.limit(
            world.origin(),
            end - Point::new(self.viewport.width, self.viewport.height),
        );
    }

    /// A copy to draw with, moved by a shake. It may see that far past the edge of the world.
    #[must_use]
    pub fn shaken(mut self, shake: &Shake) -> Self {
        self.position += shake.offset();
        self
    }

    /// Where a point of the world shows on the surface.
    #[inline]
    pub fn to_screen(&self, point: impl Into<Point>) -> Point {
        point.into() - self.position + self.viewport.origin()
    }

    /// The point of the world that shows at a place on the surface.
    #[inline]
    pub fn to_world(&self, point: impl Into<Point>) -> Point {
        point.into() - self.viewport.origin() + self.position
    }

    fn limit(&mut self, least: Point, most: Point) {
        self.position.x = self.position.x.min(most.x).max(least.x);
        self.position.y = self.position.y.min(most.y).max(least.y);
    }
}
