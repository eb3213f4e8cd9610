//! Perceptrons, ADALINE, feed-forward networks and associative memory.
//!
//! A [`Recipe`] fits a [`Table`] and gives a [`Model`], which holds all that it needs to predict
//! from raw columns. The `shallownet-io` crate reads tables from files.
//!
//! ```
//! use shallownet::{Column, Model, Recipe, Table};
//!
//! let angles = (0..100).map(|step| f64::from(step) / 20.0);
//! let table = Table::new(vec![
//!     Column::numbers("angle", angles.clone()),
//!     Column::numbers("height", angles.map(f64::sin)),
//! ])?;
//! let fit = Recipe::for_target("height").fit(&table)?;
//! assert!(fit.unseen.unwrap().score.headline() < 0.01);
//!
//! let model = Model::from_json(fit.model.to_json())?;
//! let new_rows = Table::new(vec![Column::numbers("angle", [1.234])])?;
//! assert!((model.predict(&new_rows)?.outputs(0)[0] - 1.234f64.sin()).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To build a network by hand, or to step a trainer yourself, use [`engine`].

mod analysis;
mod destination;
mod dynamic;
mod encoder;
mod error;
mod explain;
mod fit;
pub mod limits;
mod memory;
mod message;
mod model;
mod optimize;
mod problem;
mod progress;
pub mod proofs;
mod recipe;
pub mod score;
mod series;
mod statistics;
pub mod table;
pub mod toolbox;
mod validation;
pub mod wording;

pub use analysis::{Comparison, Entry, Measure, Unseen};
pub use destination::{Destination, DestinationError, Draft};
pub use dynamic::Runs;
pub use encoder::{Domain, Encoder, Feature, Flag, Input, Target, Task};
pub use error::Error;
pub use explain::{Explaining, Explanation, Explanations, Interaction, Sensitivity, SobolIndex};
pub use fit::{
    Casting, Divergence, Fit, Incremental, Move, Place, Snapshot, Stage, Stepper, Update, Working,
    trace,
};
pub use memory::{Memory, MemorySpec, Recalled};
pub use message::{Composer, Mention, Message, Spelling};
pub use model::{
    Blueprint, Body, Bounds, Curve, Evaluation, Examples, FORMAT_VERSION, FileError, Float, Inputs,
    Model, Neurons, Notes, Origin, Predictions, Predictor, Provenance, Question, RecordedScore,
    ScaledNetwork, Scaling, UnitLayer, operations, read_limited,
};
pub(crate) use model::{Logarithm, Member};
pub use optimize::{Estimate, Goal, Optimum, Proposal, Response, Responses, Search};
pub use progress::Watcher;
pub use proofs::circuit::Logic;
pub use proofs::convergence::{Convergence, Cosine};
pub use proofs::obstacle::{Obstacle, WitnessRow};
pub use proofs::separation::{Proof, Separability, Separation};
pub use recipe::{
    AutoSpec, DynamicMethod, Effort, HiddenSpec, LayerSpec, LossName, LvqSpec, ModelKind,
    ModelSpec, NarxSpec, RbfSpec, Recipe, Roles, RowOrder, Scale, SeriesSpec, Setting, Settings,
    Start, StateSpaceSpec, TargetSpec, TrainerName, TrainerSpec, Validation,
};
pub use score::Score;
pub use shallownet_core as engine;
pub use shallownet_core::{Activation, Batch, Rows, Stop, Threads};
pub use table::{Column, Kind, Labels, Table, TableError, Values};
