//! The compiler's descriptions of the DOS targets, for tools that install them.

/// A compilation target that rustc does not ship.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// What `--target` calls it.
    pub name: &'static str,
    /// Its specification, as JSON.
    pub spec: &'static str,
}

/// Programs that run in 32-bit protected mode.
pub const PROTECTED: Target = Target {
    name: "i386-dos",
    spec: include_str!("../targets/i386-dos.json"),
};

/// Programs of up to 64 KB that stay in real mode.
pub const REAL: Target = Target {
    name: "i386-dos16",
    spec: include_str!("../targets/i386-dos16.json"),
};

/// The linker script of [`PROTECTED`].
pub const LINKER_SCRIPT: &str = include_str!("../linker/i386-dos.ld");

/// Changes whenever this crate's source does.
pub const SOURCE_ID: &str = env!("SOURCE_ID");
