use shallownet::{Column, Logic, Separability, Settings, Table, TrainerName::*, Values};
use shallownet_report::{Rasteriser, Report, Source};

use super::{by, fit, gate, small_network, table};

fn report(recipe: Settings, table: &Table) -> Report {
    Report::of_fit(&fit(recipe, table), table, &Source::named("rows")).unwrap()
}

/// Checks that a report has just these figures, each well-formed and with finite coordinates.
#[track_caller]
fn assert_figures(report: &Report, expected: &str) {
    assert_eq!(report.figures().map(|own| own.name()).collect::<Vec<_>>().join(" "), expected);
    for figure in report.figures() {
        resvg::usvg::roxmltree::Document::parse(figure.svg()).unwrap();
    }
    let page = report.html();
    // A coordinate that is not a number is written as −100000.
    assert!(!page.contains("NaN") && !page.contains("-100000"), "{expected}");
    assert!(page.len() < 2_000_000, "{} bytes", page.len());
}

#[test]
fn each_model_gets_the_figures_that_fit_it() {
    let thirds = |row: &[f64]| (1.5 * row[0]).round().clamp(-1.0, 1.0);
    let errors = "predicted residuals histogram";
    let cases = [
        (
            by(Perceptron),
            gate([0.0, 0.0, 0.0, 1.0]),
            "decision error convergence confusion network".to_owned(),
        ),
        (by(Pocket), table(60, 2, thirds), "decision error importance confusion network".into()),
        (
            small_network(Lm),
            table(60, 1, thirds),
            "curve error confusion roc calibration network".into(),
        ),
        (
            by(Lms),
            table(60, 1, |row| row[0].exp()),
            format!("curve surface error {errors} network"),
        ),
        (
            small_network(Lm),
            table(60, 2, |row| row[0] * row[1]),
            format!("map error importance {errors} sobol network"),
        ),
        (
            by(LeastSquares),
            table(60, 3, |row| row[0]),
            format!("importance {errors} response response-2 response-3 sobol network"),
        ),
        (
            small_network(Lm),
            table(60, 3, |row| row[0] * row[2]),
            format!(
                "error importance {errors} response response-2 response-3 sobol interaction network"
            ),
        ),
        (
            Settings { delays: 2, ..by(Rls) },
            table(300, 1, |row| row[0]),
            format!("sequence error {errors} network"),
        ),
    ];
    for (recipe, table, expected) in cases {
        assert_figures(&report(recipe, &table), &expected);
    }
}

#[test]
fn figures_say_which_rows_they_are_of() {
    let rows = table(60, 2, |row| row[0] + row[1].sin());
    for (folds, said, unsaid) in
        [(5, "unseen rows", "training rows"), (0, "training rows", "unseen")]
    {
        let report = report(Settings { folds: Some(folds), ..by(LeastSquares) }, &rows);
        let svg = report.figures().find(|own| own.name() == "predicted").unwrap().svg();
        assert!(svg.contains(said) && !svg.contains(unsaid));
    }
}

#[test]
fn the_verdict_owns_up() {
    let xor = report(by(Perceptron), &gate([0.0, 1.0, 1.0, 0.0]));
    assert!(xor.verdict().starts_with(r#"No line parts "0" from "1""#), "{}", xor.verdict());
    let noise = report(by(LeastSquares), &table(40, 8, |row| (1e6 * row[0]).sin()));
    assert!(noise.verdict().starts_with("These inputs do not predict"), "{}", noise.verdict());
}

#[test]
fn gaps_dates_categories_and_extreme_units_are_drawn() {
    let steps = || (0..60).map(f64::from);
    let inputs = [
        Column::new("day", Values::Dates(steps().map(|step| 19_000.0 + 17.0 * step).collect())),
        Column::numbers(
            "tiny",
            steps().map(|step| if step % 6.0 == 0.0 { f64::NAN } else { 1e-90 * step.sin() }),
        ),
        Column::numbers("huge", steps().map(|step| 1e100 * step.cos())),
        Column::categories("shift", steps().map(|step| ["day", "night", ""][step as usize % 3])),
    ];
    let targets = [
        (
            Column::numbers("y", steps().map(|step| 1e12 + step.sqrt())),
            "map error importance predicted residuals histogram sobol network",
        ),
        (
            Column::categories("y", steps().map(|step| ["no", "yes"][step as usize / 30])),
            "decision error importance confusion roc calibration sobol network",
        ),
    ];
    for (pair, (target, expected)) in
        inputs.windows(2).flat_map(|pair| targets.iter().map(move |own| (pair, own)))
    {
        let table = Table::new([pair, std::slice::from_ref(target)].concat()).unwrap();
        let keep = pair.iter().map(|column| column.name.clone()).collect();
        assert_figures(&report(Settings { keep, ..small_network(Lm) }, &table), expected);
    }
}

#[test]
fn an_evaluation_may_hold_a_class_that_is_new() {
    let model = fit(small_network(Lm), &table(60, 2, |row| f64::from(row[0] > 0.0))).model;
    let rows = table(40, 2, |row| row[0].round().clamp(0.0, 2.0));
    let report =
        Report::of_evaluation(&model, &model.evaluate(&rows).unwrap(), &rows, &Source::default());
    assert_figures(&report.unwrap(), "confusion precision-recall roc calibration decision");
}

#[test]
fn proofs_are_drawn_for_any_number_of_inputs() {
    for inputs in 1..=3 {
        let sides = [
            table(40, inputs, |row| f64::from(row[0] > 0.0)),
            table(40, inputs, |row| f64::from(row[0].abs() > 0.7)),
        ];
        for (table, expected) in sides.iter().zip(["plane", "witness"]) {
            let answer = Separability::default().prove(table).unwrap();
            assert_figures(&Report::of_separation(&answer, table, &Source::default()), expected);
        }
    }
    let parity = "a ^ b ^ c ^ d ^ e ^ f ^ g ^ h ^ i";
    for (expression, expected) in
        [("not a", "curve network"), ("a xor b", "decision network"), (parity, "network")]
    {
        let report =
            Report::of_logic(&Logic::from_expression(expression).unwrap(), &Source::default());
        assert_figures(&report.unwrap(), expected);
    }
}

#[test]
fn a_million_rows_make_a_small_page() {
    let rows = table(1_000_000, 2, |row| row[0] - row[1].abs());
    let report = report(Settings { folds: Some(2), epochs: Some(1), ..by(Lms) }, &rows);
    assert_figures(&report, "map error importance predicted residuals histogram sobol network");
}

#[test]
fn a_png_has_the_figure_and_its_lettering() {
    let report = report(by(Perceptron), &gate([0.0, 0.0, 0.0, 1.0]));
    let png = Rasteriser::new().unwrap().png(report.figures().next().unwrap()).unwrap();
    let pixels = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
    assert_eq!(pixels.width(), 1440);
    // Only the title of the upright axis stands this far left.
    let margin = pixels.pixels().chunks(1440).flat_map(|row| &row[..70]);
    assert!(margin.filter(|pixel| pixel.red() < 100).count() > 50);
}

#[test]
fn what_comes_from_a_sample_of_the_rows_says_so() {
    let page = |rows: usize| {
        let recipe = Settings { folds: Some(0), epochs: Some(2), ..by(Hebb) };
        report(recipe, &table(rows, 200, |row| f64::from(row[0] > 0.0))).html()
    };
    let (few, many) = (page(200), page(10_001));
    for words in ["sampled training rows", "is from an even sample", "training, sampled"] {
        assert!(many.contains(words) && !few.contains(words), "{words}");
    }
}
