//! Adding to a time: `INTERVAL` arithmetic, `DATE_ADD`, `DATE_SUB` and `DATEADD`.

use sqlparser::ast::{BinaryOperator, DataType, Expr};

use super::date_parts::parse_unit;
use super::{Translator, Type, Typed, read_integer, strip_parentheses};
use crate::dialect::{Engine, TimeUnit, create_number};

pub(super) struct Interval {
    /// Each a count of a unit.
    pub terms: Vec<(Expr, TimeUnit)>,
    /// Whether the engine reads it as written.
    pub is_native: bool,
}

impl Translator<'_> {
    pub(super) fn translate_addition_call(&self, name: &str, arguments: &[&Expr]) -> Option<Typed> {
        match (name, arguments) {
            ("date_add" | "date_sub" | "adddate" | "subdate", [time, amount]) => {
                let days =
                    || Interval { terms: vec![((*amount).clone(), TimeUnit::Day)], is_native: !name.contains('_') };
                let interval =
                    self.read_interval(amount).or_else(|| (self.infer_type(amount) == Type::Integer).then(days))?;
                let has_function = self.engine == Engine::MySql || self.engine == Engine::DuckDb && name == "date_add";
                (!(has_function && interval.is_native))
                    .then(|| self.add_interval(time, &interval, name.contains("sub")))
            }
            ("dateadd" | "timestampadd", [unit, count, time]) if !self.has_function(name) => {
                Some(self.add_units(&self.read_time(time), parse_unit(&self.read_keyword(unit)?)?, count))
            }
            ("add_months", [time, count]) if !self.has_function(name) => {
                Some(self.add_units(&self.read_time(time), TimeUnit::Month, count))
            }
            _ => None,
        }
    }

    /// `time + amount` or `time - amount`, where `amount` is an interval or a number of days.
    pub(super) fn translate_addition(&self, time: &Expr, amount: &Expr, is_negated: bool) -> Option<Typed> {
        let interval = self.read_interval(amount).or_else(|| {
            let is_days = self.infer_type(time) == Type::Date && self.infer_type(amount) == Type::Integer;
            let is_stored_as_number =
                self.find_column(time).is_some_and(|column| self.target.catalog[column].value_type().is_number());
            (is_days && !is_stored_as_number)
                .then(|| Interval { terms: vec![(amount.clone(), TimeUnit::Day)], is_native: self.has_interval_type() })
        })?;
        let is_untyped = self.is_text_time(time) || self.dialect.is_strict && self.dialect.text_of(time).is_some();
        (!interval.is_native || is_untyped).then(|| self.add_interval(time, &interval, is_negated))
    }

    pub(super) fn read_interval(&self, expr: &Expr) -> Option<Interval> {
        match strip_parentheses(expr) {
            Expr::Interval(interval) if interval.last_field.is_none() => {
                let text = self.dialect.text_of(&interval.value);
                let Some(field) = interval.leading_field.as_ref().map(|field| field.to_string().to_lowercase()) else {
                    return self.parse_interval(&text?);
                };
                let unit = parse_unit(&field)?;
                let is_singular = TimeUnit::from_name(&field).is_some();
                let is_native = match self.engine {
                    Engine::Sqlite => false,
                    Engine::MySql => is_singular,
                    Engine::Postgres => {
                        is_singular && text.is_some() && !matches!(unit, TimeUnit::Week | TimeUnit::Quarter)
                    }
                    Engine::DuckDb => matches!(*interval.value, Expr::Value(_) | Expr::Nested(_)),
                };
                let count = match text {
                    Some(text) => create_number(text.trim().parse::<i64>().ok()?),
                    None => (*interval.value).clone(),
                };
                Some(Interval { terms: vec![(count, unit)], is_native })
            }
            Expr::Cast { expr, data_type: DataType::Interval { .. }, .. } => {
                self.parse_interval(&self.dialect.text_of(expr)?)
            }
            Expr::BinaryOp { left, op: BinaryOperator::Multiply, right } => {
                let (Interval { terms, is_native }, factor) = self
                    .read_interval(right)
                    .map(|one| (one, left))
                    .or_else(|| Some((self.read_interval(left)?, right)))?;
                let terms = terms.iter().map(|(count, unit)| (self.fill("$1 * $2", &[factor, count]), *unit)).collect();
                Some(Interval { terms, is_native: is_native && self.has_interval_type() })
            }
            _ => None,
        }
    }

    /// Text such as `1 year 2 months`.
    fn parse_interval(&self, text: &str) -> Option<Interval> {
        let words: Vec<_> = text.split_whitespace().collect();
        let parse_term = |term: &[&str]| Some((create_number(term[0].parse::<i64>().ok()?), parse_unit(term.get(1)?)?));
        let terms: Vec<_> = words.chunks(2).map(parse_term).collect::<Option<_>>()?;
        let has_quarters = terms.iter().any(|(_, unit)| *unit == TimeUnit::Quarter);
        Some(Interval { terms, is_native: self.has_interval_type() && !has_quarters })
    }

    fn add_interval(&self, time: &Expr, interval: &Interval, is_negated: bool) -> Typed {
        interval.terms.iter().fold(self.read_time(time), |time, (count, unit)| {
            let count = match (is_negated, read_integer(count)) {
                (false, _) => count.clone(),
                (true, Some(count)) => create_number(count.saturating_neg()),
                (true, None) => self.fill("-$1", &[count]),
            };
            self.add_units(&time, *unit, &count)
        })
    }

    /// A date stays a date. The day is clamped to the end of a shorter month.
    pub(super) fn add_units(&self, time: &Typed, unit: TimeUnit, count: &Expr) -> Typed {
        let sum = match read_integer(count) {
            Some(count) => self.dialect.add_units(&time.expr, unit, count),
            None => self.add_computed_units(&time.expr, unit, count),
        };
        match time.value_type == Type::Date && unit >= TimeUnit::Day {
            true if self.engine == Engine::MySql => Type::Date.attach(sum),
            true => Type::Date.attach(self.dialect.cast_date(&sum)),
            false => Type::Timestamp.attach(sum),
        }
    }

    fn add_computed_units(&self, time: &Expr, unit: TimeUnit, count: &Expr) -> Expr {
        let (name, factor) = match (unit.month_count(), unit) {
            (Some(month_count), _) => ("month", month_count),
            (None, TimeUnit::Week) => ("day", 7),
            (None, _) => (unit.name(), 1),
        };
        let count = if factor == 1 { count.clone() } else { self.fill("$1 * $2", &[count, &create_number(factor)]) };
        let template = match self.engine {
            Engine::Sqlite => format!("DATETIME($1, $2 || ' {name}', 'floor')"),
            Engine::MySql => format!("DATE_ADD($1, INTERVAL ($2) {name})"),
            Engine::Postgres | Engine::DuckDb => format!("$1 + $2 * INTERVAL '1 {name}'"),
        };
        self.fill(&template, &[time, &count])
    }
}
