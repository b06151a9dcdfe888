//! Lays finished resources out as a pack.

use crate::convert::{Converted, Done};
use crate::listing::Listing;
use crate::store::{Kept, Store};
use crate::{Error, Result, names};
use mode13_audio::MusicFormat;
use mode13_formats::pack::{Entry, Index, MAX_PACK_BYTES};
use mode13_formats::{asset::Asset, manifest::Kind};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

/// The name of the palette that is made for the art that names none.
const SHARED: &str = "shared";

/// A pack that is ready to be written.
#[derive(Default)]
pub struct Packed {
    pub index: Index,
    /// What comes before the index, in order.
    pub body: Vec<Kept>,
    /// A bit for each format of its tunes.
    pub music: u32,
    body_len: usize,
    offsets: HashMap<Kept, usize>,
    /// The entries without a name.
    unnamed: HashMap<Kept, usize>,
}

pub fn assemble(listing: &Listing, converted: &Converted, store: &Store) -> Result<Packed> {
    let (manifest, plan) = (&listing.manifest, &converted.plan);
    let palettes = plan.schemes.iter();
    let palettes = palettes.map(|it| store.put(&Asset::Palette(Box::new(it.colors))));
    let palettes = palettes.collect::<Result<Vec<_>>>()?;
    let mut packer = Packed::default();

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
        let added = packer.add(entry.kind, &name, &path, &made.kept);
        let added = &mut packer.index.entries[added];
        (added.palette, added.needs, added.is_eager) = (palette, needs, entry.is_eager);
    }
    if packer.body_len > MAX_PACK_BYTES {
        let cause = "the resources come to more than the limit of 1 GB";
        return Err(Error::in_file(&listing.files[0], cause));
    }
    Ok(packer)
}

/// Each resource of a job, with the entry of the manifest that it is for.
fn parts_of<'a>(
    done: &'a Done,
) -> impl Iterator<Item = (usize, &'a Done<'a>, &'a crate::cache::Made)> {
    let entries = &done.job.entries;
    let entry = |at: usize| *entries.get(at).unwrap_or(&entries[0]);
    (done.record.parts.iter().enumerate()).map(move |(at, made)| (entry(at), done, made))
}

impl Packed {
    /// Returns how many bytes it is.
    pub fn write(&self, store: &Store, out: &mut dyn Write) -> io::Result<usize> {
        for kept in &self.body {
            out.write_all(&store.get(kept)?)?;
        }
        let ending = self.index.ending(self.body_len);
        out.write_all(&ending)
            .map(|()| self.body_len + ending.len())
    }

    /// Returns the entry. One without a name may be there already.
    fn add(&mut self, kind: Kind, name: &str, path: &str, kept: &Kept) -> usize {
        let offset = *self.offsets.entry(kept.clone()).or_insert_with(|| {
            self.body.push(kept.clone());
            self.body_len += kept.coding.stored_len;
            self.body_len - kept.coding.stored_len
        });
        if kind == Kind::Music {
            self.music |= kept.music.unwrap_or(1 << MusicFormat::of(path, &[]) as u32);
        }
        let next = self.index.entries.len();
        let index = match name {
            "" => *self.unnamed.entry(kept.clone()).or_insert(next),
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
                coding: kept.coding.clone(),
            });
        }
        index
    }
}
