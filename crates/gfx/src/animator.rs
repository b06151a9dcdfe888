/// Which animation an actor is in, and since when, so that each starts at its first frame.
///
/// ```
/// let mut hero = mode13_gfx::Animator::new("idle");
/// hero.play("run", 500);
/// hero.play("run", 600);
/// assert_eq!((hero.current(), hero.elapsed_ms(650)), ("run", 150));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Animator<A> {
    current: A,
    since_ms: u32,
}

impl<A: Copy + PartialEq> Animator<A> {
    /// In `animation` since time 0. That is a sprite's name, or any value of the game's own.
    pub const fn new(animation: A) -> Self {
        Self {
            current: animation,
            since_ms: 0,
        }
    }

    /// Starts an animation, unless it is playing already.
    pub fn play(&mut self, animation: A, now_ms: u32) {
        if animation != self.current {
            (self.current, self.since_ms) = (animation, now_ms);
        }
    }

    /// What is playing.
    pub fn current(&self) -> A {
        self.current
    }

    /// How long it has played, for [`Sprite::pose`](crate::Sprite::pose).
    pub fn elapsed_ms(&self, now_ms: u32) -> u32 {
        now_ms.wrapping_sub(self.since_ms)
    }
}
