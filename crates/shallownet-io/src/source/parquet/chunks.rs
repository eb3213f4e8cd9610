//! One input as the many readers that Parquet's columns need, each with its own place.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::source::Input;

#[derive(Clone)]
pub struct Chunks {
    input: Arc<Mutex<Input>>,
    length: u64,
    place: u64,
}

impl Chunks {
    pub fn new(mut input: Input) -> io::Result<Self> {
        let length = input.seek(SeekFrom::End(0))?;
        Ok(Self { input: Arc::new(Mutex::new(input)), length, place: 0 })
    }
}

impl Read for Chunks {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut input = self.input.lock().unwrap_or_else(PoisonError::into_inner);
        input.seek(SeekFrom::Start(self.place))?;
        input.read(bytes).inspect(|&count| self.place += count as u64)
    }
}

impl Length for Chunks {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for Chunks {
    type T = BufReader<Self>;

    fn get_read(&self, place: u64) -> Result<Self::T> {
        Ok(BufReader::new(Self { place, ..self.clone() }))
    }

    fn get_bytes(&self, place: u64, count: usize) -> Result<bytes::Bytes> {
        if count as u64 > self.length.saturating_sub(place) {
            return Err(ParquetError::EOF("it is cut short".to_owned()));
        }
        let mut bytes = vec![0; count];
        Self { place, ..self.clone() }.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}
