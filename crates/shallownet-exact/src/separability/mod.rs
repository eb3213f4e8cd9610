//! Linear separability, with a proof either way.
//!
//! A floating-point search ([`search`]) only proposes. A plane is believed once [`certify`] has
//! checked it exactly. Anything else goes to [`refine`], which carries on from the search's rows
//! in exact arithmetic, and is the only source of a witness of more than two rows.

mod budget;
mod certify;
mod decimal;
mod lifting;
mod problem;
mod qr;
mod refine;
mod search;

use budget::Budget;
use certify::certify;
use ndarray::ArrayView2;
use problem::{Problem, Units};
use refine::{Nearest, refine};
use search::search;

/// The smaller of the counts of rows and of columns may be at most this.
pub const MAX_RANK: usize = 1000;

// Each stage's allowance of work, in multiplications of machine words.
const QUICK_WORK: u64 = 10_000_000_000;
const THOROUGH_WORK: u64 = 100_000_000_000;

/// How closely a plane's checked margin must match the search's optimum to count as the largest.
const MARGIN_TOLERANCE: f64 = 1e-6;

/// Whether a plane has all positive rows strictly on one side and all others on the other.
///
/// Every value, of the rows and of the plane, stands for its shortest decimal: 0.1 is one tenth.
#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    /// This plane does.
    Separable(Plane),
    /// No plane does, as these rows prove.
    Inseparable(Witness),
    /// The allowance of work ran out, or the gap is too thin for a plane in `f64` to fit in it.
    Undecided,
}

/// A plane with `weights · x + bias` above zero on positive rows and below zero on the others.
#[derive(Debug, Clone, PartialEq)]
pub struct Plane {
    /// One weight per column, scaled so that the nearest rows have a net input of about ±1.
    pub weights: Vec<f64>,
    /// The constant term.
    pub bias: f64,
    /// The Euclidean distance from the plane to the nearest row, in the columns' own units.
    pub margin: f64,
    /// Whether no plane has a margin larger by more than a few parts in a million.
    pub widest: bool,
    /// Novikoff's bound: from zero weights, at any rate and in any order of rows, the per-sample
    /// perceptron rule makes at most this many corrections on the unscaled rows.
    ///
    /// It is ⌊(R/γ)²⌋ in the space where each row has a bias input of 1 appended: R is the length
    /// of the longest such row, and γ is the least |net input| over the length of
    /// (`weights`, `bias`). It is infinite when it is beyond the range of `f64`.
    pub mistake_bound: f64,
}

/// Rows of both classes whose weighted means coincide, so that no plane can part even these.
#[derive(Debug, Clone, PartialEq)]
pub struct Witness {
    /// At most two more rows than there are columns, in order. Each class's shares sum to 1.
    pub rows: Vec<Share>,
}

/// One row of a [`Witness`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Share {
    /// The row's index, from 0.
    pub row: usize,
    /// Its weight in its class's mean: an exact fraction, rounded.
    pub share: f64,
}

/// Why separability cannot be asked of some points.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
#[non_exhaustive]
pub enum SeparateError {
    #[error("there are {rows} rows but {labels} labels; give one label per row")]
    LabelCount { rows: usize, labels: usize },
    #[error("the rows hold fewer than two classes; give at least one row of each")]
    OneClass,
    #[error("row {}, column {} is not a finite number; correct it or remove the row", row + 1, column + 1)]
    NotFinite { row: usize, column: usize },
    #[error(
        "{rows} rows by {columns} inputs is too large for a proof; use at most {MAX_RANK} inputs, or at most {MAX_RANK} rows"
    )]
    TooLarge { rows: usize, columns: usize },
}

/// Finds the plane with the largest margin between the `positive` rows and the rest, or proves
/// that there is none.
pub fn separate(points: ArrayView2<f64>, positive: &[bool]) -> Result<Verdict, SeparateError> {
    let problem = Problem::new(points, positive)?;
    Ok(match prove(&problem, THOROUGH_WORK) {
        Verdict::Separable(plane) => Verdict::Separable(widen(&problem, plane)),
        other => other,
    })
}

/// As [`separate`], but content with any plane, and gives up after a tenth of the work.
///
/// The margin and the mistake bound are true of the plane given, but may be far from the best.
pub fn decide(points: ArrayView2<f64>, positive: &[bool]) -> Result<Verdict, SeparateError> {
    Ok(prove(&Problem::new(points, positive)?, QUICK_WORK))
}

/// The widest plane that floating point finds, checked exactly. It is quick even where the gap is
/// very thin, but is `Undecided` rather than prove that there is no plane.
pub fn find_plane(points: ArrayView2<f64>, positive: &[bool]) -> Result<Verdict, SeparateError> {
    let problem = Problem::new(points, positive)?;
    let plane = |units| {
        certify(&problem, &search(&problem, units, &[], &mut Budget::new(QUICK_WORK)).weights?)
    };
    let found = plane(Units::Equalised).map(|first| match plane(Units::Raw) {
        Some(wider) if wider.margin >= first.margin => wider,
        _ => first,
    });
    Ok(found.map_or(Verdict::Undecided, Verdict::Separable))
}

/// Works on equalised columns, since the verdict does not depend on their units.
fn prove(problem: &Problem, work: u64) -> Verdict {
    if let Some(twins) = problem.contradiction() {
        let rows = twins.map(|row| Share { row, share: 1.0 }).to_vec();
        return Verdict::Inseparable(Witness { rows });
    }
    let proposal = search(problem, Units::Equalised, &[], &mut Budget::new(work));
    if let Some(plane) = proposal.weights.and_then(|weights| certify(problem, &weights)) {
        return Verdict::Separable(plane);
    }
    match refine(problem, Units::Equalised, &proposal.support, Budget::new(work)) {
        Some(Nearest::Meet(witness)) => Verdict::Inseparable(witness),
        Some(Nearest::Apart(weights)) => {
            certify(problem, &weights).map_or(Verdict::Undecided, Verdict::Separable)
        }
        None => Verdict::Undecided,
    }
}

/// Looks for the largest margin in the columns' own units, and keeps the best plane it can check.
fn widen(problem: &Problem, mut best: Plane) -> Plane {
    let mut is_widest = |weights: &[f64], optimum: f64| {
        if let Some(plane) = certify(problem, weights)
            && plane.margin >= best.margin
        {
            best = plane;
        }
        best.margin >= optimum * (1.0 - MARGIN_TOLERANCE)
    };
    let optimum = |weights: &[f64]| length(weights.iter().copied()).recip();

    let proposal = search(problem, Units::Raw, &[], &mut Budget::new(THOROUGH_WORK));
    let mut widest = proposal
        .weights
        .is_some_and(|weights| is_widest(&weights, optimum(&weights)) && proposal.reliable);
    if !widest
        && let Some(Nearest::Apart(weights)) =
            refine(problem, Units::Raw, &proposal.support, Budget::new(QUICK_WORK))
    {
        widest = is_widest(&weights, optimum(&weights));
    }
    Plane { widest, ..best }
}

/// The Euclidean length, without overflow or underflow on the way.
fn length(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = values.clone().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
    largest * values.map(|value| (value / largest).powi(2)).sum::<f64>().sqrt()
}
