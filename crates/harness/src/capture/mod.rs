//! Reading the pictures and sound that an emulator recorded.

mod animation;
mod audio;
mod avi;
mod dump;
mod frame;
mod zmbv;

pub(crate) use animation::Animation;
pub use audio::Audio;
pub(crate) use audio::{read_raw, read_wav};
pub(crate) use avi::Video;
pub(crate) use dump::read_dumps;
pub use frame::Frame;
