//! The report on a run that diverged.

use shallownet::wording::{count, rounded};
use shallownet::{Curve, Divergence, Error, Setting, Table, message};

use super::{pictures, scores, source};
use crate::figures::{Probe, runs};
use crate::page::{Block, Section};
use crate::{Figure, Report, Source};

impl Report {
    /// The report on `run`, which diverged on `table`.
    pub fn of_divergence(run: &Divergence, table: &Table, source: &Source) -> Result<Self, Error> {
        let (model, mut drawn) = (&run.model, Vec::new());
        if let Some(Curve { training, .. }) = Curve::of(&run.history) {
            let picture =
                runs::picture(&[(String::new(), &training)], model.loss_in_words(), run.epoch());
            let caption = "The scale is logarithmic, so a straight rise is growth by the same factor in each epoch.";
            drawn.push(Block::Figure(Figure::new("error", "Error by epoch", caption, picture)));
        }
        let mut steps = Vec::new();
        if !run.replay.is_empty() {
            let how = "These figures stop early, while the steps still fit on the page.";
            steps = pictures(&Probe::new(model, table)?, &run.replay)?;
            steps.splice(..0, (!steps.is_empty()).then(|| Block::Text(how.into())));
        }
        let mut sections =
            vec![Section::new("How the error grew", drawn), Section::new("The first steps", steps)];
        sections.extend(source.sections(Some(source::columns(table, &source::roles(model))), &[]));

        let [first, last] = [run.history.first(), run.history.last()]
            .map(|own| own.map_or(f64::NAN, |own| own.loss));
        let last = if last.is_finite() {
            format!("to {}", rounded(last, 3))
        } else {
            "past all bounds".into()
        };
        let cure =
            message!("a smaller {}, or inputs that are scaled; no model was made", Setting::Rate);
        Ok(Self {
            title: format!("A run to predict {}, on {}", scores::targets(model), source.name),
            verdict: format!(
                "Training diverged: in {} the error grew from {} {last}.",
                count(run.epoch(), "epoch"),
                rounded(first, 3)
            ),
            tiles: Vec::new(),
            facts: vec![
                ("Model", model.origin().description.clone()),
                (
                    "Why",
                    "each step overshoots the minimum, and lands further from it than it began"
                        .into(),
                ),
                ("It needs", source.spelling.spell(&cure)),
            ],
            sections,
        })
    }
}
