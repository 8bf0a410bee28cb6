//! Who may do what. A browser sends any page's requests to localhost, so binding to loopback is not enough.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN, SEC_WEBSOCKET_PROTOCOL};
use axum::http::uri::Authority;
use axum::http::{HeaderName, Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use rowcall_config::{ApiKey, Role};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::errors::ApiError;
use crate::services::Caller;

/// Beside what any key may GET. A route that is not here takes an admin key.
const FOR_ASKING: [&str; 8] = [
    "/query",
    "/sql",
    "/sql/csv",
    "/mcp",
    "/query/{id}/approve",
    "/query/{id}/edit",
    "/query/{id}/regenerate",
    "/query/{id}/clarify",
];

/// With no keys, the server is on a loopback address.
pub(super) struct Access(Vec<Key>);

struct Key {
    caller: Caller,
    /// Of the key, and of its hex. Digests have one length, so that comparing them tells nothing of the key's.
    digests: [[u8; 32]; 2],
}

fn digest(text: &str) -> [u8; 32] {
    Sha256::digest(text).into()
}

fn header(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

pub(super) async fn check(
    State(access): State<Arc<Access>>,
    mut request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    access.check_origin(&request)?;
    if request.uri().path() != "/health" && !super::page::has(request.uri().path()) {
        let caller = access.identify(&request)?;
        let route = request.extensions().get::<MatchedPath>().map(MatchedPath::as_str);
        let only_asks = matches!(*request.method(), Method::GET | Method::HEAD)
            || route.is_none_or(|route| FOR_ASKING.contains(&route));
        if caller.role != Role::Admin && !only_asks {
            return Err(ApiError::forbidden("this key may only ask; changing memory or set-up takes an admin key"));
        }
        request.extensions_mut().insert(caller);
    }
    Ok(next.run(request).await)
}

impl Access {
    pub fn new(keys: &[ApiKey]) -> Self {
        let key = |key: &ApiKey| Key {
            caller: Caller { key: Some(key.name.clone()), role: key.role },
            digests: [
                digest(&key.secret),
                digest(&String::from_iter(key.secret.bytes().map(|byte| format!("{byte:02x}")))),
            ],
        };
        Self(keys.iter().map(key).collect())
    }

    fn check_origin(&self, request: &Request) -> Result<(), ApiError> {
        let host = header(request, HOST).unwrap_or_default();
        // A page can point its own name at 127.0.0.1, but then sends that name as the Host. It would have no key.
        if self.0.is_empty() && !names_loopback(host) {
            return Err(ApiError::forbidden(
                "without an API key, the Host header must be localhost or a loopback address",
            ));
        }
        let is_own = |origin: &str| origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(host));
        match header(request, ORIGIN).is_none_or(is_own) {
            true => Ok(()),
            false => Err(ApiError::forbidden("requests from other web pages are not allowed")),
        }
    }

    fn identify(&self, request: &Request) -> Result<Caller, ApiError> {
        if self.0.is_empty() {
            return Ok(Caller::OWNER);
        }
        let bearer = header(request, AUTHORIZATION).and_then(|value| value.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
        // A browser can set no header on a WebSocket but its protocols, which take few characters.
        let mut protocols = header(request, SEC_WEBSOCKET_PROTOCOL).unwrap_or_default().split(',');
        let in_hex = protocols.find_map(|protocol| protocol.trim().strip_prefix("key."));
        let [plain, hex] = [bearer, in_hex].map(|given| digest(given.unwrap_or_default()));
        let matches = |key: &&Key| bool::from(key.digests[0].ct_eq(&plain) | key.digests[1].ct_eq(&hex));
        // Every key is compared, wherever the right one stands.
        let found = self.0.iter().filter(matches).fold(None, |first, key| first.or(Some(key)));
        let refusal =
            || ApiError::new(StatusCode::UNAUTHORIZED, "unauthorized", "send an API key as Authorization: Bearer KEY");
        found.map(|key| key.caller.clone()).ok_or_else(refusal)
    }
}

fn names_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    })
}
