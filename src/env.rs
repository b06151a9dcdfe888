//! The command line, the environment and the program's place on disk.

use crate::real_mode::{peek, segment_start};
use crate::{cp437, dos::Dos, io::Result, sys};
use alloc::{string::String, vec, vec::Vec};
use core::iter;

/// The program's path, then its arguments.
///
/// Spaces and tabs separate arguments. Double quotes keep them together, and inside quotes `""`
/// is one quote.
pub fn args() -> vec::IntoIter<String> {
    let tail = segment_start(sys::resident().psp) + 0x80;
    let len = u32::from(peek(tail).min(126));
    let mut args = split((1..=len).map(|index| cp437::decode(peek(tail + index))));
    args.insert(0, current_exe());
    args.into_iter()
}

/// The value of an environment variable, whatever the letter case of its name.
pub fn var(name: &str) -> Option<String> {
    vars().find_map(|(own_name, value)| own_name.eq_ignore_ascii_case(name).then_some(value))
}

/// Every environment variable, as its name and value.
pub fn vars() -> impl Iterator<Item = (String, String)> {
    let mut address = segment_start(sys::resident().environment);
    iter::from_fn(move || take_string(&mut address)).filter_map(|entry| {
        let (name, value) = entry.split_once('=')?;
        Some((name.into(), value.into()))
    })
}

/// The full path of the running .EXE.
pub fn current_exe() -> String {
    let mut address = segment_start(sys::resident().environment);
    // An empty environment too ends with two zeros. A count of strings follows them.
    while peek(address) != 0 || peek(address + 1) != 0 {
        address += 1;
    }
    take_string(&mut (address + 4)).unwrap_or_default()
}

/// The folder of the running .EXE, ending in `\` so that a name can follow.
pub fn exe_dir() -> String {
    let mut path = current_exe();
    path.truncate(path.rfind(['\\', '/', ':']).map_or(0, |index| index + 1));
    path
}

/// The current drive and folder, such as `C:\GAMES`.
pub fn current_dir() -> Result<String> {
    let mut dos = Dos::new()?;
    let drive = b'A' + dos.run(0x1900, 0, 0).eax as u8;
    dos.registers.edx = 0;
    dos.call(0x4700, 0, 0)?;
    let folder = dos.buffer().iter().copied().take_while(|&byte| byte != 0);
    let path = [drive, b':', b'\\'].into_iter().chain(folder);
    Ok(path.map(cp437::decode).collect())
}

/// Reads up to a zero and steps past it, unless the string is empty.
fn take_string(address: &mut u32) -> Option<String> {
    let bytes = (*address..).map(peek).take_while(|&byte| byte != 0);
    let bytes: Vec<u8> = bytes.collect();
    (!bytes.is_empty()).then(|| {
        *address += bytes.len() as u32 + 1;
        cp437::decode_all(&bytes)
    })
}

fn split(tail: impl Iterator<Item = char>) -> Vec<String> {
    let mut tail = tail.peekable();
    let (mut args, mut current, mut quoted) = (Vec::new(), None::<String>, false);
    while let Some(character) = tail.next() {
        if !quoted && matches!(character, ' ' | '\t') {
            args.extend(current.take());
            continue;
        }
        let arg = current.get_or_insert_default();
        if character != '"' || quoted && tail.next_if_eq(&'"').is_some() {
            arg.push(character);
        } else {
            quoted = !quoted;
        }
    }
    args.extend(current);
    args
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_arguments() {
        let args = |tail: &str| split(tail.chars());
        assert_eq!(args("  a\tC:\\b\\  /c "), ["a", "C:\\b\\", "/c"]);
        assert_eq!(
            args(r#" "a b" "" x"y z" "q""r"#),
            ["a b", "", "xy z", "q\"r"]
        );
        assert!(args(" ").is_empty());
    }
}
