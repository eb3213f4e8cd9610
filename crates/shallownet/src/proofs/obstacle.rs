//! Why a perceptron still errs: no plane parts the rows, or one does and the rule needs longer.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use ndarray::Array2;
use serde::Serialize;
use shallownet_core::{Activation, Layout};
use shallownet_exact::{Verdict, decide, separate};

use crate::encoder::Truth;
use crate::model::{Scaler, mean_outputs};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::{Error, Member, Scaling, Target};

/// What stands between a perceptron and zero errors.
#[derive(Debug, Clone, PartialEq)]
pub enum Obstacle {
    /// No single layer gets even these few rows right.
    Inseparable {
        /// What they show to be inseparable, such as `"a" from "b"`.
        classes: String,
        /// Where there are two sides, each one's shares sum to 1 and their weighted means coincide.
        witness: Vec<WitnessRow>,
    },
    /// Weights with no errors exist, and the rule needs more epochs to find some.
    Slow {
        /// Novikoff's bound on the corrections of the per-sample rule from zero weights, for the
        /// rows as the rule sees them: scaled, and with a bias input of 1.
        mistake_bound: Option<f64>,
    },
    /// The table is too large, or too near the edge, for a proof either way.
    Unknown,
}

/// One row of a proof that no plane exists.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WitnessRow {
    /// Counted from 1.
    pub row: usize,
    /// Its weight in its side's mean.
    pub share: f64,
    /// The row's class.
    pub class: String,
}

/// The most numbers in Kesler's construction.
const MOST_CELLS: usize = 20_000_000;

pub(crate) fn errs(problem: &Problem, member: &Member) -> Result<bool, Error> {
    let (outputs, width) =
        (mean_outputs(std::slice::from_ref(member), problem.features())?, problem.target.width());
    Ok((0..problem.trained * width)
        .any(|at| outputs[at] != problem.truth.get(at / width, at % width, width)))
}

/// The verdict is on the raw values, since scaling would round points off their line.
pub(crate) fn examine(problem: &Problem, layout: &Layout, progress: &Progress) -> Obstacle {
    let rows = problem.training_rows();
    let points = points(problem, &problem.scaling(&rows, Scaler::None));
    let mut undecided = false;
    for question in questions(problem, layout, true) {
        match question.ask(&points, decide, progress) {
            Verdict::Separable(_) => {}
            Verdict::Undecided => undecided = true,
            Verdict::Inseparable(witness) => return question.refuted(problem, &witness),
        }
    }
    if undecided { Obstacle::Unknown } else { Obstacle::Slow { mistake_bound: None } }
}

/// Adds the mistake bound, summed over the neurons that learn apart.
pub(crate) fn with_bound(
    obstacle: Obstacle,
    problem: &Problem,
    layout: &Layout,
    member: &Member,
    progress: &Progress,
) -> Obstacle {
    let Obstacle::Slow { .. } = obstacle else { return obstacle };
    let points = points(problem, member.input_scaling());
    let bound = |question: Question| match question.ask(&points, separate, progress) {
        Verdict::Separable(plane) => Some(plane.mistake_bound).filter(|bound| bound.is_finite()),
        _ => None,
    };
    Obstacle::Slow { mistake_bound: questions(problem, layout, false).map(bound).sum() }
}

fn points(problem: &Problem, scaling: &Scaling) -> Array2<f64> {
    let (features, rows) = (problem.features(), problem.training_rows());
    let values = scaling.scaled(features, &rows, |value| value);
    Array2::from_shape_fn((rows.len(), features.width()), |(row, column)| {
        values[row * features.width() + column]
    })
}

/// A question of separability on which zero errors depend.
enum Question<'a> {
    /// Whether one plane parts the rows that are `positive` from the other `rows`.
    Plane { rows: Vec<usize>, positive: Vec<bool>, sides: [String; 2] },
    /// Whether competing neurons can each win their own class's rows.
    Contest { codes: &'a [u32], classes: &'a [String] },
}

