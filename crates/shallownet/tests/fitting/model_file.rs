//! The model file loads to the same bits, and no damage to it can cause a panic.

use serde_json::{Value, json};
use shallownet::engine::{Random, Seed, Threads};
use shallownet::{
    Column, Error, FileError, Incremental, Inputs, Model, Question, Settings, Table, TrainerName,
};

use crate::{adaline, drawn, quick, with};

fn table() -> Table {
    let numbers = drawn(["x", "y"], 120, 0, |random| {
        let x = random.within(2.0);
        [
            if random.unit() < 0.1 { f64::NAN } else { x },
            x.abs() + (x + 2.0) * 0.1 * random.normal(),
        ]
    });
    with(numbers, Column::categories("kind", (0..120).map(|row| ["a", "b", "c"][row % 3])))
}

const BODIES: [&str; 4] = ["v3-dense", "v3-graph", "v3-prototypes", "v3-radial"];

fn sample_text(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shallownet-cli/tests/models");
    std::fs::read_to_string(format!("{folder}/{name}.model.json")).unwrap()
}

fn sample(name: &str) -> Model {
    Model::from_json(sample_text(name)).unwrap()
}

/// Rows for the samples.
fn beams(rows: usize) -> Table {
    let woods = (0..rows).map(|row| ["ash", "oak", "pine"][row % 3]);
    with(
        drawn(["load"], rows, 1, |random| [5.0 + random.within(4.0)]),
        Column::categories("wood", woods),
    )
}

fn nets(model: &Model, table: &Table) -> Result<Vec<f64>, Error> {
    let mut predictor = model.predictor().asking(Question::NetInputs)?;
    let mut nets = vec![0.0; table.rows() * predictor.width()];
    predictor.write(Inputs::Table(table), 0..table.rows(), &mut nets, Threads::ONE).map(|_| nets)
}

fn small_recipes() -> [Settings; 3] {
    let adam = Settings {
        trainer: Some(TrainerName::Adam),
        hidden: Some(vec![2]),
        targets: vec!["kind".into()],
        ..Settings::default()
    };
    [Settings { delays: 1, ..adaline() }, Settings { max_weights: Some(20), ..quick() }, adam]
}

#[test]
fn a_model_loads_to_the_same_bits() {
    let (table, folder) = (table(), tempfile::tempdir().unwrap());
    for recipe in small_recipes().into_iter().chain([quick()]) {
        let (model, path) = (recipe.fit(&table).unwrap().model, folder.path().join("m.json"));
        model.save(&path).unwrap();
        let loaded = Model::load(&path).unwrap();
        assert_eq!((&loaded, loaded.to_json()), (&model, model.to_json()));
        assert_eq!(
            loaded.evaluate(&table).unwrap().outputs,
            model.evaluate(&table).unwrap().outputs
        );
    }
}

