//! A question's way: the conversation, then memory, and only then the model.

use std::time::Instant;

use rowcall_db::Failure;
use rowcall_planner::analysis::depends_on_today;
use rowcall_planner::entities::enrich_question;
use rowcall_planner::follow_up::Turn;
use rowcall_schema::SchemaContext;
use rowcall_state::Entry;
use xxhash_rust::xxh3::xxh3_128;

use super::QueryService;
use crate::events::Timeline;
use crate::history::Record;
use crate::memory::{Snapshot, wording};
use crate::reference_date::ReferenceDate;
use crate::statement::check_sql;
use crate::{Answer, AskError, Listener, Origin, Question, SqlError, Status, run_sql};

/// Of a long conversation, only the end is kept in a follow-up's wording.
const MAX_EARLIER_BYTES: usize = 600;

impl QueryService {
    /// Dropping the future stops the model and the database.
    pub async fn ask(&self, mut question: Question, listener: Listener<'_>) -> Result<Answer, AskError> {
        question.validate()?;
        let (since, snapshot) = (Instant::now(), self.snapshot().await);
        if let (Ok(snapshot), Some(conversation)) = (&snapshot, &question.conversation)
            && let Some(last) = self.history.last_turn(conversation).await?
        {
            question.memory.earlier = turn_before(&snapshot.schema, &last.record, &question);
            question.today = question.today.or(last.record.question().today);
        }
        question.today = question.today.or(self.options.today);
        let mut entry = self.history.begin(&question).await?;
        let answering = async { self.answer(&*snapshot?, &mut entry, question, listener).await };
        match answering.await {
            Ok(answer) => self.conclude(&mut entry, answer).await,
            Err(error) => Err(self.history.fail(&mut entry, error, since).await),
        }
    }

    pub(super) async fn conclude(&self, entry: &mut Entry<Record>, answer: Answer) -> Result<Answer, AskError> {
        let answer = self.history.settle(entry, answer).await?;
        self.history.report(entry);
        Ok(answer)
    }

    pub(super) async fn answer(
        &self,
        snapshot: &Snapshot,
        entry: &mut Entry<Record>,
        mut question: Question,
        listener: Listener<'_>,
    ) -> Result<Answer, AskError> {
        let (since, has_memory) = (Instant::now(), self.options.has_memory);
        question.sql_only |= question.review;
        let today = ReferenceDate::resolve(question.today, &*snapshot.schema.connector).await?;
        (question.today, entry.record.resolved_today) = (Some(today.date), Some(today.date.to_string()));
        if has_memory {
            let key = wording::key(&question.in_full(), question.hint.as_deref());
            question.memory.rejected.extend(self.ledger().rejections(&key).await?);
        }
        let recalled = if has_memory { self.recall(snapshot, &question, today).await? } else { None };
        let mut answer = match recalled {
            Some(answer) => {
                Answer { stages: Timeline::skipped(listener), latency_ms: since.elapsed().as_millis() as u64, ..answer }
            }
            None => self.generate(snapshot, &mut question, today, listener).await?,
        };
        let may_repeat =
            has_memory && answer.status == Status::Answered && answer.source == Origin::Model && !question.sql_only;
        entry.repeat_key = may_repeat.then(|| self.repeat_key(snapshot, &question, today));
        if question.review && matches!(answer.status, Status::Answered | Status::NeedsReview) {
            answer.status = Status::AwaitingApproval;
        }
        Ok(Answer { question: question.text, follows: question.memory.earlier.map(|turn| turn.question), ..answer })
    }

    /// Runs a query that is already settled, or with `sql_only` checks it, and says what it does and gives.
    pub(super) async fn present(
        &self,
        schema: &SchemaContext,
        mut answer: Answer,
        sql_only: bool,
    ) -> Result<Answer, SqlError> {
        let (sql, limits) = (answer.sql.as_deref().unwrap_or_default(), self.options.limits);
        if sql_only {
            check_sql(schema, sql, limits).await?;
        } else {
            answer.execution_result = Some(run_sql(schema, sql, limits).await?.execution_result);
        }
        Ok(answer.described(schema))
    }

