//! What a network does to an input or an output. Each step is linear, once gaps are marked.

use shallownet_core::MAX_WEIGHTS;

use super::{Error, Value};
use crate::limits::{MAX_FEATURES, MAX_VALUE};
use crate::{Feature, Input, Scaling};

/// A constant, plus a multiple of each of some numbers, which are given by their places.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Line {
    pub terms: Vec<(usize, f64)>,
    pub constant: f64,
}

impl Line {
    pub(super) fn of(place: usize) -> Self {
        Self { terms: vec![(place, 1.0)], constant: 0.0 }
    }

    /// (itself − `from`)·`gain` + `to`
    fn moved(mut self, from: f64, gain: f64, to: f64) -> Self {
        self.terms.iter_mut().for_each(|term| term.1 *= gain);
        Self { constant: (self.constant - from) * gain + to, ..self }
    }

    /// The lines that a matrix, given column after column, makes of `lines`.
    fn mixed(lines: &[Self], matrix: &[f64], height: usize) -> Result<Vec<Self>, Error> {
        let places = lines.iter().flat_map(|line| &line.terms).map(|term| term.0 + 1);
        let width = places.max().unwrap_or(0);
        if matrix.len() != height * lines.len() || height.saturating_mul(width) > MAX_WEIGHTS {
            return Err(Error::Kind("transform".into(), "a matrix with a column for each row"));
        }
        let row = |row: usize| {
            let (mut factors, mut constant) = (vec![0.0; width], 0.0);
            for (line, weight) in lines.iter().zip(matrix.iter().skip(row).step_by(height)) {
                line.terms.iter().for_each(|&(place, factor)| factors[place] += weight * factor);
                constant += weight * line.constant;
            }
            Self { terms: factors.into_iter().enumerate().collect(), constant }
        };
        Ok((0..height).map(row).collect())
    }
}

/// One of a network's inputs or outputs.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Port {
    /// Each row's least and greatest value.
    ranges: Vec<[f64; 2]>,
    /// For an input, whether each row's value is followed by a feature that is 1 for a gap.
    marks_gaps: Vec<bool>,
    /// For an input, from its features to the numbers that `lines` take.
    pub scaling: Scaling,
    /// For an input, what the layers see. For an output, what becomes of its layer's outputs.
    pub lines: Vec<Line>,
}

/// A processing function's name, and its settings.
type Step<'a> = (&'a str, &'a Value);

impl Port {
    pub(super) fn input(fields: &Value) -> Result<Self, Error> {
        let (ranges, steps) = (ranges(fields, fields.count("size")?)?, steps(fields)?);
        let means = fields.field("internal").and_then(|own| own.numbers("mean")).unwrap_or(&[]);
        let mut marks_gaps = vec![false; ranges.len()];
        // With a mark for every row, each step has the features that it needs. The spare ones go below.
        let (mut scaling, mut lines) = (Scaling::none(2 * ranges.len()), Vec::new());
        for (row, &[low, high]) in ranges.iter().enumerate() {
            let is_known = low < high && high - low < MAX_VALUE;
            let [centre, spread] = if is_known {
                [low / 2.0 + high / 2.0, high / 2.0 - low / 2.0]
            } else {
                [0.0, 1.0]
            };
            let typical = means.get(row).filter(|own| own.is_finite());
            scaling.fill[2 * row] = typical.copied().unwrap_or(low / 2.0 + high / 2.0);
            (scaling.centre[2 * row], scaling.spread[2 * row]) = (centre, spread);
            lines.push(Line::of(2 * row).moved(0.0, spread, centre));
        }
        for step @ (name, settings) in steps {
            lines = match name {
                "fixunknowns" => fix_unknowns(settings, lines, &mut scaling, &mut marks_gaps)?,
                "removeconstantrows" | "removerows" => {
                    let kept = kept(step, lines.len())?;
                    kept.into_iter().map(|row| std::mem::take(&mut lines[row])).collect()
                }
                "processpca" => {
                    let height = settings.samples("transform")?.width();
                    Line::mixed(&lines, settings.numbers("transform")?, height)?
                }
                _ => {
                    let maps = maps(step, lines.len())?.into_iter().zip(lines);
                    maps.map(|([from, gain, to], line)| line.moved(from, gain, to)).collect()
                }
            };
        }
        let is_used = |&place: &usize| place % 2 == 0 || marks_gaps[place / 2];
        let used: Vec<usize> = (0..scaling.fill.len()).filter(is_used).collect();
        for list in [&mut scaling.fill, &mut scaling.centre, &mut scaling.spread] {
            *list = used.iter().map(|&place| list[place]).collect();
        }
        for line in &mut lines {
            let moved =
                |&(place, factor): &(usize, f64)| Some((used.binary_search(&place).ok()?, factor));
            line.terms = line.terms.iter().filter_map(moved).collect();
        }
        Self { ranges, marks_gaps, scaling, lines }.checked().map(Self::simplified)
    }

