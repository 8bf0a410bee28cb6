use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::civil::Date;

use crate::{
    ApiKey, ConfigError, Effort, Layer, LogFormat, ModelServer, NamedDatabase, Price, Provider, SchemaFormat,
    StageModels, keys, read_text, servers,
};

const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;
const MAX_SAMPLE_ROWS: usize = 100_000_000;
const MAX_THREADS: u16 = 512;
const MIN_CONTEXT_TOKENS: u32 = 256;

/// Not `Debug`: it holds passwords and tokens.
#[derive(Clone)]
pub struct Settings {
    pub database: Option<String>,
    pub mappings: Vec<PathBuf>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub allow_functions: Vec<String>,
    pub also_sample: Vec<String>,
    pub sample_rows: Option<usize>,
    /// Set only when `use_redis` is: the variable may be meant for another program.
    pub redis_url: Option<String>,
    pub model: String,
    pub profile: Option<String>,
    pub effort: Effort,
    pub schema_format: Option<SchemaFormat>,
    pub schema_tokens: Option<u32>,
    pub max_rows: usize,
    pub timeout: Duration,
    pub seed: u64,
    /// The date that relative periods count from. `None` means the database's.
    pub today: Option<Date>,
    pub threads: Option<u16>,
    pub context_tokens: Option<u32>,
    pub gpu_layers: Option<u32>,
    pub prefix_cache_mb: u32,
    pub host: String,
    pub port: u16,
    /// Questions that are running on the model or waiting for it.
    pub queue_length: u16,
    /// How long a client may take to send a request, or leave a reply unread.
    pub client_timeout: Duration,
    /// How long requests in flight may go on once the server is told to stop.
    pub drain: Duration,
    /// Without one, the state is a file in `home`.
    pub state_url: Option<String>,
    pub home: PathBuf,
    pub model_cache: PathBuf,
    pub log_level: Option<String>,
    pub hub_endpoint: String,
    pub hub_token: Option<String>,
    pub api_keys: Vec<ApiKey>,
    pub log_format: LogFormat,
    pub otlp_endpoint: Option<String>,
    pub otlp_content: bool,
    pub memory: bool,
    pub memory_name: Option<String>,
    pub embeddings: bool,
    pub glossary_by_meaning: bool,
    pub databases: BTreeMap<String, NamedDatabase>,
    pub servers: BTreeMap<Provider, ModelServer>,
    pub stage_models: StageModels,
    pub stronger_model: Option<String>,
    pub send_values: bool,
    pub spend_cap_usd: Option<f64>,
    pub prices: BTreeMap<String, Price>,
}

impl Settings {
    /// Reads the environment, and `.env` and `rowcall.toml` in the current folder.
    pub fn load(flags: Layer) -> Result<Self, ConfigError> {
        Self::load_from(flags, Path::new(""), &|name| std::env::var(name).ok())
    }

