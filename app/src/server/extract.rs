//! A request's parts, refused in the API's own form of error.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use rowcall_config::Role;
use rowcall_core::QueryService;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

use super::Server;
use super::errors::ApiError;
use crate::services::Caller;

pub(super) type Reply<T> = Result<Json<T>, ApiError>;

pub(super) struct Body<T>(pub T);
pub(super) struct Params<T>(pub T);
/// The `{id}` of a path.
pub(super) struct Id(pub String);
/// The database that `?database=` names.
pub(super) struct Named(pub QueryService);
/// The database that has the question `{id}`, and that id. Only its asker or an admin may change it.
pub(super) struct Asked(pub QueryService, pub String);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Which {
    /// Needed only where the server has several.
    database: Option<String>,
}

impl<T: DeserializeOwned> FromRequest<Arc<Server>> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, server: &Arc<Server>) -> Result<Self, ApiError> {
        Ok(Self(Json::from_request(request, server).await?.0))
    }
}

impl<T: DeserializeOwned> FromRequestParts<Arc<Server>> for Params<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Server>) -> Result<Self, ApiError> {
        Ok(Self(Query::try_from_uri(&parts.uri).map_err(ApiError::bad_request)?.0))
    }
}

impl FromRequestParts<Arc<Server>> for Id {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        Ok(Self(Path::from_request_parts(parts, server).await.map_err(ApiError::bad_request)?.0))
    }
}

impl FromRequestParts<Arc<Server>> for Named {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        let Params(Which { database }) = Params::from_request_parts(parts, server).await?;
        Ok(Self(server.services.get(database.as_deref(), caller(parts))?))
    }
}

impl FromRequestParts<Arc<Server>> for Asked {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        let Id(id) = Id::from_request_parts(parts, server).await?;
        let (caller, only_reads) = (caller(parts), parts.method.is_safe());
        let (service, asker) = server.services.holding(&id, caller).await?;
        match only_reads || caller.role == Role::Admin || caller.key == asker {
            true => Ok(Self(service, id)),
            false => Err(ApiError::forbidden("another key asked this; changing it takes an admin key")),
        }
    }
}

fn caller(parts: &Parts) -> &Caller {
    parts.extensions.get().expect("every route with data has passed the access check")
}
