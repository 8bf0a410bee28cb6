//! The index on disk: a mark, the value index, the summary, and a checksum.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use rowcall_kernels::{Mmap, map_file};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::ingest::Stamp;
use crate::joins::Inferred;
use crate::{NameIndex, TableProfile, ValueIndex, ValueIndexBuilder};

/// Change it with the layout, the folding, the hashing or what ingest concludes. An index with another is rebuilt.
pub(crate) const MAGIC: [u8; 8] = *b"rowcall6";

#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    pub catalog_hash: u64,
    /// Each table's shape, and when it was sampled.
    pub stamps: Vec<(u64, Stamp)>,
    pub tables: Vec<TableProfile>,
    pub names: NameIndex,
    pub inferred: Inferred,
}

pub(crate) struct IndexFile {
    file: File,
    map: Mmap,
    pub summary: Summary,
}

impl IndexFile {
    /// Gives the file that it wrote, even if another process has already put its own in that place.
    pub fn write(path: &Path, summary: &Summary, values: ValueIndexBuilder) -> io::Result<Self> {
        let mut written = Err(io::ErrorKind::NotFound.into());
        rowcall_config::write_atomically(path, |draft| {
            let mut file = BufWriter::new(File::create(draft)?);
            file.write_all(&MAGIC)?;
            values.write(&mut file)?;
            postcard::to_io(summary, &mut file).map_err(io::Error::other)?.flush()?;
            let sum = sections(&map_file(draft)?).map(|(values, summary)| checksum(values, summary));
            file.write_all(&sum.ok_or(io::ErrorKind::InvalidData)?)?;
            file.flush()?;
            written = Self::open(draft);
            Ok(())
        })?;
        written
    }

    /// A file that was cut short or damaged does not open.
    pub fn open(path: &Path) -> io::Result<Self> {
        let (file, map) = (File::open(path)?, map_file(path)?);
        let (values, rest) = sections(&map).ok_or(io::ErrorKind::InvalidData)?;
        let intact = rest.split_last_chunk().filter(|(summary, sum)| checksum(values, summary) == **sum);
        let (summary, _) = intact.ok_or(io::ErrorKind::InvalidData)?;
        Ok(Self { summary: postcard::from_bytes(summary).map_err(io::Error::other)?, file, map })
    }

    /// Reading a map past the end of its file would kill the process.
    pub fn is_whole(&self) -> bool {
        self.file.metadata().is_ok_and(|meta| meta.len() == self.map.len() as u64)
    }

    pub fn values(&self) -> ValueIndex<'_> {
        sections(&self.map).expect("checked when the file was opened").0
    }
}

fn sections(bytes: &[u8]) -> Option<(ValueIndex<'_>, &[u8])> {
    let mut rest = bytes.strip_prefix(&MAGIC)?;
    Some((ValueIndex::read(&mut rest)?, rest))
}

/// Of all that names a table or a column. The rest is too large to read at each start, and is checked as it is used.
fn checksum(values: ValueIndex, summary: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(summary, xxh3_64(values.column_bytes())).to_le_bytes()
}
