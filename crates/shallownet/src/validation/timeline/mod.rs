//! Whether the rows are a log, whose future is unlike a shuffle of its past.

mod clock;

pub(crate) use clock::screen_clocks;

use super::experiments::firsts;
use crate::encoder::{Truth, names_a_quantity};
use crate::problem::{Cells, Line, Problem};
use crate::series::{Course, Steps, are_rough, follow};
use crate::statistics::{evenly, mean, variance};
use crate::{Error, Task};
use crate::{Message, Setting, message};

/// Fewer rows cannot show that they follow one another.
const FEWEST_ROWS: usize = 40;

/// When each row was taken, and how that is known.
pub(crate) struct Timeline {
    /// Later rows have greater ones.
    pub moments: Vec<f64>,
    pub sign: Sign,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Sign {
    /// The user said so.
    Given,
    /// This column of dates or times.
    Clock(String),
    /// Rows follow their neighbours.
    Neighbours,
}

impl Timeline {
    /// The order of the file.
    pub(crate) fn of_rows(problem: &Problem, sign: Sign) -> Self {
        Self { moments: (0..problem.trained).map(|row| row as f64).collect(), sign }
    }

    /// By the first of the table's clocks that makes it a log.
    pub(crate) fn by_clock(problem: &Problem) -> Result<Option<Self>, Error> {
        if problem.trained < FEWEST_ROWS / 2 || is_sorted_by_class(problem) {
            return Ok(None);
        }
        for clock in &problem.clocks {
            let timeline =
                Self { moments: clock.ticks.clone(), sign: Sign::Clock(clock.name.clone()) };
            let is_log = if clock.runs_one_way() {
                clock.is_calendar || clock.is_no_setting(problem)
            } else {
                // Shuffling the rows of a log hides nothing from a model that is given their dates.
                let rows = stretches(&timeline.in_order(problem.training_rows()));
                let cells = Cells::without(problem, &clock.name);
                clock.is_calendar
                    && problem.trained >= FEWEST_ROWS
                    && line_errors(&cells, problem, &rows)?.iter().any(|own| follow(own, 0.1))
            };
            if is_log {
                return Ok(Some(timeline));
            }
        }
        Ok(None)
    }

    /// `rows` from the earliest to the latest.
    pub(crate) fn in_order(&self, mut rows: Vec<usize>) -> Vec<usize> {
        rows.sort_by(|&a, &b| self.moments[a].total_cmp(&self.moments[b]));
        rows
    }

    /// Whether what the inputs leave unexplained moves as time goes on.
    pub(crate) fn drifts(&self, problem: &Problem) -> Result<bool, Error> {
        let rows = evenly(&self.in_order(problem.training_rows()), 4000);
        let (past, later) = rows.split_at(rows.len() / 2);
        let line = Line::fit(problem, &Vec::from_iter(0..problem.encoder.width()), past)?;
        let has_moved = |errors: &Vec<f64>| {
            mean(errors).powi(2) > variance(errors) * (0.1 + 16.0 / later.len() as f64)
                || follow(errors, 0.4)
        };
        Ok(line.errors(later)?.iter().any(has_moved))
    }

    /// If a class first appears in the later half, times each row by its place within its own class,
    /// so that no class is held out whole.
    pub(crate) fn let_every_class_be_learnt(&mut self, problem: &Problem) {
        let Truth::Classes { codes, labels } = &problem.truth else { return };
        let order = self.in_order(problem.training_rows());
        let middle = self.moments[order[order.len() / 2]];
        let mut by_class = vec![Vec::new(); labels.len()];
        order.into_iter().for_each(|row| by_class[codes[row] as usize].push(row));
        if by_class
            .iter()
            .filter_map(|rows| rows.first())
            .any(|&first| self.moments[first] >= middle)
        {
            for rows in by_class {
                let places = rows.iter().enumerate();
                places.for_each(|(at, &row)| self.moments[row] = at as f64 / rows.len() as f64);
            }
        }
    }

