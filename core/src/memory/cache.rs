use std::sync::Arc;

use rowcall_schema::{Progress, Watched};
use rowcall_state::Ledger;
use tokio::sync::Mutex;

use super::Snapshot;
use crate::AskError;

/// Keeps the latest snapshot until the schema or the memory version changes.
pub(crate) struct SnapshotCache {
    database: Watched,
    latest: Mutex<Option<Arc<Snapshot>>>,
}

impl SnapshotCache {
    pub fn new(database: Watched) -> Self {
        Self { database, latest: Mutex::default() }
    }

    pub async fn get_current(
        &self,
        ledger: &Ledger,
        has_memory: bool,
        progress: Progress<'_>,
    ) -> Result<Arc<Snapshot>, AskError> {
        let (schema, mut slot) = (self.database.current(progress).await?, self.latest.lock().await);
        let version = if has_memory { ledger.memory_version().await? } else { 0 };
        if let Some(same) = slot.as_ref().filter(|last| last.version == version && Arc::ptr_eq(&last.untaught, &schema))
        {
            return Ok(Arc::clone(same));
        }
        let snapshot = Snapshot::take(ledger, version, schema, slot.as_deref()).await?;
        Ok(Arc::clone(slot.insert(Arc::new(snapshot))))
    }
}
