//! Putting edited resources in the place of a running game's, under `cargo dos watch`.

use super::super::item::Item;
use super::super::packed::Packed;
use super::super::source::Source;
use super::eras::{self, Outdated};
use super::uses::{Use, Uses};
use super::{CURRENT, Resources, Shared};
use alloc::{boxed::Box, format, rc::Rc, string::String, vec::Vec};
use core::{cell::RefCell, mem, ptr};
use mode13_core::{Error, Result};
use mode13_formats::{manifest::Kind, pack::Anything, watch::Orders};
use mode13_gfx::map::Map;
use mode13_gfx::{Font, Image, Palette, Sprite};
use mode13_platform::Watch;

/// Old versions are never freed. Past this many bytes of them, the game is started anew.
const MAX_LEAKED: usize = 4 << 20;

const COPIED: &str = "the game may have made something of it, and does not ask `changed`";

/// What a watched game keeps beside its resources.
#[derive(Default)]
pub(in crate::resources) struct Watched {
    pub uses: RefCell<Uses>,
    pub(super) outdated: RefCell<Vec<Outdated>>,
    /// The orders that the source is the pack of, if it is one of the tool's.
    orders: Option<Orders>,
    leaked: usize,
}

/// Any edit may bring in a new format, so every decoder is linked.
pub(in crate::resources) fn open_pack(watch: &Watch, pack: u32) -> Result<Box<dyn Source>> {
    let file = watch
        .open_pack(pack)
        .ok_or("the edited resources are gone")?;
    Packed::<Anything>::open(file)?.ok_or("the edited resources are no pack".into())
}

impl Watched {
    pub fn new(is_packed: bool) -> Self {
        let orders = Watch::current().map(|watch| watch.orders.clone());
        Self {
            orders: orders.filter(|it| is_packed && it.pack != 0),
            ..Self::default()
        }
    }
}

impl Resources {
    pub(crate) fn set_tick(&self, tick: u32) {
        self.0.watched.uses.borrow_mut().tick = tick;
        self.advance_eras(tick);
    }

    pub(crate) fn set_drawing(&self, is_drawing: bool) {
        self.0.watched.uses.borrow_mut().is_drawing = is_drawing;
    }

    /// The number of the tool's pack that is in use.
    pub(crate) fn edition(&self) -> u32 {
        self.0.watched.orders.as_ref().map_or(0, |it| it.pack)
    }

    pub(crate) fn note_colors_read(&self) {
        let mut uses = self.0.watched.uses.borrow_mut();
        uses.has_read_colors |= !uses.is_drawing;
    }

    pub(in crate::resources) fn note_use(kind: Kind, name: &str, likely: Option<usize>) {
        if let Some(resources) = Self::current()
            && !resources.0.watched.uses.borrow().is_drawing
            && let Ok(index) = resources.index_of(kind, name, likely)
        {
            resources.0.watched.uses.borrow_mut().note(index);
        }
    }

