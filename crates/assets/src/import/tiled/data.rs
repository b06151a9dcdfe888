//! The gids of a tile layer, in each of Tiled's encodings.

use super::Budget;
use super::xml::{Element, Place, newlines};
use crate::Result;
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::io::{self, Read};

/// The bits of a gid that are not flips.
pub const GID_BITS: u32 = (1 << 28) - 1;

/// A rectangle of cells: a whole layer, or a piece of an infinite one.
pub struct Chunk {
    pub place: Place,
    pub x: i32,
    pub y: i32,
    pub width: u16,
    pub gids: Vec<u32>,
}

impl Chunk {
    /// The column, row and gid of each cell that is not empty.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u32)> {
        let width = i64::from(self.width);
        let shown = (0..).zip(&self.gids).filter(|it| it.1 & GID_BITS != 0);
        shown.map(move |(at, &gid)| {
            (
                i64::from(self.x) + at % width,
                i64::from(self.y) + at / width,
                gid,
            )
        })
    }
}

/// Reads the `<data>` of a layer that has this size unless it is in chunks.
pub fn read(data: &Element, size: (u16, u16), budget: &mut Budget) -> Result<Vec<Chunk>> {
    let mut decode = |holder: &Element, x, y, (width, height): (u16, u16)| {
        let count = usize::from(width) * usize::from(height);
        budget.spend(count.saturating_mul(4), &holder.place)?;
        let gids = gids(data, holder, count)?;
        if gids.len() != count {
            let found = match gids.len() {
                found if found < count => format!("only {found} tiles"),
                _ => "too many tiles".into(),
            };
            return Err(holder.error(format!("has {found}, where {width}x{height} needs {count}")));
        }
        let place = holder.place.clone();
        Ok(Chunk {
            place,
            x,
            y,
            width,
            gids,
        })
    };
    let chunks = data.children.iter().filter(|it| it.name == "chunk");
    if chunks.clone().next().is_none() && size != (0, 0) {
        return Ok(vec![decode(data, 0, 0, size)?]);
    }
    let chunks = chunks.map(|it| {
        let size = (it.number("width")?, it.number("height")?);
        decode(it, it.number("x")?, it.number("y")?, size)
    });
    chunks.collect()
}

/// Stops soon after `count`.
fn gids(data: &Element, holder: &Element, count: usize) -> Result<Vec<u32>> {
    let word = |name| data.get(name).unwrap_or("").trim().to_ascii_lowercase();
    match word("encoding").as_str() {
        "" => {
            let tiles = holder.children.iter().filter(|it| it.name == "tile");
            tiles.map(|tile| tile.number_or("gid", 0)).collect()
        }
        "csv" => csv(holder, count),
        "base64" => {
            let mut text = holder.text.clone().into_bytes();
            text.retain(|byte| !byte.is_ascii_whitespace());
            let packed = base64::prelude::BASE64_STANDARD.decode(text);
            let packed = packed.map_err(|error| holder.error(format!("is not base64: {error}")))?;
            let method = word("compression");
            let bytes = unpack(&method, &packed, count as u64 * 4 + 4).map_err(|error| {
                holder.error(format!("cannot be unpacked as {method}: {error}"))
            })?;
            let gids = bytes.as_chunks().0.iter();
            Ok(gids.map(|&it| u32::from_le_bytes(it)).collect())
        }
        other => Err(data.error(format!(
            "encoding is \"{other}\", but must be csv or base64"
        ))),
    }
}

fn csv(holder: &Element, count: usize) -> Result<Vec<u32>> {
    let text = &holder.text;
    let words = text.split([',', '\n', '\r', ' ', '\t']);
    let gids = words
        .filter(|it| !it.is_empty())
        .take(count + 1)
        .map(|word| {
            word.parse().map_err(|_| {
                let before = &text.as_bytes()[..word.as_ptr().addr() - text.as_ptr().addr()];
                let place = holder.place.below(newlines(before));
                place.error(format!("\"{word:.20}\" is not the number of a tile"))
            })
        });
    gids.collect()
}

fn unpack(method: &str, packed: &[u8], limit: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match method {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        _ => {
            return Err(io::Error::other(
                "the compression must be gzip, zlib or zstd",
            ));
        }
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
