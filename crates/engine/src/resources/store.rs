//! What is loaded, and what keeps it so.

use super::item::{self, Item};
use super::source::Source;
use alloc::{rc::Rc, vec::Vec};
use mode13_core::{Error, Result};
use mode13_gfx::{Image, Palette};

pub(super) struct Loaded {
    pub item: Item,
    /// Those in its file.
    pub colors: Option<Rc<Palette>>,
    pub bytes: usize,
    /// Whether the game asked for it, and not only for something that needs it.
    pub is_asked_for: bool,
    /// How many loaded resources need it.
    users: usize,
}

/// By index in the source, and only as long as it needs to be.
#[derive(Default)]
pub(super) struct Store(Vec<Option<Loaded>>);

impl Store {
    pub fn get(&self, index: usize) -> Option<&Loaded> {
        self.0.get(index)?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Loaded)> {
        let slots = self.0.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((index, slot.as_ref()?)))
    }

    #[inline]
    pub fn ask_for(&mut self, source: &dyn Source, index: usize) -> Result {
        self.load(source, index)?.is_asked_for = true;
        Ok(())
    }

    pub fn loaded(&mut self, index: usize) -> &mut Loaded {
        self.0[index].as_mut().expect("it is loaded")
    }

    /// It stays for as long as something loaded needs it.
    pub fn unload(&mut self, source: &dyn Source, index: usize) {
        if let Some(Some(loaded)) = self.0.get_mut(index) {
            loaded.is_asked_for = false;
            self.drop_if_idle(source, index);
        }
    }

    #[inline]
    fn load(&mut self, source: &dyn Source, index: usize) -> Result<&mut Loaded> {
        if self.get(index).is_none() {
            self.read(source, index)?;
        }
        Ok(self.loaded(index))
    }

    /// A failure is not kept, so that asking again can succeed once the disk is back.
    #[inline(never)]
    fn read(&mut self, source: &dyn Source, index: usize) -> Result {
        let needs = source.entry(index).needs.to_vec();
        let (mut items, mut colors) = (Vec::new(), None);
        let held = needs.iter().try_for_each(|&need| {
            let loaded = self.load(source, need)?;
            loaded.users += 1;
            items.push(loaded.item.clone());
            colors.clone_from(&loaded.colors);
            Ok(())
        });
        match held.and_then(|()| make(source, index, &items, colors)) {
            Ok(loaded) => {
                self.0.resize_with(self.0.len().max(index + 1), || None);
                self.0[index] = Some(loaded);
                Ok(())
            }
            Err(error) => {
                self.release(source, &needs[..items.len()]);
                Err(error)
            }
        }
    }

    fn release(&mut self, source: &dyn Source, needs: &[usize]) {
        for &need in needs {
            if let Some(loaded) = &mut self.0[need] {
                loaded.users -= 1;
            }
            self.drop_if_idle(source, need);
        }
    }

    fn drop_if_idle(&mut self, source: &dyn Source, index: usize) {
        let idle = self.0[index].take_if(|it| it.users == 0 && !it.is_asked_for);
        if idle.is_some() {
            self.release(source, source.entry(index).needs);
        }
    }
}

#[cfg(feature = "watch")]
impl Store {
    pub fn take(&mut self, index: usize) -> Option<Item> {
        Some(self.0.get_mut(index)?.take()?.item)
    }

    /// Moves to a store for `source` each resource that `twin` finds here for an index of that.
    pub fn carry_over(
        &mut self,
        source: &dyn Source,
        twin: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        let take = |index| {
            let loaded = self.0.get_mut(twin(index)?)?.take()?;
            Some(Loaded { users: 0, ..loaded })
        };
        let mut store = Self((0..source.count()).map(take).collect());
        let loaded: Vec<_> = store.iter().map(|(index, _)| index).collect();
        for &need in loaded.iter().flat_map(|&index| source.entry(index).needs) {
            store.0[need].iter_mut().for_each(|it| it.users += 1);
        }
        store
    }
}

fn make(
    source: &dyn Source,
    index: usize,
    needs: &[Item],
    inherited: Option<Rc<Palette>>,
) -> Result<Loaded> {
    let read = source.read(index, item::among::<Image>(needs).next().as_deref())?;
    let own = read.colors.map(|it| Rc::new(Palette::new(*it)));
    let own_bytes = own.as_deref().map_or(0, size_of_val);
    let (item, bytes) = match (read.asset, read.tune, &inherited) {
        (_, Some(tune), _) => tune,
        (Some(asset), ..) => source.maker()(asset, needs, &source.path(index))?,
        (.., Some(colors)) => (colors.clone() as Item, 0),
        _ => return Err(Error::in_file(&source.path(index), "it has no colours")),
    };
    Ok(Loaded {
        item,
        colors: own.or(inherited),
        bytes: bytes + own_bytes,
        is_asked_for: false,
        users: 0,
    })
}
