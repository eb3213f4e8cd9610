//! The numbers that a model gives, by the names that users call them.

use super::Model;
use crate::table::find_name;
use crate::{Error, Target, message};

/// A quantity, or the probability of a class.
#[derive(Debug, Clone)]
pub(crate) struct Output {
    /// Such as `strength` or `p_Adelie`.
    pub name: String,
    /// What else it answers to.
    pub aliases: Vec<String>,
    /// Its place among the model's outputs.
    pub place: usize,
    /// Whether it is one less that output, as the first of two classes is.
    pub is_complement: bool,
}

impl Output {
    pub(crate) fn of(&self, outputs: &[f64]) -> f64 {
        if self.is_complement { 1.0 - outputs[self.place] } else { outputs[self.place] }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str)
    }

    /// The one of `all` that answers to `wanted`.
    pub(crate) fn find<'a>(all: &'a [Self], wanted: &str) -> Result<&'a Self, Error> {
        let pairs = all.iter().flat_map(|own| own.names().map(move |name| (name, own)));
        let (names, owners): (Vec<_>, Vec<_>) = pairs.unzip();
        find_name(&names, wanted).map(|at| owners[at]).map_err(|_| {
            let known = crate::wording::quoted(&Vec::from_iter(all.iter().map(|own| &own.name)));
            message!("the model does not predict {wanted:?}; it gives {known}").into()
        })
    }
}

impl Model {
    /// Each quantity, flag or class, in order.
    pub(crate) fn named_outputs(&self) -> Vec<Output> {
        let plain = |(place, name): (usize, &str)| Output {
            name: name.to_owned(),
            aliases: Vec::new(),
            place,
            is_complement: false,
        };
        let likely = |(place, name): (usize, &str)| Output {
            aliases: vec![name.to_owned()],
            ..plain((place, &format!("p_{name}")))
        };
        let columns = self.target.columns().into_iter().enumerate();
        let (column, classes) = match &self.target {
            Target::Numbers { .. } => return columns.map(plain).collect(),
            Target::Flags { .. } | Target::OneHot { .. } => return columns.map(likely).collect(),
            Target::Class { column, classes } => (column, classes),
        };
        let of_class = |(at, class): (usize, &String)| {
            let mut output = likely((at, class));
            output.aliases.push(format!("{column}={class}"));
            if classes.len() == 2 {
                (output.place, output.is_complement) = (0, at == 0);
            }
            output
        };
        classes.iter().enumerate().map(of_class).collect()
    }

    /// The place among those of the one that is meant if none is named: the first target, or the
    /// positive class.
    pub(crate) fn usual_output(&self) -> usize {
        let is_pair = self.target.classes().is_some() && self.target.width() == 1;
        self.decision.positive.unwrap_or(usize::from(is_pair))
    }

    /// The names by which a goal or a requirement knows what it gives, the usual one first.
    pub fn goals(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.named_outputs().into_iter().map(|own| own.name));
        names[..=self.usual_output()].rotate_right(1);
        names
    }

    /// Refuses a model whose prediction is no function of one row.
    pub(crate) fn require_static(&self, verb: &str) -> Result<(), Error> {
        if self.is_dynamic() {
            return Err(message!(
                "cannot {verb} a dynamic model, whose predictions depend on earlier rows"
            )
            .into());
        }
        Ok(())
    }
}
