//! Samples in Redis, so that only one replica has to read the database. Any failure there costs only that reading.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::time::Duration;

use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, Cmd, FromRedisValue, cmd};

use super::store::name;

const CONNECT_TIME: Duration = Duration::from_secs(1);
const REPLY_TIME: Duration = Duration::from_secs(5);
const KEPT_SECONDS: u64 = 7 * 24 * 60 * 60;

#[derive(Default)]
pub(super) struct SharedSamples {
    connection: Option<MultiplexedConnection>,
    /// Of one hash, which holds a database's samples.
    key: String,
    /// After the first, Redis is left alone.
    pub failure: OnceLock<String>,
}

impl SharedSamples {
    pub async fn open(url: Option<&str>, database_key: &str) -> Self {
        let Some(url) = url else { return Self::default() };
        let limits = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(CONNECT_TIME))
            .set_response_timeout(Some(REPLY_TIME));
        match async { Client::open(url)?.get_multiplexed_async_connection_with_config(&limits).await }.await {
            Ok(connection) => {
                Self { connection: Some(connection), key: format!("rowcall:samples:{database_key}"), ..Self::default() }
            }
            Err(error) => Self { failure: error.to_string().into(), ..Self::default() },
        }
    }

    pub async fn keep_only(&self, names: &HashSet<String>) {
        let stored: Vec<String> = self.ask(cmd("HKEYS").arg(&self.key)).await.unwrap_or_default();
        if let others @ [_, ..] = &stored.iter().filter(|name| !names.contains(*name)).collect::<Vec<_>>()[..] {
            self.ask::<()>(cmd("HDEL").arg(&self.key).arg(others)).await;
        }
    }

    pub async fn get(&self, shape: u64) -> Option<Vec<u8>> {
        self.ask(cmd("HGET").arg(&self.key).arg(name(shape))).await?
    }

    pub async fn put(&self, shape: u64, bytes: &[u8]) {
        if self.connection.is_some() {
            self.ask::<()>(cmd("HSET").arg(&self.key).arg(name(shape)).arg(bytes)).await;
            self.ask::<()>(cmd("EXPIRE").arg(&self.key).arg(KEPT_SECONDS)).await;
        }
    }

    async fn ask<T: FromRedisValue>(&self, command: &Cmd) -> Option<T> {
        let mut connection = self.connection.clone().filter(|_| self.failure.get().is_none())?;
        command.query_async(&mut connection).await.map_err(|error| self.failure.set(error.to_string())).ok()
    }
}
