//! Names that DOS accepts.

use anyhow::{Result, bail, ensure};

const DEVICES: &str = "CON PRN AUX NUL CLOCK$ CONFIG$ EMMXXXX0 XMSXXXX0 \
    COM1 COM2 COM3 COM4 COM5 COM6 COM7 COM8 COM9 LPT1 LPT2 LPT3 LPT4 LPT5 LPT6 LPT7 LPT8 LPT9";
/// Typing one of these never starts a program of that name.
const SHELL_COMMANDS: &str = "BREAK CALL CD CHCP CHDIR CLS COPY CTTY DATE DEL DIR ECHO ERASE \
    EXIT FOR GOTO IF LH LOADHIGH MD MKDIR PATH PAUSE PROMPT RD REM REN RENAME RMDIR SET SHIFT \
    TIME TRUENAME TYPE VER VERIFY VOL";
/// The longest path that DOS takes, less `C:\`.
const MAX_PATH: usize = 63;

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it == name)
}

/// A program's name, without `.EXE`, that is as close to `text` as DOS allows.
pub fn program_name_from(text: &str) -> String {
    let ascii = deunicode::deunicode(text).to_ascii_uppercase();
    let letters = ascii.chars().filter(char::is_ascii_alphanumeric);
    let name: String = letters.take(8).collect();
    match program_name(&name) {
        Ok(name) => name,
        Err(_) if name.is_empty() => "GAME".into(),
        Err(_) => format!("{name:.7}_"),
    }
}

/// Checks a program's name that the user chose, and returns it in upper case without `.EXE`.
pub fn program_name(text: &str) -> Result<String> {
    let upper = text.trim().to_ascii_uppercase();
    let name = upper.strip_suffix(".EXE").unwrap_or(&upper);
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    ensure!(
        (1..=8).contains(&name.len()) && name.chars().all(is_plain),
        "{text:?} cannot name a DOS program: use up to 8 of A to Z, 0 to 9, _ and -"
    );
    ensure!(
        !is_in(DEVICES, name) && !is_in(SHELL_COMMANDS, name),
        "{name} is a device or a command of DOS: choose another name"
    );
    Ok(name.into())
}

/// Checks a relative path, and returns it in upper case with `/` between its parts.
pub(super) fn dos_path(text: &str) -> Result<String> {
    let path = text.to_ascii_uppercase().replace('\\', "/");
    let is_legal = |c: char| c.is_ascii_alphanumeric() || "!#$%&'()-@^_`{}~".contains(c);
    let fits = |part: &str, most| (1..=most).contains(&part.len()) && part.chars().all(is_legal);
    for part in path.split('/') {
        let (stem, extension) = part.split_once('.').unwrap_or((part, "EXT"));
        if !fits(stem, 8) || !fits(extension, 3) {
            bail!(
                "{part:?} is not a DOS name, which has up to 8 plain characters, a dot and 3 more"
            );
        }
        ensure!(!is_in(DEVICES, stem), "{stem} is the name of a DOS device");
    }
    ensure!(
        path.len() <= MAX_PATH,
        "{path} is longer than the {MAX_PATH} characters of a DOS path"
    );
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_gives_a_program_name() {
        for (text, name) in [
            ("moon-miner", "MOONMINE"),
            ("Été 2", "ETE2"),
            ("Тетрис", "TETRIS"),
            ("con", "CON_"),
            ("path", "PATH_"),
            ("emmxxxx0", "EMMXXXX_"),
            ("?!", "GAME"),
        ] {
            assert_eq!(program_name_from(text), name);
            assert_eq!(program_name(name).unwrap(), name);
        }
    }

    #[test]
    fn chosen_names_are_checked() {
        assert_eq!(program_name(" moon.exe").unwrap(), "MOON");
        for bad in ["", "a b", "ninechars", "lpt1", "dir", "a%b", "a\nexit"] {
            assert!(program_name(bad).is_err(), "{bad}");
        }
        assert_eq!(dos_path("maps\\one.tmx").unwrap(), "MAPS/ONE.TMX");
        for bad in ["../a", "/a", "a.json", "a.b.c", "aux.txt", "é", "a.", "c:a"] {
            assert!(dos_path(bad).is_err(), "{bad}");
        }
    }
}
