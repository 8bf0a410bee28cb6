//! Every question and statement of one database, with no result rows.

mod activity;
mod logged;
mod record;

use std::sync::Arc;
use std::time::{Duration, Instant};

use rowcall_db::{Limits, RowSink};
use rowcall_schema::ScopedDatabase;
use rowcall_state::{Entry, Ledger, Measure, now_us};
use tokio::sync::Semaphore;

use crate::{Answer, AskError, Origin, Question, SqlAnswer, SqlError, Stage, Status, spelt};
pub use activity::{Activity, Day, Percentiles};
pub use logged::Logged;
pub(crate) use record::Record;

const QUESTION: &str = "question";
const STATEMENT: &str = "statement";
/// Beside the statuses. The first stays if the caller leaves or the process dies.
const UNFINISHED: &str = "unfinished";
const FAILED: &str = "failed";
/// Users' own, running on one database or waiting for it.
const MAX_STATEMENTS: usize = 64;

/// Is told of each question and statement as it ends.
pub type Observer = Arc<dyn Fn(&Logged) + Send + Sync>;

#[derive(Clone)]
pub struct History {
    pub(crate) ledger: Ledger,
    /// What users call the database.
    pub name: String,
    /// The name of the API key that new entries are logged under.
    pub caller: Option<String>,
    observer: Observer,
    statements: Arc<Semaphore>,
}

impl History {
    pub fn new(ledger: Ledger, name: String, observer: Observer) -> Self {
        Self { ledger, name, caller: None, observer, statements: Arc::new(Semaphore::new(MAX_STATEMENTS)) }
    }

    /// A file goes by its path, since many have one name. A server's database goes by its name, wherever it is reached.
    pub fn key_of(database: &ScopedDatabase) -> String {
        let by_name = || format!("{}:{}", database.dialect().name, database.connector.name());
        database.connector.file().map_or_else(by_name, |path| path.to_string_lossy().into_owned())
    }

    /// What its memory and history are kept under.
    pub fn key(&self) -> &str {
        self.ledger.key()
    }

    pub async fn run_sql(&self, database: &ScopedDatabase, sql: &str, limits: Limits) -> Result<SqlAnswer, AskError> {
        self.log_statement(sql, crate::run_sql(database, sql, limits)).await
    }

    /// Guards and plans it without running it. Only a failure is logged.
    pub(crate) async fn check_sql(&self, database: &ScopedDatabase, sql: &str, limits: Limits) -> Result<(), AskError> {
        match crate::statement::check_sql(database, sql, limits).await {
            Ok(()) => Ok(()),
            Err(error) => self.log_statement(sql, async { Err(error) }).await,
        }
    }

    /// Every row, with no cap.
    pub async fn stream_sql(
        &self,
        database: &ScopedDatabase,
        sql: &str,
        timeout: Duration,
        sink: &mut dyn RowSink,
    ) -> Result<(), AskError> {
        self.log_statement(sql, crate::statement::stream_sql(database, sql, timeout, sink)).await
    }

    /// The newest first.
    pub async fn before(&self, at_us: Option<i64>, limit: u32) -> Result<Vec<Logged>, AskError> {
        Ok(self.ledger.before(at_us.unwrap_or(i64::MAX), limit).await?.iter().map(Logged::of).collect())
    }

    /// The name of the API key that asked this question.
    pub async fn asker(&self, id: &str) -> Result<Option<String>, AskError> {
        Ok(self.question(id).await?.record.key)
    }

    /// Gives how many entries there were.
    pub async fn clear(&self, older_than_days: u32) -> Result<u64, AskError> {
        Ok(self.ledger.remove_entries_before(days_ago(older_than_days)).await?)
    }

    /// Logs a question before any work is done on it.
    pub(crate) async fn begin(&self, question: &Question) -> Result<Entry<Record>, AskError> {
        let Question { text, hint, effort, tables, sql_only, review, conversation, today, memory } = question.clone();
        let answer = Answer { question: text, conversation: conversation.unwrap_or_default(), ..Answer::default() };
        self.open(
            QUESTION,
            Record {
                answer,
                key: None,
                hint,
                effort,
                tables,
                sql_only,
                review,
                earlier: memory.earlier,
                today: today.map(|date| date.to_string()),
                resolved_today: None,
                replaced: Vec::new(),
            },
        )
        .await
    }

    /// Stores the answer without its rows, and gives it back with them.
    pub(crate) async fn settle(&self, entry: &mut Entry<Record>, answer: Answer) -> Result<Answer, AskError> {
        entry.measure.outcome = spelt(answer.status);
        self.keep(entry, answer).await
    }

