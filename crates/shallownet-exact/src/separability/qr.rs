//! A thin QR factorisation that gains and loses one column at a time.

use ndarray::{Array1, ArrayView1, Zip, aview1};

#[derive(Default)]
pub struct Qr {
    q: Vec<Array1<f64>>,
    /// The columns of R, each down to its diagonal.
    r: Vec<Vec<f64>>,
}

/// A vector split into its coordinates along Q and the part at right angles to Q.
pub struct Split {
    pub along: Vec<f64>,
    across: Array1<f64>,
    pub distance: f64,
}

impl Qr {
    /// Gram–Schmidt, done twice so that Q stays orthogonal to working precision.
    pub fn split(&self, vector: ArrayView1<f64>) -> Split {
        let mut across = vector.to_owned();
        let mut along = vec![0.0; self.q.len()];
        for _ in 0..2 {
            for (q, total) in self.q.iter().zip(&mut along) {
                let part = q.dot(&across);
                across.scaled_add(-part, q);
                *total += part;
            }
        }
        let distance = across.dot(&across).sqrt();
        Split { along, across, distance }
    }

    pub fn push(&mut self, Split { mut along, across, distance }: Split) {
        along.push(distance);
        self.r.push(along);
        self.q.push(across / distance);
    }

    /// Removes a column, and makes R triangular again with Givens rotations.
    pub fn remove(&mut self, index: usize) {
        self.r.remove(index);
        for i in index..self.r.len() {
            let (a, b) = (self.r[i][i], self.r[i][i + 1]);
            let (cos, sin) = (a / a.hypot(b), b / a.hypot(b));
            let rotate = |x: f64, y: f64| (cos * x + sin * y, cos * y - sin * x);
            for column in &mut self.r[i..] {
                (column[i], column[i + 1]) = rotate(column[i], column[i + 1]);
            }
            self.r[i].pop();
            let (before, after) = self.q.split_at_mut(i + 1);
            Zip::from(&mut before[i]).and(&mut after[0]).for_each(|x, y| (*x, *y) = rotate(*x, *y));
        }
        self.q.pop();
    }

    /// R⁻¹ × `values`.
    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (i, column) in self.r.iter().enumerate().rev() {
            values[i] /= column[i];
            let solved = values[i];
            values[..i].iter_mut().zip(column).for_each(|(value, r)| *value -= solved * r);
        }
        values
    }

    /// R⁻ᵀ × `values`.
    pub fn solve_transposed(&self, mut values: Vec<f64>) -> Array1<f64> {
        for (i, column) in self.r.iter().enumerate() {
            values[i] = (values[i] - aview1(&column[..i]).dot(&aview1(&values[..i]))) / column[i];
        }
        values.into()
    }

    /// Adds Q × `coordinates` to `vector`.
    pub fn add_combination(&self, coordinates: &Array1<f64>, vector: &mut Array1<f64>) {
        self.q.iter().zip(coordinates).for_each(|(q, &part)| vector.scaled_add(part, q));
    }
}
