//! Names the formats that are not read, so that none is misread as a plain table.

use crate::cell::Content;
use crate::{Delimiter, Problem};

#[rustfmt::skip]
const MAGIC: &[(&[u8], &str)] = &[
    (b"%PDF-", "a PDF document"), (b"\x89HDF", "an HDF5 file"), (b"\x93NUMPY", "a NumPy array"),
    (b"ARROW1\0", "an Arrow or Feather file"), (b"SQLite format 3\0", "an SQLite database"),
    (b"RDX2\n", "R data"), (b"RDX3\n", "R data"), (b"X\n\0\0\0", "R data"), (b"$FL2@", "an SPSS file"),
    (b"<stata_dta>", "a Stata file"), (b"\x80\x04\x95", "a Python pickle"),
    (b"\x80\x05\x95", "a Python pickle"), (b"\xfd7zXZ", "an xz archive"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive"), (b"7z\xbc\xaf", "a 7z archive"),
];

const OCTAVE: Problem = Problem::OtherFormat {
    format: "Octave's own format",
    cure: "save the variables again with save -v7",
};

pub fn check_bytes(start: &[u8]) -> Result<(), Problem> {
    match MAGIC.iter().find(|(magic, _)| start.starts_with(magic)) {
        Some((_, name)) => Err(Problem::NotATable(name)),
        None if start.starts_with(b"\xff\xd8\xff") => {
            Err(Problem::OtherFormat { format: "a JPEG picture", cure: "save it as PNG" })
        }
        None if start.starts_with(b"Octave-1-") => Err(OCTAVE),
        None => Ok(()),
    }
}

/// `start` is the first of the text, or all of it if `ended`. A `delimiter` says that it is a table.
pub fn check_text(start: &str, ended: bool, delimiter: Option<Delimiter>) -> Result<(), Problem> {
    let is_control =
        |&byte: &u8| matches!(byte, 0..=8 | 14..=25) && delimiter != Some(Delimiter::Char(byte));
    // A logger that loses power may leave zeros at the end.
    let text = if ended { start.trim_end_matches('\0') } else { start };
    let controls = text.bytes().filter(is_control).count();
    if controls > 1 && controls * 200 > text.len() || text.is_empty() && !start.is_empty() {
        return Err(Problem::Binary);
    }
    let opening: String = start.chars().filter(|c| !c.is_whitespace()).take(10).collect();
    let opens = |marks: &[&str]| marks.iter().any(|mark| opening.to_lowercase().starts_with(mark));
    if opens(&["{\"", "[{", "[["]) {
        return Err(Problem::NotATable("JSON"));
    } else if opens(&["<!doctype", "<html", "<table", "<?xml"]) {
        return Err(Problem::NotATable("a web page or XML"));
    } else if delimiter.is_some() {
        return Ok(());
    }

    // The last line may be cut short.
    let whole =
        if ended { start } else { &start[..start.rfind(['\r', '\n']).unwrap_or(start.len())] };
    let lines = || whole.split(['\r', '\n']).filter(|line| !line.is_empty());
    let words = |line| -> Vec<&str> {
        str::split(line, [' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect()
    };
    let rows = lines().filter_map(|line| line.split('#').next()).map(words);
    let rows: Vec<_> = rows.filter(|words| !words.is_empty()).take(41).collect();
    let other = |format, cure| Err(Problem::OtherFormat { format, cure });
    let declared = |key| lines().filter_map(move |line| line.strip_prefix(key));
    if declared("# type: ").next().is_some()
        && (!ended
            || declared("# name: ").count() > 1
            || declared("# type: ").any(|own| own != "matrix"))
    {
        Err(OCTAVE)
    } else if is_libsvm(&rows) {
        other("libsvm's format", "write it as CSV, with a column for each feature")
    } else if is_fann(&rows) {
        other("FANN's training format", "write it as CSV, with a row for each pair")
    } else if is_orange(&lines().take(3).collect::<Vec<_>>()) {
        other("Orange's format", "save it from Orange as CSV, without type annotations")
    } else {
        Ok(())
    }
}

/// Each line is a label, and then pairs such as `3:0.5` in rising order.
fn is_libsvm(rows: &[Vec<&str>]) -> bool {
    let index = |pair: &&str| {
        let (index, value) = pair.split_once(':')?;
        value.parse::<f64>().ok().and(if index == "qid" {
            Some(0)
        } else {
            index.parse::<u32>().ok()
        })
    };
    let indices = |row: &Vec<&str>| row[1..].iter().map(index).collect::<Option<Vec<_>>>();
    let Some(indices) = rows.iter().map(indices).collect::<Option<Vec<_>>>() else { return false };
    // `7:30 8:45` could be times of day.
    let are_pairs = indices.iter().all(|own| own.starts_with(&[1, 2]))
        || rows.iter().flat_map(|row| &row[1..]).any(|pair| !Content::of(pair).is_value());
    are_pairs
        && !rows.is_empty()
        && rows.iter().all(|row| row[0].parse::<f64>().is_ok())
        && indices.iter().all(|own| own.is_sorted())
}

/// The counts of pairs, inputs and outputs, and then the inputs and outputs of each pair.
fn is_fann(rows: &[Vec<&str>]) -> bool {
    let Some((first, rows)) = rows.split_first() else { return false };
    let counts: Result<Vec<u32>, _> = first.iter().map(|word| word.parse()).collect();
    let Ok(&[pairs, inputs, outputs]) = counts.as_deref() else { return false };
    let [pairs, inputs, outputs] = [pairs, inputs, outputs].map(|count| count as usize);
    let follows = |widths: &[usize]| {
        rows.len() == (pairs * widths.len()).min(40)
            && rows.iter().zip(widths.iter().cycle()).all(|(row, &width)| row.len() == width)
            // Three counts above rows of three may just be the first of those.
            && widths.iter().any(|&width| width != 3)
    };
    pairs > 0 && (follows(&[inputs, outputs]) || follows(&[inputs + outputs]))
}

/// Names such as `C#mass`, or a row of types and a row of roles under the names.
fn is_orange(lines: &[&str]) -> bool {
    const TYPES: [&str; 8] = ["c", "d", "s", "t", "continuous", "discrete", "string", "time"];
    const ROLES: [&str; 8] = ["class", "meta", "weight", "ignore", "c", "m", "w", "i"];
    let cells = |at: usize| {
        let line = lines.get(at).into_iter().flat_map(|line| line.split(['\t', ',', ';']));
        line.map(|cell| cell.trim_matches([' ', '"']))
    };
    let is_prefixed = |name: &&str| {
        let (marks, name) = name.split_once('#').unwrap_or_default();
        let kind = marks.strip_prefix(['c', 'm', 'i']).unwrap_or(marks);
        ["C", "D", "S", "T"].contains(&kind) && !name.is_empty()
    };
    cells(0).filter(is_prefixed).count() > 1
        || cells(1).all(|cell| TYPES.contains(&cell) || cell.contains(' '))
            && cells(1).any(|cell| TYPES.contains(&cell))
            && cells(2).all(|cell| ROLES.contains(&cell) || cell.is_empty() || cell.contains('='))
            && cells(2).any(|cell| cell.len() != 1)
}
