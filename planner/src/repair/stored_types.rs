//! Stored types that an ordinary operation rejects or misreads: enums, TIME values, and timestamps written with `T`.

use jiff::civil::DateTime;
use rowcall_sql::{ValueType, walk};
use sqlparser::ast::{BinaryOperator, Expr};

use super::FaultClass::{Aggregation, Syntax};
use super::spelling::is_comparison;
use super::{Diagnosis, Fix, Subject};

const TEXT_FUNCTIONS: [&str; 7] = ["lower", "upper", "length", "replace", "substr", "left", "right"];

/// `lower(plan)` or `plan LIKE 'P%'`, where a strict engine does not convert an enum to text.
pub(super) fn enum_as_text(subject: &Subject) -> Option<Diagnosis> {
    let dialect = Some(subject.dialect()).filter(|dialect| dialect.is_strict)?;
    let find_enum =
        |expr: &Expr| subject.origin(expr).filter(|column| !subject.catalog()[*column].enum_values.is_empty());
    let (mut query, mut found) = (subject.query.clone(), None);
    walk::each_expr(&mut query, &mut |expr, _| {
        let takes_text = walk::calls(expr, &TEXT_FUNCTIONS);
        match expr {
            Expr::Like { expr, .. }
            | Expr::ILike { expr, .. }
            | Expr::Trim { expr, .. }
            | Expr::Substring { expr, .. }
                if let Some(column) = find_enum(expr) =>
            {
                (**expr, found) = (dialect.cast_text(expr), Some(column));
            }
            Expr::Function(call)
                if let Some(value) = walk::get_aggregated_value(call).filter(|_| takes_text)
                    && let Some(column) = find_enum(value) =>
            {
                let text = dialect.cast_text(value);
                walk::set_aggregated_value(call, text);
                found = Some(column);
            }
            _ => {}
        }
    });
    let path = subject.catalog().path_of(found?);
    let fix = Fix::new(query, Syntax, 1.0, format!("Cast the enum {path} to text"));
    Some(Diagnosis::certain(Syntax, format!("{path} is an enum, which text functions do not accept"), vec![fix]))
}

/// `AVG(duration)` of a TIME column, which MySQL reads as the number HHMMSS and SQLite as the hour.
pub(super) fn time_as_number(subject: &Subject) -> Option<Diagnosis> {
    let dialect = Some(subject.dialect()).filter(|dialect| !dialect.is_strict)?;
    let (mut query, mut found) = (subject.query.clone(), None);
    walk::each_expr(&mut query, &mut |expr, _| {
        if walk::calls(expr, &["sum", "avg"])
            && let Expr::Function(call) = expr
            && let Some(value) = walk::get_aggregated_value(call)
            && let Some(column) = subject.origin(value)
            && subject.catalog()[column].value_type() == ValueType::Time
            && subject.schema.profile(column).integers + subject.schema.profile(column).reals == 0
        {
            let seconds = dialect.convert_duration(value);
            walk::set_aggregated_value(call, seconds);
            found = Some(column);
        }
    });
    let path = subject.catalog().path_of(found?);
    let fix = Fix::new(query, Aggregation, 1.0, format!("Aggregated {path} in seconds"));
    Some(Diagnosis::certain(Aggregation, format!("{path} is a TIME, which must be converted to seconds"), vec![fix]))
}

/// As text, `2024-03-15T08:00:00` sorts after `2024-03-15 12:00:00`.
pub(super) fn timestamp_with_another_separator(subject: &Subject) -> Option<Diagnosis> {
    let dialect = subject.dialect();
    let (mut query, mut found) = (subject.query.clone(), None);
    walk::each_expr(&mut query, &mut |expr, _| {
        let (stored, bounds): (&mut Expr, Vec<&mut Expr>) = match expr {
            Expr::BinaryOp { left, op, right } if is_comparison(op) && subject.origin(left).is_some() => {
                (left, vec![right])
            }
            Expr::BinaryOp {
                left,
                op: BinaryOperator::Lt | BinaryOperator::LtEq | BinaryOperator::Gt | BinaryOperator::GtEq,
                right,
            } => (right, vec![left]),
            Expr::Between { expr, low, high, .. } => (expr, vec![low, high]),
            _ => return,
        };
        let Some(column) = subject.origin(stored) else { return };
        let is_text = dialect.types_values_not_columns || !subject.catalog()[column].value_type().is_moment();
        let storage = subject.schema.get_time_storage(column);
        let Some(storage) = storage.filter(|storage| is_text && storage.is_iso() && storage.has_time_of_day) else {
            return;
        };
        let separator = storage.layout.separator;
        let is_misread = |bound: &Expr| match dialect.text_of(bound) {
            Some(text) => {
                text.parse::<DateTime>().is_ok() && text.chars().nth(10).is_some_and(|own| Some(own) != separator)
            }
            None => separator != Some(' ') && walk::calls(bound, &["datetime", "current_timestamp"]),
        };
        if !bounds.iter().any(|bound| is_misread(bound)) {
            return;
        }
        let texts: Option<Vec<_>> = bounds.iter().map(|bound| dialect.text_of(bound)).collect();
        // The bare column keeps its index usable.
        let kept = separator.filter(|_| texts.is_some());
        if kept.is_none() {
            *stored = dialect.cast_timestamp(&dialect.decode_time(stored, &storage));
        }
        for bound in bounds {
            if let Some(text) = dialect.text_of(bound) {
                *bound = dialect.literal(&text.replacen([' ', 'T'], &kept.unwrap_or(' ').to_string(), 1));
            }
        }
        found = Some(column);
    });
    let path = subject.catalog().path_of(found?);
    let fix = Fix::new(query, Syntax, 1.0, format!("Compared {path} with a timestamp in the form that it stores"));
    let problem =
        format!("{path} separates the date from the time in another way than the value that it is compared with");
    Some(Diagnosis::certain(Syntax, problem, vec![fix]))
}
