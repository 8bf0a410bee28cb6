//! Names for result columns, CTEs and table aliases.

use rowcall_sql::{Catalog, ColumnId};
use sqlparser::ast::Expr as Sql;

use super::value::Value;
use crate::plan::{Aggregation, DatePart, Expr, QueryPlan, Window};

/// PostgreSQL cuts names at 63 bytes, and a numeric suffix may follow.
const MAX_NAME_BYTES: usize = 58;

pub fn convert_to_snake_case(label: &str) -> String {
    let label = label.to_lowercase().replace('%', " percent ");
    let words: Vec<_> = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut name = words.join("_");
    name.truncate(name.floor_char_boundary(MAX_NAME_BYTES));
    if name.is_empty() { "value".into() } else { name }
}

pub fn make_unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (stem, mut candidate, mut suffix) = (&name[..name.floor_char_boundary(MAX_NAME_BYTES)], name.to_owned(), 1);
    while is_taken(&candidate) {
        suffix += 1;
        candidate = format!("{stem}_{suffix}");
    }
    candidate
}

pub fn push_named(items: &mut Vec<(Sql, String)>, sql: Sql, name: &str) {
    let name = make_unique(name, |candidate| items.iter().any(|(_, name)| name.eq_ignore_ascii_case(candidate)));
    items.push((sql, name));
}

/// One uniquely named item for each distinct expression, and each value's index among the items.
pub fn name_distinct_values(values: &[Value]) -> (Vec<(Sql, String)>, Vec<usize>) {
    let mut items: Vec<(Sql, String)> = Vec::new();
    let find_index = |value: &Value| {
        items.iter().position(|(sql, _)| *sql == value.sql).unwrap_or_else(|| {
            push_named(&mut items, value.sql.clone(), &value.name);
            items.len() - 1
        })
    };
    let indexes = values.iter().map(find_index).collect();
    (items, indexes)
}

/// The names of the result columns. Bare columns that share a name are prefixed with their role or table.
pub fn name_outputs(catalog: &Catalog, plan: &QueryPlan) -> Vec<String> {
    let name_output = |expr, label: &str| match label.is_empty() {
        true => derive_name(catalog, expr),
        false => convert_to_snake_case(label),
    };
    let names: Vec<_> = plan.outputs().map(|output| name_output(&output.expr, &output.label)).collect();
    let is_repeated = |name: &str| names.iter().filter(|other| other.eq_ignore_ascii_case(name)).count() > 1;
    let outputs = plan.outputs().zip(&names).map(|(output, name)| match &output.expr {
        Expr::Column(reference) if output.label.is_empty() && is_repeated(name) => {
            let role = reference.via.last().map(|column| get_role_name(catalog, *column));
            convert_to_snake_case(&format!("{} {name}", role.unwrap_or(&catalog[reference.column.table].name)))
        }
        _ => name.clone(),
    });
    outputs.collect()
}

/// `manager` for `manager_id`.
pub fn get_role_name(catalog: &Catalog, referring_column: ColumnId) -> &str {
    let name = catalog[referring_column].name.as_str();
    let stem = ["_id", "_ID", "Id", "ID", "_fk", "_key"].iter().find_map(|suffix| name.strip_suffix(suffix));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// The label that `plan` gives `expr`, or else a name that describes it.
pub fn name_expr(catalog: &Catalog, plan: &QueryPlan, expr: &Expr) -> String {
    let output = plan.outputs().find(|output| output.expr == *expr && !output.label.is_empty());
    output.map_or_else(|| derive_name(catalog, expr), |output| convert_to_snake_case(&output.label))
}

fn derive_name(catalog: &Catalog, expr: &Expr) -> String {
    let prefix = |word: &str, inner: &Expr| convert_to_snake_case(&format!("{word} {}", derive_name(catalog, inner)));
    match expr {
        Expr::Column(reference) => catalog[reference.column].name.clone(),
        Expr::EventTime => "event_time".into(),
        Expr::Call(_, arguments) if let Some(first) = arguments.first() => derive_name(catalog, first),
        Expr::Truncate(_, unit) => unit.name().into(),
        Expr::Part(_, DatePart::Hour) => "hour".into(),
        Expr::Part(_, DatePart::Weekday | DatePart::WeekdayName) => "weekday".into(),
        Expr::Part(_, DatePart::DayOfMonth) => "day".into(),
        Expr::Part(_, DatePart::Month) => "month".into(),
        Expr::Part(_, DatePart::Quarter) => "quarter".into(),
        Expr::Elapsed(elapsed) => format!("{}s", elapsed.unit.name()),
        Expr::Aggregate(aggregate) => match &aggregate.argument {
            Some(argument) => prefix(get_function_word(aggregate.function), argument),
            None => convert_to_snake_case(&format!("{} count", catalog[aggregate.table].name)),
        },
        Expr::Rollup(rollup) => prefix(get_function_word(rollup.function), &rollup.measure),
        Expr::Window(inner, Window::Total(_)) => prefix("overall", inner),
        Expr::Window(inner, Window::RunningTotal) => prefix("running", inner),
        Expr::Window(inner, Window::MovingAverage(_)) => prefix("moving average", inner),
        _ => "value".into(),
    }
}

fn get_function_word(function: Aggregation) -> &'static str {
    match function {
        Aggregation::Count | Aggregation::CountDistinct => "count",
        Aggregation::Sum => "sum",
        Aggregation::Average => "average",
        Aggregation::Minimum => "min",
        Aggregation::Maximum => "max",
        Aggregation::Percentile(50) => "median",
        Aggregation::Percentile(_) => "percentile",
        Aggregation::StandardDeviation => "stddev",
    }
}
