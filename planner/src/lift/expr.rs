//! The lifting of expressions.

use rowcall_sql::resolve::{Binding, ColumnUse, ScopeId};
use rowcall_sql::{ValueType, syntax};
use sqlparser::ast::{
    BinaryOperator, CaseWhen, CeilFloorKind, Cte, DataType, DateTimeField, Expr as Sql, Function as Call, Query,
    Select, SelectItem, UnaryOperator, Value,
};

use super::aggregate::is_aggregate_call;
use super::block::Item;
use super::derived::RollupInput;
use super::term::{Kind, Term, get_number, strip_parentheses};
use super::{LiftError, Lifter, Result, ensure, reject};
use crate::plan::{Comparison, Condition, Expr, Function, Operator, QueryPlan};

/// What the expressions of one SELECT can read.
#[derive(Clone, Copy)]
pub struct Environment<'a, 'e> {
    pub lifter: &'e Lifter<'a>,
    pub select: &'e Select,
    pub scope: ScopeId,
    pub ctes: &'e [&'e Cte],
    /// The columns of the subquery that it selects from.
    pub input: Option<&'e [Item]>,
    pub rollup: Option<&'e RollupInput>,
    pub keys: &'e [Expr],
    /// An alias is not expanded within another, so that none can refer to itself.
    pub is_in_alias: bool,
}

impl<'a, 'e> Environment<'a, 'e> {
    pub fn new(lifter: &'e Lifter<'a>, select: &'e Select, scope: ScopeId, ctes: &'e [&'e Cte]) -> Self {
        Self { lifter, select, scope, ctes, input: None, rollup: None, keys: &[], is_in_alias: false }
    }

    pub fn lift(self, sql: &Sql) -> Result<Term> {
        let sql = strip_parentheses(sql);
        if let Some(column) = self.lifter.names.column(sql) {
            return self.lift_column(column);
        }
        if let Some(text) = self.lifter.dialect.text_of(sql) {
            return Ok(Term::new(Expr::Text(text), Kind::Text));
        }
        if let Some(term) = self.lift_conversion(sql) {
            return Ok(term);
        }
        if let Some(term) = self.lift_time_idiom(sql)? {
            return Ok(term);
        }
        match sql {
            Sql::Value(literal) => lift_literal(&literal.value),
            Sql::TypedString(typed) => self.lift_cast(&Sql::Value(typed.value.clone()), &typed.data_type),
            Sql::UnaryOp { op: UnaryOperator::Minus, expr } => {
                let Term { expr, kind } = self.lift(expr)?.into_number()?;
                let expr = match expr {
                    Expr::Number(numeral) if !numeral.starts_with('-') => Expr::Number(format!("-{numeral}")),
                    other => Expr::number(0).combine(Operator::Subtract, other),
                };
                Ok(Term::new(expr, kind))
            }
            Sql::BinaryOp { left, op, right } if let Some(operator) = to_operator(op) => {
                self.lift_arithmetic(left, operator, right)
            }
            Sql::Cast { expr, data_type, format: None, .. } => self.lift_cast(expr, data_type),
            Sql::Floor { expr, field: CeilFloorKind::DateTimeField(DateTimeField::NoDateTime) } => {
                let number = self.lift(expr)?.into_number()?;
                Ok(Term::new(Expr::Call(Function::Floor, vec![number.expr]), number.kind))
            }
            Sql::Case { operand, conditions, else_result, .. } => {
                self.lift_case(operand.as_deref(), conditions, else_result.as_deref())
            }
            Sql::Function(call) if call.over.is_some() => self.lift_window(call),
            Sql::Function(call) if is_aggregate_call(sql) => self.lift_aggregate(call),
            Sql::Function(call) => self.lift_call(call),
            Sql::Subquery(query) => {
                let (plan, kind) = self.lift_subquery(query)?;
                Ok(Term::new(Expr::Scalar(Box::new(plan)), kind))
            }
            // Engines without a strict boolean type give a condition as 1, 0 or NULL.
            _ if !self.lifter.dialect.is_strict && super::condition::is_predicate(sql) => {
                let condition = self.lift_condition(sql)?;
                let branches = vec![(condition.clone(), Expr::number(1)), (condition.negate(), Expr::number(0))];
                Ok(Term::new(Expr::Case(branches, None), Kind::Integer))
            }
            _ => reject("an operator that plans do not have"),
        }
    }

    /// An uncorrelated subquery of one column, with that column's type.
    pub fn lift_subquery(self, query: &Query) -> Result<(QueryPlan, Kind)> {
        let block = self.lifter.lift_block(query, self.ctes)?;
        let [item] = &block.items[..] else { return reject("a subquery of several columns") };
        let kind = item.term.kind.clone();
        match self.lifter.build_plan(block) {
            Err(LiftError::FanOut(_)) => reject("fan-out in a subquery"),
            lifted => Ok((lifted?.plan, kind)),
        }
    }

    pub fn find_input_item(self, name: &str) -> Option<&'e Item> {
        self.input?.iter().find(|item| !name.is_empty() && item.name.eq_ignore_ascii_case(name))
    }

