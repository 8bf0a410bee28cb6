//! Building FROM clauses along the join graph.

use rowcall_schema::Join as Key;
use rowcall_sql::resolve::{Binding, Problem, ScopeId};
use rowcall_sql::{ColumnId, TableId, syntax, walk};
use sqlparser::ast::{
    BinaryOperator, Expr, Join, JoinConstraint, JoinOperator, ObjectName, Query, Select, SelectItem,
    SelectItemQualifiedWildcardKind, TableFactor, TableWithJoins,
};

use super::Subject;

/// A table, and the name that the query knows it by.
pub(super) type Member = (TableId, String);

/// USING, NATURAL, or a CROSS JOIN that is meant as one.
pub(super) fn is_joined_without_on(operator: &JoinOperator) -> bool {
    matches!(operator, JoinOperator::CrossJoin(_))
        || !matches!(syntax::join_constraint(operator), Some(JoinConstraint::On(_) | JoinConstraint::None))
}

/// Whether a source names a table that does not exist.
pub(super) fn is_missing(subject: &Subject, select: &mut Select, source_name: &str) -> bool {
    walk::factors(select).any(|factor| {
        let TableFactor::Table { name, alias, .. } = factor else { return false };
        let Some(own) = name.0.last().and_then(|part| part.as_ident()) else { return false };
        let is_it = |problem: &_| matches!(problem, Problem::UnknownTable { at, .. } if *at == own.span.start);
        let known_as = alias.as_ref().map_or(own, |alias| &alias.name);
        syntax::name_of(known_as).eq_ignore_ascii_case(source_name) && subject.names.problems.iter().any(is_it)
    })
}

/// Ties a scope's bare columns to their sources, so that a table joined later cannot make them ambiguous.
pub(super) fn qualify_columns(subject: &Subject, query: &mut Query, scope: ScopeId) {
    walk::each_expr(query, &mut |expr, _| {
        if let Some(column) = subject.names.column(expr).filter(|column| column.qualifier.is_none())
            && let Binding::Column { scope: holder, source, origin: Some(_) } = column.binding
            && holder == scope
            && let source = &subject.names.scopes[scope].sources[source]
            && !source.name.is_empty()
        {
            *expr = subject.of_source(source, &syntax::name_of(&column.name));
        }
    });
}

/// Joins `table`, through any bridges that it needs, and returns its name in the query.
pub(super) fn attach(subject: &Subject, select: &mut Select, scope: ScopeId, table: TableId) -> Option<String> {
    let sources = &subject.names.scopes[scope].sources;
    if let ([SelectItem::Wildcard(options)], [only]) = (&select.projection[..], &sources[..]) {
        let name = ObjectName::from(vec![subject.schema.dialect().ident(&only.name)]);
        select.projection =
            vec![SelectItem::QualifiedWildcard(SelectItemQualifiedWildcardKind::ObjectName(name), options.clone())];
    }
    let mut members: Vec<_> = sources.iter().filter_map(|source| Some((source.table?, source.name.clone()))).collect();
    let tables = select.from.last_mut()?;
    extend(subject, tables, &mut members, table, &[], &|_| None)?;
    members.into_iter().find(|(member, _)| *member == table).map(|(_, name)| name)
}

/// Puts `table` in the place of the scope's only table, if it has every column that was read from that one.
pub(super) fn swap_sole_table(
    subject: &Subject,
    select: &mut Select,
    scope: ScopeId,
    table: TableId,
) -> Option<String> {
    let [only] = &subject.names.scopes[scope].sources[..] else { return None };
    let mut read = subject
        .names
        .columns
        .iter()
        .filter(|one| matches!(one.binding, Binding::Column { scope: holder, .. } if holder == scope));
    let mut has_all =
        |_: &_| read.all(|column| subject.catalog().find_column(table, &syntax::name_of(&column.name)).is_some());
    *walk::factors(select).next()? = factor(subject, table, &only.name).filter(&mut has_all)?;
    Some(only.name.clone())
}

