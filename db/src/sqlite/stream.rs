//! Reads a statement's rows, and passes them on in batches.

use std::time::{Duration, Instant};

use rowcall_sql::{Value, ValueType};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, ffi};

use crate::ResultColumn;
use crate::embedded::Batch;
use crate::rows::MAX_ROW_BYTES;

const BATCH_BYTES: usize = 256 << 10;
/// Rows that came in time must not be lost with a query that then stalls.
const BATCH_WAIT: Duration = Duration::from_millis(20);

/// `send` returns false once nobody is listening.
pub(super) fn rows(
    connection: &Connection,
    sql: &str,
    row_limit: usize,
    send: impl Fn(Batch) -> bool,
) -> rusqlite::Result<()> {
    let mut statement = connection.prepare(sql)?;
    if !statement.readonly() {
        return Err(failure(ffi::SQLITE_READONLY, "the statement would write"));
    }
    let declared = statement
        .columns()
        .map(|column| (column.name().to_owned(), ValueType::named(column.decl_type().unwrap_or_default())));
    let mut declared = Some(declared.collect::<Vec<_>>());
    let width = statement.column_count();
    let mut flush = |rows: Vec<Vec<Value>>| {
        let columns = declared.take().map(|declared| typed(declared, &rows));
        send(Batch { columns, rows })
    };

    let mut cursor = statement.query([])?;
    let (mut batch, mut bytes, mut since) = (Vec::new(), 0, Instant::now());
    let mut read_all = || {
        for _ in 0..row_limit {
            let Some(row) = cursor.next()? else { break };
            batch.push(convert(row, width, &mut bytes)?);
            if bytes >= BATCH_BYTES || since.elapsed() >= BATCH_WAIT {
                if !flush(std::mem::take(&mut batch)) {
                    break;
                }
                (bytes, since) = (0, Instant::now());
            }
        }
        Ok(())
    };
    read_all().inspect(|()| _ = flush(batch))
}

fn convert(row: &Row, width: usize, bytes: &mut usize) -> rusqlite::Result<Vec<Value>> {
    let cell = |index| {
        let value = match row.get_ref(index)? {
            ValueRef::Null => Value::Null,
            ValueRef::Integer(number) => Value::Integer(number),
            ValueRef::Real(number) => Value::Real(number),
            ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into_owned()),
            ValueRef::Blob(blob) => Value::Blob(blob.to_vec()),
        };
        *bytes += value.bytes_in_memory();
        if *bytes > MAX_ROW_BYTES + BATCH_BYTES {
            Err(failure(ffi::SQLITE_TOOBIG, "a row is too large"))
        } else {
            Ok(value)
        }
    };
    (0..width).map(cell).collect()
}

fn failure(code: i32, message: &str) -> rusqlite::Error {
    rusqlite::Error::SqliteFailure(ffi::Error::new(code), Some(message.into()))
}

/// SQLite types values, not columns, so the first rows say more than the declaration does.
fn typed(declared: Vec<(String, ValueType)>, rows: &[Vec<Value>]) -> Vec<ResultColumn> {
    use ValueType::{Integer, Real, Unknown};
    let column = |(index, (name, declared))| {
        let seen = rows.iter().filter_map(|row: &Vec<Value>| Value::value_type(&row[index]));
        let common = seen.reduce(|a, b| match (a, b) {
            _ if a == b => a,
            (Integer, Real) | (Real, Integer) => Real,
            _ => Unknown,
        });
        ResultColumn { name, value_type: common.unwrap_or(declared) }
    };
    declared.into_iter().enumerate().map(column).collect()
}
