//! A plan's result columns, DISTINCT, order and limit.

use rowcall_sql::dialect::create_number;
use sqlparser::ast::{Expr as Sql, Query};

use super::references::Node;
use super::relation::{list_dimension_exprs, list_group_keys};
use super::select::{Select, get_column_name};
use super::value::{Kind, Value};
use super::windows::{create_window, find_time_axis, has_window, list_partition_exprs};
use super::{LowerError, Lowerer, Result, names};
use crate::plan::{Aggregate, Aggregation, Expr, Limit, QueryPlan, SortKey, Window};

/// A SELECT whose own `order` is set, with its result columns and the keys within which its limit applies.
struct Projection {
    select: Select,
    outputs: Vec<Value>,
    partition: Vec<Value>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_query(&'a self, plan: &QueryPlan) -> Result<Query> {
        let Projection { select, outputs, .. } = self.project(plan)?;
        let mut items = Vec::new();
        for (value, name) in outputs.into_iter().zip(names::name_outputs(&self.schema.catalog, plan)) {
            names::push_named(&mut items, value.sql, &name);
        }
        Ok(select.into_query(self.dialect, items))
    }

    /// The query of a plan's one value, and that value's type.
    pub(super) fn lower_subquery(&'a self, plan: &QueryPlan) -> Result<(Query, Value)> {
        let (select, value) = self.project_one(plan)?;
        Ok((select.into_query(self.dialect, vec![(value.sql.clone(), String::new())]), value))
    }

    /// The two sides of `value IN (plan)`.
    pub(super) fn lower_membership(&'a self, value: Value, plan: &QueryPlan) -> Result<(Sql, Query)> {
        let (mut select, mut member) = self.project_one(plan)?;
        // MySQL takes no LIMIT directly inside IN.
        if select.limit.is_some() {
            let (outer, mut columns) = self.materialize("top_rows", select, vec![member]);
            (select, member) = (outer, columns.remove(0));
        }
        let (value, member) = self.unify_keys(value, member.nest(self.dialect));
        let select = Select { order: Vec::new(), is_distinct: false, ..select };
        Ok((value, select.into_query(self.dialect, vec![(member, String::new())])))
    }

    fn project_one(&'a self, plan: &QueryPlan) -> Result<(Select, Value)> {
        let Projection { select, outputs, .. } = self.project(plan)?;
        let [value] = outputs.try_into().map_err(|_| LowerError::InvalidPlan("a nested plan has several outputs"))?;
        Ok((select, value))
    }

    fn project(&'a self, plan: &QueryPlan) -> Result<Projection> {
        let plan = &self.normalize(plan)?;
        let output_count = plan.outputs().count();
        if output_count == 0 {
            return Err(LowerError::InvalidPlan("it has no output"));
        }
        let partition_indexes = plan.limit.as_ref().map_or(&[][..], |limit| &limit.partition);
        let exprs = plan.outputs().map(|output| &output.expr).chain(plan.order.iter().map(|key| &key.expr));
        let exprs: Vec<_> = exprs.cloned().chain(list_partition_exprs(plan, partition_indexes)?).collect();
        let (mut select, mut outputs) = self.lower_values(plan, &exprs, false)?;
        let partition = outputs.split_off(output_count + plan.order.len());
        let keys = outputs.split_off(output_count).into_iter().map(|key| key.into_sortable(self.dialect));
        select.order = keys.zip(plan.order.iter().map(|key| key.is_descending)).collect();

        let mut projection = Projection { select, outputs, partition };
        let has_windows = exprs.iter().any(has_window);
        if plan.is_distinct && !plan.is_grouped() {
            projection = self.remove_duplicates(projection, has_windows);
        }
        match &plan.limit {
            Some(limit) if !projection.partition.is_empty() => {
                projection = self.limit_groups(projection, limit, has_windows)
            }
            Some(limit) => projection.select.limit = Some((limit.count, limit.offset)),
            None => {}
        }
        Ok(projection)
    }

