//! One database with its memory and its history. Every interface is a thin caller of this.

mod asking;
mod review;

use std::sync::Arc;

use jiff::civil::Date;
use rowcall_db::Limits;
use rowcall_schema::{Progress, SchemaContext, Watched};
use rowcall_state::Ledger;
use tokio::sync::{Mutex, Semaphore};

use crate::memory::{Memory, Snapshot, SnapshotCache};
use crate::{AskError, History, Models, Pipeline, suggest};
pub use review::Clarification;

#[derive(Debug, Clone)]
pub struct ServiceOptions {
    pub limits: Limits,
    /// Without it, memory is neither read nor written.
    pub has_memory: bool,
    pub glossary_by_meaning: bool,
    /// The default for `Question::today`.
    pub today: Option<Date>,
    /// A place for each question that may be on the model or waiting for it. Services that share a model share this.
    pub queue: Arc<Semaphore>,
}

impl ServiceOptions {
    /// With memory, for one question at a time.
    pub fn new(limits: Limits) -> Self {
        Self { limits, has_memory: true, glossary_by_meaning: false, today: None, queue: Arc::new(Semaphore::new(1)) }
    }
}

/// A clone is the same service.
#[derive(Clone)]
pub struct QueryService {
    pub history: History,
    pub options: ServiceOptions,
    models: Arc<dyn Models>,
    snapshots: Arc<SnapshotCache>,
    pipeline: Arc<Mutex<Option<Arc<Pipeline>>>>,
}

impl QueryService {
    pub fn new(database: Watched, history: History, models: Arc<dyn Models>, options: ServiceOptions) -> Self {
        Self { history, options, models, snapshots: Arc::new(SnapshotCache::new(database)), pipeline: Arc::default() }
    }

    /// As it is now, with the joins that confirmed queries have taught.
    pub async fn get_schema(&self, progress: Progress<'_>) -> Result<Arc<SchemaContext>, AskError> {
        Ok(Arc::clone(&self.load_snapshot(progress).await?.schema))
    }

    /// Loads the model and computes the schema's part of the prompt, so that the first question need not.
    pub async fn warm_up(&self) -> Result<Arc<Pipeline>, AskError> {
        let pipeline = self.pipeline(&self.snapshot().await?.schema).await?;
        pipeline.warm_up().await.map(|()| pipeline)
    }

    pub async fn memory(&self) -> Result<Memory<'_>, AskError> {
        match self.options.has_memory {
            true => Ok(Memory {
                history: &self.history,
                models: &*self.models,
                snapshots: &self.snapshots,
                limits: self.options.limits,
                today: self.options.today,
                schema: self.get_schema(&|_, _| {}).await?,
            }),
            false => Err(AskError::Conflict("memory is turned off".into())),
        }
    }

    /// Questions to try: confirmed ones, and others made from the schema.
    pub async fn suggestions(&self, count: usize) -> Result<Vec<String>, AskError> {
        let schema = self.get_schema(&|_, _| {}).await?;
        let confirmed = self.ledger().examples(if self.options.has_memory { count as u32 / 2 } else { 0 }).await?;
        let usable = confirmed.into_iter().filter(|one| one.hint.is_none() && schema.guard().check(&one.sql).is_ok());
        let mut questions: Vec<_> = usable.map(|one| one.question).collect();
        for made in suggest::suggestions(&schema, count) {
            questions.extend((questions.len() < count && !questions.contains(&made)).then_some(made));
        }
        Ok(questions)
    }

    fn ledger(&self) -> &Ledger {
        &self.history.ledger
    }

    async fn snapshot(&self) -> Result<Arc<Snapshot>, AskError> {
        self.load_snapshot(&|_, _| {}).await
    }

    async fn load_snapshot(&self, progress: Progress<'_>) -> Result<Arc<Snapshot>, AskError> {
        self.snapshots.get_current(self.ledger(), self.options.has_memory, progress).await
    }

    async fn pipeline(&self, schema: &Arc<SchemaContext>) -> Result<Arc<Pipeline>, AskError> {
        let mut slot = self.pipeline.lock().await;
        let pipeline = match slot.as_ref() {
            Some(same) if Arc::ptr_eq(&same.schema, schema) => return Ok(Arc::clone(same)),
            Some(old) => old.with_schema(Arc::clone(schema)),
            None => self.models.pipeline(Arc::clone(schema)).await?,
        };
        Ok(Arc::clone(slot.insert(Arc::new(pipeline))))
    }
}
