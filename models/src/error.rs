use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("no model is named '{0}'; `rowcall model list` shows the names, or give the path of a .gguf file")]
    Unknown(String),
    #[error("the model file {} does not exist", .0.display())]
    Missing(PathBuf),
    #[error("'{0}' cannot name a model; use letters, digits, dots, dashes and underscores")]
    BadName(String),
    #[error("a model named '{0}' exists already; choose another name with --name")]
    Exists(String),
    #[error("the hub does not serve {what} (HTTP {status}); check the name, or set HF_TOKEN if it is private")]
    Denied { what: String, status: u16 },
    #[error("cannot reach the model hub at {endpoint} ({cause}); check the network, or set HF_ENDPOINT to a mirror")]
    Unreachable { endpoint: String, cause: String },
    #[error("the download of {0} does not match the hub's checksum and was discarded; try again")]
    Corrupt(String),
    #[error("cannot import the model: {0}")]
    Import(String),
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> ModelError + '_ {
    |cause| ModelError::Io { path: path.to_owned(), cause }
}
