//! What a game can ask of a map.

use super::support::{Project, SHEET, drawn, layer, load, tmx, with_pack};
use mode13::gfx::{Camera, Flip, Point, Rect, Surface, Tile};
use mode13::map::Shape;
use mode13::{math::Fixed, physics::Tiles};

const TILES: &str = r#"<tileset name="cave" tilewidth="8" tileheight="8">
<image source="..\SHEET.PNG"/>
<tile id="0" type="rock"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
<tile id="1"><properties><property name="one-way" value="true"/><property name="flags" type="int" value="16"/></properties></tile>
<tile id="2" class="bat"><properties><property name="lives" type="int" value="1"/><property name="wings" type="int" value="2"/></properties></tile>
</tileset>"#;
const CAVE: &str = "<tileset firstgid='1' source='Sets\\Cave.tsx'/>";

fn cave() -> Project {
    let project = Project::new();
    project.write("sets/cave.tsx", TILES);
    project
}

#[test]
fn properties_have_their_types() {
    let properties = "<properties>
        <property name='dark' type='bool' value='True'/><property name='depth' type='int' value=' -3'/>
        <property name='gravity' type='float' value='0,25'/><property name='tune' type='file' value='a.mod'/>
        <property name='fog' type='color' value='#80102030'/><property name='unset' type='color' value=''/>
        <property name='boss' type='object' value='7'/><property name='sign'>Café &amp;\r\n&lt;bar></property>
        <property name='wind' type='class'><properties><property name='speed' type='int' value='4'/></properties></property>
        </properties>";
    let map = load(&Project::new().map("class='cave'", properties));
    let it = &map.properties;
    assert_eq!(
        (it.bool("DARK"), it.int("depth"), it.int("dark")),
        (Some(true), Some(-3), None)
    );
    assert_eq!(
        (it.fixed("gravity"), it.fixed("depth")),
        (Some(Fixed::ratio(1, 4)), Some(Fixed::new(-3)))
    );
    assert_eq!(
        (it.text("tune"), it.text("sign")),
        (Some("a.mod"), Some("Café &\n<bar>"))
    );
    assert_eq!(
        (it.color("fog"), it.color("unset")),
        (Some([16, 32, 48]), None)
    );
    assert_eq!(
        (it.object("boss"), it.int("wind.speed"), &*map.class),
        (Some(7), Some(4), "cave")
    );
}

