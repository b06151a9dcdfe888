//! Palette files: 768 raw bytes, or JASC text.

use crate::{Error, Palette, Result, text};
use alloc::format;

const JASC: &str = "JASC-PAL";

/// Reads a palette. A raw one with no value above 63 holds 6-bit VGA values, which are widened
/// so that shifting right by 2 gives them back.
pub fn decode(file: &[u8]) -> Result<Palette> {
    let mut start = file.windows(JASC.len()).take(32);
    if start.any(|bytes| bytes.eq_ignore_ascii_case(JASC.as_bytes())) {
        return jasc(&text::decode(file)?);
    }
    let mut palette = [[0; 3]; 256];
    let values = palette.as_flattened_mut();
    if file.len() != values.len() {
        let cause = format!(
            "a palette is JASC-PAL text or 768 bytes, but this has {}",
            file.len()
        );
        return Err(Error::at_byte(file.len().min(values.len()), cause));
    }
    values.copy_from_slice(file);
    if values.iter().all(|&value| value < 64) {
        values
            .iter_mut()
            .for_each(|value| *value = *value << 2 | *value >> 4);
    }
    Ok(palette)
}

fn jasc(file: &str) -> Result<Palette> {
    // The signature and the version come first.
    let mut lines = text::lines(file).skip(2);
    let (count_line, count) = lines.next().unwrap_or((3, ""));
    let count = text::number("the number of colours", count, 1..=256u16)
        .map_err(|cause| Error::at_line(count_line, cause))?;
    let mut palette = [[0; 3]; 256];
    for (index, colour) in palette[..count.into()].iter_mut().enumerate() {
        let (line, content) = lines.next().ok_or_else(|| {
            Error::at_line(
                count_line,
                format!("{count} colours are announced, but {index} follow"),
            )
        })?;
        // Some editors add alpha as a fourth value.
        let mut values = content.split_whitespace();
        for (channel, name) in colour.iter_mut().zip(["red", "green", "blue"]) {
            *channel = text::number(name, values.next().unwrap_or(""), 0..=u8::MAX)
                .map_err(|cause| Error::at_line(line, cause))?;
        }
    }
    match lines.next() {
        Some((line, _)) => Err(Error::at_line(
            line,
            format!("more follows the {count} colours announced"),
        )),
        None => Ok(palette),
    }
}
