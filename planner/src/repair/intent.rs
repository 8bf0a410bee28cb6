//! A query that runs, but returns something other than what the question asks for.

use rowcall_schema::words;
use rowcall_sql::ColumnId;
use rowcall_sql::resolve::{Binding, Clause, ColumnUse};
use rowcall_sql::walk::{self, any_expr};
use sqlparser::ast::{
    Expr, GroupByExpr, OrderBy, OrderByExpr, OrderByKind, OrderByOptions, OrderBySort, Query, Select, SelectItem,
};

use super::FaultClass::{Aggregation, Join, Logic};
use super::roles::{has_name_word, is_measure, is_name};
use super::{Diagnosis, Fix, Subject, from_clause};

const COUNTING: [&str; 10] =
    ["how many", "number", "count", "total", "amount", "frequen", "how often", "how much", "times", "occurr"];
const IDENTIFYING: [&str; 6] = ["id", "code", "number", "key", "info", "detail"];

/// A count that only served to pick the one top row, or a key that the rows do not need to be told apart.
pub(super) fn unasked_column(subject: &Subject) -> Option<Diagnosis> {
    let said_any = |phrases: &[&str]| phrases.iter().any(|phrase| subject.question_contains(phrase));
    let limit = subject.query.limit_clause.as_ref().map(ToString::to_string);
    let picks_top_row =
        limit.as_ref().is_some_and(|limit| limit.trim() == "LIMIT 1") && subject.query.order_by.is_some();
    let mut query = subject.query.clone();
    let select = editable_projection(&mut query).filter(|select| select.projection.len() > 1)?;
    let columns = select.projection.iter().filter_map(|item| subject.origin(walk::item_expr(item)?));
    let columns: Vec<_> = columns.collect();
    let shows_asked_column = columns.iter().any(|column| subject.named.contains(column));
    let others = || columns.iter().copied().filter(|column| !subject.is_key(*column));
    let is_unique_name = |column| is_name(subject.schema, column) && subject.schema.profile(column).is_unique;
    let merges_rows =
        select.distinct.is_some() || !matches!(&select.group_by, GroupByExpr::Expressions(keys, _) if keys.is_empty());
    let has_namesakes = others().any(|column| is_name(subject.schema, column)) && !others().any(is_unique_name);
    let is_ranking = limit.is_some() && !picks_top_row;
    let is_anonymous = !others()
        .any(|column| subject.schema.profile(column).holds_text() && subject.schema.get_time_storage(column).is_none());
    let needs_key = merges_rows || has_namesakes || is_anonymous || is_ranking && !others().any(is_unique_name);
    let has_aggregate = any_expr(&select.projection, walk::is_aggregate);
    let is_unasked = |expr: &Expr| match subject.origin(expr) {
        Some(column) => {
            let is_id = subject.is_key(column) && !subject.schema.profile(column).holds_text();
            let is_filtered =
                subject.names.columns.iter().any(|one| one.origin() == Some(column) && one.clause == Clause::Where);
            is_id
                && !is_filtered
                && !needs_key
                && shows_asked_column
                && !has_aggregate
                && !said_any(&IDENTIFYING)
                && !said_any(&["each", "every"])
                && subject.mention(&subject.catalog()[column].name) < 1.0
        }
        None => walk::calls(expr, &["count"]) && picks_top_row && !said_any(&COUNTING) && !said_any(&["top", "rank"]),
    };
    let index = select.projection.iter().position(|item| walk::item_expr(item).is_some_and(is_unasked))?;
    let dropped = select.projection.remove(index);
    let value = walk::item_expr(&dropped)?;
    if let SelectItem::ExprWithAlias { alias, .. } = &dropped {
        walk::each_expr(&mut query, &mut |expr, _| {
            let column = subject.names.column(expr).filter(|column| column.binding == Binding::Alias);
            if column.is_some_and(|column| column.name.value.eq_ignore_ascii_case(&alias.value)) {
                *expr = value.clone();
            }
        });
    }
    let fix = Fix::new(query, Logic, 0.9, format!("Left {value} out of the result, since it was not asked for"));
    Some(Diagnosis::certain(Logic, format!("{value} was not asked for"), vec![fix]))
}

