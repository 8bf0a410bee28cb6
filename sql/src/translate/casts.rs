//! `::` casts, and types that the engine lacks or reads differently.

use sqlparser::ast::{CastKind, DataType, Expr};

use super::{Translator, Type, Typed, strip_parentheses};
use crate::ValueType;
use crate::dialect::{Engine, create_number};

impl Translator<'_> {
    pub(super) fn translate_cast(&self, kind: &CastKind, value: &Expr, data_type: &DataType) -> Option<Typed> {
        let (value, declared) = (strip_parentheses(value), data_type.to_string().to_lowercase());
        let name = declared.split('(').next().unwrap_or_default();
        let size = &declared[name.len()..];
        let is_foreign = *kind == CastKind::DoubleColon && !self.has_interval_type();
        let cast = |name: &str| self.fill(&format!("CAST($1 AS {name})"), &[value]);
        let is_mysql_integer = name.starts_with("signed") || name.starts_with("unsigned");
        let value_type = if is_mysql_integer { ValueType::Integer } else { ValueType::named(&declared) };
        let expr = match (value_type, self.engine) {
            _ if !matches!(kind, CastKind::Cast | CastKind::DoubleColon) => return None,
            (ValueType::Date, _) if self.is_now_literal(value) => self.read_clock(Type::Date).expr,
            (ValueType::Timestamp, _) if self.is_now_literal(value) => self.read_clock(Type::Timestamp).expr,
            // SQLite would read `2024-03-01` as the number 2024.
            (ValueType::Date, engine) if engine == Engine::Sqlite || is_foreign => self.dialect.cast_date(value),
            (ValueType::Timestamp, Engine::Sqlite) => self.dialect.cast_timestamp(value),
            (ValueType::Timestamp, Engine::MySql) if name != "datetime" || is_foreign => {
                self.dialect.cast_timestamp(value)
            }
            (ValueType::Timestamp, Engine::Postgres) if name == "datetime" => self.dialect.cast_timestamp(value),
            (ValueType::Integer, engine) => match self.infer_type(value) {
                // SQLite truncates where the other engines round.
                Type::Float | Type::Decimal | Type::Unknown if self.contains_sqlite_call(value) => {
                    let integer = Type::Integer.attach(self.cast_integer(&self.truncate_number(value)));
                    return Some(Typed { is_from_sqlite: true, ..integer });
                }
                Type::Float | Type::Decimal | Type::Days if is_foreign => {
                    self.cast_integer(&self.fill("ROUND($1)", &[value]))
                }
                _ if is_foreign || self.dialect.is_strict && is_mysql_integer => self.cast_integer(value),
                _ if engine == Engine::MySql && !is_mysql_integer && !matches!(name, "int" | "integer") => {
                    self.cast_integer(value)
                }
                _ => return None,
            },
            (ValueType::Real, Engine::Sqlite) if is_foreign => cast("REAL"),
            (ValueType::Real, Engine::MySql) if is_foreign || !matches!(name, "double" | "float") => cast("DOUBLE"),
            (ValueType::Real, Engine::Postgres) if name == "double" => cast("DOUBLE PRECISION"),
            // SQLite's NUMERIC keeps an integer an integer, so a division after the cast would truncate.
            (ValueType::Decimal, Engine::Sqlite) if is_foreign || declared != "numeric" => {
                match size.trim_end_matches(')').split_once(',').and_then(|(_, scale)| scale.trim().parse::<u8>().ok())
                {
                    Some(scale) => self.fill("ROUND($1, $2)", &[value, &create_number(scale)]),
                    None => cast("REAL"),
                }
            }
            (ValueType::Decimal, Engine::MySql) if is_foreign || name == "numeric" => {
                cast(&format!("DECIMAL{}", if size.is_empty() { "(65, 20)" } else { size }))
            }
            (ValueType::Text, Engine::MySql) if is_foreign || name != "char" && !declared.contains('(') => {
                self.dialect.cast_text(value)
            }
            (ValueType::Text, Engine::Sqlite) if is_foreign => self.dialect.cast_text(value),
            // PostgreSQL would keep one character.
            (ValueType::Text, Engine::Postgres) if declared == "char" && *kind == CastKind::Cast => {
                self.dialect.cast_text(value)
            }
            _ => return None,
        };
        Some(Type::from_value_type(value_type).attach(expr))
    }

    pub(super) fn cast_integer(&self, value: &Expr) -> Expr {
        let template = match self.engine {
            Engine::Sqlite => "CAST($1 AS INTEGER)",
            Engine::MySql => "CAST($1 AS SIGNED)",
            Engine::Postgres | Engine::DuckDb => "CAST($1 AS BIGINT)",
        };
        self.fill(template, &[value])
    }

    /// Rounds towards zero.
    pub(super) fn truncate_number(&self, value: &Expr) -> Expr {
        self.fill(if self.engine == Engine::MySql { "TRUNCATE($1, 0)" } else { "TRUNC($1)" }, &[value])
    }
}
