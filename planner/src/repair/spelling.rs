//! Dates and codes that a query writes in one way, and their column in another.

use jiff::civil::Date;
use rowcall_schema::Format;
use rowcall_sql::{ColumnId, ValueType};
use sqlparser::ast::{BinaryOperator, Expr, InTarget, Value};

use super::FaultClass::Filter;
use super::{Diagnosis, Fix, Subject};

/// How people and models write a day, when it is not as ISO does.
const DAY_PATTERNS: [&str; 12] = [
    "%Y/%m/%d",
    "%Y%m%d",
    "%Y-%m-%d",
    "%m/%d/%Y",
    "%d/%m/%Y",
    "%d.%m.%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%B %d, %Y",
    "%b %d, %Y",
    "%d %B %Y",
    "%d %b %Y",
];

/// The first literal that is compared with a column and for which `respell` gives something, with that in its place.
fn respelt(subject: &Subject, respell: impl Fn(ColumnId, &Expr) -> Option<String>) -> Option<(Fix, ColumnId)> {
    let (query, (column, old, new)) = subject.edit_expr(|expr| {
        let (column, literals): (_, Vec<&mut Expr>) = match expr {
            Expr::BinaryOp { left, op, right } if is_comparison(op) => (subject.origin(left)?, vec![right]),
            Expr::Between { expr, low, high, .. } => (subject.origin(expr)?, vec![low, high]),
            Expr::In { expr, target: InTarget::List(items), .. } => (subject.origin(expr)?, items.iter_mut().collect()),
            _ => return None,
        };
        literals.into_iter().find_map(|literal| {
            let new = subject.dialect().literal(&respell(column, literal)?);
            Some((column, std::mem::replace(literal, new.clone()), new))
        })
    })?;
    let path = subject.catalog().path_of(column);
    Some((Fix::new(query, Filter, 0.95, format!("Wrote {old} as {new}, the way {path} stores it")), column))
}

pub(super) fn is_comparison(operator: &BinaryOperator) -> bool {
    use BinaryOperator::{Eq, Gt, GtEq, Lt, LtEq, NotEq};
    matches!(operator, Eq | NotEq | Gt | GtEq | Lt | LtEq)
}

/// Whether it holds ISO dates, and if so whether with a time of day.
fn holds_dates(subject: &Subject, column: ColumnId) -> Option<bool> {
    match (&subject.schema.profile(column).format, subject.catalog()[column].value_type()) {
        (Some(format @ Format::Date { has_time, .. }), _) => format.is_iso_date().then_some(*has_time),
        (None, ValueType::Date | ValueType::Timestamp) => {
            Some(subject.schema.profile(column).range.iter().flatten().any(|moment| moment.contains(':')))
        }
        _ => None,
    }
}

/// Where dates are kept as text, the rows that would show the sample to be wrong about their form.
fn checked(subject: &Subject, column: ColumnId, diagnosis: Diagnosis) -> Option<Diagnosis> {
    if subject.dialect().is_strict && subject.schema.profile(column).format.is_none() {
        return Some(diagnosis);
    }
    let text_type = subject.dialect().text_type;
    let misfits = subject.rows_where(column, |name| format!("CAST({name} AS {text_type}) NOT LIKE '____-__-__%'"));
    (!subject.is_ruled_out(&misfits, false)).then(|| diagnosis.once_checked(misfits))
}

/// `'31/01/2024'`, against ISO dates. One that could be either of two days is left alone.
pub(super) fn day_in_another_form(subject: &Subject) -> Option<Diagnosis> {
    let (fix, column) = respelt(subject, |column, literal| {
        let text = holds_dates(subject, column).and(subject.dialect().text_of(literal))?;
        let mut days = DAY_PATTERNS.iter().filter_map(|pattern| Date::strptime(pattern, &text).ok());
        let day = days.find(|day| day.year() >= 1000)?;
        (days.all(|other| other == day || other.year() < 1000) && day.to_string() != text).then(|| day.to_string())
    })?;
    let problem = format!("{} holds dates as YYYY-MM-DD", subject.catalog().path_of(column));
    checked(subject, column, Diagnosis::certain(Filter, problem, vec![fix]))
}

