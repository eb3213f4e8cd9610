//! A state-space network's steps, and their derivatives by its parameters, carried forward in time
//! (Williams and Zipser 1989).

use std::ops::Range;

use super::functions::tanh;
use super::{Kernel, Vector};
use crate::dynamics::Signal::{Hidden, Innovation, Next, One, Output};
use crate::dynamics::StateSpace;

/// The most lanes of `f64`, by which the signals are padded.
const SPARE: usize = 8;

/// Runs rows, and appends the `watched` signals of each to `seen`.
pub(crate) struct Recurrence<'a> {
    pub network: &'a StateSpace,
    pub rows: &'a [f64],
    pub memory: &'a mut [f64],
    pub corrects: bool,
    pub watched: Range<usize>,
    pub seen: &'a mut Vec<f64>,
}

impl Kernel<f64> for Recurrence<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = f64>>(self, zero: V) {
        let (network, shape) = (self.network, self.network.shape);
        let (state, count) = self.memory.split_at_mut(shape.states);
        let last = network.gains.len().saturating_sub(1);
        let (mut signals, mut count_now) = (signals(network), (count[0] as usize).min(last));
        for row in self.rows.chunks_exact(shape.row()) {
            step(zero, network, state, row, self.corrects, &mut signals);
            self.seen.extend_from_slice(&signals[self.watched.clone()]);
            let is_measured = self.corrects && row[shape.inputs..].iter().any(|own| !own.is_nan());
            if let Some(gains) = network.gains.get(count_now).filter(|_| is_measured) {
                let innovations = &signals[shape.place(Innovation(0))..];
                for (own, gains) in state.iter_mut().zip(gains.chunks_exact(shape.outputs)) {
                    *own += gains.iter().zip(innovations).map(|(a, b)| a * b).sum::<f64>();
                }
                count_now = (count_now + 1).min(last);
            }
        }
        count[0] = count_now as f64;
    }
}

fn signals(network: &StateSpace) -> Vec<f64> {
    let mut signals = vec![0.0; network.shape.signals() + SPARE];
    signals[network.shape.place(One)] = 1.0;
    signals
}

/// Works out every signal of one row, and moves `state` on.
#[inline(always)]
fn step<V: Vector<Real = f64>>(
    zero: V,
    network: &StateSpace,
    state: &mut [f64],
    row: &[f64],
    corrects: bool,
    signals: &mut [f64],
) {
    let shape = network.shape;
    for (to, from) in signals.iter_mut().zip(state.iter().chain(&row[..shape.inputs])) {
        *to = *from;
    }
    let [hidden, outputs, innovations, next] =
        [Hidden(0), Output(0), Innovation(0), Next(0)].map(|own| shape.place(own));
    let (mut links, mut weights) = (network.links.iter(), &network.weights[..]);
    weigh(hidden..outputs, &mut links, &mut weights, signals);
    // What spills past the hidden units is overwritten next.
    for at in (hidden..outputs).step_by(V::LANES) {
        tanh(zero.load(&signals[at..])).store(&mut signals[at..]);
    }
    weigh(outputs..innovations, &mut links, &mut weights, signals);
    for (at, measured) in row[shape.inputs..].iter().enumerate() {
        let is_known = corrects && !measured.is_nan();
        signals[innovations + at] = if is_known { measured - signals[outputs + at] } else { 0.0 };
    }
    weigh(next..next + shape.states, &mut links, &mut weights, signals);
    for (to, from) in state.iter_mut().zip(&signals[next..]) {
        *to = flushed(*from);
    }
}

/// What dies away must not turn denormal, nor must its square.
#[inline(always)]
fn flushed(value: f64) -> f64 {
    if value.abs() < 1e-40 { 0.0 } else { value }
}

#[inline(always)]
fn weigh(
    places: Range<usize>,
    links: &mut std::slice::Iter<Vec<usize>>,
    weights: &mut &[f64],
    signals: &mut [f64],
) {
    for (place, sources) in places.zip(links) {
        let own;
        (own, *weights) = weights.split_at(sources.len());
        let mut sum = 0.0;
        for (&source, weight) in sources.iter().zip(own) {
            sum += weight * signals[source];
        }
        signals[place] = sum;
    }
}

