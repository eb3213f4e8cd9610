//! A whole table as records of signals: which columns count, and their numbers.

use std::ops::Range;

use super::Dynamics;
use super::cursor::{Cursor, Sheet};
use super::slips;
use super::timing::Timing;
use crate::encoder::Finder;
use crate::problem::{Cast, Clock};
use crate::wording::{LISTED_NAMES, listed};
use crate::{
    Column, Domain, Encoder, Error, Feature, Input, Kind, Message, Model, ModelKind, Recipe,
    SeriesSpec, Setting, Table, Target, Values, message,
};

const MOST_INPUTS: usize = 40;
const MOST_TARGETS: usize = 10;
const CLOCK: &str = "a clock";

/// A table's rows, unscaled.
pub(super) struct Series {
    pub encoder: Encoder,
    pub target: Target,
    pub features: Vec<f64>,
    /// The same with no measurements, for free runs.
    pub blind: Vec<f64>,
    /// Each row's measurements, with NaN for none.
    pub answers: Vec<f64>,
    pub records: Vec<Range<usize>>,
}

/// What became of a training table's other columns.
pub(super) struct Casting {
    pub dynamics: Dynamics,
    pub ignored: Vec<(String, Message)>,
    pub notes: Vec<Message>,
}

pub(crate) fn cast(
    recipe: &Recipe,
    spec: &SeriesSpec,
    table: &Table,
) -> Result<crate::Casting, Error> {
    let (series, Casting { ignored, notes, .. }) = Series::for_training(table, recipe, spec)?;
    Ok(crate::Casting { target: series.target, ignored, notes })
}

impl Series {
    pub(super) fn for_training(
        table: &Table,
        recipe: &Recipe,
        spec: &SeriesSpec,
    ) -> Result<(Self, Casting), Error> {
        let named =
            |name: &Option<String>| name.as_ref().map(|name| table.column(name)).transpose();
        let (mut clock, marks) = (named(&spec.time)?, named(&spec.record)?);
        let mut roles = recipe.roles.clone();
        let mut ignored = Vec::new();
        for (column, role) in [(clock, Setting::Time), (marks, Setting::Record)] {
            let Some(column) = column else { continue };
            if roles
                .targets
                .iter()
                .any(|name| table.column(name).is_ok_and(|own| own.name == column.name))
            {
                return Err(Error::TwoRoles {
                    column: column.name.clone(),
                    first: Setting::Targets,
                    second: role,
                });
            }
            roles.ignore.push(column.name.clone());
            ignored.push((column.name.clone(), message!("given to {}", role)));
        }
        let cast = Cast::of(table, &roles)?;
        let others = cast.ignored.iter().filter(|own| ignored.iter().all(|given| given.0 != own.0));
        ignored.extend(others.cloned().collect::<Vec<_>>());
        let records = Cursor::default().records(marks, table.rows())?;
        let records: Vec<_> = records.into_iter().map(|own| own.0).collect();

        let (rows, mut inputs, mut notes) =
            (Vec::from_iter(0..table.rows()), Vec::new(), Vec::new());
        let has_clock = clock.is_some()
            || cast.candidates.iter().any(|own| unfit(own.0, &rows, &records, true) == Some(CLOCK));
        for &(column, insisted) in &cast.candidates {
            let (name, why) =
                (&column.name, unfit(column, &rows, &records, has_clock || clock.is_some()));
            match why.filter(|&why| !insisted || why == "empty") {
                Some(why @ CLOCK) if clock.is_none() => {
                    notes.push(message!(
                        "took {name:?} as the time; name another with {}, or leave it out with {}",
                        Setting::Time,
                        Setting::Ignore
                    ));
                    clock = Some(column);
                    ignored.push((name.clone(), why.into()));
                }
                Some(why) => ignored.push((name.clone(), why.into())),
                None => {
                    let mut input = Input::of(column, &rows, 0)?;
                    input.features.retain(|&own| own != Feature::Gap);
                    inputs.push(input);
                }
            }
        }
        let mut encoder = Encoder { inputs, delays: 0 };
        if encoder.width() > MOST_INPUTS {
            let size = encoder.width();
            return Err(Error::TooLarge { what: "input signals", size, limit: MOST_INPUTS });
        } else if cast.targets.len() > MOST_TARGETS {
            return Err(message!(
                "a dynamic model takes at most {MOST_TARGETS} of {}",
                Setting::Targets
            )
            .into());
        }
        let time = clock.map(|column| Timing::of(column, &records)).transpose()?;
        let mut seasons = time.as_ref().map_or(Vec::new(), Timing::seasons);
        seasons.extend(spec.season.map(|rows| rows as f64));
        // A named method learns from every measurement.
        let skips_slips = recipe.model.kind() == ModelKind::Auto;
        let drivers = encoder.inputs.iter().map(|own| table.column(&own.name));
        let drivers = Vec::from_iter(drivers.flatten().filter_map(codes));
        for &column in &cast.targets {
            let slips =
                slips::find(&codes(column).unwrap_or_default(), &drivers, &records, &seasons);
            notes.extend(slip_note(&column.name, &slips, skips_slips));
            let is_kept = |row: &usize| !skips_slips || slips.binary_search(row).is_err();
            let kept = Vec::from_iter(rows.iter().copied().filter(is_kept));
            encoder.inputs.push(measurement(column, &kept)?);
        }
        let dynamics = Dynamics {
            time,
            record: marks.map(|own| own.name.clone()),
            skips_slips,
            ..Dynamics::default()
        };
        let target =
            Target::Numbers { columns: cast.targets.iter().map(|own| own.name.clone()).collect() };
        let (series, _) = Self::read(&dynamics, encoder, target, table)?;
        let holed = cast
            .candidates
            .iter()
            .map(|own| own.0)
            .filter(|own| own.missing() > 0 && own.kind() == Kind::Number);
        notes.extend(holed.filter(|own| ignored.iter().all(|left| left.0 != own.name)).map(
            |own| {
                let (name, gaps) = (&own.name, crate::wording::count(own.missing(), "gap"));
                message!("filled {gaps} in {name:?} with the value before")
            },
        ));
        Ok((series, Casting { dynamics, ignored, notes }))
    }

