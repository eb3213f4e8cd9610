//! Borrowed rows of numbers, ready for a network.

use std::ops::Range;

use ndarray::ArrayView2;

use crate::kernels::{Isa, Real, copy, prefetch, prefetch_ends};
use crate::{Error, Layout, Precision};

/// A row-major matrix in either precision, read in place.
#[derive(Debug, Clone, Copy)]
pub struct Rows<'a> {
    pub(crate) values: Numbers<'a>,
    pub(crate) width: usize,
    /// If it is known that none is NaN, a magnitude that no number exceeds.
    pub(crate) magnitude: Option<f64>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Numbers<'a> {
    Single(&'a [f32]),
    Double(&'a [f64]),
    /// With the source's rows to show.
    Scaled(&'a Scaled<'a>, &'a [usize]),
}

/// Rows that are scaled as they are read. That is slower than a scaled copy, and takes no memory.
#[derive(Debug)]
pub struct Scaled<'a> {
    source: Rows<'a>,
    centre: &'a [f64],
    spread: &'a [f64],
}

impl<'a> Scaled<'a> {
    /// Each number x of `source` reads as (x − centre) / spread, by its column.
    pub fn new(source: Rows<'a>, centre: &'a [f64], spread: &'a [f64]) -> Result<Self, Error> {
        Error::check_size("centres", source.width, centre.len())?;
        Error::check_size("spreads", source.width, spread.len())?;
        let sound = centre.iter().all(|c| c.is_finite()) && spread.iter().all(|s| s.is_normal());
        if sound { Ok(Self { source, centre, spread }) } else { Err(Error::NotFinite("scales")) }
    }

    /// The given rows of the source, counted from 0.
    pub fn rows(&'a self, rows: &'a [usize]) -> Result<Rows<'a>, Error> {
        match rows.iter().find(|&&row| row >= self.source.len()) {
            Some(&index) => Err(Error::Index { what: "row", index }),
            None => Ok(Rows {
                values: Numbers::Scaled(self, rows),
                width: self.source.width,
                magnitude: None,
            }),
        }
    }

    // These stay out of line, so that reading plain rows is as brief as ever.
    #[inline(never)]
    fn get(&self, row: usize, column: usize) -> f64 {
        (self.source.get(row, column) - self.centre[column]) / self.spread[column]
    }

    #[inline(never)]
    fn convert<T: Real>(&self, row: usize, to: &mut [T]) {
        fn scale<F: Real, T: Real>(from: &[F], own: &Scaled, to: &mut [T]) {
            let cells = from.iter().zip(own.centre).zip(own.spread);
            for (to, ((&from, centre), spread)) in to.iter_mut().zip(cells) {
                *to = T::of((from.into() - centre) / spread);
            }
        }
        let first = row * self.source.width;
        match self.source.values {
            Numbers::Single(values) => scale(&values[first..], self, to),
            Numbers::Double(values) => scale(&values[first..], self, to),
            Numbers::Scaled(..) => {
                let columns = to.iter_mut().zip(0..self.source.width);
                columns.for_each(|(to, column)| *to = T::of(self.get(row, column)));
            }
        }
    }
}

impl<'a> Rows<'a> {
    /// Rows of `width` numbers, one after another.
    pub fn new(values: &'a [f64], width: usize) -> Result<Self, Error> {
        Self::checked(Numbers::Double(values), values.len(), width)
    }

    /// As [`Rows::new`], in single precision.
    pub fn single(values: &'a [f32], width: usize) -> Result<Self, Error> {
        Self::checked(Numbers::Single(values), values.len(), width)
    }

    /// The rows of an array, or `None` if it is not in standard layout or has no columns.
    pub fn of_array(array: ArrayView2<'a, f64>) -> Option<Self> {
        Self::new(array.to_slice()?, array.ncols()).ok()
    }

    fn checked(values: Numbers<'a>, len: usize, width: usize) -> Result<Self, Error> {
        if width == 0 {
            return Err(Error::EmptyLayout);
        }
        Error::check_size("numbers", len.next_multiple_of(width), len)?;
        Ok(Self { values, width, magnitude: None })
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match self.values {
            Numbers::Single(values) => values.len() / self.width,
            Numbers::Double(values) => values.len() / self.width,
            Numbers::Scaled(_, rows) => rows.len(),
        }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How the numbers are held.
    pub fn precision(&self) -> Precision {
        if matches!(self.values, Numbers::Single(_)) {
            Precision::Single
        } else {
            Precision::Double
        }
    }

    /// One number, by row and column from 0.
    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> f64 {
        match self.values {
            Numbers::Single(values) => values[row * self.width + column].into(),
            Numbers::Double(values) => values[row * self.width + column],
            Numbers::Scaled(scaled, rows) => scaled.get(rows[row], column),
        }
    }

    /// Copies one row into `to`.
    #[inline]
    pub fn read(&self, row: usize, to: &mut [f64]) {
        self.convert(row, to);
    }

    /// The rows in `range`.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let span = range.start * self.width..range.end * self.width;
        let values = match self.values {
            Numbers::Single(values) => Numbers::Single(&values[span]),
            Numbers::Double(values) => Numbers::Double(&values[span]),
            Numbers::Scaled(scaled, rows) => Numbers::Scaled(scaled, &rows[range]),
        };
        Self { values, ..*self }
    }

