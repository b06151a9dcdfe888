//! Writing to a slow card only what it does not already show.

use super::kernel::{self, Run};
use super::motion::Motion;
use super::windows::write_through;
use crate::Surface;
use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;
use mode13_core::video::{Sent, SlowMemory, VideoMemory};

/// The bytes that are compared and written at a time.
const WORD: usize = 4;
/// The pixels that one write to each plane of Mode X covers.
const GROUP: usize = 16;

/// Enough for any frame of mode 13h. In a larger mode, what comes after so many is written whole.
const MAX_RUNS: usize = 8400;

/// A copy in RAM of a page of video memory, against which each frame is compared.
///
/// If the page has room and the picture has moved, the picture's start in the page moves with it, so
/// that only what is new differs. After each [`update`](Self::update), send the changes in one of the
/// three ways, and have the card show the page from [`origin`](Self::origin) on.
pub struct Mirror {
    /// The page, and three bytes more for the search for motion to read.
    memory: Box<[u8]>,
    page: SlowMemory,
    width: usize,
    picture_len: usize,
    origin: usize,
    /// Whether the card has been given a picture.
    has_picture: bool,
    motion: Motion,
    /// What the card lacks, in the order of the picture. It never grows, and ends in [`Run::END`].
    runs: Box<[Run]>,
    run_count: usize,
    runs_sent: usize,
    /// The rows that `send` was last given, and how many runs begin in those.
    ready: (usize, usize),
    /// The same for Mode X, as the addresses of groups.
    groups: Vec<u16>,
}

impl Mirror {
    /// For a screen whose width 16 divides, and a page that is zeros past its first screenful. `None`
    /// if there is too little memory.
    ///
    /// # Panics
    /// Unless the page is the screen's size, or else a power of two that is larger.
    pub fn new(width: u16, height: u16, page: SlowMemory) -> Option<Self> {
        let (width, picture_len) = (usize::from(width), usize::from(width) * usize::from(height));
        let has_room = page.len > picture_len && page.len.is_power_of_two();
        assert!(
            width.is_multiple_of(GROUP) && (has_room || page.len == picture_len && !page.wraps),
            "no card has such a page"
        );
        Some(Self {
            memory: filled(0, page.len + 3)?,
            page,
            width,
            picture_len,
            origin: 0,
            has_picture: false,
            motion: Motion::new(width, picture_len),
            runs: filled(Run::END, MAX_RUNS)?,
            run_count: 0,
            runs_sent: 0,
            ready: (0, 0),
            groups: Vec::new(),
        })
    }

    /// Where in the page the picture starts.
    pub fn origin(&self) -> usize {
        self.origin
    }

    /// Takes in a frame that may differ from the last in these `rows`, which come from the top down.
    /// Returns how many bytes the card lacks.
    ///
    /// # Panics
    /// If the canvas is not the size of the screen, or the last frame has not all been sent.
    pub fn update(&mut self, canvas: &Surface, rows: &[Range<usize>]) -> usize {
        let pixels = canvas.pixels();
        assert!(pixels.len() == self.picture_len && self.runs_sent == self.run_count);
        (self.run_count, self.runs_sent, self.ready) = (0, 0, (0, 0));
        let changed: usize = rows.iter().map(Range::len).sum();
        let (old_origin, mut is_all_new) = (self.origin, !self.has_picture);
        self.has_picture = true;
        if !is_all_new && changed * self.width >= self.picture_len / 2 {
            is_all_new = self.follow_motion(pixels);
        }
        let mut words = 0;
        if self.origin != old_origin || is_all_new {
            words = self.compare(pixels, 0..pixels.len(), is_all_new);
        } else {
            for rows in rows {
                let end = pixels.len().min(rows.end * self.width);
                words += self.compare(pixels, end.min(rows.start * self.width)..end, false);
            }
        }
        self.runs[self.run_count] = Run::END;
        words * WORD
    }

    /// Moves the origin with the picture. Returns whether hardly anything stays the same.
    fn follow_motion(&mut self, pixels: &[u8]) -> bool {
        let (len, room) = (self.page.len, self.page.len - self.picture_len);
        let reach = if self.page.wraps { len } else { room / 5 };
        // SAFETY: `update` has checked the picture, and `new` the page.
        let Some(shift) = (unsafe { self.motion.find(pixels, &self.memory, self.origin, reach) })
        else {
            return true;
        };
        let origin = self.origin.wrapping_add_signed(shift);
        let is_outside = origin > room && !self.page.wraps;
        self.origin = match shift {
            // It is likely to go on the same way, but may turn back for a little.
            ..0 if is_outside => room - room / 4,
            _ if is_outside => room / 4,
            _ => origin % len,
        };
        is_outside
    }

    /// Brings a part of the picture up to date, and returns how many words that added to the runs.
    fn compare(&mut self, pixels: &[u8], part: Range<usize>, is_all_new: bool) -> usize {
        let (mut at, mut words) = (part.start, 0);
        while at < part.end {
            let address = (self.origin + at) % self.page.len;
            let mut len = (part.end - at).min(self.page.len - address);
            let free = &mut self.runs[self.run_count..];
            // Every other word may start a run. Once the list is nearly full, each part is one.
            let spare = free.len().saturating_sub(self.picture_len / self.width + 8);
            let compares = !is_all_new && spare >= 64;
            if compares {
                len = len.min(2 * WORD * spare - address % WORD);
            }
            let (from, to) = (&pixels[at..][..len], &mut self.memory[address..][..len]);
            let (count, added) = if compares {
                compare_unaligned(from, to, address, free)
            } else {
                to.copy_from_slice(from);
                free[0] = Run::around(to, address);
                (1, free[0].words)
            };
            self.run_count += count;
            (at, words) = (at + len, words + added);
        }
        words
    }

