//! `EXTRACT`, `DATE_PART`, `YEAR` and the like, and `DATE_TRUNC`.

use sqlparser::ast::{Expr, Ident};

use super::formats::FormatSyntax;
use super::{Translator, Type, Typed, strip_parentheses};
use crate::dialect::{DatePart, Engine, TimeUnit, create_number};
use crate::{syntax, walk};

const FUNCTIONS_OF_A_UNIT: [&str; 10] = [
    "timestampdiff",
    "timestampadd",
    "datediff",
    "date_diff",
    "dateadd",
    "datepart",
    "date_part",
    "datename",
    "datetrunc",
    "date_trunc",
];

/// The `DAY` of `TIMESTAMPDIFF(DAY, a, b)` and the like, which parses as a column.
pub fn find_unit_keyword(expr: &Expr) -> Option<&Ident> {
    let Expr::Function(call) = expr else { return None };
    let arguments = syntax::arguments(call);
    let takes_unit =
        walk::calls(expr, &FUNCTIONS_OF_A_UNIT) && (arguments.len() == 3 || !walk::calls(expr, &["datediff"]));
    match arguments.first() {
        Some(Expr::Identifier(keyword)) if takes_unit && keyword.quote_style.is_none() => Some(keyword),
        _ => None,
    }
}

/// Also in the plural, and as T-SQL abbreviates it.
pub(super) fn parse_unit(name: &str) -> Option<TimeUnit> {
    match &*name.to_lowercase() {
        "yy" | "yyyy" => Some(TimeUnit::Year),
        "qq" => Some(TimeUnit::Quarter),
        "mm" | "mon" | "mons" => Some(TimeUnit::Month),
        "wk" | "ww" => Some(TimeUnit::Week),
        "dd" | "d" => Some(TimeUnit::Day),
        "hh" => Some(TimeUnit::Hour),
        "mi" | "min" | "mins" => Some(TimeUnit::Minute),
        "ss" => Some(TimeUnit::Second),
        name => TimeUnit::from_name(name.trim_end_matches('s')),
    }
}

