//! The gzip wrapper of a `.VGZ` file.

use crate::fm::{Cause, Error};
use alloc::vec::Vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_slice_iter_to_slice};

const HAS_HEADER_SUM: u8 = 0x02;
const HAS_EXTRA: u8 = 0x04;
const HAS_NAME: u8 = 0x08;
const HAS_COMMENT: u8 = 0x10;
/// Deflate shrinks nothing by more than this.
const BEST_RATIO: usize = 1032;

static CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The contents, up to `limit` bytes of them, or `None` if `file` is not gzipped.
pub fn unpack(file: &[u8], limit: usize) -> Result<Option<Vec<u8>>, Error> {
    if !file.starts_with(&[0x1F, 0x8B]) {
        return Ok(None);
    }
    let cut_short = Cause::CutShort("the gzipped data").at(file.len());
    let (packed, &[sum @ .., a, b, c, d]) =
        (after_header(file).and_then(<[u8]>::split_last_chunk::<8>)).ok_or(cut_short)?;
    let (start, size_place) = (file.len() - packed.len() - 8, file.len() - 4);
    let size = u32::from_le_bytes([a, b, c, d]) as usize;
    // In a file that is cut short, these four bytes are no size.
    if size / BEST_RATIO > packed.len() {
        return Err(cut_short);
    }
    if size > limit {
        return Err(Cause::TooLarge.at(size_place));
    }
    let mut contents = Vec::new();
    (contents.try_reserve_exact(size)).map_err(|_| Cause::NoMemory.at(size_place))?;
    contents.resize(size, 0);
    match decompress_slice_iter_to_slice(&mut contents, [packed].into_iter(), false, true) {
        Ok(_) if CHECKSUM.checksum(&contents) == u32::from_le_bytes(sum) => Ok(Some(contents)),
        Err(TINFLStatus::FailedCannotMakeProgress) => Err(cut_short),
        _ => Err(Cause::Garbled("the gzipped data").at(start)),
    }
}

fn after_header(file: &[u8]) -> Option<&[u8]> {
    let (&[_, _, _, flags, ..], mut rest) = file.split_first_chunk::<10>()?;
    if flags & HAS_EXTRA != 0 {
        let (&length, extra) = rest.split_first_chunk()?;
        rest = extra.get(u16::from_le_bytes(length).into()..)?;
    }
    for text in [HAS_NAME, HAS_COMMENT] {
        if flags & text != 0 {
            rest = rest.splitn(2, |&byte| byte == 0).nth(1)?;
        }
    }
    rest.get(if flags & HAS_HEADER_SUM != 0 { 2 } else { 0 }..)
}