    /// Writes some of the changes to mode 13h's `memory`, for about so many microseconds. It begins
    /// none below so many `rows`, though one that is long may run a little past them.
    ///
    /// # Panics
    /// If `memory` is smaller than the page.
    pub fn send(&mut self, memory: &mut [u8], rows: usize, micros: u16) -> Sent {
        let (memory, own) = (&mut memory[..self.page.len], &self.memory[..self.page.len]);
        let turn = (1000 * u32::from(micros) / self.page.write_nanos.max(1)).max(16) as usize;
        let runs = &mut self.runs[self.runs_sent..=self.run_count];
        if rows != self.ready.0 {
            let top = own.as_ptr().addr() + self.origin / WORD * WORD;
            // The picture is under 64 KB, and a page that wraps is just that long.
            let place = |run: &Run| usize::from(run.address.wrapping_sub(top) as u16);
            let (end, runs) = (rows.saturating_mul(self.width), &runs[..runs.len() - 1]);
            self.ready = (
                rows,
                self.runs_sent + runs.partition_point(|run| place(run) < end),
            );
        }
        let ready = self.ready.1.saturating_sub(self.runs_sent);
        let held = core::mem::replace(&mut runs[ready], Run::END);
        // SAFETY: every run is within `own`, which is as long as `memory`, and one is the end.
        let (count, left) = unsafe { kernel::send(runs, own, memory, turn) };
        runs[ready] = held;
        self.runs_sent += count;
        if self.runs_sent == self.run_count {
            return Sent::All;
        } else if count == ready {
            return Sent::UpToBeam;
        }
        let next = &mut runs[count];
        if next.words > turn / 2 {
            let part = next.take(left - 1).within(own);
            memory[part.clone()].copy_from_slice(&own[part]);
            // What is left of the run may begin below the rows.
            self.ready = (0, 0);
        }
        Sent::Part
    }

    /// Writes all the changes to the page of a VESA mode.
    pub fn send_through(&mut self, memory: &mut dyn VideoMemory) {
        for run in &self.runs[self.runs_sent..self.run_count] {
            let part = run.within(&self.memory);
            write_through(memory, self.width, part.start, &self.memory[part]);
        }
        self.runs_sent = self.run_count;
    }

    /// Readies all the changes for [`send_plane`](Self::send_plane), and returns how many bytes the
    /// four planes will be given.
    pub fn gather(&mut self) -> usize {
        self.groups.clear();
        self.groups.reserve(self.picture_len / GROUP + 2);
        let (mut covered, last) = (0, self.page.len - GROUP);
        for run in &self.runs[self.runs_sent..self.run_count] {
            let part = run.within(&self.memory);
            covered = covered.max(part.start);
            while covered < part.end {
                self.groups.push((covered.min(last) / WORD) as u16);
                covered += GROUP;
            }
        }
        self.runs_sent = self.run_count;
        self.groups.len() * GROUP
    }

    /// Writes them to the plane of Mode X that holds the pixels whose address, modulo 4, is `index`.
    ///
    /// # Panics
    /// If the plane is smaller than a quarter of the page.
    pub fn send_plane(&self, index: u8, plane: &mut [u8]) {
        let plane = plane[..self.page.len / 4].as_mut_ptr();
        let pixels = self.memory[usize::from(index) % 4..].as_ptr();
        // SAFETY: each group is within the page, of which the plane is a quarter.
        unsafe { kernel::gather_groups(&self.groups, pixels, plane) }
    }
}

/// The kernel's `compare`, for bytes at any `address` in the page. Its runs are whole words of that.
fn compare_unaligned(
    from: &[u8],
    to: &mut [u8],
    address: usize,
    runs: &mut [Run],
) -> (usize, usize) {
    let head = (address.wrapping_neg() % WORD).min(to.len());
    let end = head + (to.len() - head) / WORD * WORD;
    // The last whole word goes with the tail, which leaves it equal for the kernel.
    let tail = end.saturating_sub(WORD).max(head);
    let mut patch = |part: Range<usize>| {
        let (from, to) = (&from[part.clone()], &mut to[part.clone()]);
        let differs = from.iter().zip(&*to).any(|(new, old)| new != old);
        differs.then(|| {
            to.copy_from_slice(from);
            Run::around(to, address + part.start)
        })
    };
    let (first, last) = (patch(0..head), patch(tail..from.len()));
    let (mut count, mut words) = (0, 0);
    if let Some(run) = first {
        (runs[0], count, words) = (run, 1, run.words);
    }
    if end > head {
        let (from, to, free) = (&from[head..end], &mut to[head..end], &mut runs[count..]);
        assert!(free.len() >= to.len() / (2 * WORD));
        // SAFETY: the last word has been made equal, and there is room.
        let (more, added) = unsafe { kernel::compare(from, to, free) };
        (count, words) = (count + more, words + added);
    }
    if let Some(run) = last {
        (runs[count], count, words) = (run, count + 1, words + run.words);
    }
    (count, words)
}

fn filled<T: Clone>(value: T, len: usize) -> Option<Box<[T]>> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).ok()?;
    list.resize(len, value);
    Some(list.into())
}
