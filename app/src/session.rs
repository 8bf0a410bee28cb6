//! Turns settings into an open database with its state.

use std::ffi::OsString;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rowcall_config::{Layer, NamedDatabase, Settings};
use rowcall_core::{History, Models, Pipeline, PipelineOptions, QueryService, ServiceOptions};
use rowcall_db::Limits;
use rowcall_inference::{Engine, LlamaOptions};
use rowcall_models::{Hub, Store};
use rowcall_prompts::Profile;
use rowcall_schema::{Progress, Refresh, SchemaContext, ScopedDatabase, Source, Watched};
use tokio::sync::{OnceCell, Semaphore};

use crate::cli::{Cli, Command, Format};
use crate::factory::PipelineFactory;
use crate::output::progress::Bar;
use crate::telemetry::Telemetry;
use crate::{demo, saved};

#[derive(Clone)]
pub struct Session {
    pub settings: Settings,
    pub format: Format,
    /// `--db`, as opposed to a database that is merely configured.
    pub database_flag: Option<String>,
    /// The shared flags as they were given, for running this program again.
    pub flags: Vec<OsString>,
    pub demo: Option<demo::Files>,
    /// Whether no database is configured, so that those set up from the web page are used.
    pub takes_set_up: bool,
    pub telemetry: Arc<Telemetry>,
    /// For the model, which all databases share.
    pub queue: Arc<Semaphore>,
    is_server: bool,
    /// Where the configuration has given the database one.
    name: Option<String>,
    state: Arc<OnceCell<rowcall_state::Store>>,
}

impl Session {
    pub fn new(cli: &Cli) -> Result<Self> {
        let mut settings = Settings::load(cli.layer())?;
        let is_demo = cli.shared.demo || matches!(cli.command, Command::Demo(_));
        let takes_set_up = !is_demo && settings.database.is_none() && settings.databases.is_empty();
        if takes_set_up {
            settings.databases = saved::read(&settings.home)?;
        }
        let mut session = Self {
            telemetry: Arc::new(Telemetry::start(&settings)?),
            queue: Arc::new(Semaphore::new(settings.queue_length.into())),
            is_server: matches!(cli.command, Command::Serve { .. } | Command::Mcp),
            settings,
            format: cli.shared.format,
            database_flag: cli.shared.db.clone(),
            flags: cli.shared.as_flags(),
            demo: None,
            takes_set_up,
            name: None,
            state: Arc::default(),
        };
        if is_demo {
            ensure!(cli.shared.db.is_none(), "the demo has its own database; use `rowcall ask` with --db");
            let files = demo::install(&session.settings.home).context("cannot write the demo database")?;
            return Ok(session.on_demo(files, &cli.layer()));
        }
        let (all, serves_all) = (&mut session.settings.databases, session.is_server);
        let name = match &cli.shared.db {
            Some(flag) => {
                if all.is_empty() && !std::path::Path::new(flag).exists() {
                    *all = saved::read(&session.settings.home)?;
                }
                all.retain(|name, _| name == flag);
                all.keys().next().cloned()
            }
            None => all
                .keys()
                .next()
                .cloned()
                .filter(|_| all.len() == 1 && !serves_all && session.settings.database.is_none()),
        };
        Ok(name.map(|name| session.on_named(&name)).unwrap_or(session))
    }

    /// What is configured describes the user's own database, so only `flags` count.
    #[must_use]
    pub fn on_demo(mut self, files: demo::Files, flags: &Layer) -> Self {
        let settings = &mut self.settings;
        settings.database = Some(files.database.to_string_lossy().into_owned());
        settings.mappings = flags.mappings.clone().unwrap_or_else(|| vec![files.mappings.clone()]);
        (settings.include, settings.exclude) =
            (flags.include.clone().unwrap_or_default(), flags.exclude.clone().unwrap_or_default());
        (settings.also_sample, settings.redis_url, settings.memory_name) = (Vec::new(), None, None);
        settings.databases.clear();
        Self { demo: Some(files), ..self }
    }

    #[must_use]
    pub fn on_named(&self, name: &str) -> Self {
        self.on(name, &self.settings.databases[name])
    }

    #[must_use]
    pub fn on(&self, name: &str, database: &NamedDatabase) -> Self {
        let mut settings = self.settings.for_database(database);
        settings.databases.clear();
        Self {
            database_flag: self.database_flag.as_ref().and(settings.database.clone()),
            settings,
            name: Some(name.into()),
            ..self.clone()
        }
    }

    /// With memory, history and indexes of its own, for a benchmark.
    #[must_use]
    pub fn with_state_in(&self, home: &std::path::Path) -> Self {
        Self {
            settings: Settings { home: home.into(), memory: true, state_url: None, ..self.settings.clone() },
            state: Arc::default(),
            ..self.clone()
        }
    }

