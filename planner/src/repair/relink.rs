//! Rebuilds a SELECT's FROM clause from the tables that its other clauses read.

use rowcall_sql::resolve::{Binding, Clause, ColumnUse, ScopeId};
use rowcall_sql::syntax::name_of;
use rowcall_sql::{ColumnId, TableId, walk};
use sqlparser::ast::{BinaryOperator, Expr, JoinOperator, Query, Select};

use super::Subject;
use super::from_clause::{self, Member};

pub(super) struct Relinked {
    pub query: Query,
    /// The tables that it is there to read, for a message.
    pub tables: String,
    /// With the bridges between them.
    pub table_count: usize,
}

/// `keep` says which tables stay though nothing reads them.
pub(super) fn relink(subject: &Subject, scope: ScopeId, keep: &dyn Fn(TableId) -> bool) -> Option<Relinked> {
    let mut query = subject.query.clone();
    if subject.names.scopes[scope].sources.len() > 1 {
        from_clause::qualify_columns(subject, &mut query, scope);
    }
    let mut outcome = None;
    walk::each_select(&mut query, &mut |select| {
        if subject.names.scope_of(select) == Some(scope) && can_rebuild(subject, select, scope) {
            outcome = rebuild(subject, select, scope, keep).map(|tables| (tables, walk::factors(select).count()));
        }
    });
    outcome.map(|(tables, table_count)| Relinked { query, tables, table_count })
}

pub(super) fn compared_columns(subject: &Subject, condition: &Expr) -> Option<(ColumnId, ColumnId)> {
    let Expr::BinaryOp { left, op: BinaryOperator::Eq, right } = condition else { return None };
    subject.origin(left).zip(subject.origin(right))
}

/// Only where the graph knows better: with no keys between two tables, any join may be the right one.
pub(super) fn are_unrelated(subject: &Subject, a: ColumnId, b: ColumnId) -> bool {
    let (catalog, joins) = (subject.catalog(), &subject.schema.joins);
    let holds_text = |column| subject.schema.profile(column).holds_text();
    let cannot_be_a_reference = match (subject.is_key(a), subject.is_key(b)) {
        (true, true) => true,
        (false, false) => false,
        // A key and a plain column of its kind may be a reference that nobody declared.
        _ => holds_text(a) != holds_text(b) || joins.between(a.table, b.table).next().is_some(),
    };
    // A shared name shows a shared meaning, unless it is a bare `id` that each table has for itself.
    let is_own_id = |id: ColumnId| catalog.primary_key(id.table) == [id] && catalog[id].name.len() <= 2;
    let share_a_name = catalog[a].name.eq_ignore_ascii_case(&catalog[b].name) && !(is_own_id(a) && is_own_id(b));
    a.table != b.table
        && !joins.relates(a, b)
        && cannot_be_a_reference
        && !share_a_name
        && joins.path(a.table, &[b.table]).is_some()
}

fn can_rebuild(subject: &Subject, select: &mut Select, scope: ScopeId) -> bool {
    let mut operators = select.from.iter().flat_map(|tables| &tables.joins).map(|join| &join.join_operator);
    // An outer join says something that a rebuilt one would lose, which matters only if the query could run.
    let can_go = |operator: &JoinOperator| {
        let is_inner = matches!(operator, JoinOperator::Join(_) | JoinOperator::Inner(_));
        !from_clause::is_joined_without_on(operator) && (is_inner || !subject.resolves())
    };
    let mut sources = subject.names.scopes[scope].sources.iter();
    operators.all(can_go)
        && sources.all(|source| source.table.is_some() || from_clause::is_missing(subject, select, &source.name))
}

fn rebuild(subject: &Subject, select: &mut Select, scope: ScopeId, keep: &dyn Fn(TableId) -> bool) -> Option<String> {
    let is_link = |condition: &Expr| {
        matches!(condition, Expr::BinaryOp { left, op: BinaryOperator::Eq, right }
            if subject.names.column(left).is_some() && subject.names.column(right).is_some())
    };
    let (links, filters): (Vec<_>, Vec<_>) = walk::on_conditions(select).into_iter().partition(is_link);
    let reads_all = select.projection.iter().any(|item| walk::item_expr(item).is_none());

    let (mut known, mut wanted) = (Vec::new(), Vec::<Member>::new());
    for (index, source) in subject.names.scopes[scope].sources.iter().enumerate() {
        let Some(table) = source.table else { continue };
        let is_needed = reads_all || is_read(subject, scope, index, &filters);
        let is_repeat = wanted.iter().any(|(other, _)| *other == table);
        // A self-join has roles that keys do not give.
        if is_repeat && (is_needed || subject.resolves()) {
            return None;
        }
        known.push((table, source.name.clone()));
        if !is_repeat && (is_needed || keep(table)) {
            wanted.push((table, source.name.clone()));
        }
    }
    if wanted.is_empty() {
        wanted.extend(known.first().cloned());
    }

    let written = |[a, b]: [&Member; 2]| {
        let joins_them = |(x, y): (ColumnId, ColumnId)| {
            [(x.table, y.table), (y.table, x.table)].contains(&(a.0, b.0)) && !are_unrelated(subject, x, y)
        };
        let sound = links.iter().filter(|link| compared_columns(subject, link).is_some_and(joins_them));
        walk::all_of(sound.cloned().collect())
    };
    select.from = vec![from_clause::rebuild(subject, &wanted, &known, &written)?];
    select.selection = walk::all_of([walk::conjuncts(select.selection.as_ref()), filters].concat());
    Some(wanted.iter().map(|(table, _)| subject.catalog()[*table].full_name()).collect::<Vec<_>>().join(" and "))
}

/// Whether anything but the links between tables reads this source. `filters` are the other ON conditions.
fn is_read(subject: &Subject, scope: ScopeId, source: usize, filters: &[Expr]) -> bool {
    let table = subject.names.scopes[scope].sources[source].table;
    let is_in_a_link = |column: &ColumnUse| {
        let is_it = |expr: &Expr| subject.names.column(expr).is_some_and(|one| one.name.span == column.name.span);
        (column.scope, column.clause) == (scope, Clause::From) && !filters.iter().any(|one| walk::any_expr(one, is_it))
    };
    subject.names.columns.iter().filter(|column| !is_in_a_link(column)).any(|column| match &column.binding {
        Binding::Column { scope: holder, source: read, .. } => (*holder, *read) == (scope, source),
        Binding::Ambiguous { scope: holder, sources } => (*holder, sources[0]) == (scope, source),
        Binding::Unknown | Binding::Opaque => {
            let has_it = |table| subject.catalog().find_column(table, &name_of(&column.name)).is_some();
            column.scope == scope && table.is_some_and(has_it)
        }
        Binding::Alias => false,
    })
}
