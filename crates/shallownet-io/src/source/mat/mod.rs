//! A MAT-file's inputs and targets, found by their shapes, as records.

mod file;
mod matrices;

pub use file::{is_mat, variables};
use matrices::{Cells, Matrix, Variable, matrices};
use shallownet::wording::{listed, printable};
use shallownet::{Message, Setting, message};

use super::{Field, Input, Role, Source};
use crate::limits::MAX_COLUMNS;
use crate::record::{Record, Records};
use crate::wording::{count, quote};
use crate::{Problem, ReadOptions};

struct Samples {
    /// Each with whether its columns are the samples.
    matrices: Vec<(Matrix, bool)>,
    count: usize,
    next: usize,
    note: Message,
}

pub fn open(file: Input, options: &ReadOptions) -> Result<Source, Problem> {
    let mut variables = matrices(variables(file)?);
    // A workspace is mostly settings and records, which would crowd out its matrices.
    let best = variables.iter().map(Variable::rank).max();
    let is_listed = |own: &&Variable| Some(own.rank()) == best || own.is_unread();
    let held: Vec<_> = variables.iter().filter(is_listed).map(Variable::describe).collect();
    let held = if held.is_empty() { "nothing".to_owned() } else { listed(held.into_iter(), 40) };
    let refuse = |reason: String| Problem::Variables { reason, held: held.clone() };
    let names = match &options.variables[..] {
        [] => likeliest(&variables).map_err(|reason| refuse(reason.to_owned()))?,
        given => given.to_vec(),
    };
    let mut take = |name: &String| {
        let at = variables.iter().position(|own| own.name == *name && own.size() > 0);
        let matrix = at.and_then(|at| variables.swap_remove(at).matrix.ok());
        matrix.ok_or_else(|| refuse(format!("there is no matrix {}", quote(name))))
    };
    let matrices = names.iter().map(&mut take).collect::<Result<Vec<_>, _>>()?;
    let samples = sample_count(&matrices, options)?
        .ok_or_else(|| refuse("the matrices differ in their numbers of samples".to_owned()))?;

    let (mut fields, mut taken, mut oriented) = (Vec::new(), Vec::new(), Vec::new());
    for (name, matrix) in names.iter().zip(matrices) {
        let is_square = matrix.rows == matrix.columns;
        let by_column =
            matrix.columns == samples && !(is_square && options.transpose == Some(false));
        let width = if by_column { matrix.rows } else { matrix.columns };
        if fields.len() + width > MAX_COLUMNS {
            return Err(Problem::TooManyColumns { line: 1 });
        }
        let is_target = names.len() > 1 && oriented.len() + 1 == names.len();
        fields.extend((1..=width).map(|number| match width {
            _ if !is_target => Field::default(),
            1 => Field { name: name.clone(), role: Role::Target, ..Field::default() },
            _ => Field { name: format!("{name}{number}"), role: Role::Target, ..Field::default() },
        }));
        let noun = if is_target {
            "target"
        } else if names.len() > 1 {
            "input"
        } else {
            "value"
        };
        let lying = if by_column { "column" } else { "row" };
        taken.push(format!("{} from each {lying} of {}", count(width, noun), quote(name)));
        oriented.push((matrix, by_column));
    }
    let note = message!(
        "took {}; {}, {} and {} override this",
        taken.join(", and "),
        Setting::Variables,
        Setting::Transpose,
        Setting::Transpose.turned(false)
    );
    Ok(Source::declared(Samples { matrices: oriented, count: samples, next: 0, note }, fields))
}

impl Variable {
    fn size(&self) -> usize {
        self.matrix.as_ref().map_or(0, |matrix| matrix.rows * matrix.columns)
    }

    /// Settings are scalars, and the fields of a struct may be a training record.
    fn rank(&self) -> (bool, bool, bool) {
        (self.size() > 0, self.size() > 1, !self.name.contains('.'))
    }

    fn is_unread(&self) -> bool {
        self.matrix.is_err() && !self.name.contains('.')
    }

    fn describe(&self) -> String {
        let shape = match &self.matrix {
            Ok(matrix) => format!("{}×{}", matrix.rows, matrix.columns),
            Err(kind) => format!("{kind:.40}, which cannot be read"),
        };
        printable(&format!("{:.130} ({shape})", self.name)).into_owned()
    }
}

