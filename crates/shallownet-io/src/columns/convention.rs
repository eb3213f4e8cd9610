//! Settles what one cell cannot: the decimal mark, and whether the day or the month comes first.

use super::survey::Extent;
use crate::cell::number;
use crate::{DateOrder, Decimal};

/// One of two rival ways to write something.
pub trait Convention: Copy + PartialEq {
    const BOTH: [Self; 2];

    fn index(self) -> usize {
        usize::from(self != Self::BOTH[0])
    }
}

impl Convention for Decimal {
    const BOTH: [Self; 2] = [Self::Point, Self::Comma];
}

impl Convention for DateOrder {
    const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];
}

/// The cells that are valid under just one convention, and those that differ under the two.
#[derive(Clone)]
pub struct Evidence<C> {
    votes: [usize; 2],
    /// By the convention that takes the cell at face value.
    doubts: [usize; 2],
    pub first_doubt: Option<Doubt<C>>,
}

#[derive(Clone)]
pub struct Doubt<C> {
    pub face_value: C,
    pub row: usize,
    pub cell: String,
}

impl<C> Default for Evidence<C> {
    fn default() -> Self {
        Self { votes: [0; 2], doubts: [0; 2], first_doubt: None }
    }
}

impl<C: Convention> Evidence<C> {
    #[inline]
    pub fn vote(&mut self, convention: C) {
        self.votes[convention.index()] += 1;
    }

    #[inline]
    pub fn doubt<'a>(&mut self, face_value: C, row: usize, cell: impl FnOnce() -> &'a str) {
        self.doubts[face_value.index()] += 1;
        if self.first_doubt.is_none() {
            std::hint::cold_path();
            self.first_doubt = Some(Doubt { face_value, row, cell: cell().to_owned() });
        }
    }

    pub fn votes(&self, convention: C) -> usize {
        self.votes[convention.index()]
    }

    /// How many doubtful cells `convention` does not take at face value.
    pub fn overruled_by(&self, convention: C) -> usize {
        self.doubts[1 - convention.index()]
    }

    /// The votes of several columns together.
    pub fn pooled<'a>(columns: impl Iterator<Item = &'a Self>) -> Self
    where
        C: 'a,
    {
        let add = |[a, b]: [usize; 2], column: &Self| [a + column.votes[0], b + column.votes[1]];
        Self { votes: columns.fold([0; 2], add), ..Self::default() }
    }

    /// The convention with far more votes than its rival.
    pub fn verdict(&self) -> Option<C> {
        C::BOTH.into_iter().find(|one| self.votes[one.index()] > 4 * self.votes[1 - one.index()])
    }
}

/// What settled a convention.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Given,
    File,
    Training,
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Self::Given => "as told",
            Self::File => "as the rest of the file shows",
            Self::Training => "going by the training table",
        }
    }
}

/// What a model recalls of one column's numbers.
pub struct Training {
    pub mark: Option<Decimal>,
    pub range: Option<Extent>,
}

impl Training {
    /// The mark of the training table, unless the cell's size shows that this file has the other.
    fn settle(&self, doubt: &Doubt<Decimal>, semicolons: bool) -> Option<Decimal> {
        let rival = Decimal::BOTH[1 - doubt.face_value.index()];
        let by_size = || {
            let (range, size) = (self.range?, number::parse(&doubt.cell)?.value.abs());
            let fits = |size| (range.smallest() / 10.0..=range.largest() * 10.0).contains(&size);
            (fits(size) != fits(1000.0 * size)).then_some(if fits(size) {
                doubt.face_value
            } else {
                rival
            })
        };
        // A file with semicolons seldom groups thousands with commas, whatever training's did.
        let recalled = self.mark.filter(|&mark| !semicolons || mark == Decimal::Comma);
        self.mark.filter(|&mark| mark == doubt.face_value).or_else(by_size).or(recalled)
    }
}

/// A column's decimal mark: from its own cells, else from the whole file's, else from training.
pub fn settle_decimal(
    column: &Evidence<Decimal>,
    file: &Evidence<Decimal>,
    semicolons: bool,
    training: Training,
) -> Option<(Decimal, Reason)> {
    let Some(doubt) = &column.first_doubt else {
        return Some((column.verdict().unwrap_or(Decimal::Point), Reason::File));
    };
    // One mistyped cell must not multiply a whole column by a thousand.
    let is_backed = |&decimal: &Decimal| 20 * file.votes(decimal) >= column.overruled_by(decimal);
    // Semicolons go with decimal commas often enough that a point proves nothing.
    let is_ordinary = doubt.face_value == Decimal::Point
        && column.overruled_by(Decimal::Point) + file.votes(Decimal::Comma) == 0
        && !semicolons;
    let shown = column.verdict().filter(is_backed).or(file.verdict().filter(is_backed));
    (shown.map(|mark| (mark, Reason::File)))
        .or_else(|| training.settle(doubt, semicolons).map(|mark| (mark, Reason::Training)))
        .or(is_ordinary.then_some((Decimal::Point, Reason::File)))
}

/// A column's order of day and month: from its own cells, else from the whole file's, else from
/// training, unless its own cells contradict one another.
pub fn settle_date_order(
    column: &Evidence<DateOrder>,
    file: &Evidence<DateOrder>,
    trained: Option<DateOrder>,
) -> Option<(DateOrder, Reason)> {
    let sole = |evidence: &Evidence<DateOrder>| match evidence.votes {
        [(1..), 0] => Some((DateOrder::DayFirst, Reason::File)),
        [0, (1..)] => Some((DateOrder::MonthFirst, Reason::File)),
        _ => None,
    };
    let recalled = trained.filter(|_| column.votes == [0, 0]);
    sole(column).or(sole(file)).or(recalled.map(|order| (order, Reason::Training)))
}
