//! Comparisons of times as periods, and the merging of adjacent ones.

use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use rowcall_sql::dialect::{TimeEncoding, TimeStorage};

use super::expr::Environment;
use super::term::{Kind, Term, get_number};
use super::time::{is_iso_time, strip_day};
use super::{LiftError, Result, ensure};
use crate::calendar::{Period, TimeUnit};
use crate::plan::{Comparison, Condition, DatePart, Expr};

const OTHER_FORMAT: LiftError = LiftError::Unsupported("a time compared with a value in another format");

/// ISO 8601 text from `2026` to `2026-03-09 14:00:00`, or `2026-Q2`, with the smallest unit that it gives.
pub fn parse_time(text: &str) -> Option<(DateTime, TimeUnit)> {
    if let Some((year, quarter)) = text.split_once("-Q").filter(|_| text.len() == 7) {
        let month = quarter.parse::<i8>().ok()? * 3 - 2;
        return Some((Date::new(year.parse().ok()?, month, 1).ok()?.into(), TimeUnit::Quarter));
    }
    let (suffix, precision) = match text.len() {
        4 => ("-01-01", TimeUnit::Year),
        7 => ("-01", TimeUnit::Month),
        10 => ("", TimeUnit::Day),
        16 => ("", TimeUnit::Minute),
        19 => ("", TimeUnit::Second),
        _ => return None,
    };
    let completed = format!("{text}{suffix}");
    let is_iso =
        completed.bytes().enumerate().all(|(index, byte)| byte.is_ascii_digit() != [4, 7, 10, 13, 16].contains(&index));
    Some((completed.parse().ok().filter(|_| is_iso)?, precision))
}

impl Environment<'_, '_> {
    /// `None` if `left` is neither a time nor a time grain.
    pub fn compare_times(self, left: &Term, comparison: Comparison, right: &Term) -> Result<Option<Condition>> {
        let literal = match &right.expr {
            Expr::Text(text) => parse_time(text),
            Expr::Time(time) if !matches!(right.kind, Kind::SinceEpoch(_)) => {
                Some((*time, if TimeUnit::Day.truncate(*time) == *time { TimeUnit::Day } else { TimeUnit::Second }))
            }
            _ => None,
        };
        let find_unit = |unit: TimeUnit, precision| {
            let (start, _) = literal.filter(|(start, own)| *own == precision && unit.truncate(*start) == *start)?;
            Some(Period::new(start, unit.add(start, 1)))
        };
        let (time, period) = match (&left.expr, &left.kind) {
            (Expr::Truncate(time, TimeUnit::Year), Kind::Integer | Kind::Fraction) => {
                let Expr::Number(year) = &right.expr else { return Ok(None) };
                let Some((start, TimeUnit::Year)) = parse_time(year) else { return Ok(None) };
                (&**time, Some(Period::new(start, TimeUnit::Year.add(start, 1))))
            }
            (Expr::Truncate(time, unit), Kind::Digits(_)) if right.is_literal() => (&**time, find_unit(*unit, *unit)),
            (Expr::Truncate(time, unit), Kind::UnitLabel(own)) if right.is_literal() => {
                (&**time, find_unit(*unit, *unit).filter(|_| own == unit))
            }
            (Expr::Truncate(time, unit), Kind::UnitStart(_)) if right.is_literal() => {
                (&**time, find_unit(*unit, TimeUnit::Day).filter(|_| *unit > TimeUnit::Day))
            }
            (time, Kind::Time(storage)) if right.is_literal() => (time, self.find_equal_times(storage, right, literal)),
            (_, Kind::Time(storage)) => {
                let is_same_format = matches!(&right.kind, Kind::Time(other) if other == storage && storage.is_sortable()
                    || is_iso_time(left) && is_iso_time(right) && !storage.has_time_of_day && !other.has_time_of_day);
                ensure(is_same_format, "a time compared with a value in another format")?;
                let [left, right] = [left, right].map(|term| term.clone().into_nullable());
                return Ok(Some(Condition::Compare(left?, comparison, right?)));
            }
            _ => return Ok(None),
        };
        let Period { start, end } = period.ok_or(OTHER_FORMAT)?;
        let create = |start, end| Condition::During(strip_day(time.clone(), true), Period { start, end });
        Ok(Some(match comparison {
            Comparison::Equal | Comparison::NotEqual if start == end => return Err(OTHER_FORMAT),
            Comparison::Equal => create(start, end),
            Comparison::NotEqual => create(start, end).negate(),
            Comparison::GreaterOrEqual => create(start, None),
            Comparison::Greater => create(end, None),
            Comparison::Less => create(None, start),
            Comparison::LessOrEqual => create(None, end),
        }))
    }

