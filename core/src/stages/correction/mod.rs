//! Stage 6: the repairer has had its turn. Where no query is in hand the model samples again, and a known fault goes back to the model.

pub(crate) mod clarification;
pub(crate) mod conclusion;
mod doubt;
pub(crate) mod verdict;

use rowcall_config::Effort;
use rowcall_inference::Usage;
use rowcall_planner::repair::{Fault, FaultClass};
use rowcall_prompts::Task;
use rowcall_prompts::reply::ReplyFormat;

use super::QueryContext;
use super::decomposition::{self, ModelBreakdown};
use super::generation::{self, Attempt, GeneratedBatch};
use super::scoring::{CandidateSet, execution};
use crate::events::{StageOutput, counted};
use crate::{AskError, Stage};

const MORE_SAMPLES: usize = 4;
const MORE_SAMPLES_WHEN_THOROUGH: usize = 6;
/// The first reply is also kept up to each of these clauses, and only the rest is written again.
const LATER_CLAUSES: [&str; 4] = [" WHERE ", " GROUP BY ", " ORDER BY ", " FROM "];
const SECOND_LOOKS: usize = 2;
const WIDER_TEMPERATURE: f32 = 0.8;
const MAX_MODEL_TRIES: usize = 2;
/// The planner and the search nearly always offer something. Below this confidence, it is no better than nothing.
const MIN_FALLBACK_CONFIDENCE: f64 = 0.15;

pub(crate) struct Corrected {
    pub candidate_set: CandidateSet,
    actions: Vec<String>,
    usage: Usage,
}

impl StageOutput for Corrected {
    fn detail(&self) -> Option<String> {
        let repairs = self.candidate_set.get_winner().map_or(0, |winner| winner.repaired.repairs.len());
        let repairs = (repairs > 0).then(|| counted(repairs, "repair"));
        repairs.into_iter().chain(self.actions.iter().cloned()).reduce(|all, next| format!("{all}, {next}"))
    }

    fn usage(&self) -> Usage {
        self.usage
    }
}

pub(crate) async fn run(
    context: &QueryContext<'_>,
    breakdown: ModelBreakdown,
    candidate_set: CandidateSet,
) -> Result<Corrected, AskError> {
    let mut state = Corrected { candidate_set, actions: Vec::new(), usage: Usage::default() };
    let effort = context.question.effort;
    if effort == Effort::Fast || state.candidate_set.get_absent_words().is_some() || state.candidate_set.is_refused() {
        return Ok(state);
    }
    let helper = context.for_stage(Stage::Correction).await?;
    let writer = helper.as_ref().unwrap_or(context);
    if effort == Effort::Thorough || needs_another_round(&state.candidate_set) {
        state.widen(context, writer, breakdown).await?;
    }
    let mut tried = Vec::new();
    while let Some((sql, fault)) =
        to_correct(&state.candidate_set, effort, &tried).filter(|_| tried.len() < MAX_MODEL_TRIES)
    {
        // A repair or a diagnosis may quote stored values.
        let (shown, problem) = match writer.linked.naming.hides_values {
            true => {
                (writer.linked.naming.query(&context.resources.schema, &sql, &context.question.text), "it is wrong")
            }
            false => (Some(sql.clone()), &*fault.problem),
        };
        let task = Task::Correct { sql: shown.as_deref().unwrap_or_default(), class: fault.class.name(), problem };
        let samples =
            generation::generate_samples(writer, &[Attempt::new(task, 0.0)], &state.candidate_set.samples).await;
        state.take(context, samples, format!("a retry for a {} error", fault.class.name())).await?;
        tried.push(sql);
    }
    Ok(state)
}

