//! Tiled's JSON gives what its XML does.

use super::support::{Project, drawn, layer, load, tmx};
use mode13::map::Map;

const SET: &str = r#"{"type": "tileset", "name": "sheet", "tilewidth": 8, "tileheight": 8,
 "image": "sheet.png", "imagewidth": 32, "imageheight": 24, "tileoffset": {"x": 1, "y": 2},
 "tiles": [{"id": 0, "type": "door", "animation": [{"tileid": 3, "duration": 50}, {"tileid": 4, "duration": 50}],
   "objectgroup": {"type": "objectgroup", "objects": [{"x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 8}, {"x": 0, "y": 8}]}]}}],
 "wangsets": [{"name": "Land", "colors": [{"name": "sand"}], "wangtiles": [{"tileid": 1, "wangid": [0, 1, 0, 0, 0, 0, 0, 0]}]}]}"#;
const MAP: &str = r#"{"type": "map", "orientation": "orthogonal", "width": 6, "height": 4, "tilewidth": 8, "tileheight": 8,
 "tilesets": [{"firstgid": 1, "source": "set.tsj"}],
 "properties": [{"name": "wind", "type": "class", "value": {"speed": 2.5, "gusts": 3}}],
 "layers": [{"type": "group", "offsetx": 3, "layers": [{"type": "tilelayer", "name": "ground", "width": 6, "height": 4,
   "data": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}]},
  {"type": "imagelayer", "image": "odd.png", "opacity": 0.5},
  {"type": "objectgroup", "objects": [{"id": 1, "type": "pond", "x": 1, "y": 2, "width": 9, "height": 5, "ellipse": true},
   {"id": 2, "x": 1, "y": 3, "text": {"text": "a < b", "bold": true}}, {"id": 3, "x": 20, "y": 20, "template": "bat.tj"}]}]}"#;

#[test]
fn a_map_with_its_tileset_and_template_is_the_same_in_both() {
    let project = Project::new();
    project.write("set.tsj", SET);
    project.write("bat.tj", r#"{"type": "template", "tileset": {"firstgid": 5, "source": "set.tsj"}, "object": {"name": "bat", "gid": 7}}"#);
    let json = load(&project.write(
        "level.tmj",
        format!("\u{feff}{}", MAP.replace('\n', "\r\n")),
    ));
    let body = format!(
        "<properties><property name='wind' type='class'><properties><property name='speed' type='float' value='2.5'/>
         <property name='gusts' type='int' value='3'/></properties></property></properties>
         <tileset firstgid='1' name='sheet' tilewidth='8' tileheight='8'><image source='sheet.png'/><tileoffset x='1' y='2'/>
         <tile id='0' type='door'><animation><frame tileid='3' duration='50'/><frame tileid='4' duration='50'/></animation>
         <objectgroup><object><polygon points='0,0 8,8 0,8'/></object></objectgroup></tile>
         <wangsets><wangset name='Land'><wangcolor name='sand'/><wangtile tileid='1' wangid='0,1,0,0,0,0,0,0'/></wangset></wangsets></tileset>
         <group offsetx='3'>{}</group><imagelayer opacity='0.5'><image source='odd.png'/></imagelayer>
         <objectgroup><object id='1' type='pond' x='1' y='2' width='9' height='5'><ellipse/></object>
         <object id='2' x='1' y='3'><text bold='1'>a &lt; b</text></object><object id='3' name='bat' gid='3' x='20' y='20'/></objectgroup>",
        layer("name='ground'", "", |at| at % 12)
    );
    let xml = load(&project.write("level.tmx", tmx("", &body)));
    let said = |map: &Map| {
        let objects: Vec<_> = map
            .objects()
            .map(|it| {
                format!(
                    "{:?}",
                    (&it.name, &it.class, it.area, &it.shape, &it.properties)
                )
            })
            .collect();
        let tiles = [1, 2].map(|column| {
            (
                map.tile_info(0, (column, 0)).cloned(),
                map.tile_shapes(map.tile(0, (column, 0))).len(),
            )
        });
        (
            map.properties.clone(),
            objects,
            tiles,
            drawn(map, (0, 0), 60).pixels().to_vec(),
        )
    };
    assert!(said(&json) == said(&xml));
    assert_eq!(
        (json.objects().count(), json.properties.int("wind.gusts")),
        (3, Some(3))
    );
}

#[test]
fn errors_have_their_lines() {
    let project = Project::new();
    project.write("set.tsj", SET);
    for (from, to, message) in [
        (
            "\"offsetx\": 3",
            "\"offsetx\" 3",
            "line 4: not valid JSON: expected `:`",
        ),
        ("11]", "x]", "line 6: not valid JSON"),
        ("11]", "-1]", "line 6: \"-1\" is not the number of a tile"),
        (
            "0.5",
            "\"half\"",
            "line 7: <imagelayer> opacity is \"half\"",
        ),
    ] {
        let error =
            mode13_convert::pack(project.write("level.tmj", MAP.replace(from, to))).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
