//! Sobol indices: the shares of a prediction's variance that inputs cause, alone and together.

use serde::Serialize;
use shallownet_core::Rows;

use super::drawn_rows;
use crate::model::Output;
use crate::statistics::{mean, variance};
use crate::{Error, Kind, Message, Model, Setting, message};

/// The multiplications that it may take.
const WORK: u64 = 8_000_000_000;
/// The inputs among which pairs are tried.
const MOST_PAIRED: usize = 6;

/// How one output varies when each input varies as it did in training, independently of the others.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Sensitivity {
    /// The output's name.
    pub of: String,
    /// For each input, in order.
    pub sobol: Vec<SobolIndex>,
    /// The strongest between two inputs that are not categories, if it is a hundredth or more.
    pub interaction: Option<Interaction>,
    /// What to bear in mind.
    #[serde(skip)]
    pub notes: Vec<Message>,
}

/// One input's shares of the variance.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct SobolIndex {
    /// The input's name.
    pub input: String,
    /// What it causes alone.
    pub first: f64,
    /// That, and what it causes with others.
    pub total: f64,
}

/// Two inputs, of which each changes what the other does.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Interaction {
    /// Their names.
    pub inputs: [String; 2],
    /// The share of the variance that takes both (Liu and Owen 2006).
    pub share: f64,
}

impl Model {
    /// Whether it keeps the summary of its training rows that [`Model::sensitivity`] needs.
    pub fn has_summary(&self) -> bool {
        self.summary.is_some()
    }

    /// The Sobol indices of the named target or class, or else of the first target or the positive
    /// class, by the estimators of Saltelli et al. (2010) and Jansen (1999).
    pub fn sensitivity(&self, target: Option<&str>) -> Result<Sensitivity, Error> {
        self.require_static("explain")?;
        let summary = self.summary.as_ref().ok_or_else(|| self.lacks_summary("".into()))?;
        let (inputs, all) = (&self.encoder.inputs, self.named_outputs());
        let output = target.map_or(Ok(&all[self.usual_output()]), |own| Output::find(&all, own))?;
        let each =
            (inputs.len() + 17) as u64 * (self.parameters() + 50 * self.encoder.width()) as u64;
        let points = 1 << (WORK / each).clamp(128, 8192).ilog2();
        let [first, second] =
            [0, 1].map(|half| self.encoder.features_of(&drawn_rows(summary, points, half)));
        let width = self.encoder.width();
        // The output for the first rows, with some inputs from the second.
        let mixed = |swapped: &[usize]| -> Result<Vec<f64>, Error> {
            let mut rows = first.clone();
            for place in swapped.iter().flat_map(|&input| self.encoder.places(input)) {
                (place..rows.len()).step_by(width).for_each(|at| rows[at] = second[at]);
            }
            let outputs = self.outputs(Rows::new(&rows, width)?)?;
            Ok(outputs.chunks(self.target.width()).map(|own| output.of(own)).collect())
        };
        let (base, other) = (mixed(&[])?, mixed(&Vec::from_iter(0..inputs.len()))?);
        let both = [&base[..], &other].concat();
        let (centre, whole) = (mean(&both), variance(&both).max(f64::MIN_POSITIVE));
        let share = |term: &dyn Fn(usize) -> f64| {
            ((0..points).map(term).sum::<f64>() / points as f64 / whole).clamp(0.0, 1.0) + 0.0
        };
        let singles = (0..inputs.len()).map(|at| mixed(&[at])).collect::<Result<Vec<_>, _>>()?;
        let index = |(input, own): (&crate::Input, &Vec<f64>)| {
            let total = share(&|row| (own[row] - base[row]).powi(2) / 2.0);
            let first = share(&|row| (other[row] - centre) * (own[row] - base[row])).min(total);
            SobolIndex { input: input.name.clone(), first, total }
        };
        let sobol: Vec<SobolIndex> = inputs.iter().zip(&singles).map(index).collect();

        let shared = |&at: &usize| sobol[at].total - sobol[at].first;
        let mut paired =
            Vec::from_iter((0..inputs.len()).filter(|&at| inputs[at].kind() != Kind::Category));
        paired.sort_by(|a, b| shared(b).total_cmp(&shared(a)));
        paired.truncate(MOST_PAIRED);
        let mut interaction: Option<Interaction> = None;
        for (a, b) in
            paired.iter().flat_map(|&a| paired.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b)
        {
            let pair = mixed(&[a, b])?;
            let twist = |row: usize| base[row] - singles[a][row] - singles[b][row] + pair[row];
            let share = share(&|row| twist(row).powi(2) / 4.0);
            if share >= interaction.as_ref().map_or(0.01, |own| own.share) {
                interaction =
                    Some(Interaction { inputs: [a, b].map(|at| inputs[at].name.clone()), share });
            }
        }
        let mut notes = Vec::new();
        if target.is_none() && self.target.width() > 1 {
            notes.push(message!(
                "the indices are of {}; choose another with {}",
                format!("{:?}", output.name),
                Setting::Targets
            ));
        }
        if !summary.relations.is_empty() {
            notes.push("the indices vary each input by itself, though in the training rows some go together".into());
        }
        Ok(Sensitivity { of: output.name.clone(), sobol, interaction, notes })
    }

    /// The mean of the output that [`Model::sensitivity`] takes by default, when two `inputs` have
    /// each of these pairs of `cells` and the others vary as they did in training.
    pub fn partial_dependence(
        &self,
        inputs: [&str; 2],
        cells: &[[f64; 2]],
    ) -> Result<Vec<f64>, Error> {
        self.require_static("explain")?;
        let summary = self.summary.as_ref().ok_or_else(|| self.lacks_summary("".into()))?;
        let names: Vec<&str> = self.encoder.inputs.iter().map(|own| own.name.as_str()).collect();
        let [first, second] = inputs.map(|name| crate::table::find_name(&names, name));
        let (places, output) =
            ([first?, second?], self.named_outputs().swap_remove(self.usual_output()));
        let mut rows = drawn_rows(summary, super::BACKGROUND_ROWS, 0);
        let at = |pair: &[f64; 2]| {
            for row in rows.chunks_mut(names.len()) {
                [row[places[0]], row[places[1]]] = *pair;
            }
            let said =
                self.outputs(Rows::new(&self.encoder.features_of(&rows), self.encoder.width())?)?;
            Ok(mean(&Vec::from_iter(said.chunks(self.target.width()).map(|own| output.of(own)))))
        };
        cells.iter().map(at).collect()
    }
}
