//! Joins that do not follow a key, and joins that nothing needs.

use std::collections::BTreeSet;

use rowcall_sql::resolve::{Binding, Clause, ScopeId};
use rowcall_sql::{TableId, syntax, walk};
use sqlparser::ast::{BinaryOperator, Expr, InTarget, Select, SelectItem};

use super::FaultClass::{Join, Schema};
use super::relink::{Relinked, are_unrelated, compared_columns, relink};
use super::{Diagnosis, Fix, Subject, from_clause};

pub(super) fn broken_from(subject: &Subject) -> Option<Diagnosis> {
    let (_, (scope, problem)) = subject.edit_select(|select, scope| {
        let problem = unknown_name(subject, select, scope).or_else(|| off_key(subject, select));
        let adrift = || Some(format!("nothing joins {} to the other tables", unjoined_source(subject, select, scope)?));
        Some((scope, problem.or_else(adrift)?))
    })?;
    let needs_a_join = counts_for_each_row(subject, scope);
    let rejoin = |keep: &dyn Fn(TableId) -> bool, trust| {
        let Relinked { query, tables, .. } =
            relink(subject, scope, keep).filter(|relinked| relinked.table_count > 1 || !needs_a_join)?;
        Some(Fix::new(query, Join, trust, format!("Read from {tables}, joined on their keys, since {problem}")))
    };
    let fixes = [rejoin(&|table| subject.mentions_table(table), 0.7), rejoin(&|_| false, 0.6), rejoin(&|_| true, 0.6)];
    let fixes: Vec<_> = fixes.into_iter().flatten().collect();
    match (fixes.is_empty(), subject.resolves()) {
        // Left to the passes that mend single names.
        (true, _) if subject.names.problems.is_empty() => None,
        (true, _) => Some(Diagnosis::certain(Schema, problem, fixes)),
        (false, false) => Some(Diagnosis::certain(Join, problem, fixes)),
        (false, true) => Some(Diagnosis::suspected(Join, problem, fixes)),
    }
}

/// A joined table that is neither read nor asked about can only drop or multiply rows.
pub(super) fn needless_join(subject: &Subject) -> Option<Diagnosis> {
    let is_asked_about =
        |table: TableId| subject.mention(&subject.catalog()[table].name) > 0.0 || subject.mentions_table(table);
    let (_, Relinked { query, tables, .. }) = subject.edit_select(|select, scope| {
        let sources = subject.names.scopes[scope].sources.len();
        // `COUNT(*)` counts the joined rows, and DISTINCT shows that the join is there to filter.
        if sources < 2 || counts_rows(subject, select) || select.distinct.is_some() || subject.is_analytical() {
            return None;
        }
        relink(subject, scope, &is_asked_about).filter(|relinked| relinked.table_count < sources)
    })?;
    let fix = Fix::new(query, Join, 0.75, format!("Read only from {tables}, since the question needs no more"));
    Some(Diagnosis::suspected(
        Join,
        format!("the question needs only {tables}; check that the query's other joins neither drop nor repeat rows"),
        vec![fix],
    ))
}

/// `a.x IN (SELECT y FROM b)`, where x and y are different keys and a key does link a to b.
pub(super) fn unrelated_subquery(subject: &Subject) -> Option<Diagnosis> {
    let catalog = subject.catalog();
    let (query, (old, new)) = subject.edit_expr(|expr| {
        let (outer, subquery) = match expr {
            Expr::In { expr, target: InTarget::Subquery(subquery), .. } => (expr, subquery),
            Expr::BinaryOp { left, op: BinaryOperator::Eq, right } => match &mut **right {
                Expr::Subquery(subquery) => (left, subquery),
                _ => return None,
            },
            _ => return None,
        };
        let select = walk::sole_select(subquery)?;
        let [item] = &select.projection[..] else { return None };
        let (outer_use, inner_use) = (subject.names.column(outer)?, subject.names.column(walk::item_expr(item)?)?);
        let inner_scope = &subject.names.scopes[inner_use.scope];
        let outer_column = outer_use.origin()?;
        let (inner_source, old) = match inner_use.local_source() {
            Some(source) if are_unrelated(subject, outer_column, inner_use.origin()?) => {
                (&inner_scope.sources[source], inner_use.origin()?)
            }
            // The subquery's table lacks the column, so the name silently means the outer row's.
            None if inner_use.origin() == Some(outer_column) && inner_use.qualifier.is_none() => {
                (inner_scope.sources.first()?, outer_column)
            }
            _ => return None,
        };
        let Binding::Column { scope, source, .. } = outer_use.binding else { return None };
        let outer_name = &subject.names.scopes[scope].sources[source].name;
        let path = subject.schema.joins.path(outer_column.table, &[inner_source.table?])?;
        let [(from, to)] = from_clause::likeliest_key(subject, path[0], *path.get(1)?)?.pairs[..] else { return None };
        let (near, far) = if from.table == path[0] { (from, to) } else { (to, from) };

        let mut changed = subquery.clone();
        from_clause::qualify_columns(subject, &mut changed, inner_use.scope);
        let select = walk::sole_select(&mut changed)?;
        let far_name = from_clause::attach(subject, select, inner_use.scope, far.table)?;
        select.projection = vec![SelectItem::UnnamedExpr(subject.qualified(&far_name, &catalog[far].name))];
        let left = Box::new(subject.qualified(outer_name, &catalog[near].name));
        let negated = matches!(expr, Expr::In { negated: true, .. });
        *expr = Expr::In { expr: left, target: InTarget::Subquery(changed), negated, global: false };
        let pair = |a, b| format!("{} with {}", catalog.path_of(a), catalog.path_of(b));
        Some((pair(outer_column, old), pair(near, far)))
    })?;
    let fix = Fix::new(query, Join, 0.7, format!("Matched {new}, in place of {old}"));
    Some(Diagnosis::suspected(Join, format!("matching {old} does not follow a key"), vec![fix]))
}

