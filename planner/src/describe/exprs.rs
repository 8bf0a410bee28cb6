//! Expressions in words.

use super::names::{Describer, join_phrases, pluralize};
use super::periods::format_time;
use crate::lift::is_join_filter;
use crate::plan::{Aggregate, Aggregation, Condition, DatePart, Expr, Function, Operator, QueryPlan, Window};

impl Describer<'_> {
    pub fn describe_expr(self, expr: &Expr) -> String {
        match expr {
            Expr::Column(reference) => self.name_column(reference),
            Expr::EventTime => self.time.map_or_else(|| "date".into(), |time| self.name_column(time)),
            Expr::Text(text) if text.trim().is_empty() => "blank".into(),
            Expr::Number(text) | Expr::Text(text) => text.clone(),
            Expr::Boolean(truth) => truth.to_string(),
            Expr::Time(time) => format_time(*time),
            _ if let Some((part, whole)) = split_percentage(expr) => match whole {
                Expr::Window(inner, Window::Total(_)) if **inner == *part => {
                    format!("share of {}", self.describe_expr(part))
                }
                _ => format!("{} as a percentage of {}", self.describe_operand(part), self.describe_operand(whole)),
            },
            Expr::Arithmetic(left, operator, right) => {
                let word = ["plus", "minus", "times", "divided by"][*operator as usize];
                let is_chained = matches!(&**left, Expr::Arithmetic(_, inner, _) if inner == operator || *inner == Operator::Multiply);
                let left = if is_chained { self.describe_expr(left) } else { self.describe_operand(left) };
                format!("{left} {word} {}", self.describe_operand(right))
            }
            Expr::Call(function, arguments) => self.describe_call(*function, arguments),
            Expr::Case(branches, default) => {
                let describe = |(condition, value): &(Condition, Expr)| {
                    format!("{} if {}", self.describe_expr(value), self.describe_condition(condition))
                };
                let default = default.iter().map(|value| format!("otherwise {}", self.describe_expr(value)));
                branches.iter().map(describe).chain(default).collect::<Vec<_>>().join(", ")
            }
            Expr::Truncate(time, unit) => format!("{} of {}", unit.name(), self.describe_expr(time)),
            Expr::Part(time, part) => format!("{} of {}", name_part(*part), self.describe_expr(time)),
            Expr::Elapsed(elapsed) => {
                let (start, end) = (self.describe_expr(&elapsed.start), self.describe_expr(&elapsed.end));
                format!("{}s from {start} to {end}", elapsed.unit.name())
            }
            Expr::Aggregate(aggregate) => self.describe_aggregate(aggregate),
            Expr::Rollup(rollup) => {
                let name = |key: &Expr| self.name_entity(key).unwrap_or_else(|| self.describe_expr(key));
                let per = join_phrases(rollup.per.iter().map(name), "and");
                let text = match rollup.function {
                    Aggregation::Count => format!("number of {}", pluralize(&per)),
                    function => {
                        format!("{} {} per {per}", name_function(function), self.describe_operand(&rollup.measure))
                    }
                };
                text + &self.describe_filters(&rollup.having)
            }
            Expr::Window(inner, window) => match (self.describe_expr(inner), window) {
                (inner, Window::Total(_)) => format!("overall {inner}"),
                (inner, Window::RunningTotal) => format!("running {inner}"),
                (inner, Window::MovingAverage(count)) => format!("{count}-period moving average of {inner}"),
            },
            Expr::Scalar(plan) => format!("the {}", self.describe_subplan(plan)),
        }
    }

    pub fn describe_subplan(self, plan: &QueryPlan) -> String {
        let mut characters: Vec<_> = super::describe_plan(self.schema, plan).text.chars().collect();
        characters.iter_mut().take(1).for_each(char::make_ascii_lowercase);
        let text = String::from_iter(characters);
        text.split_once(", ").map_or_else(|| text.clone(), |(subject, clauses)| format!("{subject} ({clauses})"))
    }

    /// Empty, or a clause with a leading space.
    pub fn describe_filters(self, filters: &[Condition]) -> String {
        let shown = filters.iter().filter(|filter| !is_join_filter(self.schema, self.table, filter));
        let text = join_phrases(shown.map(|filter| self.describe_condition(filter)), "and");
        if text.is_empty() { text } else { format!(" where {text}") }
    }

    fn describe_operand(self, expr: &Expr) -> String {
        match expr {
            Expr::Arithmetic(..) | Expr::Case(..) => format!("({})", self.describe_expr(expr)),
            _ => self.describe_expr(expr),
        }
    }

    fn describe_call(self, function: Function, arguments: &[Expr]) -> String {
        let first = arguments.first().map(|first| self.describe_expr(first)).unwrap_or_default();
        match (function, arguments) {
            (Function::Abs, _) => format!("absolute {first}"),
            (Function::Floor, _) => format!("{first} rounded down"),
            (Function::Length, _) => format!("length of {first}"),
            (Function::Coalesce, [_, Expr::Number(_) | Expr::Text(_)])
            | (Function::Lower | Function::Upper | Function::Round, _) => first,
            (Function::Coalesce, _) => {
                join_phrases(arguments.iter().map(|argument| self.describe_expr(argument)), "or else")
            }
        }
    }

    fn describe_aggregate(self, aggregate: &Aggregate) -> String {
        let own =
            Describer { table: aggregate.table, time: aggregate.time.as_ref().or(self.time), schema: self.schema };
        let rows = pluralize(&own.name_table(aggregate.table));
        let text = match (aggregate.function, &aggregate.argument) {
            (_, None) => format!("number of {rows}"),
            (Aggregation::Sum | Aggregation::Average, Some(argument))
                if let Some(condition) = find_indicator(argument) =>
            {
                let word = if aggregate.function == Aggregation::Sum { "number" } else { "fraction" };
                format!("{word} of {rows} where {}", own.describe_condition(condition))
            }
            (Aggregation::Count, Some(argument)) => match own.name_entity(argument) {
                Some(entity) if pluralize(&entity) == rows => format!("number of {rows}"),
                entity => format!("number of {rows} with {}", entity.unwrap_or_else(|| own.describe_expr(argument))),
            },
            (Aggregation::CountDistinct, Some(argument)) => {
                let counted = own.name_entity(argument).unwrap_or_else(|| own.describe_expr(argument));
                format!("number of distinct {}", pluralize(&counted))
            }
            (Aggregation::Minimum | Aggregation::Maximum, Some(time)) if own.is_time(time) => {
                let word = if aggregate.function == Aggregation::Minimum { "earliest" } else { "latest" };
                format!("{word} {}", own.describe_expr(time))
            }
            (Aggregation::Sum, Some(argument @ (Expr::Arithmetic(..) | Expr::Case(..)))) => {
                format!("total of {}", own.describe_expr(argument))
            }
            (function, Some(argument)) => match own.describe_operand(argument) {
                name if function == Aggregation::Sum && name == "total" => {
                    format!("{} total", own.name_table(aggregate.table))
                }
                name if function == Aggregation::Sum && name.split(' ').any(|word| word == "total") => name,
                name => format!("{} {name}", name_function(function)),
            },
        };
        let shift = aggregate.shift.map(|(unit, count)| {
            let units = if count.abs() == 1 { unit.name().to_owned() } else { pluralize(unit.name()) };
            format!(" {} {units} {}", count.abs(), if count < 0 { "later" } else { "earlier" })
        });
        text + &own.describe_filters(&aggregate.filters) + &shift.unwrap_or_default()
    }
}

