//! llama.cpp on its own thread, which steps every running request together and never waits on anything else.

mod load;
mod pace;
mod plan;
mod prefixes;
mod sampling;
mod scheduler;
mod scoring;
mod tokens;
mod tree;
mod worker;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use async_trait::async_trait;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;
use rowcall_models::{ModelFile, Shape, runtime};
use tokio::sync::oneshot;

use crate::{Capabilities, Engine, EngineError, Generation, Prompt, Request, Scores, Usage};
use prefixes::{Keep, Prefixes};
use scheduler::{Job, Scheduler, Work};
use scoring::Scoring;
use tree::Tree;
use worker::{Worker, failed};

pub use load::LlamaOptions;
pub use pace::{Pace, WIDTHS};
pub use plan::Plan;

pub struct LlamaEngine {
    pub plan: Plan,
    pub pace: Pace,
    model: Arc<LlamaModel>,
    identity: u64,
    capabilities: Capabilities,
    thread: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl LlamaEngine {
    /// Blocks until the model is ready.
    pub fn load(file: &ModelFile, options: LlamaOptions) -> Result<Self, EngineError> {
        let unloadable = |reason: String| EngineError::Load { path: file.path.clone(), reason };
        let free_bytes = runtime::gpu().map_or(0, |gpu| gpu.free_bytes);
        let plan = Plan::new(Shape::read(&file.path), &options, free_bytes);
        let model = Arc::new(load::model(&file.path, plan, options.copies_weights).map_err(unloadable)?);
        let identity = load::identity(&file.path, plan);
        let ((jobs, queue), (report, started), shared) = (mpsc::channel(), mpsc::channel(), Arc::clone(&model));
        let serve = move || {
            let threads = options.thread_count();
            let pace_file = options
                .pace_folder
                .map(|folder| folder.join(format!("{identity:016x}-{}-{threads}.txt", plan.gpu_layers)));
            let ready = load::context(&shared, plan, threads).and_then(|context| {
                let mut worker = Worker::new(&shared, context);
                let pace =
                    Pace::read_or_measure(&mut worker, pace_file.as_deref()).map_err(|error| error.to_string())?;
                Ok((worker, pace))
            });
            let _ = report.send(ready.as_ref().map(|(worker, pace)| (worker.capacity(), *pace)).map_err(String::clone));
            if let Ok((worker, pace)) = ready {
                Scheduler::new(worker, Prefixes::new(options.prefix_cache_bytes), pace).serve(&queue);
            }
        };
        let thread = std::thread::Builder::new().name("model".into()).spawn(serve);
        let thread = thread.map_err(|error| unloadable(error.to_string()))?;
        let (context_tokens, pace) = started.recv().map_err(|_| stopped())?.map_err(unloadable)?;
        let capabilities = Capabilities {
            model: file.name.clone(),
            context_tokens,
            chat: load::chat_frame(&model),
            ..Capabilities::default()
        };
        Ok(Self { plan, pace, model, identity, capabilities, thread: Some((jobs, thread)) })
    }

    async fn run<W: Work>(&self, prompt: Vec<LlamaToken>, work: W) -> Result<(W, Usage), EngineError> {
        let ((reply, outcome), (jobs, _)) = (oneshot::channel(), self.thread.as_ref().ok_or_else(stopped)?);
        jobs.send(Job { prompt, work: Box::new(work), reply }).map_err(|_| stopped())?;
        let (work, usage) = outcome.await.map_err(|_| stopped())??;
        Ok((*(work as Box<dyn Any>).downcast().map_err(|_| stopped())?, usage))
    }
}

fn stopped() -> EngineError {
    failed("its thread has stopped")
}

impl Drop for LlamaEngine {
    /// GPU backends crash if the process exits while a context is alive.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.thread.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

#[async_trait]
impl Engine for LlamaEngine {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    async fn count_tokens(&self, prompt: &Prompt) -> Result<usize, EngineError> {
        Ok(tokens::of_prompt(&self.model.vocab(), prompt).len())
    }

    async fn keep_prefix(&self, prefix: &Prompt, file: Option<&Path>) -> Result<Usage, EngineError> {
        let mut tokens = tokens::of_prompt(&self.model.vocab(), prefix);
        // The last token may merge with whatever follows it.
        tokens.pop();
        let file = file.map(|file| file.with_extension(format!("{:016x}.kv", self.identity)));
        let (_, usage) =
            self.run(tokens, Keep { is_saved: file.as_deref().is_some_and(prefixes::is_saved_whole), file }).await?;
        Ok(Usage { cached_tokens: 0, ..usage })
    }

    async fn generate(&self, request: Request) -> Result<Generation, EngineError> {
        let (tree, prompt) = Tree::new(&self.model.vocab(), request)?;
        let (tree, mut usage) = self.run(prompt, tree).await?;
        usage += tree.usage;
        Ok(Generation { completions: tree.completions.into_iter().flatten().collect(), usage })
    }

    async fn score(&self, prompt: &Prompt, continuations: &[String]) -> Result<Scores, EngineError> {
        let prompt = Some(tokens::of_prompt(&self.model.vocab(), prompt)).filter(|tokens| !tokens.is_empty());
        let continuations = continuations.iter().map(|text| tokens::of_text(&self.model.vocab(), text)).collect();
        let (scoring, mut usage) =
            self.run(prompt.ok_or_else(|| failed("the prompt is empty"))?, Scoring::new(continuations)).await?;
        usage.prompt_tokens += scoring.tokens_read;
        Ok(Scores { logprobs: scoring.logprobs, usage })
    }
}
