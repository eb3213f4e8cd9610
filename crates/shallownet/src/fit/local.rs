//! Networks of local units: radial bases and LVQ. Each is fitted in several shapes on every fold, and
//! the shape with the least held-out error is fitted again on all rows.

use shallownet_core::{
    Algorithm, Dataset, Error as EngineError, LvqOptions, Points, Prototypes, RadialOptions,
    RadialSelection, Rows, Run, Seed, Stop, Stopping, Targets, Trainer, Training,
};

use super::{Trained, auto};
use crate::encoder::Truth;
use crate::model::Scaler;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::statistics::{evenly, variance};
use crate::validation::{Fold, HeldOut, Scheme, Splitter};
use crate::wording::{count, rounded};
use crate::{Error, LvqSpec, Member, RbfSpec, Recipe, Scaling, Setting, Task, message};

/// The spreads that are tried, as multiples of the rows' typical distance from their mean.
const SPREADS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// It keeps wide units from taking huge weights that cancel.
const USUAL_RIDGE: f64 = 1e-8;

pub(super) struct Local<'a> {
    pub recipe: &'a Recipe,
    pub problem: &'a Problem<'a>,
    pub splitter: &'a Splitter<'a>,
    pub progress: &'a Progress<'a>,
}

/// One shape of network, fitted to some rows at each of its sizes.
struct Path<'a> {
    /// For each size, the loss on the test rows, or an estimate of it where there are none.
    losses: Vec<f64>,
    network: Box<dyn Fn(usize) -> Result<Fitted, Error> + Send + Sync + 'a>,
}

#[derive(Clone)]
struct Fitted {
    member: Member,
    run: Run,
    description: String,
}

/// Scaled copies of some rows.
struct Sample {
    inputs: Vec<f64>,
    /// Empty unless there are classes.
    classes: Vec<u32>,
    /// Empty where there is an output for each class.
    targets: Vec<f64>,
    weights: Vec<f64>,
}

