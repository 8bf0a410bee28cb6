use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use jiff::civil::Date;
use rowcall_sql::{Catalog, CheckedSql, Dialect, Table, Value};

use crate::ResultColumn;

/// Bad SQL is data, in the inner result. A database that cannot be used is an error, in the outer one.
pub type Outcome<T> = Result<Result<T, Failure>, DbError>;

/// A read-only session with one database. Dropping a call's future stops its statement in the database.
#[async_trait]
pub trait Connector: Send + Sync {
    fn dialect(&self) -> &'static Dialect;

    /// What people call this database.
    fn name(&self) -> &str;

    /// The file that it is, if it is one.
    fn file(&self) -> Option<&Path> {
        None
    }

    /// Tells this database and role from every other, and holds no password.
    fn identity(&self) -> String;

    /// Changes whenever the catalogue may have, and is far quicker to read.
    async fn schema_version(&self) -> Result<u64, DbError>;

    async fn catalog(&self) -> Result<Catalog, DbError>;

    /// The date in the session's time zone. An embedded engine uses this machine's.
    async fn get_current_date(&self) -> Result<Date, DbError> {
        Ok(jiff::ZonedDateTime::now().date())
    }

    /// Where the engine can, has the session refuse what `catalog` hides, as a second layer behind the guard.
    fn enforce_scope(&self, _catalog: &Catalog) {}

    /// What the database has already worked out about these columns, if anything. Reads no rows.
    async fn statistics(&self, _table: &Table, _columns: &[&str]) -> Result<Vec<ColumnStatistics>, DbError> {
        Ok(Vec::new())
    }

    /// Checks and plans a query without running it.
    async fn explain(&self, sql: &CheckedSql, timeout: Duration) -> Outcome<Plan>;

    /// Streams up to `row_limit` rows into `sink`. Time spent in the sink does not count against `timeout`.
    async fn run(&self, sql: &CheckedSql, timeout: Duration, row_limit: usize, sink: &mut dyn RowSink) -> Outcome<()>;
}

pub trait RowSink: Send {
    /// Called once, before any row, and also when there are none.
    fn begin(&mut self, _columns: Vec<ResultColumn>) {}

    fn row(&mut self, row: Vec<Value>) -> ControlFlow<()>;
}

#[derive(Debug, Clone)]
pub struct ColumnStatistics {
    pub column: String,
    pub null_share: Option<f64>,
    pub distinct: Option<u64>,
    /// The commonest first.
    pub common: Vec<String>,
    /// Values from across its range.
    pub ordered: Vec<String>,
}

/// Counts only the time spent waiting for the database.
pub(crate) struct StatementClock {
    left: Duration,
}

impl StatementClock {
    pub fn new(limit: Duration) -> Self {
        Self { left: limit }
    }

    /// `None` once the time is up.
    pub async fn wait<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let (since, mut work) = (Instant::now(), std::pin::pin!(work));
        // Most rows have already arrived, and setting a timer for each would cost more than reading it.
        let outcome = match std::future::poll_fn(|context| Poll::Ready(work.as_mut().poll(context))).await {
            Poll::Ready(outcome) => Some(outcome),
            Poll::Pending => tokio::time::timeout(self.left, work).await.ok(),
        };
        self.left = self.left.checked_sub(since.elapsed())?;
        outcome
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    /// Roughly, the rows that the database expects to visit.
    pub cost: f64,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("the database rejected the query: {0}")]
    Rejected(String),
    #[error("the query was stopped at the time limit of {0:?}; raise it with --timeout")]
    Timeout(Duration),
    #[error("the query gave up waiting for a table that another session has locked")]
    Locked,
    #[error("a cell or a row is over the limit of 64 MiB; select less of it")]
    TooLarge,
}

impl Failure {
    /// Without advice that is meant for the user's own queries.
    pub fn cause(&self) -> String {
        match self {
            Self::Rejected(why) => why.clone(),
            Self::Timeout(limit) => format!("it took more than {limit:?}"),
            Self::TooLarge => "a row is over 64 MiB".into(),
            Self::Locked => "another session has locked it".into(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum DbError {
    #[error(
        "rowcall cannot open {0}; give a postgres:// or mysql:// URL, or the path of a SQLite, DuckDB, CSV or Parquet file"
    )]
    Unsupported(String),
    #[error("the database's address is not valid: {0}")]
    BadAddress(String),
    #[error("DuckDB, CSV and Parquet files and folders need a build of rowcall with `--features duckdb`")]
    NeedsDuckDb,
    #[error("there is no database file at {}", .0.display())]
    Missing(PathBuf),
    #[error("cannot read the database {name}: {cause}")]
    Unavailable { name: String, cause: String },
}
