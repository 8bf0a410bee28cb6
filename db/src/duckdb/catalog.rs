use duckdb::{Connection, Row};
use rowcall_sql::dialect::DUCKDB;
use rowcall_sql::{Catalog, Column, ForeignKey, Table, TableKind};

use super::instance::Instance;
use super::{first_line, stream};

pub(super) fn read(connection: &Connection, instance: &Instance) -> duckdb::Result<Catalog> {
    let each = |sql, visit: &mut dyn FnMut(&Row) -> duckdb::Result<()>| {
        connection.prepare(sql)?.query_map([], visit)?.collect::<duckdb::Result<()>>()
    };
    let (mut catalog, mut places) = (Catalog::default(), std::collections::HashMap::<i64, usize>::new());
    each(include_str!("tables.sql"), &mut |row| {
        let (schema, name): (String, String) = (row.get(1)?, row.get(2)?);
        let file = instance.files.iter().find(|file| file.table == name);
        let view_definition: Option<String> = row.get::<_, Option<_>>(4)?.filter(|_| file.is_none());
        let table = Table {
            needs_schema: schema != "main",
            kind: if view_definition.is_some() { TableKind::View } else { TableKind::Table },
            comment: row.get(3)?,
            row_estimate: row.get(5)?,
            data_version: file.map_or(instance.version, |file| file.version),
            view_definition,
            schema,
            name,
            ..Table::default()
        };
        let probe = || stream::describe(connection, &format!("SELECT * FROM {}", DUCKDB.table_sql(&table)));
        match table.view_definition.as_ref().and_then(|_| probe().err()) {
            Some(error) => catalog.leave_note(table, &first_line(error)),
            None => {
                places.insert(row.get(0)?, catalog.tables.len());
                catalog.tables.push(table);
            }
        }
        Ok(())
    })?;
    each(include_str!("columns.sql"), &mut |row| {
        let Some(&place) = places.get(&row.get(0)?) else { return Ok(()) };
        let declared_type: String = row.get(2)?;
        let enum_values = DUCKDB.enum_labels(&declared_type);
        let column =
            Column { name: row.get(1)?, declared_type, comment: row.get(3)?, enum_values, ..Column::default() };
        catalog.tables[place].columns.push(column);
        Ok(())
    })?;
    each(include_str!("keys.sql"), &mut |row| {
        let Some(&place) = places.get(&row.get(0)?) else { return Ok(()) };
        let names =
            |index| row.get(index).map(|names: String| names.split('\u{1f}').map(str::to_owned).collect::<Vec<_>>());
        let table = &mut catalog.tables[place];
        match &*row.get::<_, String>(1)? {
            "FOREIGN KEY" => table.foreign_keys.push(ForeignKey {
                columns: names(2)?,
                target_schema: table.schema.clone(),
                target_table: row.get(3)?,
                target_columns: names(4)?,
            }),
            kind => table.add_key(&names(2)?, kind == "PRIMARY KEY"),
        }
        Ok(())
    })?;
    // Listing functions is slow, and only a file of DuckDB's own can define any.
    if instance.files.is_empty() {
        let own = "SELECT lower(function_name) FROM duckdb_functions() WHERE NOT internal";
        each(own, &mut |row| row.get(0).map(|name| _ = catalog.functions.insert(name, false)))?;
    }
    for file in &instance.files {
        catalog.notes.extend(file.notes.iter().map(|note| format!("in {}, {note}", file.table)));
        if let Err(why) = &file.reader {
            catalog.leave_note(Table { schema: "main".into(), name: file.table.clone(), ..Table::default() }, why);
        }
    }
    Ok(catalog)
}
