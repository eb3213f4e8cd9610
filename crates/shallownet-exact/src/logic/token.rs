//! The words and symbols of a Boolean expression.

use super::{ExpressionFault, LogicError};

/// The binary operators, from the loosest binding to the tightest.
#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Or,
    Xor,
    And,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Name,
    Constant(bool),
    Binary {
        operator: Operator,
        negated: bool,
    },
    Not,
    /// The mark that negates what comes before it.
    Prime,
    Open,
    Close,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The number of characters before it.
    pub at: usize,
}

impl Token<'_> {
    pub fn error(self, fault: ExpressionFault) -> LogicError {
        LogicError::Expression { at: self.at, fault }
    }
}

/// Splits an expression into tokens, the last of which is [`Kind::End`].
pub fn tokens(mut rest: &str) -> Result<Vec<Token<'_>>, LogicError> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = rest.chars().next() {
        let length = if in_word(first) {
            rest.find(|c| !in_word(c)).unwrap_or(rest.len())
        } else if rest.starts_with("&&") || rest.starts_with("||") {
            2
        } else {
            first.len_utf8()
        };
        let text;
        (text, rest) = rest.split_at(length);
        if !first.is_whitespace() {
            let fault = || ExpressionFault::UnknownSymbol(text.to_owned());
            let kind =
                kind_of(text).ok_or_else(|| LogicError::Expression { at, fault: fault() })?;
            tokens.push(Token { kind, text, at });
        }
        at += text.chars().count();
    }
    tokens.push(Token { kind: Kind::End, text: "", at });
    Ok(tokens)
}

fn kind_of(text: &str) -> Option<Kind> {
    let binary = |operator, negated| Kind::Binary { operator, negated };
    Some(match text.to_ascii_lowercase().as_str() {
        "and" | "&" | "&&" | "∧" | "*" | "·" | "⋅" | "." => binary(Operator::And, false),
        "nand" | "↑" | "⊼" => binary(Operator::And, true),
        "xor" | "^" | "⊕" | "⊻" => binary(Operator::Xor, false),
        "xnor" | "⊙" | "↔" | "≡" => binary(Operator::Xor, true),
        "or" | "|" | "||" | "∨" | "+" => binary(Operator::Or, false),
        "nor" | "↓" | "⊽" => binary(Operator::Or, true),
        "not" | "!" | "~" | "¬" => Kind::Not,
        "'" | "′" | "’" => Kind::Prime,
        "(" => Kind::Open,
        ")" => Kind::Close,
        "0" | "false" => Kind::Constant(false),
        "1" | "true" => Kind::Constant(true),
        _ if text.starts_with(|c: char| c.is_alphabetic() || c == '_') => Kind::Name,
        _ => return None,
    })
}
