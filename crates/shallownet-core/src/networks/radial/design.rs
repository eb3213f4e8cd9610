//! Radial networks whose centres are given. A unit gives 0.5 at the distance `spread`.

use super::{RadialNetwork, RadialOutput};
use crate::error::Range;
use crate::networks::{MAX_WEIGHTS, check_limit};
use crate::pass::DistancePass;
use crate::{Activation, Algorithm, Dataset, Error, Layout, Network, Rows, Stopping, Trainer};

impl RadialNetwork {
    /// A unit at each row, which votes for that row's targets. With normalised outputs this is a
    /// generalised regression network (Specht 1991), and with classes a probabilistic one (1990).
    pub fn voting(
        inputs: Rows,
        targets: Rows,
        spread: f64,
        output: RadialOutput,
    ) -> Result<Self, Error> {
        Error::check_size("rows of targets", inputs.len(), targets.len())?;
        let mut weights = units_at(inputs, 0..inputs.len(), spread)?;
        for output in 0..targets.width() {
            weights.extend((0..targets.len()).map(|row| targets.get(row, output)).chain([0.0]));
        }
        Self::new(inputs.width(), inputs.len(), targets.width(), output, weights)
    }

    /// A unit at each of the rows `centres`, and the linear outputs with the least squared error.
    /// With a centre at every row, it interpolates.
    pub fn least_squares(
        inputs: Rows,
        targets: Rows,
        spread: f64,
        centres: &[usize],
    ) -> Result<Self, Error> {
        if let Some(&index) = centres.iter().find(|&&row| row >= inputs.len()) {
            return Err(Error::Index { what: "row", index });
        }
        let (units, outputs) = (centres.len(), targets.width());
        let layout = Layout::new(units, [(outputs, Activation::Linear)]);
        let layer = Network::new(layout.clone(), vec![0.0; layout.weight_count()])?;
        let mut trainer = Trainer::new(layer, Algorithm::LeastSquares(()).into())?;

        let mut weights = units_at(inputs, centres.iter().copied(), spread)?;
        check_limit("responses", units.saturating_mul(inputs.len()), 10 * MAX_WEIGHTS)?;
        let mut responses = vec![0.0; units * inputs.len()];
        let mut pass = DistancePass::new(&weights, inputs);
        while let Some(rows) = pass.next_block() {
            pass.respond();
            for (unit, run) in pass.runs().enumerate() {
                rows.clone().zip(run).for_each(|(row, &a)| responses[row * units + unit] = a);
            }
        }
        trainer.run(Dataset::new(Rows::new(&responses, units)?, targets), Stopping::after(1))?;
        weights.extend(trainer.network().weights());
        Self::new(inputs.width(), units, outputs, RadialOutput::Linear, weights)
    }
}

/// The centre and sharpness of a unit at each of the `rows`.
pub(super) fn units_at(
    inputs: Rows,
    rows: impl Iterator<Item = usize>,
    spread: f64,
) -> Result<Vec<f64>, Error> {
    Range::Positive.check("the spread", spread)?;
    if !inputs.all_finite() {
        return Err(Error::NotFinite("inputs"));
    }
    let sharpness = std::f64::consts::LN_2.sqrt() / spread;
    let unit = |row| (0..inputs.width()).map(move |i| inputs.get(row, i)).chain([sharpness]);
    Ok(rows.flat_map(unit).collect())
}
