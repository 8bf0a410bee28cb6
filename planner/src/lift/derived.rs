//! A SELECT from one subquery or CTE, merged with it or lifted as a rollup of it.

use rowcall_sql::{syntax, walk};
use sqlparser::ast::{Query, TableFactor};

use super::aggregate::create_aggregate;
use super::block::Block;
use super::expr::Environment;
use super::joins::list_factors;
use super::periods::merge_conjuncts;
use super::{LiftError, Result, ensure, reject};
use crate::lower::references::Node;
use crate::lower::windows::has_window;
use crate::plan::{Aggregate, Aggregation, Condition, Expr, Rollup};

/// The groups of a subquery, as the rows that an outer aggregate reads.
pub struct RollupInput {
    per: Vec<Expr>,
    having: Vec<Condition>,
}

impl RollupInput {
    pub fn create_rollup(&self, aggregate: Aggregate) -> Result<Expr> {
        let row_count = || create_aggregate(Aggregation::Count, None).into();
        let (function, measure) = match (aggregate.function, aggregate.argument) {
            (Aggregation::Count, None) => (Aggregation::Count, row_count()),
            (Aggregation::Count, Some(argument)) if self.per.contains(&argument) => (Aggregation::Count, row_count()),
            (function, Some(argument)) if argument.has_aggregate() => (function, argument),
            _ => return reject("an aggregate of a subquery's group keys"),
        };
        let measure = match aggregate.filters.is_empty() {
            true => measure,
            false => Expr::Case(vec![(Condition::All(aggregate.filters), measure)], None),
        };
        Ok(Expr::Rollup(Box::new(Rollup { function, measure, per: self.per.clone(), having: self.having.clone() })))
    }
}

impl<'a> Environment<'a, '_> {
    /// `None` unless FROM is exactly one subquery or CTE.
    pub fn lift_derived_source(self) -> Result<Option<Block<'a>>> {
        let (factors, sources) =
            (Vec::from_iter(list_factors(self.select)), &self.lifter.names.scopes[self.scope].sources);
        let ([(factor, _)], [source]) = (&factors[..], &sources[..]) else { return Ok(None) };
        let mut block = match factor {
            _ if source.table.is_some() => return Ok(None),
            TableFactor::Derived { subquery, sample: None, .. } => self.lifter.lift_block(subquery, self.ctes)?,
            TableFactor::Table { name, args: None, sample: None, .. } if let [part] = &name.0[..] => {
                let is_named = |alias| {
                    part.as_ident().is_some_and(|name| self.lifter.dialect.names_table(name, &syntax::name_of(alias)))
                };
                let index = self.ctes.iter().rposition(|cte| is_named(&cte.alias.name));
                let index = index.ok_or(LiftError::Unsupported("a name that does not resolve"))?;
                self.lifter.lift_block(&self.ctes[index].query, &self.ctes[..index])?
            }
            _ => return reject("a join to a subquery or a function"),
        };
        // The alias may rename the columns.
        for (item, column) in block.items.iter_mut().zip(source.columns.iter().flatten()) {
            item.is_aliased |= !item.name.eq_ignore_ascii_case(&column.name) && !item.name.is_empty();
            item.name.clone_from(&column.name);
        }
        Ok(Some(block))
    }

    pub fn lift_over_block(self, query: &Query, mut input: Block<'a>) -> Result<Block<'a>> {
        let items = input.items.clone();
        let environment = Environment { input: Some(&items), ..self };
        if let Some(ranking) = input.ranking.take() {
            return environment.lift_group_limit(query, input, ranking);
        }
        let conjuncts = walk::conjuncts(self.select.selection.as_ref());
        let conditions = conjuncts.iter().map(|sql| environment.lift_condition(sql)).collect::<Result<Vec<_>>>()?;
        let keys = environment.lift_group_keys()?;
        let is_aggregating = !keys.is_empty()
            || self.select.having.is_some()
            || self.select.projection.iter().any(|item| walk::any_expr(item, super::aggregate::is_aggregate_call));
        let has_windows = items.iter().any(|item| has_window(&item.term.expr));
        ensure(!has_windows || conditions.is_empty() && !is_aggregating, "a filter or an aggregate of a window")?;
        if input.limit.is_some() || input.is_distinct && !is_aggregating {
            return environment.lift_projection(query, input, conditions.is_empty() && !is_aggregating);
        }
        if is_aggregating {
            input.order.clear();
        }
        if input.is_distinct {
            ensure(!input.is_grouped(), "DISTINCT over groups")?;
            (input.keys, input.is_distinct) = (items.iter().map(|item| item.term.expr.clone()).collect(), false);
        }
        if !input.is_grouped() {
            input.filters.extend(conditions);
            input.tree.simplify_outer_joins(&mut input.filters);
            input.filters = merge_conjuncts(input.filters);
            return environment.lift_clauses(query, input);
        }
        for condition in conditions {
            let reads_groups = input.keys.is_empty()
                || Node::Condition(&condition).contains(|expr| matches!(expr, Expr::Aggregate(_) | Expr::Rollup(_)));
            let reads_keys = Node::Condition(&condition).list_free_columns(&input.keys).is_empty();
            if !reads_groups && reads_keys { input.filters.push(condition) } else { input.having.push(condition) }
        }
        if !is_aggregating {
            let was_grouped_by_keys = !input.keys.is_empty();
            let block = environment.lift_clauses(query, input)?;
            ensure(was_grouped_by_keys || block.is_grouped(), "a constant from an aggregate subquery")?;
            return Ok(block);
        }

        let has_rollup = items.iter().any(|item| item.term.expr.contains(|expr| matches!(expr, Expr::Rollup(_))));
        ensure(!has_rollup && keys.iter().all(|key| input.keys.contains(key)), "groups of a subquery's aggregates")?;
        let per: Vec<_> = input.keys.drain(..).filter(|key| !keys.contains(key)).collect();
        let is_filtered = |key: &Expr| input.filters.contains(&Condition::IsNull(key.clone()).negate());
        let is_never_null = |key| is_filtered(key) || !input.tree.may_be_null(key, &input.filters);
        ensure(!per.is_empty() && per.iter().all(is_never_null), "an aggregate over groups whose key may be NULL")?;
        let rollup = RollupInput { per, having: std::mem::take(&mut input.having) };
        let block = Environment { rollup: Some(&rollup), ..environment }.lift_clauses(query, input)?;
        let reads_group = |expr: &Expr| Node::Expr(expr).contains(|inner| matches!(inner, Expr::Aggregate(_)));
        ensure(!block.items.iter().any(|item| reads_group(&item.term.expr)), "a column that is not grouped by")?;
        Ok(block)
    }

    /// Over a limit or DISTINCT, only the choice of columns can change without changing which rows there are.
    fn lift_projection(self, query: &Query, input: Block<'a>, is_unfiltered: bool) -> Result<Block<'a>> {
        let is_plain = query.order_by.is_none() && query.limit_clause.is_none() && query.fetch.is_none();
        ensure(is_unfiltered && is_plain && self.select.distinct.is_none(), "a query over a limit or DISTINCT")?;
        let list_exprs = |block: &Block| block.items.iter().map(|item| item.term.expr.clone()).collect::<Vec<_>>();
        let (before, is_distinct) = (list_exprs(&input), input.is_distinct);
        let block = self.lift_clauses(query, input)?;
        let after = list_exprs(&block);
        let keeps_rows = !is_distinct || before.iter().all(|expr| after.contains(expr));
        ensure(keeps_rows && after.iter().all(|expr| before.contains(expr)), "a query over a limit or DISTINCT")?;
        Ok(block)
    }
}
