//! A table made ready for training: which columns and rows count, as unscaled numbers.

mod cells;
mod chunk;
mod classes;
mod clock;
mod effects;
mod line;
mod monotone;
mod roles;
mod start;

pub(crate) use cells::Cells;
pub(crate) use clock::Clock;
pub(crate) use line::Line;

use std::borrow::Cow;

use shallownet_core::{Rows, Survey};

use crate::encoder::{
    History, Screening, Truth, Verdict, complete_rows, guess_task, has_minus_one, screen,
};
use crate::error::check_size;
use crate::limits::{MAX_CELLS, MAX_COPIED_CELLS, MAX_VALUE};
use crate::model::{Decision, Scaler, cells_at};
use crate::wording::count;
use crate::{
    Bounds, Column, Encoder, Error, Feature, Input, Kind, Message, Model, ModelKind, Recipe,
    Scaling, Setting, Start, Table, Target, Task, message,
};
use classes::named_positive;
pub(crate) use roles::Cast;
use roles::{groups, row_weights};

/// The training rows come first, then any from the user's validation table.
pub(crate) struct Problem<'a> {
    pub encoder: Encoder,
    pub target: Target,
    features: Features<'a>,
    coded: Vec<effects::Coded>,
    pub truth: Truth,
    /// Whether the targets are typed as −1 and 1.
    pub is_bipolar: bool,
    /// The number of training rows.
    pub trained: usize,
    /// Each row's place in its table.
    pub table_rows: Vec<usize>,
    /// The number of rows in the table from which rows are held out.
    pub table_length: usize,
    /// The number of first rows that serve only as the history of later ones.
    pub warm_up: usize,
    /// The training rows whose targets are not to be believed, in order.
    pub suspects: Vec<usize>,
    /// Likewise of the validation table's rows.
    pub validation_suspects: Vec<usize>,
    /// The user's weights, with a mean of 1.
    pub row_weights: Option<Vec<f64>>,
    /// What they were divided by.
    pub mean_weight: f64,
    /// Those, and the weights that balance the classes.
    pub training_weights: Option<Vec<f64>>,
    pub groups: Option<Vec<usize>>,
    pub clocks: Vec<Clock>,
    /// For each target, or for none.
    pub bounds: Vec<Bounds>,
    pub decision: Decision,
    pub ignored: Vec<(String, Message)>,
    /// The inputs that the user asked to keep.
    pub insisted: Vec<String>,
    /// Those of them that would otherwise have gone.
    pub reprieved: Vec<String>,
    /// The inputs with which every output must rise (1) or fall (−1).
    pub monotone: Vec<(String, i8)>,
    pub notes: Vec<Message>,
}

enum Features<'a> {
    Encoded(Vec<f64>),
    InPlace(Rows<'a>, Survey),
}

impl<'a> Problem<'a> {
    pub(crate) fn from_table(table: &Table, recipe: &Recipe) -> Result<Self, Error> {
        let roles = Cast::of(table, &recipe.roles)?;
        let mut problem =
            Self::targets(table, &roles, recipe, (fewest_rows(recipe), recipe.delays))?;
        match &recipe.start {
            Some(start) => problem.take_over(start, table, &roles, recipe)?,
            None => {
                let keeps_constants = keeps_constants(recipe, problem.trained);
                let looks_up = recipe.model.kind() == ModelKind::Auto && recipe.delays == 0;
                problem.choose_inputs(table, &roles, keeps_constants, looks_up)?;
            }
        }
        problem.direct(table, recipe, recipe.start.is_none())?;
        problem.check_cells(table)?;
        let is_target = |name: &String| roles.targets.iter().any(|target| target.name == *name);
        let others = table.columns().iter().filter(|column| !is_target(&column.name));
        problem.clocks = Clock::all(&others.collect::<Vec<_>>(), &problem.table_rows);
        let mut history = History::default();
        let mut features = problem.encode(table, &problem.table_rows, &mut history)?;
        if let Some(validation) = recipe.validation.table() {
            // The validation rows carry on the delay line, but count their own rows.
            history.rows = 0;
            let added = problem.add_validation(validation, &mut history);
            features.extend(added.map_err(|error| Error::Validation(Box::new(error)))?);
        }
        problem.features = Features::Encoded(features);
        problem.balance(recipe)?;
        Ok(problem)
    }

