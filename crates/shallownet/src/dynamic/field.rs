//! Which candidates enter a race.

use super::Plan;
use super::candidates::{Candidate, Structure};
use super::dead_time::dead_times;
use super::linear::{Lags, choose_lags, rates, swing};
use super::series::Series;
use super::smoothing::{Smoothing, Trend};
use super::state_space::Form;
use super::view::View;
use crate::DynamicMethod;

const UNITS: usize = 8;
/// Errors of a free run follow one another, and so count for less than their number.
const PENALTIES: [f64; 2] = [12.0, 60.0];
/// Where the outputs take more rows than this to change, the penalties grow in proportion.
const USUAL_SWING: f64 = 25.0;
/// The most earlier outputs that a linear model and a network see, seasons aside.
const MOST_LINEAR_LAGS: usize = 30;
const MOST_NETWORK_LAGS: usize = 8;
/// Below this, a network would forecast no better than a line, whatever a few held-out rows say.
const FEWEST_FORECAST_ROWS: usize = 200;

/// The linear candidates, and the networks that may grow from them.
pub(super) struct Field {
    /// The first is the baseline.
    pub linear: Vec<Candidate>,
    /// For each input, in rows.
    pub dead_times: Vec<usize>,
    /// The lags of a NARX network.
    lags: Lags,
    method: DynamicMethod,
    has_networks: bool,
    /// How many of its rows tell as much as one of a usual record.
    oversampling: f64,
}

impl Field {
    /// `views` are the plain one, and perhaps that in logarithms.
    pub(super) fn new(
        series: &Series,
        views: &[View],
        plan: &Plan,
        method: &DynamicMethod,
        delays: usize,
    ) -> Self {
        let (view, records) = (&views[0], &series.records[..]);
        let dead = dead_times(view, records);
        let most =
            plan.seasons.first().map_or(0, |&rows| 2 * rows as usize + 2).max(MOST_LINEAR_LAGS);
        let mut lags = choose_lags(view, records, &dead, MOST_NETWORK_LAGS);
        let mut linear = Vec::new();
        let mut enter = |structure, in_logarithms| {
            let candidate = Candidate::linear(structure, in_logarithms);
            if !linear.contains(&candidate) {
                linear.push(candidate);
            }
        };
        enter(Structure::Arx(choose_lags(view, records, &dead, most)), false);
        let mut orders = Vec::from_iter(view.outputs..view.outputs + 5);
        match method {
            DynamicMethod::Narx(own) => {
                lags.feedback = own.feedback.unwrap_or(lags.feedback);
                lags.inputs.iter_mut().filter(|_| delays > 0).for_each(|own| *own = 0..delays + 1);
                orders.clear();
            }
            DynamicMethod::StateSpace(own) => orders = own.states.map_or(orders, |own| vec![own]),
            DynamicMethod::Auto(_) if view.inputs == 0 => orders.clear(),
            DynamicMethod::Auto(_) => {}
        }
        enter(Structure::Arx(lags.clone()), false);
        let rates = rates(view, records).filter(|_| view.inputs > 0);
        for (at, order) in orders.iter().copied().enumerate() {
            for dead_times in [dead.clone(), vec![0; dead.len()]] {
                enter(
                    Structure::StateSpace { order, form: Form { dead_times, rates: None } },
                    false,
                );
            }
            // The levels are states too, which a named order would not count.
            if rates.is_some() && at < 2 && orders.len() > 1 {
                let dead_times = dead.iter().map(|own| own.saturating_sub(1)).collect();
                enter(
                    Structure::StateSpace {
                        order,
                        form: Form { dead_times, rates: rates.clone() },
                    },
                    false,
                );
            }
        }
        if plan.forecasts && matches!(method, DynamicMethod::Auto(_)) {
            // A season that was only guessed from the calendar may prove not to be there.
            for (in_logarithms, view) in [false, true].into_iter().zip(views) {
                enter(Structure::Arx(choose_lags(view, records, &dead, most)), in_logarithms);
                for seasons in (0..=plan.seasons.len()).map(|count| &plan.seasons[..count]) {
                    for trend in [Trend::None, Trend::Steady, Trend::Damped] {
                        for lingers in [false, true] {
                            let seasons = seasons.to_vec();
                            enter(
                                Structure::Smoothing(Smoothing { trend, seasons, lingers }),
                                in_logarithms,
                            );
                        }
                    }
                }
            }
        }
        let has_networks = !plan.forecasts || series.rows() >= FEWEST_FORECAST_ROWS;
        let oversampling = (swing(view, records) / USUAL_SWING).max(1.0);
        Self { linear, dead_times: dead, lags, method: method.clone(), has_networks, oversampling }
    }

