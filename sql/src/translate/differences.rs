//! The time between two times: subtraction, `DATEDIFF`, `TIMESTAMPDIFF` and `AGE`.

use jiff::civil::DateTime;
use sqlparser::ast::Expr;

use super::date_parts::parse_unit;
use super::{Translator, Type, Typed, read_integer, strip_parentheses};
use crate::dialect::{DatePart, Engine, TimeUnit, create_number};
use crate::{syntax, walk};

const UNIX_EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

impl Translator<'_> {
    pub(super) fn translate_difference_call(&self, name: &str, arguments: &[&Expr]) -> Option<Typed> {
        let count = match (name, arguments) {
            ("datediff", [end, start]) if self.engine != Engine::MySql => {
                self.count_boundaries(TimeUnit::Day, &self.read_time(start), &self.read_time(end))
            }
            ("datediff" | "date_diff" | "timestampdiff" | "date_sub", [keyword, start, end]) => {
                let is_quoted = self.dialect.text_of(keyword).is_some();
                let is_native = match name {
                    "timestampdiff" => self.engine == Engine::MySql && !is_quoted,
                    _ => self.engine == Engine::DuckDb && is_quoted,
                };
                let unit = parse_unit(&self.read_keyword(keyword)?).filter(|_| !is_native)?;
                let (start, end) = (self.read_time(start), self.read_time(end));
                match (name, unit) {
                    ("timestampdiff" | "date_sub", _) => self.count_completed_units(unit, &start, &end),
                    // DuckDB divides the days by 7, where T-SQL counts Sundays.
                    (_, TimeUnit::Week) if is_quoted => {
                        self.dialect.divide_integer(&self.count_boundaries(TimeUnit::Day, &start, &end), 7)
                    }
                    _ => self.count_boundaries(unit, &start, &end),
                }
            }
            _ => return None,
        };
        Some(Type::Integer.attach(count))
    }

    /// `end - start`, of two times or of two Julian day numbers.
    pub(super) fn translate_subtraction(&self, end: &Expr, start: &Expr) -> Option<Typed> {
        let get_julian_time = |expr| self.find_translated(expr).map(|typed| &typed.operands[..]);
        if let (Some([end]), Some([start])) = (get_julian_time(end), get_julian_time(start)) {
            let days = self.count_fractional_days(start, end);
            let days = self.dialect.fraction.map_or(days.clone(), |template| self.fill(template, &[&days]));
            return Some(Typed { is_from_sqlite: true, ..Type::Float.attach(days) });
        }
        let is_number =
            |expr| self.find_column(expr).is_some_and(|column| self.target.catalog[column].value_type().is_number());
        let is_time =
            |expr| self.infer_type(expr).is_time() && !is_number(expr) || self.read_time_literal(expr).is_some();
        let is_native = self.has_interval_type() && !self.is_text_time(start) && !self.is_text_time(end);
        if is_native || !is_time(start) || !is_time(end) {
            return None;
        }
        let (start, end) = (self.read_time(start), self.read_time(end));
        let days = Type::Days.attach(self.count_fractional_days(&start, &end));
        Some(Typed { operands: vec![start, end], ..days })
    }

    /// A field of `AGE(…)` or of a difference of times, on an engine that has no interval there.
    pub(super) fn extract_from_duration(&self, field: &str, source: &Expr) -> Option<Typed> {
        if let age @ Expr::Function(call) = strip_parentheses(source)
            && walk::calls(age, &["age"])
            && !self.has_function("age")
        {
            let (start, end) = match syntax::arguments(call)[..] {
                [end, start] => (self.read_time(start), self.read_time(end)),
                [start] => (self.read_time(start), self.read_clock(Type::Date)),
                _ => return None,
            };
            let count = |unit| self.count_completed_units(unit, &start, &end);
            return match parse_unit(field)? {
                TimeUnit::Year => Some(Type::Integer.attach(count(TimeUnit::Year))),
                TimeUnit::Month => Some(Type::Integer.attach(self.fill("$1 % 12", &[&count(TimeUnit::Month)]))),
                _ => None,
            };
        }
        if self.infer_type(source) != Type::Days {
            return None;
        }
        let operands = self.find_translated(source).map_or(&[][..], |typed| &typed.operands);
        let number = match (field, operands) {
            // PostgreSQL's epoch is no integer, so dividing it keeps the fraction.
            ("epoch", [start, end]) => self.fill("$1 * 1e0", &[&self.count_seconds(start, end)]),
            ("epoch", _) => self.fill("$1 * 86400e0", &[source]),
            ("day" | "days", _) => self.truncate_number(source),
            _ => return None,
        };
        Some(Type::Decimal.attach(number))
    }

    /// An interval of fixed units as a number of days, to compare with a difference of times.
    pub(super) fn convert_interval_to_days(&self, expr: &Expr) -> Option<Expr> {
        let count_seconds = |(count, unit): &(Expr, TimeUnit)| {
            read_integer(count)
                .filter(|_| unit.month_count().is_none())
                .map(|count| count as f64 * unit.second_count() as f64)
        };
        let seconds: f64 = self.read_interval(expr)?.terms.iter().map(count_seconds).sum::<Option<_>>()?;
        Some(self.fill("$1 / 86400e0", &[&create_number(seconds)]))
    }

    pub(super) fn count_unix_seconds(&self, time: &Typed) -> Typed {
        let epoch = Type::Date.attach(self.dialect.create_time_literal(UNIX_EPOCH));
        Type::Integer.attach(self.count_seconds(&epoch, time))
    }

    fn count_seconds(&self, start: &Typed, end: &Typed) -> Expr {
        self.dialect.count_seconds(&start.expr, &self.convert_to_timestamp(end).expr)
    }

    fn count_fractional_days(&self, start: &Typed, end: &Typed) -> Expr {
        match (start.value_type, end.value_type) {
            (Type::Date, Type::Date) => self.dialect.count_days(&start.expr, &end.expr),
            _ => self.fill("$1 / 86400e0", &[&self.count_seconds(start, end)]),
        }
    }

    /// As `TIMESTAMPDIFF` counts.
    fn count_completed_units(&self, unit: TimeUnit, start: &Typed, end: &Typed) -> Expr {
        let Some(month_count) = unit.month_count() else {
            return self.dialect.divide_integer(&self.count_seconds(start, end), unit.second_count());
        };
        let start_date = self.convert_to_date(start);
        // A month is complete only once the start's time of day is reached.
        let end = match start.value_type {
            Type::Date => end.clone(),
            _ => self.add_units(end, TimeUnit::Second, &self.count_seconds(start, &start_date)),
        };
        let (start, end) = (&start_date.expr, &self.convert_to_date(&end).expr);
        match unit {
            TimeUnit::Year => self.dialect.count_years(start, end),
            TimeUnit::Month => self.dialect.count_months(start, end),
            _ => self.dialect.divide_integer(&self.dialect.count_months(start, end), month_count),
        }
    }

    /// As `DATEDIFF` counts: the starts of a `unit` that lie between the two times.
    fn count_boundaries(&self, unit: TimeUnit, start: &Typed, end: &Typed) -> Expr {
        let number_unit = |time: &Typed| {
            let year = self.dialect.label_time(&time.expr, TimeUnit::Year);
            let (count, part) = match unit {
                TimeUnit::Month => (12, DatePart::Month),
                TimeUnit::Quarter => (4, DatePart::Quarter),
                _ => return year,
            };
            self.fill("$1 * $2 + $3", &[&year, &create_number(count), &self.dialect.extract_part(&time.expr, part)])
        };
        let truncate = |time: &Typed| match unit {
            TimeUnit::Week => self.truncate_time(&self.add_units(time, TimeUnit::Day, &create_number(1)), unit),
            _ => self.truncate_time(&self.convert_to_timestamp(time), unit),
        };
        match unit {
            TimeUnit::Day => {
                self.dialect.count_days(&self.convert_to_date(start).expr, &self.convert_to_date(end).expr)
            }
            _ if unit.month_count().is_some() => self.fill("$2 - $1", &[&number_unit(start), &number_unit(end)]),
            _ => self.count_completed_units(unit, &truncate(start), &truncate(end)),
        }
    }
}