    /// `inputs` are named by position, and are read in place if nothing needs encoding.
    pub(crate) fn from_arrays(
        inputs: Rows<'a>,
        others: &Table,
        recipe: &Recipe,
    ) -> Result<Self, Error> {
        check_size("rows of targets", inputs.len(), others.rows())?;
        let is_role = |name: &&str| {
            [&recipe.roles.group, &recipe.roles.row_weight]
                .iter()
                .any(|role| role.as_deref() == Some(name))
        };
        let mut recipe = Cow::Borrowed(recipe);
        if recipe.roles.targets.is_empty() {
            recipe.to_mut().roles.targets = others
                .names()
                .into_iter()
                .filter(|name| !is_role(name))
                .map(str::to_owned)
                .collect();
        }
        let mut problem = Self::targets(
            others,
            &Cast::of(others, &recipe.roles)?,
            &recipe,
            (fewest_rows(&recipe), 0),
        )?;
        let names: Vec<String> =
            (1..=inputs.width()).map(|position| position.to_string()).collect();
        let (inputs, survey) = inputs.surveyed();
        if inputs.all_within(MAX_VALUE)
            && problem.trained == inputs.len()
            && recipe.delays == 0
            && recipe.start.is_none()
            && recipe.roles.increasing.len() + recipe.roles.decreasing.len() == 0
            && recipe.validation.table().is_none()
        {
            problem.insisted.clone_from(&names);
            problem.encoder.inputs = names
                .into_iter()
                .zip(survey.least.iter().zip(&survey.greatest))
                .map(|(name, (&min, &max))| Input::number(name, min, max))
                .collect();
            problem.encoder.check_width()?;
            problem.features = Features::InPlace(inputs, survey);
            problem.balance(&recipe)?;
            return Ok(problem);
        }
        let column = |(index, name)| {
            Column::numbers(name, (0..inputs.len()).map(|row| inputs.get(row, index)))
        };
        let columns = names.iter().enumerate().map(column).chain(others.columns().iter().cloned());
        let table = Table::new(columns.collect())?;
        recipe.to_mut().roles.keep = names;
        Self::from_table(&table, &recipe)
    }

    fn choose_inputs(
        &mut self,
        table: &Table,
        roles: &Cast,
        keep_constants: bool,
        looks_up: bool,
    ) -> Result<(), Error> {
        let is_target = |name: &str| roles.targets.iter().any(|own| own.name == name);
        let screening = Screening {
            truth: (&self.truth, self.target.width()),
            classifying: self.target.task() == Task::Classify,
            has_company: roles.candidates.len() > 1,
            has_header: table
                .names()
                .iter()
                .any(|name| name.parse::<usize>().is_err() && !is_target(name)),
        };
        for &(column, insisted) in &roles.candidates {
            let name = &column.name;
            match screen(column, &self.table_rows, screening) {
                Verdict::Drop(reason)
                    if !(insisted || keep_constants && reason == "constant")
                        || reason == "empty" =>
                {
                    self.ignored.push((name.clone(), reason.into()));
                    continue;
                }
                Verdict::Drop(_) if insisted => self.reprieved.push(name.clone()),
                Verdict::Predicts if !insisted => self.notes.push(message!(
                    "kept {name:?}, which looks like a row id but predicts the target; if it is one, leave it out with {}", Setting::Ignore
                )),
                _ => {}
            }
            self.insisted.extend(insisted.then(|| name.clone()));
            let mut input = Input::of(column, &self.table_rows, self.encoder.delays)?;
            if looks_up {
                self.coded.extend(self.look_up(&mut input, column)?);
            }
            self.encoder.inputs.push(input);
        }
        if self.encoder.inputs.is_empty() {
            let reasons = self
                .ignored
                .iter()
                .take(5)
                .map(|(name, why)| message!("{name:?}: {}", why.clone()));
            return Err(Error::NoInputs(
                match reasons.reduce(|all, own| message!("{}; {}", all, own)) {
                    None => "; the table needs a column besides the target".into(),
                    Some(reasons) => message!(" ({}); keep one with {}", reasons, Setting::Keep),
                },
            ));
        }
        self.encoder.check_width()
    }

