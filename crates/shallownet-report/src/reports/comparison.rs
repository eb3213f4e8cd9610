//! The report on several models, side by side.

use shallownet::wording::{count, listed};
use shallownet::{Comparison, Entry, Task};

use crate::draw::palette::MOST_LINES;
use crate::figure::nth_name;
use crate::figures::runs::{Line, picture};
use crate::page::{Block, Section};
use crate::{Figure, Report, Source};

/// A run that is this many times shorter than the longest needs a closer look.
const ZOOM: usize = 5;

impl Report {
    /// The report on `comparison`. The `source` is the table that all were scored on, if there is one.
    pub fn of_comparison(comparison: &Comparison, source: &Source) -> Self {
        let mut cells = comparison.cells(&source.name).into_iter();
        let header = cells.next().unwrap_or_default();
        let described =
            comparison.models.iter().map(|own| format!("{}: {}", own.name, own.description));
        let scores =
            [Block::grid("Side by side", header, 2, cells), Block::List(described.collect())];
        let [mut notes, repeat] = source.sections(None, &comparison.notes);
        notes.heading = "Notes".into();
        let targets = listed(comparison.targets.iter().map(|name| format!("“{name}”")), 3);
        Self {
            title: format!("{} of {targets}", count(comparison.models.len(), "model")),
            verdict: verdict(comparison, &source.name),
            tiles: Vec::new(),
            facts: Vec::new(),
            sections: vec![
                Section::new("How the error fell", curves(&comparison.models)),
                Section::new("The models", scores),
                notes,
                repeat,
            ],
        }
    }
}

/// By the fairest figure that all the models have.
fn verdict(comparison: &Comparison, table: &str) -> String {
    let (models, sign) =
        (&comparison.models, if comparison.task == Task::Classify { -1.0 } else { 1.0 });
    let each =
        |cost: &dyn Fn(&Entry) -> Option<f64>| models.iter().map(cost).collect::<Option<Vec<_>>>();
    let scored = each(&|own| Some(sign * own.score.as_ref()?.headline()));
    let unseen =
        each(&|own| own.unseen.as_ref().and_then(|own| Some(sign * own.accuracy.or(own.rmse)?)));
    let last = each(&|own| {
        own.curve.as_ref().filter(|_| own.loss == models[0].loss)?.training.last().map(|own| own.1)
    });
    let figures = [
        (scored, format!("does best on {table}")),
        (unseen.filter(|_| comparison.share_table), "does best on unseen rows".to_owned()),
        (last.filter(|_| comparison.share_table), "ends with the least training error".to_owned()),
    ];
    let Some((costs, claim)) = figures.into_iter().find_map(|(costs, claim)| Some((costs?, claim)))
    else {
        return "These models have no score in common; give them a table to be scored on.".into();
    };
    let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
    let best = models.iter().zip(costs).filter(|own| own.1 == least).map(|own| own.0.name.clone());
    match &best.collect::<Vec<_>>()[..] {
        [only] => format!("{only} {claim}."),
        tied => format!("No one model {claim}: {} are level.", listed(tied.iter().cloned(), 4)),
    }
}

/// A plot for each kind of error, since only like can be set against like.
fn curves(models: &[Entry]) -> Vec<Block> {
    let mut losses = Vec::from_iter(models.iter().map(|own| own.loss));
    losses.sort_unstable();
    losses.dedup();
    let mut figures = Vec::new();
    for loss in losses {
        let lines = Vec::from_iter(
            models.iter().filter(|own| own.loss == loss).filter_map(|own| line(own, models)),
        );
        let ends = || lines.iter().take(MOST_LINES).filter_map(|own| Some(own.1.last()?.0));
        let (Some(shortest), Some(longest)) = (ends().min(), ends().max()) else { continue };
        let mut caption = "An epoch is one pass over the rows, or one step of a full-batch method, so it takes some trainers longer than others.".to_owned();
        if lines.len() > MOST_LINES {
            caption += &format!(" Only the first {MOST_LINES} of {} are drawn.", lines.len());
        }
        let mut views = vec![("Training error by epoch".to_owned(), caption, longest)];
        let near = shortest.max(10);
        views.extend(
            (ZOOM * near < longest)
                .then(|| (format!("The first {near} epochs"), String::new(), near)),
        );
        for (title, caption, last) in views {
            let name = nth_name("error", figures.len());
            figures.push(Block::Figure(Figure::new(
                name,
                title,
                caption,
                picture(&lines, loss, last),
            )));
        }
    }
    figures
}

/// Lines are named by their settings, if those tell each from the others in a few words.
fn line<'a>(model: &'a Entry, all: &[Entry]) -> Option<Line<'a>> {
    let words: Vec<String> = all.iter().map(Entry::differences).collect();
    let is_telling = |own: &String| {
        (1..=36).contains(&own.len()) && words.iter().filter(|&other| other == own).count() == 1
    };
    let name = if words.iter().all(is_telling) { model.differences() } else { model.name.clone() };
    Some((name, &model.curve.as_ref()?.training))
}
