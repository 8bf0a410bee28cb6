use rowcall_sql::{Catalog, Column, ForeignKey, Table, TableKind};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, Row};

use super::plan::row_estimate;

const SCHEMA: &str = "main";

pub(super) fn read(connection: &Connection) -> rusqlite::Result<Catalog> {
    let mut listing = connection.prepare(include_str!("tables.sql"))?;
    let named = |row: &Row| {
        let view_definition = Some(text(row, 1)?).filter(|definition| !definition.is_empty());
        let kind = if view_definition.is_some() { TableKind::View } else { TableKind::Table };
        Ok(Table { schema: SCHEMA.into(), name: text(row, 0)?, kind, view_definition, ..Table::default() })
    };
    let mut catalog = Catalog::default();
    for table in listing.query_map([], named)?.collect::<Vec<_>>() {
        let mut table = table?;
        match describe(connection, &mut table) {
            // A query could neither spell such a name nor report it.
            Ok(()) if is_garbled(&table) => catalog.leave_note(table, "a name in it is not UTF-8"),
            Ok(()) => catalog.tables.push(table),
            // A broken view, or a virtual table whose module is missing.
            Err(error) if error.sqlite_error_code().is_none_or(|code| code == ErrorCode::Unknown) => {
                catalog.leave_note(table, &error.to_string());
            }
            Err(error) => return Err(error),
        }
    }
    Ok(catalog)
}

fn describe(connection: &Connection, table: &mut Table) -> rusqlite::Result<()> {
    let mut columns = connection.prepare("SELECT name, type, pk > 0 FROM pragma_table_xinfo(?) WHERE hidden <> 1")?;
    let column = |row: &Row| {
        Ok(Column {
            name: text(row, 0)?,
            declared_type: text(row, 1)?,
            in_primary_key: row.get(2)?,
            ..Column::default()
        })
    };
    table.columns = columns.query_map([&table.name], column)?.collect::<Result<_, _>>()?;
    if table.kind == TableKind::View {
        return Ok(());
    }
    table.row_estimate = row_estimate(connection, &table.name).map(|rows| rows as u64);
    for name in connection
        .prepare(include_str!("unique.sql"))?
        .query_map([&table.name], |row| text(row, 0))?
        .collect::<Vec<_>>()
    {
        table.add_key(&[name?], false);
    }

    let mut keys = connection.prepare(r#"SELECT seq, "table", "from", "to" FROM pragma_foreign_key_list(?)"#)?;
    let mut rows = keys.query([&table.name])?;
    while let Some(row) = rows.next()? {
        if row.get::<_, i64>(0)? == 0 {
            let target_table = text(row, 1)?;
            // SQLite lists keys from the last declared to the first.
            table.foreign_keys.insert(
                0,
                ForeignKey {
                    columns: Vec::new(),
                    target_schema: SCHEMA.into(),
                    target_table,
                    target_columns: Vec::new(),
                },
            );
        }
        if let Some(key) = table.foreign_keys.first_mut() {
            key.columns.push(text(row, 2)?);
            key.target_columns.extend(Some(text(row, 3)?).filter(|name| !name.is_empty()));
        }
    }
    Ok(())
}

fn is_garbled(table: &Table) -> bool {
    let of_columns = table.columns.iter().flat_map(|column| [&column.name, &column.declared_type]);
    of_columns.chain([&table.name]).any(|name| name.contains(char::REPLACEMENT_CHARACTER))
}

fn text(row: &Row, index: usize) -> rusqlite::Result<String> {
    Ok(match row.get_ref(index)? {
        ValueRef::Text(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        _ => String::new(),
    })
}
