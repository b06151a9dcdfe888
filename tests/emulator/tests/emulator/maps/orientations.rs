//! Isometric, staggered and hexagonal maps.

use super::rasterizer::Reference;
use super::support::{Project, SHEET, layer, load, tmx};
use mode13::gfx::{Point, Rect};
use mode13::physics::Body;
use mode13::{map::Map, map::Shape};
use std::path::PathBuf;

/// Each with the pixels of one cell.
const KINDS: [(&str, usize); 7] = [
    ("'isometric'", 64),
    ("'staggered' staggeraxis='y' staggerindex='odd'", 64),
    ("'staggered' staggeraxis='x' staggerindex='even'", 64),
    (
        "'hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='4'",
        96,
    ),
    (
        "'hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='2'",
        80,
    ),
    (
        "'hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='8'",
        96,
    ),
    (
        "'hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='6'",
        88,
    ),
];

/// Its cells are 16x8.
fn write(project: &Project, orientation: &str, body: &str) -> PathBuf {
    let text = tmx("", body).replace("'orthogonal'", orientation);
    project.write("level.tmx", text.replace("tilewidth='8'", "tilewidth='16'"))
}

#[test]
fn each_is_drawn_as_tiled_draws_it() {
    let project = Project::new();
    let tall = "<tileset firstgid='20' name='tall' tilewidth='16' tileheight='12'><image source='sheet.png' width='32' height='24'/></tileset>";
    let tiles = layer("", "", |at| (20 + at % 4) | (at % 3) << 30);
    let objects = "<objectgroup><object gid='3' x='24' y='16' width='8' height='8'/></objectgroup>";
    for (orientation, _) in KINDS {
        let path = write(
            &project,
            orientation,
            &[SHEET, tall, &tiles, objects].concat(),
        );
        let (map, Some(reference)) = (load(&path), Reference::of(&path, &[])) else {
            return;
        };
        assert_eq!(
            map.bounds(),
            Rect::new(0, 0, reference.width, reference.height),
            "{orientation}"
        );
        assert_eq!(
            reference.differences(&map, (0, 0), 0, 4),
            0,
            "{orientation}"
        );
    }
}

fn pixels(map: &Map) -> impl Iterator<Item = Point> + use<> {
    let Rect { width, height, .. } = map.bounds();
    (-20..height + 20).flat_map(move |y| (-20..width + 20).map(move |x| Point::new(x, y)))
}

#[test]
fn each_pixel_is_in_one_cell_whose_flags_it_has() {
    let project = Project::new();
    let solid = "<properties><property name='solid' value='true'/></properties>";
    for (orientation, area) in KINDS {
        let walls = layer("", solid, |at| u32::from(at == 15));
        let mut map = load(&write(&project, orientation, &[SHEET, &walls].concat()));
        let wall = Point::new(3, 2);
        assert!(
            !map.is_orthogonal()
                && pixels(&map).all(|it| map.cell_area(map.cell_at(it)).contains(it))
        );
        let inside: Vec<_> = pixels(&map).filter(|&it| map.cell_at(it) == wall).collect();
        assert_eq!(inside.len(), area, "{orientation}");
        let is_solid = |it: &Point| map.flags_in(Rect::new(it.x, it.y, 1, 1)) == 1;
        let solid: Vec<_> = pixels(&map).filter(is_solid).collect();
        // A pixel whose middle is on an edge may go to either side.
        assert!(
            solid.len() == area && solid.iter().filter(|it| !inside.contains(it)).count() <= 16,
            "{orientation}"
        );
        assert_eq!(
            [(3, 2), (3, 1), (2, 2), (4, 3)].map(|cell| map.flags(cell)),
            [1, 0, 0, 0]
        );

        let top = map.cell_area(wall).origin() + Point::new(7, 0);
        let mut body = Body::new(top - Point::new(0, 12), (2, 2)).moving((0, 1));
        for _ in 0..30 {
            body.step((0, 0), &map);
        }
        assert_eq!(
            body.position.round(),
            top - Point::new(0, 2),
            "{orientation}"
        );
        map.set_tile(0, wall, mode13::gfx::Tile::EMPTY);
        assert_eq!(map.flags_in(map.bounds()), 0);
    }
}

#[test]
fn shapes_lie_on_the_ground_of_an_isometric_map() {
    let object =
        "<objectgroup><object name='pit' x='8' y='16' width='16' height='8'/></objectgroup>";
    let map = load(&write(&Project::new(), "'isometric'", object));
    let pit = map.object("pit").unwrap();
    assert_eq!(
        pit.position(),
        map.cell_area((1, 2)).origin() + Point::new(8, 0)
    );
    assert_eq!(
        pit.shape,
        Shape::Polygon(vec![(0, 0), (16, 8), (8, 12), (-8, 4)])
    );
}

#[test]
fn the_viewer_opens_an_isometric_map_at_its_first_cell() {
    let (project, cells) = (Project::new(), vec!["1"; 200 * 200].join(","));
    let map = format!(
        "<map orientation='isometric' width='200' height='200' tilewidth='8' tileheight='4'>{SHEET}\
         <layer width='200' height='200'><data encoding='csv'>{cells}</data></layer></map>"
    );
    let pack = mode13_convert::pack(project.write("level.tmx", map)).unwrap();
    let machine = mode13::headless::Headless::new().file("A.PAK", pack.bytes);
    let machine = machine.args(["A.PAK", "/SHOW=level"]).wait(1).screenshot();
    let machine = machine.tap(mode13::Key::Enter).wait(1).screenshot();
    let shots = machine.run(viewer::view).screenshots;
    for shot in [&shots[0], &shots[1]] {
        let middle = &shot.pixels.pixels()[100 * 320 + 150..][..16];
        assert!(middle.iter().any(|&pixel| pixel != middle[0]));
    }
}
