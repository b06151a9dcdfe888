//! PCX run-length coding: a byte from C0h up repeats the next one by its low 6 bits.

use alloc::vec::Vec;

const RUN: u8 = 0xC0;
pub const MAX_RUN: usize = 63;

/// Literal bytes that the fast loop copies for one test of the bounds.
const BURST: usize = 8;

/// Appends the code for one row.
pub fn compress(row: &[u8], out: &mut Vec<u8>) {
    for run in row.chunk_by(u8::eq).flat_map(|run| run.chunks(MAX_RUN)) {
        if run.len() > 1 || run[0] >= RUN {
            out.push(RUN + run.len() as u8);
        }
        out.push(run[0]);
    }
}

/// Fills `out` and returns the rest of `data`, or `None` if it runs out. Runs may cross rows.
pub fn expand<'a>(data: &'a [u8], out: &mut [u8]) -> Option<&'a [u8]> {
    let (read, written) = expand_bulk(data, out);
    let (mut data, mut out) = (&data[read..], &mut out[written..]);
    while !out.is_empty() {
        let (count, value);
        (count, value, data) = match *data {
            [code @ RUN..=u8::MAX, value, ref rest @ ..] => (usize::from(code - RUN), value, rest),
            [value @ 0..RUN, ref rest @ ..] => (1, value, rest),
            _ => return None,
        };
        let run;
        (run, out) = out.split_at_mut(count.min(out.len()));
        run.fill(value);
    }
    Some(data)
}

/// Expands all but the end, and returns the bytes read and written. Working in windows of a fixed
/// size removes the test for each byte, and lets a run be written in whole words that overshoot.
#[inline(never)]
fn expand_bulk(data: &[u8], out: &mut [u8]) -> (usize, usize) {
    const READ: usize = BURST + 1;
    const WRITE: usize = BURST + MAX_RUN + 1;
    let (Some(last_read), Some(last_write)) =
        (data.len().checked_sub(READ), out.len().checked_sub(WRITE))
    else {
        return (0, 0);
    };
    let (mut read, mut written) = (0, 0);
    'window: while read <= last_read && written <= last_write {
        let from = &data[read..read + READ];
        let to = &mut out[written..written + WRITE];
        for at in 0..BURST {
            let code = from[at];
            if code >= RUN {
                let count = usize::from(code) & MAX_RUN;
                let word = [from[at + 1]; 4];
                to[at..at + 4].copy_from_slice(&word);
                if count > 4 {
                    fill_long(&mut to[at + 4..at + MAX_RUN + 1], word, count - 4);
                }
                read += at + 2;
                written += at + count;
                continue 'window;
            }
            to[at] = code;
        }
        read += BURST;
        written += BURST;
    }
    (read, written)
}

#[inline(always)]
fn fill_long(to: &mut [u8], word: [u8; 4], count: usize) {
    for (index, group) in to
        .as_chunks_mut::<4>()
        .0
        .as_chunks_mut::<3>()
        .0
        .iter_mut()
        .enumerate()
    {
        *group = [word; 3];
        if count <= (index + 1) * 12 {
            break;
        }
    }
}
