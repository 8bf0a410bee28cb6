//! DuckDB, on one of its own files or on CSV and Parquet files.

mod catalog;
mod csv;
mod files;
mod instance;
mod stream;
mod tidying;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use duckdb::{Connection, InterruptHandle};
use rowcall_sql::dialect::DUCKDB;
use rowcall_sql::{Catalog, CheckedSql, Dialect};
use tokio::sync::mpsc;
use tokio::task::{JoinHandle, spawn_blocking};

use crate::embedded::drain;
use crate::rows::TOO_LARGE_MARK;
use crate::{Connector, DbError, Failure, Outcome, Plan, RowSink};
use instance::{Instance, Opener};

/// An open file is locked against its owner's writes, so it is closed when it has been idle this long.
const KEPT_OPEN: Duration = Duration::from_secs(1);

pub(crate) struct DuckDb {
    name: String,
    path: PathBuf,
    opener: Arc<Mutex<Opener>>,
}

/// Work on a blocking thread. Dropping this stops it inside DuckDB.
struct Running<T: Send + 'static> {
    task: Option<JoinHandle<duckdb::Result<T>>>,
    interrupt: Arc<InterruptHandle>,
}

impl<T: Send + 'static> Drop for Running<T> {
    fn drop(&mut self) {
        let (Some(task), interrupt) = (self.task.take(), Arc::clone(&self.interrupt)) else { return };
        // An interrupt that comes between two statements is lost, so it is repeated.
        std::thread::spawn(move || {
            while !task.is_finished() {
                interrupt.interrupt();
                std::thread::sleep(Duration::from_millis(10));
            }
        });
    }
}

impl DuckDb {
    pub async fn open(path: PathBuf) -> Result<Self, DbError> {
        let name = files::stem(&path);
        let this = Self { name, opener: Arc::new(Mutex::new(Opener::new(path.clone()))), path };
        this.instance().await?;
        Ok(this)
    }

    async fn instance(&self) -> Result<Arc<Instance>, DbError> {
        let opener = Arc::clone(&self.opener);
        let opened = spawn_blocking(move || opener.lock().unwrap_or_else(PoisonError::into_inner).current()).await;
        let instance = opened.map_err(|error| self.unavailable(error))?.map_err(|why| self.unavailable(why))?;
        let kept = Arc::clone(&instance);
        tokio::spawn(async move {
            tokio::time::sleep(KEPT_OPEN).await;
            drop(kept);
        });
        Ok(instance)
    }

    async fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection, &Instance) -> duckdb::Result<T> + Send + 'static,
    ) -> Result<Running<T>, DbError> {
        let instance = self.instance().await?;
        let connection = instance.connect().map_err(|error| self.unavailable(error))?;
        let interrupt = connection.interrupt_handle();
        Ok(Running { task: Some(spawn_blocking(move || work(&connection, &instance))), interrupt })
    }

    async fn finish<T: Send>(&self, mut running: Running<T>) -> Outcome<T> {
        let outcome = running.task.as_mut().expect("it runs until it is finished").await;
        running.task = None;
        match outcome.map_err(|error| self.unavailable(error))? {
            Ok(value) => Ok(Ok(value)),
            Err(error) if error.to_string().starts_with("IO Error") => Err(self.unavailable(first_line(error))),
            Err(error) if error.to_string().contains(TOO_LARGE_MARK) => Ok(Err(Failure::TooLarge)),
            Err(error) => Ok(Err(Failure::Rejected(first_line(error)))),
        }
    }

    fn unavailable(&self, cause: impl ToString) -> DbError {
        DbError::Unavailable { name: self.path.display().to_string(), cause: cause.to_string() }
    }
}

/// The rest suggests names and quotes rows, either of which may be hidden.
fn first_line(error: duckdb::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

#[async_trait]
impl Connector for DuckDb {
    fn dialect(&self) -> &'static Dialect {
        &DUCKDB
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn file(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn identity(&self) -> String {
        format!("duckdb:{}", self.path.display())
    }

    async fn schema_version(&self) -> Result<u64, DbError> {
        Ok(instance::version(&self.path))
    }

    async fn catalog(&self) -> Result<Catalog, DbError> {
        self.finish(self.start(catalog::read).await?).await?.map_err(|failure| self.unavailable(failure))
    }

    async fn explain(&self, sql: &CheckedSql, timeout: Duration) -> Outcome<Plan> {
        let sql = sql.for_engine().to_owned();
        let running = self.start(move |connection, _| stream::explain(connection, &sql)).await?;
        tokio::time::timeout(timeout, self.finish(running)).await.unwrap_or(Ok(Err(Failure::Timeout(timeout))))
    }

    async fn run(&self, sql: &CheckedSql, timeout: Duration, row_limit: usize, sink: &mut dyn RowSink) -> Outcome<()> {
        let ((sender, batches), sql) = (mpsc::channel(1), sql.for_engine().to_owned());
        let send = move |batch| sender.blocking_send(batch).is_ok();
        let running = self.start(move |connection, _| stream::rows(connection, &sql, row_limit, send)).await?;
        match drain(batches, timeout, sink).await {
            ControlFlow::Continue(()) => self.finish(running).await,
            ControlFlow::Break(outcome) => Ok(outcome),
        }
    }
}
