//! SQLite's plan carries no cost, so one is worked out from its nested full scans.

use std::collections::HashMap;

use rowcall_sql::CheckedSql;
use rowcall_sql::dialect::SQLITE;
use rusqlite::Connection;

use crate::Plan;

pub(super) fn explain(connection: &Connection, sql: &CheckedSql) -> rusqlite::Result<Plan> {
    let mut statement = connection.prepare(&format!("EXPLAIN QUERY PLAN {}", sql.for_engine()))?;
    let mut steps = statement.query([])?;
    let mut loops: HashMap<i64, f64> = HashMap::new();
    while let Some(step) = steps.next()? {
        let detail: String = step.get(3)?;
        let scanned = detail.strip_prefix("SCAN ").map(|rest| rest.split(" USING ").next().unwrap_or(rest));
        let table =
            sql.aliases().iter().find(|(alias, _)| scanned.is_some_and(|name| name.eq_ignore_ascii_case(alias)));
        if let Some((_, table)) = table {
            *loops.entry(step.get(1)?).or_insert(1.0) *= row_estimate(connection, table).unwrap_or(1.0);
        }
    }
    Ok(Plan { cost: loops.values().sum::<f64>().max(1.0) })
}

/// Two index look-ups, where counting would read the whole table. `None` for a table without rowids or rows.
pub(super) fn row_estimate(connection: &Connection, table: &str) -> Option<f64> {
    let table = SQLITE.quoted(table);
    let sql = format!("SELECT 1.0 + (SELECT max(rowid) FROM {table}) - (SELECT min(rowid) FROM {table})");
    let span = connection.query_row(&sql, [], |row| row.get::<_, f64>(0)).ok()?;
    // Rowids may be sparse, but a row takes some bytes of the file.
    let file_bytes = connection.path().and_then(|path| std::fs::metadata(path).ok()).map(|meta| meta.len());
    Some(file_bytes.map_or(span, |bytes| span.min(bytes as f64 / 8.0)))
}