    /// What to tell a user who did not say that the rows are in order.
    pub(crate) fn note(&self) -> Option<Message> {
        let sign = match &self.sign {
            Sign::Given => return None,
            Sign::Clock(name) => format!("{name:?} puts the rows in order of time"),
            Sign::Neighbours => "rows follow their neighbours, as in a log".to_owned(),
        };
        Some(message!(
            "{sign}, so the score is on later rows; use {} if new rows will not be later ones",
            Setting::Unordered
        ))
    }
}

/// What the file's order shows where there is no clock.
pub(crate) struct Sequence {
    /// One row of each experiment, in unbroken stretches.
    rows: Vec<usize>,
    /// Of the inputs that vary.
    courses: Vec<Course>,
    /// Whether an input that rises is named as a time, or counts the rows.
    may_tell_time: bool,
    /// Whether one counts the rows, and its name gives no reason to take it for anything else.
    has_counter: bool,
}

impl Sequence {
    /// `None` if the rows are too few, or sorted by their target.
    pub(crate) fn of(problem: &Problem, units: &[usize]) -> Option<Self> {
        let mut rows = firsts(units);
        rows.retain(|row| !problem.is_suspect(*row));
        let rows = stretches(&rows);
        let is_sorted = match problem.target.task() {
            Task::Classify => is_sorted_by_class(problem),
            Task::Regress => Course::of(&problem.answers_for(0, &rows)) == Course::Sorted,
        };
        if rows.len() < FEWEST_ROWS || is_sorted {
            return None;
        }
        let cells = Cells::all(problem);
        let course = |input: usize| {
            let all = rows.iter().map(|&row| cells.get(row, input));
            let present: Vec<f64> = all.filter(|cell| !cell.is_nan()).collect();
            (Steps::of(&present).changes() > 0).then(|| match Course::of(&present) {
                // Categories are numbered by the alphabet, so only their runs mean anything.
                Course::Sorted | Course::Wandering if cells.is_category(input) => Course::Set,
                course => course,
            })
        };
        let inputs = evenly(&Vec::from_iter(0..cells.inputs()), 64);
        let courses: Vec<_> = inputs.into_iter().filter_map(|at| Some((at, course(at)?))).collect();
        let (mut may_tell_time, mut has_counter) = (false, false);
        for &(input, _) in courses.iter().filter(|&&(_, course)| course == Course::Sorted) {
            let rise = |pair: &&[usize]| cells.get(pair[1], input) - cells.get(pair[0], input);
            let counts =
                5 * rows.windows(2).filter(|pair| rise(pair) == 1.0).count() >= 4 * rows.len();
            let name = &problem.encoder.inputs[input].name;
            may_tell_time |= counts || problem.clocks.iter().any(|clock| clock.name == *name);
            has_counter |= counts && !names_a_quantity(name);
        }
        let courses = courses.into_iter().map(|(_, course)| course).collect();
        Some(Self { rows, courses, may_tell_time, has_counter })
    }

    fn count(&self, course: Course) -> usize {
        self.courses.iter().filter(|&&own| own == course).count()
    }

    /// Judges by the errors of a straight line. Those follow one another in a sorted table too, where
    /// the line misses a bend, so the inputs must show that nobody sorted them.
    pub(crate) fn is_log(&self, problem: &Problem) -> Result<bool, Error> {
        let [independent, sorted, wandering] =
            [Course::Independent, Course::Sorted, Course::Wandering].map(|own| self.count(own));
        let wanders = 3 * wandering >= self.courses.len() - sorted && wandering > 0;
        // Classes that come in long runs, over inputs that do not wander, were gathered class by class.
        let is_mixed = match &problem.truth {
            Truth::Classes { codes, .. } => self
                .rows
                .chunks(self.rows.len().div_ceil(2))
                .all(|half| 6 * half.chunk_by(|&a, &b| codes[a] == codes[b]).count() >= half.len()),
            Truth::Values { .. } => true,
        };
        let may_drift = is_mixed && independent + sorted == self.courses.len();
        if !wanders && !may_drift {
            return Ok(false);
        }
        let shows_time = |errors: &Vec<f64>| match sorted {
            _ if wanders => follow(errors, 0.15),
            0 => follow(errors, 0.2),
            1 if self.has_counter && independent > 0 && problem.target.task() == Task::Regress => {
                follow(errors, 0.2)
            }
            _ => self.may_tell_time && follow(errors, 0.5) && are_rough(errors),
        };
        Ok(line_errors(&Cells::all(problem), problem, &self.rows)?.iter().any(shows_time))
    }

    /// Judges by the held-out errors of a model that can bend. `errors` has a list for each output,
    /// with NaN for a row that was not tested.
    pub(crate) fn drifts(&self, errors: &[Vec<f64>]) -> bool {
        let counter = usize::from(self.has_counter && self.count(Course::Independent) > 0);
        let designed = self.count(Course::Sorted) + self.count(Course::Set) - counter;
        // Rows that were planned in batches share a little of their error too.
        let least = if self.count(Course::Independent) + counter == self.courses.len() {
            0.25
        } else {
            0.45
        };
        let follows = |all: &Vec<f64>| {
            let errors = self.rows.iter().map(|&row| all[row]).filter(|own| !own.is_nan());
            follow(&errors.collect::<Vec<_>>(), least)
        };
        // In a design nothing wanders, and what the errors follow may be its own settings.
        (designed == 0 || self.count(Course::Wandering) > 0) && errors.iter().any(follows)
    }
}

/// Whether each class fills one run of rows, or two where a table was added to another.
pub(super) fn is_sorted_by_class(problem: &Problem) -> bool {
    let Truth::Classes { codes, labels } = &problem.truth else { return false };
    codes[..problem.trained].chunk_by(|a, b| a == b).count() <= 2 * labels.len()
}

/// A sample that keeps neighbours together.
fn stretches(rows: &[usize]) -> Vec<usize> {
    evenly(&rows.chunks(256).collect::<Vec<_>>(), 16).concat()
}

/// For each output, what a straight line through `rows` misses in them.
fn line_errors(cells: &Cells, problem: &Problem, rows: &[usize]) -> Result<Vec<Vec<f64>>, Error> {
    Line::fit(problem, &cells.places(), rows)?.errors(rows)
}
