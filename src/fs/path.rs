use crate::cp437;
use crate::io::{Error, Result};

const MAX_LEN: usize = 127;
const MAX_LONG_LEN: usize = 259;

/// Writes `path` as DOS takes it, ended by a zero, and returns its length without that.
pub(crate) fn encode(path: &str, into: &mut [u8]) -> Result<usize> {
    let len = copy(path, &mut into[..=MAX_LEN])?;
    let (names, exempt) = match &into[..len] {
        [_, b':', rest @ ..] => (rest, 0),
        // A network's server and share are not names of files.
        [b'\\', b'\\', rest @ ..] => (rest, 2),
        whole => (whole, 0),
    };
    let mut names = names.split(|&byte| byte == b'\\').skip(exempt);
    match names.all(is_kept_whole) {
        true => Ok(len),
        false => Err(Error::InvalidName),
    }
}

/// Likewise, for the calls that take long names.
#[cfg(side = "protected")]
pub(crate) fn encode_long(path: &str, into: &mut [u8]) -> Result<usize> {
    let is_refused = |byte| matches!(byte, b'*' | b'?' | b'"' | b'<' | b'>' | b'|');
    match path.bytes().any(is_refused) {
        true => Err(Error::InvalidName),
        false => encode_pattern(path, into),
    }
}

/// Likewise, for a search, without checking the names.
pub(crate) fn encode_pattern(pattern: &str, into: &mut [u8]) -> Result<usize> {
    copy(pattern, &mut into[..=MAX_LONG_LEN])
}

fn copy(path: &str, into: &mut [u8]) -> Result<usize> {
    let mut len = 0;
    for character in path.chars() {
        let byte = cp437::encode(character).filter(|&byte| byte >= b' ' && len + 1 < into.len());
        into[len] = match byte.ok_or(Error::InvalidName)? {
            b'/' => b'\\',
            byte => byte,
        };
        len += 1;
    }
    into[len] = 0;
    Ok(len)
}

fn is_kept_whole(name: &[u8]) -> bool {
    let (mut room, mut has_dot) = (8, false);
    for byte in name {
        match byte {
            b'.' if !has_dot => (room, has_dot) = (3, true),
            b'.' => return name == b"..",
            b' ' | b'"' | b'*'..=b',' | b':'..=b'?' | b'[' | b']' | b'|' => return false,
            _ if room == 0 => return false,
            _ => room -= 1,
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(path: &str) -> Result<Vec<u8>> {
        let mut buffer = [1; 256];
        encode(path, &mut buffer)?;
        Ok(buffer.into_iter().take_while(|&byte| byte != 0).collect())
    }

    #[test]
    fn paths_become_dos_paths() {
        let path = encoded("c:/jeux/../été.sav");
        assert_eq!(path.unwrap(), b"c:\\jeux\\..\\\x82t\x82.sav");
        assert!(encoded("//fileserver1/all-the-games/a.sav").is_ok());
        assert!(encoded(&"a/".repeat(63)).is_ok());
    }

    #[test]
    fn names_that_dos_would_alter_are_refused() {
        for path in [
            "savegame10",
            "explosion1.wav",
            "a.json",
            "a.b.c",
            "*.SAV",
            "a b",
            "long-name/a",
        ] {
            assert_eq!(encoded(path), Err(Error::InvalidName));
        }
    }

    #[test]
    fn paths_that_dos_cannot_hold_are_refused() {
        for path in ["a\0b", "遊戲", &"a/".repeat(64)] {
            assert_eq!(encoded(path), Err(Error::InvalidName));
        }
    }
}
