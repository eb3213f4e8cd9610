//! What a report says of the error by epoch, and of uncertainty.

use shallownet::{Effort, ModelKind, Settings, Table, TrainerName::*};
use shallownet_report::{Figure, Report, Source};

use super::{by, fit, gate, table};

fn report(recipe: Settings, table: &Table) -> Report {
    Report::of_fit(&fit(recipe, table), table, &Source::default()).unwrap()
}

fn figure(report: &Report, name: &str) -> Figure {
    report.figures().find(|own| own.name() == name).unwrap().clone()
}

fn quick() -> Settings {
    Settings { effort: Some(Effort::Quick), ..Settings::default() }
}

#[test]
fn counted_errors_are_on_a_plain_scale() {
    let error = figure(&report(by(Perceptron), &gate([0.0, 0.0, 0.0, 1.0])), "error");
    let height = |label: &str| -> f64 {
        let before = error.svg().split_once(&format!(">{label}<")).unwrap().0;
        before.rsplit_once(" y=\"").unwrap().1.split('"').next().unwrap().parse().unwrap()
    };
    assert!((height("0%") - 2.0 * height("20%") + height("40%")).abs() < 0.3);
}

#[test]
fn a_stage_scores_the_same_networks_on_both_kinds_of_row() {
    let rows = table(100, 3, |row| 10.0 * row[0] + (1e6 * row[1]).sin());
    let unseen = fit(Settings { max_weights: Some(4), ..quick() }, &rows).unseen.unwrap();
    let mut errors = [0.0; 2];
    for (fold, model) in unseen.models.iter().enumerate() {
        let said = model.evaluate(&rows).unwrap();
        for (&row, &own) in unseen.table_rows.iter().zip(&unseen.folds) {
            errors[usize::from(own == fold)] += (said.outputs[row] - said.answers[row]).powi(2);
        }
    }
    // Only a line fits that budget. Each row trains four folds' lines, and tests one.
    let [stage] = unseen.stages[..] else { panic!("{:?}", unseen.stages) };
    assert!((stage.training - errors[0] / 400.0).abs() < 1e-9);
    assert!((stage.validation - errors[1] / 100.0).abs() < 1e-9);
}

#[test]
fn dropout_and_smoothing_do_not_lift_the_default_models_training_error() {
    let rows = table(500, 2, |row| f64::from(row[0].hypot(row[1]) < 1.2));
    let fit = fit(quick(), &rows);
    let last = *fit.unseen.as_ref().unwrap().stages.last().unwrap();
    assert!(
        last.training < last.validation && 2.0 * last.training < fit.run.history[last.epoch].loss
    );
    let report = Report::of_fit(&fit, &rows, &Source::default()).unwrap();
    assert!(figure(&report, "error").caption().contains("the same networks"));
}

#[test]
fn a_response_has_a_band_if_there_are_folds() {
    let rows = table(60, 3, |row| row[0] + (1e6 * row[1]).sin());
    for (folds, has_band) in [(5, true), (0, false)] {
        let report = report(Settings { folds: Some(folds), ..by(LeastSquares) }, &rows);
        assert_eq!(figure(&report, "response").svg().contains("fill-opacity=\"0.18\""), has_band);
        assert_eq!(report.html().contains("two standard errors"), has_band);
    }
}

#[test]
fn a_network_that_is_solved_has_no_epochs() {
    let recipe = Settings { model: Some(ModelKind::Rbf), folds: Some(0), ..Settings::default() };
    let page = report(recipe, &table(40, 1, |row| row[0].sin())).html();
    assert!(!page.contains("epoch") && !page.contains("Stopped"));
}
