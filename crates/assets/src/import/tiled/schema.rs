//! What each element may hold. The `tiled` crate tells no lines, so all that it would refuse is
//! refused here first, and what people type loosely is written as it expects.

use super::xml::Element;
use crate::Result;

/// No coordinate, size or factor is further from 0 than this.
const MAX_NUMBER: f32 = 1e8;
/// The name of a class is repeated in that of each member.
const MAX_NAME: usize = 255;

#[derive(Clone, Copy)]
enum Type {
    Text,
    Whole(i64, i64),
    Number,
    Switch,
    Bool,
    Color,
    Points,
    Choice(&'static str),
}

use Type::{Bool, Choice, Color, Number, Points, Switch, Text, Whole};

const ID: Type = Whole(0, u32::MAX as i64);
const SIZE: Type = Whole(0, u16::MAX as i64);
const SIDE: Type = Whole(1, u16::MAX as i64);
const OFFSET: Type = Whole(i16::MIN as i64, i16::MAX as i64);
const ALIGNMENTS: &str =
    "unspecified topleft top topright left center right bottomleft bottom bottomright";

/// The children that are kept, and the attributes that must be there.
fn outline(element: &str) -> (&'static str, &'static str) {
    match element {
        "map" => (
            "properties tileset layer objectgroup imagelayer group",
            "width height tilewidth tileheight",
        ),
        "group" => ("properties layer objectgroup imagelayer group", ""),
        "template" => ("tileset object", ""),
        "tileset" => ("image tileoffset tile", ""),
        "tile" => ("properties image animation", "id"),
        "animation" => ("frame", ""),
        "frame" => ("", "tileid duration"),
        "layer" => ("properties data", ""),
        "imagelayer" => ("properties image", ""),
        "objectgroup" => ("properties object", ""),
        "object" => ("properties ellipse capsule point polygon polyline text", ""),
        "polygon" | "polyline" => ("", "points"),
        "properties" => ("property", ""),
        "property" => ("properties item", "name"),
        "item" => ("properties item", ""),
        _ => ("", ""),
    }
}

/// `None` for an attribute that nothing reads.
fn type_of(element: &str, attribute: &str) -> Option<Type> {
    let is_layer = matches!(element, "layer" | "objectgroup" | "imagelayer" | "group");
    Some(match (element, attribute) {
        (_, "name" | "type" | "class" | "source" | "template" | "value" | "orientation") => Text,
        (_, "visible" | "infinite" | "repeatx" | "repeaty") => Switch,
        (_, "backgroundcolor" | "tintcolor" | "trans") => Color,
        (_, "opacity" | "offsetx" | "offsety" | "parallaxx" | "parallaxy") if is_layer => Number,
        ("map", "tilewidth" | "tileheight") => SIDE,
        ("map", "parallaxoriginx" | "parallaxoriginy") => Number,
        ("map" | "layer" | "image" | "tile", "width" | "height") => SIZE,
        ("tileset", "tilewidth" | "tileheight" | "spacing" | "margin") => SIZE,
        ("tileset", "firstgid") => Whole(1, (1 << 28) - 1),
        ("tileset", "objectalignment") => Choice(ALIGNMENTS),
        ("tileset", "tilerendersize") => Choice("tile grid"),
        ("tileset", "fillmode") => Choice("stretch preserve-aspect-fit"),
        ("tileoffset" | "imagelayer", "x" | "y") => OFFSET,
        ("tile", "x" | "y") => SIZE,
        ("tile" | "object", "id") | ("object", "gid") | ("frame", "tileid" | "duration") => ID,
        ("objectgroup", "draworder") => Choice("topdown index"),
        ("object", "x" | "y" | "width" | "height" | "rotation") => Number,
        ("polygon" | "polyline", "points") => Points,
        _ => return None,
    })
}

impl Type {
    /// The value as Tiled writes it. The error says what is expected.
    fn clean(self, value: &str) -> std::result::Result<String, String> {
        let word = value.trim().to_ascii_lowercase();
        let number = |text: &str| text.parse::<f32>().is_ok_and(|it| it.abs() <= MAX_NUMBER);
        let truth = match word.as_str() {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        };
        match self {
            Text => Ok(value.into()),
            Whole(low, high) => match word.parse::<i64>() {
                Ok(whole) if (low..=high).contains(&whole) => Ok(whole.to_string()),
                _ => Err(format!("a whole number from {low} to {high}")),
            },
            Number => Some(word.replace(',', "."))
                .filter(|it| number(it))
                .ok_or_else(|| format!("a number from -{MAX_NUMBER} to {MAX_NUMBER}")),
            Switch => (truth.map(|it| u8::from(it).to_string())).ok_or_else(|| "0 or 1".into()),
            Bool => (truth.map(|it| it.to_string())).ok_or_else(|| "true or false".into()),
            Color => match word.parse::<tiled::Color>() {
                Ok(_) => Ok(word),
                Err(()) => Err("a colour as #RRGGBB or #AARRGGBB".into()),
            },
            Points => {
                let pairs: Vec<_> = word.split_whitespace().collect();
                let is_point = |it: &&str| {
                    it.split_once(',')
                        .is_some_and(|it| number(it.0) && number(it.1))
                };
                match !pairs.is_empty() && pairs.iter().all(is_point) {
                    true => Ok(pairs.join(" ")),
                    false => Err("points such as \"0,0 16,8\"".into()),
                }
            }
            Choice(choices) if choices.split(' ').any(|it| it == word) => Ok(word),
            Choice(choices) => Err(format!("one of: {}", choices.replace(' ', ", "))),
        }
    }
}

/// Checks an element and all within it, and takes out what nothing reads.
pub fn clean(element: &mut Element) -> Result<()> {
    let (children, required) = outline(&element.name);
    for name in required.split_whitespace() {
        element.required(name)?;
    }
    for (name, value) in std::mem::take(&mut element.attributes) {
        if let Some(kind) = type_of(&element.name, &name) {
            let value = cleaned(element, &name, &value, kind)?;
            // Tiled 1.9 alone wrote "class" for the type of an object or a tile.
            element.set(if name == "class" { "type" } else { &name }, value);
        }
    }
    let is_kept = |child: &Element| children.split(' ').any(|it| it == child.name);
    element.children.retain(|it| is_kept(it) && !is_unset(it));
    if matches!(element.name.as_str(), "property" | "item") {
        clean_value(element)?;
    }
    let mut children = element.children.iter_mut().filter(|it| it.name != "data");
    children.try_for_each(clean)
}

fn cleaned(element: &Element, name: &str, value: &str, kind: Type) -> Result<String> {
    let wrong = |wanted| element.error(format!("{name} is \"{value}\", but must be {wanted}"));
    kind.clean(value).map_err(wrong)
}

/// Whether it is a property that names no colour or no object.
fn is_unset(property: &Element) -> bool {
    let value = property.get("value").unwrap_or(&property.text).trim();
    property.name == "property"
        && matches!(
            (property.get("type"), value),
            (Some("color" | "object"), "") | (Some("object"), "0")
        )
}

fn clean_value(property: &mut Element) -> Result<()> {
    if property.get("name").is_some_and(|it| it.len() > MAX_NAME) {
        return Err(property.error(format!("has a name of more than {MAX_NAME} bytes")));
    }
    let types = Choice("string file int float bool color object class list");
    let kind = cleaned(
        property,
        "type",
        property.get("type").unwrap_or("string"),
        types,
    )?;
    property.set("type", &kind);
    let kind = match kind.as_str() {
        "class" | "list" => return Ok(()),
        "int" => Whole(i32::MIN.into(), i32::MAX.into()),
        "float"
            if property
                .get("value")
                .is_some_and(|it| it.parse::<f32>().is_ok()) =>
        {
            Text
        }
        "float" => Number,
        "bool" => Bool,
        "color" => Color,
        "object" => ID,
        _ => Text,
    };
    let text = std::mem::take(&mut property.text);
    let value = cleaned(
        property,
        "value",
        property.get("value").unwrap_or(&text),
        kind,
    )?;
    property.set("value", value);
    Ok(())
}
