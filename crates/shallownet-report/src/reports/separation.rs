//! The report on whether a plane parts a class from the rest.

use shallownet::proofs::Plane;
use shallownet::wording::{count, rounded};
use shallownet::{Proof, Separation, Table, WitnessRow};

use super::{source, witness_grid};
use crate::draw::{clipped, figure_number};
use crate::figures::separation::{self, mean, placed};
use crate::page::{Block, Section, Tile};
use crate::{Report, Source};

impl Report {
    /// The report on `answer`, which was proved of `table`.
    pub fn of_separation(answer: &Separation, table: &Table, source: &Source) -> Self {
        let sides = format!(
            "“{} = {}” from the rest",
            clipped(&answer.target, 80),
            clipped(&answer.positive, 80)
        );
        let cut = if answer.inputs.len() == 2 { "line" } else { "plane" };
        let (mut tiles, mut facts) = (Vec::new(), Vec::new());
        let (verdict, proof) = match &answer.proof {
            Proof::Separable(plane) => {
                let margin =
                    if plane.widest { "the widest margin" } else { "the widest margin found" };
                tiles.push(Tile::new(figure_number(plane.margin, 4), margin));
                let bound = rounded(plane.mistake_bound, 17);
                facts.push(("Bound", format!("from zero weights, the perceptron rule needs at most {bound} corrections on the unscaled rows")));
                (
                    format!("A {cut} parts {sides}, so a perceptron can learn it."),
                    parted(answer, plane),
                )
            }
            Proof::Inseparable(witness) => {
                tiles.push(Tile::new(witness.len(), "rows prove it"));
                (
                    format!("No {cut} parts {sides}, so a perceptron cannot learn it."),
                    refuted(answer, witness),
                )
            }
            Proof::Undecided => (
                format!(
                    "It could not be proved whether a {cut} parts {sides}: the table is too large, or too near the edge."
                ),
                Vec::new(),
            ),
        };
        tiles.extend([Tile::new(answer.rows, "rows"), Tile::new(answer.inputs.len(), "inputs")]);
        let mut roles: source::Roles =
            table.names().into_iter().map(|name| (name, "input".into())).collect();
        roles.extend(
            source::left_out(&answer.ignored, source.spelling)
                .chain([(answer.target.as_str(), "target".into())]),
        );
        let mut sections = vec![Section::new("The proof", proof)];
        sections.extend(source.sections(Some(source::columns(table, &roles)), &answer.notes));
        let checked = ("Checked", format!("in exact arithmetic, on {}", count(answer.rows, "row")));
        facts.extend((answer.proof != Proof::Undecided).then_some(checked));
        Self {
            title: format!("Is {} linearly separable?", source.name),
            verdict,
            tiles,
            facts,
            sections,
        }
    }
}

fn parted(answer: &Separation, plane: &Plane) -> Vec<Block> {
    // Rounded weights might not part the rows.
    let row = |at: usize| {
        let name = answer.inputs.get(at).map_or("bias", String::as_str);
        vec![name.to_owned(), rounded(*plane.weights.get(at).unwrap_or(&plane.bias), 17)]
    };
    let title = format!("Weights, with {} on the positive side", answer.positive);
    let weights = Block::grid(title, ["input", "weight"], 1, (0..answer.inputs.len() + 1).map(row));
    vec![Block::Figure(separation::plane(answer, plane)), weights]
}

fn refuted(answer: &Separation, witness: &[WitnessRow]) -> Vec<Block> {
    let rows = placed(answer, witness);
    let means = |(input, name): (usize, &String)| {
        let [rest, own] =
            [false, true].map(|side| figure_number(mean(answer, &rows, side, input), 6));
        vec![name.clone(), own, rest]
    };
    let (header, means) = (
        ["input", &answer.positive, &answer.negative],
        answer.inputs.iter().enumerate().map(means),
    );
    vec![
        Block::Figure(separation::witness(answer, witness)),
        witness_grid(witness),
        Block::grid("Each side's weighted mean", header, 1, means),
    ]
}
