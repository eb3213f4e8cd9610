//! The report on a model's score on a table.

use shallownet::wording::count;
use shallownet::{Error, Evaluation, Model, Score, Table};

use super::{pictures, scores, source};
use crate::draw::figure_number;
use crate::figures::pictures::Album;
use crate::figures::{Outcomes, Probe, curve};
use crate::page::{Block, Section, Tile};
use crate::{Report, Source};

impl Report {
    /// The report on `evaluation`, which is what [`Model::evaluate`] gave for `table`.
    pub fn of_evaluation(
        model: &Model,
        evaluation: &Evaluation,
        table: &Table,
        source: &Source,
    ) -> Result<Self, Error> {
        let Evaluation { score, outputs, answers, notes, .. } = evaluation;
        if let Some(runs) = &evaluation.runs {
            let ending =
                source.sections(Some(source::columns(table, &source::roles(model))), notes);
            return Self::of_runs(model, runs, "this table's rows", source, ending);
        }
        let mut tiles =
            vec![Tile::new(scores::headline(score, score.headline()), scores::measure(score))];
        tiles.extend(scores::ranking_tiles(score));
        let tile =
            |value: Option<f64>, label: &str| Some(Tile::new(figure_number(value?, 3), label));
        let more = match score {
            Score::Classification(own) => {
                [Some(Tile::new(own.errors, "wrong")), tile(own.log_loss, "log loss")]
            }
            Score::Regression(own) => {
                [tile(Some(own.errors.mae), "mean absolute error"), tile(own.errors.r2, "R²")]
            }
        };
        tiles.extend(more.into_iter().flatten().chain([Tile::new(score.rows(), "rows scored")]));

        let mut drawn = pictures(&Probe::new(model, table)?, &[])?;
        drawn.extend(curve::sequence(model, table)?.map(Block::Figure));
        if let Some(album) = Album::of(model, table) {
            let seen = album
                .judged(|rows| [album.examples(rows), album.misread(rows, "this table's rows")])?;
            drawn.extend(seen.into_iter().chain([album.weights()]).flatten().map(Block::Figure));
        }
        let outcomes =
            Outcomes { target: model.target(), outputs, answers, rows: "this table's rows" };
        let mut sections = vec![
            Section::new("How well it does", scores::blocks(model, score, outcomes)),
            Section::new("The model over this table's rows", drawn),
        ];
        sections
            .extend(source.sections(Some(source::columns(table, &source::roles(model))), notes));
        let origin = model.origin();
        Ok(Self {
            title: format!("A model of {}, scored on {}", scores::targets(model), source.name),
            verdict: format!(
                "The model {}.",
                scores::achievement(model, score, &count(score.rows(), "row"))
            ),
            tiles,
            facts: vec![
                (
                    "Model",
                    format!("{}; {}", origin.description, count(model.parameters(), "weight")),
                ),
                (
                    "Made",
                    format!(
                        "from {}; the score is fair only if this table holds none of them",
                        count(origin.rows, "row")
                    ),
                ),
            ],
            sections,
        })
    }
}
