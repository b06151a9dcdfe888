//! Keeps mixing within a share of the machine, by shedding smoothing and then whole tracks.
//!
//! The work of each stretch is estimated before it is mixed, so that a sudden load does not make a
//! block late. What that work costs on this machine is learnt from the time that blocks really take.

use super::kernel::{self, Walk};
use super::{MAX_STRETCH, MAX_TRACKS, Track, VOICES};
use core::{hint::black_box, mem, num::NonZeroU32};

/// All of the machine's time. Every load is a part of this.
const WHOLE: u32 = 1_000_000;
/// No stretch is planned to take more, so that it is ready before the card needs it.
const PEAK: u32 = WHOLE / 8 * 7;
/// An average load above this is brought down to [`LOW`].
const HIGH: u32 = WHOLE / 100 * 68;
/// What was shed for that comes back only if it fits within this.
const LOW: u32 = WHOLE / 100 * 55;
/// It must have fitted for this many frames: a quarter of a second at the usual rate.
const PATIENCE: u32 = 5512;
const REVIEW_FRAMES: u32 = 1024;
/// Keeps the sum of all tracks' loads within 32 bits.
const MAX_PRICE: u32 = WHOLE / 8;
const MAX_WORK: u32 = 30_000;
/// On no processor is one price more than so many times the other.
const MAX_PRICE_RATIO: u32 = 4;
/// How many of the first silent blocks are used to time the machine.
const TRIALS: u8 = 3;

/// Instructions for each frame: plain ones, and those of the loops that multiply. The two are
/// priced apart, since multiplying is slow on some processors and not on others.
type Work = [u32; 2];

/// Clearing the sums, cutting them off and converting them.
const BASE: u32 = 8;
const MAX_UPKEEP: u32 = 1000;
const LOOK_UP: u32 = 6;
const MULTIPLY: u32 = 16;
const INTERPOLATE: u32 = 22;

/// The tracks that can be heard in one stretch.
pub type Candidates<'a> = heapless::Vec<Candidate<'a>, { VOICES + 2 * MAX_TRACKS }>;

/// The index of a track, and how important it is.
type Ranked = Option<(usize, u32)>;

pub struct Candidate<'a> {
    pub track: &'a mut Track,
    pub priority: u8,
    pub has_table: bool,
    /// The instructions for each frame that go on short loops or a filter.
    pub loop_work: u32,
    /// Those that go on making a new table, which smoothing does not use.
    pub table_work: u32,
}

impl Candidate<'_> {
    #[inline]
    fn work(&self, smooth: bool) -> Work {
        match (smooth, self.has_table) {
            (true, _) => [2 * self.loop_work, INTERPOLATE],
            (false, true) => [self.loop_work + self.table_work + LOOK_UP, 0],
            (false, false) => [self.loop_work, MULTIPLY],
        }
    }
}

#[derive(Default)]
pub struct Budget {
    /// The load of one instruction a frame, for each kind of [`Work`].
    prices: [u32; 2],
    /// The instructions and the frames since the last time was recorded.
    done: Work,
    frames: u32,
    trials_done: u8,
    is_trial: bool,
    /// The price that the last block showed.
    last_seen: u32,
    average: u32,
    /// The work that no shedding saves.
    base: u32,
    /// Whether anything may be shed.
    is_shedding: bool,
    /// Whether that is for a high average, and not only for a peak.
    is_overloaded: bool,
    unreviewed_frames: u32,
    is_smoothing_shed: bool,
    /// For how many frames there has been room for the next thing to come back.
    spare_frames: u32,
    /// Whether this stretch is mixed from other tracks than the last, or in another way.
    has_changed: bool,
    last_frame: [i16; 2],
    /// What is left of the step that a change made in the sound.
    step: [i32; 2],
}

