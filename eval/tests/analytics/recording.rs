use std::path::Path;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use rowcall_eval::{EngineLoader, Recording};
use rowcall_inference::{
    Capabilities, Completion, Engine, EngineError, Finish, Generation, Prompt, Request, Sample, Scores, Usage,
};

type CallLog = Arc<Mutex<Vec<String>>>;

/// Replies with each sample's seed.
struct LoggingEngine(Capabilities, CallLog);

#[async_trait]
impl Engine for LoggingEngine {
    fn capabilities(&self) -> &Capabilities {
        &self.0
    }

    async fn count_tokens(&self, _: &Prompt) -> Result<usize, EngineError> {
        self.1.lock().unwrap().push("count".into());
        Ok(7)
    }

    async fn keep_prefix(&self, _: &Prompt, _: Option<&Path>) -> Result<Usage, EngineError> {
        self.1.lock().unwrap().push("prefix".into());
        Ok(Usage::default())
    }

    async fn generate(&self, request: Request) -> Result<Generation, EngineError> {
        let complete = |sample: &Sample| {
            self.1.lock().unwrap().push(format!("sample {}", sample.seed));
            Completion { text: sample.seed.to_string(), logprobs: vec![-0.123_456], finish: Finish::Complete }
        };
        Ok(Generation { completions: request.samples.iter().map(complete).collect(), usage: Usage::default() })
    }

    async fn score(&self, _: &Prompt, _: &[String]) -> Result<Scores, EngineError> {
        self.1.lock().unwrap().push("score".into());
        Ok(Scores { logprobs: vec![-1.5], usage: Usage::default() })
    }
}

fn build_loader(model: &'static str, log: &CallLog) -> EngineLoader {
    let log = Arc::clone(log);
    Box::new(move || {
        log.lock().unwrap().push("load".into());
        let capabilities = Capabilities { model: model.into(), ..Capabilities::default() };
        let engine: Arc<dyn Engine> = Arc::new(LoggingEngine(capabilities, Arc::clone(&log)));
        Box::pin(async move { Ok(engine) })
    })
}

async fn run_requests(engine: &dyn Engine, seeds: &[u64]) -> Result<Vec<Completion>, EngineError> {
    let prompt = Prompt::default();
    assert_eq!(engine.count_tokens(&prompt).await?, 7);
    engine.keep_prefix(&prompt, None).await?;
    assert_eq!(engine.score(&prompt, &["a".into()]).await?.logprobs, [-1.5]);
    let samples = seeds.iter().map(|seed| Sample { seed: *seed, temperature: 0.5, ..Sample::default() }).collect();
    Ok(engine.generate(Request { samples, max_tokens: 10, ..Request::default() }).await?.completions)
}

#[tokio::test]
async fn recording_again_loads_and_runs_the_model_only_for_missing_outputs() {
    let (directory, log) = (tempfile::tempdir().unwrap(), CallLog::default());
    let path = directory.path().join("outputs.jsonl");
    let mut completions = Vec::new();
    for (seeds, expected_calls, has_replayed) in [
        (&[1, 2][..], "load, count, prefix, score, sample 1, sample 2", false),
        (&[2, 1], "", true),
        (&[1, 3, 2], "load, prefix, sample 3", true),
    ] {
        let recording = Recording::record(&path, Some("tiny"), build_loader("tiny", &log)).await.unwrap();
        completions = run_requests(&recording, seeds).await.unwrap();
        assert!(completions.iter().map(|completion| completion.text.clone()).eq(seeds.iter().map(u64::to_string)));
        let calls = std::mem::take(&mut *log.lock().unwrap()).join(", ");
        assert_eq!((&*calls, recording.has_replayed()), (expected_calls, has_replayed));
    }
    assert_eq!(completions[1].logprobs, [-0.123]);

    let replay = Recording::replay(&path).unwrap();
    assert_eq!(run_requests(&replay, &[1, 3, 2]).await.unwrap(), completions);
    assert!(matches!(run_requests(&replay, &[4]).await, Err(EngineError::NotRecorded)));
    let error = Recording::record(&path, Some("other"), build_loader("other", &log)).await.err().unwrap();
    assert!(error.to_string().contains("a recording of tiny, not of other"), "{error}");
}
