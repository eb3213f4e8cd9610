//! Exponential smoothing with a trend, seasons and inputs, in innovations form (Hyndman et al. 2008).

use std::f64::consts::TAU;

use shallownet_core::dynamics::Freedom;
use shallownet_core::dynamics::Signal::{Innovation, Next, One, Output, State};

use super::draft::{Draft, FREE};
use super::view::View;

/// The most rows in a season.
pub(crate) const LONGEST_SEASON: usize = 400;
/// Up to so many states, each row of a season has one. A longer season is a sum of waves.
pub(super) const MOST_SEASON_STATES: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Trend {
    None,
    /// A fixed rise at each step.
    Steady,
    /// A rise that is learnt as it goes, and fades.
    Damped,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Smoothing {
    pub trend: Trend,
    /// The rows in each.
    pub seasons: Vec<f64>,
    /// Whether part of each surprise lingers, and dies away.
    pub lingers: bool,
}

fn within(low: f64, high: f64) -> Option<Freedom> {
    Some(Freedom { bounds: [low, high], ..Freedom::FULL })
}

impl Smoothing {
    /// Also gives each state's variance before the first row.
    pub(super) fn draft(&self, view: &View) -> (Draft, Vec<f64>) {
        let (mut draft, mut doubts) = (Draft::new(view), Vec::new());
        for at in 0..view.outputs {
            let (output, surprise, level) = (Output(at), Innovation(at), draft.add_states(1));
            let fading = |draft: &mut Draft, [keeps, gains]: [(f64, Option<Freedom>); 2]| {
                let own = draft.add_states(1);
                draft.link(output, State(own), 1.0, None);
                draft.link(Next(own), State(own), keeps.0, keeps.1);
                draft.link(Next(own), surprise, gains.0, gains.1);
                State(own)
            };
            draft.link(output, State(level), 1.0, None);
            draft.link(Next(level), State(level), 1.0, None);
            // On a short record, a level that never moves often fits best and forecasts worst.
            draft.link(Next(level), surprise, 0.3, within(0.2, 1.0));
            doubts.push(25.0);
            match self.trend {
                Trend::None => {}
                Trend::Steady => draft.link(Next(level), One, 0.0, FREE),
                Trend::Damped => {
                    let rise =
                        fading(&mut draft, [(0.95, within(0.8, 0.98)), (0.02, within(0.0, 0.3))]);
                    draft.link(Next(level), rise, 1.0, None);
                    doubts.push(0.01);
                }
            }
            if self.lingers {
                fading(&mut draft, [(0.5, within(-0.5, 0.95)), (0.1, within(-0.5, 1.0))]);
                doubts.push(0.0);
            }
            for &rows in &self.seasons {
                season(&mut draft, at, rows, &self.seasons);
            }
            doubts.resize(draft.shape.states, 1.0);
        }
        draft.fitted = draft.shape.states;
        for input in 0..view.inputs {
            for from in draft.delayed(input, 0..2) {
                let freedom = Some(Freedom { penalty: 2.0, ..Freedom::FULL });
                (0..view.outputs).for_each(|at| draft.link(Output(at), from, 0.0, freedom));
            }
        }
        doubts.resize(draft.shape.states, 0.0);
        (draft, doubts)
    }
}

fn season(draft: &mut Draft, output: usize, rows: f64, all: &[f64]) {
    if rows.fract() == 0.0
        && rows == all[0]
        && rows as usize * draft.shape.outputs <= MOST_SEASON_STATES
    {
        let first = draft.add_line(rows as usize);
        let due = State(first + rows as usize - 1);
        draft.link(Output(output), due, 1.0, None);
        draft.link(Next(first), due, 1.0, None);
        return draft.link(Next(first), Innovation(output), 0.1, within(0.0, 0.8));
    }
    for wave in (1..=6).map(f64::from).filter(|wave| 2.0 * wave < rows) {
        let ((sine, cosine), own) = ((TAU * wave / rows).sin_cos(), draft.add_states(2));
        draft.link(Output(output), State(own), 1.0, None);
        for (to, from, weight) in [(0, 0, cosine), (0, 1, sine), (1, 0, -sine), (1, 1, cosine)] {
            draft.link(Next(own + to), State(own + from), weight, None);
        }
    }
}