impl Budget {
    /// Learns from the time that the frames since the last call took.
    pub fn record_time(&mut self, micros: u32, rate: NonZeroU32) {
        let (done, frames) = (mem::take(&mut self.done), mem::take(&mut self.frames));
        let Some(load) = micros.saturating_mul(rate.get()).checked_div(frames) else {
            return;
        };
        self.average = self.average - self.average / 8 + load.min(WHOLE) / 8;
        let is_trial = mem::take(&mut self.is_trial);
        let work = done.map(|instructions| instructions / frames);
        let Some(price) = load.checked_div(work[0] + work[1]) else {
            return;
        };
        if is_trial {
            // Another interrupt can only have made a trial slower.
            let is_first = self.trials_done == 1;
            let price = price.clamp(1, MAX_PRICE);
            self.prices = self
                .prices
                .map(|old| if is_first { price } else { price.min(old) });
            return;
        }
        let parts = [0, 1].map(|kind| work[kind] * self.prices[kind]);
        let most = usize::from(parts[1] > parts[0]);
        let old = self.prices[most];
        let seen = load.saturating_sub(parts[1 - most]) / work[most].max(1);
        // One slow block may be the fault of a disk or of another program, but hardly two.
        let confirmed = seen.min(mem::replace(&mut self.last_seen, seen));
        let new = match confirmed > old + old / 2 {
            true => confirmed,
            false => (3 * old + seen.min(2 * old)).div_ceil(4),
        };
        self.prices[most] = new.clamp(1, MAX_PRICE);
        // A price that is wrongly high would keep out the very work that could correct it.
        let other = &mut self.prices[1 - most];
        if *other / MAX_PRICE_RATIO > new {
            *other -= *other / 64;
        }
    }

    /// Whether nothing is known of the machine yet.
    #[inline]
    pub fn is_new(&self) -> bool {
        self.trials_done == 0
    }

    /// Whether so many instructions take over a quarter of a stretch.
    pub fn is_much(&self, instructions: u32) -> bool {
        self.load([instructions / MAX_STRETCH as u32, 0]) > WHOLE / 4
    }

    /// Makes a silent stretch. The first few are used for a trial.
    pub fn make_silence(&mut self, output: &mut [[i16; 2]]) {
        (self.last_frame, self.step) = ([0; 2], [0; 2]);
        self.is_trial = self.trials_done < TRIALS && self.frames == 0;
        let length = output.len().min(MAX_STRETCH);
        if self.is_trial {
            self.trials_done += 1;
            kernel::add(&[0_u8; 2], Walk::default(), true, &mut output[..length]);
            black_box(&output);
        }
        self.note([0, INTERPOLATE * u32::from(self.is_trial)], length as u32);
        output.as_flattened_mut().fill(0);
    }

    /// Whether every track fits however it is mixed. `tally` gives how many play, and their work
    /// on loops. A machine with time to spare is thus spared the planning.
    #[inline]
    pub fn admits_all(&mut self, frames: u32, tally: impl FnOnce() -> (u32, u32)) -> bool {
        if self.is_shedding || self.average > LOW {
            return false;
        }
        let (count, loop_work) = tally();
        let fits = self.load([BASE + count + 2 * loop_work, count * INTERPOLATE]) <= LOW;
        if fits {
            self.is_trial = false;
            self.frames = self.frames.saturating_add(frames);
        }
        fits
    }

    /// Whether this plan is to look at the tracks that are shed, which takes time too.
    pub fn is_review_due(&self) -> bool {
        self.unreviewed_frames >= REVIEW_FRAMES
    }

    /// Zeroes the gains of the tracks that there is no time for. Returns whether to smooth the rest.
    ///
    /// `upkeep` is the work of moving every track on, heard or not.
    pub fn plan(
        &mut self,
        tracks: &mut [Candidate],
        upkeep: u32,
        smooth: bool,
        frames: u32,
    ) -> bool {
        (self.is_trial, self.base) = (false, BASE + upkeep.min(MAX_UPKEEP));
        let mut limit = PEAK;
        if self.average > HIGH {
            (limit, self.average, self.is_overloaded) = (LOW, LOW, true);
        }
        self.is_smoothing_shed &= smooth;
        if self.is_review_due() {
            self.review(tracks);
        }
        self.unreviewed_frames += frames;
        let mut work = self.kept_work(tracks, smooth && !self.is_smoothing_shed);
        if self.load(work) > limit {
            let mut load = self.load(self.kept_work(tracks, false));
            if load > limit + limit / 2 {
                // Choosing so many tracks to shed takes a part of the stretch too.
                limit = limit.min(HIGH);
            }
            self.has_changed |= smooth && !self.is_smoothing_shed;
            (self.is_smoothing_shed, self.is_shedding, self.spare_frames) = (smooth, true, 0);
            while load > limit
                && let (Some((index, _)), _) = self.at_the_margin(tracks)
            {
                load = load.saturating_sub(self.load(tracks[index].work(false)));
                self.flip(&mut tracks[index]);
            }
            work = self.kept_work(tracks, false);
        }
        for one in tracks.iter_mut().filter(|one| one.track.is_shed) {
            one.track.gains = [0; 2];
        }
        self.note(work, frames);
        smooth && !self.is_smoothing_shed
    }

