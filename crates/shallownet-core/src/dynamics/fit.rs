//! Fitting a network to records by Levenberg–Marquardt, on its free-run or its one-step error.

use faer::Mat;

use super::Signal::{Innovation, Input, Next, One, Output};
use super::StateSpace;
use super::covariance::{BLOCK, Gram};
use crate::kernels::{Buffer, Chain, Isa, Sensitivities, zeros};
use crate::{
    Error, GaussNewton, Interrupted, LevenbergMarquardt, LmOptions, Objective, Observer, Precision,
};

/// How a parameter may change.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Freedom {
    /// Its natural size, in which it is damped and penalised.
    pub scale: f64,
    /// This times its square is added to the sum of squares, in units of the mean squared error.
    pub penalty: f64,
    /// Its least and greatest value.
    pub bounds: [f64; 2],
}

impl Freedom {
    /// With no penalty and no bounds.
    pub const FULL: Self = Self { scale: 1.0, penalty: 0.0, bounds: [f64::MIN, f64::MAX] };
    /// A first state is only kept from straying where its rows say nothing of it.
    const STATE: Self = Self { penalty: 0.1, ..Self::FULL };
}

/// Consecutive rows.
#[derive(Debug, Clone)]
pub struct Record<'a> {
    /// Each as [`super::Shape::row`] says.
    pub rows: &'a [f64],
    /// The state before them. [`FitOptions::states`] of these are fitted.
    pub start: Vec<f64>,
}

/// What is fitted, and for how long.
#[derive(Clone, Copy)]
pub struct FitOptions<'a> {
    /// For each weight, unless it is held.
    pub freedoms: &'a [Option<Freedom>],
    /// How many of each record's first states are parameters.
    pub states: usize,
    /// How many first rows only fill the state with their measurements, and are not scored.
    pub lead: usize,
    /// Whether all measurements correct the state, so that the error is of one step.
    pub corrects: bool,
    /// The most by which the linear links among those states may grow a disturbance over the longest
    /// record. Else a fit can hide an unstable pole behind a finely tuned first state.
    pub growth: Option<f64>,
    /// The first damping.
    pub damping: f64,
    /// The most steps.
    pub steps: usize,
    /// It stops once a step lowers the loss by less than this share, several times running.
    pub tolerance: f64,
}

impl StateSpace {
    /// Fits its weights and the records' first states, and gives the mean squared error. That is
    /// infinite if the run blows up. Any [`Self::gains`] are dropped.
    pub fn fit(
        &mut self,
        records: &mut [Record],
        options: FitOptions,
        observer: &dyn Observer,
    ) -> Result<f64, Error> {
        let (mut loss, mut parameters) = RunLoss::new(self, records, options)?;
        let (damping, max_damping) = (options.damping, 1e14);
        let settings = LmOptions {
            damping,
            decrease: 0.3,
            increase: 4.0,
            max_damping,
            min_gradient: 0.0,
            ..Default::default()
        };
        let (mut method, mut stalls) = (LevenbergMarquardt::new(settings)?, 0);
        let mut before = loss.loss(&parameters)?;
        for _ in 0..options.steps {
            let is_over = stalls == 4 || !before.is_finite() || parameters.is_empty();
            if is_over || observer.cancelled() || method.step(&mut loss, &mut parameters)?.is_some()
            {
                break;
            }
            for (own, Freedom { scale, bounds, .. }) in parameters.iter_mut().zip(&loss.freedoms) {
                *own = own.clamp(bounds[0] / scale, bounds[1] / scale);
            }
            let fall = 1.0 - loss.error / std::mem::replace(&mut before, loss.error);
            stalls = if fall.abs() < options.tolerance { stalls + 1 } else { 0 };
        }
        loss.loss(&parameters)?;
        Ok(loss.error)
    }
}

/// The parameters are the free weights and then the first states, each in units of its scale.
pub(super) struct RunLoss<'a, 'r> {
    network: &'a mut StateSpace,
    records: &'a mut [Record<'r>],
    options: FitOptions<'a>,
    /// For each parameter.
    freedoms: Vec<Freedom>,
    /// The free weights' places.
    free: Vec<usize>,
    terms: f64,
    /// The mean squared error of the last run, and that which the penalty is in units of.
    error: f64,
    noise: f64,
    gram: Gram,
    derivatives: Buffer<f64>,
    jacobian: Buffer<f64>,
}

