//! What was learned of a database, as `rowcall schema` and `GET /schema` give it.

mod diagram;
mod page;
mod search;
mod starter;

use std::collections::HashSet;

use rowcall_schema::{Evidence, Join, SchemaContext, Term, words};
use rowcall_sql::{ColumnId, TableId, TableKind};
use serde::Serialize;
use utoipa::ToSchema;

pub use diagram::diagram;
pub use page::COLUMN_HEADINGS;
pub use search::matching_tables;

#[derive(Serialize, ToSchema)]
pub struct Learned<'a> {
    database: &'a str,
    engine: &'static str,
    /// How many tables there are, or how many match a search.
    total: usize,
    tables: Vec<LearnedTable<'a>>,
    joins: Vec<LearnedJoin>,
    glossary: &'a [Term],
    notes: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct LearnedTable<'a> {
    name: String,
    /// Its name in plain words, where that says more than the name does.
    reading: Option<String>,
    kind: TableKind,
    /// A backup or staging copy, which the model sees only when asked about it.
    is_copy: bool,
    is_empty: bool,
    description: Option<&'a str>,
    /// Counted if the table is fully sampled, and otherwise the database's estimate.
    rows: Option<u64>,
    sampled_rows: usize,
    is_fully_sampled: bool,
    columns: Vec<LearnedColumn<'a>>,
}

#[derive(Serialize, ToSchema)]
struct LearnedColumn<'a> {
    name: &'a str,
    reading: Option<String>,
    r#type: &'a str,
    primary_key: bool,
    description: Option<&'a str>,
    enum_values: &'a [String],
    /// If so, it was not sampled.
    looks_secret: bool,
    null_share: Option<f32>,
    distinct: Option<u64>,
    #[schema(value_type = Option<Vec<String>>)]
    range: Option<&'a [String; 2]>,
    format: Option<String>,
    examples: &'a [String],
}

#[derive(Serialize, ToSchema)]
struct LearnedJoin {
    on: String,
    /// The one that refers, and the one that it refers to.
    tables: Vec<String>,
    evidence: &'static str,
    /// Of an inferred join.
    reasons: Option<String>,
    #[serde(skip)]
    evidence_in_words: String,
}

impl<'a> Learned<'a> {
    pub fn of(schema: &'a SchemaContext) -> Self {
        Self::of_some(schema, &Vec::from_iter(schema.catalog.table_ids()), usize::MAX)
    }

    /// The first `limit` of these tables, and their joins.
    pub fn of_some(schema: &'a SchemaContext, tables: &[TableId], limit: usize) -> Self {
        let (catalog, shown) = (&schema.catalog, HashSet::<_>::from_iter(tables.iter().take(limit).copied()));
        let reading =
            |name: &str| Some(schema.names().reading(name)).filter(|read| *read != words::split(name).join(" "));
        let column = |id: ColumnId| {
            let profile = schema.profile(id);
            let is_sampled = schema.table_profile(schema.sampled_as(id).table).sampled_rows > 0 && !profile.is_secret;
            LearnedColumn {
                name: &catalog[id].name,
                reading: reading(&catalog[id].name),
                r#type: &catalog[id].declared_type,
                primary_key: catalog[id].in_primary_key,
                description: catalog[id].comment.as_deref(),
                enum_values: &catalog[id].enum_values,
                looks_secret: profile.is_secret,
                null_share: is_sampled.then_some(profile.null_share),
                distinct: is_sampled.then_some(profile.distinct),
                range: profile.range.as_ref(),
                format: profile.format.as_ref().map(ToString::to_string),
                examples: &profile.examples,
            }
        };
        let table = |id: TableId| {
            let profile = schema.table_profile(id);
            LearnedTable {
                name: catalog[id].full_name(),
                reading: reading(&catalog[id].name),
                kind: catalog[id].kind,
                is_copy: schema.copies.contains(&id),
                is_empty: profile.is_empty(),
                description: catalog[id].comment.as_deref(),
                rows: if profile.is_complete { Some(profile.sampled_rows as u64) } else { catalog[id].row_estimate },
                sampled_rows: profile.sampled_rows,
                is_fully_sampled: profile.is_complete,
                columns: catalog.columns_of(id).map(column).collect(),
            }
        };
        let join = |join: &Join| LearnedJoin {
            on: join.written(catalog),
            tables: vec![catalog[join.from()].full_name(), catalog[join.to()].full_name()],
            evidence: join.evidence.kind(),
            evidence_in_words: join.evidence.to_string(),
            reasons: if let Evidence::Inferred(why) = &join.evidence { Some(why.clone()) } else { None },
        };
        Self {
            database: schema.connector.name(),
            engine: schema.dialect().name,
            total: tables.len(),
            tables: tables.iter().take(limit).copied().map(table).collect(),
            joins: schema
                .joins
                .all()
                .iter()
                .filter(|one| shown.contains(&one.from()) || shown.contains(&one.to()))
                .map(join)
                .collect(),
            glossary: &schema.glossary,
            notes: schema.notes(),
        }
    }
}
