//! Guard, EXPLAIN, run.

use std::hash::BuildHasher;

use futures_util::future::try_join_all;
use rowcall_db::{DbError, Failure, ResultSet, fetch_and_fingerprint};
use rowcall_planner::repair::{Fault, classify};
use rowcall_sql::{CheckedSql, Refusal, Value};

use crate::stages::QueryContext;
use crate::standing_filters;

/// A plan is spared when it would visit this many rows, and another candidate does with a thousandth of them.
const PROHIBITIVE_COST: f64 = 1e9;
const PROHIBITIVE_COST_RATIO: f64 = 1e3;

#[derive(Debug, Clone)]
pub(crate) enum Run {
    Rows {
        result: ResultSet,
        fingerprint: u64,
    },
    /// Valid, and not run because only the SQL was asked for.
    Explained,
    /// Valid, but too slow. It keeps its vote.
    Unfinished(String),
    Failed(Fault),
    /// It tried something that the guard forbids.
    Forbidden(String),
}

/// Nearly any wrong filter gives no rows, a NULL or a zero.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Substance {
    Nothing,
    Zero,
    Something,
}

impl Run {
    pub fn is_valid(&self) -> bool {
        !matches!(self, Self::Failed(_) | Self::Forbidden(_))
    }

    pub fn substance(&self) -> Substance {
        let Self::Rows { result, .. } = self else { return Substance::Something };
        let all = |test: fn(&Value) -> bool| result.rows.iter().flatten().all(test);
        if all(|value| *value == Value::Null) {
            Substance::Nothing
        } else if result.rows.len() == 1 && all(|value| *value == Value::Null || value.as_f64() == Some(0.0)) {
            Substance::Zero
        } else {
            Substance::Something
        }
    }

    /// Queries that gave no rows, or were not run, agree only with their own text.
    pub fn group(&self, sql: &str) -> Option<u64> {
        match self {
            Self::Rows { fingerprint, .. } if self.substance() == Substance::Something => Some(*fingerprint),
            _ => self.is_valid().then(|| rustc_hash::FxBuildHasher.hash_one(sql)),
        }
    }
}

/// One `Run` for each query, in order. The queries run at the same time.
pub(crate) async fn run_all(context: &QueryContext<'_>, queries: &[String]) -> Result<Vec<Run>, DbError> {
    let plans = try_join_all(queries.iter().map(|sql| plan(context, sql))).await?;
    let cheapest = plans.iter().flatten().map(|(_, cost)| *cost).fold(f64::INFINITY, f64::min);
    let run = async |planned: Result<(CheckedSql, f64), Run>| match planned {
        Err(run) => Ok(run),
        Ok(_) if context.question.sql_only => Ok(Run::Explained),
        Ok((_, cost)) if cost > PROHIBITIVE_COST && cost > PROHIBITIVE_COST_RATIO * cheapest => {
            Ok(Run::Unfinished(format!("the query was not run, since it would visit about {cost:.0e} rows")))
        }
        Ok((sql, _)) => {
            let (database, limits) = (&*context.resources.schema.connector, context.resources.options.limits);
            Ok(fetch_and_fingerprint(database, &sql, limits).await?.map_or_else(failed, |fetched| Run::Rows {
                fingerprint: fetched.fingerprinter.finish(sql.is_ordered() && fetched.result.rows.len() > 1),
                result: fetched.result,
            }))
        }
    };
    try_join_all(plans.into_iter().map(run)).await
}

async fn plan(context: &QueryContext<'_>, sql: &str) -> Result<Result<(CheckedSql, f64), Run>, DbError> {
    let schema = &context.resources.schema;
    let (sql, _) = standing_filters::apply(schema, &context.question.memory.filters, sql);
    let checked = match schema.guard().check(&sql) {
        Ok(checked) => checked,
        Err(refusal) if refusal.is_mistake() || matches!(refusal, Refusal::Function(_)) => {
            return Ok(Err(failed(Failure::Rejected(refusal.to_string()))));
        }
        Err(refusal) => return Ok(Err(Run::Forbidden(refusal.to_string()))),
    };
    let plan = schema.connector.explain(&checked, context.resources.options.limits.timeout).await?;
    Ok(plan.map(|plan| (checked, plan.cost)).map_err(failed))
}

fn failed(failure: Failure) -> Run {
    match failure {
        Failure::Timeout(_) | Failure::Locked | Failure::TooLarge => Run::Unfinished(failure.to_string()),
        Failure::Rejected(problem) => Run::Failed(Fault { class: classify(&problem), problem }),
    }
}
