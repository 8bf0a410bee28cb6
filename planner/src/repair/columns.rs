//! Names that do not resolve.

use std::collections::BTreeSet;

use rowcall_schema::{asks_for_copy, words};
use rowcall_sql::resolve::{Binding, Clause, ColumnUse, Problem, Source};
use rowcall_sql::syntax::name_of;
use rowcall_sql::{ColumnId, TableId, walk};
use sqlparser::ast::{BinaryOperator, Expr, InTarget, ObjectName, Select, TableAlias, TableFactor};

use super::FaultClass::{Filter, Join, Schema, Syntax};
use super::{Diagnosis, Fix, Subject, from_clause};

const MAX_READINGS: usize = 2;
const MIN_SIMILARITY: f64 = 0.5;
const MIN_TABLE_SIMILARITY: f64 = 0.8;

pub(super) fn misnamed_table(subject: &Subject) -> Option<Diagnosis> {
    let catalog = subject.catalog();
    subject.names.problems.iter().find_map(|problem| {
        let Problem::UnknownTable { name: written, at } = problem else { return None };
        let bare = written.rsplit('.').next().unwrap_or(written);
        let is_spelt_so = |table: &TableId| {
            [catalog[*table].full_name(), catalog[*table].name.clone()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(written))
        };
        let usable = || catalog.table_ids().filter(|table| !subject.excluded_tables.contains(table));
        let mut namesakes: Vec<_> = usable().filter(is_spelt_so).collect();
        if namesakes.iter().any(|table| names_schema(subject, *table)) {
            namesakes.retain(|table| names_schema(subject, *table));
        }
        namesakes.truncate(MAX_READINGS);
        let (tables, class, trust) = match namesakes.len() {
            0 => {
                let scored = usable().map(|table| (similarity(subject, bare, &catalog[table].name), table));
                (
                    vec![
                        scored
                            .filter(|(score, _)| *score >= MIN_TABLE_SIMILARITY)
                            .max_by(|a, b| a.0.total_cmp(&b.0))?
                            .1,
                    ],
                    Schema,
                    0.85,
                )
            }
            // Only its case, its quotes or its schema was missing.
            1 => (namesakes, Syntax, 0.99),
            _ => (namesakes, Schema, 0.6),
        };
        let fix = |table: TableId| {
            let (query, ()) = subject.edit_select(|select, scope| {
                let needs_old_name = !catalog[table].name.eq_ignore_ascii_case(bare)
                    && subject.names.columns.iter().any(|column| {
                        subject.names.outward(column.scope).any(|around| around == scope)
                            && column
                                .qualifier
                                .as_ref()
                                .is_some_and(|qualifier| name_of(qualifier).eq_ignore_ascii_case(bare))
                    });
                walk::factors(select).find_map(|factor| {
                    let TableFactor::Table { name, alias, .. } = factor else { return None };
                    let old = name.0.last()?.as_ident().filter(|ident| ident.span.start == *at)?.clone();
                    if needs_old_name {
                        alias.get_or_insert(TableAlias { explicit: true, name: old, columns: Vec::new(), at: None });
                    }
                    *name = ObjectName::from(subject.dialect().table_name(&catalog[table]));
                    Some(())
                })
            })?;
            Some(Fix::new(
                query,
                class,
                trust,
                format!("Read the table {written} as {}", subject.dialect().table_sql(&catalog[table])),
            ))
        };
        let fixes = tables.into_iter().map(fix).collect::<Option<_>>()?;
        Some(Diagnosis::certain(class, format!("there is no table {written}"), fixes))
    })
}

