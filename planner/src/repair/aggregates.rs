//! Aggregates in the wrong place, and values that are quietly not what they seem.

use rowcall_sql::resolve::Binding;
use rowcall_sql::walk::{self, any_expr, is_aggregate};
use rowcall_sql::{ColumnId, syntax};
use sqlparser::ast::{BinaryOperator, Expr, GroupByExpr, InTarget, Select};

use super::FaultClass::{Aggregation, Logic};
use super::roles::is_measure;
use super::{Diagnosis, Fix, Subject};

pub(super) fn aggregate_in_where(subject: &Subject) -> Option<Diagnosis> {
    let (_, (scope, condition)) = subject.edit_select(|select, scope| {
        Some((scope, walk::conjuncts(select.selection.as_ref()).into_iter().find(|one| any_expr(one, is_aggregate))?))
    })?;
    let as_having = subject.edit_select(|select, this| {
        let conditions = walk::conjuncts(select.selection.as_ref()).into_iter();
        let (late, early): (Vec<_>, _) = conditions.partition(|condition| any_expr(condition, is_aggregate));
        let compares_a_row = |condition: &Expr| match condition {
            Expr::BinaryOp { left, right, .. } => subject.origin(left).or(subject.origin(right)).is_some(),
            _ => false,
        };
        if this != scope
            || late.iter().any(compares_a_row)
            || !is_grouped(select) && group_by_bare_columns(subject, select).is_none()
        {
            return None;
        }
        select.selection = walk::all_of(early);
        select.having = walk::all_of([walk::conjuncts(select.having.as_ref()), late].concat());
        Some(("Moved a condition on an aggregate from WHERE to HAVING", 0.8))
    });
    // `WHERE age = MAX(age)` compares each row with the whole table.
    let as_subquery = || {
        subject.edit_select(|select, this| {
            let from = select.from.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            walk::each_expr(&mut select.selection, &mut |expr, depth| {
                if depth == 0 && is_aggregate(expr) {
                    *expr = subject.expression(&format!("(SELECT {expr} FROM {from})")).unwrap_or(expr.clone());
                }
            });
            (this == scope).then_some(("Worked out the aggregate in WHERE with a subquery", 0.7))
        })
    };
    let fix =
        as_having.or_else(as_subquery).map(|(query, (what, trust))| Fix::new(query, Aggregation, trust, what.into()));
    Some(Diagnosis::certain(
        Aggregation,
        format!("{condition} has an aggregate, which cannot stand in WHERE"),
        Vec::from_iter(fix),
    ))
}

/// SQLite accepts a column beside an aggregate, and takes its value from some row or other.
pub(super) fn missing_group_by(subject: &Subject) -> Option<Diagnosis> {
    let (mut whole, mut found) = (subject.query.clone(), None);
    walk::each_query(&mut whole, &mut |query| {
        let sorts_by_aggregate = any_expr(&query.order_by, is_aggregate);
        let Some(select) = walk::sole_select(query).filter(|select| found.is_none() && !is_grouped(select)) else {
            return;
        };
        // Beside MIN or MAX it is the row with that extreme, which is often what is meant.
        let sums = any_expr(&select.projection, |expr| is_aggregate(expr) && !walk::calls(expr, &["min", "max"]));
        let cannot_run = !any_expr(&select.projection, is_aggregate) && (sorts_by_aggregate || select.having.is_some());
        if sums || cannot_run {
            found = group_by_bare_columns(subject, select).map(|columns| (columns, cannot_run));
        }
    });
    let (columns, cannot_run) = found?;
    let fix = Fix::new(whole, Aggregation, 0.8, format!("Grouped by {columns}"));
    let diagnosis =
        Diagnosis::certain(Aggregation, format!("{columns} stands beside an aggregate with no GROUP BY"), vec![fix]);
    Some(Diagnosis { is_suspicion: !cannot_run, ..diagnosis })
}

/// A strict engine takes no column that is neither grouped by nor aggregated.
pub(super) fn ungrouped_column(subject: &Subject) -> Option<Diagnosis> {
    let (query, (names, splits_groups)) = subject.edit_select(|select, _| {
        let GroupByExpr::Expressions(keys, _) = &mut select.group_by else { return None };
        let grouped: Vec<_> =
            keys.iter().map(|key| Some(&subject.names.column(key)?.binding)).collect::<Option<_>>()?;
        let is_ungrouped = |expr: &&Expr| {
            subject
                .names
                .column(expr)
                .is_some_and(|one| one.local_source().is_some() && !grouped.contains(&&one.binding))
        };
        let missing: Vec<_> =
            select.projection.iter().filter_map(walk::item_expr).filter(is_ungrouped).cloned().collect();
        let names = missing.iter().map(ToString::to_string).reduce(|all, next| format!("{all}, {next}"))?;
        let is_wrong = subject.dialect().is_strict && !grouped.is_empty() && !grouped.contains(&&Binding::Alias);
        // Grouping by a measure changes nothing only where each group has one row of its table.
        let is_grouped_by_key = |measure: ColumnId| {
            let primary_key = subject.catalog().primary_key(measure.table);
            !primary_key.is_empty()
                && primary_key.iter().all(|column| keys.iter().any(|key| subject.origin(key) == Some(*column)))
        };
        let mut origins = missing.iter().filter_map(|expr| subject.origin(expr));
        let splits_groups = origins.any(|column| is_measure(subject.schema, column) && !is_grouped_by_key(column));
        keys.extend(missing);
        is_wrong.then_some((names, splits_groups))
    })?;
    let fix = (!splits_groups).then(|| Fix::new(query, Aggregation, 0.9, format!("Also grouped by {names}")));
    Some(Diagnosis::certain(Aggregation, format!("{names} is neither grouped by nor aggregated"), Vec::from_iter(fix)))
}

