//! The MOD player: small modules for each effect, bad files, and real tunes.

mod effects;
mod loading;
mod openmpt;
mod support;
