//! What an interface with controls asks: single steps, responses, and what a fit would do.

use shallownet::{
    Activation, Batch, Column, ModelKind, Place, Scale, Setting, Settings, Stepper, Table, Task,
    TrainerName, Working,
};

use super::{adaline, drawn, with};

fn points(rows: &[[f64; 3]]) -> Table {
    let column = |(at, name)| Column::numbers(name, rows.iter().map(|row: &[f64; 3]| row[at]));
    Table::new((0..3usize).zip(["a", "b", "y"]).map(column).collect()).unwrap()
}

fn xor() -> Table {
    points(&[[0., 0., 0.], [0., 1., 1.], [1., 0., 1.], [1., 1., 0.]])
}

fn by(trainer: TrainerName, rate: Option<f64>, batch: Option<Batch>) -> Settings {
    let hidden = (trainer.model() == ModelKind::Mlp).then(|| vec![3]);
    Settings { trainer: Some(trainer), rate, batch, hidden, ..Settings::default() }
}

#[test]
fn steps_and_epochs_both_end_where_a_fit_does() {
    use TrainerName::*;
    let (one, all) = (Some(Batch::Rows(1)), Some(Batch::All));
    for settings in [
        by(Perceptron, Some(0.5), None),
        by(Perceptron, None, all),
        by(Normalized, None, None),
        by(Lms, Some(0.1), None),
        by(Nlms, Some(0.5), None),
        by(Gd, Some(0.3), one),
        by(Momentum, Some(0.3), one),
        by(Momentum, Some(0.3), all),
        by(Adam, Some(0.01), one),
        by(Rprop, None, None),
        by(Lm, None, None),
    ] {
        let [mut slow, mut quick] = [(); 2].map(|()| Stepper::new(&settings, &xor()).unwrap());
        while slow.place().epochs < 5 {
            slow.step().unwrap();
        }
        for _ in 0..5 {
            quick.finish_epoch().unwrap();
            quick.loss().unwrap();
        }
        let (epochs, shuffle, folds) = (Some(5), Some(false), Some(0));
        let whole = Settings { epochs, shuffle, folds, scale: Scale::None, ..settings.clone() };
        let expected = whole.fit(&xor()).unwrap().model.layers();
        assert_eq!(slow.model().layers(), expected, "{settings:?}");
        assert_eq!(quick.model().layers(), expected, "{settings:?}");
    }
}

#[test]
fn a_step_of_lms_is_worked_as_on_paper_and_a_cut_link_stays_cut() {
    let table = points(&[[2., 3., 1.], [1., -1., 0.]]);
    let stepper = Stepper::new(&by(TrainerName::Lms, Some(0.1), None), &table).unwrap();
    let place = Place { epochs: 7, rows: 1 };
    let mut stepper = stepper.resumed(&[Some(0.5), None, Some(0.25)], place).unwrap();
    let taken = stepper.step().unwrap();
    let Working::Rule(update) = taken.working else { panic!("{taken:?}") };
    // The class 0 is learnt as −1.
    assert_eq!(
        (taken.epoch, taken.row, update.nets[0], update.errors[0]),
        (8, Some(2), 0.75, -1.75)
    );
    assert_eq!(update.after, [0.5 - 0.1 * 1.75, 0.0, 0.25 - 0.1 * 1.75]);
    assert_eq!(stepper.place(), Place { epochs: 8, rows: 0 });
}

#[test]
fn backpropagation_is_worked_as_on_paper() {
    let (hidden, activation) = (Some(vec![1]), Some(Activation::Relu));
    let settings =
        Settings { hidden, activation, ..by(TrainerName::Gd, Some(1.0), Some(Batch::Rows(1))) };
    let stepper = Stepper::new(&settings, &points(&[[1., 2., 1.], [0., 0., 0.]])).unwrap();
    let mut stepper = stepper.resumed(&[1., 0.5, 0., 2., -4.].map(Some), Place::default()).unwrap();
    // h = 2 and y = σ(0) = ½, so δ is ½ at the output and 2 × ½ at h.
    let Working::Backpropagation(update) = stepper.step().unwrap().working else { panic!() };
    assert_eq!(Vec::from_iter(update.rows[0].units.iter().map(|own| own.delta)), [1.0, 0.5]);
    assert_eq!(stepper.network().weights(), [2.0, 2.5, 1.0, 3.0, -3.5]);
}

