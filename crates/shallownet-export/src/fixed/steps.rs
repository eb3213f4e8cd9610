//! The integer arithmetic. `c/fixed.h` has the same functions by the same names, and the two must
//! agree bit for bit.

use std::f64::consts::FRAC_PI_4;
use std::iter::zip;
use std::ops::Range;
use std::sync::LazyLock;

use shallownet::engine::Waveform;

/// What stands for 1 in a function's argument.
pub const ONE: i32 = 1 << 16;
/// Values stay within ±`i32::MAX`, which leaves this free to mean a gap.
pub const GAP: i32 = i32::MIN;
/// The low bits that a layer drops from each product, to make room for their sum.
pub const DROPPED_BITS: i32 = 8;

/// A step from one row of integers to the next.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// For each value: an origin, a multiplier, a shift, an offset, and the result for a gap.
    Rescale(Source, Vec<[i32; 5]>),
    /// For each wave of each place: three amplitudes, and as its shape a cosine's frequency and phase,
    /// or a ramp's start, multiplier and shift.
    Waves {
        form: Waveform,
        places: Vec<i32>,
        shapes: Vec<Vec<i32>>,
        amplitudes: Vec<[i32; 3]>,
    },
    /// Each unit's row is a shift, and then its weights.
    Layer {
        rows: Vec<Vec<i32>>,
        biases: Vec<i32>,
    },
    LookUp(Symmetry, Curve),
    /// 2 to the power of each value, or of 0 if that is less, with 30 bits of fraction.
    Powers,
    /// In base 2, with 15 bits of fraction.
    Softmax,
    /// Keeps the values at these places from the least to the greatest.
    Hold(Range<usize>, i32, i32),
    Threshold,
    /// A later unit must lead by more than this margin.
    Compete(i32),
    /// Adds the values to the sums of all the networks.
    Sum,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Source {
    Features,
    Values,
    Sums,
}

/// How a function of any x follows from a curve c(|x|).
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Symmetry {
    Odd,
    Even,
    /// max(x, 0) − c(|x|)
    Ramp,
}

/// A function from 0 on, with 15 bits of fraction. It has 64 pieces up to 2, and 32 for each
/// doubling from there, until it levels off.
#[derive(Debug, Clone, PartialEq)]
pub struct Curve {
    pub name: &'static str,
    pub heights: Vec<i32>,
}

/// A quarter of a turn.
pub static COSINE: LazyLock<Curve> =
    LazyLock::new(|| Curve::of("cosine", |x| (FRAC_PI_4 * x.min(2.0)).cos()));
/// From 1 to ½.
pub static HALVING: LazyLock<Curve> =
    LazyLock::new(|| Curve::of("halving", |x| (-x.min(2.0) / 2.0).exp2()));

impl Curve {
    pub fn of(name: &'static str, function: impl Fn(f64) -> f64) -> Self {
        let knot = |at: i32| match at {
            ..32 => f64::from(at) / 32.0,
            _ => f64::from(32 + at % 32) * 2f64.powi(at / 32 - 6),
        };
        let mut heights = Vec::from_iter((0..=512).map(|at| whole(32768.0 * function(knot(at)))));
        while matches!(heights[..], [.., a, b] if a == b) {
            heights.pop();
        }
        Self { name, heights }
    }

    fn at(&self, mut x: i32) -> i32 {
        let mut at = 0;
        while x >= 2 * ONE {
            (x, at) = (x >> 1, at + 32);
        }
        match self.heights.get(at + (x >> 11) as usize..) {
            Some(&[low, high, ..]) => low + (((high - low) * ((x & 0x7fe) << 5) + 0x8000) >> 16),
            _ => self.heights[self.heights.len() - 1],
        }
    }
}

/// The nearest value.
pub fn whole(number: f64) -> i32 {
    (number.round() as i32).max(-i32::MAX)
}

fn add(a: i32, b: i32) -> i32 {
    a.saturating_add(b).max(-i32::MAX)
}

/// x × 2^by, rounded or saturated.
fn shift(x: i32, by: i32) -> i32 {
    match by {
        ..-31 => 0,
        -31..0 => (x >> -by) + (x >> (-by - 1) & 1),
        _ => (0..by).fold(x, |x, _| add(x, x)),
    }
}

/// x × multiplier × 2^(by − 15)
pub fn times(x: i32, multiplier: i32, by: i32) -> i32 {
    let product = i64::from(shift(x, by.max(0))) * i64::from(multiplier);
    shift(((product + 0x4000) >> 15) as i32, by.min(0))
}

