//! Arithmetic on named values, with its slopes.

use std::rc::Rc;

/// Steps in postfix order, so formulas join end to end and nothing recurses.
#[derive(Debug, Clone)]
pub(super) struct Formula(Vec<Step>);

#[derive(Debug, Clone)]
enum Step {
    Number(f64),
    Variable(usize),
    Apply(Operator),
    /// The entry whose index is the value so far.
    Lookup(Rc<[f64]>),
}

/// What is made of two values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// The logarithm of the first, times the second.
    LogTimes,
    /// 1 if they differ, else 0.
    Differs,
}

impl Operator {
    /// The result, and its slope by each value.
    fn apply(self, a: f64, b: f64) -> (f64, [f64; 2]) {
        match self {
            Self::Add => (a + b, [1.0, 1.0]),
            Self::Subtract => (a - b, [1.0, -1.0]),
            Self::Multiply => (a * b, [b, a]),
            Self::Divide => (a / b, [1.0 / b, -a / b / b]),
            Self::Power => (a.powf(b), [b * a.powf(b - 1.0), a.powf(b) * a.ln()]),
            Self::LogTimes => (a.ln() * b, [b / a, a.ln()]),
            Self::Differs => (f64::from(a != b), [0.0; 2]),
        }
    }
}

impl From<f64> for Formula {
    fn from(number: f64) -> Self {
        Self(vec![Step::Number(number)])
    }
}

impl Formula {
    pub(super) fn variable(place: usize) -> Self {
        Self(vec![Step::Variable(place)])
    }

    pub(super) fn then(mut self, operator: Operator, other: impl Into<Self>) -> Self {
        self.0.extend(other.into().0);
        self.0.push(Step::Apply(operator));
        self
    }

    pub(super) fn looked_up_in(mut self, table: impl IntoIterator<Item = f64>) -> Self {
        self.0.push(Step::Lookup(table.into_iter().collect()));
        self
    }

    pub(super) fn sum(terms: impl Iterator<Item = Self>) -> Self {
        terms.fold(0.0.into(), |sum, term| sum.then(Operator::Add, term))
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .filter_map(|step| if let Step::Variable(at) = step { Some(*at) } else { None })
    }

    /// The same with a formula in place of each variable.
    pub(super) fn substituted(&self, by: impl Fn(usize) -> Self) -> Self {
        let steps = |step: &Step| {
            if let Step::Variable(at) = step { by(*at).0 } else { vec![step.clone()] }
        };
        Self(self.0.iter().flat_map(steps).collect())
    }

    pub(super) fn value(&self, values: &[f64]) -> f64 {
        self.run(values, |_| {})
    }

    /// Its value, and its slope by each of `values`. A slope that is not finite counts as 0.
    pub(super) fn value_and_slopes(&self, values: &[f64]) -> (f64, Vec<f64>) {
        let mut partials = Vec::new();
        let value = self.run(values, |own| partials.push(own));
        let (mut slopes, mut pending) = (vec![0.0; values.len()], vec![1.0]);
        for step in self.0.iter().rev() {
            let by: f64 = pending.pop().unwrap_or(0.0);
            match step {
                Step::Variable(at) if by.is_finite() => slopes[*at] += by,
                Step::Apply(_) => {
                    pending.extend(partials.pop().unwrap_or_default().map(|own| own * by))
                }
                Step::Lookup(_) => pending.push(0.0),
                _ => {}
            }
        }
        (value, slopes)
    }

    fn run(&self, values: &[f64], mut record: impl FnMut([f64; 2])) -> f64 {
        let mut stack = Vec::with_capacity(8);
        for step in &self.0 {
            let value = match *step {
                Step::Number(number) => number,
                Step::Variable(at) => values[at],
                Step::Lookup(ref table) => {
                    stack.pop().and_then(|at: f64| table.get(at as usize).copied()).unwrap_or(0.0)
                }
                Step::Apply(operator) => {
                    let (second, first) = (stack.pop().unwrap_or(0.0), stack.pop().unwrap_or(0.0));
                    let (value, partials) = operator.apply(first, second);
                    record(partials);
                    value
                }
            };
            stack.push(value);
        }
        stack[0]
    }
}
