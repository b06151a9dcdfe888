//! The gids of a tile layer, in each of Tiled's encodings.

use super::node::Node;
use crate::error::Result;
use crate::import::map::document::Chunk;
use crate::import::map::place::{Budget, Place};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::io::{self, Read};

/// Reads the `<data>` of a layer, which has a size unless the map is infinite.
pub fn read(data: Node, size: Option<(u16, u16)>, budget: &mut Budget) -> Result<Vec<Chunk>> {
    let mut decode = |holder: Node, x, y, (width, height): (u16, u16)| {
        let (count, place) = (usize::from(width) * usize::from(height), holder.place());
        budget.spend(count.saturating_mul(4), &place)?;
        let gids = gids(data, holder, count)?;
        let found = match gids.len() {
            found if found == count => {
                return Ok(Chunk {
                    place,
                    x,
                    y,
                    width,
                    gids,
                });
            }
            found if found < count => format!("only {found} tiles"),
            _ => "too many tiles".into(),
        };
        Err(holder.error(format!("has {found}, where {width}x{height} needs {count}")))
    };
    if let (Some(size), None) = (size, data.child("chunk")) {
        return Ok(vec![decode(data, 0, 0, size)?]);
    }
    let chunks = data.all("chunk").map(|chunk| {
        let size = (chunk.required("width")?, chunk.required("height")?);
        decode(chunk, chunk.required("x")?, chunk.required("y")?, size)
    });
    chunks.collect()
}

/// Stops soon after `count`.
fn gids(data: Node, holder: Node, count: usize) -> Result<Vec<u32>> {
    let word = |name| data.optional(name).unwrap_or("").to_ascii_lowercase();
    match word("encoding").as_str() {
        "" => holder.all("tile").map(|tile| tile.or("gid", 0)).collect(),
        "csv" => csv(holder, count),
        "base64" => {
            let mut text = holder.text().into_bytes();
            text.retain(|byte| !byte.is_ascii_whitespace());
            let packed = base64::prelude::BASE64_STANDARD.decode(text);
            let packed = packed.map_err(|error| holder.error(format!("is not base64: {error}")))?;
            let method = word("compression");
            let bytes = unpack(&method, &packed, count as u64 * 4 + 4).map_err(|error| {
                holder.error(format!("cannot be unpacked as {method}: {error}"))
            })?;
            Ok(bytes
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect())
        }
        other => Err(data.error(format!(
            "encoding is \"{other}\", but must be csv or base64"
        ))),
    }
}

fn csv(holder: Node, count: usize) -> Result<Vec<u32>> {
    let lines =
        (holder.element.texts.iter()).flat_map(|(first, text)| (*first..).zip(text.lines()));
    let words =
        lines.flat_map(|(line, text)| text.split([',', ' ', '\t']).map(move |word| (line, word)));
    let words = words.filter(|(_, word)| !word.is_empty()).take(count + 1);
    let gids = words.map(|(line, word)| {
        word.parse().map_err(|_| {
            let place = Place {
                line,
                ..holder.place()
            };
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
