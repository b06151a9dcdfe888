//! The loops that run for each frame.
//!
//! A frame's two sums share one 32-bit word, right above left, so one addition serves both. The mixer
//! scales the gains down until neither can overflow, and [`finish`] scales the result up again.

use crate::sound::widen;

/// Left and right. 65,536 leaves a sample as it is.
pub type Gains = [u32; 2];

/// Zero on both sides, as unsigned numbers.
const BIAS: u32 = 0x8000_8000;

/// Gains are multiples of this, which lets a [`Table`] be made with few multiplications.
pub const GAIN_STEP: u32 = 8;

/// How to go through a sound's frames: in 16.16, from the first.
#[derive(Clone, Copy, Default)]
pub struct Walk {
    pub fraction: u32,
    pub step: u32,
    pub gains: Gains,
}

/// A frame of a sound.
pub trait Frame: Copy {
    /// Left and right, as 16 bits.
    fn sides(self) -> [i32; 2];

    /// The value `weight` 256ths of the way to `next`.
    #[inline(always)]
    fn towards(self, next: Self, weight: i32) -> [i32; 2] {
        let (from, to) = (self.sides(), next.sides());
        [0, 1].map(|side| from[side] + (((to[side] - from[side]) * weight) >> 8))
    }
}

impl Frame for u8 {
    #[inline(always)]
    fn sides(self) -> [i32; 2] {
        [widen(self).into(); 2]
    }

    #[inline(always)]
    fn towards(self, next: Self, weight: i32) -> [i32; 2] {
        let (from, to) = (i32::from(self), i32::from(next));
        [((from - 128) << 8) + (to - from) * weight; 2]
    }
}

impl Frame for i16 {
    #[inline(always)]
    fn sides(self) -> [i32; 2] {
        [self.into(); 2]
    }
}

impl<S: Frame> Frame for [S; 2] {
    #[inline(always)]
    fn sides(self) -> [i32; 2] {
        self.map(|sample| sample.sides()[0])
    }
}

#[inline(always)]
fn word(frame: [i16; 2]) -> u32 {
    u32::from(frame[1] as u16) << 16 | u32::from(frame[0] as u16)
}

#[inline(always)]
fn frame(word: u32) -> [i16; 2] {
    [word as i16, (word >> 16) as i16]
}

/// The sums as whole words, which the compiler would otherwise take apart.
#[inline(always)]
fn words(sums: &mut [[i16; 2]]) -> &mut [Word] {
    // SAFETY: a `Word` is as large as a frame, needs no alignment, and takes any bits.
    unsafe { core::slice::from_raw_parts_mut(sums.as_mut_ptr().cast(), sums.len()) }
}

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Word(u32);

/// What a frame adds to the sums.
#[inline(always)]
fn share([left, right]: [i32; 2], gains: Gains) -> u32 {
    let (left, right) = (left * gains[0] as i32, right * gains[1] as i32);
    ((right & !0xFFFF) as u32).wrapping_add((left >> 16) as u32)
}

/// What the sums start at: so low that one which needs no cutting ends with `shift` top bits clear.
const fn zero(shift: u32) -> u32 {
    (0x8000 >> shift) * 0x1_0001
}

/// Makes `sums` ready to be added to, at gains over 2 to the `shift`.
pub fn begin(sums: &mut [[i16; 2]], shift: u32) {
    each(words(sums), |sum| sum.0 = zero(shift));
}

/// Turns sums into frames, 2 to the `shift` times as loud and cut off where that is too loud.
pub fn finish(sums: &mut [[i16; 2]], shift: u32) {
    #[inline(never)]
    fn by<const SHIFT: u32>(sums: &mut [Word]) {
        let top_bits = (0xFFFF_0000 >> SHIFT & 0xFFFF) * 0x1_0001;
        each(sums, |sum| match sum.0 & top_bits {
            0 => sum.0 = sum.0 << SHIFT ^ BIAS,
            _ => sum.0 = saturate(sum.0, SHIFT),
        });
    }
    const BY_SHIFT: [fn(&mut [Word]); 5] = [by::<0>, by::<1>, by::<2>, by::<3>, by::<4>];
    match BY_SHIFT.get(shift as usize) {
        Some(by) => by(words(sums)),
        None => words(sums)
            .iter_mut()
            .for_each(|sum| sum.0 = saturate(sum.0, shift)),
    }
}

