use crate::cp437;
use crate::io::{Error, Result};

const MAX_LEN: usize = 127;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Intent {
    Look,
    Change,
}

/// Writes `path` as DOS takes it, ended by a zero.
pub(super) fn encode(path: &str, intent: Intent, into: &mut [u8]) -> Result<()> {
    let without_drive = match path.as_bytes() {
        [_, b':', rest @ ..] => rest,
        whole => whole,
    };
    let drive_len = path.len() - without_drive.len();
    let mut len = 0;
    for character in path.chars() {
        let byte = cp437::encode(character).filter(|&byte| byte >= b' ' && len < MAX_LEN);
        into[len] = match byte.ok_or(Error::InvalidName)? {
            b'/' => b'\\',
            byte => byte,
        };
        len += 1;
    }
    into[len] = 0;
    let mut names = into[drive_len..len].split(|&byte| byte == b'\\');
    if intent == Intent::Change && !names.all(is_kept_whole) {
        return Err(Error::InvalidName);
    }
    Ok(())
}

fn is_kept_whole(name: &[u8]) -> bool {
    let mut limits = [8, 3].into_iter();
    let fits = |part: &[u8]| limits.next().is_some_and(|limit| part.len() <= limit);
    name == b".."
        || name.split(|&byte| byte == b'.').all(fits)
            && !name.iter().any(|byte| b" \"*+,:;<=>?[]|".contains(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(path: &str, intent: Intent) -> Result<Vec<u8>> {
        let mut buffer = [1; 256];
        encode(path, intent, &mut buffer)?;
        Ok(buffer.into_iter().take_while(|&byte| byte != 0).collect())
    }

    #[test]
    fn paths_become_dos_paths() {
        let path = encoded("c:/jeux/../été.sav", Intent::Change);
        assert_eq!(path.unwrap(), b"c:\\jeux\\..\\\x82t\x82.sav");
        assert!(encoded(&"a/".repeat(63), Intent::Change).is_ok());
    }

    #[test]
    fn names_that_dos_would_alter_cannot_be_changed() {
        for path in [
            "savegame10",
            "a.json",
            "a.b.c",
            "*.SAV",
            "a b",
            "long-name/a",
        ] {
            assert_eq!(encoded(path, Intent::Change), Err(Error::InvalidName));
            assert!(encoded(path, Intent::Look).is_ok(), "{path}");
        }
    }

    #[test]
    fn paths_that_dos_cannot_hold_are_refused() {
        for path in ["a\0b", "遊戲", &"a/".repeat(64)] {
            assert_eq!(encoded(path, Intent::Look), Err(Error::InvalidName));
        }
    }
}
