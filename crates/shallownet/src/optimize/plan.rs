//! One search, from what the user asked to the settings that answer it.

use super::conditions::{Condition, scale};
use super::formula::{Formula, Operator};
use super::parse::{Names, formula_of};
use super::solver::{Constraint, Point, Solver};
use super::space::{self, Axis, squared_distance};
use super::surface::Surface;
use super::{Goal, Search};
use crate::model::{Output, Tie};
use crate::statistics::quasi_random;
use crate::wording::rounded;
use crate::{Error, Message, Model, ModelKind, Setting, message};

const POOL: usize = 2048;
const MOST_FREE_NUMBERS: usize = 100;
/// The least distance between alternatives, and between experiments, in ranges.
const SPACING: f64 = 0.2;
const EXPERIMENT_SPACING: f64 = 0.1;

pub(super) struct Plan<'a> {
    pub search: &'a Search,
    pub surface: Surface<'a>,
    pub axes: Vec<Axis>,
    pub goal: Formula,
    /// How much the goal varies over the search.
    pub scale: f64,
    /// The output that the goal is, if it is no more than that.
    pub output: Option<Output>,
    pub conditions: Vec<Condition>,
    /// The values at settings from all over the search.
    pool: Vec<Vec<f64>>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        model: &'a Model,
        search: &'a Search,
        notes: &mut Vec<Message>,
    ) -> Result<Self, Error> {
        let (names, summary) = (Names::of(model), model.summary.as_ref());
        let (output, goal) = goal(model, &names, search.goal.text().trim())?;
        let (axes, required) = space::axes(model, search, notes)?;
        let free = axes.iter().filter(|own| own.width() > 0.0).count();
        if free > MOST_FREE_NUMBERS {
            return Err(message!(
                "{free} numbers are free, and the limit is {MOST_FREE_NUMBERS}; hold some with {}",
                Setting::Fix
            )
            .into());
        }
        let posterior = summary.and_then(|own| own.posterior.as_ref()).filter(|_| search.explore);
        if search.explore && posterior.is_none() {
            return Err(message!(
                "{} needs to know where the model is unsure, which only {} keeps, for up to 100 features and 16 outputs",
                Setting::Explore.turned(true),
                Setting::Model.is(ModelKind::Auto)
            )
            .into());
        }
        let footprint = model.footprint.as_ref().filter(|_| !search.extrapolate && !search.explore);
        let surface = Surface::new(model, footprint, posterior);
        let mut conditions = Vec::new();
        for text in required {
            conditions.extend(Condition::required(text, &names)?);
        }
        let relations =
            summary.iter().flat_map(|own| &own.relations).filter(|_| !search.extrapolate);
        conditions.extend(relations.filter_map(|own| Condition::of_relation(own, model, &axes)));
        // An experiment may try a category with new numbers, as it may leave the footprint.
        let binds = |own: &&Tie| {
            !search.extrapolate && (!search.explore || !axes[own.of].choices.is_empty())
        };
        let ties = summary.iter().flat_map(|own| &own.ties).filter(binds);
        conditions.extend(ties.flat_map(|own| Condition::of_tie(own, model, &axes)));
        conditions.extend(footprint.map(|_| Condition::within_footprint(&surface)));
        let mut plan =
            Self { search, surface, axes, goal, scale: 1.0, output, conditions, pool: Vec::new() };
        plan.fill_pool()?;
        if !plan.pool.iter().any(|own| plan.goal.value(own).is_finite()) {
            let text = search.goal.text();
            return Err(message!("{text:?} has no value at any setting; check the formula").into());
        }
        Ok(plan)
    }

    /// Half of the settings are spread evenly, and half as the training rows were.
    fn fill_pool(&mut self) -> Result<(), Error> {
        let (axes, summary) = (&self.axes, self.surface.model.summary.as_ref());
        let cell = |row: usize, at: usize| {
            let (axis, share) = (&axes[at], quasi_random(row, at));
            let typical =
                summary.filter(|_| row >= POOL / 2).map(|own| own.marginals[at].at(share));
            let is_allowed = |own: &f64| {
                axis.choices.contains(own) || axis.choices.is_empty() && axis.hold(*own) == *own
            };
            typical.filter(is_allowed).unwrap_or(axis.at(share))
        };
        let row = |row| Vec::from_iter((0..axes.len()).map(|at| cell(row, at)));
        let mut settings: Vec<Vec<f64>> = (0..POOL).map(row).collect();
        let everywhere = self.surface.values(&settings[..POOL / 8])?;
        self.conditions.iter_mut().for_each(|own| own.scale = scale(&own.formula, &everywhere));
        let plain =
            Vec::from_iter(self.conditions.iter().filter(|own| own.is_of_inputs(axes.len())));
        for cells in &mut settings {
            for condition in plain.repeat(4) {
                if condition.excess(cells) > 1e-9 * condition.scale {
                    condition.pull(cells, axes);
                }
            }
            let whole = cells.iter_mut().zip(axes).filter(|own| own.1.is_whole);
            whole.for_each(|(cell, _)| *cell = cell.round() + 0.0);
        }
        self.pool = self.surface.values(&settings)?;
        self.scale = scale(&self.goal, &self.pool);
        Ok(())
    }

    /// What is made small for `goal`, in its deviations.
    pub(super) fn cost(&self, goal: Formula) -> Formula {
        match self.search.goal {
            Goal::Minimize(_) => goal.then(Operator::Divide, self.scale),
            Goal::Maximize(_) => goal.then(Operator::Divide, -self.scale),
            Goal::Aim(_, value) => {
                let miss = goal.then(Operator::Subtract, value).then(Operator::Divide, self.scale);
                // It is a parabola near the aim, and no steeper than a line far from it.
                miss.then(Operator::Power, 2.0).then(Operator::Add, 1.0).then(Operator::Power, 0.5)
            }
        }
    }

    fn solver<'b>(
        &'b self,
        cost: Formula,
        conditions: impl IntoIterator<Item = &'b Condition>,
    ) -> Solver<'b> {
        let constraints = conditions.into_iter().flat_map(|own| own.constraints(self.axes.len()));
        Solver {
            surface: &self.surface,
            axes: &self.axes,
            cost,
            constraints: constraints.collect(),
        }
    }

    /// The values at up to `count` settings, each the best that keeps its distance from those before.
    /// Experiments are each the best for another draw of what may be true (Thompson 1933).
    pub(super) fn settings(&self, count: usize) -> Result<Vec<Vec<f64>>, Error> {
        let spacing = if self.search.explore { EXPERIMENT_SPACING } else { SPACING };
        let (mut pool, mut found) = (self.pool.clone(), Vec::<Vec<f64>>::new());
        while found.len() < count {
            let mut solver = self
                .solver(self.cost(self.surface.drawn(&self.goal, found.len())), &self.conditions);
            solver.constraints.extend(found.iter().map(|earlier| {
                let distance =
                    squared_distance(&self.axes, earlier).then(Operator::Divide, spacing.powi(2));
                Constraint {
                    excess: Formula::from(1.0).then(Operator::Subtract, distance),
                    slack: 1e-4,
                }
            }));
            let best = solver.solve(&mut pool, if found.is_empty() { 16 } else { 5 })?;
            match (best.breach > 0.0, found.is_empty()) {
                (false, _) => found.push(best.values),
                (true, false) => break,
                // A goal can lead away from a narrow region that is found with none.
                (true, true) => {
                    let met = self.nearest(&Vec::from_iter(&self.conditions))?;
                    if met.breach > 0.0 {
                        return Err(self.conflict()?.into());
                    }
                    found.push(solver.solve(&mut vec![met.values], 1)?.values);
                }
            }
        }
        Ok(found)
    }

    /// A setting that meets `conditions`, or else comes near to.
    fn nearest(&self, conditions: &[&Condition]) -> Result<Point, Error> {
        let solver = self.solver(0.0.into(), conditions.iter().copied());
        let [only] = &solver.constraints[..] else {
            return solver.solve(&mut self.pool.clone(), 8);
        };
        // Making a lone excess small finds how near one can come.
        let best = self.solver(only.excess.clone(), []).solve(&mut self.pool.clone(), 8)?;
        Ok(Point { breach: (best.cost - only.slack).max(best.breach), ..best })
    }

    /// Names conditions that cannot be met together, though they could without any one of them.
    fn conflict(&self) -> Result<Message, Error> {
        let mut needed = Vec::from_iter(&self.conditions);
        for at in (0..needed.len()).rev() {
            let others = [&needed[..at], &needed[at + 1..]].concat();
            if !others.is_empty() && self.nearest(&others)?.breach > 0.0 {
                needed = others;
            }
        }
        let names = |is_evidence: bool| {
            let mut own = Vec::from_iter(
                needed.iter().filter(|own| own.is_evidence == is_evidence).map(|own| &own.name[..]),
            );
            own.dedup();
            own.join(" and ")
        };
        let (required, evidence) = (names(false), names(true));
        let given = self.surface.model.encoder.inputs.iter().zip(&self.axes);
        let given =
            given.filter(|own| own.1.is_given.contains(&true)).map(|(input, axis)| {
                match (&input.name, axis.ends.map(|end| space::label(input, end))) {
                    (name, [low, high]) if low == high => format!("{name} = {low}"),
                    (name, [low, high]) => format!("{name} from {low} to {high}"),
                }
            });
        let given = Vec::from_iter(given).join(", ");
        let with = if given.is_empty() { given } else { format!(" with {given}") };
        let extrapolate = Setting::Extrapolate.turned(true);
        Ok(match needed[..] {
            _ if required.is_empty() => message!(
                "no setting{with} keeps to {evidence}; change that, or leave the evidence with {}",
                extrapolate
            ),
            _ if !evidence.is_empty() => message!(
                "no setting{with} meets {required} and keeps to {evidence}; loosen that, or leave the evidence with {}",
                extrapolate
            ),
            [only] => {
                let miss = only.excess(&self.nearest(&needed)?.values);
                let by = if miss > 0.0 {
                    format!(", and the nearest misses by {}", rounded(miss, 3))
                } else {
                    String::new()
                };
                message!(
                    "no setting{with} meets {required} within the inputs' ranges{by}; loosen it, or widen {}",
                    Setting::Range
                )
            }
            _ => message!("no setting{with} meets {required} together; loosen one"),
        })
    }
}

/// An output's own name comes first, since a class may be spelt like a number or an input.
fn goal(model: &Model, names: &Names, text: &str) -> Result<(Option<Output>, Formula), Error> {
    let outputs = model.named_outputs();
    if let Ok(output) = Output::find(&outputs, text) {
        return Ok((Some(output.clone()), formula_of(output, model)));
    } else if let (Some(classes), [column]) = (model.target.classes(), &model.target.columns()[..])
        && text.split('=').next().is_some_and(|own| own.trim().eq_ignore_ascii_case(column))
    {
        let (example, classes) = (
            format!("{column}={}", classes[model.usual_output()]),
            crate::wording::quoted(classes),
        );
        return Err(message!(
            "{column:?} holds the classes {classes}; name one of them, as in {example:?}"
        )
        .into());
    }
    let formula = names.formula(text)?;
    if formula.variables().next().is_none() {
        return Err(message!("the goal {text:?} names no target or input").into());
    }
    Ok((None, formula))
}
