//! The MOD player: small modules for each effect, bad files, and real tunes.

mod controls;
mod effects;
mod formats;
mod loading;
mod openmpt;
mod support;
