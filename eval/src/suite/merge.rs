//! Merges a suite's SQLite databases into one, to ask real questions of a schema far beyond any prompt.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::path::Path;

use rowcall_sql::dialect::SQLITE;
use rowcall_sql::{Catalog, Table, syntax};
use sqlparser::ast::{Ident, Query, TableAlias, TableFactor, VisitMut, VisitorMut};

use super::{Suite, Surroundings};
use crate::EvalError;

/// Whose questions to keep, with the databases in order of name. Every database is merged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Half {
    First,
    Second,
    Both,
}

/// From a table's name in lower case to its name in the merged database.
struct Renaming(HashMap<String, String>);

impl Suite {
    /// A table whose name is taken gets a number, which says nothing of its subject.
    pub async fn merge(&mut self, half: Half, surroundings: Surroundings<'_>) -> Result<(), EvalError> {
        let (mut parts, mut taken) = (Vec::new(), HashSet::new());
        for cases in self.by_database() {
            let catalog = rowcall_db::connect(&cases[0].database).await?.catalog().await?;
            let mut rename = |table: &Table| {
                let names =
                    [table.name.clone()].into_iter().chain((2..).map(|number| format!("{}_{number}", table.name)));
                (
                    table.name.to_lowercase(),
                    { names }.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default(),
                )
            };
            let renaming = Renaming(catalog.tables.iter().map(&mut rename).collect());
            parts.push((cases[0].database.clone(), catalog, renaming));
        }
        let made_from: String = parts.iter().map(|(path, catalog, _)| format!("{path}{catalog:?}")).collect();
        let merged = surroundings.derived("merged.sqlite", &made_from, |draft| build(draft, &parts))?;

        let middle = parts.len().div_ceil(2);
        let kept = match half {
            Half::First => &mut parts[..middle],
            Half::Second => &mut parts[middle..],
            Half::Both => &mut parts[..],
        };
        self.cases.retain_mut(|case| {
            let Some((_, _, renaming)) = kept.iter_mut().find(|(path, ..)| *path == case.database) else {
                return false;
            };
            for reference in &mut case.references {
                if let Ok(mut query) = syntax::parse(&SQLITE, reference) {
                    let _ = Query::visit(&mut query, renaming);
                    *reference = query.to_string();
                }
            }
            case.database = merged.to_string_lossy().into();
            true
        });
        self.name += &format!(", merged, {half:?}").to_lowercase();
        Ok(())
    }
}

impl VisitorMut for Renaming {
    type Break = ();

    /// The old name stays as an alias, for the columns that it qualifies.
    fn pre_visit_table_factor(&mut self, factor: &mut TableFactor) -> std::ops::ControlFlow<()> {
        if let TableFactor::Table { name, alias, .. } = factor
            && let Some(old) = name.0.last().and_then(|part| part.as_ident()).cloned()
            && let Some(new) = self.0.get(&old.value.to_lowercase()).filter(|new| !new.eq_ignore_ascii_case(&old.value))
        {
            alias.get_or_insert(TableAlias { explicit: true, name: old, columns: Vec::new(), at: None });
            *name = Vec::<Ident>::from([SQLITE.ident(new)]).into();
        }
        std::ops::ControlFlow::Continue(())
    }
}

fn build(path: &Path, parts: &[(String, Catalog, Renaming)]) -> Result<(), Box<dyn Error + Send + Sync>> {
    let merged = rusqlite::Connection::open(path)?;
    merged.execute_batch("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF")?;
    let list = |names: &mut dyn Iterator<Item = &String>| {
        names.map(|name| SQLITE.quoted(name).to_string()).collect::<Vec<_>>().join(", ")
    };
    for (file, catalog, Renaming(names)) in parts {
        let escaped = file.replace('%', "%25").replace('?', "%3F").replace('#', "%23");
        merged.execute("ATTACH ? AS part", [format!("file:{escaped}?mode=ro")])?;
        for table in &catalog.tables {
            let columns =
                table.columns.iter().map(|column| format!("{} {}", SQLITE.quoted(&column.name), column.declared_type));
            let key = list(&mut table.columns.iter().filter(|column| column.in_primary_key).map(|column| &column.name));
            let references = table.foreign_keys.iter().filter_map(|key| {
                let target = SQLITE.quoted(names.get(&key.target_table.to_lowercase())?);
                let columns = Some(list(&mut key.target_columns.iter())).filter(|all| !all.is_empty());
                let columns = columns.map(|all| format!("({all})")).unwrap_or_default();
                Some(format!("FOREIGN KEY ({}) REFERENCES {target}{columns}", list(&mut key.columns.iter())))
            });
            let body: Vec<_> =
                columns.chain((!key.is_empty()).then(|| format!("PRIMARY KEY ({key})"))).chain(references).collect();
            let (old, new) = (SQLITE.quoted(&table.name), SQLITE.quoted(&names[&table.name.to_lowercase()]));
            merged.execute_batch(&format!(
                "CREATE TABLE main.{new} ({}); INSERT INTO main.{new} SELECT * FROM part.{old}",
                body.join(", ")
            ))?;
        }
        merged.execute_batch("DETACH part")?;
    }
    Ok(())
}
