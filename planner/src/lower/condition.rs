//! The lowering of conditions.

use rowcall_sql::dialect::{create_binary, parenthesize_operands};
use sqlparser::ast::{BinaryOperator, Expr as Sql, InTarget, UnaryOperator};

use super::expr::Environment;
use super::references::{Reference, list_references};
use super::scope::{Scope, create_exists};
use super::select::conjoin;
use super::time::unify_times;
use super::value::{Kind, Value, parse_truth};
use super::{Lowerer, Result};
use crate::plan::{Comparison, Condition, Expr, Related};

impl Environment<'_, '_> {
    pub fn lower_condition(self, condition: &Condition) -> Result<Sql> {
        let dialect = self.lowerer.dialect;
        let lower_all =
            |parts: &[Condition]| parts.iter().map(|part| self.lower_condition(part)).collect::<Result<_>>();
        Ok(match condition {
            Condition::All(parts) => conjoin(lower_all(parts)?).unwrap_or(Value::create_boolean(true).sql),
            Condition::Any(parts) => disjoin(lower_all(parts)?),
            Condition::Not(inner) => match &**inner {
                Condition::During(time, period) => self.lower_outside_period(time, *period)?,
                Condition::Compare(..) | Condition::Not(_) => {
                    self.lower_condition(&Condition::clone(inner).negate())?
                }
                _ => negate(self.lower_condition(inner)?),
            },
            Condition::Compare(left, comparison, right) => self.lower_comparison(left, *comparison, right)?,
            Condition::OneOf(expr, values) => self.lower_list(expr, values)?,
            Condition::Like(text, pattern) => dialect.match_pattern(&self.lower(text)?.into_text(dialect).sql, pattern),
            Condition::IsNull(expr) => {
                dialect.fill_template("$1 IS NULL", &[&self.lower(expr)?.nullify_placeholder(dialect).sql])
            }
            Condition::During(time, period) => self.lower_period(time, *period)?,
            Condition::Exists(related) => self.lower_exists(related)?,
            Condition::In(expr, plan) => {
                let value = self.lower(expr)?;
                let (sql, query) = self.lowerer.lower_membership(value, plan)?;
                create_in(sql, InTarget::Subquery(Box::new(query)))
            }
        })
    }

    fn lower_comparison(self, left: &Expr, comparison: Comparison, right: &Expr) -> Result<Sql> {
        let is_literal =
            |expr: &Expr| matches!(expr, Expr::Number(_) | Expr::Text(_) | Expr::Boolean(_) | Expr::Time(_));
        if is_literal(left) && !is_literal(right) {
            return self.lower_comparison(right, mirror(comparison), left);
        }
        if let Expr::Time(literal) = right {
            return self.compare_with_time(left, comparison, *literal);
        }
        let (dialect, value) = (self.lowerer.dialect, self.lower(left)?);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let (left, right) = match self.encode_literal(&value.kind, right, is_equality) {
            Some(literal) => (value.sql, literal),
            None if matches!((&value.kind, right), (Kind::Enum(_), Expr::Text(_))) => {
                (value.into_text(dialect).sql, self.lower(right)?.sql)
            }
            None => {
                let (left, right) = self.lowerer.unify(value, self.lower(right)?);
                (left.sql, right.sql)
            }
        };
        Ok(create_binary(left, to_operator(comparison), right))
    }

    /// `literal` as a value of `kind` stores it, so that the value needs no conversion.
    fn encode_literal(self, kind: &Kind, literal: &Expr, is_equality: bool) -> Option<Sql> {
        let dialect = self.lowerer.dialect;
        let truth = match literal {
            Expr::Boolean(truth) => Some(*truth),
            Expr::Number(text) | Expr::Text(text) => parse_truth(text),
            _ => None,
        };
        let is_digits = |numeral: &str| numeral.bytes().all(|byte| byte.is_ascii_digit());
        Some(match (kind, literal, truth) {
            (Kind::Boolean, _, Some(truth)) => Value::create_boolean(truth).sql,
            (Kind::Flag(yes, no), _, Some(truth)) if is_equality => dialect.literal(if truth { yes } else { no }),
            (Kind::Number { .. }, Expr::Boolean(truth), _) => Value::create_integer(i64::from(*truth)).sql,
            (Kind::Enum(column), _, _) => {
                let mut labels = self.lowerer.schema.catalog[*column].enum_values.iter();
                dialect.literal(labels.find(|label| match literal {
                    Expr::Text(text) | Expr::Number(text) => text == *label,
                    _ => truth.is_some() && parse_truth(label) == truth,
                })?)
            }
            (Kind::Code(width), Expr::Number(numeral), _) if is_equality && is_digits(numeral) => {
                dialect.literal(&format!("{numeral:0>width$}"))
            }
            (Kind::Text, Expr::Number(numeral), _) if is_equality => dialect.literal(numeral),
            (Kind::Numeral(_), Expr::Text(text), _) if !is_equality && text.parse::<f64>().is_ok() => return None,
            (_, Expr::Text(text), _) => dialect.literal(text),
            _ => return None,
        })
    }

