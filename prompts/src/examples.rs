//! The names for worked examples, taken from the schema that the model is shown.
//!
//! A small model learns more from a few right queries on these very tables than from any instruction.

use rowcall_schema::{Naming, SchemaContext};
use rowcall_sql::{ColumnId, TableId};
use serde::Serialize;

use crate::SchemaView;

const MAX_VALUE_CHARS: usize = 30;

#[derive(Serialize, Default)]
pub(crate) struct Cast {
    /// The table with the most to ask about, and the next.
    main: Option<Subject>,
    other: Option<Subject>,
    first_key: Option<Reference>,
    last_key: Option<Reference>,
}

#[derive(Serialize, Clone)]
struct Subject {
    table: String,
    label: String,
    category: String,
    number: Option<String>,
    /// One of the category's, as a question and as a query have it.
    value: Option<(String, String)>,
}

#[derive(Serialize)]
struct Reference {
    child: String,
    column: String,
    parent: Subject,
    key: String,
}

impl Cast {
    pub fn new(schema: &SchemaContext, view: &SchemaView, naming: &Naming) -> Self {
        let subject = |table: TableId| {
            let (_, columns) = view.tables.iter().find(|(shown, _)| *shown == table)?;
            let is_plain = |id: &&ColumnId| !schema.catalog[**id].in_primary_key && !schema.joins.takes_part(**id);
            let plain = columns.iter().filter(is_plain).filter(|id| !naming.column(schema, **id).ends_with("id"));
            let (texts, numbers): (Vec<ColumnId>, Vec<_>) =
                plain.filter(|id| schema.profile(**id).has_values()).partition(|id| schema.profile(**id).holds_text());
            let category = *texts
                .iter()
                .min_by_key(|id| (schema.profile(**id).format.is_some(), schema.profile(**id).distinct))?;
            let is_fit = |text: &&String| {
                text.chars().count() <= MAX_VALUE_CHARS
                    && text.chars().all(|c| c.is_alphanumeric() || " -.".contains(c))
            };
            let value = schema.profile(category).examples.iter().find(is_fit).filter(|_| !naming.hides_values);
            Some(Subject {
                table: naming.table(schema, table),
                label: naming.column(schema, texts[0]),
                category: naming.column(schema, category),
                number: numbers.first().map(|id| naming.column(schema, *id)),
                value: value.map(|text| (text.trim().to_owned(), schema.dialect().literal(text).to_string())),
            })
        };
        let mut subjects: Vec<_> = view.tables.iter().filter_map(|(table, _)| subject(*table)).collect();
        subjects.sort_by_key(|one| (one.number.is_none(), one.label == one.category));

        let joins =
            view.tables.iter().flat_map(|(table, _)| schema.joins.of(*table).filter(|join| join.from() == *table));
        let mut references = joins.filter(|join| join.from() != join.to()).filter_map(|join| {
            let [(column, key)] = join.pairs[..] else { return None };
            Some(Reference {
                child: naming.table(schema, column.table),
                column: naming.column(schema, column),
                parent: subject(key.table).filter(|_| view.shows(column) && view.shows(key))?,
                key: naming.column(schema, key),
            })
        });
        let (first_key, last_key) = (references.next(), references.last());
        Self { main: subjects.first().cloned(), other: subjects.get(1).cloned(), first_key, last_key }
    }
}
