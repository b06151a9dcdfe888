//! Replaying each part of a play on the tiles that its maps had then.
//!
//! On today's tiles, a wall that was drawn behind the player would stop the replay short.

use super::super::store::Store;
use super::Resources;
use super::reload::{open_pack, overwrite};
use alloc::{rc::Rc, string::String, vec::Vec};
use mode13_formats::manifest::Kind;
use mode13_formats::watch::{Era, News};
use mode13_gfx::Tile;
use mode13_gfx::map::{Map, Object};
use mode13_platform::Watch;

/// Each takes time and memory in every replay, so the oldest are forgotten.
const MAX_ERAS: usize = 32;

/// A map that a replay has yet to bring up to date.
pub(super) struct Outdated {
    index: usize,
    handle: Rc<Map>,
    newest: Map,
    /// The present one last.
    eras: Vec<Era>,
}

impl Resources {
    /// Puts back the tiles with which the play began.
    pub(super) fn begin_eras(&self, watch: &Watch) {
        let mut eras = watch.eras();
        while let Some(name) = eras.first().map(|era| era.map.clone()) {
            let mut own: Vec<_> = eras.extract_if(.., |era| era.map == name).collect();
            own.reverse();
            let Ok(index) = self.index_of(Kind::Map, &name, None) else {
                continue;
            };
            if let Ok(handle) = self.item_at::<Map>(index) {
                let newest = Map::clone(&handle);
                let map = Outdated {
                    index,
                    handle,
                    newest,
                    eras: own,
                };
                map.enter_era(watch);
                self.0.watched.outdated.borrow_mut().push(map);
            }
        }
    }

    /// Repeats the edits that came before this update.
    pub(super) fn advance_eras(&self, tick: u32) {
        let watched = &self.0.watched;
        watched.outdated.borrow_mut().retain_mut(|map| {
            let count = map.eras.len();
            map.eras.retain(|era| era.until > tick);
            if map.eras.len() != count
                && let Some(watch) = Watch::current()
            {
                map.enter_era(&watch);
                watched.uses.borrow_mut().of(map.index).version += 1;
            }
            !map.eras.is_empty()
        });
    }
}

impl Outdated {
    fn enter_era(&self, watch: &Watch) {
        let old = self.eras.last().and_then(|era| load(watch, era));
        // New code may need what the old map lacks.
        let old = old.filter(|old| has_same_facts(old, &self.newest));
        let mut map = old.unwrap_or_else(|| self.newest.clone());
        for (layer, newest) in map.layers.iter_mut().zip(&self.newest.layers) {
            layer.picture.clone_from(&newest.picture);
        }
        overwrite::<Map>(self.handle.clone(), Rc::new(map));
    }
}

fn load(watch: &Watch, era: &Era) -> Option<Map> {
    let source = open_pack(watch, era.pack).ok()?;
    let (index, mut store) = (source.find(Kind::Map, &era.map)?, Store::default());
    store.ask_for(&*source, index).ok()?;
    Rc::into_inner(store.take(index)?.downcast().ok()?)
}

/// Notes that the version of a map in `pack` served until the update `until`.
pub(super) fn end_era(watch: &Watch, name: &str, pack: u32, until: u32) {
    let mut eras = watch.eras();
    let map = String::from(name);
    eras.push(Era { map, pack, until });
    watch.tell(News::Needs(pack));
    watch.set_eras(eras.split_off(eras.len().saturating_sub(MAX_ERAS)));
}

pub(super) fn has_same_tiles(a: &Map, b: &Map) -> bool {
    let mut layers = a.layers.iter().zip(&b.layers);
    a.collision == b.collision && layers.all(|(a, b)| a.planes == b.planes)
}

/// Whether they agree in what a game makes its actors from. Their pictures may differ.
pub(super) fn has_same_objects(a: &Map, b: &Map) -> bool {
    fn facts(it: &Object) -> impl PartialEq {
        (&it.name, &it.class, &it.properties, it.area, &it.shape)
    }
    a.objects().map(facts).eq(b.objects().map(facts))
}

/// Whether they agree in all that code can look up by name.
fn has_same_facts(a: &Map, b: &Map) -> bool {
    fn facts(map: &Map) -> impl PartialEq {
        let layers = map
            .layers
            .iter()
            .map(|it| (&it.name, &it.class, &it.properties));
        let tiles =
            (0..map.tiles().images().len()).filter_map(|at| map.tiles().info(Tile::new(at)));
        let tiles =
            tiles.filter(|it| !it.class.is_empty() || it.properties.iter().next().is_some());
        let tiles: Vec<_> = tiles.map(|it| (it.id, &it.class, &it.properties)).collect();
        (
            &map.class,
            &map.properties,
            layers.collect::<Vec<_>>(),
            tiles,
        )
    }
    facts(a) == facts(b) && has_same_objects(a, b)
}
