//! Asks a pipeline whose model is scripted.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rowcall_config::Effort;
use rowcall_core::{Answer, AskError, Calibration, Pipeline, PipelineOptions, Question};
use rowcall_db::Limits;
use rowcall_inference::Request;
use rowcall_prompts::Profile;
use serde_json::{Value, json};

use crate::scripted::Scripted;
use crate::{ZOO, learn};

pub const ENDLESS: &str =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n, animal";

#[derive(Default)]
pub struct Setup<'a> {
    /// The zoo's by default.
    pub script: Option<&'a str>,
    pub profile: Option<&'a str>,
    pub calibration: Option<Calibration>,
}

pub struct Asked {
    pub answer: Answer,
    pub events: Vec<Value>,
    /// Each request's samples: the whole prompt, and the temperature.
    pub requests: Vec<Vec<(String, f32)>>,
    pub last_request: Option<Request>,
}

impl Asked {
    pub fn rows(&self) -> Value {
        json!(self.answer.execution_result.as_ref().map(|result| &result.rows))
    }
}

pub fn question(text: &str, effort: Effort) -> Question {
    Question { text: text.into(), effort, ..Question::default() }
}

/// `text`, padded beyond the length that the planner reads, so that only the model's queries compete.
pub fn without_plans(text: &str) -> String {
    format!("{text}{}", " please".repeat(60))
}

impl Setup<'_> {
    pub async fn ask(self, question: Question, replies: &[&str]) -> Result<Asked, AskError> {
        let ((schema, _folder), engine) = (learn(self.script.unwrap_or(ZOO)).await, Arc::new(Scripted::new(replies)));
        let timeout = Duration::from_secs(if replies.contains(&ENDLESS) { 1 } else { 60 });
        let options = PipelineOptions { limits: Limits { max_rows: 100, timeout }, seed: 0, saves_prefix: false };
        let mut profile = Profile::choose("scripted", self.profile).unwrap();
        profile.replans_when_unsure = false;
        let pipeline = Pipeline::new(schema, engine.clone(), profile, options).calibrated(self.calibration);
        let events = Mutex::new(Vec::new());
        let answer = pipeline.ask(&question, &|event| events.lock().unwrap().push(json!(event))).await?;
        let seen = engine.requests.lock().unwrap();
        let samples = |request: &Request| {
            request
                .samples
                .iter()
                .map(|sample| (request.prompt.text() + &sample.suffix.text(), sample.temperature))
                .collect()
        };
        let (requests, last_request) = (seen.iter().map(samples).collect(), seen.last().cloned());
        Ok(Asked { answer, events: events.into_inner().unwrap(), requests, last_request })
    }
}
