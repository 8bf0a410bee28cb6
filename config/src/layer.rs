use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use serde::{Deserialize, Deserializer, Serialize};

use crate::date::deserialize_toml_today;
use crate::{ConfigError, Effort, LogFormat, Price, Provider, SchemaFormat, StageModels, read_text};

/// What one source of settings says. See `rowcall.example.toml` for each field.
#[derive(Default, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub database: Option<String>,
    #[serde(default, deserialize_with = "one_or_many")]
    pub mappings: Option<Vec<PathBuf>>,
    #[serde(default, deserialize_with = "one_or_many")]
    pub include: Option<Vec<String>>,
    #[serde(default, deserialize_with = "one_or_many")]
    pub exclude: Option<Vec<String>>,
    #[serde(default, deserialize_with = "one_or_many")]
    pub allow_functions: Option<Vec<String>>,
    #[serde(default, deserialize_with = "one_or_many")]
    pub also_sample: Option<Vec<String>>,
    pub sample_rows: Option<usize>,
    pub use_redis: Option<bool>,
    pub redis_url: Option<String>,
    pub model: Option<String>,
    pub profile: Option<String>,
    pub effort: Option<Effort>,
    pub schema_format: Option<SchemaFormat>,
    pub schema_tokens: Option<u32>,
    pub max_rows: Option<usize>,
    pub timeout_seconds: Option<f64>,
    pub seed: Option<u64>,
    #[serde(default, deserialize_with = "deserialize_toml_today")]
    pub today: Option<Date>,
    pub threads: Option<u16>,
    pub context_tokens: Option<u32>,
    pub gpu_layers: Option<u32>,
    pub prefix_cache_mb: Option<u32>,
    pub host: Option<String>,
    pub port: Option<u16>,
    pub queue_length: Option<u16>,
    pub client_timeout_seconds: Option<u16>,
    pub drain_seconds: Option<u16>,
    pub state_url: Option<String>,
    pub home: Option<PathBuf>,
    pub model_cache: Option<PathBuf>,
    pub log_level: Option<String>,
    pub log_format: Option<LogFormat>,
    pub otlp_endpoint: Option<String>,
    pub otlp_content: Option<bool>,
    pub memory: Option<bool>,
    pub memory_name: Option<String>,
    pub embeddings: Option<bool>,
    pub glossary_by_meaning: Option<bool>,
    pub databases: Option<BTreeMap<String, NamedDatabase>>,
    pub servers: Option<BTreeMap<Provider, String>>,
    pub stage_models: Option<StageModels>,
    pub stronger_model: Option<String>,
    pub send_values: Option<bool>,
    pub spend_cap_usd: Option<f64>,
    pub prices: Option<BTreeMap<String, Price>>,
}

/// One of several databases. Not `Debug`: its address may hold a password.
#[derive(Default, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedDatabase {
    pub database: String,
    #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Option::is_none")]
    pub mappings: Option<Vec<PathBuf>>,
    #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Option::is_none")]
    pub include: Option<Vec<String>>,
    #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Option::is_none")]
    pub exclude: Option<Vec<String>>,
    pub memory_name: Option<String>,
}

fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(given: D) -> Result<Option<Vec<T>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a text in quotes, or a list of them")]
    enum Given<T> {
        One(T),
        Many(Vec<T>),
    }
    Ok(Some(match Given::deserialize(given)? {
        Given::One(one) => vec![one],
        Given::Many(many) => many,
    }))
}

impl Layer {
    pub(crate) fn from_file(path: &Path) -> Result<Self, ConfigError> {
        let text = read_text(path)?;
        // The parser's own report quotes the line, which may hold a password.
        toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            ConfigError::invalid(format!("{}, line {line}", path.display()), error.message())
        })
    }

    pub(crate) fn from_variables(variable: &dyn Fn(&str) -> Option<String>) -> Self {
        Self {
            database: variable("DATABASE_URL"),
            home: variable("ROWCALL_HOME").map(PathBuf::from),
            state_url: variable("ROWCALL_STATE_URL"),
            model_cache: variable("ROWCALL_MODEL_CACHE").map(PathBuf::from),
            use_redis: variable("ROWCALL_USE_REDIS")
                .map(|given| ["1", "true", "yes", "on"].contains(&&*given.to_lowercase())),
            redis_url: variable("REDIS_URL"),
            log_level: variable("LOG_LEVEL"),
            log_format: variable("ROWCALL_LOG_FORMAT").and_then(|given| given.parse().ok()),
            otlp_endpoint: variable("ROWCALL_OTLP_ENDPOINT"),
            ..Self::default()
        }
    }

    pub(crate) fn over(mut self, mut lower: Self) -> Self {
        // Excluding one more thing must not bring back what is already excluded.
        self.exclude.get_or_insert_default().extend(lower.exclude.take().into_iter().flatten());
        macro_rules! first_given {
            ($($field:ident),*) => { Self { $($field: self.$field.or(lower.$field)),* } };
        }
        first_given!(
            database,
            mappings,
            include,
            exclude,
            allow_functions,
            also_sample,
            sample_rows,
            use_redis,
            redis_url,
            model,
            profile,
            effort,
            schema_format,
            schema_tokens,
            max_rows,
            timeout_seconds,
            seed,
            today,
            threads,
            context_tokens,
            gpu_layers,
            prefix_cache_mb,
            host,
            port,
            queue_length,
            client_timeout_seconds,
            drain_seconds,
            state_url,
            home,
            model_cache,
            log_level,
            memory_name,
            memory,
            embeddings,
            glossary_by_meaning,
            databases,
            servers,
            stage_models,
            stronger_model,
            send_values,
            spend_cap_usd,
            prices,
            log_format,
            otlp_endpoint,
            otlp_content
        )
    }
}
