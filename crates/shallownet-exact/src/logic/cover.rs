//! Networks for any function: hidden units that each fire on some rows of one output and on no
//! row of the other, joined by OR or NOR.

use super::{Circuit, Neuron, Row, is_on, weighted_sum};

/// How many uncovered rows each unit is grown from; the best result is kept.
const SEEDS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Each unit is an AND of inputs and negated inputs: best for a short sum of products.
    Product,
    /// Each unit is grown from a product to any threshold function: best for the rest.
    Threshold,
}

/// The circuit with the fewest hidden units, of `best` and the covers; on a tie, the plainer one.
pub fn improve(
    mut best: Option<Circuit>,
    inputs: usize,
    ones: &[Row],
    zeros: &[Row],
) -> Option<Circuit> {
    for shape in [Shape::Product, Shape::Threshold] {
        for (wanted, forbidden, weight, bias) in [(ones, zeros, 1, -1), (zeros, ones, -1, 0)] {
            let fewest = best.as_ref().map_or(usize::MAX, |best| best.hidden.len());
            if fewest == 2 {
                return best;
            }
            let hidden = cover(shape, inputs, wanted, forbidden);
            if hidden.len() < fewest {
                let output = Neuron { weights: vec![weight; hidden.len()], bias };
                best = Some(Circuit { hidden, output });
            }
        }
    }
    best
}

fn cover(shape: Shape, inputs: usize, wanted: &[Row], forbidden: &[Row]) -> Vec<Neuron> {
    let mut units = Vec::new();
    let mut left = wanted.to_vec();
    let avoid = Bits::new(inputs, forbidden);
    while !left.is_empty() {
        if shape == Shape::Threshold
            && let Ok(Some(last)) = Neuron::parting(inputs, &left, forbidden)
        {
            units.push(last);
            break;
        }
        let field = Field { reach: Bits::new(inputs, &left), avoid: &avoid };
        let seeds = left.iter().step_by(left.len().div_ceil(SEEDS));
        let products = seeds.map(|&seed| product(inputs, seed, forbidden));
        let grown: Vec<_> = match shape {
            Shape::Product => products.map(|weights| field.unit(weights)).collect(),
            Shape::Threshold => {
                let starts = products.chain(star(inputs, wanted, &left));
                starts.flat_map(|start| [1, 2].map(|scale| field.climb(&start, scale))).collect()
            }
        };
        let Some((_, unit)) =
            grown.into_iter().min_by_key(|(covered, _)| std::cmp::Reverse(*covered))
        else {
            break;
        };
        left.retain(|&row| !unit.fires(row));
        units.push(unit);
    }
    prune(units, wanted, forbidden)
}

/// The weights of an AND that `seed` satisfies and no forbidden row does, with no input to spare.
fn product(inputs: usize, seed: Row, forbidden: &[Row]) -> Vec<i32> {
    let mut tested = (1 << inputs) - 1;
    for input in 0..inputs {
        let fewer = tested & !(1 << input);
        if forbidden.iter().all(|row| (row ^ seed) & fewer != 0) {
            tested = fewer;
        }
    }
    (0..inputs).map(|input| towards(seed, input) * i32::from(is_on(tested, input))).collect()
}

/// The weights of a unit for one wanted row and those rows of `left` that are one input away from
/// it, with the row chosen to have the most. Such a unit always exists.
fn star(inputs: usize, wanted: &[Row], left: &[Row]) -> Option<Vec<i32>> {
    let mut is_left = vec![0; 1 << inputs];
    left.iter().for_each(|&row| is_left[row] = 1);
    let beside = |row: Row, input: usize| is_left[row ^ (1 << input)];
    let reach = |&&row: &&Row| is_left[row] + (0..inputs).map(|i| beside(row, i)).sum::<i32>();
    let &centre = wanted.iter().max_by_key(reach)?;
    Some((0..inputs).map(|input| towards(centre, input) * (2 - beside(centre, input))).collect())
}

