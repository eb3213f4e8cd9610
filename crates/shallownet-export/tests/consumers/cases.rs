//! The models that every format must export, each with rows to try it on.

use std::sync::LazyLock;

use serde_json::{Value, json};
use shallownet::Activation::{self, *};
use shallownet::engine::{Embedding, Layout, Network, Waveform};
use shallownet::{
    Blueprint, Effort, Encoder, Feature, Input, Model, ModelKind, Origin, Scale, Settings, Table,
    Target,
};
use shallownet_export::{Export, Format, Options, Precision, export};

use crate::tables::{AWKWARD, awkward, branches, draw, numbers, switches, workshop};

pub struct Case {
    pub name: &'static str,
    pub model: Model,
    pub table: Table,
}

impl Case {
    pub fn has_state(&self) -> bool {
        self.model.computations().any(|network| !network.state.is_empty())
    }

    pub fn export(&self, format: Format, precision: Precision) -> Export {
        let options = Options { name: self.name.to_owned(), precision };
        export(&self.model, format, &options)
            .unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }
}

pub fn case(name: &str) -> &'static Case {
    CASES.iter().find(|case| case.name == name).unwrap()
}

const SMOOTH: [Activation; 8] =
    [Tanh, Silu, SymmetricSaturating, Gaussian, Softmax, Logistic, Saturating, Linear];

pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let kind = |model| Settings {
        model: Some(model),
        epochs: Some(20),
        folds: Some(0),
        ..Settings::default()
    };
    let mlp = |hidden: &[usize]| Settings { hidden: Some(hidden.to_vec()), ..kind(ModelKind::Mlp) };
    let auto = Settings { effort: Some(Effort::Quick), ..Settings::default() };
    let adam = Settings { trainer: "adam".parse().ok(), activation: Some(Relu), ..mlp(&[9, 5]) };
    let unscaled = Settings {
        scale: Scale::None,
        trainer: "least-squares".parse().ok(),
        folds: Some(0),
        ..Settings::default()
    };
    let pair = Target::Class { column: "y".into(), classes: vec!["0".into(), "1".into()] };
    let three = Target::OneHot { columns: vec!["p".into(), "q".into(), "r".into()] };
    let rare = [Elliott, GaussianSoftmax, Triangle, Reciprocal];
    let dense = vec![
        trained("adaline", &["strength"], kind(ModelKind::Adaline)),
        trained("unscaled", &["strength", "hertz"], unscaled),
        trained("adaline_pair", &["sound"], kind(ModelKind::Adaline)),
        trained("adaline_classes", &["grade"], kind(ModelKind::Adaline)),
        trained("perceptron", &["sound"], kind(ModelKind::Perceptron)),
        trained("perceptron_classes", &["grade"], kind(ModelKind::Perceptron)),
        trained("perceptron_flags", &["sound", "hot"], kind(ModelKind::Perceptron)),
        trained("two_targets", &["strength", "hertz"], mlp(&[4])),
        trained("flags", &["sound", "hot"], mlp(&[3])),
        trained("relu_classes", &["grade"], adam),
        trained("default_numbers", &["strength", "hertz"], auto.clone()),
        trained("default_pair", &["sound"], auto.clone()),
        trained("default_classes", &["grade"], auto.clone()),
        effects(Settings { max_weights: Some(100), ..auto.clone() }),
        trained("small_default", &["strength"], Settings { max_weights: Some(300), ..auto }),
        Case {
            name: "awkward",
            model: mlp(&[5]).fit(&awkward(132)).unwrap().model,
            table: awkward(AWKWARD.len()),
        },
        filter(Settings { delays: 2, ..kind(ModelKind::Adaline) }),
        trained(
            "delayed_labels",
            &["strength"],
            Settings { delays: 2, ..kind(ModelKind::Adaline) },
        ),
        blend("small_blend", 2, 5),
        logarithmic("logarithmic_blend", blend("logarithmic_blend", 2, 5)),
        logarithmic("logarithmic_line", trained("line", &["strength"], kind(ModelKind::Adaline))),
        trained("bounded", &["strength"], Settings { bounds: "0.3:1".parse().ok(), ..mlp(&[4]) }),
        trained(
            "threshold",
            &["sound"],
            Settings { recall: Some(0.6), folds: Some(3), ..mlp(&[3]) },
        ),
        // a xor b, and not c; several net inputs are exactly zero.
        by_hand("logic", pair.clone(), &[(2, HardLimit), (1, HardLimit)], |at| {
            [1.0, 1.0, -2.0, -1.0, 1.0, 1.0, 0.0, -2.0, 1.0, -1.0, -1.0][at]
        }),
        // 0.3 − 0.1 − 0.2 is zero on paper, and less in floating point.
        by_hand("tie", pair, &[(1, Sign)], |at| [-0.1, -0.2, -1.0, 0.3][at]),
        // The same tie and a neuron with no weights, of which neither may fire.
        built(
            "strict",
            r#"strict = true
            outputs = ["y", "z"]
            layers = [{ activation = "hardlim", weights = [[0.1, 0.2, 1], [0, 0, 0]], bias = [-0.3, 0] }]"#,
        ),
        by_hand("draw", three, &[(3, Compete)], |at| f64::from(at % 5 == 0)),
        by_hand("activations", quantities(3), &SMOOTH.map(|each| (3, each)), |at| {
            if at % 4 == 3 { 0.1 } else { 3.0 * draw(at, 7) - 1.3 }
        }),
        by_hand("rare_activations", quantities(3), &rare.map(|each| (3, each)), |at| {
            if at % 4 == 3 { 0.1 } else { 0.2 + draw(at, 8) / 2.0 }
        }),
    ];
    dense.into_iter().chain(crate::bodies::cases()).chain(crate::dynamic::cases()).collect()
});

