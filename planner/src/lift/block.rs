//! The clauses of one SELECT.

use rowcall_sql::resolve::ScopeId;
use rowcall_sql::{syntax, walk};
use sqlparser::ast::{
    Cte, Distinct, Expr as Sql, GroupByExpr, LimitClause, OrderByExpr, OrderByKind, OrderBySort, Query, Select,
    SelectItem, SelectItemQualifiedWildcardKind, SetExpr, Value,
};

use super::expr::Environment;
use super::periods::merge_conjuncts;
use super::ranking::{Ranking, find_row_number};
use super::sources::JoinTree;
use super::term::{Term, strip_parentheses};
use super::{LiftError, Lifter, Result, ensure, reject};
use crate::plan::{Condition, Expr, Limit, SortKey};

/// A SELECT whose references name the sources of `tree`.
#[derive(Clone)]
pub struct Block<'a> {
    pub tree: JoinTree<'a>,
    pub items: Vec<Item>,
    pub filters: Vec<Condition>,
    pub keys: Vec<Expr>,
    pub having: Vec<Condition>,
    pub order: Vec<SortKey>,
    pub limit: Option<Limit>,
    pub is_distinct: bool,
    /// A last result column of ROW_NUMBER, which is not among `items`.
    pub ranking: Option<Ranking>,
}

#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub is_aliased: bool,
    pub term: Term,
}

impl<'a> Block<'a> {
    pub fn new(tree: JoinTree<'a>, filters: Vec<Condition>) -> Self {
        let (items, keys, having, order) = Default::default();
        Self { tree, items, filters, keys, having, order, limit: None, is_distinct: false, ranking: None }
    }

    pub fn is_grouped(&self) -> bool {
        !self.keys.is_empty() || self.items.iter().any(|item| item.term.expr.has_aggregate())
    }
}

impl<'a> Lifter<'a> {
    /// `outer_ctes` are those that `query` can name.
    pub(super) fn lift_block(&self, query: &Query, outer_ctes: &[&Cte]) -> Result<Block<'a>> {
        let (select, scope) = self.get_select(query)?;
        let own_ctes = query.with.iter().flat_map(|with| &with.cte_tables);
        let ctes: Vec<_> = outer_ctes.iter().copied().chain(own_ctes).collect();
        let environment = Environment::new(self, select, scope, &ctes);
        if let Some(input) = environment.lift_derived_source()? {
            return environment.lift_over_block(query, input);
        }
        let (mut tree, mut filters) = environment.lift_joins(walk::conjuncts(select.selection.as_ref()))?;
        tree.simplify_outer_joins(&mut filters);
        environment.lift_clauses(query, Block::new(tree, merge_conjuncts(filters)))
    }

    /// Fails if `query` has a clause that lifting would otherwise ignore.
    pub(super) fn get_select<'q>(&self, query: &'q Query) -> Result<(&'q Select, ScopeId)> {
        let SetExpr::Select(select) = &*query.body else { return reject("a set operation") };
        ensure(query.with.as_ref().is_none_or(|with| !with.recursive), "a recursive CTE")?;
        let is_plain = query.pipe_operators.is_empty()
            && select.top.is_none()
            && select.exclude.is_none()
            && select.qualify.is_none()
            && select.prewhere.is_none()
            && select.lateral_views.is_empty()
            && select.connect_by.is_empty()
            && select.sort_by.is_empty()
            && !matches!(select.distinct, Some(Distinct::On(_)));
        ensure(is_plain, "an engine-specific clause")?;
        Ok((select, self.names.scope_of(select).ok_or(LiftError::Unsupported("a name that does not resolve"))?))
    }
}