/// The sign of a weight that favours `row`.
fn towards(row: Row, input: usize) -> i32 {
    if is_on(row, input) { 1 } else { -1 }
}

/// Drops the units that others have made needless, and shrinks the rest to their own rows.
fn prune(units: Vec<Neuron>, wanted: &[Row], forbidden: &[Row]) -> Vec<Neuron> {
    let firing = |row| units.iter().filter(|unit| unit.fires(row)).count();
    let mut counts: Vec<(Row, usize)> = wanted.iter().map(|&row| (row, firing(row))).collect();
    let mut kept = Vec::new();
    for unit in units {
        counts.iter_mut().for_each(|(row, count)| *count -= usize::from(unit.fires(*row)));
        let own: Vec<Row> = counts.iter().filter(|(_, n)| *n == 0).map(|&(row, _)| row).collect();
        if !own.is_empty() {
            let unit = unit.shrunk(&own, forbidden);
            counts.iter_mut().for_each(|(row, count)| *count += usize::from(unit.fires(*row)));
            kept.push(unit);
        }
    }
    kept
}

/// Rows laid out one input at a time, in words narrow enough for the climb to vectorise.
struct Bits<'a> {
    rows: &'a [Row],
    columns: Vec<Vec<i16>>,
}

impl<'a> Bits<'a> {
    fn new(inputs: usize, rows: &'a [Row]) -> Self {
        let column = |input| rows.iter().map(|&row| i16::from(is_on(row, input))).collect();
        Self { rows, columns: (0..inputs).map(column).collect() }
    }

    fn sums(&self, weights: &[i32]) -> Vec<i16> {
        self.rows.iter().map(|&row| weighted_sum(weights, row) as i16).collect()
    }

    /// What `sums` become when one weight changes.
    fn moved(&self, sums: &[i16], input: usize, change: i16) -> impl Iterator<Item = i16> {
        sums.iter().zip(&self.columns[input]).map(move |(sum, bit)| sum + change * bit)
    }
}

/// The rows that the next unit should reach, and those that it must avoid.
struct Field<'a> {
    reach: Bits<'a>,
    avoid: &'a Bits<'a>,
}

impl Field<'_> {
    /// The unit with the lowest safe threshold for these weights, and how many rows it covers.
    fn unit(&self, weights: Vec<i32>) -> (i16, Neuron) {
        let sums = |bits: &Bits| bits.sums(&weights).into_iter();
        let (covered, highest) = count_above(sums(&self.reach), sums(self.avoid));
        (covered, Neuron { weights, bias: -i32::from(highest) - 1 })
    }

    /// Changes one weight at a time, by one or two, while that covers more rows.
    fn climb(&self, start: &[i32], scale: i32) -> (i16, Neuron) {
        let mut weights: Vec<i32> = start.iter().map(|weight| weight * scale).collect();
        let (mut reach, mut avoid) = (self.reach.sums(&weights), self.avoid.sums(&weights));
        let (mut covered, _) = count_above(reach.iter().copied(), avoid.iter().copied());
        loop {
            let moves = (0..weights.len()).flat_map(|i| [1, -1, 2, -2].map(|change| (i, change)));
            let scored = moves.map(|(input, change)| {
                let reach = self.reach.moved(&reach, input, change);
                (count_above(reach, self.avoid.moved(&avoid, input, change)).0, input, change)
            });
            let Some((more, input, change)) = scored.max().filter(|best| best.0 > covered) else {
                return self.unit(weights);
            };
            covered = more;
            weights[input] += i32::from(change);
            reach = self.reach.moved(&reach, input, change).collect();
            avoid = self.avoid.moved(&avoid, input, change).collect();
        }
    }
}

/// How many of `reach` are above all of `avoid`, and the highest of `avoid`.
fn count_above(reach: impl Iterator<Item = i16>, avoid: impl Iterator<Item = i16>) -> (i16, i16) {
    let highest = avoid.fold(i16::MIN, i16::max);
    (reach.map(|sum| i16::from(sum > highest)).sum(), highest)
}
