//! Linear expressions, into which scaling is folded.

/// gain × variable + offset
#[derive(Clone)]
pub struct Term {
    pub variable: String,
    pub gain: f64,
    pub offset: f64,
}

/// A weighted sum of variables, and a constant.
#[derive(Clone, Default)]
pub struct Sum {
    pub terms: Vec<(f64, String)>,
    pub constant: f64,
}

impl Term {
    pub fn of(variable: String) -> Self {
        Self { variable, gain: 1.0, offset: 0.0 }
    }
}

impl Sum {
    pub fn of(weights: &[f64], terms: &[Term], bias: f64) -> Self {
        let pairs = || weights.iter().zip(terms);
        Self {
            terms: pairs()
                .map(|(weight, term)| (weight * term.gain, term.variable.clone()))
                .collect(),
            constant: bias + pairs().map(|(weight, term)| weight * term.offset).sum::<f64>(),
        }
    }

    pub fn add(&mut self, gain: f64, other: Self) {
        self.terms.extend(other.terms.into_iter().map(|(weight, term)| (gain * weight, term)));
        self.constant += gain * other.constant;
    }
}
