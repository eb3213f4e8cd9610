//! The flags of `train` that make up a recipe.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use shallownet::Activation::{Linear, Logistic, Relu, Silu, Softmax, Tanh};
use shallownet::{
    Activation, Batch, Bounds, Effort, LossName, ModelKind, Scale, Settings, Start, Task,
    TrainerName, Validation,
};

const COMMON: &str = "Common";
const METHOD: &str = "Choosing the method yourself";
const TIME: &str = "Dynamic systems and forecasts";
const ROWS: &str = "Holding out and weighing rows";

#[derive(clap::Args)]
pub struct RecipeFlags {
    /// The column to predict, by name or position (repeatable) [default: the last]
    #[arg(long, value_name = "COL", help_heading = COMMON)]
    target: Vec<String>,
    /// Leave this column out (repeatable)
    #[arg(long, value_name = "COL", help_heading = COMMON)]
    ignore: Vec<String>,
    /// Keep this column, though it looks like an id, a constant or free text (repeatable)
    #[arg(long = "use", value_name = "COL", help_heading = COMMON)]
    keep: Vec<String>,
    /// Whether the target is classes or a quantity [default: guessed]
    #[arg(long, value_parser = task(), help_heading = COMMON)]
    task: Option<Task>,
    /// The limits of a quantity; either end may be empty [default: 0: for an amount that presses against it]
    #[arg(long, value_name = "LO:HI|none", allow_hyphen_values = true, help_heading = COMMON)]
    bounds: Option<Bounds>,
    /// The prediction never falls as this input rises (repeatable)
    #[arg(long, value_name = "COL", help_heading = COMMON)]
    increasing: Vec<String>,
    /// The prediction never rises as this input rises (repeatable)
    #[arg(long, value_name = "COL", help_heading = COMMON)]
    decreasing: Vec<String>,
    /// The class that is looked for, and that a lone neuron fires for [default: the rarer if they are uneven, else the later]
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true, help_heading = COMMON)]
    positive: Option<String>,
    /// Of two classes, set the threshold to find this share of the positive one, such as 0.9
    #[arg(long, value_name = "R", allow_negative_numbers = true, help_heading = COMMON)]
    recall: Option<f64>,
    /// Trade time for accuracy [default: normal]
    #[arg(long, value_parser = named::<Effort>(Effort::NAMES), help_heading = COMMON)]
    effort: Option<Effort>,
    /// The best model with at most this many weights
    #[arg(long, value_name = "N", help_heading = COMMON)]
    max_weights: Option<usize>,
    /// The root of every random choice
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = COMMON)]
    seed: u64,
    /// How many threads to use, which changes no result [default: all cores]
    #[arg(long, value_name = "N", help_heading = COMMON)]
    threads: Option<std::num::NonZeroUsize>,

    /// The kind of model [default: auto, unless another flag implies one]
    #[arg(long, value_parser = named::<ModelKind>(ModelKind::NAMES), help_heading = METHOD)]
    model: Option<ModelKind>,
    /// The training method
    #[arg(long, value_parser = named::<TrainerName>(TrainerName::NAMES), help_heading = METHOD)]
    trainer: Option<TrainerName>,
    /// The units in each hidden layer, such as 20,10
    #[arg(long, value_name = "N,…", value_delimiter = ',', help_heading = METHOD)]
    hidden: Option<Vec<usize>>,
    /// The hidden units' activation [default: tanh]
    #[arg(long, value_parser = activation(&[Tanh, Logistic, Relu, Silu, Linear]), help_heading = METHOD)]
    activation: Option<Activation>,
    /// The last layer's activation [default: linear for a quantity, and else logistic or softmax]
    #[arg(long, value_parser = activation(&[Linear, Logistic, Tanh, Softmax]), help_heading = METHOD)]
    output: Option<Activation>,
    /// What a network's training makes small; squared is the mean over rows and outputs [default: cross-entropy for the probabilities of classes]
    #[arg(long, value_parser = named::<LossName>(LossName::NAMES), help_heading = METHOD)]
    loss: Option<LossName>,
    /// Give the neurons no bias, as when a constant input carries the threshold
    #[arg(long, help_heading = METHOD)]
    no_bias: bool,
    /// A neuron does not fire at a net input of 0
    #[arg(long, help_heading = METHOD)]
    strict: bool,
    /// For rbf, the distance between scaled rows at which a unit gives 0.5 [default: chosen]
    #[arg(long, value_name = "S", allow_negative_numbers = true, help_heading = METHOD)]
    spread: Option<f64>,
    /// The most passes, or steps of a full-batch method
    #[arg(long, value_name = "N", help_heading = METHOD)]
    epochs: Option<usize>,
    /// The learning rate
    #[arg(long, value_name = "R", allow_negative_numbers = true, help_heading = METHOD)]
    rate: Option<f64>,
    /// The share of the last step that the next one keeps
    #[arg(long, value_name = "M", allow_negative_numbers = true, help_heading = METHOD)]
    momentum: Option<f64>,
    /// The rows seen between changes of the weights
    #[arg(long, value_name = "N|all", value_parser = batch, help_heading = METHOD)]
    batch: Option<Batch>,
    /// Stop once the training loss is this small
    #[arg(long, value_name = "E", allow_negative_numbers = true, help_heading = METHOD)]
    goal: Option<f64>,
    /// Add this times the squared weights to the loss
    #[arg(long, value_name = "D", allow_negative_numbers = true, help_heading = METHOD)]
    decay: Option<f64>,
    /// How inputs and numeric targets are scaled
    #[arg(long, value_parser = named::<Scale>(Scale::NAMES), default_value = "auto", help_heading = METHOD)]
    scale: Scale,
    /// Take the rows in the table's order
    #[arg(long, help_heading = METHOD)]
    no_shuffle: bool,
    /// The starting weights
    #[arg(long, value_name = "zeros|random|W1,…,Wn,B", allow_hyphen_values = true, help_heading = METHOD)]
    init: Option<Start>,
    /// Go on from this model's layers, weights, encoding and absent links
    #[arg(long, value_name = "MODEL", help_heading = METHOD)]
    pub start: Option<std::path::PathBuf>,
    /// Feed each row with this many earlier ones, as a filter does
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = METHOD)]
    delays: usize,

    /// Take the rows as consecutive samples, and feed back the target
    #[arg(long, help_heading = TIME)]
    dynamic: bool,
    /// The column of times, which must rise evenly [default: guessed]
    #[arg(long, value_name = "COL", help_heading = TIME)]
    time: Option<String>,
    /// The column that marks separate experiments
    #[arg(long, value_name = "COL", help_heading = TIME)]
    record: Option<String>,
    /// Choose the model for forecasts this many rows ahead [default: one season, or with inputs and no season a whole record]
    #[arg(long, value_name = "N", help_heading = TIME)]
    horizon: Option<usize>,
    /// The rows in a season; 0 is none [default: guessed]
    #[arg(long, value_name = "N", help_heading = TIME)]
    season: Option<usize>,
    /// For narx, how many earlier outputs it sees [default: chosen]
    #[arg(long, value_name = "N", help_heading = TIME)]
    feedback: Option<usize>,
    /// For state-space, the number of states [default: chosen]
    #[arg(long, value_name = "N", help_heading = TIME)]
    states: Option<usize>,

    /// The folds behind the score on unseen rows; 0 holds no row out
    #[arg(long, value_name = "K", default_value_t = Validation::USUAL_FOLDS, help_heading = ROWS)]
    folds: usize,
    /// Keep together the rows that share this column's value
    #[arg(long, value_name = "COL", help_heading = ROWS)]
    group: Option<String>,
    /// Rows are in order of time, so validate only on later ones [default: guessed]
    #[arg(long, help_heading = ROWS)]
    ordered: bool,
    /// Rows are independent, even if they look like a log
    #[arg(long, help_heading = ROWS)]
    unordered: bool,
    /// Validate on this table instead of on folds
    #[arg(long, value_name = "FILE", conflicts_with = "folds", help_heading = ROWS)]
    pub validation: Option<std::path::PathBuf>,
    /// The column that says how much each row counts
    #[arg(long, value_name = "COL", help_heading = ROWS)]
    row_weight: Option<String>,
    /// Make every class count alike, however rare
    #[arg(long, help_heading = ROWS)]
    balance: bool,
}

