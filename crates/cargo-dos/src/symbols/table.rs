//! Names and lines for the addresses of a program.

use super::{file::SymbolFile, names};
use addr2line::gimli::{self, EndianSlice, LittleEndian};
use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// A function or a static.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub name: String,
    pub range: Range<u32>,
}

/// A function at some address, which may have been inlined there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub function: String,
    pub krate: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub is_inlined: bool,
}

impl Frame {
    /// Whether it is what the compiler puts around a closure.
    pub fn is_shim(&self) -> bool {
        (self.file.as_ref()).is_some_and(|it| it.ends_with("core/src/ops/function.rs"))
    }
}

/// A parsed [`SymbolFile`].
pub(crate) struct Symbols<'a> {
    elf: object::File<'a>,
    dwarf: addr2line::Context<EndianSlice<'a, LittleEndian>>,
    code: &'a [u8],
    code_start: u32,
    /// By address.
    functions: Vec<Item>,
    /// The crate in each package's folder.
    crates: HashMap<String, String>,
}

impl<'a> Symbols<'a> {
    pub fn new(file: &'a SymbolFile) -> Result<Self> {
        let elf = file.elf()?;
        let dwarf = gimli::Dwarf::load(|id| {
            let section = elf.section_by_name(id.name());
            let bytes = section.map_or(Ok(&[][..]), |it| it.data());
            bytes.map(|bytes| EndianSlice::new(bytes, LittleEndian))
        })?;
        let text = elf.section_by_name(".text").context("it has no code")?;
        let mut symbols = Self {
            dwarf: addr2line::Context::from_dwarf(dwarf)?,
            code: text.data()?,
            code_start: text.address() as u32,
            functions: Vec::new(),
            crates: HashMap::new(),
            elf,
        };
        symbols.functions = symbols.items(".text");
        symbols.crates = symbols.crates_by_folder();
        Ok(symbols)
    }

    pub fn section(&self, name: &str) -> Option<(u32, &'a [u8])> {
        let section = self.elf.section_by_name(name)?;
        Some((section.address() as u32, section.data().ok()?))
    }

    pub fn address_of(&self, symbol: &str) -> Option<u32> {
        Some(self.elf.symbol_by_name(symbol)?.address() as u32)
    }

    /// What a section holds, in order and without overlap. A label in code reaches to the next.
    pub fn items(&self, name: &str) -> Vec<Item> {
        let Some(section) = self.elf.section_by_name(name) else {
            return Vec::new();
        };
        let mut by_address = BTreeMap::new();
        for symbol in self.elf.symbols() {
            let is_here = symbol.section_index() == Some(section.index());
            if is_here && (symbol.size() > 0 || name == ".text") {
                let found = (symbol.size(), symbol.name().unwrap_or_default());
                let best = by_address.entry(symbol.address()).or_insert(found);
                *best = found.max(*best);
            }
        }
        let mut items = Vec::new();
        let mut next = section.address() + section.size();
        for (start, (size, name)) in by_address.into_iter().rev() {
            let end = next.min(if size == 0 { next } else { start + size });
            if start < end {
                let (name, range) = (names::demangle(name), start as u32..end as u32);
                items.push(Item { name, range });
            }
            next = start;
        }
        items.reverse();
        items
    }

    pub fn functions(&self) -> &[Item] {
        &self.functions
    }

    pub fn function_at(&self, address: u32) -> Option<&Item> {
        let index = self.functions.partition_point(|it| it.range.end <= address);
        let function = self.functions.get(index)?;
        function.range.contains(&address).then_some(function)
    }

    /// The code from `address` on.
    pub fn code_at(&self, address: u32) -> &'a [u8] {
        let offset = address.wrapping_sub(self.code_start) as usize;
        self.code.get(offset..).unwrap_or_default()
    }

    /// The addresses at which the line changes.
    pub fn line_starts(&self, range: &Range<u32>) -> Vec<u32> {
        let rows = (self.dwarf).find_location_range(range.start.into(), range.end.into());
        let starts = rows.into_iter().flatten().map(|row| row.0 as u32);
        starts.filter(|it| range.contains(it)).collect()
    }

    /// The functions at `address`, innermost first. There are none outside the program's code.
    pub fn frames(&self, address: u32) -> Vec<Frame> {
        let Some(outer) = self.function_at(address) else {
            return Vec::new();
        };
        let mut frames = Vec::new();
        if let Ok(mut found) = self.dwarf.find_frames(address.into()).skip_all_loads() {
            while let Ok(Some(frame)) = found.next() {
                let name = frame.function.as_ref().and_then(|it| it.raw_name().ok());
                let place = frame.location.as_ref();
                let file = place.and_then(|it| it.file).map(|it| it.replace('\\', "/"));
                let name = names::demangle(&name.unwrap_or_default());
                frames.push(self.frame(name, file, place.and_then(|it| it.line)));
            }
        }
        let mut last = frames
            .pop()
            .unwrap_or_else(|| self.frame(outer.name.clone(), None, None));
        last.function.clone_from(&outer.name);
        last.is_inlined = false;
        frames.push(last);
        frames
    }

    /// Line tables give an inlined function's bare name, so its file supplies the rest.
    fn frame(&self, name: String, file: Option<String>, line: Option<u32>) -> Frame {
        let (krate, function) = match file.as_deref().map(names::split_source) {
            Some((package, modules)) => {
                let known = self.crates.get(package).cloned();
                let krate = known.unwrap_or_else(|| names::crate_from_folder(package));
                let bare = name.split('<').next().unwrap_or_default();
                let path = [&[&krate[..]], &modules[..], &[bare]].concat().join("::");
                let is_bare = !bare.is_empty() && !bare.contains("::");
                (krate, if is_bare { path } else { name })
            }
            None => (names::crate_of(&name).into(), name),
        };
        Frame {
            function,
            krate,
            file,
            line: line.filter(|&line| line != 0),
            is_inlined: true,
        }
    }

    /// Reads each folder's crate from a function that is named after the file that it is in. One
    /// that is not may have been merged with another crate's.
    fn crates_by_folder(&self) -> HashMap<String, String> {
        let named = |function: &Item| {
            let file = self.frames(function.range.start).pop()?.file?;
            let (package, modules) = names::split_source(&file);
            let (krate, path) = function.name.split_once("::")?;
            let is_own = !krate.starts_with(['<', '_']) && path.starts_with(&modules.join("::"));
            is_own.then(|| (package.into(), krate.into()))
        };
        self.functions.iter().filter_map(named).collect()
    }
}
