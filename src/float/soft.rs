//! IEEE 754 arithmetic on bit patterns, for every input. The assembly comes here for the rare ones.
//!
//! A NaN operand is passed on, made quiet, and the first of two. A new NaN is positive.

/// A binary format. Its numbers are in the low bits of a `u64`.
pub struct Format<const EXPONENT_BITS: u32, const FRACTION_BITS: u32>;
pub type Single = Format<8, 23>;
pub type Double = Format<11, 52>;

/// Where the leading one of an unpacked significand is, in either format.
const POINT: u32 = 52;
/// Where it is for rounding. The lowest bit then stands for all that were shifted out.
const WIDE_POINT: u32 = 62;

impl<const EXPONENT_BITS: u32, const FRACTION_BITS: u32> Format<EXPONENT_BITS, FRACTION_BITS> {
    const SIGN: u64 = 1 << (EXPONENT_BITS + FRACTION_BITS);
    const HIDDEN: u64 = 1 << FRACTION_BITS;
    const INFINITY: u64 = Self::SIGN - Self::HIDDEN;
    const QUIET: u64 = Self::HIDDEN / 2;
    const BIAS: i32 = (1 << (EXPONENT_BITS - 1)) - 1;

    #[inline(always)]
    pub fn add(a: u64, b: u64) -> u64 {
        let (x, y) = (Self::abs(a), Self::abs(b));
        let is_difference = (a ^ b) & Self::SIGN != 0;
        if x >= Self::INFINITY || y >= Self::INFINITY {
            let is_nan = x.max(y) > Self::INFINITY || x == y && is_difference;
            let infinity = if x > y { a } else { b };
            return if is_nan { Self::nan(a, b) } else { infinity };
        }
        match (x, y) {
            (0, 0) => return a & b,
            (0, _) => return b,
            (_, 0) => return a,
            _ if x == y && is_difference => return 0,
            _ => {}
        }
        let sign = (if x > y { a } else { b }) & Self::SIGN;
        let (exponent, large) = Self::unpack(x.max(y));
        let (lower, small) = Self::unpack(x.min(y));
        let room = WIDE_POINT - POINT - 1;
        let (large, small) = (large << room, shift_out(small << room, exponent - lower));
        let sum = match is_difference {
            true => large - small,
            false => large + small,
        };
        let shift = sum.leading_zeros() - 1;
        sign | Self::round(exponent + 1 - shift as i32, sum << shift)
    }

    #[inline(always)]
    pub fn multiply(a: u64, b: u64) -> u64 {
        let (x, y, sign) = (Self::abs(a), Self::abs(b), (a ^ b) & Self::SIGN);
        let has_zero = x == 0 || y == 0;
        if x >= Self::INFINITY || y >= Self::INFINITY {
            return match has_zero || x.max(y) > Self::INFINITY {
                true => Self::nan(a, b),
                false => sign | Self::INFINITY,
            };
        }
        if has_zero {
            return sign;
        }
        let ((first, x), (second, y)) = (Self::unpack(x), Self::unpack(y));
        let product = u128::from(x << 11) * u128::from(y << 10);
        let top = (product >> 64) as u64 | u64::from(product as u64 != 0);
        sign | Self::round_either(first + second + 1, top)
    }

    #[inline(always)]
    pub fn divide(a: u64, b: u64) -> u64 {
        let (x, y, sign) = (Self::abs(a), Self::abs(b), (a ^ b) & Self::SIGN);
        if !(Self::is_ordinary(x) && Self::is_ordinary(y)) {
            return match x {
                _ if x == y || x.max(y) > Self::INFINITY => Self::nan(a, b),
                _ if x > y => sign | Self::INFINITY,
                _ => sign,
            };
        }
        let ((first, mut rest), (second, divisor)) = (Self::unpack(x), Self::unpack(y));
        // Long division with digits of 28 bits. An estimate is at most one too low.
        let leading = (divisor >> 22) as u32 + 1;
        let mut next_digit = || {
            let digit = divide_narrow(rest << 6, leading);
            rest = (rest << 28).wrapping_sub(divisor.wrapping_mul(digit.into()));
            if rest < divisor {
                return u64::from(digit);
            }
            rest -= divisor;
            u64::from(digit + 1)
        };
        let quotient = next_digit() << 34 | next_digit() << 6;
        sign | Self::round_either(first - second, quotient | u64::from(rest != 0))
    }

