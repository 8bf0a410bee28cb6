//! What people have confirmed about one database, and the ways to change that.

mod cache;
mod file;
mod filters;
mod index;
mod lessons;
mod recall;
mod template;
pub(crate) mod wording;

use std::sync::Arc;

use jiff::civil::Date;
use rowcall_db::Limits;
use rowcall_inference::{Embedder, EngineError};
use rowcall_kernels::nearness;
use rowcall_planner::entities::enrich_question;
use rowcall_schema::SchemaContext;
use rowcall_state::{Decision, Example, Lesson, MemoryChange};
use serde::Serialize;
use utoipa::ToSchema;

use crate::reference_date::ReferenceDate;
use crate::{AskError, History, Models, Question};
pub(crate) use cache::SnapshotCache;
pub use filters::{FilterState, StandingFilter};
pub use index::ExampleIndex;
pub(crate) use recall::Snapshot;

pub struct Memory<'a> {
    pub(crate) history: &'a History,
    pub(crate) models: &'a dyn Models,
    pub(crate) snapshots: &'a SnapshotCache,
    pub(crate) limits: Limits,
    /// The configured reference date.
    pub(crate) today: Option<Date>,
    pub(crate) schema: Arc<SchemaContext>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Found {
    #[serde(flatten)]
    pub example: Example,
    /// From 0 to 1.
    #[serde(rename = "likeness")]
    pub similarity: f32,
}

impl Memory<'_> {
    /// It takes the place of any example for the same question. Also says whether it is new.
    pub async fn add(&self, question: &str, hint: Option<&str>, sql: &str) -> Result<(Example, bool), AskError> {
        self.try_out(sql).await?;
        self.add_tried(question, hint, sql, None).await
    }

    /// For a query that has just been run. `today` is the date that it was written for, if that is known.
    pub(crate) async fn add_tried(
        &self,
        question: &str,
        hint: Option<&str>,
        sql: &str,
        today: Option<Date>,
    ) -> Result<(Example, bool), AskError> {
        let today = ReferenceDate::resolve(today.or(self.today), &*self.schema.connector).await?;
        let (mut example, lessons) = self.prepare(question, hint, sql, today.date.to_string())?;
        let known = self.history.ledger.example_for(&example.question_key).await?;
        if let Some(same) = known.filter(|known| known.sql == example.sql) {
            return Ok((same, false));
        }
        self.embed(vec![&mut example]).await;
        let mut change = self.change().await?;
        change.add(&example, &lessons).await?;
        change.commit().await?;
        Ok((example, true))
    }

    /// The newest first.
    pub async fn examples(&self, limit: u32) -> Result<Vec<Example>, AskError> {
        Ok(self.history.ledger.examples(limit).await?)
    }

    pub async fn search(&self, text: &str, count: usize) -> Result<Vec<Found>, AskError> {
        let snapshot = self.snapshots.get_current(&self.history.ledger, true, &|_, _| {}).await?;
        let (index, vector) = snapshot.index_for(&self.history.ledger, self.models, text).await?;
        let found = index.search(text, vector.as_deref(), count).into_iter();
        Ok(found.map(|(example, similarity)| Found { example: example.clone(), similarity }).collect())
    }

    pub async fn remove(&self, id: &str) -> Result<(), AskError> {
        let mut change = self.change().await?;
        match change.remove(id).await? {
            true => Ok(change.commit().await?),
            false => Err(AskError::NotFound(format!("there is no example {id}"))),
        }
    }

    /// Gives how many examples there were.
    pub async fn reset(&self) -> Result<u64, AskError> {
        let mut change = self.change().await?;
        let count = change.reset().await?;
        change.commit().await?;
        Ok(count)
    }

    pub async fn filters(&self) -> Result<Vec<StandingFilter>, AskError> {
        Ok(filters::list(&self.history.ledger.lessons().await?, &self.history.ledger.decisions().await?))
    }

    pub async fn decide(&self, filter: &str, is_approved: bool) -> Result<StandingFilter, AskError> {
        let found = self.filters().await?.into_iter().find(|one| one.id == filter);
        let found = found.ok_or_else(|| AskError::NotFound(format!("there is no filter {filter}")))?;
        let mut change = self.change().await?;
        change.decide(&Decision { rule: found.rule(), is_approved }).await?;
        change.commit().await?;
        Ok(StandingFilter { state: if is_approved { FilterState::Approved } else { FilterState::Declined }, ..found })
    }

    pub(crate) async fn reject(&self, question: &str, hint: Option<&str>, sql: &str) -> Result<(), AskError> {
        let mut change = self.change().await?;
        change.reject(&wording::key(question, hint), sql.trim()).await?;
        Ok(change.commit().await?)
    }

    async fn change(&self) -> Result<MemoryChange, AskError> {
        Ok(self.history.ledger.change_memory().await?)
    }

    fn prepare(
        &self,
        question: &str,
        hint: Option<&str>,
        sql: &str,
        confirmed_on: String,
    ) -> Result<(Example, Vec<Lesson>), AskError> {
        let hint = hint.map(str::trim).filter(|hint| !hint.is_empty());
        let asked = Question { text: question.trim().into(), hint: hint.map(String::from), ..Question::default() };
        asked.validate()?;
        let lessons = lessons::of(&self.schema, &enrich_question(&self.schema, asked.as_input()).0, sql);
        let example = Example {
            id: uuid::Uuid::new_v4().simple().to_string()[..12].into(),
            question_key: wording::key(question, hint),
            question: asked.text,
            hint: asked.hint,
            sql: sql.trim().into(),
            confirmed_on,
            vector: None,
        };
        Ok((example, lessons))
    }

    async fn try_out(&self, sql: &str) -> Result<(), AskError> {
        let limits = Limits { max_rows: 1, ..self.limits };
        self.history.run_sql(&self.schema, sql, limits).await.map(drop)
    }

    /// One that goes without gets its vector when memory is next searched.
    async fn embed(&self, examples: Vec<&mut Example>) {
        let Some(embedder) = self.models.embedder().await else { return };
        let vectors = vectors_of(&embedder, Vec::from_iter(examples.iter().map(|one| one.question.clone()))).await;
        examples.into_iter().zip(vectors.unwrap_or_default()).for_each(|(one, vector)| one.vector = Some(vector));
    }
}

/// Off the threads that serve requests, since an import may have thousands.
async fn vectors_of(embedder: &Arc<Embedder>, texts: impl Into<Vec<String>>) -> Result<Vec<Vec<u8>>, EngineError> {
    let (embedder, texts) = (Arc::clone(embedder), texts.into());
    let made = tokio::task::spawn_blocking(move || embedder.embed(&texts)).await;
    let made = made.map_err(|error| EngineError::Failed(error.to_string()))??;
    Ok(made.iter().map(|vector| nearness::quantise(vector)).collect())
}