    async fn generate(
        &self,
        snapshot: &Snapshot,
        question: &mut Question,
        today: ReferenceDate,
        listener: Listener<'_>,
    ) -> Result<Answer, AskError> {
        let _place =
            self.options.queue.try_acquire().map_err(|_| AskError::Busy("questions are waiting for the model"))?;
        let pipeline = self.pipeline(&snapshot.schema).await?;
        let since = Instant::now();
        snapshot.inform(self.ledger(), &*self.models, question, today).await?;
        question.memory.filters.clone_from(&snapshot.filters);
        if self.options.glossary_by_meaning {
            question.memory.terms = snapshot.terms_by_meaning(&*self.models, question).await?;
        }
        let answer = pipeline.ask(question, listener).await?;
        Ok(Answer { latency_ms: since.elapsed().as_millis() as u64, ..answer })
    }

    /// An answer that needs no model. The rows are always read afresh.
    async fn recall(
        &self,
        snapshot: &Snapshot,
        question: &Question,
        today: ReferenceDate,
    ) -> Result<Option<Answer>, AskError> {
        let known = match snapshot.confirmed(self.ledger(), question, today).await? {
            Some((source, example, sql)) => {
                Some(Answer { source, sql: Some(sql), examples: vec![example], confidence: 1.0, ..Answer::default() })
            }
            None => self.ledger().repeated::<Record>(&self.repeat_key(snapshot, question, today)).await?.map(|first| {
                Answer { source: Origin::Repeat, candidates: Vec::new(), verdict: None, ..first.record.answer }
            }),
        };
        let is_allowed = |known: &Answer| known.sql.as_ref().is_some_and(|sql| !question.memory.rejected.contains(sql));
        let Some(known) = known.filter(is_allowed).map(|known| Answer { status: Status::Answered, ..known }) else {
            return Ok(None);
        };
        match self.present(&snapshot.schema, known.clone(), question.sql_only).await {
            Ok(answer) => Ok(Some(answer)),
            Err(SqlError::Database(error)) => Err(error.into()),
            // The model could only find a query that is quicker and wrong.
            Err(SqlError::Failed(slow @ (Failure::Timeout(_) | Failure::Locked | Failure::TooLarge))) => {
                Ok(Some(Answer { status: Status::NoAnswer, reason: Some(slow.to_string()), ..known }))
            }
            Err(_) => Ok(None),
        }
    }

    /// Of all that the model's answer depends on.
    fn repeat_key(&self, snapshot: &Snapshot, question: &Question, today: ReferenceDate) -> String {
        let Question { text, hint, effort, tables, memory, .. } = question;
        let is_dated = today.is_explicit
            || depends_on_today(&enrich_question(&snapshot.schema, question.as_input()).0)
            || depends_on_today(&question.in_full());
        let date = is_dated.then(|| today.date.to_string());
        let parts = (
            (wording::key(text, hint.as_deref()), effort, tables, &memory.earlier),
            (snapshot.schema.fingerprint(), snapshot.version, self.models.identity(), date),
        );
        format!("{:032x}", xxh3_128(&serde_json::to_vec(&parts).unwrap_or_default()))
    }
}

/// The last turn, if the question builds on it.
fn turn_before(schema: &SchemaContext, last: &Record, question: &Question) -> Option<Turn> {
    // Asking the same again is a repeat, and no follow-up.
    if wording::tokens(&last.answer.question) == wording::tokens(&question.text) {
        return last.earlier.clone();
    }
    let asked = last.question().in_full();
    let kept = &asked[asked.ceil_char_boundary(asked.len().saturating_sub(MAX_EARLIER_BYTES))..];
    Turn::before(
        schema,
        &question.text,
        (kept, last.answer.sql.as_ref()?),
        last.answer.reason.is_some() && last.answer.verdict.is_none(),
    )
}
