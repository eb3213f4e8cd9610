//! `shallownet inspect`

use std::path::PathBuf;

use anyhow::Result;
use shallownet::{FileError, Memory};

use crate::console::Console;
use crate::reading::{ReadFlags, file_name, load_memory};
use crate::text;

#[derive(clap::Args)]
pub struct Inspect {
    /// A table, a model, a memory or a MAT-file; - is standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Inspect {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        let name = file_name(&self.file);
        if self.is_json() {
            if !matches!(Memory::load(&self.file), Err(FileError::NotAMemory)) {
                let memory = load_memory(&self.file)?;
                console.notes(memory.notes());
                return console.result(memory.description(), || text::memory(&memory));
            }
            let model = self.reading.model(&self.file)?;
            return console.result(model.description(), || text::model(&model, &name));
        }
        if self.file.is_file()
            && self.file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("mat"))
            && let Some(model) = self.reading.network(&self.file)?
        {
            return console.result(model.description(), || text::model(&model, &name));
        }
        let profile = self.reading.read(&self.file, console)?.profile();
        console.result(&profile, || text::profile(&profile, &name))
    }

    /// A model may have any name. A pipe cannot be looked into without using it up.
    fn is_json(&self) -> bool {
        use std::io::Read;
        let mut head = Vec::new();
        let read = self.file.is_file()
            && std::fs::File::open(&self.file)
                .and_then(|file| file.take(200).read_to_end(&mut head))
                .is_ok();
        let head = String::from_utf8_lossy(&head);
        read && (self.file.extension().is_some_and(|ending| ending == "json")
            || head.trim_start_matches('\u{feff}').trim_start().starts_with('{')
                && head.contains("\"shallownet-"))
    }
}
