//! What fills an .EXE.

use crate::files;
use crate::symbols::{SymbolFile, Symbols, crate_of, is_standard};
use anyhow::{Result, anyhow};
use mode13_formats::pack::Index;
use std::{cmp::Reverse, collections::BTreeMap, path::Path};

/// Names and their bytes, largest first.
pub type Shares = Vec<(String, usize)>;

/// The bytes of an .EXE. `crates`, `assets` and `other` add up to `total`.
#[derive(Debug)]
pub struct Size {
    /// The file's size.
    pub total: usize,
    /// Code and statics. Inlined code counts for its own crate, unless that comes with Rust.
    pub crates: Shares,
    /// Packed resources, as stored.
    pub assets: Shares,
    /// The rest.
    pub other: Shares,
    /// Functions with all that is inlined in them, and statics: `crates` cut another way.
    pub items: Shares,
}

#[derive(Default)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn add(&mut self, name: &str, bytes: usize) {
        *self.0.entry(name.into()).or_default() += bytes;
    }

    fn sum(&self) -> usize {
        self.0.values().sum()
    }

    fn sorted(self) -> Shares {
        let mut shares: Shares = self.0.into_iter().filter(|it| it.1 > 0).collect();
        shares.sort_by_key(|it| Reverse(it.1));
        shares
    }
}

impl Size {
    /// Measures a program that has its symbols beside it.
    pub fn of(exe: &Path) -> Result<Self> {
        let file = SymbolFile::of(exe)?;
        let (symbols, image) = (Symbols::new(&file)?, files::read(exe)?);
        let [mut crates, mut assets, mut other, mut items] = <[Tally; 4]>::default();
        let size_of = |section| symbols.section(section).map_or(0, |it| it.1.len());

        for function in symbols.functions() {
            items.add(&function.name, function.range.len());
            let mut cuts = symbols.line_starts(&function.range);
            cuts.extend([function.range.start, function.range.end]);
            cuts.sort_unstable();
            for cut in cuts.windows(2) {
                let frames = symbols.frames(cut[0]);
                let owner = frames.iter().find(|it| !is_standard(&it.krate));
                if let Some(frame) = owner.or(frames.last()) {
                    crates.add(&frame.krate, (cut[1] - cut[0]) as usize);
                }
            }
        }
        for section in [".rodata", ".data"] {
            let mut unnamed = size_of(section);
            for item in symbols
                .items(section)
                .iter()
                .filter(|it| it.name.contains("::"))
            {
                items.add(&item.name, item.range.len());
                crates.add(crate_of(&item.name), item.range.len());
                unnamed -= item.range.len();
            }
            other.add("strings, tables and other constants", unnamed);
        }

        let index = Index::read(&mut &image[..], image.len());
        let index = index.map_err(|error| anyhow!("{}: {error}", exe.display()))?;
        let mut entries = index.map_or(Vec::new(), |it| it.entries);
        // Equal resources may share their bytes.
        entries.sort_by_key(|it| (it.offset, it.coding.stored_len));
        entries.dedup_by_key(|it| (it.offset, it.coding.stored_len));
        for entry in &entries {
            let name = match &entry.name[..] {
                "" if entry.path.is_empty() => "(shared palette)".into(),
                "" => format!("({})", entry.path),
                name => format!("{name} ({})", entry.path),
            };
            assets.add(&name, entry.coding.stored_len);
        }
        let attached = match entries[..] {
            [] => "attached files",
            _ => "the assets' index",
        };
        other.add(attached, size_of(".attached").saturating_sub(assets.sum()));
        other.add("start-up stub", size_of(".stub"));
        let counted = crates.sum() + assets.sum() + other.sum();
        other.add("headers and padding", image.len().saturating_sub(counted));
        Ok(Self {
            total: image.len(),
            crates: crates.sorted(),
            assets: assets.sorted(),
            other: other.sorted(),
            items: items.sorted(),
        })
    }
}
