//! Makes a pack small, for a game that must fit a floppy.

use crate::Pack;
use flate2::{Compression, write::DeflateEncoder};
use std::{collections::HashMap, io::Write};

/// A resource that would shrink by less than this part is not worth the time to inflate.
const LEAST_GAIN: usize = 8;

impl Pack {
    /// The same resources, each also deflated if that saves an eighth. They load more slowly.
    #[must_use]
    pub fn compacted(mut self) -> Self {
        let (mut bytes, mut placed) = (Vec::new(), HashMap::new());
        for entry in &mut self.index.entries {
            let (len, coding) = (entry.coding.stored_len, &mut entry.coding);
            let stored = &self.bytes[entry.offset..][..len];
            let (offset, new_len) = *placed.entry((entry.offset, len)).or_insert_with(|| {
                let (offset, deflated) = (bytes.len(), deflate(stored));
                let pays = coding.inflated_len.is_none() && deflated.len() < len - len / LEAST_GAIN;
                bytes.extend_from_slice(if pays { &deflated } else { stored });
                (offset, bytes.len() - offset)
            });
            entry.offset = offset;
            if new_len < len {
                (coding.stored_len, coding.inflated_len) = (new_len, Some(len));
            }
        }
        self.index.finish(&mut bytes);
        Self { bytes, ..self }
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    let deflated = encoder.write_all(bytes).and_then(|()| encoder.finish());
    deflated.expect("writing to memory does not fail")
}