impl Corrected {
    /// `writer` is the question as the model of this stage is shown it.
    async fn widen(
        &mut self,
        context: &QueryContext<'_>,
        writer: &QueryContext<'_>,
        mut breakdown: ModelBreakdown,
    ) -> Result<(), AskError> {
        if !breakdown.was_tried && context.resources.prompter.profile.replans_when_unsure {
            breakdown = AskError::ignore_unavailable(decomposition::decompose(context).await)?.unwrap_or_default();
            self.usage += breakdown.usage;
        }
        let is_thorough = context.question.effort == Effort::Thorough;
        let [direct, divided, planned] = generation::strategies(writer, &breakdown);
        let tasks = [direct, divided, direct, planned].into_iter().cycle();
        let tasks = tasks.take(if is_thorough { MORE_SAMPLES_WHEN_THOROUGH } else { MORE_SAMPLES });
        let mut attempts: Vec<_> = tasks.map(|task| Attempt::new(task, WIDER_TEMPERATURE)).collect();
        let first = self.candidate_set.samples.first().filter(|_| {
            is_thorough
                && std::ptr::eq(context, writer)
                && context.resources.prompter.profile.reply != ReplyFormat::Reasoning
        });
        let first = first.map(|sample| sample.reply.clone()).unwrap_or_default();
        let starts = LATER_CLAUSES.iter().filter_map(|clause| Some(&first[..first.find(clause)?])).take(SECOND_LOOKS);
        attempts.extend(starts.map(|kept| Attempt { kept, ..Attempt::new(direct, WIDER_TEMPERATURE) }));
        let samples = generation::generate_samples(writer, &attempts, &self.candidate_set.samples).await;
        self.take(context, samples, counted(attempts.len(), "more candidate")).await
    }

    async fn take(
        &mut self,
        context: &QueryContext<'_>,
        samples: Result<GeneratedBatch, AskError>,
        action: String,
    ) -> Result<(), AskError> {
        // A further request that fails must not cost the candidates in hand.
        let Some(GeneratedBatch { samples, usage }) = AskError::ignore_unavailable(samples)? else { return Ok(()) };
        self.usage += usage;
        self.actions.push(action);
        self.candidate_set.add_samples(context, samples).await
    }
}

fn has_running_sample(candidate_set: &CandidateSet) -> bool {
    candidate_set.candidates.iter().any(|one| one.get_sample().is_some() && one.voter.is_some())
}

/// Whether no query of the model's runs, and no other candidate is plausible.
fn needs_another_round(candidate_set: &CandidateSet) -> bool {
    !has_running_sample(candidate_set)
        && candidate_set.decision.as_ref().is_none_or(|decision| decision.confidence < MIN_FALLBACK_CONFIDENCE)
}

/// The query to hand back to the model, and what is wrong with it.
fn to_correct(candidate_set: &CandidateSet, effort: Effort, tried: &[String]) -> Option<(String, Fault)> {
    let (candidate, fault) = match candidate_set.get_winner().filter(|_| !needs_another_round(candidate_set)) {
        // A model that is shown a query which runs mostly copies it, so that is seldom worth its time.
        Some(_) if effort != Effort::Thorough => return None,
        Some(winner) if has_running_sample(candidate_set) => {
            let flaw = winner.coverage.flaws.first().filter(|_| winner.get_built_plan().is_none());
            let flaw = || flaw.map(|flaw| Fault { class: FaultClass::Logic, problem: flaw.description.clone() });
            (winner, candidate_set.get_fault(winner).cloned().or_else(flaw)?)
        }
        _ => {
            let failed = candidate_set.candidates.iter().filter(|one| {
                one.get_sample().is_some() && matches!(candidate_set.get_run(one), execution::Run::Failed(_))
            });
            let best =
                failed.filter(|one| !tried.contains(&one.repaired.sql)).max_by(|a, b| a.odds.total_cmp(&b.odds))?;
            (best, candidate_set.get_fault(best)?.clone())
        }
    };
    (!tried.contains(&candidate.repaired.sql)).then(|| (candidate.repaired.sql.clone(), fault))
}
