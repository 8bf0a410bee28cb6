//! Confirmed examples and standing filters.

use axum::Json;
use axum::http::StatusCode;
use rowcall_core::StandingFilter;
use rowcall_state::Example;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::review::IdInPath;
use super::{Limit, Search};
use crate::server::errors::ApiError;
use crate::server::extract::{Body, Id, Named, Params, Reply, Which};

#[derive(Serialize, ToSchema)]
pub(super) struct Examples {
    examples: Vec<Example>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewExample {
    question: String,
    sql: String,
    hint: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MemoryFile {
    toml: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Imported {
    examples: usize,
    filters: usize,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Filters {
    filters: Vec<StandingFilter>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Ruling {
    approved: bool,
}

/// The confirmed examples, the newest first
#[utoipa::path(get, path = "/memory", params(Which, Search, Limit), responses((status = 200, body = Examples)))]
pub(super) async fn examples(
    Named(service): Named,
    Params(search): Params<Search>,
    Params(limit): Params<Limit>,
) -> Reply<Examples> {
    let (memory, limit) = (service.memory().await?, limit.or(100)?);
    let examples = match search.text()? {
        "" => memory.examples(limit).await?,
        text => memory.search(text, limit as usize).await?.into_iter().map(|found| found.example).collect(),
    };
    Ok(Json(Examples { examples }))
}

/// Confirm a query for a question
#[utoipa::path(post, path = "/memory", params(Which), request_body = NewExample, responses((status = 200, body = Example)))]
pub(super) async fn add(Named(service): Named, Body(new): Body<NewExample>) -> Reply<Example> {
    Ok(Json(service.memory().await?.add(&new.question, new.hint.as_deref(), &new.sql).await?.0))
}

/// Forget every example, rejection and filter
#[utoipa::path(delete, path = "/memory", params(Which), responses((status = 204)))]
pub(super) async fn reset(Named(service): Named) -> Result<StatusCode, ApiError> {
    Ok(service.memory().await?.reset().await.map(|_| StatusCode::NO_CONTENT)?)
}

/// Forget one example
#[utoipa::path(delete, path = "/memory/examples/{id}", params(IdInPath, Which), responses((status = 204)))]
pub(super) async fn remove(Named(service): Named, Id(id): Id) -> Result<StatusCode, ApiError> {
    Ok(service.memory().await?.remove(&id).await.map(|()| StatusCode::NO_CONTENT)?)
}

/// Memory as a file
#[utoipa::path(get, path = "/memory/export", params(Which), responses((status = 200, body = MemoryFile)))]
pub(super) async fn export(Named(service): Named) -> Reply<MemoryFile> {
    Ok(Json(MemoryFile { toml: service.memory().await?.export().await? }))
}

/// Add all that such a file has, or nothing
#[utoipa::path(post, path = "/memory/import", params(Which), request_body = MemoryFile, responses((status = 200, body = Imported)))]
pub(super) async fn import(Named(service): Named, Body(file): Body<MemoryFile>) -> Reply<Imported> {
    let (examples, filters) = service.memory().await?.import(&file.toml).await?;
    Ok(Json(Imported { examples, filters }))
}

/// The standing filters, proposed and decided
#[utoipa::path(get, path = "/memory/filters", params(Which), responses((status = 200, body = Filters)))]
pub(super) async fn filters(Named(service): Named) -> Reply<Filters> {
    Ok(Json(Filters { filters: service.memory().await?.filters().await? }))
}

/// Approve or decline one
#[utoipa::path(post, path = "/memory/filters/{id}", params(IdInPath, Which), request_body = Ruling, responses((status = 200, body = StandingFilter)))]
pub(super) async fn decide(Named(service): Named, Id(id): Id, Body(ruling): Body<Ruling>) -> Reply<StandingFilter> {
    Ok(Json(service.memory().await?.decide(&id, ruling.approved).await?))
}