    pub fn load_from(
        flags: Layer,
        folder: &Path,
        environment: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, ConfigError> {
        let dotenv = read_dotenv(&folder.join(".env"))?;
        let variable = |name: &str| {
            let given = |value: &String| !value.is_empty();
            environment(name).filter(given).or_else(|| dotenv.get(name).cloned().filter(given))
        };
        let file = folder.join("rowcall.toml");
        let file = if file.exists() { Layer::from_file(&file)? } else { Layer::default() };
        let model = servers::main_model(flags.model.clone(), file.model.clone(), &variable)?;
        let all = flags.over(Layer::from_variables(&variable)).over(file);

        let timeout = all.timeout_seconds.unwrap_or(5.0);
        require(
            timeout > 0.0 && timeout <= MAX_TIMEOUT_SECONDS,
            "the time limit",
            "above 0 and at most 86400 seconds",
        )?;
        require(all.max_rows != Some(0), "the row cap", "at least 1")?;
        require(all.queue_length != Some(0), "queue_length", "at least 1")?;
        require(all.client_timeout_seconds != Some(0), "client_timeout_seconds", "at least 1")?;
        require(all.threads.is_none_or(|count| (1..=MAX_THREADS).contains(&count)), "threads", "from 1 to 512")?;
        require(all.context_tokens.is_none_or(|size| size >= MIN_CONTEXT_TOKENS), "context_tokens", "at least 256")?;
        require(
            all.sample_rows.is_none_or(|rows| (1..=MAX_SAMPLE_ROWS).contains(&rows)),
            "sample_rows",
            "from 1 to 100 million",
        )?;
        require(
            all.schema_tokens.is_none_or(|size| (100..=500_000).contains(&size)),
            "schema_tokens",
            "from 100 to 500,000",
        )?;
        let prices = all.prices.unwrap_or_default();
        let mut sums = prices.values().flat_map(|price| [price.input, price.output]).chain(all.spend_cap_usd);
        require(sums.all(|sum| sum.is_finite() && sum >= 0.0), "prices and spend_cap_usd", "0 or more")?;
        let uses_redis = all.use_redis.unwrap_or(false);
        require(!uses_redis || all.redis_url.is_some(), "REDIS_URL", "set, since use_redis is on")?;
        let standard = |base: Option<PathBuf>, tail: &str, variable: &str| {
            base.map(|base| base.join(tail))
                .ok_or_else(|| ConfigError::invalid(variable, "must be set, as this user has no home folder"))
        };
        Ok(Self {
            database: all.database,
            mappings: all.mappings.unwrap_or_default(),
            include: all.include.unwrap_or_default(),
            exclude: all.exclude.unwrap_or_default(),
            allow_functions: all.allow_functions.unwrap_or_default(),
            also_sample: all.also_sample.unwrap_or_default(),
            sample_rows: all.sample_rows,
            redis_url: all.redis_url.filter(|_| uses_redis),
            model,
            profile: all.profile,
            effort: all.effort.unwrap_or_default(),
            schema_format: all.schema_format,
            schema_tokens: all.schema_tokens,
            max_rows: all.max_rows.unwrap_or(100),
            timeout: Duration::from_secs_f64(timeout),
            seed: all.seed.unwrap_or(0),
            today: all.today,
            threads: all.threads,
            context_tokens: all.context_tokens,
            gpu_layers: all.gpu_layers,
            prefix_cache_mb: all.prefix_cache_mb.unwrap_or(1_000),
            host: all.host.unwrap_or_else(|| "127.0.0.1".into()),
            port: all.port.unwrap_or(8000),
            queue_length: all.queue_length.unwrap_or(64),
            client_timeout: Duration::from_secs(all.client_timeout_seconds.unwrap_or(30).into()),
            drain: Duration::from_secs(all.drain_seconds.unwrap_or(25).into()),
            state_url: all.state_url.filter(|url| url != "embedded"),
            home: all.home.map_or_else(|| standard(dirs::data_local_dir(), "rowcall", "ROWCALL_HOME"), Ok)?,
            model_cache: all
                .model_cache
                .map_or_else(|| standard(dirs::cache_dir(), "rowcall/models", "ROWCALL_MODEL_CACHE"), Ok)?,
            log_level: all.log_level,
            hub_endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            hub_token: variable("HF_TOKEN"),
            api_keys: keys::read(&variable)?,
            log_format: all.log_format.unwrap_or_default(),
            otlp_endpoint: all.otlp_endpoint,
            otlp_content: all.otlp_content.unwrap_or(false),
            memory: all.memory.unwrap_or(true),
            memory_name: all.memory_name,
            embeddings: all.embeddings.unwrap_or(true),
            glossary_by_meaning: all.glossary_by_meaning.unwrap_or(false),
            databases: all.databases.unwrap_or_default(),
            servers: servers::servers(&all.servers.unwrap_or_default(), &variable),
            stage_models: all.stage_models.unwrap_or_default(),
            stronger_model: all.stronger_model,
            send_values: all.send_values.unwrap_or(true),
            spend_cap_usd: all.spend_cap_usd,
            prices,
        })
    }

    /// These settings, for one of several databases. What hides something at the top level hides it there too.
    #[must_use]
    pub fn for_database(&self, named: &NamedDatabase) -> Self {
        let mut own =
            Self { database: Some(named.database.clone()), memory_name: named.memory_name.clone(), ..self.clone() };
        own.mappings.extend(named.mappings.iter().flatten().cloned());
        own.exclude.extend(named.exclude.iter().flatten().cloned());
        own.include = named.include.clone().unwrap_or(own.include);
        own
    }
}

fn require(holds: bool, setting: &str, rule: &str) -> Result<(), ConfigError> {
    if holds { Ok(()) } else { Err(ConfigError::invalid(setting, format!("must be {rule}"))) }
}

/// Kept out of the process's environment, where libraries would act on it too.
fn read_dotenv(path: &Path) -> Result<HashMap<String, String>, ConfigError> {
    // `.env` is also a common name for a Python environment's folder.
    if !path.is_file() {
        return Ok(HashMap::new());
    }
    let text = read_text(path)?;
    let mut variables = HashMap::new();
    for entry in dotenvy::from_read_iter(text.as_bytes()) {
        match entry {
            Ok((name, value)) => _ = variables.insert(name, value),
            Err(dotenvy::Error::LineParse(bad, _)) => refuse_if_ours(path, &text, bad.trim())?,
            Err(error) => return Err(ConfigError::invalid(path.display(), error)),
        }
    }
    Ok(variables)
}

/// Other programs share the file and have looser rules. The message never quotes the line, which may hold a password.
fn refuse_if_ours(path: &Path, text: &str, bad: &str) -> Result<(), ConfigError> {
    const OURS: [&str; 7] =
        ["DATABASE_URL", "INFERENCE_BACKEND", "LLAMACPP_URL", "LOCAL_MODEL_PATH", "LOG_LEVEL", "ROWCALL_", "HF_"];
    let is_ours = |text: &str| OURS.iter().any(|name| text.contains(name));
    // A quote left open takes the following lines with it.
    let start = bad.lines().next().unwrap_or_default();
    match text.lines().position(|line| line.contains(start) && (is_ours(line) || is_ours(bad))) {
        None => Ok(()),
        Some(index) => Err(ConfigError::invalid(
            format!("{}, line {}", path.display(), index + 1),
            "write NAME=value, with the value in single quotes if it has spaces or backslashes",
        )),
    }
}
