use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use jiff::civil::Date;
use rowcall_config::{Effort, SchemaFormat};
use rowcall_core::{
    AskError, Calibration, Judged, Models, Pipeline, PipelineOptions, QueryService, Question, Status, Trial,
};
use rowcall_inference::{Engine, EngineError};
use rowcall_planner::follow_up::Turn;
use rowcall_prompts::Profile;
use rowcall_schema::Source;

use crate::journal::{self, Journal};
use crate::judge::Judge;
use crate::{Case, EvalError, Outcome, Recording, Report, Setup, Suite, bad_file, baseline};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Method {
    Direct,
    Pipeline(Effort),
}

/// With a service, questions go through its memory.
type Answerer<'a> = (&'a Pipeline, Option<&'a QueryService>);

pub struct Runner {
    pub method: Method,
    /// The main one of `models`.
    pub engine: Arc<dyn Engine>,
    pub models: Arc<dyn Models>,
    pub is_replay: bool,
    /// `engine` again, if it is a recording.
    pub recording: Option<Arc<Recording>>,
    /// For questions to which the suite gives no date.
    pub today: Option<Date>,
    pub profile: Profile,
    pub options: PipelineOptions,
    /// In place of the model's own.
    pub calibration: Option<Calibration>,
    /// Whether every candidate is scored, and not only the winner.
    pub is_calibrating: bool,
    /// Each question's database takes the place of its address.
    pub source: Source,
}

impl Runner {
    /// Each outcome is saved as it comes, beside `report_file`, and a run with the same set-up goes on from there.
    pub async fn run(
        &self,
        suite: &Suite,
        report_file: &Path,
        on_outcome: &dyn Fn(&Outcome),
    ) -> Result<Report, EvalError> {
        let (setup, partial) = (self.setup(suite), report_file.with_added_extension("partial"));
        let earlier: Vec<(Setup, Outcome)> = if partial.exists() { journal::read(&partial)? } else { Vec::new() };
        let journal = Journal::open(&partial)?;
        let mut outcomes = Vec::new();
        for cases in suite.by_database() {
            let pipeline = self.open(&cases[0]).await?;
            let state = tempfile::tempdir_in(&self.source.home).map_err(|error| bad_file(&self.source.home, error))?;
            let has_memory = !suite.remembered.is_empty() && self.method != Method::Direct;
            let service =
                if has_memory { Some(self.service(&cases[0], &suite.remembered, state.path()).await?) } else { None };
            // A follow-up builds on the answer that it got, right or wrong.
            let mut last: Option<(String, String, bool)> = None;
            for case in cases {
                let mut question = self.build_question(case);
                last = last.filter(|_| case.turn > 0);
                question.conversation = (case.turn > 0 && service.is_none()).then(String::new);
                question.memory.earlier = last.as_ref().and_then(|(asked, sql, is_in_doubt)| {
                    Turn::before(&pipeline.schema, &question.text, (asked, sql), *is_in_doubt)
                });
                let is_done = |(then, outcome): &&(Setup, Outcome)| {
                    (then, outcome.number, &outcome.question, &outcome.hint, &outcome.reference, &*outcome.database)
                        == (
                            &setup,
                            case.number,
                            &case.question,
                            &case.hint,
                            &case.references.join("; "),
                            pipeline.schema.connector.name(),
                        )
                };
                let outcome = match earlier.iter().find(is_done) {
                    Some((_, outcome)) => outcome.clone(),
                    None => {
                        let outcome = self.try_case((&pipeline, service.as_ref()), suite, case, &question).await?;
                        journal.add(&(&setup, &outcome)).map_err(|error| bad_file(&partial, error))?;
                        outcome
                    }
                };
                on_outcome(&outcome);
                last = outcome
                    .sql
                    .clone()
                    .map(|sql| (question.in_full(), sql, outcome.status != Some(Status::Answered)))
                    .or(last);
                outcomes.extend((!case.is_opening).then_some(outcome));
            }
        }
        let replayed = setup.replayed || self.recording.as_ref().is_some_and(|recording| recording.has_replayed());
        let report = Report::new(Setup { replayed, ..setup }, outcomes);
        report.write(report_file)?;
        std::fs::remove_file(&partial).map_err(|error| bad_file(&partial, error))?;
        Ok(report)
    }

