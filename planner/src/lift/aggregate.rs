//! The lifting of aggregate and window functions.

use rowcall_sql::{TableId, syntax};
use sqlparser::ast::{
    DuplicateTreatment, Expr as Sql, Function as Call, FunctionArguments, OrderBySort, WindowFrameBound,
    WindowFrameUnits, WindowType,
};

use super::block::get_count;
use super::expr::Environment;
use super::periods::merge_conjuncts;
use super::term::{Kind, Term, get_number};
use super::{LiftError, Result, ensure, reject};
use crate::lower::windows::has_window;
use crate::plan::{Aggregate, Aggregation, Expr, Window};

const FUNCTION_NAMES: [&str; 11] = [
    "count",
    "sum",
    "avg",
    "min",
    "max",
    "median",
    "percentile_cont",
    "quantile_cont",
    "stddev_samp",
    "stddev",
    "count_if",
];

pub fn is_aggregate_call(sql: &Sql) -> bool {
    matches!(sql, Sql::Function(call) if call.over.is_none() && FUNCTION_NAMES.contains(&&*syntax::function_name(call)))
}

/// Its table is set when it is rooted.
pub fn create_aggregate(function: Aggregation, argument: Option<Expr>) -> Aggregate {
    Aggregate::new(function, TableId(0), argument)
}

impl Environment<'_, '_> {
    pub fn lift_aggregate(self, call: &Call) -> Result<Term> {
        let FunctionArguments::List(list) = &call.args else { return reject("an aggregate without arguments") };
        let (name, arguments) = (syntax::function_name(call), syntax::arguments(call));
        let is_distinct = list.duplicate_treatment == Some(DuplicateTreatment::Distinct);
        ensure(list.clauses.is_empty() && call.null_treatment.is_none(), "an aggregate with options")?;
        ensure(!is_distinct || matches!(&*name, "count" | "min" | "max"), "DISTINCT in a sum or an average")?;
        let mut filters = Vec::from_iter(call.filter.as_deref().map(|filter| self.lift_condition(filter)).transpose()?);
        let lift_percentile = |fraction: &Sql| {
            let percent = fraction.to_string().parse::<f64>().map_or(-1.0, |fraction| fraction * 100.0);
            let is_whole = (0.0..=100.0).contains(&percent) && (percent - percent.round()).abs() < 1e-9;
            ensure(is_whole, "a fractional percentile").map(|()| Aggregation::Percentile(percent.round() as u8))
        };
        let (function, argument) = match (&*name, &arguments[..], &call.within_group[..]) {
            ("count", [], []) if matches!(&*call.args.to_string(), "(*)" | "()") => (Aggregation::Count, None),
            ("count", [argument], []) if is_distinct => (Aggregation::CountDistinct, Some(*argument)),
            ("count", [argument], []) => (Aggregation::Count, Some(*argument)),
            ("sum", [argument], []) => (Aggregation::Sum, Some(*argument)),
            ("avg", [argument], []) => (Aggregation::Average, Some(*argument)),
            ("min", [argument], []) => (Aggregation::Minimum, Some(*argument)),
            ("max", [argument], []) => (Aggregation::Maximum, Some(*argument)),
            ("median", [argument], []) => (Aggregation::Percentile(50), Some(*argument)),
            ("percentile_cont" | "quantile_cont", [argument, fraction], []) => {
                (lift_percentile(fraction)?, Some(*argument))
            }
            ("percentile_cont", [fraction], [key]) if key.options.sort != Some(OrderBySort::Desc) => {
                (lift_percentile(fraction)?, Some(&key.expr))
            }
            ("stddev_samp", [argument], []) => (Aggregation::StandardDeviation, Some(*argument)),
            // In MySQL it is that of the population.
            ("stddev", [argument], []) if self.lifter.dialect.is_strict => {
                (Aggregation::StandardDeviation, Some(*argument))
            }
            ("count_if", [condition], []) if !self.keys.is_empty() => {
                filters.push(self.lift_condition(condition)?);
                (Aggregation::Count, None)
            }
            _ => return reject("a function that plans do not have"),
        };
        let term = argument.map(|argument| self.lift(argument)).transpose()?;
        let (kind, argument) = match (function, term) {
            (_, None) => (Kind::Integer, None),
            (Aggregation::Count | Aggregation::CountDistinct, Some(term)) => {
                (Kind::Integer, Some(term.into_nullable()?))
            }
            (Aggregation::Minimum | Aggregation::Maximum, Some(term)) => {
                (term.kind.clone(), Some(term.into_sortable()?))
            }
            (_, Some(term)) => {
                let Term { expr, kind } = term.into_number()?;
                (if function == Aggregation::Sum { kind } else { Kind::Fraction }, Some(expr))
            }
        };
        let mut aggregate = Aggregate { filters, ..create_aggregate(function, argument) };
        self.extract_filters(&mut aggregate);
        aggregate.filters = merge_conjuncts(aggregate.filters);
        if let Some(rollup) = self.rollup {
            return Ok(Term::new(rollup.create_rollup(aggregate)?, kind));
        }
        let mut is_nested =
            aggregate.argument.as_ref().is_some_and(|argument| argument.has_aggregate() || has_window(argument));
        aggregate
            .filters
            .iter()
            .for_each(|filter| filter.visit(&mut |expr| is_nested |= matches!(expr, Expr::Aggregate(_))));
        ensure(!is_nested, "nested aggregates")?;
        Ok(Term::new(aggregate.into(), kind))
    }

