//! The lifting of time grains, date parts, durations and conversions from a stored format.

use rowcall_sql::dialect::{ISO_DATE_PATTERN, TimeEncoding, TimeStorage};
use sqlparser::ast::Expr as Sql;

use super::expr::Environment;
use super::idioms::{Idiom, IdiomMatch, Pattern, can_subtract_dates, decompose, match_idiom};
use super::periods::parse_time;
use super::term::{Kind, Term, get_number};
use super::{Result, ensure, reject};
use crate::calendar::TimeUnit;
use crate::lower::value::Kind as StoredKind;
use crate::plan::{DatePart, Elapsed, Expr, Operator};

impl Environment<'_, '_> {
    /// A column in the form in which lowering reads it as a time or a number.
    pub fn lift_conversion(self, sql: &Sql) -> Option<Term> {
        let (dialect, mut pending) = (self.lifter.dialect, vec![sql]);
        let column = loop {
            let next = pending.pop()?;
            if self.lifter.names.column(next).is_some_and(|column| column.local_source().is_some()) {
                break next;
            }
            pending.extend(decompose(next).1.into_iter().rev());
        };
        let Term { expr, kind } = self.lift(column).ok()?;
        let is_spelled = |form: Sql| Pattern::new(&form) == Pattern::new(sql);
        let kind = match kind {
            Kind::Time(storage) if is_spelled(dialect.decode_time(column, &storage)) => {
                create_time_kind(storage.has_time_of_day)
            }
            Kind::Time(mut storage) if is_spelled(dialect.nullify_placeholder(column, &storage)) => {
                storage.layout.null_placeholder = None;
                Kind::Time(storage)
            }
            Kind::Encoded(StoredKind::Numeral(signs))
                if is_spelled(dialect.convert_decorated_numeral(column, &signs)) =>
            {
                Kind::Integer
            }
            Kind::Encoded(StoredKind::Duration) if is_spelled(dialect.convert_duration(column)) => Kind::Integer,
            _ => return None,
        };
        Some(Term::new(expr, kind))
    }

    pub fn lift_time_idiom(self, sql: &Sql) -> Result<Option<Term>> {
        let Some(IdiomMatch { idiom, operands, reads_unix_seconds }) = match_idiom(self.lifter.dialect, sql) else {
            return Ok(None);
        };
        let read = |sql: &&Sql| match self.lift(sql)? {
            Term { expr, kind: Kind::Time(storage) }
                if reads_unix_seconds && storage.encoding == TimeEncoding::UnixSeconds =>
            {
                Ok(Term::new(expr, create_time_kind(true)))
            }
            _ if reads_unix_seconds => reject("a date function of a value that is not a time"),
            // A date is the same start of a unit.
            term @ Term { kind: Kind::UnitStart(_), .. } if idiom == Idiom::UnitStart(TimeUnit::Day) => Ok(term),
            term => read_time(term),
        };
        let mut operands = operands.iter().map(read).collect::<Result<Vec<_>>>()?;
        let time = operands.remove(0);
        let truncate = |unit| Expr::Truncate(Box::new(strip_day(time.expr.clone(), unit >= TimeUnit::Day)), unit);
        let extract = |part| Expr::Part(Box::new(strip_day(time.expr.clone(), part != DatePart::Hour)), part);
        Ok(Some(match idiom {
            Idiom::Timestamp if has_time_of_day(&time) || time.is_literal() => {
                Term::new(time.expr, create_time_kind(true))
            }
            Idiom::Timestamp => return reject("a date as a timestamp"),
            Idiom::UnitStart(_) if let Kind::UnitStart(unit) = time.kind => {
                ensure(unit > TimeUnit::Day, "a date function of a value that is not a time")?;
                time
            }
            Idiom::UnitStart(unit) if let Expr::Time(literal) = time.expr => {
                Term::new(Expr::Time(unit.truncate(literal)), create_time_kind(unit < TimeUnit::Day))
            }
            Idiom::UnitStart(TimeUnit::Day) => Term::new(truncate(TimeUnit::Day), create_time_kind(false)),
            Idiom::UnitStart(unit) => Term::new(truncate(unit), Kind::UnitStart(unit)),
            Idiom::UnitLabel(unit) => Term::new(truncate(unit), Kind::UnitLabel(unit)),
            Idiom::YearNumber => Term::new(truncate(TimeUnit::Year), Kind::Integer),
            Idiom::YearDigits => Term::new(truncate(TimeUnit::Year), Kind::Digits(4)),
            Idiom::Part(DatePart::WeekdayName) => Term::new(extract(DatePart::WeekdayName), Kind::Text),
            Idiom::Part(part) => Term::new(extract(part), Kind::Integer),
            Idiom::PartDigits(part, width) => Term::new(extract(part), Kind::Digits(width)),
            Idiom::SinceEpoch(unit) => Term::new(time.expr, Kind::SinceEpoch(unit)),
            Idiom::Elapsed { unit, is_whole, needs_dates } => {
                let end = operands.remove(0);
                ensure(!needs_dates || !has_time_of_day(&time) && !has_time_of_day(&end), "a truncated duration")?;
                let is_integer = is_whole || self.lifter.dialect.types_values_not_columns;
                Term::new(
                    create_elapsed(time.expr, end.expr, unit, is_whole),
                    if is_integer { Kind::Integer } else { Kind::Fraction },
                )
            }
        }))
    }

