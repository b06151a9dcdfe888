//! One file for each screen.

mod help;
mod options;
mod play;
mod scores;
mod title;

pub use help::Help;
pub use options::OptionsDialog;
pub use play::Play;
pub use scores::Scores;
pub use title::Title;

use crate::{Ctx, res};
use mode13::{Result, Transition};

const FADE: Transition = Transition::Fade(500);
const WIPE: Transition = Transition::WipeDown(400);

/// Starts the title's tune, unless it is playing.
fn play_theme(ctx: &mut Ctx) -> Result {
    if !core::mem::replace(&mut ctx.state.plays_theme, true) {
        ctx.audio
            .play_music(&*ctx.resources.music(res::music::TITLE)?);
    }
    Ok(())
}
