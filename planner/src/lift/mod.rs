//! The lifting of SQL to a [`QueryPlan`]: exactly, or not at all.
//!
//! Lowering the plan gives the query's rows, except that:
//! - columns may be reordered, and without a limit NULL may sort to the other end;
//! - a time grain or a date part is spelled as the plan's label, such as `2026-03` for `2026-03-01`;
//! - a division by zero gives NULL.
//!
//! It relies on declared foreign keys holding, on times being whole seconds, and on a column whose sample has no NULL
//! having none.
//!
//! A SELECT becomes a `Block`, whose column references name a source in its join tree (`sources`). `grouping` builds
//! the plan's dimensions, and `rooting` chooses each aggregate's table and turns the sources into paths from it.

mod aggregate;
mod block;
mod condition;
mod derived;
mod expr;
mod grouping;
mod idioms;
mod joins;
mod periods;
mod ranking;
mod references;
mod rooting;
mod sources;
mod term;
mod time;

use std::cell::RefCell;

use rowcall_schema::SchemaContext;
use rowcall_sql::resolve::Resolution;
use rowcall_sql::{Dialect, ResolvedQuery, TableId};
use rustc_hash::FxHashMap;

use crate::plan::paths::PathTree;
use crate::plan::{Condition, Expr, QueryPlan};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LiftError {
    #[error("no plan is exactly equivalent to a query with {0}")]
    Unsupported(&'static str),
    /// Holds the plan in which each aggregate reads its own table's rows once.
    #[error("a one-to-many join repeats the rows that an aggregate reads")]
    FanOut(Box<QueryPlan>),
}

type Result<T, E = LiftError> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq)]
pub struct LiftedQuery {
    pub plan: QueryPlan,
    /// For each result column of the query, its index in [`QueryPlan::outputs`].
    pub output_indexes: Vec<usize>,
}

pub fn lift_query(schema: &SchemaContext, query: &ResolvedQuery) -> Result<QueryPlan> {
    lift_with_column_order(schema, query).map(|lifted| lifted.plan)
}

pub fn lift_with_column_order(schema: &SchemaContext, query: &ResolvedQuery) -> Result<LiftedQuery> {
    ensure(query.names.problems.is_empty(), "a name that does not resolve")?;
    let lifter = Lifter { schema, dialect: schema.dialect(), names: &query.names, path_trees: RefCell::default() };
    lifter.build_plan(lifter.lift_block(&query.query, &[])?)
}

/// Whether `condition` only tests that a joined row exists, as an inner join does.
pub fn is_join_filter(schema: &SchemaContext, table: TableId, condition: &Condition) -> bool {
    let Condition::Not(inner) = condition else { return false };
    let Condition::IsNull(Expr::Column(reference)) = &**inner else { return false };
    (reference.column.table != table || !reference.via.is_empty()) && schema.joins.takes_part(reference.column)
}

struct Lifter<'a> {
    schema: &'a SchemaContext,
    dialect: &'static Dialect,
    names: &'a Resolution,
    path_trees: RefCell<FxHashMap<TableId, PathTree<'a>>>,
}

fn ensure(is_supported: bool, construct: &'static str) -> Result<()> {
    if is_supported { Ok(()) } else { reject(construct) }
}

fn reject<T>(construct: &'static str) -> Result<T> {
    Err(LiftError::Unsupported(construct))
}
