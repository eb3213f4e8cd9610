//! Zstandard pages, where the library's own decoder, which is C, cannot be built.

use std::io::Read;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::bloom_filter::Sbbf;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;
use ruzstd::decoding::StreamingDecoder;

use super::chunks::Chunks;
use crate::limits::MAX_UNPACKED_BYTES;

/// A reader that takes such pages as they are stored, and unpacks them itself.
pub struct Unpacking<R> {
    pub reader: R,
    pub file: Chunks,
}

impl FileReader for Unpacking<SerializedFileReader<Chunks>> {
    fn metadata(&self) -> &ParquetMetaData {
        self.reader.metadata()
    }

    fn num_row_groups(&self) -> usize {
        self.reader.num_row_groups()
    }

    fn get_row_group(&self, at: usize) -> Result<Box<dyn RowGroupReader + '_>> {
        Ok(Box::new(Unpacking { reader: self.reader.get_row_group(at)?, file: self.file.clone() }))
    }

    fn get_row_iter(&self, projection: Option<Type>) -> Result<RowIter<'_>> {
        RowIter::from_file(projection, self)
    }
}

impl RowGroupReader for Unpacking<Box<dyn RowGroupReader + '_>> {
    fn metadata(&self) -> &RowGroupMetaData {
        self.reader.metadata()
    }

    fn num_columns(&self) -> usize {
        self.reader.num_columns()
    }

    fn get_column_page_reader(&self, at: usize) -> Result<Box<dyn PageReader>> {
        let column = self.metadata().column(at);
        if !matches!(column.compression(), Compression::ZSTD(_)) {
            return self.reader.get_column_page_reader(at);
        }
        let stored = column.clone().into_builder().set_compression(Compression::UNCOMPRESSED);
        let (file, rows) = (Arc::new(self.file.clone()), self.metadata().num_rows().try_into()?);
        Ok(Box::new(Pages(SerializedPageReader::new(file, &stored.build()?, rows, None)?)))
    }

    fn get_column_bloom_filter(&self, _: usize) -> Option<&Sbbf> {
        None
    }

    fn get_row_iter(&self, projection: Option<Type>) -> Result<RowIter<'_>> {
        RowIter::from_row_group(projection, self)
    }
}

struct Pages(SerializedPageReader<Chunks>);

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let mut page = self.0.get_next_page()?;
        // The second version's levels are never packed.
        let (bytes, levels) = match &mut page {
            Some(Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. }) => (buf, 0),
            Some(Page::DataPageV2 {
                buf,
                def_levels_byte_len: definition,
                rep_levels_byte_len: repetition,
                is_compressed: true,
                ..
            }) => (buf, definition.saturating_add(*repetition) as usize),
            _ => return Ok(page),
        };
        if levels < bytes.len() {
            let mut plain = bytes[..levels].to_vec();
            let decoder = StreamingDecoder::new(&bytes[levels..]);
            let decoder = decoder.map_err(|cause| ParquetError::General(cause.to_string()))?;
            decoder.take(MAX_UNPACKED_BYTES).read_to_end(&mut plain)?;
            *bytes = plain.into();
        }
        Ok(page)
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }
}
