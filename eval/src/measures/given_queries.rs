//! What the pipeline does to given queries: a suite's `predictions`, or without them each first reference.

use std::collections::BTreeMap;

use rowcall_core::{Answer, CandidateReport, Pipeline, Question, Status};
use rowcall_planner::follow_up::Turn;

use super::FixedReplyEngine;
use crate::judge::Judge;
use crate::{Case, EvalError, Figures, Runner, Suite};

const REFERENCES: &str = "references";
const ALL_SYSTEMS: &str = "all";

/// The result for one given query.
struct QueryOutcome<'a> {
    case: &'a Case,
    system: &'a str,
    was_right: bool,
    is_right: bool,
    /// It was right, and the answer is another of the accepted readings.
    is_reinterpreted: bool,
    /// Every repair that was proposed for it, and every fault that was found in it.
    findings: Vec<String>,
    answer: Answer,
}

impl QueryOutcome<'_> {
    fn is_broken(&self) -> bool {
        self.was_right && !self.is_right
    }

    fn is_answered(&self) -> bool {
        self.answer.status == Status::Answered
    }

    /// With the repairs and the reason for the status.
    fn describe(&self, verdict: &str) -> String {
        let repairs = self.answer.repairs.iter().map(|repair| &*repair.description);
        let reasons = Vec::from_iter(repairs.chain(self.answer.reason.as_deref())).join("; ");
        format!("question {} of {} was {verdict}: {reasons} [{}]", self.case.number, self.system, self.case.question)
    }
}

/// Runs only the repairs and the vote on each query.
pub async fn measure_compiler(runner: &Runner, suite: &Suite, on_case: &dyn Fn()) -> Result<Figures, EvalError> {
    let repair = async |pipeline: &Pipeline, question: &Question, sql: &str| {
        let answer = pipeline.repair_sql(question, sql).await?;
        Ok(Answer { sql: answer.sql.or_else(|| Some(sql.to_owned())), ..answer })
    };
    let outcomes = run_queries(runner, suite, on_case, repair).await?;
    let mut figures = Figures::new(format!("{}: the compiler alone", suite.name));
    figures
        .details
        .extend(outcomes.iter().filter(|outcome| outcome.is_broken()).map(|outcome| outcome.describe("broken")));
    let is_suspected = |outcome: &&QueryOutcome| outcome.system == REFERENCES && !outcome.findings.is_empty();
    for QueryOutcome { case, findings, .. } in outcomes.iter().filter(is_suspected) {
        let (number, findings) = (case.number, findings.join("; "));
        figures.details.push(format!(
            "the reference of question {number} was altered or suspected: {findings} [{}]",
            case.question
        ));
    }
    for (system, outcomes) in group_by_system(&outcomes) {
        add_accuracy(&mut figures, system, "right once compiled", &outcomes);
    }
    Ok(figures)
}

/// Runs every stage, with each query as the only reply of `engine`, which must be the engine of `runner`.
pub async fn measure_selection(
    runner: &Runner,
    engine: &FixedReplyEngine,
    suite: &Suite,
    on_case: &dyn Fn(),
) -> Result<Figures, EvalError> {
    let select = async |pipeline: &Pipeline, question: &Question, sql: &str| {
        engine.set_sql(sql).await;
        let answer = pipeline.ask(question, &|_| {}).await?;
        Ok(Answer { sql: answer.sql.filter(|_| answer.execution_result.is_some()), ..answer })
    };
    let outcomes = run_queries(runner, suite, on_case, select).await?;
    let mut figures = Figures::new(format!("{}: the whole selection", suite.name));
    for outcome in outcomes.iter().filter(|outcome| outcome.was_right) {
        let verdicts = [
            (outcome.is_broken(), "broken"),
            (outcome.is_reinterpreted, "changed to another right result"),
            (!outcome.is_answered(), "doubted"),
        ];
        figures
            .details
            .extend(verdicts.iter().find(|(applies, _)| *applies).map(|(_, verdict)| outcome.describe(verdict)));
    }
    for (system, outcomes) in group_by_system(&outcomes) {
        add_accuracy(&mut figures, system, "right after selection", &outcomes);
        let reinterpreted_count = count_outcomes(&outcomes, |outcome| outcome.is_reinterpreted);
        figures.count(&format!("{system}: changed to another right result"), reinterpreted_count);
        let answered_count = count_outcomes(&outcomes, |outcome| outcome.is_answered());
        let right_count = count_outcomes(&outcomes, |outcome| outcome.is_answered() && outcome.is_right);
        figures.share(&format!("{system}: answered"), answered_count, outcomes.len());
        figures.share(&format!("{system}: right of those answered"), right_count, answered_count);
    }
    Ok(figures)
}

