//! The server's databases, and adding one from the page.
//!
//! Whoever adds one can read this user's files, and any user of the machine can reach a loopback port. So it takes a
//! token that only the owner's terminal is shown.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use rowcall_config::{NamedDatabase, Role};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use tokio::sync::Mutex;
use utoipa::ToSchema;

use crate::server::Server;
use crate::server::errors::ApiError;
use crate::server::extract::{Body, Reply};
use crate::services::Caller;
use crate::{demo, saved};

pub(in crate::server) struct SetUp {
    pub token: String,
    turn: Mutex<()>,
    /// Tables read, and tables in all.
    progress: [AtomicUsize; 2],
}

#[derive(Serialize, ToSchema)]
pub(super) struct Databases {
    databases: Vec<String>,
    /// That of the request's key.
    role: Role,
    /// Whether that key can add one.
    takes_set_up: bool,
    /// While one is added: the tables read, and the tables in all.
    progress: Option<Vec<usize>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Connection {
    /// Without one, the demo is meant.
    address: Option<String>,
    /// From the link that the server printed. The demo needs none.
    token: Option<String>,
    /// Only these are used. With none, all are.
    schemas: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Reached {
    name: String,
    engine: &'static str,
    /// How many tables each has.
    schemas: BTreeMap<String, usize>,
}

impl SetUp {
    pub fn new() -> Self {
        Self { token: uuid::Uuid::new_v4().simple().to_string(), turn: Mutex::new(()), progress: Default::default() }
    }
}

fn admit<'a>(server: &'a Server, connection: &Connection) -> Result<&'a SetUp, ApiError> {
    let set_up = server
        .set_up
        .as_ref()
        .ok_or_else(|| ApiError::forbidden("this server's databases are set in its configuration"))?;
    let is_owner =
        bool::from(connection.token.as_deref().unwrap_or_default().as_bytes().ct_eq(set_up.token.as_bytes()));
    (is_owner || connection.address.is_none())
        .then_some(set_up)
        .ok_or_else(|| ApiError::forbidden("open the link that `rowcall serve` printed in your terminal"))
}

async fn reach(address: &str) -> Result<(Reached, String), ApiError> {
    let connector = rowcall_db::connect(address).await.map_err(ApiError::bad_request)?;
    let mut schemas = BTreeMap::new();
    for table in connector.catalog().await.map_err(ApiError::bad_request)?.tables {
        *schemas.entry(table.schema).or_default() += 1;
    }
    // A path must still lead there from another folder.
    let lasting =
        connector.file().map_or_else(|| address.trim().to_owned(), |path| path.to_string_lossy().into_owned());
    let name = Some(connector.name()).filter(|name| !name.is_empty()).unwrap_or(connector.dialect().name).into();
    Ok((Reached { name, engine: connector.dialect().name, schemas }, lasting))
}

/// The databases' names, the main one first
#[utoipa::path(get, path = "/databases", responses((status = 200, body = Databases)))]
pub(super) async fn databases(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
) -> Json<Databases> {
    let busy = server.set_up.as_ref().filter(|set_up| set_up.turn.try_lock().is_err());
    Json(Databases {
        databases: server.services.all().iter().map(|service| service.history.name.clone()).collect(),
        role: caller.role,
        takes_set_up: server.set_up.is_some() && caller.role == Role::Admin,
        progress: busy.map(|set_up| set_up.progress.iter().map(|count| count.load(Relaxed)).collect()),
    })
}

/// Test a connection
#[utoipa::path(post, path = "/databases/test", request_body = Connection, responses((status = 200, body = Reached)))]
pub(super) async fn try_out(State(server): State<Arc<Server>>, Body(connection): Body<Connection>) -> Reply<Reached> {
    admit(&server, &connection)?;
    Ok(Json(reach(&connection.address.ok_or_else(|| ApiError::bad_request("give an address"))?).await?.0))
}

/// Ingest a database, and keep its connection for the next start
#[utoipa::path(post, path = "/databases", request_body = Connection, responses((status = 200, body = Reached)))]
pub(super) async fn connect(State(server): State<Arc<Server>>, Body(connection): Body<Connection>) -> Reply<Reached> {
    let (set_up, session) = (admit(&server, &connection)?, &server.services.session);
    let _turn = set_up.turn.lock().await;
    let show =
        |done, all| set_up.progress.iter().zip([done, all]).for_each(|(count, value)| count.store(value, Relaxed));
    show(0, 0);
    let demo = connection.address.is_none().then(|| demo::install(&session.settings.home)).transpose()?;
    let of_demo = demo.as_ref().map(|files| files.database.to_string_lossy().into_owned());
    let (reached, database) = reach(&connection.address.or(of_demo).unwrap_or_default()).await?;
    let is_open = server.services.get(Some(&reached.name), &Caller::OWNER).is_ok();
    if is_open && demo.is_none() {
        return Err(ApiError::new(
            StatusCode::CONFLICT,
            "conflict",
            format!("a database called {} is connected already", reached.name),
        ));
    }
    if !is_open {
        let include = connection
            .schemas
            .filter(|chosen| !chosen.is_empty() && !reached.schemas.keys().all(|one| chosen.contains(one)));
        let named = NamedDatabase { database, include, ..NamedDatabase::default() };
        let own = demo.clone().map_or_else(
            || session.on(&reached.name, &named),
            |files| session.clone().on_demo(files, &Default::default()),
        );
        server.services.add(&own, &show).await.map_err(|error| ApiError::bad_request(format!("{error:#}")))?;
        if demo.is_none() {
            saved::add(&session.settings.home, &reached.name, named)
                .map_err(|error| ApiError::unstored(format!("{error:#}")))?;
        }
    }
    if let model @ Err(_) = &mut *server.model() {
        *model = Err(ApiError::starting());
    }
    let warming = Arc::clone(&server);
    tokio::spawn(async move { warming.warm_up().await.map_err(|error| *warming.model() = Err(error.into())) });
    Ok(Json(reached))
}
