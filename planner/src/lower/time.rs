//! The lowering of time grains, date parts, durations and periods.

use jiff::civil::DateTime;
use rowcall_sql::Dialect;
use rowcall_sql::dialect::{TimeEncoding, TimeStorage, create_binary, create_number};
use sqlparser::ast::{BinaryOperator, Expr as Sql};

use super::condition::{negate, to_operator};
use super::expr::{Environment, Shift};
use super::select::conjoin;
use super::value::{Kind, Value};
use super::{LowerError, Result};
use crate::calendar::{Period, TimeUnit};
use crate::plan::{Comparison, DatePart, Elapsed, Expr};

impl Value {
    pub fn has_time_of_day(&self) -> bool {
        !matches!(&self.kind, Kind::Time(storage) if !storage.has_time_of_day)
    }

    /// A value of unknown type is taken for a native timestamp.
    fn get_storage(&self) -> Result<TimeStorage> {
        match &self.kind {
            Kind::Time(storage) => Ok(storage.clone()),
            Kind::Unknown => Ok(TimeStorage::create_native(true)),
            _ => Err(LowerError::NotATime(self.sql.to_string())),
        }
    }

    #[must_use]
    pub fn nullify_placeholder(self, dialect: &Dialect) -> Self {
        let Kind::Time(storage) = &self.kind else { return self };
        let mut nullified = storage.clone();
        let is_nullable = nullified.layout.null_placeholder.take().is_some() || self.is_nullable;
        Self { is_nullable, ..self.derive(dialect.nullify_placeholder(&self.sql, storage), Kind::Time(nullified)) }
    }

    /// The form that date functions accept.
    #[must_use]
    pub fn decode_time(self, dialect: &Dialect) -> Self {
        let Kind::Time(storage) = &self.kind else { return self };
        let is_nullable = self.is_nullable || storage.layout.null_placeholder.is_some();
        let kind = Kind::Time(TimeStorage::create_native(storage.has_time_of_day));
        Self { is_nullable, ..self.derive(dialect.decode_time(&self.sql, storage), kind) }
    }

    /// The form in which equal times are equal values, also where times are text.
    #[must_use]
    pub fn normalize_time(self, dialect: &Dialect) -> Self {
        let is_irregular = matches!(&self.kind, Kind::Time(storage)
            if storage.has_time_of_day && storage.is_iso() && storage.encoding != TimeEncoding::Native
                && !(storage.layout.separator == Some(' ') && storage.layout.has_seconds));
        let time = self.decode_time(dialect);
        match is_irregular && dialect.types_values_not_columns {
            true => time.derive(dialect.cast_timestamp(&time.sql), time.kind.clone()),
            false => time,
        }
    }

    /// `self` is decoded.
    fn into_date(self, dialect: &Dialect) -> Self {
        match self.has_time_of_day() {
            true => self.derive(dialect.cast_date(&self.sql), Kind::Time(TimeStorage::create_native(false))),
            false => self,
        }
    }

    pub fn shift_time(self, dialect: &Dialect, shift: &Shift) -> Result<Self> {
        let has_time_of_day = self.get_storage()?.has_time_of_day || shift.unit < TimeUnit::Day;
        let time = self.decode_time(dialect);
        let sql = dialect.add_units(&time.sql, shift.unit, shift.count);
        let shifted = time.derive(sql, Kind::Time(TimeStorage::create_native(true)));
        Ok(if has_time_of_day { shifted } else { shifted.into_date(dialect) })
    }
}

/// Two times in forms that compare as times, or by their dates if either has no time of day.
pub fn unify_times(dialect: &Dialect, left: Value, right: Value) -> (Value, Value) {
    let (left, right) = (left.nullify_placeholder(dialect), right.nullify_placeholder(dialect));
    if left.kind == right.kind && matches!(&left.kind, Kind::Time(storage) if storage.is_sortable()) {
        (left, right)
    } else if left.has_time_of_day() && right.has_time_of_day() {
        (left.normalize_time(dialect), right.normalize_time(dialect))
    } else {
        (left.decode_time(dialect).into_date(dialect), right.decode_time(dialect).into_date(dialect))
    }
}