/// `orders` or `sales.orders`, where the question names the schema of `archive.orders` and not the other's.
pub(super) fn table_of_another_schema(subject: &Subject) -> Option<Diagnosis> {
    let catalog = subject.catalog();
    let (read, named) = subject.names.tables().filter(|table| !names_schema(subject, *table)).find_map(|read| {
        let mut namesakes = catalog.table_ids().filter(|other| catalog[*other].name == catalog[read].name);
        let is_unread = |other: &TableId| !subject.names.tables().any(|table| table == *other);
        Some((read, namesakes.find(|other| names_schema(subject, *other) && is_unread(other))?))
    })?;
    let (query, ()) = subject.edit_select(|select, scope| {
        let source = subject.names.scopes[scope].sources.iter().find(|source| source.table == Some(read))?;
        walk::factors(select).find_map(|factor| {
            let TableFactor::Table { name, alias, .. } = factor else { return None };
            let known_as = alias.as_ref().map_or(name.0.last()?.as_ident()?, |alias| &alias.name);
            let is_source = name_of(known_as).eq_ignore_ascii_case(&source.name);
            is_source.then(|| *name = ObjectName::from(subject.dialect().table_name(&catalog[named])))
        })
    })?;
    let (read, schema, named) = (catalog[read].full_name(), &catalog[named].schema, catalog[named].full_name());
    let fix =
        Fix::new(query, Schema, 0.95, format!("Read {named} in place of {read}, since the question names {schema}"));
    Some(Diagnosis::suspected(
        Schema,
        format!("the question names {schema}, but the query reads {read} and not {named}"),
        vec![fix],
    ))
}

/// Whether the question names the table's schema. A word such as "sales" is no such evidence against an archive.
fn names_schema(subject: &Subject, table: TableId) -> bool {
    let (catalog, said) = (subject.catalog(), subject.repairer.said);
    let is_asked_copy = |id: TableId| subject.schema.copies.contains(&id) && asks_for_copy(said, &catalog[id]);
    let has_asked_copy =
        || subject.schema.copies.iter().any(|copy| catalog[*copy].name == catalog[table].name && is_asked_copy(*copy));
    catalog[table].needs_schema
        && !subject.excluded_tables.contains(&table)
        && (is_asked_copy(table) || subject.mention(&catalog[table].schema) == 1.0 && !has_asked_copy())
}

pub(super) fn unknown_column(subject: &Subject) -> Option<Diagnosis> {
    let column = subject.names.columns.iter().find(|column| column.binding == Binding::Unknown)?;
    let (catalog, name) = (subject.catalog(), name_of(&column.name));
    let originals = catalog.table_ids().filter(|table| !subject.excluded_tables.contains(table));
    let holders: Vec<_> = originals.filter_map(|table| catalog.find_column(table, &name)).collect();
    let mut problem = format!("there is no column {}", column.written());
    if !holders.is_empty() {
        let tables: Vec<_> = holders.iter().take(3).map(|holder| catalog[holder.table].full_name()).collect();
        problem += &format!(" here; {name} is in {}", tables.join(" and "));
    }
    let mut fixes = Vec::from_iter(as_text(subject, column));
    if fixes.is_empty() {
        fixes = from_another_source(subject, column);
    }
    if fixes.is_empty() {
        fixes = from_an_unjoined_table(subject, column, holders);
        fixes.extend(by_a_near_name(subject, column, fixes.is_empty()));
    }
    Some(Diagnosis::certain(Schema, problem, fixes))
}

pub(super) fn ambiguous_column(subject: &Subject) -> Option<Diagnosis> {
    let (column, scope, sources) = subject.names.columns.iter().find_map(|column| match &column.binding {
        Binding::Ambiguous { scope, sources } => Some((column, *scope, sources)),
        _ => None,
    })?;
    let name = name_of(&column.name);
    let sources: Vec<_> = sources.iter().map(|source| &subject.names.scopes[scope].sources[*source]).collect();
    let stored: Vec<_> =
        sources.iter().filter_map(|source| subject.catalog().find_column(source.table?, &name)).collect();
    let is_one_key =
        stored.len() == sources.len() && stored.iter().all(|id| subject.schema.joins.relates(stored[0], *id));
    let fix = |(rank, source): (usize, &&Source)| {
        let is_named = source.table.is_some_and(|table| subject.mentions_table(table));
        let trust = if is_one_key { 0.95 } else { 0.6 + 0.15 * f64::from(is_named) - 0.05 * rank as f64 };
        let query = subject.replace_column(column, &subject.of_source(source, &name));
        Fix::new(query, Schema, trust, format!("Read the ambiguous {name} as {}.{name}", source.name))
    };
    let fixes = sources.iter().enumerate().take(if is_one_key { 1 } else { MAX_READINGS }).map(fix).collect();
    Some(Diagnosis::certain(Schema, format!("{name} is in more than one of the joined tables"), fixes))
}