    #[inline(always)]
    pub fn square_root(a: u64) -> u64 {
        if !Self::is_ordinary(a) {
            let is_own_root = Self::abs(a) == 0 || a == Self::INFINITY;
            return if is_own_root { a } else { Self::nan(a, a) };
        }
        let (exponent, significand) = Self::unpack(a);
        let square = significand << 6;
        let square = if exponent & 1 == 0 {
            square
        } else {
            square * 2
        };
        // A straight line is within 4%, and each of Newton's steps doubles the good bits.
        let top = (square >> 32) as u32;
        let mut root = 368_300_000 + top * 11 / 4;
        for _ in 0..3 {
            root = (root + divide_narrow(square, root)) / 2;
        }
        let mut rest = (square as u32).wrapping_sub(root.wrapping_mul(root));
        if u64::from(root) * u64::from(root) > square {
            root -= 1;
            rest = rest.wrapping_add(2 * root + 1);
        }
        let mut wide = u64::from(root) << 25;
        if FRACTION_BITS > 28 {
            wide += u64::from(divide_narrow(u64::from(rest) << 24, root));
            wide -= (square << 50).wrapping_sub(wide.wrapping_mul(wide)) >> 63;
        }
        // A root is never subnormal, nor halfway between two numbers.
        let rounded = ((wide >> (53 - FRACTION_BITS)) + 1) >> 1;
        Self::pack((exponent >> 1) + Self::BIAS, rounded)
    }

    /// The nearest number in another format.
    #[inline(always)]
    pub fn convert<const E: u32, const F: u32>(a: u64, _to: Format<E, F>) -> u64 {
        let x = Self::abs(a);
        let sign = if a == x { 0 } else { Format::<E, F>::SIGN };
        sign | match x {
            0 => 0,
            _ if x == Self::INFINITY => Format::<E, F>::INFINITY,
            _ if x > Self::INFINITY => {
                let payload = x << (64 - FRACTION_BITS) >> (64 - F);
                Format::<E, F>::INFINITY | Format::<E, F>::QUIET | payload
            }
            _ => {
                let (exponent, significand) = Self::unpack(x);
                Format::<E, F>::round(exponent, significand << (WIDE_POINT - POINT))
            }
        }
    }

    /// The result of an operation on `a` and `b` that has none.
    pub fn nan(a: u64, b: u64) -> u64 {
        let operand = [a, b].into_iter().find(|&x| Self::abs(x) > Self::INFINITY);
        operand.unwrap_or(Self::INFINITY) | Self::QUIET
    }

    #[inline(always)]
    fn abs(a: u64) -> u64 {
        a & (Self::SIGN - 1)
    }

    /// Whether it is above zero and finite.
    #[inline(always)]
    fn is_ordinary(a: u64) -> bool {
        a != 0 && a < Self::INFINITY
    }

    /// An ordinary number's exponent, without the bias, and its significand.
    #[inline(always)]
    fn unpack(x: u64) -> (i32, u64) {
        let fraction = (x & (Self::HIDDEN - 1)) << (POINT - FRACTION_BITS);
        match (x >> FRACTION_BITS) as i32 {
            0 => normalize(1 - Self::BIAS, fraction),
            biased => (biased - Self::BIAS, fraction | 1 << POINT),
        }
    }

    /// The significand's leading one, and a carry out of it, add to the exponent.
    #[inline(always)]
    fn pack(biased: i32, significand: u64) -> u64 {
        (u64::from(biased as u32 - 1) << FRACTION_BITS) + significand
    }

    /// Like [`Self::round`], but the leading one may be a place lower.
    #[inline(always)]
    fn round_either(exponent: i32, significand: u64) -> u64 {
        match significand >> WIDE_POINT {
            0 => Self::round(exponent - 1, significand << 1),
            _ => Self::round(exponent, significand),
        }
    }

    /// The nearest number, or the even one of two.
    #[inline(always)]
    fn round(exponent: i32, mut significand: u64) -> u64 {
        let mut biased = exponent + Self::BIAS;
        if biased > 2 * Self::BIAS {
            return Self::INFINITY;
        }
        if biased < 1 {
            (significand, biased) = (shift_out(significand, 1 - biased), 1);
        }
        let spare = WIDE_POINT - FRACTION_BITS;
        let nearly_half = (1 << (spare - 1)) - 1 + (significand >> spare & 1);
        Self::pack(biased, (significand + nearly_half) >> spare)
    }
}

#[cold]
#[inline(never)]
fn normalize(exponent: i32, fraction: u64) -> (i32, u64) {
    let shift = fraction.leading_zeros() - (63 - POINT);
    (exponent - shift as i32, fraction << shift)
}

/// Shifts right, and sets the lowest bit if any were lost.
#[cold]
#[inline(never)]
fn shift_out(value: u64, places: i32) -> u64 {
    let places = places.min(63);
    value >> places | u64::from(value >> places << places != value)
}

/// The quotient must fit, or the processor faults. The compiler would call a 64-bit division.
#[inline(always)]
fn divide_narrow(dividend: u64, divisor: u32) -> u32 {
    #[cfg(side = "host")]
    return u32::try_from(dividend / u64::from(divisor)).unwrap();
    #[cfg(not(side = "host"))]
    {
        let quotient;
        // SAFETY: it changes only these registers.
        unsafe {
            core::arch::asm!(
                "div {}",
                in(reg) divisor,
                inout("eax") dividend as u32 => quotient,
                inout("edx") (dividend >> 32) as u32 => _,
                options(nomem, nostack),
            );
        }
        quotient
    }
}
