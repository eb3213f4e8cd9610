//! The model file loads to the same bits, and no damage to it can cause a panic.

use serde_json::{Value, json};
use shallownet::engine::{Random, Seed};
use shallownet::{Column, Incremental, Model, Settings, Table, TrainerName};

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
    let (table, mut random) = (table(), Seed(0).random());
    let (mut refused, mut used) = (0, 0);
    for recipe in small_recipes() {
        let whole: Value =
            serde_json::from_str(&recipe.fit(&table).unwrap().model.to_json()).unwrap();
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
