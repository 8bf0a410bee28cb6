//! What each result column is, for sentences, tables and charts.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::exprs::split_percentage;
use super::names::Describer;
use crate::plan::{Aggregation, Expr, Function, Operator, Output, QueryPlan};

const IDENTIFIER_WORDS: [&str; 12] =
    ["id", "identifier", "key", "fk", "code", "no", "number", "zip", "postcode", "phone", "year", "rank"];
const PERCENT_WORDS: [&str; 3] = ["percent", "percentage", "pct"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ColumnDescription {
    pub label: String,
    pub role: ResultRole,
    pub format: Option<ResultFormat>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ResultRole {
    /// It names or classifies a row. It is not a quantity, even if it is a number.
    Dimension,
    /// A dimension that is a time or a time grain.
    Time,
    Measure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ResultFormat {
    Money,
    /// The values are percentages already: 12.5 is 12.5%.
    Percent,
}

/// Whether numbers with this label, such as `customer id` or `year`, identify something and measure nothing.
pub fn is_identifier_label(label: &str) -> bool {
    let is_quantity = label.contains(" per ") || label.starts_with("number of");
    !is_quantity && label.rsplit(' ').next().is_some_and(|last| IDENTIFIER_WORDS.contains(&&*last.to_lowercase()))
}

impl Describer<'_> {
    pub fn describe_columns(self, plan: &QueryPlan) -> Vec<ColumnDescription> {
        let is_grouped = plan.is_grouped();
        let describe = |output: &Output| {
            let role = match &output.expr {
                expr if self.is_time(expr) => ResultRole::Time,
                expr if expr.has_aggregate() || !is_grouped && self.is_quantity(expr) => ResultRole::Measure,
                _ => ResultRole::Dimension,
            };
            let label = match &output.expr {
                Expr::Truncate(_, unit) if output.label.is_empty() => unit.name().into(),
                _ => self.name_output(output),
            };
            let format = self.find_format(&output.expr, &label).filter(|_| role == ResultRole::Measure);
            ColumnDescription { label, role, format }
        };
        plan.outputs().map(describe).collect()
    }

    fn is_quantity(self, expr: &Expr) -> bool {
        match expr {
            Expr::Column(reference) => {
                self.schema.get_column_semantics(reference.column).as_number().is_some()
                    && !is_identifier_label(&self.name_column(reference))
            }
            Expr::Call(Function::Lower | Function::Upper, _) => false,
            Expr::Call(Function::Coalesce, arguments) => arguments.first().is_some_and(|first| self.is_quantity(first)),
            other => matches!(other, Expr::Arithmetic(..) | Expr::Call(..) | Expr::Elapsed(_) | Expr::Scalar(_)),
        }
    }

    fn find_format(self, expr: &Expr, label: &str) -> Option<ResultFormat> {
        let is_hundred = |factor: &Expr| matches!(factor, Expr::Number(numeral) if numeral.parse() == Ok(100.0));
        let is_named_percent = label.contains('%') || label.split(' ').any(|word| PERCENT_WORDS.contains(&word));
        match expr {
            Expr::Call(Function::Round | Function::Coalesce, arguments) => self.find_format(arguments.first()?, label),
            _ if split_percentage(expr).is_some() || is_named_percent && expr.contains(is_hundred) => {
                Some(ResultFormat::Percent)
            }
            _ => self.is_money(expr).then_some(ResultFormat::Money),
        }
    }

    fn is_money(self, expr: &Expr) -> bool {
        match expr {
            Expr::Column(reference) => {
                self.schema.get_column_semantics(reference.column).as_number().is_some_and(|number| number.is_money)
            }
            Expr::Arithmetic(left, Operator::Divide, right) => self.is_money(left) && !self.is_money(right),
            Expr::Arithmetic(left, _, right) => self.is_money(left) || self.is_money(right),
            Expr::Call(Function::Abs | Function::Coalesce | Function::Round, arguments) => {
                arguments.first().is_some_and(|first| self.is_money(first))
            }
            Expr::Case(branches, _) => branches.iter().any(|(_, value)| self.is_money(value)),
            Expr::Aggregate(aggregate) if !is_count(aggregate.function) => {
                aggregate.argument.as_ref().is_some_and(|argument| self.is_money(argument))
            }
            Expr::Rollup(rollup) => !is_count(rollup.function) && self.is_money(&rollup.measure),
            Expr::Window(inner, _) => self.is_money(inner),
            _ => false,
        }
    }
}

fn is_count(function: Aggregation) -> bool {
    matches!(function, Aggregation::Count | Aggregation::CountDistinct)
}
