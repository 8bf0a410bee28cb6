//! The analysis's lattice as seen from one root table, with what other queries suggest.

use std::borrow::Cow;

use rowcall_schema::SchemaContext;
use rowcall_sql::{ColumnId, ResolvedQuery, TableId, walk};
use sqlparser::ast;

use super::choices::Chooser;
use super::items::Item;
use crate::analysis::QuestionAnalysis;
use crate::analysis::term::{Edge, Predicate, Quantity, Term};
use crate::plan::paths::PathTree;

const USED_COLUMN_BONUS: f32 = 0.2;
const USED_TABLE_BONUS: f32 = 0.1;
/// For taking an unknown word to mean what a query has in its place.
const SUGGESTED_COST: f32 = 1.5;
const UNREACHABLE_COST: f32 = 1.2;
/// A dearer meaning than this, beside the best, is not tried.
const MAX_EXTRA_COST: f32 = 2.5;

/// What the model's queries, or a known query for the question, read. It settles what the words leave open.
#[derive(Debug, Clone, Default)]
pub struct Evidence {
    pub tables: Vec<TableId>,
    pub columns: Vec<ColumnId>,
    /// Stored values that columns are compared with.
    pub values: Vec<(ColumnId, String)>,
}

impl Evidence {
    /// Adds what `sql` reads. Names that do not resolve are passed over.
    pub fn add_query(&mut self, schema: &SchemaContext, sql: &str) {
        let Ok(ResolvedQuery { mut query, names }) = ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql)
        else {
            return;
        };
        self.tables.extend(names.tables());
        self.columns.extend(names.columns.iter().filter_map(|column| column.origin()));
        walk::each_expr(&mut query, &mut |expr, _| {
            if let ast::Expr::BinaryOp { left, op: ast::BinaryOperator::Eq, right } = expr
                && let Some((column, value)) =
                    names.column(left).and_then(|used| used.origin()).zip(schema.dialect().text_of(right))
                && schema.values().exact(&value).iter().any(|hit| hit.column == column && hit.value == value)
            {
                self.values.push((column, value));
            }
        });
        self.tables.sort_unstable();
        self.tables.dedup();
        self.columns.sort_unstable();
        self.columns.dedup();
        self.values.sort_unstable();
        self.values.dedup();
    }

    pub(super) fn get_column_bonus(&self, column: ColumnId) -> f32 {
        if self.columns.contains(&column) { USED_COLUMN_BONUS } else { 0.0 }
    }

    pub(super) fn get_table_bonus(&self, table: TableId) -> f32 {
        if self.tables.contains(&table) { USED_TABLE_BONUS } else { 0.0 }
    }

    fn get_bonus(&self, term: &Term) -> f32 {
        let columns = term.list_columns();
        match term {
            Term::Entity { table, .. } => self.get_table_bonus(*table),
            _ => columns.iter().map(|column| self.get_column_bonus(*column)).sum::<f32>() / columns.len().max(1) as f32,
        }
    }

    /// Meanings for a word that has none: whatever the queries read and no other word accounts for.
    pub(super) fn suggest_edges(&self, schema: &SchemaContext, analysis: &QuestionAnalysis) -> Vec<Edge> {
        let named: Vec<_> = analysis
            .edges
            .iter()
            .flatten()
            .filter(|edge| edge.cost < 0.6)
            .flat_map(|edge| edge.term.list_columns())
            .collect();
        let values = self.values.iter().map(|(column, value)| Term::Predicate(Predicate::for_value(*column, value)));
        let is_free = |column: &&ColumnId| {
            !named.contains(column) && !schema.joins.takes_part(**column) && !schema.catalog[**column].in_primary_key
        };
        let columns =
            self.columns.iter().filter(is_free).filter_map(|column| match Quantity::from_column(schema, *column) {
                Some(quantity) => Some(Term::Quantity(quantity)),
                None => schema.get_column_semantics(*column).as_time().is_none().then_some(Term::Attribute(*column)),
            });
        let tables = self.tables.iter().map(|table| Term::Entity { table: *table, role: None });
        values.chain(columns).chain(tables).map(|term| Edge { length: 1, term, cost: SUGGESTED_COST }).collect()
    }
}

pub(super) struct RootLattice<'a> {
    pub root: TableId,
    /// By start: each edge with its cost, and how much dearer than the best path it makes the rest.
    edges: Vec<Vec<(&'a Edge, f32)>>,
    pub best_cost: f32,
}

impl<'a> RootLattice<'a> {
    pub fn new(
        root: TableId,
        paths: &PathTree,
        analysis: &'a QuestionAnalysis,
        evidence: &Evidence,
        suggested: &'a [Edge],
    ) -> Self {
        let compute_distance = |table: TableId| match paths.list_paths(table).next() {
            None => UNREACHABLE_COST,
            Some(path) => (path.cost as f32 * 0.01).min(0.7),
        };
        let token_count = analysis.edges.len();
        let (mut rest_costs, mut edges) = (vec![0.0; token_count + 1], vec![Vec::new(); token_count]);
        for start in (0..token_count).rev() {
            let is_unknown = analysis.edges[start].iter().all(|edge| edge.cost > SUGGESTED_COST);
            let own = analysis.edges[start].iter().chain(suggested.iter().filter(|_| is_unknown));
            let to_total = |edge: &'a Edge| {
                let distance = edge.term.get_table().map_or(0.0, compute_distance);
                (edge, edge.cost + distance - evidence.get_bonus(&edge.term) + rest_costs[start + edge.length])
            };
            let totals: Vec<_> = own.map(to_total).collect();
            let best = totals.iter().map(|(_, total)| *total).fold(f32::MAX, f32::min);
            edges[start] = totals
                .into_iter()
                .map(|(edge, total)| (edge, total - best))
                .filter(|(_, extra)| *extra <= MAX_EXTRA_COST)
                .collect();
            rest_costs[start] = best;
        }
        Self { root, edges, best_cost: rest_costs[0] }
    }

    /// One path through the lattice, and the tokens that it leaves unexplained.
    pub fn choose_items(&self, chooser: &mut Chooser) -> Option<(Vec<Item<'a>>, Vec<std::ops::Range<usize>>)> {
        let (mut items, mut unexplained, mut links, mut start) = (Vec::new(), Vec::new(), Vec::new(), 0);
        while start < self.edges.len() {
            let edge = chooser.choose(self.edges[start].iter().copied())?;
            let tokens = start..start + edge.length;
            start = tokens.end;
            match &edge.term {
                Term::Filler => {}
                Term::Unexplained => unexplained.push(tokens),
                Term::Link(link) => links.push(*link),
                term => items.push(Item::new(Cow::Borrowed(term), tokens, std::mem::take(&mut links), edge.cost)),
            }
        }
        Some((items, unexplained))
    }
}