    /// Also gives the first note on a row.
    pub(super) fn for_scoring(
        model: &Model,
        dynamics: &Dynamics,
        table: &Table,
    ) -> Result<(Self, Option<String>), Error> {
        Finder::new(table).columns(model.target.columns().into_iter())?;
        Self::read(dynamics, model.encoder.clone(), model.target.clone(), table)
    }

    fn read(
        dynamics: &Dynamics,
        encoder: Encoder,
        target: Target,
        table: &Table,
    ) -> Result<(Self, Option<String>), Error> {
        let Sheet { features, answers, records, notes } =
            Cursor::default().read((dynamics, &encoder, target.width()), table)?;
        let records = records.into_iter().map(|own| own.0).collect();
        let mut series =
            Self { encoder, target, blind: features.clone(), features, answers, records };
        let (width, gaps, values) =
            (series.width(), series.places(Feature::Gap), series.places(Feature::Value));
        for row in series.blind.chunks_mut(width) {
            gaps.iter().for_each(|&at| row[at] = 1.0);
            values.iter().for_each(|&at| row[at] = f64::NAN);
        }
        Ok((series, crate::Notes::of(notes, 0).summary()))
    }

    pub(super) fn width(&self) -> usize {
        self.encoder.width()
    }

    pub(super) fn outputs(&self) -> usize {
        self.target.width()
    }

    pub(super) fn rows(&self) -> usize {
        self.answers.len() / self.outputs()
    }

    /// The number of features that are no measurements. They come first.
    pub(super) fn inputs(&self) -> usize {
        self.places(Feature::Value)[0]
    }

