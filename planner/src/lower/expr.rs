//! The lowering of expressions.

use rowcall_sql::dialect::{TimeStorage, create_binary, create_number};
use sqlparser::ast::{BinaryOperator, Expr as Sql};

use super::scope::Scope;
use super::value::{Kind, Value};
use super::{LowerError, Lowerer, Result};
use crate::calendar::TimeUnit;
use crate::plan::{ColumnRef, Condition, Elapsed, Expr, Function, Operator, QueryPlan};

/// Moves the times of `column` forward.
#[derive(Clone, PartialEq)]
pub struct Shift {
    pub column: ColumnRef,
    pub unit: TimeUnit,
    pub count: i64,
}

/// What the expressions of one SELECT can read.
#[derive(Clone, Copy)]
pub struct Environment<'a, 'e> {
    pub lowerer: &'a Lowerer<'a>,
    pub scope: Option<&'e Scope<'a>>,
    /// Expressions that are already computed, such as group keys and aggregates.
    pub bindings: &'e [(Expr, Value)],
    pub shift: Option<&'e Shift>,
    /// The plan whose dimensions and order windows follow. `None` where no window is allowed.
    pub plan: Option<&'e QueryPlan>,
}

impl<'a> Environment<'a, '_> {
    pub fn new(lowerer: &'a Lowerer<'a>) -> Self {
        Self { lowerer, scope: None, bindings: &[], shift: None, plan: None }
    }

    /// For a part of a larger expression.
    pub fn lower(self, expr: &Expr) -> Result<Value> {
        Ok(self.lower_item(expr)?.nest(self.lowerer.dialect))
    }

    pub fn lower_number(self, expr: &Expr) -> Result<Value> {
        Ok(self.lower(expr)?.into_number(self.lowerer.dialect))
    }

    /// For a whole item of a select list.
    pub fn lower_item(self, expr: &Expr) -> Result<Value> {
        let dialect = self.lowerer.dialect;
        if let Some((_, value)) = self.bindings.iter().find(|(bound, _)| bound == expr) {
            return Ok(value.clone());
        }
        match expr {
            Expr::Column(reference) => self.lower_column(reference),
            Expr::Number(numeral) => lower_numeral(numeral),
            Expr::Text(text) => Ok(Value::new(dialect.literal(text), Kind::Text, false)),
            Expr::Boolean(truth) => Ok(Value::create_boolean(*truth)),
            Expr::Time(time) => {
                let storage = TimeStorage::create_native(TimeUnit::Day.truncate(*time) != *time);
                Ok(Value::new(dialect.create_time_literal(*time), Kind::Time(storage), false))
            }
            Expr::Arithmetic(left, operator, right) => self.lower_arithmetic(left, *operator, right),
            Expr::Call(function, arguments) => self.lower_call(*function, arguments),
            Expr::Case(branches, default) => self.lower_case(branches, default.as_deref()),
            Expr::Truncate(time, unit) => self.lower_truncation(time, *unit),
            Expr::Part(time, part) => self.lower_part(time, *part),
            Expr::Elapsed(elapsed) => self.lower_elapsed(elapsed),
            Expr::Window(inner, window) => self.lower_window(inner, window),
            Expr::Scalar(plan) => {
                let (query, value) = self.lowerer.lower_subquery(plan)?;
                Ok(Value::new(Sql::Subquery(Box::new(query)), value.kind, true))
            }
            Expr::EventTime => Err(LowerError::InvalidPlan("the event time is used where no time column applies")),
            Expr::Aggregate(_) | Expr::Rollup(_) => {
                Err(LowerError::InvalidPlan("an aggregate is used in a dimension, a row filter or another aggregate"))
            }
        }
    }

    fn lower_column(self, reference: &ColumnRef) -> Result<Value> {
        let scope = self.scope.ok_or(LowerError::InvalidPlan("a column is used that is not grouped by"))?;
        let value = scope.read_column(reference)?;
        match self.shift.filter(|shift| shift.column == *reference) {
            Some(shift) => value.shift_time(self.lowerer.dialect, shift),
            None => Ok(value),
        }
    }

    fn lower_arithmetic(self, left: &Expr, operator: Operator, right: &Expr) -> Result<Value> {
        let (first, second) = (self.lower_number(left)?, self.lower_number(right)?);
        if let (Kind::Time(_), Operator::Subtract, Kind::Time(_)) = (&first.kind, operator, &second.kind) {
            let (start, end) = (right.clone(), left.clone());
            return self.lower_elapsed(&Elapsed { start, end, unit: TimeUnit::Day, is_whole: false });
        }
        let may_be_integer = first.kind.may_be_integer() && second.kind.may_be_integer();
        let may_be_float = first.kind.may_be_float() || second.kind.may_be_float();
        let is_nullable = first.is_nullable || second.is_nullable;
        let operator = match operator {
            Operator::Add => BinaryOperator::Plus,
            Operator::Subtract => BinaryOperator::Minus,
            Operator::Multiply => BinaryOperator::Multiply,
            Operator::Divide => {
                let sql = self.lowerer.dialect.divide_safely(&first.sql, &second.sql, may_be_integer);
                return Ok(Value::new(sql, Kind::Number { may_be_integer: false, may_be_float }, true));
            }
        };
        let kind = Kind::Number { may_be_integer, may_be_float };
        Ok(Value::new(create_binary(first.sql, operator, second.sql), kind, is_nullable))
    }

    fn lower_call(self, function: Function, arguments: &[Expr]) -> Result<Value> {
        let dialect = self.lowerer.dialect;
        let apply =
            |template, value: Value| value.derive(dialect.fill_template(template, &[&value.sql]), value.kind.clone());
        Ok(match (function, arguments) {
            (Function::Abs, [number]) => apply("ABS($1)", self.lower_number(number)?),
            (Function::Floor, [number]) => {
                let value = apply("FLOOR($1)", self.lower_number(number)?);
                Value { kind: Kind::ANY_NUMBER, ..value }
            }
            (Function::Lower, [text]) => apply("LOWER($1)", self.lower(text)?.into_text(dialect)),
            (Function::Upper, [text]) => apply("UPPER($1)", self.lower(text)?.into_text(dialect)),
            (Function::Length, [text]) => {
                let text = self.lower(text)?.into_text(dialect);
                text.derive(dialect.count_characters(&text.sql), Kind::INTEGER)
            }
            (Function::Round, [number, rest @ ..]) if rest.len() <= 1 => {
                let number = self.lower_number(number)?;
                let decimal_count =
                    rest.first().map_or(Ok(Value::create_integer(0)), |count| self.lower_number(count))?;
                let sql = dialect.round_number(&number.sql, &decimal_count.sql, number.kind.may_be_float());
                number.derive(sql, Kind::Number { may_be_integer: number.kind.may_be_integer(), may_be_float: false })
            }
            (Function::Coalesce, [only]) => self.lower(only)?,
            (Function::Coalesce, [_, ..]) => {
                let (values, kind) = self.lower_alternatives(arguments.iter())?;
                let placeholders: Vec<_> = (1..=values.len()).map(|index| format!("${index}")).collect();
                let arguments: Vec<_> = values.iter().map(|value| &value.sql).collect();
                let sql = dialect.fill_template(&format!("COALESCE({})", placeholders.join(", ")), &arguments);
                Value::new(sql, kind, values.iter().all(|value| value.is_nullable))
            }
            _ => return Err(LowerError::InvalidPlan("a function has the wrong number of arguments")),
        })
    }

    fn lower_case(self, branches: &[(Condition, Expr)], default: Option<&Expr>) -> Result<Value> {
        if branches.is_empty() {
            return self.lower(default.ok_or(LowerError::InvalidPlan("a CASE has no branch"))?);
        }
        let (values, kind) = self.lower_alternatives(branches.iter().map(|(_, value)| value).chain(default))?;
        let tests = branches.iter().map(|(test, _)| self.lower_condition(test)).collect::<Result<Vec<_>>>()?;
        let count = tests.len();
        let mut clauses: Vec<_> = (1..=count).map(|index| format!("WHEN ${index} THEN ${}", count + index)).collect();
        clauses.extend(default.map(|_| format!("ELSE ${}", 2 * count + 1)));
        let arguments: Vec<_> = tests.iter().chain(values.iter().map(|value| &value.sql)).collect();
        let sql = self.lowerer.dialect.fill_template(&format!("CASE {} END", clauses.join(" ")), &arguments);
        Ok(Value::new(sql, kind, default.is_none() || values.iter().any(|value| value.is_nullable)))
    }

    /// Converts the possible results of one expression to a common type.
    fn lower_alternatives<'p>(self, exprs: impl Iterator<Item = &'p Expr>) -> Result<(Vec<Value>, Kind)> {
        let dialect = self.lowerer.dialect;
        let values = exprs.map(|expr| self.lower(expr)).collect::<Result<Vec<_>>>()?;
        let has = |test: fn(&Kind) -> bool| values.iter().any(|value| test(&value.kind));
        let convert = |convert: &dyn Fn(Value) -> Value| values.iter().cloned().map(convert).collect::<Vec<_>>();
        Ok(if !has(|kind| !matches!(kind, Kind::Time(_))) {
            let has_time_of_day = has(|kind| matches!(kind, Kind::Time(storage) if storage.has_time_of_day));
            let values = convert(&|value| {
                let value = value.normalize_time(dialect);
                match has_time_of_day && !value.has_time_of_day() {
                    true => value.derive(dialect.cast_timestamp(&value.sql), Kind::Unknown),
                    false => value,
                }
            });
            (values, Kind::Time(TimeStorage::create_native(has_time_of_day)))
        } else if values.iter().all(|value| value.kind == values[0].kind) {
            let kind = values[0].kind.clone();
            (values, kind)
        } else if has(|kind| matches!(kind, Kind::Text | Kind::Enum(_))) {
            (convert(&|value| value.into_text(dialect)), Kind::Text)
        } else if has(Kind::is_number) {
            let values = convert(&|value| value.into_number(dialect));
            let may_be_integer = values.iter().any(|value| value.kind.may_be_integer());
            let may_be_float = values.iter().any(|value| value.kind.may_be_float());
            (values, Kind::Number { may_be_integer, may_be_float })
        } else {
            (values, Kind::Unknown)
        })
    }
}

/// A numeral is printed as it is, so nothing else may pass.
fn lower_numeral(numeral: &str) -> Result<Value> {
    let is_numeral = numeral.parse::<f64>().is_ok_and(f64::is_finite) && !numeral.starts_with('+');
    let kind = if numeral.contains(['.', 'e', 'E']) { Kind::DECIMAL } else { Kind::INTEGER };
    match is_numeral {
        true => Ok(Value::new(create_number(numeral), kind, false)),
        false => Err(LowerError::InvalidPlan("a number is not a decimal numeral")),
    }
}