/// A year, a month or a day is a stretch of time, and a column of finer moments never equals it.
pub(super) fn period_as_a_moment(subject: &Subject) -> Option<Diagnosis> {
    let (query, (column, period)) = subject.edit_expr(|expr| {
        let (name, first, last) = match &*expr {
            Expr::BinaryOp { left, op, right } if is_comparison(op) => (left, right, right),
            Expr::Between { expr, low, high, negated: false } => (expr, low, high),
            _ => return None,
        };
        let column = subject.origin(name)?;
        let has_time = holds_dates(subject, column)?;
        let ([start, _], [_, end]) = (period(subject, first, true)?, period(subject, last, has_time)?);
        let condition = match &*expr {
            Expr::BinaryOp { op: BinaryOperator::Gt, .. } => format!("{name} >= '{end}'"),
            Expr::BinaryOp { op: BinaryOperator::LtEq, .. } => format!("{name} < '{end}'"),
            // From the start of a day, and before it, are right as they stand.
            Expr::BinaryOp { op: op @ (BinaryOperator::GtEq | BinaryOperator::Lt), .. } => {
                period(subject, first, false).map(|_| format!("{name} {op} '{start}'"))?
            }
            Expr::BinaryOp { op: BinaryOperator::NotEq, .. } => format!("({name} < '{start}' OR {name} >= '{end}')"),
            _ => format!("({name} >= '{start}' AND {name} < '{end}')"),
        };
        // "After the 5th" could well mean from its first moment on.
        if matches!(expr, Expr::BinaryOp { op: BinaryOperator::Gt, .. }) && period(subject, first, false).is_none() {
            return None;
        }
        let period = last.to_string();
        *expr = subject.expression(&condition)?;
        Some((column, period))
    })?;
    let path = subject.catalog().path_of(column);
    let fix =
        Fix::new(query, Filter, 0.9, format!("Took {period} as the whole of that time, since {path} is more exact"));
    checked(subject, column, Diagnosis::certain(Filter, format!("{path} is more exact than {period}"), vec![fix]))
}

/// Its first day, and the day after its last.
fn period(subject: &Subject, literal: &Expr, may_be_a_day: bool) -> Option<[Date; 2]> {
    let text = subject.dialect().text_of(literal).unwrap_or_else(|| literal.to_string());
    let (rest, length) = match text.len() {
        4 => ("-01-01", jiff::Span::new().years(1)),
        7 => ("-01", jiff::Span::new().months(1)),
        10 if may_be_a_day => ("", jiff::Span::new().days(1)),
        _ => return None,
    };
    let start = Date::strptime("%Y-%m-%d", text + rest).ok().filter(|day| day.year() >= 1000)?;
    Some([start, start.checked_add(length).ok()?])
}

/// `42`, where the column has `'00042'`.
pub(super) fn code_without_its_zeros(subject: &Subject) -> Option<Diagnosis> {
    let width_of = |column| match subject.schema.profile(column).format {
        Some(Format::ZeroPadded { width }) => Some(width),
        _ => None,
    };
    let (fix, column) = respelt(subject, |column, literal| {
        let is_a_number = matches!(literal, Expr::Value(number) if matches!(number.value, Value::Number(..)));
        let digits = subject.dialect().text_of(literal).or_else(|| is_a_number.then(|| literal.to_string()))?;
        let (width, is_digits) =
            (width_of(column)?, !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()));
        (is_digits && (digits.len() < width || is_a_number && digits.len() == width))
            .then(|| format!("{digits:0>width$}"))
    })?;
    let width = width_of(column)?;
    let shorter = subject.rows_where(column, |name| format!("length({name}) BETWEEN 1 AND {}", width - 1));
    let problem = format!("{} is padded with zeros", subject.catalog().path_of(column));
    (!subject.is_ruled_out(&shorter, false))
        .then(|| Diagnosis::certain(Filter, problem, vec![fix]).once_checked(shorter))
}
