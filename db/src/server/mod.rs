//! What PostgreSQL and MySQL share: every statement runs in a read-only transaction of its own, under limits that
//! the server enforces. Nothing is set beyond a transaction, since a pooler may give the next one another session.

mod lease;
mod mysql;
mod postgres;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use jiff::civil::Date;
use rowcall_sql::{Catalog, CheckedSql, Dialect, Table, Value};
use sqlx::error::DatabaseError;

use crate::connector::StatementClock;
use crate::rows::MAX_ROW_BYTES;
use crate::{ColumnStatistics, Connector, DbError, Failure, Outcome, Plan, ResultColumn, RowSink};
use lease::{Lease, Pool};
pub(crate) use mysql::MySql;
pub(crate) use postgres::Postgres;

const CONNECT_TIME: Duration = Duration::from_secs(10);
const CATALOG_TIME: Duration = Duration::from_secs(120);
const LOCK_WAIT: Duration = Duration::from_secs(3);
/// The server's clock runs on while an export waits for its reader, so there it is only a backstop behind ours.
const EXPORT_GRACE: Duration = Duration::from_secs(600);
/// The server's own limit should strike first, which leaves the connection fit for use.
const CLOCK_GRACE: Duration = Duration::from_millis(250);

type Rows = Vec<Vec<Value>>;

/// One connection. Rows come as text, in which a server can send any type.
#[async_trait]
pub(crate) trait Session: Send {
    fn stream(&mut self, sql: String) -> BoxStream<'_, sqlx::Result<Vec<Value>>>;

    /// Fails on anything but one statement, and runs nothing.
    async fn describe(&mut self, sql: &str) -> sqlx::Result<Vec<ResultColumn>>;

    async fn rows(&mut self, sql: String) -> sqlx::Result<Rows> {
        self.stream(sql).try_collect().await
    }
}

pub(crate) enum Trouble {
    Timeout,
    Locked,
    TooLarge,
    /// The server is going away, or will not have us.
    Unavailable,
    BadQuery,
}

#[async_trait]
pub(crate) trait Driver: Send + Sync + 'static {
    fn dialect(&self) -> &'static Dialect;

    fn place(&self) -> &Place;

    async fn connect(&self) -> sqlx::Result<Box<dyn Session>>;

    /// Opens the transaction, and gives the session's number as the last row.
    fn begin(&self, timeout: Duration, row_limit: usize) -> String;

    fn cancel(&self, session: &Value) -> String;

    /// What to send, for a query that `describe` took.
    fn limited(&self, sql: &str, row_limit: usize) -> String;

    fn trouble(&self, error: &dyn DatabaseError) -> Trouble;

    fn schema_version(&self) -> String;

    async fn catalog(&self, session: &mut dyn Session) -> sqlx::Result<Catalog>;

    /// Rows of a column's name, null share, distinct count, common values and ordered values.
    fn statistics(&self, table: &Table, columns: &str) -> String;

    async fn explain(&self, session: &mut dyn Session, sql: &str) -> sqlx::Result<Plan>;
}

pub(crate) struct Place {
    pub database: String,
    /// The URL, without its password and options.
    pub address: String,
}

impl Place {
    fn unavailable(&self, error: sqlx::Error) -> DbError {
        let cause = match error {
            sqlx::Error::Database(error) => error.message().to_owned(),
            sqlx::Error::Io(error) => error.to_string(),
            other => other.to_string(),
        };
        DbError::Unavailable { name: self.address.clone(), cause }
    }
}

/// A server that has stopped answering enforces no limit of its own.
async fn within<T>(limit: Duration, work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    let silence = || std::io::Error::new(std::io::ErrorKind::TimedOut, format!("no reply in {limit:?}")).into();
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| Err(silence()))
}

pub(crate) struct Server(Arc<Pool>);

impl Server {
    pub fn new(driver: impl Driver) -> Self {
        Self(Arc::new(Pool::new(Box::new(driver))))
    }

    fn driver(&self) -> &dyn Driver {
        &*self.0.driver
    }

    async fn lease(&self, timeout: Duration, row_limit: usize) -> Result<Lease, DbError> {
        self.0.lease(timeout, row_limit).await.map_err(|error| self.driver().place().unavailable(error))
    }

    /// Ends the transaction, and tells bad SQL from a bad server.
    async fn settle<T>(&self, lease: Lease, timeout: Duration, outcome: sqlx::Result<T>) -> Outcome<T> {
        let failure = match outcome {
            Ok(value) => Ok(value),
            Err(sqlx::Error::Database(error)) => Err(match self.driver().trouble(&*error) {
                Trouble::Timeout => Failure::Timeout(timeout),
                Trouble::TooLarge => Failure::TooLarge,
                Trouble::Locked => Failure::Locked,
                Trouble::BadQuery => Failure::Rejected(error.message().to_owned()),
                Trouble::Unavailable => return Err(self.driver().place().unavailable(sqlx::Error::Database(error))),
            }),
            Err(error) => return Err(self.driver().place().unavailable(error)),
        };
        lease.give_back().await;
        Ok(failure)
    }

    async fn inspect(&self, sql: String) -> Outcome<Rows> {
        let mut lease = self.lease(CATALOG_TIME, usize::MAX).await?;
        let rows = within(CATALOG_TIME, lease.session().rows(sql)).await;
        self.settle(lease, CATALOG_TIME, rows).await
    }

