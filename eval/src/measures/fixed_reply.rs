//! A chat model of unknown name, without log-probabilities, that gives one query as its reply to every prompt.

use std::path::Path;

use async_trait::async_trait;
use rowcall_inference::{
    Capabilities, Completion, Engine, EngineError, Finish, Generation, Prompt, Request, Scores, Usage,
};
use tokio::sync::Mutex;

const CONTEXT_TOKENS: usize = 128_000;
const BYTES_PER_TOKEN: usize = 3;

pub struct FixedReplyEngine {
    capabilities: Capabilities,
    reply: Mutex<String>,
}

impl Default for FixedReplyEngine {
    fn default() -> Self {
        let capabilities = Capabilities {
            model: "fixed-reply".into(),
            context_tokens: CONTEXT_TOKENS,
            is_remote: true,
            is_chat_only: true,
            ..Capabilities::default()
        };
        Self { capabilities, reply: Mutex::default() }
    }
}

impl FixedReplyEngine {
    pub async fn set_sql(&self, sql: &str) {
        *self.reply.lock().await = format!("```sql\n{sql}\n```");
    }
}

#[async_trait]
impl Engine for FixedReplyEngine {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    async fn count_tokens(&self, prompt: &Prompt) -> Result<usize, EngineError> {
        Ok(prompt.text().len().div_ceil(BYTES_PER_TOKEN))
    }

    async fn keep_prefix(&self, _: &Prompt, _: Option<&Path>) -> Result<Usage, EngineError> {
        Ok(Usage::default())
    }

    async fn generate(&self, request: Request) -> Result<Generation, EngineError> {
        let text = self.reply.lock().await.clone();
        let completion = Completion { text, logprobs: Vec::new(), finish: Finish::Complete };
        Ok(Generation { completions: vec![completion; request.samples.len()], usage: Usage::default() })
    }

    async fn score(&self, _: &Prompt, _: &[String]) -> Result<Scores, EngineError> {
        Err(EngineError::Failed("the fixed-reply engine has no log-probabilities".into()))
    }
}
