//! Runs a question's references once, and compares the results of other queries with theirs.

use std::ops::ControlFlow;
use std::time::Duration;

use rowcall_core::{MatchOptions, ResultTable};
use rowcall_db::RowSink;
use rowcall_schema::SchemaContext;
use rowcall_sql::Value;

use crate::scoring::Rows;
use crate::{Case, EvalError, ScoringRule, Suite};

/// Scoring reads every row, so it gets longer than a question does.
const SCORING_TIMEOUT: Duration = Duration::from_secs(120);
const MAX_REFERENCE_ROWS: usize = 5_000_000;

pub(crate) struct Judge<'a> {
    schema: &'a SchemaContext,
    references: Vec<QueryResult>,
    rule: ScoringRule,
    options: MatchOptions,
}

/// In the form that the scoring rule compares.
enum QueryResult {
    Hashed { rows: Rows, is_ordered: bool },
    Table(ResultTable),
}

#[derive(Default)]
struct RowCollector(Vec<Vec<Value>>);

impl RowSink for RowCollector {
    fn row(&mut self, row: Vec<Value>) -> ControlFlow<()> {
        self.0.push(row);
        ControlFlow::Continue(())
    }
}

impl QueryResult {
    fn get_max_accepted_rows(&self) -> usize {
        match self {
            Self::Hashed { rows, .. } => rows.count(),
            Self::Table(table) => table.get_max_accepted_rows(),
        }
    }
}

impl<'a> Judge<'a> {
    /// The inner error says why none of the references runs.
    pub async fn new(schema: &'a SchemaContext, suite: &Suite, case: &Case) -> Result<Result<Self, String>, EvalError> {
        let mut judge = Self { schema, references: Vec::new(), rule: suite.scoring_rule, options: case.match_options };
        let mut problem = None;
        for sql in &case.references {
            match judge.run_query(sql, MAX_REFERENCE_ROWS).await? {
                Ok(result) if result.get_max_accepted_rows() == MAX_REFERENCE_ROWS => {
                    problem = Some("it gives too many rows to compare".into())
                }
                Ok(result) => judge.references.push(result),
                Err(error) => problem = Some(error),
            }
        }
        Ok(problem.filter(|_| judge.references.is_empty()).map_or(Ok(judge), Err))
    }

    /// The inner error says why `sql` does not run.
    pub async fn is_right(&self, sql: &str) -> Result<Result<bool, String>, EvalError> {
        let max_rows = self.references.iter().map(QueryResult::get_max_accepted_rows).max().unwrap_or(0);
        let result = self.run_query(sql, max_rows + 1).await?;
        Ok(result.map(|actual| self.references.iter().any(|expected| self.accepts(expected, &actual))))
    }

    fn accepts(&self, expected: &QueryResult, actual: &QueryResult) -> bool {
        match (expected, actual) {
            (QueryResult::Table(expected), QueryResult::Table(actual)) => expected.accepts(actual, self.options),
            (QueryResult::Hashed { rows: expected, is_ordered }, QueryResult::Hashed { rows: actual, .. }) => {
                (self.rule == ScoringRule::ExtraColumns || actual.width() == expected.width())
                    && actual.contain(expected, *is_ordered)
            }
            _ => false,
        }
    }

    async fn run_query(&self, sql: &str, row_limit: usize) -> Result<Result<QueryResult, String>, EvalError> {
        let sql = match self.schema.guard().with_double_quoted_strings().check(sql) {
            Ok(sql) => sql,
            Err(refusal) => return Ok(Err(refusal.to_string())),
        };
        let connector = &self.schema.connector;
        let result = if self.rule == ScoringRule::Analytics {
            let mut rows = RowCollector::default();
            let outcome = connector.run(&sql, SCORING_TIMEOUT, row_limit, &mut rows).await?;
            outcome.map(|()| QueryResult::Table(ResultTable::from_rows(&rows.0)))
        } else {
            let mut rows = Rows::default();
            let outcome = connector.run(&sql, SCORING_TIMEOUT, row_limit, &mut rows).await?;
            outcome.map(|()| QueryResult::Hashed { rows, is_ordered: sql.is_ordered() })
        };
        Ok(result.map_err(|failure| failure.to_string()))
    }
}