    /// Brings back one thing if there is room, or else lets a track take a lesser one's place.
    #[inline(never)]
    fn review(&mut self, tracks: &mut [Candidate]) {
        let frames = mem::take(&mut self.unreviewed_frames);
        let (weakest, strongest) = self.at_the_margin(tracks);
        self.is_shedding = strongest.is_some() || self.is_smoothing_shed;
        self.is_overloaded &= self.is_shedding;
        let restored = match strongest {
            Some((index, _)) => {
                self.load(self.kept_work(tracks, false)) + self.load(tracks[index].work(false))
            }
            None => self.load(self.kept_work(tracks, true)),
        };
        self.spare_frames = match restored <= if self.is_overloaded { LOW } else { HIGH } {
            true => (self.spare_frames + frames).min(PATIENCE),
            false => self.spare_frames.saturating_sub(2 * frames),
        };
        let is_due = self.spare_frames == PATIENCE;
        match (strongest, weakest) {
            (None, _) if is_due => self.has_changed |= mem::take(&mut self.is_smoothing_shed),
            (Some((index, _)), _) if is_due => self.flip(&mut tracks[index]),
            (Some((strong, more)), Some((weak, less))) if more > less => {
                self.flip(&mut tracks[strong]);
                self.flip(&mut tracks[weak]);
            }
            _ => {}
        }
    }

    /// The least important track that is kept, and the most important that is shed.
    #[inline(never)]
    fn at_the_margin(&self, tracks: &[Candidate]) -> (Ranked, Ranked) {
        let (mut weakest, mut strongest): (Ranked, Ranked) = (None, None);
        for (index, one) in tracks.iter().enumerate() {
            let loudness = one.track.gains[0] + one.track.gains[1];
            // Tracks of much the same loudness must not keep taking each other's place.
            let bonus = if one.track.is_shed { 0 } else { loudness / 2 };
            let mut rank = u32::from(one.priority) << 24 | (loudness + bonus);
            // One that is too much even alone must not push out the others.
            if one.loop_work != 0 && self.load(one.work(false)) + self.load([self.base, 0]) > LOW {
                rank = 0;
            }
            if !one.track.is_shed && weakest.is_none_or(|(_, least)| rank <= least) {
                weakest = Some((index, rank));
            } else if one.track.is_shed && strongest.is_none_or(|(_, most)| rank > most) {
                strongest = Some((index, rank));
            }
        }
        (weakest, strongest)
    }

    /// Sheds a track that is kept, or the reverse.
    fn flip(&mut self, candidate: &mut Candidate) {
        candidate.track.is_shed ^= true;
        self.has_changed = true;
    }

    #[inline(never)]
    fn kept_work(&self, tracks: &[Candidate], smooth: bool) -> Work {
        let mut total = [self.base, 0];
        for one in tracks.iter().filter(|one| !one.track.is_shed) {
            let work = one.work(smooth);
            total = [total[0] + work[0], total[1] + work[1]];
        }
        total
    }

    /// Spreads over a few milliseconds the step that a change made, which would be a click.
    pub fn declick(&mut self, output: &mut [[i16; 2]]) {
        if mem::take(&mut self.has_changed)
            && let Some(first) = output.first()
        {
            self.step =
                [0, 1].map(|side| i32::from(self.last_frame[side]) - i32::from(first[side]));
        }
        for frame in output.iter_mut() {
            if self.step == [0; 2] {
                break;
            }
            for (sample, step) in frame.iter_mut().zip(&mut self.step) {
                let sum = i32::from(*sample) + *step;
                *sample = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                *step = *step * 15 / 16;
            }
        }
        self.last_frame = output.last().copied().unwrap_or(self.last_frame);
    }

    #[inline]
    fn load(&self, work: Work) -> u32 {
        work[0].min(MAX_WORK) * self.prices[0] + work[1] * self.prices[1]
    }

    fn note(&mut self, work: Work, frames: u32) {
        self.done = [0, 1].map(|kind| self.done[kind].saturating_add(work[kind] * frames));
        self.frames = self.frames.saturating_add(frames);
    }
}
