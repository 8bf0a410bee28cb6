//! Questions, SQL and the schema.

use std::io::{Read, Seek};
use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use jiff::civil::Date;
use rowcall_config::Effort;
use rowcall_core::{Answer, Listener, Question, SqlAnswer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Limit, Search};
use crate::learned::{Learned, matching_tables};
use crate::output::csv::Export;
use crate::server::Server;
use crate::server::errors::ApiError;
use crate::server::extract::{Body, Named, Params, Reply, Which};
use crate::services::Caller;

const CHUNK_BYTES: u64 = 1 << 16;

/// Unknown fields are refused: a client that asks for something must not be quietly ignored.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::server) struct QueryBody {
    question: String,
    effort: Option<Effort>,
    /// Extra knowledge for this question, such as what a term means.
    hint: Option<String>,
    database: Option<String>,
    /// The model is shown only these.
    tables: Option<Vec<String>>,
    /// Nothing is run.
    sql_only: Option<bool>,
    /// An earlier answer's, or any name of your own.
    conversation: Option<String>,
    /// Nothing is run until the query is approved.
    review: Option<bool>,
    /// The date that relative periods count from. The default is the conversation's, or else the database's.
    #[serde(default, deserialize_with = "rowcall_config::deserialize_today")]
    #[schema(value_type = Option<String>, format = Date)]
    today: Option<Date>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SqlBody {
    sql: String,
    database: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Suggestions {
    suggestions: Vec<String>,
}

impl Server {
    pub(in crate::server) async fn answer(
        &self,
        body: QueryBody,
        caller: &Caller,
        listener: Listener<'_>,
    ) -> Result<Answer, ApiError> {
        let service = self.services.get(body.database.as_deref(), caller)?;
        let question = Question {
            text: body.question,
            hint: body.hint,
            effort: body.effort.unwrap_or(self.services.session.settings.effort),
            tables: body.tables.unwrap_or_default(),
            sql_only: body.sql_only.unwrap_or_default(),
            review: body.review.unwrap_or_default(),
            conversation: body.conversation.filter(|name| !name.is_empty()),
            today: body.today,
            ..Question::default()
        };
        question.validate()?;
        self.model().clone()?;
        Ok(service.ask(question, listener).await?)
    }
}

/// Answer a question
#[utoipa::path(post, path = "/query", request_body = QueryBody, responses((status = 200, body = Answer)))]
pub(super) async fn query(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    Body(body): Body<QueryBody>,
) -> Reply<Answer> {
    Ok(Json(server.answer(body, &caller, &|_| {}).await?))
}

/// Run your own SQL, through the guard
#[utoipa::path(post, path = "/sql", request_body = SqlBody, responses((status = 200, body = SqlAnswer)))]
pub(super) async fn sql(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    Body(body): Body<SqlBody>,
) -> Reply<SqlAnswer> {
    let service = server.services.get(body.database.as_deref(), &caller)?;
    Ok(Json(service.history.run_sql(&*service.get_schema(&|_, _| {}).await?, &body.sql, service.options.limits).await?))
}

/// The same, with every row, as CSV
#[utoipa::path(post, path = "/sql/csv", request_body = SqlBody, responses((status = 200, body = String, content_type = "text/csv")))]
pub(super) async fn csv(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    Body(body): Body<SqlBody>,
) -> Result<Response, ApiError> {
    let service = server.services.get(body.database.as_deref(), &caller)?;
    // Through a file with no name, so that a query which fails late gives an error and not half of its rows.
    let mut file = tempfile::tempfile_in(&server.services.session.settings.home)?;
    let (mut export, schema) = (Export::to(&mut file, false), service.get_schema(&|_, _| {}).await?);
    service.history.stream_sql(&schema, &body.sql, service.options.limits.timeout, &mut export).await?;
    export.finish()?;
    file.rewind()?;
    let chunks = std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        (&file).take(CHUNK_BYTES).read_to_end(&mut chunk).map(|length| (length > 0).then_some(chunk)).transpose()
    });
    let headers = [(CONTENT_TYPE, "text/csv; charset=utf-8"), (CONTENT_DISPOSITION, "attachment; filename=result.csv")];
    Ok((headers, axum::body::Body::from_stream(futures_util::stream::iter(chunks))).into_response())
}

/// Questions that this database can answer
#[utoipa::path(get, path = "/suggest", params(Which, Limit), responses((status = 200, body = Suggestions)))]
pub(super) async fn suggest(Named(service): Named, Params(limit): Params<Limit>) -> Reply<Suggestions> {
    Ok(Json(Suggestions { suggestions: service.suggestions(limit.or(6)? as usize).await? }))
}

/// What was learned of the tables, and how they join
#[utoipa::path(get, path = "/schema", params(Which, Search, Limit), responses((status = 200, body = Learned)))]
pub(super) async fn schema(
    Named(service): Named,
    Params(search): Params<Search>,
    Params(limit): Params<Limit>,
) -> Result<Response, ApiError> {
    let schema = service.get_schema(&|_, _| {}).await?;
    let tables = matching_tables(&schema, search.text()?);
    Ok(Json(Learned::of_some(&schema, &tables, limit.or(u32::MAX)? as usize)).into_response())
}
