//! Custom properties, and the collision flags that some of them stand for.

use super::xml::Place;
use crate::Result;
use mode13_formats::asset::map::{Properties, Value};
use std::collections::BTreeMap;
use tiled::{Color, PropertyValue};

/// The flags of `physics::Tiles`, by the properties that set them.
const SWITCHES: [(&str, u8); 2] = [("solid", 1), ("oneway", 2)];

/// `own`, with whichever of `inherited` it lacks.
pub fn convert(own: &tiled::Properties, inherited: &Properties) -> Properties {
    let mut all = inherited.iter().cloned().collect();
    let mut own: Vec<_> = own.iter().collect();
    own.sort_by_key(|it| it.0);
    for (name, value) in own {
        flatten(name.clone(), value, &mut all);
    }
    all.into_iter().collect()
}

fn flatten(name: String, value: &PropertyValue, all: &mut BTreeMap<String, Value>) {
    let value = match value {
        PropertyValue::BoolValue(it) => Value::Bool(*it),
        PropertyValue::FloatValue(it) => Value::Float(*it),
        PropertyValue::IntValue(it) => Value::Int(*it),
        PropertyValue::ColorValue(it) => Value::Color(rgba(*it)),
        PropertyValue::StringValue(it) | PropertyValue::FileValue(it) => Value::Text(it.clone()),
        PropertyValue::ObjectValue(it) => Value::Object(*it),
        PropertyValue::ListValue(items) => {
            let items = items.iter().enumerate();
            return items.for_each(|(index, it)| flatten(format!("{name}.{index}"), it, all));
        }
        PropertyValue::ClassValue { properties, .. } => {
            let members = properties.iter();
            return members.for_each(|(member, it)| flatten(format!("{name}.{member}"), it, all));
        }
    };
    all.insert(name, value);
}

/// Roughly what they take when stored.
pub fn bytes(properties: &Properties) -> usize {
    let each = properties.iter().map(|(name, value)| match value {
        Value::Text(text) => name.len() + text.len(),
        _ => name.len(),
    });
    each.sum::<usize>() + size_of_val(&properties[..])
}

pub fn rgba(color: Color) -> [u8; 4] {
    [color.red, color.green, color.blue, color.alpha]
}

/// The flags that properties turn off, and those that they turn on.
pub fn flags(properties: &Properties, place: &Place) -> Result<(u8, u8)> {
    let (mut off, mut on) = (0, 0);
    for (name, value) in properties {
        let plain = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let switch = SWITCHES.iter().find(|it| it.0 == plain);
        // Tiled's default type is text, and it once had no other.
        let word = match value {
            Value::Bool(it) => it.to_string(),
            Value::Int(it) => it.to_string(),
            Value::Text(it) => it.trim().to_ascii_lowercase(),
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
