//! BEAVER's layout: schemas with a few values of each column, and each question's tables. It has no rows to query.

use std::collections::BTreeMap;
use std::path::Path;

use rowcall_sql::dialect::{MYSQL_IGNORING_CASE, SQLITE};
use serde::Deserialize;
use serde_json::Value;

use super::{Case, Suite, Surroundings, build_sqlite};
use crate::{EvalError, bad_file};

#[derive(Deserialize)]
struct Entry {
    question: String,
    db_id: String,
    sql: Vec<String>,
    gold_tables: Vec<String>,
}

#[derive(Deserialize)]
struct Database {
    tables: BTreeMap<String, Table>,
}

#[derive(Deserialize)]
struct Table {
    columns: Vec<Column>,
}

#[derive(Deserialize)]
struct Column {
    name: String,
    r#type: String,
    primary_key: bool,
    foreign_keys: Vec<Target>,
    value_samples: Vec<Value>,
}

#[derive(Deserialize)]
struct Target {
    target_table: String,
    target_column: String,
}

pub(super) fn load(file: &Path, text: &str, surroundings: Surroundings) -> Result<Suite, EvalError> {
    let schema_file = file.with_file_name("schema.json");
    let schemas: BTreeMap<String, Database> = serde_json::from_str(&rowcall_config::read_text(&schema_file)?)
        .map_err(|error| bad_file(&schema_file, error))?;
    let mut built = BTreeMap::new();
    for (name, database) in schemas {
        let script: String = database.tables.iter().map(|(name, table)| script(name, table)).collect();
        let path = surroundings
            .derived(&format!("{name}.sqlite"), &script, |draft| Ok(build_sqlite(draft, &script).map(drop)?))?;
        built.insert(name, path.to_string_lossy().into_owned());
    }
    let case = |entry: Entry| {
        let bare = |name: &String| name.rsplit("#sep#").next().unwrap_or(name).to_owned();
        Ok(Case {
            database: built
                .get(&entry.db_id)
                .cloned()
                .ok_or_else(|| bad_file(&schema_file, format!("it lacks {}", entry.db_id)))?,
            question: entry.question,
            references: entry.sql,
            needed_tables: Some(entry.gold_tables.iter().map(bare).collect()),
            ..Case::default()
        })
    };
    let entries: Vec<Entry> = serde_json::from_str(text).map_err(|error| bad_file(file, error))?;
    let cases = entries.into_iter().map(case).collect::<Result<_, EvalError>>()?;
    Ok(Suite { cases, dialect: Some(&MYSQL_IGNORING_CASE), ..Suite::default() })
}

/// The sample values stand in for rows.
fn script(name: &str, table: &Table) -> String {
    let (name, quoted) = (SQLITE.quoted(name), |name: &str| SQLITE.quoted(name).to_string());
    let definition = |column: &Column| {
        let reference =
            |to: &Target| format!(" REFERENCES {}({})", quoted(&to.target_table), quoted(&to.target_column));
        let references: String = column.foreign_keys.iter().map(reference).collect();
        // As INTEGER, a key would become the rowid, and take nothing else.
        format!("{} {}{references}", quoted(&column.name), column.r#type.replace("INTEGER", "INT"))
    };
    let key: Vec<_> =
        table.columns.iter().filter(|column| column.primary_key).map(|column| quoted(&column.name)).collect();
    let key = (!key.is_empty()).then(|| format!("PRIMARY KEY ({})", key.join(", ")));
    let parts: Vec<_> = table.columns.iter().map(definition).chain(key).collect();
    let row = |row: usize| {
        let cell = |column: &Column| match column.value_samples.get(row) {
            Some(Value::String(text)) => SQLITE.literal(&text.replace('\0', "")).to_string(),
            Some(Value::Number(number)) => number.to_string(),
            _ => "NULL".into(),
        };
        format!(
            "INSERT OR IGNORE INTO {name} VALUES ({});",
            table.columns.iter().map(cell).collect::<Vec<_>>().join(", ")
        )
    };
    let rows = table.columns.iter().map(|column| column.value_samples.len()).max().unwrap_or(0);
    format!("CREATE TABLE {name} ({}); {}", parts.join(", "), (0..rows).map(row).collect::<String>())
}
