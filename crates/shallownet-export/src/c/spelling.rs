//! C's numbers, strings and comments.

use std::fmt;

use crate::Precision;
use crate::text::{one_line, quoted};

/// C99 promises no longer string.
const LONGEST_STRING: usize = 4095;

/// `double` or `float`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Real(pub Precision);

impl Real {
    pub fn name(self) -> &'static str {
        if self.0 == Precision::F32 { "float" } else { "double" }
    }

    /// What ends its literals and the names of its functions.
    pub fn suffix(self) -> &'static str {
        if self.0 == Precision::F32 { "f" } else { "" }
    }

    pub fn bytes(self) -> usize {
        if self.0 == Precision::F32 { 4 } else { 8 }
    }

    pub fn literal(self, value: f64) -> String {
        match self.0 {
            Precision::F32 => format!("{:?}f", value as f32 + 0.0),
            _ => format!("{:?}", value + 0.0),
        }
    }

    /// What adds `value` to the expression before it.
    pub fn added(self, value: f64) -> String {
        match value {
            0.0 => String::new(),
            ..0.0 => format!(" - {}", self.literal(-value)),
            _ => format!(" + {}", self.literal(value)),
        }
    }

    /// An expression of the type `from`, as this type.
    pub fn cast(self, from: Self, expression: &str) -> String {
        match (self == from, expression.contains(' ')) {
            (true, _) => expression.to_owned(),
            (false, true) => format!("({self})({expression})"),
            (false, false) => format!("({self}){expression}"),
        }
    }
}

impl fmt::Display for Real {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A literal in plain ASCII.
pub fn string(text: &str) -> String {
    let byte = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let text = &text[..text.floor_char_boundary(LONGEST_STRING)];
    format!("\"{}\"", text.bytes().map(byte).collect::<String>())
}

/// Text that can neither open nor close a comment, nor hold a trigraph.
pub fn comment(text: &str) -> String {
    one_line(text).replace("*/", "*\\/").replace("/*", "/\\*").replace("??/", "??\\/")
}

pub fn quoted_comment(text: &str) -> String {
    comment(&quoted(text))
}
