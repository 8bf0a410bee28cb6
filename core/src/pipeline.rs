use std::ops::Deref;
use std::sync::Arc;

use jiff::civil::Date;
use rowcall_inference::Engine;
use rowcall_planner::entities::extract_entities;
use rowcall_prompts::{Profile, SchemaView};
use rowcall_schema::SchemaContext;
use rowcall_sql::TableId;

use crate::events::Timeline;
use crate::reference_date::ReferenceDate;
use crate::stages::correction::conclusion::{self, Conclusion};
use crate::stages::correction::{self, clarification, verdict};
use crate::stages::decomposition::{Decomposition, Planning};
use crate::stages::{QueryContext, decomposition, generation, linking, retrieval, scoring};
use crate::write_request::is_write_request;
use crate::{Answer, AskError, Calibration, Listener, PipelineOptions, Question, Stage, StageResources, Status};

/// Runs the six stages, for one database and one model.
pub struct Pipeline {
    pub resources: StageResources,
    /// For complex and doubtful questions.
    pub stronger: Option<Box<Pipeline>>,
}

impl Deref for Pipeline {
    type Target = StageResources;

    fn deref(&self) -> &StageResources {
        &self.resources
    }
}

impl Pipeline {
    pub fn new(
        schema: Arc<SchemaContext>,
        engine: Arc<dyn Engine>,
        profile: Profile,
        options: PipelineOptions,
    ) -> Self {
        Self { resources: StageResources::new(schema, engine, profile, options), stronger: None }
    }

    /// `None` keeps the default calibration.
    #[must_use]
    pub fn calibrated(mut self, calibration: Option<Calibration>) -> Self {
        self.resources.calibration = calibration.unwrap_or_default();
        self
    }

    /// The same model and options, for a database that has changed.
    #[must_use]
    pub fn with_schema(&self, schema: Arc<SchemaContext>) -> Self {
        Self {
            resources: self.resources.with_schema(&schema),
            stronger: self.stronger.as_ref().map(|stronger| Box::new(stronger.with_schema(schema))),
        }
    }

    /// Computes the schema prefix now, so that the first question need not.
    pub async fn warm_up(&self) -> Result<(), AskError> {
        linking::keep_whole_schema(self).await.map(drop)
    }

    /// Stages 1 and 2 alone: what the model would be shown.
    pub async fn link(&self, question: &Question) -> Result<SchemaView, AskError> {
        Ok(linking::link(self, question, &extract_entities(&self.schema, question.as_input())).await?.view)
    }

    /// What it would be shown if the tables were ranked in this way, which must name at least one.
    pub async fn link_as_ranked(&self, question: &Question, tables: &[TableId]) -> Result<SchemaView, AskError> {
        linking::fit(self, &extract_entities(&self.schema, question.as_input()), tables, 1).await
    }

    /// Dropping the future stops the model and the database.
    pub async fn ask(&self, question: &Question, listener: Listener<'_>) -> Result<Answer, AskError> {
        question.validate()?;
        let unasked = |status, reason, choices| Answer {
            status,
            reason: Some(reason),
            choices,
            stages: Timeline::skipped(listener),
            ..Answer::default()
        };
        let answer = if is_write_request(&question.text) {
            unasked(Status::Refused, "this asks to change data, and rowcall only reads".into(), Vec::new())
        } else if let Some((reason, choices)) = clarification::find_ambiguous_term(&self.schema, question) {
            unasked(Status::NeedsClarification, reason, choices)
        } else {
            let mut timeline = Timeline::start(listener);
            let answer = self.run_stages(question, self.resolve_today(question).await?, &mut timeline).await?;
            Answer { latency_ms: timeline.elapsed_ms(), stages: timeline.reports, ..answer }
        };
        Ok(Answer { question: question.text.clone(), ..answer }.described(&self.schema))
    }

    /// What the repairer and the vote make of a query, as though it were the model's only one. The model is not run.
    pub async fn repair_sql(&self, question: &Question, sql: &str) -> Result<Answer, AskError> {
        let retrieved = retrieval::run(&self.schema, question, self.resolve_today(question).await?);
        let linked = linking::link(self, question, &retrieved.entities).await?;
        let sample = generation::GeneratedSql {
            sql: Ok(sql.into()),
            reply: String::new(),
            strategy: "given",
            temperature: 0.0,
            mean_logprob: 0.0,
            total_logprob: 0.0,
            least_logprob: 0.0,
        };
        let samples = generation::GeneratedBatch { samples: vec![sample], usage: Default::default() };
        // The calibration is for this model's queries, and this is not one.
        let calibration = Calibration::default();
        let mut context = QueryContext::new(self, question, retrieved, linked);
        (context.calibration, context.is_repair_only) = (&calibration, true);
        Ok(verdict::answer(&context, &scoring::run(&context, Planning::new(&context), samples).await?))
    }

    async fn resolve_today(&self, question: &Question) -> Result<Date, AskError> {
        Ok(ReferenceDate::resolve(question.today, &*self.schema.connector).await?.date)
    }

    async fn run_stages(
        &self,
        question: &Question,
        today: Date,
        timeline: &mut Timeline<'_>,
    ) -> Result<Answer, AskError> {
        let retrieved = timeline.mark(Stage::EntityRetrieval, retrieval::run(&self.schema, question, today));
        let linked = timeline.mark(Stage::SchemaLinking, linking::run(self, question, &retrieved.entities).await?);
        let context = QueryContext::new(self, question, retrieved, linked);
        let Decomposition { planning, breakdown } =
            timeline.mark(Stage::QueryDecomposition, decomposition::run(&context).await?);
        let samples = generation::run(&context, &breakdown, timeline.listener).await?;
        let samples = timeline.mark(Stage::CandidateGeneration, samples);
        let candidate_set = timeline.mark(Stage::ExecutionScoring, scoring::run(&context, planning, samples).await?);
        let corrected = correction::run(&context, breakdown, candidate_set).await?;
        let mut conclusion = conclusion::run(&context, corrected).await?;
        if let Some(stronger) = self.stronger.as_ref().filter(|_| conclusion.needs_escalation(&context)) {
            stronger.escalate(question, today, &mut conclusion).await?;
        }
        Ok(timeline.mark(Stage::Correction, conclusion).answer)
    }

    /// Answers `question` again, and replaces a weaker model's answer in `conclusion` unless that loses its query.
    async fn escalate(&self, question: &Question, today: Date, conclusion: &mut Conclusion) -> Result<(), AskError> {
        let (mut timeline, name) = (Timeline::start(&|_| {}), &self.engine.capabilities().model);
        let outcome = match Box::pin(self.run_stages(question, today, &mut timeline)).await {
            Ok(second) if second.sql.is_some() || conclusion.answer.sql.is_none() => {
                conclusion.answer = second;
                format!("passed to {name}")
            }
            Ok(_) => format!("{name} gave no query"),
            // The answer in hand is better than none.
            Err(error @ (AskError::Engine(_) | AskError::TooLong { .. })) => format!("{name} was not used: {error}"),
            Err(error) => return Err(error),
        };
        timeline.reports.iter().for_each(|stage| conclusion.usage += stage.usage);
        conclusion.detail =
            conclusion.detail.take().into_iter().chain([outcome]).reduce(|all, next| format!("{all}, {next}"));
        Ok(())
    }
}
