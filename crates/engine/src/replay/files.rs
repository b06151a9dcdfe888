//! Stored files in a recording, so that a replay finds the settings and saves that the game found.
//!
//! The command line decides all this, so that it holds before the loop starts and after it ends.

use super::format::{HEADER_SIZE, Step};
use crate::options::{RANDOM, RECORD, REPLAY, switch};
use crate::platform::{Disk, Native, Platform};
use alloc::{string::String, vec::Vec};

/// No file has this name. It is there once the recording's files are.
const UNPACKED: &str = "";

/// What a replay has in place of a file on the disk, if anything.
pub fn find(key: &str) -> Option<Option<Vec<u8>>> {
    unpack()?;
    Native::with_rehearsal(|files| files.get(key).cloned())
}

/// In a replay, makes a change in memory and returns true.
pub fn rehearse(key: String, contents: Option<&[u8]>) -> bool {
    let change = |()| Native::with_rehearsal(|files| files.set(key, contents.map(Vec::from)));
    unpack().map(change).is_some()
}

/// While recording, keeps a file as the game first found it.
pub fn note(key: String, contents: &Option<Vec<u8>>) {
    if file_of(RECORD).is_some() && !is_known(&key) {
        Native::with_rehearsal(|files| files.set(key, contents.clone()));
    }
}

pub fn is_replay() -> bool {
    file_of(REPLAY).or_else(|| file_of(RANDOM)).is_some()
}

/// Adds a step for each noted file that is not yet `written`.
pub(super) fn encode_new(written: &mut Vec<String>, into: &mut Vec<u8>) {
    Native::with_rehearsal(|files| {
        for (key, contents) in &files.0 {
            if !written.contains(key) {
                Step::File(key, contents.as_deref()).encode(into);
                written.push(key.clone());
            }
        }
    });
}

/// `None` unless this is a replay. The engine reports a bad recording when it starts.
fn unpack() -> Option<()> {
    let Some(path) = file_of(REPLAY) else {
        return file_of(RANDOM).map(drop);
    };
    if !is_known(UNPACKED) {
        Native::with_rehearsal(|files| files.set(UNPACKED.into(), None));
        let recording = Native::read(&path).unwrap_or_default();
        let mut rest = recording.get(HEADER_SIZE..).unwrap_or_default();
        while let Ok(Some(step)) = Step::decode(&mut rest) {
            if let Step::File(key, contents) = step {
                Native::with_rehearsal(|files| files.set(key.into(), contents.map(Vec::from)));
            }
        }
    }
    Some(())
}

fn is_known(key: &str) -> bool {
    Native::with_rehearsal(|files| files.get(key).is_some())
}

fn file_of(name: &str) -> Option<String> {
    let args = Native::args();
    args.iter()
        .rev()
        .find_map(|arg| switch(arg, name).map(String::from))
}
