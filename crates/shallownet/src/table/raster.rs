//! Rows that are pictures: which column holds which pixel.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, Setting, message};

/// The size of the picture that each row of a table is, and the columns of its pixels.
///
/// Columns named `r1c1`, `r1c2`, … (or from `r0c0`) that fill a rectangle make one by themselves.
///
/// ```
/// use shallownet::Table;
///
/// let table = Table::of_pictures(ndarray::Array3::<f64>::ones((4, 7, 5)).view())?;
/// let raster = table.raster().unwrap();
/// assert_eq!((table.rows(), raster.height(), raster.width()), (4, 7, 5));
/// assert_eq!(table.names()[5], "r2c1");
/// # Ok::<(), shallownet::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Raster {
    height: usize,
    width: usize,
    /// Row by row. It is empty if they are named for their places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    columns: Vec<String>,
}

#[derive(Deserialize)]
struct Unchecked {
    height: usize,
    width: usize,
    #[serde(default)]
    columns: Vec<String>,
}

impl TryFrom<Unchecked> for Raster {
    type Error = &'static str;

    fn try_from(Unchecked { height, width, columns }: Unchecked) -> Result<Self, Self::Error> {
        Self::new(height, width)
            .filter(|raster| [0, raster.pixels()].contains(&columns.len()))
            .map(|raster| Self { columns, ..raster })
            .ok_or("the pictures' size does not match their pixels")
    }
}

impl Raster {
    /// The most pixels in a picture.
    pub const MAX_PIXELS: usize = 128 * 128;

    /// With pixels named for their places, unless there are none or too many.
    pub fn new(height: usize, width: usize) -> Option<Self> {
        let fits = (1..=Self::MAX_PIXELS).contains(&height.checked_mul(width)?);
        fits.then_some(Self { height, width, columns: Vec::new() })
    }

    /// The one that these distinct names fill, if those like `r1c1` count from 1 or from 0.
    pub fn among<'a>(names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let number =
            |digits: &str| digits.parse().ok().filter(|own: &u16| own.to_string() == digits);
        let places = names.filter_map(|name| {
            let (row, column) = name.strip_prefix('r')?.split_once('c')?;
            Some([number(row)?, number(column)?].map(usize::from))
        });
        let places: Vec<[usize; 2]> = places.collect();
        let first = places.iter().flatten().copied().min()?.min(1);
        let along = |axis: usize| places.iter().map(|own| own[axis] + 1 - first).max();
        let raster = Self::new(along(0)?, along(1)?)?;
        let columns = if first == 0 { raster.names_from(0) } else { Vec::new() };
        (places.len() > 1 && raster.pixels() == places.len()).then_some(Self { columns, ..raster })
    }

    /// These columns, cut into rows of `width`.
    pub(crate) fn cut(columns: Vec<String>, width: usize) -> Result<Self, Error> {
        let (count, given) = (columns.len(), Setting::Width.is(width));
        if width == 0 || count == 0 || count % width != 0 {
            return Err(Error::Setting(message!(
                "{} does not cut {count} columns into whole rows; correct it, or leave out what is not a pixel with {}",
                given,
                Setting::Ignore
            )));
        }
        let raster = Self::new(count / width, width).ok_or_else(|| Self::too_large(count))?;
        Ok(if raster.names() == columns { raster } else { Self { columns, ..raster } })
    }

    pub(super) fn too_large(pixels: usize) -> Error {
        let limit = Self::MAX_PIXELS;
        Error::Setting(message!(
            "a picture must have from 1 to {limit} pixels, and these have {pixels}"
        ))
    }

    /// The number of rows of pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of pixels in each.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of pixels.
    pub fn pixels(&self) -> usize {
        self.height * self.width
    }

    /// Whether pictures of the two are equally high and wide.
    pub fn is_size_of(&self, other: &Self) -> bool {
        (self.height, self.width) == (other.height, other.width)
    }

    /// Each pixel's column, row by row.
    pub fn names(&self) -> Vec<String> {
        if self.columns.is_empty() { self.names_from(1) } else { self.columns.clone() }
    }

    fn names_from(&self, first: usize) -> Vec<String> {
        let name = |at: usize| format!("r{}c{}", at / self.width + first, at % self.width + first);
        (0..self.pixels()).map(name).collect()
    }

    /// For each pixel, its column's place among `names`, if it is there.
    pub fn places<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<Option<usize>> {
        let places: HashMap<&str, usize> = names.into_iter().zip(0..).collect();
        self.names().iter().map(|name| places.get(name.as_str()).copied()).collect()
    }
}

impl fmt::Display for Raster {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} wide and {} high", self.width, self.height)
    }
}

/// Which of a pixel's two sorted labels is drawn as ink: the later, unless that is plainly paper.
pub fn ink_of(labels: &[String]) -> usize {
    let is_paper = |label: &String| [".", "_", "·", "□", "white"].contains(&&*label.to_lowercase());
    usize::from(!labels.last().is_some_and(is_paper))
}
