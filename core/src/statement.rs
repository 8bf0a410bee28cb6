//! A user's own SQL: the same guard and limits, no model, and never a rewrite.

use std::time::Duration;

use rowcall_db::{DbError, Failure, Limits, ResultSet, RowSink, fetch};
use rowcall_schema::ScopedDatabase;
use rowcall_sql::Refusal;
use serde::Serialize;

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct SqlAnswer {
    pub sql: String,
    pub execution_result: ResultSet,
}

#[derive(Debug, thiserror::Error)]
pub enum SqlError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Failed(#[from] Failure),
    #[error(transparent)]
    Database(#[from] DbError),
}

pub async fn run_sql(database: &ScopedDatabase, sql: &str, limits: Limits) -> Result<SqlAnswer, SqlError> {
    let checked = database.guard().check(sql)?;
    Ok(SqlAnswer { sql: sql.to_owned(), execution_result: fetch(&*database.connector, &checked, limits).await?? })
}

pub(crate) async fn check_sql(database: &ScopedDatabase, sql: &str, limits: Limits) -> Result<(), SqlError> {
    Ok(database.connector.explain(&database.guard().check(sql)?, limits.timeout).await?.map(drop)?)
}

/// Every row, with no cap.
pub(crate) async fn stream_sql(
    database: &ScopedDatabase,
    sql: &str,
    timeout: Duration,
    sink: &mut dyn RowSink,
) -> Result<(), SqlError> {
    let checked = database.guard().check(sql)?;
    Ok(database.connector.run(&checked, timeout, usize::MAX, sink).await??)
}
