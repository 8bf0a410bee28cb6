//! The reference meaning of expressions and conditions on one row or group.

use std::cmp::Ordering;

use jiff::civil::DateTime;
use rowcall_planner::calendar::TimeUnit;
use rowcall_planner::plan::{Comparison, Condition, DatePart, Elapsed, Expr, Function, Operator};
use rowcall_sql::Value;

#[derive(Debug, Clone, PartialEq, PartialOrd)]
pub enum Cell {
    Number(f64),
    Text(String),
    /// With whether its type has a time of day.
    Time(DateTime, bool),
    Null,
}

/// What the leaves of an expression stand for.
pub trait Context {
    /// `None` for an expression that is computed from its parts.
    fn look_up(&self, expr: &Expr) -> Option<Cell>;

    /// For `Exists` and `In`.
    fn test_subquery(&self, condition: &Condition) -> Option<bool>;
}

impl Cell {
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn as_time(&self) -> Option<DateTime> {
        if let Self::Time(time, _) = self { Some(*time) } else { None }
    }

    pub fn format_text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Time(time, true) => time.strftime("%F %T").to_string(),
            Self::Time(time, false) => time.date().to_string(),
            _ => panic!("{self:?} is not text"),
        }
    }

    /// MariaDB rounds quotients to 4 more decimals than the dividend has.
    pub fn matches(&self, value: &Value) -> bool {
        match self {
            Self::Null => *value == Value::Null,
            Self::Number(expected) => value.as_f64().is_some_and(|actual| (actual - expected).abs() < 2e-3),
            _ => value.to_string() == self.format_text(),
        }
    }

    fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Null, _) | (_, Self::Null) => None,
            (Self::Time(left, false), Self::Time(right, _)) | (Self::Time(left, _), Self::Time(right, false)) => {
                left.date().partial_cmp(&right.date())
            }
            _ => self.partial_cmp(other),
        }
    }
}

pub fn evaluate(expr: &Expr, context: &dyn Context) -> Cell {
    context.look_up(expr).or_else(|| compute(expr, context)).unwrap_or(Cell::Null)
}

fn compute(expr: &Expr, context: &dyn Context) -> Option<Cell> {
    let number = |expr| evaluate(expr, context).as_number();
    let time = |expr| evaluate(expr, context).as_time();
    let text = |expr| if let Cell::Text(text) = evaluate(expr, context) { Some(text) } else { None };
    Some(match expr {
        Expr::Number(numeral) => Cell::Number(numeral.parse().unwrap()),
        Expr::Text(text) => Cell::Text(text.clone()),
        Expr::Time(time) => Cell::Time(*time, TimeUnit::Day.truncate(*time) != *time),
        Expr::Arithmetic(left, operator, right) => Cell::Number(match (number(left)?, operator, number(right)?) {
            (left, Operator::Add, right) => left + right,
            (left, Operator::Subtract, right) => left - right,
            (left, Operator::Multiply, right) => left * right,
            (left, Operator::Divide, right) => (right != 0.0).then(|| left / right)?,
        }),
        Expr::Call(function, arguments) => match function {
            Function::Coalesce => {
                arguments.iter().map(|one| evaluate(one, context)).find(|cell| *cell != Cell::Null)?
            }
            Function::Abs => Cell::Number(number(&arguments[0])?.abs()),
            Function::Floor => Cell::Number(number(&arguments[0])?.floor()),
            Function::Length => Cell::Number(text(&arguments[0])?.chars().count() as f64),
            Function::Lower => Cell::Text(text(&arguments[0])?.to_lowercase()),
            Function::Upper => Cell::Text(text(&arguments[0])?.to_uppercase()),
            Function::Round => {
                let scale = 10f64.powf(number(&arguments[1])?);
                Cell::Number((number(&arguments[0])? * scale).round() / scale)
            }
        },
        Expr::Case(branches, default) => {
            let branch = branches.iter().find(|(condition, _)| test(condition, context) == Some(true));
            evaluate(branch.map(|(_, value)| value).or(default.as_deref())?, context)
        }
        Expr::Truncate(inner, unit) => label_time(unit.truncate(time(inner)?), *unit),
        Expr::Part(inner, DatePart::WeekdayName) => Cell::Text(time(inner)?.strftime("%A").to_string()),
        Expr::Part(inner, part) => Cell::Number(f64::from(match part {
            DatePart::Hour => time(inner)?.hour(),
            DatePart::DayOfMonth => time(inner)?.day(),
            DatePart::Month => time(inner)?.month(),
            DatePart::Quarter => (time(inner)?.month() + 2) / 3,
            DatePart::Weekday | DatePart::WeekdayName => time(inner)?.weekday().to_sunday_zero_offset(),
        })),
        Expr::Elapsed(elapsed) => Cell::Number(measure_elapsed(elapsed, time(&elapsed.start)?, time(&elapsed.end)?)),
        _ => panic!("{expr:?} has no value in this context"),
    })
}

