//! REST, the WebSocket, MCP and the web page, over the same services.

mod access;
mod connections;
mod errors;
mod extract;
mod limits;
mod openapi;
mod page;
mod routes;
mod socket;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use axum::routing::get;
use axum::{Json, Router, middleware};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rowcall_core::AskError;
use tokio::net::{TcpListener, lookup_host};

use crate::mcp::Tools;
use crate::output::progress::Bar;
use crate::services::ServiceRegistry;
use crate::session::Session;
use crate::signals::stop_requested;
use access::Access;
use connections::Connections;
use errors::ApiError;
use limits::{MAX_BODY_BYTES, Outbox};
use routes::set_up::SetUp;

struct Server {
    services: Arc<ServiceRegistry>,
    /// The model's name once it is warm, or why it is not.
    model: Mutex<Result<String, ApiError>>,
    /// Only where no database is configured, and the server is on a loopback address.
    set_up: Option<SetUp>,
    connections: Connections,
    outbox: Outbox,
}

impl Server {
    fn model(&self) -> MutexGuard<'_, Result<String, ApiError>> {
        self.model.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn warm_up(&self) -> Result<(), AskError> {
        let mut name = None;
        for service in self.services.all() {
            name = Some(service.warm_up().await?.engine.capabilities().model.clone());
        }
        if let Some(name) = name {
            *self.model() = Ok(name.clone());
            Bar::default().say(&format!("Ready, with {name}"));
        }
        Ok(())
    }
}

pub async fn run(session: &Session) -> Result<()> {
    let connections = Connections::new(session.settings.client_timeout);
    tokio::select! {
        biased;
        () = stop_requested() => Bar::default().say("Stopping, once the requests in flight have ended"),
        Err(error) = start(session, connections.clone()) => return Err(error),
    }
    // A second signal waits for nothing.
    connections.drain(tokio::time::timeout(session.settings.drain, stop_requested())).await;
    Ok(())
}

/// Ends once the model is warm. The server goes on by itself.
async fn start(session: &Session, connections: Connections) -> Result<()> {
    let settings = &session.settings;
    let unusable = || format!("cannot listen on {}:{}", settings.host, settings.port);
    let addresses: Vec<_> =
        lookup_host((settings.host.as_str(), settings.port)).await.with_context(unusable)?.collect();
    let is_local = addresses.iter().all(|address| address.ip().is_loopback());
    ensure!(
        is_local || !settings.api_keys.is_empty(),
        "serving on {} lets other machines in, so set ROWCALL_API_KEY or ROWCALL_API_KEYS first",
        settings.host
    );
    let listener = TcpListener::bind(&addresses[..]).await.with_context(unusable)?;
    let address = listener.local_addr()?;

    let services = Arc::new(ServiceRegistry::new(session));
    services.open_configured().await?;
    let (set_up, is_empty) = ((is_local && session.takes_set_up).then(SetUp::new), services.all().is_empty());
    ensure!(set_up.is_some() || !is_empty, "no database is set; give --db, or set one up from a server on localhost");
    let model = Mutex::new(Err(if is_empty { ApiError::no_database() } else { ApiError::starting() }));
    let server = Arc::new(Server { services, model, set_up, connections: connections.clone(), outbox: Outbox::new() });
    tokio::spawn(connections.accept(listener, router(&server)));
    Bar::default().say(&format!("Listening on http://{address}"));
    if let Some(set_up) = &server.set_up {
        Bar::default().say(&format!("To connect a database, open http://{address}/#set-up={}", set_up.token));
    }
    Ok(server.warm_up().await?)
}

fn router(server: &Arc<Server>) -> Router {
    let (api, document) = routes::all().split_for_parts();
    let (document, tools) = (Json(Arc::new(openapi::completed(document))), Tools::over(Arc::clone(&server.services)));
    // `Access` has checked the host already, and knows when any will do.
    let stateless = StreamableHttpServerConfig::default().disable_allowed_hosts().with_legacy_session_mode(false);
    let stateless = stateless.with_json_response(true).with_max_request_body_bytes(MAX_BODY_BYTES);
    let mcp =
        StreamableHttpService::new(move || Ok(tools.clone()), Arc::new(NeverSessionManager::default()), stateless);
    api.route("/openapi.json", get(document))
        .route("/ws/query", get(socket::upgrade))
        .route_service("/mcp", mcp)
        .merge(page::routes())
        .fallback(async || ApiError::not_found())
        .method_not_allowed_fallback(async || ApiError::wrong_method())
        .layer(middleware::from_fn_with_state(Arc::clone(server), limits::enforce))
        .layer(middleware::from_fn_with_state(
            Arc::new(Access::new(&server.services.session.settings.api_keys)),
            access::check,
        ))
        .with_state(Arc::clone(server))
}
