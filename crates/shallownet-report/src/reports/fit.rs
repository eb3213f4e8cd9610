//! The report on a training run.

use shallownet::wording::{count, listed};
use shallownet::{Error, Fit, Obstacle, Score, Stop, Table, TrainerName, Unseen};

use super::scores::{self, achievement, headline, measure};
use super::{pictures, source, witness_grid};
use crate::draw::{clipped, figure_number};
use crate::figures::pictures::Album;
use crate::figures::sensitivity;
use crate::figures::{Outcomes, Probe, convergence, curve, history, inputs, network, sample};
use crate::page::{Block, Section, Tile};
use crate::{Report, Source};

/// The most outputs behind the figures of training rows.
const MOST_OUTPUTS: usize = 200_000;

impl Report {
    /// The report on `fit`, which was trained on `table`.
    pub fn of_fit(fit: &Fit, table: &Table, source: &Source) -> Result<Self, Error> {
        if let Some(runs) = &fit.runs {
            let mut roles = source::roles(&fit.model);
            roles.extend(source::left_out(&fit.ignored, source.spelling));
            let ending = source.sections(Some(source::columns(table, &roles)), &fit.notes);
            return Self::of_runs(&fit.model, runs, "held-out rows", source, ending);
        }
        let (model, unseen) = (&fit.model, fit.unseen.as_ref());
        let probe = Probe::new(model, table)?;
        let mut learnt = pictures(&probe, &fit.replay)?;
        learnt.extend(curve::sequence(model, table)?.map(Block::Figure));
        learnt.extend(history::figure(fit).map(Block::Figure));
        learnt.extend(fit.convergence.as_ref().and_then(convergence::figure).map(Block::Figure));
        learnt.extend(unseen.and_then(inputs::importance).map(Block::Figure));
        if let Some(Obstacle::Inseparable { witness, .. }) = &fit.obstacle {
            learnt.push(witness_grid(witness));
        }

        // A curve for one pixel says less than the pictures of the weights.
        let album = Album::of(model, table);
        let responses =
            if album.is_some() { Vec::new() } else { inputs::responses(&probe, unseen)? };
        let mut responses: Vec<Block> = responses.into_iter().map(Block::Figure).collect();
        if !responses.is_empty() {
            let how = "Each figure sets one input to the values on its axis, leaves the others as they are in \
                       the table's rows, and averages the model's answers. Tufts on the axis show where the rows \
                       lie. This is what the model does, and no proof of cause.";
            responses.insert(0, Block::Text(how.to_owned() + &inputs::band_remark(&probe, unseen)));
        }
        let sensitivity = if album.is_some() { Vec::new() } else { sensitivity::blocks(&probe)? };
        let mut roles = source::roles(model);
        roles.extend(source::left_out(&fit.ignored, source.spelling));
        let mut sections = vec![
            Section::new(
                "What it sees",
                album.map_or(Ok(Vec::new()), |own| seen(&own, fit, table))?,
            ),
            Section::new("What it learnt", learnt),
            scored(fit, table)?,
            Section::new("What each input does", responses),
            Section::new("What the variation comes from", sensitivity),
            Section::new("The network", network::blocks(model)),
        ];
        sections.extend(source.sections(Some(source::columns(table, &roles)), &fit.notes));

        let weights = count(model.parameters(), "weight");
        let mut facts = vec![("Model", format!("{}; {weights}", model.origin().description))];
        if fit.ran_by_epochs() {
            facts.push(("Stopped", source.spelling.spell(&fit.why_stopped())));
        }
        facts.push((
            "Unseen",
            unseen.map_or(
                "no row was held out, so nothing here shows how it does on new rows".into(),
                |own| {
                    format!(
                        "{} from {}, each scored by a model that was made without it",
                        count(own.score.rows(), "row"),
                        own.method
                    )
                },
            ),
        ));
        if let Some(Unseen { with_suspects: Some(with), without_suspects: Some(without), .. }) =
            unseen
        {
            let rows = listed(fit.suspects.iter().map(usize::to_string), 10);
            let [with, without] = [with, without].map(|own| headline(own, own.headline()));
            facts.push((
                "Suspect rows",
                format!("{rows}; the RMSE is {with} with them, and {without} without"),
            ));
        }
        facts.extend(model.limits_in_words().map(|limits| ("Limits", limits)));
        facts.extend(model.threshold_in_words().map(|threshold| ("Threshold", threshold)));
        let title = format!("A model of {}, trained on {}", scores::targets(model), source.name);
        Ok(Self { title, verdict: verdict(fit), tiles: tiles(fit), facts, sections })
    }
}

