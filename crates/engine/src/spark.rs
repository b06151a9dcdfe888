//! A [`Spark`] as an entity, for the flashes and bursts of a text mode.

use crate::context::{Context, Entities, Entity};
use crate::slots::Id;
use mode13_core::Result;
use mode13_gfx::{Cells, Spark};

impl<G: 'static> Entity<G> for Spark {
    fn update(&mut self, ctx: &mut Context<G>, me: Id) -> Result {
        if !self.advance() {
            ctx.entities.remove(me);
        }
        Ok(())
    }

    fn draw_cells(&mut self, _: &mut Context<G>, cells: &mut Cells) -> Result {
        self.put(cells);
        Ok(())
    }

    /// Below other entities, so that it hides nobody.
    fn layer(&self) -> i32 {
        -1
    }
}

/// For [`Spark::burst`].
impl<G: 'static> Extend<Spark> for Entities<G> {
    fn extend<T: IntoIterator<Item = Spark>>(&mut self, sparks: T) {
        sparks.into_iter().for_each(|spark| _ = self.spawn(spark));
    }
}
