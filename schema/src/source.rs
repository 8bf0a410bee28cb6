use std::path::PathBuf;

use rowcall_config::Settings;

/// A database, and all that the configuration says about reading it. Not `Debug`: it holds passwords.
#[derive(Clone, Default)]
pub struct Source {
    pub address: String,
    pub mappings: Vec<PathBuf>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub allow_functions: Vec<String>,
    /// Views, foreign tables and columns that look secret, which are otherwise not sampled.
    pub also_sample: Vec<String>,
    pub sample_rows: Option<usize>,
    pub redis_url: Option<String>,
    pub home: PathBuf,
    /// Reads the database as though it declared no keys, to measure what is inferred against them.
    pub ignores_keys: bool,
}

impl Source {
    pub fn new(address: &str, settings: &Settings) -> Self {
        Self {
            address: address.into(),
            mappings: settings.mappings.clone(),
            include: settings.include.clone(),
            exclude: settings.exclude.clone(),
            allow_functions: settings.allow_functions.clone(),
            also_sample: settings.also_sample.clone(),
            sample_rows: settings.sample_rows,
            redis_url: settings.redis_url.clone(),
            home: settings.home.clone(),
            ignores_keys: false,
        }
    }
}
