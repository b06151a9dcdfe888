//! Turns the addresses in a panic's or a fault's report into functions, files and lines.

use crate::symbols::{Frame, SymbolFile, Symbols, is_standard};
use anyhow::{Context, Result, bail};
use std::{env, fmt::Write, path::Path};

const RUNTIME: &str = "ia32_dos_rt";
/// No code lies below the guard's end, 10000h.
const MIN_DIGITS: usize = 5;

/// What one report says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crash {
    /// The instruction that faulted. A panic has none.
    pub fault: Option<u32>,
    /// After a fault, what points into code between the stack pointer and the first frame.
    pub loose: Vec<u32>,
    /// Return addresses, innermost first.
    pub returns: Vec<u32>,
    /// The build that crashed.
    pub build_id: Option<u32>,
}

/// What to print after `stderr` of the program `exe`, if that holds a crash report.
pub fn explain(exe: &Path, stderr: &str) -> Option<String> {
    let mut crashes = Crash::find_all(stderr).ok()?;
    crashes.retain(|it| it.build_id.is_some());
    crashes.first()?;
    let text = SymbolFile::of(exe).and_then(|file| describe(&crashes, &file));
    Some(text.unwrap_or_else(|error| format!("note: the backtrace has no names: {error:#}\n")))
}

/// A backtrace with names for each crash.
pub fn describe(crashes: &[Crash], file: &SymbolFile) -> Result<String> {
    let symbols = Symbols::new(file)?;
    let mut text = String::new();
    for crash in crashes {
        if let Some(id) = crash.build_id.filter(|&id| Some(id) != file.build_id()) {
            bail!(
                "the report is from build {id:08x}, and {} is of build {:08x}",
                file.path.display(),
                file.build_id().unwrap_or(0)
            );
        }
        text += &render(&trim(crash.frames(&symbols), crash.fault.is_none()));
    }
    Ok(text)
}

fn number(word: &str) -> Option<u32> {
    u32::from_str_radix(word.trim_start_matches("0x"), 16).ok()
}

fn is_like_address(word: &str) -> bool {
    word.len() >= MIN_DIGITS && word.bytes().filter(u8::is_ascii_digit).count() >= 2
}

/// Those that `words` starts with.
fn addresses(words: &[&str]) -> Result<Vec<u32>> {
    let words = words.iter().take_while(|it| is_like_address(it));
    let garbled = |word| format!("`{word}` is not an address of 8 hex digits");
    words
        .map(|it| number(it).with_context(|| garbled(it)))
        .collect()
}

/// The address in a fault's first line. A panic's message may say the same, but has no registers.
fn fault_address(words: &[&str]) -> Option<u32> {
    let is_panic = words.windows(2).any(|pair| pair == ["panicked", "at"]);
    let address = |at| match words[at..] {
        ["at", address, "eax", ..] => number(address),
        ["at", address, ..] if !is_panic && is_like_address(address) => number(address),
        _ => None,
    };
    (0..words.len()).rev().find_map(address)
}

