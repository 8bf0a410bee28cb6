//! The lowering of a [`QueryPlan`] to SQL in the schema's dialect.
//!
//! Each fact is joined (`scope`) and aggregated (`facts`, `aggregate`) at its own grain, and the facts are then
//! combined on the dimensions (`combine`). Windows (`windows`), the order and the limit (`output`) come last.

mod aggregate;
mod combine;
pub(crate) mod condition;
mod expr;
mod facts;
mod names;
mod output;
pub(crate) mod references;
mod relation;
mod scope;
mod select;
pub(crate) mod source;
mod time;
pub(crate) mod value;
pub(crate) mod windows;

use std::cell::RefCell;

use rowcall_schema::SchemaContext;
use rowcall_sql::{Dialect, TableId};
use rustc_hash::FxHashMap;
use sqlparser::ast::{Expr as Sql, Query};

use crate::plan::paths::{PathTree, Step};
use crate::plan::{ColumnRef, QueryPlan};
use select::Select;
use value::Value;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LowerError {
    #[error("no join path leads from table {table} to column {column}")]
    NoPath { table: String, column: String },
    #[error("the plan uses the event time of table {0}, but names no time column for it")]
    MissingTimeColumn(String),
    #[error("{0} is used as a time, but holds no dates in a known format")]
    NotATime(String),
    #[error("the plan is invalid: {0}")]
    InvalidPlan(&'static str),
}

type Result<T, E = LowerError> = std::result::Result<T, E>;

pub fn lower_plan(schema: &SchemaContext, plan: &QueryPlan) -> Result<Query> {
    let lowerer =
        Lowerer { schema, dialect: schema.dialect(), path_trees: RefCell::default(), ctes: RefCell::default() };
    let query = lowerer.lower_query(plan)?;
    Ok(select::prepend_ctes(lowerer.dialect, query, lowerer.ctes.take()))
}

struct Lowerer<'a> {
    schema: &'a SchemaContext,
    dialect: &'static Dialect,
    path_trees: RefCell<FxHashMap<TableId, PathTree<'a>>>,
    /// Nested plans are uncorrelated, so their CTEs also go to the outermost query.
    ctes: RefCell<Vec<(String, Query)>>,
}

impl<'a> Lowerer<'a> {
    fn find_path(&self, table: TableId, reference: &ColumnRef) -> Result<Vec<Step<'a>>> {
        if reference.column.table == table && reference.via.is_empty() {
            return Ok(Vec::new());
        }
        let mut trees = self.path_trees.borrow_mut();
        let tree = trees.entry(table).or_insert_with(|| PathTree::new(self.schema, table));
        tree.resolve(reference).map(|path| path.steps.clone()).ok_or_else(|| LowerError::NoPath {
            table: self.schema.catalog[table].full_name(),
            column: self.schema.catalog.path_of(reference.column),
        })
    }

    /// Returns the CTE's name, which hides no table.
    fn add_cte(&self, name: &str, query: Query) -> String {
        let (catalog, mut ctes) = (&self.schema.catalog, self.ctes.borrow_mut());
        if let Some((name, _)) = ctes.iter().find(|(_, existing)| *existing == query) {
            return name.clone();
        }
        let name = names::make_unique(name, |candidate| {
            let tables = catalog.tables.iter().chain(&catalog.hidden_tables).map(|table| &table.name);
            tables.chain(ctes.iter().map(|(name, _)| name)).any(|name| name.eq_ignore_ascii_case(candidate))
        });
        ctes.push((name.clone(), query));
        name
    }

    /// Makes `select` a CTE with `values` as its columns, and returns a SELECT from it with those columns.
    fn materialize(&self, name: &str, select: Select, values: Vec<Value>) -> (Select, Vec<Value>) {
        let (items, indexes) = names::name_distinct_values(&values);
        let column_names: Vec<_> = items.iter().map(|(_, name)| name.clone()).collect();
        let name = self.add_cte(name, select.into_query(self.dialect, items));
        let read = |(value, index): (Value, usize)| Value {
            sql: self.qualify(&name, &column_names[index]),
            is_group_expression: false,
            ..value
        };
        let values = values.into_iter().zip(indexes).map(read).collect();
        (Select::from_cte(self.dialect, &name, column_names), values)
    }

    fn qualify(&self, table_name: &str, column_name: &str) -> Sql {
        Sql::CompoundIdentifier(vec![self.dialect.ident(table_name), self.dialect.ident(column_name)])
    }
}
