use alloc::{string::String, vec::Vec};

/// A file's bytes, or `None` if it is absent.
type Contents = Option<Vec<u8>>;

/// The files that a replay has in place of the disk's, or that a recording is to hold.
///
/// They are few, and a `BTreeMap` would add kilobytes to every game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rehearsal(pub Vec<(String, Contents)>);

impl Rehearsal {
    pub fn get(&self, key: &str) -> Option<&Contents> {
        self.0.iter().find(|it| it.0 == key).map(|it| &it.1)
    }

    pub fn set(&mut self, key: String, contents: Contents) {
        self.0.retain(|it| it.0 != key);
        self.0.push((key, contents));
    }
}
