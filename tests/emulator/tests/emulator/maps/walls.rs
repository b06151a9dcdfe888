//! Collision shapes and solid objects, as a game and its physics meet them.

use super::support::{Project, SHEET, drawn, layer, load, png};
use mode13::gfx::{Flip, Point, Rect, Tile};
use mode13::physics::{Body, Side, Tiles, World};
use mode13::{map::Map, map::Shape, math::Fixed};

fn properties(all: &[(&str, &str)]) -> String {
    let all = all
        .iter()
        .map(|(name, value)| format!("<property name='{name}' value='{value}'/>"));
    format!("<properties>{}</properties>", all.collect::<String>())
}

/// The sheet, with these insides for its first tiles.
fn sheet(tiles: &[String]) -> String {
    let tiles =
        (tiles.iter().enumerate()).map(|(id, inside)| format!("<tile id='{id}'>{inside}</tile>"));
    SHEET.replace("</tileset>", &(tiles.collect::<String>() + "</tileset>"))
}

fn group(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

/// The flags of each pixel of an area, as a digit.
fn pixels(map: &Map, area: Rect) -> Vec<String> {
    let digit = |x, y| map.flags_in(Rect::new(x, y, 1, 1)).to_string();
    let row = |y| (area.x..area.right()).map(|x| digit(x, y)).collect();
    (area.y..area.bottom()).map(row).collect()
}

/// Where a body of 2x2 is stopped, alone and in a world, if that is within 60 steps.
fn stop(map: &Map, start: (i32, i32), velocity: (i32, i32)) -> Option<Point> {
    let (mut body, mut world) = (
        Body::new(start, (2, 2)).moving(velocity),
        World::new((0, 0)),
    );
    let id = world.add(body);
    (0..60).find_map(|_| {
        body.step((0, 0), map);
        world.step(map);
        assert_eq!(world[id], body);
        let sides = [Side::Left, Side::Right, Side::Top, Side::Bottom];
        sides
            .iter()
            .any(|&side| body.is_blocked(side))
            .then(|| body.position.round())
    })
}

#[test]
fn a_body_stops_at_shapes_and_solid_objects() {
    let solid = properties(&[("solid", "true")]);
    let tiles = sheet(&[
        group("<object width='8' height='8'/>"),
        group(
            "<object y='5' width='8' height='3'/><object name='tip' x='1' y='2'><point/></object>",
        ),
        properties(&[("one-way", "true")]) + &group("<object y='3' width='8' height='2'/>"),
    ]);
    let objects = group(&format!(
        "<object name='door' x='27' y='0' width='1' height='9'>{solid}</object>
        <object x='-90' y='-4' width='5' height='9'>{solid}</object><object x='20' width='2' height='9'/>"
    ));
    let ground = layer("", "", |at| {
        [1, 2, 3]
            .get(at.wrapping_sub(12) as usize)
            .copied()
            .unwrap_or(0)
    });
    let original = load(&Project::new().map("", &(tiles + &ground + &objects)));
    let mut map = original.clone();
    for speed in [2, 7, 900] {
        for (x, y) in [(2, 14), (10, 19), (18, 17)] {
            assert_eq!(stop(&map, (x, 10), (0, speed)), Some(Point::new(x, y)));
        }
        assert_eq!(stop(&map, (18, 30), (0, -speed)), None);
        assert_eq!(stop(&map, (0, 0), (speed, 0)), Some(Point::new(25, 0)));
        assert_eq!(stop(&map, (0, 0), (-speed, 0)), Some(Point::new(-85, 0)));
    }
    let cells = [(0, 2), (1, 2), (2, 2), (3, 0), (2, 0)];
    assert_eq!(cells.map(|cell| map.flags(cell)), [1, 1, 2, 1, 0]);
    let tip = map
        .tile_shapes(Tile::new(1))
        .iter()
        .find(|shape| shape.is("tip"))
        .unwrap();
    assert_eq!(
        (tip.position(), &tip.shape),
        (Point::new(1, 2), &Shape::Point)
    );

    map.take_objects("door");
    map.set_tile(0, (1, 2), Tile::EMPTY);
    map.set_tile(0, (0, 2), Tile::new(1));
    map.set_tile(0, (2, 2), Tile::new(1).flipped(Flip::Y));
    assert_eq!(stop(&map, (0, 0), (2, 0)), None);
    assert_eq!(stop(&map, (0, 0), (-2, 0)), Some(Point::new(-85, 0)));
    assert_eq!(stop(&original, (0, 0), (2, 0)), Some(Point::new(25, 0)));
    assert_eq!(
        [2, 10, 18].map(|x| stop(&map, (x, 10), (0, 3)).map(|at| at.y)),
        [Some(19), None, Some(14)]
    );
}

#[test]
fn shapes_are_true_to_the_pixel() {
    let objects = format!(
        "<objectgroup offsetx='1'>{}<object width='6' height='4'><ellipse/></object>
        <object x='7'><polygon points='0,0 4,4 0,4'/></object>
        <object x='12'><polyline points='0,0 3,0 3,4'/></object>
        <object x='19' y='1' width='3' height='2' rotation='90'>{}</object>
        <object x='20' width='2' height='4'>{}</object><object x='21'><point/></object></objectgroup>",
        properties(&[("solid", "true")]),
        properties(&[("flags", "4")]),
        properties(&[("solid", "false")]),
    );
    let map = load(&Project::new().map("", &objects));
    assert_eq!(
        pixels(&map, Rect::new(0, 0, 23, 5)),
        [
            "00111100000001111000000",
            "01111110100000001055000",
            "01111110110000001055000",
            "00111100111000001055000",
            "00000000000000000000000",
        ]
    );
}

#[test]
fn a_shape_goes_wherever_its_tile_is_drawn() {
    let project = Project::new();
    let is_inside = |at: u32| (1..5).contains(&(at % 12)) && (2..9).contains(&(at / 12));
    let rgba = (0..12 * 20).flat_map(|at| [200, 0, 0, 255 * u8::from(is_inside(at))]);
    project.write("post.png", png(12, 20, &rgba.collect::<Vec<_>>()));
    let set = format!(
        "<tileset firstgid='1'><tileoffset x='2' y='-1'/><tile id='0'><image source='post.png'/>{}</tile></tileset>",
        group("<object x='1' y='2' width='4' height='7'/>")
    );
    for flips in 0..8_u32 {
        let gid = 1 | flips << 29;
        let object = format!(
            "<object gid='{}' x='80' y='50' width='24' height='20' rotation='{}'/>",
            gid & !(1 << 29),
            flips * 90
        );
        let tiles = layer("offsetx='3' offsety='5'", "", |at| {
            u32::from(at == 19) * gid
        });
        let map = load(&project.map("", &format!("{set}{tiles}{}", group(&object))));
        let canvas = drawn(&map, (0, 0), 0);
        let row = |row: &[u8]| {
            row[..120]
                .iter()
                .map(|&pixel| if pixel == 0 { '0' } else { '1' })
                .collect()
        };
        let shown: Vec<String> = canvas.pixels().chunks(320).take(90).map(row).collect();
        assert_eq!(shown.concat().matches('1').count(), 3 * 28);
        assert_eq!(pixels(&map, Rect::new(0, 0, 120, 90)), shown, "{flips}");
    }
}

#[test]
fn a_shape_has_the_flags_of_its_tile_and_its_layer() {
    let half = |inside: &str| {
        group(&format!(
            "<object y='4' width='8' height='4'>{inside}</object>"
        ))
    };
    let tiles = sheet(&[
        properties(&[("flags", "4")]) + &half(""),
        half(&properties(&[("one-way", "true")])),
        half(""),
    ]);
    let only = |cell| move |at| u32::from(at == cell) * 3;
    let layers = [
        layer("", "", |at| if at < 2 { at + 1 } else { 0 }),
        layer("", &properties(&[("solid", "false")]), only(2)),
        layer("", &properties(&[("flags", "8")]), only(3)),
        layer("parallaxx='2'", "", only(4)),
        layer("visible='0'", "", only(5)),
    ];
    let map = load(&Project::new().map("", &(tiles + &layers.concat())));
    let row = |y| [0, 8, 16, 24, 32, 40].map(|x| map.flags_in(Rect::new(x, y, 8, 4)));
    assert_eq!(
        [row(0), row(4)],
        [[0; 6], [4, Tiles::ONE_WAY, 0, 9, 0, Tiles::SOLID]]
    );
    let mut body = Body::new((1, 0), (2, 2)).moving((0, Fixed::ratio(3, 2)));
    let touched = [(); 2].map(|()| {
        body.step((0, 0), &map);
        body.tile_flags()
    });
    assert_eq!(touched, [0, 4]);
}

#[test]
fn solid_tiles_move_with_a_layer_that_is_off_the_grid() {
    let solid = properties(&[("solid", "true")]);
    let layers = layer("offsetx='3'", "", |at| u32::from(at == 0))
        + &layer("offsetx='-2'", &solid, |at| u32::from(at == 2) * 2);
    let map = load(&Project::new().map("", &(sheet(&[solid]) + &layers)));
    assert_eq!(
        pixels(&map, Rect::new(0, 0, 24, 1)),
        ["000111111110001111111100"]
    );
}