impl Local<'_> {
    pub(super) fn radial(&self, spec: &RbfSpec) -> Result<Trained, Error> {
        let (outputs, units) = (self.problem.target.width(), one_layer(spec.hidden.as_deref())?);
        let spreads = spec.spread.map_or_else(|| self.spreads(), |own| vec![own]);
        let interpolates = matches!(self.splitter.scheme, Scheme::TooFewRows | Scheme::TruthTable);
        let spreads = if interpolates { &spreads[spreads.len() / 3..][..1] } else { &spreads };
        self.choose("ols", spreads, |&spread, fold| {
            let (inputs, targets) = self.scalings(&fold.train)?;
            let [train, test] =
                [&fold.train, &fold.test].map(|own| self.sample(own, &inputs, &targets));
            let greatest = targets.spread.iter().fold(0.0, |most, own| f64::max(most, own * own));
            let usual = RadialOptions::default();
            let options = RadialOptions {
                spread,
                max_units: units.unwrap_or(usual.max_units),
                goal: spec.goal.unwrap_or(0.0) / greatest,
                ridge: spec.decay.unwrap_or(USUAL_RIDGE),
                max_candidates: usual.max_candidates.max(units.unwrap_or(0).saturating_mul(2)),
                seed: Seed(self.recipe.seed).child(0),
            };
            let job = self.progress.job(1, 1.0);
            let selection =
                RadialSelection::fit(train.dataset()?, outputs, options, job.context())?;
            let (mut losses, rows) = (selection.errors().to_vec(), fold.train.len() as f64);
            let (most, met_goal) = (losses.len() - 1, losses.last() <= Some(&options.goal));
            if !fold.test.is_empty() {
                losses = selection.errors_on(test.dataset()?)?;
            } else if !interpolates {
                // Generalised cross-validation. A unit counts twice, since its centre was chosen too.
                let free = |size: usize| (1.0 - (2 * size + 1) as f64 / rows).max(0.0);
                losses.iter_mut().enumerate().for_each(|(size, loss)| *loss /= free(size).powi(2));
            }
            let is_fixed = units.is_some() || spec.goal.is_some();
            let (first, stop) = match is_fixed {
                true => (most, if met_goal { Stop::Goal } else { Stop::Epochs }),
                false => (most.min(1), Stop::Validation),
            };
            let network = move |size: usize| {
                let size = most.min(first + size);
                let description = format!(
                    "a radial network of {} with a spread of {}, by orthogonal least squares",
                    count(size, "unit"),
                    rounded(spread, 3)
                );
                let member = Member::new(inputs.clone(), selection.network(size)?, targets.clone());
                Ok(Fitted {
                    member,
                    run: Run { stop, history: Vec::new(), kept_epoch: 0 },
                    description,
                })
            };
            Ok(Path { losses: losses.split_off(first), network: Box::new(network) })
        })
    }

    pub(super) fn lvq(&self, spec: &LvqSpec) -> Result<Trained, Error> {
        let Some(classes) = self.problem.target.classes().map(<[String]>::len) else {
            let (rbf, classify) = (Setting::Model.is("rbf"), Setting::Task.is("classify"));
            return Err(message!(
                "LVQ needs one column of classes; use {}, or {} on one target",
                rbf,
                classify
            )
            .into());
        };
        let rows = self.problem.trained;
        let sizes: Vec<usize> = match one_layer(spec.hidden.as_deref())? {
            Some(units) if units < classes || units > rows => {
                return Err(message!(
                    "{} is {units}, but must be from the {classes} classes to the {rows} rows",
                    Setting::Hidden
                )
                .into());
            }
            Some(units) => vec![units],
            None => (0..6)
                .map(|step| classes << step)
                .filter(|&own| own == classes || own <= rows.min(2000))
                .collect(),
        };
        self.choose("lvq1", &sizes, |&units, fold| {
            let (seed, (inputs, targets)) =
                (Seed(self.recipe.seed).child(0), self.scalings(&fold.train)?);
            let [train, test] =
                [&fold.train, &fold.test].map(|own| self.sample(own, &inputs, &targets));
            // Kohonen advises some hundreds of steps for each prototype.
            let epochs = spec.epochs.unwrap_or((500 * units).div_ceil(fold.train.len()).max(5));
            let lvq = Algorithm::Lvq(LvqOptions {
                rate: spec.rate.unwrap_or(0.1),
                window: None,
                shuffle: spec.shuffle != Some(false),
                decline_epochs: Some(epochs),
            });
            let start = train.prototypes(classes, units, seed.child(0))?;
            let mut trainer = Trainer::new(start, Training { seed: seed.child(1), ..lvq.into() })?;
            let job = self.progress.job(epochs, 1.0 / epochs.max(1) as f64);
            let run =
                trainer.run_with(train.points()?, None, Stopping::after(epochs), job.context())?;
            let (network, judged) =
                (trainer.into_network(), if fold.test.is_empty() { &train } else { &test });
            let losses = vec![judged.error_rate(&network)?];
            let description = format!("{}, by LVQ1", count(network.classes().len(), "prototype"));
            let fitted = Fitted { member: Member::new(inputs, network, targets), run, description };
            Ok(Path { losses, network: Box::new(move |_| Ok(fitted.clone())) })
        })
    }

    /// Fits every shape on every fold, and the best again on all rows.
    fn choose<'p, Shape: Sync>(
        &self,
        trainer: &'static str,
        shapes: &[Shape],
        fit: impl Fn(&Shape, &Fold) -> Result<Path<'p>, Error> + Sync,
    ) -> Result<Trained, Error> {
        let Self { problem, progress, .. } = *self;
        let (seed, all) =
            (Seed(self.recipe.seed), Fold { train: problem.training_rows(), test: Vec::new() });
        let folds = self.splitter.folds();
        let trials = if folds.is_empty() { std::slice::from_ref(&all) } else { &folds };
        progress.plan((shapes.len() * trials.len() + folds.len().min(1)) as f64);
        let jobs = shapes.iter().flat_map(|shape| trials.iter().map(move |fold| (shape, fold)));
        let paths = progress.threads.map(jobs.collect(), |(shape, fold)| fit(shape, fold));
        // After Ctrl-C, the shapes that were finished are still there to choose from.
        let is_done =
            |own: &Result<_, _>| !matches!(own, Err(Error::Network(EngineError::Interrupted(_))));
        let paths = paths.into_iter().enumerate().take_while(|(at, own)| *at == 0 || is_done(own));
        let paths = paths.map(|own| own.1).collect::<Result<Vec<_>, _>>()?;
        let paths: Vec<&[Path]> = paths.chunks_exact(trials.len().min(paths.len())).collect();

        let best_without = |left_out: Option<usize>| {
            let mut best = (f64::INFINITY, 0, 0);
            for (shape, paths) in paths.iter().enumerate() {
                let counted = || {
                    paths
                        .iter()
                        .zip(trials)
                        .enumerate()
                        .filter(|own| Some(own.0) != left_out)
                        .map(|own| own.1)
                };
                for size in 0..counted().map(|own| own.0.losses.len()).max().unwrap_or(0) {
                    let loss = |(path, fold): (&Path, &Fold)| {
                        path.losses[size.min(path.losses.len() - 1)] * fold.test.len().max(1) as f64
                    };
                    let total: f64 = counted().map(loss).sum();
                    best = if total < best.0 { (total, shape, size) } else { best };
                }
            }
            (best.1, best.2)
        };
        let (shape, size) = best_without(None);
        let refitted = (!folds.is_empty())
            .then(|| fit(&shapes[shape], &all))
            .filter(|_| !progress.cancelled());
        let Fitted { member, run, description } =
            (refitted.transpose()?.as_ref().unwrap_or(&paths[shape][0]).network)(size)?;
        let mut held_out = None;
        if !folds.is_empty() && !progress.cancelled() {
            // Each fold is scored under the choice that the other folds make, so choosing flatters nothing.
            let blind = |fold: usize| {
                let (shape, size) = best_without(Some(fold));
                Ok(vec![(paths[shape][fold].network)(size)?.member])
            };
            let members = (0..folds.len()).map(blind).collect::<Result<_, Error>>()?;
            let baselines = auto::baselines(problem, &folds, false, progress, seed)?;
            held_out = Some(HeldOut::new(problem, folds, members, baselines)?);
        }
        Ok(Trained { members: vec![member], trainer, description, run, held_out, obstacle: None })
    }

    fn spreads(&self) -> Vec<f64> {
        let (rows, features) = (self.problem.training_rows(), self.problem.features());
        let scaling = self.problem.scaling(&rows, self.recipe.scaler(Scaler::Measures));
        let values = scaling.scaled(features, &evenly(&rows, 2000), |value| value);
        let column = |at| Vec::from_iter(values.iter().skip(at).step_by(features.width()).copied());
        let distance = (0..features.width()).map(|at| variance(&column(at))).sum::<f64>().sqrt();
        SPREADS.map(|factor| if distance > 0.0 { factor * distance } else { factor }).into()
    }

    /// Those of the inputs and of the targets, learnt from `rows`.
    fn scalings(&self, rows: &[usize]) -> Result<(Scaling, Scaling), Error> {
        let (problem, scaler) = (self.problem, |own| self.recipe.scaler(own));
        let targets = match &problem.truth {
            Truth::Values { values, width } if problem.target.task() == Task::Regress => {
                Scaling::fit(Rows::new(values, *width)?, rows, scaler(Scaler::Standard))
            }
            _ => Scaling::none(problem.target.width()),
        };
        Ok((problem.scaling(rows, scaler(Scaler::Measures)), targets))
    }

    fn sample(&self, rows: &[usize], inputs: &Scaling, targets: &Scaling) -> Sample {
        let (problem, width) = (self.problem, self.problem.target.width());
        let classes = match &problem.truth {
            Truth::Classes { codes, .. } => rows.iter().map(|&row| codes[row]).collect(),
            Truth::Values { .. } => Vec::new(),
        };
        let valued = rows.iter().filter(|_| classes.is_empty() || width == 1);
        let mut values: Vec<f64> = valued.flat_map(|&row| problem.answers(row)).collect();
        values.chunks_mut(width).for_each(|line| targets.apply(line));
        Sample {
            inputs: inputs.scaled(problem.features(), rows, |value| value),
            classes,
            targets: values,
            weights: rows.iter().map(|&row| problem.weight(row)).collect(),
        }
    }
}

