//! A fit as lines of Python.

use shallownet::{Bounds, Mention, ModelKind, Setting, Task};

use crate::{PARAMETERS, Run, parameter};

/// JSON's strings are Python's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn listed<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(quoted)).join(", "))
}

/// A keyword argument for each setting. A network's hidden layers are a tuple.
fn arguments(mentions: &[Mention], has_layers: bool) -> Vec<String> {
    use Setting::*;
    let argument = |group: &[Mention]| {
        let (setting, name) = (group[0].setting(), parameter(group[0].setting()));
        let values = group.iter().filter_map(|own| match own {
            Mention::Value(_, value) => Some(value.as_str()),
            _ => None,
        });
        let value = values.clone().next().unwrap_or_default();
        match setting {
            Ignore | Keep | Increasing | Decreasing | Variables | Categorical | Missing
            | NotMissing => format!("{name}={}", listed(values)),
            Positive | Time | Record | Sheet | Delimiter | Encoding | Model => {
                format!("{name}={}", quoted(value))
            }
            Hidden if has_layers && !value.contains(',') => format!("{name}=({value},)"),
            Hidden if has_layers => format!("{name}=({})", value.replace(',', ", ")),
            Init if !["zeros", "random"].contains(&value) => format!("{name}=[{value}]"),
            Bounds if value != "none" => {
                let self::Bounds { lower, upper } = value.parse().unwrap_or(self::Bounds::NONE);
                let [lower, upper] =
                    [lower, upper].map(|end| end.map_or("None".into(), |own| format!("{own:?}")));
                format!("{name}=({lower}, {upper})")
            }
            Seed => format!("random_state={value}"),
            Balance | Unordered | NoBias => PARAMETERS.0(&Mention::Name(setting)),
            _ => PARAMETERS.0(&group[0]),
        }
    };
    mentions.chunk_by(|a, b| a.setting() == b.setting()).map(argument).collect()
}

impl Run<'_> {
    /// The lines of Python that repeat it. They need pandas.
    pub fn python(&self) -> String {
        use Setting::*;
        let (roles, kind) = (&self.recipe.roles, self.recipe.model.kind());
        let (is_dynamic, targets) = (self.model.feeds_back(), self.model.target().columns());
        let mut reading = vec![quoted(self.table), r#"frame="pandas""#.to_owned()];
        reading.extend(self.targets.map(|own| format!("targets={}", quoted(own))));
        reading.extend(arguments(self.reading, false));

        let (mut given, mut remarks) = (self.settings.to_vec(), String::new());
        given.retain(|own| match own.setting() {
            Targets | Task | Dynamic | Group | RowWeight | Ignore => false,
            Model => is_dynamic,
            setting @ (Keep | Bounds | Folds | Ordered | Increasing | Decreasing) if is_dynamic => {
                remarks += &format!("# DynamicRegressor has no {}.\n", parameter(setting));
                false
            }
            _ => true,
        });
        // Without a parameter of its own, a plain network would be taken for the default model.
        if kind == ModelKind::Mlp && given.iter().all(|own| own.setting() != Trainer) {
            given.push(Trainer.is(&self.model.origin().trainer));
        }
        let (mut dropped, mut fitting) = (targets.clone(), vec!["X".to_owned(), "y".to_owned()]);
        for (setting, column) in [(RowWeight, &roles.row_weight), (Group, &roles.group)] {
            dropped.extend(column.as_deref());
            let argument = |own| format!("{}=table[{}]", parameter(setting), quoted(own));
            fitting.extend(column.as_deref().map(argument));
        }
        match is_dynamic {
            true => dropped.extend(roles.ignore.iter().map(String::as_str)),
            false => given.extend(roles.ignore.iter().map(|name| Ignore.is(name))),
        }

        let y = if let [only] = targets[..] { quoted(only) } else { listed(targets) };
        let (estimator, dropped) = (self.estimator(), listed(dropped));
        let [reading, given, fitting] =
            [reading, arguments(&given, kind == ModelKind::Mlp), fitting].map(|own| own.join(", "));
        format!(
            "from shallownet import {estimator}, read_table\n\n\
             table = read_table({reading})\n\
             X, y = table.drop(columns={dropped}), table[{y}]\n\
             {remarks}model = {estimator}({given}).fit({fitting})\n"
        )
    }

    fn estimator(&self) -> &'static str {
        match (self.recipe.model.kind(), self.model.target().task()) {
            _ if self.model.feeds_back() => "DynamicRegressor",
            (ModelKind::Perceptron, _) => "Perceptron",
            (ModelKind::Lvq, _) => "LVQClassifier",
            (ModelKind::Adaline, Task::Regress) => "Adaline",
            (ModelKind::Adaline, Task::Classify) => "AdalineClassifier",
            (ModelKind::Rbf, Task::Regress) => "RBFRegressor",
            (ModelKind::Rbf, Task::Classify) => "RBFClassifier",
            (_, Task::Regress) => "MLPRegressor",
            (_, Task::Classify) => "MLPClassifier",
        }
    }
}