#[test]
fn objects_inherit_and_can_be_taken_out() {
    let project = cave();
    project.write("sets/big.tx", "<template><tileset firstgid='5' source='cave.tsx'/><object name='big' gid='7' width='16' height='16'>
        <properties><property name='lives' type='int' value='3'/></properties></object></template>");
    let objects = "<objectgroup offsetx='1'><object id='1' gid='2147483651' x='4' y='12'/>
        <object id='2' template='sets/big.tx' x='20' y='30'/>
        <object id='3' name='path' x='5' y='6'><polyline points='0,0  4.4,-2'/></object>
        <object id='4' type='zone' x='1' y='2' width='3' height='4' rotation='-90'><ellipse/></object>
        <object id='5'><text>Hi</text></object><object id='6'><point/></object></objectgroup>";
    let original = load(&project.map("", &format!("{CAVE}{objects}")));
    let mut map = original.clone();
    let bats = map.take_objects("bat");
    let facts: Vec<_> = bats
        .iter()
        .map(|it| {
            (
                it.area,
                it.flip,
                it.properties.int("lives"),
                it.properties.int("wings"),
            )
        })
        .collect();
    assert_eq!(
        facts,
        [
            (Rect::new(5, 4, 8, 8), Flip::X, Some(1), Some(2)),
            (Rect::new(21, 14, 16, 16), Flip::NONE, Some(3), Some(2))
        ]
    );
    let mut canvas = drawn(&map, (0, 0), 0);
    assert!(canvas.pixels().iter().all(|&it| it == 0));
    for bat in &bats {
        canvas.draw_sprite(bat.sprite.as_ref().unwrap(), bat.position(), 0);
    }
    assert!(canvas.pixels() == drawn(&original, (0, 0), 0).pixels());

    let points: Vec<_> = map.object("path").unwrap().points().collect();
    assert_eq!(points, [Point::new(6, 6), Point::new(10, 4)]);
    let zone = map.object("zone").unwrap();
    assert_eq!(
        (zone.area, zone.degrees, &zone.shape),
        (Rect::new(2, 2, 3, 4), 270, &Shape::Ellipse)
    );
    assert_eq!(
        [5, 6].map(|id| map.object_by_id(id).unwrap().shape.clone()),
        [Shape::Text("Hi".into()), Shape::Point]
    );
}

#[test]
fn collision_comes_from_properties_and_follows_changes() {
    let solid = |value| {
        format!("<properties><property name='solid' type='bool' value='{value}'/></properties>")
    };
    let only = |cell, gid| move |at| u32::from(at == cell) * gid;
    let layers = [
        layer("name='ground'", "", |at| if at < 3 { at + 1 } else { 0 }),
        format!(
            "<group visible='0' offsety='8'>{}{}</group>",
            solid(true),
            layer("", "", only(0, 9))
        ),
        layer("", &solid(false), only(7, 1)),
        layer("parallaxx='0.5'", "", only(8, 1)),
    ];
    let original = load(&cave().map("", &format!("{CAVE}{}", layers.concat())));
    let flags: Vec<_> = (0..9).map(|at| original.flags((at % 6, at / 6))).collect();
    assert_eq!(
        flags,
        [
            Tiles::SOLID,
            Tiles::ONE_WAY | 16,
            0,
            0,
            0,
            0,
            Tiles::SOLID,
            0,
            0
        ]
    );

    let mut map = original.clone();
    let (ground, rock) = (
        map.layer_index("Ground").unwrap(),
        map.tiles().by_class("rock").unwrap(),
    );
    map.set_tile(ground, (0, 0), Tile::EMPTY);
    map.set_tile(ground, (5, 3), rock.flipped(Flip::Y));
    map.set_tile(ground, (0, 1), Tile::EMPTY);
    map.set_tile(ground, (9, -1), rock);
    assert_eq!([(0, 0), (5, 3), (0, 1)].map(|it| map.flags(it)), [0, 1, 1]);
    assert_eq!(map.tile_info(ground, (5, 3)).unwrap().class, "rock");
    assert_eq!(
        (
            original.tile(ground, (0, 0)),
            original.flags_in(Rect::new(40, 24, 8, 8))
        ),
        (rock, 0)
    );
    let unused = map.tiles().by_id("cave", 11).unwrap();
    assert_eq!(map.tiles().tileset_name(unused), Some("cave"));
}

#[test]
fn parallax_counts_from_its_origin_to_the_middle_of_the_view() {
    let body = format!(
        "{SHEET}<group parallaxx='0.5'>{}</group>",
        layer("parallaxx='0.5' parallaxy='0'", "", |at| at % 12 + 1)
    );
    let map = load(&Project::new().map("parallaxoriginx='160' parallaxoriginy='100'", &body));
    let mut plain = map.clone();
    plain.layers[0].parallax = (1, 1).into();
    for (camera, shown) in [
        ((0, 0), (0, 0)),
        ((40, 9), (10, 0)),
        ((-80, -500), (-20, 0)),
    ] {
        assert!(drawn(&map, camera, 0).pixels() == drawn(&plain, shown, 0).pixels());
    }
}

#[test]
fn layers_can_be_drawn_in_parts_over_the_background() {
    let body = SHEET.to_owned() + &layer("", "", |at| at % 3) + &layer("", "", |at| at % 2 * 7);
    let map = load(&Project::new().map("backgroundcolor='#204060'", &body));
    let mut canvas = Surface::new(320, 200);
    let camera = Camera::new(canvas.bounds());
    map.draw_layers(&mut canvas, ..1, &camera, 0);
    assert!(canvas.pixels() != drawn(&map, (0, 0), 0).pixels());
    map.draw_layers(&mut canvas, 1.., &camera, 0);
    assert!(canvas.pixels() == drawn(&map, (0, 0), 0).pixels());
    assert_eq!(map.palette()[canvas.pixels()[319]], [0x20, 0x40, 0x60]);
}

#[test]
fn part_of_an_image_is_the_tile_that_a_sheet_has_there() {
    let project = Project::new();
    let parts = "<tileset firstgid='1' tilerendersize='grid'><tile id='6' x='16' y='8' width='8' height='8'><image source='sheet.png'/></tile>
        <tile id='7'><image source='unused and absent.png' width='8' height='8'/></tile></tileset>";
    let [part, whole] = [parts, SHEET].map(|set| {
        let map = load(&project.map("", &(set.to_owned() + &layer("", "", |_| 7))));
        let canvas = drawn(&map, (0, 0), 0);
        canvas
            .pixels()
            .iter()
            .map(|&it| (it != 0).then(|| map.palette()[it]))
            .collect::<Vec<_>>()
    });
    assert!(part == whole);
}

#[test]
fn maps_share_their_tiles() {
    let project = cave();
    for (name, gid) in [("a.tmx", 1), ("b.tmx", 5)] {
        project.write(name, tmx("", &(CAVE.to_owned() + &layer("", "", |_| gid))));
    }
    let manifest = project.write(
        "RES.XML",
        "<resources><map name='a' path='a.tmx'/><map name='b' path='b.tmx'/></resources>",
    );
    let pack = mode13_assets::pack(manifest).unwrap().bytes;
    let (a, b) = with_pack(pack, |it| Ok((it.map("a")?, it.map("b")?))).unwrap();
    assert!(std::ptr::eq(a.tiles(), b.tiles()));
}

#[test]
fn a_sheet_with_too_many_tiles_keeps_those_in_use() {
    let project = Project::new();
    project.image("fine.png", 100, 100);
    let set =
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='fine.png'/></tileset>";
    let map = load(&project.map("", &(set.to_owned() + &layer("", "", |at| 10_000 - at))));
    assert_eq!(
        (
            map.tiles().images().len(),
            map.tile_info(0, (0, 0)).unwrap().id
        ),
        (24, 9999)
    );
}
