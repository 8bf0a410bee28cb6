use std::fmt;
use std::path::Path;

use rowcall_core::{Status, Trial};
use rowcall_inference::Usage;
use serde::{Deserialize, Serialize};

use crate::statistics::{Spread, confidence_interval};
use crate::{Breakdown, EvalError, bad_file};

/// What was run. A run resumes only where all of this is the same.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub suite: String,
    pub method: String,
    pub model: String,
    pub profile: String,
    pub schema_format: String,
    pub mappings: Vec<String>,
    pub seed: u64,
    /// The `today` setting, for questions that have none of their own.
    pub today: Option<String>,
    pub timeout_seconds: f64,
    /// If so, the times say nothing about the model.
    pub replayed: bool,
    #[serde(default)]
    pub calibrating: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub number: usize,
    pub database: String,
    pub question: String,
    pub hint: Option<String>,
    pub kind: Option<String>,
    /// Empty for an unanswerable question.
    pub reference: String,
    pub sql: Option<String>,
    /// `None` where the reference itself does not run, which leaves the question out.
    pub right: Option<bool>,
    /// The baseline has none.
    pub status: Option<Status>,
    pub confidence: Option<f64>,
    pub repairs: Vec<String>,
    /// Why there is no result to score.
    pub failure: Option<String>,
    /// Why the status is not `answered`.
    pub reason: Option<String>,
    /// A follow-up whose prompt is missing from the replayed recording. It counts as wrong.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub not_recorded: bool,
    pub latency_ms: u64,
    pub usage: Usage,
    /// Only when calibrating.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<Trial>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Summary {
    pub questions: usize,
    pub left_out: usize,
    pub right: usize,
    pub accuracy: f64,
    pub interval_95: [f64; 2],
    pub without_result: usize,
    pub answered: usize,
    pub answered_right: usize,
    #[serde(default)]
    pub no_answer: usize,
    #[serde(default)]
    pub needs_clarification: usize,
    #[serde(default)]
    pub not_recorded: usize,
    #[serde(flatten)]
    pub breakdown: Breakdown,
    #[serde(default)]
    pub cost_usd: f64,
    pub latency_ms: Spread,
    pub prompt_tokens: Spread,
    pub generated_tokens: Spread,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub setup: Setup,
    pub summary: Summary,
    pub outcomes: Vec<Outcome>,
}

impl Report {
    pub(crate) fn new(setup: Setup, outcomes: Vec<Outcome>) -> Self {
        let scored: Vec<_> = outcomes.iter().filter(|outcome| outcome.right.is_some()).collect();
        let count = |test: fn(&Outcome) -> bool| scored.iter().filter(|outcome| test(outcome)).count();
        let spread = |measure: fn(&Outcome) -> f64| Spread::of(scored.iter().map(|outcome| measure(outcome)));
        let right = count(|outcome| outcome.right == Some(true));
        let summary = Summary {
            questions: scored.len(),
            left_out: outcomes.len() - scored.len(),
            right,
            accuracy: right as f64 / scored.len().max(1) as f64,
            interval_95: confidence_interval(right, scored.len()),
            without_result: count(|outcome| outcome.failure.is_some()),
            answered: count(|outcome| outcome.status == Some(Status::Answered)),
            answered_right: count(|outcome| outcome.status == Some(Status::Answered) && outcome.right == Some(true)),
            no_answer: count(|outcome| outcome.status == Some(Status::NoAnswer)),
            needs_clarification: count(|outcome| outcome.status == Some(Status::NeedsClarification)),
            not_recorded: count(|outcome| outcome.not_recorded),
            breakdown: Breakdown::from_outcomes(&scored),
            cost_usd: outcomes.iter().fold(0.0, |sum, outcome| sum + outcome.usage.cost_usd),
            latency_ms: spread(|outcome| outcome.latency_ms as f64),
            prompt_tokens: spread(|outcome| outcome.usage.prompt_tokens as f64),
            generated_tokens: spread(|outcome| outcome.usage.generated_tokens as f64),
        };
        Self { setup, summary, outcomes }
    }

    pub fn read(path: &Path) -> Result<Self, EvalError> {
        let text = rowcall_config::read_text(path)?;
        serde_json::from_str(&text).map_err(|error| bad_file(path, format!("this is not a rowcall report ({error})")))
    }

    pub(crate) fn write(&self, path: &Path) -> Result<(), EvalError> {
        rowcall_config::write_atomically(path, |draft| std::fs::write(draft, serde_json::to_vec_pretty(self)?))
            .map_err(|error| bad_file(path, error))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Setup { suite, method, model, replayed, .. }, summary) = (&self.setup, &self.summary);
        let [accuracy, low, high] =
            [summary.accuracy, summary.interval_95[0], summary.interval_95[1]].map(|share| share * 100.0);
        writeln!(out, "{suite}, {method}, {model}")?;
        writeln!(
            out,
            "right             {} of {}: {accuracy:.1}% (95% interval {low:.1} to {high:.1})",
            summary.right, summary.questions
        )?;
        writeln!(out, "without a result  {}", summary.without_result)?;
        if self.outcomes.iter().any(|outcome| outcome.status.is_some()) {
            writeln!(out, "answered          {}, of which {} right", summary.answered, summary.answered_right)?;
            writeln!(out, "no_answer         {}", summary.no_answer)?;
            writeln!(out, "asked back        {}", summary.needs_clarification)?;
        }
        if summary.cost_usd > 0.0 {
            writeln!(out, "cost              ${:.4}", summary.cost_usd)?;
        }
        if summary.left_out > 0 {
            writeln!(out, "left out          {}, whose reference SQL does not run", summary.left_out)?;
        }
        if summary.not_recorded > 0 {
            writeln!(out, "not recorded      {} follow-ups, counted as wrong", summary.not_recorded)?;
        }
        let lines = [
            (if *replayed { "seconds, replayed" } else { "seconds" }, summary.latency_ms, 1000.0, 2),
            ("new prompt tokens", summary.prompt_tokens, 1.0, 0),
            ("generated tokens", summary.generated_tokens, 1.0, 0),
        ];
        lines.into_iter().try_for_each(|(name, spread, unit, digits)| {
            let [median, mean, p95] = [spread.median, spread.mean, spread.p95].map(|figure| figure / unit);
            writeln!(out, "{name:<17} median {median:.digits$}, mean {mean:.digits$}, p95 {p95:.digits$}")
        })?;
        summary.breakdown.fmt(out)
    }
}
