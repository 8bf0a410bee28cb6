//! SQLite's `date`, `datetime`, `strftime`, `julianday` and `unixepoch`, with their modifiers.

use sqlparser::ast::{BinaryOperator, Expr};

use super::date_parts::parse_unit;
use super::formats::FormatSyntax;
use super::{Translator, Type, Typed, strip_parentheses};
use crate::dialect::{DatePart, Engine, TimeEncoding, TimeStorage, TimeUnit, create_number};
use crate::{syntax, walk};

impl Translator<'_> {
    pub(super) fn translate_sqlite_call(&self, name: &str, arguments: &[&Expr]) -> Option<Typed> {
        let (format, rest) = match (name, arguments) {
            ("strftime", [format, rest @ ..]) => (Some(self.read_strftime_format(format)?), rest),
            ("date" | "datetime" | "julianday" | "unixepoch", _) => (None, arguments),
            _ => return None,
        };
        let reads_clock = rest.first().is_none_or(|time| self.is_now_literal(time));
        if self.engine == Engine::Sqlite {
            return reads_clock.then(|| self.replace_now(name, arguments, rest))?;
        }
        if name == "date" && rest.len() == 1 && !reads_clock {
            return None;
        }
        let mut time = match rest.first() {
            Some(time) if !reads_clock => self.read_time(time),
            _ if name == "date" && !rest.iter().skip(1).any(|one| self.moves_time_of_day(one)) => {
                self.read_clock(Type::Date)
            }
            _ => self.read_clock(Type::Timestamp),
        };
        for modifier in rest.iter().skip(1) {
            time = match self.dialect.text_of(modifier).map(|text| text.trim().to_lowercase()).as_deref() {
                Some("localtime") if reads_clock => time,
                Some("unixepoch") => self.decode_unix_seconds(rest[0]),
                Some(text) => self.apply_modifier(&time, text)?,
                None => self.apply_computed_modifier(&time, modifier)?,
            };
        }
        let typed = match (name, format.as_deref()) {
            ("date", _) => return Some(self.convert_to_date(&time)),
            ("datetime", _) => return Some(self.convert_to_timestamp(&time)),
            ("unixepoch", _) | (_, Some("%s")) => self.count_unix_seconds(&time),
            (_, Some(format)) => self.format_time(&time, format, FormatSyntax::Strftime)?,
            _ => {
                let days = self.fill("$1 / 86400e0 + 2440587.5", &[&self.count_unix_seconds(&time).expr]);
                Typed { operands: vec![time], ..Type::Float.attach(days) }
            }
        };
        Some(Typed { is_from_sqlite: true, ..typed })
    }

    fn read_strftime_format(&self, expr: &Expr) -> Option<String> {
        self.dialect.text_of(expr).filter(|format| format.contains('%'))
    }

    fn moves_time_of_day(&self, modifier: &Expr) -> bool {
        let text = modifier.to_string().to_lowercase();
        ["hour", "minute", "second"].iter().any(|unit| text.contains(unit))
    }

    /// The same SQLite call, on the given date. `rest` is the time and its modifiers.
    fn replace_now(&self, name: &str, arguments: &[&Expr], rest: &[&Expr]) -> Option<Typed> {
        let today = self.dialect.literal(&self.target.today?.to_string());
        let is_zone = |one: &&Expr| self.dialect.text_of(one).is_some_and(|text| matches!(&*text, "localtime" | "utc"));
        let modifiers = rest.iter().skip(1).copied().filter(|one| !is_zone(one));
        let arguments: Vec<_> =
            arguments[..arguments.len() - rest.len()].iter().copied().chain([&today]).chain(modifiers).collect();
        let call = self.fill(&super::functions::write_signature(name, arguments.len()), &arguments);
        Some(self.infer_type(&call).attach(call))
    }

    pub(super) fn decode_unix_seconds(&self, seconds: &Expr) -> Typed {
        let storage = TimeStorage { encoding: TimeEncoding::UnixSeconds, ..TimeStorage::create_native(true) };
        Type::Timestamp.attach(self.dialect.decode_time(seconds, &storage))
    }

    fn apply_modifier(&self, time: &Typed, modifier: &str) -> Option<Typed> {
        match modifier.split_whitespace().collect::<Vec<_>>()[..] {
            ["floor"] => Some(time.clone()),
            ["start", "of", unit] => Some(self.truncate_time(time, parse_unit(unit)?)),
            ["weekday", number] => {
                let weekday = self.dialect.extract_part(&time.expr, DatePart::Weekday);
                let number = create_number(number.parse::<u8>().ok().filter(|number| *number < 7)? + 7);
                Some(self.add_units(time, TimeUnit::Day, &self.fill("($1 - $2) % 7", &[&number, &weekday])))
            }
            [count, unit] => Some(self.add_units(time, parse_unit(unit)?, &create_number(count.parse::<i64>().ok()?))),
            _ => None,
        }
    }

    /// `'+' || count || ' days'`.
    fn apply_computed_modifier(&self, time: &Typed, modifier: &Expr) -> Option<Typed> {
        let (sign, count, unit) = match list_concatenated(modifier)[..] {
            [sign, count, unit] => (self.dialect.text_of(sign)?, count, unit),
            [count, unit] => ("+".into(), count, unit),
            _ => return None,
        };
        let count = match &*sign {
            "+" => count.clone(),
            "-" => self.fill("-$1", &[count]),
            _ => return None,
        };
        Some(self.add_units(time, parse_unit(self.dialect.text_of(unit)?.trim())?, &count))
    }
}

/// The operands of `||` or of `CONCAT`.
pub(super) fn list_concatenated(expr: &Expr) -> Vec<&Expr> {
    match strip_parentheses(expr) {
        Expr::BinaryOp { left, op: BinaryOperator::StringConcat, right } => {
            [list_concatenated(left), list_concatenated(right)].concat()
        }
        concat @ Expr::Function(call) if walk::calls(concat, &["concat"]) => syntax::arguments(call),
        _ => vec![expr],
    }
}
