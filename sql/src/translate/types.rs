//! The types of expressions, as far as a translation depends on them.

use sqlparser::ast::{BinaryOperator, Expr, Function, Query, SelectItem, SetExpr, Value};

use super::{Translator, strip_parentheses};
use crate::dialect::Engine;
use crate::resolve::column_parts;
use crate::{ColumnId, ValueType, syntax, walk};

/// An alias can refer to itself.
const MAX_ALIAS_DEPTH: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Type {
    Date,
    Timestamp,
    /// The difference of two times, as a number of days.
    Days,
    Integer,
    Decimal,
    Float,
    Text,
    /// Digits that `strftime` gives as text, and that SQLite computes with.
    Numeral,
    Unknown,
}

#[derive(Clone)]
pub(super) struct Typed {
    pub expr: Expr,
    pub value_type: Type,
    /// Whether it replaces a SQLite call, so that the arithmetic around it expects SQLite's rules.
    pub is_from_sqlite: bool,
    /// The time of a Julian day number, or the start and end of a difference.
    pub operands: Vec<Typed>,
}

impl Type {
    pub fn attach(self, expr: Expr) -> Typed {
        Typed { expr, value_type: self, is_from_sqlite: false, operands: Vec::new() }
    }

    pub fn is_time(self) -> bool {
        matches!(self, Self::Date | Self::Timestamp)
    }

    pub fn from_value_type(value_type: ValueType) -> Self {
        match value_type {
            ValueType::Date => Self::Date,
            ValueType::Timestamp => Self::Timestamp,
            ValueType::Integer => Self::Integer,
            ValueType::Decimal => Self::Decimal,
            ValueType::Real => Self::Float,
            ValueType::Text => Self::Text,
            _ => Self::Unknown,
        }
    }

    /// Of a value that is one of `types`, or is computed from them.
    fn unify(types: &[Self]) -> Self {
        let widest_first = [Self::Timestamp, Self::Date, Self::Float, Self::Days, Self::Unknown, Self::Decimal];
        widest_first.into_iter().find(|one| types.contains(one)).or(types.first().copied()).unwrap_or(Self::Unknown)
    }
}

pub(super) fn list_aliases(query: &mut Query) -> Vec<(String, Expr)> {
    let mut aliases = Vec::new();
    walk::each_select(query, &mut |select| {
        for item in &select.projection {
            if let SelectItem::ExprWithAlias { expr, alias } = item {
                aliases.push((syntax::name_of(alias), expr.clone()));
            }
        }
    });
    aliases
}

