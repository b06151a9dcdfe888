//! The screens by name, and those that are showing.

use super::Screen;
use crate::context::Change;
use crate::engine::Engine;
use crate::{Context, Entities, Error, Result};
use alloc::{boxed::Box, format, vec::Vec};

pub(crate) struct Screens<G> {
    all: Vec<(&'static str, Box<dyn Screen<G>>)>,
    /// Indices into `all`, the active one last.
    stack: Vec<usize>,
    /// For each of those. The first exists before there is a screen, and goes to the first shown.
    entities: Vec<Entities<G>>,
    lists_made: u32,
    pub state: G,
}

impl<G: 'static> Screens<G> {
    pub fn new(state: G) -> Self {
        Self {
            all: Vec::new(),
            stack: Vec::new(),
            entities: [Entities::new(0)].into(),
            lists_made: 1,
            state,
        }
    }

    pub fn add(&mut self, name: &'static str, screen: Box<dyn Screen<G>>) -> Result {
        if self.find(name).is_ok() {
            return Err(Error::new(format!("two screens are named \"{name}\"")));
        }
        self.all.push((name, screen));
        Ok(())
    }

    /// The context of the active screen.
    pub fn context<'a>(&'a mut self, engine: &'a mut Engine) -> Context<'a, G> {
        let entities = self.entities.last_mut().expect("there is always a list");
        engine.split(&mut self.state, entities).0
    }

    pub fn post_init(&mut self, engine: &mut Engine) -> Result {
        (0..self.all.len()).try_for_each(|index| {
            self.call(index, engine, "post_init", |it, ctx| it.post_init(ctx))
        })
    }

    pub fn apply(&mut self, change: Change, engine: &mut Engine) -> Result {
        match change {
            Change::Switch(name) => {
                let next = self.find(name)?;
                while self.leave(engine)? {}
                self.enter(next, engine)
            }
            Change::Push(name) => {
                let next = self.find(name)?;
                if self.stack.contains(&next) {
                    return Err(Error::new(format!(
                        "screen \"{name}\" is pushed while it is showing"
                    )));
                }
                if let Some(&covered) = self.stack.last() {
                    self.call(covered, engine, "pause", |it, ctx| it.pause(ctx))?;
                    let list = self.new_list();
                    self.entities.push(list);
                }
                self.enter(next, engine)
            }
            Change::Pop => {
                self.leave(engine)?;
                match self.stack.last() {
                    Some(&uncovered) => {
                        self.call(uncovered, engine, "resume", |it, ctx| it.resume(ctx))
                    }
                    None => Ok(()),
                }
            }
        }
    }

    /// Whether no screen is showing.
    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    /// Updates the active screen and its entities.
    pub fn update(&mut self, engine: &mut Engine) -> Result {
        let (Some(&active), Some(entities)) = (self.stack.last(), self.entities.last_mut()) else {
            return Ok(());
        };
        let ctx = &mut engine.split(&mut self.state, entities).0;
        self.all[active].1.update(ctx)?;
        Entities::each(ctx, |entity, ctx, id| entity.update(ctx, id))
    }

    /// Draws the active screen, over those that show through it.
    pub fn draw(&mut self, engine: &mut Engine) -> Result {
        let is_solid = |&index: &usize| !self.all[index].1.is_overlay();
        let bottom = self.stack.iter().rposition(is_solid).unwrap_or(0);
        for level in bottom..self.stack.len() {
            let (mut ctx, canvas) = engine.split(&mut self.state, &mut self.entities[level]);
            let screen = &mut *self.all[self.stack[level]].1;
            if level == bottom && screen.uses_background() {
                canvas.restore(&mut ctx);
            }
            // What is not updated must not glide on.
            if level + 1 != self.stack.len() {
                ctx.time.blend = crate::Time::default().blend;
            }
            canvas.draw(screen, &mut ctx)?;
        }
        Ok(())
    }

    fn enter(&mut self, index: usize, engine: &mut Engine) -> Result {
        self.stack.push(index);
        self.call(index, engine, "show", |it, ctx| it.show(ctx))
    }

    /// Returns whether there was a screen to leave.
    fn leave(&mut self, engine: &mut Engine) -> Result<bool> {
        let Some(index) = self.stack.pop() else {
            return Ok(false);
        };
        self.call(index, engine, "hide", |it, ctx| it.hide(ctx))?;
        self.entities.pop();
        if self.entities.is_empty() {
            let list = self.new_list();
            self.entities.push(list);
        }
        Ok(true)
    }

    fn new_list(&mut self) -> Entities<G> {
        self.lists_made += 1;
        Entities::new(self.lists_made)
    }

    fn call(
        &mut self,
        index: usize,
        engine: &mut Engine,
        method: &str,
        call: fn(&mut dyn Screen<G>, &mut Context<G>) -> Result,
    ) -> Result {
        let (name, screen) = &mut self.all[index];
        log::info!("screen {name}: {method}");
        let entities = self.entities.last_mut().expect("there is always a list");
        call(
            &mut **screen,
            &mut engine.split(&mut self.state, entities).0,
        )
    }

    fn find(&self, name: &str) -> Result<usize> {
        let index = self.all.iter().position(|&(own, _)| own == name);
        index.ok_or_else(|| Error::new(format!("no screen is named \"{name}\"")))
    }
}

impl<G> Screens<G> {
    /// Gives up the entities and screens, to be dropped in that order.
    pub fn take_all(&mut self) -> impl Sized + use<G> {
        (
            core::mem::take(&mut self.entities),
            core::mem::take(&mut self.all),
        )
    }
}