    /// Binds a listing's event time, and gives every sort key one value for each result row.
    fn normalize(&self, plan: &QueryPlan) -> Result<QueryPlan> {
        let mut plan = plan.clone();
        let first = plan.list_aggregates().first().map(|first| (first.table, first.time.clone()));
        if let Some((table, time)) = first {
            let keys = list_group_keys(&plan, &[]);
            for key in &mut plan.order {
                let is_per_group =
                    Node::Expr(&key.expr).list_free_columns(&keys).iter().all(|one| self.is_determined(one, &keys));
                if !is_per_group && !key.expr.has_aggregate() && !has_window(&key.expr) {
                    let function = if key.is_descending { Aggregation::Maximum } else { Aggregation::Minimum };
                    key.expr =
                        Aggregate { time: time.clone(), ..Aggregate::new(function, table, Some(key.expr.clone())) }
                            .into();
                }
            }
        } else {
            let (table, time, mut outcome) = (plan.table, plan.time.clone(), Ok(()));
            plan.visit_mut(&mut |expr| {
                if *expr == Expr::EventTime {
                    outcome = self.bind_event_time(table, time.as_ref(), std::slice::from_mut(expr), &mut []);
                }
            });
            outcome?;
        }
        // Ties must fall the same way in a running total as in the result.
        let is_running = |expr: &Expr| matches!(expr, Expr::Window(_, Window::RunningTotal | Window::MovingAverage(_)));
        if find_time_axis(&plan).is_none() && plan.outputs().any(|output| output.expr.contains(is_running)) {
            let tie_breakers = plan.dimensions.iter().flat_map(list_dimension_exprs).cloned();
            plan.order.extend(tie_breakers.map(|expr| SortKey { expr, is_descending: false }).collect::<Vec<_>>());
        }
        let mut seen = Vec::new();
        plan.order.retain(|key| {
            let is_constant = matches!(key.expr, Expr::Number(_) | Expr::Text(_) | Expr::Boolean(_) | Expr::Time(_));
            let is_effective = !is_constant && !seen.contains(&key.expr);
            seen.push(key.expr.clone());
            is_effective
        });
        Ok(plan)
    }

    /// DISTINCT, or GROUP BY where a sort key is not a result column. A row then sorts by the first of its duplicates.
    fn remove_duplicates(&self, mut projection: Projection, has_windows: bool) -> Projection {
        let is_output = |projection: &Projection, key: &Value| {
            projection.outputs.iter().any(|output| output.sql == key.sql)
                && (self.dialect.can_nest_group_expressions() || get_column_name(&key.sql).is_some())
        };
        if projection.partition.is_empty() && projection.select.order.iter().all(|(key, _)| is_output(&projection, key))
        {
            projection.select.is_distinct = true;
            return projection;
        }
        if has_windows
            || projection.outputs.iter().chain(&projection.partition).any(|key| get_column_name(&key.sql).is_none())
        {
            (projection, _) = self.materialize_projection("listed", projection, Vec::new());
        }
        let mut order = std::mem::take(&mut projection.select.order);
        for (key, is_descending) in order.iter_mut().filter(|(key, _)| !is_output(&projection, key)) {
            let value = if key.kind == Kind::Boolean { key.clone().into_number(self.dialect) } else { key.clone() };
            key.sql = self.dialect.fill_template(if *is_descending { "MAX($1)" } else { "MIN($1)" }, &[&value.sql]);
        }
        projection.select.order = order;
        projection.select.group(projection.outputs.iter().chain(&projection.partition).map(|key| key.sql.clone()));
        projection
    }

    fn limit_groups(&self, mut projection: Projection, limit: &Limit, has_windows: bool) -> Projection {
        if has_windows || projection.select.is_aggregate && !self.dialect.can_window_groups() {
            (projection, _) = self.materialize_projection("unranked", projection, Vec::new());
        }
        let partition = std::mem::take(&mut projection.partition);
        let rank = create_window(self.dialect, "ROW_NUMBER() OVER ()", &[], &partition, &projection.select.order);
        let rank = Value::new(rank, Kind::INTEGER, false).with_name("group_rank");
        let (mut projection, ranks) = self.materialize_projection("ranked", projection, vec![rank]);
        let compare = |template, bound| self.dialect.fill_template(template, &[&ranks[0].sql, &create_number(bound)]);
        projection.select.filters.extend((limit.offset > 0).then(|| compare("$1 > $2", limit.offset)));
        projection.select.filters.push(compare("$1 <= $2", limit.offset.saturating_add(limit.count)));
        projection
    }

    /// Moves `projection` into a CTE, and also returns that CTE's columns for `extras`.
    fn materialize_projection(
        &self,
        name: &str,
        projection: Projection,
        extras: Vec<Value>,
    ) -> (Projection, Vec<Value>) {
        let Projection { mut select, outputs, partition } = projection;
        let (keys, directions): (Vec<_>, Vec<_>) = std::mem::take(&mut select.order).into_iter().unzip();
        let counts = [outputs.len(), partition.len(), keys.len(), extras.len()];
        let (mut select, values) = self.materialize(name, select, [outputs, partition, keys, extras].concat());
        let mut values = values.into_iter();
        let [outputs, partition, keys, extras] = counts.map(|count| values.by_ref().take(count).collect::<Vec<_>>());
        select.order = keys.into_iter().zip(directions).collect();
        (Projection { select, outputs, partition }, extras)
    }
}