/// Of an angle in 65,536ths of a turn, with 15 bits of fraction.
pub fn cos(angle: u16) -> i32 {
    let half = i32::from(angle & 0x7fff);
    let height = COSINE.at(8 * half.min(0x8000 - half));
    if (0x4000..0xc000).contains(&angle) { -height } else { height }
}

fn power(x: i32) -> i32 {
    let depth = (-x).max(0);
    shift(HALVING.at(2 * (depth & 0xffff)) << 15, -(depth >> 16))
}

/// The inputs share one shift, the least that brings this row's into 16 bits. So no range has to
/// be guessed for them.
fn layer(x: &[i32], rows: &[Vec<i32>], biases: &[i32]) -> Vec<i32> {
    let (mut bits, mut by) = (x.iter().fold(0, |bits, x| bits | x.abs()), 0);
    while bits > 0x7fff {
        (bits, by) = (bits >> 1, by + 1);
    }
    let narrow = Vec::from_iter(x.iter().map(|x| x >> by));
    let unit = |(row, &bias): (&Vec<i32>, &i32)| {
        let sum = zip(&row[1..], &narrow).map(|(weight, x)| (weight * x) >> DROPPED_BITS).sum();
        add(shift(sum, row[0] + by), bias)
    };
    zip(rows, biases).map(unit).collect()
}

impl Step {
    pub fn run(&self, features: &[i32], x: &mut Vec<i32>, sums: &mut [i32]) {
        let mut each = |function: &dyn Fn(i32) -> i32| x.iter_mut().for_each(|x| *x = function(*x));
        match self {
            Self::LookUp(Symmetry::Odd, curve) => each(&|x| 2 * x.signum() * curve.at(x.abs())),
            Self::LookUp(Symmetry::Even, curve) => each(&|x| 2 * curve.at(x.abs())),
            Self::LookUp(Symmetry::Ramp, curve) => each(&|x| x.max(0) - 2 * curve.at(x.abs())),
            Self::Powers => each(&power),
            Self::Threshold => each(&|x| if x < 0 { 0 } else { ONE }),
            Self::Rescale(source, rows) => {
                let from = [features, x, sums][*source as usize];
                let rescale = |(&x, &[origin, multiplier, by, offset, fill]): (&i32, &[i32; 5])| {
                    if x == GAP {
                        fill
                    } else {
                        add(times(add(x, -origin), multiplier, by), offset)
                    }
                };
                *x = zip(from, rows).map(rescale).collect();
            }
            Self::Waves { form, places, shapes, amplitudes } => {
                let mut waves = zip(shapes, amplitudes);
                for &place in places {
                    let (mut channels, z) = ([0; 3], x[place as usize]);
                    for (own, amplitudes) in waves.by_ref().take(shapes.len() / places.len()) {
                        let height = match form {
                            Waveform::Cosine => {
                                cos((own[0].wrapping_mul(z).wrapping_add(own[1]) >> 16) as u16)
                            }
                            Waveform::Ramp => {
                                times(add(z, -own[0]), own[1], own[2]).clamp(0, 0x8000)
                            }
                        };
                        for (sum, amplitude) in zip(&mut channels, amplitudes) {
                            *sum = add(*sum, (amplitude * height + 0x4000) >> 15);
                        }
                    }
                    x.extend(channels);
                }
            }
            Self::Layer { rows, biases } => *x = layer(x, rows, biases),
            Self::Softmax => {
                let top = x.iter().copied().max().unwrap_or(0);
                x.iter_mut().for_each(|x| *x = shift(power(add(*x, -top)), -14));
                let total = x.iter().copied().fold(0, add) as u32;
                x.iter_mut().for_each(|x| *x = ((((*x as u32) << 15) + total / 2) / total) as i32);
            }
            Self::Hold(places, least, greatest) => {
                x[places.clone()].iter_mut().for_each(|x| *x = (*x).max(*least).min(*greatest));
            }
            Self::Compete(margin) => {
                let lead = |best, at| if x[at] > add(x[best], *margin) { at } else { best };
                let best = (1..x.len()).fold(0, lead);
                x.fill(0);
                x[best] = ONE;
            }
            Self::Sum => zip(sums, x).for_each(|(sum, x)| *sum = add(*sum, *x)),
        }
    }
}