/// The part and the whole of `100 * part / whole`, in any order of its factors.
pub fn split_percentage(expr: &Expr) -> Option<(&Expr, &Expr)> {
    fn remove_hundred(expr: &Expr) -> Option<&Expr> {
        let is_hundred = |factor: &Expr| matches!(factor, Expr::Number(numeral) if numeral.parse() == Ok(100.0));
        match expr {
            Expr::Arithmetic(left, Operator::Multiply, right) if is_hundred(left) => Some(right),
            Expr::Arithmetic(left, Operator::Multiply, right) if is_hundred(right) => Some(left),
            _ => None,
        }
    }
    match (expr, remove_hundred(expr)) {
        (_, Some(Expr::Arithmetic(part, Operator::Divide, whole))) => Some((part, whole)),
        (Expr::Arithmetic(scaled, Operator::Divide, whole), _) => Some((remove_hundred(scaled)?, whole)),
        _ => None,
    }
}

/// The condition of an expression that is 1 where it holds and 0 elsewhere.
fn find_indicator(expr: &Expr) -> Option<&Condition> {
    let Expr::Case(branches, default) = expr else { return None };
    let values = branches.iter().map(|(_, value)| value).chain(default.as_deref());
    values.eq([&Expr::number(1), &Expr::number(0)]).then(|| &branches[0].0)
}

fn name_function(function: Aggregation) -> String {
    match function {
        Aggregation::Count => "number of",
        Aggregation::CountDistinct => "number of distinct",
        Aggregation::Sum => "total",
        Aggregation::Average => "average",
        Aggregation::Minimum => "lowest",
        Aggregation::Maximum => "highest",
        Aggregation::Percentile(50) => "median",
        Aggregation::Percentile(percent) => return format!("percentile {percent} of"),
        Aggregation::StandardDeviation => "standard deviation of",
    }
    .into()
}

fn name_part(part: DatePart) -> &'static str {
    match part {
        DatePart::Hour => "hour",
        DatePart::Weekday | DatePart::WeekdayName => "weekday",
        DatePart::DayOfMonth => "day",
        DatePart::Month => "calendar month",
        DatePart::Quarter => "calendar quarter",
    }
}
