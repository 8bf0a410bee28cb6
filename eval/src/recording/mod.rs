//! Records a model's outputs and replays them, so that the later stages can be tuned without it.

mod format;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use rowcall_inference::{
    Capabilities, Completion, Engine, EngineError, Finish, Generation, Prompt, Request, Sample, Scores, Usage,
};
use tokio::sync::{Mutex, OnceCell};

use crate::journal::Journal;
use crate::{EvalError, bad_file};
use format::{Line, Output, compute_key, read_recording};

pub type EngineLoader = Box<dyn Fn() -> BoxFuture<'static, Result<Arc<dyn Engine>, EngineError>> + Send + Sync>;

/// An engine that answers from a file, and in recording mode adds what the file lacks.
pub struct Recording {
    capabilities: Capabilities,
    outputs: Mutex<HashMap<String, Output>>,
    recorder: Option<Recorder>,
    has_preloaded_outputs: bool,
    has_reused_completion: AtomicBool,
}

struct Recorder {
    load_engine: EngineLoader,
    engine: OnceCell<Arc<dyn Engine>>,
    journal: Journal,
    /// The last `keep_prefix` call, deferred until the model has to run.
    pending_prefix: Mutex<Option<(Prompt, Option<PathBuf>)>>,
}

impl Recorder {
    async fn get_engine(&self) -> Result<&Arc<dyn Engine>, EngineError> {
        self.engine.get_or_try_init(&self.load_engine).await
    }

    async fn compute_pending_prefix(&self) -> Result<Usage, EngineError> {
        let Some((prefix, file)) = self.pending_prefix.lock().await.take() else { return Ok(Usage::default()) };
        self.get_engine().await?.keep_prefix(&prefix, file.as_deref()).await
    }
}

impl Recording {
    /// If `path` is already a recording of `model_name`, `load_engine` is called only when an output is missing.
    pub async fn record(path: &Path, model_name: Option<&str>, load_engine: EngineLoader) -> Result<Self, EvalError> {
        let has_content = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        let (recorded, outputs) = has_content.then(|| read_recording(path)).transpose()?.unzip();
        let (capabilities, engine) = match &recorded {
            Some(recorded) if Some(&*recorded.model) == model_name => (recorded.clone(), None),
            _ => load_engine().await.map(|engine| (engine.capabilities().clone(), Some(engine)))?,
        };
        if let Some(Capabilities { model, .. }) = recorded.filter(|recorded| recorded.model != capabilities.model) {
            return Err(bad_file(path, format!("this is a recording of {model}, not of {}", capabilities.model)));
        }
        let journal = Journal::open(path)?;
        if engine.is_some() {
            journal.add(&Line::Model(capabilities.clone())).map_err(|error| bad_file(path, error))?;
        }
        let recorder =
            Recorder { load_engine, engine: OnceCell::new_with(engine), journal, pending_prefix: Mutex::default() };
        Ok(Self::new(capabilities, outputs.unwrap_or_default(), Some(recorder)))
    }

    /// A missing output is `EngineError::NotRecorded`.
    pub fn replay(path: &Path) -> Result<Self, EvalError> {
        read_recording(path).map(|(capabilities, outputs)| Self::new(capabilities, outputs, None))
    }

    /// Whether a completion has come from an earlier run, which makes this run's times meaningless.
    pub fn has_replayed(&self) -> bool {
        self.has_preloaded_outputs && self.has_reused_completion.load(Ordering::Relaxed)
    }

    fn new(capabilities: Capabilities, outputs: HashMap<String, Output>, recorder: Option<Recorder>) -> Self {
        let (has_preloaded_outputs, has_reused_completion) = (!outputs.is_empty(), AtomicBool::new(false));
        Self { capabilities, outputs: Mutex::new(outputs), recorder, has_preloaded_outputs, has_reused_completion }
    }

    fn get_recorder(&self) -> Result<&Recorder, EngineError> {
        self.recorder.as_ref().ok_or(EngineError::NotRecorded)
    }

    async fn get_output(&self, key: &str) -> Option<Output> {
        self.outputs.lock().await.get(key).cloned()
    }

