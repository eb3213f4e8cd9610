//! Integer C, against `predict` and on chips.

use std::iter::zip;

use serde_json::{Value, json};
use shallownet::{Activation, Column, Model, Settings, Table, Values};
use shallownet_export::{Export, FixedPoint, Format, Precision};

use crate::bodies;
use crate::c::{compile, literal};
use crate::cases::{self, Case, case};
use crate::chips::Chip;
use crate::programs::Folder;
use crate::tables::draw;

pub fn has_integers(case: &Case) -> bool {
    case.name != "rare_activations"
        && !case.has_state()
        && bodies::cases().iter().all(|own| own.name != case.name)
}

/// The rows' cells as a C caller writes them.
fn literals(case: &Case) -> Vec<Vec<String>> {
    let domains = || case.model.encoder().inputs.iter().map(|input| &input.values).cycle();
    let row = |row: Vec<_>| zip(&row, domains()).map(|(cell, own)| literal(cell, own)).collect();
    case.rows().into_iter().map(row).collect()
}

fn integers(case: &Case, fixed: &FixedPoint) -> Vec<Vec<i32>> {
    let integer = |(cell, scale): (String, f64)| {
        cell.parse().map_or(FixedPoint::GAP, |cell: f64| (cell * scale).round() as i32)
    };
    literals(case)
        .into_iter()
        .map(|row| zip(row, fixed.input_scales()).map(integer).collect())
        .collect()
}

/// Rows of one extreme, and then mixtures of them.
fn extremes(width: usize) -> impl Iterator<Item = Vec<i32>> {
    const ENDS: [i32; 8] = [i32::MIN, -i32::MAX, i32::MAX, 0, -1, 1, 1 << 30, -65536];
    let end = |row: usize, at| ENDS[if row < 8 { row } else { (8.0 * draw(row, at)) as usize }];
    (0..20).map(move |row| (0..width).map(|at| end(row, at)).collect())
}

/// Gives the worst error of `found` as a share of the spread, which must be within 1%. An output
/// that a note calls too coarse may also be rounded to its scale, and a note may disown the padded rows.
fn check(case: &Case, export: &Export, found: &[Vec<i32>]) -> f64 {
    let (expected, fixed) = (case.expected(), export.fixed.as_ref().unwrap());
    let (spreads, mut worst) = (case.spreads(&expected), 0.0);
    let is_warned = export.notes.iter().any(|own| own.contains("0 is too far"));
    let padded = if is_warned { case.model.encoder().delays } else { 0 };
    assert!(found.len() >= expected.len());
    for (row, (found, wanted)) in zip(found, &expected).enumerate().skip(padded) {
        for (at, scale) in fixed.output_scales.iter().enumerate() {
            let is_coarse = export
                .notes
                .iter()
                .any(|own| own.contains(&format!("of {:?};", export.outputs[at])));
            let (found, wanted) = (f64::from(found[at]) / scale, wanted.outputs[at]);
            let error = ((found - wanted).abs() - f64::from(is_coarse) * 0.5 / scale) / spreads[at];
            assert!(error <= 0.01, "{}, row {row}: {found} is not {wanted}", case.name);
            worst = error.max(worst);
        }
    }
    worst
}

/// The case with a counter of whole ticks, since 32 bits hold no fraction of one.
fn with_whole_ticks(case: &Case) -> Case {
    let column = |name: &str| match case.table.column(name).unwrap() {
        Column { values: Values::Numbers(ticks), .. } if name == "counter" => {
            Column::numbers(name, ticks.iter().map(|own| own.round()))
        }
        other => other.clone(),
    };
    let table = Table::new(case.table.names().iter().map(|name| column(name)).collect()).unwrap();
    Case { name: case.name, model: case.model.clone(), table }
}

#[test]
fn integers_agree_with_predict_and_are_the_same_on_every_chip() {
    let mut on_avr = Vec::new();
    // The chain of all the activations is next to constant, so each is tried alone.
    let all =
        cases::all().into_iter().filter(|case| has_integers(case) && case.name != "activations");
    for case in all.map(with_whole_ticks).chain(cases::each_activation()) {
        let (name, export) = (case.name, case.export(Format::C, Precision::I16));
        let (fixed, needs) = (export.fixed.as_ref().unwrap(), export.footprint.unwrap());
        let rows = [integers(&case, fixed), extremes(export.inputs.len()).collect()].concat();
        let host = Chip::Host.run(name, &export, &rows).outputs;
        let worst = check(&case, &export, &host);
        println!("i16 {worst:.1e} {name}, stated {:.1e}", fixed.rounding.share);
        assert_eq!(
            host,
            Vec::from_iter(rows.iter().map(|row| fixed.predict(row).unwrap())),
            "{name}"
        );
        for (chip, flash, ram) in
            [(Chip::CortexM0, 240_000, 15_000), (Chip::Atmega328p, 22_000, 1_700)]
        {
            if needs.flash <= flash && needs.stack <= ram {
                let run = chip.run(name, &export, &rows);
                assert_eq!(run.outputs, host, "{name} on {chip:?}");
                assert!(run.ram < 32, "{name} on {chip:?}");
                on_avr.extend((chip == Chip::Atmega328p).then_some(name));
            }
        }
    }
    for name in ["branches", "logarithmic_blend", "relu_classes", "softmax", "perceptron"] {
        assert!(on_avr.contains(&name), "{name}");
    }
}

