//! PCX run-length coding: a byte from C0h up repeats the next one by its low 6 bits.

use alloc::vec::Vec;

const RUN: u8 = 0xC0;
pub const MAX_RUN: usize = 63;

/// Appends the code for one row.
pub fn compress(row: &[u8], out: &mut Vec<u8>) {
    for run in row.chunk_by(u8::eq).flat_map(|run| run.chunks(MAX_RUN)) {
        if run.len() > 1 || run[0] >= RUN {
            out.push(RUN + run.len() as u8);
        }
        out.push(run[0]);
    }
}

/// Fills `out` to `size` and returns the rest of `data`, or `None` if that runs out. Runs may
/// cross rows.
pub fn expand<'a>(mut data: &'a [u8], out: &mut Vec<u8>, size: usize) -> Option<&'a [u8]> {
    #[cfg(all(target_os = "none", target_arch = "x86"))]
    expand_bulk(&mut data, out, size);
    while out.len() < size {
        let (count, value);
        (count, value, data) = match *data {
            [code @ RUN..=u8::MAX, value, ref rest @ ..] => (usize::from(code - RUN), value, rest),
            [value @ 0..RUN, ref rest @ ..] => (1, value, rest),
            _ => return None,
        };
        match count {
            1 => out.push(value),
            _ => out.resize(size.min(out.len() + count), value),
        }
    }
    Some(data)
}

/// Expands all but the end, in half the time that compiled Rust takes. A round is two chains of
/// steps, for literals and for runs, so that the test of each code is the only jump.
#[cfg(all(target_os = "none", target_arch = "x86"))]
#[allow(unsafe_code)]
fn expand_bulk(data: &mut &[u8], out: &mut Vec<u8>, size: usize) {
    const CODES_A_ROUND: usize = 8;
    loop {
        let room = size.min(out.capacity()).saturating_sub(out.len());
        let rounds = (data.len() / 2).min(room / MAX_RUN) / CODES_A_ROUND;
        if rounds == 0 {
            return;
        }
        let (mut from, mut to) = (data.as_ptr(), out.spare_capacity_mut().as_mut_ptr());
        // SAFETY: a code reads at most 2 bytes and writes at most `MAX_RUN`, and there is that much
        // for each code of each round. All up to `to` is then written. ESI is put back.
        unsafe {
            core::arch::asm!(
                "xchg esi, ebx",
                "2:",
                ".irp code, 1, 2, 3, 4, 5, 6, 7, 8",
                "cmp byte ptr [esi], {run}",
                r"jae 3\code\()f",
                r"4\code: movsb",
                ".endr",
                "dec edx",
                "jnz 2b",
                "jmp 5f",
                ".irp code, 1, 2, 3, 4, 5, 6, 7, 8",
                "cmp byte ptr [esi], {run}",
                r"jb 4\code\()b",
                r"3\code: lodsb",
                "lea ecx, [eax - {run}]",
                "lodsb",
                "rep stosb",
                ".endr",
                "dec edx",
                "jnz 2b",
                "5: xchg esi, ebx",
                run = const RUN,
                inout("ebx") from,
                inout("edx") rounds => _,
                inout("edi") to,
                inout("eax") 0 => _,
                out("ecx") _,
                options(nostack),
            );
            out.set_len(to.addr() - out.as_ptr().addr());
        }
        *data = &data[from.addr() - data.as_ptr().addr()..];
    }
}
