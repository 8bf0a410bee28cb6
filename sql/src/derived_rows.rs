//! Moves a SELECT's FROM and WHERE into a derived table, so that its aggregates can read windows over its rows.

use sqlparser::ast::{Expr, GroupByExpr, Query, Select, SelectItem, TableFactor};

use crate::resolve::{Binding, Resolution};
use crate::{Dialect, syntax, walk};

const ALIAS: &str = "source_rows";

/// The columns of the derived table.
pub struct DerivedRows<'a> {
    dialect: &'a Dialect,
    group_keys: Vec<Expr>,
    columns: Vec<(Expr, String)>,
}

impl<'a> DerivedRows<'a> {
    /// A copy of `query` with each expression for which `rewrite` returns one replaced.
    /// `None` if there is no such expression, or if `query` is not one SELECT with a plain GROUP BY and no `*`.
    pub fn rewrite_aggregates(
        dialect: &'a Dialect,
        names: &Resolution,
        query: &Query,
        rewrite: &mut dyn FnMut(&Expr, &mut Self) -> Option<Expr>,
    ) -> Option<Query> {
        let mut query = query.clone();
        let select = walk::sole_select(&mut query)?;
        let scope = names.scope_of(select)?;
        let mut rows = Self { dialect, group_keys: list_group_keys(names, select)?, columns: Vec::new() };
        let (from, selection) = (std::mem::take(&mut select.from), select.selection.take());
        let written =
            select.projection.iter().map(|item| walk::item_expr(item).cloned()).collect::<Option<Vec<_>>>()?;

        let with = query.with.take();
        walk::each_expr(&mut query, &mut |expr, depth| {
            if let Some(replacement) = (depth == 1).then(|| rewrite(expr, &mut rows)).flatten() {
                *expr = replacement;
            } else if depth == 1 {
                crate::dialect::parenthesize_operands(expr);
            }
        });
        if rows.columns.is_empty() {
            return None;
        }
        let mut passed: Vec<(usize, String, Expr)> = Vec::new();
        walk::each_expr(&mut query, &mut |expr, _| {
            let Some(column) = names.column(expr) else { return };
            let (Binding::Column { scope: owner, source, .. }, name) = (&column.binding, syntax::name_of(&column.name))
            else {
                return;
            };
            if *owner == scope {
                let known =
                    passed.iter().find(|(other, known, _)| other == source && known.eq_ignore_ascii_case(&name));
                let reference = known.map(|(.., reference)| reference.clone()).unwrap_or_else(|| {
                    let is_folded = column.name.quote_style.is_none() && dialect.needs_quotes(&name);
                    rows.add_column(expr.clone(), &if is_folded { name.to_lowercase() } else { name.clone() })
                });
                passed.push((*source, name, reference.clone()));
                *expr = reference;
            }
        });
        query.with = with;

        let select = walk::sole_select(&mut query)?;
        // A column that had to be renamed in the derived table keeps its name in the result.
        for (item, written) in select.projection.iter_mut().zip(&written) {
            if let (SelectItem::UnnamedExpr(expr @ Expr::CompoundIdentifier(_)), Some(column)) =
                (&*item, names.column(written))
                && !expr.to_string().ends_with(&format!(".{}", column.name))
            {
                *item = SelectItem::ExprWithAlias { expr: expr.clone(), alias: column.name.clone() };
            }
        }
        let mut wrapper = syntax::parse(dialect, &format!("SELECT 1 FROM (SELECT 1) AS {ALIAS}")).ok()?;
        select.from = std::mem::take(&mut walk::sole_select(&mut wrapper)?.from);
        let TableFactor::Derived { subquery, .. } = walk::factors(select).next()? else { return None };
        let inner = walk::sole_select(subquery)?;
        let items = rows
            .columns
            .into_iter()
            .map(|(expr, name)| SelectItem::ExprWithAlias { expr, alias: dialect.ident(&name) });
        (inner.projection, inner.from, inner.selection) = (items.collect(), from, selection);
        Some(query)
    }

    /// Adds the window function `call` within each group and each value of `partition`, and returns its column.
    /// `order` is sorted with NULL last.
    pub fn add_window(&mut self, name: &str, call: &str, partition: &[Expr], order: Option<&Expr>) -> Option<Expr> {
        let keys: Vec<_> = self.group_keys.iter().chain(partition).map(Expr::to_string).collect();
        let partition = (!keys.is_empty()).then(|| format!("PARTITION BY {}", keys.join(", ")));
        let order = order.map(|key| format!("ORDER BY ({key}) IS NULL, {key}"));
        let clauses = partition.into_iter().chain(order).collect::<Vec<_>>().join(" ");
        let window = syntax::parse_expression(self.dialect, &format!("{call} OVER ({clauses})"))?;
        Some(self.add_column(window, name))
    }

    fn add_column(&mut self, expr: Expr, name: &str) -> Expr {
        let is_free = |name: &String| !self.columns.iter().any(|(_, taken)| taken.eq_ignore_ascii_case(name));
        let existing = self.columns.iter().find(|(known, _)| *known == expr).map(|(_, name)| name.clone());
        let name = existing.unwrap_or_else(|| {
            let mut candidates = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}_{number}")));
            candidates.find(is_free).unwrap_or_default()
        });
        if is_free(&name) {
            self.columns.push((expr, name.clone()));
        }
        Expr::CompoundIdentifier(vec![self.dialect.ident(ALIAS), self.dialect.ident(&name)])
    }
}

/// The expressions of GROUP BY, with aliases and positions resolved. `None` for ROLLUP and the like.
pub fn list_group_keys(names: &Resolution, select: &Select) -> Option<Vec<Expr>> {
    let items = || select.projection.iter().filter_map(walk::item_expr);
    let keys = match &select.group_by {
        GroupByExpr::All(_) => {
            return Some(items().filter(|item| !walk::any_expr(*item, walk::is_aggregate)).cloned().collect());
        }
        GroupByExpr::Expressions(keys, modifiers) => modifiers.is_empty().then_some(keys)?,
    };
    let resolve = |key: &Expr| match (key, names.column(key)) {
        (Expr::Rollup(_) | Expr::Cube(_) | Expr::GroupingSets(_), _) => None,
        (Expr::Value(position), _) => items().nth(position.to_string().parse::<usize>().ok()?.checked_sub(1)?).cloned(),
        (_, Some(column)) if column.binding == Binding::Alias => select.projection.iter().find_map(|item| match item {
            SelectItem::ExprWithAlias { expr, alias } if alias.value.eq_ignore_ascii_case(&column.name.value) => {
                Some(expr.clone())
            }
            _ => None,
        }),
        _ => Some(key.clone()),
    };
    keys.iter().map(resolve).collect()
}
