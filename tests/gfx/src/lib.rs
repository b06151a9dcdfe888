//! Seeded checks that each way of drawing equals a plain per-pixel reference.
//!
//! They run as host tests, and as a DOS program, where the processor runs the generated code and
//! the kernels are assembly. A check is a function that makes up one case and panics if it fails.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod checks;
mod fence;
mod plain;
mod random;
mod stage;

pub use checks::CHECKS;
pub use plain::{Plain, flipped};
pub use random::Random;
pub use stage::Stage;

/// A property of drawing.
pub struct Check {
    /// Its module and function, such as `images::masked`.
    pub name: &'static str,
    /// How many cases an emulator tries by default. The host tries more.
    pub cases: u32,
    case: fn(&mut Random),
}

impl Check {
    /// Tries the case that `seed` stands for, which is the same on every machine.
    pub fn run(&self, seed: u32) {
        (self.case)(&mut Random::new(seed));
        let left = mode13_gfx::code_memory();
        assert_eq!(left, 0, "code outlives its images, with seed {seed}");
    }
}

/// Runs a check with many seeds. `GFX_ROUNDS` multiplies their number.
#[cfg(test)]
fn test(name: &str) {
    let check = CHECKS.iter().find(|check| check.name == name).unwrap();
    let rounds = std::env::var("GFX_ROUNDS").map_or(1, |text| text.parse().unwrap());
    for seed in 0..check.cases * 20 * rounds {
        let outcome = std::panic::catch_unwind(|| check.run(seed));
        assert!(outcome.is_ok(), "{name} fails with seed {seed}");
    }
}
