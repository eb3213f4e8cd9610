//! What can go wrong in fitting or using a model.

use crate::Setting::{Folds, Ignore, Rate, Targets, Task};
use crate::limits::{MAX_CATEGORIES, MAX_CLASSES};
use crate::wording::quoted;
use crate::{Divergence, Message, Setting, TableError, explained_error};

explained_error! {
    /// Why a model cannot be fitted or used. Rows are counted from 1.
    #[derive(Debug)]
    pub enum Error {
        Unused { setting: Setting, chosen: Message, cure: Message }
            => "{} does not apply to {}; {}", *setting, chosen.clone(), cure.clone();
        Validation(error: Box<Error>) => "in the validation table, {}", error.message();
        Setting(message: Message) => "{}", message.clone();
        TwoRoles { column: String, first: Setting, second: Setting }
            => "column {column:?} is given as both {} and {}; choose one", *first, *second;
        TooFewRows(rows: usize)
            => "{}; add rows or choose another {}",
            if *rows == 0 { "no row has a target" } else { "only one row has a target, and this model needs at least two" },
            Targets;
        NoInputs(why: Message) => "no column is left to learn from{}", why.clone();
        OneClass { column: String, class: String }
            => "column {column:?} holds only the class {class:?}; add rows of another class or choose \
                another {}", Targets;
        ConstantTarget { column: String, value: f64 }
            => "column {column:?} is {value} in every row, so there is nothing to learn; choose \
                another {}", Targets;
        TooManyClasses { column: String, count: usize }
            => "column {column:?} has {count} different values, and at most {MAX_CLASSES} classes are \
                allowed; use {} for a quantity, or choose another {}", Task.is("regress"), Targets;
        TooManyCategories { column: String, count: usize }
            => "column {column:?} has {count} different values, and at most {MAX_CATEGORIES} \
                categories are allowed; merge the rare ones or leave it out with {}", Ignore;
        BadTarget { column: String, reason: Message }
            => "column {column:?} cannot be a target, because {}", reason.clone();
        Cell { row: usize, column: String, cell: String, problem: Message }
            => "row {row}, column {column:?}: {cell} {}", problem.clone();
        WrongKind { column: String, expected: &'static str }
            => "the model takes {expected} in column {column:?}, which holds something else; check the column";
        NumbersForDates { column: String }
            => "the model takes dates in column {column:?}, which holds numbers; convert them to \
                dates, since a number does not say which day it counts from";
        MissingColumns { columns: Vec<String>, hint: String }
            => "the model needs {} {}, which the table lacks; {hint}",
            if columns.len() == 1 { "a column" } else { "the columns" }, quoted(columns);
        TooLarge { what: &'static str, size: usize, limit: usize }
            => "the table would become {size} {what}, and the limit is {limit}; leave out columns with \
                {}", Ignore;
        Diverged(run: Box<Divergence>)
            => "training diverged by epoch {}; use a smaller {}, or scale the data",
            run.epoch().to_string(), Rate;
        Blueprint(problem: String) => "{problem}";
        NoIntervals
            => "this model has no intervals; they need a numeric target, and rows held out in training \
                ({})", Folds;
        IntervalRows { level: f64, needed: usize, rows: usize }
            => "an interval of {level} needs at least {needed} held-out rows, and training had {rows}; \
                ask for a lower level";
    }
    wraps {
        Table(TableError) => "";
        Network(shallownet_core::Error) => "";
        Separate(shallownet_exact::SeparateError) => "";
        Logic(shallownet_exact::logic::LogicError) => "";
        Memory(shallownet_core::memory::MemoryError) => "";
    }
}

impl Error {
    /// The setting that mends a fault which the engine tells of in words of its own.
    pub fn unnamed_setting(&self) -> Option<Setting> {
        use shallownet_core::Error as Engine;
        let Self::Network(fault) = self else { return None };
        match fault {
            Engine::EmptyLayout | Engine::TooLarge { .. } | Engine::MatrixTooLarge { .. } => {
                Some(Setting::Hidden)
            }
            Engine::Setting { name, .. } => {
                let last = name.rsplit(' ').next();
                Setting::ALL.iter().copied().find(|own| Some(own.name()) == last)
            }
            _ => None,
        }
    }
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self::Setting(message)
    }
}

pub(crate) fn check_size(what: &'static str, expected: usize, found: usize) -> Result<(), Error> {
    if found == expected {
        return Ok(());
    }
    Err(shallownet_core::Error::Size { what, expected, found }.into())
}
