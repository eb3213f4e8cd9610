//! The BFGS quasi-Newton method (Nocedal and Wright, Numerical Optimization, 6.1).

use serde::{Deserialize, Serialize};

use super::line_search::{Move, SearchDirection, Searching};
use super::{dot, require_matrix_fits};
use crate::Error;

pub(crate) type Bfgs = Searching<InverseHessian>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct InverseHessian {
    /// The estimate of the inverse Hessian, row after row.
    inverse: Vec<f64>,
    /// That times the change in the gradient.
    image: Vec<f64>,
}

impl SearchDirection for InverseHessian {
    const SCALED: bool = true;

    fn start(weights: usize) -> Result<Self, Error> {
        require_matrix_fits("BFGS", weights)?;
        Ok(Self { inverse: vec![0.0; weights * weights], image: vec![0.0; weights] })
    }

    fn next(&mut self, Move { step, gradient, change }: Move, direction: &mut [f64]) -> bool {
        let (size, curvature) = (step.len(), dot(step, change));
        // Without positive curvature the update would make the matrix indefinite.
        if curvature > 0.0 {
            for (image, row) in self.image.iter_mut().zip(self.inverse.chunks(size)) {
                *image = dot(row, change) / curvature;
            }
            let gain = (1.0 + dot(change, &self.image)) / curvature;
            for (i, row) in self.inverse.chunks_mut(size).enumerate() {
                let (of_step, of_image) = (gain * step[i] - self.image[i], step[i]);
                for ((entry, step), image) in row.iter_mut().zip(step).zip(&self.image) {
                    *entry += of_step * step - of_image * image;
                }
            }
        }
        for (along, row) in direction.iter_mut().zip(self.inverse.chunks(size)) {
            *along = -dot(row, gradient);
        }
        true
    }

    fn restart(&mut self) {
        self.inverse.fill(0.0);
        self.inverse.iter_mut().step_by(self.image.len() + 1).for_each(|entry| *entry = 1.0);
    }
}
