//! One plain network that trains on, table after table.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shallownet_core::{Context, Rows, Run, Seed, Stopping, Threads};

use super::follower::{Account, Attempt};
use super::learner::{Design, Learner};
use super::method::Method;
use super::{Fit, Watcher, record, training_score};
use crate::encoder::History;
use crate::model::Decision;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::{
    Bounds, Encoder, Error, Member, Model, ModelKind, ModelSpec, Origin, Provenance, Recipe,
    Setting, Settings, Table, Target, TrainerName, message,
};

/// The most features for which a stream's default is recursive least squares, whose cost for a row
/// is their square.
const MOST_RLS_FEATURES: usize = 1000;

/// A named method that learns from one table after another, and can be serialised between them.
///
/// The first table fixes the encoder, the scaling and, unless [`Settings::declared`] does, the
/// classes. No row is held out. While the recipe stays the same, the method remembers all that it
/// would in one long run; if the recipe changes, it starts afresh from the weights that it has.
///
/// ```
/// use shallownet::{Column, Incremental, ModelKind, Settings, Table};
///
/// let recipe = Settings { model: Some(ModelKind::Adaline), ..Settings::default() }.resolve()?;
/// let chunk = |x: [f64; 3]| {
///     Table::new(vec![Column::numbers("x", x), Column::numbers("y", x.map(|x| 2.0 * x + 0.5))])
/// };
/// let (learner, _) = Incremental::default().after_chunk(&recipe, &chunk([0., 1., 2.])?, &())?;
/// let (_, fit) = learner.after_chunk(&recipe, &chunk([3., 4., 5.])?, &())?;
/// assert!((fit.model.neurons().unwrap().weights[0][0] - 2.0).abs() < 1e-6);
/// # Ok::<(), shallownet::Error>(())
/// ```
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Incremental(Option<Begun>);

#[derive(Debug, Serialize, Deserialize)]
struct Begun {
    encoder: Encoder,
    target: Target,
    origin: Origin,
    notation: crate::table::Notation,
    #[serde(default)]
    bounds: Vec<Bounds>,
    #[serde(default)]
    decision: Decision,
    history: History,
    /// The first table's mean row weight, against which later ones count.
    unit_weight: Option<f64>,
    state: State,
    /// If the last table was a plain chunk, what learning from the next needs of its recipe.
    #[serde(skip)]
    stream: Option<Arc<(Stopping, Provenance)>>,
}

#[derive(Debug, Serialize, Deserialize)]
enum State {
    /// From a model, which keeps nothing of the method that made it.
    Weights(Box<Member>),
    Training(Box<Learner>, Constraints),
}

/// What holds the weights back. If this or the algorithm changes, the method starts afresh.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Constraints {
    Settings {
        decay: Option<f64>,
        penalty: Option<f64>,
        no_bias: bool,
    },
    /// Formats 1 and 2 kept all the settings, as text.
    Text(String),
}

impl Constraints {
    fn are(&self, given: &Settings) -> bool {
        let Settings { decay, penalty, no_bias, .. } = *given;
        match self {
            Self::Settings { .. } => *self == Self::Settings { decay, penalty, no_bias },
            Self::Text(text) => [
                format!(" {decay:?}, Tuning"),
                format!("penalty: {penalty:?},"),
                format!("no_bias: {no_bias}"),
            ]
            .iter()
            .all(|own| text.contains(own)),
        }
    }
}

impl Incremental {
    /// Goes on from a plain network's weights.
    pub fn from_model(model: &Model) -> Result<Self, Error> {
        let is_default = model.origin.model == ModelKind::Auto.name();
        let (true, [member]) = (model.is_dense() && !is_default, &model.members[..]) else {
            if !is_default {
                return Err(message!(
                    "only a perceptron, an ADALINE or a plain network can be trained further"
                )
                .into());
            }
            return Err(Error::Setting(message!(
                "the default model cannot be trained further, as it is chosen on all its rows at once; fit it again on the old rows and the new, or start from one plain network with {} or {}",
                Setting::Hidden,
                Setting::Trainer
            )));
        };
        Ok(Self(Some(Begun {
            encoder: model.encoder.clone(),
            target: model.target.clone(),
            origin: Origin { model: model.plain_kind().to_string(), ..model.origin.clone() },
            notation: model.notation.clone(),
            bounds: model.bounds.clone(),
            decision: model.decision,
            history: History::default(),
            unit_weight: None,
            state: State::Weights(Box::new(member.clone())),
            stream: None,
        })))
    }

    /// The learner after one pass over `chunk`, the next rows of a stream, and the model so far.
    pub fn after_chunk(
        &self,
        recipe: &Recipe,
        chunk: &Table,
        watcher: &dyn Watcher,
    ) -> Result<(Self, Fit), Error> {
        self.learn(recipe, chunk, true, watcher)
    }

