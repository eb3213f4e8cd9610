//! A borrowed matrix of numbers, in either precision.

use std::ops::Range;

use ndarray::ArrayView2;

use crate::kernels::{Isa, Real, copy, prefetch, prefetch_beyond, prefetch_ends, scale};
use crate::{Error, Precision};

/// A row-major matrix in either precision, read in place.
#[derive(Debug, Clone, Copy)]
pub struct Rows<'a> {
    pub(crate) values: Numbers<'a>,
    pub(super) width: usize,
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

    // This stays out of line, so that reading plain rows is as brief as ever.
    #[inline(never)]
    fn get(&self, row: usize, column: usize) -> f64 {
        (self.source.get(row, column) - self.centre[column]) / self.spread[column]
    }

    #[inline(always)]
    pub(super) fn convert<T: Real>(&self, row: usize, columns: Range<usize>, to: &mut [T]) {
        let first = row * self.source.width;
        let (centres, spreads) = (&self.centre[columns.clone()], &self.spread[columns.clone()]);
        match self.source.values {
            Numbers::Single(values) => scale(&values[first..][columns], centres, spreads, to),
            Numbers::Double(values) => scale(&values[first..][columns], centres, spreads, to),
            Numbers::Scaled(..) => {
                to.iter_mut().zip(columns).for_each(|(to, at)| *to = T::of(self.get(row, at)));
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

    /// The memory that holds the numbers, unless they are worked out as they are read.
    pub fn as_bytes(&self) -> Option<&'a [u8]> {
        match self.values {
            Numbers::Single(values) => Some(bytemuck::cast_slice(values)),
            Numbers::Double(values) => Some(bytemuck::cast_slice(values)),
            Numbers::Scaled(..) => None,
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

    /// Copies one row into `to`. It is quickest when rows are read in order.
    #[inline(always)]
    pub fn read(&self, row: usize, to: &mut [f64]) {
        self.prefetch_beyond(row);
        self.convert(row, to);
    }

    /// Copies all rows into `to`.
    #[inline(always)]
    pub fn read_all(&self, to: &mut [f64]) {
        self.convert_all(to, self.width);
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
            Numbers::Scaled(scaled, rows) => scaled.convert(rows[row], 0..self.width, to),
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
                    self.prefetch_beyond(row);
                    self.convert(row, &mut to[row * stride..]);
                }
            }
        }
    }

    /// Starts to fetch some columns of a row, up to so many bytes.
    #[inline(always)]
    pub(crate) fn prefetch(&self, row: usize, columns: Range<usize>, most_bytes: usize) {
        let (start, end) = (columns.start, columns.end);
        match self.stored(row) {
            Numbers::Single(line) => prefetch(&line[start..end], most_bytes),
            Numbers::Double(line) => prefetch(&line[start..end], most_bytes),
            Numbers::Scaled(..) => {}
        }
    }

    /// Starts to fetch what a scan in order will come to, some rows after this one.
    #[inline(always)]
    fn prefetch_beyond(&self, row: usize) {
        match self.stored(row) {
            Numbers::Single(line) => prefetch_beyond(line),
            Numbers::Double(line) => prefetch_beyond(line),
            Numbers::Scaled(..) => {}
        }
    }

    /// A row as it lies in memory.
    #[inline(always)]
    fn stored(&self, row: usize) -> Numbers<'a> {
        let (values, row) = match self.values {
            Numbers::Scaled(scaled, rows) => (scaled.source.values, rows[row]),
            plain => (plain, row),
        };
        match values {
            Numbers::Single(values) => Numbers::Single(&values[row * self.width..][..self.width]),
            Numbers::Double(values) => Numbers::Double(&values[row * self.width..][..self.width]),
            scaled => scaled,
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
