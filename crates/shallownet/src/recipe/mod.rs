//! What to train, and how.

#[macro_use]
mod choices;
mod dynamic;
mod foreign;
mod resolve;
mod settings;
mod start;
mod trainers;

pub use choices::{Effort, LossName, ModelKind, Scale, Start};
pub use dynamic::DynamicMethod;
pub use settings::{
    AutoSpec, HiddenSpec, LayerSpec, LvqSpec, NarxSpec, RbfSpec, Roles, SeriesSpec, Setting,
    Settings, StateSpaceSpec, TargetSpec, TrainerSpec,
};
pub(crate) use trainers::Setup;
pub use trainers::TrainerName;

use crate::model::Scaler;
use crate::{Model, Table};

/// The most rows of a table that someone might work through on paper.
const MOST_TYPED_ROWS: usize = 30;

/// How to fit a model. Whatever is left at its default is chosen from the table.
///
/// Write one out, or have [`Settings::resolve`] make one from a flat list.
///
/// ```
/// use shallownet::{HiddenSpec, ModelSpec, Recipe, Settings, TrainerName, TrainerSpec};
///
/// let (hidden, trainer) = (Some(vec![10]), Some(TrainerName::Lm));
/// let layers = HiddenSpec { hidden: hidden.clone(), ..Default::default() };
/// let model = ModelSpec::Mlp(layers, TrainerSpec { trainer, ..Default::default() });
/// let recipe = Recipe { model, ..Recipe::for_target("y") };
///
/// let flat = Settings { targets: vec!["y".into()], hidden, trainer, ..Default::default() };
/// assert_eq!(flat.resolve()?.settings(), recipe.settings());
/// # Ok::<(), shallownet::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Recipe {
    /// What each column is for.
    pub roles: Roles,
    /// What the targets are.
    pub target: TargetSpec,
    /// Which rows are held out.
    pub validation: Validation,
    /// Whether the order of the rows matters.
    pub order: RowOrder,
    /// How many earlier rows each row is fed with.
    pub delays: usize,
    /// How inputs and numeric targets are scaled.
    pub scale: Scale,
    /// The kind of model, with its own options.
    pub model: ModelSpec,
    /// A model whose layers, weights, encoding and absent links training goes on from. To have it
    /// settle the other settings too, use [`Settings::resolve_from`].
    pub start: Option<Model>,
    /// Whether to record each step of a named method in [`crate::Fit::trace`]. It changes no result.
    pub trace: bool,
    /// The root of every random choice.
    pub seed: u64,
    /// The number of threads; one per core if absent. It changes no result.
    pub threads: Option<usize>,
}

/// A kind of model, with its own options.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ModelSpec {
    /// Whatever predicts held-out rows best.
    Auto(AutoSpec),
    /// One layer of hard limiters.
    Perceptron(LayerSpec, TrainerSpec),
    /// One linear layer.
    Adaline(LayerSpec, TrainerSpec),
    /// One plain network with hidden layers.
    Mlp(HiddenSpec, TrainerSpec),
    /// Gaussian units under a linear layer.
    Rbf(RbfSpec),
    /// Prototypes of each class, of which the nearest wins.
    Lvq(LvqSpec),
    /// A model of consecutive samples, which feeds back its targets.
    Dynamic(SeriesSpec, DynamicMethod),
}

/// Which rows are held out, to choose by and for the score on unseen rows.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Validation {
    /// None.
    None,
    /// Each of this many parts of the table in turn. The default is 5.
    Folds(usize),
    /// The rows of another table.
    Table(Table),
}

/// Whether the order of the rows matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RowOrder {
    /// As the rows show.
    #[default]
    Guessed,
    /// They are in order of time, so only later ones may be held out.
    InTime,
    /// They are independent, however much they look like a log.
    Independent,
}

impl Recipe {
    /// The default recipe for predicting one column.
    pub fn for_target(column: impl Into<String>) -> Self {
        Self {
            roles: Roles { targets: vec![column.into()], ..Roles::default() },
            ..Self::default()
        }
    }

    /// Whether training goes by steps that a [`crate::Watcher`] can follow.
    pub fn takes_steps(&self) -> bool {
        let method = self.model.trainer().zip(self.model.training());
        method.is_some_and(|(trainer, spec)| trainer.reads(Setting::Epochs, spec))
    }

    /// Whether this is a plain network on a table so short that it must be taken just as it is typed.
    pub(crate) fn is_exercise(&self, rows: usize) -> bool {
        self.model.training().is_some() && rows <= MOST_TYPED_ROWS
    }

    /// Whether the settings make sense only for classes.
    pub(crate) fn wants_classes(&self) -> bool {
        self.model.kind().needs_classes() || self.target.balance || self.target.positive.is_some()
    }

    /// How to scale for a method whose own choice is `natural`.
    pub(crate) fn scaler(&self, natural: Scaler) -> Scaler {
        match self.scale {
            Scale::Auto => natural,
            Scale::None => Scaler::None,
            Scale::Standard => Scaler::Standard,
            Scale::Range => Scaler::Range,
        }
    }
}

impl ModelSpec {
    /// Its kind.
    pub fn kind(&self) -> ModelKind {
        match self {
            Self::Auto(_) => ModelKind::Auto,
            Self::Perceptron(..) => ModelKind::Perceptron,
            Self::Adaline(..) => ModelKind::Adaline,
            Self::Mlp(..) => ModelKind::Mlp,
            Self::Rbf(_) => ModelKind::Rbf,
            Self::Lvq(_) => ModelKind::Lvq,
            Self::Dynamic(_, method) => method.kind(),
        }
    }

    /// How it is trained, if that is by one of the named trainers.
    pub fn training(&self) -> Option<&TrainerSpec> {
        match self {
            Self::Auto(_) | Self::Rbf(_) | Self::Lvq(_) | Self::Dynamic(..) => None,
            Self::Perceptron(_, own) | Self::Adaline(_, own) | Self::Mlp(_, own) => Some(own),
        }
    }
}

impl Default for ModelSpec {
    fn default() -> Self {
        Self::Auto(AutoSpec::default())
    }
}

impl Validation {
    /// The folds unless others are asked for.
    pub const USUAL_FOLDS: usize = 5;

    /// The number of folds, which is 0 if no row may be held out.
    pub fn folds(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Folds(folds) => *folds,
            Self::Table(_) => Self::USUAL_FOLDS,
        }
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }
}

impl Default for Validation {
    fn default() -> Self {
        Self::Folds(Self::USUAL_FOLDS)
    }
}
