/// Decides when a jump starts, and forgives a press that is a little early or late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JumpTimer {
    early: u8,
    late: u8,
    since_press: Option<u8>,
    since_ground: Option<u8>,
}

impl JumpTimer {
    /// A press counts up to `early` steps before landing (jump buffering), and in the first `late`
    /// steps off the ground (coyote time).
    pub const fn new(early: u8, late: u8) -> Self {
        Self {
            early,
            late,
            since_press: None,
            since_ground: None,
        }
    }

    /// Call it in each step. Returns whether to jump now, which is at most once for each press.
    pub fn step(&mut self, is_pressed: bool, is_on_ground: bool) -> bool {
        let age = |since: Option<u8>, is_now: bool, limit: u8| match is_now {
            true => Some(0),
            false => since.filter(|&it| it < limit).map(|it| it + 1),
        };
        self.since_press = age(self.since_press, is_pressed, self.early);
        self.since_ground = age(self.since_ground, is_on_ground, self.late);
        let jumps = self.since_press.is_some() && self.since_ground.is_some();
        if jumps {
            self.cancel();
        }
        jumps
    }

    /// Forgets the press and the ground, for when something else throws the body into the air.
    pub fn cancel(&mut self) {
        (self.since_press, self.since_ground) = (None, None);
    }
}
