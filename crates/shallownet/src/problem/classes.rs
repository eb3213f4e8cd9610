//! Which class is the one looked for.

use super::Problem;
use crate::encoder::{Matcher, Truth};
use crate::score::are_uneven;
use crate::wording::quoted;
use crate::{Error, Recipe, Setting, Target, message};

/// The index of the class that the recipe names, if it names one. A single layer's neuron fires for
/// the later of two classes, so there the class is moved to that place.
pub(super) fn named_positive(target: &mut Target, recipe: &Recipe) -> Result<Option<usize>, Error> {
    let unused = |setting, chosen: &str| Error::Unused {
        setting,
        chosen: chosen.into(),
        cure: "drop it".into(),
    };
    if recipe.target.recall.is_some() && (target.classes().is_none() || target.width() > 1) {
        return Err(unused(Setting::Recall, "a target that is not one column of two classes"));
    }
    let Some(name) = &recipe.target.positive else { return Ok(None) };
    let classes = target
        .classes()
        .ok_or_else(|| unused(Setting::Positive, "a quantity or several targets"))?;
    let Some(index) = Matcher::new(classes.iter().map(String::as_str)).find(name) else {
        return Err(Error::Setting(message!(
            "{} is {name:?}, which is no class; choose one of {}",
            Setting::Positive,
            quoted(classes)
        )));
    };
    match target {
        Target::Class { classes, .. }
            if classes.len() == 2 && recipe.model.kind().is_single_layer() =>
        {
            classes.swap(index, 1);
            Ok(Some(1))
        }
        _ => Ok(Some(index)),
    }
}

impl Problem<'_> {
    /// The weight of each class among `rows`, as the user gave it.
    pub(crate) fn class_totals(&self, rows: impl Iterator<Item = usize>) -> Vec<f64> {
        let Truth::Classes { codes, labels } = &self.truth else { return Vec::new() };
        let mut totals = vec![0.0; labels.len()];
        rows.for_each(|row| totals[codes[row] as usize] += self.row_weight(row));
        totals
    }

    /// Of two classes, the rarer is the one looked for where recall is asked for or they are uneven.
    pub(super) fn rare_class(&self, recipe: &Recipe) -> Option<usize> {
        let totals = self.class_totals(0..self.trained);
        let &[first, second] = &totals[..] else { return None };
        (recipe.target.recall.is_some() || are_uneven(&totals))
            .then_some(usize::from(second <= first))
    }
}
