//! One file for each screen.

mod help;
mod options;
mod play;
mod scores;
mod title;

pub use options::OptionsDialog;
pub use title::Title;

use crate::{Ctx, res};
use mode13::Transition;

const FADE: Transition = Transition::Fade(500);
const WIPE: Transition = Transition::WipeDown(400);

/// Starts the title's tune, unless it is playing.
fn play_theme(ctx: &mut Ctx) {
    if !core::mem::replace(&mut ctx.state.plays_theme, true) {
        ctx.audio.play_music(&res::music::TITLE);
    }
}
