//! What a game can ask of a map.

use super::support::{Project, SHEET, drawn, layer, load, png, tmx, with_pack};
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
    let pack = mode13_convert::pack(manifest).unwrap().bytes;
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

#[test]
fn classes_have_the_defaults_of_the_project() {
    let project = Project::new();
    let classes = r##"{"objectTypesFile": "types.xml", "propertyTypes": [
        {"type": "class", "name": "Bat", "members": [
            {"name": "lives", "type": "int", "value": 2},
            {"name": "glow", "type": "color", "value": "#ff102030"},
            {"name": "wind", "type": "class", "propertyType": "Wind", "value": {"speed": 7}}]},
        {"type": "enum", "name": "Way", "values": ["Up"]},
        {"type": "class", "name": "Wind", "members": [
            {"name": "speed", "type": "float", "value": 0.5},
            {"name": "way", "type": "string", "propertyType": "Way", "value": "Up"}]},
        {"type": "class", "name": "Wall", "members": [{"name": "solid", "type": "bool", "value": true}]}
    ]}"##;
    project.write(
        "game.tiled-project",
        format!("\u{feff}{}", classes.replace('\n', "\r\n")),
    );
    project.write("types.xml", "<objecttypes><objecttype name='Old'><property name='age' type='int' default='9'/></objecttype></objecttypes>");
    let wind = "<property name='wind' type='class' propertytype='Wind'/>";
    let body = format!(
        "<properties>{wind}</properties><tileset firstgid='1' tilewidth='8' tileheight='8'><image source='../sheet.png'/>
        <tile id='0' type='Wall'/><tile id='1' type='Bat'><properties><property name='lives' type='int' value='3'/></properties></tile></tileset>
        {}<objectgroup class='Wind'><object id='1' type='Bat'><properties>{wind}<property name='glow' type='color' value=''/></properties></object>
        <object id='2' gid='2'/><object id='3' gid='2' type='Old'/><object id='4' type='Wall' x='20' y='20' width='2' height='2'/></objectgroup>",
        layer("", "", |at| u32::from(at == 1))
    );
    let path = project.write("levels/level.tmx", tmx("", &body));
    let map = load(&path);
    let [own, tile, old] = [1, 2, 3].map(|id| &map.object_by_id(id).unwrap().properties);
    assert_eq!(
        [own, tile, old].map(|bat| bat.int("lives")),
        [2, 3, 3].map(Some)
    );
    assert_eq!(
        [own, tile, old].map(|bat| bat.color("glow")),
        [None, Some([16, 32, 48]), None]
    );
    assert_eq!(
        (own.fixed("wind.speed"), own.text("wind.way")),
        (Some(Fixed::new(7)), Some("Up"))
    );
    assert_eq!(old.int("age"), Some(9));
    assert_eq!(map.properties.fixed("wind.speed"), Some(Fixed::ratio(1, 2)));
    assert_eq!(map.layers[1].properties.text("way"), Some("Up"));
    assert_eq!(
        [(0, 0), (1, 0), (2, 2)].map(|cell| map.flags(cell)),
        [0, 1, 1]
    );

    for (from, to, expected) in [
        ("\"value\": 2", "\"value\" 2", "line 3: not valid JSON"),
        (
            "\"value\": 2",
            "\"value\": \"x\"",
            "line 2: the member \"lives\" of this class is \"x\"",
        ),
        (
            "\"propertyType\": \"Wind\"",
            "\"propertyType\": \"Bat\"",
            "nests more than 16 deep",
        ),
    ] {
        project.write("game.tiled-project", classes.replace(from, to));
        let error = mode13_convert::pack(&path).unwrap_err().to_string();
        assert!(
            error.contains("game.tiled-project: line ") && error.contains(expected),
            "{error}"
        );
    }
}

#[test]
fn terrains_text_styles_and_a_tilesets_properties_reach_the_game() {
    let inside = "<properties><property name='era' value='ice'/></properties>
        <terraintypes><terrain name='Mud'/></terraintypes><tile id='1' terrain=',,0,'/>
        <wangsets><wangset name='Land'><wangcolor name='Sand'/><wangcolor name='Sea'/>
        <wangtile tileid='0' wangid='0,1,0,0,0,0,0,2'/></wangset></wangsets></tileset>";
    let text =
        "<objectgroup><object><text pixelsize='9' halign='right'>Hi</text></object></objectgroup>";
    let body = SHEET.replace("</tileset>", inside) + &layer("", "", |at| at % 3 + 1) + text;
    let map = load(&Project::new().map("", &body));
    let of_tile = |x, name| map.tile_info(0, (x, 0)).unwrap().properties.text(name);
    assert_eq!(
        [
            (0, "Land.top-left"),
            (0, "Land.top"),
            (1, "Terrains.bottom-left"),
            (2, "era")
        ]
        .map(|(x, name)| of_tile(x, name)),
        [Some("Sea"), None, Some("Mud"), Some("ice")]
    );
    let style = &map.objects().next().unwrap().properties;
    assert_eq!(
        (style.int("text.pixelsize"), style.text("text.halign")),
        (Some(9), Some("right"))
    );
}

#[test]
fn an_object_is_drawn_with_its_opacity_and_its_translucent_pixels() {
    let project = Project::new();
    project.write("ghost.png", png(2, 1, &[200, 0, 0, 255, 0, 0, 0, 64]));
    let body = "<tileset firstgid='1'><tile id='0'><image source='ghost.png'/></tile></tileset>
        <objectgroup><object name='a' gid='1' y='1'/><object name='a' gid='1' x='2' y='1' opacity='0.5'/>
        <object name='a' gid='1' x='4' y='1' opacity='0'/></objectgroup>";
    let mut map = load(&project.map("backgroundcolor='#c8c8c8'", body));
    let whole = drawn(&map, (0, 0), 0);
    let expected = [
        [200, 0, 0],
        [150; 3],
        [200, 100, 100],
        [175; 3],
        [200; 3],
        [200; 3],
    ];
    for (&pixel, color) in whole.pixels().iter().zip(expected) {
        let seen = map.palette()[pixel];
        assert!(
            (0..3).all(|at| seen[at].abs_diff(color[at]) <= 4),
            "{seen:?} for {color:?}"
        );
    }
    let ghosts = map.take_objects("a");
    let mut canvas = drawn(&map, (0, 0), 0);
    for ghost in &ghosts {
        map.draw_object(&mut canvas, ghost, ghost.position(), 0);
    }
    assert!(canvas.pixels() == whole.pixels());
}
