use std::collections::HashMap;

use rowcall_sql::dialect::MYSQL;
use rowcall_sql::{Catalog, Column, ForeignKey, Table, TableKind, Value};

use crate::server::{Session, flag, optional_text, text, version_of};

/// Fills in `$scope`: the address's database, or else every one that is not the server's own.
pub(super) fn in_scope(sql: &str, database: Option<&str>) -> String {
    let everything = || "NOT IN ('mysql', 'information_schema', 'performance_schema', 'sys')".to_owned();
    sql.replace("$scope", &database.map_or_else(everything, |name| format!("= {}", MYSQL.literal(name))))
}

/// Each of the server's catalogue tables is read alone, since joining them is very slow.
pub(super) async fn read(session: &mut dyn Session, database: Option<&str>) -> sqlx::Result<Catalog> {
    let name_in = |row: &[Value]| (text(&row[0]), text(&row[1]));
    let mut tables = HashMap::new();
    for row in session.rows(in_scope(include_str!("tables.sql"), database)).await? {
        let ((schema, name), is_view) = (name_in(&row), flag(&row[2]));
        let table = Table {
            schema,
            name,
            needs_schema: database.is_none(),
            kind: match &*text(&row[3]) {
                _ if is_view => TableKind::View,
                "FEDERATED" | "CONNECT" | "SPIDER" => TableKind::Foreign,
                _ => TableKind::Table,
            },
            comment: optional_text(&row[4]).filter(|_| !is_view),
            row_estimate: row[5].as_f64().map(|rows| rows as u64),
            data_version: version_of(&row[5..]),
            // It stays empty where the role may not see it.
            view_definition: is_view.then(String::new),
            ..Table::default()
        };
        tables.insert(name_in(&row), table);
    }
    for row in session.rows(in_scope(include_str!("views.sql"), database)).await? {
        tables.entry(name_in(&row)).and_modify(|view| view.view_definition = Some(text(&row[2])));
    }
    for row in session.rows(in_scope(include_str!("columns.sql"), database)).await? {
        let Some(table) = tables.get_mut(&name_in(&row)) else { continue };
        let declared_type = text(&row[3]);
        table.columns.push(Column {
            name: text(&row[2]),
            comment: optional_text(&row[4]),
            in_primary_key: text(&row[5]) == "PRI",
            is_unique: text(&row[5]) == "UNI",
            enum_values: MYSQL.enum_labels(&declared_type),
            declared_type,
        });
    }
    let keys = session.rows(in_scope(include_str!("keys.sql"), database)).await?;
    for key in keys.chunk_by(|a, b| a[..3] == b[..3]) {
        let Some(table) = tables.get_mut(&name_in(&key[0])) else { continue };
        let (target_schema, target_table) = name_in(&key[0][4..]);
        let (columns, target_columns) = key.iter().map(|row| (text(&row[3]), text(&row[6]))).unzip();
        table.foreign_keys.push(ForeignKey { columns, target_schema, target_table, target_columns });
    }

    let (mut catalog, mut tables) = (Catalog::default(), Vec::from_iter(tables));
    tables.sort_by(|a, b| a.0.cmp(&b.0));
    for (_, table) in tables {
        match table.columns.is_empty() {
            true => catalog.leave_note(table, "it is broken, or this role may not read it"),
            false => catalog.tables.push(table),
        }
    }
    for row in session.rows(in_scope(include_str!("functions.sql"), database)).await? {
        catalog.functions.insert(text(&row[0]), false);
    }
    Ok(catalog)
}
