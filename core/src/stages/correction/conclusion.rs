//! The end of stage 6: builds the answer, and asks the user about an ambiguous word.

use rowcall_config::Effort;
use rowcall_inference::Usage;

use super::{Corrected, clarification, verdict};
use crate::events::StageOutput;
use crate::stages::{QueryContext, decomposition};
use crate::{Answer, AskError, Status};

/// How many kinds of step make a question worth the stronger model, however sure the first one is.
const COMPLEX_FROM: usize = 3;

pub(crate) struct Conclusion {
    pub answer: Answer,
    pub detail: Option<String>,
    pub usage: Usage,
}

impl StageOutput for Conclusion {
    fn detail(&self) -> Option<String> {
        self.detail.clone()
    }

    fn usage(&self) -> Usage {
        self.usage
    }
}

pub(crate) async fn run(context: &QueryContext<'_>, corrected: Corrected) -> Result<Conclusion, AskError> {
    let answer = verdict::answer(context, &corrected.candidate_set);
    let mut conclusion = Conclusion { answer, detail: corrected.detail(), usage: corrected.usage() };
    if let Some((reason, choices)) = clarification::find_ambiguous_column(context, &corrected.candidate_set).await? {
        let (status, reason) = (Status::NeedsClarification, Some(reason));
        let further_doubt = conclusion.answer.reason.take();
        conclusion.answer =
            Answer { status, reason, choices, further_doubt, sql: None, execution_result: None, ..conclusion.answer };
    }
    Ok(conclusion)
}

impl Conclusion {
    /// Whether the question should be passed to a stronger model, if there is one.
    pub fn needs_escalation(&self, context: &QueryContext) -> bool {
        let is_hard = match self.answer.status {
            Status::NeedsReview | Status::NoAnswer => true,
            Status::Answered => decomposition::measure_complexity(context) >= COMPLEX_FROM,
            _ => false,
        };
        is_hard && context.question.effort != Effort::Fast
    }
}
