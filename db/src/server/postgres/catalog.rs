use std::collections::HashMap;

use rowcall_sql::{Catalog, Column, ForeignKey, Table, TableKind};

use crate::server::{Session, flag, list, optional_text, text, version_of};

pub(super) async fn read(session: &mut dyn Session) -> sqlx::Result<Catalog> {
    // Compiling these queries would take longer than running them.
    session.rows("SELECT set_config(name, 'off', true) FROM pg_settings WHERE name = 'jit'".into()).await?;
    let (mut catalog, mut places) = (Catalog::default(), HashMap::new());
    for row in session.rows(include_str!("tables.sql").into()).await? {
        let table = Table {
            schema: text(&row[1]),
            name: text(&row[2]),
            needs_schema: flag(&row[3]),
            kind: match &*text(&row[4]) {
                "v" => TableKind::View,
                "m" => TableKind::MaterialisedView,
                "f" => TableKind::Foreign,
                _ => TableKind::Table,
            },
            comment: optional_text(&row[5]),
            view_definition: optional_text(&row[6]),
            row_estimate: row[7].as_f64().map(|rows| rows as u64),
            data_version: version_of([&row[8]]),
            ..Table::default()
        };
        match optional_text(&row[9]) {
            Some(why) => catalog.leave_note(table, &why),
            None => {
                places.insert(text(&row[0]), catalog.tables.len());
                catalog.tables.push(table);
            }
        }
    }
    for row in session.rows(include_str!("columns.sql").into()).await? {
        let Some(&place) = places.get(&text(&row[0])) else { continue };
        catalog.tables[place].columns.push(Column {
            name: text(&row[1]),
            declared_type: text(&row[2]),
            comment: optional_text(&row[3]),
            enum_values: list(&row[4]),
            ..Column::default()
        });
    }
    for row in session.rows(include_str!("keys.sql").into()).await? {
        let Some(&place) = places.get(&text(&row[0])) else { continue };
        let (table, columns) = (&mut catalog.tables[place], list(&row[2]));
        match &*text(&row[1]) {
            "f" => table.foreign_keys.push(ForeignKey {
                columns,
                target_schema: text(&row[3]),
                target_table: text(&row[4]),
                target_columns: list(&row[5]),
            }),
            kind => table.add_key(&columns, kind == "p"),
        }
    }
    for row in session.rows(include_str!("functions.sql").into()).await? {
        catalog.functions.insert(text(&row[0]), false);
    }
    Ok(catalog)
}