fn trained(name: &'static str, targets: &[&str], recipe: Settings) -> Case {
    let names = targets.iter().map(|&target| target.to_owned()).collect();
    let recipe = Settings { targets: names, keep: vec!["counter".into()], ..recipe };
    let model = recipe.fit(&workshop(150, false, targets)).unwrap().model;
    Case { name, model, table: workshop(20, true, &[]) }
}

fn effects(recipe: Settings) -> Case {
    let model = recipe.fit(&branches(720, false)).unwrap().model;
    let looked_up = model.encoder().features().filter(|(_, own)| matches!(own, Feature::Effect(_)));
    assert_eq!(looked_up.count(), 2);
    Case { name: "branches", model, table: branches(20, true) }
}

fn built(name: &'static str, rest: &str) -> Case {
    let table = switches();
    let text = format!("inputs = {:?}\n{rest}", table.names());
    Case { name, model: Blueprint::from_toml(&text).unwrap().build().unwrap(), table }
}

fn filter(recipe: Settings) -> Case {
    let echo = |row: usize| draw(row, 0) - 0.5 * draw(row.saturating_sub(2), 0);
    let signal = numbers("signal", 30, |row| if row == 9 { f64::NAN } else { draw(row, 0) });
    let table = Table::new(vec![signal, numbers("echo", 30, echo)]).unwrap();
    Case { name: "delay_line", model: recipe.fit(&table).unwrap().model, table }
}

pub fn quantities(count: usize) -> Target {
    Target::Numbers { columns: (1..=count).map(|number| format!("y{number}")).collect() }
}

fn wrapped(
    encoder: Encoder,
    target: Target,
    layout: Layout,
    weight: impl Fn(usize) -> f64,
) -> Model {
    let weights = (0..layout.weight_count()).map(weight).collect();
    Model::from_network(encoder, target, Network::new(layout, weights).unwrap(), by_hand_origin())
        .unwrap()
}

pub fn by_hand_origin() -> Origin {
    let (model, trainer) = ("mlp".to_owned(), "none".to_owned());
    Origin { model, trainer, description: "built */ by\nhand".into(), rows: 0, stop: None }
}