    /// The difference of two times, or the year or month of a `YYYYMMDD` integer.
    pub fn lift_time_arithmetic(self, left: &Term, operator: Operator, right: &Term) -> Option<Term> {
        let dialect = self.lifter.dialect;
        if let (Kind::Time(storage), Operator::Divide, Kind::Integer) = (&left.kind, operator, &right.kind)
            && matches!(&storage.encoding, TimeEncoding::Pattern { pattern, is_integer: true } if pattern == "YYYYMMDD")
            && storage.layout.null_placeholder.is_none()
            && dialect.fraction.is_some()
        {
            let (unit, kind) = match get_number(&right.expr)? {
                100.0 => (TimeUnit::Month, Kind::UnitLabel(TimeUnit::Day)),
                10_000.0 => (TimeUnit::Year, Kind::Integer),
                _ => return None,
            };
            return Some(Term::new(Expr::Truncate(Box::new(left.expr.clone()), unit), kind));
        }
        let get_scale = |term: &Term| match &term.kind {
            Kind::SinceEpoch(unit) => Some((*unit, false)),
            Kind::Time(storage) if storage.layout.null_placeholder.is_some() => None,
            Kind::Time(storage) if storage.encoding == TimeEncoding::UnixSeconds => Some((TimeUnit::Second, false)),
            kind if *kind == create_time_kind(false) && can_subtract_dates(dialect) => Some((TimeUnit::Day, true)),
            _ => None,
        };
        let (unit, is_whole) =
            get_scale(left).filter(|scale| operator == Operator::Subtract && get_scale(right) == Some(*scale))?;
        let kind = if unit == TimeUnit::Day && !is_whole { Kind::Fraction } else { Kind::Integer };
        Some(Term::new(create_elapsed(right.expr.clone(), left.expr.clone(), unit, is_whole), kind))
    }
}

pub fn create_time_kind(has_time_of_day: bool) -> Kind {
    Kind::Time(TimeStorage::create_native(has_time_of_day))
}

/// `term` as the operand of a date function, which reads ISO 8601 text and the engine's own types.
pub fn read_time(term: Term) -> Result<Term> {
    if let Expr::Text(text) = &term.expr
        && let Some((time, precision)) = parse_time(text).filter(|(_, precision)| *precision <= TimeUnit::Day)
    {
        return Ok(Term::new(Expr::Time(time), create_time_kind(precision < TimeUnit::Day)));
    }
    ensure(is_iso_time(&term), "a date function of a value that is not a time")?;
    Ok(term)
}

pub fn is_iso_time(term: &Term) -> bool {
    let Kind::Time(TimeStorage { encoding, layout, .. }) = &term.kind else { return false };
    match encoding {
        TimeEncoding::Pattern { pattern, .. } => {
            pattern == ISO_DATE_PATTERN && !layout.is_unpadded && !layout.is_twelve_hour
        }
        other => *other == TimeEncoding::Native,
    }
}

fn has_time_of_day(term: &Term) -> bool {
    matches!(&term.kind, Kind::Time(storage) if storage.has_time_of_day)
}

/// Removes a truncation to the day, if the time of day `is_ignored`.
pub fn strip_day(time: Expr, is_ignored: bool) -> Expr {
    match time {
        Expr::Truncate(inner, TimeUnit::Day) if is_ignored => *inner,
        other => other,
    }
}

fn create_elapsed(start: Expr, end: Expr, unit: TimeUnit, is_whole: bool) -> Expr {
    let are_days = [&start, &end].iter().all(|time| matches!(time, Expr::Truncate(_, TimeUnit::Day)));
    let is_whole = is_whole || are_days && unit == TimeUnit::Day;
    let [start, end] = [start, end].map(|time| strip_day(time, is_whole && unit >= TimeUnit::Day));
    Expr::Elapsed(Box::new(Elapsed { start, end, unit, is_whole }))
}

/// A duration times or over a constant, as a duration in another unit.
pub fn convert_elapsed(left: &Expr, operator: Operator, right: &Expr) -> Option<Expr> {
    let (Expr::Elapsed(elapsed), Some(factor)) = (left, get_number(right)) else { return None };
    let length = match operator {
        Operator::Multiply if !elapsed.is_whole => elapsed.unit.second_count() as f64 / factor,
        Operator::Divide if !elapsed.is_whole => elapsed.unit.second_count() as f64 * factor,
        _ => return None,
    };
    let unit = TimeUnit::ALL.into_iter().find(|unit| (unit.second_count() as f64 - length).abs() < 1e-6)?;
    Some(Expr::Elapsed(Box::new(Elapsed { unit, ..Elapsed::clone(elapsed) })))
}
