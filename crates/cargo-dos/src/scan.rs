//! Finding instructions that a 386 without an FPU lacks.
//!
//! An emulator cannot be relied on for this: it runs only the paths that a test takes, and
//! DOSBox-X without an FPU ignores x87 instructions.

use crate::files;
use crate::symbols::{SymbolFile, Symbols};
use anyhow::{Context, Result, bail};
use iced_x86::{Code, CpuidFeature, Decoder, DecoderOptions, FastFormatter, Instruction};
use std::{fmt::Write, path::Path};

const COFF_I386: usize = 0x14c;
/// Where a 16-bit program's MZ header says where its code starts and ends.
const CODE_RANGE: usize = 0x1c;
/// How many findings [`check`] lists.
const MAX_LISTED: usize = 20;
/// The runtime puts a `push` of these bytes and a length before x87 code that it has guarded.
const GUARD_MARK: &[u8] = b"x87";
/// The linker looks for this sentence's start, and fails on it.
const X87_ADVICE: &str = "x87 code gives wrong answers without an FPU, and nothing guards this. \
    Use `f32` and `f64`, which take the FPU when there is one.\n\
    If the code is libm's, run `cargo clean -p libm` for this target and profile, and build with \
    `cargo dos build`. Plain cargo needs `rustc-wrapper = \"cargo-dos\"` under [build] in \
    .cargo/config.toml, and no RUSTC_WRAPPER variable.";

/// Fails, listing them, if an .EXE for one of the DOS targets has such instructions.
pub fn check(path: &Path) -> Result<()> {
    let (image, shown) = (files::read(path)?, path.display());
    let section = code_section(&image).with_context(|| {
        format!("{shown} is cut short, or was not built for i386-dos or i386-dos16")
    })?;
    let findings = section.scan();
    if findings.is_empty() {
        return Ok(());
    }
    // The findings count even if their functions cannot be named.
    let file = SymbolFile::of(path).ok();
    let symbols = file.as_ref().and_then(|file| Symbols::new(file).ok());
    let mut text = format!("{shown} has instructions that a 386 without an FPU lacks:");
    for finding in findings.iter().take(MAX_LISTED) {
        let address = finding.ip32();
        write!(text, "\n  {address:08x}  {}", disassembly(finding))?;
        if let Some(function) = symbols.as_ref().and_then(|all| all.function_at(address)) {
            write!(text, "  in {}", function.name)?;
        }
    }
    if findings.len() > MAX_LISTED {
        write!(text, "\n  and {} more", findings.len() - MAX_LISTED)?;
    }
    if findings.iter().any(is_x87) {
        write!(text, "\n{X87_ADVICE}")?;
    }
    bail!(text)
}

fn disassembly(instruction: &Instruction) -> String {
    let mut text = String::new();
    FastFormatter::new().format(instruction, &mut text);
    text
}

struct Section<'a> {
    bits: u32,
    address: usize,
    code: &'a [u8],
}

fn code_section(file: &[u8]) -> Option<Section<'_>> {
    let number = |bytes: &[u8], offset: usize, size: usize| {
        let digits = bytes.get(offset..)?.get(..size)?.iter().rev();
        Some(digits.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    };
    file.strip_prefix(b"MZ")?;
    // Both linker scripts write no relocations and a header of two paragraphs.
    (file.get(6..10)? == [0, 0, 2, 0]).then_some(())?;
    let (last_page, pages) = (number(file, 2, 2)?, number(file, 4, 2)?);
    let mz_size = (pages * 512).checked_sub(last_page.wrapping_neg() % 512)?;
    let (mz, coff) = file.split_at_checked(mz_size)?;
    if coff.is_empty() {
        let image = mz.get(32..)?;
        let (start, end) = (number(mz, CODE_RANGE, 2)?, number(mz, CODE_RANGE + 2, 2)?);
        let code_segment = number(mz, 0x16, 2)?;
        return Some(Section {
            bits: 16,
            address: start.wrapping_sub(code_segment * 16) % 0x1_0000,
            code: image.get(start..end).filter(|code| !code.is_empty())?,
        });
    }
    number(coff, 0, 2).filter(|&magic| magic == COFF_I386)?;
    let headers = coff.get(20 + number(coff, 16, 2)?..)?.chunks(40);
    let mut headers = headers.take(number(coff, 2, 2)?);
    let text = headers.find(|header| header.starts_with(b".text\0"))?;
    let (size, offset) = (number(text, 16, 4)?, number(text, 20, 4)?);
    Some(Section {
        bits: 32,
        address: number(text, 12, 4)?,
        code: coff.get(offset..)?.get(..size)?,
    })
}