    /// The place of each target's feature of this kind, if it has one.
    pub(super) fn places(&self, kind: Feature) -> Vec<usize> {
        let targets = self.encoder.inputs.len() - self.outputs()..self.encoder.inputs.len();
        let is_it = |own: &Feature| std::mem::discriminant(own) == std::mem::discriminant(&kind);
        let place = |at: usize| {
            Some(self.encoder.places(at)[self.encoder.inputs[at].features.iter().position(is_it)?])
        };
        targets.filter_map(place).collect()
    }

    pub(super) fn answer(&self, row: usize, output: usize) -> f64 {
        self.answers[row * self.outputs() + output]
    }

    pub(super) fn longest(&self) -> Range<usize> {
        self.records.iter().max_by_key(|own| own.len()).cloned().unwrap_or_default()
    }
}

/// Why a column cannot drive a system, if it cannot. If the table `has_clock` besides, a column that
/// rises evenly is a ramp test, unless it counts the rows.
fn unfit(
    column: &Column,
    rows: &[usize],
    records: &[Range<usize>],
    has_clock: bool,
) -> Option<&'static str> {
    let cells = match &column.values {
        _ if column.missing() == column.len() => return Some("empty"),
        Values::Text(_) => return Some("free text"),
        Values::Categories(own) => {
            return (own.counts().iter().filter(|&&count| count > 0).count() < 2)
                .then_some("constant");
        }
        Values::Numbers(cells) | Values::Dates(cells) => cells,
    };
    let steps =
        || records.iter().flat_map(|own| cells[own.clone()].windows(2)).map(|own| own[1] - own[0]);
    let (first, mut known) =
        (steps().next().unwrap_or(0.0), cells.iter().filter(|own| !own.is_nan()));
    // An hour of the day is named as a time too, but comes round again.
    let is_named = !Clock::all(&[column], rows).is_empty()
        && 50 * steps().filter(|&step| step <= 0.0).count() <= rows.len();
    if known.next().is_none_or(|first| known.all(|own| own == first)) {
        Some("constant")
    } else if column.kind() == Kind::Date
        || is_named
        || (first == 1.0 || first > 0.0 && !has_clock)
            && steps().all(|step| (step / first - 1.0).abs() < 1e-6)
    {
        Some(CLOCK)
    } else {
        None
    }
}

/// A column's numbers, or the indices of its categories.
fn codes(column: &Column) -> Option<Vec<f64>> {
    match &column.values {
        Values::Numbers(cells) => Some(cells.clone()),
        Values::Categories(own) => {
            let code = |row| own.code(row).map_or(f64::NAN, |code| code as f64);
            Some((0..column.len()).map(code).collect())
        }
        _ => None,
    }
}

fn slip_note(name: &str, slips: &[usize], are_skipped: bool) -> Option<Message> {
    let rows = listed(slips.iter().map(|row| (row + 1).to_string()), LISTED_NAMES);
    let (rows, all) = match slips.len() {
        0 => return None,
        1 => (format!("row {rows} looks like a slip"), "it"),
        _ => (format!("rows {rows} look like slips"), "them"),
    };
    Some(match are_skipped {
        true => message!(
            "in {name:?}, {rows}, so the model does without {all}; correct {all} if you can"
        ),
        false => message!("in {name:?}, {rows}; correct {all}, or empty the cell"),
    })
}

/// A target, as the input that its measurements are.
fn measurement(column: &Column, rows: &[usize]) -> Result<Input, Error> {
    let name = column.name.clone();
    if column.kind() != Kind::Number {
        return Err(Error::BadTarget {
            column: name,
            reason: "a dynamic model predicts only numbers".into(),
        });
    }
    let mut input =
        Input { features: vec![Feature::Value, Feature::Gap], ..Input::of(column, rows, 0)? };
    match input.values {
        _ if column.missing() == column.len() => return Err(Error::TooFewRows(0)),
        Domain::Number { min, max } if min == max => {
            return Err(Error::ConstantTarget { column: name, value: min });
        }
        Domain::Number { min, .. } if min > 0.0 => {
            input.features.push(Feature::Logarithm { floor: min / 10.0 })
        }
        _ => {}
    }
    Ok(input)
}
