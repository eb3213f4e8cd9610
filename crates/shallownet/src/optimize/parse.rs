//! Reading goals and requirements, such as `0.3 <= water / cement <= 0.5`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::formula::{Formula, Operator};
use crate::model::Output;
use crate::table::find_name;
use crate::wording::{clipped, quoted};
use crate::{Error, Kind, Model, Setting, message};

const MOST_DEPTH: usize = 50;
const SIGNS: [(&str, Ordering, bool); 8] = [
    ("<=", Less, false),
    ("≤", Less, false),
    (">=", Greater, false),
    ("≥", Greater, false),
    ("==", Equal, false),
    ("=", Equal, false),
    ("<", Less, true),
    (">", Greater, true),
];

/// What formulas may name: a model's inputs, and then its outputs. A category has no formula.
pub(super) struct Names(Vec<(String, Option<Formula>)>);

/// That one side less the other is below, at or above zero.
pub(super) struct Comparison {
    pub difference: Formula,
    pub sign: Ordering,
    pub is_strict: bool,
}

pub(super) fn formula_of(output: &Output, model: &Model) -> Formula {
    let plain = Formula::variable(model.encoder.inputs.len() + output.place);
    if output.is_complement { Formula::from(1.0).then(Operator::Subtract, plain) } else { plain }
}

impl Names {
    pub(super) fn of(model: &Model) -> Self {
        let mut names = Vec::new();
        for (at, input) in model.encoder.inputs.iter().enumerate() {
            let formula = (input.kind() != Kind::Category).then(|| Formula::variable(at));
            names.push((input.name.clone(), formula.clone()));
            // A column that is named by its position would pass for a number.
            names.extend(input.name.parse::<usize>().map(|own| (format!("x{own}"), formula)));
        }
        for output in model.named_outputs() {
            names.extend(output.names().map(|own| (own.into(), Some(formula_of(&output, model)))));
        }
        Self(names)
    }

    pub(super) fn formula(&self, text: &str) -> Result<Formula, Error> {
        let mut reader = Reader { names: self, text, rest: text, depth: 0 };
        let formula = reader.sum()?;
        reader.end().map(|()| formula)
    }

    /// One for each sign in `text`.
    pub(super) fn comparisons(&self, text: &str) -> Result<Vec<Comparison>, Error> {
        let mut reader = Reader { names: self, text, rest: text, depth: 0 };
        let (mut left, mut found) = (reader.sum()?, Vec::new());
        while let Some(&(_, sign, is_strict)) = SIGNS.iter().find(|own| reader.takes(own.0)) {
            let right = reader.sum()?;
            found.push(Comparison {
                difference: left.then(Operator::Subtract, right.clone()),
                sign,
                is_strict,
            });
            left = right;
        }
        if found.is_empty() {
            return Err(reader.expected("<=, >= or ="));
        }
        reader.end().map(|()| found)
    }
}

struct Reader<'a> {
    names: &'a Names,
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

impl Reader<'_> {
    fn takes(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn fault(&self, what: impl Into<crate::Message>) -> Error {
        message!("in {}, {}", format!("{:?}", clipped(self.text, 200)), what.into()).into()
    }

    fn expected(&self, what: &str) -> Error {
        match self.rest.trim() {
            "" => self.fault(format!("expected {what} at the end")),
            rest => self.fault(format!("expected {what} before {:?}", clipped(rest, 20))),
        }
    }

    fn end(&self) -> Result<(), Error> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.expected("+, -, *, / or ^")) }
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        part: fn(&mut Self) -> Result<Formula, Error>,
    ) -> Result<Formula, Error> {
        let mut formula = part(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|own| self.takes(own.0)) {
            formula = formula.then(operator, part(self)?);
        }
        Ok(formula)
    }

    fn sum(&mut self) -> Result<Formula, Error> {
        use Operator::{Add, Divide, Multiply, Subtract};
        self.chain(&[("+", Add), ("-", Subtract), ("−", Subtract)], |own| {
            own.chain(&[("*", Multiply), ("×", Multiply), ("/", Divide)], Self::factor)
        })
    }

    fn factor(&mut self) -> Result<Formula, Error> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(self.fault("the terms are nested too deeply"));
        }
        let mut formula = self.atom()?;
        if self.takes("^") || self.takes("**") {
            formula = formula.then(Operator::Power, self.factor()?);
        }
        self.depth -= 1;
        Ok(formula)
    }

    fn atom(&mut self) -> Result<Formula, Error> {
        self.rest = self.rest.trim_start();
        if let Some(at) = self.longest_name() {
            self.rest = &self.rest[self.names.0[at].0.len()..];
            return self.named(at);
        } else if self.takes("-") || self.takes("−") {
            return Ok(self.factor()?.then(Operator::Multiply, -1.0));
        }
        let is_logarithm = self.takes("ln(");
        if is_logarithm || self.takes("(") {
            let inner = self.sum()?;
            self.takes(")").then_some(()).ok_or_else(|| self.expected(")"))?;
            return Ok(if is_logarithm { inner.then(Operator::LogTimes, 1.0) } else { inner });
        } else if let Some((number, length)) = leading_number(self.rest) {
            self.rest = &self.rest[length..];
            return Ok((if self.takes("%") { number / 100.0 } else { number }).into());
        }
        let (name, rest) = match ['`', '"'].into_iter().find(|&own| self.rest.starts_with(own)) {
            Some(mark) => self.rest[1..]
                .split_once(mark)
                .ok_or_else(|| self.fault("a quote is not closed"))?,
            None => {
                self.rest.split_at(self.rest.find(|own| !is_wordy(own)).unwrap_or(self.rest.len()))
            }
        };
        if name.is_empty() {
            return Err(self.expected("a number or a column"));
        }
        self.rest = rest;
        let names: Vec<&str> = self.names.0.iter().map(|own| own.0.as_str()).collect();
        self.named(find_name(&names, name).map_err(|error| self.fault(error.to_string()))?)
    }

    /// Names may hold blanks and signs, so the text is matched against those that there are.
    fn longest_name(&self) -> Option<usize> {
        let fit = |(at, (name, _)): (usize, &(String, _))| {
            let (head, tail) = self.rest.split_at_checked(name.len())?;
            let is_whole = !(name.ends_with(is_wordy) && tail.starts_with(is_wordy));
            let is_word = name.contains(char::is_alphabetic) && name.parse::<f64>().is_err();
            (is_whole && is_word && head.eq_ignore_ascii_case(name)).then_some((
                name.len(),
                head == name,
                std::cmp::Reverse(at),
            ))
        };
        self.names.0.iter().enumerate().filter_map(fit).max().map(|own| own.2.0)
    }

    fn named(&self, at: usize) -> Result<Formula, Error> {
        let (name, formula) = &self.names.0[at];
        formula.clone().ok_or_else(|| {
            self.fault(message!(
                "{} holds categories, not numbers; choose one with {}, or require \"{name} != CATEGORY\"",
                quoted(&[name]),
                Setting::Fix
            ))
        })
    }
}

fn is_wordy(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The finite number that `text` opens with, and its length.
fn leading_number(text: &str) -> Option<(f64, usize)> {
    let reach = text.bytes().take(400).take_while(|own| b"0123456789.eE+-".contains(own)).count();
    let parsed = |length: usize| Some((text[..length].parse::<f64>().ok()?, length));
    (1..=reach).rev().find_map(parsed).filter(|own| own.0.is_finite())
}
