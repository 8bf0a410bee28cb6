use jiff::civil::Date;
use rowcall_config::Effort;
use rowcall_planner::entities::QuestionInput;
use rowcall_planner::follow_up::TURN_SEPARATOR;
use rowcall_schema::SchemaContext;
use rowcall_sql::TableId;

use crate::{AskError, MemoryContext};

const MAX_CHARS: usize = 4_000;
const MAX_TABLES: usize = 1_000;
const MAX_CONVERSATION_BYTES: usize = 200;

#[derive(Debug, Clone, Default)]
pub struct Question {
    pub text: String,
    pub hint: Option<String>,
    pub effort: Effort,
    /// When given, the model is shown these tables and no others.
    pub tables: Vec<String>,
    /// Candidates are checked and explained, and nothing is run.
    pub sql_only: bool,
    /// The same, until a person approves the query.
    pub review: bool,
    /// Any name. The question may build on the last one that had it.
    pub conversation: Option<String>,
    /// The date that relative periods count from. `None` means the database's.
    pub today: Option<Date>,
    pub memory: MemoryContext,
}

impl Question {
    /// Cheap, so callers can ask before they load a model.
    pub fn validate(&self) -> Result<(), AskError> {
        if !self.text.chars().any(char::is_alphanumeric) {
            return Err(AskError::BadQuestion("the question is empty".into()));
        }
        if self.as_input().with_hint().chars().nth(MAX_CHARS).is_some() {
            return Err(AskError::BadQuestion(format!(
                "the question is too long: with its hint it may have {MAX_CHARS} characters"
            )));
        }
        if self.tables.len() > MAX_TABLES {
            return Err(AskError::BadQuestion(format!("up to {MAX_TABLES} tables may be pinned")));
        }
        match self.conversation.as_ref().is_some_and(|name| name.len() > MAX_CONVERSATION_BYTES) {
            true => {
                Err(AskError::BadQuestion(format!("a conversation's name may have {MAX_CONVERSATION_BYTES} bytes")))
            }
            false => Ok(()),
        }
    }

    /// With the questions that it builds on, so that it stands alone.
    pub fn in_full(&self) -> String {
        let earlier = self.memory.earlier.iter().map(|turn| turn.question.trim());
        earlier.chain([self.text.trim()]).collect::<Vec<_>>().join(TURN_SEPARATOR)
    }

    /// Without the names that are no table's, which stage 2 reports.
    pub(crate) fn list_pinned_tables(&self, schema: &SchemaContext) -> Vec<TableId> {
        self.tables.iter().filter_map(|name| schema.catalog.find_table(name.trim())).collect()
    }

    pub fn as_input(&self) -> QuestionInput<'_> {
        QuestionInput {
            text: &self.text,
            hint: self.hint.as_deref(),
            pinned_tables: &self.tables,
            glossary_terms: &self.memory.terms,
        }
    }
}
