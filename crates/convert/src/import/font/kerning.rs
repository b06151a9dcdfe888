//! The kerning of a TrueType or OpenType font.

use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, Tag};
use std::collections::{BTreeMap, BTreeSet};

/// The pairs grow with the square of this.
const MAX_KERNED: usize = 1024;

/// The whole pixels to add between each two characters. `scale` is the pixels of a font unit.
pub fn pairs(
    font: &FontRef,
    characters: &[(char, GlyphId)],
    scale: f32,
) -> BTreeMap<(char, char), i16> {
    let characters = &characters[..characters.len().min(MAX_KERNED)];
    let lookups = lookups(font).unwrap_or_default();
    // The older table counts only without the newer.
    let old = font
        .kern()
        .into_iter()
        .filter(|_| lookups.is_empty())
        .flat_map(|it| it.subtables())
        .flatten();
    let old: Vec<_> = old
        .filter(|it| it.is_horizontal() && !it.is_cross_stream())
        .flat_map(|it| it.kind())
        .collect();
    let mut pairs = BTreeMap::new();
    for &(first, left) in characters {
        for &(second, right) in characters {
            let new = lookups
                .iter()
                .filter_map(|tables| tables.iter().find_map(|it| adjustment(it, left, right)));
            let old = old.iter().filter_map(|table| match table {
                SubtableKind::Format0(table) => table.kerning(left, right),
                SubtableKind::Format2(table) => table.kerning(left, right),
                SubtableKind::Format3(table) => table.kerning(left, right),
                SubtableKind::Format1(_) => None,
            });
            let pixels = (new.map(i32::from).chain(old).sum::<i32>() as f32 * scale).round() as i16;
            if pixels != 0 {
                pairs.insert((first, second), pixels);
            }
        }
    }
    pairs
}

/// The tables of each lookup of the `kern` feature.
fn lookups<'a>(font: &FontRef<'a>) -> Result<Vec<Vec<PairPos<'a>>>, ReadError> {
    let positions = font.gpos()?;
    let (features, all) = (
        positions.feature_list()?,
        positions.lookup_list()?.lookups(),
    );
    let mut indices = BTreeSet::new();
    for record in features
        .feature_records()
        .iter()
        .filter(|it| it.feature_tag() == Tag::new(b"kern"))
    {
        let feature = record.feature(features.offset_data())?;
        indices.extend(feature.lookup_list_indices().iter().map(|it| it.get()));
    }
    let mut lookups = Vec::new();
    for index in indices {
        if let PositionSubtables::Pair(tables) = all.get(index.into())?.subtables()? {
            lookups.push(tables.iter().flatten().collect());
        }
    }
    Ok(lookups)
}

/// `None` if the table says nothing of the pair.
fn adjustment(table: &PairPos, left: GlyphId, right: GlyphId) -> Option<i16> {
    let advance = match table {
        PairPos::Format1(table) => {
            let set = table
                .pair_sets()
                .get(table.coverage().ok()?.get(left)? as usize)
                .ok()?;
            set.find_pair_value_record(right.try_into().ok()?)?
                .value_record1()
                .x_advance()
        }
        PairPos::Format2(table) => {
            table.coverage().ok()?.get(left)?;
            let (first, second) = (table.class_def1().ok()?, table.class_def2().ok()?);
            table.value_record_refs(
                first.get(left).try_into().ok()?,
                second.get(right).try_into().ok()?,
            )?[0]
                .x_advance()
        }
        _ => return None,
    };
    Some(advance.unwrap_or(0))
}