    fn required<T>(&self, outcome: Outcome<T>) -> Result<T, DbError> {
        let name = self.driver().place().address.clone();
        outcome?.map_err(|failure| DbError::Unavailable { name, cause: failure.cause() })
    }
}

#[async_trait]
impl Connector for Server {
    fn dialect(&self) -> &'static Dialect {
        self.driver().dialect()
    }

    fn name(&self) -> &str {
        &self.driver().place().database
    }

    fn identity(&self) -> String {
        self.driver().place().address.clone()
    }

    async fn schema_version(&self) -> Result<u64, DbError> {
        Ok(version_of(self.required(self.inspect(self.driver().schema_version()).await)?.iter().flatten()))
    }

    async fn catalog(&self) -> Result<Catalog, DbError> {
        let mut lease = self.lease(CATALOG_TIME, usize::MAX).await?;
        let catalog = within(CATALOG_TIME, self.driver().catalog(lease.session())).await;
        self.required(self.settle(lease, CATALOG_TIME, catalog).await)
    }

    async fn get_current_date(&self) -> Result<Date, DbError> {
        let rows = self.required(self.inspect("SELECT CURRENT_DATE".into()).await)?;
        let date = String::from_iter(rows.iter().flatten().map(text));
        date.parse().map_err(|_| DbError::Unavailable {
            name: self.identity(),
            cause: format!("CURRENT_DATE returned {date:?}, which is not an ISO date"),
        })
    }

    async fn statistics(&self, table: &Table, columns: &[&str]) -> Result<Vec<ColumnStatistics>, DbError> {
        let names: Vec<_> = columns.iter().map(|name| self.dialect().literal(name).to_string()).collect();
        let rows = self.inspect(self.driver().statistics(table, &names.join(", "))).await?.unwrap_or_default();
        let statistics = |row: &Vec<Value>| ColumnStatistics {
            column: text(&row[0]),
            null_share: row[1].as_f64(),
            distinct: row[2].as_f64().map(|count| count as u64),
            common: list(&row[3]),
            ordered: list(&row[4]),
        };
        Ok(rows.iter().map(statistics).collect())
    }

    async fn explain(&self, sql: &CheckedSql, timeout: Duration) -> Outcome<Plan> {
        let mut lease = self.lease(timeout, usize::MAX).await?;
        let plan = async {
            lease.session().describe(sql.for_engine()).await?;
            self.driver().explain(lease.session(), sql.for_engine()).await
        };
        let plan = within(timeout + CONNECT_TIME, plan).await;
        self.settle(lease, timeout, plan).await
    }

    async fn run(&self, sql: &CheckedSql, timeout: Duration, row_limit: usize, sink: &mut dyn RowSink) -> Outcome<()> {
        let is_export = row_limit == usize::MAX;
        let mut lease = self.lease(if is_export { timeout + EXPORT_GRACE } else { timeout }, row_limit).await?;
        let mut clock = StatementClock::new(if is_export { timeout } else { timeout + CLOCK_GRACE });
        let streaming = async {
            let Some(columns) = clock.wait(lease.session().describe(sql.for_engine())).await else {
                return Ok(Ending::TimedOut);
            };
            let mut columns = Some(columns?);
            if columns.as_ref().is_some_and(Vec::is_empty) {
                return Ok(Ending::NotAQuery);
            }
            let mut rows = lease.session().stream(self.driver().limited(sql.for_engine(), row_limit));
            for count in 0.. {
                let Some(row) = clock.wait(rows.next()).await else { break };
                let row = row.transpose()?;
                columns.take().into_iter().for_each(|columns| sink.begin(columns));
                let Some(row) = row else { return Ok(Ending::Complete) };
                if row.iter().map(Value::bytes_in_memory).sum::<usize>() > MAX_ROW_BYTES {
                    return Ok(Ending::TooLarge);
                }
                if count == row_limit || sink.row(row).is_break() {
                    return Ok(Ending::HadEnough);
                }
            }
            Ok(Ending::TimedOut)
        };
        let outcome = match streaming.await {
            Ok(Ending::TimedOut) => Err(Failure::Timeout(timeout)),
            Ok(Ending::NotAQuery) => Err(Failure::Rejected("the statement gives no rows".into())),
            Ok(Ending::TooLarge) => Err(Failure::TooLarge),
            Ok(Ending::HadEnough) => Ok(()),
            ended => return self.settle(lease, timeout, ended.map(drop)).await,
        };
        lease.abort().await;
        Ok(outcome)
    }
}

enum Ending {
    Complete,
    HadEnough,
    TimedOut,
    TooLarge,
    NotAQuery,
}

fn text(value: &Value) -> String {
    if *value == Value::Null { String::new() } else { value.to_string() }
}

fn optional_text(value: &Value) -> Option<String> {
    Some(text(value)).filter(|text| !text.is_empty())
}

fn flag(value: &Value) -> bool {
    matches!(value, Value::Boolean(true) | Value::Integer(1))
}

/// Catalogue queries part a list's items with the unit separator.
fn list(value: &Value) -> Vec<String> {
    optional_text(value).map(|items| items.split('\u{1f}').map(str::to_owned).collect()).unwrap_or_default()
}

fn version_of<'a>(values: impl IntoIterator<Item = &'a Value>) -> u64 {
    values.into_iter().fold(0, |version, value| version.rotate_left(7) ^ value.comparison_hash())
}
