//! The server's API keys. No message repeats any part of the variables, since a misplaced part may be a key.

use serde::Serialize;
use utoipa::ToSchema;

use crate::ConfigError;
use crate::servers::Variables;

const ONE: &str = "ROWCALL_API_KEY";
const MANY: &str = "ROWCALL_API_KEYS";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Ask,
    /// May also change memory, set-up, and other keys' answers.
    Admin,
}

/// Not `Debug`: it is a secret.
#[derive(Clone)]
pub struct ApiKey {
    /// What history calls it.
    pub name: String,
    pub role: Role,
    pub secret: String,
}

pub(crate) fn read(variable: Variables) -> Result<Vec<ApiKey>, ConfigError> {
    let (lone, list) = (variable(ONE).unwrap_or_default(), variable(MANY).unwrap_or_default());
    let mut keys = Vec::new();
    if !lone.trim().is_empty() {
        let key = checked("default", "admin", &lone).map_err(|problem| ConfigError::invalid(ONE, problem))?;
        keys.push(key);
    }
    for (entry, number) in list.split([',', '\n']).filter(|entry| !entry.trim().is_empty()).zip(1..) {
        let invalid = |problem| ConfigError::invalid(format!("{MANY}, entry {number}"), problem);
        let [name, role, secret] = entry.splitn(3, ':').collect::<Vec<_>>()[..] else {
            return Err(invalid("write NAME:ROLE:KEY, with commas between entries"));
        };
        let key = checked(name, role, secret).map_err(invalid)?;
        if key.secret.contains(' ') {
            return Err(invalid("its key has a space; put commas between entries"));
        }
        if keys.iter().any(|other| other.secret == key.secret) {
            return Err(invalid("its key is another entry's too"));
        }
        keys.push(key);
    }
    Ok(keys)
}

fn checked(name: &str, role: &str, secret: &str) -> Result<ApiKey, &'static str> {
    let role = match &*role.trim().to_lowercase() {
        "ask" => Role::Ask,
        "admin" => Role::Admin,
        _ => return Err("its role must be ask or admin, as in NAME:ROLE:KEY"),
    };
    match (name.trim(), secret.trim()) {
        ("", _) | (_, "") => Err("it needs a name and a key, as in NAME:ROLE:KEY"),
        (_, secret) if !secret.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
            Err("a key must be ASCII, on one line")
        }
        (name, secret) => Ok(ApiKey { name: name.into(), role, secret: secret.into() }),
    }
}
