//! What memory and the conversation bring to a question.

use std::sync::Arc;

use rowcall_planner::follow_up::Turn;
use rowcall_planner::linking::list_read_tables;
use rowcall_planner::search::Weights;
use rowcall_schema::{SchemaContext, Term};
use rowcall_sql::TableId;
use rowcall_state::Rule;

#[derive(Debug, Clone, Default)]
pub struct MemoryContext {
    /// The turn that the question builds on.
    pub earlier: Option<Turn>,
    /// The nearest in meaning first.
    pub examples: Vec<RetrievedExample>,
    /// Fitted to the nearest examples.
    pub adapted_weights: Option<Arc<Weights>>,
    /// Queries that may not be the answer.
    pub rejected: Vec<String>,
    /// Approved standing filters.
    pub filters: Vec<Rule>,
    /// Glossary entries that the question has in other words.
    pub terms: Vec<Term>,
    /// Each further attempt draws other samples.
    pub attempt: u64,
}

/// A confirmed example that is like the question.
#[derive(Debug, Clone)]
pub struct RetrievedExample {
    pub question: String,
    pub sql: String,
    /// From 0 to 1.
    pub similarity: f32,
    /// Its query with this question's values, unless the two questions plainly differ in meaning.
    pub adapted: Option<String>,
}

impl MemoryContext {
    /// Those that the model must be shown, whatever the question names.
    pub(crate) fn tables(&self, schema: &SchemaContext) -> Vec<TableId> {
        let nearest = self.examples.first().and_then(|first| first.adapted.as_ref());
        let queries = self.earlier.iter().map(|turn| &turn.sql).chain(nearest);
        let mut tables = Vec::new();
        for table in queries.flat_map(|sql| list_read_tables(schema, sql)) {
            tables.extend((!tables.contains(&table)).then_some(table));
        }
        tables
    }

    pub(crate) fn weights(&self) -> &Weights {
        self.adapted_weights.as_deref().unwrap_or(Weights::built_in())
    }
}
