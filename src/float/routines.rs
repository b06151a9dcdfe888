//! Joins the assembly to the Rust that it falls back on.

use super::soft::{Double, Single};
use super::{fpu, trig};

core::arch::global_asm!(
    include_str!("../asm/float/macros.s"),
    include_str!("../asm/float/fpu.s"),
    include_str!("../asm/float/single.s"),
    include_str!("../asm/float/double.s"),
    include_str!("../asm/float/compare.s"),
    include_str!("../asm/float/convert.s"),
    MODES = sym fpu::MODES,
    VERDICT = sym fpu::VERDICT,
    choose = sym fpu::choose,
    add_f32 = sym add_f32,
    multiply_f32 = sym multiply_f32,
    divide_f32 = sym divide_f32,
    root_f32 = sym root_f32,
    add_f64 = sym add_f64,
    multiply_f64 = sym multiply_f64,
    divide_f64 = sym divide_f64,
    root_f64 = sym root_f64,
    widen = sym widen,
    narrow = sym narrow,
    sin_f32 = sym trig::single::sin,
    cos_f32 = sym trig::single::cos,
    sin_f64 = sym trig::double::sin,
    cos_f64 = sym trig::double::cos,
    options(att_syntax),
);

extern "C" fn add_f32(a: u32, b: u32) -> u32 {
    Single::add(a.into(), b.into()) as u32
}

extern "C" fn multiply_f32(a: u32, b: u32) -> u32 {
    Single::multiply(a.into(), b.into()) as u32
}

extern "C" fn divide_f32(a: u32, b: u32) -> u32 {
    Single::divide(a.into(), b.into()) as u32
}

extern "C" fn root_f32(a: u32) -> u32 {
    Single::square_root(a.into()) as u32
}

extern "C" fn add_f64(a: u64, b: u64) -> u64 {
    Double::add(a, b)
}

extern "C" fn multiply_f64(a: u64, b: u64) -> u64 {
    Double::multiply(a, b)
}

extern "C" fn divide_f64(a: u64, b: u64) -> u64 {
    Double::divide(a, b)
}

extern "C" fn root_f64(a: u64) -> u64 {
    Double::square_root(a)
}

extern "C" fn widen(a: u32) -> u64 {
    Single::convert(a.into(), Double {})
}

extern "C" fn narrow(a: u64) -> u32 {
    Double::convert(a, Single {}) as u32
}
