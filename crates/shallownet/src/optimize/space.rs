//! The values that each input may take.

use super::Search;
use super::formula::{Formula, Operator};
use crate::encoder::Matcher;
use crate::limits::MAX_VALUE;
use crate::model::Marginal;
use crate::table::{date_label, find_name};
use crate::wording::{LISTED_NAMES, listed, number, quoted};
use crate::{Domain, Error, Input, Kind, Message, Model, Setting, message};

/// What one input may be.
#[derive(Debug, Clone)]
pub(super) struct Axis {
    /// Equal for a fixed number, and for a category.
    pub ends: [f64; 2],
    pub is_whole: bool,
    /// A category's allowed indices.
    pub choices: Vec<f64>,
    /// Whether the user gave each end.
    pub is_given: [bool; 2],
}

impl Axis {
    pub(super) fn width(&self) -> f64 {
        self.ends[1] - self.ends[0]
    }

    pub(super) fn is_free(&self) -> bool {
        self.width() > 0.0 || self.choices.len() > 1
    }

    /// The allowed cell that is this share of the way along.
    pub(super) fn at(&self, share: f64) -> f64 {
        let choice = self.choices.get((share * self.choices.len() as f64) as usize);
        choice.copied().unwrap_or(self.ends[0] + share * self.width())
    }

    pub(super) fn hold(&self, cell: f64) -> f64 {
        if self.choices.is_empty() { cell.clamp(self.ends[0], self.ends[1]) } else { cell }
    }
}

/// The squared distance from `cells`, in which a whole range, or another category, counts as 1.
pub(super) fn squared_distance(axes: &[Axis], cells: &[f64]) -> Formula {
    let free = axes.iter().enumerate().filter(|own| own.1.is_free());
    Formula::sum(free.map(|(at, axis)| {
        match Formula::variable(at) {
            own if axis.choices.is_empty() => own
                .then(Operator::Subtract, cells[at])
                .then(Operator::Divide, axis.width())
                .then(Operator::Power, 2.0),
            own => own.then(Operator::Differs, cells[at]),
        }
    }))
}

/// Each input's axis, and those requirements that do more than choose categories.
pub(super) fn axes<'a>(
    model: &Model,
    search: &'a Search,
    notes: &mut Vec<Message>,
) -> Result<(Vec<Axis>, Vec<&'a str>), Error> {
    let inputs = &model.encoder.inputs;
    let names: Vec<&str> = inputs.iter().map(|input| input.name.as_str()).collect();
    let marginal = |at: usize| model.summary.as_ref().map(|own| &own.marginals[at]);
    let mut axes = Vec::from_iter((0..inputs.len()).map(|at| trained(&inputs[at], marginal(at))));
    let mut named = vec![None; inputs.len()];
    let mut find = |name: &str, setting: Setting| -> Result<usize, Error> {
        let at = find_name(&names, name.trim())?;
        match named[at].replace(setting) {
            Some(first) if first == setting => {
                Err(message!("{name:?} is given twice in {}", setting).into())
            }
            Some(first) => Err(Error::TwoRoles { column: name.into(), first, second: setting }),
            None => Ok(at),
        }
    };
    for name in &search.continuous {
        axes[find_name(&names, name)?].is_whole = false;
    }
    for (name, text) in &search.fix {
        let at = find(name, Setting::Fix)?;
        let (axis, cell) = (&mut axes[at], cell(&inputs[at], text)?);
        axis.choices.retain(|&own| own == cell);
        (axis.ends, axis.is_whole, axis.is_given) = ([cell; 2], false, [true; 2]);
    }
    for (name, ends) in &search.range {
        let at = find(name, Setting::Range)?;
        narrow(&mut axes[at], &inputs[at], ends)?;
    }
    let mut others = Vec::new();
    for text in &search.require {
        let Some((at, is_wanted, label)) = choice(text, inputs, &names) else {
            others.push(text.as_str());
            continue;
        };
        let cell = cell(&inputs[at], label)?;
        axes[at].choices.retain(|&own| (own == cell) == is_wanted);
        if axes[at].choices.is_empty() {
            return Err(message!("the requirement {text:?} leaves no category to choose").into());
        }
    }
    if let Some(at) = axes.iter().position(|own| own.ends.iter().any(|end| end.abs() >= MAX_VALUE))
    {
        let name = names[at];
        return Err(message!(
            "the model knows no range of {name:?}; give one with {}",
            Setting::Range
        )
        .into());
    }
    // Over many steps, whole numbers are no restriction worth telling of.
    let coarse = |&at: &usize| axes[at].is_whole && (1.0..=100.0).contains(&axes[at].width());
    let coarse =
        Vec::from_iter((0..axes.len()).filter(coarse).map(|at| format!("{:?}", names[at])));
    if !coarse.is_empty() {
        let coarse = listed(coarse.into_iter(), LISTED_NAMES);
        notes.push(message!(
            "kept {coarse} to whole numbers, as in the training rows; allow fractions with {}",
            Setting::Continuous
        ));
    }
    Ok((axes, others))
}

