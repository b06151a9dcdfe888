//! The collision that tiles' shapes and solid objects make.

use super::document::{Object, Pair, Tile};
use super::place::{Budget, Place};
use super::properties::{self, SOLID};
use super::{outline::Outline, pose::Pose};
use crate::error::Result;
use mode13_gfx::Rect;
use mode13_gfx::map::{BoxNode, Properties};

/// The boxes of a tile's shapes and their flags; `None` if it has no shape that covers anything.
/// `owner` has the properties of the tile, or of the object that shows it.
pub fn of_tile(
    tile: &Tile,
    owner: &Properties,
    placed: impl Fn(Pair) -> Pair,
    budget: &mut Budget,
) -> Result<Option<Vec<(Rect, u8)>>> {
    let mut all = None;
    for (shape, place) in &tile.shapes {
        if let Some(outline) = Outline::of(shape) {
            let properties = properties::merged(&shape.properties, owner);
            let flags = match properties::flags(&properties, place)? {
                (off, 0) => SOLID & !off,
                (_, on) => on,
            };
            let boxes = outline.map(&placed).boxes(budget, place)?;
            all.get_or_insert_with(Vec::new)
                .extend(boxes.into_iter().map(|area| (area, flags)));
        }
    }
    Ok(all)
}

/// How a tile object shows its tile: the pose, the picture's size and where the pose's box is.
pub type Placement = (Pose, (u16, u16), Pair);

/// The boxes of an object whose layer has these properties and this offset.
pub fn of_object(
    (object, place): &(Object, Place),
    placement: Option<Placement>,
    (layer, offset): (&Properties, Pair),
    budget: &mut Budget,
) -> Result<Vec<(Rect, u8)>> {
    let (mut shaped, mut outline) = (None, None);
    if let Some(((pose, picture, corner), (tileset, id))) = placement.zip(object.tile.as_ref()) {
        let placed = |point| {
            let (x, y) = pose.place(point, picture);
            (corner.0 + x, corner.1 + y)
        };
        shaped = of_tile(tileset.tile(*id), &object.properties, placed, budget)?;
        outline = Some(Outline::rectangle((picture.0.into(), picture.1.into())).map(placed));
    } else if let Some(own) = Outline::of(object) {
        outline = Some(own.map(|(x, y)| (x + offset.0, y + offset.1)));
    }
    let Some(outline) = outline else {
        return Ok(Vec::new());
    };
    let (layer_off, layer_on) = properties::flags(layer, place)?;
    let (off, on) = properties::flags(&object.properties, place)?;
    let (own_off, _) = properties::flags(&object.written.values(), place)?;
    let in_layer = |flags: u8| (flags | layer_on & !off) & !layer_off & !own_off;
    let mut boxes = match shaped {
        Some(boxes) => boxes,
        None if in_layer(on) == 0 => Vec::new(),
        None => (outline
            .boxes(budget, place)?
            .into_iter()
            .map(|area| (area, on)))
        .collect(),
    };
    boxes.retain_mut(|(_, flags)| {
        *flags = in_layer(*flags);
        *flags != 0
    });
    Ok(boxes)
}

/// Appends boxes with a hierarchy of their bounds, so that a search looks at few of them.
pub fn add_hierarchy(boxes: &mut [BoxNode], nodes: &mut Vec<BoxNode>) {
    const MOST_UNSORTED: usize = 4;
    let Some(area) = boxes.iter().map(|node| node.area).reduce(Rect::union) else {
        return;
    };
    let at = nodes.len();
    nodes.push(BoxNode {
        area,
        ..BoxNode::default()
    });
    if boxes.len() <= MOST_UNSORTED {
        nodes.extend_from_slice(boxes);
    } else {
        boxes.sort_by_key(|BoxNode { area: own, .. }| match area.width > area.height {
            true => own.x + own.width / 2,
            false => own.y + own.height / 2,
        });
        let (first, second) = boxes.split_at_mut(boxes.len() / 2);
        add_hierarchy(first, nodes);
        add_hierarchy(second, nodes);
    }
    nodes[at].descendants = (nodes.len() - at - 1) as u32;
}
