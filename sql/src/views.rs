//! What a view's definition says about the tables beneath it.

use std::ops::ControlFlow;

use sqlparser::ast::{BinaryOperator, Expr, visit_expressions};

use crate::resolve::resolve;
use crate::{Catalog, ColumnId, Dialect, TableId, syntax};

pub struct ViewFacts {
    /// For each of its columns, the column that it passes on unchanged.
    pub origins: Vec<Option<ColumnId>>,
    /// The columns that it compares for equality.
    pub equalities: Vec<(ColumnId, ColumnId)>,
}

impl Catalog {
    /// `None` for a table, and for a definition that does not parse.
    pub fn view_facts(&self, dialect: &Dialect, view: TableId) -> Option<ViewFacts> {
        let query = syntax::parse_view(dialect, self[view].view_definition.as_ref()?)?;
        let names = resolve(self, dialect, &query);
        let mut equalities = Vec::new();
        let _: ControlFlow<()> = visit_expressions(&query, |expr| {
            if let Expr::BinaryOp { left, op: BinaryOperator::Eq, right } = expr {
                let origin = |side| names.column(without_casts(side))?.origin();
                equalities.extend(origin(left).zip(origin(right)));
            }
            ControlFlow::Continue(())
        });
        let outputs = names.outputs.iter().find(|outputs| outputs.len() == self[view].columns.len());
        Some(ViewFacts { origins: outputs.into_iter().flatten().map(|output| output.origin).collect(), equalities })
    }
}

/// PostgreSQL writes its implicit casts into the definitions that it gives back.
fn without_casts(expr: &Expr) -> &Expr {
    match expr {
        Expr::Cast { expr, .. } | Expr::Nested(expr) => without_casts(expr),
        other => other,
    }
}
