//! Dates and numbers that are stored as something else, and would be compared and sorted wrongly.

use rowcall_schema::Format;
use rowcall_sql::{ColumnId, walk};
use sqlparser::ast::{
    BinaryOperator, Expr, FunctionArg, FunctionArgExpr, FunctionArguments, OrderByKind, Query, Value,
};

use super::FaultClass::{Filter, Logic};
use super::{Diagnosis, Fix, Subject};

const DATE_FUNCTIONS: [&str; 11] = [
    "date",
    "strftime",
    "julianday",
    "year",
    "month",
    "day",
    "quarter",
    "date_part",
    "date_trunc",
    "datediff",
    "date_diff",
];

/// What a query does with a plain column.
#[derive(Clone, Copy)]
enum Use<'a> {
    Equated(&'a Expr),
    /// With `<`, `BETWEEN` and the like.
    Bounded(&'a Expr),
    Sorted,
    Summed,
    AsADate,
}

/// A copy of the query with each use of a column that `convert` gives something for replaced.
fn replace_uses(subject: &Subject, convert: &mut dyn FnMut(ColumnId, &Expr, Use) -> Option<Expr>) -> Query {
    let mut replace = |expr: &mut Expr, how: Use| {
        if let Some(new) = subject.origin(expr).and_then(|column| convert(column, expr, how)) {
            *expr = new;
        }
    };
    let mut query = subject.query.clone();
    walk::each_expr(&mut query, &mut |expr, _| {
        let how = [(&["min", "max"][..], Use::Sorted), (&["sum", "avg"], Use::Summed), (&DATE_FUNCTIONS, Use::AsADate)];
        let as_argument = how.into_iter().find(|(names, _)| walk::calls(expr, names)).map(|(_, how)| how);
        match expr {
            Expr::BinaryOp { left, op: BinaryOperator::Eq | BinaryOperator::NotEq, right } => {
                replace(left, Use::Equated(right))
            }
            Expr::BinaryOp {
                left,
                op: BinaryOperator::Lt | BinaryOperator::LtEq | BinaryOperator::Gt | BinaryOperator::GtEq,
                right,
            }
            | Expr::Between { expr: left, low: right, .. } => replace(left, Use::Bounded(right)),
            Expr::Extract { expr, .. } => replace(expr, Use::AsADate),
            Expr::Function(call) => {
                let (FunctionArguments::List(list), Some(how)) = (&mut call.args, as_argument) else { return };
                for argument in &mut list.args {
                    if let FunctionArg::Unnamed(FunctionArgExpr::Expr(argument)) = argument {
                        replace(argument, how);
                    }
                }
            }
            _ => {}
        }
    });
    walk::each_query(&mut query, &mut |query| {
        // Beside DISTINCT, some engines sort only by what is selected.
        let is_distinct = walk::sole_select(query).is_some_and(|select| select.distinct.is_some());
        if let Some(OrderByKind::Expressions(keys)) =
            query.order_by.as_mut().filter(|_| !is_distinct).map(|by| &mut by.kind)
        {
            keys.iter_mut().for_each(|key| replace(&mut key.expr, Use::Sorted));
        }
    });
    query
}

/// `20240131` or `'01/31/2024'`, taken for a real date.
pub(super) fn date_in_another_form(subject: &Subject) -> Option<Diagnosis> {
    let dialect = subject.dialect();
    let is_a_date = |other: &Expr| match dialect.text_of(other) {
        Some(text) => matches!(text.as_bytes(), [b'1' | b'2', _, _, _, b'-', _, _, b'-', ..]),
        None => {
            matches!(other, Expr::TypedString(_))
                || walk::any_expr(other, |inner| walk::calls(inner, &["date", "now", "current_date"]))
        }
    };
    let mut found: Option<(ColumnId, &String, String)> = None;
    let query = replace_uses(subject, &mut |column, expr, how| {
        let format = subject.schema.profile(column).format.as_ref().filter(|format| !format.is_iso_date())?;
        let Format::Date { patterns, .. } = format else { return None };
        let [pattern] = &patterns[..] else { return None };
        let storage =
            subject.schema.get_time_storage(column).filter(|_| pattern.contains("MM") && pattern.contains("DD"))?;
        let is_misread = match how {
            Use::Equated(other) | Use::Bounded(other) => is_a_date(other),
            Use::Sorted => !pattern.starts_with("YYYY"),
            Use::AsADate => true,
            Use::Summed => false,
        };
        let text = |name: &dyn ToString| format!("CAST({} AS {})", name.to_string(), dialect.text_type);
        let shape = format!("{}%", pattern.replace(['Y', 'M', 'D'], "_"));
        let misfits =
            is_misread.then(|| subject.rows_where(column, |name| format!("{} NOT LIKE '{shape}'", text(&name))))?;
        if subject.is_ruled_out(&misfits, false) || found.as_ref().is_some_and(|(other, ..)| *other != column) {
            return None;
        }
        found = Some((column, pattern, misfits));
        let (time, is_compared) =
            (dialect.decode_time(expr, &storage), matches!(how, Use::Equated(_) | Use::Bounded(_)));
        Some(if is_compared && storage.has_time_of_day { dialect.cast_date(&time) } else { time })
    });
    let (column, pattern, misfits) = found?;
    let path = subject.catalog().path_of(column);
    let fix = Fix::new(query, Filter, 0.9, format!("Read {path} as a date, since it is stored as {pattern}"));
    Some(Diagnosis::certain(Filter, format!("{path} is stored as {pattern}"), vec![fix]).once_checked(misfits))
}

/// As text, 9 comes after 10.
pub(super) fn number_as_text(subject: &Subject) -> Option<Diagnosis> {
    let is_a_number =
        |other: &Expr| matches!(other, Expr::Value(literal) if matches!(literal.value, Value::Number(..)));
    let mut found: Option<(ColumnId, String)> = None;
    let query = replace_uses(subject, &mut |column, expr, how| {
        let is_misread = match how {
            Use::Bounded(other) => is_a_number(other),
            Use::Sorted => !subject.question_contains("alphabetic"),
            Use::Summed => subject.dialect().is_strict,
            _ => false,
        };
        let rest = |name: String| {
            "0123456789.-".chars().fold(format!("trim({name})"), |rest, c| format!("replace({rest}, '{c}', '')"))
        };
        let has_format = subject.schema.profile(column).format == Some(Format::NumberAsText);
        let misfits =
            (is_misread && has_format).then(|| subject.rows_where(column, |name| format!("{} <> ''", rest(name))))?;
        if subject.is_ruled_out(&misfits, false) || found.as_ref().is_some_and(|(other, _)| *other != column) {
            return None;
        }
        found = Some((column, misfits));
        Some(subject.dialect().convert_numeral(expr))
    });
    let (column, misfits) = found?;
    let path = subject.catalog().path_of(column);
    let fix = Fix::new(query, Logic, 0.9, format!("Read {path} as a number, since it is stored as text"));
    Some(Diagnosis::certain(Logic, format!("{path} holds numbers as text"), vec![fix]).once_checked(misfits))
}
