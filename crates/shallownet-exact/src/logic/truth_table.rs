//! A Boolean function, which may leave some rows open.

use super::{LogicError, Row, expression};

/// The most inputs that a function may have.
pub const MAX_INPUTS: usize = 12;

/// Named inputs, and the output for each combination of them that matters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TruthTable {
    inputs: Vec<String>,
    outputs: Vec<Option<bool>>,
}

impl TruthTable {
    /// Tabulates an expression such as `a and not (b or c)`, with inputs in order of appearance.
    ///
    /// `not` binds most tightly, then `and` and `nand`, then `xor` and `xnor`, then `or` and `nor`.
    pub fn parse(expression: &str) -> Result<Self, LogicError> {
        let (inputs, outputs) = expression::tabulate(expression)?;
        check_count(&inputs)?;
        Ok(Self {
            outputs: outputs[..1 << inputs.len()].iter().copied().map(Some).collect(),
            inputs,
        })
    }

    /// Takes rows of inputs, each with its output. A combination that is left out, or whose output
    /// is `None`, is a don't-care; a row may be repeated.
    pub fn from_rows(
        inputs: Vec<String>,
        rows: impl IntoIterator<Item = (Vec<bool>, Option<bool>)>,
    ) -> Result<Self, LogicError> {
        check_count(&inputs)?;
        let mut stated = vec![None; 1 << inputs.len()];
        for (row, (values, output)) in rows.into_iter().enumerate() {
            if values.len() != inputs.len() {
                let (found, expected) = (values.len(), inputs.len());
                return Err(LogicError::RowWidth { row, found, expected });
            }
            let Some(output) = output else { continue };
            let (first, earlier) = *stated[row_of(&values)].get_or_insert((row, output));
            if earlier != output {
                return Err(LogicError::Contradiction { first, second: row });
            }
        }
        if stated.iter().all(Option::is_none) {
            return Err(LogicError::NoRows);
        }
        let outputs = stated.into_iter().map(|entry| entry.map(|(_, output)| output)).collect();
        Ok(Self { inputs, outputs })
    }

    /// The inputs' names.
    pub fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// How many combinations of inputs have a stated output.
    pub fn stated_rows(&self) -> usize {
        self.outputs.iter().flatten().count()
    }

    pub(super) fn rows(&self, output: bool) -> Vec<Row> {
        (0..self.outputs.len()).filter(|&row| self.outputs[row] == Some(output)).collect()
    }
}

pub(super) fn row_of(values: &[bool]) -> Row {
    values.iter().rev().fold(0, |row, &on| (row << 1) | Row::from(on))
}

fn check_count(inputs: &[String]) -> Result<(), LogicError> {
    match inputs.len() {
        1..=MAX_INPUTS => Ok(()),
        count => Err(LogicError::InputCount(count)),
    }
}
