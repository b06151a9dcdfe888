//! Keeps recordings read ahead: at each frame, and between the resources of a long load.

use alloc::rc::{Rc, Weak};
use alloc::vec::Vec;
use core::cell::RefCell;
use mode13_audio::Feed;

/// How long a frame may go on reading for a recording that is running low.
const HURRY_MS: u32 = 50;

mode13_platform::per_machine!(static ALL: Vec<Weak<RefCell<Feed>>>);

pub(super) struct Feeder {
    feed: Rc<RefCell<Feed>>,
    /// When the last reading ended, and how long it took.
    last: (u32, u32),
}

impl Feeder {
    pub fn new(feed: Feed) -> Self {
        let feed = Rc::new(RefCell::new(feed));
        ALL.with_borrow_mut(|all| {
            let all = all.get_or_insert_default();
            all.retain(|it| it.strong_count() > 0);
            all.push(Rc::downgrade(&feed));
        });
        Self { feed, last: (0, 0) }
    }

    /// It rests for as long as it has worked, so a slow disk costs the music and not the game.
    pub fn feed(&mut self, now_ms: &mut dyn FnMut() -> u32) {
        let start = now_ms();
        if start.wrapping_sub(self.last.0) >= self.last.1 {
            while read(&self.feed) && now_ms().wrapping_sub(start) < HURRY_MS {}
            let end = now_ms();
            self.last = (end, end.wrapping_sub(start));
        }
    }
}

pub(crate) fn feed_all() {
    let all = ALL.with_borrow_mut(|all| all.clone());
    for feed in all.iter().flatten().filter_map(Weak::upgrade) {
        while read(&feed) {}
    }
}

/// Returns whether more is needed soon.
fn read(feed: &RefCell<Feed>) -> bool {
    feed.borrow_mut()().unwrap_or_else(|cause| {
        log::warn!("the music cannot be read: {cause}");
        false
    })
}