    /// Goes over to the pack of `orders` if that is new, and then returns the names that changed.
    /// `screen` is the palette that is showing, and `tick` the next update.
    ///
    /// An error says why only a replay can show the edit. The resources are then of no more use.
    pub(crate) fn follow(
        &mut self,
        watch: &Watch,
        orders: &Orders,
        screen: &mut Palette,
        tick: u32,
    ) -> Result<Option<String>> {
        let old = self.0.clone();
        let before = old.watched.orders.as_ref();
        let before = before.filter(|before| before.pack != orders.pack);
        let (Some(before), Some(old_source)) = (before, old.source.as_deref()) else {
            return Ok(None);
        };
        if !old.watched.outdated.borrow().is_empty() {
            return Err("an edit that came during a replay".into());
        }
        let old_first = self.first_palette()?.map(|it| Palette::clone(&it));
        let source = open_pack(watch, orders.pack)?;
        let old_index = |index: usize| {
            let entry = source.entry(index);
            let mut marks = before.marks.iter().enumerate();
            match entry.name {
                "" => marks.find_map(|(at, &mark)| {
                    (mark == orders.marks[index] && old_source.entry(at).name.is_empty())
                        .then_some(at)
                }),
                name => old_source.find(entry.kind, name),
            }
        };
        let twins: Vec<_> = (0..source.count()).map(old_index).collect();
        let is_same = |index: usize, at: usize| before.marks[at] == orders.marks[index];
        let mut edited: Vec<_> = (twins.iter().enumerate())
            .filter_map(|(index, &at)| Some((index, at.filter(|&at| !is_same(index, at))?)))
            .collect();
        // A map is linked to the palette that it finds loaded.
        edited.sort_by_key(|&(index, _)| source.entry(index).needs.len());

        let (mut old_store, mut uses) = (old.store.take(), old.watched.uses.take());
        let store = old_store.carry_over(&*source, |index| {
            twins[index].filter(|&at| is_same(index, at))
        });
        let carried = twins.iter().map(|at| at.map(|at| mem::take(uses.of(at))));
        uses.all = carried.map(Option::unwrap_or_default).collect();
        let sizes = old_store.iter().map(|(_, it)| it.bytes);
        let leaked = old.watched.leaked + sizes.sum::<usize>();
        self.0 = Rc::new(Shared {
            source: Some(source),
            store: RefCell::new(store),
            pinned: RefCell::new(old.pinned.take()),
            watched: Watched {
                uses: RefCell::new(uses),
                orders: Some(orders.clone()),
                leaked,
                outdated: RefCell::default(),
            },
        });
        CURRENT.replace(Some(Rc::downgrade(&self.0)));

        let (mut names, mut refusal, showing) = (Vec::new(), None, screen.clone());
        for (index, at) in edited {
            let (entry, item) = (old_source.entry(at), old_store.take(at));
            match self.renew(index, item, &showing, screen) {
                Ok(Renewal::NewTiles) => eras::end_era(watch, entry.name, before.pack, tick),
                Ok(Renewal::Other) => {}
                Err(why) => {
                    // The replay must have the new version from its start.
                    let mut eras = watch.eras();
                    eras.retain(|era| entry.kind != Kind::Map || era.map != entry.name);
                    watch.set_eras(eras);
                    refusal.get_or_insert(format!("{} \"{}\": {why}", entry.kind, entry.name));
                }
            }
            names.push(entry.name);
        }
        if let Some(why) = refusal {
            return Err(Error::new(why));
        }
        if leaked > MAX_LEAKED {
            return Err("the edit, and free old versions of resources".into());
        }
        if let Some(first) = self
            .first_palette()?
            .filter(|it| Some(&**it) != old_first.as_ref())
            && old_first == Some(showing)
        {
            screen.clone_from(&first);
        }
        Ok(Some(match names.len() {
            0 => "no change".into(),
            1..=4 => names.join(", "),
            count => format!("{} and {} more", names[..3].join(", "), count - 3),
        }))
    }

