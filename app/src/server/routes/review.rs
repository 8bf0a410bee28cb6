//! An answer after it is given.

use axum::Json;
use rowcall_core::{Answer, Clarification, Verdict};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Limit;
use crate::server::errors::ApiError;
use crate::server::extract::{Asked, Body, Named, Params, Reply, Which};

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(super) struct IdInPath(#[expect(dead_code, reason = "it only describes the path")] String);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ExactSql {
    sql: String,
}

/// One of the two.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Reading {
    /// Its place in `choices`, from 0.
    choice: Option<u32>,
    /// What was meant, in your own words.
    text: Option<String>,
}

/// A verdict of `right` or `wrong`, or the right query.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Feedback {
    verdict: Option<Verdict>,
    sql: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Queue {
    answers: Vec<Answer>,
}

/// An answer as it stands, without its rows
#[utoipa::path(get, path = "/query/{id}", params(IdInPath), responses((status = 200, body = Answer)))]
pub(super) async fn stored(Asked(service, id): Asked) -> Reply<Answer> {
    Ok(Json(service.stored(&id).await?))
}

/// Run the query that waits, if it is exactly this one
#[utoipa::path(post, path = "/query/{id}/approve", params(IdInPath), request_body = ExactSql, responses((status = 200, body = Answer)))]
pub(super) async fn approve(Asked(service, id): Asked, Body(body): Body<ExactSql>) -> Reply<Answer> {
    Ok(Json(service.approve(&id, &body.sql).await?))
}

/// Put your own query in its place, to be approved
#[utoipa::path(post, path = "/query/{id}/edit", params(IdInPath), request_body = ExactSql, responses((status = 200, body = Answer)))]
pub(super) async fn edit(Asked(service, id): Asked, Body(body): Body<ExactSql>) -> Reply<Answer> {
    Ok(Json(service.edit(&id, &body.sql).await?))
}

/// Try for another query
#[utoipa::path(post, path = "/query/{id}/regenerate", params(IdInPath), responses((status = 200, body = Answer)))]
pub(super) async fn regenerate(Asked(service, id): Asked) -> Reply<Answer> {
    Ok(Json(service.regenerate(&id).await?))
}

/// Say what an unclear question meant
#[utoipa::path(post, path = "/query/{id}/clarify", params(IdInPath), request_body = Reading, responses((status = 200, body = Answer)))]
pub(super) async fn clarify(Asked(service, id): Asked, Body(body): Body<Reading>) -> Reply<Answer> {
    let clarification = match (body.choice, body.text) {
        (Some(place), None) => Clarification::Choice(place as usize),
        (None, Some(text)) => Clarification::Text(text),
        _ => return Err(ApiError::bad_request("give either choice or text")),
    };
    Ok(Json(service.clarify(&id, clarification).await?))
}

/// Confirm, reject or correct an answer
#[utoipa::path(post, path = "/query/{id}/feedback", params(IdInPath), request_body = Feedback, responses((status = 200, body = Answer)))]
pub(super) async fn feedback(Asked(service, id): Asked, Body(body): Body<Feedback>) -> Reply<Answer> {
    Ok(Json(match (body.verdict, body.sql) {
        (_, Some(sql)) => service.correct(&id, &sql).await?,
        (Some(verdict @ (Verdict::Right | Verdict::Wrong)), None) => {
            service.judge(&id, verdict == Verdict::Right).await?
        }
        _ => return Err(ApiError::bad_request("give a verdict of right or wrong, or the right sql")),
    }))
}

/// The answers that wait for an approval or a verdict, the newest first
#[utoipa::path(get, path = "/review", params(Which, Limit), responses((status = 200, body = Queue)))]
pub(super) async fn queue(Named(service): Named, Params(limit): Params<Limit>) -> Reply<Queue> {
    Ok(Json(Queue { answers: service.queue(limit.or(100)?).await? }))
}
