//! Why an answer needs review, in words that say what to check.

use rowcall_planner::coverage::FlawKind;
use rowcall_planner::describe::describe_plan;
use rowcall_planner::follow_up::Reliance;
use rowcall_planner::repair::{FaultClass, Repair};

use crate::calibration::Decision;
use crate::stages::QueryContext;
use crate::stages::scoring::CandidateSet;
use crate::stages::scoring::candidate::{Candidate, Source};
use crate::stages::scoring::execution::Substance;

/// A reading with a smaller share of the vote is not worth naming.
const MIN_RIVAL_SHARE: f64 = 0.1;

/// `None` for an answer that is trusted.
pub(super) fn get_review_reason(
    context: &QueryContext,
    candidate_set: &CandidateSet,
    decision: &Decision,
) -> Option<String> {
    let winner = &candidate_set.candidates[decision.winner];
    let filters_rows = |sql: &str| sql.to_uppercase().contains("WHERE");
    match &context.question.memory.earlier {
        Some(turn) if turn.is_in_doubt => {
            Some(format!("it builds on the answer to \"{}\", which needs review", turn.question))
        }
        Some(turn)
            if turn.reliance == Reliance::Subject && filters_rows(&turn.sql) && filters_rows(&winner.repaired.sql) =>
        {
            Some(format!("the question does not say whether the filter of \"{}\" still holds", turn.question))
        }
        // However like the two questions are, one word may set them apart.
        _ if decision.is_trusted && !matches!(winner.source, Source::Memory(_)) => None,
        _ => Some(explain_doubt(context, candidate_set, decision)),
    }
}

fn explain_doubt(context: &QueryContext, candidate_set: &CandidateSet, decision: &Decision) -> String {
    let winner = &candidate_set.candidates[decision.winner];
    let find_flaw = |is_kind: fn(FlawKind) -> bool| winner.coverage.flaws.iter().find(|flaw| is_kind(flaw.kind));
    let changes_rows = |repair: &&Repair| matches!(repair.class, FaultClass::Join | FaultClass::Filter);
    let rival =
        decision.rival.map(|rival| &candidate_set.candidates[rival]).filter(|rival| rival.share >= MIN_RIVAL_SHARE);
    let guess = winner.get_built_plan().and_then(|built| built.guessed.first());
    let reading = describe_candidate(context, winner);
    if let Some(fault) = candidate_set.get_fault(winner) {
        fault.problem.clone()
    } else if candidate_set.ignores_definitions(context, winner) {
        format!("the query may not follow the hint or the glossary; check that you meant: {reading}")
    } else if let Some(phrase) = &winner.dropped_phrase {
        format!(
            "nothing in the query stands for \"{phrase}\"; if it matters, say what it means in a hint or the glossary"
        )
    } else if let Some(flaw) = find_flaw(FlawKind::is_serious) {
        format!("the query may not fit the question: {}", flaw.description)
    } else if matches!(winner.source, Source::Memory(_)) {
        format!("the query was confirmed for a question that is only like this one; check that you meant: {reading}")
    } else if candidate_set.get_run(winner).substance() != Substance::Something {
        format!("the query found nothing, which a wrong filter would too; check that you meant: {reading}")
    } else if let Some(repair) = winner.repaired.repairs.iter().find(changes_rows) {
        format!("check this change to a {} in the model's query: {}", repair.class.name(), repair.description)
    } else if let Some(phrase) = guess {
        format!("the meaning of \"{phrase}\" was guessed; check that you meant: {reading}")
    } else if let Some(rival) = rival {
        format!("another reading gives another result: {}", describe_candidate(context, rival))
    } else if let Some(repair) = winner.repaired.repairs.last() {
        format!("check this change to the model's query: {}", repair.description)
    } else if let Some(flaw) = find_flaw(|_| true) {
        format!("the query may not fit the question: {}", flaw.description)
    } else {
        format!("little supports this reading; check that you meant: {reading}")
    }
}

/// In words where it has a plan, and otherwise as SQL.
fn describe_candidate(context: &QueryContext, candidate: &Candidate) -> String {
    let describe = |plan| describe_plan(&context.resources.schema, plan).text;
    candidate.plan.as_ref().map_or_else(|| candidate.repaired.sql.clone(), describe)
}
