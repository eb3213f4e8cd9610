//! Networks of McCulloch–Pitts neurons for Boolean functions.
//!
//! ```
//! use shallownet_exact::logic::{Circuit, TruthTable};
//!
//! let xor = Circuit::build(&TruthTable::parse("a xor b")?)?;
//! assert_eq!(xor.layers()[0].len(), 2);
//! assert!(xor.output(&[true, false]) && !xor.output(&[true, true]));
//! # Ok::<(), shallownet_exact::logic::LogicError>(())
//! ```

mod cover;
mod expression;
mod neuron;
mod staircase;
mod token;
mod truth_table;

pub use expression::MAX_NESTING;
pub use neuron::Neuron;
pub use truth_table::{MAX_INPUTS, TruthTable};

/// Why no circuit was built. Characters and rows in the messages count from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
#[non_exhaustive]
pub enum LogicError {
    /// `at` counts characters from 0.
    #[error("character {} of the expression: {fault}", at + 1)]
    Expression { at: usize, fault: ExpressionFault },
    #[error("there are {0} inputs; use between 1 and {MAX_INPUTS}")]
    InputCount(usize),
    #[error("row {} has {found} inputs; give all {expected}", row + 1)]
    RowWidth { row: usize, found: usize, expected: usize },
    #[error(
        "rows {} and {} have the same inputs but different outputs; correct or remove one",
        first + 1, second + 1
    )]
    Contradiction { first: usize, second: usize },
    #[error("the truth table has no rows; give at least one")]
    NoRows,
    #[error("no circuit could be proven right for this function; please report it as a bug")]
    Unproven,
}

/// What is wrong at one place in an expression.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
#[non_exhaustive]
pub enum ExpressionFault {
    #[error("{0:?} has no meaning here; use names, parentheses, and, or, not, xor, nand and nor")]
    UnknownSymbol(String),
    #[error("the expression ends too soon; add an input's name")]
    EndsEarly,
    #[error("{0:?} needs something to work on; put an input's name before it")]
    MissingOperand(String),
    #[error("{0:?} is not joined to what comes before it; put an operator such as \"and\" there")]
    MissingOperator(String),
    #[error("this parenthesis is never closed; add \")\"")]
    Unclosed,
    #[error("this parenthesis closes nothing; remove it or add \"(\"")]
    Unopened,
    #[error("a chain with nand or nor can be read in more than one way; add parentheses")]
    AmbiguousChain,
    #[error("{0:?} is one input too many; use at most {MAX_INPUTS}")]
    TooManyInputs(String),
    #[error("parentheses are nested too deeply; use at most {MAX_NESTING} levels")]
    TooDeep,
}

/// One neuron, or a hidden layer and an output neuron, checked on every row of its truth table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Circuit {
    /// Empty when the output neuron reads the inputs.
    hidden: Vec<Neuron>,
    output: Neuron,
}

impl Circuit {
    /// Gives one neuron whenever one exists, and otherwise the smallest two-layer network that
    /// several constructions find.
    pub fn build(table: &TruthTable) -> Result<Self, LogicError> {
        let (inputs, ones, zeros) = (table.inputs().len(), table.rows(true), table.rows(false));
        let circuit = match Neuron::parting(inputs, &ones, &zeros)? {
            Some(output) => Self { hidden: Vec::new(), output },
            None => {
                let stairs = staircase::build(inputs, &ones, &zeros);
                cover::improve(stairs, inputs, &ones, &zeros).ok_or(LogicError::Unproven)?
            }
        };
        let right = ones.iter().all(|&row| circuit.fires(row))
            && !zeros.iter().any(|&row| circuit.fires(row));
        right.then_some(circuit).ok_or(LogicError::Unproven)
    }

    /// Whether the function needs no hidden layer.
    pub fn is_single_neuron(&self) -> bool {
        self.hidden.is_empty()
    }

    /// The one or two layers, from the inputs to the output.
    pub fn layers(&self) -> Vec<&[Neuron]> {
        let layers = [self.hidden.as_slice(), std::slice::from_ref(&self.output)];
        layers.into_iter().filter(|layer| !layer.is_empty()).collect()
    }

    /// The output for these inputs, in the order of the truth table's. Absent inputs are false.
    pub fn output(&self, inputs: &[bool]) -> bool {
        self.fires(truth_table::row_of(inputs))
    }

    /// Whether each hidden unit fires for these inputs, given as for [`Circuit::output`].
    pub fn hidden_outputs(&self, inputs: &[bool]) -> Vec<bool> {
        let row = truth_table::row_of(inputs);
        self.hidden.iter().map(|neuron| neuron.fires(row)).collect()
    }

    fn fires(&self, row: Row) -> bool {
        if self.is_single_neuron() {
            return self.output.fires(row);
        }
        let weighted = self.hidden.iter().zip(&self.output.weights);
        let net: i32 = weighted.filter(|(neuron, _)| neuron.fires(row)).map(|(_, w)| w).sum();
        net + self.output.bias >= 0
    }
}

/// One combination of inputs: input `i` is bit `i`.
type Row = usize;

fn is_on(row: Row, input: usize) -> bool {
    (row >> input) & 1 == 1
}

fn weighted_sum(weights: &[i32], row: Row) -> i32 {
    weights.iter().enumerate().map(|(input, weight)| weight * i32::from(is_on(row, input))).sum()
}