/// The names of the only matrix, or of the only inputs and targets.
fn likeliest(variables: &[Variable]) -> Result<Vec<String>, &'static str> {
    let best = variables.iter().map(Variable::rank).max().filter(|best| best.0);
    let best = best.ok_or("it holds no matrix")?;
    let found: Vec<_> = variables.iter().filter(|own| own.rank() == best).collect();
    let names = |found: &[&Variable]| Ok(found.iter().map(|own| own.name.clone()).collect());
    match found[..] {
        // The targets may be in what cannot be read.
        [only] if !variables.iter().any(Variable::is_unread) => names(&[only]),
        [one, other] => {
            let order = |own: &Variable| {
                let is_labels = matches!(&own.matrix, Ok(Matrix { cells: Cells::Labels(_), .. }));
                (is_labels, target_likeness(&own.name), std::cmp::Reverse(own.size()))
            };
            // A list as long as the short side of a matrix names its variables.
            let length =
                |own: &Variable| own.matrix.as_ref().map_or(0, |own| own.rows.max(own.columns));
            let are_names = (order(one).0 || order(other).0) && length(one) != length(other);
            match order(one).cmp(&order(other)) {
                _ if are_names => Err("its labels are not one for each sample"),
                std::cmp::Ordering::Less => names(&[one, other]),
                std::cmp::Ordering::Greater => names(&[other, one]),
                std::cmp::Ordering::Equal => Err("either matrix could hold the targets"),
            }
        }
        _ => Err("its shapes do not show which variables to read"),
    }
}

/// Below zero for a name that inputs usually have, and above for one that targets have. Beside `y`,
/// a `t` is the time.
fn target_likeness(name: &str) -> i8 {
    let name = name.rsplit('.').next().unwrap_or(name).to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let stem = ["train", "test", "val", "new"]
        .iter()
        .fold(name.clone(), |name, part| name.replace(part, ""));
    match stem.trim_matches(|c: char| !c.is_alphabetic()) {
        "p" | "x" | "u" | "in" => -1,
        "t" => 1,
        "y" | "d" | "out" => 2,
        _ if has(&["target", "output", "label", "class"]) => 2,
        _ => -i8::from(has(&["input", "feature"])),
    }
}

/// The length that all the matrices have along one side.
fn sample_count(matrices: &[Matrix], options: &ReadOptions) -> Result<Option<usize>, Problem> {
    let Matrix { rows, columns, .. } = matrices[0];
    // Vectors of any lengths share a side of 1, which means one sample only to a model.
    let fewest = if matrices.len() > 1 && options.known.is_empty() { 2 } else { 1 };
    let is_shared = |&count: &usize| {
        count >= fewest && matrices.iter().all(|own| own.rows == count || own.columns == count)
    };
    let fits =
        |width| options.known_widths().is_some_and(|(inputs, all)| [inputs, all].contains(&width));
    let counts = match options.transpose {
        Some(by_column) => vec![if by_column { columns } else { rows }],
        None if matrices.len() > 1 || rows == 1 && columns == 1 => vec![rows, columns],
        None => match (fits(rows), fits(columns)) {
            (true, true) => return Err(Problem::Orientation { rows, columns }),
            (true, false) => vec![columns],
            (false, true) => vec![rows],
            (false, false) => vec![rows, columns],
        },
    };
    Ok(counts.into_iter().filter(is_shared).max())
}

impl Records for Samples {
    fn rewind(&mut self) -> Result<(), Problem> {
        self.next = 0;
        Ok(())
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        if self.next == self.count {
            return Ok(false);
        }
        record.clear();
        for &(Matrix { rows, columns, ref cells }, by_column) in &self.matrices {
            let (first, step, width) =
                if by_column { (self.next * rows, 1, rows) } else { (self.next, rows, columns) };
            for at in (first..).step_by(step).take(width) {
                match cells {
                    Cells::Numbers(numbers) => record.push_number(numbers[at]),
                    Cells::Labels(labels) => record.push(&labels[at]),
                }
            }
        }
        self.next += 1;
        record.line = self.next;
        Ok(true)
    }

    fn notes(&self) -> Vec<Message> {
        vec![self.note.clone()]
    }
}
