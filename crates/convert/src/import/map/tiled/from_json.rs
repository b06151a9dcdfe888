//! Gives Tiled's JSON the shape of its XML, so that one reader serves both.

use super::node::Element;
use crate::Result;
use crate::import::map::json::{Fields, Json};

/// The lists of objects: the field, the element around them if there is one, and that of each.
const LISTS: [(&str, &str, &str); 11] = [
    ("tilesets", "", "tileset"),
    ("objects", "", "object"),
    ("tiles", "", "tile"),
    ("animation", "animation", "frame"),
    ("wangsets", "wangsets", "wangset"),
    ("colors", "", "wangcolor"),
    ("edgecolors", "", "wangedgecolor"),
    ("cornercolors", "", "wangcornercolor"),
    ("wangtiles", "", "wangtile"),
    ("terrains", "terraintypes", "terrain"),
    ("layers", "", ""),
];
/// The fields that are attributes of a child: its element, and the names in JSON and in XML.
const MOVED: [(&str, &[(&str, &str)]); 2] = [
    (
        "image",
        &[
            ("image", "source"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ],
    ),
    (
        "data",
        &[("encoding", "encoding"), ("compression", "compression")],
    ),
];

pub fn root(fields: &Fields, tag: &str) -> Result<Element> {
    let found: String = fields.or("type", tag.into())?;
    let is_ours = ["layers", "tiles", "image", "object"]
        .iter()
        .any(|name| fields.find(name).is_some());
    if !is_ours || found != tag {
        let cause =
            format!("this is not a Tiled {tag}; save it from Tiled, or use an LDtk project");
        return Err(fields.error(cause));
    }
    element(fields, tag)
}

fn empty(tag: &str, at: Json) -> Element {
    Element {
        tag: tag.into(),
        line: at.place().line,
        ..Element::default()
    }
}

fn element(fields: &Fields, tag: &str) -> Result<Element> {
    let mut own = empty(tag, fields.json);
    for (name, &value) in &fields.all {
        let mut add = |name: &str, value| own.attributes.push((name.into(), value));
        match name.as_str() {
            // Only there is it the class, and not the kind of thing.
            "type" if !matches!(tag, "object" | "tile") => {}
            "data" | "chunks" => {}
            "properties" => own
                .children
                .push(properties(value, fields.object("propertytypes")?)?),
            "text" if tag == "text" => own.texts.push((own.line, value.word()?)),
            "ellipse" | "capsule" | "point" => own
                .children
                .extend(value.parse::<bool>()?.then(|| empty(name, value))),
            "polygon" | "polyline" => {
                let point = |it: &Fields| Ok(format!("{},{} ", it.or("x", 0.0)?, it.or("y", 0.0)?));
                let points = fields
                    .objects(name)?
                    .iter()
                    .map(point)
                    .collect::<Result<_>>()?;
                own.children.push(Element {
                    attributes: vec![("points".into(), points)],
                    ..empty(name, value)
                });
            }
            "wangid" | "terrain" => {
                let word = |number: &i32| {
                    if *number < 0 {
                        String::new()
                    } else {
                        number.to_string()
                    }
                };
                add(
                    name,
                    value
                        .parse::<Vec<i32>>()?
                        .iter()
                        .map(word)
                        .collect::<Vec<_>>()
                        .join(","),
                );
            }
            // Before Tiled 1.2 these had their ids for names.
            "tiles" | "tileproperties" if value.is_object() => {}
            _ if value.is_list() => add_list(fields, name, &mut own)?,
            _ if value.is_object() => own.children.push(element(&value.fields()?, name)?),
            _ => add(name, value.word()?),
        }
    }
    add_old_tiles(fields, &mut own)?;
    let [mut image, mut data] = MOVED.map(|(tag, names)| {
        let moved = names.iter().filter_map(|(old, new)| {
            let (_, value) = own.attributes.iter().find(|(name, _)| name == old)?;
            Some((new.to_string(), value.clone()))
        });
        Element {
            attributes: moved.collect(),
            ..empty(tag, fields.json)
        }
    });
    if let Some(path) = fields.find("image") {
        image.line = path.place().line;
        own.children.push(image);
    }
    if let Some(gids) = fields.find("data") {
        let holder = if tag == "chunk" { &mut own } else { &mut data };
        let text = if gids.is_list() {
            gids.text.trim_matches(['[', ']']).into()
        } else {
            gids.word()?
        };
        holder.texts.push((gids.place().line, text));
    }
    if tag == "layer" {
        data.attributes.push(("encoding".into(), "csv".into()));
        let chunks = fields.objects("chunks")?;
        data.children = chunks
            .iter()
            .map(|it| element(it, "chunk"))
            .collect::<Result<_>>()?;
        own.children.push(data);
    }
    Ok(own)
}

fn add_list(fields: &Fields, name: &str, parent: &mut Element) -> Result<()> {
    let Some(&(_, around, each)) = LISTS.iter().find(|(own, ..)| *own == name) else {
        return Ok(());
    };
    let items = fields.objects(name)?.into_iter().map(|item| match each {
        "" => match item.required::<String>("type")?.as_str() {
            "tilelayer" => element(&item, "layer"),
            kind @ ("objectgroup" | "imagelayer" | "group") => element(&item, kind),
            other => Err(item.error(format!("\"{other}\" is no type of layer"))),
        },
        _ => element(&item, each),
    });
    let children = items.collect::<Result<Vec<_>>>()?;
    match around {
        "" => parent.children.extend(children),
        _ => parent.children.push(Element {
            children,
            ..empty(around, fields.json)
        }),
    }
    Ok(())
}

fn add_old_tiles(tileset: &Fields, parent: &mut Element) -> Result<()> {
    let by_id = |name| {
        tileset
            .find(name)
            .filter(|it| it.is_object())
            .map(Json::fields)
            .transpose()
    };
    let (tiles, values, types) = (
        by_id("tiles")?,
        by_id("tileproperties")?,
        by_id("tilepropertytypes")?,
    );
    let ids: std::collections::BTreeSet<_> = tiles
        .iter()
        .chain(&values)
        .flat_map(|it| it.all.keys())
        .collect();
    for id in ids {
        let of = |all: &Option<Fields<'_>>| all.as_ref().is_some_and(|all| all.find(id).is_some());
        let mut tile = match &tiles {
            Some(all) if of(&tiles) => element(&all.all[id].fields()?, "tile")?,
            _ => empty("tile", tileset.json),
        };
        tile.attributes.push(("id".into(), id.clone()));
        if let Some(values) = values.as_ref().and_then(|all| all.find(id)) {
            let types = types.as_ref().map(|all| all.object(id)).transpose()?;
            tile.children.push(properties(values, types.flatten())?);
        }
        parent.children.push(tile);
    }
    Ok(())
}

/// A list of properties, or the names and values of a class's members. Before Tiled 1.2 all were
/// written in that way, with their `types` apart.
fn properties(all: Json, types: Option<Fields>) -> Result<Element> {
    let mut list = empty("properties", all);
    if all.is_list() {
        for item in all.items()? {
            list.children.push(typed(&item.fields()?, "property")?);
        }
        return Ok(list);
    }
    for (name, value) in all.fields()?.all {
        let kind = types.as_ref().map(|types| types.get(&name)).transpose()?;
        let mut property = property(value, kind.flatten(), "property")?;
        property.attributes.push(("name".into(), name));
        list.children.push(property);
    }
    Ok(list)
}

fn typed(fields: &Fields, tag: &str) -> Result<Element> {
    let value = fields
        .find("value")
        .ok_or_else(|| fields.error("a property has no \"value\""))?;
    let mut own = property(value, fields.get("type")?, tag)?;
    for name in ["name", "propertytype"] {
        own.attributes
            .extend(fields.get(name)?.map(|value| (name.into(), value)));
    }
    Ok(own)
}

fn property(value: Json, kind: Option<String>, tag: &str) -> Result<Element> {
    let mut own = empty(tag, value);
    let plain = match value.text.as_bytes() {
        [b'{', ..] => {
            own.children.push(properties(value, None)?);
            "class"
        }
        [b'[', ..] => {
            let items = value
                .items()?
                .into_iter()
                .map(|item| typed(&item.fields()?, "item"));
            own.children = items.collect::<Result<_>>()?;
            "list"
        }
        [b'"', ..] => "string",
        [b't' | b'f', ..] => "bool",
        _ if value.parse::<i32>().is_ok() => "int",
        _ => "float",
    };
    own.attributes
        .push(("type".into(), kind.unwrap_or(plain.into())));
    if !matches!(plain, "class" | "list") {
        own.attributes.push(("value".into(), value.word()?));
    }
    Ok(own)
}
