//! Palette files: 768 raw bytes, Adobe's colour tables, RIFF, and the text of JASC and GIMP.

use crate::error::{Error, Result};
use crate::{image::Palette, text};
use alloc::{format, vec::Vec};

const JASC: &str = "JASC-PAL";
const GIMP: &str = "GIMP Palette";
const MAX_COLORS: usize = 256;

/// Reads a palette as [`colors`] does, and fills it up with black.
pub fn decode(file: &[u8]) -> Result<Palette> {
    let colors = colors(file)?;
    let mut palette = [[0; 3]; MAX_COLORS];
    palette[..colors.len()].copy_from_slice(&colors);
    Ok(palette)
}

/// The 1 to 256 colours that a file has. A raw one with no value above 63 holds 6-bit VGA values,
/// which are widened so that shifting right by 2 gives them back.
pub fn colors(file: &[u8]) -> Result<Vec<[u8; 3]>> {
    let signed = |signature: &str| {
        let mut start = file.windows(signature.len()).take(32);
        start.any(|bytes| bytes.eq_ignore_ascii_case(signature.as_bytes()))
    };
    if signed(JASC) {
        jasc(&text::decode(file)?)
    } else if signed(GIMP) {
        gimp(&text::decode(file)?)
    } else if file.starts_with(b"RIFF") && file.get(8..16) == Some(b"PAL data") {
        riff(file)
    } else if file.starts_with(b"\xFF\xFE") && !matches!(file.len(), 768 | 772) {
        let cause = "the file is UTF-16; save it as UTF-8 or ASCII";
        Err(Error::at_line(1, cause))
    } else {
        raw(file)
    }
}

fn raw(file: &[u8]) -> Result<Vec<[u8; 3]>> {
    match file.split_first_chunk::<768>() {
        Some((values, [])) => {
            let mut colors = values.as_chunks().0.to_vec();
            if values.iter().all(|&value| value < 64) {
                let values = colors.as_flattened_mut().iter_mut();
                values.for_each(|value| *value = *value << 2 | *value >> 4);
            }
            Ok(colors)
        }
        // Adobe adds the number of colours, and which is transparent.
        Some((values, &[high, low, _, _])) => {
            let count = checked_count(768, u16::from_be_bytes([high, low]))?;
            Ok(values.as_chunks().0[..count].to_vec())
        }
        _ => {
            let cause = format!(
                "a palette is GIMP or JASC-PAL text, RIFF, or 768 or 772 bytes, but this has {}",
                file.len()
            );
            Err(Error::at_byte(file.len().min(768), cause))
        }
    }
}

fn riff(file: &[u8]) -> Result<Vec<[u8; 3]>> {
    let truncated = || Error::at_byte(file.len(), "the file ends before its last colour");
    let (&[.., low, high], entries) = file.split_first_chunk::<24>().ok_or_else(truncated)?;
    let count = checked_count(22, u16::from_le_bytes([low, high]))?;
    let entries = entries.as_chunks().0.get(..count).ok_or_else(truncated)?;
    Ok(entries.iter().map(|&[r, g, b, _]| [r, g, b]).collect())
}

fn checked_count(offset: usize, count: u16) -> Result<usize> {
    match count.into() {
        count @ 1..=MAX_COLORS => Ok(count),
        _ => Err(Error::at_byte(
            offset,
            format!("there are {count} colours, but a palette has 1 to {MAX_COLORS}"),
        )),
    }
}

fn jasc(file: &str) -> Result<Vec<[u8; 3]>> {
    // The signature and the version come first.
    let mut lines = text::lines(file).skip(2);
    let (count_line, count) = lines.next().unwrap_or((3, ""));
    let count = text::number("the number of colours", count, 1..=MAX_COLORS as u16)
        .map_err(|cause| Error::at_line(count_line, cause))?;
    let colors = lines.by_ref().take(count.into()).map(color);
    let colors = colors.collect::<Result<Vec<_>>>()?;
    match lines.next() {
        Some((line, _)) => Err(Error::at_line(
            line,
            format!("more follows the {count} colours announced"),
        )),
        None if colors.len() < count.into() => Err(Error::at_line(
            count_line,
            format!("{count} colours are announced, but {} follow", colors.len()),
        )),
        None => Ok(colors),
    }
}

fn gimp(file: &str) -> Result<Vec<[u8; 3]>> {
    // Such as "Name: Sunset", "Columns: 4" or Aseprite's "Channels: RGBA".
    let is_setting = |line: &str| {
        line.split_once(':')
            .is_some_and(|(key, _)| key.starts_with(char::is_alphabetic))
    };
    let lines = text::lines(file).filter(|(_, line)| !line.starts_with('#'));
    let mut lines = lines.skip(1).filter(|(_, line)| !is_setting(line));
    let colors = lines.by_ref().take(MAX_COLORS).map(color);
    let colors = colors.collect::<Result<Vec<_>>>()?;
    match lines.next() {
        Some((line, _)) => Err(Error::at_line(
            line,
            format!("there are more colours than the {MAX_COLORS} that a palette holds"),
        )),
        None if colors.is_empty() => Err(Error::at_line(1, "the palette has no colours")),
        None => Ok(colors),
    }
}

/// The first three numbers of a line. Alpha or a name may follow them.
fn color((line, content): (u32, &str)) -> Result<[u8; 3]> {
    let mut values = content.split_whitespace();
    let mut next = |name| {
        text::number(name, values.next().unwrap_or(""), 0..=u8::MAX)
            .map_err(|cause| Error::at_line(line, cause))
    };
    Ok([next("red")?, next("green")?, next("blue")?])
}
