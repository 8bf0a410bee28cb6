//! Stage 3: the planner's plans, and the model's sub-questions and steps for the questions that need them.

mod planning;

use std::sync::Arc;

use rowcall_config::Effort;
use rowcall_inference::{Completion, Finish, Request, Sample, StopRule, Usage};
use rowcall_prompts::Aside;
use rowcall_schema::words;

use super::QueryContext;
use crate::events::{StageOutput, counted};
use crate::{AskError, Stage};
pub(crate) use planning::Planning;

const MAX_ITEMS: usize = 3;
const MAX_TOKENS: usize = 72;
const LONG_QUESTION_WORDS: usize = 25;

pub(crate) struct Decomposition {
    pub planning: Planning,
    pub breakdown: ModelBreakdown,
}

/// How the model splits the question up.
#[derive(Default)]
pub(crate) struct ModelBreakdown {
    pub sub_questions: Vec<String>,
    pub steps: Vec<String>,
    pub was_tried: bool,
    /// Whether its model was shown stored values, which it may have copied.
    pub has_values: bool,
    pub usage: Usage,
}

impl StageOutput for Decomposition {
    fn detail(&self) -> Option<String> {
        let ModelBreakdown { sub_questions, steps, was_tried, .. } = &self.breakdown;
        let verb = if self.planning.plans.first().is_some_and(|best| best.is_edit) { "edited" } else { "built" };
        let plans = format!("the planner {verb} {}", counted(self.planning.plans.len(), "plan"));
        let (parts, steps) = (counted(sub_questions.len(), "sub-question"), counted(steps.len(), "step"));
        Some(if *was_tried { format!("{plans}; the model gave {parts} and {steps}") } else { plans })
    }

    fn usage(&self) -> Usage {
        self.breakdown.usage
    }
}

pub(crate) async fn run(context: &QueryContext<'_>) -> Result<Decomposition, AskError> {
    let is_needed = match context.question.effort {
        Effort::Fast => false,
        Effort::Balanced => measure_complexity(context) >= context.resources.prompter.profile.decompose_from_complexity,
        Effort::Thorough => true,
    };
    let breakdown = if is_needed { AskError::ignore_unavailable(decompose(context).await)? } else { None };
    Ok(Decomposition { planning: Planning::new(context), breakdown: breakdown.unwrap_or_default() })
}

/// Both lists are written in one batch.
pub(super) async fn decompose(context: &QueryContext<'_>) -> Result<ModelBreakdown, AskError> {
    let helper = context.for_stage(Stage::QueryDecomposition).await?;
    let context = helper.as_ref().unwrap_or(context);
    let prompter = &context.resources.prompter;
    let sample = |aside| Sample { suffix: prompter.aside(aside), ..Sample::default() };
    let request = Request {
        prompt: context.prompt.clone(),
        samples: vec![sample(Aside::SubQuestions), sample(Aside::Plan)],
        max_tokens: if prompter.prefills { MAX_TOKENS } else { prompter.profile.max_reply_tokens },
        stop: prompter.prefills.then(|| Arc::new(EndOfList) as _),
        ..Request::default()
    };
    let generation = context.resources.engine.generate(request).await?;
    let list = |reply: &Completion| match prompter.prefills {
        true => items(&reply.text, reply.finish),
        false => items(reply.text.split_once("1.").unwrap_or_default().1, reply.finish),
    };
    let mut lists = generation.completions.iter().map(list);
    let mut next = || lists.next().unwrap_or_default();
    Ok(ModelBreakdown {
        sub_questions: next(),
        steps: next(),
        was_tried: true,
        has_values: !context.linked.naming.hides_values,
        usage: generation.usage,
    })
}

pub(super) fn measure_complexity(context: &QueryContext) -> usize {
    let is_long = words::split(&context.question.text).len() >= LONG_QUESTION_WORDS;
    context.analysis.count_operation_kinds() + usize::from(is_long) + usize::from(context.linked.focus.len() >= 3)
}

struct EndOfList;

impl StopRule for EndOfList {
    fn check(&self, text: &str) -> Option<Finish> {
        let is_over = text.contains("\n\n") || text.contains("```") || text.matches('\n').count() >= MAX_ITEMS;
        is_over.then_some(Finish::Complete)
    }
}

/// The items of a numbered list whose `1.` was in the prompt.
fn items(text: &str, finish: Finish) -> Vec<String> {
    let text = text.split("```").next().unwrap_or(text);
    let whole_lines =
        if finish == Finish::Complete { text } else { text.rsplit_once('\n').map_or("", |(whole, _)| whole) };
    let numbered = whole_lines.lines().enumerate().filter_map(|(index, line)| match index {
        0 => Some(line),
        _ => line.trim_start().strip_prefix(&format!("{}.", index + 1)),
    });
    numbered.map(str::trim).filter(|item| !item.is_empty()).take(MAX_ITEMS).map(str::to_owned).collect()
}
