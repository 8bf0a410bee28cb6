//! Fan-out: an aggregate that reads a row once for each row that a join matches with it.

mod grain;

use rowcall_sql::derived_rows::{DerivedRows, list_group_keys};
use rowcall_sql::resolve::ScopeId;
use rowcall_sql::{syntax, walk};
use sqlparser::ast::{Expr, Function, Query, Select};

use super::FaultClass::Aggregation;
use super::roles::{is_lookup_table, is_unit_attribute};
use super::{Diagnosis, Fix, Subject};
use grain::JoinedSources;

const IGNORING_DUPLICATES: [&str; 4] = ["min", "max", "bool_and", "bool_or"];
/// These list the joined rows, which is what they are usually meant to do.
const LISTING: [&str; 3] = ["group_concat", "string_agg", "array_agg"];

/// An aggregate whose rows the keys do not show to be read once.
struct FanOut {
    scope: ScopeId,
    aggregate: Expr,
    /// What tells one of its rows from another within a group.
    identity: Vec<Expr>,
    /// False if `identity` is all of a table's columns, for lack of a key.
    has_key: bool,
    /// Whether weighting by the joined rows is a fair reading too.
    may_be_intended: bool,
    problem: String,
    /// Gives a row if the join does repeat one.
    probe: String,
}

pub(super) fn aggregate_over_repeated_rows(subject: &Subject) -> Option<Diagnosis> {
    let mut found = Vec::new();
    walk::each_query(&mut subject.query.clone(), &mut |query| found.extend(find_fan_outs(subject, query)));
    found.retain(|fan_out| !subject.is_ruled_out(&fan_out.probe, true));
    if let Some(pending) = found.iter().find(|fan_out| !subject.is_probed(&fan_out.probe)) {
        let diagnosis = Diagnosis::suspected(Aggregation, pending.problem.clone(), Vec::new());
        return Some(diagnosis.once_checked(pending.probe.clone()));
    }
    found.sort_by_key(|fan_out| fan_out.may_be_intended);
    let first = found.first()?;
    let in_scope: Vec<_> = found.iter().filter(|fan_out| fan_out.scope == first.scope).collect();
    let fix = count_rows_once(subject, &in_scope).map(|query| {
        let aggregates: Vec<_> = in_scope.iter().map(|fan_out| fan_out.aggregate.to_string()).collect();
        let description = format!("Read each row once in {}, although the join repeats it", aggregates.join(" and "));
        Fix::new(query, Aggregation, 0.9, description)
    });
    let diagnosis = Diagnosis::certain(Aggregation, first.problem.clone(), Vec::from_iter(fix));
    Some(Diagnosis { is_suspicion: first.may_be_intended, ..diagnosis })
}

/// Those of the SELECTs that make up the body of `query`.
fn find_fan_outs(subject: &Subject, query: &Query) -> Vec<FanOut> {
    let mut found: Vec<FanOut> = Vec::new();
    for select in walk::list_arms(&query.body) {
        let Some(joined) = JoinedSources::new(subject, select) else { continue };
        let mut check = |expr: &mut Expr, depth| {
            if let (0, Expr::Function(call)) = (depth, &*expr)
                && walk::is_aggregate(expr)
                && !walk::calls(expr, &IGNORING_DUPLICATES)
                && !walk::calls(expr, &LISTING)
                && !walk::is_distinct_call(call)
                && !found.iter().any(|known| (known.scope, &known.aggregate) == (joined.scope, &*expr))
            {
                found.extend(check_aggregate(subject, select, &joined, call));
            }
        };
        walk::each_expr(&mut select.clone(), &mut check);
        walk::each_expr(&mut query.order_by.clone(), &mut check);
    }
    found
}

