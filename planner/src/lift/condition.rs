//! The lifting of conditions.

use rowcall_sql::resolve::Binding;
use rowcall_sql::walk;
use sqlparser::ast::{BinaryOperator, Expr as Sql, GroupByExpr, InTarget, Query, UnaryOperator};

use super::aggregate::is_aggregate_call;
use super::expr::Environment;
use super::periods::{merge_conjuncts, merge_disjuncts};
use super::sources::create_reference;
use super::term::{Kind, Term, get_number, strip_parentheses};
use super::{LiftError, Result, ensure, reject};
use crate::lower::condition::mirror;
use crate::lower::references::Node;
use crate::lower::value::{Kind as StoredKind, parse_truth};
use crate::plan::{Comparison, Condition, Expr, Function, Related};

pub fn is_predicate(sql: &Sql) -> bool {
    match sql {
        Sql::BinaryOp { op, .. } => {
            to_comparison(op).is_some() || matches!(op, BinaryOperator::And | BinaryOperator::Or)
        }
        Sql::UnaryOp { op, .. } => *op == UnaryOperator::Not,
        _ => matches!(
            sql,
            Sql::IsNull(_)
                | Sql::IsNotNull(_)
                | Sql::Between { .. }
                | Sql::In { .. }
                | Sql::Like { .. }
                | Sql::Exists { .. }
        ),
    }
}

impl Environment<'_, '_> {
    /// For WHERE and ON.
    pub fn lift_row_condition(self, sql: &Sql) -> Result<Condition> {
        let condition = self.lift_condition(sql)?;
        let reads_groups =
            Node::Condition(&condition).contains(|expr| matches!(expr, Expr::Aggregate(_) | Expr::Window(..)));
        ensure(!reads_groups, "an aggregate in WHERE")?;
        Ok(condition)
    }

    pub fn lift_condition(self, sql: &Sql) -> Result<Condition> {
        let (condition, is_negated) = match strip_parentheses(sql) {
            Sql::BinaryOp { left, op: BinaryOperator::And, right } => {
                (conjoin(vec![self.lift_condition(left)?, self.lift_condition(right)?]), false)
            }
            Sql::BinaryOp { left, op: BinaryOperator::Or, right } => {
                (merge_disjuncts(vec![self.lift_condition(left)?, self.lift_condition(right)?]), false)
            }
            Sql::BinaryOp { left, op, right } if let Some(comparison) = to_comparison(op) => {
                (self.compare(self.lift(left)?, comparison, self.lift(right)?)?, false)
            }
            Sql::UnaryOp { op: UnaryOperator::Not, expr } => (self.lift_condition(expr)?, true),
            Sql::IsNull(operand) => (Condition::IsNull(self.lift(operand)?.into_nullable()?), false),
            Sql::IsNotNull(operand) => (Condition::IsNull(self.lift(operand)?.into_nullable()?), true),
            Sql::IsTrue(operand) => (self.lift_truth_test(operand, false)?, false),
            Sql::IsFalse(operand) => (self.lift_truth_test(operand, true)?, false),
            Sql::Between { expr, negated, low, high } => {
                let term = self.lift(expr)?;
                let low = self.compare(term.clone(), Comparison::GreaterOrEqual, self.lift(low)?)?;
                (conjoin(vec![low, self.compare(term, Comparison::LessOrEqual, self.lift(high)?)?]), *negated)
            }
            Sql::In { expr, target: InTarget::List(values), negated, .. } if !values.is_empty() => {
                let term = self.lift(expr)?;
                let tests = values.iter().map(|value| self.compare(term.clone(), Comparison::Equal, self.lift(value)?));
                (merge_disjuncts(tests.collect::<Result<_>>()?), *negated)
            }
            Sql::In { expr, target: InTarget::Subquery(query), negated, .. } => {
                let (term, (plan, kind)) = (self.lift(expr)?, self.lift_subquery(query)?);
                let are_numbers = term.is_number() && matches!(kind, Kind::Integer | Kind::Fraction | Kind::Unknown);
                ensure(are_numbers || term.kind == kind, "a comparison of different types")?;
                (Condition::In(self.lifter.convert_to_output(term)?, Box::new(plan)), *negated)
            }
            Sql::Like { expr, pattern, negated, any: false, escape_char: None } => {
                (self.lift_like(expr, pattern, self.lifter.dialect.is_strict)?, *negated)
            }
            Sql::ILike { expr, pattern, negated, any: false, escape_char: None } => {
                (self.lift_like(expr, pattern, false)?, *negated)
            }
            Sql::Exists { subquery, negated } => (self.lift_exists(subquery)?, *negated),
            other if is_predicate(other) => return reject("an operator that plans do not have"),
            other => match self.lift(other)? {
                Term { expr, kind: Kind::Boolean } => {
                    (Condition::Compare(expr, Comparison::Equal, Expr::Boolean(true)), false)
                }
                Term { expr, kind: Kind::Integer } => {
                    (Condition::Compare(expr, Comparison::NotEqual, Expr::number(0)), false)
                }
                _ => return reject("a condition that is not a boolean"),
            },
        };
        Ok(if is_negated { condition.negate() } else { condition })
    }

