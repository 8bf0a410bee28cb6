use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use tempfile::TempDir;

use crate::process::succeed;
use crate::servers::{start_mariadb, start_postgres};
use crate::{PASSWORD, Server, mariadb, postgres};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Engine {
    Sqlite,
    Postgres,
    MariaDb,
    DuckDb,
}

/// Makes a test of `async fn $test(Engine)` for each engine.
#[macro_export]
macro_rules! on_every_engine {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn sqlite() {
                super::$test($crate::Engine::Sqlite).await;
            }

            #[tokio::test]
            async fn postgres() {
                super::$test($crate::Engine::Postgres).await;
            }

            #[tokio::test]
            async fn mariadb() {
                super::$test($crate::Engine::MariaDb).await;
            }

            #[tokio::test]
            #[cfg_attr(not(feature = "duckdb"), ignore = "needs --features duckdb")]
            async fn duckdb() {
                super::$test($crate::Engine::DuckDb).await;
            }
        }
    )*};
}

/// An empty database of its own, and a folder for whatever else a test writes.
pub struct Scratch {
    pub engine: Engine,
    pub name: String,
    folder: TempDir,
    own_server: Option<Server>,
}

impl Scratch {
    /// Names may be in double quotes on every engine.
    pub fn new(engine: Engine, script: &str) -> Self {
        Self::on(None, engine, script)
    }

    /// For a test that stops the server.
    pub fn on_its_own_server(engine: Engine, script: &str) -> Self {
        Self::on(Some(if engine == Engine::Postgres { start_postgres() } else { start_mariadb() }), engine, script)
    }

    fn on(own_server: Option<Server>, engine: Engine, script: &str) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("scratch{}", MADE.fetch_add(1, Ordering::Relaxed));
        let (create, this) = (
            format!("CREATE DATABASE {name}"),
            Self { engine, name, folder: tempfile::tempdir().unwrap(), own_server },
        );
        match engine {
            Engine::Postgres => _ = succeed(this.server().psql("postgres").arg(create)),
            Engine::MariaDb => _ = succeed(this.server().mariadb("mysql").arg(create)),
            Engine::Sqlite | Engine::DuckDb => {}
        }
        this.execute(script);
        this
    }

    pub fn server(&self) -> &Server {
        self.own_server.as_ref().unwrap_or_else(|| if self.engine == Engine::Postgres { postgres() } else { mariadb() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// For a role that may write, so that only rowcall stands in the way.
    pub fn address(&self) -> String {
        match self.engine {
            Engine::Postgres => format!("postgres://owner:{PASSWORD}@127.0.0.1:{}/{}", self.server().port(), self.name),
            Engine::MariaDb => format!("mysql://owner:{PASSWORD}@127.0.0.1:{}/{}", self.server().port(), self.name),
            Engine::Sqlite | Engine::DuckDb => self.path("my shop.db").to_string_lossy().into_owned(),
        }
    }

    /// Through the engine's own client. On a server, gives what that printed.
    pub fn execute(&self, script: &str) -> String {
        match self.engine {
            Engine::Postgres => return succeed(self.server().psql(&self.name).arg(script)),
            Engine::MariaDb => return succeed(self.server().mariadb(&self.name).arg(script)),
            Engine::Sqlite => rusqlite::Connection::open(self.address()).unwrap().execute_batch(script).unwrap(),
            #[cfg(feature = "duckdb")]
            Engine::DuckDb => duckdb::Connection::open(self.address()).unwrap().execute_batch(script).unwrap(),
            #[cfg(not(feature = "duckdb"))]
            Engine::DuckDb => panic!("this test needs --features duckdb"),
        }
        String::new()
    }

    /// As `execute` does, but any may fail. Gives how many did not.
    pub fn try_each(&self, scripts: &[String]) -> usize {
        let succeeds = |client: &mut Command| client.env_remove("LD_LIBRARY_PATH").output().unwrap().status.success();
        let runs: Box<dyn Fn(&str) -> bool> = match self.engine {
            Engine::Postgres => Box::new(|script| succeeds(self.server().psql(&self.name).arg(script))),
            // Quotes are read as in rowcall's sessions, and the client leaves comments to the server.
            Engine::MariaDb => Box::new(|script| {
                succeeds(self.server().mariadb(&self.name).args([
                    script,
                    "--comments",
                    "--binary-mode",
                    "--init-command=SET sql_mode = ''",
                ]))
            }),
            Engine::Sqlite => {
                let connection = rusqlite::Connection::open(self.address()).unwrap();
                Box::new(move |script| connection.execute_batch(script).is_ok())
            }
            #[cfg(feature = "duckdb")]
            Engine::DuckDb => {
                let connection = duckdb::Connection::open(self.address()).unwrap();
                Box::new(move |script| connection.execute_batch(script).is_ok())
            }
            #[cfg(not(feature = "duckdb"))]
            Engine::DuckDb => panic!("this test needs --features duckdb"),
        };
        scripts.iter().filter(|script| runs(script)).count()
    }

    /// How many of the server's other sessions are running a statement with this text in it.
    pub fn running(&self, text: &str) -> usize {
        let count = match self.engine {
            Engine::Postgres => "pg_stat_activity WHERE state = 'active' AND pid <> pg_backend_pid() AND query",
            _ => "information_schema.processlist WHERE command = 'Query' AND id <> connection_id() AND info",
        };
        self.execute(&format!("SELECT count(*) FROM {count} LIKE '%{text}%'")).parse().unwrap()
    }
}

/// The one text that a query gives in a plain DuckDB, which may read files.
pub fn duckdb_text(query: &str) -> String {
    #[cfg(feature = "duckdb")]
    return duckdb::Connection::open_in_memory().unwrap().query_row(query, [], |row| row.get(0)).unwrap();
    #[cfg(not(feature = "duckdb"))]
    panic!("{query} needs --features duckdb")
}
