//! Stage 5: repair every sample, add plans, confirmed queries and revisions, run each distinct query once, and vote.

mod absence;
mod agreement;
pub(super) mod candidate;
pub(super) mod execution;
mod features;
mod sources;
mod voting;

use std::collections::HashMap;

use rowcall_planner::repair::Fault;

use super::QueryContext;
use super::decomposition::Planning;
use super::generation::{GeneratedBatch, GeneratedSql};
use crate::AskError;
use crate::blocking::run_blocking;
use crate::calibration::Decision;
use crate::events::{StageOutput, counted};
use absence::Absence;
use candidate::{Candidate, Source};
use execution::Run;

const PARAPHRASE_FROM: f32 = 0.8;

#[derive(Default)]
pub(crate) struct CandidateSet {
    pub planning: Planning,
    pub samples: Vec<GeneratedSql>,
    /// The readings first, in their order, then confirmed queries, plans and revisions.
    pub candidates: Vec<Candidate>,
    pub absence: Option<Absence>,
    /// Its indexes are those of `candidates`.
    pub decision: Option<Decision>,
    /// What the repairer made of each sample that is not a repeat.
    readings: Vec<Candidate>,
    runs: HashMap<String, Run>,
}

impl StageOutput for CandidateSet {
    fn detail(&self) -> Option<String> {
        let valid_count = self.runs.values().filter(|run| run.is_valid()).count();
        let supporter_count = self.get_winner().map_or(0, |winner| self.count_supporters(winner));
        let (statements, sample_count) = (counted(self.runs.len(), "statement"), self.samples.len());
        Some(format!("{valid_count} of {statements} valid; {supporter_count} of {sample_count} agree"))
    }
}

pub(crate) async fn run(
    context: &QueryContext<'_>,
    planning: Planning,
    batch: GeneratedBatch,
) -> Result<CandidateSet, AskError> {
    let mut candidate_set = CandidateSet { planning, ..CandidateSet::default() };
    candidate_set.add_samples(context, batch.samples).await?;
    Ok(candidate_set)
}

impl CandidateSet {
    /// Also derives the other candidates afresh, and votes again.
    pub async fn add_samples(
        &mut self,
        context: &QueryContext<'_>,
        samples: Vec<GeneratedSql>,
    ) -> Result<(), AskError> {
        for sample in samples {
            if let Some(sql) = sample.sql.as_ref().ok().filter(|_| self.samples.iter().all(|old| old.sql != sample.sql))
            {
                let readings = context.create_repairer().repair_query(sql).await?.into_iter();
                let create =
                    |repaired| Candidate::new(context, &self.planning, Source::Sample(self.samples.len()), repaired);
                let readings: Vec<_> = run_blocking(|| readings.map(create).collect());
                self.readings.extend(readings);
            }
            self.samples.push(sample);
        }
        self.run_new(context, self.readings.iter().map(|reading| reading.repaired.sql.clone()).collect()).await?;
        self.clear_idle_suspicions();

        // A refusal is never written around.
        let may_add_queries = !context.is_repair_only
            && !self.readings.iter().any(|reading| matches!(self.get_run(reading), Run::Forbidden(_)));
        self.candidates = run_blocking(|| {
            let plans = if may_add_queries { self.create_plan_candidates(context) } else { Vec::new() };
            [self.readings.clone(), self.create_memory_candidates(context), plans].concat()
        });
        self.run_new(context, self.candidates.iter().map(|candidate| candidate.repaired.sql.clone()).collect()).await?;
        let (revisions, gaps) = run_blocking(|| self.search_shapes(context, may_add_queries));
        self.add_revisions(context, revisions).await?;

        // Later samples are kept to real names, and would hide it.
        let absence = self.absence.take().or_else(|| self.assess_absence(context, &gaps));
        // A question that is so like a confirmed one has an answer.
        self.absence = absence.filter(|_| context.recalled().all(|(example, _)| example.similarity < PARAPHRASE_FROM));
        run_blocking(|| self.count_votes(context, &gaps));
        Ok(())
    }

    pub fn get_winner(&self) -> Option<&Candidate> {
        self.decision.as_ref().map(|decision| &self.candidates[decision.winner])
    }

    /// The words that ask for something which the database most likely lacks.
    pub fn get_absent_words(&self) -> Option<&str> {
        self.absence.as_ref().filter(|absence| absence.is_likely()).map(|absence| &*absence.words)
    }

    /// Whether nothing runs, and the model's first query tried what the guard forbids.
    pub fn is_refused(&self) -> bool {
        let is_forbidden = |first: &Candidate| matches!(self.get_run(first), Run::Forbidden(_));
        self.decision.is_none() && self.candidates.first().is_some_and(is_forbidden)
    }

    /// How many samples have a reading that agrees with `candidate`.
    pub fn count_supporters(&self, candidate: &Candidate) -> usize {
        let is_supporter = |sample: &&GeneratedSql| {
            self.list_agreeing(candidate)
                .filter_map(Candidate::get_sample)
                .any(|index| self.samples[index].sql == sample.sql)
        };
        self.samples.iter().filter(is_supporter).count()
    }

    pub fn get_run(&self, candidate: &Candidate) -> &Run {
        &self.runs[&candidate.repaired.sql]
    }

    /// The repairer's diagnosis is more precise than the database's, so it comes first.
    pub fn get_fault<'a>(&'a self, candidate: &'a Candidate) -> Option<&'a Fault> {
        match self.get_run(candidate) {
            Run::Failed(fault) => candidate.repaired.fault.as_ref().or(Some(fault)),
            _ => candidate.repaired.fault.as_ref(),
        }
    }

    /// The candidates of its cluster, itself included.
    fn list_agreeing<'a>(&'a self, candidate: &'a Candidate) -> impl Iterator<Item = &'a Candidate> {
        self.candidates.iter().filter(|other| other.get_cluster() == candidate.get_cluster())
    }

    fn get_result(&self, candidate: &Candidate) -> Option<u64> {
        self.get_run(candidate).group(&candidate.repaired.sql)
    }

    /// How many samples are the same query as the one that `reading` is a reading of.
    fn count_copies(&self, reading: &Candidate) -> usize {
        let sql = reading.get_sample().map(|index| &self.samples[index].sql);
        self.samples.iter().filter(|sample| Some(&sample.sql) == sql).count()
    }

    async fn run_new(&mut self, context: &QueryContext<'_>, mut queries: Vec<String>) -> Result<(), AskError> {
        queries.retain(|sql| !self.runs.contains_key(sql));
        queries.sort_unstable();
        queries.dedup();
        let runs = execution::run_all(context, &queries).await?;
        self.runs.extend(queries.into_iter().zip(runs));
        Ok(())
    }

    /// A suspicion is idle if acting on it changes nothing.
    fn clear_idle_suspicions(&mut self) {
        let keys: Vec<_> =
            self.readings.iter().map(|reading| reading.get_sample().zip(self.get_result(reading))).collect();
        let sound = self.readings.iter().zip(&keys).filter(|(reading, _)| reading.repaired.fault.is_none());
        let cleared: Vec<_> = sound.filter_map(|(_, key)| *key).collect();
        for (reading, key) in self.readings.iter_mut().zip(keys) {
            if key.is_some_and(|key| cleared.contains(&key)) {
                reading.repaired.fault = None;
            }
        }
    }
}
