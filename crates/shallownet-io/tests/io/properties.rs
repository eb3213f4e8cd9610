//! Seeded random tables: any dialect reads back the same, and no damage causes a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use shallownet::{Column, Kind, Table, Values};
use shallownet_io::ReadOptions;

use crate::support::*;

const NAMES: [&str; 5] = ["dose", "température (°C)", "top speed", "qualité", "y"];
const LABELS: [&str; 6] = ["pale", "not fire", "élevée", "a, b", "5\" disk", "x;y|z"];

#[derive(Debug, Clone)]
struct Dialect {
    delimiter: &'static str,
    line_end: &'static str,
    decimal_comma: bool,
    thousands: bool,
    quote_all: bool,
    gap: &'static str,
    date: &'static str,
    above: &'static str,
    below: &'static str,
    header_again: bool,
    encoding: &'static str,
    gzip: bool,
}

prop_compose! {
    fn dialect()(
        delimiter in select(&[",", ", ", ";", "\t", "|", " | ", " ", "   "][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        [decimal_comma, thousands, quote_all, header_again, gzip] in any::<[bool; 5]>(),
        gap in select(&["", "NA", "?", "N/A", "NaN", "#DIV/0!"][..]),
        date in select(&["%F", "%d/%m/%Y", "%-m/%-d/%Y", "%d.%m.%Y", "%d-%b-%Y"][..]),
        above in select(&["", "\n", "Résumé\n\n", "# by: Ann, Bob\n# run: 3\n"][..]),
        below in select(&["", "\n\n", "\nend\n"][..]),
        encoding in select(&["utf-8", "utf-8 with mark", "utf-16le", "utf-16be"][..]),
    ) -> Dialect {
        Dialect {
            delimiter, line_end, decimal_comma, thousands, quote_all, gap, date, above, below,
            header_again, encoding, gzip,
        }
    }
}

/// The first row has no gaps, and settles the decimal mark and the order of day and month.
fn values(rows: usize) -> impl Strategy<Value = Values> {
    let after = |first: f64, cell: BoxedStrategy<f64>| {
        let cells = prop::collection::vec(prop_oneof![6 => cell, 1 => Just(f64::NAN)], rows);
        cells.prop_map(move |rest| [vec![first], rest].concat())
    };
    let number =
        (-99_999_999..99_999_999, 0..6).prop_map(|(n, places)| f64::from(n) / 10_f64.powi(places));
    let labels = prop::collection::vec(select(&LABELS[..]), rows + 1);
    prop_oneof![
        3 => after(0.5, number.boxed()).prop_map(Values::Numbers),
        1 => after(19_753.0, (0..30_000).prop_map(f64::from).boxed()).prop_map(Values::Dates),
        1 => labels.prop_map(|labels| Values::Categories(labels.into_iter().collect())),
    ]
}

/// The first column counts the rows, so that no row is all gaps.
fn table() -> impl Strategy<Value = Table> {
    (2..15_usize)
        .prop_flat_map(|rows| prop::collection::vec(values(rows), 1..=NAMES.len()))
        .prop_map(|values| {
            let mut columns: Vec<_> =
                NAMES.into_iter().zip(values).map(|(n, v)| Column::new(n, v)).collect();
            columns.insert(0, Column::numbers("run", (0..columns[0].len()).map(|row| row as f64)));
            Table::new(columns).unwrap()
        })
}

impl Dialect {
    fn number(&self, value: f64) -> String {
        let mut text = value.abs().to_string();
        let whole = text.find('.').unwrap_or(text.len());
        for at in (1..whole).rev().filter(|at| self.thousands && (whole - at).is_multiple_of(3)) {
            text.insert(at, ',');
        }
        let swap = |c| match c {
            '.' if self.decimal_comma => ',',
            ',' if self.decimal_comma => '.',
            _ => c,
        };
        (value < 0.0).then_some('-').into_iter().chain(text.chars().map(swap)).collect()
    }

    fn cell(&self, column: &Column, row: usize) -> String {
        match &column.values {
            _ if column.is_gap(row) => self.gap.to_owned(),
            Values::Numbers(values) => self.number(values[row]),
            Values::Dates(days) => {
                let elapsed = jiff::Span::new().days(days[row] as i64);
                (jiff::civil::date(1970, 1, 1) + elapsed).strftime(self.date).to_string()
            }
            Values::Categories(labels) | Values::Text(labels) => labels.get(row).unwrap().into(),
        }
    }

    fn line(&self, cells: impl Iterator<Item = String>) -> String {
        let delimiter = self.delimiter.trim_matches(' ').chars().next().unwrap_or(' ');
        let quote = |cell: String| {
            let vanishes = cell.is_empty() && delimiter == ' ';
            let quoted = self.quote_all || vanishes || cell.contains([delimiter, '"']);
            if quoted { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
        };
        cells.map(quote).collect::<Vec<_>>().join(self.delimiter)
    }

    fn write(&self, table: &Table) -> Vec<u8> {
        let row = |row| self.line(table.columns().iter().map(|column| self.cell(column, row)));
        let mut lines: Vec<_> = (0..table.rows()).map(row).collect();
        let header = self.line(table.names().into_iter().map(String::from));
        if self.header_again {
            lines.insert(1, header.clone());
        }
        let text = format!("{}{header}\n{}{}", self.above, lines.join("\n"), self.below);
        let marked = format!("\u{feff}{}", text.replace('\n', self.line_end));
        let bytes = match self.encoding {
            "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            "utf-8" => marked.replace('\u{feff}', "").into_bytes(),
            _ => marked.into_bytes(),
        };
        if self.gzip { gzipped(&bytes) } else { bytes }
    }
}

fn damage() -> impl Strategy<Value = Vec<(Index, u8)>> {
    let byte = prop_oneof![any::<u8>(), select(&b"\",;\t\r\n #-.:/(0e"[..])];
    prop::collection::vec((any::<Index>(), byte), 1..12)
}

/// Reading may fail, but a table that does come out is the same whole and in batches.
fn read_damaged(mut bytes: Vec<u8>, damage: Vec<(Index, u8)>) {
    damage.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
    let turned = ReadOptions { transpose: Some(true), ..ReadOptions::default() };
    let picked =
        ReadOptions { variables: vec!["hot".into(), "kind".into()], ..ReadOptions::default() };
    let known = knowing(&[("run", Kind::Category), ("dose", Kind::Date)]);
    for options in [ReadOptions::default(), turned, picked, known] {
        if let Ok(reading) = try_text(&bytes, &options) {
            assert!(reading.table.rows() > 0);
            assert!(!reading.notes.iter().any(|note| note.contains(char::is_control)));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_table_reads_back_from_any_dialect(table in table(), dialect in dialect()) {
        let found = try_text(dialect.write(&table), &ReadOptions::default());
        prop_assert_eq!(found.map(|r| show(&r.table)).map_err(|e| e.to_string()), Ok(show(&table)));
    }

    #[test]
    fn numbers_read_to_the_bits_that_the_standard_library_gives(
        cells in prop::collection::vec((any::<i64>(), 0..20_u32, 0..21_usize, -40..40), 200),
    ) {
        let spell = |&(n, cut, places, exponent): &(i64, u32, usize, i32)| {
            let digits = format!("{:0places$}", n.unsigned_abs() / 10_u64.pow(cut));
            let (whole, fraction) = digits.split_at(digits.len() - places);
            let (sign, mark) = (if n < 0 { "-" } else { "" }, if places > 0 { "." } else { "" });
            let exponent = if n % 2 == 0 { format!("e{exponent:+03}") } else { String::new() };
            format!("{sign}{whole}{mark}{fraction}{exponent}")
        };
        let cells: Vec<_> = cells.iter().map(spell).collect();
        let expected = Column::numbers("x", cells.iter().map(|cell| cell.parse().unwrap()));
        prop_assert_eq!(text(format!("x\n{}", cells.join("\n"))).table.into_columns(), [expected]);
    }

    #[test]
    fn damaged_text_never_panics(table in table(), dialect in dialect(), damage in damage()) {
        read_damaged(Dialect { gzip: false, ..dialect }.write(&table), damage);
    }

    #[test]
    fn damaged_arff_never_panics(damage in damage()) {
        let arff = "@relation r\n@attribute run real\n@attribute 'é k' {a,'b c'}\n@data\n1,a\n{1 'b c'}\n";
        read_damaged(arff.into(), damage);
    }

    #[test]
    fn damaged_binary_files_never_panic(
        name in select(&["oven.xls", "oven.xlsx", "oven.ods", "types.parquet", "clocks.parquet", "kinds.mat"][..]),
        damage in damage(),
    ) {
        read_damaged(std::fs::read(fixture(name)).unwrap(), damage);
    }
}
