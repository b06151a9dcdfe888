//! The top ten.

use super::envelope::{Envelope, write_text};
use super::error::{Result, or_warn, short_text};
use super::file::SafeFile;
use alloc::{string::String, vec::Vec};

/// One line of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// As it was typed.
    pub name: String,
    /// More is better.
    pub points: u32,
}

impl Score {
    fn cut(name: &str, points: u32) -> Self {
        let name = name[..name.floor_char_boundary(u8::MAX.into())].into();
        Self { name, points }
    }
}

/// The ten best scores, in a file that shows when it has been edited.
#[derive(Clone, Debug)]
pub struct HighScores {
    path: String,
    secret: &'static str,
    entries: Vec<Score>,
    unsaved: Vec<Score>,
    /// Each change of name since the last save, from and to.
    renamed: Vec<[Score; 2]>,
    /// What was recorded last, if it was good enough.
    newest: Option<Score>,
}

impl HighScores {
    /// The most entries in a table.
    pub const LENGTH: usize = 10;

    /// The table in a file. If that cannot be read, the cause is logged and the table is empty.
    /// `secret` is any text of the game's own: it goes into the file's checksum.
    pub fn open(path: &str, secret: &'static str) -> Self {
        or_warn(Self::load(path, secret)).unwrap_or_else(|| Self::new(path, secret))
    }

    /// An empty table, whatever the file has.
    pub fn new(path: &str, secret: &'static str) -> Self {
        Self {
            path: path.into(),
            secret,
            entries: Vec::new(),
            unsaved: Vec::new(),
            renamed: Vec::new(),
            newest: None,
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

    /// Enters a score if it is good enough, saves at once, and returns its index. A failure is logged.
    ///
    /// Call it before asking for a name, so that the score is kept however the game ends, and give
    /// the answer to [`set_name`](Self::set_name). A name is cut to 255 bytes.
    pub fn record(&mut self, name: &str, points: u32) -> Option<usize> {
        let score = Score::cut(name, points);
        self.newest = None;
        insert(&mut self.entries, &score)?;
        insert(&mut self.unsaved, &score);
        self.newest = Some(score);
        self.store();
        self.newest()
    }

    /// The index of the score that was [recorded](Self::record) last.
    pub fn newest(&self) -> Option<usize> {
        position(&self.entries, self.newest.as_ref()?)
    }

    /// Renames that score. This does not touch the disk, so it can follow each key. The name is saved
    /// with the table, or else when the table is dropped.
    pub fn set_name(&mut self, name: &str) {
        if let Some(newest) = self.newest.as_mut().filter(|score| score.name != name) {
            let new = Score::cut(name, newest.points);
            let change = [core::mem::replace(newest, new.clone()), new];
            rename(&mut self.entries, &change);
            self.renamed.push(change);
        }
    }

    /// Saves whatever has changed, and returns whether all is on the disk. A failure is logged.
    pub fn store(&mut self) -> bool {
        self.is_saved() || or_warn(self.save()).is_some()
    }

    /// Whether every score and name is on the disk.
    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty() && self.renamed.is_empty()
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
                for change in &self.renamed {
                    rename(&mut entries, change);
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
        self.renamed.clear();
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

impl Drop for HighScores {
    fn drop(&mut self) {
        if self.newest.is_some() {
            self.store();
        }
    }
}

/// Of equal scores, the latest is the last.
fn position(entries: &[Score], score: &Score) -> Option<usize> {
    entries.iter().rposition(|entry| entry == score)
}

fn rename(entries: &mut [Score], [from, to]: &[Score; 2]) {
    if let Some(index) = position(entries, from) {
        entries[index] = to.clone();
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
