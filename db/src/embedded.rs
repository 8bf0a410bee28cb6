//! What SQLite and DuckDB share: a statement runs on a blocking thread, and its rows cross over in batches.

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use rowcall_sql::Value;
use tokio::sync::mpsc::Receiver;
use xxhash_rust::xxh3::Xxh3;

use crate::connector::StatementClock;
use crate::{Failure, ResultColumn, RowSink};

pub(crate) struct Batch {
    /// In the first batch only.
    pub columns: Option<Vec<ResultColumn>>,
    pub rows: Vec<Vec<Value>>,
}

/// Goes on once the sender has finished, and breaks off when the sink has had enough or the time is up.
pub(crate) async fn drain(
    mut batches: Receiver<Batch>,
    timeout: Duration,
    sink: &mut dyn RowSink,
) -> ControlFlow<Result<(), Failure>> {
    let mut clock = StatementClock::new(timeout);
    while let Some(batch) = clock.wait(batches.recv()).await {
        let Some(batch) = batch else { return ControlFlow::Continue(()) };
        batch.columns.into_iter().for_each(|columns| sink.begin(columns));
        batch.rows.into_iter().try_for_each(|row| sink.row(row)).map_break(Ok)?;
    }
    ControlFlow::Break(Err(Failure::Timeout(timeout)))
}

/// Changes when a file does, or the log beside it.
pub(crate) fn file_version(path: &Path, log_ending: &str) -> u64 {
    let mut log = path.as_os_str().to_owned();
    log.push(log_ending);
    let mut hasher = Xxh3::new();
    // Merely reading a database can leave an empty log beside it.
    for meta in [path, Path::new(&log)].iter().flat_map(std::fs::metadata).filter(|meta| meta.len() > 0) {
        (meta.len(), meta.modified().ok()).hash(&mut hasher);
    }
    hasher.finish()
}
