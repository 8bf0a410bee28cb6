//! Expressions built from templates of SQL, with parentheses only where precedence needs them.

use std::ops::ControlFlow;

use sqlparser::ast::{BinaryOperator, Expr, UnaryOperator, Value, visit_expressions_mut};

use super::Dialect;
use crate::syntax::parse_expression;

const NOT_PRECEDENCE: u8 = 3;
const COMPARISON_PRECEDENCE: u8 = 4;
const ATOM_PRECEDENCE: u8 = 9;

impl Dialect {
    /// Replaces `$1`, `$2` and so on in `template` with `arguments`.
    ///
    /// # Panics
    /// If `template` does not parse. It is the program's own text: names and values belong in `arguments`.
    pub fn fill_template(&self, template: &str, arguments: &[&Expr]) -> Expr {
        let mut filled = parse_expression(self, template)
            .unwrap_or_else(|| panic!("the template {template} is not valid {}", self.name));
        let _: ControlFlow<()> = visit_expressions_mut(&mut filled, |expr| {
            match get_placeholder_index(expr) {
                Some(index) => *expr = arguments[index].clone(),
                None => parenthesize_operands(expr),
            }
            ControlFlow::Continue(())
        });
        filled
    }
}

pub fn create_binary(left: Expr, op: BinaryOperator, right: Expr) -> Expr {
    let mut expr = Expr::BinaryOp { left: Box::new(left), op, right: Box::new(right) };
    parenthesize_operands(&mut expr);
    expr
}

/// `numeral` is a decimal numeral, possibly negative.
pub fn create_number(numeral: impl ToString) -> Expr {
    let numeral = numeral.to_string();
    match numeral.strip_prefix('-') {
        Some(magnitude) => Expr::UnaryOp { op: UnaryOperator::Minus, expr: Box::new(create_number(magnitude)) },
        None => Expr::value(Value::Number(numeral, false)),
    }
}

/// Wraps the direct operands of `expr` that would otherwise be parsed differently once it is printed.
pub fn parenthesize_operands(expr: &mut Expr) {
    let precedence = get_precedence(expr);
    let wrap_below = |operand: &mut Expr, minimum: u8| {
        if get_precedence(operand) < minimum {
            *operand = Expr::Nested(Box::new(std::mem::replace(operand, Expr::value(Value::Null))));
        }
    };
    match expr {
        Expr::BinaryOp { left, op: BinaryOperator::And | BinaryOperator::Or, right } => {
            wrap_below(left, precedence);
            wrap_below(right, precedence);
        }
        // Engines disagree on how tightly `||` binds.
        Expr::BinaryOp { left, op: BinaryOperator::StringConcat, right } => {
            if get_precedence(left) != precedence {
                wrap_below(left, ATOM_PRECEDENCE);
            }
            wrap_below(right, ATOM_PRECEDENCE);
        }
        Expr::BinaryOp { left, right, .. }
        | Expr::IsNotDistinctFrom(left, right)
        | Expr::Like { expr: left, pattern: right, .. }
        | Expr::ILike { expr: left, pattern: right, .. } => {
            wrap_below(left, precedence + u8::from(precedence == COMPARISON_PRECEDENCE));
            wrap_below(right, precedence + 1);
        }
        Expr::IsNull(operand) | Expr::IsNotNull(operand) | Expr::In { expr: operand, .. } => {
            wrap_below(operand, precedence + 1);
        }
        Expr::UnaryOp { expr: operand, .. } | Expr::AtTimeZone { timestamp: operand, .. } => {
            wrap_below(operand, ATOM_PRECEDENCE);
        }
        _ => {}
    }
}

fn get_precedence(expr: &Expr) -> u8 {
    use BinaryOperator::{And, Divide, DuckIntegerDivide, Minus, Modulo, Multiply, MyIntegerDivide, Or, Plus};
    match expr {
        Expr::BinaryOp { op: Or, .. } => 1,
        Expr::BinaryOp { op: And, .. } => 2,
        Expr::UnaryOp { op: UnaryOperator::Not, .. } | Expr::Exists { negated: true, .. } => NOT_PRECEDENCE,
        Expr::BinaryOp { op: BinaryOperator::StringConcat, .. } => 5,
        Expr::BinaryOp { op: Plus | Minus, .. } => 6,
        Expr::BinaryOp { op: Multiply | Divide | Modulo | MyIntegerDivide | DuckIntegerDivide, .. } => 7,
        Expr::UnaryOp { .. } | Expr::AtTimeZone { .. } => 8,
        Expr::BinaryOp { .. }
        | Expr::Between { .. }
        | Expr::In { .. }
        | Expr::Like { .. }
        | Expr::ILike { .. }
        | Expr::IsNull(_)
        | Expr::IsNotNull(_)
        | Expr::IsTrue(_)
        | Expr::IsFalse(_)
        | Expr::IsDistinctFrom(..)
        | Expr::IsNotDistinctFrom(..) => COMPARISON_PRECEDENCE,
        _ => ATOM_PRECEDENCE,
    }
}

/// Some grammars read `$1` as a name.
fn get_placeholder_index(expr: &Expr) -> Option<usize> {
    let text = match expr {
        Expr::Value(literal) if let Value::Placeholder(text) = &literal.value => text,
        Expr::Identifier(name) => &name.value,
        _ => return None,
    };
    text.strip_prefix('$')?.parse::<usize>().ok()?.checked_sub(1)
}
