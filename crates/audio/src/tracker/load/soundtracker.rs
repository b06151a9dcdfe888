//! The Soundtrackers, which came before ProTracker, changed their effects from one version to the
//! next and left no mark of it in their files.

use crate::tracker::cell::{Cell, digits};
use crate::tracker::module::{Order, Song};

/// An effect's code waits in the volume column.
fn stored(cell: &Cell) -> (u8, u8) {
    (cell.column.parameter, cell.command.parameter)
}

/// Turns the codes into ProTracker's.
pub fn translate(song: &mut Song) {
    let all = || song.cells.iter().map(stored);
    // The first had two effects: 1 for arpeggio, and 2 to slide down or up by a digit.
    let is_first = all().all(|it| !matches!(it, (1, 1 | 2) | (0xB..=0xF, _)))
        && all().any(|it| matches!(it, (1 | 2, 0x20..)));
    // D was a fade until it became a break, of which a pattern has few, and after which it has nothing.
    let is_break = |rows: &core::ops::Range<u32>| {
        let has_d = |row: &u32| song.row(*row).iter().any(|it| stored(it).0 == 0xD);
        let is_last =
            |row: u32| (row + 1..row + 9).all(|next| next < rows.end && song.row(next).is_empty());
        let marked = || rows.clone().filter(has_d);
        (1..3).contains(&marked().filter(|&row| row != rows.start).count()) || marked().any(is_last)
    };
    let has_breaks = all().any(|it| it.0 == 0xB)
        || song
            .orders
            .iter()
            .any(|it| matches!(it, Order::Rows(rows) if is_break(rows)));
    let has_breaks =
        has_breaks && all().filter(|it| it.0 == 0xD).count() <= song.rows.len() / 64 + 32;
    for cell in &mut song.cells {
        let (code, parameter) = stored(cell);
        (cell.column.parameter, cell.command.parameter) = match (code, digits(parameter)) {
            (0, (0, ..3)) if is_first => (0, 0),
            (0 | 1, _) if is_first => (0, parameter),
            (2, (down, 0)) if is_first => (2, down),
            (2, (_, up)) if is_first => (1, up),
            (8, _) => (0, 0),
            _ if is_first => (0, 0),
            (0xC, _) => (code, parameter & 0x7F),
            (0xD, _) if has_breaks => (code, 0),
            (0xE, (0, ..2)) => (0, 0),
            (0xD | 0xE, _) => (0xA, parameter),
            (0xF, (_, speed)) => (code, speed),
            _ => (code, parameter),
        };
    }
}