impl Section<'_> {
    fn scan(&self) -> Vec<Instruction> {
        // As a 386 reads them: `tzcnt` is `rep bsf`, and `pause` is `rep nop`.
        let options = DecoderOptions::NO_MPFX_0FBC | DecoderOptions::NO_PAUSE;
        let mut guarded_until = 0;
        Decoder::with_ip(self.bits, self.code, self.address as u64, options)
            .into_iter()
            .filter(|instruction| {
                guarded_until = end_of_guard(instruction).unwrap_or(guarded_until);
                let is_guarded = instruction.ip() < guarded_until && is_x87(instruction);
                !is_guarded && !self.allows(instruction)
            })
            .collect()
    }

    fn allows(&self, instruction: &Instruction) -> bool {
        use CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
        match instruction.code() {
            Code::INVALID => false,
            // The 32-bit runtime emulates it.
            Code::Bswap_r32 => self.bits == 32,
            code => (code.cpuid_features().iter())
                .all(|feature| [INTEL8086, INTEL186, INTEL286, INTEL386].contains(feature)),
        }
    }
}

fn is_x87(instruction: &Instruction) -> bool {
    use CpuidFeature::{FPU, FPU287, FPU387};
    let features = instruction.cpuid_features();
    [FPU, FPU287, FPU387]
        .iter()
        .any(|fpu| features.contains(fpu))
}

/// Where the guarded code ends, if this is its mark.
fn end_of_guard(instruction: &Instruction) -> Option<u64> {
    let [length, mark @ ..] = instruction.immediate32().to_le_bytes();
    (instruction.code() == Code::Pushd_imm32 && mark == GUARD_MARK)
        .then(|| instruction.next_ip() + u64::from(length))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn findings(bits: u32, code: &[u8]) -> Vec<String> {
        let address = 0;
        let findings = Section {
            bits,
            address,
            code,
        }
        .scan()
        .into_iter();
        findings.map(|finding| disassembly(&finding)).collect()
    }

    #[test]
    fn later_instructions_are_found() {
        for (code, mnemonic) in [
            (&[0x0f, 0xb1, 0xc8][..], "cmpxchg"),
            (&[0x0f, 0xc1, 0xc8], "xadd"),
            (&[0x0f, 0x44, 0xc1], "cmove"),
            (&[0x0f, 0x1f, 0x00], "nop"),
            (&[0x0f, 0x31], "rdtsc"),
            (&[0xd9, 0xe8], "fld1"),
            (&[0x0f, 0x57, 0xc0], "xorps"),
            (&[0xf3, 0x0f, 0xbd, 0xc1], "lzcnt"),
        ] {
            let found = findings(32, code);
            assert!(found[0].starts_with(mnemonic), "{mnemonic}: {found:?}");
        }
    }

    #[test]
    fn what_a_386_runs_is_allowed() {
        let (tzcnt, pause, ud2) = ([0xf3, 0x0f, 0xbc, 0xc1], [0xf3, 0x90], [0x0f, 0x0b]);
        assert!(findings(32, &[&tzcnt[..], &pause, &ud2].concat()).is_empty());
    }

    #[test]
    fn a_guard_covers_only_x87_code_and_only_as_far_as_it_says() {
        let (fld1, rdtsc, fldz) = ([0xd9, 0xe8], [0x0f, 0x31], [0xd9, 0xee]);
        let code = [&fldz[..], b"\x68\x04x87", &fld1, &rdtsc, &fldz].concat();
        assert_eq!(findings(32, &code), ["fldz", "rdtsc", "fldz"]);
    }

    #[test]
    fn bswap_is_allowed_only_where_it_is_emulated() {
        assert!(findings(32, &[0x0f, 0xc8]).is_empty());
        assert_eq!(findings(16, &[0x66, 0x0f, 0xc8]), ["bswap eax"]);
    }
}
