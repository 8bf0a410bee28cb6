use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rowcall_sql::{ColumnId, TableId};
use xxhash_rust::xxh3::Xxh3;

use crate::index_file::IndexFile;
use crate::mappings::parse_join;
use crate::{
    ColumnProfile, Evidence, IngestReport, Join, JoinGraph, NameIndex, Progress, Refresh, SchemaError, ScopedDatabase,
    TableProfile, TableSemantics, ValueIndex, ingest,
};

/// A database together with what was learned from its rows.
pub struct SchemaContext {
    database: Arc<ScopedDatabase>,
    pub joins: JoinGraph,
    pub report: IngestReport,
    index: Arc<IndexFile>,
    pub(crate) semantics: Vec<OnceLock<TableSemantics>>,
}

impl SchemaContext {
    /// Opens the index, ingesting first if there is none or it is stale.
    pub async fn learn(
        database: ScopedDatabase,
        refresh: Refresh,
        progress: Progress<'_>,
    ) -> Result<Self, SchemaError> {
        let (mut index, report) = ingest::index(&database, refresh, progress).await?;
        let joins: Vec<_> =
            database.known_joins.iter().cloned().chain(index.summary.inferred.joins.drain(..)).collect();
        let can_bridge = |id: TableId| database.catalog[id].view_definition.is_none() && !database.copies.contains(&id);
        Ok(Self {
            joins: JoinGraph::new(joins, database.catalog.table_ids().map(can_bridge).collect()),
            semantics: database.catalog.table_ids().map(|_| OnceLock::new()).collect(),
            database: Arc::new(database),
            report,
            index: Arc::new(index),
        })
    }

    /// With the joins of confirmed queries, written as a mappings file has them. Any that no longer fit are left out.
    #[must_use]
    pub fn taught<'a>(&self, joins: impl Iterator<Item = &'a str>) -> Self {
        // Names that happen to be unique must not cut short a way that keys already give.
        let is_needed = |join: &Join| {
            join.pairs.iter().all(|(_, to)| self.catalog[*to].in_primary_key)
                || self.joins.path(join.from(), &[join.to()]).is_none()
        };
        let joins = joins.flat_map(|text| parse_join(&self.catalog, text)).filter(is_needed);
        Self {
            joins: self.joins.with(joins.map(|join| Join { evidence: Evidence::Confirmed, ..join })),
            semantics: self.catalog.table_ids().map(|_| OnceLock::new()).collect(),
            database: Arc::clone(&self.database),
            report: self.report.clone(),
            index: Arc::clone(&self.index),
        }
    }

    /// Changes with the schema, its scope and its mappings, and not with the rows.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::new();
        (self.index.summary.catalog_hash, self.connector.identity()).hash(&mut hasher);
        self.glossary.iter().for_each(|entry| (&entry.term, &entry.meaning).hash(&mut hasher));
        hasher.finish()
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.index.is_whole()
    }

    pub fn names(&self) -> &NameIndex {
        &self.index.summary.names
    }

    pub fn values(&self) -> ValueIndex<'_> {
        self.index.values()
    }

    pub fn table_profile(&self, table: TableId) -> &TableProfile {
        &self.index.summary.tables[table.0 as usize]
    }

    /// Where a column's values were sampled: itself, or the stored column that a view shows by it.
    pub fn sampled_as(&self, column: ColumnId) -> ColumnId {
        let origin = self.index.summary.inferred.origins.get(&column);
        origin.copied().filter(|_| self.table_profile(column.table).sampled_rows == 0).unwrap_or(column)
    }

    pub fn profile(&self, column: ColumnId) -> &ColumnProfile {
        let column = self.sampled_as(column);
        &self.table_profile(column.table).columns[column.position as usize]
    }

    pub fn notes(&self) -> Vec<String> {
        let cut_short = self.catalog.table_ids().filter_map(|id| {
            let why = self.table_profile(id).problem.as_ref()?;
            Some(format!("{} was not sampled in full: {why}", self.catalog[id].full_name()))
        });
        let redis = self.report.redis_failure.iter().map(|why| format!("Redis was passed over: {why}"));
        self.catalog.notes.iter().cloned().chain(cut_short).chain(redis).collect()
    }
}

impl Deref for SchemaContext {
    type Target = ScopedDatabase;

    fn deref(&self) -> &ScopedDatabase {
        &self.database
    }
}