impl Crash {
    /// The reports in `text`, whatever their case, their spacing and the text around them.
    pub fn find_all(text: &str) -> Result<Vec<Self>> {
        let text = text.to_lowercase();
        let words = text.split(|c: char| !c.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let parts: Vec<_> = words.split(|&word| word == "backtrace").collect();
        let mut crashes = Vec::new();
        for &[before, after] in parts.array_windows() {
            let returns = addresses(after)?;
            // Otherwise the word is part of the text around a report.
            if returns.is_empty() && !after.starts_with(&["build", "id"]) {
                continue;
            }
            let build_id = after.windows(3).find(|words| words[..2] == ["build", "id"]);
            let stack = before.iter().rposition(|&word| word == "stack");
            let fault = fault_address(before);
            let loose = stack
                .filter(|_| fault.is_some())
                .map(|at| &before[at + 1..]);
            crashes.push(Self {
                fault,
                loose: addresses(loose.unwrap_or_default())?,
                returns,
                build_id: build_id.and_then(|words| number(words[2])),
            });
        }
        Ok(crashes)
    }

    fn frames(&self, symbols: &Symbols) -> Vec<Frame> {
        let mut frames = Vec::new();
        if let Some(address) = self.fault {
            frames = symbols.frames(address);
            if frames.is_empty() {
                let place = "(outside the program: sprite code, or a stray jump)";
                frames.push(unnamed(address, place));
            }
            let first = self.returns.first().copied();
            let callers = symbols.frameless_callers(self.fault, &self.loose, first);
            frames.extend(callers.iter().flat_map(|it| symbols.frames(it - 1)));
        }
        for &address in &self.returns {
            match symbols.call_before(address).is_some() {
                true => frames.extend(symbols.frames(address - 1)),
                false => frames.push(unnamed(address, "(follows no call: mistyped?)")),
            }
        }
        frames
    }
}

fn unnamed(address: u32, why: &str) -> Frame {
    Frame {
        function: format!("{address:08x} {why}"),
        krate: String::new(),
        file: None,
        line: None,
        is_inlined: false,
    }
}

/// Leaves out what raises a panic, what starts the program, and the shims around closures.
fn trim(mut frames: Vec<Frame>, is_panic: bool) -> Vec<Frame> {
    let is_support = |it: &Frame| {
        let is_glue = it.function.starts_with("__rust") || it.function == "__dos_enter";
        it.krate == RUNTIME || is_standard(&it.krate) || is_glue
    };
    let is_own = |it: &Frame| !is_support(it);
    if let Some(last) = frames.iter().rposition(is_own) {
        frames.truncate(last + 1);
        if is_panic {
            frames.drain(..frames.iter().position(is_own).unwrap_or(0));
        }
    }
    if frames.len() > 1 {
        frames.pop_if(|it| it.function.starts_with("__dos_"));
    }
    frames.retain(|it| !it.is_shim());
    frames
}

/// In the manner of Rust's own backtraces, which editors turn into links.
fn render(frames: &[Frame]) -> String {
    let here = env::current_dir().unwrap_or_default();
    let mut text = String::from("stack backtrace:\n");
    for (index, same) in frames.chunk_by(PartialEq::eq).enumerate() {
        let frame = &same[0];
        let _ = write!(text, "{index:4}: {}", frame.function);
        if frame.is_inlined {
            text += " (inlined)";
        }
        if same.len() > 1 {
            let _ = write!(text, " ({} times)", same.len());
        }
        if let Some(file) = &frame.file {
            let in_rust = file
                .rfind("/library/")
                .filter(|_| is_standard(&frame.krate));
            let file = Path::new(&file[in_rust.map_or(0, |it| it + 1)..]);
            let file = file.strip_prefix(&here).unwrap_or(file).display();
            let line = frame.line.map(|it| format!(":{it}")).unwrap_or_default();
            let _ = write!(text, "\n             at {file}{line}");
        }
        text.push('\n');
    }
    if frames
        .iter()
        .any(|it| it.file.is_none() && it.function.contains("::"))
    {
        text += "note: for lines, set `debug = \"line-tables-only\"` in Cargo.toml's profile\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAULT: &str = "page fault (a null or stray pointer?) at 00051893\n\
        eax=00010078 vector=0000000e error=00000006\n\
        stack: 00051777\nbacktrace: 000518ac 00051a01\n           000520ff\nbuild id 0badf00d\n";

    #[test]
    fn a_report_reads_the_same_however_it_is_sent() {
        let expected = [Crash {
            fault: Some(0x51893),
            loose: vec![0x51777],
            returns: vec![0x518ac, 0x51a01, 0x520ff],
            build_id: Some(0x0bad_f00d),
        }];
        for text in [
            FAULT.into(),
            FAULT.to_uppercase().replace('\n', "\r\n"),
            format!(
                "\u{feff}Hi, the backtrace:\n> {}Added 2024",
                FAULT.replace('\n', "\n> ")
            ),
            FAULT.replace(" 000", " ").replace('\n', " "),
            FAULT.replace(" 000", ", 0x000"),
        ] {
            assert_eq!(Crash::find_all(&text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn a_panics_message_is_not_a_fault() {
        let text = "panicked at a.rs:1:2:\nerror at 00012345\nbacktrace: 000518ac\n";
        assert_eq!(Crash::find_all(text).unwrap()[0].fault, None);
    }

    #[test]
    fn a_garbled_address_is_named() {
        let error = Crash::find_all(&FAULT.replace("51a01", "51x01")).unwrap_err();
        assert!(error.to_string().contains("00051x01"));
        let error = Crash::find_all(&FAULT.replace("520ff", "52Off")).unwrap_err();
        assert!(error.to_string().contains("00052off"));
    }
}
