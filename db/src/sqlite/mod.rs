//! SQLite through rusqlite, which unlike sqlx gives us the authorizer and a way to interrupt.

mod catalog;
mod functions;
mod plan;
mod session;
mod stream;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use rowcall_sql::dialect::SQLITE;
use rowcall_sql::{Catalog, CheckedSql, Dialect};
use rusqlite::{Connection, ErrorCode};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::{JoinHandle, spawn_blocking};
use xxhash_rust::xxh3::xxh3_64;

use crate::embedded::{drain, file_version};
use crate::{Connector, DbError, Failure, Outcome, Plan, RowSink};

const LOG_ENDING: &str = "-wal";
const MAX_CONNECTIONS: usize = 8;
const STEPS_BETWEEN_STOP_CHECKS: i32 = 100;

pub(crate) struct Sqlite {
    name: String,
    path: PathBuf,
    pool: Arc<Mutex<Pool>>,
    permits: Arc<Semaphore>,
}

#[derive(Default)]
struct Pool {
    /// Each with the file's version when it was opened: a file that was replaced needs a new connection.
    idle: Vec<(Connection, u64)>,
    hidden: session::Hidden,
}

/// Work on a blocking thread. Dropping this stops it inside SQLite.
struct Running<T> {
    task: JoinHandle<rusqlite::Result<T>>,
    stop: Arc<AtomicBool>,
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Sqlite {
    pub async fn open(path: PathBuf) -> Result<Self, DbError> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let this = Self { name, path, pool: Arc::default(), permits: Arc::new(Semaphore::new(MAX_CONNECTIONS)) };
        this.inspect(|connection| connection.query_row("PRAGMA schema_version", [], |_| Ok(()))).await?;
        Ok(this)
    }

    /// Runs our own statements, on a connection of their own.
    async fn inspect<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, DbError> {
        let path = self.path.clone();
        let outcome = spawn_blocking(move || read(&session::open(&path)?)).await;
        outcome.map_err(|error| self.unavailable(error))?.map_err(|error| self.unavailable(error))
    }

    async fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Running<T> {
        let permit = Arc::clone(&self.permits).acquire_owned().await;
        let stop = Arc::new(AtomicBool::new(false));
        let (path, pool, stopped) = (self.path.clone(), Arc::clone(&self.pool), Arc::clone(&stop));
        let task = spawn_blocking(move || {
            let _permit = permit;
            let version = file_version(&path, LOG_ENDING);
            let idle = lock(&pool).idle.pop().filter(|(_, opened_at)| *opened_at == version);
            let mut connection = idle.map_or_else(|| session::open(&path), |(connection, _)| Ok(connection))?;
            session::restrict(&mut connection, Arc::clone(&lock(&pool).hidden))?;
            connection.progress_handler(STEPS_BETWEEN_STOP_CHECKS, Some(move || stopped.load(Ordering::Relaxed)))?;
            let outcome = work(&connection);
            lock(&pool).idle.push((connection, version));
            outcome
        });
        Running { task, stop }
    }

    async fn finish<T>(&self, mut running: Running<T>) -> Outcome<T> {
        use ErrorCode::{CannotOpen, DatabaseBusy, DatabaseCorrupt, DiskFull, NotADatabase, SystemIoFailure};
        let error = match (&mut running.task).await.map_err(|error| self.unavailable(error))? {
            Ok(value) => return Ok(Ok(value)),
            Err(error) => error,
        };
        if let Some(CannotOpen | DatabaseBusy | DatabaseCorrupt | DiskFull | NotADatabase | SystemIoFailure) =
            error.sqlite_error_code()
        {
            return Err(self.unavailable(error));
        }
        Ok(Err(Failure::Rejected(match error {
            _ if error.sqlite_error_code() == Some(ErrorCode::TooBig) => return Ok(Err(Failure::TooLarge)),
            _ if error.sqlite_error_code() == Some(ErrorCode::OutOfMemory) => "it needs over 1 GiB of memory".into(),
            rusqlite::Error::SqlInputError { msg, .. } => msg,
            rusqlite::Error::InvalidParameterCount(..) => "it has a placeholder where a value should be".into(),
            other => other.to_string(),
        })))
    }

    fn unavailable(&self, cause: impl ToString) -> DbError {
        DbError::Unavailable { name: self.path.display().to_string(), cause: cause.to_string() }
    }
}

fn lock(pool: &Mutex<Pool>) -> MutexGuard<'_, Pool> {
    pool.lock().unwrap_or_else(PoisonError::into_inner)
}

#[async_trait]
impl Connector for Sqlite {
    fn dialect(&self) -> &'static Dialect {
        &SQLITE
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn file(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn identity(&self) -> String {
        format!("sqlite:{}", self.path.display())
    }

    async fn schema_version(&self) -> Result<u64, DbError> {
        let definitions = "SELECT CAST(coalesce(group_concat(sql), '') AS BLOB) FROM sqlite_schema";
        self.inspect(move |connection| {
            connection.query_row(definitions, [], |row| Ok(xxh3_64(row.get_ref(0)?.as_bytes().unwrap_or_default())))
        })
        .await
    }

    async fn catalog(&self) -> Result<Catalog, DbError> {
        let version = file_version(&self.path, LOG_ENDING);
        let mut catalog = self.inspect(catalog::read).await?;
        // SQLite does not say which table was written.
        catalog.tables.iter_mut().for_each(|table| table.data_version = version);
        Ok(catalog)
    }

    fn enforce_scope(&self, catalog: &Catalog) {
        lock(&self.pool).hidden = session::hidden_in(catalog);
    }

    async fn explain(&self, sql: &CheckedSql, timeout: Duration) -> Outcome<Plan> {
        let sql = sql.clone();
        let running = self.start(move |connection| plan::explain(connection, &sql)).await;
        tokio::time::timeout(timeout, self.finish(running)).await.unwrap_or(Ok(Err(Failure::Timeout(timeout))))
    }

    async fn run(&self, sql: &CheckedSql, timeout: Duration, row_limit: usize, sink: &mut dyn RowSink) -> Outcome<()> {
        let (sender, batches) = mpsc::channel(1);
        let sql = sql.for_engine().to_owned();
        let send = move |batch| sender.blocking_send(batch).is_ok();
        let running = self.start(move |connection| stream::rows(connection, &sql, row_limit, send)).await;
        match drain(batches, timeout, sink).await {
            ControlFlow::Continue(()) => self.finish(running).await,
            ControlFlow::Break(outcome) => Ok(outcome),
        }
    }
}