    /// Has every holder of an edited resource see the new one. `old` is what was loaded of it.
    fn renew(
        &self,
        index: usize,
        old: Option<Item>,
        showing: &Palette,
        screen: &mut Palette,
    ) -> Result<Renewal> {
        let source = self.0.source.as_deref().expect("an index has a source");
        let (kind, name) = (source.entry(index).kind, source.entry(index).name);
        let mut uses = self.0.watched.uses.borrow_mut();
        let has_read_colors = uses.has_read_colors;
        let usage = uses.of(index);
        usage.version += 1;

        let mut pins = 0;
        for slot in self.0.pinned.borrow_mut().iter_mut() {
            let is_it = |pin: &mut super::Pinned| pin.0 == name && is_handle_of(kind, pin.1);
            pins += slot.take_if(is_it).iter().count();
        }
        let is_held = old
            .as_ref()
            .is_some_and(|it| Rc::strong_count(it) > 1 + pins);
        let new = old.as_ref().map(|_| self.loaded_at(index));
        let new = new.transpose()?.map(|loaded| loaded.item.clone());
        let (Some(old), Some(new)) = (old, new) else {
            return check_seen(kind, usage, false).map(|()| Renewal::Other);
        };

        match (old.downcast_ref::<Palette>(), new.downcast_ref::<Palette>()) {
            (Some(old), Some(new)) => {
                let is_copied = old != showing || has_read_colors || usage.is_taken_for_good();
                if is_copied && !usage.is_asked_about() {
                    return Err(COPIED.into());
                }
                if old == showing {
                    screen.clone_from(new);
                }
            }
            _ => check_seen(kind, usage, is_held)?,
        }
        if let (Some(old), Some(new)) = (old.downcast_ref(), new.downcast_ref())
            && is_held
            && !usage.is_asked_about()
            && !has_same_measures(old, new)
        {
            return Err(
                "its letters have other sizes, and text may be laid out with the old".into(),
            );
        }
        let renewal = match (old.downcast_ref(), new.downcast_ref()) {
            (Some(old), Some(new))
                if usage.is_taken_for_good() && !eras::has_same_objects(old, new) =>
            {
                return Err("its objects have changed".into());
            }
            (Some(old), Some(new)) if !eras::has_same_tiles(old, new) => Renewal::NewTiles,
            _ => Renewal::Other,
        };
        if is_held {
            let mut store = self.0.store.borrow_mut();
            drop(new);
            let new = mem::replace(&mut store.loaded(index).item, old.clone());
            match kind {
                Kind::Image => overwrite::<Image>(old, new),
                Kind::Sprite => overwrite::<Sprite>(old, new),
                Kind::Font => overwrite::<Font>(old, new),
                Kind::Palette => overwrite::<Palette>(old, new),
                Kind::Map => overwrite::<Map>(old, new),
                // The game has asked, and will take new handles. Interrupts may be using the old.
                Kind::Sound | Kind::Music | Kind::Data => store.loaded(index).item = new,
            }
        }
        Ok(renewal)
    }
}

enum Renewal {
    /// A map on which play would go otherwise.
    NewTiles,
    Other,
}

/// Fails if the game would go on with the old version, or with something made from it.
fn check_seen(kind: Kind, usage: &Use, is_held: bool) -> Result {
    let is_stale = match kind {
        _ if usage.is_asked_about() => false,
        Kind::Sound => is_held,
        Kind::Music | Kind::Data => is_held || usage.is_taken_for_good(),
        _ => !is_held && usage.is_taken_for_good(),
    };
    match is_stale {
        true => Err(COPIED.into()),
        false => Ok(()),
    }
}

fn has_same_measures(a: &Font, b: &Font) -> bool {
    let letters: String = (' '..='~').collect();
    a.measure(&letters) == b.measure(&letters)
}

/// Resources of two kinds may have one name.
fn is_handle_of(kind: Kind, handle: &dyn core::any::Any) -> bool {
    match kind {
        Kind::Image => handle.is::<Rc<Image>>(),
        Kind::Sprite => handle.is::<Rc<Sprite>>(),
        Kind::Font => handle.is::<Rc<Font>>(),
        Kind::Palette => handle.is::<Rc<Palette>>(),
        Kind::Sound => handle.is::<Rc<mode13_audio::Sound>>(),
        Kind::Music => handle.is::<Rc<mode13_audio::Tune>>(),
        Kind::Map => handle.is::<Rc<Map>>(),
        Kind::Data => handle.is::<Rc<Vec<u8>>>(),
    }
}

/// Makes every handle to `old` lead to what `new` holds.
pub(super) fn overwrite<T: 'static>(old: Item, new: Item) {
    let new = new.downcast::<T>().ok().and_then(Rc::into_inner);
    if let (Ok(old), Some(new)) = (old.downcast::<T>(), new) {
        // SAFETY: `as_ptr` may be written through, and no interrupt uses art. This runs between
        // updates, and the manual forbids a watched game to keep a `&` into a resource over one.
        // Even if it does, no memory is freed under it, as the old value is never dropped.
        unsafe { ptr::write(Rc::as_ptr(&old).cast_mut(), new) };
    }
}