    async fn save_output(&self, key: String, output: Output) -> Result<(), EngineError> {
        let written = self.get_recorder()?.journal.add(&Line::Output(key.clone(), output.clone()));
        written.map_err(|error| EngineError::Failed(format!("cannot write the recording: {error}")))?;
        self.outputs.lock().await.insert(key, output);
        Ok(())
    }

    async fn get_completion(&self, request: &Request, sample: &Sample) -> Option<Completion> {
        let completion = self.get_output(&compute_sample_key(request, sample)).await?.into_completion()?;
        let is_over_limit = completion.logprobs.len() > request.max_tokens;
        Some(Completion { finish: if is_over_limit { Finish::Limit } else { completion.finish }, ..completion })
    }

    /// In recording mode, this includes the samples that were cut off by a lower `max_tokens`.
    async fn find_missing_samples(&self, request: &Request) -> Vec<Sample> {
        let is_truncated = |completion: Completion| {
            completion.finish == Finish::Limit && (1..request.max_tokens).contains(&completion.logprobs.len())
        };
        let mut samples = Vec::new();
        for sample in &request.samples {
            let completion = self.get_completion(request, sample).await;
            if completion.is_none_or(|completion| self.recorder.is_some() && is_truncated(completion)) {
                samples.push(sample.clone());
            }
        }
        samples
    }
}

/// A greedy sample does not depend on its seed.
fn compute_sample_key(request: &Request, sample: &Sample) -> String {
    let seed = (sample.temperature > 0.0).then_some(sample.seed);
    compute_key((&request.prompt, &sample.suffix, sample.temperature, seed))
}

#[async_trait]
impl Engine for Recording {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    async fn count_tokens(&self, prompt: &Prompt) -> Result<usize, EngineError> {
        let key = compute_key(prompt);
        if let Some(Output::Tokens(count)) = self.get_output(&key).await {
            return Ok(count);
        }
        let count = self.get_recorder()?.get_engine().await?.count_tokens(prompt).await?;
        self.save_output(key, Output::Tokens(count)).await.map(|()| count)
    }

    async fn keep_prefix(&self, prefix: &Prompt, file: Option<&Path>) -> Result<Usage, EngineError> {
        if let Some(recorder) = &self.recorder {
            *recorder.pending_prefix.lock().await = Some((prefix.clone(), file.map(Path::to_owned)));
        }
        Ok(Usage::default())
    }

    async fn generate(&self, request: Request) -> Result<Generation, EngineError> {
        let (samples, mut usage) = (self.find_missing_samples(&request).await, Usage::default());
        self.has_reused_completion.fetch_or(samples.len() < request.samples.len(), Ordering::Relaxed);
        if !samples.is_empty() {
            let recorder = self.get_recorder()?;
            let keys = Vec::from_iter(samples.iter().map(|sample| compute_sample_key(&request, sample)));
            usage += recorder.compute_pending_prefix().await?;
            let generation = recorder.get_engine().await?.generate(Request { samples, ..request.clone() }).await?;
            usage += generation.usage;
            for (key, completion) in keys.into_iter().zip(generation.completions) {
                self.save_output(key, Output::from_completion(completion)).await?;
            }
        }
        // New completions are read back too, so that this run and its replays see the same rounded log-probabilities.
        let mut completions = Vec::new();
        for sample in &request.samples {
            completions.push(self.get_completion(&request, sample).await.ok_or(EngineError::NotRecorded)?);
        }
        Ok(Generation { completions, usage })
    }

    async fn score(&self, prompt: &Prompt, continuations: &[String]) -> Result<Scores, EngineError> {
        let key = compute_key((prompt, continuations));
        if let Some(Output::Scores(logprobs)) = self.get_output(&key).await {
            return Ok(Scores { logprobs, usage: Usage::default() });
        }
        let recorder = self.get_recorder()?;
        let prefix_usage = recorder.compute_pending_prefix().await?;
        let mut scores = recorder.get_engine().await?.score(prompt, continuations).await?;
        scores.usage += prefix_usage;
        self.save_output(key, Output::Scores(scores.logprobs.clone())).await.map(|()| scores)
    }
}
