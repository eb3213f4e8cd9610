//! Settles what one cell cannot: the decimal mark, and whether the day or the month comes first.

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

/// A column's decimal mark, from its own cells and else from the whole file's.
pub fn settle_decimal(
    column: &Evidence<Decimal>,
    file: &Evidence<Decimal>,
    semicolons: bool,
) -> Option<Decimal> {
    let Some(doubt) = &column.first_doubt else {
        return Some(column.verdict().unwrap_or(Decimal::Point));
    };
    // One mistyped cell must not multiply a whole column by a thousand.
    let is_backed = |&decimal: &Decimal| 20 * file.votes(decimal) >= column.overruled_by(decimal);
    // Semicolons go with decimal commas often enough that a point proves nothing.
    let is_ordinary = doubt.face_value == Decimal::Point
        && column.overruled_by(Decimal::Point) + file.votes(Decimal::Comma) == 0
        && !semicolons;
    (column.verdict().filter(is_backed))
        .or(file.verdict().filter(is_backed))
        .or(is_ordinary.then_some(Decimal::Point))
}

/// A column's order of day and month, from its own cells and else from the whole file's.
pub fn settle_date_order(
    column: &Evidence<DateOrder>,
    file: &Evidence<DateOrder>,
) -> Option<DateOrder> {
    let sole = |evidence: &Evidence<DateOrder>| match evidence.votes {
        [(1..), 0] => Some(DateOrder::DayFirst),
        [0, (1..)] => Some(DateOrder::MonthFirst),
        _ => None,
    };
    sole(column).or(sole(file)).or(column.first_doubt.is_none().then_some(DateOrder::DayFirst))
}
