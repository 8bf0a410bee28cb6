//! Runs a query inside DuckDB's `query()`, which takes one SELECT and nothing else.

use std::sync::Arc;

use duckdb::Connection;
use duckdb::arrow::array::{Array, AsArray};
use duckdb::arrow::datatypes::{DataType, Field, Schema};
use rowcall_sql::dialect::DUCKDB;
use rowcall_sql::{Value, ValueType};

use crate::embedded::Batch;
use crate::rows::{MAX_ROW_BYTES, TOO_LARGE_MARK};
use crate::{Plan, ResultColumn};

fn confined(sql: &str) -> String {
    format!("query({})", DUCKDB.literal(sql))
}

pub(super) fn explain(connection: &Connection, sql: &str) -> duckdb::Result<Plan> {
    let explain = format!("EXPLAIN (FORMAT JSON) SELECT * FROM {}", confined(sql));
    let plan: String = connection.query_row(&explain, [], |row| row.get(1))?;
    let estimates = plan.split("\"Estimated Cardinality\": \"").skip(1);
    let rows: Vec<f64> = estimates.filter_map(|rest| rest.split('"').next()?.parse().ok()).collect();
    // A cross product has no estimate of its own.
    let is_product = plan.contains("\"CROSS_PRODUCT");
    let largest = rows.iter().copied().fold(1.0, f64::max);
    Ok(Plan { cost: if is_product { largest * rows.iter().sum::<f64>() } else { rows.iter().sum::<f64>().max(1.0) } })
}

/// `send` returns false once nobody is listening.
pub(super) fn rows(
    connection: &Connection,
    sql: &str,
    row_limit: usize,
    send: impl Fn(Batch) -> bool,
) -> duckdb::Result<()> {
    let mut columns = describe(connection, &format!("SELECT * FROM {}", confined(sql)))?;
    // `query()` renames the second `n` to `n_1`. It has also shown that the text is one SELECT.
    if columns.iter().any(|column| column.name.ends_with("_1")) {
        columns = describe(connection, sql).unwrap_or(columns);
    }
    // The library ends a stream that fails as though it were whole, so the result is made first. It spills to disk.
    // As text, every type reads as it does in DuckDB's own client.
    connection.execute_batch(&format!(
        "CREATE TEMP TABLE \"rowcall result\" AS \
         SELECT CASE WHEN strlen(COLUMNS(*)) > {MAX_ROW_BYTES} THEN error('{TOO_LARGE_MARK}') ELSE COLUMNS(*) END \
         FROM (SELECT CAST(COLUMNS(*) AS VARCHAR) FROM {} LIMIT {})",
        confined(sql),
        row_limit.min(1 << 60)
    ))?;
    let types: Vec<_> = columns.iter().map(|column| column.value_type).collect();
    let schema =
        Schema::new(Vec::from_iter(columns.iter().map(|column| Field::new(&column.name, DataType::Utf8, true))));
    let mut statement = connection.prepare("SELECT * FROM temp.\"rowcall result\"")?;
    let chunks = statement.stream_arrow([], Arc::new(schema))?;
    let batches = chunks.map(|chunk| {
        let cell = |row, (column, kind): (&Arc<dyn Array>, &ValueType)| match column.as_string_opt::<i32>() {
            Some(texts) if texts.is_valid(row) => Value::from_text(*kind, texts.value(row).as_bytes()),
            _ => Value::Null,
        };
        let row = |row| chunk.columns().iter().zip(&types).map(|column| cell(row, column)).collect();
        Batch { columns: None, rows: (0..chunk.num_rows()).map(row).collect() }
    });
    std::iter::once(Batch { columns: Some(columns), rows: Vec::new() }).chain(batches).all(send);
    Ok(())
}

pub(super) fn describe(connection: &Connection, sql: &str) -> duckdb::Result<Vec<ResultColumn>> {
    let column = |row: &duckdb::Row| {
        let value_type = Some(ValueType::named(&row.get::<_, String>(1)?)).filter(|kind| *kind != ValueType::Unknown);
        Ok(ResultColumn { name: row.get(0)?, value_type: value_type.unwrap_or(ValueType::Text) })
    };
    connection.prepare(&format!("DESCRIBE {sql}"))?.query_map([], column)?.collect()
}
