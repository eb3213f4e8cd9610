//! The sums that the replay shows, against sums done on paper.

use shallownet::{Batch, Column, Scale, Settings, Table, TrainerName::*};
use shallownet_report::{Report, Source};

use super::{by, fit, gate, table};

/// The label of each step of the page's first replay, with runs of blanks and lines run together.
fn labels(recipe: Settings, table: &Table) -> Vec<String> {
    let page = Report::of_fit(&fit(recipe, table), table, &Source::default()).unwrap().html();
    let figure = page.split("</figure>").next().unwrap();
    let label = |rest: &str| {
        let words = rest.split('"').next().unwrap().split_whitespace();
        words.filter(|&word| word != "|").collect::<Vec<_>>().join(" ")
    };
    figure.split("data-label=\"").skip(1).map(label).collect()
}

#[track_caller]
fn assert_has(label: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| label.contains(part)), "{label}");
}

/// Three rows, of which the first is (2, 2).
fn rows(targets: [f64; 3]) -> Table {
    let columns = [("a", [2.0, -1.0, 0.5]), ("b", [2.0, 1.0, -3.0]), ("y", targets)];
    Table::new(columns.map(|(name, own)| Column::numbers(name, own)).into()).unwrap()
}

fn once(trainer: shallownet::TrainerName, rate: Option<f64>) -> Settings {
    Settings { rate, epochs: Some(1), scale: Scale::None, ..by(trainer) }
}

#[test]
fn each_rule_shows_its_own_formula() {
    let (classes, amounts) = (rows([0.0, 1.0, 1.0]), rows([3.0, 0.5, -1.5]));
    let cases: [(_, _, &[&str]); 6] = [
        (
            once(Perceptron, Some(0.5)),
            &classes,
            &[
                "w ← w + rate·e·x b ← b + rate·e",
                "e = 0 − 1 = −1 (net input 0)",
                "w ← [0, 0] + 0.5·(−1)·[2, 2] = [−1, −1] b ← 0 + 0.5·(−1) = −0.5",
            ],
        ),
        (
            once(Normalized, None),
            &classes,
            &[
                "w ← w + rate·e·x / √(1 + ‖x‖²) b ← b + rate·e / √2",
                "1·(−1)·[2, 2] / 3 = [−0.6667, −0.6667] b ← 0 + 1·(−1) / 1.414 = −0.7071",
            ],
        ),
        (
            once(Hebb, None),
            &classes,
            &["w ← w + rate·t·x", "t = −1 w ← [0, 0] + 1·(−1)·[2, 2] = [−2, −2]"],
        ),
        (once(Lms, Some(0.1)), &amounts, &["e = 3 − 0 = 3 w ← [0, 0] + 0.1·3·[2, 2] = [0.6, 0.6]"]),
        (
            once(Nlms, Some(0.6)),
            &amounts,
            &["0.6·3·[2, 2] / 9 = [0.4, 0.4] b ← 0 + 0.6·3 / 9 = 0.2"],
        ),
        // From a vague start, the first gain is x / (1 + ‖x‖²).
        (once(Rls, None), &amounts, &["w ← w + e·gain", "3·[0.2222, 0.2222] = [0.6667, 0.6667]"]),
    ];
    for (recipe, table, expected) in cases {
        assert_has(&labels(recipe, table)[1], expected);
    }
}

#[test]
fn a_neuron_with_no_bias_shows_no_change_of_it() {
    let label =
        &labels(Settings { no_bias: true, ..once(Lms, Some(0.1)) }, &rows([3.0, 0.5, -1.5]))[1];
    assert!(label.ends_with("0.1·3·[2, 2] = [0.6, 0.6]") && !label.contains("b ←"), "{label}");
}

#[test]
fn a_batch_is_not_put_down_to_its_last_row() {
    let recipe = Settings { batch: Some(Batch::All), ..by(Perceptron) };
    // Zero weights fire for every row of AND, so the first three have an error of −1.
    let label = &labels(recipe, &gate([0.0, 0.0, 0.0, 1.0]))[1];
    assert_has(label, &["after a batch", "w ← [0, 0] + [−1, −1] = [−1, −1] b ← 0 + (−3) = −3"]);
    assert!(!label.contains("rate"), "{label}");
}

#[test]
fn a_weighted_row_counts_for_more() {
    let columns =
        [rows([3.0, 0.5, -1.5]).columns(), &[Column::numbers("n", [2.0, 0.5, 0.5])]].concat();
    let recipe = Settings {
        targets: vec!["y".into()],
        row_weight: Some("n".into()),
        ..once(Lms, Some(0.1))
    };
    let label = &labels(recipe, &Table::new(columns).unwrap())[1];
    assert_has(label, &["rate·row’s weight·e·x", "0.1·2·3·[2, 2] = [1.2, 1.2]"]);
}

#[test]
fn a_thinned_replay_at_a_chosen_rate_still_has_every_sum() {
    let labels =
        labels(Settings { epochs: Some(20), ..by(Lms) }, &table(60, 2, |row| 5.0 + row[0].exp()));
    assert!((100..300).contains(&labels.len()), "{}", labels.len());
    for label in &labels[1..labels.len() - 1] {
        assert_has(label, &["In the scaled units", "w ← w + rate·e·x"]);
    }
}

#[test]
fn every_output_neuron_is_worked_and_drawn() {
    let columns =
        [rows([0.0, 1.0, 1.0]).columns(), &[Column::numbers("z", [1.0, 0.0, 1.0])]].concat();
    let (table, targets) = (Table::new(columns).unwrap(), vec!["y".into(), "z".into()]);
    let recipe = Settings { targets, epochs: None, ..once(Perceptron, None) };
    // The first row leaves the second neuron at zero, and the first with a net input of −1 for (−1, 1).
    assert_has(
        &labels(recipe.clone(), &table)[2],
        &["w1 ← [−2, −2] + 1·1·[−1, 1] = [−3, −1]", "w2 ← [0, 0] + 1·(−1)·[−1, 1] = [1, −1]"],
    );
    let report = Report::of_fit(&fit(recipe, &table), &table, &Source::default()).unwrap();
    assert_has(report.figures().next().unwrap().svg(), &[">w1<", ">w2<", ">y, z:<", ">1, 0<"]);
}