/// `city = "Oslo"`. Elsewhere a double-quoted word is far more likely a misspelt name.
fn as_text(subject: &Subject, column: &ColumnUse) -> Option<Fix> {
    let is_it = |expr: &Expr| match expr {
        Expr::Identifier(name) => name.span == column.name.span && name.quote_style == Some('"'),
        _ => false,
    };
    let (query, ()) = subject.edit_expr(|expr| {
        let operands: Vec<&mut Expr> = match expr {
            Expr::BinaryOp { op: BinaryOperator::And | BinaryOperator::Or, .. } => return None,
            Expr::BinaryOp { right, .. } | Expr::Like { pattern: right, .. } => vec![right],
            Expr::Between { low, high, .. } => vec![low, high],
            Expr::In { target: InTarget::List(items), .. } => items.iter_mut().collect(),
            Expr::Case { conditions, else_result, .. } => {
                conditions.iter_mut().map(|when| &mut when.result).chain(else_result.as_deref_mut()).collect()
            }
            _ => return None,
        };
        operands
            .into_iter()
            .find(|operand| is_it(operand))
            .map(|it| *it = subject.dialect().literal(&name_of(&column.name)))
    })?;
    Some(Fix::new(query, Syntax, 0.98, format!("Read {} as text", column.name)))
}

/// The column is in sight under another alias.
fn from_another_source(subject: &Subject, column: &ColumnUse) -> Vec<Fix> {
    let name = name_of(&column.name);
    let sources = subject.names.scopes[column.scope].sources.iter();
    let mut holders: Vec<_> = sources
        .filter(|source| source.columns.iter().flatten().any(|output| output.name.eq_ignore_ascii_case(&name)))
        .collect();
    let meant = column.qualifier.as_ref().and_then(|qualifier| subject.catalog().find_table(&name_of(qualifier)));
    if let Some(meant) = meant.filter(|table| subject.catalog().find_column(*table, &name).is_some()) {
        holders.retain(|source| source.table == Some(meant));
    }
    let trust = if holders.len() == 1 { 0.85 } else { 0.6 };
    let fix = |source: &&Source| {
        let query = subject.replace_column(column, &subject.of_source(source, &name));
        Fix::new(query, Schema, trust, format!("Read {} as {}.{name}", column.written(), source.name))
    };
    holders.iter().take(MAX_READINGS).map(fix).collect()
}

/// The column is real, and its table is not in the query.
fn from_an_unjoined_table(subject: &Subject, column: &ColumnUse, mut holders: Vec<ColumnId>) -> Vec<Fix> {
    let meant = column.qualifier.as_ref().and_then(|qualifier| subject.catalog().find_table(&name_of(qualifier)));
    if holders.iter().any(|holder| Some(holder.table) == meant) {
        holders.retain(|holder| Some(holder.table) == meant);
    }
    let tables = tables_in_scope(subject, column);
    let distance =
        |holder: &ColumnId| subject.schema.joins.path(holder.table, &tables).map_or(usize::MAX, |path| path.len());
    holders.sort_by_cached_key(|holder| (!subject.mentions_table(holder.table), distance(holder)));
    holders.iter().take(MAX_READINGS).flat_map(|holder| bring_in(subject, column, *holder, 0.75)).collect()
}