/// A follow-up builds on the previous turn's first reference.
async fn run_queries<'a>(
    runner: &Runner,
    suite: &'a Suite,
    on_case: &dyn Fn(),
    answer_query: impl AsyncFn(&Pipeline, &Question, &str) -> Result<Answer, EvalError>,
) -> Result<Vec<QueryOutcome<'a>>, EvalError> {
    let mut outcomes = Vec::new();
    for cases in suite.by_database() {
        let pipeline = runner.open(&cases[0]).await?;
        let mut previous_turn: Option<(String, &String)> = None;
        for case in cases {
            on_case();
            let mut question = runner.build_question(case);
            question.memory.earlier = previous_turn
                .filter(|_| case.turn > 0)
                .and_then(|(text, sql)| Turn::before(&pipeline.schema, &question.text, (&text, sql), false));
            previous_turn = case.references.first().map(|sql| (question.in_full(), sql));
            if case.is_opening {
                continue;
            }
            let Ok(judge) = Judge::new(&pipeline.schema, suite, case).await? else { continue };
            let reference = case.references.first().filter(|_| case.predictions.is_empty());
            let predictions = case.predictions.iter().map(|(system, sql)| (&**system, sql));
            for (system, sql) in predictions.chain(reference.map(|sql| (REFERENCES, sql))) {
                let answer = answer_query(&pipeline, &question, sql).await?;
                let is_accepted_by = async |judge: &Judge<'_>| match &answer.sql {
                    Some(sql) => judge.is_right(sql).await.map(|verdict| verdict == Ok(true)),
                    None => Ok(false),
                };
                let (was_right, is_right) = (judge.is_right(sql).await? == Ok(true), is_accepted_by(&judge).await?);
                let mut is_reinterpreted = false;
                if was_right && is_right && case.references.len() > 1 {
                    let given_case = Case { references: vec![sql.clone()], ..case.clone() };
                    if let Ok(given_judge) = Judge::new(&pipeline.schema, suite, &given_case).await? {
                        is_reinterpreted = !is_accepted_by(&given_judge).await?;
                    }
                }
                let list_findings = |candidate: &CandidateReport| {
                    let repairs = candidate.repairs.iter().map(|repair| repair.description.clone());
                    candidate.problem.clone().into_iter().chain(repairs).collect::<Vec<_>>()
                };
                let findings = answer.candidates.iter().flat_map(list_findings).collect();
                let answer = Answer { execution_result: None, candidates: Vec::new(), ..answer };
                outcomes.push(QueryOutcome { case, system, was_right, is_right, is_reinterpreted, findings, answer });
            }
        }
    }
    Ok(outcomes)
}

fn group_by_system<'a>(outcomes: &'a [QueryOutcome<'a>]) -> BTreeMap<&'a str, Vec<&'a QueryOutcome<'a>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for outcome in outcomes {
        for system in [outcome.system].into_iter().chain((outcome.system != REFERENCES).then_some(ALL_SYSTEMS)) {
            groups.entry(system).or_default().push(outcome);
        }
    }
    groups
}

fn count_outcomes(outcomes: &[&QueryOutcome], predicate: fn(&QueryOutcome) -> bool) -> usize {
    outcomes.iter().filter(|outcome| predicate(outcome)).count()
}

fn add_accuracy(figures: &mut Figures, system: &str, label: &str, outcomes: &[&QueryOutcome]) {
    let total = outcomes.len();
    figures.count(&format!("{system}: queries"), total);
    figures.share(&format!("{system}: right as written"), count_outcomes(outcomes, |outcome| outcome.was_right), total);
    figures.share(&format!("{system}: {label}"), count_outcomes(outcomes, |outcome| outcome.is_right), total);
    figures.count(&format!("{system}: broken"), count_outcomes(outcomes, |outcome| outcome.is_broken()));
}