impl Translator<'_> {
    /// A unit or field that is written as a keyword or as a string, in lower case.
    pub(super) fn read_keyword(&self, expr: &Expr) -> Option<String> {
        match expr {
            Expr::Identifier(keyword) => Some(keyword.value.to_lowercase()),
            other => self.dialect.text_of(other).map(|text| text.to_lowercase()),
        }
    }

    pub(super) fn translate_extract(&self, field: &str, source: &Expr) -> Option<Typed> {
        let is_native = match self.engine {
            Engine::Sqlite => false,
            Engine::MySql => TimeUnit::from_name(field).is_some() || field.contains('_'),
            Engine::Postgres | Engine::DuckDb => true,
        };
        self.extract_from_duration(field, source).or_else(|| {
            let is_decoded = self.is_text_time(source);
            (!is_native || is_decoded).then(|| self.extract_field(field, source))?
        })
    }

    pub(super) fn translate_part_call(&self, name: &str, arguments: &[&Expr]) -> Option<Typed> {
        let is_native = self.has_function(name) && !arguments.iter().any(|argument| self.is_text_time(argument));
        match (name, arguments) {
            ("date_part" | "datepart", [field, source]) => {
                let is_native = is_native && self.dialect.text_of(field).is_some();
                let field = match &*self.read_keyword(field)? {
                    // T-SQL counts these from Sunday, starting at 1.
                    "weekday" | "dw" if name == "datepart" && !is_native => "dayofweek".into(),
                    "week" | "wk" | "ww" if name == "datepart" => return None,
                    field => field.to_owned(),
                };
                self.extract_from_duration(&field, source)
                    .or_else(|| (!is_native).then(|| self.extract_field(&field, source))?)
            }
            ("date_trunc" | "datetrunc", [unit, time]) if !is_native || self.dialect.text_of(unit).is_none() => {
                Some(self.truncate_time(&self.read_time(time), parse_unit(&self.read_keyword(unit)?)?))
            }
            _ if is_native => None,
            ("datename", [field, time]) => match &*self.read_keyword(field)? {
                "month" => self.translate_part_name("%B", time),
                "weekday" | "dw" => self.translate_part_name("%A", time),
                _ => None,
            },
            ("monthname", [time]) => self.translate_part_name("%B", time),
            ("dayname", [time]) => self.translate_part_name("%A", time),
            ("last_day" | "eomonth", [time]) => {
                let first = self.truncate_time(&self.read_time(time), TimeUnit::Month);
                let next = self.add_units(&first, TimeUnit::Month, &create_number(1));
                Some(self.add_units(&next, TimeUnit::Day, &create_number(-1)))
            }
            ("from_unixtime", [seconds]) => Some(self.decode_unix_seconds(seconds)),
            ("unix_timestamp" | "epoch", [time]) => Some(self.count_unix_seconds(&self.read_time(time))),
            (
                "year" | "quarter" | "month" | "day" | "hour" | "minute" | "second" | "dayofmonth" | "dayofweek"
                | "dayofyear" | "weekday" | "weekofyear",
                [source],
            ) => self.extract_from_duration(name, source).or_else(|| self.extract_field(name, source)),
            _ => None,
        }
    }

    pub(super) fn truncate_time(&self, time: &Typed, unit: TimeUnit) -> Typed {
        let value_type = if unit >= TimeUnit::Day { Type::Date } else { Type::Timestamp };
        value_type.attach(self.dialect.truncate_time(&time.expr, unit))
    }

    /// Whether `expr` is a column of ISO 8601 text, which a strict engine's date functions reject.
    pub(super) fn is_text_time(&self, expr: &Expr) -> bool {
        let storage = self.find_column(expr).and_then(self.target.get_time_storage);
        self.dialect.is_strict
            && storage.is_some_and(|storage| storage.is_iso() && storage.layout.is_text)
            && self.find_column(expr).is_some_and(|column| !self.target.catalog[column].value_type().is_moment())
    }

    fn translate_part_name(&self, directive: &str, time: &Expr) -> Option<Typed> {
        self.format_time(&self.read_time(time), directive, FormatSyntax::Strftime)
    }

    pub(super) fn extract_field(&self, field: &str, source: &Expr) -> Option<Typed> {
        if walk::calls(strip_parentheses(source), &["age"]) || self.infer_type(source) == Type::Days {
            return None;
        }
        let time = self.read_time(source);
        let extract = |part| self.dialect.extract_part(&time.expr, part);
        let number = match (field, parse_unit(field)) {
            (_, Some(TimeUnit::Year)) => self.dialect.label_time(&time.expr, TimeUnit::Year),
            (_, Some(TimeUnit::Quarter)) => extract(DatePart::Quarter),
            (_, Some(TimeUnit::Month)) => extract(DatePart::Month),
            ("dayofmonth", _) | (_, Some(TimeUnit::Day)) => extract(DatePart::DayOfMonth),
            (_, Some(TimeUnit::Hour)) => {
                self.dialect.extract_part(&self.convert_to_timestamp(&time).expr, DatePart::Hour)
            }
            (_, Some(TimeUnit::Minute)) => self.extract_directive(&time, "%M")?,
            (_, Some(TimeUnit::Second)) => self.extract_directive(&time, "%S")?,
            ("weekofyear" | "iso_week", _) | (_, Some(TimeUnit::Week)) => self.extract_directive(&time, "%V")?,
            ("doy" | "dayofyear", _) => self.extract_directive(&time, "%j")?,
            ("isoyear", _) => self.extract_directive(&time, "%G")?,
            ("isodow", _) => self.extract_directive(&time, "%u")?,
            ("dow", _) => extract(DatePart::Weekday),
            // MySQL's: from 1 for Sunday, and from 0 for Monday.
            ("dayofweek", _) => self.fill("$1 + 1", &[&extract(DatePart::Weekday)]),
            ("weekday", _) => self.fill("($1 + 6) % 7", &[&extract(DatePart::Weekday)]),
            ("epoch", _) if self.infer_type(source).is_time() => return Some(self.count_unix_seconds(&time)),
            _ => return None,
        };
        Some(Type::Integer.attach(number))
    }
}
