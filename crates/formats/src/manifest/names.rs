//! The names of one kind of resource, in any letter case.

use crate::{Result, xml::Element};
use alloc::{collections::BTreeMap, format, string::String};
use core::cmp::Ordering;

/// The index and line of each name.
#[derive(Default)]
pub struct Names<'a>(BTreeMap<Key<'a>, (usize, u32)>);

impl<'a> Names<'a> {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.get(&Key::new(name)).map(|&(index, _)| index)
    }

    pub fn find_or_add(&mut self, name: &'a str, line: u32) -> (usize, u32) {
        let next = self.0.len();
        *self.0.entry(Key::new(name)).or_insert((next, line))
    }

    /// Adds the element's name, which must be new, and returns it.
    pub fn define(&mut self, element: Element<'a>) -> Result<String> {
        let (name, next) = (element.required("name")?, self.0.len());
        match self.find_or_add(name, element.line()) {
            (index, _) if index == next => Ok(name.into()),
            (_, line) => {
                Err(element.error(&format!("name \"{name}\" is already used on line {line}")))
            }
        }
    }
}

/// Names often start alike, so a hash settles most comparisons sooner than their letters would.
#[derive(Eq)]
struct Key<'a> {
    hash: u32,
    name: &'a str,
}

impl<'a> Key<'a> {
    fn new(name: &'a str) -> Self {
        let hash =
            lower_case(name).fold(0u32, |hash, byte| hash.wrapping_mul(33) ^ u32::from(byte));
        Self { hash, name }
    }
}

fn lower_case(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().map(|byte| byte.to_ascii_lowercase())
}

impl Ord for Key<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.hash.cmp(&other.hash)).then_with(|| lower_case(self.name).cmp(lower_case(other.name)))
    }
}

impl PartialOrd for Key<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}