/// `x = (SELECT y ...)` takes only the first of the subquery's rows.
pub(super) fn many_rows_as_one(subject: &Subject) -> Option<Diagnosis> {
    let (query, compared) = subject.edit_expr(|expr| {
        let Expr::BinaryOp { left, op: op @ (BinaryOperator::Eq | BinaryOperator::NotEq), right } = expr else {
            return None;
        };
        let Expr::Subquery(subquery) = &mut **right else { return None };
        let is_limited = subquery.limit_clause.is_some() || subquery.order_by.is_some();
        let select = walk::sole_select(subquery)?;
        if is_limited || select.from.is_empty() || !is_grouped(select) && any_expr(&select.projection, is_aggregate) {
            return None;
        }
        let (target, negated) = (InTarget::Subquery(subquery.clone()), *op == BinaryOperator::NotEq);
        let compared = left.to_string();
        *expr = Expr::In { expr: left.clone(), target, negated, global: false };
        Some(compared)
    })?;
    let fix = Fix::new(query, Logic, 0.97, "Compared with every row of a subquery, not just its first".into());
    Some(Diagnosis::certain(
        Logic,
        format!("the subquery that {compared} is compared with may give several rows"),
        vec![fix],
    ))
}

/// One count or sum over another is a ratio, and would be rounded down.
pub(super) fn whole_division(subject: &Subject) -> Option<Diagnosis> {
    let (query, ratio) = subject.edit_expr(|expr| {
        let ratio = matches!(expr, Expr::BinaryOp { op: BinaryOperator::Divide, .. }).then(|| expr.to_string())?;
        let Expr::BinaryOp { left, right, .. } = expr else { return None };
        let is_ratio = !matches!(**right, Expr::Value(_));
        if !(is_ratio && is_whole(subject, left) && is_whole(subject, right)) {
            return None;
        }
        **left = subject.expression(&subject.dialect().fraction?.replace("$1", &left.to_string()))?;
        Some(ratio)
    })?;
    let fix = Fix::new(query, Aggregation, 0.95, format!("Kept the fraction in {ratio}"));
    Some(Diagnosis::certain(Aggregation, format!("{ratio} divides whole numbers"), vec![fix]))
}

fn is_grouped(select: &Select) -> bool {
    !matches!(&select.group_by, GroupByExpr::Expressions(keys, _) if keys.is_empty())
}

/// Groups by the selected expressions that read a row, and names them. A measure is grouped by its row's key.
fn group_by_bare_columns(subject: &Subject, select: &mut Select) -> Option<String> {
    let is_window = |expr: &Expr| matches!(expr, Expr::Function(call) if call.over.is_some());
    let reads_a_row = |expr: &&Expr| {
        any_expr(*expr, |inner| subject.names.column(inner).is_some_and(|column| column.local_source().is_some()))
            && !any_expr(*expr, |inner| is_aggregate(inner) || is_window(inner))
    };
    let mut keys: Vec<Expr> = Vec::new();
    for bare in select.projection.iter().filter_map(walk::item_expr).filter(reads_a_row) {
        let Some(measure) = subject.origin(bare).filter(|column| is_measure(subject.schema, *column)) else {
            keys.push(bare.clone());
            continue;
        };
        let column = subject.names.column(bare)?;
        let source = &subject.names.scopes[column.scope].sources[column.local_source()?];
        let primary_key = subject.catalog().primary_key(source.table.filter(|table| *table == measure.table)?);
        // With one table, that would leave each row a group of its own.
        if primary_key.is_empty() || subject.names.scopes[column.scope].sources.len() == 1 {
            return None;
        }
        primary_key.iter().for_each(|key| keys.push(subject.of_source(source, &subject.catalog()[*key].name)));
    }
    keys.dedup();
    let names = keys.iter().map(ToString::to_string).reduce(|all, next| format!("{all}, {next}"))?;
    select.group_by = GroupByExpr::Expressions(keys, Vec::new());
    Some(names)
}

fn is_whole(subject: &Subject, expr: &Expr) -> bool {
    match expr {
        Expr::Nested(inner) => is_whole(subject, inner),
        Expr::Value(number) => number.to_string().parse::<i64>().is_ok(),
        Expr::BinaryOp { left, op: BinaryOperator::Plus | BinaryOperator::Minus | BinaryOperator::Multiply, right } => {
            is_whole(subject, left) && is_whole(subject, right)
        }
        Expr::Case { conditions, .. } => conditions.iter().all(|when| is_whole(subject, &when.result)),
        Expr::Subquery(query) => {
            let select = walk::sole_select(&mut query.clone()).and_then(|select| select.projection.pop());
            select.as_ref().and_then(walk::item_expr).is_some_and(|inner| is_whole(subject, inner))
        }
        Expr::Function(call) if walk::calls(expr, &["sum", "min", "max"]) => {
            syntax::arguments(call).iter().all(|argument| is_whole(subject, argument))
        }
        _ => {
            walk::calls(expr, &["count"])
                || subject.origin(expr).is_some_and(|column| subject.schema.profile(column).integers > 0)
        }
    }
}
