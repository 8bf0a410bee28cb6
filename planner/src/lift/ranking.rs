//! `ROW_NUMBER() OVER (PARTITION BY …)` with a bound on it, as a limit within each group.

use rowcall_sql::{syntax, walk};
use sqlparser::ast::{
    BinaryOperator, Expr as Sql, OrderByKind, OrderBySort, Query, SelectItem, WindowSpec, WindowType,
};

use super::block::{Block, get_count};
use super::expr::Environment;
use super::{LiftError, Result, ensure, reject};
use crate::plan::{Limit, SortKey};

const OTHER_RANKING: &str = "a ranking that is not a limit within each group";

#[derive(Clone)]
pub struct Ranking {
    column_name: String,
    /// Indexes of the block's group keys.
    partition: Vec<usize>,
    order: Vec<SortKey>,
}

/// The alias and the window of `ROW_NUMBER() OVER (…) AS alias`.
pub fn find_row_number(item: &SelectItem) -> Option<(String, &WindowSpec)> {
    let SelectItem::ExprWithAlias { expr: Sql::Function(call), alias } = item else { return None };
    let Some(WindowType::WindowSpec(window)) = &call.over else { return None };
    (syntax::function_name(call) == "row_number" && window.window_name.is_none())
        .then(|| (syntax::name_of(alias), window))
}

impl<'a> Environment<'a, '_> {
    pub fn lift_ranking(self, column_name: String, window: &WindowSpec, block: &Block) -> Result<Ranking> {
        let find_key = |sql: &Sql| {
            let expr = self.lift(sql)?.expr;
            block.keys.iter().position(|key| *key == expr).ok_or(LiftError::Unsupported(OTHER_RANKING))
        };
        let partition = window.partition_by.iter().map(find_key).collect::<Result<Vec<_>>>()?;
        let has_aggregate = block.items.iter().any(|item| item.term.expr.has_aggregate());
        ensure(has_aggregate && !partition.is_empty(), OTHER_RANKING)?;
        // A window's sort keys are neither aliases nor positions, and where NULL sorts decides which rows pass.
        let limit = Some(Limit { count: 1, offset: 0, partition: Vec::new() });
        let order = self.lift_order(&window.order_by, &Block { items: Vec::new(), limit, ..block.clone() })?;
        Ok(Ranking { column_name, partition, order })
    }

    /// For a SELECT that only bounds the `ranking` of `input`, and sorts by nothing but its partition and its rank.
    pub fn lift_group_limit(self, query: &Query, input: Block<'a>, ranking: Ranking) -> Result<Block<'a>> {
        let is_rank = |sql: &Sql| {
            let column = self.lifter.names.column(sql);
            column.is_some_and(|column| column.name.value.eq_ignore_ascii_case(&ranking.column_name))
        };
        let count = match &self.select.selection {
            Some(Sql::BinaryOp { left, op, right }) if is_rank(left) => match (op, get_count(right)) {
                (BinaryOperator::LtEq, Some(count)) | (BinaryOperator::Eq, Some(count @ 1)) => count,
                _ => return reject(OTHER_RANKING),
            },
            _ => return reject(OTHER_RANKING),
        };
        let is_column = |item| walk::item_expr(item).is_some_and(|sql| self.lifter.names.column(sql).is_some());
        let is_plain = self.select.projection.iter().all(is_column)
            && self.select.having.is_none()
            && self.lift_group_keys()?.is_empty();
        ensure(is_plain && input.limit.is_none() && !input.is_distinct, OTHER_RANKING)?;
        let mut unranked = query.clone();
        if let Some(OrderByKind::Expressions(keys)) = unranked.order_by.as_mut().map(|order| &mut order.kind) {
            keys.pop_if(|key| is_rank(&key.expr) && key.options.sort != Some(OrderBySort::Desc));
        }
        let mut block = self.lift_clauses(&unranked, Block { order: Vec::new(), ..input })?;
        let is_partition = |key: &&SortKey| ranking.partition.iter().any(|index| block.keys[*index] == key.expr);
        let rest = block.order.split_off(block.order.iter().take_while(is_partition).count());
        ensure(block.limit.is_none() && !block.is_distinct && ranking.order.starts_with(&rest), OTHER_RANKING)?;
        ensure(block.is_grouped() && ranking.order.iter().any(|key| key.expr.has_aggregate()), OTHER_RANKING)?;
        block.order.extend(ranking.order);
        block.limit = Some(Limit { count, offset: 0, partition: ranking.partition });
        Ok(block)
    }
}
