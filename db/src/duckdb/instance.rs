//! Opens DuckDB so that it can read the given files and reach nothing else.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use duckdb::{AccessMode, Config, Connection};
use rowcall_sql::dialect::DUCKDB;
use tempfile::TempDir;

use super::files::{self, DataFile};
use crate::address::is_data_file;
use crate::embedded::file_version;

/// Past this it spills to disk, or fails.
const MAX_MEMORY: &str = "2GiB";

pub(super) struct Instance {
    root: Mutex<Connection>,
    pub version: u64,
    /// None for one of DuckDB's own files.
    pub files: Vec<DataFile>,
    /// Large sorts spill here, and not beside the user's file.
    _spill: TempDir,
}

pub(super) struct Opener {
    path: PathBuf,
    open: Weak<Instance>,
    /// Working out how to read a CSV file takes a pass over it, so that is kept until it changes.
    known: Vec<DataFile>,
}

fn holds_data_files(path: &Path) -> bool {
    path.is_dir() || is_data_file(path)
}

pub(super) fn version(path: &Path) -> u64 {
    match holds_data_files(path) {
        true => files::list(path).iter().fold(0, |all, file| all.rotate_left(7) ^ file.version),
        false => file_version(path, ".wal"),
    }
}

impl Opener {
    pub fn new(path: PathBuf) -> Self {
        Self { path, open: Weak::new(), known: Vec::new() }
    }

    pub fn current(&mut self) -> Result<Arc<Instance>, String> {
        let version = version(&self.path);
        if let Some(instance) = self.open.upgrade().filter(|instance| instance.version == version) {
            return Ok(instance);
        }
        let spill = tempfile::tempdir().map_err(|error| error.to_string())?;
        let root = self.open_locked(spill.path()).map_err(super::first_line)?;
        if holds_data_files(&self.path) && self.known.iter().all(|file| file.reader.is_err()) {
            let problem = self.known.first().and_then(|file| file.reader.clone().err());
            return Err(problem.unwrap_or_else(|| "there is no CSV or Parquet file in it".into()));
        }
        let instance = Arc::new(Instance { root: Mutex::new(root), version, files: self.known.clone(), _spill: spill });
        self.open = Arc::downgrade(&instance);
        Ok(instance)
    }

    fn open_locked(&mut self, spill: &Path) -> duckdb::Result<Connection> {
        let config = Config::default().enable_autoload_extension(false)?;
        let config = config.max_memory(MAX_MEMORY)?.with("temp_directory", spill.to_string_lossy())?;
        let root = if holds_data_files(&self.path) {
            let root = Connection::open_in_memory_with_flags(config)?;
            self.known = files::attach(&root, &self.path, &self.known);
            root
        } else {
            Connection::open_with_flags(&self.path, config.access_mode(AccessMode::ReadOnly)?)?
        };
        let paths = self.known.iter().flat_map(DataFile::allowed_paths);
        let paths: Vec<_> = paths.map(|path| DUCKDB.literal(&path).to_string()).collect();
        root.execute_batch(&format!(
            "SET allowed_paths = [{}]; SET enable_external_access = false; SET lock_configuration = true",
            paths.join(", ")
        ))?;
        Ok(root)
    }
}

impl Instance {
    pub fn connect(&self) -> duckdb::Result<Connection> {
        self.root.lock().unwrap_or_else(PoisonError::into_inner).try_clone()
    }
}