    /// The times whose stored values equal the literal `right`. Earlier ones are less, and later ones greater.
    fn find_equal_times(
        self,
        storage: &TimeStorage,
        right: &Term,
        parsed: Option<(DateTime, TimeUnit)>,
    ) -> Option<Period> {
        let dialect = self.lifter.dialect;
        let create = |start: DateTime, unit: TimeUnit| Some(Period::new(start, unit.add(start, 1)));
        if storage.layout.null_placeholder.is_some() || !storage.is_sortable() {
            return None;
        }
        let pattern = match &storage.encoding {
            TimeEncoding::UnixSeconds | TimeEncoding::UnixMilliseconds if storage.layout.is_text => return None,
            TimeEncoding::UnixSeconds | TimeEncoding::UnixMilliseconds => {
                let scale = if storage.encoding == TimeEncoding::UnixSeconds { 1 } else { 1000 };
                let start = match (&right.expr, &right.kind) {
                    (Expr::Time(time), Kind::SinceEpoch(TimeUnit::Second)) if scale == 1 => *time,
                    (Expr::Number(numeral), _) => {
                        let count = numeral.parse::<i64>().ok().filter(|count| count % scale == 0)?;
                        Offset::UTC.to_datetime(jiff::Timestamp::from_second(count / scale).ok()?)
                    }
                    _ => return None,
                };
                return create(start, TimeUnit::Second);
            }
            TimeEncoding::Pattern { pattern, .. } => Some(pattern.as_str()),
            TimeEncoding::Native => None,
        };
        if pattern == Some("YYYYMMDD") {
            let (Expr::Number(digits) | Expr::Text(digits)) = &right.expr else { return None };
            return create(Date::strptime("%Y%m%d", digits).ok().filter(|_| digits.len() == 8)?.into(), TimeUnit::Day);
        }
        let (start, precision) = parsed?;
        let is_compared_as_text = pattern.is_some() || dialect.types_values_not_columns;
        let separator = if let Expr::Text(text) = &right.expr { text.chars().nth(10) } else { Some(' ') };
        match (pattern, precision) {
            (Some("YYYY-MM"), TimeUnit::Month) => create(start, TimeUnit::Month),
            (Some(pattern), _) if pattern != "YYYY-MM-DD" => None,
            (_, TimeUnit::Day) if !storage.has_time_of_day => create(start, TimeUnit::Day),
            (_, TimeUnit::Second | TimeUnit::Minute | TimeUnit::Day) if !is_compared_as_text => {
                create(start, TimeUnit::Second).filter(|_| storage.has_time_of_day)
            }
            // A prefix sorts before every value that starts with it.
            (_, TimeUnit::Day | TimeUnit::Month) if is_compared_as_text => Some(Period::new(start, start)),
            _ if !storage.has_time_of_day || separator != storage.layout.separator.or(Some(' ')) => None,
            (_, TimeUnit::Second) if storage.layout.has_suffix => Some(Period::new(start, start)),
            (_, TimeUnit::Second) if storage.layout.has_seconds || pattern.is_none() => create(start, TimeUnit::Second),
            (Some(_), TimeUnit::Minute) if !storage.layout.has_seconds => create(start, TimeUnit::Minute),
            _ => None,
        }
    }
}

