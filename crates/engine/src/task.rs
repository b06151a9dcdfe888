//! `async` code that runs across updates, for scripts and loading.

use crate::context::{Context, Entities, Entity};
use crate::slots::Id;
use alloc::{boxed::Box, rc::Rc};
use core::cell::Cell;
use core::future::{Future, poll_fn};
use core::pin::Pin;
use core::ptr::NonNull;
use core::task::{self, Poll, Waker};
use mode13_core::Result;

/// A task's way to the game. It runs up to its next wait at each update, so it replays exactly.
pub struct Task<G: 'static = ()> {
    /// Set only while the task is running, and not lent out.
    context: Rc<Cell<Option<NonNull<Context<'static, G>>>>>,
}

impl<G> Task<G> {
    /// Runs `action` on the context.
    ///
    /// # Panics
    /// If it is called from outside the task, or from within itself.
    pub fn with<R>(&self, action: impl FnOnce(&mut Context<G>) -> R) -> R {
        let mut context = self
            .context
            .take()
            .expect("a task's context is out of reach here");
        // SAFETY: the pointer is set only while `update` lends the context, and taking it made this
        // the only use. `action` must take any lifetime, so it can keep nothing from it.
        let result = action(unsafe { context.as_mut() });
        self.context.set(Some(context));
        result
    }

    /// Waits for the next update.
    pub async fn next_update(&self) {
        let mut has_waited = false;
        poll_fn(|_| match core::mem::replace(&mut has_waited, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
    }

    /// Waits until `condition` holds, asking now and then at each update.
    pub async fn until(&self, mut condition: impl FnMut(&mut Context<G>) -> bool) {
        while !self.with(&mut condition) {
            self.next_update().await;
        }
    }

    /// Waits for some of its screen's time: that during which the screen is covered does not count.
    pub async fn wait_ms(&self, mut ms: u32) {
        while ms != 0 {
            self.next_update().await;
            ms = ms.saturating_sub(self.with(|ctx| ctx.time.delta_ms));
        }
    }
}

struct Running<G: 'static> {
    task: Task<G>,
    future: Pin<Box<dyn Future<Output = Result>>>,
}

impl<G> Entity<G> for Running<G> {
    fn update(&mut self, ctx: &mut Context<G>, me: Id) -> Result {
        /// Ends the loan even if the task panics.
        struct Loan<'a, T>(&'a Cell<Option<T>>);
        impl<T> Drop for Loan<'_, T> {
            fn drop(&mut self) {
                self.0.set(None);
            }
        }
        self.task.context.set(Some(NonNull::from(&mut *ctx).cast()));
        let loan = Loan(&self.task.context);
        let poll = self
            .future
            .as_mut()
            .poll(&mut task::Context::from_waker(Waker::noop()));
        drop(loan);
        match poll {
            Poll::Pending => Ok(()),
            Poll::Ready(result) => {
                ctx.entities.remove(me);
                result
            }
        }
    }
}

impl<G: 'static> Entities<G> {
    /// Starts a task, which runs with the updaters. An error from it ends the game.
    ///
    /// ```
    /// # fn show(ctx: &mut mode13::Context) {
    /// ctx.entities.spawn_task(async |task| {
    ///     task.wait_ms(3000).await;
    ///     task.with(|ctx| ctx.switch_to("title"));
    ///     Ok(())
    /// });
    /// # }
    /// ```
    pub fn spawn_task(&mut self, script: impl AsyncFnOnce(&Task<G>) -> Result + 'static) -> Id {
        let context = Rc::new(Cell::new(None));
        let own = Task {
            context: context.clone(),
        };
        let future = Box::pin(async move { script(&own).await });
        self.0.add(
            i32::MAX,
            Box::new(Running {
                task: Task { context },
                future,
            }),
        )
    }
}