/// A FROM clause of `wanted`, joined on keys. `written` says how the query joined two tables, where that was sound.
pub(super) fn rebuild(
    subject: &Subject,
    wanted: &[Member],
    known: &[Member],
    written: &dyn Fn([&Member; 2]) -> Option<Expr>,
) -> Option<TableWithJoins> {
    let (first, name) = wanted.first()?;
    let mut tables = TableWithJoins { relation: factor(subject, *first, name)?, joins: Vec::new() };
    let mut members = vec![wanted[0].clone()];
    // The nearest table next, so that those already wanted serve as bridges.
    loop {
        let joined: Vec<_> = members.iter().map(|(table, _)| *table).collect();
        let distance =
            |table: &TableId| subject.schema.joins.path(*table, &joined).map_or(usize::MAX, |path| path.len());
        let missing = wanted.iter().map(|(table, _)| *table).filter(|table| !joined.contains(table));
        let Some(next) = missing.min_by_key(distance) else { return Some(tables) };
        extend(subject, &mut tables, &mut members, next, &[wanted, known].concat(), written)?;
    }
}

fn extend(
    subject: &Subject,
    tables: &mut TableWithJoins,
    members: &mut Vec<Member>,
    goal: TableId,
    known: &[Member],
    written: &dyn Fn([&Member; 2]) -> Option<Expr>,
) -> Option<()> {
    let joined: Vec<_> = members.iter().map(|(table, _)| *table).collect();
    let path = subject.schema.joins.path(goal, &joined)?;
    for step in path.windows(2).rev() {
        let old = members.iter().find(|(table, _)| *table == step[1])?;
        let own_name = || (step[0], subject.catalog()[step[0]].name.clone());
        let new = known.iter().find(|(table, _)| *table == step[0]).cloned().unwrap_or_else(own_name);
        if members.iter().any(|(_, name)| name.eq_ignore_ascii_case(&new.1)) {
            return None;
        }
        let condition = written([old, &new]).or_else(|| key_condition(subject, old, &new))?;
        let join_operator = JoinOperator::Join(JoinConstraint::On(condition));
        tables.joins.push(Join { relation: factor(subject, new.0, &new.1)?, global: false, join_operator });
        members.push(new);
    }
    Some(())
}

/// Of several keys between two tables, the one whose name the question comes nearest to.
pub(super) fn likeliest_key<'a>(subject: &Subject<'a>, a: TableId, b: TableId) -> Option<&'a Key> {
    let mention = |key: &Key| subject.mention(&subject.catalog()[key.pairs[0].0].name);
    subject.schema.joins.between(a, b).reduce(|best, key| if mention(key) > mention(best) { key } else { best })
}

fn key_condition(subject: &Subject, old: &Member, new: &Member) -> Option<Expr> {
    let pairs = likeliest_key(subject, old.0, new.0)?.pairs.iter();
    let equality = |&(from, to): &(ColumnId, _)| {
        let (of_old, of_new) = if from.table == old.0 { (from, to) } else { (to, from) };
        let side = |member: &Member, column: ColumnId| subject.qualified(&member.1, &subject.catalog()[column].name);
        walk::binary(side(old, of_old), BinaryOperator::Eq, side(new, of_new))
    };
    walk::all_of(pairs.map(equality).collect())
}

fn factor(subject: &Subject, table: TableId, name: &str) -> Option<TableFactor> {
    let (dialect, table) = (subject.schema.dialect(), &subject.catalog()[table]);
    let alias = if name == table.name { String::new() } else { format!(" AS {}", dialect.ident(name)) };
    let mut query = syntax::parse(dialect, &format!("SELECT 1 FROM {}{alias}", dialect.table_sql(table))).ok()?;
    Some(walk::sole_select(&mut query)?.from.pop()?.relation)
}
