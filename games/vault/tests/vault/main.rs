//! The rules, the floors and the whole game, on the host.
#![cfg(not(target_os = "none"))]

mod bot;
mod game;
mod rules;