impl<'a, 'r> RunLoss<'a, 'r> {
    pub(super) fn new(
        network: &'a mut StateSpace,
        records: &'a mut [Record<'r>],
        options: FitOptions<'a>,
    ) -> Result<(Self, Vec<f64>), Error> {
        let shape = network.shape;
        Error::check_size("freedoms", network.weights.len(), options.freedoms.len())?;
        Error::check_size("fitted states", options.states.min(shape.states), options.states)?;
        network.gains.clear();
        let free: Vec<_> =
            (0..network.weights.len()).filter(|&at| options.freedoms[at].is_some()).collect();
        let mut freedoms: Vec<Freedom> = options.freedoms.iter().flatten().copied().collect();
        let mut parameters: Vec<f64> =
            free.iter().zip(&freedoms).map(|(&at, own)| network.weights[at] / own.scale).collect();
        let mut terms = 0;
        for Record { rows, start } in &*records {
            Error::check_size("states", shape.states, start.len())?;
            Error::check_size(
                "numbers in the rows",
                rows.len() - rows.len() % shape.row(),
                rows.len(),
            )?;
            parameters.extend(&start[..options.states]);
            let scored = rows.chunks(shape.row()).skip(options.lead);
            terms +=
                scored.flat_map(|row| &row[shape.inputs..]).filter(|own| !own.is_nan()).count();
        }
        if terms == 0 {
            return Err(Error::NoRows);
        }
        freedoms.resize(parameters.len(), Freedom::STATE);
        let gram = Gram::new(free.len() + options.states + 1);
        let (derivatives, jacobian) =
            (zeros(shape.signals() * gram.width), zeros(BLOCK * shape.outputs * gram.width));
        let (terms, error, noise) = (terms as f64, 0.0, 0.0);
        let loss = Self {
            network,
            records,
            options,
            freedoms,
            free,
            terms,
            error,
            noise,
            gram,
            derivatives,
            jacobian,
        };
        Ok((loss, parameters))
    }

    fn place(&mut self, parameters: &[f64]) {
        let (weights, states) = parameters.split_at(self.free.len());
        for ((&at, own), Freedom { scale, bounds, .. }) in
            self.free.iter().zip(weights).zip(&self.freedoms)
        {
            self.network.weights[at] = (own * scale).clamp(bounds[0], bounds[1]);
        }
        let starts = self.records.iter_mut().flat_map(|own| &mut own.start[..self.options.states]);
        starts.zip(states).for_each(|(to, from)| *to = *from);
    }

    fn penalised(&mut self, squares: f64, parameters: &[f64]) -> f64 {
        self.error = if squares.is_nan() { f64::INFINITY } else { squares / self.terms };
        let sizes = parameters.iter().zip(&self.freedoms).map(|(own, how)| how.penalty * own * own);
        self.error + self.noise * sizes.sum::<f64>() / self.terms
    }

    fn is_too_unstable(&self) -> bool {
        let Some(limit) = self.options.growth else { return false };
        let count = self.options.states;
        let mut power = Mat::<f64>::zeros(count, count);
        for (unit, sources, weights) in self.network.units() {
            for (&source, weight) in sources.iter().zip(weights) {
                if let Next(state) = unit
                    && state.max(source) < count
                {
                    power[(state, source)] += weight;
                }
            }
        }
        let longest = self.records.iter().map(|own| own.rows.len()).max().unwrap_or(0);
        for _ in 0..(longest / self.network.shape.row()).max(1).ilog2() {
            power = &power * &power;
            if power.norm_max() < 1e-6 {
                return false;
            }
        }
        let (once, twice) = (power.norm_l2(), (&power * &power).norm_l2());
        !twice.is_finite() || twice > limit * once
    }

    /// A record's leading rows and then its scored ones, each with whether they correct the state.
    fn parts(&self, record: usize) -> [(&'r [f64], bool); 2] {
        let rows = self.records[record].rows;
        let (lead, rest) =
            rows.split_at(rows.len().min(self.options.lead * self.network.shape.row()));
        [(lead, true), (rest, self.options.corrects)]
    }

    /// One for each unit, but for states that only delay an input, which no parameter changes.
    fn chains(&self) -> Vec<Chain> {
        let (shape, mut links) = (self.network.shape, self.options.freedoms.iter());
        let mut is_given = vec![false; shape.signals()];
        is_given[shape.place(Input(0))..=shape.place(One)].fill(true);
        for (unit, sources, _) in self.network.units() {
            let free = links.by_ref().take(sources.len()).flatten().count();
            if let Next(state) = unit
                && state >= self.options.states
            {
                is_given[state] = free == 0 && sources.iter().all(|&own| is_given[own]);
            }
        }
        let (mut links, mut columns) = (self.options.freedoms.iter(), 0..);
        let chain = |(unit, sources, weights): (_, &[usize], &[f64])| {
            let pairs = sources.iter().zip(weights).filter(|own| !is_given[*own.0]);
            let free = sources.iter().zip(links.by_ref()).filter(|own| own.1.is_some());
            let chain = Chain {
                place: shape.place(unit),
                inherited: pairs
                    .map(|(source, &weight)| (source * self.gram.width, weight))
                    .collect(),
                direct: free.map(|own| *own.0).zip(columns.by_ref()).collect(),
            };
            (!matches!(unit, Next(state) if is_given[state])).then_some(chain)
        };
        self.network.units().filter_map(chain).collect()
    }

    /// Leaves one record's JᵀJ in `gram`, with Jᵀr and rᵀr in its last row.
    fn sum_record(&mut self, record: usize, chains: &[Chain]) {
        let (shape, width) = (self.network.shape, self.gram.width);
        let mut state = self.records[record].start.clone();
        self.gram.clear();
        self.derivatives.fill(0.0);
        (0..self.options.states)
            .for_each(|at| self.derivatives[at * width + self.free.len() + at] = 1.0);
        for (is_scored, (rows, corrects)) in [false, true].into_iter().zip(self.parts(record)) {
            self.derivatives[shape.place(Innovation(0)) * width..shape.place(Next(0)) * width]
                .fill(0.0);
            for rows in rows.chunks(BLOCK * shape.row()) {
                let (network, state) = (&*self.network, &mut state[..]);
                let (derivatives, jacobian) = (&mut self.derivatives[..], &mut self.jacobian[..]);
                let written = Isa::best().run(Sensitivities {
                    network,
                    chains,
                    rows,
                    state,
                    corrects,
                    width,
                    derivatives,
                    jacobian,
                });
                self.gram.add(&self.jacobian[..usize::from(is_scored) * written * width]);
            }
        }
    }
}

