//! Cuts a sheet into cells of one size, and chooses frames among them.

use crate::error::Result;
use crate::xml::Element;
use alloc::{format, string::String, vec::Vec};
use mode13_gfx::Rect;

const MAX_FRAMES: usize = 10_000;

/// How the cells of a sheet lie, and which of them are frames. All count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// The pixels between the cells and the edges of the sheet.
    pub margin: Option<u16>,
    /// The pixels between two cells.
    pub spacing: Option<u16>,
    /// The only row that is used.
    pub row: Option<u16>,
    /// The only column that is used.
    pub column: Option<u16>,
    /// The first and last of each run of frames, among the cells that are used. If there are none,
    /// every cell is a frame but the spare ones.
    pub frames: Vec<(u16, u16)>,
}

impl Grid {
    pub(super) fn read(element: Element) -> Result<Self> {
        let number = |name| element.optional_number(name, 0..=u16::MAX);
        let frames = element.optional("frames").map(|list| {
            runs(list).ok_or_else(|| {
                element.error(&format!(
                    "frames is \"{list}\", but must be numbers and ranges such as 0-3, 5"
                ))
            })
        });
        Ok(Self {
            margin: number("margin")?,
            spacing: number("spacing")?,
            row: number("row")?,
            column: number("column")?,
            frames: frames.transpose()?.unwrap_or_default(),
        })
    }

    /// The area of each frame. A side of the `cell` that is not given fills the sheet. The error
    /// is a cause.
    pub fn cut(
        &self,
        cell: [Option<u16>; 2],
        sheet: [u16; 2],
        is_empty: &dyn Fn(Rect) -> bool,
    ) -> core::result::Result<Vec<Rect>, String> {
        let [margin, spacing] = [self.margin, self.spacing].map(|gap| i32::from(gap.unwrap_or(0)));
        let [sheet_width, sheet_height] = sheet.map(i32::from);
        // The side of a cell, how many there are, and the pixels after the last.
        let divide = |side: Option<u16>, whole: i32| {
            let side = side.map_or(whole - 2 * margin, i32::from).max(1);
            let count = (whole - margin + spacing).max(0) / (side + spacing);
            let rest = whole - margin + spacing - count * (side + spacing);
            (side, count, rest)
        };
        let (width, columns, right) = divide(cell[0], sheet_width);
        let (height, rows, below) = divide(cell[1], sheet_height);
        let refuse = |cause: &str| {
            format!("of {width}x{height} on its {sheet_width}x{sheet_height} image {cause}")
        };
        if columns == 0 || rows == 0 {
            return Err(refuse("has no room for a frame"));
        }
        let strips = [
            (
                right,
                Rect::new(sheet_width - right, 0, right, sheet_height),
            ),
            (
                below,
                Rect::new(0, sheet_height - below, sheet_width, below),
            ),
        ];
        let mut unexplained = strips
            .iter()
            .filter(|(rest, _)| ![margin, spacing].contains(rest));
        if unexplained.clone().next().is_some() {
            let is_padding = unexplained.all(|&(_, strip)| is_empty(strip));
            // Gaps that nobody mentioned look like padding too, so that takes the author's word.
            if !is_padding || self.margin.is_none() || self.spacing.is_none() {
                let advice = match is_padding {
                    true => "check the size, and give both margin and spacing, even if they are 0",
                    false => "check width, height, margin and spacing, or list each <frame>",
                };
                return Err(refuse(&format!(
                    "leaves {right} pixels at the right and {below} below; {advice}"
                )));
            }
        }

        let missing = |what: &str, number: i32, count: i32| {
            refuse(&format!("has no {what} {number}, only 0 to {}", count - 1))
        };
        let choose = |what, only: Option<u16>, count| match only.map(i32::from) {
            Some(only) if only >= count => Err(missing(what, only, count)),
            Some(only) => Ok((only, 1)),
            None => Ok((0, count)),
        };
        let (left, columns) = choose("column", self.column, columns)?;
        let (top, rows) = choose("row", self.row, rows)?;
        let count = columns.saturating_mul(rows);
        let area = |number: i32| {
            let x = margin + (left + number % columns) * (width + spacing);
            let y = margin + (top + number / columns) * (height + spacing);
            Rect::new(x, y, width, height)
        };
        let mut frames = Vec::new();
        let mut add = |first: i32, last: i32| {
            let (steps, way) = ((last - first).abs(), (last - first).signum());
            if frames.len() + steps as usize >= MAX_FRAMES {
                return Err(refuse(&format!("has more than {MAX_FRAMES} frames")));
            }
            frames.extend((0..=steps).map(|step| area(first + step * way)));
            Ok(())
        };
        for &(first, last) in &self.frames {
            match i32::from(first.max(last)) {
                highest if highest >= count => return Err(missing("frame", highest, count)),
                _ => add(first.into(), last.into())?,
            }
        }
        if self.frames.is_empty() {
            // An empty cell is spare at the end of a row, or of the only column.
            let line = if columns == 1 { count } else { columns };
            let is_whole = count == 1 && self.row.or(self.column).is_none();
            for first in (0..count).step_by(line as usize) {
                let shows = |&number: &i32| is_whole || !is_empty(area(number));
                if let Some(last) = (first..first.saturating_add(line)).rfind(shows) {
                    add(first, last)?;
                }
            }
        }
        match frames.is_empty() {
            true => Err(refuse("has only empty cells")),
            false => Ok(frames),
        }
    }
}

/// Reads numbers and ranges, with commas or spaces between them.
fn runs(mut list: &str) -> Option<Vec<(u16, u16)>> {
    fn number(text: &str) -> Option<(u16, &str)> {
        let text = text.trim_ascii_start();
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Some((digits.parse().ok()?, rest.trim_ascii_start()))
    }
    let mut runs = Vec::new();
    while !list.is_empty() {
        let (first, rest) = number(list)?;
        let (last, rest) = rest.strip_prefix('-').map_or(Some((first, rest)), number)?;
        runs.push((first, last));
        list = rest.strip_prefix(',').unwrap_or(rest);
    }
    Some(runs)
}
