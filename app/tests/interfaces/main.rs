//! The real binaries, with a real small model that is fetched and imported on the first run.

mod access;
mod analytics;
mod api;
mod cli;
mod clients;
mod engines;
mod evaluation;
mod faults;
mod formats;
mod keeping;
mod limits;
mod remote;
mod replicas;
mod server;
mod speed;
mod stand_in;
mod storage;
mod values;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;

const MODEL: &str = "smollm2-360m";
const STAGES: [&str; 6] = [
    "entity_retrieval",
    "schema_linking",
    "query_decomposition",
    "candidate_generation",
    "execution_scoring",
    "correction",
];
const ENDLESS: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
const PETS: &str = "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, age INTEGER);
    INSERT INTO pets VALUES (1, 'Rex', 4), (2, 'Tom', 9), (3, 'Kit', 2);";

/// A folder with a small database, and state of its own.
struct Place {
    folder: tempfile::TempDir,
    /// Words that go before each command.
    launcher: Vec<String>,
    /// Two models that each use every core slow each other many times over.
    _turn: MutexGuard<'static, ()>,
}

impl Place {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let this = Self {
            folder: tempfile::tempdir().unwrap(),
            launcher: Vec::new(),
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        };
        this.execute(PETS);
        this
    }

    fn execute(&self, script: &str) {
        rusqlite::Connection::open(self.path("pets.db")).unwrap().execute_batch(script).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn configure(&self, settings: &str) {
        std::fs::write(self.path("rowcall.toml"), settings).unwrap();
    }

    fn program(&self, binary: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut words = self.launcher.iter().map(OsStr::new).chain([binary.as_ref()]);
        let mut command = Command::new(words.next().unwrap());
        command.env_remove("ROWCALL_API_KEYS").env_remove("ROWCALL_STATE_URL");
        command
            .args(words)
            .args(arguments)
            .current_dir(self.folder.path())
            .env_remove("ROWCALL_API_KEY")
            .env_remove("LOG_LEVEL");
        command.env("ROWCALL_HOME", self.path("home")).env("DATABASE_URL", "pets.db").env("LOCAL_MODEL_PATH", MODEL);
        command
    }

    fn command(&self, arguments: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_rowcall"), arguments)
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a command that must give a result.
    fn text(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(matches!(output.status.code(), Some(0 | 3)), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--format", "json"]].concat())).unwrap()
    }
}

fn stage_names(stages: &[Value]) -> Vec<&str> {
    stages.iter().map(|stage| stage["stage"].as_str().unwrap()).collect()
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let since = Instant::now();
    while !holds() {
        assert!(since.elapsed() < Duration::from_secs(120), "it never came to hold");
        std::thread::sleep(Duration::from_millis(2));
    }
}