    /// Whether no number is infinite or NaN.
    pub fn all_finite(&self) -> bool {
        match self.values {
            Numbers::Scaled(scaled, _) => scaled.source.all_finite(),
            _ => self.all_within(f64::MAX),
        }
    }

    /// Whether no number is NaN, or further from zero than `bound`.
    pub fn all_within(&self, bound: f64) -> bool {
        self.magnitude.is_some_and(|own| own <= bound) || self.greatest_magnitude() <= bound
    }

    /// The same rows, knowing their magnitude, so that no later check reads them.
    pub(crate) fn measured(self) -> Self {
        if self.magnitude.is_some() || matches!(self.values, Numbers::Scaled(..)) {
            return self;
        }
        Self { magnitude: Some(self.greatest_magnitude()).filter(|own| !own.is_nan()), ..self }
    }

    /// NaN if any number is.
    fn greatest_magnitude(&self) -> f64 {
        // Without its sign, a number's bits rise with it, and NaN's are the highest of all.
        macro_rules! greatest {
            ($values:expr, $real:ty, $bits:ty) => {{
                let mut most: $bits = 0;
                for value in $values {
                    most = most.max(value.abs().to_bits() as $bits);
                }
                <$real>::from_bits(most as _)
            }};
        }
        Isa::best().widened(
            #[inline(always)]
            || match self.values {
                Numbers::Single(values) => greatest!(values, f32, i32).into(),
                Numbers::Double(values) => greatest!(values, f64, i64),
                Numbers::Scaled(..) => {
                    let cells = (0..self.len() * self.width)
                        .map(|at| self.get(at / self.width, at % self.width));
                    greatest!(cells, f64, i64)
                }
            },
        )
    }

    #[inline(always)]
    pub(crate) fn convert<T: Real>(&self, row: usize, to: &mut [T]) {
        let span = row * self.width..(row + 1) * self.width;
        match self.values {
            Numbers::Single(values) => copy(&values[span], to),
            Numbers::Double(values) => copy(&values[span], to),
            Numbers::Scaled(scaled, rows) => scaled.convert(rows[row], to),
        }
    }

    /// Copies all rows into `to`, `stride` apart.
    #[inline(always)]
    pub(crate) fn convert_all<T: Real>(&self, to: &mut [T], stride: usize) {
        match self.values {
            Numbers::Single(values) if stride == self.width => copy(values, to),
            Numbers::Double(values) if stride == self.width => copy(values, to),
            _ => {
                for row in 0..self.len() {
                    self.convert(row, &mut to[row * stride..]);
                }
            }
        }
    }

    /// Starts to fetch both ends of each row. That is all of a short one.
    #[inline(always)]
    pub(crate) fn prefetch_ends(&self, rows: &[u32]) {
        match self.values {
            Numbers::Single(values) => prefetch_ends(values, self.width, rows),
            Numbers::Double(values) => prefetch_ends(values, self.width, rows),
            Numbers::Scaled(..) => {}
        }
    }
}

/// Some rows of a matrix, in any order.
#[derive(Clone, Copy)]
pub(crate) struct Picks<'a> {
    pub from: Rows<'a>,
    pub rows: &'a [u32],
}

impl Picks<'_> {
    /// Copies some columns of each row into `to`, `stride` apart.
    #[inline(always)]
    pub(crate) fn copy<T: Real>(self, columns: Range<usize>, to: &mut [T], stride: usize) {
        let starts = self.rows.iter().map(|&row| row as usize * self.from.width + columns.start);
        match self.from.values {
            Numbers::Single(values) => {
                for (at, start) in starts.enumerate() {
                    copy(&values[start..][..columns.len()], &mut to[at * stride..]);
                }
            }
            Numbers::Double(values) => {
                for (at, start) in starts.enumerate() {
                    copy(&values[start..][..columns.len()], &mut to[at * stride..]);
                }
            }
            Numbers::Scaled(..) => {
                for (&row, to) in self.rows.iter().zip(to.chunks_mut(stride)) {
                    let cells = columns.clone().map(|column| self.from.get(row as usize, column));
                    to.iter_mut().zip(cells).for_each(|(to, cell)| *to = T::of(cell));
                }
            }
        }
    }

    /// Starts to fetch some columns of the pick at `index`.
    #[inline]
    pub(crate) fn prefetch(self, index: usize, columns: Range<usize>) {
        let first = self.rows[index] as usize * self.from.width;
        match self.from.values {
            Numbers::Single(values) => prefetch(&values[first..][columns], usize::MAX),
            Numbers::Double(values) => prefetch(&values[first..][columns], usize::MAX),
            Numbers::Scaled(..) => {}
        }
    }
}

