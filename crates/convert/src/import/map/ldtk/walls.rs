//! LDtk has no notion of what is solid, so the manifest names it.

use crate::import::map::properties::Written;
use crate::options::Options;
use mode13_gfx::map::Value;

/// Each attribute, which is also the property that it sets, and the names that it has by default.
const KINDS: [(&str, &str); 2] = [
    ("solid", "solid, wall, walls, collision, collisions"),
    ("one-way", "one_way, oneway"),
];

/// The property, the name, and whether the manifest gave that.
pub struct Walls(Vec<(&'static str, String, bool)>);

impl Walls {
    pub fn of(options: &Options) -> Self {
        let names = KINDS.into_iter().flat_map(|(kind, usual)| {
            let given = options.text(kind);
            let names = given.unwrap_or(usual).split([',', ' ']);
            let names = names.filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"));
            names.map(move |name| (kind, name.into(), given.is_some()))
        });
        Self(names.collect())
    }

    /// Makes a wall of something that goes by this name, if it is one.
    pub fn mark(&self, name: &str, properties: &mut Written) {
        for (kind, ..) in self
            .0
            .iter()
            .filter(|(_, own, _)| own.eq_ignore_ascii_case(name))
        {
            properties.set_default(kind.to_string(), Value::Bool(true));
        }
    }

    /// The error is a cause.
    pub fn check(&self, known: &[String]) -> Result<(), String> {
        let is_known = |name: &str| known.iter().any(|own| own.eq_ignore_ascii_case(name));
        match self
            .0
            .iter()
            .find(|(_, name, is_given)| *is_given && !is_known(name))
        {
            Some((kind, name, _)) => Err(format!(
                "{kind} names \"{name}\", but the project has only {}",
                known.join(", ")
            )),
            None => Ok(()),
        }
    }
}