impl Environment<'_, '_> {
    fn lower_time(self, expr: &Expr) -> Result<Value> {
        let value = match expr {
            Expr::Text(text) if let Ok(time) = text.parse() => self.lower(&Expr::Time(time))?,
            _ => self.lower(expr)?,
        };
        value.get_storage()?;
        Ok(value.decode_time(self.lowerer.dialect))
    }

    pub fn lower_truncation(self, time: &Expr, unit: TimeUnit) -> Result<Value> {
        let (dialect, time) = (self.lowerer.dialect, self.lower_time(time)?);
        let kind = match unit {
            TimeUnit::Day => return Ok(time.into_date(dialect)),
            TimeUnit::Week => Kind::Time(TimeStorage::create_native(false)),
            TimeUnit::Year => Kind::INTEGER,
            _ => Kind::Text,
        };
        Ok(time.derive(dialect.label_time(&time.sql, unit), kind))
    }

    pub fn lower_part(self, time: &Expr, part: DatePart) -> Result<Value> {
        let (dialect, value) = (self.lowerer.dialect, self.lower(time)?);
        let time = if value.kind == Kind::Duration && part == DatePart::Hour { value } else { self.lower_time(time)? };
        let is_hour_of_date = part == DatePart::Hour && !time.has_time_of_day();
        let sql = if is_hour_of_date { dialect.cast_timestamp(&time.sql) } else { time.sql.clone() };
        let kind = if part == DatePart::WeekdayName { Kind::Text } else { Kind::INTEGER };
        Ok(time.derive(dialect.extract_part(&sql, part), kind))
    }

    pub fn lower_elapsed(self, elapsed: &Elapsed) -> Result<Value> {
        let (dialect, unit) = (self.lowerer.dialect, elapsed.unit);
        let are_clock_times = self.lower(&elapsed.start)?.kind == Kind::Duration;
        let lower = |expr| if are_clock_times { self.lower_number(expr) } else { self.lower_time(expr) };
        let (start, end) = (lower(&elapsed.start)?, lower(&elapsed.end)?);
        let is_nullable = start.is_nullable || end.is_nullable;
        let is_by_dates = elapsed.is_whole && (unit == TimeUnit::Day || unit.month_count().is_some())
            || !start.has_time_of_day() && !end.has_time_of_day();
        let (count, counted_unit) = if are_clock_times {
            (create_binary(end.sql, BinaryOperator::Minus, start.sql), TimeUnit::Second)
        } else if is_by_dates {
            let (start, end) = (start.into_date(dialect).sql, end.into_date(dialect).sql);
            match unit.month_count().filter(|_| elapsed.is_whole) {
                Some(12) => (dialect.count_years(&start, &end), TimeUnit::Year),
                Some(_) => (dialect.count_months(&start, &end), TimeUnit::Month),
                None => (dialect.count_days(&start, &end), TimeUnit::Day),
            }
        } else {
            (dialect.count_seconds(&start.sql, &end.sql), TimeUnit::Second)
        };
        let (counted_length, length) = (counted_unit.second_count(), unit.second_count());
        let (sql, kind) = if counted_length == length {
            (count, Kind::ANY_NUMBER)
        } else if counted_length > length {
            (create_binary(count, BinaryOperator::Multiply, create_number(counted_length / length)), Kind::ANY_NUMBER)
        } else if elapsed.is_whole {
            (dialect.divide_integer(&count, length / counted_length), Kind::ANY_NUMBER)
        } else {
            let divisor = create_number(length as f64 / counted_length as f64);
            (dialect.divide_safely(&count, &divisor, true), Kind::FLOAT)
        };
        Ok(Value::new(sql, kind, is_nullable))
    }

