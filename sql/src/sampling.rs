//! The statements that ingest runs. They are built from the catalogue alone, so they are read-only and in scope.

use crate::{CheckedSql, ColumnId, Guard, TableId, Value, ValueType};

/// Enough to tell a name from prose, and little to send of a 10 MB cell.
const SAMPLED_CHARS: usize = 200;

impl Guard<'_> {
    /// About `rows` rows of a table, with NULL for each column that is not to be read.
    pub fn sample(&self, table: TableId, is_read: &[bool], rows: usize) -> CheckedSql {
        let (dialect, stored) = (self.dialect, &self.catalog[table]);
        let cells = stored.columns.iter().zip(is_read).map(|(column, is_read)| {
            let name = dialect.quoted(&column.name);
            match column.value_type() {
                _ if !is_read => "NULL".to_owned(),
                ValueType::Blob => format!("CASE WHEN {name} IS NOT NULL THEN '' END"),
                // A number must stay one.
                _ if dialect.types_values_not_columns => name.to_string(),
                ValueType::Text | ValueType::Json | ValueType::Array | ValueType::Unknown => {
                    format!("substr(CAST({name} AS {}), 1, {SAMPLED_CHARS})", dialect.text_type)
                }
                _ => name.to_string(),
            }
        });
        let cells = cells.collect::<Vec<_>>().join(", ");
        // The first rows of a large table are its oldest, so pages are taken from all over it.
        let percent = stored.row_estimate.map(|all| 100.0 * rows as f64 / all as f64).filter(|percent| *percent < 50.0);
        let spread = dialect.page_sample.zip(percent.filter(|_| stored.holds_rows()));
        let spread = spread.map(|(clause, percent)| clause.replace("$1", &percent.to_string())).unwrap_or_default();
        let sql = format!("SELECT {cells} FROM {} {spread}", self.full_name(table));
        CheckedSql { is_partial: !spread.is_empty(), ..CheckedSql::trusted(sql) }
    }

    /// Counts how many of `values` a column holds.
    pub fn count_present(&self, column: ColumnId, values: &[Value]) -> CheckedSql {
        let literal = |value: &Value| match value {
            Value::Integer(number) => number.to_string(),
            other => self.dialect.literal(&other.to_string()).to_string(),
        };
        let list = values.iter().map(literal).collect::<Vec<_>>().join(", ");
        let (name, table) = (self.dialect.quoted(&self.catalog[column].name), self.full_name(column.table));
        CheckedSql::trusted(format!("SELECT count(DISTINCT {name}) FROM {table} WHERE {name} IN ({list})"))
    }

    fn full_name(&self, table: TableId) -> String {
        let table = &self.catalog[table];
        format!("{}.{}", self.dialect.quoted(&table.schema), self.dialect.quoted(&table.name))
    }
}
