//! Exact solution of integer linear systems by p-adic lifting (Dixon, 1982).
//!
//! Elimination happens once, modulo a prime, in machine words. Each later step yields one more
//! base-p digit of the solution, until the fractions can be read off and pass an exact check.

use dashu_int::IBig;
use dashu_int::ops::{RemEuclid, UnsignedAbs};

use super::budget::Budget;
use super::decimal::{bits, dot, most_bits};

/// 2⁵⁶ − 5: small enough that a whole row of products adds up within 128 bits.
const PRIME: i64 = (1 << 56) - 5;
const LIMB_BITS: usize = 56;

pub enum Solution {
    /// The solution times a positive integer that clears its denominators.
    Scaled(Vec<IBig>),
    /// The first leading minor that vanishes ends at this index.
    Singular(usize),
}

/// Solves `matrix × x = right` without pivoting. Gives `None` when the budget runs out.
pub fn solve(matrix: &[Vec<IBig>], right: &[IBig], budget: &mut Budget) -> Option<Solution> {
    let size = matrix.len();
    let entry_bits = most_bits(matrix.iter().flatten());
    let limb_count = entry_bits / LIMB_BITS + 1;
    budget.spend((size as u64).pow(3) / 3)?;
    budget.spend_on_products(size * size * (limb_count + 1), [entry_bits, 0])?;
    let factors = match Factors::new(matrix) {
        Ok(factors) => factors,
        Err(index) => return Some(Solution::Singular(index)),
    };
    let limbs: Vec<_> = matrix.iter().map(|row| limbs_of(row, limb_count)).collect();

    let mut residual = right.to_vec();
    let mut expansion = vec![IBig::ZERO; size];
    let mut modulus = IBig::ONE;
    let mut steps = 2;
    loop {
        for _ in 0..steps {
            budget.spend((size as u64).pow(2) * (limb_count as u64 + 1))?;
            budget.spend_on_products(size * (limb_count + 4), [entry_bits, 0])?;
            budget.spend_on_products(2 * size, [bits(&modulus), 0])?;
            let digits = factors.solve(residual.iter().map(reduce).collect());
            for (left, limbs) in residual.iter_mut().zip(&limbs) {
                let add_limb = |sum, limb: &Vec<i64>| (sum << LIMB_BITS) + word_dot(limb, &digits);
                *left = (&*left - limbs.iter().rev().fold(IBig::ZERO, add_limb)) / PRIME;
            }
            expansion.iter_mut().zip(digits).for_each(|(sum, digit)| *sum += &modulus * digit);
            modulus *= PRIME;
        }
        budget.spend_on_products(200, [bits(&modulus); 2])?;
        if let Some((scaled, denominator)) = read_fractions(&expansion, &modulus) {
            budget.spend_on_products(size * size, [bits(&modulus), entry_bits])?;
            if matrix.iter().zip(right).all(|(row, b)| dot(row, &scaled) == b * &denominator) {
                return Some(Solution::Scaled(scaled));
            }
        }
        steps = bits(&modulus) / LIMB_BITS / 2 + 1;
    }
}

/// L and U modulo the prime, packed in one matrix.
struct Factors {
    rows: Vec<Vec<i64>>,
    inverse_pivots: Vec<i64>,
}

impl Factors {
    fn new(matrix: &[Vec<IBig>]) -> Result<Self, usize> {
        let mut rows: Vec<Vec<i64>> = Vec::new();
        let mut upper_columns = vec![Vec::new(); matrix.len()];
        let mut inverse_pivots = Vec::new();
        for (i, entries) in matrix.iter().enumerate() {
            let mut row = Vec::with_capacity(entries.len());
            for (j, (entry, column)) in entries.iter().zip(&mut upper_columns).enumerate() {
                let value = wrap(i128::from(reduce(entry)) - word_dot(&row, column));
                if j < i {
                    row.push(times(value, inverse_pivots[j]));
                } else {
                    row.push(value);
                    column.push(value);
                }
            }
            if row[i] == 0 {
                return Err(i);
            }
            inverse_pivots.push(inverse(row[i]));
            rows.push(row);
        }
        Ok(Self { rows, inverse_pivots })
    }

    fn solve(&self, mut values: Vec<i64>) -> Vec<i64> {
        for (i, row) in self.rows.iter().enumerate() {
            values[i] = wrap(i128::from(values[i]) - word_dot(&row[..i], &values));
        }
        for (i, row) in self.rows.iter().enumerate().rev() {
            let rest = wrap(i128::from(values[i]) - word_dot(&row[i + 1..], &values[i + 1..]));
            values[i] = times(rest, self.inverse_pivots[i]);
        }
        values
    }
}

/// Splits a row into rows of signed words, least significant first.
fn limbs_of(row: &[IBig], count: usize) -> Vec<Vec<i64>> {
    let limb = |entry: &IBig, index: usize| {
        let word = (entry.unsigned_abs() >> (index * LIMB_BITS)) & ((1u64 << LIMB_BITS) - 1);
        if *entry < IBig::ZERO { -(word as i64) } else { word as i64 }
    };
    (0..count).map(|index| row.iter().map(|entry| limb(entry, index)).collect()).collect()
}

/// Finds small numerators and one denominator whose ratios are `expansion` modulo `modulus`.
fn read_fractions(expansion: &[IBig], modulus: &IBig) -> Option<(Vec<IBig>, IBig)> {
    // The spare bits make an accidental fit rare.
    let limit = IBig::ONE << (bits(modulus) / 2 - 16);
    let mut denominator = IBig::ONE;
    let mut numerators: Vec<IBig> = Vec::new();
    for value in expansion {
        // Euclid's algorithm, stopped halfway. Once the denominator is whole it takes one step.
        let (mut previous, mut remainder) = (modulus.clone(), value * &denominator % modulus);
        let (mut previous_factor, mut factor) = (IBig::ZERO, IBig::ONE);
        while remainder >= limit {
            let quotient = &previous / &remainder;
            previous -= &quotient * &remainder;
            previous_factor -= quotient * &factor;
            std::mem::swap(&mut previous, &mut remainder);
            std::mem::swap(&mut previous_factor, &mut factor);
        }
        let sign = factor.signum();
        let factor = factor * &sign;
        denominator *= &factor;
        if denominator >= limit {
            return None;
        }
        if factor != IBig::ONE {
            numerators.iter_mut().for_each(|numerator| *numerator *= &factor);
        }
        numerators.push(remainder * sign);
    }
    Some((numerators, denominator))
}

fn word_dot(a: &[i64], b: &[i64]) -> i128 {
    a.iter().zip(b).map(|(&a, &b)| i128::from(a) * i128::from(b)).sum()
}

fn reduce(value: &IBig) -> i64 {
    i64::try_from(value.rem_euclid(IBig::from(PRIME))).expect("a remainder is below the prime")
}

fn wrap(value: i128) -> i64 {
    value.rem_euclid(i128::from(PRIME)) as i64
}

fn times(a: i64, b: i64) -> i64 {
    wrap(i128::from(a) * i128::from(b))
}

/// By Fermat's little theorem.
fn inverse(value: i64) -> i64 {
    (0..LIMB_BITS).rev().fold(1, |power, bit| {
        let square = times(power, power);
        if ((PRIME - 2) >> bit) & 1 == 1 { times(square, value) } else { square }
    })
}