    fn setup(&self, suite: &Suite) -> Setup {
        let (method, schema_format) = match self.method {
            Method::Direct => ("direct".to_owned(), SchemaFormat::CompactDdl),
            Method::Pipeline(effort) => (effort.to_string(), self.profile.schema_format),
        };
        Setup {
            suite: suite.name.clone(),
            method,
            model: self.engine.capabilities().model.clone(),
            profile: self.profile.name.clone(),
            schema_format: schema_format.to_string(),
            mappings: self.source.mappings.iter().map(|path| path.display().to_string()).collect(),
            seed: self.options.seed,
            today: self.today.map(|date| date.to_string()),
            timeout_seconds: self.options.limits.timeout.as_secs_f64(),
            replayed: self.is_replay,
            calibrating: self.is_calibrating,
        }
    }

    pub(crate) fn build_question(&self, case: &Case) -> Question {
        let effort = if let Method::Pipeline(effort) = self.method { effort } else { Effort::default() };
        Question { effort, today: case.today.or(self.today), ..case.asked() }
    }

    pub(crate) async fn open(&self, case: &Case) -> Result<Pipeline, EvalError> {
        let schema = Arc::new(case.learn(&self.source).await?);
        let mut pipeline = self.models.pipeline(schema).await?;
        pipeline.resources.options = self.options;
        pipeline.resources.calibration = self.calibration.clone().unwrap_or(pipeline.resources.calibration);
        Ok(pipeline)
    }

    async fn try_case(
        &self,
        (pipeline, service): Answerer<'_>,
        suite: &Suite,
        case: &Case,
        question: &Question,
    ) -> Result<Outcome, EvalError> {
        let mut outcome = Outcome {
            number: case.number,
            database: pipeline.schema.connector.name().to_owned(),
            question: case.question.clone(),
            hint: case.hint.clone(),
            reference: case.references.join("; "),
            kind: case.kind.clone(),
            ..Outcome::default()
        };
        let judge = match Judge::new(&pipeline.schema, suite, case).await? {
            Ok(judge) => judge,
            Err(problem) => {
                return Ok(Outcome { failure: Some(format!("the reference failed: {problem}")), ..outcome });
            }
        };

        let started = Instant::now();
        match self.answer((pipeline, service), case, question, &mut outcome).await {
            Err(error @ (AskError::TooLong { .. } | AskError::BadQuestion(_))) => {
                outcome.failure = Some(error.to_string())
            }
            // Its prompt quotes the previous answer, which any change to the later stages may alter.
            Err(error @ AskError::Engine(EngineError::NotRecorded)) if case.turn > 0 => {
                (outcome.failure, outcome.not_recorded) = (Some(error.to_string()), true)
            }
            other => other?,
        }
        outcome.latency_ms = started.elapsed().as_millis() as u64;

        outcome.right = Some(case.references.is_empty() && outcome.status == Some(Status::NoAnswer));
        if let (Some(sql), None) = (&outcome.sql, &outcome.failure) {
            match judge.is_right(sql).await? {
                Ok(is_right) => outcome.right = Some(is_right),
                Err(problem) => outcome.failure = Some(problem),
            }
        }
        for candidate in outcome.trial.iter_mut().flat_map(|trial| &mut trial.candidates) {
            candidate.is_right = judge.is_right(&candidate.sql).await? == Ok(true);
        }
        Ok(outcome)
    }

    async fn answer(
        &self,
        (pipeline, service): Answerer<'_>,
        case: &Case,
        question: &Question,
        outcome: &mut Outcome,
    ) -> Result<(), AskError> {
        if self.method == Method::Direct {
            let (sql, usage) = baseline::direct(pipeline, case).await?;
            (outcome.sql, outcome.usage) = (Some(sql), usage);
            return Ok(());
        }
        let answer = match service {
            Some(service) => service.ask(question.clone(), &|_| {}).await?,
            None => pipeline.ask(question, &|_| {}).await?,
        };
        (outcome.status, outcome.confidence, outcome.usage) =
            (Some(answer.status), Some(answer.confidence), answer.usage());
        let voters = answer.candidates.into_iter().filter_map(|one| one.sql.zip(one.vote));
        let candidates = voters.map(|(sql, voter)| Judged { sql, voter, is_right: false }).collect();
        let trial = Trial { candidates, absence: answer.absence, is_unanswerable: case.references.is_empty() };
        outcome.trial = self.is_calibrating.then_some(trial);
        outcome.repairs = answer.repairs.into_iter().map(|repair| repair.description).collect();
        outcome.failure = answer.reason.clone().filter(|_| answer.execution_result.is_none());
        outcome.reason = answer.reason;
        outcome.sql = answer.sql;
        Ok(())
    }
}
