use rowcall_db::DbError;
use rowcall_inference::EngineError;
use rowcall_schema::SchemaError;
use rowcall_state::StateError;

use crate::SqlError;

/// Why a request got no `Answer` at all. A question that merely could not be answered still gets one.
#[derive(Debug, thiserror::Error)]
pub enum AskError {
    #[error("{0}")]
    BadQuestion(String),
    #[error(
        "the question, the schema and the reply need {needed} tokens, but the model's context holds {context}; \
         shorten the question, pin tables with --tables, or raise context_tokens"
    )]
    TooLong { needed: usize, context: usize },
    #[error("too many {0}; try again shortly")]
    Busy(&'static str),
    #[error("{0}")]
    NotFound(String),
    /// The request does not suit the state that things are in.
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    NoModel(String),
    /// Of SQL that a user wrote or approved.
    #[error(transparent)]
    Sql(#[from] SqlError),
    #[error(transparent)]
    Schema(#[from] SchemaError),
    #[error(transparent)]
    State(#[from] StateError),
    #[error(transparent)]
    Engine(EngineError),
    #[error(transparent)]
    Database(#[from] DbError),
}

impl From<EngineError> for AskError {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::TooLong { needed, context } => Self::TooLong { needed, context },
            other => Self::Engine(other),
        }
    }
}

impl AskError {
    /// `None` for a request that does not fit, is over the spending cap, or that a replay lacks.
    pub(crate) fn ignore_unavailable<T>(outcome: Result<T, Self>) -> Result<Option<T>, Self> {
        match outcome {
            Err(Self::TooLong { .. } | Self::Engine(EngineError::NotRecorded | EngineError::Spent(_))) => Ok(None),
            other => other.map(Some),
        }
    }
}