    /// An IN list if every value is compared with the same form of `expr`.
    fn lower_list(self, expr: &Expr, values: &[Expr]) -> Result<Sql> {
        let tests = values.iter().map(|value| self.lower_comparison(expr, Comparison::Equal, value));
        let tests = tests.collect::<Result<Vec<_>>>()?;
        let sides = tests.iter().map(|test| match test {
            Sql::BinaryOp { left, op: BinaryOperator::Eq, right } => Some((&**left, Sql::clone(right))),
            _ => None,
        });
        let (lefts, rights): (Vec<_>, Vec<_>) =
            sides.collect::<Option<Vec<_>>>().unwrap_or_default().into_iter().unzip();
        Ok(match lefts.len() > 1 && lefts.iter().all(|left| *left == lefts[0]) {
            true => create_in(lefts[0].clone(), InTarget::List(rights)),
            false => disjoin(tests),
        })
    }

    fn lower_exists(self, related: &Related) -> Result<Sql> {
        let outer = self.lower(&Expr::Column(related.outer.clone()))?;
        let mut outer_names = self.scope.map(Scope::list_names).unwrap_or_default();
        if let Sql::CompoundIdentifier(parts) = &outer.sql {
            outer_names.push(parts[0].value.clone());
        }
        let mut scope = Scope::new(self.lowerer, related.table, Vec::new(), outer_names);
        scope.join(&[Reference { column: &related.inner, is_null_tested: false }])?;
        scope.join(&list_references([], &related.filters))?;
        scope.filter(&related.filters)?;
        scope.allow_dropping_nulls(&[&Expr::Column(related.inner.clone())]);
        let mut select = scope.create_select(None)?;
        let (inner, outer) = self.lowerer.unify_keys(scope.read_column(&related.inner)?, outer);
        select.filters.insert(0, create_binary(inner, BinaryOperator::Eq, outer));
        Ok(create_exists(self.lowerer, select))
    }
}

impl Lowerer<'_> {
    /// Converts two values to forms that can be compared.
    pub(super) fn unify(&self, left: Value, right: Value) -> (Value, Value) {
        let dialect = self.dialect;
        match (&left.kind, &right.kind) {
            (Kind::Time(_), Kind::Time(_)) => unify_times(dialect, left, right),
            (Kind::Number { .. } | Kind::Numeral(_), _) | (_, Kind::Number { .. } | Kind::Numeral(_)) => {
                (left.into_number(dialect), right.into_number(dialect))
            }
            (first, second) if first == second => (left, right),
            (Kind::Enum(_), _) | (_, Kind::Enum(_)) => (left.into_text(dialect), right.into_text(dialect)),
            (Kind::Flag(..) | Kind::Boolean, Kind::Flag(..) | Kind::Boolean) => {
                (left.into_number(dialect), right.into_number(dialect))
            }
            _ => (left, right),
        }
    }

    /// Keys are compared as stored, so that indexes work, unless the engine refuses to compare text with a number.
    pub(super) fn unify_keys(&self, left: Value, right: Value) -> (Sql, Sql) {
        let is_mismatch = self.dialect.is_strict && left.kind.is_number() != right.kind.is_number()
            || matches!((&left.kind, &right.kind), (Kind::Time(first), Kind::Time(second)) if first.encoding != second.encoding);
        let (left, right) = if is_mismatch { self.unify(left, right) } else { (left, right) };
        (left.sql, right.sql)
    }
}

pub fn to_operator(comparison: Comparison) -> BinaryOperator {
    match comparison {
        Comparison::Equal => BinaryOperator::Eq,
        Comparison::NotEqual => BinaryOperator::NotEq,
        Comparison::Greater => BinaryOperator::Gt,
        Comparison::GreaterOrEqual => BinaryOperator::GtEq,
        Comparison::Less => BinaryOperator::Lt,
        Comparison::LessOrEqual => BinaryOperator::LtEq,
    }
}

/// The comparison that holds with the operands swapped.
pub fn mirror(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Equal | Comparison::NotEqual => comparison,
    }
}

pub fn negate(mut sql: Sql) -> Sql {
    match &mut sql {
        Sql::Exists { negated, .. }
        | Sql::In { negated, .. }
        | Sql::Like { negated, .. }
        | Sql::ILike { negated, .. } => {
            *negated = !*negated;
        }
        Sql::BinaryOp { op: op @ BinaryOperator::Eq, .. } => *op = BinaryOperator::NotEq,
        Sql::IsNull(operand) => return Sql::IsNotNull(operand.clone()),
        _ => {
            sql = Sql::UnaryOp { op: UnaryOperator::Not, expr: Box::new(sql) };
            parenthesize_operands(&mut sql);
        }
    }
    sql
}

fn disjoin(conditions: Vec<Sql>) -> Sql {
    let disjunction = conditions.into_iter().reduce(|left, right| create_binary(left, BinaryOperator::Or, right));
    disjunction.unwrap_or(Value::create_boolean(false).sql)
}

fn create_in(operand: Sql, target: InTarget) -> Sql {
    let mut sql = Sql::In { expr: Box::new(operand), target, negated: false, global: false };
    parenthesize_operands(&mut sql);
    sql
}