/// "In alphabetical order", of a single column, with no ORDER BY.
pub(super) fn missing_order(subject: &Subject) -> Option<Diagnosis> {
    let is_descending = subject.question_contains("descending") || subject.question_contains("reverse");
    let mut query =
        Some(subject.query.clone()).filter(|query| query.order_by.is_none() && query.limit_clause.is_none())?;
    let [item] = &editable_projection(&mut query)?.projection[..] else { return None };
    let expr = walk::item_expr(item)?.clone();
    if !subject.question_contains("alphabetic") || !subject.schema.profile(subject.origin(&expr)?).holds_text() {
        return None;
    }
    let problem = format!("the question asks for alphabetical order, but the rows are not sorted by {expr}");
    let description = format!("Sorted by {expr}, as the question asks");
    let options = OrderByOptions { sort: is_descending.then_some(OrderBySort::Desc), nulls_first: None };
    let kind = OrderByKind::Expressions(vec![OrderByExpr { expr, options, with_fill: None }]);
    query.order_by = Some(OrderBy { kind, interpolate: None });
    Some(Diagnosis::certain(Logic, problem, vec![Fix::new(query, Logic, 0.9, description)]))
}

/// The result shows a column that the question never mentions, while one that it names goes unused.
pub(super) fn wrong_column(subject: &Subject) -> Option<Diagnosis> {
    let catalog = subject.catalog();
    let used: Vec<_> = subject.names.columns.iter().filter_map(|column| column.origin()).collect();
    let own_terms = |column: ColumnId| {
        let of_table = words::terms(&catalog[column.table].name);
        words::terms(&catalog[column].name).into_iter().filter(move |term| !of_table.contains(term))
    };
    let covered: Vec<_> = used.iter().flat_map(|column| words::terms(&catalog[*column].name)).collect();
    let is_unused =
        |column: &&ColumnId| !used.contains(column) && own_terms(**column).any(|term| !covered.contains(&term));

    let mut query = subject.query.clone();
    let select = editable_projection(&mut query).filter(|_| !subject.is_analytical())?;
    let (mut shown, item_count) = (Vec::new(), select.projection.len());
    walk::each_expr(&mut select.projection, &mut |expr, depth| {
        shown.extend(subject.names.column(expr).filter(|_| depth == 0))
    });
    shown.into_iter().find_map(|column| {
        let (old, source) = (column.origin()?, &subject.names.scopes[column.scope].sources[column.local_source()?]);
        let is_described = catalog[old].comment.as_ref().is_some_and(|comment| subject.mention(comment) > 0.0);
        if is_described || subject.named.contains(&old) || own_terms(old).any(|term| subject.has_question_term(&term)) {
            return None;
        }
        let is_grouped_key = |other: &ColumnUse| other.binding == column.binding && other.clause == Clause::GroupBy;
        let is_grouped = subject.names.columns.iter().any(is_grouped_key);
        let is_identifying = is_name(subject.schema, old) && subject.mentions_table(old.table)
            || item_count > 1 && (subject.is_key(old) || is_name(subject.schema, old));
        let can_replace = |new: &&ColumnId| {
            // "Total" asks for a sum, and not for the column of that name.
            let is_named_by_sum = is_measure(subject.schema, old) && has_name_word(subject.schema, **new, "total");
            new.table == old.table
                && !(is_measure(subject.schema, **new) && (is_grouped || is_identifying || is_named_by_sum))
        };
        let new = subject.named.iter().filter(is_unused).find(can_replace)?;
        let mut query = subject.query.clone();
        walk::each_expr(&mut query, &mut |expr, _| {
            if subject
                .names
                .column(expr)
                .is_some_and(|other| other.name.span == column.name.span || is_grouped_key(other))
            {
                *expr = subject.qualified(&source.name, &catalog[*new].name);
            }
        });
        let (old, new) = (&catalog[old].name, &catalog[*new].name);
        let fix = Fix::new(query, Logic, 0.6, format!("Showed {new}, which the question names, in place of {old}"));
        Some(Diagnosis::suspected(Logic, format!("the question names {new}, but the query shows {old}"), vec![fix]))
    })
}

