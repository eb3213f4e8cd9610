//! Which rows must be held out for a score to foretell the error on the rows that come later.
//! docs/validation.md gives the rules in words.

mod experiments;
mod folds;
mod held_out;
mod timeline;

pub(crate) use folds::{Fold, Splitter, sample};
pub(crate) use held_out::{Baselines, HeldOut, test_rows};

use std::collections::HashSet;

use shallownet_core::Seed;

use crate::encoder::Truth;
use crate::problem::{Cells, Problem};
use crate::wording::count;
use crate::{Error, Message, Recipe, RowOrder, Setting, Task, message};
use experiments::{Experiments, firsts, numbered, sizes};
use timeline::{Sequence, Sign, Timeline, screen_clocks};

/// With fewer distinct rows than this, a held-out score would be mostly luck.
const FEWEST_ROWS: usize = 8;
const FEWEST_EXPERIMENTS: usize = 4;
/// Inputs that come up more often than this, all through a log, will come up again.
const MOST_REPEATS: usize = 12;
/// The stretches of a log's held-out rows that count as independent.
const STRETCHES: usize = 10;

/// How rows are held out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scheme {
    Shuffled,
    Grouped,
    Ordered,
    /// The user's own rows, in two halves, so that what is chosen on one is scored on the other.
    OwnRows,
    NotAsked,
    TooFewRows,
    TruthTable,
}

/// What a table's rows show of how they depend on one another.
pub(crate) struct Plan {
    pub scheme: Scheme,
    /// For each row, the first of those that it must stay with. Empty if no row is held out.
    pub units: Vec<usize>,
    timeline: Option<Timeline>,
    /// Whether a log's error grows with the time since its training rows.
    drifts: bool,
    /// While the rows may still prove to be a log, what their order shows.
    sequence: Option<Sequence>,
}

impl Plan {
    /// It may take a clock from the problem's inputs.
    pub(crate) fn new(problem: &mut Problem, recipe: &Recipe) -> Result<Self, Error> {
        let mut plan = Self {
            scheme: Scheme::NotAsked,
            units: Vec::new(),
            timeline: None,
            drifts: false,
            sequence: None,
        };
        if problem.table_rows.len() > problem.trained {
            return Ok(Self { scheme: Scheme::OwnRows, ..plan });
        }
        let is_given = recipe.order == RowOrder::InTime || recipe.delays > 0;
        let may_be_log = !is_given && recipe.order == RowOrder::Guessed && problem.groups.is_none();
        if is_given {
            plan.timeline = Some(Timeline::of_rows(problem, Sign::Given));
        } else if may_be_log {
            plan.timeline = Timeline::by_clock(problem)?;
        }
        // With no folds, only a model that chooses its own shape asks what kind of table this is.
        let chooses = recipe.model.training().is_none();
        if recipe.validation.folds() > 0 || chooses && problem.trained <= 1 << 16 {
            plan.study(problem, recipe, may_be_log)?;
        }
        if may_be_log || is_given {
            plan.mind_the_time(problem, recipe)?;
        }
        Ok(plan)
    }

    fn mind_the_time(&mut self, problem: &mut Problem, recipe: &Recipe) -> Result<(), Error> {
        // A single layer cannot learn a clock by heart, and is expected to weigh every column.
        if !recipe.model.kind().is_single_layer() && recipe.start.is_none() {
            screen_clocks(problem, self.timeline.as_ref())?;
        }
        if let (Scheme::Ordered, Some(timeline)) = (self.scheme, &self.timeline) {
            self.drifts = timeline.drifts(problem)?;
        }
        Ok(())
    }

