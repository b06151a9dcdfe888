//! Deciding, at a program's first float, whether the FPU may do the work.

use crate::{at_exit, sys};
use core::arch::asm;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

const UNKNOWN: u16 = 0;
const FPU: u8 = 1;
const SOFTWARE: u8 = 0xFF;
const ALL_SOFTWARE: u16 = u16::from_le_bytes([SOFTWARE; 2]);
/// CR0's bit that makes every x87 instruction fault.
const EMULATE: u16 = 4;
const NOT_AVAILABLE: u8 = 7;

/// What the routines go by: a byte for `f32`, and one for `f64`.
pub static MODES: AtomicU16 = AtomicU16::new(UNKNOWN);
/// What the probe found, likewise.
pub static VERDICT: AtomicU16 = AtomicU16::new(UNKNOWN);
/// The FPU's state as the program found it.
static mut FOUND: MaybeUninit<[u8; 108]> = MaybeUninit::uninit();

// In `asm/float/fpu.s`.
unsafe extern "C" {
    static __dos_fpu_fault: u8;
    fn __dos_fpu_save(state: *mut u8) -> bool;
    fn __dos_fpu_restore(state: *const u8);
    fn __dos_fpu_prepare();
    fn __dos_fpu_is_387() -> bool;
    fn __dos_fpu_try_f32(operands: &[f32; 2], results: &mut [u32; 4]);
    fn __dos_fpu_try_f64(operands: &[f64; 2], results: &mut [u64; 4]);
}

/// Has the next float [`choose`] again. Called around real mode, where another program may run.
#[inline]
pub fn distrust() {
    MODES.store(UNKNOWN, Relaxed);
}

/// Sets [`MODES`]. A routine calls it on finding that unknown, even in a handler.
pub extern "C" fn choose() {
    // This is a handler, and the FPU may be that program's for now.
    if sys::in_real_call() {
        return MODES.store(ALL_SOFTWARE, Relaxed);
    }
    critical_section::with(|_| {
        if VERDICT.load(Relaxed) == UNKNOWN {
            VERDICT.store(probe().unwrap_or(ALL_SOFTWARE), Relaxed);
        }
        if VERDICT.load(Relaxed) != ALL_SOFTWARE {
            // SAFETY: there is an FPU, and a routine that was interrupted wants the same settings.
            unsafe { __dos_fpu_prepare() };
        }
        MODES.store(VERDICT.load(Relaxed), Relaxed);
    });
}

fn probe() -> Option<u16> {
    let status: u16;
    // SAFETY: it only reads a register.
    unsafe { asm!("smsw ax", out("ax") status, options(nomem, nostack)) };
    if status & EMULATE != 0 {
        return None;
    }
    // SAFETY: that is a fault handler. With it, saving is harmless where there is no FPU.
    let is_present = unsafe {
        let handler = sys::FarAddress::own(&raw const __dos_fpu_fault as u32);
        sys::set_fault_handler(NOT_AVAILABLE, handler);
        __dos_fpu_save((&raw mut FOUND).cast())
    };
    if !is_present {
        return None;
    }
    at_exit(restore, 0).keep();
    // SAFETY: there is an FPU, and nothing is using it.
    unsafe {
        __dos_fpu_prepare();
        let mode = |is_exact| if is_exact { FPU } else { SOFTWARE };
        __dos_fpu_is_387().then(|| u16::from_le_bytes([is_exact_f32(), is_exact_f64()].map(mode)))
    }
}

fn restore(_: u32) {
    VERDICT.store(ALL_SOFTWARE, Relaxed);
    distrust();
    // SAFETY: `probe` saved it, and no routine will use the FPU again.
    unsafe { __dos_fpu_restore((&raw const FOUND).cast()) };
}

/// Defines a function that compares the FPU's `a + b`, `a * b`, `a / b` and root of `b` with the
/// compiler's. A case is `a`, `b` and that root, which the compiler cannot work out.
macro_rules! exactness {
    ($name:ident, $float:ty, $bits:ty, $try:ident, $($a:expr, $b:expr, $root:expr;)*) => {
        unsafe fn $name() -> bool {
            const fn digest([sum, product, quotient, root]: [$bits; 4]) -> $bits {
                sum ^ product.rotate_left(8) ^ quotient.rotate_left(16) ^ root.rotate_left(24)
            }
            const fn case(a: $float, b: $float, root: $float) -> ([$float; 2], $bits) {
                let results = [(a + b).to_bits(), (a * b).to_bits(), (a / b).to_bits(), root.to_bits()];
                ([a, b], digest(results))
            }
            const CASES: &[([$float; 2], $bits)] = &[$(case($a, $b, $root)),*];
            // Unrolled, it would be several times as large.
            core::hint::black_box(CASES).iter().all(|(operands, expected)| {
                let mut results = [0; 4];
                // SAFETY: the caller has found an FPU.
                unsafe { $try(operands, &mut results) };
                digest(results) == *expected
            })
        }
    };
}

exactness! {
    is_exact_f32, f32, u32, __dos_fpu_try_f32,
    // Rounding up, down and to even.
    0.1, 3.0, 1.732_050_8;
    f32::EPSILON * 1.5, 1.0, 1.0;
    f32::EPSILON * -0.25, 1.0, 1.0;
    // Subnormals, overflow and the sign of zero.
    f32::from_bits(6), 0.25, 0.5;
    f32::MAX, 4.0, 2.0;
    -0.0, 4.0, 2.0;
    // The first Pentiums divide this wrongly.
    4_195_835.0, 3_145_727.0, 1_773.619_8;
}

exactness! {
    is_exact_f64, f64, u64, __dos_fpu_try_f64,
    // Rounding to 64 bits first spoils a sum, a product, and then a quotient and a root.
    f64::from_bits(0x3CA0_0000_0800_0000), 1.0, 1.0;
    f64::from_bits(0x3FF0_0000_0400_0002), f64::from_bits(0x3FF0_0000_0200_0000), f64::from_bits(0x3FF0_0000_0100_0000);
    1.0, 1_f64.next_down(), 1_f64.next_down();
    f64::from_bits(12), 0.25, 0.5;
    -f64::MAX, 4.0, 2.0;
    4_195_835.0, 3_145_727.0, 1_773.619_745_041_197;
}
