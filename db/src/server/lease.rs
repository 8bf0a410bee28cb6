//! A few connections, each lent for one transaction. sqlx's pool would wait out a statement that we mean to cancel.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rowcall_sql::Value;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{CONNECT_TIME, Driver, Session, within};

const MAX_CONNECTIONS: usize = 4;
const CANCEL_TIME: Duration = Duration::from_secs(3);

pub(super) struct Pool {
    pub driver: Box<dyn Driver>,
    idle: Mutex<Vec<Box<dyn Session>>>,
    permits: Arc<Semaphore>,
}

/// An open transaction. Dropping it cancels its statement in the server.
pub(super) struct Lease(Option<Held>);

struct Held {
    pool: Arc<Pool>,
    session: Box<dyn Session>,
    number: Value,
    _permit: Option<OwnedSemaphorePermit>,
}

impl Pool {
    pub fn new(driver: Box<dyn Driver>) -> Self {
        Self { driver, idle: Mutex::default(), permits: Arc::new(Semaphore::new(MAX_CONNECTIONS)) }
    }

    pub async fn lease(self: &Arc<Self>, timeout: Duration, row_limit: usize) -> sqlx::Result<Lease> {
        let permit = Arc::clone(&self.permits).acquire_owned().await.ok();
        loop {
            let idle = self.idle().pop();
            let was_idle = idle.is_some();
            let begin = async {
                let mut session = if let Some(session) = idle { session } else { self.driver.connect().await? };
                let mut rows = session.rows(self.driver.begin(timeout, row_limit)).await?;
                Ok((session, rows.pop().and_then(|mut row| row.pop()).unwrap_or(Value::Null)))
            };
            match within(CONNECT_TIME, begin).await {
                Ok((session, number)) => {
                    return Ok(Lease(Some(Held { pool: Arc::clone(self), session, number, _permit: permit })));
                }
                // The server closed it while it lay idle, and most likely the others too.
                Err(_) if was_idle => self.idle().clear(),
                Err(error) => return Err(error),
            }
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<dyn Session>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lease {
    pub fn session(&mut self) -> &mut dyn Session {
        &mut *self.0.as_mut().expect("held until the lease ends").session
    }

    pub async fn give_back(mut self) {
        let Some(mut held) = self.0.take() else { return };
        if within(CANCEL_TIME, held.session.rows("ROLLBACK".into())).await.is_ok() {
            held.pool.idle().push(held.session);
        }
    }

    /// As dropping does, but waits for it, since the process may be about to end.
    pub async fn abort(mut self) {
        if let Some(held) = self.0.take() {
            held.cancel().await;
        }
    }
}

impl Held {
    /// The transaction stays open meanwhile, so that a pooler cannot have given the session to someone else.
    async fn cancel(self) {
        let driver = &self.pool.driver;
        let cancel = async { driver.connect().await?.rows(driver.cancel(&self.number)).await };
        // If this fails, the server's own time limit ends the statement.
        let _ = within(CANCEL_TIME, cancel).await;
        drop(self);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let (Some(held), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(held.cancel());
        }
    }
}
