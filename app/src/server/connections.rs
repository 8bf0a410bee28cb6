//! Takes connections, drops those whose clients stall, and lets the rest finish when the server stops.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;

/// WebSockets count too. It leaves room under the usual limit of 1,024 open files.
pub(super) const MAX_CONNECTIONS: u32 = 512;
/// For the last replies to be written, and their statements to be cancelled.
const LAST_WORDS: Duration = Duration::from_millis(300);

/// A request has one unless its connection is one too many.
#[derive(Clone)]
pub(super) struct Seat(#[expect(dead_code, reason = "it is only held")] Arc<OwnedSemaphorePermit>);

#[derive(Clone)]
pub(super) struct Connections {
    pub patience: Duration,
    /// No further request is taken.
    pub stopping: CancellationToken,
    /// Those in flight are given up.
    pub out_of_time: CancellationToken,
    seats: Arc<Semaphore>,
}

impl Connections {
    pub fn new(patience: Duration) -> Self {
        let (stopping, out_of_time) = Default::default();
        Self { patience, stopping, out_of_time, seats: Arc::new(Semaphore::new(MAX_CONNECTIONS as usize)) }
    }

    pub fn open(&self) -> usize {
        MAX_CONNECTIONS as usize - self.seats.available_permits()
    }

    pub async fn accept(self, listener: TcpListener, router: Router) {
        while let Some(accepted) = self.stopping.run_until_cancelled(listener.accept()).await {
            match accepted {
                Ok((stream, _)) => {
                    let seat = Arc::clone(&self.seats).try_acquire_owned().ok().map(|permit| Seat(Arc::new(permit)));
                    tokio::spawn(self.clone().serve(stream, seat, router.clone()));
                }
                // Most likely no file is left to open, until a connection closes.
                Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
    }

    /// Waits for the requests in flight, until `limit` ends.
    pub async fn drain(&self, limit: impl Future) {
        self.stopping.cancel();
        let all_closed = || self.seats.acquire_many(MAX_CONNECTIONS);
        tokio::select! {
            _ = all_closed() => {}
            _ = limit => {
                self.out_of_time.cancel();
                let _ = tokio::time::timeout(3 * LAST_WORDS, all_closed()).await;
                tokio::time::sleep(LAST_WORDS).await;
            }
        }
    }

    async fn serve(self, stream: TcpStream, seat: Option<Seat>, router: Router) {
        // Stage messages are small, and must not wait to be sent together.
        let _ = stream.set_nodelay(true);
        // An idle WebSocket whose client has vanished would otherwise stay for ever.
        let _ = SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(self.patience));
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(self.patience));

        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(self.patience).keep_alive(seat.is_some());
        let router = TowerToHyperService::new(router);
        let service = service_fn(move |mut request: Request<_>| {
            seat.iter().for_each(|seat| _ = request.extensions_mut().insert(seat.clone()));
            router.call(request)
        });
        let mut connection =
            std::pin::pin!(http.serve_connection(TokioIo::new(Box::pin(stream)), service).with_upgrades());
        if self.stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
}
