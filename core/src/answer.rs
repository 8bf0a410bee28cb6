use std::borrow::Cow;

use rowcall_db::ResultSet;
use rowcall_inference::Usage;
use rowcall_planner::describe::Interpretation;
use rowcall_planner::plan::QueryPlan;
use rowcall_planner::repair::Repair;
use rowcall_schema::SchemaContext;
use rowcall_sql::ResolvedQuery;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::StageReport;
use crate::calibration::{AbsenceFeatures, Voter};
use crate::explanation::explain_query;
use crate::interpretation::interpret_query;
use crate::summary::summarize_result;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Answered,
    /// A result that rowcall does not trust.
    NeedsReview,
    NeedsClarification,
    /// A query that has not been run.
    AwaitingApproval,
    #[default]
    NoAnswer,
    Refused,
}

/// Where an answer's query came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    Model,
    /// An earlier answer to the same question.
    Repeat,
    /// The query that a person confirmed for this question.
    Confirmed,
    /// A confirmed query, with other values.
    Template,
    /// A person wrote it.
    User,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Right,
    Wrong,
    /// A person gave the right query.
    Corrected,
}

/// The same on every interface. It is stored as JSON, so a new field needs a default.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Answer {
    pub id: String,
    pub database: String,
    /// Send it with the next question to follow this one up.
    pub conversation: String,
    pub question: String,
    /// The earlier question that this one was taken to build on.
    pub follows: Option<String>,
    pub status: Status,
    /// Why the status is not `answered`.
    pub reason: Option<String>,
    pub sql: Option<String>,
    pub source: Origin,
    /// What the SQL does, in a sentence.
    pub explanation: Option<String>,
    /// What the query computes, in words. Null where no plan is exactly equivalent to it.
    pub interpretation: Option<Interpretation>,
    /// The plan that `sql` was lowered from or lifts to, where the pipeline has it.
    #[serde(skip)]
    pub plan: Option<QueryPlan>,
    /// What the rows say, in a sentence. It is not stored.
    pub summary: Option<String>,
    /// It is not stored.
    #[serde(deserialize_with = "never_stored")]
    pub execution_result: Option<ResultSet>,
    pub confidence: f64,
    /// Whether `confidence` has been fitted to be a probability.
    pub calibrated: bool,
    pub repairs: Vec<Repair>,
    /// The standing filters that were added to the query.
    pub filters: Vec<String>,
    /// With `needs_clarification`, the readings to choose from.
    pub choices: Vec<Choice>,
    /// With `needs_clarification`, why the query will need review whichever is chosen.
    pub further_doubt: Option<String>,
    pub verdict: Option<Verdict>,
    pub matches: Vec<Match>,
    /// The confirmed questions that were drawn on.
    pub examples: Vec<String>,
    pub candidates: Vec<CandidateReport>,
    pub stages: Vec<StageReport>,
    pub model: String,
    pub latency_ms: u64,
    /// What spoke for the data having no answer.
    #[serde(skip)]
    pub absence: Option<AbsenceFeatures>,
}

fn never_stored<'de, D: serde::Deserializer<'de>>(given: D) -> Result<Option<ResultSet>, D::Error> {
    serde::de::IgnoredAny::deserialize(given).map(|_| None)
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Choice {
    pub label: String,
    /// Where it is known already. Otherwise the label is given to the model as a hint.
    pub sql: Option<String>,
}

/// Words of the question, and the stored value that they were taken for.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Match {
    pub words: String,
    pub column: String,
    pub value: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct CandidateReport {
    pub sql: Option<String>,
    pub strategy: Cow<'static, str>,
    pub temperature: f32,
    /// The mean log-probability of its tokens.
    pub logprob: f32,
    pub repairs: Vec<Repair>,
    /// The share of the vote that its result got.
    pub score: f64,
    pub problem: Option<String>,
    /// If it had a vote: which result it was for, and what it was weighed by.
    #[serde(skip)]
    pub vote: Option<Voter>,
}

impl Answer {
    /// With what its query does and what its rows say.
    pub(crate) fn described(mut self, schema: &SchemaContext) -> Self {
        let query = self.sql.as_ref().and_then(|sql| ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql).ok());
        let (explanation, columns) = query.as_ref().map(|query| explain_query(schema, query)).unzip();
        // A stored answer has lost its plan, which lifting may not recover.
        let stored = self.interpretation.take().filter(|_| self.plan.is_none());
        let interpretation = stored.or_else(|| interpret_query(schema, query.as_ref()?, self.plan.as_ref()));
        let columns = interpretation.as_ref().map(|known| known.columns.clone()).or(columns).unwrap_or_default();
        let summary =
            self.execution_result.as_ref().map(|result| summarize_result(result, &columns, interpretation.as_ref()));
        Self { explanation, interpretation, summary, ..self }
    }

    pub fn usage(&self) -> Usage {
        let mut total = Usage::default();
        self.stages.iter().for_each(|stage| total += stage.usage);
        total
    }
}

/// How JSON spells a variant.
pub fn spelt(variant: impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}