/// What a network should give for each row.
#[derive(Debug, Clone, Copy)]
pub enum Targets<'a> {
    /// A number for each output.
    Values(Rows<'a>),
    /// The index of the output that should be 1, the others being 0.
    Classes(&'a [u32]),
    /// A number for each output, and a factor for its part of the loss. A factor of 0 leaves the
    /// target out of the mean altogether, which is how an unknown one is given.
    Weighted {
        /// Finite, even where they are left out.
        values: Rows<'a>,
        /// In the same shape.
        weights: Rows<'a>,
    },
}

impl Targets<'_> {
    /// The target of one output in one row.
    #[inline(always)]
    pub fn get(&self, row: usize, output: usize) -> f64 {
        match self {
            Self::Values(values) | Self::Weighted { values, .. } => values.get(row, output),
            Self::Classes(classes) => f64::from(classes[row] as usize == output),
        }
    }

    #[inline]
    pub(crate) fn weight(&self, row: usize, output: usize) -> f64 {
        if let Self::Weighted { weights, .. } = self { weights.get(row, output) } else { 1.0 }
    }
}

/// Rows to train or validate on.
#[derive(Debug, Clone, Copy)]
pub struct Dataset<'a> {
    /// One row per example.
    pub inputs: Rows<'a>,
    /// What each row should give.
    pub targets: Targets<'a>,
    /// How much each row counts; 1 if absent.
    pub row_weights: Option<&'a [f64]>,
}

impl<'a> Dataset<'a> {
    /// Rows that all count alike, with a number for each output.
    pub fn new(inputs: Rows<'a>, targets: Rows<'a>) -> Self {
        Self { inputs, targets: Targets::Values(targets), row_weights: None }
    }

    pub(crate) fn len(&self) -> usize {
        self.inputs.len()
    }

    #[inline]
    pub(crate) fn weight(&self, row: usize) -> f64 {
        self.row_weights.map_or(1.0, |weights| weights[row])
    }

    /// Starts to fetch rows that will soon be read.
    pub(crate) fn prefetch(&self, rows: &[u32]) {
        self.inputs.prefetch_ends(rows);
        match self.targets {
            Targets::Classes(classes) => prefetch_ends(classes, 1, rows),
            Targets::Values(values) | Targets::Weighted { values, .. } => {
                values.prefetch_ends(rows)
            }
        }
    }

    pub(crate) fn total_weight(&self) -> f64 {
        self.weight_of(0..self.len())
    }

    /// The rows' summed weight, each row counting by the share of its targets that is not left out.
    pub(crate) fn weight_of(&self, rows: Range<usize>) -> f64 {
        if let Targets::Weighted { weights, .. } = self.targets {
            let known = |row| (0..weights.width).filter(|&i| weights.get(row, i) > 0.0).count();
            let sum: f64 = rows.map(|row| self.weight(row) * known(row) as f64).sum();
            return sum / weights.width as f64;
        }
        self.row_weights.map_or(rows.len() as f64, |weights| weights[rows].iter().sum())
    }

    pub(crate) fn check(&self, layout: &Layout) -> Result<(), Error> {
        Error::check_size("inputs", layout.inputs, self.inputs.width)?;
        match self.targets {
            Targets::Values(values) | Targets::Weighted { values, .. } => {
                Error::check_size("targets in a row", layout.outputs(), values.width)?;
                Error::check_size("rows of targets", self.len(), values.len())?;
                if !values.all_finite() {
                    return Err(Error::NotFinite("targets"));
                }
            }
            Targets::Classes(classes) => {
                Error::check_size("rows of targets", self.len(), classes.len())?;
                if let Some(&class) = classes.iter().find(|&&c| c as usize >= layout.outputs()) {
                    return Err(Error::Index { what: "output for class", index: class as usize });
                }
            }
        }
        if let Targets::Weighted { weights, .. } = self.targets {
            Error::check_size("target weights in a row", layout.outputs(), weights.width)?;
            Error::check_size("rows of target weights", self.len(), weights.len())?;
            for cell in 0..weights.len() * weights.width {
                let weight = weights.get(cell / weights.width, cell % weights.width);
                crate::error::Range::NotNegative.check("a target's weight", weight)?;
            }
        }
        if let Some(weights) = self.row_weights {
            Error::check_size("row weights", self.len(), weights.len())?;
            let check = |&weight| crate::error::Range::NotNegative.check("a row's weight", weight);
            weights.iter().try_for_each(check)?;
        }
        if !self.inputs.all_finite() {
            return Err(Error::NotFinite("inputs"));
        }
        if self.total_weight() > 0.0 { Ok(()) } else { Err(Error::NoRows) }
    }
}
