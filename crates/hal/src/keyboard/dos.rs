//! Which layout DOS is set to.

use super::{Layout, probe};
use ia32_dos_rt::memory::DosBuffer;
use ia32_dos_rt::real_mode::{self, Registers};

const KEYB_CHECK: u16 = 0xAD80;
/// Where KEYB keeps the two letters that it was started with.
const KEYB_CODE_OFFSET: u32 = 0x16;
const GET_COUNTRY: u16 = 0x3800;
const COUNTRY_INFO_BYTES: usize = 34;

/// The layout that is nearest to what the keys type in DOS, if a driver has changed that, or else
/// the usual one in the country that DOS is set to.
pub fn dos_layout() -> Layout {
    probe::nearest_layout()
        .or_else(keyb)
        .or_else(country)
        .unwrap_or_default()
}

/// MS-DOS's KEYB takes the place of the BIOS's handler, so it cannot be tried, but tells its name.
fn keyb() -> Option<Layout> {
    let mut registers = Registers::with_ax(KEYB_CHECK);
    // SAFETY: DOS has this handler, and an installation check writes nothing.
    unsafe { real_mode::int(0x2F, &mut registers) };
    if registers.eax as u8 != 0xFF {
        return None;
    }
    let data = real_mode::segment_start(registers.es) + (registers.edi & 0xFFFF);
    let code = real_mode::peek_u16(data + KEYB_CODE_OFFSET).to_le_bytes();
    Layout::from_code(str::from_utf8(&code).ok()?)
}

fn country() -> Option<Layout> {
    let info = DosBuffer::new(COUNTRY_INFO_BYTES).ok()?;
    let mut registers = Registers {
        ds: info.segment(),
        ..Registers::with_ax(GET_COUNTRY)
    };
    // SAFETY: DOS fills the buffer, and no more.
    unsafe { real_mode::int(0x21, &mut registers) };
    Some(Layout::of_country(registers.ebx as u16))
}
