//! Custom properties, and the collision flags that some of them stand for.

use super::place::Place;
use super::tiled::node::{Node, parse};
use crate::error::Result;
use mode13_gfx::map::{Properties, Value};
use std::collections::{BTreeMap, HashMap};

/// The name of a class is repeated in that of each member.
const MAX_NAME: usize = 255;
const TYPES: [&str; 9] = [
    "string", "file", "int", "float", "bool", "color", "object", "class", "list",
];
pub const SOLID: u8 = 1;
/// The flags of `physics::Tiles`, by the properties that set them.
const SWITCHES: [(&str, u8); 2] = [("solid", SOLID), ("oneway", 2)];

/// Properties as a file has them, which is without the members that are left at their defaults.
#[derive(Clone, Default)]
pub struct Written(BTreeMap<String, Entry>);

#[derive(Clone)]
enum Entry {
    /// A colour or an object may be none, which still overrides a default.
    Value(Option<Value>),
    /// Its members follow it, under names that start with its own.
    Class(String),
}

/// The defaults of each class's members.
#[derive(Default)]
pub struct Classes(pub HashMap<String, Properties>);

impl Classes {
    /// The properties of something that has this class.
    pub fn resolve(&self, class: &str, written: &Written) -> Properties {
        let mut all = written.clone();
        let members = written.0.iter().filter_map(|(name, entry)| match entry {
            Entry::Class(class) => Some((format!("{name}."), class.as_str())),
            Entry::Value(_) => None,
        });
        // An outer class comes first, as it may have its own defaults for an inner one.
        for (prefix, class) in [(String::new(), class)].into_iter().chain(members) {
            for (name, value) in self.0.get(class).into_iter().flat_map(Properties::iter) {
                all.set_default(format!("{prefix}{name}"), value.clone());
            }
        }
        all.values()
    }
}

impl Written {
    /// Those of an element.
    pub fn of(owner: Node) -> Result<Self> {
        let mut all = Self::default();
        all.add_members(owner, "")?;
        Ok(all)
    }

    /// These, with whichever of `inherited` they lack.
    pub fn over(&self, inherited: &Self) -> Self {
        let both = inherited.0.iter().chain(&self.0);
        Self(
            both.map(|(name, entry)| (name.clone(), entry.clone()))
                .collect(),
        )
    }

    pub fn values(&self) -> Properties {
        let values = self.0.iter().filter_map(|(name, entry)| match entry {
            Entry::Value(value) => Some((name.clone(), value.clone()?)),
            Entry::Class(_) => None,
        });
        Properties(values.collect())
    }

    pub fn insert(&mut self, name: String, value: Value) {
        self.0.insert(name, Entry::Value(Some(value)));
    }

    pub fn set_default(&mut self, name: String, value: Value) {
        let entry = self
            .0
            .entry(name)
            .or_insert(Entry::Value(Some(value.clone())));
        // JSON leaves out the types of a class's members.
        if let Entry::Value(own) = entry {
            match (&own, value) {
                (Some(Value::Int(number)), Value::Float(_)) => {
                    *own = Some(Value::Float(*number as f32))
                }
                (Some(Value::Text(text)), Value::Color(_)) if let Ok(color) = parse(text) => {
                    *own = Some(Value::Color(color))
                }
                _ => {}
            }
        }
    }

    /// Sets a value of one of Tiled's plain types. The error follows the value's name.
    pub fn set(
        &mut self,
        name: String,
        kind: &str,
        text: String,
    ) -> std::result::Result<(), String> {
        let value = match (kind, text.trim()) {
            ("color" | "object", "") | ("object", "0") => None,
            ("int", _) => Some(Value::Int(parse(&text)?)),
            // Unlike a coordinate, it may be of any size.
            ("float", word) => Some(Value::Float(match word.parse() {
                Ok(number) => number,
                Err(_) => parse::<f64>(&text)? as f32,
            })),
            ("bool", _) => Some(Value::Bool(parse(&text)?)),
            ("color", _) => Some(Value::Color(parse(&text)?)),
            ("object", _) => Some(Value::Object(parse(&text)?)),
            ("string" | "file", _) => Some(Value::Text(text)),
            _ => return Err(format!("has the unknown type \"{kind}\"")),
        };
        self.0.insert(name, Entry::Value(value));
        Ok(())
    }

    fn add_members(&mut self, owner: Node, prefix: &str) -> Result<()> {
        (owner.all("properties")).try_for_each(|list| self.add_all(list, prefix, "value"))
    }

    /// Adds the properties of a list, whose values are in `attribute`.
    pub fn add_all(&mut self, list: Node, prefix: &str, attribute: &str) -> Result<()> {
        for property in list.all("property") {
            match property.verbatim("name") {
                None => return Err(property.error("has no \"name\" attribute")),
                Some(name) if name.len() > MAX_NAME => {
                    return Err(property.error(format!("has a name of more than {MAX_NAME} bytes")));
                }
                Some(name) => self.add(property, format!("{prefix}{name}"), attribute)?,
            }
        }
        Ok(())
    }

    fn add(&mut self, node: Node, name: String, attribute: &str) -> Result<()> {
        match node.choice("type", &TYPES.map(|name| (name, name)))? {
            "class" => {
                let class = node.verbatim("propertytype").unwrap_or("");
                self.0.insert(name.clone(), Entry::Class(class.into()));
                self.add_members(node, &format!("{name}."))
            }
            "list" => (node.all("item").enumerate())
                .try_for_each(|(index, item)| self.add(item, format!("{name}.{index}"), "value")),
            kind => {
                let text = node.verbatim(attribute);
                match text.map_or_else(|| node.text(), String::from) {
                    // An object type leaves out a default that is blank.
                    text if text.is_empty() && attribute != "value" && kind != "string" => Ok(()),
                    text => (self.set(name, kind, text))
                        .map_err(|cause| node.error(format!("{attribute} {cause}"))),
                }
            }
        }
    }
}

/// `own`, with whichever of `inherited` it lacks.
pub fn merged(own: &Properties, inherited: &Properties) -> Properties {
    let all: BTreeMap<_, _> = inherited.0.iter().chain(&own.0).cloned().collect();
    Properties(all.into_iter().collect())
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