/// Pairs of classes come first if `with_pairs`, because their witnesses are easier to read.
fn questions<'a>(
    problem: &'a Problem,
    layout: &Layout,
    with_pairs: bool,
) -> Box<dyn Iterator<Item = Question<'a>> + 'a> {
    let width = problem.target.width();
    if let (Truth::Classes { codes, labels }, Activation::Compete) =
        (&problem.truth, layout.output_activation())
    {
        let codes = &codes[..problem.trained];
        let pair = move |(first, second): (usize, usize)| {
            let rows: Vec<usize> = (0..codes.len())
                .filter(|&row| [first, second].contains(&(codes[row] as usize)))
                .collect();
            let positive = rows.iter().map(|&row| codes[row] as usize == second).collect();
            Question::Plane {
                rows,
                positive,
                sides: [labels[first].clone(), labels[second].clone()],
            }
        };
        let pairs = (0..width).flat_map(|second| (0..second).map(move |first| (first, second)));
        let pairs = pairs.take(if with_pairs { 1000 } else { 0 }).map(pair);
        return Box::new(pairs.chain([Question::Contest { codes, classes: &labels[..width] }]));
    }
    Box::new((0..width).map(move |output| {
        let sides = match &problem.target {
            Target::Class { classes, .. } => [classes[0].clone(), classes[1].clone()],
            Target::Flags { columns } => columns[output]
                .labels
                .clone()
                .map(|label| format!("{}={label}", columns[output].name)),
            target => {
                [format!("not {}", target.columns()[output]), target.columns()[output].to_owned()]
            }
        };
        let positive =
            (0..problem.trained).map(|row| problem.truth.get(row, output, width) == 1.0).collect();
        Question::Plane { rows: problem.training_rows(), positive, sides }
    }))
}

type Prover =
    fn(ndarray::ArrayView2<f64>, &[bool]) -> Result<Verdict, shallownet_exact::SeparateError>;

impl Question<'_> {
    fn ask(&self, points: &Array2<f64>, prover: Prover, progress: &Progress) -> Verdict {
        if progress.cancelled() {
            return Verdict::Undecided;
        }
        let (points, positive) = match self {
            Self::Plane { rows, positive, .. } => {
                (points.select(ndarray::Axis(0), rows), positive.clone())
            }
            // Kesler's construction: each row must outscore each rival, and all those differences
            // must lie on one side of a plane through the origin, which is the last point.
            Self::Contest { codes, classes } => {
                let (rivals, block) = (classes.len() - 1, points.ncols() + 1);
                let shape = (codes.len() * rivals + 1, classes.len() * block);
                if shape.0.saturating_mul(shape.1) > MOST_CELLS {
                    return Verdict::Undecided;
                }
                let differences = Array2::from_shape_fn(shape, |(at, column)| {
                    let Some(&own) = codes.get(at / rivals) else { return 0.0 };
                    let rival = (own as usize + 1 + at % rivals) % classes.len();
                    let sign = f64::from(column / block == own as usize)
                        - f64::from(column / block == rival);
                    sign * points.get((at / rivals, column % block)).unwrap_or(&1.0)
                });
                (differences, (1..=shape.0).map(|at| at < shape.0).collect())
            }
        };
        // A proof cannot be cancelled, but its work is bounded, so its thread can be left behind.
        let ((sender, receiver), rows) = (mpsc::channel(), Arc::new((points, positive)));
        let prove = move || drop(sender.send(prover(rows.0.view(), &rows.1)));
        // A browser has no threads.
        if std::thread::Builder::new().spawn(prove.clone()).is_err() {
            prove();
        } else {
            drop(prove);
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(Ok(verdict)) => return verdict,
                Err(mpsc::RecvTimeoutError::Timeout) if !progress.cancelled() => {}
                _ => return Verdict::Undecided,
            }
        }
    }

    fn refuted(&self, problem: &Problem, proof: &shallownet_exact::Witness) -> Obstacle {
        let mut witness: Vec<WitnessRow> = Vec::new();
        for part in &proof.rows {
            let (row, class) = match self {
                Self::Plane { rows, positive, sides } => {
                    (rows[part.row], &sides[usize::from(positive[part.row])])
                }
                Self::Contest { codes, classes } => {
                    let row = part.row / (classes.len() - 1);
                    let Some(&code) = codes.get(row) else { continue };
                    (row, &classes[code as usize])
                }
            };
            let row = problem.table_rows[row] + 1;
            match witness.last_mut().filter(|last| last.row == row) {
                Some(last) => last.share += part.share,
                None => witness.push(WitnessRow { row, share: part.share, class: class.clone() }),
            }
        }
        let classes = match self {
            Self::Plane { sides: [first, second], .. } => format!("{first:?} from {second:?}"),
            Self::Contest { .. } => "all the classes at once".to_owned(),
        };
        Obstacle::Inseparable { classes, witness }
    }
}
