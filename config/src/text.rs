use std::path::Path;

use crate::ConfigError;

/// Reads a file that a person wrote: UTF-8, or whatever its byte-order mark says.
pub fn read_text(path: &Path) -> Result<String, ConfigError> {
    let bytes = std::fs::read(path).map_err(|cause| ConfigError::Unreadable { path: path.to_owned(), cause })?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (_, _, true) => Err(ConfigError::invalid(path.display(), "this is not UTF-8 text; save it as UTF-8")),
        (text, _, false) => Ok(text.into_owned()),
    }
}
