use rowcall_state::Entry;
use serde::Serialize;
use utoipa::ToSchema;

use super::{QUESTION, Record};
use crate::{Origin, StageReport, Verdict};

/// One line of the history.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Logged {
    pub id: String,
    /// `question` or `statement`.
    pub kind: String,
    /// In RFC 3339.
    pub at: String,
    /// The same in microseconds since 1970, for paging.
    pub at_us: i64,
    pub database: String,
    /// The name of the API key that asked.
    pub key: Option<String>,
    pub conversation: Option<String>,
    pub question: Option<String>,
    pub hint: Option<String>,
    pub sql: Option<String>,
    /// The answer's status, or `failed`, or `unfinished`.
    pub outcome: String,
    pub reason: Option<String>,
    pub verdict: Option<Verdict>,
    pub source: Origin,
    pub confidence: f64,
    pub model: String,
    pub latency_ms: i64,
    pub prompt_tokens: usize,
    pub generated_tokens: usize,
    pub cost_usd: f64,
    pub repairs: Vec<String>,
    /// The other queries that were tried for it.
    pub other_sql: Vec<String>,
    pub stages: Vec<StageReport>,
}

impl Logged {
    pub(super) fn of(entry: &Entry<Record>) -> Self {
        let (Entry { measure, record, .. }, answer) = (entry, &entry.record.answer);
        let (usage, mut other_sql) = (answer.usage(), record.replaced.clone());
        for sql in answer.candidates.iter().filter_map(|one| one.sql.as_ref()) {
            other_sql.extend((answer.sql.as_ref() != Some(sql) && !other_sql.contains(sql)).then(|| sql.clone()));
        }
        Self {
            id: entry.id.clone(),
            kind: measure.kind.clone(),
            at: jiff::Timestamp::from_microsecond(measure.at_us).unwrap_or_default().to_string(),
            at_us: measure.at_us,
            database: answer.database.clone(),
            key: record.key.clone(),
            conversation: entry.conversation.as_ref().map(|_| entry.record.answer.conversation.clone()),
            question: (measure.kind == QUESTION).then(|| answer.question.clone()),
            hint: record.hint.clone(),
            sql: answer.sql.clone(),
            outcome: measure.outcome.clone(),
            reason: answer.reason.clone(),
            verdict: answer.verdict,
            source: answer.source,
            confidence: answer.confidence,
            model: answer.model.clone(),
            latency_ms: measure.latency_ms,
            prompt_tokens: usage.prompt_tokens,
            generated_tokens: usage.generated_tokens,
            cost_usd: usage.cost_usd,
            repairs: answer.repairs.iter().map(|repair| repair.description.clone()).collect(),
            other_sql,
            stages: answer.stages.clone(),
        }
    }
}
