//! Flat settings, the recipes that they resolve to, and the messages that name them.

use serde_json::json;
use shallownet::{
    Column, Error, Mention, ModelSpec, Recipe, Setting, Settings, Spelling, Table, TrainerName,
    TrainerSpec,
};

fn trainers() -> impl Iterator<Item = TrainerName> {
    TrainerName::NAMES.iter().map(|name| name.parse().unwrap())
}

/// Noisy classes on which no method is done at once.
fn table() -> Table {
    let wave = |step: f64| (0..60).map(move |row| (f64::from(row) * step).sin());
    let classes = wave(0.7).zip(wave(5.1)).map(|(a, noise)| f64::from(a + noise > 0.0));
    let columns = [("a", wave(0.7)), ("b", wave(1.9))].map(|own| Column::numbers(own.0, own.1));
    Table::new([&columns[..], &[Column::numbers("y", classes)]].concat()).unwrap()
}

#[test]
fn an_option_either_changes_the_weights_or_is_refused_by_name() {
    let options = [
        (Setting::Rate, json!(0.0123)),
        (Setting::Momentum, json!(0.5)),
        (Setting::Batch, json!({"Rows": 7})),
        (Setting::Decay, json!(0.1)),
        (Setting::Penalty, json!(3.0)),
        (Setting::Beta1, json!(0.5)),
        (Setting::Epsilon, json!(0.1)),
        (Setting::Nesterov, json!(false)),
        (Setting::Hidden, json!([2])),
        (Setting::MaxWeights, json!(50)),
    ];
    for trainer in trainers() {
        let mut usual = json!({"trainer": trainer, "folds": 0, "threads": 1});
        if trainer != TrainerName::LeastSquares {
            usual["epochs"] = json!(3);
        }
        let fit = |given| serde_json::from_value::<Settings>(given).unwrap().fit(&table());
        let before = fit(usual.clone()).unwrap().model.layers();
        for (setting, value) in &options {
            let mut given = usual.clone();
            given[setting.name()] = value.clone();
            match fit(given) {
                Err(Error::Unused { setting: named, .. }) => assert_eq!(named, *setting),
                // Hebb's sum is the same in batches of any size.
                Ok(_) if (trainer, *setting) == (TrainerName::Hebb, Setting::Batch) => {}
                fit => assert_ne!(fit.unwrap().model.layers(), before, "{trainer} {setting:?}"),
            }
        }
    }
}

#[test]
fn a_recipe_gives_back_the_settings_that_made_it() {
    for trainer in trainers() {
        let (model, trainer) = (Some(trainer.model()), Some(trainer));
        let given = Settings {
            model,
            trainer,
            folds: Some(3),
            ordered: true,
            seed: 7,
            ..Default::default()
        };
        assert_eq!(given.resolve().unwrap().settings(), given);
    }
}

#[test]
fn a_written_recipe_is_checked_as_a_resolved_one_is() {
    let adam = TrainerSpec { trainer: Some(TrainerName::Adam), ..Default::default() };
    let model = ModelSpec::Adaline(Default::default(), adam);
    let error = Recipe { model, ..Recipe::default() }.fit(&table()).unwrap_err();
    assert!(error.message().settings().eq([Setting::Trainer, Setting::Model]));
}

#[test]
fn a_name_that_looks_like_a_setting_is_not_respelt() {
    let columns = [Column::numbers("x", [1.0, 2.0]), Column::numbers("`targets`", [0.5; 2])];
    let settings = Settings { task: Some(shallownet::Task::Regress), ..Default::default() };
    let error = settings.fit(&Table::new(columns.into()).unwrap()).unwrap_err();
    let said =
        Spelling(|own: &Mention| own.setting().name().to_uppercase()).spell(&error.message());
    assert!(said.starts_with("column \"`targets`\" is 0.5") && said.ends_with("another TARGETS"));
}
