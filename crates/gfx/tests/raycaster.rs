//! The raycaster, against geometry in floats.

use mode13_core::math::{Angle, Fixed, Random, Vec2};
use mode13_gfx::{Block, Grid, Hit, Image, Point, Raycaster, Rect, Surface, Texture};

const VIEW: Rect = Rect::new(5, 3, 101, 61);
const FOCUS: f64 = 70.0;
const HALF: Fixed = Fixed::ratio(1, 2);

fn float(value: Fixed) -> f64 {
    f64::from(value.0) / 65536.0
}

/// The distance to the nearest square that a ray enters, and that square's value.
fn nearest(walls: &Grid<u8>, from: [f64; 2], ray: [f64; 2]) -> (f64, u8) {
    let hits = walls
        .iter()
        .filter(|it| it.1 != 0)
        .filter_map(|(cell, wall)| {
            let [x, y] = [(cell.x, 0), (cell.y, 1)].map(|(side, axis)| {
                let [a, b] = [side, side + 1].map(|it| (f64::from(it) - from[axis]) / ray[axis]);
                (a.min(b), a.max(b))
            });
            let enters = x.0.max(y.0);
            (enters >= 0.0 && enters <= x.1.min(y.1)).then_some((enters, wall))
        });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn walls_floor_and_ceiling_fill_the_view_as_geometry_says() {
    let images = Vec::from_iter((0..=255).map(|color| Image::from_fn(1, 1, |_| color)));
    let floor = Image::from_fn(2, 2, |at| (250 + at.x + 2 * at.y) as u8);
    let (mut random, mut wrong) = (Random::new(1), 0);
    for _ in 0..30 {
        let walls = Grid::from_fn(12, 12, |cell| {
            let is_edge = !Rect::new(1, 1, 10, 10).contains(cell);
            let is_wall = is_edge || cell != Point::new(5, 5) && random.chance(1, 6);
            u8::from(is_wall) * (1 + cell.x + 12 * cell.y) as u8
        });
        let [x, y] = [(); 2].map(|()| random.fixed(Fixed::new(5)..Fixed::new(6)));
        let (facing, mut canvas) = (random.angle(), Surface::new(120, 70));
        let mut view = Raycaster::new(VIEW, FOCUS as u16);
        view.look(Vec2::new(x, y), facing);
        let block_at = |cell| match walls.get(cell) {
            0 => Block::Open,
            wall => Block::Wall(wall),
        };
        view.draw_walls(&mut canvas, block_at, |hit| {
            Texture::new(&images[usize::from(hit.wall)])
        });
        view.draw_floor(&mut canvas, |_| Texture::new(&floor));
        view.draw_ceiling(&mut canvas, |_| Texture::new(&images[255]));

        let (eye, ahead) = ([float(x), float(y)], Vec2::from_angle(facing));
        let (cos, sin) = (float(ahead.x), float(ahead.y));
        for column in 0..120 {
            let aside = f64::from(column - 55) / FOCUS;
            let ray = [cos - sin * aside, sin + cos * aside];
            let (distance, wall) = nearest(&walls, eye, ray);
            for row in 0..70 {
                let pixel = canvas.pixel((column, row)).unwrap();
                assert_eq!(pixel != 0, VIEW.contains((column, row)));
                let below = f64::from(row - 33) + 0.5;
                let flat = FOCUS / 2.0 / below.abs();
                let [u, v] = [0, 1].map(|axis| ((eye[axis] + ray[axis] * flat) * 2.0) as u8 % 2);
                let expected = match below > 0.0 {
                    _ if flat > distance => wall,
                    true => 250 + u + 2 * v,
                    false => 255,
                };
                let is_edge = (below.abs() - FOCUS / 2.0 / distance).abs() < 0.6;
                wrong += u32::from(pixel != 0 && pixel != expected && !is_edge);
            }
        }
    }
    // Rounding moves the edge of a texel or a wall, in under one pixel of 500.
    assert!(wrong < 30 * 101 * 61 / 500, "{wrong}");
}

#[test]
fn a_door_stands_halfway_and_slides_aside() {
    let cast = |open: Fixed, y: Fixed| {
        Hit::cast(Vec2::new(HALF, y), Vec2::new(1, 0), |cell| match cell.x {
            2 => Block::Door {
                wall: (),
                faces_x: true,
                open,
            },
            _ => Block::Open,
        })
    };
    let quarter = HALF / 2;
    let hit = cast(quarter, HALF).unwrap();
    assert!(hit.is_door && (float(hit.distance) - 2.0).abs() < 0.001);
    assert_eq!((hit.cell, hit.across), (Point::new(2, 0), quarter));
    assert_eq!(cast(HALF, quarter), None);
    assert_eq!(
        Hit::cast(Vec2::ZERO, Vec2::ZERO, |_| Block::<()>::Open),
        None
    );
}

#[test]
fn a_sprite_stands_on_the_floor_unless_a_wall_hides_it() {
    let [wall, sprite] = [1, 2].map(|color| Image::from_fn(4, 8, |_| color));
    let drawn = |x: i32| {
        let (mut view, mut canvas) = (Raycaster::new(VIEW, 80), Surface::new(120, 70));
        view.look(Vec2::ZERO, Angle(0));
        let block_at = |cell: Point| {
            if cell.x == 3 {
                Block::Wall(())
            } else {
                Block::Open
            }
        };
        view.draw_walls(&mut canvas, block_at, |_| Texture::new(&wall));
        view.draw_sprite(
            &mut canvas,
            &sprite,
            Vec2::new(x, 0),
            [Fixed::ZERO, HALF],
            None,
        );
        let pixels = Grid::from_fn(120, 70, |at| canvas.pixel(at) == Some(2));
        let areas = pixels
            .iter()
            .filter(|it| it.1)
            .map(|(at, _)| Rect::new(at.x, at.y, 1, 1));
        areas.reduce(Rect::union)
    };
    assert_eq!(
        [2, 4, -2].map(drawn),
        [Some(Rect::new(50, 33, 10, 20)), None, None]
    );
}
