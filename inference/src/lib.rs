//! The engine trait, with llama.cpp or another server behind it, and embeddings. Nothing here knows about SQL.

mod embedding;
mod llama;
mod prompt;
mod remote;
mod request;

use std::path::{Path, PathBuf};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

pub use embedding::Embedder;
pub use llama::{LlamaEngine, LlamaOptions, Pace, Plan, WIDTHS};
pub use prompt::{ChatFrame, Prompt, Segment};
pub use remote::{Purse, RemoteEngine, RemoteOptions};
pub use request::{Completion, Draft, Drafter, Finish, Generation, Masker, Request, Sample, Scores, StopRule, Usage};

/// Works on whole requests. Dropping a call's future cancels it.
#[async_trait]
pub trait Engine: Send + Sync {
    fn capabilities(&self) -> &Capabilities;

    async fn count_tokens(&self, prompt: &Prompt) -> Result<usize, EngineError>;

    /// Computes a prefix that later prompts will start with. With a `file`, it also outlives the process.
    async fn keep_prefix(&self, prefix: &Prompt, file: Option<&Path>) -> Result<Usage, EngineError>;

    async fn generate(&self, request: Request) -> Result<Generation, EngineError>;

    /// The log-probability of each continuation after `prompt`.
    async fn score(&self, prompt: &Prompt, continuations: &[String]) -> Result<Scores, EngineError>;
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Capabilities {
    pub model: String,
    pub context_tokens: usize,
    /// The chat format that the model file declares, if it is one that the engine knows.
    pub chat: Option<ChatFrame>,
    /// Prompts leave this process, and `score` is not offered.
    pub is_remote: bool,
    /// It takes only a system's and a user's turn, so its reply cannot be begun for it.
    pub is_chat_only: bool,
}

#[derive(Debug, Clone, thiserror::Error)]
pub enum EngineError {
    #[error("cannot load the model {} ({reason}); get it again, or choose another", path.display())]
    Load { path: PathBuf, reason: String },
    #[error("the prompt and its reply need {needed} tokens, but the model's context holds {context}")]
    TooLong { needed: usize, context: usize },
    #[error("the model server is overloaded; try again shortly")]
    Busy,
    #[error("the request was cancelled")]
    Cancelled,
    /// A replay was asked for something that its recording lacks.
    #[error("the recording has no reply to this prompt")]
    NotRecorded,
    #[error("the model server cannot be used: {0}")]
    Server(String),
    #[error("today's spending has reached spend_cap_usd, which is ${0}")]
    Spent(f64),
    #[error("the model failed: {0}")]
    Failed(String),
}
