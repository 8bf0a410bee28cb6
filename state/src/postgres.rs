//! The state in a PostgreSQL database, which replicas share.

use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, Connection};

use crate::{StateError, Store, store};

const CONNECTIONS: u32 = 8;
const WAIT: Duration = Duration::from_secs(10);
/// A replica that hangs in the middle of a change must not hold up the others for ever.
const SESSION: &str = "SET idle_in_transaction_session_timeout = '60s'; SET statement_timeout = '120s'; \
    SET client_min_messages = warning; SET application_name = 'rowcall state'";
/// Replicas that start together set it up in turn. The number is "rowcall" in ASCII.
const TAKE_TURN: &str = "DO 'BEGIN PERFORM pg_advisory_xact_lock(32210705904135276); END'";
const IS_ANOTHERS: &str = "SELECT count(*) > 0 AND count(*) FILTER (WHERE tablename = 'filter_decisions') = 0
    FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')";

impl Store {
    /// Refuses a database that has other tables, which may be the very one that rowcall must never write.
    pub async fn connect(url: &str) -> Result<Self, StateError> {
        sqlx::any::install_default_drivers();
        // A pool would try again and again, and then not say what was wrong.
        let first = tokio::time::timeout(WAIT, AnyConnection::connect(url)).await;
        let mut first = first.unwrap_or(Err(sqlx::Error::PoolTimedOut))?;
        sqlx::raw_sql(SESSION).execute(&mut first).await?;
        let mut change = first.begin().await?;
        sqlx::raw_sql(TAKE_TURN).execute(&mut *change).await?;
        if sqlx::query_scalar(IS_ANOTHERS).fetch_one(&mut *change).await? {
            return Err(StateError::NotOurs);
        }
        store::migrate(change).await?;
        first.close().await?;
        let options = AnyPoolOptions::new().max_connections(CONNECTIONS).acquire_timeout(WAIT);
        Ok(Self { pool: store::with_session(options, SESSION).connect_lazy(url)? })
    }
}
