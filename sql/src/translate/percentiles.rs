//! `MEDIAN`, `PERCENTILE_CONT` and `QUANTILE_CONT`.

use sqlparser::ast::{Expr, Function, OrderBySort, Query};

use super::{Translation, Translator, Type, Typed};
use crate::derived_rows::DerivedRows;
use crate::dialect::Engine;
use crate::resolve::Resolution;
use crate::{Dialect, syntax, walk};

/// The value and the fraction of an interpolated percentile.
fn read_percentile(call: &Function) -> Option<(&Expr, f64)> {
    let read_fraction = |expr: &Expr| expr.to_string().parse().ok().filter(|fraction| (0.0..=1.0).contains(fraction));
    match (&*syntax::function_name(call), &syntax::arguments(call)[..], &call.within_group[..]) {
        _ if walk::is_distinct_call(call) => None,
        ("median", &[value], []) => Some((value, 0.5)),
        ("percentile_cont" | "quantile_cont", &[value, fraction], []) => Some((value, read_fraction(fraction)?)),
        ("percentile_cont", [fraction], [key]) => {
            let fraction: f64 = read_fraction(fraction)?;
            Some((&key.expr, if key.options.sort == Some(OrderBySort::Desc) { 1.0 - fraction } else { fraction }))
        }
        _ => None,
    }
}

impl Translator<'_> {
    pub(super) fn translate_percentile(&self, call: &Function) -> Option<Typed> {
        let ((value, fraction), name) = (read_percentile(call)?, syntax::function_name(call));
        let is_native = match self.engine {
            Engine::Sqlite => call.within_group.iter().all(|key| key.options.sort != Some(OrderBySort::Desc)),
            _ => name != "percentile_cont" || !call.within_group.is_empty(),
        };
        if is_native && self.has_function(&name) {
            return None;
        }
        let Expr::Function(own) = self.dialect.aggregate_percentile(value, fraction)? else { return None };
        Some(Type::Float.attach(Expr::Function(Function {
            filter: call.filter.clone(),
            over: call.over.clone(),
            ..own
        })))
    }
}

/// Computes percentiles from ranks, for an engine that has no such aggregate. `None` if there are none to compute.
pub fn rank_percentiles(dialect: &Dialect, query: &Query, names: &Resolution) -> Option<Translation> {
    let (mut query, mut replaced) = ((!dialect.has_percentile_aggregate()).then(|| query.clone())?, Vec::new());
    walk::each_query(&mut query, &mut |query| {
        let rewritten = DerivedRows::rewrite_aggregates(dialect, names, query, &mut |expr, rows| {
            let Expr::Function(call @ Function { over: None, .. }) = expr else { return None };
            let (value, fraction) = read_percentile(call)?;
            let rank = rows.add_window("value_rank", "ROW_NUMBER()", &[], Some(value))?;
            let count = rows.add_window("value_count", &format!("COUNT({value})"), &[], None)?;
            replaced.push(expr.to_string());
            Some(dialect.aggregate_ranked_percentile(value, &rank, &count, fraction))
        });
        if let Some(rewritten) = rewritten {
            *query = rewritten;
        }
    });
    (!replaced.is_empty()).then_some(Translation { query, replaced })
}
