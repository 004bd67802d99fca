//! The value of an expression whose parts outgrow [`Int`], or the one reason why it has none.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use super::expr::{Expr, Int, Op};
use super::interval::Interval;
use crate::i18n::{Message, ToArgument, say};

/// A power of up to twice this many bits is worked out, which takes microseconds.
const MAX_BITS: u64 = 4096;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Undefined {
    DivisionByZero,
    NegativeExponent,
    NegativeRoot,
    LargePrime,
    TooLarge,
    Index {
        index: Int,
        count: Int,
    },
    /// It names a value that is yet to come.
    Unread,
}

impl Undefined {
    pub(super) fn message(self, what: impl ToArgument) -> Message {
        match self {
            Self::DivisionByZero => say!("{what} divides by zero", what),
            Self::NegativeExponent => say!("{what} has a negative exponent", what),
            Self::NegativeRoot => say!("{what} takes the root of a negative number", what),
            Self::LargePrime => say!("{what} asks whether a number of over 64 bits is prime", what),
            Self::TooLarge => say!("{what} needs a number that is too large to work with", what),
            Self::Index { index, count } => {
                say!("{what} has the index {index}, outside 1..{count}", what, index, count)
            }
            Self::Unread => say!("{what} names an element that has not come yet", what),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Exact {
    value: BigInt,
    /// `value` only stands for a power that is too large to work out, and has its sign. That still
    /// decides `2^n >= k` and `min(2^n, 1e9)`.
    is_huge: bool,
}

impl From<Int> for Exact {
    fn from(value: Int) -> Self {
        Self { value: value.into(), is_huge: false }
    }
}

impl Exact {
    /// `leaf` gives the value of every part that is no operation.
    pub(super) fn of(
        expr: &Expr,
        leaf: &impl Fn(&Expr) -> Result<Self, Undefined>,
    ) -> Result<Self, Undefined> {
        let Expr::Binary(op, operands) = expr else { return leaf(expr) };
        let first = Self::of(&operands[0], leaf)?;
        match (op, first.to_int()) {
            (Op::And, Some(0)) | (Op::Or, Some(1)) => Ok(first),
            _ => first.apply(*op, Self::of(&operands[1], leaf)?),
        }
    }

    pub(super) fn to_int(&self) -> Option<Int> {
        Int::try_from(&self.value).ok()
    }

    /// Itself, or the end of [`Interval::ANY`] that it is beyond.
    pub(super) fn clamped(&self) -> Int {
        let beyond = if self.value.sign() == Sign::Minus { Int::MIN } else { Int::MAX };
        Interval::ANY.nearest(self.to_int().unwrap_or(beyond))
    }

    pub(super) fn apply(self, op: Op, other: Self) -> Result<Self, Undefined> {
        let is_huge = self.is_huge || other.is_huge;
        let (a, b) = (self.value, other.value);
        let needs_digits = matches!(op, Op::Div | Op::Rem | Op::Pow | Op::Gcd | Op::Sqrt);
        if is_huge && (needs_digits || a.bits().min(b.bits()) > MAX_BITS) {
            return Err(Undefined::TooLarge);
        }
        let value = match op {
            Op::Div | Op::Rem if b == BigInt::ZERO => return Err(Undefined::DivisionByZero),
            Op::Pow if b < BigInt::ZERO => return Err(Undefined::NegativeExponent),
            Op::Sqrt if a < BigInt::ZERO => return Err(Undefined::NegativeRoot),
            Op::Pow => return Ok(power(&a, &b)),
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a * b,
            Op::Div => a.div_floor(&b),
            Op::Rem => a.mod_floor(&b.magnitude().clone().into()),
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Gcd => a.gcd(&b),
            Op::Sqrt => a.sqrt(),
            Op::Prime => {
                let number = Self { value: a, is_huge }.clamped();
                op.apply(number, 0).ok_or(Undefined::LargePrime)?.into()
            }
            Op::AtMost => (a <= b).into(),
            Op::Equal => (a == b).into(),
            Op::Unequal => (a != b).into(),
            Op::And => (a != BigInt::ZERO && b != BigInt::ZERO).into(),
            Op::Or => (a != BigInt::ZERO || b != BigInt::ZERO).into(),
        };
        Ok(Self { is_huge: is_huge && value.bits() > MAX_BITS, value })
    }
}

fn power(base: &BigInt, exponent: &BigInt) -> Exact {
    if let Ok(exponent) = u32::try_from(exponent)
        && base.bits().saturating_sub(1) * u64::from(exponent) <= 2 * MAX_BITS
    {
        return Exact { value: base.pow(exponent), is_huge: false };
    }
    let sign = if exponent.is_even() { base.sign() * base.sign() } else { base.sign() };
    let is_huge = base.bits() > 1;
    let shift = if is_huge { 2 * MAX_BITS } else { 0 };
    Exact { value: BigInt::from_biguint(sign, 1u8.into()) << shift, is_huge }
}
