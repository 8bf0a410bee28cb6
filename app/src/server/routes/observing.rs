//! History, health and metrics.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use rowcall_core::{Activity, Logged};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Limit;
use crate::server::Server;
use crate::server::extract::{Named, Params, Reply, Which};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Before {
    /// The `at_us` of the last entry of the page before.
    before: Option<i64>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Days {
    /// 30 by default.
    days: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Entries {
    entries: Vec<Logged>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    status: &'static str,
    model: String,
}

/// Questions and statements, the newest first
#[utoipa::path(get, path = "/history", params(Which, Before, Limit), responses((status = 200, body = Entries)))]
pub(super) async fn history(
    Named(service): Named,
    Params(page): Params<Before>,
    Params(limit): Params<Limit>,
) -> Reply<Entries> {
    Ok(Json(Entries { entries: service.history.before(page.before, limit.or(50)?).await? }))
}

/// The history in figures
#[utoipa::path(get, path = "/history/summary", params(Which, Days), responses((status = 200, body = Activity)))]
pub(super) async fn activity(Named(service): Named, Params(period): Params<Days>) -> Reply<Activity> {
    Ok(Json(service.history.activity(period.days.unwrap_or(30)).await?))
}

/// Whether questions can be asked
#[utoipa::path(get, path = "/health", responses((status = 200, body = Health)))]
pub(super) async fn health(State(server): State<Arc<Server>>) -> Reply<Health> {
    Ok(Json(Health { status: "ok", model: server.model().clone()? }))
}

/// For Prometheus
#[utoipa::path(get, path = "/metrics", responses((status = 200, body = String, content_type = "application/openmetrics-text")))]
pub(super) async fn metrics(State(server): State<Arc<Server>>) -> impl IntoResponse {
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let session = &server.services.session;
    let queued = usize::from(session.settings.queue_length) - session.queue.available_permits();
    ([(CONTENT_TYPE, kind)], session.telemetry.metrics.text(server.connections.open(), queued))
}
