//! Several servers with one model. A request goes to the least busy, and to the next if that one fails.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rowcall_config::{ModelServer, Provider};

use super::client::Client;
use crate::EngineError;

/// For this long after a failure, a server is the last to be tried.
const DISGRACE: Duration = Duration::from_secs(30);

pub(super) struct Pool(Vec<Member>);

struct Member {
    client: Client,
    running: AtomicUsize,
    failed_at: Mutex<Option<Instant>>,
}

struct Running<'a>(&'a AtomicUsize);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Member {
    fn failed_at(&self) -> MutexGuard<'_, Option<Instant>> {
        self.failed_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pool {
    pub fn new(provider: Provider, server: &ModelServer) -> Result<Self, EngineError> {
        let member = |url: &str| {
            let client = Client::new(provider, &ModelServer { url: url.into(), key: server.key.clone() })?;
            Ok(Member { client, running: AtomicUsize::new(0), failed_at: Mutex::default() })
        };
        server.urls().map(member).collect::<Result<_, _>>().map(Self)
    }

    pub async fn run<'a, T, F>(&'a self, work: impl Fn(&'a Client) -> F) -> Result<T, EngineError>
    where
        F: Future<Output = Result<T, EngineError>>,
    {
        let mut members: Vec<_> = self.0.iter().collect();
        members.sort_by_cached_key(|one| {
            (one.failed_at().is_some_and(|at| at.elapsed() < DISGRACE), one.running.load(Relaxed))
        });
        let mut failure = EngineError::Busy;
        for member in members {
            member.running.fetch_add(1, Relaxed);
            let _running = Running(&member.running);
            match work(&member.client).await {
                Err(error @ (EngineError::Server(_) | EngineError::Busy)) => failure = error,
                outcome => return outcome,
            }
            tracing::info!("{failure}");
            *member.failed_at() = Some(Instant::now());
        }
        Err(failure)
    }
}