impl Translator<'_> {
    pub(super) fn find_translated(&self, expr: &Expr) -> Option<&Typed> {
        self.translated.iter().rev().find(|typed| typed.expr == *strip_parentheses(expr))
    }

    pub(super) fn contains_sqlite_call(&self, expr: &Expr) -> bool {
        walk::any_expr(expr, |inner| self.find_translated(inner).is_some_and(|typed| typed.is_from_sqlite))
    }

    pub(super) fn find_column(&self, expr: &Expr) -> Option<ColumnId> {
        self.names.column(strip_parentheses(expr))?.origin()
    }

    pub(super) fn infer_type(&self, expr: &Expr) -> Type {
        self.infer_nested_type(expr, 0)
    }

    fn infer_nested_type(&self, expr: &Expr, depth: usize) -> Type {
        let (expr, infer) = (strip_parentheses(expr), |inner: &Expr| self.infer_nested_type(inner, depth));
        if let Some(typed) = self.find_translated(expr) {
            return typed.value_type;
        }
        if let Some(column) = self.find_column(expr) {
            return match (self.target.get_time_storage)(column) {
                Some(storage) if storage.has_time_of_day => Type::Timestamp,
                Some(_) => Type::Date,
                None => Type::from_value_type(self.target.catalog[column].value_type()),
            };
        }
        if let Some(name) = column_parts(expr).and_then(<[_]>::last).filter(|_| depth < MAX_ALIAS_DEPTH) {
            let definition = self.aliases.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(&name.value));
            return definition.map_or(Type::Unknown, |(_, value)| self.infer_nested_type(value, depth + 1));
        }
        match expr {
            Expr::Value(literal) => match &literal.value {
                Value::Number(digits, _) if digits.parse::<i64>().is_ok() => Type::Integer,
                Value::Number(..) => Type::Decimal,
                _ => self.dialect.text_of(expr).map_or(Type::Unknown, |_| Type::Text),
            },
            Expr::Cast { data_type, .. } => Type::from_value_type(ValueType::named(&data_type.to_string())),
            Expr::TypedString(typed) => Type::from_value_type(ValueType::named(&typed.data_type.to_string())),
            Expr::UnaryOp { expr, .. } => infer(expr),
            Expr::Extract { .. } => Type::Decimal,
            Expr::Substring { .. } | Expr::Trim { .. } => Type::Text,
            Expr::Case { conditions, else_result, .. } => {
                let results = conditions.iter().map(|when| &when.result).chain(else_result.as_deref());
                Type::unify(&results.map(infer).collect::<Vec<_>>())
            }
            Expr::Subquery(query) if let SetExpr::Select(select) = &*query.body => {
                select.projection.first().and_then(walk::item_expr).map_or(Type::Unknown, infer)
            }
            Expr::BinaryOp { op: BinaryOperator::StringConcat, .. } => Type::Text,
            Expr::BinaryOp { left, op, right } => match (infer(left), op, infer(right)) {
                (Type::Date, BinaryOperator::Minus, Type::Date) => Type::Days,
                (Type::Date | Type::Timestamp, BinaryOperator::Minus, Type::Date | Type::Timestamp) => {
                    if self.has_interval_type() { Type::Unknown } else { Type::Days }
                }
                (Type::Date, ..) if self.has_interval_type() && matches!(**right, Expr::Interval(_)) => Type::Timestamp,
                (time @ (Type::Date | Type::Timestamp), BinaryOperator::Plus | BinaryOperator::Minus, _) => time,
                (Type::Date | Type::Timestamp, ..) | (.., Type::Date | Type::Timestamp) => Type::Unknown,
                (left, _, right) => {
                    Type::unify(&[left, right].map(|one| if one == Type::Numeral { Type::Integer } else { one }))
                }
            },
            Expr::Function(call) => self.infer_call_type(call, &infer),
            _ => Type::Unknown,
        }
    }

    fn infer_call_type(&self, call: &Function, infer: &dyn Fn(&Expr) -> Type) -> Type {
        let (name, arguments) = (syntax::function_name(call), syntax::arguments(call));
        let unify = |arguments: &[&Expr]| Type::unify(&arguments.iter().map(|one| infer(one)).collect::<Vec<_>>());
        let first = || unify(&arguments[..arguments.len().min(1)]);
        match &*name {
            _ if let Some(clock_type) = super::clock::get_clock_type(&name) => clock_type,
            "date" | "last_day" | "makedate" | "make_date" | "to_date" => Type::Date,
            "datetime" | "timestamp" | "date_trunc" | "to_timestamp" | "from_unixtime" => Type::Timestamp,
            "count" | "length" | "year" | "month" | "day" | "quarter" | "datediff" | "timestampdiff" => Type::Integer,
            "date_part" | "percentile_cont" | "julianday" | "random" | "corr" => Type::Float,
            "sqrt" | "power" | "pow" | "ln" | "log" | "exp" if unify(&arguments) != Type::Decimal => Type::Float,
            "strftime" if self.engine == Engine::Sqlite => {
                let format = arguments.first().and_then(|format| self.dialect.text_of(format));
                if format.is_some_and(|format| format.len() == 2) { Type::Numeral } else { Type::Text }
            }
            "concat" | "lower" | "upper" | "substr" | "replace" | "to_char" | "date_format" => Type::Text,
            "coalesce" | "ifnull" | "greatest" | "least" | "min" | "max" => unify(&arguments),
            "if" | "iif" => unify(arguments.get(1..).unwrap_or_default()),
            "round" if arguments.len() == 2 => Type::Decimal,
            "avg" | "stddev" | "stddev_samp" | "stddev_pop" | "variance" | "var_samp" | "var_pop" => {
                Type::unify(&[first(), Type::Decimal])
            }
            "sum" | "abs" | "round" | "nullif" | "lag" | "lead" | "first_value" | "last_value" | "date_add"
            | "date_sub" | "adddate" | "subdate" => first(),
            _ => Type::Unknown,
        }
    }

    /// Whether the difference of two timestamps is a value of its own type.
    pub(super) fn has_interval_type(&self) -> bool {
        matches!(self.engine, Engine::Postgres | Engine::DuckDb)
    }
}