    /// Turns a CASE that selects rows into a filter, and a count of a constant into a count of rows.
    fn extract_filters(self, aggregate: &mut Aggregate) {
        if let Some(Expr::Case(branches, default)) = &aggregate.argument
            && let [(condition, value)] = &branches[..]
        {
            // Every group has a row, so the sum is never NULL. Without groups it is NULL for no rows.
            let is_indicator_sum = aggregate.function == Aggregation::Sum
                && !self.keys.is_empty()
                && (get_number(value), default.as_deref().and_then(get_number)) == (Some(1.0), Some(0.0));
            if is_indicator_sum || default.is_none() {
                aggregate.filters.push(condition.clone());
                aggregate.argument = Some(value.clone());
            }
            if is_indicator_sum {
                aggregate.function = Aggregation::Count;
            }
        }
        if aggregate.function == Aggregation::Count {
            aggregate.argument.take_if(|argument| matches!(argument, Expr::Number(_) | Expr::Text(_)));
        }
    }

    /// The indexes of a [`Window::Total`] are those of the group keys, until the dimensions are built.
    pub fn lift_window(self, call: &Call) -> Result<Term> {
        const OTHER_WINDOW: LiftError = LiftError::Unsupported("a window that plans do not have");
        let (Some(WindowType::WindowSpec(window)), [argument], None) =
            (&call.over, &syntax::arguments(call)[..], &call.filter)
        else {
            return Err(OTHER_WINDOW);
        };
        let is_plain = matches!(&call.args, FunctionArguments::List(list) if list.duplicate_treatment.is_none());
        let argument = self.lift(argument)?.into_number()?;
        if !is_plain || window.window_name.is_some() || !argument.expr.has_aggregate() {
            return Err(OTHER_WINDOW);
        }
        let find_key = |sql: &Sql| {
            let expr = self.lift(sql)?.expr;
            self.keys.iter().position(|key| *key == expr).ok_or(OTHER_WINDOW)
        };
        let partition = window.partition_by.iter().map(find_key).collect::<Result<Vec<_>>>()?;
        let is_along_time = match &window.order_by[..] {
            [] => false,
            [key] if key.options.sort != Some(OrderBySort::Desc) => {
                let (axis, is_grain) = (find_key(&key.expr)?, |key: &Expr| matches!(key, Expr::Truncate(..)));
                let is_placed =
                    |(index, key)| is_grain(key) == (index == axis) && partition.contains(&index) == (index != axis);
                let has_no_null = key.options.nulls_first == Some(false) || self.is_filled_time(&self.keys[axis]);
                (has_no_null && self.keys.iter().enumerate().all(is_placed)).then_some(true).ok_or(OTHER_WINDOW)?
            }
            _ => return Err(OTHER_WINDOW),
        };
        let preceding = match &window.window_frame {
            None => None,
            Some(frame)
                if frame.end_bound.as_ref().is_none_or(|end| *end == WindowFrameBound::CurrentRow) && is_along_time =>
            {
                match &frame.start_bound {
                    WindowFrameBound::Preceding(None) => None,
                    WindowFrameBound::Preceding(Some(count)) if frame.units == WindowFrameUnits::Rows => {
                        Some(get_count(count).and_then(|count| u32::try_from(count).ok()).ok_or(OTHER_WINDOW)?)
                    }
                    _ => return Err(OTHER_WINDOW),
                }
            }
            Some(_) => return Err(OTHER_WINDOW),
        };
        let (window, kind) = match (&*syntax::function_name(call), is_along_time, preceding) {
            ("sum", false, _) => (Window::Total(partition), argument.kind),
            ("sum", true, None) => (Window::RunningTotal, argument.kind),
            ("avg", true, Some(count)) => (Window::MovingAverage(count.saturating_add(1)), Kind::Fraction),
            _ => return Err(OTHER_WINDOW),
        };
        Ok(Term::new(Expr::Window(Box::new(argument.expr), window), kind))
    }

    /// A group for NULL would come first in some engines and last in the plan.
    fn is_filled_time(self, key: &Expr) -> bool {
        !key.contains(|expr| matches!(expr, Expr::Column(reference) if self.lifter.schema.profile(reference.column).null_share > 0.0))
    }
}
