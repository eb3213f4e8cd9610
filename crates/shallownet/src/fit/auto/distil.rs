//! A small network that learns what the default blend says of many made-up rows (Buciluă et al. 2006).
//!
//! A fold's student meets only that fold's training rows and its teacher, so its score is honest.

use shallownet_core::{Rows, Seed, vectorised};

use super::candidates::Candidate;
use super::race::{Checkpoint, Race};
use super::{Auto, Part, members};
use crate::model::{Scaler, mean_outputs};
use crate::problem::Problem;
use crate::validation::{HeldOut, sample};
use crate::{Error, Feature, Member};

/// Neighbours are sought among this many rows at a time.
const GROUP: usize = 2000;
const NEIGHBOURS: usize = 15;
const MOST_PARENTS: usize = 10_000;

pub(super) struct Taught {
    pub student: Candidate,
    pub checkpoints: Vec<Checkpoint>,
    /// For the final student, from all rows and the final blend.
    pub lesson: Problem<'static>,
}

/// How many rows a lesson has.
pub(super) fn rows(problem: &Problem) -> usize {
    (2_000_000 / problem.features().width()).clamp(2000, 40_000)
}

impl Auto<'_> {
    /// Trains the student on each fold of `race`. `None` if there is none, or no teacher.
    pub(super) fn teach(
        &self,
        student: Option<Candidate>,
        (parts, held_out): (Vec<Part>, Option<HeldOut>),
        race: Race,
    ) -> Result<Option<Taught>, Error> {
        let (Some(mut student), Some(held_out)) = (student, held_out) else { return Ok(None) };
        student.design.inputs = self.recipe.scaler(student.design.inputs);
        student.design.outputs = self.recipe.scaler(student.design.outputs);
        self.progress.plan((race.folds.len() + 1) as f64 * student.work());
        let rows =
            race.folds.iter().map(|fold| fold.train.clone()).chain([self.problem.training_rows()]);
        let jobs = rows.zip(held_out.members.into_iter().chain([members(parts)]));
        let lessons = self.progress.threads.map(jobs.collect(), |(rows, teacher)| {
            lesson(self.problem, &rows, &teacher, self.seed.child(2000))
        });
        let mut lessons = lessons.into_iter().collect::<Result<Vec<_>, _>>()?;
        let checkpoints = Race { lessons: &lessons, ..race }.run(std::slice::from_ref(&student))?;
        Ok(lessons.pop().map(|lesson| Taught { student, checkpoints, lesson }))
    }
}

/// Each made-up row is one of `parents` with about half of its inputs from a near one.
fn lesson(
    problem: &Problem,
    parents: &[usize],
    teacher: &[Member],
    seed: Seed,
) -> Result<Problem<'static>, Error> {
    let (features, count, mut random) = (problem.features(), rows(problem), seed.random());
    let mut parents = sample(parents, MOST_PARENTS.min(count), seed);
    random.shuffle(&mut parents);
    let groups = parents.chunks(parents.len().div_ceil(parents.len().div_ceil(GROUP)));
    let neighbours: Vec<Vec<usize>> = groups.flat_map(|own| nearest(problem, own)).collect();
    let inputs = problem.encoder.inputs.iter().enumerate();
    let inputs = Vec::from_iter(
        inputs.map(|(at, own)| (problem.encoder.places(at), own.features == [Feature::Value])),
    );

    let mut values = vec![0.0; count * features.width()];
    for (at, line) in values.chunks_mut(features.width()).enumerate() {
        let (parent, near) = (parents[at % parents.len()], &neighbours[at % parents.len()]);
        features.read(parent, line);
        if at < parents.len() {
            continue;
        }
        let other = near[random.below(near.len())];
        for (places, is_number) in &inputs {
            if random.unit() < 0.5 {
                continue;
            }
            // A number may also fall between the two, where new rows will.
            let kept = if *is_number && random.unit() < 0.3 { random.unit() } else { 0.0 };
            for &place in places {
                let theirs = features.get(other, place);
                line[place] =
                    if kept > 0.0 { theirs + kept * (line[place] - theirs) } else { theirs };
            }
        }
    }
    let answers = mean_outputs(teacher, Rows::new(&values, features.width())?)?;
    let weights = (0..count).map(|at| problem.weight(parents[at % parents.len()])).collect();
    Ok(problem.made_up(values, answers, problem.training_weights.is_some().then_some(weights)))
}

/// For each of `rows`, those nearest to it, itself among them.
fn nearest(problem: &Problem, rows: &[usize]) -> Vec<Vec<usize>> {
    let (features, width) = (problem.features(), problem.features().width());
    let points = problem.scaling(rows, Scaler::Robust).scaled(features, rows, |own| own as f32);
    let columns = Vec::from_iter(
        (0..width).map(|at| Vec::from_iter(points[at..].iter().step_by(width).copied())),
    );
    let count = (NEIGHBOURS + 1).min(rows.len());
    let of_point = |point: &[f32]| {
        let mut distances = vec![0.0f32; rows.len()];
        vectorised(
            #[inline(always)]
            || {
                for (own, column) in point.iter().zip(&columns) {
                    for (distance, other) in distances.iter_mut().zip(column) {
                        *distance += (own - other) * (own - other);
                    }
                }
            },
        );
        // The bits of a positive number rise with it.
        let mut keys = Vec::from_iter(
            distances.iter().zip(0..).map(|(own, at)| u64::from(own.to_bits()) << 32 | at),
        );
        keys.select_nth_unstable(count - 1);
        keys[..count].iter().map(|&key| rows[key as u32 as usize]).collect()
    };
    points.chunks(width).map(of_point).collect()
}
