//! A MAT-file's variables as matrices of numbers or labels.

use shallownet::toolbox::{Value, network_in};

pub struct Variable {
    /// A field of a struct is `struct.field`.
    pub name: String,
    /// Or else what it is, such as `table`.
    pub matrix: Result<Matrix, String>,
}

pub struct Matrix {
    pub rows: usize,
    pub columns: usize,
    /// Column after column.
    pub cells: Cells,
}

pub enum Cells {
    Numbers(Vec<f64>),
    Labels(Vec<String>),
}

/// Each variable, or its fields. Networks hold no samples, and are left out.
pub fn matrices(variables: Vec<(String, Value)>) -> Vec<Variable> {
    let parts = |(owner, value): (String, Value)| match value {
        Value::Record(fields) => {
            fields.into_iter().map(|(name, own)| (format!("{owner:.63}.{name}"), own)).collect()
        }
        value => vec![(owner, value)],
    };
    let is_data = |own: &(String, Value)| network_in(&own.1).is_none();
    let all = variables.into_iter().filter(is_data).flat_map(parts).filter(is_data);
    all.map(|(name, value)| Variable { name, matrix: matrix(value) }).collect()
}

fn matrix(value: Value) -> Result<Matrix, String> {
    let width = |size: usize, height| size.checked_div(height).unwrap_or(0);
    match value {
        Value::Matrix { height, numbers } => Ok(Matrix {
            rows: height,
            columns: width(numbers.len(), height),
            cells: Cells::Numbers(numbers),
        }),
        Value::Text(text) => Ok(Matrix { rows: 1, columns: 1, cells: Cells::Labels(vec![text]) }),
        Value::List { height, items } => {
            let columns = width(items.len(), height);
            cell_array(items, height, columns).ok_or_else(|| "unlike cells".into())
        }
        Value::Record(_) => Err("an object".into()),
        Value::Other(what) => Err(what),
    }
}

/// Cells that each hold a label or a number, or a row of cells that each hold one sample.
fn cell_array(items: Vec<Value>, rows: usize, columns: usize) -> Option<Matrix> {
    let (mut numbers, mut labels, mut height) = (Vec::new(), Vec::new(), None);
    for item in items {
        let own = matrix(item).ok();
        match own
            .filter(|own| own.columns == 1 && *height.get_or_insert(own.rows) == own.rows)?
            .cells
        {
            Cells::Numbers(own) => numbers.extend(own),
            Cells::Labels(own) => labels.extend(own),
        }
    }
    let cells = match (numbers.is_empty(), labels.is_empty()) {
        (_, true) => Cells::Numbers(numbers),
        (true, _) => Cells::Labels(labels),
        _ => return None,
    };
    Some(Matrix { rows: rows * height.unwrap_or(0), columns, cells })
}