impl Objective for RunLoss<'_, '_> {
    fn loss(&mut self, parameters: &[f64]) -> Result<f64, Interrupted> {
        self.place(parameters);
        if self.is_too_unstable() {
            return Ok(self.penalised(f64::INFINITY, parameters));
        }
        let (shape, mut squares) = (self.network.shape, 0.0);
        for record in 0..self.records.len() {
            let mut memory = [&self.records[record].start[..], &[0.0]].concat();
            let [_, (rows, said)] = self.parts(record).map(|(rows, corrects)| {
                let first = shape.place(Output(0));
                (rows, self.network.watch(rows, &mut memory, corrects, first, shape.outputs))
            });
            let measured = rows.chunks(shape.row()).flat_map(|row| &row[shape.inputs..]);
            let pairs = measured.zip(said.map_err(|_| Interrupted)?).filter(|own| !own.0.is_nan());
            squares += pairs.map(|(measured, said)| (measured - said).powi(2)).sum::<f64>();
        }
        Ok(self.penalised(squares, parameters))
    }

    fn loss_and_gradient(
        &mut self,
        parameters: &[f64],
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted> {
        let mut curvature = Mat::zeros(parameters.len(), parameters.len());
        self.normal_equations(parameters, Precision::Double, &mut curvature, gradient)
    }
}

impl GaussNewton for RunLoss<'_, '_> {
    fn normal_equations(
        &mut self,
        parameters: &[f64],
        _: Precision,
        curvature: &mut Mat<f64>,
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted> {
        self.place(parameters);
        curvature.fill(0.0);
        gradient.fill(0.0);
        let (chains, last, mut squares) = (self.chains(), self.gram.width - 1, 0.0);
        let (weights, states) = (self.free.len(), self.options.states);
        for record in 0..self.records.len() {
            self.sum_record(record, &chains);
            squares += self.gram.get(last, last);
            let place = |at: usize| if at < weights { at } else { at + record * states };
            for row in 0..weights + states {
                let scale = self.freedoms[place(row)].scale;
                gradient[place(row)] += scale * self.gram.get(last, row);
                for column in 0..=row {
                    curvature[(place(row), place(column))] +=
                        scale * self.freedoms[place(column)].scale * self.gram.get(row, column);
                }
            }
        }
        self.noise = squares / self.terms;
        for (at, &Freedom { scale, penalty, bounds }) in self.freedoms.iter().enumerate() {
            gradient[at] =
                2.0 * (gradient[at] + penalty * self.noise * parameters[at]) / self.terms;
            curvature[(at, at)] += penalty * self.noise;
            // A weight that presses against a bound stays out of the step.
            let is_least = parameters[at] <= bounds[0] / scale && gradient[at] > 0.0;
            if is_least || parameters[at] >= bounds[1] / scale && gradient[at] < 0.0 {
                (gradient[at], curvature[(at, at)]) = (0.0, 1e30);
            }
        }
        Ok(self.penalised(squares, parameters))
    }

    fn terms(&self) -> f64 {
        self.terms
    }
}
