//! The atomic operations that a 386 has no instruction for, done with interrupts off.
//! `cargo dos setup` adds this to `core`, whose atomics then call it in place of the intrinsics.
//!
//! Each function's pointer must be valid, as for the intrinsic of the same name.

use crate::intrinsics::{self, AtomicOrdering as Order};
use crate::mem::transmute_copy;

pub use intrinsics::{atomic_fence, atomic_singlethreadfence};

// The runtime's, which knows about DPMI hosts that keep the interrupt flag to themselves.
unsafe extern "Rust" {
    fn _critical_section_1_0_acquire() -> bool;
    fn _critical_section_1_0_release(were_enabled: bool);
}

/// The bits of an integer or a pointer.
#[inline(always)]
fn bits<T: Copy>(value: T) -> u64 {
    // SAFETY: it reads exactly the bytes that the value has.
    unsafe {
        match size_of::<T>() {
            1 => transmute_copy::<T, u8>(&value).into(),
            2 => transmute_copy::<T, u16>(&value).into(),
            4 => transmute_copy::<T, u32>(&value).into(),
            _ => transmute_copy(&value),
        }
    }
}

/// The same, with the sign at the top, so that they compare as signed.
#[inline(always)]
fn signed<T: Copy>(value: T) -> i64 {
    (bits(value) << (64 - 8 * size_of::<T>())).cast_signed()
}

/// Stores what `change` makes of the value, and returns the old one.
#[inline(always)]
unsafe fn update<T: Copy>(at: *mut T, change: impl FnOnce(T) -> Option<T>) -> T {
    // SAFETY: there is one core, so with interrupts off nothing else can reach the value.
    unsafe {
        let were_enabled = _critical_section_1_0_acquire();
        let old = at.read_volatile();
        if let Some(new) = change(old) {
            at.write_volatile(new);
        }
        _critical_section_1_0_release(were_enabled);
        old
    }
}

#[inline(always)]
pub unsafe fn atomic_load<T: Copy, const ORDER: Order>(at: *const T) -> T {
    // SAFETY: passed on to the caller. Nothing is written.
    unsafe {
        if const { size_of::<T>() <= 4 } {
            intrinsics::atomic_load::<T, ORDER>(at)
        } else {
            update(at.cast_mut(), |_| None)
        }
    }
}

#[inline(always)]
pub unsafe fn atomic_store<T: Copy, const ORDER: Order>(at: *mut T, value: T) {
    // SAFETY: passed on to the caller.
    unsafe {
        if const { size_of::<T>() <= 4 } {
            intrinsics::atomic_store::<T, ORDER>(at, value);
        } else {
            update(at, |_| Some(value));
        }
    }
}

#[inline(always)]
pub unsafe fn atomic_xchg<T: Copy, const ORDER: Order>(at: *mut T, value: T) -> T {
    // SAFETY: passed on to the caller.
    unsafe {
        if const { size_of::<T>() <= 4 } {
            intrinsics::atomic_xchg::<T, ORDER>(at, value)
        } else {
            update(at, |_| Some(value))
        }
    }
}

#[inline(always)]
pub unsafe fn atomic_cxchg<T: Copy, const SUCCESS: Order, const FAILURE: Order>(
    at: *mut T,
    expected: T,
    new: T,
) -> (T, bool) {
    let is_expected = |old| bits(old) == bits(expected);
    // SAFETY: passed on to the caller.
    let old = unsafe { update(at, |old| is_expected(old).then_some(new)) };
    (old, is_expected(old))
}

pub use atomic_cxchg as atomic_cxchgweak;

macro_rules! arithmetic {
    ($($name:ident = |$old:ident, $value:ident| $new:expr;)*) => {$(
        #[inline(always)]
        pub unsafe fn $name<T: Copy, U: Copy, const ORDER: Order>(at: *mut T, value: U) -> T {
            let new = |$old: u64, $value: u64| $new;
            // SAFETY: passed on to the caller. The low bytes come first, and any make a value.
            unsafe { update(at, |old| Some(transmute_copy(&new(bits(old), bits(value))))) }
        }
    )*};
}

arithmetic! {
    atomic_xadd = |old, value| old.wrapping_add(value);
    atomic_xsub = |old, value| old.wrapping_sub(value);
    atomic_and = |old, value| old & value;
    atomic_nand = |old, value| !(old & value);
    atomic_or = |old, value| old | value;
    atomic_xor = |old, value| old ^ value;
}

macro_rules! extremes {
    ($($name:ident = $key:ident $beats:tt;)*) => {$(
        #[inline(always)]
        pub unsafe fn $name<T: Copy, const ORDER: Order>(at: *mut T, value: T) -> T {
            // SAFETY: passed on to the caller.
            unsafe { update(at, |old| ($key(value) $beats $key(old)).then_some(value)) }
        }
    )*};
}

extremes! {
    atomic_max = signed >;
    atomic_min = signed <;
    atomic_umax = bits >;
    atomic_umin = bits <;
}