impl Sample {
    fn rows<'a>(&self, values: &'a [f64]) -> Result<Rows<'a>, Error> {
        Ok(Rows::new(values, values.len() / self.weights.len())?)
    }

    fn dataset(&self) -> Result<Dataset<'_>, Error> {
        let targets = match self.targets.is_empty() {
            true => Targets::Classes(&self.classes),
            false => Targets::Values(self.rows(&self.targets)?),
        };
        Ok(Dataset { inputs: self.rows(&self.inputs)?, targets, row_weights: Some(&self.weights) })
    }

    fn points(&self) -> Result<Points<'_>, Error> {
        let (classes, row_weights) = (Some(&self.classes[..]), Some(&self.weights[..]));
        Ok(Points { inputs: self.rows(&self.inputs)?, classes, row_weights })
    }

    /// Up to `units` of the rows, drawn at random: one of each class, and the rest by the classes' weights.
    fn prototypes(&self, classes: usize, units: usize, seed: Seed) -> Result<Prototypes, Error> {
        let (mut order, width) =
            (Vec::from_iter(0..self.classes.len()), self.rows(&self.inputs)?.width());
        seed.random().shuffle(&mut order);
        let (mut totals, mut taken) = (vec![0.0; classes], vec![0.0; classes]);
        order.iter().for_each(|&row| totals[self.classes[row] as usize] += self.weights[row]);
        // No row could move the prototype of a class that weighs next to nothing.
        order.retain(|&row| totals[self.classes[row] as usize] >= 0.01);
        // A row's turn is the number of its class before it, for the size of the class.
        let turn = |row: usize| {
            let class = self.classes[row] as usize;
            taken[class] += 1.0;
            ((taken[class] - 1.0) / totals[class], row)
        };
        let mut turns: Vec<(f64, usize)> = order.into_iter().map(turn).collect();
        turns.sort_by(|a, b| a.0.total_cmp(&b.0));
        let chosen = || turns.iter().take(units).map(|own| own.1);
        let point = |row: usize| self.inputs[row * width..][..width].iter().copied().chain([0.0]);
        let network = Prototypes::new(width, chosen().flat_map(point).collect())?;
        Ok(network
            .with_classes(chosen().map(|row| self.classes[row] as usize).collect(), classes)?)
    }

    fn error_rate(&self, network: &Prototypes) -> Result<f64, Error> {
        let winners = network.winners(self.rows(&self.inputs)?)?.into_iter().enumerate();
        let wrong =
            winners.filter(|&(row, unit)| network.classes()[unit] != self.classes[row] as usize);
        Ok(wrong.map(|(row, _)| self.weights[row]).sum::<f64>() / self.weights.len() as f64)
    }
}

fn one_layer(hidden: Option<&[usize]>) -> Result<Option<usize>, Error> {
    match hidden {
        None => Ok(None),
        Some(&[units]) if units > 0 => Ok(Some(units)),
        Some(_) => Err(message!(
            "this network has one hidden layer, so {} must be one number above 0",
            Setting::Hidden
        )
        .into()),
    }
}