    fn study(&mut self, problem: &Problem, recipe: &Recipe, may_be_log: bool) -> Result<(), Error> {
        let clock = match &self.timeline {
            Some(Timeline { sign: Sign::Clock(name), .. }) => Some(name),
            Some(_) => problem.clocks.first().map(|clock| &clock.name),
            None => None,
        };
        let cells = match clock.filter(|_| problem.encoder.inputs.len() > 1) {
            Some(clock) => Cells::without(problem, clock),
            None => Cells::all(problem),
        };
        let found = Experiments::of(problem, &cells, Seed(recipe.seed).child(6));
        self.units = problem.groups.as_deref().map_or(found.units, numbered);
        if problem.groups.is_none() {
            self.part_whole_classes(problem);
        }
        if may_be_log && self.timeline.is_none() {
            self.sequence = Sequence::of(problem, &self.units);
            if self.sequence.as_ref().map_or(Ok(false), |own| own.is_log(problem))? {
                self.timeline = Some(Timeline::of_rows(problem, Sign::Neighbours));
            }
        }
        if self.timeline.is_some() && problem.groups.is_none() {
            self.part_what_recurs(found.repeat_by_chance || recipe.delays > 0);
        }

        let units = firsts(&self.units).len();
        let classes = problem.target.classes().map_or(0, <[String]>::len);
        let distinct = distinct_rows(problem, &self.units, found.distinct);
        self.scheme = if problem.groups.is_some() && recipe.validation.folds() > 0 {
            if units < 2 {
                let fault = message!(
                    "{} finds only one group, so none can be held out; choose another column",
                    Setting::Group
                );
                return Err(fault.into());
            }
            Scheme::Grouped
        } else if self.timeline.is_none() && is_whole_truth_table(problem, found.distinct) {
            Scheme::TruthTable
        } else if units < FEWEST_EXPERIMENTS || distinct < FEWEST_ROWS || 2 * units < 3 * classes {
            Scheme::TooFewRows
        } else if recipe.validation.folds() == 0 {
            Scheme::NotAsked
        } else {
            Scheme::Shuffled
        };
        if let (Scheme::Grouped | Scheme::Shuffled, Some(timeline)) =
            (self.scheme, &mut self.timeline)
        {
            timeline.let_every_class_be_learnt(problem);
            self.scheme = Scheme::Ordered;
        }
        Ok(())
    }

    /// A class whose rows are all alike is a state that recurs, such as a machine at rest, and so is
    /// any heap of rows that dwarfs the others.
    fn part_whole_classes(&mut self, problem: &Problem) {
        let sizes = sizes(&self.units);
        let units = sizes.iter().filter(|&&size| size > 0).count();
        let dwarfs =
            |size: &usize| 10 * size >= problem.trained && size * units >= 10 * problem.trained;
        let mut is_state: Vec<bool> = sizes.iter().map(dwarfs).collect();
        if let Truth::Classes { codes, labels } = &problem.truth {
            let mut totals = vec![0; labels.len()];
            codes.iter().for_each(|&code| totals[code as usize] += 1);
            let mut pairs: Vec<_> =
                self.units.iter().zip(codes).filter(|own| sizes[*own.0] > 1).collect();
            pairs.sort_unstable();
            for alike in pairs.chunk_by(|a, b| a == b) {
                is_state[*alike[0].0] |= 3 * alike.len() > 2 * totals[*alike[0].1 as usize];
            }
        }
        self.part(&is_state);
    }

    /// In a log, later rows repeat what has often come up before. Only true repeats stay together,
    /// and if those leave too little that is new, the rows are rounds of one design and no log.
    fn part_what_recurs(&mut self, everything: bool) {
        let (sizes, mut last) = (sizes(&self.units), vec![0; self.units.len()]);
        self.units.iter().enumerate().for_each(|(row, &unit)| last[unit] = row);
        let recurs = |unit: usize| {
            everything || sizes[unit] > MOST_REPEATS && last[unit] > unit + 3 * sizes[unit]
        };
        let whole = self.units.clone();
        self.part(&(0..sizes.len()).map(recurs).collect::<Vec<_>>());

        let Some(timeline) = &self.timeline else { return };
        let order = timeline.in_order((0..sizes.len()).collect());
        let (past, later) = order.split_at(order.len() / 2);
        let known: HashSet<usize> = past.iter().map(|&row| self.units[row]).collect();
        let new = later.iter().filter(|&&row| !known.contains(&self.units[row])).count();
        if new < later.len() / if timeline.sign == Sign::Neighbours { 2 } else { 4 } {
            match timeline.sign {
                Sign::Given => self.part(&vec![true; sizes.len()]),
                _ => (self.units, self.timeline, self.sequence) = (whole, None, None),
            }
        }
    }

    /// Lets each row of the marked units stand alone.
    fn part(&mut self, is_marked: &[bool]) {
        let marked = self.units.iter_mut().enumerate().filter(|(_, unit)| is_marked[**unit]);
        marked.for_each(|(row, unit)| *unit = row);
    }