    /// That of a layer of so many `units`.
    pub(super) fn output(fields: &Value, units: usize) -> Result<Self, Error> {
        let mut lines: Vec<Line> = (0..units).map(Line::of).collect();
        for step @ (name, settings) in steps(fields)?.into_iter().rev() {
            lines = match name {
                "fixunknowns" | "removerows" => {
                    return Err(Error::Lacking("processing of outputs by", name.into()));
                }
                "removeconstantrows" => restore_constants(step, lines)?,
                "processpca" => {
                    // The components are orthonormal, so the transpose undoes them.
                    let (matrix, height) = (settings.numbers("transform")?, lines.len());
                    let rows = (0..height).flat_map(|row| matrix.iter().skip(row).step_by(height));
                    Line::mixed(
                        &lines,
                        &Vec::from_iter(rows.copied()),
                        matrix.len() / height.max(1),
                    )?
                }
                _ => {
                    let maps = maps(step, lines.len())?.into_iter().zip(lines);
                    maps.map(|([to, gain, from], line)| line.moved(from, 1.0 / gain, to)).collect()
                }
            };
        }
        let (ranges, marks_gaps) = (ranges(fields, lines.len())?, vec![false; lines.len()]);
        Self { ranges, marks_gaps, scaling: Scaling::none(units), lines }.checked()
    }

    /// The input that takes measurements of this output, if that is [only scaled](Self::as_scaling).
    /// Each row gives its value as the layer would, or 0 for a gap, and then the mark of a gap.
    pub(super) fn measured(&self) -> Option<Self> {
        let own = self.as_scaling()?;
        let paired = |list: &[f64], mark| list.iter().flat_map(|&own| [own, mark]).collect();
        let (centre, spread): (Vec<f64>, _) = (paired(&own.centre, 0.0), paired(&own.spread, 1.0));
        Some(Self {
            ranges: self.ranges.clone(),
            marks_gaps: vec![true; self.size()],
            lines: (0..centre.len()).map(Line::of).collect(),
            scaling: Scaling { fill: centre.clone(), centre, spread, soft_clip: false },
        })
    }

    /// The number of rows that the user sees.
    pub(super) fn size(&self) -> usize {
        self.ranges.len()
    }

    /// An input's columns, with no names.
    pub(super) fn columns(&self) -> impl Iterator<Item = Input> {
        self.ranges.iter().zip(&self.marks_gaps).map(|(&[min, max], &marks_gaps)| {
            let mut input = Input::number("", min, max);
            input.features.extend(marks_gaps.then_some(Feature::Gap));
            input
        })
    }

    /// Each line as x·spread + centre of its own number, if all are so.
    pub(super) fn as_scaling(&self) -> Option<Scaling> {
        let spread = |(at, line): (usize, &Line)| match line.terms[..] {
            [(place, factor)] if place == at && factor > 0.0 => Some(factor),
            _ => None,
        };
        let spread: Vec<f64> = self.lines.iter().enumerate().map(spread).collect::<Option<_>>()?;
        let centre: Vec<f64> = self.lines.iter().map(|line| line.constant).collect();
        let scaling = Scaling { fill: centre.clone(), centre, spread, soft_clip: false };
        (self.lines.len() == self.scaling.centre.len()).then_some(scaling)
    }

    /// An input whose lines only scale has that done by its scaling, so that its weights can stay.
    fn simplified(mut self) -> Self {
        if let Some(lines) = self.as_scaling() {
            for (at, (&gain, constant)) in lines.spread.iter().zip(&lines.centre).enumerate() {
                self.scaling.spread[at] /= gain;
                self.scaling.centre[at] -= constant * self.scaling.spread[at];
                self.lines[at] = Line::of(at);
            }
        }
        self
    }

    fn checked(self) -> Result<Self, Error> {
        let factors = self
            .lines
            .iter()
            .flat_map(|line| line.terms.iter().map(|term| term.1).chain([line.constant]));
        if self.lines.is_empty() {
            Err(Error::Unsized)
        } else if factors.chain(self.scaling.fill.iter().copied()).all(|own| own.abs() < MAX_VALUE)
        {
            Ok(self)
        } else {
            Err(Error::Kind("processSettings".into(), "finite"))
        }
    }
}

/// A range that is not known, or not finite, is that of any number.
fn ranges(fields: &Value, size: usize) -> Result<Vec<[f64; 2]>, Error> {
    if size > MAX_FEATURES {
        return Err(Error::Kind("size".into(), "at most 100,000"));
    }
    let (min, max) = (-MAX_VALUE, MAX_VALUE);
    let given = fields.numbers("range").ok().filter(|own| own.len() == 2 * size);
    let range = |row: usize| given.map(|own| [own[row], own[size + row]]);
    let is_sound = |&[low, high]: &[f64; 2]| min <= low && low <= high && high <= max;
    Ok((0..size).map(|row| range(row).filter(is_sound).unwrap_or([min, max])).collect())
}

