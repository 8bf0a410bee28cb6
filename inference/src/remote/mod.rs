//! A model on another server: OpenAI's two protocols, and Anthropic's. Each sample is a streamed request of its own.

mod body;
mod client;
mod pool;
mod reply;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use async_trait::async_trait;
use futures_util::future::try_join_all;
use rowcall_config::{ModelServer, Price, Provider};

use crate::{Capabilities, ChatFrame, Completion, Engine, EngineError, Generation, Prompt, Request, Scores, Usage};
use body::Protocol;
use client::Client;
use pool::Pool;

/// For a server that does not say.
const USUAL_CONTEXT_TOKENS: usize = 32_768;
/// Ollama drops the start of a longer prompt without a word, unless it was started with more.
const OLLAMA_CONTEXT_TOKENS: usize = 4_096;
/// Fewer than prose has, since names and punctuation take more tokens.
const BYTES_A_TOKEN: usize = 3;

/// What hosted models have cost today, over all processes.
#[async_trait]
pub trait Purse: Send + Sync {
    /// Adds to it, and gives the sum.
    async fn spend(&self, usd: f64) -> Result<f64, EngineError>;
}

/// Not `Debug`: it holds a key.
pub struct RemoteOptions {
    pub provider: Provider,
    /// Empty for the first one that the server has.
    pub model: String,
    pub server: ModelServer,
    pub context_tokens: Option<u32>,
    pub price: Option<Price>,
    /// With the most that may be spent from it.
    pub purse: Option<(Arc<dyn Purse>, f64)>,
    /// Whether this model's own prompt format is known, so that a server which takes plain text can be given that.
    pub knows_format: fn(&str) -> bool,
}

pub struct RemoteEngine {
    options: RemoteOptions,
    protocol: Protocol,
    pool: Pool,
    capabilities: Capabilities,
}

impl RemoteEngine {
    /// Asks a server of the user's own which models it has. A hosted one is sent nothing yet.
    pub async fn connect(mut options: RemoteOptions) -> Result<Self, EngineError> {
        let (provider, pool) = (options.provider, Pool::new(options.provider, &options.server)?);
        let (mut name, mut context_tokens) = (options.model.clone(), None);
        if !provider.is_hosted() {
            let listed = pool.run(Client::models).await?;
            let is_wanted = |model: &&serde_json::Value| options.model.is_empty() || model["id"] == options.model;
            let model = listed.iter().find(is_wanted).unwrap_or(&serde_json::Value::Null);
            context_tokens = model["meta"]["n_ctx"].as_u64().or(model["max_model_len"].as_u64());
            if options.model.is_empty() {
                options.model = model["id"].as_str().unwrap_or_default().to_owned();
                name = options.model.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".gguf").into();
            }
        }
        if options.model.is_empty() {
            return Err(EngineError::Server(format!("name the model, as in --model {provider}:NAME")));
        }
        if options.purse.is_some() && options.price.is_none() && provider != Provider::Openrouter {
            return Err(EngineError::Server(format!(
                "{provider} does not report costs, so spend_cap_usd needs \"{provider}:{name}\" in prices"
            )));
        }
        let protocol = match provider {
            Provider::Anthropic => Protocol::Messages,
            Provider::Llamacpp | Provider::Vllm if (options.knows_format)(&name) => Protocol::Text,
            _ => Protocol::Chat,
        };
        let usual = if provider == Provider::Ollama { OLLAMA_CONTEXT_TOKENS } else { USUAL_CONTEXT_TOKENS };
        let capabilities = Capabilities {
            model: format!("{provider}:{name}"),
            context_tokens: options
                .context_tokens
                .map(u64::from)
                .or(context_tokens)
                .map_or(usual, |size| size as usize),
            chat: Some(ChatFrame::chatml()),
            is_remote: true,
            is_chat_only: protocol != Protocol::Text,
        };
        Ok(Self { options, protocol, pool, capabilities })
    }

    async fn complete(
        &self,
        client: &Client,
        request: &Request,
        number: usize,
    ) -> Result<(Completion, Usage), EngineError> {
        let prompt = request.prompt.clone().then(&request.samples[number].suffix);
        let (needed, context) = (self.count_tokens(&prompt).await?, self.capabilities.context_tokens);
        if needed >= context {
            return Err(EngineError::TooLong { needed, context });
        }
        let max_tokens = request.max_tokens.min(context - needed);
        let body = self.protocol.body(&self.options, &prompt, &request.samples[number], max_tokens);
        let response = client.post(self.protocol.route(), body).await?;
        let mut bill =
            Bill { options: &self.options, prompt_tokens: needed, reply: reply::Reply::default(), is_paid: false };
        let read = bill.reply.read(response, request, number == 0, self.protocol == Protocol::Text).await;
        let usage = bill.pay().await?;
        Ok((read.map_err(|problem| client.failure(&problem))?, usage))
    }
}

/// A reply that is given up half way has been paid for all the same.
struct Bill<'a> {
    options: &'a RemoteOptions,
    /// An estimate, for a reply that ends before the server has counted.
    prompt_tokens: usize,
    reply: reply::Reply,
    is_paid: bool,
}

impl Bill<'_> {
    fn usage(&self) -> Usage {
        let mut usage = self.reply.usage(self.prompt_tokens);
        let priced = |price: Price| {
            let read = (usage.prompt_tokens + usage.cached_tokens) as f64;
            (read * price.input + usage.generated_tokens as f64 * price.output) / 1e6
        };
        usage.cost_usd = self.reply.cost_usd.or(self.options.price.map(priced)).unwrap_or(0.0);
        usage
    }

    async fn pay(&mut self) -> Result<Usage, EngineError> {
        self.is_paid = true;
        if let Some((purse, _)) = &self.options.purse {
            purse.spend(self.usage().cost_usd).await?;
        }
        Ok(self.usage())
    }
}

impl Drop for Bill<'_> {
    fn drop(&mut self) {
        if let (false, Some((purse, _)), Ok(runtime)) =
            (self.is_paid, self.options.purse.clone(), tokio::runtime::Handle::try_current())
        {
            let cost = self.usage().cost_usd;
            runtime.spawn(async move { purse.spend(cost).await });
        }
    }
}

#[async_trait]
impl Engine for RemoteEngine {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    async fn count_tokens(&self, prompt: &Prompt) -> Result<usize, EngineError> {
        Ok(prompt.text().len().div_ceil(BYTES_A_TOKEN))
    }

    async fn keep_prefix(&self, _: &Prompt, _: Option<&Path>) -> Result<Usage, EngineError> {
        Ok(Usage::default())
    }

    async fn generate(&self, request: Request) -> Result<Generation, EngineError> {
        if let Some((purse, cap)) = &self.options.purse
            && purse.spend(0.0).await? >= *cap
        {
            return Err(EngineError::Spent(*cap));
        }
        let started = Instant::now();
        // All on one server, which may have their shared prompt cached.
        let request = &request;
        let on =
            |client| try_join_all((0..request.samples.len()).map(move |number| self.complete(client, request, number)));
        let replies = self.pool.run(on).await?;
        let mut usage = Usage { model_ms: started.elapsed().as_secs_f64() * 1e3, ..Usage::default() };
        replies.iter().for_each(|(_, own)| usage += *own);
        Ok(Generation { completions: replies.into_iter().map(|(completion, _)| completion).collect(), usage })
    }

    async fn score(&self, _: &Prompt, _: &[String]) -> Result<Scores, EngineError> {
        Err(EngineError::Failed("another server cannot score continuations".into()))
    }
}
