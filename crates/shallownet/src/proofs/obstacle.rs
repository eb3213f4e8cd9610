//! Why a perceptron still errs: no plane parts the rows, or one does and the rule needs longer.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use ndarray::Array2;
use serde::Serialize;
use shallownet_core::{Activation, Layout};
use shallownet_exact::{Share, Verdict, decide, find_plane, separate};

use crate::encoder::Truth;
use crate::model::Scaler;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::statistics::evenly;
use crate::{Error, Member, Scaling, Target};

/// What stands between a perceptron and zero errors.
#[derive(Debug, Clone, PartialEq)]
pub enum Obstacle {
    /// No single layer gets even these few rows right.
    Inseparable {
        /// What they show to be inseparable, such as `"a" from "b"`.
        classes: String,
        /// Where there are two sides, their sums, weighted by the shares, coincide. With a bias,
        /// each side's shares sum to 1.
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

/// The layer that is asked to get the rows right.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub layout: &'a Layout,
    /// The flat indices, in order, of the links that it lacks.
    pub absent: &'a [usize],
}

impl Layer<'_> {
    /// The input after the last is the bias.
    fn has(self, unit: usize, input: usize) -> bool {
        self.absent.binary_search(&(unit * (self.layout.inputs + 1) + input)).is_err()
    }

    fn has_bias(self, unit: usize) -> bool {
        self.has(unit, self.layout.inputs)
    }
}

/// The most numbers in Kesler's construction.
const MOST_CELLS: usize = 20_000_000;

pub(crate) fn errs(problem: &Problem, member: &Member) -> Result<bool, Error> {
    let members = std::slice::from_ref(member);
    for rows in problem.training_rows().chunks(1024) {
        let answers = rows.iter().flat_map(|&row| problem.answers(row));
        if problem.outputs(members, rows)?.into_iter().ne(answers) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The verdict is on the raw values, since scaling would round points off their line.
pub(crate) fn examine(problem: &Problem, layer: Layer, progress: &Progress) -> Obstacle {
    let rows = problem.training_rows();
    let (raw, mut undecided) = (problem.scaling(&rows, Scaler::None), false);
    // Rows that cannot be parted prove it of all, and in a noisy table a few are enough.
    let few = evenly(&rows, 20 * layer.layout.weight_count());
    for rows in [few, rows]
        .iter()
        .skip_while(|own| own.len() < problem.trained && 4 * own.len() > problem.trained)
    {
        undecided = false;
        for question in questions(problem, layer, rows, layer.absent.is_empty()) {
            if question.is_plainly_won(problem, layer, progress) {
                continue;
            }
            match question.ask(problem, &raw, layer, decide, progress) {
                Verdict::Separable(_) => {}
                Verdict::Undecided => undecided = true,
                Verdict::Inseparable(witness) => return question.refuted(problem, layer, &witness),
            }
        }
    }
    if undecided { Obstacle::Unknown } else { Obstacle::Slow { mistake_bound: None } }
}

/// Adds the mistake bound, summed over the neurons that learn apart.
pub(crate) fn with_bound(
    obstacle: Obstacle,
    problem: &Problem,
    layer: Layer,
    member: &Member,
    progress: &Progress,
) -> Obstacle {
    let Obstacle::Slow { .. } = obstacle else { return obstacle };
    let (scaling, rows) = (member.input_scaling(), problem.training_rows());
    let bound = |own: Question| match own.ask(problem, scaling, layer, find_plane, progress) {
        Verdict::Separable(plane) => Some(plane.mistake_bound).filter(|bound| bound.is_finite()),
        _ => None,
    };
    Obstacle::Slow { mistake_bound: questions(problem, layer, &rows, false).map(bound).sum() }
}

/// The weights and the bias of the widest plane that a lone neuron can be, if one parts the rows.
pub(super) fn widest_plane(
    problem: &Problem,
    scaling: &Scaling,
    layer: Layer,
    progress: &Progress,
) -> Option<Vec<f64>> {
    let rows = problem.training_rows();
    let question = questions(problem, layer, &rows, false).next()?;
    let Verdict::Separable(plane) = question.ask(problem, scaling, layer, separate, progress)
    else {
        return None;
    };
    let all = plane.weights.into_iter().chain([plane.bias]).enumerate();
    Some(all.map(|(input, weight)| if layer.has(0, input) { weight } else { 0.0 }).collect())
}

pub(super) fn points(problem: &Problem, rows: &[usize], scaling: &Scaling) -> Array2<f64> {
    let features = problem.features();
    let values = scaling.scaled(features, rows, |value| value);
    Array2::from_shape_vec((rows.len(), features.width()), values)
        .expect("each row has all features")
}

/// A question of separability on which zero errors depend.
enum Question<'a> {
    /// Whether a unit's plane can part the rows that are `positive` from the other `rows`.
    Plane { unit: usize, rows: Vec<usize>, positive: Vec<bool>, sides: [String; 2] },
    /// Whether competing neurons can each win their own class's rows.
    Contest { rows: &'a [usize], codes: &'a [u32], classes: &'a [String] },
}

/// Pairs of classes come first if `with_pairs`, because their witnesses are easier to read.
fn questions<'a>(
    problem: &'a Problem,
    layer: Layer,
    rows: &'a [usize],
    with_pairs: bool,
) -> Box<dyn Iterator<Item = Question<'a>> + 'a> {
    let width = problem.target.width();
    if let (Truth::Classes { codes, labels }, Activation::Compete) =
        (&problem.truth, layer.layout.output_activation())
    {
        let pair = move |(first, second): (usize, usize)| {
            let rows: Vec<usize> = rows
                .iter()
                .copied()
                .filter(|&row| [first, second].contains(&(codes[row] as usize)))
                .collect();
            let positive = rows.iter().map(|&row| codes[row] as usize == second).collect();
            Question::Plane {
                unit: second,
                rows,
                positive,
                sides: [labels[first].clone(), labels[second].clone()],
            }
        };
        let pairs = (0..width).flat_map(|second| (0..second).map(move |first| (first, second)));
        let pairs = pairs.take(if with_pairs { 1000 } else { 0 }).map(pair);
        return Box::new(pairs.chain([Question::Contest {
            rows,
            codes,
            classes: &labels[..width],
        }]));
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
            rows.iter().map(|&row| problem.truth.get(row, output, width) == 1.0).collect();
        Question::Plane { unit: output, rows: rows.to_vec(), positive, sides }
    }))
}

