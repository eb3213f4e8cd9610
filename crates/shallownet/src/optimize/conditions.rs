//! What a setting must satisfy: the user's requirements, and the model's evidence.

use std::cmp::Ordering;

use super::formula::{Formula, Operator};
use super::parse::Names;
use super::solver::Constraint;
use super::space::Axis;
use super::surface::Surface;
use crate::model::{Relation, Tie};
use crate::statistics::quantile;
use crate::wording::{LISTED_NAMES, clipped, listed, number};
use crate::{Domain, Error, Model};

/// A formula that must stay within a range.
pub(super) struct Condition {
    /// What to call it.
    pub name: String,
    /// Whether it comes of the training rows rather than the user.
    pub is_evidence: bool,
    pub formula: Formula,
    range: [f64; 2],
    is_strict: bool,
    /// How much the formula varies over the search.
    pub scale: f64,
}

impl Condition {
    fn evidence(name: String, formula: Formula, range: [f64; 2]) -> Self {
        Self { name, is_evidence: true, formula, range, is_strict: false, scale: 1.0 }
    }

    pub(super) fn required(text: &str, names: &Names) -> Result<Vec<Self>, Error> {
        let condition = |own: super::parse::Comparison| {
            let range = match own.sign {
                Ordering::Less => [f64::NEG_INFINITY, 0.0],
                Ordering::Equal => [0.0; 2],
                Ordering::Greater => [0.0, f64::INFINITY],
            };
            let name = format!("{:?}", clipped(text.trim(), 200));
            Self {
                is_evidence: false,
                is_strict: own.is_strict,
                ..Self::evidence(name, own.difference, range)
            }
        };
        Ok(names.comparisons(text)?.into_iter().map(condition).collect())
    }

    pub(super) fn within_footprint(surface: &Surface) -> Self {
        let distance = Formula::variable(surface.distance());
        Self::evidence("the region of the training rows".into(), distance, [f64::NEG_INFINITY, 1.0])
    }

    /// None if the user has fixed all of its inputs, and so has the last word.
    pub(super) fn of_relation(relation: &Relation, model: &Model, axes: &[Axis]) -> Option<Self> {
        let Relation { terms, logarithmic, range } = relation;
        let names =
            Vec::from_iter(terms.iter().map(|own| model.encoder.inputs[own.0].name.clone()));
        let [low, high] = range.map(number);
        let name = match !logarithmic && terms.iter().all(|own| own.1 == 1.0) {
            true if low == high => {
                format!("the training rows' total, {} = {low}", names.join(" + "))
            }
            true => format!("the training rows' totals, {low} <= {} <= {high}", names.join(" + ")),
            false => format!(
                "the training rows' relation among {}",
                listed(names.into_iter(), LISTED_NAMES)
            ),
        };
        let operator = if *logarithmic { Operator::LogTimes } else { Operator::Multiply };
        let sum =
            Formula::sum(terms.iter().map(|&(at, by)| Formula::variable(at).then(operator, by)));
        terms.iter().any(|own| axes[own.0].is_free()).then(|| Self::evidence(name, sum, *range))
    }

    /// None if the user has fixed both of its inputs. A category that had only gaps allows anything.
    pub(super) fn of_tie(Tie { by, of, allowed }: &Tie, model: &Model, axes: &[Axis]) -> Vec<Self> {
        let (inputs, leader) = (&model.encoder.inputs, Formula::variable(*by));
        let name = format!("the {} that went with each {}", inputs[*of].name, inputs[*by].name);
        let at_most_zero =
            |formula| Self::evidence(name.clone(), formula, [f64::NEG_INFINITY, 0.0]);
        match inputs[*of].values {
            _ if !axes[*by].is_free() && !axes[*of].is_free() => Vec::new(),
            Domain::Category { ref categories } => {
                let signs = allowed.iter().flat_map(|own| {
                    let is_allowed = move |code| own.is_empty() || own.contains(&code);
                    (0..categories.len()).map(move |code| if is_allowed(code) { -1.0 } else { 1.0 })
                });
                let row = leader.then(Operator::Multiply, categories.len() as f64);
                let pair = row.then(Operator::Add, Formula::variable(*of));
                vec![at_most_zero(pair.looked_up_in(signs))]
            }
            Domain::Number { min, max } | Domain::Date { min, max } => {
                // The outermost bands are open, since the ranges rule there.
                let edge = |band: usize| match band {
                    0 => axes[*of].ends[0] - (max - min),
                    Tie::BANDS.. => axes[*of].ends[1] + (max - min),
                    _ => min + (max - min) * band as f64 / Tie::BANDS as f64,
                };
                let lows = allowed.iter().map(|own| edge(own.first().copied().unwrap_or(0)));
                let highs = allowed
                    .iter()
                    .map(|own| edge(own.last().map_or(Tie::BANDS, |band| band.saturating_add(1))));
                let (low, high) = (leader.clone().looked_up_in(lows), leader.looked_up_in(highs));
                let cell = Formula::variable(*of);
                [low.then(Operator::Subtract, cell.clone()), cell.then(Operator::Subtract, high)]
                    .map(at_most_zero)
                    .into()
            }
        }
    }

