//! The routines that the compiler calls for `f32` and `f64`, in place of `compiler_builtins`' weak
//! ones. They give the same bits with an FPU and without.
//!
//! Each is a symbol of the assembly, in a section of its own, so a program links only those that
//! it calls. One defined in Rust would be gone by the time LTO's code generator asked for it.

#[cfg(side = "protected")]
pub mod fpu;
#[cfg(side = "protected")]
mod routines;
mod soft;
#[cfg(test)]
mod tests;
mod trig;
