//! The fields of levels and entities, as properties.

use super::{Project, entities::Ids};
use crate::Result;
use crate::import::map::json::{Fields, Json};
use crate::import::map::properties::Written;
use mode13_gfx::map::Value;

impl Project<'_> {
    /// `grid` is the pixels of a cell, in which points are counted.
    pub(super) fn add_fields(
        &self,
        owner: &Fields,
        grid: f64,
        ids: &Ids,
        all: &mut Written,
    ) -> Result<()> {
        for field in owner.objects("fieldInstances")? {
            let (name, kind): (String, String) =
                (field.required("__identifier")?, field.required("__type")?);
            let kind = kind.trim_start_matches("Array<").trim_end_matches('>');
            let values = match field.find("__value") {
                Some(list) if list.is_list() => (0..)
                    .map(|at| format!("{name}.{at}"))
                    .zip(list.items()?)
                    .collect(),
                only => Vec::from_iter(only.map(|value| (name, value))),
            };
            for (name, value) in values.into_iter().filter(|(_, value)| !value.is_null()) {
                match value.is_object() {
                    true => self.add_members(&name, &value.fields()?, (grid, ids), all)?,
                    false => add_plain(name, kind, value, all)?,
                }
            }
        }
        Ok(())
    }

    /// Those of a point, a reference or a tile.
    fn add_members(
        &self,
        name: &str,
        value: &Fields,
        (grid, ids): (f64, &Ids),
        all: &mut Written,
    ) -> Result<()> {
        if let Some(iid) = value.get::<String>("entityIid")? {
            if let Some(&id) = ids.get(&iid) {
                all.insert(name.into(), Value::Object(id));
            }
            if let Some(level) = self.level_of(value)? {
                all.insert(format!("{name}.level"), level);
            }
            all.insert(format!("{name}.iid"), Value::Text(iid));
            return Ok(());
        }
        for (member, number) in &value.all {
            let (member, unit) = match member.as_str() {
                "cx" => ("x", grid),
                "cy" => ("y", grid),
                "x" | "y" => (member.as_str(), 1.0),
                "w" => ("width", 1.0),
                "h" => ("height", 1.0),
                _ => continue,
            };
            all.insert(
                format!("{name}.{member}"),
                Value::Int((number.parse::<f64>()? * unit) as i32),
            );
        }
        Ok(())
    }
}

fn add_plain(name: String, kind: &str, value: Json, all: &mut Written) -> Result<()> {
    let kind = match kind {
        "Int" => "int",
        "Float" => "float",
        "Bool" => "bool",
        "Color" => "color",
        _ => "string",
    };
    let wrong = |cause| value.place().error(format!("the field \"{name}\" {cause}"));
    all.set(name.clone(), kind, value.word()?).map_err(wrong)
}
