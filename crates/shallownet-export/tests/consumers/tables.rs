//! Small generated tables.

use shallownet::{Column, Table, Values};

/// Text that would end a comment, string, line or cell, or clash with an export's own names.
pub const AWKWARD: [&str; 23] = [
    "*/ x /*",
    "a\"b\\",
    "it's'); x.'",
    "two lines\n%{",
    "??/",
    "carriage\rreturn",
    "=1+1",
    "@SUM(A1)",
    "<b>&amp;_x0041_",
    "温度",
    "Größe 🙂",
    "grosse",
    "prediction",
    "constant",
    "INPUTS",
    "lambda",
    "a b",
    "A_B",
    "*",
    "\u{202e}abc\u{7}\u{2028}",
    "%s $x$ #real ...",
    "007",
    "TRUE",
];

/// Evenly spread over 0 to 1, and unrelated from one `stream` to another.
pub fn draw(row: usize, stream: usize) -> f64 {
    let bits = (row as u64 * 1009 + stream as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 11) as f64 / (1u64 << 53) as f64
}

pub fn numbers(name: &str, rows: usize, cell: impl Fn(usize) -> f64) -> Column {
    Column::numbers(name, (0..rows).map(cell))
}

pub fn labels<'a>(name: &str, rows: usize, cell: impl Fn(usize) -> &'a str) -> Column {
    Column::categories(name, (0..rows).map(cell))
}

/// Every kind of input, with gaps, and the given targets. An `odd` table also has categories that
/// are unknown or in another case, and gaps where training had none.
pub fn workshop(rows: usize, odd: bool, targets: &[&str]) -> Table {
    let heat = |row| 150.0 + 100.0 * draw(row, 0);
    let alloy = |row| (3.0 * draw(row, 1)) as usize;
    let day = |row| 19_000.0 + 800.0 * draw(row, 2);
    let strength = |row| {
        let weekly = (std::f64::consts::TAU * day(row) / 7.0).sin();
        (heat(row) / 20.0).sin() + 0.5 * alloy(row) as f64 + 0.3 * weekly + 0.2 * draw(row, 9)
    };
    let unless = |gap: bool, value: f64| if gap { f64::NAN } else { value };
    let dates = (0..rows).map(|row| unless(row % 13 == 6, day(row)));
    let mut columns = vec![
        numbers("heat", rows, |row| unless(row % 9 == 1, heat(row))),
        labels("alloy", rows, |row| match row % 10 {
            2 => "",
            3 if odd => "pewter",
            4 if odd => "BRASS",
            _ => ["brass", "steel", "tin"][alloy(row)],
        }),
        Column::new("cast on", Values::Dates(dates.collect())),
        labels("cylinders", rows, |row| match row % 10 {
            5 if odd => "3",
            _ => ["-0.1", "4", "8"][(3.0 * draw(row, 3)) as usize],
        }),
        labels("coated", rows, |row| match row % 10 {
            7 if odd => "",
            _ => ["no", "yes"][usize::from(draw(row, 4) > 0.5)],
        }),
        numbers("counter", rows, |row| unless(odd && row == 8, 1.7e9 + 50.0 * draw(row, 5))),
    ];
    let all = [
        numbers("strength", rows, strength),
        numbers("hertz", rows, |row| 1e9 + heat(row) / 10.0 - strength(row)),
        labels("sound", rows, |row| ["no", "yes"][usize::from(strength(row) > 0.6)]),
        labels("hot", rows, |row| ["cold", "hot"][usize::from(heat(row) > 200.0)]),
        labels("grade", rows, |row| {
            ["A+", "A-", "B"][strength(row).clamp(-0.5, 1.9).ceil() as usize]
        }),
    ];
    columns.extend(all.into_iter().filter(|column| targets.contains(&column.name.as_str())));
    Table::new(columns).unwrap()
}

/// [`AWKWARD`] as the names of columns, as categories and as classes.
pub fn awkward(rows: usize) -> Table {
    let word = |row: usize| AWKWARD[row % AWKWARD.len()];
    let column = |(at, name): (usize, &&str)| match at {
        0 => labels(name, rows, word),
        _ => numbers(name, rows, |row| draw(row, at)),
    };
    let target = labels("*/\n'\"", rows, |row| word(row + 1));
    Table::new(AWKWARD.iter().enumerate().map(column).chain([target]).collect()).unwrap()
}

/// Every combination of three switches.
pub fn switches() -> Table {
    let switch = |bit: usize| numbers(["a", "b", "c"][bit], 8, |row| (row >> bit & 1) as f64);
    Table::new((0..3).map(switch).collect()).unwrap()
}

/// Two columns of 120 categories, in words and in numeric codes. An `odd` table also has gaps,
/// unknown categories and another case.
pub fn branches(rows: usize, odd: bool) -> Table {
    let (town, part) = (|row: usize| row * 7 % 120, |row: usize| (row + row / 120 * 37) % 120);
    let column = |name: &str, others: [&str; 2], label: &dyn Fn(usize) -> String| {
        let cell = |row: usize| match (row + name.len()) % 7 {
            at @ 0..3 if odd => ["", others[0], others[1]][at].to_owned(),
            _ => label(row),
        };
        Column::categories(name, Vec::from_iter((0..rows).map(cell)).iter().map(String::as_str))
    };
    let sales = |row| 3.0 * draw(town(row), 1) + 2.0 * draw(part(row), 2) + draw(row, 0);
    let columns = vec![
        column("town", ["nowhere", "TOWN 7"], &|row| format!("town {}", town(row))),
        column("article", ["3", "1.25"], &|row| (2.5 * part(row) as f64 - 20.0).to_string()),
        numbers("price", rows, |row| draw(row, 0)),
        numbers("sales", rows, sales),
    ];
    Table::new(columns).unwrap()
}
