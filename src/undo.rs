//! The list of changes to the machine that must be undone, however the program ends.

use core::cell::Cell;
use critical_section::Mutex;

const CAPACITY: usize = 64;

#[derive(Clone, Copy)]
struct Record {
    action: Option<fn(u32)>,
    argument: u32,
    id: u32,
}

struct List {
    /// Oldest first.
    records: [Cell<Record>; CAPACITY],
    len: Cell<usize>,
    last_id: Cell<u32>,
}

static LIST: Mutex<List> = Mutex::new(List::new());

/// Arranges for `action(argument)` to run once: when the result is dropped, or else at exit.
///
/// Call it before changing the hardware. At exit, actions run newest first, with every hooked IRQ
/// masked. A panic, a fault or Ctrl+Break may have stopped the program anywhere, so an action should
/// restore the machine from `argument`, and not count on the program's data being up to date.
///
/// # Panics
/// If 64 actions are already waiting.
pub fn at_exit(action: fn(u32), argument: u32) -> Undo {
    let id = critical_section::with(|cs| LIST.borrow(cs).push(action, argument));
    Undo {
        id: id.expect("too many at_exit actions"),
    }
}

/// Runs its [`at_exit`] action when dropped.
#[derive(Debug)]
#[must_use = "dropping this runs the action at once; `keep` leaves it until exit"]
pub struct Undo {
    id: u32,
}

impl Undo {
    /// Leaves the action to run at exit.
    pub fn keep(self) {
        core::mem::forget(self);
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        if let Some(record) = critical_section::with(|cs| LIST.borrow(cs).remove(self.id)) {
            record.run();
        }
    }
}

/// Each action leaves the list before it runs, so one that fails is not tried again.
#[inline(never)]
pub(crate) fn run_all() {
    while let Some(record) = critical_section::with(|cs| LIST.borrow(cs).pop()) {
        record.run();
    }
}

impl Record {
    fn run(self) {
        if let Some(action) = self.action {
            action(self.argument);
        }
    }
}

impl List {
    const fn new() -> Self {
        const EMPTY: Record = Record {
            action: None,
            argument: 0,
            id: 0,
        };
        Self {
            records: [const { Cell::new(EMPTY) }; CAPACITY],
            len: Cell::new(0),
            last_id: Cell::new(0),
        }
    }

    fn push(&self, action: fn(u32), argument: u32) -> Option<u32> {
        let id = self.last_id.get().wrapping_add(1);
        self.records.get(self.len.get())?.set(Record {
            action: Some(action),
            argument,
            id,
        });
        self.last_id.set(id);
        self.len.update(|len| len + 1);
        Some(id)
    }

    fn pop(&self) -> Option<Record> {
        self.len.set(self.len.get().checked_sub(1)?);
        self.records.get(self.len.get()).map(Cell::get)
    }

    fn remove(&self, id: u32) -> Option<Record> {
        let waiting = self.records.get(..self.len.get())?;
        let index = waiting.iter().rposition(|record| record.get().id == id)?;
        for pair in waiting[index..].windows(2) {
            pair[0].swap(&pair[1]);
        }
        self.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), ..Default::default() })]

        #[test]
        fn records_leave_once_and_newest_first(steps in vec(any::<Option<u8>>(), 0..400)) {
            let list = List::new();
            let mut model = Vec::new();
            for step in steps {
                match step {
                    Some(pick) if pick % 3 == 0 && !model.is_empty() => {
                        let id = model.remove(usize::from(pick) % model.len());
                        prop_assert_eq!(list.remove(id).map(|record| record.id), Some(id));
                        prop_assert!(list.remove(id).is_none());
                    }
                    _ => {
                        let id = list.push(drop, 0);
                        prop_assert_eq!(id.is_some(), model.len() < CAPACITY);
                        model.extend(id);
                    }
                }
            }
            model.reverse();
            let popped: Vec<_> = core::iter::from_fn(|| list.pop()).map(|r| r.id).collect();
            prop_assert_eq!(popped, model);
        }
    }
}
