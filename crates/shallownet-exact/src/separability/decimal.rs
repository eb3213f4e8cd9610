//! Exact values of shortest decimals, as big integers over a common denominator.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

/// A fraction with a positive denominator, not reduced.
#[derive(Clone)]
pub struct Fraction(pub IBig, pub IBig);

impl Fraction {
    pub fn of(value: f64) -> Self {
        let Decimals { mut digits, unit } = Decimals::new([(value, 0)]);
        Self(digits.remove(0), unit)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self(&self.0 * &other.1 + &other.0 * &self.1, &self.1 * &other.1)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&Self(-&other.0, other.1.clone()))
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (&self.0 * &other.1).cmp(&(&other.0 * &self.1))
    }

    pub fn is_positive(&self) -> bool {
        self.0 > IBig::ZERO
    }

    /// Within one unit in the last place.
    pub fn to_f64(&self) -> f64 {
        let shift = bits(&self.1) as i32 - bits(&self.0) as i32 + 100;
        let quotient = (&self.0 << shift.max(0) as usize) / (&self.1 << (-shift).max(0) as usize);
        // In steps, since 2^shift may be out of range when the result is not.
        let (third, rest) = (shift / 3, shift - 2 * (shift / 3));
        let power = |exponent: i32| 2f64.powi(-exponent.clamp(-1000, 1000));
        quotient.to_f64().value() * power(third) * power(third) * power(rest)
    }
}

/// A vector whose entries are `digits[i] / unit`.
pub struct Decimals {
    pub digits: Vec<IBig>,
    pub unit: IBig,
}

impl Decimals {
    /// Takes each finite value as its shortest decimal, times ten to the power that comes with it.
    pub fn new(values: impl IntoIterator<Item = (f64, i32)>) -> Self {
        let parts: Vec<(i64, i32)> = values
            .into_iter()
            .map(|(value, shift)| match shortest_decimal(value) {
                (0, _) => (0, 0),
                (digits, exponent) => (digits, exponent + shift),
            })
            .collect();
        let least = parts.iter().map(|&(_, exponent)| exponent).fold(0, i32::min);
        let digits = parts.iter().map(|&(digits, power)| ten_to(power - least) * digits).collect();
        Self { digits, unit: ten_to(-least) }
    }

    pub fn dot(&self, other: &Self) -> Fraction {
        Fraction(dot(&self.digits, &other.digits), &self.unit * &other.unit)
    }
}

pub fn dot(a: &[IBig], b: &[IBig]) -> IBig {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The number of bits in the magnitude.
pub fn bits(value: &IBig) -> usize {
    value.unsigned_abs().bit_len()
}

pub fn most_bits<'a>(values: impl IntoIterator<Item = &'a IBig>) -> usize {
    values.into_iter().map(bits).max().unwrap_or(0)
}

/// Ten to a power, or 1 if the power is negative.
pub fn ten_to(power: i32) -> IBig {
    IBig::from(10).pow(power.max(0) as usize)
}

/// The digits and the power of ten of the shortest decimal that reads back as `value`.
fn shortest_decimal(value: f64) -> (i64, i32) {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        return (value as i64, 0);
    }
    let text = format!("{value:e}");
    let (mantissa, exponent) = text.split_once('e').expect("a finite number has an exponent");
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
    let digits = mantissa.replace('.', "").parse().expect("17 digits fit in 64 bits");
    (digits, exponent.parse::<i32>().expect("an exponent is a whole number") - places)
}
