//! The kernels for DOS. `portable.rs` says what each does.

use super::{Light, Step};
use crate::kernel::{Rows, Walk};
use crate::side::{Band, Side};
use core::arch::{asm, global_asm};
use core::{ffi::c_void, mem::offset_of, ptr};

global_asm!(
    include_str!("x86.s"),
    X = const offset_of!(Side, x), WHOLE = const offset_of!(Side, whole),
    PART = const offset_of!(Side, part), HEIGHT = const offset_of!(Side, height),
    SLACK = const offset_of!(Side, slack),
);

/// The arguments of a band's kernel. The row and the planes start one row early.
#[repr(C)]
struct BandArguments<'a> {
    row: *mut u8,
    end: usize,
    light: Light<'a>,
    from: *const u8,
    shift: u32,
    pitch: usize,
    step: u32,
    sides: [*mut c_void; 2],
    planes: [[i32; 3]; 2],
    count: i32,
}

type Packed = unsafe extern "C" fn(*mut u8, usize, Light, *const u8, u32, u32, u32);
type Walker = unsafe extern "C" fn(*mut u8, usize, Light, *const u8, i32, i32, i32, i32, i32, i32);

unsafe extern "C" {
    // These take the address, count and pitch, the source and its fraction, the step's two parts,
    // and any light. A struct would be copied once more.
    fn mode13_column(to: *mut u8, ...);
    fn mode13_column_lit(to: *mut u8, ...);
    fn mode13_column_masked(to: *mut u8, ...);
    fn mode13_column_both(to: *mut u8, ...);
    fn mode13_band(arguments: BandArguments);
    fn mode13_band_lit(arguments: BandArguments);
    fn mode13_ramp(to: *mut u8, len: usize, at: i32, unused: usize, step: i32);
    fn mode13_shade(to: *mut u8, len: usize, at: i32, tables: *const [u8; 256], step: i32);
    fn mode13_pass_hidden(row: *mut i32, len: usize, step: i32, own: i32) -> *mut i32;
    fn mode13_pass_nearest(row: *mut i32, len: usize, step: i32, own: i32) -> *mut i32;
    /// Plain, lit, masked, and both.
    safe static mode13_packed_spans: [Packed; 4];
    safe static mode13_walk_spans: [Walker; 4];
}

/// The compiler calls a long routine where one instruction will do.
#[inline(always)]
pub fn divide(value: u64, divisor: u32) -> Option<u32> {
    let (high, mut low) = ((value >> 32) as u32, value as u32);
    (high < divisor).then(|| {
        // SAFETY: the quotient fits, so there is no fault.
        unsafe {
            asm!(
                "div {}", in(reg) divisor, inout("edx") high => _, inout("eax") low,
                options(nomem, nostack),
            );
        }
        low
    })
}

#[inline(always)]
pub unsafe fn column<const MASKED: bool>(
    to: Rows,
    len: usize,
    light: Light,
    from: *const u8,
    at: u32,
    step: Step,
) {
    let (Rows { start, pitch }, Step { whole, fraction }) = (to, step);
    let [plain, lit] = match MASKED {
        false => [mode13_column, mode13_column_lit],
        true => [mode13_column_masked, mode13_column_both],
    };
    // SAFETY: passed on to the caller.
    unsafe {
        match light {
            None => plain(start, len, pitch, from, at, whole, fraction),
            Some(table) => lit(start, len, pitch, from, at, whole, fraction, table.as_ptr()),
        }
    }
}

#[inline(always)]
pub unsafe fn ramp(to: *mut u8, len: usize, color: i32, step: i32) {
    // SAFETY: passed on to the caller.
    unsafe { mode13_ramp(to, len, color, 0, step) }
}

#[inline(always)]
pub unsafe fn shade(to: *mut u8, len: usize, tables: &[[u8; 256]], level: i32, step: i32) {
    // SAFETY: passed on to the caller.
    unsafe { mode13_shade(to, len, level, tables.as_ptr(), step) }
}

#[inline(always)]
pub unsafe fn pass<const HIDDEN: bool>(row: *mut i32, len: usize, own: i32, step: i32) -> usize {
    let pass = if HIDDEN {
        mode13_pass_hidden
    } else {
        mode13_pass_nearest
    };
    // SAFETY: it stops within the row. The rest is passed on to the caller.
    unsafe { pass(row, len, step, own).offset_from_unsigned(row) }
}

#[derive(Clone, Copy)]
pub struct Spans<'a> {
    light: Light<'a>,
    style: usize,
}

impl<'a> Spans<'a> {
    #[inline(always)]
    pub fn new(light: Light<'a>, masked: bool) -> Self {
        let style = usize::from(light.is_some()) + 2 * usize::from(masked);
        Self { light, style }
    }

    #[inline(always)]
    pub unsafe fn packed(
        self,
        to: *mut u8,
        len: usize,
        from: *const u8,
        shift: u32,
        at: u32,
        step: u32,
    ) {
        // SAFETY: the style is below 4. The rest is passed on to the caller.
        unsafe {
            mode13_packed_spans.get_unchecked(self.style)(
                to, len, self.light, from, shift, at, step,
            );
        }
    }

    #[inline(always)]
    pub unsafe fn band(
        self,
        to: Rows,
        band: Band,
        from: *const u8,
        shift: u32,
        planes: [[i32; 3]; 2],
        step: u32,
    ) {
        let arguments = BandArguments {
            row: to.start.wrapping_sub(to.pitch),
            end: 0,
            light: self.light,
            from,
            shift,
            pitch: to.pitch,
            step,
            sides: [
                ptr::from_mut(band.left).cast(),
                ptr::from_mut(band.right).cast(),
            ],
            planes,
            count: band.rows.end - band.rows.start,
        };
        let draw = if self.light.is_some() {
            mode13_band_lit
        } else {
            mode13_band
        };
        // SAFETY: passed on to the caller.
        unsafe { draw(arguments) }
    }

    #[inline(always)]
    pub unsafe fn walk(self, to: *mut u8, len: usize, from: Rows, at: Walk, step: Walk) {
        let pitch = from.pitch as i32;
        let stride = ((step.v >> 16) * pitch).wrapping_add(step.u >> 16);
        // SAFETY: the style is below 4. The rest is passed on to the caller.
        unsafe {
            mode13_walk_spans.get_unchecked(self.style)(
                to,
                len,
                self.light,
                from.start,
                at.u << 16,
                at.v << 16,
                step.u << 16,
                step.v << 16,
                stride.wrapping_add(pitch),
                stride,
            );
        }
    }
}
