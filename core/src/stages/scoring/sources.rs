//! The candidates that the model did not write: plans, confirmed queries and revisions.

use rowcall_planner::build::Evidence;
use rowcall_planner::coverage::FlawKind;
use rowcall_planner::follow_up::{ExampleEdit, edit_example};
use rowcall_planner::linking::list_read_tables;
use rowcall_planner::lower::lower_plan;
use rowcall_planner::repair::{FaultClass, Repair, RepairedSql};
use rowcall_planner::search::{Gap, Revision, SearchResult, SearchSeeds};

use super::CandidateSet;
use super::candidate::{Candidate, Source};
use super::execution::{Run, Substance};
use crate::AskError;
use crate::blocking::run_blocking;
use crate::stages::QueryContext;

const MAX_PLANS: usize = 3;
const MAX_REVISIONS: usize = 3;

impl CandidateSet {
    /// The best plans, with the model's queries settling what the words leave open.
    pub(super) fn create_plan_candidates(&self, context: &QueryContext) -> Vec<Candidate> {
        let (schema, mut evidence) = (&*context.resources.schema, Evidence::default());
        let samples = self.readings.iter().map(|reading| &*reading.repaired.sql);
        samples.chain(context.recalled().map(|(_, sql)| sql)).for_each(|sql| evidence.add_query(schema, sql));
        let pinned = context.question.list_pinned_tables(schema);
        let is_allowed = |sql: &String| {
            list_read_tables(schema, sql).iter().all(|table| {
                (pinned.is_empty() || pinned.contains(table)) && !context.entities.excluded_tables.contains(table)
            })
        };
        let plans = self.planning.build(context, &evidence);
        let (best_cost, mut candidates) = (plans.first().map_or(0.0, |best| best.cost), Vec::<Candidate>::new());
        for built in plans {
            let sql = lower_plan(schema, &built.plan).ok().map(|query| query.to_string());
            let is_new = |sql: &String| candidates.iter().all(|known| known.repaired.sql != *sql);
            let Some(sql) = sql.filter(is_new).filter(is_allowed) else { continue };
            let (distance, repaired) = (built.cost - best_cost, RepairedSql { sql, repairs: Vec::new(), fault: None });
            candidates.push(Candidate::new(context, &self.planning, Source::Plan(Box::new(built), distance), repaired));
            if candidates.len() == MAX_PLANS {
                break;
            }
        }
        candidates
    }

    /// The confirmed queries of similar questions, each moved to this question's period.
    pub(super) fn create_memory_candidates(&self, context: &QueryContext) -> Vec<Candidate> {
        let (schema, question) = (&*context.resources.schema, context.question.in_full());
        let candidates = context.recalled().filter_map(|(example, sql)| {
            let sql = match edit_example(schema, &example.question, sql, &question, context.analysis.today) {
                ExampleEdit::Unchanged => sql.to_owned(),
                ExampleEdit::Edited(plan) => lower_plan(schema, &plan).ok()?.to_string(),
                ExampleEdit::Inapplicable => return None,
            };
            let description = format!("Took the query that was confirmed for \"{}\"", example.question);
            let repairs = vec![Repair { class: FaultClass::Logic, description, trust: 1.0 }];
            let repaired = RepairedSql { sql, repairs, fault: None };
            Some(Candidate::new(context, &self.planning, Source::Memory(example.similarity), repaired))
        });
        candidates.collect()
    }

    /// Scores the shape of every candidate, and returns the revisions and the gaps.
    pub(super) fn search_shapes(&mut self, context: &QueryContext, may_revise: bool) -> (Vec<Revision>, Vec<Gap>) {
        let compute_belief = |reading: &Candidate| {
            let sibling_count = self.readings.iter().filter(|other| other.get_sample() == reading.get_sample()).count();
            let trust: f64 = reading.repaired.repairs.iter().map(|repair| repair.trust).product();
            (self.count_copies(reading) as f64 * trust / sibling_count as f64) as f32
        };
        let total: f32 = self.readings.iter().map(compute_belief).sum();
        let written = self.readings.iter().map(|reading| (&*reading.repaired.sql, compute_belief(reading) / total));
        let list_sql = |is_source: fn(&Source) -> bool| {
            Vec::from_iter(self.candidates.iter().filter(|own| is_source(&own.source)).map(|own| &*own.repaired.sql))
        };
        let seeds = SearchSeeds {
            written: &written.collect::<Vec<_>>(),
            recalled: &list_sql(|source| matches!(source, Source::Memory(_))),
            planned: &list_sql(|source| matches!(source, Source::Plan(..))),
            earlier: context.question.memory.earlier.as_ref(),
        };
        let has_valid_query = self.candidates.iter().any(|candidate| self.get_run(candidate).is_valid());
        let is_out_of_reach =
            has_valid_query && (self.planning.requirements.is_beyond_search() || context.has_formula());
        let max_revisions = if may_revise && !is_out_of_reach { MAX_REVISIONS } else { 0 };
        let SearchResult { written, recalled, planned, revisions, gaps } =
            context.create_search_context().search_revisions(context.question.memory.weights(), seeds, max_revisions);
        for (candidate, score) in self.candidates.iter_mut().zip([written, recalled, planned].concat()) {
            candidate.shape_score = score;
        }
        (revisions, gaps)
    }

    pub(super) async fn add_revisions(
        &mut self,
        context: &QueryContext<'_>,
        revisions: Vec<Revision>,
    ) -> Result<(), AskError> {
        let mut adapted = Vec::new();
        for revision in revisions {
            // Queries that found nothing, or were not run, cannot be told apart by their results.
            let is_comparable = |index: &usize| match self.get_run(&self.readings[*index]) {
                run @ Run::Rows { .. } => run.substance() == Substance::Something,
                run => !run.is_valid(),
            };
            if revision.restates.iter().all(is_comparable) {
                // The repairer still has its say on how values are stored, but not on what the question means.
                adapted
                    .extend(context.create_repairer().adapt(&revision.sql).await?.map(|repaired| (revision, repaired)));
            }
        }
        self.run_new(context, adapted.iter().map(|(_, repaired)| repaired.sql.clone()).collect()).await?;
        run_blocking(|| {
            adapted.into_iter().for_each(|(revision, repaired)| self.add_revision(context, revision, repaired))
        });
        Ok(())
    }

    fn add_revision(&mut self, context: &QueryContext, revision: Revision, mut repaired: RepairedSql) {
        let result = self.runs[&repaired.sql].group(&repaired.sql);
        let (same, other): (Vec<usize>, _) =
            revision.restates.iter().partition(|index| self.get_result(&self.readings[**index]) == result);
        other.into_iter().for_each(|index| self.candidates[index].shape_score.losses += 1);
        let base = revision.of.map(|index| &self.readings[index]);
        let earlier = base.iter().flat_map(|base| &base.repaired.repairs);
        repaired
            .repairs
            .splice(0..0, earlier.map(|repair| Repair { trust: 1.0, ..repair.clone() }).chain(revision.changes));
        let source = Source::Revision(base.and_then(Candidate::get_sample).unwrap_or(0));
        let candidate = Candidate {
            shape_score: revision.shape_score,
            ..Candidate::new(context, &self.planning, source, repaired)
        };
        // It may not lose anything that the question states and a running query of the model's has.
        let count_serious = |candidate: &Candidate| candidate.coverage.count_flaws(FlawKind::is_serious);
        let mut running = self.readings.iter().filter(|reading| self.get_run(reading).is_valid());
        if same.is_empty() && running.all(|reading| count_serious(&candidate) <= count_serious(reading)) {
            self.candidates.push(candidate);
        }
    }
}
