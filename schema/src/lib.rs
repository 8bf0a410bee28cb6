//! What rowcall knows about a database: its catalogue, profiles, joins, and indexes of its names and values.

mod context;
mod copies;
mod index_file;
mod ingest;
mod joins;
mod mappings;
mod names;
mod naming;
mod patterns;
mod profile;
mod scoped;
mod semantics;
mod source;
mod values;
mod watch;
pub mod words;

pub use context::SchemaContext;
pub use copies::asks_for_copy;
pub use ingest::{IngestReport, Progress, Refresh};
pub use joins::{Evidence, Join, JoinGraph};
pub use mappings::Term;
pub use names::{NameHits, NameIndex, NamePart, Spoken, WordHits};
pub use naming::Naming;
pub use profile::{ColumnProfile, Format, TableProfile};
pub use scoped::ScopedDatabase;
pub use semantics::{
    ColumnRole, ColumnSemantics, FlagValues, NumberSemantics, TableSemantics, TimeEncoding, TimeRole, TimeStorage,
    Unit, UnitDimension, is_generic_word,
};
pub use source::Source;
pub use values::{ValueHit, ValueIndex, ValueIndexBuilder};
pub use watch::Watched;

#[derive(Debug, thiserror::Error)]
pub enum SchemaError {
    #[error(transparent)]
    Database(#[from] rowcall_db::DbError),
    #[error(transparent)]
    File(#[from] rowcall_config::ConfigError),
    #[error("{}: {problem}", path.display())]
    Mappings { path: std::path::PathBuf, problem: String },
    #[error("cannot {setting} it: {problem}")]
    Scope { setting: &'static str, problem: String },
    #[error("cannot write the index in {} ({cause}); make room there, or set ROWCALL_HOME to another folder", folder.display())]
    State { folder: std::path::PathBuf, cause: std::io::Error },
}
