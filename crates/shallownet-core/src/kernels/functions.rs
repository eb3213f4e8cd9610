//! exp, tanh, sine and cosine on vectors: range reduction, then a polynomial.

use std::f64::consts::{LN_2, LOG2_E, PI};

use super::{Real, Vector};

/// 1/n! for each n.
const TAYLOR: [f64; 24] = {
    let mut terms = [1.0; 24];
    let mut n = 1;
    while n < terms.len() {
        terms[n] = terms[n - 1] / n as f64;
        n += 1;
    }
    terms
};

/// Adding this and taking it away again rounds to a whole number.
#[inline(always)]
fn rounder<V: Vector>() -> f64 {
    1.5 * if V::Real::SINGLE { (1u64 << 23) as f64 } else { (1u64 << 52) as f64 }
}

/// exp is cut off here, far below rounding error but before its products turn denormal and slow.
#[inline(always)]
fn exp_limit<V: Vector>() -> f64 {
    if V::Real::SINGLE { 40.0 } else { 300.0 }
}

/// (eʳ − 1 − r) / r² for |r| ≤ 0.35, to each precision: its Taylor series, economised by Chebyshev's
/// polynomials. The constant term comes first.
const SINGLE_SERIES: &[f64] = &[
    0.5000000014281447,
    0.16666573400056595,
    0.0416664568723299,
    0.00836376961434607,
    0.001393453424566623,
];
const DOUBLE_SERIES: &[f64] = &[
    0.5000000000000001,
    0.1666666666666667,
    0.04166666666662067,
    0.008333333333325551,
    0.0013888888918920927,
    0.00019841269876842176,
    2.48015186696279e-05,
    2.7557252861387166e-06,
    2.7621325347067737e-07,
    2.5106263269311678e-08,
];

#[inline(always)]
fn within_limit<V: Vector>(x: V) -> V {
    x.constant(exp_limit::<V>()).min(x.constant(-exp_limit::<V>()).max(x))
}

/// Splits eˣ into `power * (1 + rest)`, where `power` is a power of two. x must be within the limit,
/// unless `power` is kept normal by doubling it `lift` times.
#[inline(always)]
fn split_exp<V: Vector>(x: V, lift: f64) -> (V, V) {
    // The high part has so few bits that its multiples are exact.
    const LN_2_HIGH: f64 = 0.693_359_375;
    const LN_2_LOW: f64 = (LN_2 - LN_2_HIGH) + 2.319_046_813_846_299_6e-17;
    let (terms, exponent_bias) =
        if V::Real::SINGLE { (SINGLE_SERIES, 127.0) } else { (DOUBLE_SERIES, 1023.0) };

    let shift = x.constant(rounder::<V>() + exponent_bias + lift);
    let shifted = x.mul_add(x.constant(LOG2_E), shift);
    let whole = shifted - shift;
    let r = whole.mul_add(x.constant(-LN_2_LOW), whole.mul_add(x.constant(-LN_2_HIGH), x));
    let mut series = x.constant(terms[terms.len() - 1]);
    for n in (0..terms.len() - 1).rev() {
        series = series.mul_add(r, x.constant(terms[n]));
    }
    (shifted.low_bits_as_exponent(), series.mul_add(r * r, r))
}

/// eˣ for x of 0 or less, flushed to zero below the limit.
#[inline(always)]
pub(super) fn exp<V: Vector>(x: V) -> V {
    let (power, rest) = split_exp(x, 0.0);
    x.if_below(x.constant(-exp_limit::<V>()), x.constant(0.0), power.mul_add(rest, power))
}

/// exp(−x²). In double precision it keeps its whole tail, by which a radial network tells the nearest
/// of several distant centres.
#[inline(always)]
pub(super) fn gaussian<V: Vector>(x: V) -> V {
    let (zero, exponent) = (x.constant(0.0), (x.constant(0.0) - x) * x);
    if V::Real::SINGLE {
        return exp(exponent);
    }
    let (power, rest) = split_exp(exponent, 64.0);
    exponent.if_below(x.constant(-746.0), zero, power.mul_add(rest, power))
        * x.constant(1.0 / (1u128 << 64) as f64)
}

#[inline(always)]
pub(super) fn logistic<V: Vector>(x: V) -> V {
    let one = x.constant(1.0);
    let (power, rest) = split_exp(within_limit(x.constant(0.0) - x), 0.0);
    one / power.mul_add(rest, power + one)
}

/// Goes through e²ˣ − 1, which keeps the digits of small values.
#[inline(always)]
pub(super) fn tanh<V: Vector>(x: V) -> V {
    let (power, rest) = split_exp(within_limit(x + x), 0.0);
    let exp_minus_one = power.mul_add(rest, power - x.constant(1.0));
    exp_minus_one / (exp_minus_one + x.constant(2.0))
}

/// The sine and cosine of `2π * turns`, from those of half the angle.
#[inline(always)]
pub(super) fn sin_cos_turns<V: Vector>(turns: V) -> (V, V) {
    let terms = if V::Real::SINGLE { 6 } else { 11 };
    let shift = turns.constant(rounder::<V>());
    let half = (turns - ((turns + shift) - shift)) * turns.constant(PI);
    let minus_square = (turns.constant(0.0) - half) * half;
    let mut sine = turns.constant(TAYLOR[2 * terms - 1]);
    let mut cosine = turns.constant(TAYLOR[2 * terms - 2]);
    for n in (0..terms - 1).rev() {
        sine = sine.mul_add(minus_square, turns.constant(TAYLOR[2 * n + 1]));
        cosine = cosine.mul_add(minus_square, turns.constant(TAYLOR[2 * n]));
    }
    let sine = sine * half;
    ((sine + sine) * cosine, (sine * turns.constant(-2.0)).mul_add(sine, turns.constant(1.0)))
}
