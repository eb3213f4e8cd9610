//! Puts the percentages and the bare numbers of one column on one scale.

use super::survey::Extent;

/// Which of a column's numbers are divided by 100.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Hundredths {
    /// Those with a percent sign.
    pub signed: bool,
    /// Those with none.
    pub bare: bool,
}

impl Hundredths {
    /// For a column of percentages, the largest of which is the fraction `usual`. Its bare numbers,
    /// up to `bare`, are fractions as a spreadsheet stores them, unless they are too large for that.
    pub fn among_percentages(usual: f64, bare: f64) -> Self {
        Self { signed: true, bare: bare > 1.5 * usual && (bare > 1.0 || bare > 5.0 * usual) }
    }

    /// For a column of bare numbers that span `usual`. Its percentages, up to `signed`, are
    /// fractions, unless the column plainly counts in percent.
    pub fn among_bare(usual: Extent, signed: f64) -> Self {
        let fits_as_typed = signed <= 2.0 * usual.largest();
        let in_percent = usual.largest() > 5.0
            || fits_as_typed && (usual.largest() > 1.0 || signed / 100.0 < usual.smallest() / 2.0);
        Self { signed: !in_percent, bare: false }
    }
}
