//! Typed settings, layered: flags, the environment, `.env`, `rowcall.toml`, defaults.

mod choices;
mod date;
mod keys;
mod layer;
mod private;
mod servers;
mod settings;
mod table;
mod text;

pub use choices::{Effort, LogFormat, Provider, SchemaFormat};
pub use date::{deserialize_today, parse_today};
pub use keys::{ApiKey, Role};
pub use layer::{Layer, NamedDatabase};
pub use private::{create_private_folder, write_atomically};
pub use servers::{ModelServer, Price, StageModels};
pub use settings::Settings;
pub use table::{TableRow, read_table};
pub use text::read_text;

/// Every setting, with its default.
pub const EXAMPLE: &str = include_str!("../rowcall.example.toml");

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: std::path::PathBuf, cause: std::io::Error },
    #[error("{origin}: {problem}")]
    Invalid { origin: String, problem: String },
}

impl ConfigError {
    fn invalid(origin: impl ToString, problem: impl ToString) -> Self {
        Self::Invalid { origin: origin.to_string(), problem: problem.to_string() }
    }
}