fn check_aggregate(subject: &Subject, select: &Select, joined: &JoinedSources, call: &Function) -> Option<FanOut> {
    let (value, name) = (walk::get_aggregated_value(call)?, syntax::function_name(call));
    let group_keys = list_group_keys(&subject.names, select).unwrap_or_default();
    let results = list_results(value);
    let mut measured = joined.list_sources(&results);
    // Where each group holds one such row, a count counts the joined rows, and a mean is that row's value.
    let grouped = joined.find_determined(&[], &group_keys);
    if measured.is_empty() || !matches!(&*name, "sum" | "total") && measured.iter().all(|one| grouped.contains(one)) {
        return None;
    }
    // A product's price, summed over its sales, is a measure of the sales.
    let is_of_one_unit =
        |expr: &Expr| subject.origin(expr).is_some_and(|column| is_unit_attribute(subject.schema, column));
    if results
        .iter()
        .all(|result| !walk::any_expr(result, |expr| subject.names.column(expr).is_some() && !is_of_one_unit(expr)))
    {
        measured.extend(joined.find_repeating(&measured, &group_keys));
    }
    let repeating = joined.find_repeating(&measured, &group_keys)?;
    let repeated =
        *measured.iter().find(|source| !joined.is_determined_by_others(**source, &measured)).unwrap_or(&measured[0]);

    let keys: Vec<_> = measured.iter().map(|source| joined.find_identity(*source)).collect::<Option<_>>()?;
    let has_key = keys.iter().all(|(_, is_key)| *is_key);
    let mut identity: Vec<_> = keys.into_iter().flat_map(|(columns, _)| columns).collect();
    let filter = call.filter.as_deref();
    // A condition on another table can hold for only some of a row's copies.
    identity.extend((results.len() > 1 || results[0] != *value).then(|| value.clone()));
    identity.extend(filter.map(|filter| subject.dialect().fill_template("CASE WHEN $1 THEN 1 END", &[filter])));

    let is_read = subject.dialect().fill_template("$1 IS NOT NULL", &[value]);
    let conditions = [walk::conjuncts(select.selection.as_ref()), vec![is_read], Vec::from_iter(filter.cloned())];
    let join_list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(", ");
    let probe = format!(
        "{} SELECT 1 FROM {} WHERE {} GROUP BY {} HAVING COUNT(*) > 1",
        subject.query.with.as_ref().map(ToString::to_string).unwrap_or_default(),
        join_list(&mut select.from.iter().map(ToString::to_string)),
        walk::all_of(conditions.concat())?,
        join_list(
            &mut group_keys.iter().filter(|key| !matches!(key, Expr::Value(_))).chain(&identity).map(Expr::to_string)
        ),
    );
    let aggregate = Expr::Function(call.clone());
    let problem = format!(
        "the join repeats each row of {} for every matching row of {}, so {aggregate} reads it more than once",
        joined.get_name(repeated),
        joined.get_name(repeating),
    );
    let is_lookup = joined.sources[repeated].table.is_none_or(|table| is_lookup_table(subject.schema, table));
    let may_be_intended = !has_key || is_lookup && !matches!(&*name, "sum" | "total");
    Some(FanOut { scope: joined.scope, aggregate, identity, has_key, may_be_intended, problem, probe })
}

/// The expressions whose value `value` takes, without the conditions that choose between them.
fn list_results(value: &Expr) -> Vec<Expr> {
    match value {
        Expr::Case { conditions, else_result, .. } => {
            conditions.iter().map(|when| &when.result).chain(else_result.as_deref()).flat_map(list_results).collect()
        }
        Expr::Function(call) if walk::calls(value, &["if", "iif"]) => {
            syntax::arguments(call).into_iter().skip(1).flat_map(list_results).collect()
        }
        Expr::Nested(inner) => list_results(inner),
        Expr::Cast { expr, .. } if walk::is_condition(expr) => Vec::new(),
        condition if walk::is_condition(condition) => Vec::new(),
        other => vec![other.clone()],
    }
}

/// Numbers the copies of each row within its group, and aggregates only the first. `fan_outs` are of one SELECT.
fn count_rows_once(subject: &Subject, fan_outs: &[&FanOut]) -> Option<Query> {
    let (dialect, scope) =
        (subject.dialect(), fan_outs.iter().all(|fan_out| fan_out.has_key).then_some(fan_outs[0].scope)?);
    let (mut whole, mut is_changed) = (subject.query.clone(), false);
    walk::each_query(&mut whole, &mut |query| {
        if is_changed || walk::sole_select(query).is_none_or(|select| subject.names.scope_of(select) != Some(scope)) {
            return;
        }
        let rewritten = count_distinct_keys(subject, query, fan_outs).or_else(|| {
            DerivedRows::rewrite_aggregates(dialect, &subject.names, query, &mut |expr, rows| {
                let (fan_out, Expr::Function(call)) = (fan_outs.iter().find(|one| one.aggregate == *expr)?, expr)
                else {
                    return None;
                };
                let copy = rows.add_window("copy_number", "ROW_NUMBER()", &fan_out.identity, None)?;
                let value =
                    dialect.fill_template("CASE WHEN $1 = 1 THEN $2 END", &[&copy, walk::get_aggregated_value(call)?]);
                let mut call = call.clone();
                walk::set_aggregated_value(&mut call, value);
                Some(Expr::Function(call))
            })
        });
        if let Some(rewritten) = rewritten {
            (*query, is_changed) = (rewritten, true);
        }
    });
    is_changed.then_some(whole)
}

/// `COUNT(DISTINCT key)`, if every one of `fan_outs` counts its table's key.
fn count_distinct_keys(subject: &Subject, query: &Query, fan_outs: &[&FanOut]) -> Option<Query> {
    let create_count = |fan_out: &&FanOut| {
        let (Expr::Function(call), [key]) = (&fan_out.aggregate, &fan_out.identity[..]) else { return None };
        let is_key = walk::get_aggregated_value(call)
            .and_then(|value| subject.origin(value))
            .is_some_and(|column| subject.catalog().primary_key(column.table) == [column]);
        (is_key && walk::calls(&fan_out.aggregate, &["count"]))
            .then(|| (fan_out.aggregate.clone(), subject.dialect().fill_template("COUNT(DISTINCT $1)", &[key])))
    };
    let counts: Vec<_> = fan_outs.iter().map(create_count).collect::<Option<_>>()?;
    let mut query = query.clone();
    walk::each_expr(&mut query, &mut |expr, depth| {
        if let Some((_, count)) = counts.iter().find(|(aggregate, _)| depth == 1 && aggregate == expr) {
            *expr = count.clone();
        }
    });
    Some(query)
}
