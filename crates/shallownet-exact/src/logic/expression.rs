//! Parses a Boolean expression, evaluating it on all rows at once as it goes.

use super::token::{Kind, Operator, Token, tokens};
use super::{ExpressionFault, LogicError, MAX_INPUTS, is_on};

/// The deepest that parentheses may be nested.
pub const MAX_NESTING: usize = 100;

const LOOSEST_FIRST: [Operator; 3] = [Operator::Or, Operator::Xor, Operator::And];

/// The value on each row of a table with the most inputs allowed.
type Column = Vec<bool>;
const ROWS: usize = 1 << MAX_INPUTS;

/// Gives the inputs' names and the expression's values.
pub fn tabulate(expression: &str) -> Result<(Vec<String>, Column), LogicError> {
    let mut parser = Parser { tokens: tokens(expression)?, next: 0, inputs: Vec::new(), depth: 0 };
    let values = parser.chain(&LOOSEST_FIRST)?;
    let token = parser.peek();
    match token.kind {
        Kind::End => Ok((parser.inputs, values)),
        Kind::Close => Err(token.error(ExpressionFault::Unopened)),
        _ => Err(token.error(ExpressionFault::MissingOperator(token.text.to_owned()))),
    }
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    inputs: Vec<String>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    fn accept(&mut self, kind: Kind) -> bool {
        let found = self.peek().kind == kind;
        self.next += usize::from(found);
        found
    }

    /// Operands joined by the first of `operators`, each being a chain of the tighter ones.
    fn chain(&mut self, operators: &[Operator]) -> Result<Column, LogicError> {
        let Some((&wanted, tighter)) = operators.split_first() else { return self.negation() };
        let mut values = self.chain(tighter)?;
        let mut last_negated = None;
        while let Kind::Binary { operator, negated } = self.peek().kind
            && operator == wanted
        {
            // Only xor gives the same however a chain with its negation is grouped.
            if operator != Operator::Xor && last_negated.is_some_and(|last| last || negated) {
                return Err(self.peek().error(ExpressionFault::AmbiguousChain));
            }
            last_negated = Some(negated);
            self.next += 1;
            for (left, right) in values.iter_mut().zip(self.chain(tighter)?) {
                let plain = match operator {
                    Operator::Or => *left | right,
                    Operator::Xor => *left ^ right,
                    Operator::And => *left & right,
                };
                *left = plain ^ negated;
            }
        }
        Ok(values)
    }

    fn negation(&mut self) -> Result<Column, LogicError> {
        let mut negated = false;
        while self.accept(Kind::Not) {
            negated = !negated;
        }
        let values = self.operand()?;
        while self.accept(Kind::Prime) {
            negated = !negated;
        }
        Ok(values.into_iter().map(|value| value ^ negated).collect())
    }

    fn operand(&mut self) -> Result<Column, LogicError> {
        let token = self.peek();
        self.next += 1;
        match token.kind {
            Kind::Constant(value) => Ok(vec![value; ROWS]),
            Kind::Name => self.input(token),
            Kind::Open => self.parenthesised(token),
            Kind::End => Err(token.error(ExpressionFault::EndsEarly)),
            _ => Err(token.error(ExpressionFault::MissingOperand(token.text.to_owned()))),
        }
    }

    fn input(&mut self, name: Token) -> Result<Column, LogicError> {
        let index = self.inputs.iter().take_while(|known| *known != name.text).count();
        if index == MAX_INPUTS {
            return Err(name.error(ExpressionFault::TooManyInputs(name.text.to_owned())));
        }
        if index == self.inputs.len() {
            self.inputs.push(name.text.to_owned());
        }
        Ok((0..ROWS).map(|row| is_on(row, index)).collect())
    }

    fn parenthesised(&mut self, open: Token) -> Result<Column, LogicError> {
        if self.depth == MAX_NESTING {
            return Err(open.error(ExpressionFault::TooDeep));
        }
        self.depth += 1;
        let values = self.chain(&LOOSEST_FIRST)?;
        self.depth -= 1;
        let token = self.peek();
        match token.kind {
            _ if self.accept(Kind::Close) => Ok(values),
            Kind::End => Err(open.error(ExpressionFault::Unclosed)),
            _ => Err(token.error(ExpressionFault::MissingOperator(token.text.to_owned()))),
        }
    }
}
