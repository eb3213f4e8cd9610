//! The surveyed numbers of a long file, set aside so that they need be neither held nor parsed again.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use super::survey::Survey;

/// Every batch but the last, in a temporary file that has no name.
pub struct Spool {
    pub batch_rows: usize,
    file: Option<File>,
    /// For each column, how many batches it has there. It leaves off at its first word.
    batches: Vec<usize>,
}

impl Spool {
    pub fn new(batch_rows: usize, columns: usize) -> Self {
        Self { batch_rows, file: None, batches: vec![0; columns] }
    }

    /// Takes a batch from the surveys. If there is no room, they are left to a second pass.
    pub fn take(&mut self, surveys: &mut [Survey]) {
        if self.write(surveys).is_err() {
            surveys.iter_mut().for_each(|survey| survey.values = None);
            (self.file, self.batches) = (None, vec![0; surveys.len()]);
        }
    }

    fn write(&mut self, surveys: &mut [Survey]) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (survey, batches) in surveys.iter_mut().zip(&mut self.batches) {
            if let Some(values) = &mut survey.values {
                bytes.extend_from_slice(bytemuck::cast_slice(values));
                values.clear();
                *batches += 1;
            }
        }
        match &mut self.file {
            _ if bytes.is_empty() => Ok(()),
            Some(file) => file.write_all(&bytes),
            // Asking a browser for a temporary folder panics.
            None if cfg!(target_family = "wasm") => Err(io::ErrorKind::Unsupported.into()),
            none => none.insert(tempfile::tempfile()?).write_all(&bytes),
        }
    }

    /// One batch of each column, which is empty if it is not there. Batches are read in order.
    pub fn read(&mut self, batch: usize) -> io::Result<Vec<Vec<f64>>> {
        let mut columns = vec![Vec::new(); self.batches.len()];
        let Some(file) = &mut self.file else { return Ok(columns) };
        if batch == 0 {
            file.rewind()?;
        }
        for (values, _) in columns.iter_mut().zip(&self.batches).filter(|own| batch < *own.1) {
            values.resize(self.batch_rows, 0.0);
            file.read_exact(bytemuck::cast_slice_mut(values))?;
        }
        Ok(columns)
    }
}