pub(super) fn trained(input: &Input, marginal: Option<&Marginal>) -> Axis {
    let (ends, choices) = match input.values {
        Domain::Number { min, max } | Domain::Date { min, max } => {
            ([min, max.max(min)], Vec::new())
        }
        Domain::Category { ref categories } => {
            ([0.0; 2], (0..categories.len()).map(|at| at as f64).collect())
        }
    };
    let is_whole =
        marginal.is_some_and(|own| own.whole) && ends.iter().all(|end| end.fract() == 0.0);
    Axis { ends, is_whole: is_whole && choices.is_empty(), choices, is_given: [false; 2] }
}

fn narrow(axis: &mut Axis, input: &Input, ends: &[String; 2]) -> Result<(), Error> {
    let name = &input.name;
    if input.kind() == Kind::Category {
        return Err(message!(
            "{name:?} holds categories, so it has no {}; use {}",
            Setting::Range,
            Setting::Fix
        )
        .into());
    }
    for (at, text) in ends.iter().enumerate().filter(|own| !own.1.trim().is_empty()) {
        (axis.ends[at], axis.is_given[at]) = (cell(input, text)?, true);
    }
    let [low, high] = axis.ends.map(|end| label(input, end));
    if axis.width() < 0.0 {
        return Err(message!(
            "{} of {name:?} runs from {low} down to {high}; give a lower end, and then an upper",
            Setting::Range
        )
        .into());
    } else if axis.is_whole {
        axis.ends = [axis.ends[0].ceil(), axis.ends[1].floor()];
    }
    if axis.width() < 0.0 {
        return Err(message!(
            "{name:?} held only whole numbers, and there is none from {low} to {high}; allow fractions with {}",
            Setting::Continuous
        )
        .into());
    }
    Ok(())
}

/// The input, the sense and the label of a requirement such as `colour != red`.
fn choice<'a>(text: &'a str, inputs: &[Input], names: &[&str]) -> Option<(usize, bool, &'a str)> {
    let (sign, (name, label)) =
        ["!=", "==", "="].into_iter().find_map(|own| Some((own, text.split_once(own)?)))?;
    let bare = |own: &'a str| own.trim().trim_matches(['`', '"', '\'']);
    let at = find_name(names, bare(name)).ok().filter(|&at| inputs[at].kind() == Kind::Category)?;
    Some((at, sign != "!=", bare(label)))
}

/// What `text` means as a cell of `input`.
pub(super) fn cell(input: &Input, text: &str) -> Result<f64, Error> {
    let plain = text.trim().replace('−', "-");
    let (found, expected) = match &input.values {
        Domain::Category { categories } => {
            let found = Matcher::new(categories.iter().map(String::as_str)).find(text);
            (found.map(|at| at as f64), format!("one of {}", quoted(categories)))
        }
        Domain::Date { .. } => {
            let moment = plain.parse::<jiff::civil::DateTime>().ok();
            let since = moment.map(|own| own.duration_since(jiff::civil::date(1970, 1, 1).into()));
            (since.map(|own| own.as_secs_f64() / 86_400.0), "a date such as 2024-12-31".into())
        }
        Domain::Number { .. } => {
            let (digits, whole) =
                plain.strip_suffix('%').map_or((&plain[..], 1.0), |own| (own, 100.0));
            let found = digits.trim().parse::<f64>().ok().filter(|own| own.abs() < MAX_VALUE);
            (found.map(|own| own / whole), "a number".into())
        }
    };
    let name = &input.name;
    found.ok_or_else(|| message!("{name:?} cannot be {text:?}; give {expected}").into())
}

/// A cell as people write it.
pub(super) fn label(input: &Input, cell: f64) -> String {
    match &input.values {
        Domain::Number { .. } => number(cell),
        Domain::Date { .. } => date_label(cell),
        Domain::Category { categories } => categories[cell as usize].clone(),
    }
}
