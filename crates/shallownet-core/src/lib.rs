//! Kernels, networks and trainers: numbers in, numbers out.
//!
//! Build a [`Network`], by hand or at random, and give it to a [`Trainer`] with an [`Algorithm`].
//! Nothing here scales data or reads files; the `shallownet` crate does that.

mod data;
pub mod dynamics;
mod error;
mod kernels;
pub mod memory;
mod methods;
mod networks;
mod objectives;
mod pass;
mod random;
mod ridge;
mod threads;
mod train;

pub use data::{Dataset, Rows, Scaled, Survey, Targets};
pub use error::Error;
pub use faer::Mat;
pub use kernels::vectorised;
pub use methods::*;
pub use networks::{
    Activation, Embedding, Init, Layer, LayerValues, Layout, MAX_WEIGHTS, Network, Precision,
    Prototypes, RadialNetwork, RadialOptions, RadialOutput, RadialSelection, Span, Waveform, graph,
    maps,
};
pub use objectives::{GaussNewton, Objective, Points};
pub use pass::{Evaluator, Loss};
pub use random::{Random, Seed};
pub use ridge::Ridge;
pub use threads::Threads;
pub use train::{
    Context, Convention, Diagnostics, Epoch, Interrupted, LossKind, NetworkRef, Observer, Plateau,
    Run, Sample, Stop, Stopping, Trainable, Trainer, Training,
};
