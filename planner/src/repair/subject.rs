use std::collections::HashSet;

use rowcall_schema::{SchemaContext, words};
use rowcall_sql::resolve::{Binding, ColumnUse, Resolution, ScopeId, Source};
use rowcall_sql::translate::find_unit_keyword;
use rowcall_sql::{Catalog, ColumnId, Dialect, Refusal, ResolvedQuery, TableId, syntax, walk};
use sqlparser::ast::BinaryOperator::{Divide, GtEq, Lt, Minus, Multiply, Plus};
use sqlparser::ast::{Expr, Query, Select};

use super::{Presence, ProbeCache, Repairer};
use crate::linking::ValueMatch;

/// A query under examination, with its names resolved and the question that it should answer.
pub struct Subject<'a> {
    pub(super) repairer: Repairer<'a>,
    pub schema: &'a SchemaContext,
    pub query: Query,
    pub names: Resolution,
    pub named: &'a [ColumnId],
    values: &'a [ValueMatch],
    pub excluded_tables: &'a HashSet<TableId>,
    probes: &'a ProbeCache,
    folded_question: String,
    question_terms: &'a HashSet<String>,
}

impl<'a> Subject<'a> {
    pub fn parse(repairer: &Repairer<'a>, sql: &str, probes: &'a ProbeCache) -> Result<Self, Refusal> {
        let Repairer { schema, said, question_terms, excluded_tables, named, values, .. } = *repairer;
        let ResolvedQuery { mut query, mut names } = ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql)?;
        walk::each_expr(&mut query, &mut |expr, _| {
            if let Some(keyword) = find_unit_keyword(expr) {
                names.columns.retain(|column| column.name.span != keyword.span);
            }
        });
        let folded_question = format!(" {}", words::fold(said));
        Ok(Self {
            repairer: *repairer,
            schema,
            query,
            names,
            named,
            values,
            excluded_tables,
            probes,
            folded_question,
            question_terms,
        })
    }

    pub fn catalog(&self) -> &'a Catalog {
        &self.schema.catalog
    }

    pub fn dialect(&self) -> &'static Dialect {
        self.schema.dialect()
    }

    /// What the database said, if it has been asked.
    pub(super) fn presence(&self, column: ColumnId, text: &str) -> Option<&Presence> {
        self.probes.texts.get(&(column, text.to_owned()))
    }

    /// A query for the rows of a column's table that meet a condition on the column.
    pub fn rows_where(&self, column: ColumnId, condition: impl Fn(String) -> String) -> String {
        let (table, name) = (
            self.dialect().table_sql(&self.catalog()[column.table]),
            self.dialect().ident(&self.catalog()[column].name),
        );
        format!("SELECT 1 FROM {table} WHERE {}", condition(name.to_string()))
    }

    /// For a repair that needs a query to give rows, or none: whether the database was asked and did not confirm it.
    pub fn is_ruled_out(&self, query: &str, needs_rows: bool) -> bool {
        self.probes.queries.get(query).is_some_and(|has_rows| *has_rows != Some(needs_rows))
    }

    pub(super) fn is_probed(&self, query: &str) -> bool {
        self.probes.queries.contains_key(query)
    }

    pub fn resolves(&self) -> bool {
        self.names.problems.is_empty() && self.names.columns.iter().all(|column| column.binding != Binding::Unknown)
    }

    /// Whether the query has a CTE, a computed value or a date range. Passes that guess from names alone leave it be.
    pub(super) fn is_analytical(&self) -> bool {
        let mut is_found = self.query.with.is_some();
        walk::each_expr(&mut self.query.clone(), &mut |expr, _| {
            is_found |= match &*expr {
                Expr::BinaryOp { op: Plus | Minus | Multiply | Divide, .. } | Expr::Case { .. } => true,
                Expr::BinaryOp { left, op: GtEq | Lt, .. } | Expr::Between { expr: left, .. } => {
                    self.origin(left).is_some_and(|column| self.schema.get_time_storage(column).is_some())
                }
                Expr::Function(call) => call.over.is_some(),
                _ => false,
            };
        });
        is_found
    }

    pub fn origin(&self, expr: &Expr) -> Option<ColumnId> {
        self.names.column(expr)?.origin()
    }

    /// Whether the question has a word or phrase that begins with `text`.
    pub fn question_contains(&self, text: &str) -> bool {
        self.folded_question.contains(&format!(" {}", words::fold(text)))
    }

    pub fn folded_question(&self) -> &str {
        &self.folded_question
    }

    pub fn has_question_term(&self, term: &str) -> bool {
        self.question_terms.contains(term)
    }

    /// The share of a name's words that the question uses.
    pub fn mention(&self, name: &str) -> f64 {
        let terms = words::terms(name);
        terms.iter().filter(|term| self.has_question_term(term)).count() as f64 / terms.len().max(1) as f64
    }

    pub fn mentions_table(&self, table: TableId) -> bool {
        let table = &self.catalog()[table];
        self.mention(&table.name) > 0.5 || table.comment.as_ref().is_some_and(|comment| self.mention(comment) > 0.4)
    }

    pub fn is_key(&self, column: ColumnId) -> bool {
        self.catalog()[column].in_primary_key || self.schema.joins.takes_part(column)
    }

    /// Every string in the query, folded.
    pub fn texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        walk::each_expr(&mut self.query.clone(), &mut |expr, _| {
            texts.extend(self.dialect().text_of(expr).map(|text| words::fold(&text)))
        });
        texts
    }

    /// The question's values that the query lacks, each with the places where it is stored.
    pub fn missing_values(&self) -> impl Iterator<Item = &'a [ValueMatch]> + use<'a> {
        let texts = self.texts();
        self.values.chunk_by(|a, b| a.span == b.span).filter(move |places| {
            let mut spellings =
                places.iter().flat_map(|found| [words::fold(&found.hit.value), words::fold(&found.span)]);
            !spellings
                .any(|value| texts.iter().any(|text| text.contains(&value) || text.len() > 2 && value.contains(text)))
        })
    }

    pub fn expression(&self, sql: &str) -> Option<Expr> {
        syntax::parse_expression(self.schema.dialect(), sql)
    }

    /// `qualifier.name`, each quoted if it needs to be.
    pub fn qualified(&self, qualifier: &str, name: &str) -> Expr {
        Expr::CompoundIdentifier([qualifier, name].map(|part| self.schema.dialect().ident(part)).into())
    }

    /// A source's column, spelt as the source has it.
    pub fn of_source(&self, source: &Source, name: &str) -> Expr {
        let mut outputs = source.columns.iter().flatten();
        self.qualified(
            &source.name,
            outputs.find(|own| own.name.eq_ignore_ascii_case(name)).map_or(name, |own| &own.name),
        )
    }

    /// A copy of the query, with the first expression for which `change` returns something changed.
    pub fn edit_expr<T>(&self, mut change: impl FnMut(&mut Expr) -> Option<T>) -> Option<(Query, T)> {
        let (mut query, mut outcome) = (self.query.clone(), None);
        walk::each_expr(&mut query, &mut |expr, _| outcome = outcome.take().or_else(|| change(expr)));
        Some((query, outcome?))
    }

    /// Likewise for a SELECT. `change` works on a copy, so it may give up half way.
    pub fn edit_select<T>(&self, mut change: impl FnMut(&mut Select, ScopeId) -> Option<T>) -> Option<(Query, T)> {
        let (mut query, mut outcome) = (self.query.clone(), None);
        walk::each_select(&mut query, &mut |select| {
            if let (None, Some(scope)) = (&outcome, self.names.scope_of(select)) {
                let mut changed = select.clone();
                outcome = change(&mut changed, scope).inspect(|_| *select = changed);
            }
        });
        Some((query, outcome?))
    }

    /// A copy with `replacement` for `column`. A name that does not resolve is replaced throughout its SELECT.
    pub fn replace_column(&self, column: &ColumnUse, replacement: &Expr) -> Query {
        let mut query = self.query.clone();
        walk::each_expr(&mut query, &mut |expr, _| {
            let is_twin = |other: &ColumnUse| {
                (other.scope, &other.binding, &other.qualifier) == (column.scope, &column.binding, &column.qualifier)
                    && other.name.value.eq_ignore_ascii_case(&column.name.value)
                    && (column.origin().is_none() || other.name.span == column.name.span)
            };
            if self.names.column(expr).is_some_and(is_twin) {
                *expr = replacement.clone();
            }
        });
        query
    }
}