    fn lift_column(self, column: &ColumnUse) -> Result<Term> {
        let (lifter, name) = (self.lifter, syntax::name_of(&column.name));
        let is_local = column.local_source().is_some() || column.binding == Binding::Alias;
        ensure(is_local && column.scope == self.scope, "a correlated or unknown column")?;
        if let Some(item) = self.find_input_item(&name) {
            return Ok(item.term.clone());
        }
        if let (Some(source), Some(origin), None) = (column.local_source(), column.origin(), self.input) {
            return Ok(lifter.create_column_term(source, origin));
        }
        // Within an expression, a table's column hides an alias.
        let sources = lifter.names.scopes[self.scope].sources.iter().enumerate();
        let mut stored = sources
            .filter_map(|(index, source)| Some((index, lifter.schema.catalog.find_column(source.table?, &name)?)));
        if let Some((source, origin)) = stored.next() {
            return Ok(lifter.create_column_term(source, origin));
        }
        let aliased = self.select.projection.iter().find_map(|item| match item {
            SelectItem::ExprWithAlias { expr, alias } if syntax::name_of(alias).eq_ignore_ascii_case(&name) => {
                Some(expr)
            }
            _ => None,
        });
        match aliased {
            Some(sql) if !self.is_in_alias => Self { is_in_alias: true, ..self }.lift(sql),
            _ => reject("a correlated or unknown column"),
        }
    }

    fn lift_arithmetic(self, left: &Sql, operator: Operator, right: &Sql) -> Result<Term> {
        let right = match strip_parentheses(right) {
            Sql::Function(call)
                if operator == Operator::Divide
                    && syntax::function_name(call) == "nullif"
                    && let [divisor, zero] = syntax::arguments(call)[..]
                    && matches!(&*zero.to_string(), "0" | "0.0") =>
            {
                divisor
            }
            other => other,
        };
        let (left, right) = (self.lift(left)?, self.lift(right)?);
        if let Some(term) = self.lift_time_arithmetic(&left, operator, &right) {
            return Ok(term);
        }
        let (left, right) = (left.into_number()?, right.into_number()?);
        let is_fraction = left.kind == Kind::Fraction || right.kind == Kind::Fraction;
        let is_division = operator == Operator::Divide;
        ensure(!is_division || is_fraction || self.lifter.dialect.fraction.is_none(), "integer division")?;
        let is_one = |term: &Term| operator == Operator::Multiply && get_number(&term.expr) == Some(1.0);
        let expr = match (is_one(&left), is_one(&right)) {
            (true, _) => right.expr,
            (_, true) => left.expr,
            _ => super::time::convert_elapsed(&left.expr, operator, &right.expr)
                .unwrap_or_else(|| left.expr.combine(operator, right.expr)),
        };
        Ok(Term::new(expr, if is_fraction || is_division { Kind::Fraction } else { Kind::Integer }))
    }

    fn lift_cast(self, sql: &Sql, data_type: &DataType) -> Result<Term> {
        let (dialect, term, type_name) = (self.lifter.dialect, self.lift(sql)?, data_type.to_string());
        let value_type =
            if type_name.starts_with("SIGNED") { ValueType::Integer } else { ValueType::named(&type_name) };
        if value_type.is_moment() && term.is_literal() {
            return super::time::read_time(term);
        }
        if term.kind == Kind::Text && matches!(&*type_name, "TEXT" | "VARCHAR") {
            return Ok(term);
        }
        let Term { expr, kind } = term.into_number()?;
        let scale = type_name.trim_end_matches(')').split_once(',').map(|(_, scale)| scale.trim());
        // Where `/` truncates, a number of this type may still be a float.
        let is_whole = kind == Kind::Integer && !expr.contains(|inner| self.may_hold_fraction(inner));
        Ok(match value_type {
            ValueType::Real => Term::new(expr, Kind::Fraction),
            ValueType::Integer if is_whole => Term::new(expr, Kind::Integer),
            ValueType::Decimal if dialect.types_values_not_columns => Term::new(expr, Kind::Integer),
            ValueType::Decimal if is_whole || dialect.fraction.is_some() && !type_name.contains('(') => {
                Term::new(expr, Kind::Fraction)
            }
            ValueType::Decimal if let Some(scale) = scale => {
                Term::new(Expr::Call(Function::Round, vec![expr, Expr::number(scale)]), Kind::Fraction)
            }
            _ => return reject("a cast that changes values"),
        })
    }

    fn may_hold_fraction(self, expr: &Expr) -> bool {
        match expr {
            Expr::Column(reference) => {
                let schema = self.lifter.schema;
                let is_whole =
                    matches!(schema.catalog[reference.column].value_type(), ValueType::Integer | ValueType::Boolean);
                !is_whole && schema.get_time_storage(reference.column).is_none()
            }
            Expr::Number(numeral) => numeral.contains(['.', 'e', 'E']),
            Expr::Elapsed(elapsed) => !elapsed.is_whole,
            Expr::Aggregate(aggregate) => aggregate.function == crate::plan::Aggregation::Average,
            other => matches!(other, Expr::Scalar(_) | Expr::Arithmetic(_, Operator::Divide, _)),
        }
    }

