//! Turns the vote into an answer, and says how far to trust it.

use rowcall_planner::linking::ValueMatch;

use super::doubt::get_review_reason;
use crate::calibration::round_to_hundredths;
use crate::stages::QueryContext;
use crate::stages::scoring::CandidateSet;
use crate::stages::scoring::candidate::{Candidate, Source};
use crate::stages::scoring::execution::Run;
use crate::{Answer, CandidateReport, Match, Status, standing_filters};

pub(crate) fn answer(context: &QueryContext, candidate_set: &CandidateSet) -> Answer {
    let absence = candidate_set.absence.as_ref().map(|absence| absence.features);
    let (schema, memory) = (&context.resources.schema, &context.question.memory);
    let matched = |found: &ValueMatch| Match {
        words: found.span.clone(),
        column: schema.catalog.path_of(found.hit.column),
        value: found.hit.value.clone(),
    };
    let base_answer = Answer {
        candidates: list_reports(candidate_set),
        // No calibration is fitted on follow-ups or examples.
        calibrated: !context.resources.calibration.is_default()
            && memory.earlier.is_none()
            && memory.examples.is_empty(),
        absence,
        matches: context.linked.values.iter().map(matched).collect(),
        examples: memory.examples.iter().map(|one| one.question.clone()).collect(),
        model: context.resources.engine.capabilities().model.clone(),
        ..Answer::default()
    };
    if let Some(words) = candidate_set.get_absent_words().filter(|_| !candidate_set.is_refused()) {
        let reason = Some(format!(
            "nothing in this database stands for \"{words}\"; if something does, name it in a hint or the glossary"
        ));
        return Answer { status: Status::NoAnswer, reason, ..base_answer };
    }
    let Some(decision) = &candidate_set.decision else {
        let problem = base_answer.candidates.first().and_then(|first| first.problem.clone()).unwrap_or_default();
        let (status, reason) = match candidate_set.is_refused() {
            true => (Status::Refused, problem),
            false if candidate_set.candidates.iter().any(|one| candidate_set.get_run(one).is_valid()) => {
                (Status::NoAnswer, "the only queries found have been rejected for this question".into())
            }
            false => (Status::NoAnswer, format!("no candidate query could run; the first failed because {problem}")),
        };
        return Answer { status, reason: Some(reason), ..base_answer };
    };
    let (winner, confidence) = (&candidate_set.candidates[decision.winner], decision.confidence);
    let review_reason = get_review_reason(context, candidate_set, decision);
    let (status, reason, execution_result) = match candidate_set.get_run(winner) {
        Run::Unfinished(why) => (Status::NoAnswer, Some(why.clone()), None),
        run => {
            let status = if review_reason.is_some() { Status::NeedsReview } else { Status::Answered };
            (status, review_reason, if let Run::Rows { result, .. } = run { Some(result.clone()) } else { None })
        }
    };
    let (sql, filters) = standing_filters::apply(schema, &memory.filters, &winner.repaired.sql);
    Answer {
        status,
        reason,
        sql: Some(sql),
        plan: winner.get_built_plan().map(|built| built.plan.clone()),
        filters,
        execution_result,
        confidence,
        repairs: winner.repaired.repairs.clone(),
        ..base_answer
    }
}

/// One report for each reading of each sample and each sample that held no query, then one for each other candidate.
fn list_reports(candidate_set: &CandidateSet) -> Vec<CandidateReport> {
    let create_blank = |strategy: &'static str, temperature, logprob| CandidateReport {
        sql: None,
        strategy: strategy.into(),
        temperature,
        logprob,
        repairs: Vec::new(),
        score: 0.0,
        vote: None,
        problem: None,
    };
    let report = |candidate: &Candidate, blank: CandidateReport, is_repeat: bool| CandidateReport {
        sql: Some(candidate.repaired.sql.clone()),
        repairs: candidate.repaired.repairs.clone(),
        score: round_to_hundredths(candidate.share),
        vote: candidate.voter.clone().filter(|_| candidate.is_counted && !is_repeat),
        problem: match candidate_set.get_run(candidate) {
            Run::Unfinished(why) | Run::Forbidden(why) => Some(why.clone()),
            _ => candidate_set.get_fault(candidate).map(|fault| fault.problem.clone()),
        },
        ..blank
    };
    let mut reports = Vec::new();
    for (index, sample) in candidate_set.samples.iter().enumerate() {
        let blank = create_blank(sample.strategy, sample.temperature, sample.mean_logprob);
        let first = candidate_set.samples.iter().position(|other| other.sql == sample.sql);
        let readings = candidate_set.candidates.iter().filter(|candidate| candidate.get_sample() == first);
        reports.extend(readings.map(|reading| report(reading, blank.clone(), first != Some(index))));
        reports.extend(sample.sql.as_ref().err().map(|why| CandidateReport { problem: Some((*why).into()), ..blank }));
    }
    for candidate in &candidate_set.candidates {
        let strategy = match candidate.source {
            Source::Sample(_) => continue,
            Source::Revision(_) => "revision",
            Source::Memory(_) => "memory",
            Source::Plan(..) => "plan",
        };
        reports.push(report(candidate, create_blank(strategy, 0.0, 0.0), false));
    }
    reports
}