/// The pictures, the weights, and the misread among the unseen rows, or else the training rows.
fn seen(album: &Album, fit: &Fit, table: &Table) -> Result<Vec<Block>, Error> {
    let width = fit.model.target().width();
    let unseen = fit.unseen.as_ref().filter(|own| own.are_rows_of(table)).map(|own| {
        let said = own.outputs.chunks(width).zip(own.answers.chunks(width));
        Vec::from_iter(own.table_rows.iter().zip(said).map(|(&row, own)| (row, own.0, own.1)))
    });
    album.judged(|rows| {
        let misread = match &unseen {
            Some(rows) => album.misread(rows, "unseen rows"),
            None => album.misread(rows, "training rows"),
        };
        [album.examples(rows), album.weights(), misread]
            .into_iter()
            .flatten()
            .map(Block::Figure)
            .collect()
    })
}

fn verdict(fit: &Fit) -> String {
    let rows = fit.scored_rows();
    let trained = match &fit.train {
        Score::Classification(score) if score.errors == 0 => format!("gets all {rows} right"),
        score => achievement(&fit.model, score, &rows),
    };
    match &fit.obstacle {
        _ if fit.run.stop == Stop::Interrupted => {
            format!("Training was interrupted, and the model so far {trained}.")
        }
        Some(Obstacle::Inseparable { classes, .. }) => {
            let cut = if fit.model.encoder().width() == 2 { "line" } else { "plane" };
            format!(
                "No {cut} parts {}, so the perceptron will always err: it {trained}.",
                clipped(classes, 160)
            )
        }
        Some(Obstacle::Slow { .. }) if fit.model.origin().trainer == TrainerName::Hebb.name() => {
            format!("The classes are separable, but Hebb's rule corrects no errors: it {trained}.")
        }
        Some(Obstacle::Slow { .. }) => {
            format!(
                "The classes are separable, but the rule needs more epochs: so far it {trained}."
            )
        }
        _ => fit.finding().unwrap_or_else(|| format!("The model {trained}.")),
    }
}

fn tiles(fit: &Fit) -> Vec<Tile> {
    let (score, classes) = (&fit.train, matches!(fit.train, Score::Classification(_)));
    let tile = |value: f64, whose: &str| {
        Tile::new(headline(score, value), format!("{} {whose}", measure(score)))
    };
    let training = tile(score.headline(), "on training rows");
    let Some(unseen) = &fit.unseen else {
        let epochs = fit.ran_by_epochs().then(|| Tile::new(fit.run.epochs(), "epochs"));
        let weights = Tile::new(fit.model.parameters(), "weights and biases");
        return [Some(training), epochs, Some(weights)].into_iter().flatten().collect();
    };
    let spread = figure_number(unseen.spread * if classes { 100.0 } else { 1.0 }, 2);
    let spread = format!(" ± {spread}");
    let whose = if unseen.ordered { "on later rows" } else { "on unseen rows" };
    let mut tiles = vec![Tile { spread, ..tile(unseen.score.headline(), whose) }];
    tiles.extend(scores::ranking_tiles(&unseen.score).into_iter().chain([training]));
    tiles.extend(unseen.linear.map(|linear| tile(linear, "for a linear model")));
    tiles.push(tile(
        unseen.guess,
        if classes { "by guessing one class" } else { "by guessing the mean" },
    ));
    tiles
}

/// On unseen rows, or else on the training rows.
fn scored(fit: &Fit, table: &Table) -> Result<Section, Error> {
    let (model, target) = (&fit.model, fit.model.target());
    if let Some(Unseen { score, outputs, answers, .. }) = &fit.unseen {
        let outcomes = Outcomes { target, outputs, answers, rows: "unseen rows" };
        return Ok(Section::new(
            "How well it does on unseen rows",
            scores::blocks(model, score, outcomes),
        ));
    }
    let most = (MOST_OUTPUTS / target.width()).max(1000);
    let (evaluation, rows) = match model.encoder().delays {
        0 if table.rows() > most => {
            (model.evaluate(&table.take(&sample(0..table.rows(), most)))?, "sampled training rows")
        }
        _ => (model.evaluate(table)?, "training rows"),
    };
    let outcomes =
        Outcomes { target, outputs: &evaluation.outputs, answers: &evaluation.answers, rows };
    Ok(Section::new(
        "How well it fits its training rows",
        scores::blocks(model, &evaluation.score, outcomes),
    ))
}
