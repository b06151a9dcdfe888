//! The folder that the game has as a drive, and that outlives each emulator.

use crate::files;
use anyhow::Result;
use mode13_convert::Pack;
use mode13_formats::watch::{NEWS, ORDERS, Orders};
use mode13_formats::wire::Wire;
use std::{fs, path::Path};
use tempfile::TempDir;

/// A game that is starting may have read the orders for an older pack.
const PACKS_KEPT: u32 = 3;

pub struct Drive {
    folder: TempDir,
    pub orders: Orders,
    /// The old packs that replays read.
    kept: Vec<u32>,
    /// How many bytes of news have been taken.
    heard: usize,
}

impl Drive {
    pub fn new(replays: bool, cycles: String) -> Result<Self> {
        let folder = TempDir::with_prefix("cargo-dos-watch")?;
        fs::write(folder.path().join(NEWS), "")?;
        Ok(Self {
            folder,
            orders: Orders {
                replays,
                cycles,
                ..Orders::default()
            },
            kept: Vec::new(),
            heard: 0,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Makes a pack that of the next orders. It has a new name, as the game keeps the old one open.
    pub fn put(&mut self, pack: &Pack) -> Result<()> {
        let number = self.orders.pack + 1;
        fs::write(self.path().join(Orders::pack_file(number)), &pack.bytes)?;
        (self.orders.pack, self.orders.marks) = (number, marks(pack));
        if let Some(old) = number.checked_sub(PACKS_KEPT)
            && !self.kept.contains(&old)
        {
            // One that stays only takes room.
            fs::remove_file(self.path().join(Orders::pack_file(old))).ok();
        }
        Ok(())
    }

    pub fn keep(&mut self, pack: u32) {
        self.kept.push(pack);
    }

    pub fn send_orders(&self) -> Result<()> {
        let send = || files::write(&self.path().join(ORDERS), &self.orders.to_bytes());
        // Windows refuses to replace a file in the moment that the game is reading it.
        send().or_else(|_| send()).or_else(|_| send())
    }

    /// The whole lines that the game has added since the last call.
    pub fn take_news(&mut self) -> Result<String> {
        let all = files::read(&self.path().join(NEWS))?;
        let new = all.get(self.heard..).unwrap_or_default();
        let end = new.iter().rposition(|&byte| byte == b'\n');
        let new = &new[..end.map_or(0, |at| at + 1)];
        self.heard += new.len();
        Ok(String::from_utf8_lossy(new).into())
    }
}

fn marks(pack: &Pack) -> Vec<u32> {
    let entries = &pack.index.entries;
    let own = entries.iter().map(|entry| {
        let mut crc = flate2::Crc::new();
        crc.update(&(entry.kind, entry.coding.clone()).to_bytes());
        crc.update(&pack.bytes[entry.offset..][..entry.coding.stored_len]);
        crc.sum()
    });
    let own: Vec<_> = own.collect();
    let with_needs = entries.iter().zip(&own).map(|(entry, mark)| {
        let mut crc = flate2::Crc::new();
        let marks = entry.needs.iter().map(|&need| &own[need]).chain([mark]);
        marks.for_each(|mark| crc.update(&mark.to_le_bytes()));
        crc.sum()
    });
    with_needs.collect()
}