/// Those that change anything. Releases before 2007 have none.
fn steps(fields: &Value) -> Result<Vec<Step<'_>>, Error> {
    let mut steps = Vec::new();
    for (at, name) in fields.list("processFcns").unwrap_or(&[]).iter().enumerate() {
        let Value::Text(name) = name else {
            return Err(Error::Kind("processFcns".into(), "names"));
        };
        let settings = fields.item("processSettings", at).map_err(|_| Error::Unsized)?;
        // An LVQ network's outputs list a step that only remembers the classes' shares.
        if !settings.flag("no_change").unwrap_or(false) && name != "lvqoutputs" {
            steps.push((name.as_str(), settings));
        }
    }
    if steps.len() > 20 {
        Err(Error::Kind("processFcns".into(), "at most 20 names"))
    } else {
        Ok(steps)
    }
}

/// For each of so many rows, the [from, gain, to] with which x becomes (x − from)·gain + to.
fn maps((name, settings): Step, rows: usize) -> Result<Vec<[f64; 3]>, Error> {
    let each = |field: &str| match settings.numbers(field)? {
        own if own.len() == rows => Ok(own),
        _ => Err(Error::Kind(field.into(), "a number for each row")),
    };
    let is_usable = |gain: &f64| gain.is_finite() && *gain != 0.0;
    match name {
        "mapminmax" => {
            let (low, high) = (settings.number("ymin")?, settings.number("ymax")?);
            let map = |(&min, max): (&f64, &f64)| {
                let gain = Some((high - low) / (max - min)).filter(is_usable);
                gain.map_or([0.0, 1.0, 0.0], |gain| [min, gain, low])
            };
            Ok(each("xmin")?.iter().zip(each("xmax")?).map(map).collect())
        }
        "mapstd" => {
            let (mean, deviation) = (settings.number("ymean")?, settings.number("ystd")?);
            let gains = each("gain").map(<[f64]>::to_vec).or_else(|_| {
                each("xstd").map(|all| all.iter().map(|own| deviation / own).collect())
            })?;
            let map = |(&from, gain)| [from, Some(gain).filter(is_usable).unwrap_or(1.0), mean];
            Ok(each("xoffset").or_else(|_| each("xmean"))?.iter().zip(gains).map(map).collect())
        }
        _ => Err(Error::Lacking("processing function", name.into())),
    }
}

/// The places, counted from 0, in a list of rows out of so many.
fn places(settings: &Value, field: &str, rows: usize) -> Result<Vec<usize>, Error> {
    let given = settings.counts(field)?;
    if given.is_sorted_by(|a, b| a < b) && given.iter().all(|row| (1..=rows).contains(row)) {
        return Ok(given.into_iter().map(|row| row - 1).collect());
    }
    Err(Error::Kind(field.into(), "rows in rising order"))
}

fn kept((name, settings): Step, rows: usize) -> Result<Vec<usize>, Error> {
    places(settings, if name == "removerows" { "keep_ind" } else { "keep" }, rows)
}

fn restore_constants(step @ (_, settings): Step, lines: Vec<Line>) -> Result<Vec<Line>, Error> {
    let constants = settings.numbers("constants").or_else(|_| settings.numbers("value"))?;
    let mut all: Vec<Line> =
        constants.iter().map(|&constant| Line { constant, ..Line::default() }).collect();
    let kept = kept(step, all.len() + lines.len())?;
    if kept.len() != lines.len() || all.len() + lines.len() > MAX_FEATURES {
        return Err(Error::Kind("keep".into(), "a row for each output"));
    }
    kept.into_iter().zip(lines).for_each(|(row, line)| all.insert(row, line));
    Ok(all)
}

/// Puts, after each row that had gaps in training, one that is 1 where its value is known.
fn fix_unknowns(
    settings: &Value,
    lines: Vec<Line>,
    scaling: &mut Scaling,
    marks_gaps: &mut [bool],
) -> Result<Vec<Line>, Error> {
    let (unknown, mut all) = (places(settings, "unknown", lines.len())?, Vec::new());
    let means = settings.numbers("xmeans")?;
    for (row, line) in lines.into_iter().enumerate() {
        let mut known = None;
        if unknown.binary_search(&row).is_ok() {
            let (&[(place, factor)], Some(&mean)) = (&line.terms[..], means.get(row)) else {
                return Err(Error::Unsuited("fixunknowns after a step that mixes rows"));
            };
            // The mean is of what the steps before have made of the row.
            let scaled = if mean.is_finite() { (mean - line.constant) / factor } else { 0.0 };
            scaling.fill[place] = scaled * scaling.spread[place] + scaling.centre[place];
            marks_gaps[place / 2] = true;
            known = Some(Line::of(place | 1).moved(1.0, -1.0, 0.0));
        }
        all.extend([line].into_iter().chain(known));
    }
    Ok(all)
}
