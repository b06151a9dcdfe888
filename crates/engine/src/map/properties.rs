use crate::math::Fixed;
use alloc::{string::String, vec::Vec};
use mode13_formats::asset::map::Value;
use mode13_gfx::Rgb;

/// The custom properties of a map, layer, object or tile.
///
/// Names match in any letter case. A member of a class is named as `outer.member`, and an item of a
/// list as `list.0`. Each getter gives `None` if there is no such property of its type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(super) Vec<(String, Value)>);

impl Properties {
    /// A property of any type.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let exact = self.iter().find(|it| it.0 == name);
        let found = exact.or_else(|| self.iter().find(|it| it.0.eq_ignore_ascii_case(name)));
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

    /// The id of an `object`, for [`Map::object_by_id`](super::Map::object_by_id).
    pub fn object(&self, name: &str) -> Option<u32> {
        match self.get(name)? {
            Value::Object(id) => Some(*id),
            _ => None,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let text = |value: &Value| match value {
            Value::Text(text) => text.len(),
            _ => 0,
        };
        let texts: usize = self.iter().map(|it| it.0.len() + text(it.1)).sum();
        size_of_val(&self.0[..]) + texts
    }
}

/// Whether something with this name and class is what a game asks for.
pub(super) fn answers_to(wanted: &str, name: &str, class: &str) -> bool {
    name.eq_ignore_ascii_case(wanted) || !class.is_empty() && class.eq_ignore_ascii_case(wanted)
}