type Prover =
    fn(ndarray::ArrayView2<f64>, &[bool]) -> Result<Verdict, shallownet_exact::SeparateError>;

impl Question<'_> {
    /// Whether a contest of standardised rows is won by more than their rounding. Kesler's
    /// construction cannot be centred later, so on raw rows it may need seconds of exact arithmetic.
    fn is_plainly_won(&self, problem: &Problem, layer: Layer, progress: &Progress) -> bool {
        let (Self::Contest { rows, .. }, []) = (self, layer.absent) else { return false };
        let scaling = problem.scaling(rows, Scaler::Standard);
        let far = |(centre, spread): (&f64, &f64)| (centre / spread).abs();
        let offset = scaling.centre.iter().zip(&scaling.spread).map(far).fold(1.0, f64::max);
        let verdict = self.ask(problem, &scaling, layer, find_plane, progress);
        matches!(verdict, Verdict::Separable(plane) if plane.margin > 1e-12 * (offset + rows.len() as f64))
    }

    fn ask(
        &self,
        problem: &Problem,
        scaling: &Scaling,
        layer: Layer,
        prover: Prover,
        progress: &Progress,
    ) -> Verdict {
        if progress.cancelled() {
            return Verdict::Undecided;
        }
        let (points, positive) = match self {
            &Self::Plane { unit, ref rows, ref positive, .. } => {
                let mut points = points(problem, rows, scaling);
                let absent = (0..layer.layout.inputs).filter(|&input| !layer.has(unit, input));
                absent.for_each(|input| points.column_mut(input).fill(0.0));
                if layer.has_bias(unit) {
                    (points, positive.clone())
                } else {
                    // The rows, with the others turned about, must lie to one side of the origin.
                    let turned = Array2::from_shape_fn((rows.len() + 1, points.ncols()), |at| {
                        positive
                            .get(at.0)
                            .map_or(0.0, |&own| if own { points[at] } else { -points[at] })
                    });
                    (turned, (0..=rows.len()).map(|at| at < rows.len()).collect())
                }
            }
            // Kesler's construction: each row must outscore each rival, and all those differences
            // must lie on one side of a plane through the origin, which is the last point.
            Self::Contest { rows, codes, classes } => {
                let (rivals, block) = (classes.len() - 1, layer.layout.inputs + 1);
                let shape = (rows.len() * rivals + 1, classes.len() * block);
                if shape.0.saturating_mul(shape.1) > MOST_CELLS {
                    return Verdict::Undecided;
                }
                let points = points(problem, rows, scaling);
                let differences = Array2::from_shape_fn(shape, |(at, column)| {
                    let Some(own) = rows.get(at / rivals).map(|&row| codes[row]) else {
                        return 0.0;
                    };
                    let rival = (own as usize + 1 + at % rivals) % classes.len();
                    let sign = f64::from(column / block == own as usize)
                        - f64::from(column / block == rival);
                    let is_there = f64::from(layer.has(column / block, column % block));
                    is_there * sign * points.get((at / rivals, column % block)).unwrap_or(&1.0)
                });
                (differences, (1..=shape.0).map(|at| at < shape.0).collect())
            }
        };
        // A proof cannot be cancelled, but its work is bounded, so its thread can be left behind.
        let ((sender, receiver), rows) = (mpsc::channel(), Arc::new((points, positive)));
        let prove = move || drop(sender.send(prover(rows.0.view(), &rows.1)));
        // A browser has no threads, and no clock to wait by.
        if std::thread::Builder::new().spawn(prove.clone()).is_err() {
            prove();
            return receiver.try_recv().ok().and_then(Result::ok).unwrap_or(Verdict::Undecided);
        }
        drop(prove);
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(Ok(verdict)) => return verdict,
                Err(mpsc::RecvTimeoutError::Timeout) if !progress.cancelled() => {}
                _ => return Verdict::Undecided,
            }
        }
    }

    fn refuted(
        &self,
        problem: &Problem,
        layer: Layer,
        proof: &shallownet_exact::Witness,
    ) -> Obstacle {
        // A row on the plane is right for one class, and only a bias is sure to move it off.
        let is_proof = match self {
            Self::Plane { unit, positive, .. } => {
                let needs_room =
                    |part: &Share| positive.get(part.row) == Some(&layer.layout.strict);
                layer.has_bias(*unit) || proof.rows.iter().any(needs_room)
            }
            Self::Contest { classes, .. } => (0..classes.len()).all(|unit| layer.has_bias(unit)),
        };
        if !is_proof {
            return Obstacle::Unknown;
        }
        let mut witness: Vec<WitnessRow> = Vec::new();
        for part in &proof.rows {
            let (row, class) = match self {
                Self::Plane { rows, positive, sides, .. } => {
                    let Some(&row) = rows.get(part.row) else { continue };
                    (row, &sides[usize::from(positive[part.row])])
                }
                Self::Contest { rows, codes, classes } => {
                    let Some(&row) = rows.get(part.row / (classes.len() - 1)) else { continue };
                    (row, &classes[codes[row] as usize])
                }
            };
            let row = problem.table_rows[row] + 1;
            match witness.last_mut().filter(|last| last.row == row) {
                Some(last) => last.share += part.share,
                None => witness.push(WitnessRow { row, share: part.share, class: class.clone() }),
            }
        }
        let classes = match self {
            Self::Plane { unit, sides: [first, second], .. } => {
                let lacks_links = (0..layer.layout.inputs).any(|input| !layer.has(*unit, input));
                let how = match (lacks_links, layer.has_bias(*unit)) {
                    (true, _) => " with the links that there are",
                    (_, false) => " through the origin",
                    _ => "",
                };
                format!("{first:?} from {second:?}{how}")
            }
            Self::Contest { .. } => "all the classes at once".to_owned(),
        };
        Obstacle::Inseparable { classes, witness }
    }
}
