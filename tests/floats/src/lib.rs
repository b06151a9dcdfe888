//! Float operations on seeded operands. The host's processor gives the results that DOS must match.

#![no_std]

use core::hint::black_box;

unsafe extern "C" {
    safe fn sqrtf(x: f32) -> f32;
    safe fn sinf(x: f32) -> f32;
    safe fn cosf(x: f32) -> f32;
    safe fn floorf(x: f32) -> f32;
    safe fn sqrt(x: f64) -> f64;
    safe fn sin(x: f64) -> f64;
    safe fn cos(x: f64) -> f64;
    safe fn floor(x: f64) -> f64;
}

/// Hashes of an operation's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest {
    /// With all NaNs alike, since processors differ in them.
    pub values: u32,
    /// With every bit, which must be the same on each DOS machine.
    pub bits: u32,
}

impl Digest {
    fn add(&mut self, bits: u64, is_nan: bool) {
        let mix = |hash: u32, word: u32| (hash.rotate_left(13) ^ word).wrapping_mul(0x9E37_79B1);
        let mix = |hash, bits: u64| mix(mix(hash, bits as u32), (bits >> 32) as u32);
        self.values = mix(self.values, if is_nan { 1 } else { bits });
        self.bits = mix(self.bits, bits);
    }
}

struct Random(u32);

