//! LDtk projects.

use super::support::{Project, SHEET, drawn, layer, load, with_pack};
use mode13::gfx::{Point, Rect};
use mode13::map::Map;

const PROJECT: &str = r##"{"jsonVersion": "1.5.3", "defs": {
 "tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 8,
   "enumTags": [{"enumValueId": "Lava", "tileIds": [1]}], "customData": [{"tileId": 1, "data": "hot"}]}],
 "entities": [{"uid": 2, "identifier": "Door", "tileRenderMode": "Repeat"}],
 "layers": [{"uid": 3, "identifier": "Things"}, {"uid": 4, "identifier": "Ground", "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}],
   "intGridValues": [{"value": 1, "identifier": "dirt", "color": "#804000", "groupUid": 1}, {"value": 5, "identifier": "ladder", "color": "#00FF00"}]}]},
 "levels": [{"identifier": "Cave", "iid": "c", "pxWid": 48, "pxHei": 32, "worldX": 96, "__neighbours": [{"levelIid": "h", "dir": "w"}],
   "fieldInstances": [{"__identifier": "music", "__type": "LocalEnum.Tune", "__value": "Slow"}], "layerInstances": [
  {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "layerDefUid": 3, "entityInstances": [
   {"__identifier": "Door", "iid": "d", "defUid": 2, "px": [32, 32], "__pivot": [0.5, 1], "width": 16, "height": 8,
    "__tile": {"tilesetUid": 1, "x": 0, "y": 8, "w": 8, "h": 8}, "fieldInstances": [
     {"__identifier": "key", "__type": "EntityRef", "__value": {"entityIid": "d", "levelIid": "c"}},
     {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 2, "cy": 3}]}, {"__identifier": "none", "__type": "Int", "__value": null}]}]},
  {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "layerDefUid": 4, "__tilesetDefUid": 1, "intGridCsv": [1, 0, 5, 0, 0, 0]},
  {"__identifier": "Art", "__type": "Tiles", "__gridSize": 8, "layerDefUid": 3, "__tilesetDefUid": 1, "gridTiles": [
   {"px": [0, 0], "src": [8, 0], "f": 1}, {"px": [8, 0], "src": [8, 0]}, {"px": [8, 0], "src": [16, 0], "f": 2}, {"px": [19, 5], "src": [0, 0]}]}]},
  {"identifier": "Hall", "iid": "h", "externalRelPath": "levels/Hall.ldtkl"}]}"##;

fn level(project: &Project, text: &str, attributes: &str, name: &str) -> Result<Map, String> {
    project.write("world.ldtk", text);
    project.write(
        "levels/Hall.ldtkl",
        r#"{"identifier": "Hall", "pxWid": 20, "pxHei": 16}"#,
    );
    let manifest =
        format!("<resources><map name='world' path='world.ldtk' {attributes}/></resources>");
    let pack =
        mode13_convert::pack(project.write("RES.XML", manifest)).map_err(|it| it.to_string())?;
    Ok(Map::clone(
        &with_pack(pack.bytes, |resources| resources.map(name)).unwrap(),
    ))
}

#[test]
fn stacked_and_loose_tiles_look_as_they_were_placed() {
    let project = Project::new();
    let map = level(&project, PROJECT, "", "world.Cave").unwrap();
    let same = [
        SHEET,
        &layer("", "", |at| {
            *[2 | 1 << 31, 2].get(at as usize).unwrap_or(&0)
        }),
        &layer("", "", |at| u32::from(at == 1) * (3 | 1 << 30)),
        &layer("offsetx='19' offsety='5'", "", |at| u32::from(at == 0)),
        &layer("", "", |at| u32::from(at == 21 || at == 22) * 5),
    ];
    let colors = |map: &Map| {
        drawn(map, (0, 0), 0)
            .pixels()
            .iter()
            .map(|&it| (it != 0).then(|| map.palette()[it]))
            .collect::<Vec<_>>()
    };
    assert!(colors(&map) == colors(&load(&project.map("", &same.concat()))));
    for column in 0..2 {
        let tile = map.tile_info(0, (column, 0)).unwrap();
        assert_eq!(
            (&*tile.class, tile.properties.text("data")),
            ("Lava", Some("hot"))
        );
    }
}

#[test]
fn values_entities_and_fields_reach_the_game() {
    let project = Project::new();
    let map = level(&project, PROJECT, "level='cave'", "world").unwrap();
    let ladder = map
        .tile_info(map.layer_index("Ground").unwrap(), (5, 1))
        .unwrap();
    assert_eq!((ladder.id, &*ladder.class), (5, "ladder"));
    let texts = ["music", "neighbours.0.level"].map(|name| map.properties.text(name));
    assert_eq!(
        (texts, map.properties.int("world.x")),
        ([Some("Slow"), Some("Hall")], Some(96))
    );
    let door = map.object("Door").unwrap();
    assert_eq!(
        (door.area, door.properties.object("key")),
        (Rect::new(24, 24, 16, 8), Some(door.id))
    );
    assert_eq!(
        [door.properties.int("path.0.y"), door.properties.int("none")],
        [Some(24), None]
    );
    assert_eq!(
        level(&project, PROJECT, "", "world.Hall")
            .unwrap()
            .columns(),
        2
    );
}

#[test]
fn walls_go_by_their_names() {
    let project = Project::new();
    for (attributes, expected) in [
        ("", [1, 0, 0, 0]),
        ("solid='Door, lava' one-way='ladder'", [0, 1, 2, 1]),
    ] {
        let map = level(&project, PROJECT, attributes, "world.Cave").unwrap();
        let places = [(15, 15), (3, 3), (40, 8), (30, 28)].map(Point::from);
        let mut flags = places.map(|at| map.flags_in(Rect::new(at.x, at.y, 1, 1)));
        flags[1] &= !flags[0];
        assert_eq!(flags, expected);
    }
}

#[test]
fn faults_are_explained() {
    let project = Project::new();
    for (from, to, attributes, message) in [
        (
            "",
            "",
            "level='Attic'",
            "there is no level \"Attic\", only Cave, Hall",
        ),
        (
            "",
            "",
            "solid='dirty'",
            "solid names \"dirty\", but the project has only Things, Ground, dirt",
        ),
        (
            "[19, 5]",
            "[19]",
            "",
            "world.ldtk: line 16: invalid length 1",
        ),
        (
            "sheet.png",
            "gone.png",
            "",
            "line 2: the image \"gone.png\": file not found",
        ),
        ("1.5.3", "0.5.0", "", "save it with LDtk 1.0 or later"),
    ] {
        let error = level(&project, &PROJECT.replace(from, to), attributes, "")
            .err()
            .unwrap();
        assert!(error.contains(message), "{error}");
    }
    let garbled = test_inputs::mutations(PROJECT.as_bytes(), 300);
    assert!(
        garbled
            .filter(|file| mode13_convert::pack(project.write("world.ldtk", file)).is_err())
            .count()
            > 100
    );
}
