//! Running a query into memory, under the row cap.

use std::ops::ControlFlow;
use std::time::Duration;

use rowcall_kernels::consistency::Fingerprinter;
use rowcall_sql::{CheckedSql, Value, ValueType};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Connector, Failure, Outcome, RowSink};

pub(crate) const MAX_ROW_BYTES: usize = 64 << 20;
/// Where an engine measures a row itself, so that it never reaches this process, its error has this in it.
pub(crate) const TOO_LARGE_MARK: &str = "rowcall_too_large";
/// A result is cut off here even below the row cap.
const MAX_RESULT_BYTES: usize = 128 << 20;
const FINGERPRINTED_ROWS: usize = 50_000;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub max_rows: usize,
    pub timeout: Duration,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, ToSchema)]
pub struct ResultSet {
    pub columns: Vec<ResultColumn>,
    #[schema(value_type = Vec<Vec<Value>>)]
    pub rows: Vec<Vec<Value>>,
    pub truncated: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct ResultColumn {
    pub name: String,
    #[serde(rename = "type")]
    pub value_type: ValueType,
}

#[derive(Debug, Clone)]
pub struct Fetched {
    pub result: ResultSet,
    /// Covers far more rows than are kept.
    pub fingerprinter: Fingerprinter,
}

struct Collector {
    fetched: Fetched,
    max_rows: usize,
    bytes: usize,
}

impl RowSink for Collector {
    fn begin(&mut self, columns: Vec<ResultColumn>) {
        self.fetched.result.columns = columns;
    }

    fn row(&mut self, row: Vec<Value>) -> ControlFlow<()> {
        self.fetched.fingerprinter.add_row(row.iter().map(Value::comparison_hash));
        let result = &mut self.fetched.result;
        if result.rows.len() < self.max_rows && self.bytes < MAX_RESULT_BYTES {
            self.bytes += row.iter().map(Value::bytes_in_memory).sum::<usize>();
            result.rows.push(row);
        } else {
            result.truncated = true;
        }
        if result.truncated && self.bytes >= MAX_RESULT_BYTES {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

pub async fn fetch(database: &dyn Connector, sql: &CheckedSql, limits: Limits) -> Outcome<ResultSet> {
    Ok(collect(database, sql, limits, 0).await?.map(|fetched| fetched.result))
}

/// Reads on past the cap, so that results which only begin alike can be told apart.
pub async fn fetch_and_fingerprint(database: &dyn Connector, sql: &CheckedSql, limits: Limits) -> Outcome<Fetched> {
    collect(database, sql, limits, FINGERPRINTED_ROWS).await
}

async fn collect(database: &dyn Connector, sql: &CheckedSql, limits: Limits, read_rows: usize) -> Outcome<Fetched> {
    let fetched = Fetched { result: ResultSet::default(), fingerprinter: Fingerprinter::default() };
    let mut collector = Collector { fetched, max_rows: limits.max_rows, bytes: 0 };
    let row_limit = limits.max_rows.saturating_add(1).max(read_rows);
    Ok(match database.run(sql, limits.timeout, row_limit, &mut collector).await? {
        // Every row that will be shown came in time.
        Err(Failure::Timeout(_)) if collector.fetched.result.truncated => Ok(collector.fetched),
        outcome => outcome.map(|()| collector.fetched),
    })
}