    pub fn limits(&self) -> Limits {
        Limits { max_rows: self.settings.max_rows, timeout: self.settings.timeout }
    }

    pub fn pipeline_options(&self) -> PipelineOptions {
        PipelineOptions { limits: self.limits(), seed: self.settings.seed, saves_prefix: true }
    }

    pub fn source(&self) -> Result<Source> {
        let address = self.settings.database.as_deref();
        let address =
            address.with_context(|| match Vec::from_iter(self.settings.databases.keys().cloned()).join(", ") {
                names if names.is_empty() => {
                    "no database is set; give --db, set DATABASE_URL, or try `rowcall demo`".into()
                }
                names => format!("choose a database with --db: {names}"),
            })?;
        Ok(Source::new(address, &self.settings))
    }

    pub async fn database(&self) -> Result<ScopedDatabase> {
        Ok(ScopedDatabase::open(&self.source()?).await?)
    }

    pub async fn get_schema(&self, refresh: Refresh) -> Result<Arc<SchemaContext>> {
        let bar = Bar::default();
        let schema = SchemaContext::learn(self.database().await?, refresh, &bar.sampling()).await?;
        schema.notes().iter().for_each(|note| bar.say(&format!("note: {note}")));
        Ok(Arc::new(schema))
    }

    pub async fn state(&self) -> Result<rowcall_state::Store> {
        let open = async || match &self.settings.state_url {
            Some(address) => {
                let url = rowcall_db::postgres_url(address).context("ROWCALL_STATE_URL must be a postgres:// URL")?;
                anyhow::Ok(rowcall_state::Store::connect(&url).await?)
            }
            None => Ok(rowcall_state::Store::open(&self.settings.home).await?),
        };
        Ok(self.state.get_or_try_init(open).await?.clone())
    }

    pub async fn history(&self, database: &ScopedDatabase) -> Result<History> {
        let key = self.settings.memory_name.clone().unwrap_or_else(|| History::key_of(database));
        let (name, telemetry) =
            (self.name.clone().unwrap_or_else(|| database.connector.name().into()), Arc::clone(&self.telemetry));
        Ok(History::new(self.state().await?.ledger(key), name, Arc::new(move |entry| telemetry.observe(entry))))
    }

    pub async fn service(&self) -> Result<QueryService> {
        self.service_with(Arc::new(PipelineFactory::new(self)), &Bar::default().sampling()).await
    }

    pub async fn service_with(&self, factory: Arc<PipelineFactory>, progress: Progress<'_>) -> Result<QueryService> {
        let (watched, schema) = Watched::open(&self.source()?, progress).await?;
        schema.notes().iter().for_each(|note| Bar::default().say(&format!("note: {note}")));
        let Settings { memory: has_memory, glossary_by_meaning, today, .. } = self.settings;
        let options = ServiceOptions {
            limits: self.limits(),
            has_memory,
            glossary_by_meaning,
            today,
            queue: Arc::clone(&self.queue),
        };
        Ok(QueryService::new(watched, self.history(&schema).await?, factory, options))
    }

    pub fn store(&self) -> Store {
        Store::new(
            self.settings.model_cache.clone(),
            Hub::new(&self.settings.hub_endpoint, self.settings.hub_token.clone()),
        )
    }

    pub fn profile(&self, model: &str) -> Result<Profile> {
        Ok(self.adjusted(Profile::choose(model, self.settings.profile.as_deref())?))
    }

    pub fn adjusted(&self, mut profile: Profile) -> Profile {
        profile.schema_format = self.settings.schema_format.unwrap_or(profile.schema_format);
        if let Some(tokens) = self.settings.schema_tokens {
            (profile.whole_schema_tokens, profile.linked_schema_tokens) = (tokens as usize, tokens as usize);
            profile.context_tokens = profile.context_tokens.max(2 * tokens);
        }
        profile
    }

    pub fn engine_options(&self, model: &str) -> Result<LlamaOptions> {
        let (settings, profile) = (&self.settings, self.profile(model)?);
        Ok(LlamaOptions {
            context_tokens: settings.context_tokens.unwrap_or(profile.context_tokens),
            is_context_fixed: settings.context_tokens.or(settings.schema_tokens).is_some(),
            threads: settings.threads,
            gpu_layers: settings.gpu_layers,
            quantised_cache: profile.quantised_cache,
            copies_weights: self.is_server,
            prefix_cache_bytes: settings.prefix_cache_mb as usize * 1_000_000,
            pace_folder: Some(settings.model_cache.join("pace")),
        })
    }

    pub async fn engine(&self) -> Result<Arc<dyn Engine>> {
        PipelineFactory::new(self).engine(&self.settings.model).await
    }

    pub async fn pipeline(&self, schema: Arc<SchemaContext>) -> Result<Pipeline> {
        Ok(PipelineFactory::new(self).pipeline(schema).await?)
    }
}
