//! Keeps a long-running process's knowledge up with its database.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use crate::{Progress, Refresh, SchemaContext, SchemaError, ScopedDatabase, Source, scoped};

/// After a slow look, the next waits this many times its excess, which bounds the load on the database.
const REST_FACTOR: u32 = 20;
/// A look that is this quick is taken before every request.
const QUICK_LOOK: Duration = Duration::from_millis(25);

/// How often to see whether any table's rows are due to be sampled again.
const ROWS_CHECKED_EVERY: Duration = Duration::from_secs(60 * 60);

pub struct Watched(Mutex<State>);

struct State {
    schema: Arc<SchemaContext>,
    version: u64,
    next_look: Instant,
    learned_at: Instant,
}

impl Watched {
    /// Also gives what it first knows.
    pub async fn open(source: &Source, progress: Progress<'_>) -> Result<(Self, Arc<SchemaContext>), SchemaError> {
        let connector = rowcall_db::connect(&source.address).await?;
        // Taken first, so that a change while the catalogue is read is not missed.
        let version = scoped::version(&*connector, source).await?;
        let schema =
            SchemaContext::learn(ScopedDatabase::over(connector, source).await?, Refresh::IfStale, progress).await?;
        let schema = Arc::new(schema);
        Ok((
            Self(Mutex::new(State {
                schema: Arc::clone(&schema),
                version,
                next_look: Instant::now(),
                learned_at: Instant::now(),
            })),
            schema,
        ))
    }

    /// Learns of any change first. If that fails, so does this: the old scope may no longer hide what it should.
    pub async fn current(&self, progress: Progress<'_>) -> Result<Arc<SchemaContext>, SchemaError> {
        let (asked, mut state, started) = (Instant::now(), self.0.lock().await, Instant::now());
        // Requests that waited together share one look.
        let is_damaged = !state.schema.is_whole();
        if asked >= state.next_look || is_damaged {
            let old = Arc::clone(&state.schema);
            let version = scoped::version(&*old.connector, &old.source).await?;
            let next_look = started + started.elapsed().saturating_sub(QUICK_LOOK) * REST_FACTOR;
            if is_damaged || version != state.version || state.learned_at.elapsed() > ROWS_CHECKED_EVERY {
                let database = ScopedDatabase::over(Arc::clone(&old.connector), &old.source).await?;
                state.schema = Arc::new(SchemaContext::learn(database, Refresh::IfStale, progress).await?);
                state.learned_at = Instant::now();
            }
            (state.version, state.next_look) = (version, next_look);
        }
        Ok(Arc::clone(&state.schema))
    }
}
