//! The state as a file under `ROWCALL_HOME`.

use std::fs::File;
use std::io;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyPoolOptions;

use crate::{StateError, Store, store};

/// A commit is on the disk before it is acknowledged, and what is deleted is overwritten.
const SESSION: &str = "PRAGMA busy_timeout = 30000; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON";
const CONNECTIONS: u32 = 4;

impl Store {
    /// Several processes may have it open at once.
    pub async fn open(home: &Path) -> Result<Self, StateError> {
        let unopenable = |cause: String| StateError::Open { path: home.to_owned(), cause };
        let folder = home.to_owned();
        let prepared = tokio::task::spawn_blocking(move || prepare(&folder)).await.map_err(io::Error::other);
        let (url, _lock) = prepared.flatten().map_err(|error| unopenable(error.to_string()))?;
        sqlx::any::install_default_drivers();
        let options = AnyPoolOptions::new().max_connections(CONNECTIONS).test_before_acquire(false);
        let opening = async {
            let pool = store::with_session(options, SESSION).connect(&url).await?;
            sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&pool).await?;
            store::migrate(pool.begin().await?).await?;
            Ok(Self { pool })
        };
        opening.await.map_err(|error| match error {
            StateError::Query(cause) => unopenable(cause),
            other => other,
        })
    }
}

/// The file's address, and a lock under which one process at a time sets it up.
fn prepare(home: &Path) -> io::Result<(String, File)> {
    rowcall_config::create_private_folder(home)?;
    let mut private = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
    let lock = private.write(true).create(true).truncate(false).open(home.join("state.lock"))?;
    lock.lock()?;
    // SQLite gives its journal the file's mode. An existing file is not opened here: closing it would drop its locks.
    let path = std::path::absolute(home.join("state.sqlite"))?;
    if !path.exists() {
        private.open(&path)?;
    }
    Ok((format!("sqlite:{}", utf8_percent_encode(&path.to_string_lossy(), NON_ALPHANUMERIC)), lock))
}