    /// As [`Incremental::after_chunk`], but for the recipe's epochs, on a table that stands alone.
    pub fn after_training(
        &self,
        recipe: &Recipe,
        table: &Table,
        watcher: &dyn Watcher,
    ) -> Result<(Self, Fit), Error> {
        self.learn(recipe, table, false, watcher)
    }

    /// As [`Incremental::after_chunk`] by the last chunk's recipe, but many times as fast for a few
    /// rows, since it makes no account. `answers` has each row's quantities, or its class's index.
    ///
    /// It gives `None` for whatever needs that method: a first chunk, gaps, categories, delays, row
    /// weights, a trace, or any fault.
    pub fn after_rows(&self, inputs: Rows, answers: &[f64]) -> Option<(Self, Run, Model)> {
        let before = self.0.as_ref()?;
        let (State::Training(learner, constraints), Some(stream)) = (&before.state, &before.stream)
        else {
            return None;
        };
        let mut problem = Problem::from_rows(inputs, answers, &before.encoder, &before.target)?;
        (problem.bounds, problem.decision) = (before.bounds.clone(), before.decision);
        let (mut learner, (stopping, provenance)) = (learner.unrecorded(), &**stream);
        let rows = (&problem.table_rows[..], &[][..]);
        let run = learner.run(&problem, rows, *stopping, Context::default()).ok()?;
        let rows = before.origin.rows + problem.trained;
        let origin = Origin { rows, stop: Some(run.stop), ..before.origin.clone() };
        let model = Model {
            notation: before.notation.clone(),
            provenance: Some(provenance.clone()),
            ..problem.model(vec![learner.member()], origin.clone())
        };
        let next = Begun {
            encoder: problem.encoder,
            target: problem.target,
            origin,
            notation: before.notation.clone(),
            bounds: problem.bounds,
            history: History::default(),
            state: State::Training(Box::new(learner), constraints.clone()),
            stream: Some(Arc::clone(stream)),
            ..*before
        };
        Some((Self(Some(next)), run, model))
    }

    fn learn(
        &self,
        recipe: &Recipe,
        table: &Table,
        is_chunk: bool,
        watcher: &dyn Watcher,
    ) -> Result<(Self, Fit), Error> {
        let (before, mut settings) = (self.0.as_ref(), self.completed(recipe)?);
        let mut recipe = settings.resolve()?;
        let stream = before.filter(|_| is_chunk);
        let mut history = stream.map(|own| own.history.clone()).unwrap_or_default();
        let (mut problem, is_warm_up) =
            Problem::from_chunk(table, &recipe, before.map(|own| &own.encoder), &mut history)?;
        if let Some(before) = before {
            let Decision { positive, threshold } = before.decision;
            let named = problem.decision.positive.filter(|_| settings.positive.is_some());
            problem.decision = Decision { positive: named.or(positive), threshold };
            if settings.bounds.is_none() {
                problem.bounds.clone_from(&before.bounds);
            }
        }
        let unit_weight = stream.and_then(|own| own.unit_weight).unwrap_or(problem.mean_weight);
        if problem.mean_weight != unit_weight {
            let (rows, factor) = (problem.trained, problem.mean_weight / unit_weight);
            let weights = problem.training_weights.get_or_insert_with(|| vec![1.0; rows]);
            weights.iter_mut().for_each(|weight| *weight *= factor);
        }
        if is_chunk {
            settings.trainer = self.stream_trainer(&recipe, &problem)?;
            recipe = settings.resolve()?;
        }

        let method = Method::new(&recipe, &problem, before.map(Begun::member).as_ref())?;
        let stopping = match is_chunk {
            _ if is_warm_up => Stopping::after(0),
            true => Stopping { goal: settings.goal, ..Stopping::after(1) },
            false => method.stopping,
        };
        let mut learner = self.learner(&settings, &problem, &method.design)?;
        let progress = Progress::new(Threads::new(recipe.threads), watcher);
        progress.plan(stopping.epochs as f64);
        let (rows, mut job) = (problem.training_rows(), progress.job(stopping.epochs, 1.0));
        job.shown = Some(&problem.table_rows);
        let context = Context { threads: &progress.threads, observer: &job };
        let attempt = Attempt {
            recipe: &recipe,
            problem: &problem,
            method: &method,
            progress: &progress,
            is_shown: true,
        };
        let (run, Account { trace, notes: more_notes, .. }) =
            attempt.run(&mut learner, (&rows, &[]), stopping, context, None)?;

        let mut origin = attempt.origin(Some(run.stop));
        origin.rows += stream.map_or(0, |own| own.origin.rows);
        let history_of_run = if is_chunk { &[][..] } else { &run.history };
        let notation = before.map_or(table.notation(), |own| &own.notation).clone();
        let model = Model {
            notation: notation.clone(),
            provenance: Some(record::provenance(&recipe, &problem, None, None, history_of_run)),
            ..problem.model(vec![learner.member()], origin.clone())
        };
        let train = training_score(&problem, &model, true, &progress.threads)?;
        drop(job);
        let is_plain = is_chunk && !recipe.trace && problem.training_weights.is_none();
        let stream =
            model.provenance.clone().filter(|_| is_plain).map(|own| Arc::new((stopping, own)));
        let Problem { encoder, target, ignored, notes, bounds, decision, trained, .. } = problem;
        let Settings { decay, penalty, no_bias, .. } = settings;
        let state =
            State::Training(Box::new(learner), Constraints::Settings { decay, penalty, no_bias });
        let unit_weight = Some(unit_weight);
        let next = Begun {
            encoder,
            target,
            origin,
            notation,
            bounds,
            decision,
            history,
            unit_weight,
            state,
            stream,
        };
        let fit = Fit {
            model,
            ignored,
            run,
            replay: Vec::new(),
            train,
            fitted_rows: trained,
            unseen: None,
            runs: None,
            suspects: Vec::new(),
            obstacle: None,
            convergence: None,
            trace,
            notes: [notes, more_notes].concat(),
        };
        Ok((Self(Some(next)), fit))
    }