    pub(crate) async fn fail(&self, entry: &mut Entry<Record>, error: AskError, since: Instant) -> AskError {
        let is_refused = matches!(&error, AskError::Sql(SqlError::Refused(refusal)) if !refusal.is_mistake());
        let status = if is_refused { Status::Refused } else { Status::NoAnswer };
        entry.measure.outcome = if is_refused { spelt(status) } else { FAILED.into() };
        let (reason, latency_ms) = (Some(error.to_string()), since.elapsed().as_millis() as u64);
        let answer = Answer { status, reason, latency_ms, ..entry.record.answer.clone() };
        let _ = self.keep(entry, answer).await;
        self.report(entry);
        error
    }

    pub(crate) fn report(&self, entry: &Entry<Record>) {
        (self.observer)(&Logged::of(entry));
    }

    pub(crate) async fn question(&self, id: &str) -> Result<Entry<Record>, AskError> {
        let found = self.ledger.entry(id).await?.filter(|entry| entry.measure.kind == QUESTION);
        found.ok_or_else(|| AskError::NotFound(format!("{} has no question with the id {id}", self.name)))
    }

    pub(crate) async fn last_turn(&self, conversation: &str) -> Result<Option<Entry<Record>>, AskError> {
        Ok(self.ledger.last_turn(&self.own(conversation)).await?)
    }

    /// Two keys may well pick one name for their conversations.
    fn own(&self, conversation: &str) -> String {
        self.caller.as_ref().map_or_else(|| conversation.into(), |key| format!("{key}:{conversation}"))
    }

    async fn open(&self, kind: &str, mut record: Record) -> Result<Entry<Record>, AskError> {
        record.key.clone_from(&self.caller);
        let (id, answer) = (uuid::Uuid::new_v4().to_string(), &mut record.answer);
        (answer.id, answer.database, answer.reason) = (id.clone(), self.name.clone(), Some("it did not finish".into()));
        if answer.conversation.is_empty() {
            answer.conversation.clone_from(&id);
        }
        let measure = Measure { kind: kind.into(), at_us: now_us(), outcome: UNFINISHED.into(), ..Measure::default() };
        let conversation = (kind == QUESTION).then(|| self.own(&answer.conversation));
        let mut entry = Entry { id, conversation, measure, record, ..Entry::default() };
        self.ledger.save(&mut entry).await?;
        Ok(entry)
    }

    async fn keep(&self, entry: &mut Entry<Record>, mut answer: Answer) -> Result<Answer, AskError> {
        let (usage, old) = (answer.usage(), std::mem::take(&mut entry.record.answer));
        entry.record.replaced.extend(old.sql.filter(|old| answer.sql.as_ref() != Some(old)));
        (answer.id, answer.database, answer.conversation) = (old.id, old.database, old.conversation);
        entry.measure = Measure {
            verdict: answer.verdict.map(spelt),
            was_corrected: answer.stages.iter().any(|stage| stage.stage == Stage::Correction && !stage.skipped),
            latency_ms: answer.latency_ms as i64,
            tokens: (usage.prompt_tokens + usage.generated_tokens) as i64,
            cost_usd: usage.cost_usd,
            ..std::mem::take(&mut entry.measure)
        };
        let (execution_result, summary) = (answer.execution_result.take(), answer.summary.take());
        entry.record.answer = answer;
        match self.ledger.save(entry).await? {
            true => Ok(Answer { execution_result, summary, ..entry.record.answer.clone() }),
            false => Err(AskError::Conflict("someone else has just changed this answer; read it again".into())),
        }
    }

    async fn log_statement<T>(
        &self,
        sql: &str,
        work: impl Future<Output = Result<T, SqlError>>,
    ) -> Result<T, AskError> {
        let _place =
            self.statements.try_acquire().map_err(|_| AskError::Busy("statements are waiting for the database"))?;
        // No more than the guard would take.
        let sql = Some(sql[..sql.floor_char_boundary(rowcall_sql::syntax::MAX_SQL_BYTES)].to_owned());
        let answer = Answer { sql, source: Origin::User, ..Answer::default() };
        let (mut entry, since) = (self.open(STATEMENT, Record { answer, ..Record::default() }).await?, Instant::now());
        match work.await {
            Ok(done) => {
                let latency_ms = since.elapsed().as_millis() as u64;
                let answer =
                    Answer { status: Status::Answered, reason: None, latency_ms, ..entry.record.answer.clone() };
                self.settle(&mut entry, answer).await?;
                self.report(&entry);
                Ok(done)
            }
            Err(error) => Err(self.fail(&mut entry, error.into(), since).await),
        }
    }
}

fn days_ago(days: u32) -> i64 {
    now_us().saturating_sub(i64::from(days).saturating_mul(86_400_000_000))
}