fn counts_rows(subject: &Subject, select: &Select) -> bool {
    let counts = |expr: &Expr| {
        walk::is_aggregate(expr) && matches!(expr, Expr::Function(call) if syntax::arguments(call).is_empty())
    };
    walk::any_expr(select, counts) || walk::any_expr(&subject.query.order_by, counts)
}

/// Grouped by a table's key, every count would be 1 with that table alone.
fn counts_for_each_row(subject: &Subject, scope: ScopeId) -> bool {
    let grouped = subject.names.columns.iter().filter(|one| (one.scope, one.clause) == (scope, Clause::GroupBy));
    let is_by_key = grouped.filter_map(|one| one.origin()).any(|id| subject.catalog().primary_key(id.table) == [id]);
    is_by_key
        && subject.edit_select(|select, own| (own == scope && counts_rows(subject, select)).then_some(())).is_some()
}

fn unknown_name(subject: &Subject, select: &mut Select, scope: ScopeId) -> Option<String> {
    let mut sources = subject.names.scopes[scope].sources.iter();
    if let Some(source) = sources.find(|source| from_clause::is_missing(subject, select, &source.name)) {
        return Some(format!("the table {} does not exist", source.name));
    }
    let mut in_joins = subject.names.columns.iter().filter(|one| (one.scope, one.clause) == (scope, Clause::From));
    let column = in_joins.find(|column| column.binding == Binding::Unknown && column.name.quote_style.is_none())?;
    Some(format!("the join uses {}, which is not in that table", column.name))
}

fn off_key(subject: &Subject, select: &Select) -> Option<String> {
    let is_off =
        |condition: &Expr| compared_columns(subject, condition).is_some_and(|(a, b)| are_unrelated(subject, a, b));
    Some(format!("{} does not follow a key", walk::on_conditions(select).into_iter().find(is_off)?))
}

/// A table that no condition ties to another, so that every row meets every row.
fn unjoined_source(subject: &Subject, select: &Select, scope: ScopeId) -> Option<String> {
    let sources = &subject.names.scopes[scope].sources;
    let mut joins = select.from.iter().flat_map(|tables| &tables.joins);
    if sources.len() < 2
        || !subject.resolves()
        || joins.any(|join| from_clause::is_joined_without_on(&join.join_operator))
    {
        return None;
    }
    let mut tied = Vec::new();
    for mut condition in [walk::on_conditions(select), walk::conjuncts(select.selection.as_ref())].concat() {
        let mut read = BTreeSet::new();
        walk::each_expr(&mut condition, &mut |expr, _| {
            if let Some(&Binding::Column { scope: holder, source, .. }) =
                subject.names.column(expr).map(|column| &column.binding)
            {
                read.extend((holder == scope).then_some(source));
            }
        });
        tied.extend(read.iter().copied().filter(|_| read.len() > 1));
    }
    let is_resolved = subject.names.columns.iter().all(|column| !matches!(column.binding, Binding::Ambiguous { .. }));
    sources
        .iter()
        .enumerate()
        .find(|(index, _)| is_resolved && !tied.contains(index))
        .map(|(_, source)| source.name.clone())
}
