//! What may be written where, and the errors for all else.

use super::Kind;
use crate::error::{Error, Result};
use crate::xml::Element;
use alloc::{format, string::String, vec, vec::Vec};

/// What begins the name of an element or attribute that is the game's own.
const OWN: &str = "x-";
/// The DOS Game Engine's manifests have these, though it reads none of them.
const FOREIGN_ELEMENTS: [&str; 2] = ["testdata", "level"];
const FOREIGN_ATTRIBUTE: &str = "use-palette";

type Names = &'static [&'static str];

/// The kinds come first, in their order.
pub(super) const ELEMENTS: Names = &[
    "image",
    "sprite",
    "font",
    "palette",
    "sound",
    "music",
    "map",
    "data",
    "sprite-xml",
];
pub(super) const ROOT: Names = &["palette", "load"];
pub(super) const FRAME: Names = &[
    "x", "y", "width", "height", "offset-x", "offset-y", "duration",
];
/// What only a sprite without `<frame>` elements may have.
pub(super) const GRID: Names = &["margin", "spacing", "row", "column", "frames"];
/// What only a sprite with a file of its own may have.
pub(super) const OWN_FILE: Names = &[
    "path",
    "palette",
    "remap",
    "transparent",
    "resize",
    "filter",
    "dither",
    "tag",
    "slice",
];

pub(super) fn attributes(kind: Kind) -> Names {
    match kind {
        Kind::Image => &[
            "name",
            "path",
            "palette",
            "load",
            "remap",
            "transparent",
            "resize",
            "filter",
            "dither",
        ],
        Kind::Sprite => &[
            "name",
            "path",
            "image",
            "palette",
            "load",
            "width",
            "height",
            "duration",
            "play",
            "margin",
            "spacing",
            "row",
            "column",
            "frames",
            "remap",
            "transparent",
            "resize",
            "filter",
            "dither",
            "tag",
            "slice",
        ],
        Kind::Font => &[
            "name",
            "path",
            "palette",
            "load",
            "remap",
            "chars",
            "letters",
            "size",
            "width",
            "height",
            "margin",
            "spacing",
            "proportional",
            "transparent",
        ],
        Kind::Map => &[
            "name", "path", "palette", "load", "remap", "level", "solid", "one-way",
        ],
        Kind::Sound => &["name", "path", "load", "rate", "bits", "channels"],
        Kind::Music => &["name", "path", "load", "rate", "channels", "bank"],
        Kind::Palette | Kind::Data => &["name", "path", "load"],
    }
}

pub(super) fn position(names: Names, name: &str) -> Option<usize> {
    names.iter().position(|own| own.eq_ignore_ascii_case(name))
}

pub(super) fn is_own(name: &str) -> bool {
    (name.get(..OWN.len())).is_some_and(|start| start.eq_ignore_ascii_case(OWN))
}

/// Refuses text, and any attribute but `allowed`.
pub(super) fn check(element: Element, allowed: Names) -> Result<()> {
    let mut seen = 0_u32;
    for (name, _) in element.attributes() {
        match position(allowed, name) {
            Some(at) if seen & 1 << at != 0 => {
                return Err(element.error(&format!("has \"{name}\" twice")));
            }
            Some(at) => seen |= 1 << at,
            None if is_own(name) => {}
            None if element.is("image") && name.eq_ignore_ascii_case(FOREIGN_ATTRIBUTE) => {}
            None => {
                let advice = advice(name, allowed, ["\"", "\""]);
                return Err(element.error(&format!("has no attribute \"{name}\"; {advice}")));
            }
        }
    }
    element.refuse_text()
}

/// Like [`check`], for an element that may hold no others.
pub(super) fn check_leaf(element: Element, allowed: Names) -> Result<()> {
    check(element, allowed)?;
    (element.children()).try_for_each(|child| unknown_child(element, child, &[]))
}

/// Refuses a child that is none of `allowed`, unless it is for another program to read.
#[cold]
pub(super) fn unknown_child(parent: Element, child: Element, allowed: Names) -> Result<()> {
    let name = child.name();
    if is_own(name) || allowed == ELEMENTS && FOREIGN_ELEMENTS.iter().any(|own| child.is(own)) {
        return Ok(());
    }
    let advice = match position(ELEMENTS, name) {
        Some(_) => "move it out of that element".into(),
        None => advice(name, allowed, ["<", ">"]),
    };
    Err(child.error(&format!("cannot be in <{}>; {advice}", parent.name())))
}

/// Refuses each of `names`, because of what the element has `beside` them.
pub(super) fn exclude(element: Element, names: Names, beside: &str) -> Result<()> {
    let mut attributes = element.attributes();
    match attributes.find(|(name, _)| position(names, name).is_some()) {
        Some((name, _)) => Err(element.error(&format!("cannot have \"{name}\" with {beside}"))),
        None => Ok(()),
    }
}

/// An element's error does not hide those of the next, up to a screenful.
pub(super) fn note(errors: &mut Vec<Error>, result: Result<()>) {
    const MAX_ERRORS: usize = 20;
    if let Err(error) = result
        && errors.len() < MAX_ERRORS
    {
        errors.push(error);
    }
}

#[cold]
fn advice(name: &str, allowed: Names, [open, close]: [&str; 2]) -> String {
    let nearest = allowed.iter().min_by_key(|own| distance(name, own));
    if let Some(nearest) = nearest.filter(|own| distance(name, own) <= own.len().div_ceil(4)) {
        return format!("did you mean {open}{nearest}{close}?");
    }
    let own = format!("write {open}{OWN}{name}{close} if it is the game's own");
    match allowed {
        [] => own,
        _ => format!("use one of {}, or {own}", allowed.join(", ")),
    }
}

/// How many letters must be added, dropped, changed or swapped to make one name of the other.
fn distance(typed: &str, known: &str) -> usize {
    // No known name is near a longer one, so this bounds the work.
    let typed: Vec<_> = typed.to_ascii_lowercase().bytes().take(32).collect();
    let known = known.as_bytes();
    let width = known.len() + 1;
    let mut table = vec![0; (typed.len() + 1) * width];
    for at in 0..table.len() {
        let (row, column) = (at / width, at % width);
        if row == 0 || column == 0 {
            table[at] = row + column;
            continue;
        }
        let changed = table[at - width - 1] + usize::from(typed[row - 1] != known[column - 1]);
        table[at] = changed.min(table[at - 1].min(table[at - width]) + 1);
        if let ([.., a, b], [.., c, d]) = (&typed[..row], &known[..column])
            && (a, b) == (d, c)
        {
            table[at] = table[at].min(table[at - 2 * width - 2] + 1);
        }
    }
    table[table.len() - 1]
}