    fn check_cells(&self, table: &Table) -> Result<(), Error> {
        let size = self.encoder.width().saturating_mul(table.rows());
        if size > MAX_CELLS {
            return Err(Error::TooLarge { what: "numbers", size, limit: MAX_CELLS });
        }
        Ok(())
    }

    /// Everything but the inputs. The table's first `warm_up` rows lack a history.
    fn targets(
        table: &Table,
        roles: &Cast,
        recipe: &Recipe,
        (fewest_rows, warm_up): (usize, usize),
    ) -> Result<Self, Error> {
        let (mut rows, mut notes) = (complete_rows(&roles.targets), Vec::new());
        if rows.len() < table.rows() {
            notes.push(message!(
                "left out {} with no target",
                count(table.rows() - rows.len(), "row")
            ));
        }
        let weights = roles.row_weight.map(|column| row_weights(column, &rows)).transpose()?;
        if let Some(weights) = weights {
            rows.retain(|&row| weights[row] > 0.0);
        }
        if rows.len() < fewest_rows {
            return Err(Error::TooFewRows(rows.len()));
        }
        let declared = recipe.start.as_ref().map(Model::target).or(recipe.target.declared.as_ref());
        let mut target = match declared {
            Some(target) => target.checked(&roles.targets)?,
            None => {
                let inputs: Vec<_> = roles.candidates.iter().map(|&(column, _)| column).collect();
                let guess = || guess_task(&roles.targets, &inputs, &rows, recipe);
                let task = recipe.target.task.unwrap_or_else(guess);
                Target::of(&roles.targets, &rows, task, recipe)?
            }
        };
        let positive = named_positive(&mut target, recipe)?;
        if recipe.target.bounds.is_some() && target.task() == Task::Classify {
            let cure = message!("drop it, or use {}", Setting::Task.is("regress"));
            return Err(Error::Unused { setting: Setting::Bounds, chosen: "classes".into(), cure });
        }
        let warm_up = rows.drain(..rows.partition_point(|&row| row < warm_up)).count();
        if rows.len() < fewest_rows {
            return Err(Error::Setting(message!(
                "{} is {}, which leaves fewer than two rows with a full history; lower it, or add rows",
                Setting::Delays,
                recipe.delays.to_string()
            )));
        }
        if let ([column], None) = (&roles.targets[..], declared)
            && !recipe.model.kind().needs_classes()
            && let (None, Kind::Number, Some(classes)) =
                (recipe.target.task, column.kind(), target.classes())
        {
            let (name, classes) = (&column.name, classes.len());
            notes.push(message!(
                "took the {classes} values of {name:?} as classes; use {} if it is a quantity",
                Setting::Task.is("regress")
            ));
        }
        let (complete, truth) = target.truth(table)?;
        let counts = |&at: &usize| weights.is_none_or(|weights| weights[complete[at]] > 0.0);
        let mut truth = truth.take((0..complete.len()).filter(counts).skip(warm_up));
        target.refuse_strangers(
            &mut truth,
            &rows,
            match recipe.start {
                Some(_) => "is no class of the model that training starts from; correct it",
                None => "is not one of the declared classes; correct it or declare it",
            },
        )?;
        let mean_weight = weights.map_or(1.0, |weights| {
            rows.iter().map(|&row| weights[row]).sum::<f64>() / rows.len() as f64
        });
        let row_weights =
            weights.map(|weights| rows.iter().map(|&row| weights[row] / mean_weight).collect());
        let bounds = recipe.target.bounds.filter(|&bounds| bounds != Bounds::NONE);
        let encoder = Encoder { inputs: Vec::new(), delays: recipe.delays };
        let mut problem = Self {
            bounds: bounds.map_or(Vec::new(), |bounds| vec![bounds; target.width()]),
            is_bipolar: target.is_bipolar()
                || matches!(target, Target::OneHot { .. }) && has_minus_one(&roles.targets),
            row_weights,
            mean_weight,
            groups: roles.group.map(|column| groups(column, &rows)).transpose()?,
            table_length: table.rows(),
            warm_up,
            ignored: roles.ignored.clone(),
            notes,
            ..Self::bare(encoder, target, truth, rows)
        };
        problem.decision.positive = positive.or_else(|| problem.rare_class(recipe));
        Ok(problem)
    }