    /// Takes the rows for a log after all, if their held-out errors drift, and says whether it did.
    pub(crate) fn heed_drift(
        &mut self,
        problem: &mut Problem,
        recipe: &Recipe,
        errors: &[Vec<f64>],
    ) -> Result<bool, Error> {
        let sequence = self.sequence.take().filter(|_| self.scheme == Scheme::Shuffled);
        if !sequence.is_some_and(|own| own.drifts(errors)) {
            return Ok(false);
        }
        self.timeline = Some(Timeline::of_rows(problem, Sign::Neighbours));
        self.part_what_recurs(false);
        if self.timeline.is_some() {
            self.scheme = Scheme::Ordered;
            self.mind_the_time(problem, recipe)?;
        }
        Ok(self.timeline.is_some())
    }

    /// For each of the folds' test rows in turn, a number that it shares with those whose errors are
    /// not independent of its own. They count from 0 with no holes.
    pub(crate) fn clusters(&self, rows: &[usize]) -> Vec<usize> {
        let key = |(at, &row): (usize, &usize)| match self.scheme {
            Scheme::Ordered => at * STRETCHES / rows.len(),
            _ => self.units.get(row).copied().unwrap_or(row),
        };
        let first = numbered(&rows.iter().enumerate().map(key).collect::<Vec<_>>());
        let mut numbers = vec![0; rows.len()];
        firsts(&first).into_iter().enumerate().for_each(|(number, at)| numbers[at] = number);
        first.into_iter().map(|at| numbers[at]).collect()
    }

    /// Which rows were held out, in words.
    pub(crate) fn method(&self, folds: usize) -> String {
        let experiments = firsts(&self.units).len();
        match self.scheme {
            Scheme::OwnRows => "the validation table".to_owned(),
            Scheme::Ordered => format!("{} of later rows", count(folds, "block")),
            Scheme::Grouped => format!("{} of whole groups", count(folds, "fold")),
            _ if 20 * experiments < 19 * self.units.len() => {
                format!("{folds} folds of {experiments} experiments, each with its repeats")
            }
            _ => count(folds, "fold"),
        }
    }

    /// What was guessed, or why there is no score on unseen rows, where the user did not ask for that.
    pub(crate) fn note(&self, rows: usize) -> Option<Message> {
        let reason = match self.scheme {
            Scheme::Ordered => return self.timeline.as_ref()?.note(),
            Scheme::TooFewRows if rows == 1 => "there is only one row".to_owned(),
            Scheme::TooFewRows => format!("{rows} rows like these are too few to hold any out"),
            Scheme::TruthTable => "the rows are a whole truth table".to_owned(),
            _ => return None,
        };
        Some(message!("{reason}, so no score on unseen rows can be had"))
    }
}

/// At least how many rows differ in their unit or their targets. It counts no further than matters.
fn distinct_rows(problem: &Problem, units: &[usize], distinct_inputs: usize) -> usize {
    if distinct_inputs >= FEWEST_ROWS {
        return distinct_inputs;
    }
    let row = |row: usize| (units[row], problem.answers(row).map(f64::to_bits).collect::<Vec<_>>());
    (0..problem.trained).map(row).collect::<HashSet<_>>().len()
}

/// Whether each combination of some two-valued inputs is there, and always has the same class.
fn is_whole_truth_table(problem: &Problem, distinct_inputs: usize) -> bool {
    let (features, rows) = (problem.features(), 0..problem.trained);
    let inputs = features.width();
    if problem.target.task() != Task::Classify || inputs > 12 || distinct_inputs != 1 << inputs {
        return false;
    }
    let bits = |row: usize, column: usize| (features.get(row, column) + 0.0).to_bits();
    let has_two =
        |column| rows.clone().map(|row| bits(row, column)).collect::<HashSet<_>>().len() <= 2;
    let whole = |row: usize| {
        let cells = (0..inputs).map(|column| bits(row, column));
        cells.chain(problem.answers(row).map(f64::to_bits)).collect::<Vec<_>>()
    };
    (0..inputs).all(has_two) && rows.map(whole).collect::<HashSet<_>>().len() == distinct_inputs
}
