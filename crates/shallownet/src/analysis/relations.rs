//! Finding what ties the inputs together, such as a mixture's sum or a column that is a ratio.

use crate::model::Relation;
use crate::statistics::{dot, evenly, mean, median, quantile, variance};
use crate::{Input, Kind};

const MOST_COLUMNS: usize = 40;
/// An input is tied to earlier ones if they leave less than this share of its variance.
const TIED: f64 = 0.2;
/// A relation is exact, but for rounding, if nine rows in ten keep it within this many deviations
/// of its greatest term.
const EXACT: f64 = 0.12;

/// An input's index, and its values in some rows.
type Column = (usize, Vec<f64>);

pub(super) fn relations(inputs: &[Input], columns: &[Vec<f64>]) -> Vec<Relation> {
    let rows = columns.first().map_or(0, Vec::len);
    let is_measured = |&at: &usize| {
        inputs[at].kind() == Kind::Number
            && 10 * columns[at].iter().filter(|cell| cell.is_nan()).count() <= rows
    };
    let measured: Vec<usize> = (0..inputs.len()).filter(is_measured).collect();
    if !(2..=MOST_COLUMNS).contains(&measured.len()) {
        return Vec::new();
    }
    let is_whole = |&row: &usize| measured.iter().all(|&at| !columns[at][row].is_nan());
    let rows = evenly(&Vec::from_iter((0..rows).filter(is_whole)), 1200);
    let column = |&at: &usize| (at, rows.iter().map(|&row| columns[at][row]).collect());
    let mut columns: Vec<Column> = measured.iter().map(column).collect();
    let mut found = among(&mut columns, false);
    columns.retain(|(_, values)| values.iter().all(|&value| value > 0.0));
    columns.iter_mut().flat_map(|own| &mut own.1).for_each(|value| *value = value.ln());
    found.extend(among(&mut columns, true));
    found
}

/// Regresses each column on those before it, by Gram and Schmidt's method. It takes away those
/// that the others fix exactly.
fn among(columns: &mut Vec<Column>, logarithmic: bool) -> Vec<Relation> {
    // Each is of length 1, and is this weighted sum of the centred columns.
    let mut basis: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
    let (mut found, mut fixed) = (Vec::new(), Vec::new());
    for (at, (input, values)) in columns.iter().enumerate() {
        let (centre, rows) = (mean(values), values.len());
        let mut rest: Vec<f64> = values.iter().map(|value| value - centre).collect();
        let (whole, mut weights) = (dot(&rest, &rest), vec![0.0; columns.len()]);
        if rows < basis.len() + 4 || values.iter().all(|&value| value == values[0]) {
            continue;
        }
        weights[at] = 1.0;
        for (unit, its_weights) in &basis {
            let along = dot(unit, &rest);
            rest.iter_mut().zip(unit).for_each(|(to, own)| *to -= along * own);
            weights.iter_mut().zip(its_weights).for_each(|(to, own)| *to -= along * own);
        }
        let (left, freedom) = (dot(&rest, &rest), (rows - basis.len() - 1) as f64);
        if left / freedom < TIED * whole / rows as f64 {
            let chance = (9.0 * left / freedom).max(1e-18 * whole) / rows as f64;
            let terms = columns.iter().zip(weights.iter().copied());
            let sum = Sum(terms.filter(|&term| size(term).powi(2) > chance).collect());
            if let Some(exact) = sum.exact(logarithmic) {
                found.push(exact);
                fixed.push(*input);
                continue;
            } else if !logarithmic && rows >= 30 + 3 * basis.len() {
                found.extend(sum.loose());
            }
        }
        if left > 1e-12 * whole {
            let unit = |values: Vec<f64>| values.iter().map(|own| own / left.sqrt()).collect();
            basis.push((unit(rest), unit(weights)));
        }
    }
    columns.retain(|own| !fixed.contains(&own.0));
    found
}

/// The deviation of a weighted column.
fn size((column, weight): (&Column, f64)) -> f64 {
    weight.abs() * variance(&column.1).sqrt()
}

/// Columns, each with a weight.
struct Sum<'a>(Vec<(&'a Column, f64)>);

impl Sum<'_> {
    fn values(&self) -> Vec<f64> {
        let value = |row| self.0.iter().map(|(column, weight)| weight * column.1[row]).sum();
        (0..self.0.first().map_or(0, |own| own.0.1.len())).map(value).collect()
    }

    fn within(&self, range: [f64; 2], logarithmic: bool) -> Relation {
        let terms = self.0.iter().map(|(column, weight)| (column.0, *weight)).collect();
        Relation { terms, logarithmic, range }
    }

    /// The plain total of the columns whose weights are like that of the last.
    fn total(&self) -> Self {
        let alike = self.0.iter().filter(|term| (1.0 / 6.0..=6.0).contains(&term.1));
        Self(alike.map(|term| (term.0, 1.0)).collect())
    }

    /// The range that most rows keep, if it is no more than rounding.
    fn tight_range(&self) -> Option<[f64; 2]> {
        let (values, greatest) =
            (self.values(), self.0.iter().copied().map(size).reduce(f64::max)?);
        let [low, high] = [0.05, 0.95].map(|share| quantile(&values, share));
        // Columns that seldom leave zero have such a range too, each by itself.
        let moves =
            |(column, _): &&(&Column, f64)| quantile(&column.1, 0.05) < quantile(&column.1, 0.95);
        (self.0.iter().filter(moves).count() > 1 && high - low <= EXACT * greatest)
            .then_some([low, high])
    }

    fn exact(&self, logarithmic: bool) -> Option<Relation> {
        let total = self.total();
        if !logarithmic && total.tight_range().is_some() && total.0.len() == self.0.len() {
            return Some(total.within([median(&total.values()); 2], false));
        }
        Some(self.within(self.tight_range()?, logarithmic))
    }

    /// Its own range, and its total's if that varies far less than the parts do.
    fn loose(&self) -> Vec<Relation> {
        let total = self.total();
        let parts: f64 = total.0.iter().map(|&term| size(term).powi(2)).sum();
        let is_steady = variance(&total.values()) < TIED * parts;
        let kept =
            [self].into_iter().chain(is_steady.then_some(&total)).filter(|own| own.0.len() > 1);
        let ends = |values: Vec<f64>| [0.0, 1.0].map(|share| quantile(&values, share));
        kept.map(|sum| sum.within(ends(sum.values()), false)).collect()
    }
}