#[cold]
#[inline(never)]
fn saturate(sum: u32, shift: u32) -> u32 {
    let cut = |side: i16| (i32::from(side) << shift).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    word(frame(sum.wrapping_add(BIAS - zero(shift)) ^ BIAS).map(cut))
}

/// Adds a frame to each sum. With `smooth`, it is a mix of two.
#[inline(always)]
pub fn add<F: Frame>(frames: &[F], walk: Walk, smooth: bool, sums: &mut [[i16; 2]]) {
    assert_covers(frames.len() - usize::from(smooth), walk, sums.len());
    // SAFETY: the walk stays within the frames.
    unsafe {
        if smooth {
            add_unchecked::<F, true>(frames.as_ptr(), walk, words(sums));
        } else {
            add_unchecked::<F, false>(frames.as_ptr(), walk, words(sums));
        }
    }
}

/// As [`add`], for a sound at the mixer's own rate and in the middle.
#[inline(never)]
pub fn add_plain(samples: &[i16], gain: u32, sums: &mut [[i16; 2]]) {
    // Left to itself, the compiler takes three instructions to multiply by this.
    let both_sides = settled(0x1_0001);
    let share =
        |sample: i16| (((i32::from(sample) * gain as i32) >> 16) as u32).wrapping_mul(both_sides);
    let add =
        |(sum, &sample): (&mut Word, &i16)| sum.0 = sum.0.wrapping_add(settled(share(sample)));
    let ((groups, rest), (grouped, others)) =
        (words(sums).as_chunks_mut::<8>(), samples.as_chunks::<8>());
    for (group, samples) in groups.iter_mut().zip(grouped) {
        group.iter_mut().zip(samples).for_each(add);
    }
    rest.iter_mut().zip(others).for_each(add);
}

/// Adds one sample to one sum.
#[inline(always)]
pub fn add_one(sample: i32, gains: Gains, sum: &mut [i16; 2]) {
    *sum = frame(word(*sum).wrapping_add(share([sample; 2], gains)));
}

#[inline(always)]
fn assert_covers(frames: usize, walk: Walk, count: usize) {
    let last = walk.fraction + walk.step * (count as u32).saturating_sub(1);
    assert!(((last >> 16) as usize) < frames);
}

#[inline(never)]
unsafe fn add_unchecked<F: Frame, const SMOOTH: bool>(
    frames: *const F,
    walk: Walk,
    sums: &mut [Word],
) {
    let mut place = walk.fraction;
    each(sums, |sum| {
        // SAFETY: passed on to the caller.
        let sides = unsafe {
            let here = frames.add((place >> 16) as usize);
            match SMOOTH {
                true => here
                    .read()
                    .towards(here.add(1).read(), (place >> 8 & 0xFF) as i32),
                false => here.read().sides(),
            }
        };
        sum.0 = sum.0.wrapping_add(settled(share(sides, walk.gains)));
        place = settled(place.wrapping_add(walk.step));
    });
}

/// Stops the compiler from rearranging a sum into more terms than a 386 has registers for.
#[inline(always)]
pub fn settled(value: u32) -> u32 {
    #[cfg(target_os = "none")]
    let value = {
        let mut value = value;
        // SAFETY: there is no instruction.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags))
        };
        value
    };
    value
}

/// Visits the sums in order, with an eighth of a loop's overhead.
#[inline(always)]
fn each(sums: &mut [Word], mut visit: impl FnMut(&mut Word)) {
    let (groups, rest) = sums.as_chunks_mut::<8>();
    for [a, b, c, d, e, f, g, h] in groups {
        visit(a);
        visit(b);
        visit(c);
        visit(d);
        visit(e);
        visit(f);
        visit(g);
        visit(h);
    }
    rest.iter_mut().for_each(visit);
}

/// What each 8-bit sample adds at one pair of gains, which spares two multiplications a frame.
pub struct Table {
    /// By whether the sample is signed, too.
    made_for: Option<(Gains, bool)>,
    shares: [u32; 256],
}