    /// The most rows that a candidate's delay lines hold, the baseline's aside.
    pub(super) fn lead(&self) -> usize {
        self.lags.inputs.iter().map(|own| own.end).fold(self.lags.feedback, usize::max)
    }

    /// The networks, each with the place of its linear part. `losses` are those of the linear candidates.
    pub(super) fn networks(&self, losses: &[f64]) -> Vec<(usize, Candidate)> {
        let network = |at: usize, hidden: usize, penalty: f64| {
            (at, Candidate { hidden, penalty, ..self.linear[at].clone() })
        };
        let narx =
            self.linear.iter().position(|own| own.structure == Structure::Arx(self.lags.clone()));
        let spaces =
            self.linear.iter().zip(losses).enumerate().filter_map(|(at, (own, &loss))| match &own
                .structure
            {
                // A further state must earn its place.
                Structure::StateSpace { order, form } if loss.is_finite() => {
                    Some((at, *order, form, loss + 0.1 * *order as f64))
                }
                _ => None,
            });
        let [plain, integrating] = [false, true].map(|integrates| {
            spaces
                .clone()
                .filter(|own| own.2.rates.is_some() == integrates)
                .min_by(|a, b| a.3.total_cmp(&b.3))
        });
        let mut leaders = Vec::from_iter(plain.into_iter().chain(integrating));
        leaders.sort_by(|a, b| a.3.total_cmp(&b.3));
        let best = leaders.first().copied();
        leaders.retain(|own| best.is_some_and(|best| own.3 < best.3 + 1.0));
        let lowest = spaces.clone().map(|own| own.1).min().unwrap_or(0);
        // A linear model spends spare states on what is not linear, and a network would keep that
        // habit. So one of a higher order grows from the best.
        let near = |hidden: usize, penalty: f64| {
            let mut all = Vec::new();
            for &(at, order, form, _) in &leaders {
                let first = if form.rates.is_some() {
                    lowest
                } else {
                    order.saturating_sub(2).max(lowest + 1)
                };
                for order in first..first + if form.rates.is_some() { 2 } else { 3 } {
                    let own =
                        spaces.clone().find(|own| own.1 == order && own.2 == form && own.0 < at);
                    let structure = Structure::StateSpace { order, form: form.clone() };
                    let part = own.map_or(at, |own| own.0);
                    all.push((
                        part,
                        Candidate { structure, hidden, penalty, in_logarithms: false },
                    ));
                }
            }
            // One whose own linear part failed cannot grow from a larger.
            all.retain(|(part, own)| own.order() >= self.linear[*part].order());
            all
        };
        let units = |hidden: &Option<Vec<usize>>| hidden.as_ref().map_or(UNITS, |own| own[0]);
        let penalties = PENALTIES.map(|own| own * self.oversampling).into_iter();
        let one = |part: Option<usize>, hidden: usize| {
            let each = penalties.clone().take(if hidden > 0 { usize::MAX } else { 1 });
            each.filter_map(|penalty| Some(network(part?, hidden, penalty))).collect()
        };
        let several =
            |hidden| Vec::from_iter(penalties.clone().flat_map(|penalty| near(hidden, penalty)));
        match &self.method {
            DynamicMethod::Narx(own) => one(narx, units(&own.hidden)),
            DynamicMethod::StateSpace(own) if own.states.is_some() || units(&own.hidden) == 0 => {
                one(best.map(|best| best.0), units(&own.hidden))
            }
            DynamicMethod::StateSpace(own) => several(units(&own.hidden)),
            DynamicMethod::Auto(_) if !self.has_networks => Vec::new(),
            DynamicMethod::Auto(_) => [several(UNITS), one(narx, UNITS)].concat(),
        }
    }
}
