//! Results go to stdout, as text or JSON; notes and errors go to stderr.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;
use shallownet::Message;
use shallownet::wording::printable;

use crate::spelling::{FLAGS, explained};
use crate::text::headed;

pub struct Console {
    pub json: bool,
    /// What the user typed.
    pub command: String,
    /// Every note so far. They are printed as they come, or else with the JSON object.
    notes: Vec<String>,
    /// Each further output's heading and path, to end the result with.
    written: Vec<(&'static str, String)>,
}

impl Console {
    pub fn new(json: bool, command: String) -> Self {
        Self { json, command, notes: Vec::new(), written: Vec::new() }
    }

    pub fn notes(&mut self, notes: impl IntoIterator<Item = impl Into<Message>>) {
        for note in notes {
            let note = FLAGS.spell(&note.into());
            if !self.json {
                complain("note", &note);
            }
            self.notes.push(note);
        }
    }

    pub fn all_notes(&self) -> &[String] {
        &self.notes
    }

    pub fn wrote(&mut self, heading: &'static str, path: String) {
        self.written.push((heading, path));
    }

    /// Prints `json` with the notes added, or else the lines of `text`.
    pub fn result(
        &mut self,
        json: impl Serialize,
        text: impl FnOnce() -> Vec<String>,
    ) -> Result<()> {
        if !self.json {
            let written = self.written.iter().map(|(heading, path)| headed(heading, path));
            return Ok(print_lines(text().into_iter().chain(written))?);
        }
        let mut object = serde_json::to_value(json)?;
        for (heading, path) in &self.written {
            object[heading.to_lowercase().replace(' ', "_")] = path.as_str().into();
        }
        object["notes"] = self.all_notes().into();
        Ok(writeln!(io::stdout(), "{}", json_text(&object))?)
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        // A guess about the file is often the cause of the error.
        self.notes.iter().filter(|_| self.json).for_each(|note| complain("note", note));
        complain("error", &explained(error));
    }
}

pub fn print_lines(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(stdout, "{}", printable(line.trim_end())))
}

/// JSON in which no control character stands raw. The format itself escapes only the first 32.
pub fn json_text(value: &Value) -> String {
    let text = value.to_string();
    if printable(&text) == text {
        return text;
    }
    let escape = |letter: char| match letter.to_string() {
        plain if printable(&plain) == plain => plain,
        _ => letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
    };
    text.chars().map(escape).collect()
}

fn complain(kind: &str, message: &str) {
    // A closed stderr is no reason to lose the result.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(message));
}
