//! What a result's columns hold, and their cells as a report writes them.

use jiff::civil::Date;
use rowcall_db::ResultSet;
use rowcall_planner::describe::{ColumnDescription, ResultFormat, ResultRole, is_identifier_label, split_alias};
use rowcall_sql::Value;

const MAX_CELL_CHARS: usize = 80;
/// Above this, a float no longer holds a number's cents.
const MAX_ROUNDED_MAGNITUDE: f64 = 1e13;

/// `declared`, or else the columns' own names, with each role checked against the values.
pub fn resolve_columns(result: &ResultSet, declared: &[ColumnDescription]) -> Vec<ColumnDescription> {
    let resolve = |index: usize| {
        let mut column =
            declared.get(index).filter(|_| declared.len() == result.columns.len()).cloned().unwrap_or_else(|| {
                let label = split_alias(&result.columns[index].name);
                let role = if is_identifier_label(&label) { ResultRole::Dimension } else { ResultRole::Measure };
                ColumnDescription { label, role, format: None }
            });
        let is_sql = column.label.contains(['*', '\'', '"', '|', '?'])
            || column.label.match_indices('(').any(|(at, _)| column.label[..at].ends_with(char::is_alphanumeric));
        if column.label.is_empty() || is_sql || column.label.chars().nth(MAX_CELL_CHARS).is_some() {
            column.label = "value".into();
        }
        let cells = || result.rows.iter().map(|row| &row[index]).filter(|cell| **cell != Value::Null);
        let is_year =
            column.label.split(' ').any(|word| word == "year" || word == "yr") && !column.label.contains(" per ");
        let is_time = |cell: &Value| match cell {
            Value::Text(text) if text.len() > 4 => {
                text.as_bytes()[..4].iter().all(u8::is_ascii_digit) && format_time(text).is_some()
            }
            other => {
                is_year
                    && other
                        .to_string()
                        .parse()
                        .is_ok_and(|year: f64| (1800.0..2200.0).contains(&year) && year.fract() == 0.0)
            }
        };
        column.role = match column.role {
            _ if cells().next().is_some() && cells().all(is_time) => ResultRole::Time,
            ResultRole::Measure if cells().all(|cell| cell.as_f64().is_some_and(f64::is_finite)) => ResultRole::Measure,
            _ => ResultRole::Dimension,
        };
        column
    };
    (0..result.columns.len()).map(resolve).collect()
}

pub fn format_cell(value: &Value, column: &ColumnDescription) -> String {
    let text = value.to_string();
    match (value, column.role, value.as_f64()) {
        (Value::Null, ..) => "missing".into(),
        (Value::Text(text), ResultRole::Time, _) if let Some(label) = format_time(text) => label,
        (Value::Integer(_), ResultRole::Measure, _) if column.format.is_none() => group_digits(&text),
        (_, ResultRole::Measure, Some(number)) if number.abs() >= MAX_ROUNDED_MAGNITUDE => group_digits(&text),
        (_, ResultRole::Measure, Some(number)) => format_number(number, column.format),
        (Value::Real(number), ..) if number.is_finite() => format_number(*number, None).replace(',', ""),
        // A long text is not cut, since that could leave part of a number.
        _ if text.chars().nth(MAX_CELL_CHARS).is_some() => "a long text".into(),
        _ if text.trim().is_empty() => "blank".into(),
        _ => text.trim().to_owned(),
    }
}

pub fn format_count(count: usize) -> String {
    group_digits(&count.to_string())
}

/// Whether `label` is `9 March 2026`, as against a longer unit.
pub fn is_day_label(label: &str) -> bool {
    label.starts_with(|first: char| first.is_ascii_digit()) && label.contains(' ')
}

/// Two decimals, or three significant digits below 1. Only money keeps trailing zeros.
fn format_number(number: f64, format: Option<ResultFormat>) -> String {
    let decimal_count = match number.abs() {
        magnitude if magnitude >= 1.0 && format == Some(ResultFormat::Percent) => 1,
        magnitude if magnitude >= 1.0 || magnitude >= 0.01 && format.is_some() => 2,
        magnitude => (2.0 - magnitude.log10().floor()).min(9.0) as usize,
    };
    let text = format!("{number:.decimal_count$}");
    let trimmed = text.trim_end_matches('0').trim_end_matches('.');
    let keeps_cents = format == Some(ResultFormat::Money) && decimal_count == 2 && trimmed.contains('.');
    let digits = group_digits(if keeps_cents {
        &text
    } else if trimmed == "-0" {
        "0"
    } else {
        trimmed
    });
    if format == Some(ResultFormat::Percent) { digits + "%" } else { digits }
}

/// Puts thousands separators in a decimal numeral.
fn group_digits(numeral: &str) -> String {
    let start = usize::from(numeral.starts_with('-'));
    let end = numeral[start..]
        .find(|character: char| !character.is_ascii_digit())
        .map_or(numeral.len(), |length| start + length);
    let mut grouped = numeral.to_owned();
    (start + 1..end).rev().skip(2).step_by(3).for_each(|index| grouped.insert(index, ','));
    grouped
}

/// `March 2026` for `2026-03`, `Q2 2026` for `2026-Q2`, and `9 March 2026` for a date. `None` for other text.
fn format_time(text: &str) -> Option<String> {
    let (year, rest) = text.split_once('-').filter(|(year, _)| year.len() == 4)?;
    match rest.as_bytes() {
        [b'Q' | b'H', b'1'..=b'4'] => Some(format!("{rest} {year}")),
        [_, _] => Some(format!("{text}-01").parse::<Date>().ok()?.strftime("%B %Y").to_string()),
        _ => {
            let (date, clock) = text.split_at_checked(10)?;
            let (date, clock) = (date.parse::<Date>().ok()?.strftime("%-d %B %Y"), clock.get(1..).unwrap_or_default());
            Some(if clock.is_empty() || clock.starts_with("00:00:00") {
                date.to_string()
            } else {
                format!("{date} at {clock}")
            })
        }
    }
}