/// `time LIKE '2026-03%'`.
pub fn lift_time_prefix(time: &Term, pattern: &str) -> Option<Condition> {
    let prefix = pattern.strip_suffix('%')?;
    let (start, unit) = parse_time(prefix.strip_suffix('-').filter(|rest| rest.len() < 10).unwrap_or(prefix))?;
    let is_period = is_iso_time(time) && matches!(unit, TimeUnit::Day | TimeUnit::Month | TimeUnit::Year);
    is_period.then(|| Condition::During(strip_day(time.expr.clone(), true), Period::new(start, unit.add(start, 1))))
}

/// Flattens `conditions`, and gives each time one period.
pub fn merge_conjuncts(conditions: Vec<Condition>) -> Vec<Condition> {
    let mut merged: Vec<Condition> = Vec::new();
    for condition in crate::lower::references::list_conjuncts(&conditions) {
        let earlier = merged.iter_mut().find_map(|earlier| match (earlier, condition) {
            (Condition::During(time, period), Condition::During(other_time, other)) if time == other_time => {
                Some((period, other))
            }
            _ => None,
        });
        match earlier {
            Some((period, other)) => {
                *period =
                    Period { start: period.start.max(other.start), end: period.end.into_iter().chain(other.end).min() };
            }
            None => merged.push(condition.clone()),
        }
    }
    let find_narrowing = |merged: &[Condition]| {
        let mut pairs = (0..merged.len()).flat_map(|year| (0..merged.len()).map(move |part| (year, part)));
        pairs.find_map(|(year, part)| Some((year, part, narrow_year(&merged[year], &merged[part])?)))
    };
    while let Some((year_index, part_index, narrowed)) = find_narrowing(&merged) {
        merged[year_index] = narrowed;
        merged.remove(part_index);
    }
    merged
}

/// A year and a month or quarter of the same time, as one period.
fn narrow_year(year: &Condition, part: &Condition) -> Option<Condition> {
    let (Condition::During(time, period), Condition::Compare(Expr::Part(other_time, part), Comparison::Equal, number)) =
        (year, part)
    else {
        return None;
    };
    let (unit, index) = match (part, get_number(number)?) {
        (DatePart::Month, number @ 1.0..=12.0) => (TimeUnit::Month, number - 1.0),
        (DatePart::Quarter, number @ 1.0..=4.0) => (TimeUnit::Quarter, number - 1.0),
        _ => return None,
    };
    let start = period
        .start
        .filter(|_| *time == **other_time && period.find_unit() == Some(TimeUnit::Year) && index.fract() == 0.0)?;
    Some(Condition::During(time.clone(), Period::of_unit(unit, start.date(), index as i64)))
}

/// Flattens `conditions`, joins adjacent periods, and collects the literals that one expression may equal.
pub fn merge_disjuncts(conditions: Vec<Condition>) -> Condition {
    let flatten = |condition| match condition {
        Condition::Any(parts) => parts,
        other => vec![other],
    };
    let list_values = |condition: &Condition| match condition {
        Condition::Compare(expr, Comparison::Equal, value @ (Expr::Number(_) | Expr::Text(_))) => {
            Some((expr.clone(), vec![value.clone()]))
        }
        Condition::OneOf(expr, values) => Some((expr.clone(), values.clone())),
        _ => None,
    };
    let mut merged: Vec<Condition> = Vec::new();
    for condition in conditions.into_iter().flat_map(flatten) {
        match (merged.last_mut(), &condition) {
            (Some(Condition::During(time, period)), Condition::During(other_time, other))
                if time == other_time
                    && period.end.is_some()
                    && period.end == other.start
                    && period.start <= period.end
                    && other.end.is_none_or(|end| Some(end) >= other.start) =>
            {
                period.end = other.end;
            }
            (Some(last), _)
                if let (Some((expr, values)), Some((other, more))) = (list_values(last), list_values(&condition))
                    && expr == other =>
            {
                *last = Condition::OneOf(expr, [values, more].concat());
            }
            _ => merged.push(condition),
        }
    }
    if merged.len() == 1 { merged.remove(0) } else { Condition::Any(merged) }
}
