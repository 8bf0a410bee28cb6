use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use rowcall_db::{Connector, DbError};
use rowcall_sql::{Catalog, Dialect, Guard, Table, TableId};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::mappings::Mappings;
use crate::patterns::{Pattern, Picked, pick};
use crate::{Join, SchemaError, Source, Term, copies, joins};

const MAX_TABLES_IN_A_NOTE: usize = 5;

/// A database as its configuration describes and limits it. Opening one reads no rows.
pub struct ScopedDatabase {
    pub source: Source,
    pub connector: Arc<dyn Connector>,
    pub catalog: Catalog,
    pub glossary: Vec<Term>,
    /// Backup and staging copies of other tables.
    pub copies: HashSet<TableId>,
    /// Declared or mapped.
    pub known_joins: Vec<Join>,
    pub(crate) also_sampled: Picked,
}

impl ScopedDatabase {
    pub async fn open(source: &Source) -> Result<Self, SchemaError> {
        Self::over(rowcall_db::connect(&source.address).await?, source).await
    }

    pub(crate) async fn over(connector: Arc<dyn Connector>, source: &Source) -> Result<Self, SchemaError> {
        let mut catalog = connector.catalog().await?;
        let mappings = Mappings::read(&source.mappings, connector.file(), &mut catalog.notes)?;
        catalog.functions.extend(source.allow_functions.iter().map(|name| (name.trim().to_lowercase(), true)));
        for table in catalog.tables.iter_mut().filter(|_| source.ignores_keys) {
            table.foreign_keys.clear();
            table.columns.iter_mut().for_each(|column| (column.in_primary_key, column.is_unique) = (false, false));
        }
        mappings.describe(&mut catalog);

        let wrong = |setting: &'static str| move |problem| SchemaError::Scope { setting, problem };
        let included: Vec<_> = source.include.iter().chain(mappings.include()).collect();
        pick(&catalog, included.iter().copied()).map_err(wrong("include"))?;
        let mut hidden = pick(&catalog, source.exclude.iter().chain(mappings.hide())).map_err(wrong("hide"))?;
        hide_in_copies(&catalog, &mut hidden);
        catalog.hide(connector.dialect(), &hidden.tables, &hidden.columns);
        connector.enforce_scope(&catalog);
        if !included.is_empty() {
            keep_only(&mut catalog, &included);
        }
        note_unreadable_tables(&mut catalog, &included, source.exclude.iter().chain(mappings.hide()));
        drop_notes_on_hidden_names(&mut catalog);
        Ok(Self {
            source: source.clone(),
            also_sampled: pick(&catalog, &source.also_sample).map_err(wrong("sample"))?,
            glossary: mappings.glossary(&catalog),
            copies: copies::find(&catalog).into_keys().collect(),
            known_joins: joins::known(&catalog, mappings.joins(&catalog)),
            connector,
            catalog,
        })
    }

    pub fn dialect(&self) -> &'static Dialect {
        self.connector.dialect()
    }

    pub fn guard(&self) -> Guard<'_> {
        Guard::new(&self.catalog, self.dialect())
    }

    /// For files derived from this database. They are removed when the schema or the scope changes.
    pub fn state_folder(&self) -> PathBuf {
        self.source.home.join("databases").join(self.key())
    }

    pub(crate) fn key(&self) -> String {
        format!("{:016x}", xxh3_64(self.connector.identity().as_bytes()) ^ u64::from(self.source.ignores_keys))
    }
}

/// Changes with the schema, and with the files that describe it.
pub(crate) async fn version(connector: &dyn Connector, source: &Source) -> Result<u64, DbError> {
    let mut hasher = Xxh3::new();
    connector.schema_version().await?.hash(&mut hasher);
    for meta in source.mappings.iter().flat_map(std::fs::metadata) {
        (meta.len(), meta.modified().ok()).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

/// Whoever hides a column has seldom remembered last year's backup of its table.
fn hide_in_copies(catalog: &Catalog, hidden: &mut Picked) {
    if hidden.tables.is_empty() && hidden.columns.is_empty() {
        return;
    }
    for (copy, original) in copies::find(catalog) {
        hidden.tables.extend(hidden.tables.contains(&original).then_some(copy));
        let columns = catalog.columns_of(original).filter(|column| hidden.columns.contains(column));
        let twins: Vec<_> = columns.filter_map(|column| catalog.find_column(copy, &catalog[column].name)).collect();
        hidden.columns.extend(twins);
    }
}

/// A table of which only some columns are named keeps only those.
fn keep_only(catalog: &mut Catalog, patterns: &[&String]) {
    // One that picks nothing now picked something that has since been hidden.
    let picks: Vec<_> = patterns.iter().flat_map(|pattern| pick(catalog, [*pattern])).collect();
    let is_out = |column: &rowcall_sql::ColumnId| {
        !picks.iter().any(|one| one.tables.contains(&column.table) || one.columns.contains(column))
    };
    catalog.leave_out(&HashSet::new(), &catalog.column_ids().filter(is_out).collect());
}

/// The server shows notes to its clients.
fn drop_notes_on_hidden_names(catalog: &mut Catalog) {
    let of_column =
        |table: &Table, column| [format!("in {}, {column} ", table.name), format!("is {}.{column}", table.full_name())];
    let of_columns = catalog
        .tables
        .iter()
        .flat_map(|table| table.hidden_columns.iter().flat_map(move |column| of_column(table, column)));
    let of_tables = catalog
        .hidden_tables
        .iter()
        .flat_map(|table| [format!("in {}, ", table.name), format!("name is {}", table.full_name())]);
    let telling: Vec<_> = of_columns.chain(of_tables).collect();
    catalog.notes.retain(|note| !telling.iter().any(|text| note.contains(text)));
}

/// One note for each reason, and none for tables that were not wanted.
fn note_unreadable_tables<'a>(catalog: &mut Catalog, included: &[&String], hidden: impl Iterator<Item = &'a String>) {
    let (included, hidden): (Vec<_>, Vec<_>) =
        (included.iter().map(|text| Pattern::new(text)).collect(), hidden.map(|text| Pattern::new(text)).collect());
    let picks = |patterns: &[Pattern], table| patterns.iter().any(|pattern| pattern.picks_table(table));
    let mut wanted: Vec<_> = catalog
        .left_out
        .iter()
        .filter(|(table, _)| (included.is_empty() || picks(&included, table)) && !picks(&hidden, table))
        .collect();
    wanted.sort_by_key(|(_, why)| why);
    for same in wanted.chunk_by(|a, b| a.1 == b.1) {
        let mut names =
            same.iter().take(MAX_TABLES_IN_A_NOTE).map(|(table, _)| table.full_name()).collect::<Vec<_>>().join(", ");
        if same.len() > MAX_TABLES_IN_A_NOTE {
            names += &format!(" and {} more", same.len() - MAX_TABLES_IN_A_NOTE);
        }
        catalog.notes.push(format!("left out {names}: {}", same[0].1));
    }
}