#[test]
fn a_run_that_diverges_names_the_rate_and_keeps_its_last_weights() {
    let mut stepper = Stepper::new(&by(TrainerName::Lms, Some(50.0), None), &xor()).unwrap();
    let error = (0..100).find_map(|_| stepper.step().err()).unwrap();
    assert!(error.message().settings().eq([Setting::Rate]), "{error}");
    let size = stepper.network().weights().iter().fold(0.0, |most, own| own.abs().max(most));
    assert!((1e8..=1e12).contains(&size), "{size}");
}

#[test]
fn a_stepper_refuses_what_it_cannot_take_a_row_at_a_time() {
    use TrainerName::*;
    let refusal = |settings| Stepper::new(&settings, &xor()).err().unwrap().message();
    assert!(refusal(by(Adam, None, None)).settings().eq([Setting::Batch]));
    assert!(refusal(by(Lms, None, None)).settings().eq([Setting::Rate]));
    let stepper = || Stepper::new(&by(Perceptron, None, None), &xor()).unwrap();
    assert!(stepper().resumed(&[Some(1.0)], Place::default()).is_err());
    assert!(stepper().resumed(&[Some(f64::NAN); 3], Place::default()).is_err());
}

fn ovens() -> Table {
    let table = drawn(["heat", "y"], 60, 1, |dice| [100.0 + dice.below(101) as f64, 0.0]);
    let heats = super::values(&table, "heat").to_vec();
    let tins = (0..60).map(|row| ["glass", "steel", "steel"][row % 3]);
    let rise = heats
        .iter()
        .zip(tins.clone())
        .map(|(heat, tin)| 2.0 * heat + 30.0 * f64::from(tin == "steel"));
    let rise = Column::numbers("rise", rise);
    Table::new(vec![Column::numbers("heat", heats), Column::categories("tin", tins), rise]).unwrap()
}

#[test]
fn responses_follow_a_known_plane_from_typical_values() {
    let model = adaline().fit(&ovens()).unwrap().model;
    let found = model.responses(&[]).unwrap();
    let [heat, tin] = &found.curves[..] else { panic!("{found:?}") };
    assert!(heat.is_whole && heat.cell.fract() == 0.0 && (135.0..165.0).contains(&heat.cell));
    assert_eq!(tin.label, "steel");

    let given = [("heat", "250"), ("tin", "glass")].map(|(name, own)| (name.into(), own.into()));
    let found = model.responses(&given).unwrap();
    let (heat, tin) = (&found.curves[0], &found.curves[1]);
    assert_eq!(heat.cells.last(), Some(&250.0));
    let line = heat.cells.iter().map(|heat| 2.0 * heat).chain([500.0, 530.0, 500.0]);
    for (said, right) in
        heat.estimates[0].iter().chain(&tin.estimates[0]).chain(&found.estimates).zip(line)
    {
        assert!((said.prediction - right).abs() < 1e-6, "{said:?} is not {right}");
    }
    let error = model.responses(&[("tin".into(), "clay".into())]).unwrap_err();
    assert!(error.to_string().contains(r#"give one of "glass", "steel""#), "{error}");
}

#[test]
fn casting_tells_what_a_fit_then_does() {
    let table = with(ovens(), Column::numbers("id", (1..=60).map(f64::from)));
    let casting = adaline().resolve().unwrap().cast(&table).unwrap();
    assert_eq!((casting.target.columns(), casting.target.task()), (vec!["rise"], Task::Regress));
    assert_eq!(Vec::from_iter(casting.ignored.iter().map(|own| &own.0)), ["id"]);
    assert_eq!(casting.ignored, adaline().fit(&table).unwrap().ignored);

    let dynamic = Settings { dynamic: true, time: Some("id".into()), ..Settings::default() };
    let casting = dynamic.resolve().unwrap().cast(&table).unwrap();
    assert!(casting.ignored[0].1.settings().eq([Setting::Time]));
}

#[test]
fn foreign_settings_are_those_that_the_manual_leaves_out_of_a_method() {
    use Setting::*;
    let model = |kind| Settings { model: Some(kind), ..Settings::default() };
    for (settings, own, foreign) in [
        (Settings::default(), [Effort, MaxWeights, Folds], [Hidden, Rate, Horizon]),
        (by(TrainerName::Adam, None, None), [Hidden, Rate, Batch], [Effort, Momentum, Strict]),
        (model(ModelKind::Rbf), [Spread, Hidden, Goal], [Epochs, Activation, Recall]),
        (model(ModelKind::Narx), [Feedback, Delays, Time], [States, Folds, Group]),
    ] {
        let found = settings.foreign();
        assert!(foreign.iter().all(|one| found.contains(one)), "{found:?}");
        assert!(!own.iter().any(|one| found.contains(one)), "{found:?}");
    }
}
