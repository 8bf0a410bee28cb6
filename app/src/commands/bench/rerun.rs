//! This program, run again with state of its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::session::Session;

pub struct Rerun {
    flags: Vec<OsString>,
    database: OsString,
    home: PathBuf,
    /// Where the user's own settings are not wanted.
    folder: Option<PathBuf>,
    /// For its server, which any user of this machine could otherwise reach.
    pub key: String,
    has_memory: bool,
}

impl Rerun {
    pub fn like(session: &Session, home: &Path) -> Self {
        let database = session.settings.database.clone().unwrap_or_default();
        Self { flags: session.flags.clone(), folder: None, ..Self::on(Path::new(&database), home) }
    }

    pub fn on(database: &Path, home: &Path) -> Self {
        let key = uuid::Uuid::new_v4().to_string();
        Self {
            flags: Vec::new(),
            database: database.into(),
            home: home.into(),
            folder: Some(home.into()),
            key,
            has_memory: false,
        }
    }

    pub fn with_memory(self) -> Self {
        Self { has_memory: true, ..self }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap_or_else(|_| "rowcall".into()));
        command
            .args(arguments)
            .args(&self.flags)
            .args((!self.has_memory).then_some("--no-memory"))
            .stdin(Stdio::null());
        command
            .env("DATABASE_URL", &self.database)
            .env("ROWCALL_HOME", &self.home)
            .env("ROWCALL_STATE_URL", "embedded");
        command.env("ROWCALL_USE_REDIS", "0").env("ROWCALL_API_KEY", &self.key).env("ROWCALL_LOG_FORMAT", "text");
        self.folder.iter().for_each(|folder| _ = command.current_dir(folder));
        command
    }

    /// Also gives its seconds.
    pub fn json(&self, arguments: &[&str]) -> Result<(Value, f64)> {
        let started = Instant::now();
        let output = self.command(arguments).args(["--format", "json"]).output()?;
        let failure = || format!("`rowcall {}` failed: {}", arguments[0], String::from_utf8_lossy(&output.stderr));
        Ok((serde_json::from_slice(&output.stdout).with_context(failure)?, started.elapsed().as_secs_f64()))
    }
}
