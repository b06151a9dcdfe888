//! Lays finished resources out as a pack.

use crate::convert::{Converted, Done};
use crate::job::Listing;
use crate::{Error, Result, names};
use mode13_formats::pack::{Entry, Index, MAX_PACK_BYTES, Stored};
use mode13_formats::{asset::Asset, manifest::Kind};
use std::collections::{BTreeMap, HashMap};

/// The name of the palette that is made for the art that names none.
const SHARED: &str = "shared";

#[derive(Default)]
struct Packer<'a> {
    bytes: Vec<u8>,
    index: Index,
    /// Equal bytes are stored once.
    offsets: HashMap<&'a Stored, usize>,
    /// The entries without a name.
    unnamed: HashMap<&'a Stored, usize>,
}

pub fn assemble(listing: &Listing, converted: &Converted) -> Result<(Vec<u8>, Index)> {
    let (manifest, plan) = (&listing.manifest, &converted.plan);
    let palettes = plan.schemes.iter();
    let palettes = palettes.map(|it| Stored::new(&Asset::Palette(Box::new(it.colors))));
    let palettes: Vec<_> = palettes.collect();
    let mut packer = Packer::default();

    let mut palette_entries = BTreeMap::new();
    for (&entry, &scheme) in &plan.named {
        let name = &manifest.entries[entry].name;
        let added = packer.add(
            Kind::Palette,
            name,
            &manifest.path_of(entry),
            &palettes[scheme],
        );
        packer.index.entries[added].is_eager = manifest.entries[entry].is_eager;
        palette_entries.insert(scheme, added);
    }
    if let Some(scheme) = plan.shared {
        let is_free = manifest.find(Kind::Palette, SHARED).is_none();
        let name = if is_free { SHARED } else { "" };
        let added = packer.add(Kind::Palette, name, &manifest.files[0], &palettes[scheme]);
        palette_entries.insert(scheme, added);
    }
    let named = manifest.palette.and_then(|it| plan.named.get(&it));
    let first = named
        .or(plan.shared.as_ref())
        .or(plan.named.values().next());
    packer.index.palette = first.map(|scheme| palette_entries[scheme]);

    let mut parts: Vec<_> = converted.jobs.iter().flat_map(parts_of).collect();
    parts.sort_by_key(|&(entry, ..)| entry);
    let mut identifiers = HashMap::new();
    for (index, done, made) in parts {
        let (entry, path) = (&manifest.entries[index], manifest.path_of(index));
        let name = match &made.suffix {
            Some(suffix) => format!("{}.{suffix}", entry.name),
            None => entry.name.clone(),
        };
        let key = (entry.kind, names::identifier(&name));
        if let Some((twin, line)) = identifiers.insert(key, (name.clone(), entry.line)) {
            let cause = format!(
                "\"{name}\" and \"{twin}\", of line {line}, would both be res::{}::{}",
                entry.kind,
                names::identifier(&name)
            );
            return Err(listing.error(index, cause));
        }
        let palette = done.scheme.map(|scheme| {
            let own = || packer.add(Kind::Palette, "", &path, &palettes[scheme]);
            *palette_entries.entry(scheme).or_insert_with(own)
        });
        let needs = made.needs.iter();
        let mut needs: Vec<_> = needs.map(|it| packer.add(it.0, "", &path, &it.1)).collect();
        needs.extend(palette.filter(|_| entry.kind == Kind::Map));
        let added = packer.add(entry.kind, &name, &path, &made.stored);
        let added = &mut packer.index.entries[added];
        (added.palette, added.needs, added.is_eager) = (palette, needs, entry.is_eager);
    }
    if packer.bytes.len() > MAX_PACK_BYTES {
        let cause = "the resources come to more than the limit of 1 GB";
        return Err(Error::in_file(&listing.files[0], cause));
    }
    packer.index.finish(&mut packer.bytes);
    Ok((packer.bytes, packer.index))
}

/// Each resource of a job, with the entry of the manifest that it is for.
fn parts_of<'a>(
    done: &'a Done,
) -> impl Iterator<Item = (usize, &'a Done<'a>, &'a crate::cache::Made)> {
    let entries = &done.job.entries;
    let entry = |at: usize| *entries.get(at).unwrap_or(&entries[0]);
    (done.record.parts.iter().enumerate()).map(move |(at, made)| (entry(at), done, made))
}

impl<'a> Packer<'a> {
    /// Returns the entry. One without a name may be there already.
    fn add(&mut self, kind: Kind, name: &str, path: &str, stored: &'a Stored) -> usize {
        let offset = *self.offsets.entry(stored).or_insert_with(|| {
            self.bytes.extend_from_slice(&stored.bytes);
            self.bytes.len() - stored.bytes.len()
        });
        let next = self.index.entries.len();
        let index = match name {
            "" => *self.unnamed.entry(stored).or_insert(next),
            _ => next,
        };
        if index == next {
            self.index.entries.push(Entry {
                kind,
                name: name.into(),
                path: path.into(),
                palette: None,
                needs: Vec::new(),
                is_eager: false,
                offset,
                coding: stored.coding.clone(),
            });
        }
        index
    }
}
