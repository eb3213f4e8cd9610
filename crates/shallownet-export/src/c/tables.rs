//! A header's constant tables, which stay in flash.

use crate::text::{Source, wrapped};

/// `pgm_read` reaches 64 kB, and the vectors and the program's own tables need some of that.
const MOST_ON_AVR: usize = 60_000;

#[derive(Default)]
pub struct Tables {
    name: String,
    code: Source,
    pub bytes: usize,
    /// As on an AVR, whose doubles are floats.
    avr_bytes: usize,
}

impl Tables {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Adds a table of a type that takes so many bytes, and gives its name.
    pub fn add(
        &mut self,
        about: &str,
        (kind, bytes): (&str, usize),
        table: &str,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> String {
        let (table, prefix) = (format!("{}_{table}", self.name), self.name.to_uppercase());
        self.code
            .paragraph(format!("/* {about} */\nstatic const {kind} {table}[] {prefix}_FLASH = {{"));
        for row in rows {
            self.bytes += bytes * row.len();
            self.avr_bytes += bytes.min(4) * row.len();
            self.code.line(format!("    {},", wrapped(row, ", ", "\n        ")));
        }
        self.code.line("};");
        table
    }

    /// The tables, after the macros that place and read them.
    pub fn define(&self, has_doubles: bool, code: &mut Source) {
        let prefix = self.name.to_uppercase();
        let doubles = if has_doubles { " && __SIZEOF_DOUBLE__ == 4" } else { "" };
        let reading = match self.avr_bytes > MOST_ON_AVR {
            true => "#error \"This model is too large for an AVR. Train one with fewer weights.\"",
            false => "#include <avr/pgmspace.h>",
        };
        code.paragraph(format!(
            "/* An AVR would copy plain constants into its RAM. */
#if defined(__AVR__){doubles}
{reading}
#define {prefix}_FLASH PROGMEM
#define {prefix}_READ(kind, place) pgm_read_##kind(place)
#else
#define {prefix}_FLASH
#define {prefix}_READ(kind, place) (*(place))
#endif"
        ));
        code.0 += &self.code.0;
    }
}
