//! The layers and the loss of a plain network, from its settings or from the one that it goes on from.

use shallownet_core::Activation::{self, *};
use shallownet_core::{Algorithm, Init, Layout, Loss};

use super::learner::{Design, Weights};
use crate::problem::Problem;
use crate::{Error, LossName, Member, ModelKind, Setting, Settings, Target, Task, message};

/// A design that lacks only its method, and if there is no `start` its weights and scaling.
pub(super) fn design(
    given: &Settings,
    problem: &Problem,
    start: Option<&Member>,
    usual_units: usize,
) -> Result<Design, Error> {
    let units = match given.model {
        Some(ModelKind::Mlp) => given.hidden.clone().unwrap_or(vec![usual_units]),
        _ => Vec::new(),
    };
    let hidden =
        Vec::from_iter(units.into_iter().map(|own| (own, given.activation.unwrap_or(Tanh))));
    let mut design = Design::new(problem, &hidden, Init::Zeros, Algorithm::LeastSquares(()));
    let mut earlier = None;
    if let Some((member, network)) = start.and_then(|own| Some((own, own.dense()?))) {
        check_hidden_layers(given, network.layout())?;
        (design.layout, design.absent) = (network.layout().clone(), network.absent().to_vec());
        (design.start, design.logarithm) =
            (Weights::Resumed(member.clone().into()), member.logarithm.clone());
        earlier = Some(design.layout.output_activation());
    }
    design.layout.check()?;
    design.layout.strict |= given.strict;
    if given.no_bias {
        design.absent.extend(design.layout.biases());
        design.absent.sort_unstable();
        design.absent.dedup();
    }

    let (output, last) =
        (output(given, problem, &design, earlier)?, design.layout.layers.len() - 1);
    design.layout.layers[last].activation = output;
    let gives_shares = matches!(output, Logistic | Softmax);
    design.loss = match given.loss {
        Some(LossName::CrossEntropy) if !gives_shares => {
            let (loss, output) = (Setting::Loss.is(LossName::CrossEntropy), Setting::Output);
            let fault = message!(
                "{} needs shares from 0 to 1; set {} to logistic or softmax",
                loss,
                output
            );
            return Err(fault.into());
        }
        Some(LossName::CrossEntropy) => Loss::CrossEntropy,
        None if gives_shares && problem.target.task() == Task::Classify => Loss::CrossEntropy,
        Some(LossName::Squared) | None => Loss::SquaredError,
    };
    Ok(design)
}

/// The activation that the last layer learns with. `earlier` is that of the start.
fn output(
    given: &Settings,
    problem: &Problem,
    design: &Design,
    earlier: Option<Activation>,
) -> Result<Activation, Error> {
    let (target, is_quantity) = (&problem.target, problem.target.task() == Task::Regress);
    let (adaline, classify) = (Setting::Model.is(ModelKind::Adaline), Setting::Task.is("classify"));
    let fault = match (given.model, given.output, earlier) {
        (Some(ModelKind::Perceptron), _, None) if is_quantity => message!(
            "a perceptron gives classes, and this target is a quantity; use {}, or {}",
            adaline,
            classify
        ),
        _ if given.strict && is_quantity => {
            message!(
                "{} is for a neuron that fires, and this target is a quantity; drop it",
                Setting::Strict
            )
        }
        // The engine says what a single layer's rules need.
        (_, None, Some(smooth)) if !smooth.is_step() => return Ok(smooth),
        (Some(ModelKind::Adaline), ..) => return Ok(Linear),
        (Some(ModelKind::Perceptron), ..) => {
            let competes = earlier.map_or_else(
                || match target {
                    Target::OneHot { .. } => given.trainer.is_none(),
                    _ => target.classes().is_some() && target.width() > 1,
                },
                |step| step == Compete,
            );
            return Ok(if competes {
                Compete
            } else if problem.is_bipolar {
                Sign
            } else {
                HardLimit
            });
        }
        (_, None, Some(_)) => message!(
            "backpropagation needs outputs with a slope, which hard limiters lack; give them one with {}",
            Setting::Output.is("logistic")
        ),
        (_, None, None) => return Ok(design.layout.output_activation()),
        // The softmax of two classes is the logistic function of one net input.
        (_, Some(Softmax), _) if !is_quantity && target.width() == 1 => return Ok(Logistic),
        (_, Some(Softmax), _) if target.width() == 1 || matches!(target, Target::Flags { .. }) => {
            message!(
                "{} shares 1 among rival outputs, and these are none; use logistic",
                Setting::Output.is("softmax")
            )
        }
        (_, Some(output @ (Linear | Logistic | Tanh | Softmax)), _) => return Ok(output),
        _ => message!("{} must be linear, logistic, tanh or softmax", Setting::Output),
    };
    Err(fault.into())
}

fn check_hidden_layers(given: &Settings, start: &Layout) -> Result<(), Error> {
    let hidden = || start.layers.iter().rev().skip(1).rev();
    let has_units = |units: &Vec<usize>| hidden().map(|own| &own.units).eq(units);
    if given.hidden.as_ref().is_none_or(has_units)
        && given
            .activation
            .is_none_or(|activation| hidden().all(|own| own.activation == activation))
    {
        return Ok(());
    }
    let (hidden, activation) = (Setting::Hidden, Setting::Activation);
    Err(message!(
        "a {start} network cannot change its layers once training has begun; drop {} and {}, or start afresh",
        hidden,
        activation
    )
    .into())
}
