//! The screens that have names, and those that are showing.

use crate::context::{Change, Context, Destination, Entities, Queue, Screen};
use crate::draw::{draw, restore};
use crate::engine::Engine;
use crate::slots::Slots;
use alloc::{boxed::Box, format, vec::Vec};
use mode13_core::{Result, time::Time};

struct Entry<G> {
    /// Its name, or else its type's.
    name: &'static str,
    is_named: bool,
    screen: Box<dyn Screen<G>>,
}

pub(crate) struct Screens<G> {
    all: Vec<Entry<G>>,
    /// Indices into `all`, the active one last.
    stack: Vec<usize>,
    /// For each of those. The first exists before there is a screen, and goes to the first shown.
    entities: Vec<Entities<G>>,
    lists_made: u32,
    pub queue: Queue<G>,
    state: G,
}

impl<G: 'static> Screens<G> {
    pub fn new(state: G) -> Self {
        let mut screens = Self {
            all: Vec::new(),
            stack: Vec::new(),
            entities: Vec::new(),
            lists_made: 0,
            queue: Queue {
                changes: Vec::new(),
                after_transition: None,
            },
            state,
        };
        screens.add_list();
        screens
    }

    pub fn add(&mut self, name: &'static str, screen: Box<dyn Screen<G>>) -> Result {
        if self.find(name).is_ok() {
            return Err(format!("two screens are named \"{name}\"").into());
        }
        self.all.push(Entry {
            name,
            is_named: true,
            screen,
        });
        Ok(())
    }

    /// The context of the active screen.
    pub fn context<'a>(&'a mut self, engine: &'a mut Engine) -> Context<'a, G> {
        let entities = self.entities.last_mut().expect("there is always a list");
        engine.split(&mut self.state, entities, &mut self.queue).0
    }

    /// Calls it on the screens that have names.
    pub fn post_init(&mut self, engine: &mut Engine) -> Result {
        (0..self.all.len()).try_for_each(|index| match self.all[index].is_named {
            true => self.call(index, engine, "post_init", |screen, ctx| {
                screen.post_init(ctx)
            }),
            false => Ok(()),
        })
    }

    pub fn apply(&mut self, change: Change<G>, engine: &mut Engine) -> Result {
        let next = match change {
            Change::Switch(next) => {
                self.check(&next)?;
                while self.leave(engine)? {}
                next
            }
            Change::Push(next) => {
                if self
                    .check(&next)?
                    .is_some_and(|index| self.stack.contains(&index))
                {
                    return Err(
                        format!("screen \"{}\" is pushed while it is showing", next.name).into(),
                    );
                }
                if let Some(&covered) = self.stack.last() {
                    self.call(covered, engine, "pause", |screen, ctx| screen.pause(ctx))?;
                    self.add_list();
                }
                next
            }
            Change::Pop => {
                self.leave(engine)?;
                let Some(&uncovered) = self.stack.last() else {
                    return Ok(());
                };
                return self.call(uncovered, engine, "resume", |screen, ctx| {
                    screen.resume(ctx)
                });
            }
        };
        let index = self.check(&next)?.unwrap_or(self.all.len());
        self.stack.push(index);
        if let Destination {
            name,
            screen: Some(screen),
        } = next
        {
            self.all.push(Entry {
                name,
                is_named: false,
                screen,
            });
            self.call(index, engine, "post_init", |screen, ctx| {
                screen.post_init(ctx)
            })?;
        }
        self.call(index, engine, "show", |screen, ctx| screen.show(ctx))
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
        let ctx = &mut engine.split(&mut self.state, entities, &mut self.queue).0;
        self.all[active].screen.update(ctx)?;
        Entities::each(ctx, |entity, ctx, id| entity.update(ctx, id))
    }

    /// Draws the active screen, over those that show through it.
    pub fn draw(&mut self, engine: &mut Engine) -> Result {
        let is_solid = |&index: &usize| !self.all[index].screen.is_overlay();
        let bottom = self.stack.iter().rposition(is_solid).unwrap_or(0);
        for level in bottom..self.stack.len() {
            let entities = &mut self.entities[level];
            let (mut ctx, canvas) = engine.split(&mut self.state, entities, &mut self.queue);
            let Entry { name, screen, .. } = &mut self.all[self.stack[level]];
            if level == bottom && screen.uses_background() {
                restore(canvas, &mut ctx);
            }
            // What is not updated must not glide on.
            if level + 1 != self.stack.len() {
                ctx.time.blend = Time::default().blend;
            }
            draw(canvas, (name, &mut **screen), &mut ctx)?;
        }
        Ok(())
    }

    /// Returns whether there was a screen to leave.
    fn leave(&mut self, engine: &mut Engine) -> Result<bool> {
        let Some(index) = self.stack.pop() else {
            return Ok(false);
        };
        self.call(index, engine, "hide", |screen, ctx| screen.hide(ctx))?;
        self.entities.pop();
        if self.entities.is_empty() {
            self.add_list();
        }
        // Any screen after it in `all` came later, so none of those is on the stack.
        if !self.all[index].is_named {
            self.all.remove(index);
        }
        Ok(true)
    }

    fn add_list(&mut self) {
        self.lists_made += 1;
        self.entities.push(Entities(Slots::new(self.lists_made)));
    }

    fn call(
        &mut self,
        index: usize,
        engine: &mut Engine,
        method: &str,
        call: fn(&mut dyn Screen<G>, &mut Context<G>) -> Result,
    ) -> Result {
        let Entry { name, screen, .. } = &mut self.all[index];
        log::info!("screen {name}: {method}");
        let entities = self.entities.last_mut().expect("there is always a list");
        call(
            &mut **screen,
            &mut engine.split(&mut self.state, entities, &mut self.queue).0,
        )
    }

    /// The index of a screen that is asked for by its name.
    fn check(&self, next: &Destination<G>) -> Result<Option<usize>> {
        next.screen
            .is_none()
            .then(|| self.find(next.name))
            .transpose()
    }

    fn find(&self, name: &str) -> Result<usize> {
        let index = self
            .all
            .iter()
            .position(|entry| entry.is_named && entry.name == name);
        Ok(index.ok_or_else(|| format!("no screen is named \"{name}\""))?)
    }
}

impl<G> Screens<G> {
    /// Gives up the entities and screens, to be dropped in that order.
    pub fn take_all(&mut self) -> impl Sized + use<G> {
        use core::mem::take;
        let queued = (
            take(&mut self.queue.changes),
            self.queue.after_transition.take(),
        );
        (take(&mut self.entities), take(&mut self.all), queued)
    }
}
