use sqlx::any::AnyPoolOptions;
use sqlx::{Any, AnyPool, Executor, Transaction};

use crate::{Ledger, StateError};

/// Each takes the state from the format before it to its own. A released one never changes.
const MIGRATIONS: [&str; 1] = [include_str!("../migrations/1.sql")];
pub const FORMAT_VERSION: i64 = MIGRATIONS.len() as i64;

#[derive(Clone)]
pub struct Store {
    pub(crate) pool: AnyPool,
}

impl Store {
    pub fn ledger(&self, key: String) -> Ledger {
        Ledger { pool: self.pool.clone(), key }
    }

    /// Adds to what hosted models have cost on a day, and gives the sum.
    pub async fn spend(&self, day: &str, usd: f64) -> Result<f64, StateError> {
        let add = "INSERT INTO spending VALUES ($1, $2)
                   ON CONFLICT (day) DO UPDATE SET usd = spending.usd + excluded.usd RETURNING usd";
        let sums: Vec<f64> = sqlx::query_scalar(add).bind(day).bind(usd).fetch_all(&self.pool).await?;
        Ok(sums.into_iter().sum())
    }
}

/// Brings the state up to this format, wholly or not at all. The caller keeps other processes from doing the same.
pub(crate) async fn migrate(mut change: Transaction<'_, Any>) -> Result<(), StateError> {
    change.execute("CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)").await?;
    let found: i64 = sqlx::query_scalar("SELECT COUNT(*) FROM migrations").fetch_one(&mut *change).await?;
    if found > FORMAT_VERSION {
        return Err(StateError::TooNew(found));
    }
    for (version, script) in (1_i64..).zip(MIGRATIONS).skip(found as usize) {
        sqlx::query("INSERT INTO migrations VALUES ($1)").bind(version).execute(&mut *change).await?;
        change.execute(script).await?;
    }
    Ok(change.commit().await?)
}

pub(crate) fn with_session(options: AnyPoolOptions, settings: &'static str) -> AnyPoolOptions {
    options.after_connect(move |connection, _| {
        Box::pin(async move { sqlx::raw_sql(settings).execute(connection).await.map(drop) })
    })
}
