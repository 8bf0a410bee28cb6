//! Other model servers, and the names that pick a model on one.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{ConfigError, Provider};

/// Not `Debug`: it holds a key.
#[derive(Clone, Default)]
pub struct ModelServer {
    pub url: String,
    pub key: Option<String>,
}

impl ModelServer {
    /// A pool has several, with commas between them.
    pub fn urls(&self) -> impl Iterator<Item = &str> {
        self.url.trim().trim_end_matches(',').split(',').map(str::trim)
    }
}

/// In US dollars for a million tokens.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
}

/// The stages that can have a model of their own. Candidates come from the main one.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StageModels {
    pub schema_linking: Option<String>,
    pub query_decomposition: Option<String>,
    pub correction: Option<String>,
}

pub(crate) type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Provider {
    const ALL: [Self; 6] = [Self::Llamacpp, Self::Vllm, Self::Ollama, Self::Openai, Self::Openrouter, Self::Anthropic];

    /// `openai:gpt-5` gives the provider and `gpt-5`. A model that runs in this process gives nothing.
    pub fn of_model(model: &str) -> Option<(Self, &str)> {
        let (provider, name) = model.split_once(':').unwrap_or((model, ""));
        Some((provider.parse().ok()?, name))
    }

    /// Whether it is a company's service, which charges.
    pub fn is_hosted(self) -> bool {
        matches!(self, Self::Openai | Self::Openrouter | Self::Anthropic)
    }

    /// The variables for its address and its key, and its usual address.
    pub fn conventions(self) -> [&'static str; 3] {
        match self {
            Self::Llamacpp => ["LLAMACPP_URL", "LLAMA_API_KEY", "http://localhost:8080"],
            Self::Vllm => ["VLLM_URL", "VLLM_API_KEY", "http://localhost:8000"],
            Self::Ollama => ["OLLAMA_HOST", "OLLAMA_API_KEY", "http://localhost:11434"],
            Self::Openai => ["OPENAI_BASE_URL", "OPENAI_API_KEY", "https://api.openai.com/v1"],
            Self::Openrouter => ["OPENROUTER_BASE_URL", "OPENROUTER_API_KEY", "https://openrouter.ai/api/v1"],
            Self::Anthropic => ["ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "https://api.anthropic.com"],
        }
    }
}

/// Knowing a server sends nothing to it: only a model's name does.
pub(crate) fn servers(urls: &BTreeMap<Provider, String>, variable: Variables) -> BTreeMap<Provider, ModelServer> {
    let server = |provider: Provider| {
        let [url, key, usual] = provider.conventions();
        let url = variable(url).or_else(|| urls.get(&provider).cloned()).unwrap_or_else(|| usual.into());
        (provider, ModelServer { url, key: variable(key).map(|key| key.trim().to_owned()) })
    };
    Provider::ALL.map(server).into()
}

/// The main model's full name, from the `--model` flag, `INFERENCE_BACKEND`, the environment and the file.
pub(crate) fn main_model(
    flag: Option<String>,
    in_file: Option<String>,
    variable: Variables,
) -> Result<String, ConfigError> {
    let backend = variable("INFERENCE_BACKEND").map(|name| name.trim().to_lowercase().replace(['.', '-', '_'], ""));
    let (flag_is_whole, is_local) =
        (flag.as_deref().and_then(Provider::of_model).is_some(), backend.as_deref() == Some("local"));
    let Some(backend) = backend.filter(|_| !flag_is_whole && !is_local) else {
        let in_file = in_file.filter(|model| !is_local || Provider::of_model(model).is_none());
        return Ok(flag.or_else(|| variable("LOCAL_MODEL_PATH")).or(in_file).unwrap_or_else(|| "auto".into()));
    };
    let provider: Provider = backend.parse().map_err(|_| {
        let names = Provider::ALL.map(|provider| provider.to_string()).join(", ");
        ConfigError::invalid("INFERENCE_BACKEND", format!("must be one of local, {names}"))
    })?;
    let in_file = in_file.as_deref().and_then(Provider::of_model).filter(|(own, _)| *own == provider);
    let name = flag.or_else(|| variable(&format!("{}_MODEL", backend.to_uppercase())));
    Ok(format!("{provider}:{}", name.as_deref().or(in_file.map(|(_, name)| name)).unwrap_or_default()))
}