/// "For each segment", with totals that are broken down by something else or not at all.
pub(super) fn missing_breakdown(subject: &Subject) -> Option<Diagnosis> {
    let catalog = subject.catalog();
    let rest =
        [" each ", " per ", " every "].iter().find_map(|cue| Some(subject.folded_question().split_once(cue)?.1))?;
    let phrase: Vec<_> = rest.split(' ').take(3).take_while(|word| !words::is_stop_word(word)).collect();
    let noun = words::terms(&phrase.join(" ")).pop()?;
    let has_noun = |name: &str, comment: &Option<String>| words::described(name, comment).contains(&noun);
    let is_of_noun = |id: ColumnId| has_noun(&catalog[id].name, &catalog[id].comment);
    // "Each customer" means a table's rows, which any of several columns may stand for.
    if catalog.tables.iter().any(|table| has_noun(&table.name, &table.comment)) {
        return None;
    }
    let is_in_query = |id: &ColumnId| subject.names.tables().any(|table| table == id.table);
    let wanted = subject
        .named
        .iter()
        .copied()
        .filter(|id| is_of_noun(*id) && !is_measure(subject.schema, *id))
        .min_by_key(|id| !is_in_query(id))?;

    let mut query = subject.query.clone();
    let scope = subject.names.scope_of(editable_projection(&mut query)?)?;
    let sources = &subject.names.scopes[scope].sources;
    let source = sources.iter().find(|source| source.table == Some(wanted.table));
    if source.is_none() {
        from_clause::qualify_columns(subject, &mut query, scope);
    }
    let select = editable_projection(&mut query)?;
    let is_asked_for = |expr: &Expr| {
        subject
            .names
            .column(expr)
            .is_some_and(|column| column.origin().is_none_or(|id| subject.named.contains(&id) || is_of_noun(id)))
    };
    let (totals, keys): (Vec<_>, Vec<_>) =
        select.projection.drain(..).partition(|item| any_expr(item, walk::is_aggregate));
    let sums_it = |expr: &Expr| {
        walk::is_aggregate(expr)
            && !walk::calls(expr, &["count"])
            && any_expr(expr, |inner| subject.origin(inner) == Some(wanted))
    };
    if totals.is_empty()
        || any_expr(&keys, is_asked_for)
        || any_expr(&select.group_by, is_asked_for)
        || any_expr(&totals, sums_it)
    {
        return None;
    }
    let table = source
        .map(|source| source.name.clone())
        .or_else(|| from_clause::attach(subject, select, scope, wanted.table))?;
    let key = subject.qualified(&table, &catalog[wanted].name);
    select.projection = [vec![SelectItem::UnnamedExpr(key.clone())], totals].concat();
    select.group_by = GroupByExpr::Expressions(vec![key], Vec::new());
    // Within one group, counting the key's values says nothing.
    walk::each_expr(&mut select.projection, &mut |expr, _| {
        if walk::calls(expr, &["count"]) && any_expr(&*expr, |inner| subject.origin(inner) == Some(wanted)) {
            *expr = subject.expression("COUNT(*)").unwrap_or(expr.clone());
        }
    });
    let path = catalog.path_of(wanted);
    let class = if source.is_some() { Aggregation } else { Join };
    let fix = Fix::new(query, class, 0.65, format!("Broke the result down by {path}, as the question asks"));
    Some(Diagnosis::suspected(Aggregation, format!("the result is not broken down by {path}"), vec![fix]))
}

/// The outermost SELECT, unless `ORDER BY 2` or the like depends on where its columns stand.
fn editable_projection(query: &mut Query) -> Option<&mut Select> {
    let is_position = |expr: &Expr| matches!(expr, Expr::Value(_));
    let sorts_by_position = any_expr(&query.order_by, is_position);
    walk::sole_select(query).filter(|select| !sorts_by_position && !any_expr(&select.group_by, is_position))
}