fn by_hand(
    name: &'static str,
    target: Target,
    layers: &[(usize, Activation)],
    weight: impl Fn(usize) -> f64,
) -> Case {
    let inputs = ["a", "b", "c"].map(|name| Input::number(name, 0.0, 1.0)).to_vec();
    let layout = Layout::new(3, layers.iter().copied());
    let model = wrapped(Encoder { inputs, delays: 0 }, target, layout, weight);
    Case { name, model, table: switches() }
}

/// A hidden layer of each smooth activation that integers cover, and two with huge net inputs.
pub fn each_activation() -> impl Iterator<Item = Case> {
    let usual = SMOOTH.into_iter().chain([Elliott, Triangle]).map(|own| (own, 1.0));
    usual.chain([(Tanh, 1e6), (Silu, 1e6)]).map(|(own, gain)| {
        let name = own.name().replace('-', "_").leak();
        let weight = |at| (4.0 * draw(at, 7) - 2.0) * if at < 24 { gain } else { 1.0 };
        by_hand(name, quantities(2), &[(6, own), (2, Linear)], weight)
    })
}

/// Wave-embedding networks in f32 with soft clipping, as the default model may or may not choose.
pub fn blend(name: &'static str, members: usize, units: usize) -> Case {
    let recipe =
        Settings { hidden: Some(vec![2]), epochs: Some(1), folds: Some(0), ..Settings::default() };
    let Case { model, table, .. } = trained(name, &["strength", "hertz"], recipe);
    let mut file: Value = serde_json::from_str(&model.to_json()).unwrap();
    let member = |index: usize| {
        let mut layout =
            Layout::new(model.encoder().width(), [(units, Silu), (units, Silu), (2, Linear)]);
        let form = [Waveform::Cosine, Waveform::Ramp][index % 2];
        layout.embedding = Some(Embedding { inputs: vec![0, 6], waves: 4, form });
        let (front, size) = (layout.embedding_weights(), 4.0 / (units as f64).sqrt());
        let weight = |at| (draw(at, index) - 0.5) * if at < front { 3.0 } else { size };
        let weights: Vec<_> = (0..layout.weight_count()).map(weight).collect();
        let mut member = file["members"][0].clone();
        member["share"] = json!(1.0 / members as f64);
        member["inputs"]["soft_clip"] = json!(index > 0);
        member["inputs"]["fill"][0] = json!(180 + index);
        member["body"]["dense"] = json!({"layout": layout, "precision": "f32", "weights": weights});
        member
    };
    file["members"] = (0..members).map(member).collect();
    Case { name, model: Model::from_json(file.to_string()).unwrap(), table }
}

/// The case's model, with its outputs taken for logarithms that pass the ceiling and the bounds.
fn logarithmic(name: &'static str, Case { model, table, .. }: Case) -> Case {
    let mut file: Value = serde_json::from_str(&model.to_json()).unwrap();
    let width = model.target().width();
    for member in file["members"].as_array_mut().unwrap() {
        member["logarithm"] = json!(vec![json!({"offset": 1.5, "ceiling": 1.9}); width]);
        member["outputs"]["centre"] = json!(vec![1.0; width]);
        member["outputs"]["spread"] = json!(vec![0.9; width]);
    }
    let bounds = [json!({"lower": 0.0, "upper": null}), json!({"lower": null, "upper": null})];
    file["bounds"] = json!(bounds[..width]);
    Case { name, model: Model::from_json(file.to_string()).unwrap(), table }
}

/// As large as a default model gets.
pub static LARGE: LazyLock<Case> = LazyLock::new(|| blend("large_blend", 12, 112));

/// Every case, the large one included.
pub fn all() -> Vec<&'static Case> {
    CASES.iter().chain([&*LARGE]).collect()
}

/// One linear layer of this size.
pub fn linear(inputs: usize, outputs: usize, weight: f64) -> Model {
    let layout = Layout::new(inputs, [(outputs, Linear)]);
    let inputs = (0..inputs).map(|at| Input::number(format!("x{at}"), 0.0, 1.0)).collect();
    wrapped(Encoder { inputs, delays: 0 }, quantities(outputs), layout, |_| weight)
}
