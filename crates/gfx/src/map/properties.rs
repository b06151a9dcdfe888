use crate::palette::Rgb;
use alloc::{string::String, vec::Vec};
use mode13_core::math::Fixed;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// Text, or a file's path as it was written.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// The id of an object.
    Object(u32),
}

/// The custom properties of a map, layer, object or tile.
///
/// Names match in any letter case. A member of a class is named as `outer.member`, and an item of a
/// list as `list.0`. Each getter gives `None` if there is no such property of its type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(#[doc(hidden)] pub Vec<(String, Value)>);

impl Properties {
    /// A property of any type.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let exact = self.iter().find(|&(own, _)| own == name);
        let found = exact.or_else(|| self.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)));
        found.map(|(_, value)| value)
    }

    /// Each name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// A `bool`.
    pub fn bool(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Value::Bool(value) => Some(*value),
            _ => None,
        }
    }

    /// An `int`.
    pub fn int(&self, name: &str) -> Option<i32> {
        match self.get(name)? {
            Value::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// A `float` or an `int`. It takes slow arithmetic, so read it once and not in each frame.
    pub fn fixed(&self, name: &str) -> Option<Fixed> {
        match self.get(name)? {
            Value::Float(value) => {
                let parts = value * Fixed::ONE.0 as f32;
                Some(Fixed((parts + 0.5_f32.copysign(parts)) as i32))
            }
            Value::Int(value) => Some(Fixed(value.saturating_mul(Fixed::ONE.0))),
            _ => None,
        }
    }

    /// A `string`, or the path of a `file`.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::Text(value) => Some(value),
            _ => None,
        }
    }

    /// A `color`, without its alpha.
    pub fn color(&self, name: &str) -> Option<Rgb> {
        match *self.get(name)? {
            Value::Color([red, green, blue, _]) => Some([red, green, blue]),
            _ => None,
        }
    }

    /// The id of an `object`, for [`Map::object_by_id`](crate::map::Map::object_by_id).
    pub fn object(&self, name: &str) -> Option<u32> {
        match self.get(name)? {
            Value::Object(id) => Some(*id),
            _ => None,
        }
    }

    /// Roughly what they take of the heap.
    pub fn heap_bytes(&self) -> usize {
        let text = |value: &Value| match value {
            Value::Text(text) => text.len(),
            _ => 0,
        };
        let texts: usize = self
            .iter()
            .map(|(name, value)| name.len() + text(value))
            .sum();
        size_of_val(&self.0[..]) + texts
    }
}

/// Whether something with this name and class is what a game asks for.
pub(super) fn answers_to(wanted: &str, name: &str, class: &str) -> bool {
    name.eq_ignore_ascii_case(wanted) || !class.is_empty() && class.eq_ignore_ascii_case(wanted)
}
