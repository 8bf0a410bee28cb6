//! Ties the question's words to columns and values, once its tables are known.

use std::collections::HashSet;

use rowcall_schema::{SchemaContext, ValueHit, words};
use rowcall_sql::{ColumnId, TableId};

use crate::entities::Entities;

const MAX_COLUMNS_PER_SPAN: usize = 2;

/// A stored value that the question mentions.
pub struct ValueMatch {
    /// The words of the question, as typed.
    pub span: String,
    pub hit: ValueHit,
}

/// A column is named when the question has every telling word of its name, or of its description's first phrase.
pub fn find_named_columns(schema: &SchemaContext, entities: &Entities, tables: &[TableId]) -> Vec<ColumnId> {
    let (catalog, filler) = (&schema.catalog, words::terms("code flag amount description text value"));
    let is_named = |id: &ColumnId| {
        let of_table = words::terms(&catalog[id.table].name);
        let phrase = catalog[*id].comment.as_ref().and_then(|comment| comment.split(['(', ',', ';', ':', '.']).next());
        phrase.into_iter().chain([catalog[*id].name.as_str()]).any(|name| {
            let all = words::terms(name);
            let telling: Vec<_> =
                all.iter().filter(|term| !filler.contains(term) && !of_table.contains(term)).collect();
            let is_said = |term| entities.names.said.contains(term);
            if telling.is_empty() {
                !all.is_empty() && all.iter().all(is_said)
            } else {
                telling.into_iter().all(is_said)
            }
        })
    };
    let hits =
        tables.iter().flat_map(|table| catalog.columns_of(*table)).filter(|id| entities.columns.contains_key(id));
    let mut named: Vec<_> = hits.filter(|id| !schema.joins.takes_part(*id)).filter(is_named).collect();
    named.sort_by(|a, b| entities.columns[b].total_cmp(&entities.columns[a]).then(a.cmp(b)));
    named
}

/// Each mention's likeliest places among the tables that are shown.
pub fn match_values(
    schema: &SchemaContext,
    entities: &Entities,
    shown_tables: &[(TableId, Vec<ColumnId>)],
    focus: &[TableId],
) -> Vec<ValueMatch> {
    let is_shown = |table: TableId| shown_tables.iter().any(|(shown, _)| *shown == table);
    let names_something = |word: &&rowcall_schema::WordHits| {
        let mut tables = word.tables.iter().map(|(table, _)| *table).chain(word.columns.iter().map(|(id, _)| id.table));
        word.is_in_a_name && tables.any(is_shown)
    };
    let schema_terms: HashSet<_> = entities.names.words.iter().filter(names_something).map(|word| &word.term).collect();
    // A view shows the values of the column beneath it.
    let through_views: Vec<_> = shown_tables
        .iter()
        .flat_map(|(_, columns)| columns)
        .map(|id| (schema.sampled_as(*id), *id))
        .filter(|(stored, own)| stored != own && !is_shown(stored.table))
        .collect();
    let as_shown = |hit: &ValueHit| {
        let in_view = || through_views.iter().find(|(stored, _)| *stored == hit.column).map(|(_, own)| *own);
        Some(ValueHit { column: Some(hit.column).filter(|id| is_shown(id.table)).or_else(in_view)?, ..hit.clone() })
    };
    let relevance = |hit: &ValueHit| {
        entities.columns.get(&hit.column).unwrap_or(&0.0) + f32::from(focus.contains(&hit.column.table))
    };

    let mut matches: Vec<ValueMatch> = Vec::new();
    for mention in &entities.mentions {
        // A word that names a column is asking for that column.
        if !mention.is_marked && words::terms(&mention.span).iter().all(|term| schema_terms.contains(term)) {
            continue;
        }
        let mut hits: Vec<_> = mention.hits.iter().filter_map(as_shown).collect();
        hits.sort_by(|a, b| b.similarity.total_cmp(&a.similarity).then(relevance(b).total_cmp(&relevance(a))));
        for hit in hits.into_iter().take(MAX_COLUMNS_PER_SPAN) {
            if !matches.iter().any(|known| known.hit == hit) {
                matches.push(ValueMatch { span: mention.span.clone(), hit });
            }
        }
    }
    matches
}