impl Table {
    pub const fn new() -> Self {
        Self {
            made_for: None,
            shares: [0; 256],
        }
    }

    /// As [`add`] without smoothing, to the bit, for the top eight bits of each sample.
    #[inline(never)]
    pub fn add<F: Frame>(&mut self, samples: &[F], walk: Walk, sums: &mut [[i16; 2]]) {
        let wanted = (walk.gains, size_of::<F>() == 2);
        if self.made_for != Some(wanted) {
            self.make(wanted);
        }
        assert_covers(samples.len(), walk, sums.len());
        // SAFETY: the walk stays within the samples.
        unsafe { self.look_up(samples.as_ptr(), walk, words(sums)) }
    }

    /// Samples that are 32 apart differ by a whole number in their shares.
    #[inline(never)]
    fn make(&mut self, (gains, is_signed): (Gains, bool)) {
        self.made_for = Some((gains, is_signed));
        let stride = ((gains[1] / GAIN_STEP) << 16) + gains[0] / GAIN_STEP;
        let (low, high) = self.shares.split_at_mut(128);
        let (negative, positive) = if is_signed { (high, low) } else { (low, high) };
        let mut sides = [0_u32; 2];
        for column in 0..32 {
            let first = (sides[1] & !0xFFFF) + (sides[0] >> 16);
            let (mut up, mut down) = (first, first);
            for row in 0..4 {
                positive[32 * row + column] = up;
                (up, down) = (
                    settled(up.wrapping_add(stride)),
                    settled(down.wrapping_sub(stride)),
                );
                negative[96 - 32 * row + column] = down;
            }
            sides = [sides[0] + (gains[0] << 8), sides[1] + (gains[1] << 8)];
        }
    }

    #[cfg(not(target_os = "none"))]
    unsafe fn look_up<F>(&self, samples: *const F, walk: Walk, sums: &mut [Word]) {
        for (sum, index) in sums.iter_mut().zip(0..) {
            let place = (walk.fraction + index * walk.step) >> 16;
            let top = (size_of::<F>() - 1) * usize::from(cfg!(target_endian = "little"));
            // SAFETY: passed on to the caller.
            let sample = unsafe { samples.add(place as usize).cast::<u8>().add(top).read() };
            sum.0 = sum.0.wrapping_add(self.shares[usize::from(sample)]);
        }
    }

    /// The fraction's carry steps the address: five instructions a frame, where Rust takes seven.
    /// It counts in samples, which lie at multiples of their size.
    #[cfg(target_os = "none")]
    #[inline(always)]
    unsafe fn look_up<F>(&self, samples: *const F, walk: Walk, sums: &mut [Word]) {
        // SAFETY: passed on to the caller. LLVM reserves ESI and EBP, so they are saved by hand.
        unsafe {
            core::arch::asm!(
                ".macro frame index",
                ".if {size} == 1", "movzx eax, byte ptr [esi]",
                ".else", "movzx eax, byte ptr [esi + esi + 1]", ".endif",
                "mov eax, [ebx + 4 * eax]",
                "add [edi + 4 * \\index], eax",
                "add edx, ecx", "adc esi, ebp",
                ".endm",
                "push esi", "push ebp", "push dword ptr [eax + 8]",
                "mov esi, [eax]", "mov ebp, [eax + 4]",
                "sub dword ptr [esp], 16", "jb 3f",
                "2:", ".irp index, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
                "frame \\index", ".endr",
                "add edi, 64", "sub dword ptr [esp], 16", "jae 2b",
                "3:", "add dword ptr [esp], 16", "jz 5f",
                "4:", "frame 0", "add edi, 4", "dec dword ptr [esp]", "jnz 4b",
                "5:", "pop eax", "pop ebp", "pop esi",
                ".purgem frame",
                size = const size_of::<F>(),
                inout("eax") &[samples as usize / size_of::<F>(), (walk.step >> 16) as usize, sums.len()] => _,
                in("ebx") &self.shares, in("ecx") walk.step << 16,
                inout("edx") walk.fraction << 16 => _, inout("edi") sums.as_mut_ptr() => _,
            );
        }
    }
}
