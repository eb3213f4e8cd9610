//! A model gives one answer for every row, and the same one whatever the other rows are.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use shallownet::{Model, Settings};
use shallownet_io::ReadOptions;

use crate::support::*;

/// For each column: its cells in training, and others that a later file may hold.
#[rustfmt::skip]
const COLUMNS: [([&str; 3], &[&str]); 8] = [
    (["low", "base", "high"], &["min", "max", "Total", "Mean", "#4", "\"", "NA", "None", "LOW", "7"]),
    (["1", "2", "3"], &["6", "12", "0", "2,5", "1.500", "<1", "2-", "3 kg", "2 g", "7:30", "5%"]),
    (["500", "1500.5", "2500"], &["1.234", "1,234", "999.999", "1.234,5", "0.5", "0,5", "$12"]),
    (["10%", "40%", "90%"], &["0.5", "0.05", "1", "20", "0", "12,5%", "1.250%", "3 kg"]),
    (["1 kg", "2 kg", "4 kg"], &["3", "500 g", "1.500 kg", "2,5 kg"]),
    (["13/01/1951", "02/03/1975", "25/12/1999"], &["01/02/45", "04/13/1980", "5/6/70", "20000"]),
    (["1970-01-05", "1980-06-01", "1990-02-03"], &["13/02/1980", "01/02/1980", "19800201"]),
    (["01", "02", "03"], &["1", "2.0", "002", "-", "1,000", "9100000000000000001"]),
];
const ANYWHERE: [&str; 8] = ["", "", "NA", "-", "not measured", "end", "# note", "--"];
const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

struct Case {
    columns: Vec<usize>,
    has_header: bool,
    model: Model,
}

impl Case {
    fn trained(columns: &[usize], has_header: bool) -> Self {
        let row = |row: usize| {
            let cells = columns.iter().map(|&at| COLUMNS[at].0[(row / (at + 1) + row) % 3]);
            format!("{},{}.5\n", cells.collect::<Vec<_>>().join(","), row * row % 17)
        };
        let header = if has_header { header(columns, ",") + ",y\n" } else { String::new() };
        let table = text(header + &(0..60).map(row).collect::<String>()).table;
        let recipe = Settings {
            trainer: "least-squares".parse().ok(),
            folds: Some(0),
            ..Settings::default()
        };
        Self { columns: columns.to_vec(), has_header, model: recipe.fit(&table).unwrap().model }
    }

    /// Each row's output and note, unless the file is refused.
    fn answers(&self, lines: &[String], delimiter: &str) -> Option<Vec<(f64, Option<String>)>> {
        let header = self.has_header.then(|| header(&self.columns, delimiter) + "\n");
        // One line of bare cells shows neither its delimiter nor whether it is a header.
        let told = ReadOptions {
            delimiter: delimiter.parse().ok().filter(|_| !self.has_header),
            header: (!self.has_header).then_some(false),
            ..ReadOptions::default()
        };
        let contents = header.unwrap_or_default() + &lines.join("\n") + "\n";
        let table = try_text(contents, &told.for_model(&self.model)).ok()?.table;
        let said = self.model.predict(&table).ok()?;
        Some(
            (0..said.rows())
                .map(|row| (said.outputs(row)[0], said.note(row).map(Into::into)))
                .collect(),
        )
    }

    fn line(&self, picks: &[(u8, Index)], delimiter: &str) -> String {
        let cell = |(&at, (source, pick)): (&usize, &(u8, Index))| {
            let cell = *pick.get(match source {
                0..3 => &COLUMNS[at].0[..],
                3..6 => COLUMNS[at].1,
                _ => &ANYWHERE,
            });
            if cell.contains(delimiter) { format!("\"{cell}\"") } else { cell.to_owned() }
        };
        let cells: Vec<_> = self.columns.iter().zip(picks).map(cell).collect();
        cells.join(delimiter)
    }
}

fn header(columns: &[usize], delimiter: &str) -> String {
    columns.iter().map(|at| format!("c{at}")).collect::<Vec<_>>().join(delimiter)
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let layouts: [&[usize]; 8] =
        [&[0, 1], &[1, 2], &[3, 0], &[4, 7], &[5, 6], &[0, 1, 2, 3], &[2], &[3]];
    layouts.iter().flat_map(|own| [true, false].map(|named| Case::trained(own, named))).collect()
});

#[test]
fn rows_out_equal_rows_in_and_each_answer_is_the_same_alone() {
    let config = ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let rows = prop::collection::vec(prop::collection::vec((0..7_u8, any::<Index>()), 4), 1..9);
    let accepted = std::cell::Cell::new(0);
    let outcome =
        TestRunner::new(config).run(&(any::<[Index; 2]>(), rows), |([case, delimiter], rows)| {
            let (case, delimiter) = (case.get(&CASES), *delimiter.get(&DELIMITERS));
            let mut lines: Vec<_> = rows.iter().map(|row| case.line(row, delimiter)).collect();
            let is_empty = |line: &String| line.replace(delimiter, "").is_empty();
            // The table ends with the last line that holds anything.
            while lines.last().is_some_and(is_empty) {
                lines.pop();
            }
            let Some(together) = case.answers(&lines, delimiter).filter(|_| !lines.is_empty())
            else {
                return Ok(());
            };
            accepted.set(accepted.get() + 1);
            prop_assert_eq!(together.len(), lines.len(), "{:?}", lines);
            for (line, answer) in lines.iter().zip(together).filter(|(line, _)| !is_empty(line)) {
                let alone = case.answers(std::slice::from_ref(line), delimiter);
                prop_assert_eq!(alone, Some(vec![answer]), "{:?} among {:?}", line, lines);
            }
            Ok(())
        });
    outcome.unwrap();
    assert!(accepted.get() > 700, "only {} tables were accepted", accepted.get());
}
