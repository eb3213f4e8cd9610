//! The gains by which measurements correct a network's state: those of Kalman's filter for its mean
//! linearisation. They depend on no measurement, so they are worked out once, and an export can
//! hold them.

use faer::linalg::solvers::Solve;
use faer::{Mat, Side};

use super::Signal::{Hidden, Innovation, Next, Output};
use super::StateSpace;
use crate::Error;
use crate::kernels::add_multiple;

/// The rows in which a far state must not grow much.
const RECOVERY: usize = 200;

/// What is not known of a network's state and outputs.
#[derive(Debug, Clone, Copy)]
pub struct Uncertainty<'a> {
    /// The covariance of the state before the first row, row after row.
    pub first: &'a [f64],
    /// The variance that each state gains at each step, besides what its links bring.
    pub drift: &'a [f64],
    /// The variance of each innovation once the state is known.
    pub noise: &'a [f64],
}

impl StateSpace {
    /// Each hidden unit's mean slope in a free run over `rows`.
    pub fn mean_slopes(&self, rows: &[f64], memory: &mut [f64]) -> Result<Vec<f64>, Error> {
        let count = self.shape.hidden;
        let values = self.watch(rows, memory, false, self.shape.place(Hidden(0)), count)?;
        let slope = |unit: usize| {
            let squares: f64 = values.iter().skip(unit).step_by(count).map(|own| own * own).sum();
            1.0 - squares / (values.len() / count).max(1) as f64
        };
        Ok((0..count).map(slope).collect())
    }

    /// A copy with the gains of the first `kept` measurements, and for all later ones that of the
    /// measurement numbered `last`. `slopes` stand in for the hidden units.
    pub fn with_filter(
        &self,
        slopes: &[f64],
        Uncertainty { first, drift, noise }: Uncertainty,
        [kept, last]: [usize; 2],
    ) -> Result<Self, Error> {
        let (states, outputs) = (self.shape.states, self.shape.outputs);
        let sizes = [self.shape.hidden, states * states, states, outputs];
        for (expected, given) in sizes.into_iter().zip([slopes, first, drift, noise]) {
            Error::check_size("numbers for the filter", expected, given.len())?;
        }
        // The state and the measurement noise together give the output and the next state.
        let size = states + outputs;
        let mut joint = Mat::from_fn(size, size, |row, column| match row.max(column) < states {
            true => first[row * states + column],
            false if row == column => noise[row - states],
            false => 0.0,
        });
        // Only what is in doubt has a row and a column. A delayed input is soon known exactly.
        let mut doubted = Vec::from_iter(0..size);
        let linked = self.linearised(slopes, &doubted, &Mat::identity(size, size));
        let mut gains = Vec::new();
        for step in 0..=last {
            let half = self.linearised(slopes, &doubted, &joint);
            let is_doubted = |&at: &usize| {
                at >= states || drift[at] > 0.0 || half.col(at).iter().any(|&own| own != 0.0)
            };
            let next = Vec::from_iter((0..size).filter(is_doubted));
            let half = Mat::from_fn(doubted.len(), next.len(), |row, at| half[(row, next[at])]);
            let (after, count) = (self.linearised(slopes, &doubted, &half), next.len() - outputs);
            let (cross, spread) = (after.get(..count, states..), after.get(count.., states..));
            let factors = spread.llt(Side::Lower).map_err(|_| Error::NotFinite("variances"))?;
            let gain = factors.solve(cross.transpose());
            if step < kept || step == last {
                let extra = |at: usize| {
                    let (state, output) = (at / outputs, at % outputs);
                    let own = next.binary_search(&state).map_or(0.0, |at| gain[(output, at)]);
                    own - linked[(states + output, state)]
                };
                gains.push((0..states * outputs).map(extra).collect::<Vec<_>>());
            }
            joint = Mat::zeros(next.len(), next.len());
            (count..).zip(noise).for_each(|(at, &own)| joint[(at, at)] = own);
            for (column, &state) in next[..count].iter().enumerate() {
                for row in column..count {
                    let known: f64 =
                        (0..outputs).map(|at| gain[(at, row)] * cross[(column, at)]).sum();
                    let added = if row == column { drift[state] } else { 0.0 };
                    joint[(row, column)] = after[(row, state)] - known + added;
                    joint[(column, row)] = joint[(row, column)];
                }
            }
            doubted = next;
        }
        if !gains.iter().flatten().all(|gain| gain.is_finite()) {
            return Err(Error::NotFinite("gains"));
        }
        // Gains that have settled need no table.
        let are_alike = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-4);
        while matches!(&gains[..], [.., before, last] if are_alike(before, last)) {
            gains.swap_remove(gains.len() - 2);
        }
        Ok(Self { gains, ..self.clone() })
    }

    /// Whether its last gains keep a state in check that is so far off that the hidden units
    /// saturate. Gains that suit the mean slopes may not, and then measurements blow it up.
    pub fn recovers(&self) -> bool {
        let rows = vec![0.0; RECOVERY * self.shape.row()];
        let mut memory = Vec::from_iter((0..self.shape.states).map(|at| 1e9 * (at as f64).cos()));
        memory.push(self.gains.len() as f64);
        let mut size = || {
            let said = self.run(&rows, &mut memory, true).unwrap_or_default();
            said.iter().map(|own| own.abs()).sum::<f64>()
        };
        let (first, second) = (size(), size());
        second.is_finite() && second <= 3.0 * first
    }

    /// (F·`given`)ᵀ, where F takes a state and the innovations to the next state and the
    /// measurements. Counting the states and then the innovations, `given` has these `rows`, and
    /// the others are zero.
    fn linearised(&self, slopes: &[f64], rows: &[usize], given: &Mat<f64>) -> Mat<f64> {
        let (shape, width) = (self.shape, given.ncols());
        let mut lines = vec![0.0; shape.signals() * width];
        for (row, &at) in rows.iter().enumerate() {
            let place = at.checked_sub(shape.states).map_or(at, |own| shape.place(Innovation(own)));
            lines[place * width..]
                .iter_mut()
                .zip(given.row(row).iter())
                .for_each(|(to, from)| *to = *from);
        }
        for (unit, sources, weights) in self.units() {
            let (earlier, own) = lines.split_at_mut(shape.place(unit) * width);
            let slope = if let Hidden(at) = unit { slopes[at] } else { 1.0 };
            for (source, weight) in sources.iter().zip(weights) {
                add_multiple(
                    &mut own[..width],
                    slope * weight,
                    &earlier[source * width..][..width],
                );
            }
        }
        Mat::from_fn(width, shape.states + shape.outputs, |column, row| {
            let at = |signal| lines[shape.place(signal) * width + column];
            row.checked_sub(shape.states)
                .map_or_else(|| at(Next(row)), |own| at(Output(own)) + at(Innovation(own)))
        })
    }
}
