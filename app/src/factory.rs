//! Loads each model when it is first needed, and shares it among all databases.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use async_trait::async_trait;
use rowcall_config::Provider;
use rowcall_core::{AskError, Calibration, Models, Pipeline, Stage};
use rowcall_inference::{Embedder, Engine, EngineError, LlamaEngine, Purse, RemoteEngine, RemoteOptions};
use rowcall_prompts::Profile;
use rowcall_schema::SchemaContext;
use rowcall_state::Store;
use tokio::sync::{Mutex, OnceCell};

use crate::output::progress::Bar;
use crate::session::Session;

pub struct PipelineFactory {
    session: Session,
    engines: Mutex<HashMap<String, Arc<dyn Engine>>>,
    embedder: OnceCell<Option<Arc<Embedder>>>,
}

impl PipelineFactory {
    pub fn new(session: &Session) -> Self {
        Self { session: session.clone(), engines: Mutex::default(), embedder: OnceCell::new() }
    }

    /// With `engine` in the place of the main model.
    pub fn around(session: &Session, engine: Arc<dyn Engine>) -> Self {
        Self { engines: Mutex::new([(session.settings.model.clone(), engine)].into()), ..Self::new(session) }
    }

    /// Fetches a local model first, if need be.
    pub async fn engine(&self, model: &str) -> Result<Arc<dyn Engine>> {
        let mut engines = self.engines.lock().await;
        if let Some(loaded) = engines.get(model) {
            return Ok(Arc::clone(loaded));
        }
        let (session, wanted) = (self.session.clone(), model.to_owned());
        session.profile(model)?;
        let load = move || {
            let bar = Bar::default();
            let file = session.store().obtain(&wanted, &bar)?;
            let load = || {
                bar.spin(&format!("Loading {}", file.name));
                anyhow::Ok(LlamaEngine::load(&file, session.engine_options(&file.name)?)?)
            };
            load().or_else(|error| if session.store().renew_if_cut_short(&file, &bar)? { load() } else { Err(error) })
        };
        let engine: Arc<dyn Engine> = match Provider::of_model(model) {
            Some((provider, name)) => Arc::new(self.connect(provider, name).await?),
            None => Arc::new(tokio::task::spawn_blocking(load).await??),
        };
        Ok(Arc::clone(engines.entry(model.into()).or_insert(engine)))
    }

    /// `engine` with its profile and its calibration, and with any other models that the settings give it.
    async fn pipeline_on(&self, engine: Arc<dyn Engine>, schema: &Arc<SchemaContext>) -> Result<Pipeline> {
        let settings = &self.session.settings;
        let mut pipeline = self.lone_pipeline(engine, schema, settings.profile.as_deref())?;
        let other = async |model: &str| self.lone_pipeline(self.engine(model).await?, schema, None);
        for (stage, model) in self.stage_models() {
            pipeline.resources.helpers.push((stage, other(model).await?.resources));
        }
        if let Some(model) = &settings.stronger_model {
            pipeline.stronger = Some(Box::new(other(model).await?));
        }
        Ok(pipeline)
    }

    fn stage_models(&self) -> Vec<(Stage, &str)> {
        let own = &self.session.settings.stage_models;
        let each = [
            (Stage::SchemaLinking, &own.schema_linking),
            (Stage::QueryDecomposition, &own.query_decomposition),
            (Stage::Correction, &own.correction),
        ];
        each.into_iter().filter_map(|(stage, model)| Some((stage, model.as_deref()?))).collect()
    }

    fn lone_pipeline(
        &self,
        engine: Arc<dyn Engine>,
        schema: &Arc<SchemaContext>,
        profile: Option<&str>,
    ) -> Result<Pipeline> {
        let (session, model) = (&self.session, engine.capabilities());
        let mut profile = session.adjusted(Profile::for_engine(model, profile)?);
        profile.hides_values = model.is_remote && !session.settings.send_values;
        // A server that is sent the very same prompts has the same model, as far as a calibration goes.
        let same =
            Provider::of_model(&model.model).filter(|_| !model.is_chat_only).map(|(_, name)| name.to_lowercase());
        let find = |name: &str| Calibration::find(&session.settings.home, name);
        let calibration = find(&model.model)?.or(same.as_deref().map(find).transpose()?.flatten());
        Ok(Pipeline::new(Arc::clone(schema), engine, profile, session.pipeline_options()).calibrated(calibration))
    }

    async fn connect(&self, provider: Provider, name: &str) -> Result<RemoteEngine> {
        let settings = &self.session.settings;
        let purse = match settings.spend_cap_usd.filter(|_| provider.is_hosted()) {
            Some(cap) => Some((Arc::new(Spending(self.session.state().await?)) as _, cap)),
            None => None,
        };
        let options = RemoteOptions {
            provider,
            model: name.into(),
            server: settings.servers[&provider].clone(),
            context_tokens: settings.context_tokens,
            price: settings.prices.get(&format!("{provider}:{name}")).copied(),
            purse,
            knows_format: Profile::knows_format,
        };
        Ok(RemoteEngine::connect(options).await?)
    }
}

#[async_trait]
impl Models for PipelineFactory {
    fn identity(&self) -> String {
        let settings = &self.session.settings;
        let version = |path: &std::path::Path| path.metadata().ok().map(|meta| (meta.len(), meta.modified().ok()));
        let of_model = |model: &str| {
            let file = self.session.store().at_hand(model);
            let name = file.as_ref().map_or(model, |file| &file.name);
            let server = Provider::of_model(model).map(|(provider, _)| &settings.servers[&provider].url);
            let calibration = version(&Calibration::file(&settings.home, name));
            format!("{name} {:?}", (file.as_ref().and_then(|file| version(&file.path)), server, calibration))
        };
        let models = [&*settings.model].into_iter().chain(settings.stronger_model.as_deref());
        let models: Vec<_> =
            models.chain(self.stage_models().into_iter().map(|(_, model)| model)).map(of_model).collect();
        let prompts = (&settings.profile, settings.schema_format, settings.schema_tokens, settings.glossary_by_meaning);
        format!("{:?}", (env!("CARGO_PKG_VERSION"), models, prompts, settings.seed))
    }

    async fn pipeline(&self, schema: Arc<SchemaContext>) -> Result<Pipeline, AskError> {
        let building = async { self.pipeline_on(self.engine(&self.session.settings.model).await?, &schema).await };
        building.await.map_err(|error| AskError::NoModel(format!("{error:#}")))
    }

    async fn embedder(&self) -> Option<Arc<Embedder>> {
        let load = async || {
            let store = self.session.settings.embeddings.then(|| self.session.store())?;
            let load = move || {
                anyhow::Ok(Embedder::load(&store.files_of(Embedder::REPOSITORY, &Embedder::FILES, &Bar::default())?)?)
            };
            let loaded = tokio::task::spawn_blocking(load).await.ok()?;
            loaded
                .inspect_err(|error| Bar::default().say(&format!("note: memory goes by words alone, since {error:#}")))
                .ok()
                .map(Arc::new)
        };
        self.embedder.get_or_init(load).await.clone()
    }
}

struct Spending(Store);

#[async_trait]
impl Purse for Spending {
    async fn spend(&self, usd: f64) -> Result<f64, EngineError> {
        let today = jiff::ZonedDateTime::now().date().to_string();
        self.0.spend(&today, usd).await.map_err(|error| EngineError::Failed(error.to_string()))
    }
}
