//! Learning where the training rows lie.

use shallownet_core::{Activation, Layout, Network, Rows};

use crate::model::{Footprint, Scaler};
use crate::problem::Problem;
use crate::statistics::{dot, evenly, quantile, two_heaps};
use crate::validation::Fold;
use crate::{Domain, Error, Feature, Input, Member, Scaling, Task};

const MOST_FEATURES: usize = 64;
/// One plain network predicts so fast that placing a row of more would take far longer.
const MOST_PLAIN_FEATURES: usize = 20;
const MOST_ELLIPSOIDS: usize = 8;
/// In all ellipsoids, so that placing a row costs little beside predicting it.
const MOST_WEIGHTS: usize = 2048;
/// An ellipsoid of fewer rows would be chance, and would say too much of each.
const FEWEST_ROWS: usize = 10;

/// The footprint of the training rows, with the radius that `folds` show to hold new ones. With
/// fewer than two columns of numbers, their own ranges say all that there is to say.
///
/// A named method has one only for the sake of its intervals, and it is then a single ellipsoid.
pub(crate) fn footprint(
    problem: &Problem,
    folds: &[Fold],
    is_default: bool,
) -> Result<Option<Footprint>, Error> {
    let (features, all) = (problem.features(), problem.training_rows());
    let sample = evenly(&all, 1000);
    let is_measured = |&(place, (input, feature)): &(usize, (&Input, Feature))| {
        matches!(input.values, Domain::Number { min, max } if min < max)
            && feature == Feature::Value
            && 10 * sample.iter().filter(|&&row| features.get(row, place).is_nan()).count()
                <= sample.len()
    };
    let measured = problem.encoder.features().enumerate().filter(is_measured);
    let places = evenly(&measured.map(|(place, _)| place).collect::<Vec<_>>(), MOST_FEATURES);
    let has_intervals = problem.target.task() == Task::Regress;
    if places.len() < 2 || !(is_default || has_intervals && places.len() <= MOST_PLAIN_FEATURES) {
        return Ok(None);
    }
    let most =
        if is_default { (MOST_WEIGHTS / places.len().pow(2)).clamp(1, MOST_ELLIPSOIDS) } else { 1 };
    let mut distances = Vec::new();
    for fold in folds.iter().take(5) {
        let Some(own) = around(problem, &places, &fold.train, most)? else { continue };
        let rows = problem.gather(&evenly(&fold.test, (1_000_000 / features.width()).min(1000)));
        distances.extend(own.distances(Rows::new(&rows, features.width())?)?);
    }
    distances.retain(|&distance| distance > 0.0);
    let radius = quantile(&distances, 0.99).max(3.0);
    let found = around(problem, &places, &all, most)?.filter(|_| !distances.is_empty());
    Ok(found.map(|own| Footprint { radius, ..own }).filter(|own| own.radius.is_finite()))
}

/// Up to `most` ellipsoids around those of `rows` that have no gap, with a radius of 1.
fn around(
    problem: &Problem,
    places: &[usize],
    rows: &[usize],
    most: usize,
) -> Result<Option<Footprint>, Error> {
    let width = places.len();
    let cells = problem.gather_places(&evenly(rows, (20_000 / width).clamp(500, 2000)), places);
    let raw = Rows::new(&cells, width)?;
    let is_whole = |&row: &usize| !cells[row * width..][..width].iter().any(|cell| cell.is_nan());
    let whole: Vec<usize> = (0..raw.len()).filter(is_whole).collect();
    if whole.len() < FEWEST_ROWS {
        return Ok(None);
    }
    let scaling = Scaling::fit(raw, &whole, Scaler::Standard);
    let scaled = scaling.scaled(raw, &whole, |value| value);
    let everyone = Cloud::of(scaled.chunks(width).collect());
    let overall = everyone.covariance.clone();

    let (mut open, mut clouds) = (std::collections::VecDeque::from([everyone]), Vec::new());
    while let Some(cloud) = open.pop_front() {
        let has_room = open.len() + clouds.len() + 2 <= most;
        match has_room.then(|| cloud.halves((2 * FEWEST_ROWS).max(5 * width))).flatten() {
            Some(halves) => open.extend(halves),
            None => clouds.push(cloud),
        }
    }
    let weights = clouds.iter().flat_map(|cloud| cloud.whitening(&overall)).collect();
    let outputs = clouds.len() * width;
    let network = Network::new(Layout::new(width, [(outputs, Activation::Linear)]), weights)?;
    let whitening = Member::new(scaling, network, Scaling::none(outputs));
    Ok(Some(Footprint { places: places.to_vec(), whitening, radius: 1.0 }))
}

