//! Every setting, declared once: as a [`Setting`], in the part of a recipe that owns it, and in the
//! flat [`Settings`] that an interface fills in.

use serde::{Deserialize, Serialize};
use shallownet_core::{Activation, Batch, SgdSchedule};

use super::{Effort, LossName, ModelKind, Scale, Start, TrainerName};
use crate::{Bounds, Target, Task};

macro_rules! settings {
    (
        $($(#[$part_doc:meta])* pub struct $part:ident {
            $($(#[$doc:meta])* $setting:ident => $field:ident: $type:ty,)*
            $(@shared $($(#[$shared_doc:meta])* $shared:ident: $shared_type:ty,)*)?
        })*
        ungrouped { $($(#[$loose_doc:meta])* $loose:ident => $loose_field:ident: $loose_type:ty,)* }
        elsewhere { $($other:ident => $other_name:ident,)* }
    ) => {
        settings!(@flat
            $($($(#[$doc])* $setting => $field: $type,)*)*
            $($(#[$loose_doc])* $loose => $loose_field: $loose_type,)*;
            $($other => $other_name,)*
        );
        $(
            $(#[$part_doc])*
            #[derive(Debug, Clone, Default, PartialEq)]
            pub struct $part {
                $($(#[$doc])* pub $field: $type,)*
                $($($(#[$shared_doc])* pub $shared: $shared_type,)*)?
            }

            impl $part {
                /// Moves its settings out of `flat`.
                pub(super) fn take(flat: &mut Settings) -> Self {
                    Self {
                        $($field: std::mem::take(&mut flat.$field),)*
                        $($($shared: std::mem::take(&mut flat.$shared),)*)?
                    }
                }

                pub(super) fn put(&self, flat: &mut Settings) {
                    $(flat.$field.clone_from(&self.$field);)*
                    $($(flat.$shared.clone_from(&self.$shared);)*)?
                }
            }
        )*
    };
    (@flat
        $($(#[$doc:meta])* $setting:ident => $field:ident: $type:ty,)*;
        $($other:ident => $other_name:ident,)*
    ) => {
        /// Something that a user can set, in fitting, reading, predicting or exporting.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs, reason = "each is described at the field of its name")]
        pub enum Setting {
            $($setting,)*
            $($other,)*
        }

        impl Setting {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$setting,)* $(Self::$other,)*];

            /// The name of its field.
            pub fn name(self) -> &'static str {
                [$(stringify!($field),)* $(stringify!($other_name),)*][self as usize]
            }
        }

        /// A fit's settings in one flat list, as a person gives them. Whatever is left at its default
        /// is chosen from the table.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Settings {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Settings {
            /// Those that are not at their defaults.
            pub fn given(&self) -> Vec<Setting> {
                let usual = Self::default();
                let all = [$((Setting::$setting, self.$field != usual.$field),)*];
                all.into_iter().filter_map(|(setting, given)| given.then_some(setting)).collect()
            }

            /// Puts one back to its default.
            pub fn clear(&mut self, setting: Setting) {
                match setting {
                    $(Setting::$setting => self.$field = Default::default(),)*
                    $(Setting::$other)|* => {}
                }
            }
        }
    };
}

settings! {
    /// What each column is for. Columns are given by name, or else by position from 1.
    pub struct Roles {
        /// The columns to predict; the last column if there are none.
        Targets => targets: Vec<String>,
        /// Columns to leave out.
        Ignore => ignore: Vec<String>,
        /// Columns to keep even if they look like constants, row ids or free text.
        Keep => keep: Vec<String>,
        /// A column whose equal values mark rows that must not be parted.
        Group => group: Option<String>,
        /// A column that says how much each row counts.
        RowWeight => row_weight: Option<String>,
        /// Inputs whose rise never lowers a prediction. Of two classes, that is the probability of
        /// the one named as positive, or else of the later.
        Increasing => increasing: Vec<String>,
        /// Inputs whose rise never raises it.
        Decreasing => decreasing: Vec<String>,
    }

    /// What the targets are.
    pub struct TargetSpec {
        /// Whether targets are classes or quantities.
        Task => task: Option<Task>,
        /// The targets' kind and classes, where the rows need not show them all.
        Declared => declared: Option<Target>,
        /// Whether every class counts alike, however rare.
        Balance => balance: bool,
        /// The class that is looked for. If absent, it is the rarer of two where they are uneven or
        /// `recall` is given, and else the later.
        Positive => positive: Option<String>,
        /// The share of that class to find, for which a threshold is chosen on held-out rows.
        Recall => recall: Option<f64>,
        /// The limits of a quantity. If absent, the default model keeps an amount from falling below 0.
        Bounds => bounds: Option<Bounds>,
    }

    /// The options of the default model.
    pub struct AutoSpec {
        /// How much work it may do.
        Effort => effort: Option<Effort>,
        /// The most weights that it may use.
        MaxWeights => max_weights: Option<usize>,
    }

    /// The layers of a plain network, and its loss.
    pub struct HiddenSpec {
        /// The units in each hidden layer.
        Hidden => hidden: Option<Vec<usize>>,
        /// Their activation.
        Activation => activation: Option<Activation>,
        /// The last layer's: linear, logistic, tanh or softmax. If absent, it suits the target.
        Output => output: Option<Activation>,
        /// If absent, it is cross-entropy for the probabilities of classes, and else squared.
        Loss => loss: Option<LossName>,
        @shared
        /// Whether it goes without biases.
        no_bias: bool,
    }

    /// The options of a single layer.
    pub struct LayerSpec {
        /// Whether it goes without biases.
        NoBias => no_bias: bool,
        /// Whether a neuron needs a net input above 0 to fire. Otherwise 0 is enough.
        Strict => strict: bool,
    }

    /// How a plain network is trained. An option that its trainer would not read is refused.
    pub struct TrainerSpec {
        /// The method. If absent, it is the best one that reads every option given.
        Trainer => trainer: Option<TrainerName>,
        /// The most epochs.
        Epochs => epochs: Option<usize>,
        /// The learning rate.
        Rate => rate: Option<f64>,
        /// The share of the last step that the next one keeps.
        Momentum => momentum: Option<f64>,
        /// The rows seen between changes of the weights.
        Batch => batch: Option<Batch>,
        /// Stop once the training loss is no more than this: the mean squared error in the target's
        /// own units, a network's cross-entropy, or a perceptron's share of wrong outputs.
        Goal => goal: Option<f64>,
        /// This times the sum of the squared weights is added to the loss.
        Decay => decay: Option<f64>,
        /// The starting weights.
        Init => init: Option<Start>,
        /// Adam's decay of the gradient's running mean.
        Beta1 => beta1: Option<f64>,
        /// Adam's decay of the squared gradient's running mean.
        Beta2 => beta2: Option<f64>,
        /// What Adam adds to the root of that mean.
        Epsilon => epsilon: Option<f64>,
        /// Whether `sgd` looks one step ahead. By default it does.
        Nesterov => nesterov: Option<bool>,
        /// How the rate of `sgd` falls.
        Schedule => schedule: Option<SgdSchedule>,
        /// Half of this times the squared weights is added to a batch's summed cross-entropy, or to
        /// half its summed squared errors, as in scikit-learn. `decay` goes with the mean loss instead.
        Penalty => penalty: Option<f64>,
        /// The least fall of the loss that counts as progress. For a full-batch method of a network,
        /// the length of gradient at which it stops.
        Tolerance => tolerance: Option<f64>,
        /// How many epochs may pass without progress.
        Patience => patience: Option<usize>,
        /// Whether held-out rows say when to stop. By default they do for networks, unless `tolerance`
        /// or `patience` is given: the training loss then says it.
        EarlyStopping => early_stopping: Option<bool>,
        /// The share of such rows, which is rounded to a third, a quarter, a fifth and so on.
        StoppingShare => stopping_share: Option<f64>,
        /// Whether each pass takes the rows in a new random order. By default it does.
        Shuffle => shuffle: Option<bool>,
    }

    /// The options of a radial network.
    pub struct RbfSpec {
        /// The distance between scaled rows at which a unit gives 0.5. If absent, it is chosen.
        Spread => spread: Option<f64>,
        @shared
        /// The most units, as a list of one. If neither this nor `goal` is given, it is chosen.
        hidden: Option<Vec<usize>>,
        /// No unit is added once the mean squared error is this small.
        goal: Option<f64>,
        /// This times the sum of the squared output weights is added to the loss.
        decay: Option<f64>,
    }

    /// The options of learning vector quantisation.
    pub struct LvqSpec {
        @shared
        /// The number of prototypes, as a list of one. If absent, it is chosen.
        hidden: Option<Vec<usize>>,
        /// The passes over the rows.
        epochs: Option<usize>,
        /// The first learning rate, which falls to 0.
        rate: Option<f64>,
        /// Whether each pass takes the rows in a new random order. By default it does.
        shuffle: Option<bool>,
    }

    /// How rows follow one another, for a dynamic model.
    pub struct SeriesSpec {
        /// The column of times, which must rise evenly. Dates imply seasons.
        Time => time: Option<String>,
        /// A column whose runs of equal values are separate experiments.
        Record => record: Option<String>,
        /// How many rows ahead it is to forecast. If absent, a system that inputs drive is judged
        /// over whole records, and a series over one season.
        Horizon => horizon: Option<usize>,
        /// The rows in a season, or 0 for none. If absent, it is guessed.
        Season => season: Option<usize>,
    }

    /// The options of a NARX network.
    pub struct NarxSpec {
        /// How many earlier outputs it sees. If absent, it is chosen.
        Feedback => feedback: Option<usize>,
        @shared
        /// Its tanh units, as a list of one. With 0 it is linear.
        hidden: Option<Vec<usize>>,
    }

    /// The options of a state-space network.
    pub struct StateSpaceSpec {
        /// Its order. If absent, it is chosen.
        States => states: Option<usize>,
        @shared
        /// Its tanh units, as a list of one. With 0 it is linear.
        hidden: Option<Vec<usize>>,
    }

    ungrouped {
        /// Whether rows are consecutive samples, and earlier targets may be fed back.
        Dynamic => dynamic: bool,
        /// The kind of model. If absent, the other settings imply one, and failing that it is `Auto`.
        Model => model: Option<ModelKind>,
        /// How inputs and numeric targets are scaled.
        Scale => scale: Scale,
        /// How many earlier rows each row is fed with.
        Delays => delays: usize,
        /// The number of folds behind the score on unseen rows; with 0, no row is held out. By default
        /// it is 5, or 0 where the training loss says when to stop.
        Folds => folds: Option<usize>,
        /// Whether rows are in order of time, so that only later ones may be held out.
        Ordered => ordered: bool,
        /// Whether rows are independent, however much they look like a log.
        Unordered => unordered: bool,
        /// Whether to record each step of a named method. It changes no result.
        Trace => trace: bool,
        /// The root of every random choice.
        Seed => seed: u64,
        /// The number of threads; one per core if absent. It changes no result.
        Threads => threads: Option<usize>,
    }

    elsewhere {
        Validation => validation,
        Start => start,
        HeldOut => held_out,
        Layers => layers,
        Ahead => ahead,
        WarmUp => warm_up,
        Interval => interval,
        Name => name,
        Precision => precision,
        Delimiter => delimiter,
        Decimal => decimal,
        Encoding => encoding,
        Header => header,
        Sheet => sheet,
        Variables => variables,
        Variable => variable,
        Transpose => transpose,
        Percent => percent,
        DateOrder => date_order,
        Categorical => categorical,
        Missing => missing,
        NotMissing => not_missing,
        KeepCase => keep_case,
        Width => width,
        Label => label,
        Rule => rule,
        Fix => fix,
        Range => range,
        Continuous => continuous,
        Count => count,
        Explore => explore,
        Extrapolate => extrapolate,
        Background => background,
        Samples => samples,
        Slopes => slopes,
    }
}
