//! How a watched game uses its resources, which tells whether a new version would be seen.

use alloc::vec::Vec;
use core::panic::Location;

#[derive(Default)]
pub(in crate::resources) struct Uses {
    /// By index in the source.
    pub all: Vec<Use>,
    pub tick: u32,
    pub is_drawing: bool,
    /// Whether the game has looked at the screen's colours, as it does to make tables of them.
    pub has_read_colors: bool,
}

#[derive(Default)]
pub(in crate::resources) struct Use {
    /// The latest update that took it. What a frame draws does not count.
    taken: Option<u32>,
    /// Whether two updates in a row have, as they do if nothing is kept of it.
    is_constant: bool,
    /// How often it has changed.
    pub version: u32,
    askers: Vec<Asker>,
}

/// A place in the game that asks whether a resource has changed.
struct Asker {
    place: &'static Location<'static>,
    version: u32,
    /// The update in which it found that out.
    told: Option<u32>,
}

impl Uses {
    pub fn of(&mut self, index: usize) -> &mut Use {
        if self.all.len() <= index {
            self.all.resize_with(index + 1, Use::default);
        }
        &mut self.all[index]
    }

    pub fn note(&mut self, index: usize) {
        if !self.is_drawing {
            let (tick, own) = (self.tick, self.of(index));
            own.is_constant |= own.taken.is_some_and(|last| last.wrapping_add(1) == tick);
            own.taken = Some(tick);
        }
    }

    pub fn ask(&mut self, index: usize, place: &'static Location<'static>) -> bool {
        let (tick, own) = (self.tick, self.of(index));
        let version = own.version;
        let Some(asker) = own.askers.iter_mut().find(|it| it.place == place) else {
            let told = None;
            own.askers.push(Asker {
                place,
                version,
                told,
            });
            return false;
        };
        if asker.version != version {
            (asker.version, asker.told) = (version, Some(tick));
        }
        asker.told == Some(tick)
    }
}

impl Use {
    /// Whether the game may have made something of it, and has no plan to make that again.
    pub fn is_taken_for_good(&self) -> bool {
        self.taken.is_some() && !self.is_constant && !self.is_asked_about()
    }

    pub fn is_asked_about(&self) -> bool {
        !self.askers.is_empty()
    }
}
