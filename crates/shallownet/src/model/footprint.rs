//! Where the training rows lay, all their numbers taken together.
//!
//! It is a few ellipsoids, each the mean and covariance of many rows, so it holds none of the rows.

use serde::{Deserialize, Serialize};
use shallownet_core::Rows;

use super::{Member, mean_outputs};
use crate::statistics::dot;
use crate::{Encoder, Error};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footprint {
    /// The features that it is about.
    pub places: Vec<usize>,
    /// One linear layer, which whitens those features for each ellipsoid in turn. The length of an
    /// ellipsoid's outputs is a row's Mahalanobis distance from it.
    pub whitening: Member,
    /// The distance from the nearest ellipsoid that hardly any held-out row passed.
    pub radius: f64,
}

impl Footprint {
    /// A row this many radii away is unlike the training rows.
    pub(crate) const UNLIKE: f64 = 1.3;

    /// How many radii away each row of `features` is; 0 for one with a gap, which cannot be placed.
    pub(crate) fn distances(&self, features: Rows) -> Result<Vec<f64>, Error> {
        let (width, mut distances) = (self.places.len(), Vec::with_capacity(features.len()));
        for first in (0..features.len()).step_by(480) {
            let cells = cells_at(features, first..features.len().min(first + 480), &self.places);
            let whitened = self.whitened(&cells)?;
            let each = whitened.len() * width / cells.len();
            for whitened in whitened.chunks_exact(each) {
                let nearest = whitened.chunks_exact(width).map(squared).fold(f64::MAX, f64::min);
                distances.push(nearest.sqrt() / self.radius);
            }
            if !Rows::new(&cells, width)?.all_finite() {
                let gaps = (0..cells.len()).filter(|&at| cells[at].is_nan());
                gaps.for_each(|at| distances[first + at / width] = 0.0);
            }
        }
        Ok(distances)
    }

    /// The inputs that would have to change most to bring `row` back.
    pub(crate) fn culprits<'a>(
        &self,
        encoder: &'a Encoder,
        features: Rows,
        row: usize,
    ) -> Result<Vec<&'a str>, Error> {
        let (width, whitened) =
            (self.places.len(), self.whitened(&cells_at(features, row..row + 1, &self.places))?);
        let weights = self.whitening.body.weights().chunks(width * (width + 1));
        let nearest = whitened
            .chunks(width)
            .zip(weights)
            .min_by(|a, b| squared(a.0).total_cmp(&squared(b.0)));
        let slope = |at: usize| {
            let terms = nearest.iter().flat_map(|(own, all)| own.iter().zip(all.chunks(width + 1)));
            terms.map(|(own, unit)| own * unit[at]).sum::<f64>().abs()
        };
        let slopes: Vec<f64> = (0..width).map(slope).collect();
        let steepest = slopes.iter().copied().fold(0.0, f64::max);
        let steep = self.places.iter().zip(slopes).filter(|&(_, slope)| slope >= 0.25 * steepest);
        let name = |(&place, _)| Some(encoder.features().nth(place)?.0.name.as_str());
        Ok(steep.filter_map(name).collect())
    }

    fn whitened(&self, cells: &[f64]) -> Result<Vec<f64>, Error> {
        mean_outputs(std::slice::from_ref(&self.whitening), Rows::new(cells, self.places.len())?)
    }

    pub(super) fn is_consistent(&self, features: usize) -> bool {
        let (width, Some(network)) = (self.places.len(), self.whitening.dense()) else {
            return false;
        };
        let layout = network.layout();
        self.places.iter().all(|&place| place < features)
            && self.radius > 0.0
            && layout.is_single_layer()
            && self.whitening.is_consistent(width, layout.outputs())
            && layout.outputs().is_multiple_of(width)
    }
}

/// A copy of some rows' features at some places.
pub(crate) fn cells_at(
    features: Rows,
    rows: impl ExactSizeIterator<Item = usize>,
    places: &[usize],
) -> Vec<f64> {
    let mut cells = vec![0.0; rows.len() * places.len()];
    let are_all = places.iter().copied().eq(0..features.width());
    for (row, line) in rows.zip(cells.chunks_exact_mut(places.len().max(1))) {
        match are_all {
            true => features.read(row, line),
            false => line.iter_mut().zip(places).for_each(|(to, &at)| *to = features.get(row, at)),
        }
    }
    cells
}

fn squared(values: &[f64]) -> f64 {
    dot(values, values)
}