impl Random {
    fn next(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// Often with long runs of zeros or ones, which bring ties, carries and cancellation.
    fn fraction(&mut self, width: u32) -> u64 {
        let noise = u64::from(self.next()) << 32 | u64::from(self.next());
        let choice = self.next();
        let [first, second] = [8, 16].map(|shift| 1 << ((choice >> shift) % width));
        let bits = match choice % 8 {
            0 => first | second,
            1 => !(first | second),
            2 => u64::wrapping_sub(first, second),
            3 => noise & !(first - 1),
            4 => noise & (first - 1),
            _ => noise,
        };
        bits & ((1 << width) - 1)
    }

    /// Two floats' bits, whose exponents are often close or lead to the ends of the range.
    fn pair(&mut self, width: u32, top: u32) -> [u64; 2] {
        let (choice, bias) = (self.next(), top / 2);
        let step = (self.next() % (2 * width + 12)).wrapping_sub(width + 6);
        let first = match choice % 4 {
            0 => bias.wrapping_add(self.next() % 72).wrapping_sub(6),
            1 => (self.next() % 64).wrapping_sub(16),
            _ => self.next(),
        };
        let second = match choice >> 8 & 7 {
            0 => first,
            1 => first.wrapping_add(1),
            2 | 3 => first.wrapping_add(step),
            4 => bias.wrapping_sub(first).wrapping_add(step),
            5 => bias.wrapping_add(first).wrapping_add(step),
            6 => bias.wrapping_add(step),
            _ => self.next(),
        };
        [(first, 16), (second, 17)].map(|(exponent, sign)| {
            let head = (choice >> sign & 1) * (top + 1) + (exponent & top);
            u64::from(head) << width | self.fraction(width)
        })
    }
}

/// Calls `visit` with each pair of edge values, then with `rounds` seeded pairs.
fn each_pair(width: u32, top: u32, rounds: u32, visit: &mut dyn FnMut(u64, u64)) {
    let (unit, sign) = (1 << width, u64::from(top + 1) << width);
    let (one, infinity) = (u64::from(top / 2) << width, sign - unit);
    let edges = [
        [0, 1, 3, unit - 1, unit, unit + 1, 2 * unit],
        [
            one - unit,
            one - 1,
            one,
            one + 1,
            one + unit / 2,
            one + 31 * unit,
            one + 32 * unit,
        ],
        [
            infinity - unit,
            infinity - 2,
            infinity - 1,
            infinity,
            infinity + 1,
            infinity + unit / 2,
            sign - 1,
        ],
    ];
    let edges = edges.as_flattened().iter();
    let edges = edges.flat_map(|&edge| [edge, edge | sign]);
    for a in edges.clone() {
        edges.clone().for_each(|b| visit(a, b));
    }
    let mut random = Random(0x2545_F491);
    for _ in 0..rounds {
        let [a, b] = random.pair(width, top);
        visit(a, b);
    }
}

trait Outcome {
    fn record(self, digest: &mut Digest);
}

impl Outcome for f32 {
    fn record(self, digest: &mut Digest) {
        digest.add(self.to_bits().into(), self.to_bits() << 1 > 0xFF << 24);
    }
}

impl Outcome for f64 {
    fn record(self, digest: &mut Digest) {
        digest.add(self.to_bits(), self.to_bits() << 1 > 0x7FF << 53);
    }
}

impl Outcome for u64 {
    fn record(self, digest: &mut Digest) {
        digest.add(self, false);
    }
}

macro_rules! operations {
    ($name:ident, $float:ident, $other:ty, $sqrt:ident, $floor:ident) => {
        /// Gives `report` each operation's name and digest.
        pub fn $name(rounds: u32, mut report: impl FnMut(&str, Digest)) {
            const NAMES: [&str; 12] = [
                "sum",
                "difference",
                "product",
                "quotient",
                "root",
                "floor",
                "order",
                "other-format",
                "to-integer",
                "from-i32",
                "from-u32",
                "square",
            ];
            let mut digests = [Digest::default(); NAMES.len()];
            let (width, top) = ($float::MANTISSA_DIGITS - 1, 2 * $float::MAX_EXP as u32 - 1);
            each_pair(width, top, rounds, &mut |a, b| {
                let integer = (a as i32) >> (b % 32);
                let (a, b) = ($float::from_bits(a as _), $float::from_bits(b as _));
                (a + b).record(&mut digests[0]);
                (a - b).record(&mut digests[1]);
                (a * b).record(&mut digests[2]);
                (a / b).record(&mut digests[3]);
                $sqrt(a).record(&mut digests[4]);
                $floor(a).record(&mut digests[5]);
                let order = [
                    a < b,
                    a <= b,
                    a == b,
                    a != b,
                    a >= b,
                    a > b,
                    a.is_nan() | b.is_nan(),
                ];
                let order = order
                    .iter()
                    .fold(0, |all, &holds| all * 2 + u64::from(holds));
                order.record(&mut digests[6]);
                (a as $other).record(&mut digests[7]);
                ((a as i32 as u64) << 32 | u64::from(a as u32)).record(&mut digests[8]);
                (integer as $float).record(&mut digests[9]);
                (integer as u32 as $float).record(&mut digests[10]);
                $sqrt(black_box(b * b)).record(&mut digests[11]);
            });
            for (name, digest) in NAMES.into_iter().zip(digests) {
                report(name, digest);
            }
        }
    };
}

operations!(singles, f32, f64, sqrtf, floorf);
operations!(doubles, f64, f32, sqrt, floor);

/// The digest of sines and cosines in both formats, and how many of them are not neighbours.
pub fn waves(rounds: u32) -> (Digest, u32) {
    let (mut digest, mut far) = (Digest::default(), 0);
    let mut random = Random(1);
    for _ in 0..rounds {
        let angle = f32::from_bits(random.pair(23, 0xFF)[0] as u32);
        let wide = black_box(f64::from(angle));
        for (single, double) in [(sinf(angle), sin(wide)), (cosf(angle), cos(wide))] {
            single.record(&mut digest);
            double.record(&mut digest);
            if !(single.is_nan() && double.is_nan()) {
                far += u32::from(single.to_bits().abs_diff((double as f32).to_bits()) > 1);
            }
        }
    }
    (digest, far)
}

/// Little but arithmetic, so that most interrupts arrive inside it.
pub fn orbit(steps: u32) -> u64 {
    let (mut single, mut double) = (black_box(0.3_f32), black_box(0.3_f64));
    for _ in 0..steps {
        single = 3.99 * single * (1.0 - single);
        double = 3.99 * double * (1.0 - double) / 1.000_1;
    }
    double.to_bits() ^ u64::from(single.to_bits())
}
