//! Which results say the same thing, and which of those to show.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, Hash};

use rowcall_db::ResultSet;
use rowcall_planner::coverage::FlawKind;
use rowcall_schema::SchemaContext;
use rustc_hash::FxBuildHasher;

use super::CandidateSet;
use super::candidate::{Candidate, lift_sql};
use super::execution::{Run, Substance};
use super::features::measure_terseness;
use crate::equivalence::{MatchOptions, ResultTable};
use crate::stages::QueryContext;

const TERSE_FROM: f32 = 0.5;

impl CandidateSet {
    /// Maps a result to the widest result that has its rows, up to extra columns, rounding and the spelling of periods.
    pub(super) fn cluster_results(&self, context: &QueryContext) -> HashMap<u64, u64> {
        let options = MatchOptions {
            is_ordered: context.analysis.asks_for_order(),
            is_percent: self.planning.requirements.has_ratio(),
        };
        let mut results: Vec<_> = self
            .candidates
            .iter()
            .filter_map(|candidate| Some((candidate, self.get_result(candidate)?, self.get_whole_rows(candidate)?)))
            .collect();
        results.sort_by_key(|(candidate, _, rows)| (candidate.get_built_plan().is_none(), Reverse(rows.columns.len())));
        let (mut clusters, mut leaders) = (HashMap::new(), Vec::<(u64, ResultTable)>::new());
        for (_, result, rows) in results {
            clusters.entry(result).or_insert_with(|| {
                let table = ResultTable::from_rows(&rows.rows);
                let agrees = |leader: &ResultTable| table.accepts(leader, options) || leader.accepts(&table, options);
                leaders.iter().find(|(_, leader)| agrees(leader)).map(|(cluster, _)| *cluster).unwrap_or_else(|| {
                    leaders.push((result, table));
                    result
                })
            });
        }
        // Without rows to compare, queries agree if they lift to the same plan.
        for candidate in self.candidates.iter().filter(|candidate| self.get_whole_rows(candidate).is_none()) {
            if let Some(result) = self.get_result(candidate).filter(|result| !clusters.contains_key(result)) {
                clusters.extend(
                    hash_meaning(&context.resources.schema, &candidate.repaired.sql).map(|hash| (result, hash)),
                );
            }
        }
        clusters
    }

    /// Whether a candidate that agrees with `candidate` has better columns to show.
    pub(super) fn is_superseded(&self, context: &QueryContext, candidate: &Candidate) -> bool {
        let count_columns = |own: &Candidate| self.get_whole_rows(own).map_or(0, |rows| rows.columns.len());
        // A sentence says which columns it wants. Keywords leave that to the reader.
        let is_terse = measure_terseness(&context.question.text) >= TERSE_FROM;
        let is_narrow_enough = |own: &Candidate| match is_terse {
            true => own.coverage.meets_requirements() && self.planning.requirements.prefers_narrow_result,
            false => own.coverage.count_flaws(|kind| matches!(kind, FlawKind::Presentation | FlawKind::Aggregate)) == 0,
        };
        // The model's own query is not replaced by a plan that only sorts or labels the same columns otherwise.
        let is_as_written = |own: &Candidate| {
            own.get_sample().is_some()
                && own.repaired.repairs.is_empty()
                && own.coverage.count_flaws(|kind| kind.is_serious() || kind == FlawKind::Presentation) == 0
        };
        self.list_agreeing(candidate).any(|other| match (candidate.get_built_plan(), other.get_built_plan()) {
            (Some(_), None) if count_columns(other) < count_columns(candidate) => is_narrow_enough(other),
            (Some(_), None) => count_columns(other) == count_columns(candidate) && is_as_written(other),
            (None, Some(_)) => count_columns(candidate) < count_columns(other) && !is_narrow_enough(candidate),
            _ => false,
        })
    }

    /// `None` unless it found something and no row was cut off.
    fn get_whole_rows(&self, candidate: &Candidate) -> Option<&ResultSet> {
        match self.get_run(candidate) {
            run @ Run::Rows { result, .. } if !result.truncated && run.substance() == Substance::Something => {
                Some(result)
            }
            _ => None,
        }
    }
}

/// The same for queries whose plans differ only in labels, in the order of their parts, or in a sort without a limit.
fn hash_meaning(schema: &SchemaContext, sql: &str) -> Option<u64> {
    fn hash_set(items: impl Iterator<Item = impl Hash>) -> BTreeSet<u64> {
        items.map(|item| FxBuildHasher.hash_one(item)).collect()
    }
    let plan = lift_sql(schema, sql)?;
    let outputs = hash_set(plan.outputs().map(|output| &output.expr));
    let keys = hash_set(plan.dimensions.iter().flat_map(|dimension| &dimension.keys));
    let conditions = hash_set(plan.filters.iter().chain(&plan.having));
    let ranking = plan.limit.as_ref().map(|limit| (limit, plan.order.first()));
    Some(FxBuildHasher.hash_one((
        plan.table,
        outputs,
        keys,
        conditions,
        ranking,
        plan.is_distinct,
        plan.includes_empty_groups,
    )))
}