/// How one unit's derivatives come about.
pub(crate) struct Chain {
    pub place: usize,
    /// For each link from a signal that has derivatives, where those start, and the link's weight.
    pub inherited: Vec<(usize, f64)>,
    /// For each link whose weight is a parameter, its signal's place and the parameter's column.
    pub direct: Vec<(usize, usize)>,
}

/// Runs rows, and writes a row of the Jacobian for each measurement. Gives their number.
///
/// Such a row is `width` long, a whole number of vectors, and its last number is the residual.
pub(crate) struct Sensitivities<'a> {
    pub network: &'a StateSpace,
    /// One for each unit, in order, but for states whose derivatives stay zero.
    pub chains: &'a [Chain],
    pub rows: &'a [f64],
    pub state: &'a mut [f64],
    pub corrects: bool,
    pub width: usize,
    /// A row for each signal. Those of the states are carried from call to call.
    pub derivatives: &'a mut [f64],
    pub jacobian: &'a mut [f64],
}

impl Kernel<f64> for Sensitivities<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector<Real = f64>>(self, zero: V) -> usize {
        let Self { network, chains, width, derivatives, .. } = self;
        let (shape, mut signals, mut written) = (network.shape, signals(network), 0);
        let next = shape.place(Next(0)) * width;
        let (first, rest) = chains.split_at(shape.hidden + shape.outputs);
        for row in self.rows.chunks_exact(shape.row()) {
            step(zero, network, self.state, row, self.corrects, &mut signals);
            for (at, chain) in first.iter().enumerate() {
                let slope =
                    if at < shape.hidden { 1.0 - signals[chain.place].powi(2) } else { 1.0 };
                chain.follow(zero, slope, &signals, width, derivatives);
            }
            for (at, measured) in row[shape.inputs..].iter().enumerate() {
                let (output, innovation) = (shape.place(Output(at)), shape.place(Innovation(at)));
                let (before, after) = derivatives.split_at_mut(innovation * width);
                let own = &before[output * width..][..width];
                if self.corrects {
                    let sign = if measured.is_nan() { 0.0 } else { -1.0 };
                    after.iter_mut().zip(own).for_each(|(to, from)| *to = sign * from);
                }
                if !measured.is_nan() {
                    let line = &mut self.jacobian[written * width..][..width];
                    line.copy_from_slice(own);
                    line[width - 1] = signals[output] - measured;
                    written += 1;
                }
            }
            for chain in rest {
                chain.follow(zero, 1.0, &signals, width, derivatives);
            }
            let (now, later) = derivatives.split_at_mut(next);
            for state in rest.iter().map(|chain| chain.place * width - next) {
                for (to, from) in now[state..].iter_mut().zip(&later[state..][..width]) {
                    *to = flushed(*from);
                }
            }
        }
        written
    }
}

impl Chain {
    #[inline(always)]
    fn follow<V: Vector<Real = f64>>(
        &self,
        zero: V,
        slope: f64,
        signals: &[f64],
        width: usize,
        derivatives: &mut [f64],
    ) {
        let (earlier, own) = derivatives.split_at_mut(self.place * width);
        let mut column = 0;
        while column < width {
            let (from, to) = (&earlier[column..], &mut own[column..]);
            column += match (width - column) / V::LANES {
                8.. => self.panel::<V, 8>(zero, slope, from, to),
                4.. => self.panel::<V, 4>(zero, slope, from, to),
                2.. => self.panel::<V, 2>(zero, slope, from, to),
                _ => self.panel::<V, 1>(zero, slope, from, to),
            };
        }
        for &(source, column) in &self.direct {
            own[column] += slope * signals[source];
        }
    }

    /// Fills `VECTORS` vectors of `to`, and gives their length.
    #[inline(always)]
    fn panel<V: Vector<Real = f64>, const VECTORS: usize>(
        &self,
        zero: V,
        slope: f64,
        from: &[f64],
        to: &mut [f64],
    ) -> usize {
        let mut sums = [zero; VECTORS];
        for &(start, weight) in &self.inherited {
            let (line, weight) = (&from[start..][..VECTORS * V::LANES], zero.splat(weight));
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = weight.mul_add(zero.load(&line[at * V::LANES..]), *sum);
            }
        }
        let to = &mut to[..VECTORS * V::LANES];
        for (at, sum) in sums.into_iter().enumerate() {
            (sum * zero.splat(slope)).store(&mut to[at * V::LANES..]);
        }
        VECTORS * V::LANES
    }
}
