//! Stage 4: candidate queries, decoded in one batch.

mod drafting;
mod masking;

use std::sync::Arc;

use rowcall_config::Effort;
use rowcall_inference::{Completion, Finish, Request, Sample, Usage};
use rowcall_planner::repair::restore_stored_names;
use rowcall_prompts::Task;
use rowcall_prompts::reply::{BatchStop, ReplyFormat};
use tokio::sync::mpsc;

use super::QueryContext;
use super::decomposition::ModelBreakdown;
use crate::blocking::run_blocking;
use crate::events::{StageOutput, counted};
use crate::{AskError, Event, Listener};
use drafting::SqlDrafter;
use masking::IdentifierMask;

const FIRST_TEMPERATURES: [f32; 3] = [0.0, 0.2, 0.3];

/// One sample from the model.
#[derive(Debug, Clone)]
pub(crate) struct GeneratedSql {
    /// The query, or why the reply holds none.
    pub sql: Result<String, &'static str>,
    /// As the model wrote it, after the prefill.
    pub reply: String,
    pub strategy: &'static str,
    pub temperature: f32,
    pub mean_logprob: f32,
    pub total_logprob: f32,
    /// Of its least likely token.
    pub least_logprob: f32,
}

/// How to draw one sample.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub task: Task<'a>,
    pub temperature: f32,
    /// The start of an earlier reply that is not in doubt, to go on from.
    pub kept: &'a str,
}

impl<'a> Attempt<'a> {
    pub fn new(task: Task<'a>, temperature: f32) -> Self {
        Self { task, temperature, kept: "" }
    }
}

#[derive(Default)]
pub(crate) struct GeneratedBatch {
    pub samples: Vec<GeneratedSql>,
    pub usage: Usage,
}

impl StageOutput for GeneratedBatch {
    fn detail(&self) -> Option<String> {
        Some(counted(self.samples.len(), "candidate"))
    }

    fn usage(&self) -> Usage {
        self.usage
    }
}

pub(crate) async fn run(
    context: &QueryContext<'_>,
    breakdown: &ModelBreakdown,
    listener: Listener<'_>,
) -> Result<GeneratedBatch, AskError> {
    let count = if context.question.effort == Effort::Fast { 1 } else { FIRST_TEMPERATURES.len() };
    let attempts =
        strategies(context, breakdown).into_iter().zip(FIRST_TEMPERATURES).map(|(task, heat)| Attempt::new(task, heat));
    let (attempts, (watcher, mut written)) = (Vec::from_iter(attempts.take(count)), mpsc::unbounded_channel());
    let mut sampling = std::pin::pin!(stream_samples(context, &attempts, &[], Some(watcher)));
    let mut start = context.resources.prompter.profile.prefill.clone();
    loop {
        tokio::select! {
            biased;
            Some(text) = written.recv() => listener(Event::Token { text: std::mem::take(&mut start) + &text }),
            samples = &mut sampling => return samples,
        }
    }
}

/// The three strategies, with the direct one standing in for any that has nothing to go on.
pub(super) fn strategies<'a>(context: &QueryContext, breakdown: &'a ModelBreakdown) -> [Task<'a>; 3] {
    if breakdown.has_values && context.linked.naming.hides_values {
        return [Task::Direct; 3];
    }
    [
        Task::Direct,
        if breakdown.sub_questions.is_empty() {
            Task::Direct
        } else {
            Task::DivideAndConquer(&breakdown.sub_questions)
        },
        if breakdown.steps.is_empty() { Task::Direct } else { Task::PlanThenWrite(&breakdown.steps) },
    ]
}

pub(super) async fn generate_samples(
    context: &QueryContext<'_>,
    attempts: &[Attempt<'_>],
    earlier: &[GeneratedSql],
) -> Result<GeneratedBatch, AskError> {
    stream_samples(context, attempts, earlier, None).await
}

/// The first samples are free to make names up, which is how a missing column shows. Later ones are not.
async fn stream_samples(
    context: &QueryContext<'_>,
    attempts: &[Attempt<'_>],
    earlier: &[GeneratedSql],
    watcher: Option<mpsc::UnboundedSender<String>>,
) -> Result<GeneratedBatch, AskError> {
    let (resources, profile) = (context.resources, &context.resources.prompter.profile);
    let to_sample = |(attempt, number): (&Attempt, usize)| {
        let suffix = resources.prompter.task(attempt.task);
        Sample {
            suffix: if attempt.kept.is_empty() { suffix } else { suffix.untrusted(attempt.kept) },
            temperature: attempt.temperature,
            seed: resources
                .options
                .seed
                .wrapping_add(context.question.memory.attempt)
                .wrapping_mul(1_000)
                .wrapping_add(number as u64),
        }
    };
    let is_masked = !earlier.is_empty() && profile.reply != ReplyFormat::Reasoning;
    let request = Request {
        prompt: context.prompt.clone(),
        samples: attempts.iter().zip(earlier.len()..).map(to_sample).collect(),
        max_tokens: profile.max_reply_tokens,
        stop: Some(Arc::new(BatchStop::new(profile.reply))),
        masker: is_masked.then(|| Arc::new(IdentifierMask::new(context)) as _),
        drafter: Some(Arc::new(run_blocking(|| SqlDrafter::new(context, earlier)))),
        watcher,
    };
    let generation = resources.engine.generate(request).await?;

    let sample = |(completion, attempt): (&Completion, &Attempt)| {
        let reply = format!("{}{}", attempt.kept, completion.text);
        GeneratedSql {
            sql: match completion.finish {
                Finish::Complete => {
                    let whole = format!("{}{reply}", profile.prefill);
                    profile
                        .reply
                        .extract(&whole)
                        .map(|sql| restore_stored_names(&resources.schema, &context.linked.naming, sql))
                        .ok_or("the model's reply held no query")
                }
                Finish::Limit => Err("the model's reply ran too long and was cut off"),
                Finish::Abandoned => Err("the model's reply went round in a loop, or had no real name to go on with"),
            },
            reply,
            strategy: if attempt.kept.is_empty() { attempt.task.name() } else { "second_look" },
            temperature: attempt.temperature,
            mean_logprob: completion.logprobs.iter().sum::<f32>() / completion.logprobs.len().max(1) as f32,
            total_logprob: completion.logprobs.iter().sum(),
            least_logprob: completion.logprobs.iter().copied().fold(0.0, f32::min),
        }
    };
    Ok(GeneratedBatch {
        samples: generation.completions.iter().zip(attempts).map(sample).collect(),
        usage: generation.usage,
    })
}
