//! The library's settings, spelt as parameters.

use shallownet::{Mention, Setting, Spelling};

/// As Python spells settings.
pub const PARAMETERS: Spelling = Spelling(|mention| {
    use Setting::*;
    let name = parameter(mention.setting());
    match mention {
        Mention::Value(Task, task) if task == "classify" => "a classifier".into(),
        Mention::Value(Task, _) => "a regressor".into(),
        Mention::Name(Dynamic) | Mention::Switch(Dynamic, _) => "DynamicRegressor".into(),
        Mention::Value(Model, kind) => match &kind[..] {
            "auto" => "the default model".into(),
            "mlp" => "a network with hidden layers".into(),
            "adaline" => "an ADALINE".into(),
            "perceptron" => "a perceptron".into(),
            "narx" | "state-space" => format!("{name}={kind:?}"),
            kind => format!("an {} network", kind.to_uppercase()),
        },
        Mention::Value(Loss, loss) => format!(
            "{name}={:?}",
            loss.replace("squared", "squared_error").replace("cross-entropy", "log_loss")
        ),
        Mention::Value(Missing, mark) => format!("{name}=[{mark:?}]"),
        Mention::Value(_, number) if number.parse::<f64>().is_ok() => format!("{name}={number}"),
        Mention::Value(_, word) => format!("{name}={word:?}"),
        Mention::Switch(_, true)
        | Mention::Name(Ordered | Transpose | KeepCase | Strict | Trace) => {
            format!("{name}=True")
        }
        Mention::Switch(_, false) | Mention::Name(Unordered | NoBias) => format!("{name}=False"),
        Mention::Name(Balance) => format!("{name}=\"balanced\""),
        Mention::Name(Ignore | Keep | Variables | Categorical | Missing | NotMissing) => {
            format!("{name}=[…]")
        }
        Mention::Name(Positive | Delimiter | Decimal | Encoding | Sheet | Percent | DateOrder) => {
            format!("{name}=")
        }
        Mention::Name(_) => name.into(),
    }
});

/// Where scikit-learn has a name for a setting, that is the parameter's.
pub fn parameter(setting: Setting) -> &'static str {
    match setting {
        Setting::Balance => "class_weight",
        Setting::Batch => "batch_size",
        Setting::Beta1 => "beta_1",
        Setting::Beta2 => "beta_2",
        Setting::Epochs => "max_iter",
        Setting::Group => "groups",
        Setting::HeldOut => "held_out()",
        Setting::Hidden => "hidden_layer_sizes",
        Setting::Interval => "level",
        Setting::Keep => "use",
        Setting::Label => "y",
        Setting::Layers => "predict_layers",
        Setting::Nesterov => "nesterovs_momentum",
        Setting::NoBias => "fit_intercept",
        Setting::Patience => "n_iter_no_change",
        Setting::Penalty => "alpha",
        Setting::Rate => "learning_rate_init",
        Setting::RowWeight => "sample_weight",
        Setting::Schedule => "learning_rate",
        Setting::Start => "warm_start",
        Setting::StoppingShare => "validation_fraction",
        Setting::Targets => "target",
        Setting::Tolerance => "tol",
        Setting::Trainer => "solver",
        Setting::Unordered => "ordered",
        setting => setting.name(),
    }
}
