//! Binary operators whose meaning differs between engines.

use sqlparser::ast::BinaryOperator::{
    self, Divide, Eq, Gt, GtEq, Lt, LtEq, Minus, Modulo, Multiply, NotEq, Plus, StringConcat,
};
use sqlparser::ast::{Expr, Query};

use super::functions::write_signature;
use super::sqlite_calls::list_concatenated;
use super::{Translator, Type, Typed, read_integer, strip_parentheses};
use crate::dialect::{Engine, create_binary};
use crate::walk::{self, is_comparison};

/// Whether `||` is MySQL's OR, as in `a = 1 || b = 2`, which parses as a comparison of a comparison.
pub(super) fn has_logical_pipes(query: &mut Query) -> bool {
    let mut is_found = false;
    walk::each_expr(query, &mut |expr, _| {
        is_found |= matches!(&*expr, Expr::BinaryOp { left, op, .. }
            if (is_comparison(expr) && is_comparison(left)) || (*op == StringConcat && is_comparison(strip_parentheses(left))));
    });
    is_found
}

impl Translator<'_> {
    pub(super) fn translate_operator(&self, left: &Expr, op: &BinaryOperator, right: &Expr) -> Option<Typed> {
        let types = [self.infer_type(left), self.infer_type(right)];
        match op {
            StringConcat if self.engine == Engine::MySql && !self.has_logical_pipes => {
                Some(Type::Text.attach(self.concatenate(left, right)))
            }
            // T-SQL joins text with `+`.
            Plus if types == [Type::Text; 2]
                && [left, right].iter().any(|operand| self.is_non_numeric_text(operand)) =>
            {
                Some(Type::Text.attach(self.concatenate(left, right)))
            }
            Plus | Minus if let Some(sum) = self.translate_addition(left, right, *op == Minus) => Some(sum),
            Minus if let Some(difference) = self.translate_subtraction(left, right) => Some(difference),
            // SQLite's `(month + 2) / 3` relies on integer division.
            Divide
                if let Some(divisor) = read_integer(right)
                    && self.dialect.fraction.is_none()
                    && matches!(types[0], Type::Integer | Type::Numeral)
                    && self.contains_sqlite_call(left)
                    && !walk::any_expr(left, walk::is_aggregate) =>
            {
                let quotient = self.dialect.divide_integer(&self.convert_numeral(left), divisor);
                Some(Typed { is_from_sqlite: true, ..Type::Integer.attach(quotient) })
            }
            Plus | Minus | Multiply | Divide | Modulo if self.dialect.is_strict && types.contains(&Type::Numeral) => {
                let result = create_binary(self.convert_numeral(left), op.clone(), self.convert_numeral(right));
                Some(self.infer_type(&result).attach(result))
            }
            Eq | NotEq | Lt | LtEq | Gt | GtEq => {
                let [left, right] = match types {
                    [Type::Numeral, Type::Integer] | [Type::Integer, Type::Numeral] => {
                        [left, right].map(|operand| self.convert_numeral(operand))
                    }
                    [Type::Days, _] => [left.clone(), self.convert_interval_to_days(right)?],
                    _ if types.iter().all(|one| one.is_time())
                        && self.is_text_time(left) != self.is_text_time(right) =>
                    {
                        [left, right].map(|operand| self.read_time(operand).expr)
                    }
                    _ => return None,
                };
                Some(Type::Unknown.attach(create_binary(left, op.clone(), right)))
            }
            _ => None,
        }
    }

    /// NULL if either is NULL.
    pub(super) fn concatenate(&self, left: &Expr, right: &Expr) -> Expr {
        if self.engine != Engine::MySql {
            return create_binary(left.clone(), StringConcat, right.clone());
        }
        let operands = [list_concatenated(left), vec![right]].concat();
        self.fill(&write_signature("CONCAT", operands.len()), &operands)
    }

    fn is_non_numeric_text(&self, expr: &Expr) -> bool {
        list_concatenated(expr).len() > 1 || self.dialect.text_of(expr).is_some_and(|text| text.parse::<f64>().is_err())
    }

    fn convert_numeral(&self, expr: &Expr) -> Expr {
        if self.infer_type(expr) == Type::Numeral { self.cast_integer(expr) } else { expr.clone() }
    }
}
