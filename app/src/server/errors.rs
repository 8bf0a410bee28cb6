use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
use rowcall_core::{AskError, SqlError};
use rowcall_db::Failure;
use rowcall_inference::EngineError;
use rowcall_schema::SchemaError;
use rowcall_sql::Refusal;
use rowcall_state::StateError;
use serde::Serialize;
use utoipa::ToSchema;

/// A message may quote what it refuses.
const MAX_MESSAGE_CHARS: usize = 2_000;

#[derive(Serialize, ToSchema)]
pub(super) struct ErrorBody {
    error: ApiError,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub(super) struct ApiError {
    #[serde(skip)]
    status: StatusCode,
    code: &'static str,
    message: String,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl ToString) -> Self {
        Self { status, code, message: message.to_string().chars().take(MAX_MESSAGE_CHARS).collect() }
    }

    pub fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", message)
    }

    pub fn forbidden(message: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub fn too_large(message: &str) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    }

    pub fn busy(message: impl ToString) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, "busy", message)
    }

    pub fn stopping() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "stopping", "the server is stopping; ask again once it is back")
    }

    pub fn starting() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "starting", "the model is still loading; try again shortly")
    }

    pub fn no_database() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "no_database", "no database is set up yet; open the web page")
    }

    pub fn unstored(message: impl ToString) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "state_unavailable", message)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", "there is no such route; /openapi.json lists them")
    }

    pub fn wrong_method() -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", "this route takes another method; see /openapi.json")
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some([(WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => Some([(RETRY_AFTER, "1")]),
            _ => None,
        };
        (self.status, advice, Json(ErrorBody { error: self })).into_response()
    }
}

impl From<JsonRejection> for ApiError {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::UNSUPPORTED_MEDIA_TYPE => Self::new(status, "bad_request", rejection.body_text()),
            _ => Self::bad_request(rejection.body_text()),
        }
    }
}

impl From<AskError> for ApiError {
    fn from(error: AskError) -> Self {
        let (status, code) = match error {
            AskError::BadQuestion(_) | AskError::State(StateError::Nul) => (StatusCode::BAD_REQUEST, "bad_request"),
            AskError::Sql(error) => return error.into(),
            AskError::Schema(error) => return error.into(),
            AskError::State(error) => return Self::unstored(error),
            AskError::NotFound(_) => (StatusCode::NOT_FOUND, "not_found"),
            AskError::Conflict(_) => (StatusCode::CONFLICT, "conflict"),
            AskError::Engine(EngineError::Spent(_)) => (StatusCode::PAYMENT_REQUIRED, "spend_cap"),
            AskError::NoModel(_) | AskError::Engine(EngineError::Server(_)) => {
                (StatusCode::SERVICE_UNAVAILABLE, "model_unavailable")
            }
            AskError::TooLong { .. } => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            AskError::Busy(_) | AskError::Engine(EngineError::Busy) => (StatusCode::TOO_MANY_REQUESTS, "busy"),
            AskError::Engine(_) => (StatusCode::INTERNAL_SERVER_ERROR, "model_failed"),
            AskError::Database(_) => (StatusCode::SERVICE_UNAVAILABLE, "database_unavailable"),
        };
        Self::new(status, code, error)
    }
}

impl From<std::io::Error> for ApiError {
    fn from(error: std::io::Error) -> Self {
        Self::unstored(format!("cannot write under ROWCALL_HOME: {error}"))
    }
}

impl From<SchemaError> for ApiError {
    fn from(error: SchemaError) -> Self {
        let code = if let SchemaError::Database(_) = error { "database_unavailable" } else { "schema_unavailable" };
        Self::new(StatusCode::SERVICE_UNAVAILABLE, code, error)
    }
}

impl From<SqlError> for ApiError {
    fn from(error: SqlError) -> Self {
        let (status, code) = match &error {
            SqlError::Refused(Refusal::TooLarge) | SqlError::Failed(Failure::TooLarge) => {
                (StatusCode::PAYLOAD_TOO_LARGE, "too_large")
            }
            SqlError::Refused(refusal) if !refusal.is_mistake() => (StatusCode::FORBIDDEN, "refused"),
            SqlError::Refused(_) | SqlError::Failed(Failure::Rejected(_)) => (StatusCode::BAD_REQUEST, "invalid_sql"),
            SqlError::Failed(Failure::Timeout(_) | Failure::Locked) => (StatusCode::UNPROCESSABLE_ENTITY, "timeout"),
            SqlError::Database(_) => (StatusCode::SERVICE_UNAVAILABLE, "database_unavailable"),
        };
        Self::new(status, code, error)
    }
}
