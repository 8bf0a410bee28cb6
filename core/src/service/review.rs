//! What a person may do with an answer afterwards. Its state is in the store, so any process can take the next step.

use rowcall_state::Entry;

use super::QueryService;
use crate::history::Record;
use crate::{Answer, AskError, Origin, Status, Verdict, spelt, standing_filters};

pub enum Clarification {
    /// By its place in `choices`, from 0.
    Choice(usize),
    /// What was meant, in the user's own words.
    Text(String),
}

fn expect(answer: &Answer, status: Status) -> Result<(), AskError> {
    match answer.status == status {
        true => Ok(()),
        false => Err(AskError::Conflict(format!(
            "this takes an answer that is {}, and it is {}",
            spelt(status),
            spelt(answer.status)
        ))),
    }
}

/// The same answer with a query that a person chose or wrote.
fn with_query(answer: &Answer, sql: &str) -> Answer {
    let Answer { question, follows, matches, candidates, stages, model, latency_ms, .. } = answer.clone();
    let (sql, source, status) = (Some(sql.trim().to_owned()), Origin::User, Status::Answered);
    Answer {
        question,
        follows,
        matches,
        candidates,
        stages,
        model,
        latency_ms,
        sql,
        source,
        status,
        confidence: 1.0,
        ..Answer::default()
    }
}

impl QueryService {
    /// With no rows, since those are never kept.
    pub async fn stored(&self, id: &str) -> Result<Answer, AskError> {
        Ok(self.history.question(id).await?.record.answer)
    }

    /// The answers that wait for an approval or a verdict, the newest first.
    pub async fn queue(&self, limit: u32) -> Result<Vec<Answer>, AskError> {
        Ok(self.ledger().queue::<Record>(limit).await?.into_iter().map(|entry| entry.record.answer).collect())
    }

    /// Runs the query, provided that it is still the very text that the person read.
    pub async fn approve(&self, id: &str, sql: &str) -> Result<Answer, AskError> {
        let mut entry = self.history.question(id).await?;
        let waiting = entry.record.answer.clone();
        expect(&waiting, Status::AwaitingApproval)?;
        if waiting.sql.as_deref() != Some(sql) {
            return Err(AskError::Conflict("that is not the SQL which is waiting; read the answer again".into()));
        }
        let schema = self.get_schema(&|_, _| {}).await?;
        let execution_result = Some(self.history.run_sql(&schema, sql, self.options.limits).await?.execution_result);
        let status = if waiting.reason.is_some() { Status::NeedsReview } else { Status::Answered };
        self.history.settle(&mut entry, Answer { status, execution_result, ..waiting }.described(&schema)).await
    }

    /// The person's query takes the answer's place, checked and not yet run.
    pub async fn edit(&self, id: &str, sql: &str) -> Result<Answer, AskError> {
        let (mut entry, schema) = (self.history.question(id).await?, self.get_schema(&|_, _| {}).await?);
        self.history.check_sql(&schema, sql, self.options.limits).await?;
        let edited = Answer { status: Status::AwaitingApproval, ..with_query(&entry.record.answer, sql) };
        entry.repeat_key = None;
        self.history.settle(&mut entry, edited.described(&schema)).await
    }

    /// Tries for a query that it has not offered yet. If there is none, the answer stays as it is.
    pub async fn regenerate(&self, id: &str) -> Result<Answer, AskError> {
        let mut entry = self.history.question(id).await?;
        let mut question = entry.record.question();
        question.memory.rejected = entry.record.replaced.iter().chain(&entry.record.answer.sql).cloned().collect();
        question.memory.attempt = entry.revision as u64;
        let answer = self.answer(&*self.snapshot().await?, &mut entry, question, &|_| {}).await?;
        if answer.sql.is_none() && entry.record.answer.sql.is_some() {
            return Err(AskError::Conflict("no other query was found; edit this one, or ask again with a hint".into()));
        }
        self.conclude(&mut entry, answer).await
    }

