//! Kernels, networks and trainers: numbers in, numbers out.
//!
//! Build a [`Network`], by hand or at random, and give it to a [`Trainer`] with an [`Algorithm`].
//! Nothing here scales data or reads files; the `shallownet` crate does that.

mod data;
mod error;
mod kernels;
pub mod memory;
mod methods;
mod network_loss;
mod networks;
mod objective;
mod pass;
pub mod prototypes;
pub mod radial;
mod random;
mod threads;
mod train;

pub use data::{Dataset, Rows, Scaled, Survey, Targets};
pub use error::Error;
pub use faer::Mat;
pub use methods::{
    AdamOptions, AdaptiveRate, Algorithm, Batch, DescentOptions, LayerRuleOptions, LbfgsOptions,
    LevenbergMarquardt, LineSearch, LmOptions, LmsOptions, MAX_MATRIX_WEIGHTS, PerceptronOptions,
    PerceptronRule, RlsOptions, RpropOptions, ScgOptions, Schedule, SearchOptions, SgdOptions,
    SgdSchedule, Signal, max_linear_rate,
};
pub use network_loss::MOST_ROWS_IN_FULL;
pub use networks::{
    Activation, Embedding, Init, Layer, Layout, MAX_WEIGHTS, Network, Precision, Prototypes,
    RadialNetwork, RadialOutput, Span, graph,
};
pub use objective::{GaussNewton, Objective};
pub use pass::{Evaluator, Loss};
pub use random::{Random, Seed};
pub use threads::Threads;
pub use train::{
    Context, Diagnostics, Epoch, Interrupted, LossKind, NetworkRef, Observer, Plateau, Run, Sample,
    Stop, Stopping, Trainer, Training, WiredTrainer,
};
