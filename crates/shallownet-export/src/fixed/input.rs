//! The integers that stand for a column, and the features that are made of them.

use shallownet::{Domain, Feature, Scaling};

use super::quantise::{Grid, factor};
use super::steps::{GAP, ONE, cos, times, whole};
use crate::ExportError;
use crate::program::Input;

/// One of the integers that a prediction takes.
#[derive(Debug, Clone, PartialEq)]
pub struct FixedInput {
    pub scale: f64,
    /// Each category's integer.
    pub codes: Vec<i32>,
    pub features: Vec<FixedFeature>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum FixedFeature {
    Value,
    Gap,
    Is(usize),
    Effect(Vec<i32>),
    /// The factor takes what is left of a period to an angle.
    Cycle {
        period: i32,
        factor: [i32; 2],
        phase: i32,
    },
}

/// Where a number lies.
#[derive(Clone, Copy)]
pub struct Extent {
    pub min: f64,
    pub max: f64,
    pub typical: f64,
    pub spread: f64,
}

impl Extent {
    /// That of a number or a date.
    pub fn of(input: &Input, scaling: &Scaling) -> Option<Self> {
        let (min, max) = match input.kind {
            Domain::ANY_NUMBER => (-10.0, 10.0),
            Domain::Number { min, max } | Domain::Date { min, max } => (min, max),
            Domain::Category { .. } => return None,
        };
        let value = input.features.iter().find(|(_, feature)| *feature == Feature::Value);
        let (typical, scaled) =
            value.map_or((min, 1.0), |&(at, _)| (scaling.fill[at], scaling.spread[at]));
        let spread = match (max - min) / 2.0 {
            _ if input.kind == Domain::ANY_NUMBER || max <= min => scaled,
            half if scaling.is_identity() => half,
            half => half.min(scaled),
        };
        Some(Self { min, max, typical, spread })
    }

    /// Whether it seems to be whole numbers that need no scale, such as a clock's ticks.
    pub fn is_whole(self) -> bool {
        self.min.fract() == 0.0 && self.max.fract() == 0.0 && self.scale() == 1.0
    }

    /// The least power of ten that gives its spread 10,000 steps, as far as 32 bits leave room for
    /// four times its size. Whole numbers stay whole if they fit at all.
    pub fn scale(self) -> f64 {
        let room = f64::from(i32::MAX) / self.min.abs().max(self.max.abs());
        let digits = (1e4 / self.spread).log10().ceil().min((room / 4.0).log10().floor());
        let digits = (if room >= 1.0 { digits.max(0.0) } else { digits } as i32).clamp(-300, 300);
        // Unlike `powi`, parsing gives the nearest number.
        format!("1e{digits}").parse().unwrap_or(1.0)
    }
}

impl FixedInput {
    /// Also gives each feature's grid and spread.
    pub fn of(
        input: &Input,
        extent: Option<Extent>,
    ) -> Result<(Self, Vec<(Grid, f64)>), ExportError> {
        let refusal = || ExportError::BeyondIntegers(input.name.clone());
        let exactly = |number: f64| {
            Some(whole(number))
                .filter(|&own| (f64::from(own) - number).abs() <= 1e-14 * number.abs())
        };
        let (scale, codes) = match extent {
            Some(mut extent) => {
                for (_, feature) in &input.features {
                    if let Feature::Cycle { period, .. } = feature {
                        extent.spread = extent.spread.min(*period);
                    }
                }
                (extent.scale(), Vec::new())
            }
            None => {
                let codes = |scale: f64| {
                    let all = input.categories.iter().zip(0..);
                    let all =
                        all.map(|(own, at)| own.number.map_or(Some(at), |x| exactly(x * scale)));
                    Some((scale, all.collect::<Option<_>>()?))
                };
                (0..=15).map(|digits| 10f64.powi(digits)).find_map(codes).ok_or_else(refusal)?
            }
        };
        let feature = |&(_, feature): &(usize, Feature)| {
            let (feature, scale, spread) = match feature {
                Feature::Value => {
                    (FixedFeature::Value, scale, extent.map_or(1.0, |own| own.spread))
                }
                Feature::Gap => (FixedFeature::Gap, f64::from(ONE), 1.0),
                Feature::Is(category) => (FixedFeature::Is(category), f64::from(ONE), 1.0),
                Feature::Effect(list) => {
                    let effects = input.effects[list].iter();
                    let size = effects.clone().fold(1e-200, |size, own| own.abs().max(size));
                    let scale = 2f64.powi(24) / size;
                    (
                        FixedFeature::Effect(effects.map(|own| whole(own * scale)).collect()),
                        scale,
                        size,
                    )
                }
                Feature::Logarithm { .. } => return Err(refusal()),
                Feature::Cycle { period, phase } => {
                    let period = exactly(period * scale).ok_or_else(refusal)?;
                    let factor = factor(f64::from(ONE) / f64::from(period));
                    let phase = whole(phase.rem_euclid(1.0) * f64::from(ONE));
                    (FixedFeature::Cycle { period, factor, phase }, 32768.0, 1.0)
                }
            };
            Ok((feature, (Grid::of_scale(scale), spread)))
        };
        let (features, grids) = input.features.iter().map(feature).collect::<Result<_, _>>()?;
        Ok((Self { scale, codes, features }, grids))
    }

    pub fn encode(&self, x: i32) -> impl Iterator<Item = i32> {
        let category = self.codes.iter().position(|&code| code == x);
        self.features.iter().map(move |feature| match *feature {
            FixedFeature::Value => x,
            FixedFeature::Gap => ONE * i32::from(x == GAP),
            FixedFeature::Is(own) => category.map_or(GAP, |at| ONE * i32::from(at == own)),
            FixedFeature::Effect(ref effects) => category.map_or(GAP, |at| effects[at]),
            FixedFeature::Cycle { .. } if x == GAP => GAP,
            FixedFeature::Cycle { period, factor: [multiplier, by], phase } => {
                cos((times(x % period, multiplier, by) - phase) as u16)
            }
        })
    }
}
