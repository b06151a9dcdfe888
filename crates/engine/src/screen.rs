use crate::{Cells, Context, Error, Result};
use alloc::{boxed::Box, format, vec::Vec};
use mode13_gfx::Surface;

/// One state of a game, such as its menu or a level. `G` is the state that all screens share.
///
/// An error from any method ends the game: the machine is restored and `run` returns it.
#[allow(unused_variables)]
pub trait Screen<G = ()> {
    /// Called once on every screen, in the order they were added, when the video mode is set.
    fn post_init(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when this becomes the active screen.
    fn show(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when another screen takes over. Quitting drops a screen without hiding it.
    fn hide(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Advances the active screen by one frame.
    fn update(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Draws the frame after each update. `canvas` starts as a copy of the background buffer.
    fn draw(&mut self, ctx: &mut Context<G>, canvas: &mut Surface) -> Result {
        Ok(())
    }

    /// Takes the place of [`draw`](Self::draw) in a text mode. `cells` starts as a copy of
    /// [`Context::background_cells`].
    fn draw_cells(&mut self, ctx: &mut Context<G>, cells: &mut Cells) -> Result {
        Ok(())
    }

    /// Whether this frame starts from the background. A screen that paints over everything, as a
    /// tilemap does, says no and saves the copy. It then starts from the frame before.
    fn uses_background(&self) -> bool {
        true
    }
}

/// The screens by name, and which is active.
pub(crate) struct Screens<G> {
    all: Vec<(&'static str, Box<dyn Screen<G>>)>,
    active: Option<usize>,
}

impl<G> Screens<G> {
    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            active: None,
        }
    }

    pub fn add(&mut self, name: &'static str, screen: Box<dyn Screen<G>>) -> Result {
        if self.position(name).is_some() {
            return Err(Error::new(format!("two screens are named \"{name}\"")));
        }
        self.all.push((name, screen));
        Ok(())
    }

    pub fn post_init(&mut self, ctx: &mut Context<G>) -> Result {
        self.all.iter_mut().try_for_each(|(name, screen)| {
            log::info!("screen {name}: post_init");
            screen.post_init(ctx)
        })
    }

    pub fn switch_to(&mut self, name: &str, ctx: &mut Context<G>) -> Result {
        let next = self.position(name);
        let next = next.ok_or_else(|| Error::new(format!("no screen is named \"{name}\"")))?;
        if let Some(previous) = self.active.replace(next) {
            let (name, screen) = &mut self.all[previous];
            log::info!("screen {name}: hide");
            screen.hide(ctx)?;
        }
        log::info!("screen {name}: show");
        self.all[next].1.show(ctx)
    }

    pub fn active(&mut self) -> Option<&mut dyn Screen<G>> {
        Some(self.all[self.active?].1.as_mut())
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|&(own, _)| own == name)
    }
}