    pub async fn clarify(&self, id: &str, clarification: Clarification) -> Result<Answer, AskError> {
        let (mut entry, snapshot) = (self.history.question(id).await?, self.snapshot().await?);
        let unclear = entry.record.answer.clone();
        expect(&unclear, Status::NeedsClarification)?;
        let (hint, sql) = match clarification {
            Clarification::Text(text) => (text, None),
            Clarification::Choice(place) => {
                let missing = || AskError::BadQuestion(format!("there are {} choices", unclear.choices.len()));
                unclear
                    .choices
                    .get(place)
                    .map(|choice| (choice.label.clone(), choice.sql.clone()))
                    .ok_or_else(missing)?
            }
        };
        let Some(sql) = sql else {
            entry.record.hint = Some(hint);
            let question = entry.record.question();
            question.validate()?;
            let answer = self.answer(&snapshot, &mut entry, question, &|_| {}).await?;
            return self.conclude(&mut entry, answer).await;
        };
        // The choice settles one word. The rest of the query is as sure as it was.
        let (sql, filters) = standing_filters::apply(&snapshot.schema, &snapshot.filters, &sql);
        let (reason, is_held) = (unclear.further_doubt.clone(), entry.record.review);
        let status = match &reason {
            _ if is_held => Status::AwaitingApproval,
            Some(_) => Status::NeedsReview,
            None => Status::Answered,
        };
        let chosen =
            Answer { status, reason, sql: Some(sql), filters, choices: Vec::new(), further_doubt: None, ..unclear };
        let answer = self.present(&snapshot.schema, chosen, is_held || entry.record.sql_only).await?;
        self.history.settle(&mut entry, answer).await
    }

    /// A right answer becomes an example, and a wrong one is never given again.
    pub async fn judge(&self, id: &str, is_right: bool) -> Result<Answer, AskError> {
        let mut entry = self.history.question(id).await?;
        let answer = entry.record.answer.clone();
        let missing = || AskError::Conflict("this answer has no query to judge; give the right one".into());
        let sql = answer.sql.as_deref().ok_or_else(missing)?;
        if is_right && answer.status == Status::AwaitingApproval {
            return Err(AskError::Conflict("this query has not run; approve it first".into()));
        }
        if is_right {
            self.history.run_sql(&*self.get_schema(&|_, _| {}).await?, sql, self.options.limits).await?;
        }
        self.learn(&mut entry, is_right.then_some(sql), (!is_right).then_some(sql)).await?;
        let verdict = Some(if is_right { Verdict::Right } else { Verdict::Wrong });
        self.history.settle(&mut entry, Answer { verdict, ..answer }).await
    }

    /// The person's query is run, becomes the answer, and becomes an example.
    pub async fn correct(&self, id: &str, sql: &str) -> Result<Answer, AskError> {
        let (mut entry, schema) = (self.history.question(id).await?, self.get_schema(&|_, _| {}).await?);
        let execution_result = Some(self.history.run_sql(&schema, sql, self.options.limits).await?.execution_result);
        let old = entry.record.answer.clone();
        let wrong = old.sql.as_deref().filter(|old| *old != sql.trim());
        self.learn(&mut entry, Some(sql), wrong).await?;
        let corrected = Answer { verdict: Some(Verdict::Corrected), execution_result, ..with_query(&old, sql) };
        self.history.settle(&mut entry, corrected.described(&schema)).await
    }

    /// `right` has just been run.
    async fn learn(&self, entry: &mut Entry<Record>, right: Option<&str>, wrong: Option<&str>) -> Result<(), AskError> {
        entry.repeat_key = None;
        if !self.options.has_memory {
            return Ok(());
        }
        let (memory, question) = (self.memory().await?, entry.record.question());
        let (text, hint) = (question.in_full(), question.hint.as_deref());
        if let Some(sql) = right {
            let today = entry.record.resolved_today.as_ref().and_then(|date| date.parse().ok());
            memory.add_tried(&text, hint, sql, today).await?;
        }
        match wrong {
            Some(sql) => memory.reject(&text, hint, sql).await,
            None => Ok(()),
        }
    }
}
