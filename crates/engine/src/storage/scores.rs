//! The top ten.

use super::envelope::{Envelope, write_text};
use super::{Result, SafeFile, short_text};
use alloc::{string::String, vec::Vec};

/// One line of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// As it was typed.
    pub name: String,
    /// More is better.
    pub points: u32,
}

/// The ten best scores, in a file that shows when it has been edited.
#[derive(Clone, Debug)]
pub struct HighScores {
    path: String,
    secret: &'static str,
    entries: Vec<Score>,
    unsaved: Vec<Score>,
}

impl HighScores {
    /// The most entries in a table.
    pub const LENGTH: usize = 10;

    /// An empty table, to go on with when [`load`](Self::load) fails. `secret` is any text of the
    /// game's own: it goes into the file's checksum.
    pub fn new(path: &str, secret: &'static str) -> Self {
        Self {
            path: path.into(),
            secret,
            entries: Vec::new(),
            unsaved: Vec::new(),
        }
    }

    /// The table in a file, or an empty one if there is no file.
    pub fn load(path: &str, secret: &'static str) -> Result<Self> {
        let mut table = Self::new(path, secret);
        if let Some(bytes) = SafeFile::new(path).load()? {
            table.entries = table.decode(&bytes)?;
        }
        Ok(table)
    }

    /// The scores, best first. Of two equal ones the earlier is first.
    pub fn entries(&self) -> &[Score] {
        &self.entries
    }

    /// The index that a score would get, if it is good enough.
    pub fn rank(&self, points: u32) -> Option<usize> {
        rank(&self.entries, points)
    }

    /// Enters a score if it is good enough, and returns its index. A name may have 255 bytes.
    pub fn insert(&mut self, name: &str, points: u32) -> Result<Option<usize>> {
        let name = short_text(&self.path, "the name", name)?;
        let score = Score { name, points };
        insert(&mut self.unsaved, &score);
        Ok(insert(&mut self.entries, &score))
    }

    /// Adds the new scores to those that are in the file now. After an error they are still in
    /// the table, and the next call tries again.
    pub fn save(&mut self) -> Result {
        let mut file = SafeFile::new(&self.path);
        let entries = match file.current(|bytes| self.decode(&bytes))? {
            Some(mut entries) => {
                for score in &self.unsaved {
                    insert(&mut entries, score);
                }
                entries
            }
            None => self.entries.clone(),
        };
        file.save(&self.envelope().seal(|bytes| {
            bytes.push(entries.len() as u8);
            for score in &entries {
                bytes.extend(score.points.to_le_bytes());
                write_text(bytes, &score.name);
            }
        }))?;
        self.entries = entries;
        self.unsaved.clear();
        Ok(())
    }

    fn decode(&self, bytes: &[u8]) -> Result<Vec<Score>> {
        self.envelope().open(bytes, |reader| {
            let [count] = reader.bytes()?;
            let entries = (0..count).map(|_| {
                let points = u32::from_le_bytes(reader.bytes()?);
                reader.text().map(|name| Score { name, points })
            });
            let entries: Vec<_> = entries.collect::<Option<_>>()?;
            let is_table = entries.len() <= Self::LENGTH
                && entries.is_sorted_by(|above, below| above.points >= below.points);
            (is_table && reader.0.is_empty()).then_some(entries)
        })
    }

    fn envelope(&self) -> Envelope<'_> {
        Envelope {
            path: &self.path,
            signature: b"M13H",
            what: "a table of high scores",
            secret: self.secret,
        }
    }
}

fn rank(entries: &[Score], points: u32) -> Option<usize> {
    let index = entries.partition_point(|entry| entry.points >= points);
    (index < HighScores::LENGTH).then_some(index)
}

fn insert(entries: &mut Vec<Score>, score: &Score) -> Option<usize> {
    let index = rank(entries, score.points)?;
    entries.truncate(HighScores::LENGTH - 1);
    entries.insert(index, score.clone());
    Some(index)
}