impl<'a> Environment<'a, '_> {
    /// Adds every clause after WHERE to `block`. Its `keys` stay unless the SELECT has its own.
    pub fn lift_clauses(self, query: &Query, mut block: Block<'a>) -> Result<Block<'a>> {
        let keys = self.lift_group_keys()?;
        if !keys.is_empty() {
            block.keys = keys;
        }
        let environment = Environment { keys: &block.keys, ..self };
        block.items.clear();
        let row_number = self.select.projection.last().and_then(find_row_number);
        for item in &self.select.projection[..self.select.projection.len() - usize::from(row_number.is_some())] {
            block.items.extend(environment.lift_item(item, &block.tree)?);
        }
        for condition in walk::conjuncts(self.select.having.as_ref()) {
            block.having.push(environment.lift_condition(&condition)?);
        }
        block.ranking = row_number.map(|(name, window)| environment.lift_ranking(name, window, &block)).transpose()?;
        block.is_distinct |= self.select.distinct == Some(Distinct::Distinct);
        if let Some(limit) = lift_limit(query)? {
            block.limit = Some(limit);
        }
        match query.order_by.as_ref().map(|order| &order.kind) {
            Some(OrderByKind::Expressions(keys)) => block.order = environment.lift_order(keys, &block)?,
            Some(OrderByKind::All(_)) => return reject("ORDER BY ALL"),
            None => {}
        }
        Ok(block)
    }

    pub fn lift_group_keys(self) -> Result<Vec<Expr>> {
        let items = &self.select.projection;
        let mut keys = Vec::new();
        let written: Vec<_> = match &self.select.group_by {
            GroupByExpr::Expressions(keys, modifiers) if modifiers.is_empty() => keys.iter().collect(),
            GroupByExpr::All(modifiers) if modifiers.is_empty() => items
                .iter()
                .filter_map(walk::item_expr)
                .filter(|sql| !walk::any_expr(*sql, walk::is_aggregate))
                .collect(),
            _ => return reject("ROLLUP, CUBE or grouping sets"),
        };
        for sql in written {
            let is_positional = items.iter().all(|item| walk::item_expr(item).is_some());
            let sql = match get_position(sql) {
                Some(index) => items.get(index).and_then(walk::item_expr).filter(|_| is_positional),
                None => Some(sql),
            };
            let key = self
                .lifter
                .convert_to_output(self.lift(sql.ok_or(LiftError::Unsupported("a position out of range"))?)?)?;
            ensure(!key.has_aggregate() || self.input.is_some(), "an aggregate in GROUP BY")?;
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        Ok(keys)
    }

    fn lift_item(self, item: &SelectItem, tree: &JoinTree) -> Result<Vec<Item>> {
        let (qualifier, options) = match item {
            SelectItem::ExprWithAlias { expr, alias } => {
                return Ok(vec![Item { name: syntax::name_of(alias), is_aliased: true, term: self.lift(expr)? }]);
            }
            SelectItem::UnnamedExpr(expr) => {
                let name =
                    self.lifter.names.column(expr).map(|column| syntax::name_of(&column.name)).unwrap_or_default();
                let is_aliased = self.find_input_item(&name).is_some_and(|item| item.is_aliased);
                return Ok(vec![Item { name, is_aliased, term: self.lift(expr)? }]);
            }
            SelectItem::Wildcard(options) => (None, options),
            SelectItem::QualifiedWildcard(SelectItemQualifiedWildcardKind::ObjectName(name), options) => {
                (name.0.last().and_then(|part| part.as_ident()), options)
            }
            _ => return reject("an engine-specific result column"),
        };
        let merges_columns =
            qualifier.is_none() && self.select.from.iter().any(|tables| tables.to_string().contains("USING"));
        ensure(options.to_string().is_empty() && !merges_columns, "a wildcard with options or USING")?;
        if let Some(input) = self.input {
            return Ok(input.to_vec());
        }
        let (lifter, mut items) = (self.lifter, Vec::new());
        for (index, source) in lifter.names.scopes[self.scope].sources.iter().enumerate() {
            if qualifier.is_none_or(|qualifier| lifter.dialect.names_table(qualifier, &source.name)) {
                items.extend(lifter.schema.catalog.columns_of(tree.sources[index].table).map(|column| Item {
                    name: lifter.schema.catalog[column].name.clone(),
                    is_aliased: false,
                    term: lifter.create_column_term(index, column),
                }));
            }
        }
        Ok(items)
    }

    /// Where NULL sorts first and decides which rows pass the limit, a key for that precedes the query's own.
    pub fn lift_order(self, written: &[OrderByExpr], block: &Block) -> Result<Vec<SortKey>> {
        let (mut order, mut sorts_null_last) = (Vec::new(), false);
        for (index, key) in written.iter().enumerate() {
            ensure(!matches!(key.options.sort, Some(OrderBySort::Using(_))), "ORDER BY … USING")?;
            let is_descending = key.options.sort == Some(OrderBySort::Desc);
            // `x IS NULL, x` is how an engine without NULLS LAST says it.
            if let (Sql::IsNull(tested), Some(next), false) = (&key.expr, written.get(index + 1), is_descending)
                && self.lift(tested).ok() == Some(self.lift_sort_term(&next.expr, block)?)
            {
                sorts_null_last = true;
                continue;
            }
            let expr = self.lift_sort_term(&key.expr, block)?.into_sortable()?;
            let default = self.lifter.dialect.order_nulls_last(key.expr.clone(), Some(&key.expr), is_descending);
            let is_first_by_default = default.len() > 1 || default[0].options.nulls_first.is_some();
            let is_null_first =
                !std::mem::take(&mut sorts_null_last) && key.options.nulls_first.unwrap_or(is_first_by_default);
            if is_null_first && block.limit.is_some() && block.tree.may_be_null(&expr, &block.filters) {
                let branches = vec![(Condition::IsNull(expr.clone()), Expr::number(0))];
                order.push(SortKey {
                    expr: Expr::Case(branches, Some(Box::new(Expr::number(1)))),
                    is_descending: false,
                });
            }
            order.push(SortKey { expr, is_descending });
        }
        Ok(order)
    }

    fn lift_sort_term(self, sql: &Sql, block: &Block) -> Result<Term> {
        let item = match (get_position(sql), strip_parentheses(sql)) {
            (Some(index), _) => Some(block.items.get(index).ok_or(LiftError::Unsupported("a position out of range"))?),
            (_, Sql::Identifier(name)) => {
                block.items.iter().find(|item| self.lifter.dialect.names_column(name, &item.name))
            }
            _ => None,
        };
        item.map_or_else(|| self.lift(sql), |item| Ok(item.term.clone()))
    }
}

pub fn get_count(sql: &Sql) -> Option<u64> {
    match sql {
        Sql::Value(literal) if let Value::Number(numeral, _) = &literal.value => numeral.parse().ok(),
        _ => None,
    }
}

/// The index of the result column that a number in GROUP BY or ORDER BY stands for.
fn get_position(sql: &Sql) -> Option<usize> {
    get_count(sql).map(|position| (position as usize).wrapping_sub(1))
}

fn lift_limit(query: &Query) -> Result<Option<Limit>> {
    let (count, offset) = match &query.limit_clause {
        None => (None, None),
        Some(LimitClause::OffsetCommaLimit { offset, limit }) => (Some(limit), Some(offset)),
        Some(LimitClause::LimitOffset { limit, offset, limit_by }) if limit_by.is_empty() => {
            (limit.as_ref(), offset.as_ref().map(|offset| &offset.value))
        }
        Some(_) => return reject("LIMIT BY"),
    };
    let count = match &query.fetch {
        Some(fetch) if fetch.with_ties || fetch.percent || fetch.quantity.is_none() => {
            return reject("FETCH with options");
        }
        Some(fetch) => fetch.quantity.as_ref(),
        None => count,
    };
    match (count.map(get_count), offset.map_or(Some(0), get_count)) {
        (None, Some(0)) => Ok(None),
        (Some(Some(count)), Some(offset)) => Ok(Some(Limit { count, offset, partition: Vec::new() })),
        _ => reject("a limit that is not a number"),
    }
}