    /// The recipe's settings, with what earlier tables have settled.
    fn completed(&self, recipe: &Recipe) -> Result<Settings, Error> {
        let mut settings = recipe.settings();
        let need_rows = [
            (Setting::Validation, recipe.validation.table().is_some(), "stop early"),
            (Setting::EarlyStopping, settings.early_stopping == Some(true), "stop early"),
            (Setting::Recall, settings.recall.is_some(), "choose a threshold"),
        ];
        if let Some((setting, _, aim)) = need_rows.into_iter().find(|own| own.1) {
            let fault = message!(
                "training piece by piece holds no row out, so it cannot {aim}; drop {}",
                setting
            );
            return Err(fault.into());
        }
        let kind = match recipe.model.kind() {
            ModelKind::Auto => ModelKind::Mlp,
            kind => kind,
        };
        settings.model = Some(kind);
        if let Some(before) = &self.0 {
            settings.targets = before.target.columns().into_iter().map(str::to_owned).collect();
            (settings.declared, settings.init) = (Some(before.target.clone()), None);
            if before.origin.model != kind.name() || settings.delays != before.encoder.delays {
                return Err(changed_layout());
            }
        }
        Ok(settings)
    }

    fn stream_trainer(
        &self,
        recipe: &Recipe,
        problem: &Problem,
    ) -> Result<Option<TrainerName>, Error> {
        use TrainerName::{Lms, Pocket, Rls};
        let goes_on = |trainer: TrainerName, before: &Begun| {
            matches!(before.state, State::Training(..)) && before.origin.trainer == trainer.name()
        };
        // Recursive least squares would count for nothing the weights that another method left.
        let may_recur = self.0.as_ref().is_none_or(|before| goes_on(Rls, before));
        let cheap = problem.encoder.width() <= MOST_RLS_FEATURES && problem.monotone.is_empty();
        match (&recipe.model, recipe.model.trainer()) {
            (ModelSpec::Adaline(_, spec), _) if spec.trainer.is_none() => {
                Ok(Some(if may_recur && cheap && spec.suits(Rls) { Rls } else { Lms }))
            }
            (ModelSpec::Perceptron(_, spec), _)
                if spec.trainer.is_none()
                    && self.0.as_ref().is_some_and(|own| goes_on(Pocket, own)) =>
            {
                Ok(Some(Pocket))
            }
            (_, Some(trainer)) if !trainer.learns_from_chunks() => Err(Error::Setting(message!(
                "{} needs all rows at once; for chunks, choose another",
                Setting::Trainer.is(trainer)
            ))),
            (_, trainer) => Ok(trainer),
        }
    }

    /// The learner to go on with. It takes no snapshots, as a replay would span tables that are gone.
    fn learner(
        &self,
        settings: &Settings,
        problem: &Problem,
        design: &Design,
    ) -> Result<Learner, Error> {
        let seed = Seed(settings.seed).child(0);
        if let Some(State::Training(learner, constraints)) = self.0.as_ref().map(|own| &own.state)
            && learner.goes_on_as(design)
            && constraints.are(settings)
            && learner.monotone == problem.monotone
        {
            return Ok(learner.unrecorded());
        }
        Ok(Learner::new(problem, design, &problem.training_rows(), seed)?.unrecorded())
    }
}

impl Begun {
    fn member(&self) -> Member {
        match &self.state {
            State::Weights(member) => (**member).clone(),
            State::Training(learner, _) => learner.member(),
        }
    }
}

fn changed_layout() -> Error {
    Error::Setting(
        "a network cannot change its kind or its delays once training has begun; keep them, or start afresh".into(),
    )
}