struct Cloud<'a> {
    points: Vec<&'a [f64]>,
    mean: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

impl<'a> Cloud<'a> {
    fn of(points: Vec<&'a [f64]>) -> Self {
        let (width, share) = (points[0].len(), 1.0 / points.len() as f64);
        let (mut mean, mut covariance) = (vec![0.0; width], vec![vec![0.0; width]; width]);
        points.iter().for_each(|point| add(&mut mean, share, point));
        for point in &points {
            covariance.iter_mut().zip(*point).for_each(|(row, x)| add(row, share * x, point));
        }
        covariance.iter_mut().zip(&mean).for_each(|(row, x)| add(row, -x, &mean));
        Self { points, mean, covariance }
    }

    /// Cut across its longest axis, where that parts it best.
    fn halves(&self, fewest: usize) -> Option<[Self; 2]> {
        let mut axis: Vec<f64> = (1..=self.mean.len()).map(|at| 1.0 / at as f64).collect();
        for _ in 0..20 {
            let length = dot(&axis, &axis).sqrt().max(f64::MIN_POSITIVE);
            axis = self.covariance.iter().map(|row| dot(row, &axis) / length).collect();
        }
        let mut points: Vec<_> = self.points.iter().map(|&own| (dot(own, &axis), own)).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (heights, mut lower): (Vec<f64>, Vec<_>) = points.into_iter().unzip();
        let upper = lower.split_off(two_heaps(&heights, fewest)?.0);
        Some([lower, upper].map(Self::of))
    }

    /// The weights and biases of L⁻¹(x − mean), where LLᵀ is the covariance.
    fn whitening(&self, overall: &[Vec<f64>]) -> Vec<f64> {
        let width = self.mean.len();
        // A share of the whole table's spread lets rows lie between the levels of a grid. A relation
        // that all rows obey, such as a mixture's sum, stays as thin as rounding allows.
        let loan = 0.04 + 0.2 * width as f64 / self.points.len() as f64;
        let mut covariance = self.covariance.clone();
        for (at, row) in covariance.iter_mut().enumerate() {
            add(row, loan, &overall[at]);
            row[at] += 4e-4;
        }
        // Gram and Schmidt's method, with the covariance as the inner product.
        let (mut units, mut images): (Vec<Vec<f64>>, Vec<Vec<f64>>) = (Vec::new(), Vec::new());
        for at in 0..width {
            let (mut unit, mut image) = (vec![0.0; width], covariance[at].clone());
            unit[at] = 1.0;
            for (earlier, its_image) in units.iter().zip(&images) {
                add(&mut unit, -its_image[at], earlier);
                add(&mut image, -its_image[at], its_image);
            }
            let length = image[at].sqrt();
            units.push(unit.iter().map(|weight| weight / length).collect());
            images.push(image.iter().map(|weight| weight / length).collect());
        }
        units.iter().flat_map(|unit| [&unit[..], &[-dot(unit, &self.mean)]].concat()).collect()
    }
}

fn add(to: &mut [f64], factor: f64, from: &[f64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whitening_gives_the_mahalanobis_distance() {
        let points = [[1.0, 2.0], [3.0, 3.0], [5.0, 7.0], [-1.0, 0.0]];
        let weights = Cloud::of(points.iter().map(|own| &own[..]).collect())
            .whitening(&[vec![0.0; 2], vec![0.0; 2]]);
        let squared: f64 = weights.chunks(3).map(|unit| dot(unit, &[4.0, 1.0, 1.0]).powi(2)).sum();
        // (2, −2) from the mean, under the covariance [[5.0004, 5.5], [5.5, 6.5004]].
        let expected = (4.0 * 6.5004 + 8.0 * 5.5 + 4.0 * 5.0004) / (5.0004 * 6.5004 - 5.5 * 5.5);
        assert!((squared - expected).abs() < 1e-9, "{squared}");
    }
}
