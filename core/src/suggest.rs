//! Questions that a database can answer, in its own words.

use std::cmp::Reverse;

use rowcall_planner::entities::extract_entities;
use rowcall_planner::linking;
use rowcall_planner::search::{SearchContext, Weights};
use rowcall_schema::{Naming, SchemaContext, words};
use rowcall_sql::{ColumnId, TableId};

const TABLES: usize = 6;
const MAX_CATEGORIES: u64 = 25;
const MAX_PHRASE_WORDS: usize = 3;
/// That the question's words alone lead to one query.
const CLEAR_FROM: f32 = 0.6;

/// The kinds of question take turns, and so do the tables.
pub(crate) fn suggestions(schema: &SchemaContext, count: usize) -> Vec<String> {
    let is_fit = |id: &TableId| !schema.copies.contains(id) && schema.table_profile(*id).sampled_rows > 1;
    let mut tables: Vec<_> = schema.catalog.table_ids().filter(is_fit).collect();
    tables.sort_by_key(|id| Reverse((schema.joins.of(*id).count(), schema.table_profile(*id).sampled_rows)));
    let each: Vec<_> = tables.iter().take(TABLES).map(|table| (*table, about(schema, *table))).collect();
    let turns = (0..4).flat_map(|round| each.iter().enumerate().map(move |(place, one)| (one, (round + place) % 4)));
    let asked = turns.filter_map(|((table, questions), kind)| Some((*table, questions[kind].clone()?)));
    asked.filter(|(table, text)| is_clear(schema, *table, text)).map(|(_, text)| text).take(count).collect()
}

fn about(schema: &SchemaContext, table: TableId) -> [Option<String>; 4] {
    let catalog = &schema.catalog;
    let called = |name: &str, comment: &Option<String>| {
        let phrase =
            comment.as_ref().and_then(|comment| comment.split(['(', ',', ';', ':', '.']).next()).map(words::fold);
        let is_a_name = |phrase: &String| (1..=MAX_PHRASE_WORDS).contains(&phrase.split_whitespace().count());
        phrase.filter(is_a_name).unwrap_or_else(|| schema.names().reading(name))
    };
    let column = |test: &dyn Fn(ColumnId) -> bool| {
        let is_plain = |id: &ColumnId| {
            let profile = schema.profile(*id);
            !catalog[*id].in_primary_key
                && !schema.joins.takes_part(*id)
                && profile.distinct > 1
                && profile.format.is_none()
        };
        let names = catalog.columns_of(table).filter(is_plain).filter(|id| test(*id));
        names
            .map(|id| called(&catalog[id].name, &catalog[id].comment))
            .find(|name| !["id", "number", "year"].iter().any(|end| name.ends_with(end)))
    };
    let rows = schema.table_profile(table).sampled_rows as u64;
    // Dates have a range.
    let is_text = |id| schema.profile(id).holds_text() && schema.profile(id).range.is_none();
    let category = column(&|id| is_text(id) && schema.profile(id).distinct <= MAX_CATEGORIES.min(rows / 2));
    let label = column(&|id| is_text(id) && schema.profile(id).distinct * 2 > rows);
    let number = column(&|id| !schema.profile(id).holds_text() && schema.profile(id).distinct > 2);
    let things = match called(&catalog[table].name, &catalog[table].comment) {
        name if ["ss", "ch", "sh", "x"].iter().any(|end| name.ends_with(end)) => format!("{name}es"),
        name if name.ends_with('s') => name,
        name if name.ends_with("ty") || name.ends_with("ry") => format!("{}ies", &name[..name.len() - 1]),
        name => format!("{name}s"),
    };
    [
        category.as_ref().map(|by| format!("How many {things} are there for each {by}?")),
        label
            .zip(number.as_ref())
            .map(|(label, by)| format!("Show the {label} and {by} of the 5 {things} with the highest {by}.")),
        number.zip(category).map(|(of, by)| format!("What is the average {of} of {things} for each {by}?")),
        Some(format!("How many {things} are there?")),
    ]
}

fn is_clear(schema: &SchemaContext, table: TableId, text: &str) -> bool {
    let entities = extract_entities(schema, text.into());
    let tables = linking::find_best_group(schema, &entities);
    let predict_queries = || {
        SearchContext::new(schema, &entities, &tables, tables.len()).predict_queries(
            Weights::built_in(),
            &Naming::default(),
            None,
        )
    };
    tables.first() == Some(&table)
        && predict_queries().first().is_some_and(|(_, probability)| *probability >= CLEAR_FROM)
}
