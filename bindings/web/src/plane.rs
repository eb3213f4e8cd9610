//! The classroom's points of two classes, and the network that learns them step by step.

use serde::Deserialize;
use serde_json::{Value, json};
use shallownet::engine::Network;
use shallownet::{
    Column, Error, Move, Place, Rows, Separability, Settings, Stepper, Table, Target, Working,
};

use crate::sentence::WORDS;
use crate::{Answer, Failure, Given};

const INPUTS: [&str; 2] = ["x1", "x2"];
/// How many of a turn's last steps are told of.
const MOST_MOVES: usize = 40;

/// Its two inputs, and its class: 0 or 1.
pub type Point = [f64; 3];

fn table(points: &[Point]) -> Result<Table, Failure> {
    let column = |(at, name)| Column::numbers(name, points.iter().map(|own: &Point| own[at]));
    Ok(Table::new((0..3usize).zip([INPUTS[0], INPUTS[1], "y"]).map(column).collect())?)
}

pub fn separate(points: &[Point]) -> Result<Value, Failure> {
    let question = Separability { keep: INPUTS.map(String::from).into(), ..Default::default() };
    Ok(question.prove(&table(points)?)?.summary(WORDS))
}

#[derive(Clone, PartialEq, Deserialize)]
struct State {
    points: Vec<Point>,
    settings: Given,
    /// If absent, the method's own first weights.
    weights: Option<Vec<Option<f64>>>,
    place: Place,
}

/// A stepper, and the state in which it was left.
pub struct Lesson(State, Stepper);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Advance {
    None,
    Step,
    /// Step by step to the end of the epoch.
    Epoch,
    /// With no working.
    Epochs(usize),
}

/// Each turn brings the whole state. If it is as the last one left it, the method goes on with all
/// that it remembers.
#[derive(Deserialize)]
pub struct Turn {
    state: State,
    advance: Advance,
    /// The values of each input at which the units are mapped.
    grid: [Vec<f64>; 2],
}

impl State {
    fn stepper(&self, table: &Table) -> Result<Stepper, Failure> {
        let classes = vec!["0".to_owned(), "1".to_owned()];
        let declared = Some(Target::Class { column: "y".into(), classes });
        let keep = INPUTS.map(String::from).into();
        let fresh =
            Stepper::new(&Settings { declared, keep, ..self.settings.settings()?.0 }, table)?;
        Ok(match &self.weights {
            Some(weights) => fresh.resumed(weights, self.place)?,
            None => fresh,
        })
    }
}

impl Turn {
    /// Its file has a map of each unit's outputs, and then one of the last unit's net input.
    pub fn take(self, kept: &mut Option<Lesson>) -> Result<Answer, Failure> {
        let table = table(&self.state.points)?;
        let mut stepper = match kept.take() {
            Some(Lesson(state, stepper)) if state == self.state => stepper,
            _ => self.state.stepper(&table)?,
        };
        let (mut moves, mut losses) = (Vec::new(), Vec::new());
        let failure = self.advance(&mut stepper, &mut moves, &mut losses).err().map(Failure::from);
        let moves = moves.iter().skip(moves.len().saturating_sub(MOST_MOVES));
        let moves = Vec::from_iter(moves.map(|own| told(own, &stepper)));

        let ((loss, is_done), model, network) =
            (stepper.loss()?, stepper.model(), stepper.network());
        let said = model.predict(&table)?;
        let errs =
            |(row, point): (usize, &Point)| model.choose(said.outputs(row)) as f64 != point[2];
        let weight = |(at, &own): (usize, &f64)| (!network.absent().contains(&at)).then_some(own);
        let weights = Vec::from_iter(network.weights().iter().enumerate().map(weight));
        let value = json!({
            "weights": weights,
            "units": Vec::from_iter(network.layout().layers.iter().map(|own| own.units)),
            "place": stepper.place(),
            "by_rows": stepper.goes_by_rows(),
            "loss": loss,
            "losses": losses,
            "done": is_done,
            "wrong": Vec::from_iter(self.state.points.iter().enumerate().map(errs)),
            "moves": moves,
            "foreign": Vec::from_iter(self.state.settings.foreign()?.iter().map(|own| own.name())),
            "failure": failure,
        });
        let files = vec![self.maps(network)?];
        let state = State { weights: Some(weights), place: stepper.place(), ..self.state };
        *kept = Some(Lesson(state, stepper));
        Ok(Answer { value, files })
    }

    fn advance(
        &self,
        stepper: &mut Stepper,
        moves: &mut Vec<Move>,
        losses: &mut Vec<(usize, f64)>,
    ) -> Result<(), Error> {
        let epochs = if let Advance::Epochs(count) = self.advance { count } else { 1 };
        for _ in 0..epochs {
            match self.advance {
                Advance::None => {}
                Advance::Step => moves.push(stepper.step()?),
                Advance::Epoch => {
                    while moves.is_empty() || stepper.place().rows > 0 {
                        moves.push(stepper.step()?);
                    }
                }
                Advance::Epochs(_) => stepper.finish_epoch()?,
            }
            let (Place { epochs, rows }, (loss, is_done)) = (stepper.place(), stepper.loss()?);
            losses.extend((rows == 0).then_some((epochs, loss)));
            if is_done {
                break;
            }
        }
        Ok(())
    }

    fn maps(&self, network: &Network) -> Result<Vec<u8>, Failure> {
        let [across, down] = &self.grid;
        let cells = down.iter().flat_map(|&y| across.iter().flat_map(move |&x| [x, y]));
        let layers = network.layer_values(Rows::new(&Vec::from_iter(cells), 2)?)?;
        let all = layers.iter().map(|own| &own.outputs).chain(layers.last().map(|own| &own.nets));
        let mut bytes = Vec::new();
        for values in all {
            let units = values.len() / (across.len() * down.len()).max(1);
            let by_unit = (0..units).flat_map(|unit| values.iter().skip(unit).step_by(units));
            bytes.extend(by_unit.flat_map(|&own| (own as f32).to_le_bytes()));
        }
        Ok(bytes)
    }
}

fn told(Move { epoch, row, working, .. }: &Move, stepper: &Stepper) -> Value {
    match working {
        Working::Rule(own) => json!({"epoch": epoch, "row": row, "rule": {
            "inputs": own.inputs,
            "net": own.nets[0],
            "output": own.outputs[0],
            "error": own.errors[0],
            "before": own.before,
            "after": own.after,
            "lines": shallownet_report::worked(own, stepper.trainer()),
        }}),
        Working::Backpropagation(own) => {
            let units = row.map(|_| &own.rows[0].units);
            json!({"epoch": epoch, "row": row, "layers": {"units": units, "links": own.links}})
        }
    }
}
