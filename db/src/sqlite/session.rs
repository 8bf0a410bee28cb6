//! The second layer of protection: a connection that cannot write, whatever SQL reaches it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rowcall_sql::Catalog;
use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, OpenFlags};

use crate::rows::MAX_ROW_BYTES;

/// For all of SQLite in this process. Large sorts go to disk long before it.
const MAX_HEAP_BYTES: usize = 1 << 30;
const LOCK_WAIT: Duration = Duration::from_secs(3);

/// Lower-case table and column names. An empty column stands for the whole table.
pub(super) type Hidden = Arc<HashSet<(String, String)>>;

pub(super) fn hidden_in(catalog: &Catalog) -> Hidden {
    let tables = catalog.hidden_tables.iter().map(|table| (&*table.name, ""));
    let columns =
        catalog.tables.iter().flat_map(|table| table.hidden_columns.iter().map(|name| (&*table.name, &**name)));
    Arc::new(tables.chain(columns).map(|(table, column)| key(table, column)).collect())
}

fn key(table: &str, column: &str) -> (String, String) {
    (table.to_ascii_lowercase(), column.to_ascii_lowercase())
}

pub(super) fn open(path: &Path) -> rusqlite::Result<Connection> {
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(LOCK_WAIT)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES as i32)?;
    connection.execute_batch(&format!("PRAGMA query_only = ON; PRAGMA hard_heap_limit = {MAX_HEAP_BYTES}"))?;
    super::functions::register(&connection)?;
    Ok(connection)
}

/// For users' and models' SQL. Reading the catalogue needs the pragmas that this forbids.
pub(super) fn restrict(connection: &mut Connection, hidden: Hidden) -> rusqlite::Result<()> {
    connection.authorizer(Some(move |context: AuthContext| {
        let allowed = match context.action {
            AuthAction::Read { table_name, column_name } => {
                hidden.is_empty() || [column_name, ""].iter().all(|column| !hidden.contains(&key(table_name, column)))
            }
            // Full-text and R-tree tables ask these while they are read.
            AuthAction::Pragma { pragma_name, pragma_value } => {
                pragma_value.is_none() && matches!(pragma_name, "data_version" | "page_size")
            }
            AuthAction::Function { function_name } => !matches!(function_name, "load_extension" | "fts3_tokenizer"),
            AuthAction::Attach { .. } | AuthAction::Transaction { .. } | AuthAction::Savepoint { .. } => false,
            // Virtual tables prepare writes that they never run. The read-only file stops any that is run.
            _ => true,
        };
        if allowed { Authorization::Allow } else { Authorization::Deny }
    }))
}
