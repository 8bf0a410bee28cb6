//! Arithmetic, statistics, matching and ordering with the same meaning on every engine.

use sqlparser::ast::{BinaryOperator, Expr, OrderByExpr, OrderByOptions, OrderBySort, Value};

use super::{Dialect, create_binary, create_number, parenthesize_operands};

impl Dialect {
    /// Never truncates, and gives NULL for a divisor of zero. `may_be_integers` is false if either is a fraction.
    pub fn divide_safely(&self, dividend: &Expr, divisor: &Expr, may_be_integers: bool) -> Expr {
        let constant = match divisor {
            Expr::Value(literal) if let Value::Number(numeral, _) = &literal.value => Some(numeral),
            _ => None,
        };
        let is_nonzero = constant.is_some_and(|numeral| numeral.parse::<f64>().is_ok_and(|number| number != 0.0));
        let (dividend, divisor) = match (self.fraction.filter(|_| may_be_integers), constant) {
            (None, _) => (dividend.clone(), divisor.clone()),
            (Some(_), Some(numeral)) if numeral.bytes().all(|byte| byte.is_ascii_digit()) => {
                (dividend.clone(), create_number(format!("{numeral}.0")))
            }
            (Some(template), _) => (self.fill_template(template, &[dividend]), divisor.clone()),
        };
        let divisor = match is_nonzero || self.spellings.is_division_by_zero_null {
            true => divisor,
            false => self.fill_template("NULLIF($1, 0)", &[&divisor]),
        };
        create_binary(dividend, BinaryOperator::Divide, divisor)
    }

    /// Divides an integer, rounding towards zero.
    pub fn divide_integer(&self, dividend: &Expr, divisor: i64) -> Expr {
        self.fill_template(self.spellings.integer_quotient, &[dividend, &create_number(divisor)])
    }

    pub fn round_number(&self, number: &Expr, decimal_count: &Expr, may_be_float: bool) -> Expr {
        let template = if may_be_float { self.spellings.round_float } else { "ROUND($1, $2)" };
        self.fill_template(template, &[number, decimal_count])
    }

    pub fn count_characters(&self, text: &Expr) -> Expr {
        self.fill_template(self.spellings.character_count, &[text])
    }

    pub fn cast_text(&self, value: &Expr) -> Expr {
        self.fill_template(&format!("CAST($1 AS {})", self.text_type), &[value])
    }

    /// Blank text gives NULL.
    pub fn convert_numeral(&self, text: &Expr) -> Expr {
        self.fill_template(self.spellings.number_from_text, &[text])
    }

    /// Also removes currency signs, percent signs and thousands separators.
    pub fn convert_decorated_numeral(&self, text: &Expr, decorations: &[char]) -> Expr {
        let remove = |text: Expr, decoration: &char| {
            self.fill_template("REPLACE($1, $2, '')", &[&text, &self.literal(&decoration.to_string())])
        };
        self.convert_numeral(&decorations.iter().fold(text.clone(), remove))
    }

    /// 1 for true and 0 for false.
    pub fn convert_boolean(&self, boolean: &Expr) -> Expr {
        self.fill_template(self.spellings.number_from_boolean, &[boolean])
    }

    /// LIKE without regard to case. `pattern` has no escape character.
    pub fn match_pattern(&self, text: &Expr, pattern: &str) -> Expr {
        let pattern = if self.spellings.is_backslash_like_escape { &pattern.replace('\\', r"\\") } else { pattern };
        self.fill_template(self.spellings.like, &[text, &self.literal(pattern)])
    }

    /// True also where both are NULL.
    pub fn equate_null_safely(&self, left: &Expr, right: &Expr) -> Expr {
        self.fill_template(self.spellings.null_safe_equal, &[left, right])
    }

    /// The interpolated percentile, with `fraction` from 0 to 1. `None` where the engine has no such aggregate.
    pub fn aggregate_percentile(&self, value: &Expr, fraction: f64) -> Option<Expr> {
        let template = self.spellings.median.filter(|_| fraction == 0.5).or(self.spellings.percentile)?;
        Some(self.fill_template(template, &[value, &create_number(fraction)]))
    }

    pub fn has_percentile_aggregate(&self) -> bool {
        self.spellings.percentile.is_some()
    }

    /// The interpolated percentile on any engine, from each value's `rank` in its group, counted from 1, and the
    /// group's `count` of values.
    pub fn aggregate_ranked_percentile(&self, value: &Expr, rank: &Expr, count: &Expr, fraction: f64) -> Expr {
        // In MySQL a rank is unsigned, and integer arithmetic on it cannot go below zero.
        let distance = self.fill_template("ABS($1 - 1.0 - $2 * ($3 - 1))", &[rank, &create_number(fraction), count]);
        self.fill_template("SUM(CASE WHEN $2 < 1 THEN $1 * (1 - $2) END)", &[value, &distance])
    }

    /// Of a sample.
    pub fn aggregate_standard_deviation(&self, value: &Expr) -> Expr {
        self.fill_template(self.spellings.standard_deviation, &[value])
    }

    /// Whether an expression of GROUP BY can be part of a larger one in a strict grouping mode.
    pub fn can_nest_group_expressions(&self) -> bool {
        self.spellings.can_nest_group_expressions
    }

    /// Whether one SELECT can both group and compute windows.
    pub fn can_window_groups(&self) -> bool {
        self.spellings.can_window_groups
    }

    /// Whether an aggregate's argument can hold any subquery.
    pub fn can_aggregate_subqueries(&self) -> bool {
        self.spellings.can_aggregate_subqueries
    }

    /// Sorts by `key`, with NULL last. `nullable` is `key` written without aliases, or `None` if it is never NULL.
    pub fn order_nulls_last(&self, key: Expr, nullable: Option<&Expr>, is_descending: bool) -> Vec<OrderByExpr> {
        let create = |expr, sort, nulls_first| OrderByExpr {
            expr,
            options: OrderByOptions { sort, nulls_first },
            with_fill: None,
        };
        let sort = is_descending.then_some(OrderBySort::Desc);
        match nullable.filter(|_| !self.spellings.is_null_last[usize::from(is_descending)]) {
            None => vec![create(key, sort, None)],
            Some(_) if self.spellings.has_nulls_last_clause => vec![create(key, sort, Some(false))],
            Some(nullable) => {
                let mut is_null = Expr::IsNull(Box::new(nullable.clone()));
                parenthesize_operands(&mut is_null);
                vec![create(is_null, None, None), create(key, sort, None)]
            }
        }
    }
}
