//! The rows or groups of a plan, before its order and limit.

use super::expr::Environment;
use super::references::{Node, extend_unique, list_conjuncts, list_references};
use super::scope::Scope;
use super::select::Select;
use super::value::Value;
use super::windows::count_window_depth;
use super::{Lowerer, Result, names};
use crate::plan::{Condition, Dimension, Expr, QueryPlan};

/// A SELECT, and what expressions over its rows can read.
pub struct Relation<'a> {
    pub select: Select,
    pub scope: Option<Scope<'a>>,
    pub bindings: Vec<(Expr, Value)>,
}

impl<'a> Relation<'a> {
    fn create_environment<'e>(&'e self, lowerer: &'a Lowerer<'a>, plan: &'e QueryPlan) -> Environment<'a, 'e> {
        Environment {
            scope: self.scope.as_ref(),
            bindings: &self.bindings,
            plan: Some(plan),
            ..Environment::new(lowerer)
        }
    }

    fn filter(&mut self, lowerer: &'a Lowerer<'a>, plan: &QueryPlan, conditions: &[&Condition]) -> Result<()> {
        for condition in conditions {
            let sql = self.create_environment(lowerer, plan).lower_condition(condition)?;
            if self.select.is_aggregate { self.select.having.push(sql) } else { self.select.filters.push(sql) }
        }
        Ok(())
    }
}

impl<'a> Lowerer<'a> {
    /// The SELECT of `plan`'s rows or groups, and the value of each of `exprs` in it.
    pub(super) fn lower_values(
        &'a self,
        plan: &QueryPlan,
        exprs: &[Expr],
        is_in_rollup: bool,
    ) -> Result<(Select, Vec<Value>)> {
        let conjuncts = list_conjuncts(&plan.having).into_iter();
        let (after_windows, before_windows): (Vec<_>, Vec<_>) =
            conjuncts.partition(|&condition| count_window_depth(Node::Condition(condition), &[]) > 0);
        // Windows read the dimensions and the order.
        let dimension_exprs = plan.dimensions.iter().flat_map(list_dimension_exprs);
        let read = exprs.iter().chain(dimension_exprs).chain(plan.order.iter().map(|key| &key.expr));
        let mut nodes: Vec<_> = read.map(Node::Expr).collect();
        let all_nodes: Vec<_> = nodes.iter().copied().chain(plan.having.iter().map(Node::Condition)).collect();

        let mut relation = match plan.is_grouped() {
            true => self.lower_groups(plan, &list_group_keys(plan, &all_nodes), &all_nodes, is_in_rollup)?,
            false => self.lower_listing(plan, &all_nodes)?,
        };
        relation.filter(self, plan, &before_windows)?;
        nodes.extend(after_windows.iter().copied().map(Node::Condition));
        let has_windows = nodes.iter().any(|node| count_window_depth(*node, &[]) > 0);
        if has_windows && relation.select.is_aggregate && !self.dialect.can_window_groups() {
            relation = self.materialize_operands(plan, relation, &nodes, 0)?;
        }
        // A window can be neither inside another nor in a filter of its own SELECT.
        let max_depth = usize::from(after_windows.is_empty());
        while nodes.iter().any(|node| count_window_depth(*node, &relation.bindings) > max_depth) {
            relation = self.materialize_operands(plan, relation, &nodes, 1)?;
        }
        relation.filter(self, plan, &after_windows)?;
        let values = self.lower_items(plan, &relation, exprs)?;
        Ok((relation.select, values))
    }

    fn lower_items(&'a self, plan: &QueryPlan, relation: &Relation<'a>, exprs: &[Expr]) -> Result<Vec<Value>> {
        let environment = relation.create_environment(self, plan);
        let lower =
            |expr| Ok(environment.lower_item(expr)?.with_name(names::name_expr(&self.schema.catalog, plan, expr)));
        exprs.iter().map(lower).collect()
    }

    /// Computes in a CTE the largest parts of `nodes` whose windows are nested at most `max_depth` deep.
    fn materialize_operands(
        &'a self,
        plan: &QueryPlan,
        relation: Relation<'a>,
        nodes: &[Node],
        max_depth: usize,
    ) -> Result<Relation<'a>> {
        let mut exprs = Vec::new();
        for node in nodes {
            node.walk(&mut |node| {
                match node {
                    Node::Expr(Expr::Number(_) | Expr::Text(_) | Expr::Boolean(_) | Expr::Time(_)) => {}
                    Node::Expr(expr) if count_window_depth(node, &relation.bindings) <= max_depth => {
                        extend_unique(&mut exprs, [expr.clone()]);
                    }
                    Node::Condition(Condition::Exists(related)) => {
                        extend_unique(&mut exprs, [Expr::Column(related.outer.clone())]);
                    }
                    _ => return true,
                }
                false
            });
        }
        let values = self.lower_items(plan, &relation, &exprs)?;
        let (select, values) =
            self.materialize(if max_depth == 0 { "grouped" } else { "windowed" }, relation.select, values);
        Ok(Relation { select, scope: None, bindings: exprs.into_iter().zip(values).collect() })
    }

    /// A column through a one-to-many step gives a row for each related row. A filter never repeats a row.
    fn lower_listing(&'a self, plan: &QueryPlan, nodes: &[Node]) -> Result<Relation<'a>> {
        let references: Vec<_> = nodes.iter().flat_map(|node| node.list_references()).collect();
        let mut scope = Scope::new(self, plan.table, Vec::new(), Vec::new());
        scope.join(&references)?;
        scope.filter(&plan.filters)?;
        let has_windows = nodes.iter().any(|node| count_window_depth(*node, &[]) > 0);
        let has_duplicates = scope.repeats_rows(&references) && (has_windows || !plan.is_distinct);
        let identity = has_duplicates.then(|| scope.identify_rows(&references));
        let mut select = scope.create_select(None)?;
        if let Some(identity) = identity {
            let columns =
                references.iter().map(|reference| scope.read_column(reference.column)).collect::<Result<Vec<_>>>()?;
            select.group(identity.into_iter().chain(columns).map(|value| value.sql));
        }
        Ok(Relation { select, scope: Some(scope), bindings: Vec::new() })
    }
}

/// Its keys and outputs, without constants.
pub fn list_dimension_exprs(dimension: &Dimension) -> Vec<&Expr> {
    let mut exprs = Vec::new();
    extend_unique(&mut exprs, dimension.keys.iter().chain(dimension.outputs.iter().map(|output| &output.expr)));
    exprs.retain(|&expr| Node::Expr(expr).uses_event_time() || !list_references([expr], []).is_empty());
    exprs
}

/// The dimensions' expressions, and then any other column that `nodes` read outside an aggregate.
pub fn list_group_keys(plan: &QueryPlan, nodes: &[Node]) -> Vec<Expr> {
    let mut keys = Vec::new();
    extend_unique(&mut keys, plan.dimensions.iter().flat_map(list_dimension_exprs).cloned());
    for node in nodes {
        let columns = node.list_free_columns(&keys);
        extend_unique(&mut keys, columns);
    }
    keys
}
