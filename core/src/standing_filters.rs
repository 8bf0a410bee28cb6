//! Adds approved standing filters to a query.

use rowcall_schema::ScopedDatabase;
use rowcall_sql::{ColumnId, ResolvedQuery, TableId, syntax, walk};
use rowcall_state::Rule;
use sqlparser::ast::{Expr, JoinConstraint, JoinOperator, Select, TableFactor};

/// Its table, its condition, and the columns that this tests. `None` where it does not fit the schema.
pub(crate) fn parse(database: &ScopedDatabase, rule: &Rule) -> Option<(TableId, Expr, Vec<ColumnId>)> {
    let (catalog, dialect) = (&database.catalog, database.dialect());
    let (table, mut condition) =
        (catalog.find_table(&rule.subject)?, syntax::parse_expression(dialect, &rule.condition)?);
    let mut columns = Vec::new();
    walk::each_expr(&mut condition, &mut |expr, depth| match expr {
        Expr::Identifier(name) if depth == 0 => columns.push(catalog.find_column(table, &syntax::name_of(name))),
        Expr::Identifier(_) | Expr::CompoundIdentifier(_) => columns.push(None),
        _ => {}
    });
    Some((table, condition, columns.into_iter().collect::<Option<_>>()?))
}

/// The query with each filter on each use of its table, and those filters in words.
///
/// A query that uses a filter's column is about those very rows, and is left alone.
pub(crate) fn apply(database: &ScopedDatabase, rules: &[Rule], sql: &str) -> (String, Vec<String>) {
    let (catalog, dialect) = (&database.catalog, database.dialect());
    let resolved = ResolvedQuery::parse(catalog, dialect, sql).ok().filter(|_| !rules.is_empty());
    let Some(ResolvedQuery { mut query, names }) = resolved else { return (sql.into(), Vec::new()) };
    let mut due: Vec<_> = rules.iter().filter_map(|rule| parse(database, rule)).collect();
    due.retain(|(table, _, columns)| {
        names.tables().any(|read| read == *table)
            && !names.columns.iter().filter_map(|one| one.origin()).any(|used| columns.contains(&used))
    });
    if due.is_empty() {
        return (sql.into(), Vec::new());
    }
    let mut done = Vec::new();
    walk::each_select(&mut query, &mut |select| {
        let Some(scope) = names.scope_of(select).filter(|scope| !done.contains(scope)) else { return };
        done.push(scope);
        for source in &names.scopes[scope].sources {
            let own = due
                .iter()
                .filter(|(table, ..)| source.table == Some(*table))
                .map(|(_, condition, _)| condition.clone());
            if let Some((table, condition)) = source.table.zip(walk::all_of(own.collect())) {
                restrict(database, select, (table, &source.name), condition);
            }
        }
    });
    (
        query.to_string(),
        due.iter().map(|(table, condition, _)| format!("{}: {condition}", catalog[*table].full_name())).collect(),
    )
}

fn restrict(database: &ScopedDatabase, select: &mut Select, (table, called): (TableId, &str), mut condition: Expr) {
    let (catalog, dialect) = (&database.catalog, database.dialect());
    let is_inner = |operator: &JoinOperator| {
        matches!(
            operator,
            JoinOperator::Join(_) | JoinOperator::Inner(_) | JoinOperator::CrossJoin(JoinConstraint::None)
        )
    };
    if select.from.iter().flat_map(|tables| &tables.joins).all(|join| is_inner(&join.join_operator)) {
        walk::each_expr(&mut condition, &mut |expr, _| {
            if let Expr::Identifier(name) = expr {
                *expr = Expr::CompoundIdentifier(vec![dialect.ident(called), name.clone()]);
            }
        });
        select.selection = walk::all_of([walk::conjuncts(select.selection.as_ref()), vec![condition]].concat());
        return;
    }
    // In WHERE it would turn an outer join into an inner one, so the table is filtered before it is joined.
    let columns: Vec<_> = catalog[table].columns.iter().map(|column| dialect.ident(&column.name).to_string()).collect();
    let (columns, name) = (columns.join(", "), dialect.table_sql(&catalog[table]));
    let wrapped =
        format!("SELECT 1 FROM (SELECT {columns} FROM {name} WHERE {condition}) AS {}", dialect.ident(called));
    let Ok(mut wrapped) = syntax::parse(dialect, &wrapped) else { return };
    let Some(filtered) = walk::sole_select(&mut wrapped).and_then(|outer| outer.from.pop()) else { return };
    let mut replacement = filtered.relation;
    if let TableFactor::Derived { subquery, .. } = &mut replacement
        && let Some(inner) = walk::sole_select(subquery)
    {
        // It has no place in the text that was resolved, and must not pass for a SELECT that has.
        inner.select_token = sqlparser::ast::helpers::attached_token::AttachedToken::empty();
    }
    for factor in walk::factors(select) {
        if let TableFactor::Table { name, alias, .. } = factor
            && alias
                .as_ref()
                .map(|alias| &alias.name)
                .or(name.0.last().and_then(|part| part.as_ident()))
                .is_some_and(|own| syntax::name_of(own).eq_ignore_ascii_case(called))
        {
            *factor = replacement.clone();
        }
    }
}
