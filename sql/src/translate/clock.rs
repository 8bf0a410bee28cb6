//! Reads of the clock, and the operands of date functions.

use jiff::civil::{Date, DateTime, Time};
use sqlparser::ast::Expr;

use super::{Translator, Type, Typed, strip_parentheses};
use crate::dialect::Engine;

pub(super) fn get_clock_type(function_name: &str) -> Option<Type> {
    match function_name {
        "current_date" | "curdate" | "today" | "utc_date" => Some(Type::Date),
        "now"
        | "current_timestamp"
        | "localtimestamp"
        | "getdate"
        | "getutcdate"
        | "sysdate"
        | "sysdatetime"
        | "utc_timestamp"
        | "get_current_timestamp" => Some(Type::Timestamp),
        _ => None,
    }
}

impl Translator<'_> {
    pub(super) fn translate_clock(&self, name: &str, arguments: &[&Expr]) -> Option<Typed> {
        if let ("age", [start], true) = (name, arguments, self.target.today.is_some()) {
            return Some(Type::Unknown.attach(self.fill("AGE($1, $2)", &[&self.read_clock(Type::Date).expr, start])));
        }
        let clock_type = get_clock_type(name).filter(|_| arguments.is_empty())?;
        // The standard's names take no parentheses, so they are always rewritten to that form.
        let is_native = self.has_function(name) && !matches!(name, "current_date" | "current_timestamp");
        (self.target.today.is_some() || !is_native).then(|| self.read_clock(clock_type))
    }

    /// The given date at midnight, or else the engine's clock.
    pub(super) fn read_clock(&self, clock_type: Type) -> Typed {
        let Some(today) = self.target.today else {
            let name = if clock_type == Type::Date { "CURRENT_DATE" } else { "CURRENT_TIMESTAMP" };
            return clock_type.attach(self.fill(name, &[]));
        };
        let date = Type::Date.attach(self.dialect.create_time_literal(today.to_datetime(Time::midnight())));
        // As text, a date sorts before its own midnight.
        if clock_type == Type::Date || self.engine == Engine::Sqlite { date } else { self.convert_to_timestamp(&date) }
    }

    pub(super) fn is_now_literal(&self, expr: &Expr) -> bool {
        self.dialect.text_of(expr).is_some_and(|text| text.eq_ignore_ascii_case("now"))
    }

    /// A string or typed literal in ISO 8601.
    pub(super) fn read_time_literal(&self, expr: &Expr) -> Option<Typed> {
        let text = match strip_parentheses(expr) {
            Expr::TypedString(typed) => self.dialect.text_of(&Expr::Value(typed.value.clone())),
            other => self.dialect.text_of(other),
        };
        let text = text.filter(|text| text.get(4..5) == Some("-"))?;
        let time = text.parse::<DateTime>().or_else(|_| text.parse::<Date>().map(DateTime::from)).ok()?;
        let value_type = if time.time() == Time::midnight() { Type::Date } else { Type::Timestamp };
        Some(value_type.attach(self.dialect.create_time_literal(time)))
    }

    /// `expr` in the engine's own date or timestamp type, however a column stores it.
    pub(super) fn read_time(&self, expr: &Expr) -> Typed {
        if self.is_now_literal(expr) {
            return self.read_clock(Type::Timestamp);
        }
        self.read_time_literal(expr).unwrap_or_else(|| {
            let storage = self.find_column(expr).and_then(self.target.get_time_storage);
            let time = storage.map_or_else(|| expr.clone(), |storage| self.dialect.decode_time(expr, &storage));
            match self.infer_type(expr) {
                Type::Date => Type::Date.attach(time),
                Type::Text if self.dialect.is_strict => Type::Timestamp.attach(self.dialect.cast_timestamp(&time)),
                _ => Type::Timestamp.attach(time),
            }
        })
    }

    pub(super) fn convert_to_date(&self, time: &Typed) -> Typed {
        if time.value_type == Type::Date { time.clone() } else { Type::Date.attach(self.dialect.cast_date(&time.expr)) }
    }

    pub(super) fn convert_to_timestamp(&self, time: &Typed) -> Typed {
        let is_date = time.value_type == Type::Date;
        if is_date { Type::Timestamp.attach(self.dialect.cast_timestamp(&time.expr)) } else { time.clone() }
    }
}
