//! Seeded checks that each way of drawing equals a plain per-pixel reference.
//!
//! They run as tests on the host, and on DOS, where the processor runs the generated code and
//! the kernels are assembly. A check is a function that makes up one case and panics if it fails.

#![cfg_attr(any(target_os = "none", not(test)), no_std)]

extern crate alloc;

#[cfg(test)]
mod checks;
#[cfg(test)]
mod fence;
mod plain;
mod random;
#[cfg(test)]
mod stage;

pub use plain::{Plain, flipped};
pub use random::Random;
#[cfg(test)]
use {ia32_dos_rt as _, stage::Stage};

/// Tries the cases that the first seeds stand for, which are the same on every machine.
///
/// A release build for DOS tries `cases`, a debug build three, and the host twenty times as many.
/// `GFX_ROUNDS`, when compiling, multiplies their number.
#[cfg(test)]
fn check(case: fn(&mut Random), cases: u32) {
    let rounds: u32 = option_env!("GFX_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let seeds = match (cfg!(target_os = "none"), cfg!(debug_assertions)) {
        (true, true) => 1000..1000 + 3 * rounds,
        (true, false) => 0..cases * rounds,
        (false, _) => 0..cases * 20 * rounds,
    };
    for seed in seeds {
        let run = || case(&mut Random::new(seed));
        #[cfg(target_os = "none")]
        run();
        #[cfg(not(target_os = "none"))]
        assert!(std::panic::catch_unwind(run).is_ok(), "with seed {seed}");
        let left = mode13_gfx::code_memory();
        assert_eq!(left, 0, "code outlives its images, with seed {seed}");
    }
}
