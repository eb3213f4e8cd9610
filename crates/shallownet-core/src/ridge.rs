//! Small least-squares problems that are solved for many targets, or at many penalties.

use faer::linalg::solvers::{Llt, Solve};
use faer::{Mat, Side};

/// Minimises ‖Xw − y‖² + penalty ‖w‖² by the normal equations.
#[derive(Debug, Clone)]
pub struct Ridge {
    design: Mat<f64>,
    gram: Mat<f64>,
    penalty: f64,
    factor: Llt<f64>,
}

impl Ridge {
    /// `design` is X. There is none if the weights are not determined.
    pub fn new(design: Mat<f64>, penalty: f64) -> Option<Self> {
        let gram = design.transpose() * &design;
        Some(Self { factor: factor(&gram, penalty)?, design, gram, penalty })
    }

    /// The same X under another penalty.
    pub fn with_penalty(&self, penalty: f64) -> Option<Self> {
        let (design, gram) = (self.design.clone(), self.gram.clone());
        Some(Self { factor: factor(&gram, penalty)?, design, gram, penalty })
    }

    /// A column of weights for each column of `targets`.
    pub fn solve(&self, targets: &Mat<f64>) -> Mat<f64> {
        self.factor.solve(self.design.transpose() * targets)
    }

    /// X times `weights`.
    pub fn predict(&self, weights: &Mat<f64>) -> Mat<f64> {
        &self.design * weights
    }

    /// For each column of `targets`, taken as Xw plus noise with Gaussian w: the likeliest
    /// deviation of w, and the log of the marginal likelihood there, less a constant.
    pub fn evidence(&self, targets: &Mat<f64>) -> Vec<(f64, f64)> {
        let (rows, weights) = (self.design.nrows() as f64, self.solve(targets));
        let pivots = (0..self.gram.ncols()).map(|at| self.factor.L()[(at, at)].powi(2));
        let volume: f64 = pivots.map(|pivot| (pivot / self.penalty).ln()).sum();
        let errors = self.predict(&weights) - targets;
        let of_column = |at: usize| {
            let penalty = self.penalty * weights.col(at).squared_norm_l2();
            let noise = ((errors.col(at).squared_norm_l2() + penalty) / rows).max(1e-300);
            ((noise / self.penalty).sqrt(), -(rows * noise.ln() + volume) / 2.0)
        };
        (0..targets.ncols()).map(of_column).collect()
    }
}

fn factor(gram: &Mat<f64>, penalty: f64) -> Option<Llt<f64>> {
    let mut shifted = gram.clone();
    (0..gram.ncols()).for_each(|at| shifted[(at, at)] += penalty);
    shifted.llt(Side::Lower).ok()
}

#[test]
fn a_mean_is_shrunk_and_has_the_evidence_of_its_covariance() {
    let ridge = Ridge::new(Mat::ones(2, 1), 2.0).unwrap();
    let targets = Mat::from_fn(2, 1, |row, _| [1.0, 3.0][row]);
    assert_eq!(ridge.solve(&targets)[(0, 0)], 1.0);
    // The covariance is σ²[[3, 1], [1, 3]], so σ² = yᵀK⁻¹y / 2 = 1.5, and the determinant is 18.
    let (deviation, evidence) = ridge.evidence(&targets)[0];
    assert!((deviation.powi(2) - 1.5).abs() < 1e-12 && (evidence + 18f64.ln() / 2.0).abs() < 1e-12);
}