/// Fixes that read `column` as `holder`: by joining its table, or by reading that table in place of the only other.
pub(super) fn bring_in(subject: &Subject, column: &ColumnUse, holder: ColumnId, trust: f64) -> Vec<Fix> {
    let (catalog, path) = (subject.catalog(), subject.catalog().path_of(holder));
    let is_renamed = !name_of(&column.name).eq_ignore_ascii_case(&catalog[holder].name);
    let instead = if is_renamed { format!(" in place of {}", column.written()) } else { String::new() };
    let edit = |change: &dyn Fn(&mut Select) -> Option<String>| {
        let (_, alias) = subject.edit_select(|select, scope| change(select).filter(|_| scope == column.scope))?;
        let mut query = subject.replace_column(column, &subject.qualified(&alias, &catalog[holder].name));
        from_clause::qualify_columns(subject, &mut query, column.scope);
        walk::each_select(&mut query, &mut |select| {
            if subject.names.scope_of(select) == Some(column.scope) {
                change(select);
            }
        });
        Some(query)
    };
    let joined = edit(&|select| from_clause::attach(subject, select, column.scope, holder.table));
    let mut fixes = Vec::from_iter(joined.map(|query| {
        Fix::new(query, Join, trust, format!("Joined {}, to read {path}{instead}", catalog[holder.table].full_name()))
    }));
    if fixes.is_empty() {
        let swapped = edit(&|select| from_clause::swap_sole_table(subject, select, column.scope, holder.table));
        fixes
            .extend(swapped.map(|query| {
                Fix::new(query, Join, trust * 0.8, format!("Changed the table, to read {path}{instead}"))
            }));
    }
    fixes
}

fn by_a_near_name(subject: &Subject, column: &ColumnUse, may_join: bool) -> Vec<Fix> {
    let (catalog, name) = (subject.catalog(), name_of(&column.name));
    let sources = &subject.names.scopes[column.scope].sources;
    let tables = tables_in_scope(subject, column);
    let neighbours = tables.iter().flat_map(|own| subject.schema.joins.neighbours(*own));
    let neighbours = neighbours.filter(|table| may_join && !subject.excluded_tables.contains(table));
    let in_reach = BTreeSet::from_iter(tables.iter().copied().chain(neighbours)).into_iter();
    let score = |id: ColumnId| {
        let with_table = format!("{} {}", catalog[id.table].name, catalog[id].name);
        let like = similarity(subject, &name, &catalog[id].name).max(0.95 * similarity(subject, &name, &with_table));
        let like =
            like.max(catalog[id].comment.as_ref().map_or(0.0, |comment| 0.9 * similarity(subject, &name, comment)));
        let source = sources.iter().find(|source| source.table == Some(id.table));
        let is_qualified =
            |qualifier| source.is_some_and(|source| subject.schema.dialect().names_table(qualifier, &source.name));
        let nearness = if column.qualifier.as_ref().is_some_and(is_qualified) { 0.1 } else { 0.0 }
            - 0.2 * f64::from(source.is_none());
        (like >= MIN_SIMILARITY)
            .then(|| ((like + nearness + 0.25 * subject.mention(&catalog[id].name)) / 1.25, id, source))
    };
    let mut near: Vec<_> = in_reach.flat_map(|table| catalog.columns_of(table)).filter_map(score).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let fixes = near.into_iter().take(MAX_READINGS).flat_map(|(score, id, source)| {
        let trust = (0.9 * score).min(0.85);
        let Some(source) = source else { return bring_in(subject, column, id, 0.75 * trust) };
        let query = subject.replace_column(column, &subject.qualified(&source.name, &catalog[id].name));
        // In a condition, another column is another filter.
        let class = if column.clause == Clause::Where && score < 0.75 { Filter } else { Schema };
        vec![Fix::new(query, class, trust, format!("Read {} as {}", column.written(), catalog.path_of(id)))]
    });
    fixes.collect()
}

fn tables_in_scope(subject: &Subject, column: &ColumnUse) -> Vec<TableId> {
    subject.names.scopes[column.scope].sources.iter().filter_map(|source| source.table).collect()
}

/// From 0 to 1, by shared words, by spelling or as an abbreviation, whichever says most.
fn similarity(subject: &Subject, written: &str, stored: &str) -> f64 {
    let (ours, theirs) = (words::terms(written), words::terms(stored));
    let shared = ours.iter().filter(|term| theirs.contains(term)).count().min(theirs.len());
    let by_words = 2.0 * shared as f64 / (ours.len() + theirs.len()).max(1) as f64;
    let by_spelling =
        strsim::normalized_damerau_levenshtein(&words::split(written).concat(), &words::split(stored).concat());
    by_words
        .max(if by_spelling >= 0.7 { by_spelling } else { 0.0 })
        .max(0.95 * subject.schema.names().abbreviates(stored, written))
}
