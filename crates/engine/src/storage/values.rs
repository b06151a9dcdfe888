//! Saves of any value that serde can take, in postcard's format.

use super::error::{ErrorKind, Result, or_warn};
use super::saves::{Save, SaveSlots, Slot};
use alloc::{format, vec::Vec};
use serde::{Serialize, de::DeserializeOwned};

impl Save {
    /// What [`SaveSlots::save_value`] stored, or `None` unless the data is exactly a `T`.
    pub fn value<T: DeserializeOwned>(&self) -> Option<T> {
        decode(&self.data)
    }
}

impl SaveSlots {
    /// Fills a slot with a value. The names of its fields are not stored, so raise the version
    /// whenever its type changes.
    ///
    /// A value that could not be loaded again is refused: one that is `untagged` or `flatten`ed, or
    /// that skips fields.
    pub fn save_value<T: Serialize + DeserializeOwned>(
        &self,
        slot: u8,
        title: &str,
        value: &T,
    ) -> Result {
        self.save(slot, title, &self.encode(slot, value)?)
    }

    /// The value in a slot, or `None` if it is empty. An older version is an error: to convert one,
    /// use [`open`](Self::open) and [`Save::value`].
    pub fn load_value<T: DeserializeOwned>(&self, slot: u8) -> Result<Option<T>> {
        let Some(save) = self.load(slot)? else {
            return Ok(None);
        };
        let refuse = |cause: &str| ErrorKind::Value.in_file(&self.path(slot), cause);
        if save.version != self.version {
            let (found, own) = (save.version, self.version);
            return Err(refuse(&format!(
                "its save version is {found}, and this game's is {own}"
            )));
        }
        save.value()
            .map(Some)
            .ok_or_else(|| refuse("it does not hold a value of this type"))
    }

    fn encode<T: Serialize + DeserializeOwned>(&self, slot: u8, value: &T) -> Result<Vec<u8>> {
        let data = postcard::to_allocvec(value).ok();
        data.filter(|data| decode::<T>(data).is_some()).ok_or_else(|| {
            let cause = "the value could not be loaded again: its type may not be untagged or flattened, or skip fields";
            ErrorKind::Value.in_file(&self.path(slot), cause)
        })
    }
}

impl Slot {
    /// Like [`SaveSlots::save_value`], but logs a failure, and returns whether it worked.
    pub fn store_value<T: Serialize + DeserializeOwned>(&mut self, title: &str, value: &T) -> bool {
        or_warn(self.slots.encode(self.number, value)).is_some_and(|data| self.store(title, &data))
    }
}

fn decode<T: DeserializeOwned>(data: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(data).ok()?;
    rest.is_empty().then_some(value)
}