#[test]
fn integers_name_their_classes_and_scales_in_cpp() {
    let folder = Folder::new();
    let names = ["threshold", "relu_classes", "branches"];
    let [pair, ..] = names.map(|name| {
        folder.save(case(name), Format::C, Precision::I16);
        case(name).model.threshold()
    });
    let includes = names.map(|name| format!("#include \"{name}.h\"\n")).concat();
    let main = format!(
        "{includes}static_assert(BRANCHES_ARTICLE_2_5 == 25 && BRANCHES_SCALE_ARTICLE == 10, \"\");
        int main() {{
            const int32_t at = (int32_t)({pair} * THRESHOLD_SCALE_YES), three[] = {{1, 5, 2}};
            const int32_t below[] = {{0, at - 1}}, above[] = {{0, at + 1}};
            return threshold_class_fixed(below) || !threshold_class_fixed(above)
                || relu_classes_class_fixed(three) != RELU_CLASSES_CLASS_A_MINUS;
        }}\n"
    );
    folder.write("main.cpp", main);
    compile(&folder, "g++", "-std=c++17 main.cpp -o main");
    folder.run(folder.path("main"), &[]);
    // As an Arduino builds a sketch.
    compile(&folder, "avr-g++", "-std=gnu++11 -Os -flto -mmcu=atmega328p main.cpp -o main");
}

#[test]
fn a_spread_that_one_network_sees_does_not_drown_another_networks_inputs() {
    let Case { name, model, table } = with_whole_ticks(case("small_blend"));
    let mut file: Value = serde_json::from_str(&model.to_json()).unwrap();
    // As after a stray value in training: one network clips it, and the other is scaled by it.
    file["members"].as_array_mut().unwrap().reverse();
    for part in ["fill", "centre", "spread"] {
        file["members"][1]["inputs"][part][0] = json!(1e6);
    }
    let case = Case { name, model: Model::from_json(file.to_string()).unwrap(), table };
    let export = case.export(Format::C, Precision::I16);
    let rows = integers(&case, export.fixed.as_ref().unwrap());
    check(&case, &export, &Chip::Host.run(name, &export, &rows).outputs);
}

#[test]
fn an_avr_keeps_floats_in_program_memory() {
    for case in ["branches", "activations", "skipping", "radial"].map(case) {
        let export = case.export(Format::C, Precision::F32);
        let run = Chip::Atmega328p.run(case.name, &export, &literals(case));
        let float = |bits: &i32| f64::from(f32::from_bits(*bits as u32));
        let answer = |row: &Vec<_>| crate::check::Answer {
            outputs: row.iter().map(float).collect(),
            labels: None,
        };
        case.check("simavr", Precision::F32, &Vec::from_iter(run.outputs.iter().map(answer)));
        assert!(run.ram < 32, "{}", case.name);
    }
}

#[test]
#[ignore = "needs the public tables in SHALLOWNET_DATA"]
fn public_data_concrete_links_into_8_kb_and_saves_cycles() {
    let data = std::env::var("SHALLOWNET_DATA").expect("SHALLOWNET_DATA must name a folder");
    let text = std::fs::read_to_string(format!("{data}/regress/concrete.csv")).unwrap();
    let lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split(','))));
    let column = |at: usize| {
        Column::numbers(lines[0][at], lines[1..].iter().map(|own| own[at].parse().unwrap()))
    };
    let table = Table::new((0..9).map(column).collect()).unwrap();
    let small = Settings { max_weights: Some(1000), ..Settings::default() };
    let (hidden, activation) = (Some(vec![28, 22]), Some(Activation::Silu));
    let silu = Settings {
        hidden,
        activation,
        trainer: "adam".parse().ok(),
        folds: Some(0),
        ..Settings::default()
    };
    for (name, recipe) in [("small", small), ("silu", silu)] {
        let case = Case { name, model: recipe.fit(&table).unwrap().model, table: table.clone() };
        let [floats, export] =
            [Precision::F32, Precision::I16].map(|own| case.export(Format::C, own));
        let fixed = export.fixed.as_ref().unwrap();
        let rows = integers(&case, fixed);
        let worst = check(&case, &export, &Chip::Host.run(name, &export, &rows).outputs);
        println!("{name}: error {worst:.1e}, stated {:.1e}", fixed.rounding.share);
        let float_rows = Vec::from_iter(literals(&case).into_iter().step_by(103));
        let rows = Vec::from_iter(rows.into_iter().step_by(103));
        for chip in [Chip::CortexM0, Chip::Atmega328p] {
            let (slow, quick) =
                (chip.run(name, &floats, &float_rows), chip.run(name, &export, &rows));
            println!(
                "{chip:?}: f32 {} bytes, {} ticks; i16 {} bytes, {} ticks",
                slow.flash, slow.ticks, quick.flash, quick.ticks
            );
            assert!(quick.flash <= 8000 && 5 * quick.ticks <= slow.ticks, "{name} on {chip:?}");
        }
    }
}