    /// The same inputs and targets, for other rows. A class's answers may be probabilities.
    pub(crate) fn made_up(
        &self,
        features: Vec<f64>,
        answers: Vec<f64>,
        training_weights: Option<Vec<f64>>,
    ) -> Problem<'static> {
        let width = self.target.width();
        let (rows, truth) =
            ((0..answers.len() / width).collect(), Truth::Values { values: answers, width });
        let bare = Problem::bare(self.encoder.clone(), self.target.clone(), truth, rows);
        let monotone = self.monotone.clone();
        Problem { features: Features::Encoded(features), training_weights, monotone, ..bare }
    }

    /// Of rows that count alike and have no features yet.
    fn bare(encoder: Encoder, target: Target, truth: Truth, table_rows: Vec<usize>) -> Self {
        Self {
            encoder,
            target,
            features: Features::Encoded(Vec::new()),
            coded: Vec::new(),
            truth,
            is_bipolar: false,
            trained: table_rows.len(),
            table_length: table_rows.len(),
            table_rows,
            warm_up: 0,
            suspects: Vec::new(),
            validation_suspects: Vec::new(),
            row_weights: None,
            mean_weight: 1.0,
            training_weights: None,
            groups: None,
            clocks: Vec::new(),
            bounds: Vec::new(),
            decision: Decision::default(),
            ignored: Vec::new(),
            insisted: Vec::new(),
            reprieved: Vec::new(),
            monotone: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The features of `rows`, which are in order.
    fn encode(
        &self,
        table: &Table,
        rows: &[usize],
        history: &mut History,
    ) -> Result<Vec<f64>, Error> {
        let (mut features, width) =
            (self.encoder.encode(table, history, None)?, self.encoder.width());
        for (to, &from) in rows.iter().enumerate().filter(|&(to, &from)| to != from) {
            features.copy_within(from * width..(from + 1) * width, to * width);
        }
        features.truncate(rows.len() * width);
        Ok(features)
    }

    fn add_validation(&mut self, table: &Table, history: &mut History) -> Result<Vec<f64>, Error> {
        let (rows, mut truth) = self.target.truth(table)?;
        if rows.len() < 2 {
            return Err(Error::Setting("fewer than two rows have a target; add rows".into()));
        }
        let problem = "is no class of the training rows; correct it or move the row there";
        self.target.refuse_strangers(&mut truth, &rows, problem)?;
        match (&mut self.truth, truth) {
            (Truth::Values { values, .. }, Truth::Values { values: more, .. }) => {
                values.extend(more)
            }
            (Truth::Classes { codes, .. }, Truth::Classes { codes: more, .. }) => {
                codes.extend(more)
            }
            _ => {}
        }
        if let Some(weights) = &mut self.row_weights {
            weights.resize(self.trained + rows.len(), 1.0);
        }
        if self.has_effects() {
            let cells = self.encoder.cells(table)?;
            for at in 0..self.coded.len() {
                let cells = &cells[self.place_of(&self.coded[at].name)];
                self.coded[at].cells.extend(rows.iter().map(|&row| cells[row]));
            }
        }
        self.table_rows.extend(&rows);
        self.table_length = table.rows();
        self.encode(table, &rows, history)
    }

    fn balance(&mut self, recipe: &Recipe) -> Result<(), Error> {
        self.training_weights.clone_from(&self.row_weights);
        if !recipe.target.balance {
            return Ok(());
        }
        let (Truth::Classes { codes, .. }, Some(classes)) = (&self.truth, self.target.classes())
        else {
            let chosen = "a numeric target or several targets".into();
            let cure = message!("use {} instead", Setting::RowWeight);
            return Err(Error::Unused { setting: Setting::Balance, chosen, cure });
        };
        let weights = self.training_weights.get_or_insert_with(|| vec![1.0; codes.len()]);
        let mut totals = vec![0.0; classes.len()];
        codes[..self.trained]
            .iter()
            .zip(&*weights)
            .for_each(|(&code, weight)| totals[code as usize] += weight);
        let fair = self.trained as f64 / classes.len() as f64;
        codes
            .iter()
            .zip(weights)
            .for_each(|(&code, weight)| *weight *= fair / totals[code as usize]);
        Ok(())
    }

    /// Every row's unscaled features, in which NaN is a gap.
    pub(crate) fn features(&self) -> Rows<'_> {
        match &self.features {
            Features::Encoded(values) => Rows::new(values, values.len() / self.table_rows.len())
                .expect("every row has all its features"),
            Features::InPlace(rows, _) => *rows,
        }
    }

    /// Whether the features are the caller's own matrix, with no gaps, and too many to copy lightly.
    pub(crate) fn is_large_and_borrowed(&self) -> bool {
        matches!(self.features, Features::InPlace(rows, _) if rows.len() * rows.width() > MAX_COPIED_CELLS)
    }

    /// The scaling of the features, learnt from `rows`, which are all different.
    pub(crate) fn scaling(&self, rows: &[usize], kind: Scaler) -> Scaling {
        match &self.features {
            Features::InPlace(all, survey) if rows.len() == all.len() => {
                Scaling::of_survey(*all, rows, survey, kind)
            }
            _ => Scaling::fit(self.features(), rows, kind),
        }
    }

    /// A copy of some rows' features.
    pub(crate) fn gather(&self, rows: &[usize]) -> Vec<f64> {
        let features = self.features();
        let mut values = vec![0.0; rows.len() * features.width()];
        values
            .chunks_exact_mut(features.width())
            .zip(rows)
            .for_each(|(line, &row)| features.read(row, line));
        values
    }

    /// A copy of some rows' features at some places.
    pub(crate) fn gather_places(&self, rows: &[usize], places: &[usize]) -> Vec<f64> {
        cells_at(self.features(), rows.iter().copied(), places)
    }

    /// Leaves an input only the `kept` features. With none, it goes for the reason `why`.
    pub(crate) fn keep_features(&mut self, input: usize, kept: Vec<Feature>, why: &str) {
        let own = self
            .encoder
            .places(input)
            .into_iter()
            .zip(self.encoder.inputs[input].features.iter().cycle());
        let mut stays = vec![true; self.encoder.width()];
        own.for_each(|(place, feature)| stays[place] = kept.contains(feature));
        let places: Vec<usize> = (0..stays.len()).filter(|&place| stays[place]).collect();
        let rows = Vec::from_iter(0..self.table_rows.len());
        self.features = Features::Encoded(self.gather_places(&rows, &places));
        if kept.is_empty() {
            self.ignored.push((self.encoder.inputs.remove(input).name, why.into()));
        } else {
            self.encoder.inputs[input].features = kept;
        }
    }

    /// The rows to learn from.
    pub(crate) fn training_rows(&self) -> Vec<usize> {
        let mut rows = Vec::from_iter(0..self.trained);
        if !self.suspects.is_empty() {
            rows.retain(|&row| !self.is_suspect(row));
        }
        rows
    }

    pub(crate) fn is_suspect(&self, row: usize) -> bool {
        self.suspects.binary_search(&row).is_ok()
    }

    /// What a row's outputs should be.
    pub(crate) fn answers(&self, row: usize) -> impl Iterator<Item = f64> {
        let width = self.target.width();
        (0..width).map(move |output| self.truth.get(row, output, width))
    }

    /// What one output should be for each of `rows`.
    pub(crate) fn answers_for(&self, output: usize, rows: &[usize]) -> Vec<f64> {
        let width = self.target.width();
        rows.iter().map(|&row| self.truth.get(row, output, width)).collect()
    }

    /// How much a row counts in a score.
    pub(crate) fn row_weight(&self, row: usize) -> f64 {
        self.row_weights.as_ref().map_or(1.0, |weights| weights[row])
    }

    /// How much a row counts in training.
    pub(crate) fn weight(&self, row: usize) -> f64 {
        self.training_weights.as_ref().map_or(1.0, |weights| weights[row])
    }
}

/// One row is enough for a step of a named method.
fn fewest_rows(recipe: &Recipe) -> usize {
    if recipe.model.training().is_some() && recipe.delays == 0 { 1 } else { 2 }
}

/// The books count every column, and a constant may be their bias. Only in a hidden layer that
/// nobody follows by hand would it do harm, as its weights would stay at their random start.
fn keeps_constants(recipe: &Recipe, rows: usize) -> bool {
    let flat = recipe.settings();
    recipe.model.kind().is_single_layer()
        || recipe.is_exercise(rows)
        || flat.no_bias
        || matches!(flat.init, Some(Start::Weights(_)))
}
