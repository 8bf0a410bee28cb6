//! A file of JSON lines that is only ever added to, and so survives being interrupted.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{EvalError, bad_file};

/// A line that was cut short is passed over.
pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, EvalError> {
    let bytes = std::fs::read(path).map_err(|error| bad_file(path, error))?;
    Ok(bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

pub(crate) struct Journal(File);

impl Journal {
    pub fn open(path: &Path) -> Result<Self, EvalError> {
        let mut options = File::options();
        // Its lines quote questions and stored values.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.create(true).append(true).open(path).map(Self).map_err(|error| bad_file(path, error))
    }

    /// The line break comes first, which also ends a line that was cut short.
    pub fn add(&self, entry: &impl Serialize) -> io::Result<()> {
        (&self.0).write_all(format!("\n{}", serde_json::to_string(entry)?).as_bytes())
    }
}
