//! Keeps each table's sample, so that an ingest resumes and a change costs only its own tables.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::sample::Sample;
use crate::index_file::MAGIC;

pub(super) struct SampleStore {
    folder: PathBuf,
}

/// A checksum goes first, so a file needs no flush to disk: one that was cut short is read from the database again.
pub(super) fn encode(sample: &Sample) -> io::Result<Vec<u8>> {
    let mut bytes = postcard::to_extend(sample, vec![0; 8]).map_err(io::Error::other)?;
    let checksum = checksum(&bytes[8..]);
    bytes[..8].copy_from_slice(&checksum);
    Ok(bytes)
}

pub(super) fn decode(bytes: &[u8]) -> Option<Sample> {
    let (stored, rest) = bytes.split_first_chunk()?;
    (*stored == checksum(rest)).then(|| postcard::from_bytes(rest).ok())?
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(bytes, u64::from_le_bytes(MAGIC)).to_le_bytes()
}

pub(super) fn name(shape: u64) -> String {
    format!("{shape:016x}")
}

impl SampleStore {
    pub fn open(state_folder: &Path) -> io::Result<Self> {
        let folder = state_folder.join("samples");
        rowcall_config::create_private_folder(&folder).map(|()| Self { folder })
    }

    pub fn keep_only(&self, names: &HashSet<String>) -> io::Result<()> {
        let entries = std::fs::read_dir(&self.folder)?.flatten();
        let mut others = entries.filter(|entry| !names.contains(&*entry.file_name().to_string_lossy()));
        others.try_for_each(|entry| remove(&entry.path()))
    }

    pub fn get(&self, shape: u64) -> Option<Vec<u8>> {
        std::fs::read(self.folder.join(name(shape))).ok()
    }

    pub fn put(&self, shape: u64, bytes: &[u8]) -> io::Result<()> {
        let mut options = std::fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        io::Write::write_all(
            &mut options.write(true).create(true).truncate(true).open(self.folder.join(name(shape)))?,
            bytes,
        )
    }
}

/// Another process may have removed it first.
pub(super) fn remove(file: &Path) -> io::Result<()> {
    std::fs::remove_file(file)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