impl RecipeFlags {
    /// All but the files.
    pub fn settings(&self) -> Settings {
        Settings {
            targets: self.target.clone(),
            ignore: self.ignore.clone(),
            keep: self.keep.clone(),
            task: self.task,
            model: self.model,
            trainer: self.trainer,
            hidden: self.hidden.clone(),
            activation: self.activation,
            output: self.output,
            loss: self.loss,
            no_bias: self.no_bias,
            strict: self.strict,
            spread: self.spread,
            epochs: self.epochs,
            rate: self.rate,
            momentum: self.momentum,
            batch: self.batch,
            goal: self.goal,
            decay: self.decay,
            scale: self.scale,
            shuffle: self.no_shuffle.then_some(false),
            init: self.init.clone(),
            delays: self.delays,
            dynamic: self.dynamic,
            time: self.time.clone(),
            record: self.record.clone(),
            horizon: self.horizon,
            season: self.season,
            feedback: self.feedback,
            states: self.states,
            folds: Some(self.folds),
            group: self.group.clone(),
            ordered: self.ordered,
            unordered: self.unordered,
            bounds: self.bounds,
            increasing: self.increasing.clone(),
            decreasing: self.decreasing.clone(),
            positive: self.positive.clone(),
            recall: self.recall,
            row_weight: self.row_weight.clone(),
            balance: self.balance,
            effort: self.effort,
            max_weights: self.max_weights,
            seed: self.seed,
            threads: self.threads.map(usize::from),
            ..Settings::default()
        }
    }
}

fn named<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = String> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn task() -> impl TypedValueParser<Value = Task> {
    PossibleValuesParser::new(["classify", "regress"])
        .map(|name| if name == "classify" { Task::Classify } else { Task::Regress })
}

fn activation(choices: &[Activation]) -> impl TypedValueParser<Value = Activation> + use<> {
    PossibleValuesParser::new(choices.iter().map(|own| own.name()))
        .try_map(|name| Activation::named(&name).ok_or("unknown activation"))
}

fn batch(text: &str) -> Result<Batch, &'static str> {
    match text.parse() {
        Ok(rows) if rows > 0 => Ok(Batch::Rows(rows)),
        _ if text == "all" => Ok(Batch::All),
        _ => Err("expected a number of rows, or all"),
    }
}
