//! What rowcall keeps between runs: memory, answers under review, history and spending.

mod embedded;
mod entries;
mod memory;
mod postgres;
mod store;

pub use entries::{Entry, Measure};
pub use memory::{Decision, Example, Lesson, MemoryChange, Rule};
pub use store::{FORMAT_VERSION, Store};

/// The part of the state that belongs to one database.
#[derive(Clone)]
pub struct Ledger {
    pool: sqlx::AnyPool,
    key: String,
}

impl Ledger {
    pub fn key(&self) -> &str {
        &self.key
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("cannot open the state in {} ({cause}); make room there, or set ROWCALL_HOME to another folder", path.display())]
    Open { path: std::path::PathBuf, cause: String },
    #[error("the state has format {0}, from a later rowcall; upgrade this one")]
    TooNew(i64),
    #[error("cannot use rowcall's state: {0}")]
    Query(String),
    #[error("ROWCALL_STATE_URL names a database that has other tables; create an empty one for rowcall's state")]
    NotOurs,
    #[error("a text holds a NUL character, which cannot be stored")]
    Nul,
    #[error("a record in the state is damaged: {0}")]
    Record(serde_json::Error),
}

impl From<sqlx::Error> for StateError {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::Database(error) if error.code().as_deref() == Some("22021") => Self::Nul,
            sqlx::Error::Database(error) => Self::Query(error.message().into()),
            sqlx::Error::PoolTimedOut => Self::Query("its database does not answer".into()),
            other => Self::Query(other.to_string()),
        }
    }
}

/// Microseconds since 1970, which order the records.
pub fn now_us() -> i64 {
    jiff::Timestamp::now().as_microsecond()
}
