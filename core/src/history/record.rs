//! What is stored of a question: its answer, and all that is needed to ask it again.

use rowcall_config::Effort;
use rowcall_planner::follow_up::Turn;
use serde::{Deserialize, Serialize};

use crate::{Answer, Question};

/// It is stored as JSON, so a new field needs a default.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub answer: Answer,
    /// The name of the API key that asked.
    pub key: Option<String>,
    pub hint: Option<String>,
    pub effort: Effort,
    pub tables: Vec<String>,
    pub sql_only: bool,
    pub review: bool,
    pub earlier: Option<Turn>,
    /// The date that was given, if any, as YYYY-MM-DD.
    pub today: Option<String>,
    /// The date that the answer's query was written for, whether given or the database's.
    pub resolved_today: Option<String>,
    /// The queries that it had before an edit, a correction or another try.
    pub replaced: Vec<String>,
}

impl Record {
    pub fn question(&self) -> Question {
        Question {
            text: self.answer.question.clone(),
            hint: self.hint.clone(),
            effort: self.effort,
            tables: self.tables.clone(),
            sql_only: self.sql_only,
            review: self.review,
            conversation: Some(self.answer.conversation.clone()),
            today: self.today.as_ref().and_then(|date| date.parse().ok()),
            memory: crate::MemoryContext { earlier: self.earlier.clone(), ..Default::default() },
        }
    }
}
