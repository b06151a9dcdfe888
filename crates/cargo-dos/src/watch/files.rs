//! Noticing edits, by looking at each file again and again.
//!
//! That works on every file system, and however an editor saves: in place, or by a rename.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What an edit to a file calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It is packed.
    Asset,
    /// The program is built from it.
    Code,
    /// The game reads it by itself.
    Loose,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    len: u64,
    modified: SystemTime,
    /// A file that replaces another may have its size and date.
    #[cfg(unix)]
    identity: (u64, i64, i64),
}

fn stamp(path: &Path) -> Option<Stamp> {
    #[cfg(unix)]
    use std::os::unix::fs::MetadataExt;
    let file = path.metadata().ok()?;
    Some(Stamp {
        len: file.len(),
        modified: file.modified().ok()?,
        #[cfg(unix)]
        identity: (file.ino(), file.ctime(), file.ctime_nsec()),
    })
}

#[derive(Default)]
pub struct Files {
    stamps: BTreeMap<(Role, PathBuf), Option<Stamp>>,
    edited: BTreeSet<Role>,
}

impl Files {
    /// Watches a file too, which was read at some time after `since`.
    pub fn add(&mut self, role: Role, path: PathBuf, since: SystemTime) {
        let entry = self.stamps.entry((role, path));
        entry.or_insert_with_key(|(_, path)| {
            stamp(path).filter(|it| !(since..=SystemTime::now()).contains(&it.modified))
        });
    }

    /// Watches these in place of the others of their role.
    pub fn set(&mut self, role: Role, paths: BTreeSet<PathBuf>, since: SystemTime) {
        (self.stamps).retain(|(own, path), _| *own != role || paths.contains(path));
        for path in paths {
            self.add(role, path, since);
        }
    }

    /// The roles of the files that were edited, once all have stayed the same from one call to the next.
    pub fn take_edits(&mut self) -> BTreeSet<Role> {
        let mut is_settled = true;
        for ((role, path), known) in &mut self.stamps {
            let now = stamp(path);
            if std::mem::replace(known, now) != now {
                self.edited.insert(*role);
                is_settled = false;
            }
        }
        match is_settled {
            true => std::mem::take(&mut self.edited),
            false => BTreeSet::new(),
        }
    }
}

#[test]
fn an_edit_counts_once_it_has_settled_however_it_was_saved() {
    use std::fs;
    let folder = tempfile::tempdir().unwrap();
    let [path, spare] = ["a", "b"].map(|name| folder.path().join(name));
    let put = |path: &Path, text: &str| {
        fs::write(path, text).unwrap();
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    };
    put(&path, "one");
    let mut files = Files::default();
    files.add(Role::Asset, path.clone(), SystemTime::now());
    let mut look = || files.take_edits().len();
    assert_eq!([look(), look()], [0, 0]);
    put(&path, "t");
    assert_eq!(look(), 0);
    put(&path, "two");
    assert_eq!([look(), look(), look()], [0, 1, 0]);
    if cfg!(unix) {
        put(&spare, "six");
        fs::rename(&spare, &path).unwrap();
        assert_eq!([look(), look()], [0, 1]);
    }
    fs::remove_file(&path).unwrap();
    assert_eq!([look(), look(), look()], [0, 1, 0]);
}
