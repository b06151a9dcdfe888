//! Drawing through `embedded-graphics`.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use mode13_gfx::{Image, Indexed, Rect, Surface};

const CLIP: Rect = Rect::new(2, 1, 11, 9);

/// What `draw` leaves under the clip, and the areas that it reports as changed.
fn drawn(draw: impl FnOnce(&mut Surface)) -> (Image, Vec<Rect>) {
    let (mut surface, mut changes) = (Surface::new(16, 12), Vec::new());
    surface.take_changes(drop);
    surface.clipped(CLIP, draw);
    surface.take_changes(|area| changes.push(area));
    (surface.into(), changes)
}

#[test]
fn pixels_are_clipped_and_count_as_one_change() {
    let points = [
        (3, 7),
        (1, 5),
        (13, 5),
        (9, 2),
        (5, 10),
        (i32::MIN, i32::MAX),
    ];
    let pixels = points.map(|at| Pixel(at.into(), Indexed(5)));
    let (image, changes) = drawn(|it| it.draw_iter(pixels).unwrap());
    let expected = drawn(|it| points.iter().for_each(|&at| it.set_pixel(at, 5)));
    assert_eq!(image, expected.0);
    assert_eq!(changes, [Rect::new(3, 2, 7, 6)]);
    assert_eq!(drawn(|it| it.draw_iter([]).unwrap()).1, []);
}

#[test]
fn fills_of_any_size_are_clipped() {
    for start in [i32::MIN, -3, 4, 15, i32::MAX] {
        for size in [0, 6, (1 << 31) + 6, u32::MAX] {
            let area = Rectangle::new(Point::new_equal(start), Size::new_equal(size));
            let within = |at: i32| (0..size.into()).contains(&(i64::from(at) - i64::from(start)));
            assert_eq!(
                drawn(|it| it.fill_solid(&area, Indexed(1)).unwrap()).0,
                Image::from_fn(16, 12, |at| (CLIP.contains(at)
                    && within(at.x)
                    && within(at.y))
                .into())
            );
        }
    }
}

#[test]
fn a_primitive_covers_its_points() {
    let circle = Circle::new(Point::new(-2, 3), 11);
    let styled = circle.into_styled(PrimitiveStyle::with_fill(Indexed(3)));
    assert_eq!(
        drawn(|it| styled.draw(it).unwrap()).0,
        drawn(|it| circle.points().for_each(|at| it.set_pixel((at.x, at.y), 3))).0
    );
    assert_eq!(Surface::new(16, 12).size(), Size::new(16, 12));
}