    fn lift_call(self, call: &Call) -> Result<Term> {
        let (name, arguments) = (syntax::function_name(call), syntax::arguments(call));
        if let ("iif" | "if", [test, value, default]) = (&*name, &arguments[..]) {
            let branch = CaseWhen { condition: Sql::clone(test), result: Sql::clone(value) };
            return self.lift_case(None, &[branch], Some(default));
        }
        let terms = arguments.iter().map(|argument| self.lift(argument)).collect::<Result<Vec<_>>>()?;
        let is_text = |term: &Term| term.kind == Kind::Text;
        // MySQL's LENGTH counts bytes, and lowering then uses another name.
        let counts_characters =
            |sql| self.lifter.dialect.count_characters(sql).to_string().to_lowercase().starts_with(&name);
        let (function, kind) = match (&*name, &terms[..]) {
            ("abs", [number]) if number.is_number() => (Function::Abs, number.kind.clone()),
            ("round", [_] | [_, _]) if terms.iter().all(Term::is_number) => {
                let is_float = self.lifter.dialect.types_values_not_columns;
                (Function::Round, if is_float { Kind::Fraction } else { terms[0].kind.clone() })
            }
            ("lower", [text]) if is_text(text) => (Function::Lower, Kind::Text),
            ("upper", [text]) if is_text(text) => (Function::Upper, Kind::Text),
            ("length" | "char_length", [text])
                if is_text(text) && (name != "length" || counts_characters(arguments[0])) =>
            {
                (Function::Length, Kind::Integer)
            }
            ("coalesce" | "ifnull", [_, _, ..]) => (Function::Coalesce, unify_kinds(&terms)?),
            ("nullif", [value, excluded]) if value.is_number() || is_text(value) => {
                let test = self.compare(value.clone(), Comparison::NotEqual, excluded.clone())?;
                ensure(excluded.is_literal(), "NULLIF of two columns")?;
                return Ok(Term::new(Expr::Case(vec![(test, value.expr.clone())], None), value.kind.clone()));
            }
            _ => return reject("a function that plans do not have"),
        };
        Ok(Term::new(Expr::Call(function, terms.into_iter().map(|term| term.expr).collect()), kind))
    }

    fn lift_case(self, operand: Option<&Sql>, branches: &[CaseWhen], default: Option<&Sql>) -> Result<Term> {
        let operand = operand.map(|operand| self.lift(operand)).transpose()?;
        let lift_test = |branch: &CaseWhen| match &operand {
            Some(operand) => self.compare(operand.clone(), Comparison::Equal, self.lift(&branch.condition)?),
            None => self.lift_condition(&branch.condition),
        };
        let tests = branches.iter().map(lift_test).collect::<Result<Vec<Condition>>>()?;
        let default = default.filter(|sql| !matches!(sql, Sql::Value(literal) if literal.value == Value::Null));
        let results = branches.iter().map(|branch| &branch.result).chain(default);
        let terms = results.map(|sql| self.lift(sql)).collect::<Result<Vec<_>>>()?;
        let (kind, mut values) = (unify_kinds(&terms)?, terms.into_iter().map(|term| term.expr));
        let branches = tests.into_iter().zip(values.by_ref()).collect();
        Ok(Term::new(Expr::Case(branches, values.next().map(Box::new)), kind))
    }
}

fn lift_literal(literal: &Value) -> Result<Term> {
    match literal {
        Value::Number(numeral, _) if numeral.parse::<f64>().is_ok_and(f64::is_finite) => {
            let kind = if numeral.contains(['.', 'e', 'E']) { Kind::Fraction } else { Kind::Integer };
            Ok(Term::new(
                Expr::number(numeral.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(numeral)),
                kind,
            ))
        }
        Value::Boolean(truth) => Ok(Term::new(Expr::Boolean(*truth), Kind::Boolean)),
        _ => reject("a literal that plans do not have"),
    }
}

fn to_operator(operator: &BinaryOperator) -> Option<Operator> {
    Some(match operator {
        BinaryOperator::Plus => Operator::Add,
        BinaryOperator::Minus => Operator::Subtract,
        BinaryOperator::Multiply => Operator::Multiply,
        BinaryOperator::Divide => Operator::Divide,
        _ => return None,
    })
}

/// The type of an expression that gives any one of `terms`.
fn unify_kinds(terms: &[Term]) -> Result<Kind> {
    let Some(first) = terms.first() else { return reject("a CASE without a branch") };
    let is_plain = match &first.kind {
        Kind::Time(storage) => storage.is_iso() && storage.layout.null_placeholder.is_none(),
        kind => matches!(kind, Kind::Fraction | Kind::Text | Kind::Boolean),
    };
    match terms.iter().all(|term| term.kind == first.kind) && is_plain {
        true => Ok(first.kind.clone()),
        false if terms.iter().all(Term::is_number) => Ok(Kind::Integer),
        false => reject("alternatives of different types"),
    }
}
