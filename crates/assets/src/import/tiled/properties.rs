//! Custom properties, and the collision flags that some of them stand for.

use super::{document::Place, node::Node};
use crate::error::Result;
use mode13_gfx::map::{Properties, Value};
use std::collections::BTreeMap;

/// The name of a class is repeated in that of each member.
const MAX_NAME: usize = 255;
const TYPES: [&str; 9] = [
    "string", "file", "int", "float", "bool", "color", "object", "class", "list",
];
/// The flags of `physics::Tiles`, by the properties that set them.
const SWITCHES: [(&str, u8); 2] = [("solid", 1), ("oneway", 2)];

/// Those of an element, with whichever of `inherited` it lacks.
pub fn read(owner: Node, inherited: &Properties) -> Result<Properties> {
    let mut all = inherited.0.iter().cloned().collect();
    add_members(owner, "", &mut all)?;
    Ok(Properties(all.into_iter().collect()))
}

/// `own`, with whichever of `inherited` it lacks.
pub fn merged(own: &Properties, inherited: &Properties) -> Properties {
    let all: BTreeMap<_, _> = inherited.0.iter().chain(&own.0).cloned().collect();
    Properties(all.into_iter().collect())
}

fn add_members(owner: Node, prefix: &str, all: &mut BTreeMap<String, Value>) -> Result<()> {
    for property in owner
        .all("properties")
        .flat_map(|list| list.all("property"))
    {
        match property.element.verbatim("name") {
            None => return Err(property.error("has no \"name\" attribute")),
            Some(name) if name.len() > MAX_NAME => {
                return Err(property.error(format!("has a name of more than {MAX_NAME} bytes")));
            }
            Some(name) => add(property, format!("{prefix}{name}"), all)?,
        }
    }
    Ok(())
}

fn add(node: Node, name: String, all: &mut BTreeMap<String, Value>) -> Result<()> {
    let text = node
        .element
        .verbatim("value")
        .map_or_else(|| node.text(), String::from);
    let value = match (
        node.choice("type", &TYPES.map(|name| (name, name)))?,
        text.trim(),
    ) {
        ("class", _) => return add_members(node, &format!("{name}."), all),
        ("list", _) => {
            let mut items = node.all("item").enumerate();
            return items.try_for_each(|(index, item)| add(item, format!("{name}.{index}"), all));
        }
        // These name no colour and no object.
        ("color" | "object", "") | ("object", "0") => return Ok(()),
        ("int", _) => Value::Int(node.parse("value", &text)?),
        // Unlike a coordinate, it may be of any size.
        ("float", word) => Value::Float(match word.parse() {
            Ok(number) => number,
            Err(_) => node.parse::<f64>("value", &text)? as f32,
        }),
        ("bool", _) => Value::Bool(node.parse("value", &text)?),
        ("color", _) => Value::Color(node.parse("value", &text)?),
        ("object", _) => Value::Object(node.parse("value", &text)?),
        _ => Value::Text(text),
    };
    all.insert(name, value);
    Ok(())
}

/// The flags that properties turn off, and those that they turn on.
pub fn flags(properties: &Properties, place: &Place) -> Result<(u8, u8)> {
    let (mut off, mut on) = (0, 0);
    for (name, value) in properties.iter() {
        let plain = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let switch = SWITCHES.iter().find(|&&(known, _)| known == plain);
        // Tiled's default type is text, and it once had no other.
        let word = match value {
            Value::Bool(truth) => truth.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Text(text) => text.trim().to_ascii_lowercase(),
            _ => continue,
        };
        match (switch, word.as_str()) {
            (Some((_, flag)), "true" | "1") => on |= flag,
            (Some((_, flag)), "false" | "0") => off |= flag,
            (None, _) if plain == "flags" => match (word.parse::<u8>(), value) {
                (Ok(flags), _) => on |= flags,
                (Err(_), Value::Int(_)) => {
                    let cause = format!("the property \"{name}\" is {word}, but must be 0 to 255");
                    return Err(place.error(cause));
                }
                _ => {}
            },
            _ => {}
        }
    }
    Ok((off, on))
}
