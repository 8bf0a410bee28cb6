//! What one request may take of the server: a connection, a body, and memory while its reply is on the way.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::{FutureExt, StreamExt};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Server;
use super::connections::{MAX_CONNECTIONS, Seat};
use super::errors::ApiError;

pub(super) const MAX_BODY_BYTES: usize = 2 << 20;
/// Most clients read no reply until they have sent everything, so a body this large is let finish and thrown away.
const DISCARDED_BYTES: usize = 64 << 20;
const UNSENT_MIB: usize = 512;

/// Large replies that their clients have not yet read.
pub(super) struct Outbox(Arc<Semaphore>);

struct Counted(Bytes, #[expect(dead_code, reason = "it is only held")] OwnedSemaphorePermit);

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Outbox {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(UNSENT_MIB)))
    }

    /// It counts until the last of it is dropped.
    pub fn admit(&self, reply: Bytes) -> Result<Bytes, ApiError> {
        let room = Arc::clone(&self.0).try_acquire_many_owned((reply.len() >> 20).min(UNSENT_MIB) as u32);
        let room =
            room.map_err(|_| ApiError::busy("too many large results are waiting to be read; try again shortly"))?;
        Ok(Bytes::from_owner(Counted(reply, room)))
    }
}

pub(super) async fn enforce(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let handling = async {
        let (head, body) = request.into_parts();
        let too_slow =
            |_| ApiError::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the request's body did not come in time");
        let body = tokio::time::timeout(server.connections.patience, read(body)).await.map_err(too_slow)??;
        if head.extensions.get::<Seat>().is_none() {
            return Err(ApiError::busy(format!("the server has {MAX_CONNECTIONS} connections; try again shortly")));
        }
        let fault =
            |_| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "rowcall failed; its log says where");
        let response =
            AssertUnwindSafe(next.run(Request::from_parts(head, body.into()))).catch_unwind().await.map_err(fault)?;
        if response.body().size_hint().lower() >> 20 == 0 {
            return Ok(response);
        }
        let (head, body) = response.into_parts();
        let reply = axum::body::to_bytes(body, usize::MAX).await.map_err(ApiError::bad_request)?;
        Ok(Response::from_parts(head, server.outbox.admit(reply)?.into()))
    };
    server.connections.out_of_time.run_until_cancelled(handling).await.unwrap_or_else(|| Err(ApiError::stopping()))
}

async fn read(body: Body) -> Result<Vec<u8>, ApiError> {
    let too_large = || ApiError::too_large("a request's body may have 2 MiB");
    if body.size_hint().lower() > DISCARDED_BYTES as u64 {
        return Err(too_large());
    }
    let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Vec::new(), 0);
    while length <= DISCARDED_BYTES
        && let Some(chunk) = chunks.next().await.transpose().map_err(ApiError::bad_request)?
    {
        length += chunk.len();
        if length <= MAX_BODY_BYTES {
            kept.extend_from_slice(&chunk);
        }
    }
    if length <= MAX_BODY_BYTES { Ok(kept) } else { Err(too_large()) }
}