    /// A range on the stored value wherever that sorts in time order.
    pub fn lower_period(self, time: &Expr, period: Period) -> Result<Sql> {
        let dialect = self.lowerer.dialect;
        let shift = self.shift.filter(|shift| matches!(time, Expr::Column(column) if *column == shift.column));
        let mut value = Self { shift: self.shift.filter(|_| shift.is_none()), ..self }.lower(time)?;
        let storage = value.get_storage()?;
        let bounds = [(BinaryOperator::GtEq, period.start), (BinaryOperator::Lt, period.end)];
        let bounds = bounds.into_iter().filter_map(|(operator, bound)| {
            let bound = if storage.has_time_of_day { bound? } else { round_up_to_day(bound?) };
            Some((operator, shift.map_or(bound, |shift| unshift_bound(bound, shift))))
        });
        let (operators, bounds): (Vec<_>, Vec<_>) = bounds.unzip();
        let literals =
            bounds.iter().map(|bound| dialect.encode_time_bound(*bound, &storage)).collect::<Option<Vec<_>>>();
        // A placeholder lies outside any closed range.
        if literals.is_none() {
            value = value.normalize_time(dialect);
        } else if bounds.len() < 2 {
            value = value.nullify_placeholder(dialect);
        }
        let literals =
            literals.unwrap_or_else(|| bounds.iter().map(|bound| dialect.create_time_literal(*bound)).collect());
        let tests = operators
            .into_iter()
            .zip(literals)
            .map(|(operator, bound)| create_binary(value.sql.clone(), operator, bound));
        // An unbounded period is still unknown for NULL.
        Ok(conjoin(tests.collect()).unwrap_or_else(|| dialect.fill_template("$1 = $1", &[&value.sql])))
    }

    /// A `literal` at midnight has no time of day.
    pub fn compare_with_time(self, time: &Expr, comparison: Comparison, literal: DateTime) -> Result<Sql> {
        let (dialect, value) = (self.lowerer.dialect, self.lower(time)?);
        let storage = value.get_storage()?;
        let is_by_date = !storage.has_time_of_day || TimeUnit::Day.truncate(literal) == literal;
        let unit = if is_by_date { TimeUnit::Day } else { TimeUnit::Second };
        let (start, end) = (unit.truncate(literal), unit.add(unit.truncate(literal), 1));
        let lower_range = |start, end| self.lower_period(time, Period { start, end });
        let compare = |value: Value, literal| Ok(create_binary(value.sql, to_operator(comparison), literal));
        // Whether `start` has exactly one stored form, which no other time in the unit shares.
        let exact_literal = dialect.encode_time_bound(start, &storage).filter(|encoded| {
            is_by_date != storage.has_time_of_day
                && !storage.layout.has_suffix
                && dialect.encode_time_bound(end, &storage).as_ref() != Some(encoded)
        });
        match comparison {
            Comparison::GreaterOrEqual => lower_range(Some(start), None),
            Comparison::Less => lower_range(None, Some(start)),
            _ if let Some(literal) = exact_literal => compare(value.nullify_placeholder(dialect), literal),
            _ if !is_by_date => compare(value.normalize_time(dialect), dialect.create_time_literal(start)),
            Comparison::Greater => lower_range(Some(end), None),
            Comparison::LessOrEqual => lower_range(None, Some(end)),
            Comparison::Equal => lower_range(Some(start), Some(end)),
            Comparison::NotEqual => self.lower_outside_period(time, Period::new(start, end)),
        }
    }

    /// The negation of [`Self::lower_period`], which a placeholder for NULL does not satisfy.
    pub fn lower_outside_period(self, time: &Expr, period: Period) -> Result<Sql> {
        let before = period.start.map(|start| self.lower_period(time, Period { start: None, end: Some(start) }));
        let after = period.end.map(|end| self.lower_period(time, Period { start: Some(end), end: None }));
        match (before.transpose()?, after.transpose()?) {
            (Some(before), Some(after)) => Ok(create_binary(before, BinaryOperator::Or, after)),
            (Some(only), None) | (None, Some(only)) => Ok(only),
            (None, None) => Ok(negate(self.lower_period(time, period)?)),
        }
    }
}

fn round_up_to_day(time: DateTime) -> DateTime {
    let midnight = TimeUnit::Day.truncate(time);
    if midnight == time { time } else { TimeUnit::Day.add(midnight, 1) }
}

/// The earliest time that `shift` moves to `bound` or later. No day of February becomes 31 March.
fn unshift_bound(bound: DateTime, shift: &Shift) -> DateTime {
    let earlier = shift.unit.add(bound, shift.count.saturating_neg());
    match shift.unit.add(earlier, shift.count) < bound {
        true => TimeUnit::Month.add(TimeUnit::Month.truncate(earlier), 1),
        false => earlier,
    }
}