fn label_time(start: DateTime, unit: TimeUnit) -> Cell {
    Cell::Text(match unit {
        TimeUnit::Year => return Cell::Number(start.year().into()),
        TimeUnit::Half => format!("{}-H{}", start.year(), 1 + start.month() / 7),
        TimeUnit::Quarter => format!("{}-Q{}", start.year(), 1 + start.month() / 3),
        TimeUnit::Month => start.strftime("%Y-%m").to_string(),
        TimeUnit::Week | TimeUnit::Day => start.date().to_string(),
        TimeUnit::Hour | TimeUnit::Minute => start.strftime("%F %H:%M").to_string(),
        TimeUnit::Second => start.strftime("%F %T").to_string(),
    })
}

fn measure_elapsed(elapsed: &Elapsed, start: DateTime, end: DateTime) -> f64 {
    let units = end.duration_since(start).as_secs_f64() / elapsed.unit.second_count() as f64;
    let count_months = |earlier: DateTime, later: DateTime| {
        let difference = i64::from(later.year() - earlier.year()) * 12 + i64::from(later.month() - earlier.month());
        difference - i64::from(later.day() < earlier.day())
    };
    match elapsed.unit.month_count() {
        _ if !elapsed.is_whole => units,
        Some(length) if start <= end => (count_months(start, end) / length) as f64,
        Some(length) => (-count_months(end, start) / length) as f64,
        None if elapsed.unit == TimeUnit::Day => end.date().duration_since(start.date()).as_secs_f64() / 86_400.0,
        None => units.trunc(),
    }
}

/// `None` is unknown.
pub fn test(condition: &Condition, context: &dyn Context) -> Option<bool> {
    match condition {
        Condition::All(parts) => {
            test_any(parts.iter().map(|part| test(part, context).map(|truth| !truth))).map(|truth| !truth)
        }
        Condition::Any(parts) => test_any(parts.iter().map(|part| test(part, context))),
        Condition::Not(inner) => test(inner, context).map(|truth| !truth),
        Condition::Compare(left, comparison, right) => {
            let ordering = evaluate(left, context).compare(&evaluate(right, context))?;
            Some(match comparison {
                Comparison::Equal => ordering.is_eq(),
                Comparison::NotEqual => ordering.is_ne(),
                Comparison::Greater => ordering.is_gt(),
                Comparison::GreaterOrEqual => ordering.is_ge(),
                Comparison::Less => ordering.is_lt(),
                Comparison::LessOrEqual => ordering.is_le(),
            })
        }
        Condition::OneOf(expr, values) => {
            test_membership(&evaluate(expr, context), values.iter().map(|value| evaluate(value, context)))
        }
        Condition::Like(expr, pattern) => {
            let Cell::Text(text) = evaluate(expr, context) else { return None };
            Some(match_pattern(text.to_lowercase().as_bytes(), pattern.to_lowercase().as_bytes()))
        }
        Condition::IsNull(expr) => Some(evaluate(expr, context) == Cell::Null),
        Condition::During(expr, period) => Some(period.contains(evaluate(expr, context).as_time()?)),
        Condition::Exists(_) | Condition::In(..) => context.test_subquery(condition),
    }
}

pub fn test_membership(cell: &Cell, members: impl Iterator<Item = Cell>) -> Option<bool> {
    test_any(members.map(|member| cell.compare(&member).map(Ordering::is_eq)))
}

fn test_any(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let truths: Vec<_> = truths.collect();
    if truths.contains(&Some(true)) { Some(true) } else { (!truths.contains(&None)).then_some(false) }
}

fn match_pattern(text: &[u8], pattern: &[u8]) -> bool {
    match pattern {
        [] => text.is_empty(),
        [b'%', rest @ ..] => (0..=text.len()).any(|start| match_pattern(&text[start..], rest)),
        [first, rest @ ..] => {
            text.first().is_some_and(|byte| [*byte, b'_'].contains(first)) && match_pattern(&text[1..], rest)
        }
    }
}
