//! Getting frames to video memory, which is slow, by writing only what changed.

mod areas;
mod cells;
mod kernel;
mod mirror;
mod motion;
mod presenter;
mod update;
mod windows;

pub use cells::CellPresenter;
pub use mirror::Mirror;
pub use presenter::Presenter;
pub use update::Update;