#[test]
fn earlier_formats_are_saved_again_with_dense_bodies() {
    for name in ["v1-blend", "v1-filter", "v2-amount", "v2-threshold"] {
        let (old, model): (Value, _) =
            (serde_json::from_str(&sample_text(name)).unwrap(), sample(name));
        let new: Value = serde_json::from_str(&model.to_json()).unwrap();
        assert_eq!(new["version"], 3);
        assert_eq!(new["members"][0]["body"], json!({"dense": old["members"][0]["network"]}));
        assert!(!model.to_json().contains(r#""network":"#));
        assert_eq!(Model::from_json(model.to_json()).unwrap(), model);
    }
}

#[test]
fn every_body_is_written_as_its_sample_is() {
    for name in BODIES {
        let [stored, written] = [sample_text(name), sample(name).to_json()]
            .map(|text| serde_json::from_str::<Value>(&text).unwrap());
        assert_eq!(written["members"], stored["members"]);
    }
}

#[test]
fn a_damaged_body_is_named_as_such() {
    for (name, from, to) in [
        ("v3-dense", r#""dense""#, r#""sparse""#),
        ("v3-dense", r#""body""#, r#""trunk""#),
        ("v3-graph", r#""initial_state":["#, r#""initial_state":[0,"#),
        ("v3-graph", r#""delays":[2]"#, r#""delays":[0]"#),
        ("v3-graph", r#"{"layer":1}"#, r#"{"layer":2}"#),
        ("v3-prototypes", "[1,0,1,0]", "[1,0,2,0]"),
        ("v3-prototypes", r#""outputs":2"#, r#""outputs":3"#),
        ("v3-radial", r#""units":3"#, r#""units":4"#),
    ] {
        let loaded = Model::from_json(sample_text(name).replace(from, to));
        assert!(matches!(loaded, Err(FileError::Damaged(_))), "{to}: {loaded:?}");
    }
}

#[test]
fn a_predictor_carries_a_state_over_tables_and_blocks() {
    let (model, table) = (sample("v3-graph"), beams(20_000));
    let whole = model.predict(&table).unwrap();
    let (mut predictor, mut rest) = (model.predictor(), vec![0.0; 19_997]);
    let first = predictor.predict(&table.take(&[0, 1, 2])).unwrap();
    predictor.write(Inputs::Table(&table), 3..20_000, &mut rest, &Threads::new(Some(2))).unwrap();
    assert_eq!([first.all_outputs(), &rest].concat(), whole.all_outputs());
    assert_ne!(model.predict(&table.take(&[3])).unwrap().outputs(0), whole.outputs(3));
}

#[test]
fn the_net_input_of_prototypes_is_the_later_classes_lead() {
    let (model, table) = (sample("v3-prototypes"), beams(50));
    let leads = nets(&model, &table).unwrap().into_iter().map(|lead| f64::from(lead > 0.0));
    let leads: Vec<f64> = leads.collect();
    assert_eq!(leads, model.predict(&table).unwrap().all_outputs());
    assert!(leads.contains(&0.0) && leads.contains(&1.0));
}

/// Replaces, drops or repeats one random part.
fn mangle(value: &mut Value, random: &mut Random) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let at = random.below(items.len());
            match random.below(8) {
                0 => drop(items.remove(at)),
                1 => items.push(items[at].clone()),
                _ => mangle(&mut items[at], random),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let at = random.below(fields.len());
            mangle(fields.values_mut().nth(at).unwrap(), random);
        }
        _ => {
            let wrong = [
                json!(0),
                json!(1),
                json!(7),
                json!(-1),
                json!(u64::MAX),
                json!(1e308),
                json!("gap"),
                json!(null),
                json!([]),
            ];
            *value = wrong[random.below(wrong.len())].clone();
        }
    }
}

#[test]
fn a_mangled_model_is_refused_or_usable() {
    let table = Table::new([table().into_columns(), beams(120).into_columns()].concat()).unwrap();
    let mut random = Seed(0).random();
    let (mut refused, mut used) = (0, 0);
    let fitted = small_recipes().map(|recipe| recipe.fit(&table).unwrap().model);
    for model in fitted.into_iter().chain(BODIES.map(sample)) {
        let whole: Value = serde_json::from_str(&model.to_json()).unwrap();
        for _ in 0..700 {
            let mut mangled = whole.clone();
            mangle(&mut mangled, &mut random);
            let Ok(model) = Model::from_json(mangled.to_string()) else {
                refused += 1;
                continue;
            };
            let mut predictor =
                model.predictor().with_interval(0.8).unwrap_or_else(|_| model.predictor());
            used += usize::from(
                predictor.predict(&table).is_ok_and(|said| said.columns()[0].len() == 120),
            );
            let _ = (model.evaluate(&table), model.neurons(), model.encoder().feature_names());
            let _ = (model.computations().count(), model.layers(), nets(&model, &table));
        }
    }
    assert!(refused > 500 && used > 100, "{refused} refused and {used} used");
}

#[test]
fn a_learner_with_a_gap_in_its_delay_line_is_saved_whole() {
    let columns = [("x", [1.0, 2.0, f64::NAN]), ("y", [0.5, 1.5, 2.5])];
    let chunk = Table::new(columns.map(|(name, own)| Column::numbers(name, own)).into()).unwrap();
    let recipe = Settings { delays: 1, trainer: "lms".parse().ok(), ..Settings::default() };
    let recipe = recipe.resolve().unwrap();
    let (learner, _) = Incremental::default().after_chunk(&recipe, &chunk, &()).unwrap();
    let saved = serde_json::to_string(&learner).unwrap();
    let loaded: Incremental = serde_json::from_str(&saved).unwrap();
    let next = |own: Incremental| own.after_chunk(&recipe, &chunk, &()).unwrap().1.model;
    assert_eq!(next(loaded), next(learner));
}
