//! Links a question's entities to tables, columns and stored values.

mod mentions;
mod ranking;

use rowcall_schema::SchemaContext;
use rowcall_sql::{ResolvedQuery, TableId};

use crate::entities::Entities;
pub use mentions::{ValueMatch, find_named_columns, match_values};
pub use ranking::{Ranking, rank_tables};

/// The tables that the question is most likely about, with their bridges.
pub fn find_best_group(schema: &SchemaContext, entities: &Entities) -> Vec<TableId> {
    let ranking = rank_tables(schema, entities);
    ranking.tables[..ranking.best_group].iter().map(|(table, _)| *table).collect()
}

/// Empty if `sql` does not parse.
pub fn list_read_tables(schema: &SchemaContext, sql: &str) -> Vec<TableId> {
    let resolved = ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql);
    resolved.map(|resolved| resolved.names.tables().collect()).unwrap_or_default()
}