    /// Whether it holds the formula at one value, so that every setting is at its edge.
    pub(super) fn is_equality(&self) -> bool {
        self.range[1] - self.range[0] < 1e-3 * self.scale
    }

    /// How far `values` lie outside its range, in the formula's units; negative if inside.
    pub(super) fn excess(&self, values: &[f64]) -> f64 {
        let value = self.formula.value(values);
        (self.range[0] - value).max(value - self.range[1])
    }

    /// Whether it names nothing but the first `inputs` values.
    pub(super) fn is_of_inputs(&self, inputs: usize) -> bool {
        self.formula.variables().all(|at| at < inputs)
    }

    /// A margin keeps what a network says within range in its own, single, precision too.
    pub(super) fn constraints(&self, inputs: usize) -> impl Iterator<Item = Constraint> {
        let slack = if self.is_of_inputs(inputs) { 1e-9 } else { 2e-5 };
        let margin = match self.range[1] - self.range[0] {
            width if width < 1e-3 * self.scale => -slack / 2.0,
            _ if self.is_strict || !self.is_of_inputs(inputs) => 1e-4,
            _ => 0.0,
        };
        let ends = self.range.into_iter().zip([-1.0, 1.0]).filter(|own| own.0.is_finite());
        ends.map(move |(end, sign)| {
            let beyond = self.formula.clone().then(Operator::Subtract, end);
            let excess =
                beyond.then(Operator::Divide, sign * self.scale).then(Operator::Add, margin);
            Constraint { excess, slack }
        })
    }

    /// Moves `cells` towards its range by one step of Newton's method. A formula of categories
    /// alone tries the other choices of its last.
    pub(super) fn pull(&self, cells: &mut [f64], axes: &[Axis]) {
        if self.formula.variables().all(|at| !axes[at].choices.is_empty())
            && let Some(at) = self.formula.variables().last()
        {
            let (choices, first) = (&axes[at].choices, cells[at] as usize);
            for step in 1..=choices.len() {
                cells[at] = choices[(first + step) % choices.len()];
                if self.excess(cells) <= 0.0 {
                    break;
                }
            }
            return;
        }
        let (value, slopes) = self.formula.value_and_slopes(cells);
        let steepness: f64 =
            slopes.iter().zip(axes).map(|(own, axis)| (own * axis.width()).powi(2)).sum();
        let step = (value.max(self.range[0]).min(self.range[1]) - value) / steepness;
        for ((cell, slope), axis) in cells.iter_mut().zip(slopes).zip(axes) {
            let moved = *cell + step * slope * axis.width().powi(2);
            *cell = if moved.is_finite() { axis.hold(moved) } else { *cell };
        }
    }
}

/// How much `formula` varies over `points`, heeding no pole.
pub(super) fn scale(formula: &Formula, points: &[Vec<f64>]) -> f64 {
    let mut values = Vec::from_iter(points.iter().map(|own| formula.value(own)));
    values.retain(|value| value.is_finite());
    let spread = |tail: f64| (quantile(&values, 1.0 - tail) - quantile(&values, tail)) / 3.0;
    let (usual, all) = (spread(0.05), spread(0.0));
    [usual, all, 1.0][if usual > 1e-4 * all {
        0
    } else if all > 0.0 {
        1
    } else {
        2
    }]
}
