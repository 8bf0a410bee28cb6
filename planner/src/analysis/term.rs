//! What a phrase of a question can mean, in the closed vocabulary or in the database.

use rowcall_schema::Unit;
use rowcall_sql::{ColumnId, TableId};

use super::cue::{Cue, Link};
use super::periods::PeriodMention;
use crate::plan::{Condition, Expr};

/// One meaning of the tokens from some position on.
#[derive(Debug, Clone)]
pub(crate) struct Edge {
    pub length: usize,
    pub term: Term,
    /// How unlikely this meaning is, roughly as a negative log-probability.
    pub cost: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Term {
    Filler,
    Unexplained,
    Link(Link),
    Cue(Cue),
    Number {
        value: f64,
        is_money: bool,
    },
    Ordinal(u8),
    Unit(&'static Unit),
    Period(PeriodMention),
    /// A table's rows. `role` is the reference by which they are named, as in "origin" or "manager".
    Entity {
        table: TableId,
        role: Option<ColumnId>,
    },
    /// The rows that refer to another of their table by this column.
    Children(ColumnId),
    /// The current rows of a table of people.
    Headcount(TableId),
    Attribute(ColumnId),
    Predicate(Predicate),
    Quantity(Quantity),
}

/// A condition on the rows of `table`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Predicate {
    pub table: TableId,
    pub condition: Condition,
    /// The one column that it is about.
    pub column: Option<ColumnId>,
    pub kind: PredicateKind,
    pub label: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum PredicateKind {
    Value,
    Flag,
    /// That the time in `column` has come: "shipped".
    Event,
    Other,
}

/// A number that each row of `table` has.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Quantity {
    pub table: TableId,
    pub expr: Expr,
    pub label: String,
    pub unit: Option<&'static Unit>,
    pub is_money: bool,
    pub is_additive: bool,
    /// Named as something that accumulates, like revenue, and not as a property of one row, like an order's value.
    pub is_flow: bool,
    /// What it is a percentage of, where the question asks for one.
    pub base: Option<Expr>,
    /// The rows that it is meant of, where the question does not test that column itself.
    pub implied_filter: Option<Condition>,
}

impl Term {
    pub fn get_table(&self) -> Option<TableId> {
        match self {
            Self::Entity { role: Some(column), .. } | Self::Attribute(column) | Self::Children(column) => {
                Some(column.table)
            }
            Self::Entity { table, .. }
            | Self::Headcount(table)
            | Self::Predicate(Predicate { table, .. })
            | Self::Quantity(Quantity { table, .. }) => Some(*table),
            _ => None,
        }
    }

    /// The stored columns that it reads.
    pub fn list_columns(&self) -> Vec<ColumnId> {
        let mut columns = Vec::new();
        let mut add = |expr: &Expr| {
            if let Expr::Column(reference) = expr {
                columns.push(reference.column);
            }
        };
        match self {
            Self::Entity { role: Some(column), .. } | Self::Attribute(column) | Self::Children(column) => {
                return vec![*column];
            }
            Self::Predicate(Predicate { column: Some(column), .. }) => return vec![*column],
            Self::Predicate(predicate) => predicate.condition.visit(&mut add),
            Self::Quantity(quantity) => quantity.expr.visit(&mut add),
            _ => {}
        }
        columns
    }
}

impl From<ColumnId> for Expr {
    fn from(column: ColumnId) -> Self {
        Self::Column(column.into())
    }
}
