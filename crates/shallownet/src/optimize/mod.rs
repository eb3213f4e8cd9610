//! The inputs at which a model says what is wanted, and the experiments to try next.

mod conditions;
mod formula;
mod parse;
mod plan;
mod profiler;
mod proposal;
mod solver;
mod space;
mod surface;

pub use profiler::{Response, Responses};
pub use proposal::{Estimate, Optimum, Proposal};

use serde::Deserialize;

use crate::limits::MAX_VALUE;
use crate::{Error, Model, Setting, message};
use plan::Plan;

const MOST_SETTINGS: usize = 100;
const USUAL_EXPERIMENTS: usize = 5;

/// What is wanted of a target, a class's probability, or a formula of those and the inputs.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Goal {
    Maximize(String),
    Minimize(String),
    Aim(String, f64),
}

/// The options of [`Model::optimize`]. Values are text, since they may be categories or dates.
///
/// ```
/// use shallownet::{Column, Goal, Recipe, Search, Table};
///
/// let doses = (0..40).map(|step| f64::from(step) / 10.0);
/// let crop = doses.clone().map(|dose| 5.0 - (dose - 2.5).powi(2));
/// let table = Table::new(vec![Column::numbers("dose", doses), Column::numbers("crop", crop)])?;
/// let model = Recipe::for_target("crop").fit(&table)?.model;
///
/// let search = Search::new(Goal::Minimize("dose".into()));
/// let least = model.optimize(&Search { require: vec!["crop >= 4".into()], ..search })?;
/// assert!((least.settings[0].value - 1.5).abs() < 0.02);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Search {
    /// What is wanted.
    pub goal: Goal,
    /// Inputs, and the values at which they are held.
    pub fix: Vec<(String, String)>,
    /// Inputs, and their least and greatest values. An empty end is that of the training rows.
    pub range: Vec<(String, [String; 2])>,
    /// Such as `a + 2*b <= 10`, `strength >= 40` or `colour != red`.
    pub require: Vec<String>,
    /// Inputs that may take fractions, though they held only whole numbers.
    pub continuous: Vec<String>,
    /// The number of settings: by default 1, or 5 when exploring.
    pub count: Option<usize>,
    /// Whether to propose experiments, which weigh promise against uncertainty.
    pub explore: bool,
    /// Whether settings may be unlike the training rows, and break the relations that those keep.
    pub extrapolate: bool,
    /// The level of the intervals; by default 0.9, if the model has them.
    pub interval: Option<f64>,
}

impl Goal {
    fn text(&self) -> &str {
        let (Self::Maximize(text) | Self::Minimize(text) | Self::Aim(text, _)) = self;
        text
    }
}

impl Search {
    /// For the one best setting that is like the training rows.
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            fix: Vec::new(),
            range: Vec::new(),
            require: Vec::new(),
            continuous: Vec::new(),
            count: None,
            explore: false,
            extrapolate: false,
            interval: None,
        }
    }
}

impl Model {
    /// The settings of the inputs that best meet a goal.
    pub fn optimize(&self, search: &Search) -> Result<Optimum, Error> {
        self.require_static("optimize")?;
        let count = search.count.unwrap_or(if search.explore { USUAL_EXPERIMENTS } else { 1 });
        if !(1..=MOST_SETTINGS).contains(&count) {
            return Err(message!(
                "{} is {count}, but must be from 1 to {MOST_SETTINGS}",
                Setting::Count
            )
            .into());
        } else if matches!(search.goal, Goal::Aim(_, value) if value.is_nan() || value.abs() > MAX_VALUE)
        {
            return Err(message!("the aim must be a finite number").into());
        } else if self.output_activation().is_step() {
            return Err(message!(
                "this model only chooses a class, so no setting is better than another; train one that gives probabilities"
            )
            .into());
        } else if self.summary.is_none() && (search.explore || !search.extrapolate) {
            let cure =
                message!(", or search its ranges alone with {}", Setting::Extrapolate.turned(true));
            return Err(self.lacks_summary(if search.explore { "".into() } else { cure }));
        }
        let mut notes = Vec::new();
        let plan = Plan::new(self, search, &mut notes)?;
        plan.optimum(plan.settings(count)?, count, notes)
    }
}
