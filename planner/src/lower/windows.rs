//! The lowering of totals, running totals and moving averages.

use rowcall_sql::Dialect;
use sqlparser::ast::{Expr as Sql, WindowType};

use super::expr::Environment;
use super::references::{Node, extend_unique};
use super::relation::list_dimension_exprs;
use super::value::{Kind, Value};
use super::{LowerError, Result};
use crate::plan::{Expr, QueryPlan, SortKey, Window};

impl Environment<'_, '_> {
    pub fn lower_window(self, inner: &Expr, window: &Window) -> Result<Value> {
        let plan = self
            .plan
            .ok_or(LowerError::InvalidPlan("a window is used in a dimension, a row filter or an aggregate"))?;
        let (dialect, argument) = (self.lowerer.dialect, self.lower_number(inner)?);
        let (partition, order) = match (window, find_time_axis(plan)) {
            (Window::Total(indexes), _) => (indexes.clone(), Vec::new()),
            (_, Some((axis_index, expr))) => {
                let others = (0..plan.dimensions.len()).filter(|index| *index != axis_index);
                (others.collect(), vec![SortKey { expr: expr.clone(), is_descending: false }])
            }
            (_, None) => (Vec::new(), plan.order.iter().filter(|key| !has_window(&key.expr)).cloned().collect()),
        };
        let partition =
            list_partition_exprs(plan, &partition)?.iter().map(|key| self.lower(key)).collect::<Result<Vec<_>>>()?;
        let lower_key = |key: &SortKey| Ok((self.lower(&key.expr)?.into_sortable(dialect), key.is_descending));
        let order = order.iter().map(lower_key).collect::<Result<Vec<_>>>()?;
        let (template, may_be_integer) = match window {
            Window::Total(_) => ("SUM($1) OVER ()".into(), argument.kind.may_be_integer()),
            Window::RunningTotal => ("SUM($1) OVER (ROWS UNBOUNDED PRECEDING)".into(), argument.kind.may_be_integer()),
            Window::MovingAverage(count) => {
                (format!("AVG($1) OVER (ROWS {} PRECEDING)", count.saturating_sub(1)), false)
            }
        };
        let sql = create_window(dialect, &template, &[&argument.sql], &partition, &order);
        Ok(argument.derive(sql, Kind::Number { may_be_integer, may_be_float: argument.kind.may_be_float() }))
    }
}

/// Fills `template`, a window function call, and adds its PARTITION BY and ORDER BY.
pub fn create_window(
    dialect: &Dialect,
    template: &str,
    arguments: &[&Sql],
    partition: &[Value],
    order: &[(Value, bool)],
) -> Sql {
    let mut sql = dialect.fill_template(template, arguments);
    if let Sql::Function(call) = &mut sql
        && let Some(WindowType::WindowSpec(window)) = &mut call.over
    {
        extend_unique(&mut window.partition_by, partition.iter().map(|key| key.clone().nest(dialect).sql));
        for (key, is_descending) in order {
            let sql = key.clone().nest(dialect).sql;
            window.order_by.extend(dialect.order_nulls_last(
                sql.clone(),
                key.is_nullable.then_some(&sql),
                *is_descending,
            ));
        }
    }
    sql
}

/// The last time grain, and the index of its dimension.
pub fn find_time_axis(plan: &QueryPlan) -> Option<(usize, &Expr)> {
    plan.dimensions.iter().enumerate().rev().find_map(|(index, dimension)| {
        Some((index, list_dimension_exprs(dimension).into_iter().find(|expr| matches!(expr, Expr::Truncate(..)))?))
    })
}

pub fn list_partition_exprs(plan: &QueryPlan, dimension_indexes: &[usize]) -> Result<Vec<Expr>> {
    let mut exprs = Vec::new();
    for index in dimension_indexes {
        let dimension =
            plan.dimensions.get(*index).ok_or(LowerError::InvalidPlan("a dimension index is out of range"))?;
        exprs.extend(list_dimension_exprs(dimension).into_iter().cloned());
    }
    Ok(exprs)
}

pub fn has_window(expr: &Expr) -> bool {
    count_window_depth(Node::Expr(expr), &[]) > 0
}

/// How deeply windows are nested in `node`, apart from those that `bindings` have computed.
pub fn count_window_depth(node: Node, bindings: &[(Expr, Value)]) -> usize {
    if matches!(node, Node::Expr(expr) if bindings.iter().any(|(bound, _)| bound == expr)) {
        return 0;
    }
    let inner_depth = node.list_children().into_iter().map(|child| count_window_depth(child, bindings)).max();
    inner_depth.unwrap_or(0) + usize::from(matches!(node, Node::Expr(Expr::Window(..))))
}