    /// `IS TRUE` and `IS FALSE` are never NULL.
    fn lift_truth_test(self, sql: &Sql, is_negated: bool) -> Result<Condition> {
        let condition = self.lift_condition(sql)?;
        let Condition::Compare(operand, _, Expr::Boolean(_) | Expr::Number(_)) = &condition else {
            return reject("an operator that plans do not have");
        };
        let has_value = Condition::IsNull(operand.clone()).negate();
        Ok(Condition::All(vec![if is_negated { condition.negate() } else { condition }, has_value]))
    }

    pub fn compare(self, left: Term, comparison: Comparison, right: Term) -> Result<Condition> {
        if left.is_literal() && !right.is_literal() {
            return self.compare(right, mirror(comparison), left);
        }
        if let Some(condition) = self.compare_times(&left, comparison, &right)? {
            return Ok(condition);
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let is_comparable = match (&left.kind, &right.expr) {
            (Kind::Digits(width), Expr::Text(text))
                if text.len() == *width
                    && let Ok(number) = text.parse::<u32>() =>
            {
                return Ok(Condition::Compare(left.expr, comparison, Expr::number(number)));
            }
            // Lowering would change another spelling of a truth value to the stored one.
            (Kind::Encoded(StoredKind::Flag(yes, no)), Expr::Text(text)) => {
                [yes, no].contains(&text) || parse_truth(text).is_none()
            }
            (Kind::Encoded(StoredKind::Enum(column)), Expr::Text(text)) => {
                self.lifter.schema.catalog[*column].enum_values.contains(text)
            }
            (Kind::Encoded(StoredKind::Numeral(_)), Expr::Text(_)) => is_equality,
            (Kind::Encoded(StoredKind::Code(_)) | Kind::Text | Kind::Unknown, Expr::Text(_)) => true,
            (Kind::Boolean, Expr::Number(_)) => matches!(get_number(&right.expr), Some(0.0 | 1.0)),
            (Kind::Integer, Expr::Boolean(_)) => true,
            (Kind::Integer | Kind::Fraction, Expr::Text(text)) => {
                matches!(left.expr, Expr::Column(_)) && text.parse::<f64>().is_ok()
            }
            (Kind::Encoded(StoredKind::Numeral(_)), _) => false,
            (kind, _) => left.is_number() && right.is_number() || *kind == right.kind,
        };
        ensure(is_comparable, "a comparison of different types")?;
        Ok(Condition::Compare(left.expr, comparison, right.expr))
    }

    fn lift_like(self, sql: &Sql, pattern: &Sql, is_case_sensitive: bool) -> Result<Condition> {
        let pattern = match self.lift(pattern)?.expr {
            Expr::Text(pattern) => pattern,
            Expr::Call(Function::Lower, ref arguments) if let [Expr::Text(pattern)] = &arguments[..] => {
                pattern.to_lowercase()
            }
            _ => return reject("a LIKE pattern that is not a literal"),
        };
        let term = match strip_parentheses(sql) {
            Sql::Cast { expr, data_type, .. } if data_type.to_string() == self.lifter.dialect.text_type => {
                self.lift(expr)?
            }
            other => self.lift(other)?,
        };
        if let Some(condition) = super::periods::lift_time_prefix(&term, &pattern) {
            return Ok(condition);
        }
        let is_text =
            matches!(term.kind, Kind::Text | Kind::Unknown | Kind::Encoded(StoredKind::Code(_) | StoredKind::Enum(_)));
        ensure(is_text && !pattern.contains('\\'), "LIKE on a value that is not text, or with an escape")?;
        let (is_lower, is_upper) = (pattern == pattern.to_lowercase(), pattern == pattern.to_uppercase());
        match term.expr {
            Expr::Call(Function::Lower, mut arguments) if is_lower => Ok(Condition::Like(arguments.remove(0), pattern)),
            Expr::Call(Function::Upper, mut arguments) if is_upper => Ok(Condition::Like(arguments.remove(0), pattern)),
            expr if !is_case_sensitive || is_lower && is_upper => Ok(Condition::Like(expr, pattern)),
            _ => reject("a case-sensitive LIKE"),
        }
    }

    /// A subquery that is correlated by exactly one equality.
    fn lift_exists(self, query: &Query) -> Result<Condition> {
        let (lifter, (select, scope)) = (self.lifter, self.lifter.get_select(query)?);
        let is_plain = query.with.is_none()
            && query.limit_clause.is_none()
            && query.fetch.is_none()
            && select.having.is_none()
            && matches!(&select.group_by, GroupByExpr::Expressions(keys, _) if keys.is_empty())
            && select
                .projection
                .iter()
                .all(|item| !walk::any_expr(item, |sql| is_aggregate_call(sql) || matches!(sql, Sql::Function(_))));
        ensure(is_plain, "EXISTS over groups or a limit")?;
        let find_outer = |sql: &Sql| {
            let column = lifter.names.column(strip_parentheses(sql))?;
            let Binding::Column { scope, source, origin } = column.binding else { return None };
            let reference = match self.find_input_item(&column.name.value) {
                Some(item) if let Expr::Column(reference) = &item.term.expr => reference.clone(),
                None if self.input.is_none() => create_reference(source, origin?),
                _ => return None,
            };
            (scope == self.scope).then_some(reference)
        };
        let mut conjuncts = walk::conjuncts(select.selection.as_ref());
        let correlation = conjuncts.iter().enumerate().find_map(|(index, sql)| {
            let Sql::BinaryOp { left, op: BinaryOperator::Eq, right } = strip_parentheses(sql) else { return None };
            let pair = |inner, outer| lifter.find_source_column(inner, scope).zip(find_outer(outer));
            Some((index, pair(left, right).or_else(|| pair(right, left))?))
        });
        let (index, ((root, column), outer)) =
            correlation.ok_or(LiftError::Unsupported("EXISTS without an equality"))?;
        conjuncts.remove(index);
        let (mut tree, mut filters) = Environment::new(lifter, select, scope, self.ctes).lift_joins(conjuncts)?;
        tree.make_inner(root, &mut filters);
        tree.simplify_outer_joins(&mut filters);
        let filters = lifter.root_filters(&tree, merge_conjuncts(filters), root)?;
        Ok(Condition::Exists(Box::new(Related { table: column.table, inner: column.into(), outer, filters })))
    }
}

fn conjoin(conditions: Vec<Condition>) -> Condition {
    let mut conjuncts = merge_conjuncts(conditions);
    if conjuncts.len() == 1 { conjuncts.remove(0) } else { Condition::All(conjuncts) }
}

fn to_comparison(operator: &BinaryOperator) -> Option<Comparison> {
    Some(match operator {
        BinaryOperator::Eq => Comparison::Equal,
        BinaryOperator::NotEq => Comparison::NotEqual,
        BinaryOperator::Gt => Comparison::Greater,
        BinaryOperator::GtEq => Comparison::GreaterOrEqual,
        BinaryOperator::Lt => Comparison::Less,
        BinaryOperator::LtEq => Comparison::LessOrEqual,
        _ => return None,
    })
}
