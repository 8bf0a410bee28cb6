//! MySQL and MariaDB.

mod catalog;

use std::collections::HashMap;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use rowcall_sql::dialect::{MYSQL, MYSQL_IGNORING_CASE};
use rowcall_sql::{Catalog, Dialect, Table, Value, ValueType};
use sqlx::error::DatabaseError;
use sqlx::mysql::{MySqlColumn, MySqlConnectOptions, MySqlConnection, MySqlDatabaseError, MySqlRow};
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Executor, Row, SqlSafeStr, Statement, Type, TypeInfo};
use url::Url;

use super::{CONNECT_TIME, Driver, LOCK_WAIT, Place, Session, Trouble, flag, text, within};
use crate::{DbError, Plan, ResultColumn};

/// Under these the server reads quotes in another way than the guard does.
const MISLEADING_MODES: [&str; 8] =
    ["ANSI_QUOTES", "NO_BACKSLASH_ESCAPES", "ANSI", "ORACLE", "MSSQL", "DB2", "MAXDB", "POSTGRESQL"];

pub(crate) struct MySql {
    options: MySqlConnectOptions,
    place: Place,
    is_mariadb: bool,
    ignores_case: bool,
    mode: String,
}

impl MySql {
    pub async fn open(mut url: Url) -> Result<Self, DbError> {
        let parameters: Vec<_> = url.query_pairs().into_owned().filter_map(in_sqlx_words).collect();
        // As in MySQL's own client, naming an authority asks for it to be checked, unless a mode follows.
        let implied = parameters.iter().any(|(name, _)| name == "ssl-ca").then_some(("ssl-mode", "verify_ca"));
        url.query_pairs_mut().clear().extend_pairs(implied).extend_pairs(parameters);
        let options = MySqlConnectOptions::from_url(&url).map_err(|error| DbError::BadAddress(error.to_string()))?;
        // Left to itself, sqlx would move the session to UTC and change what `||` means.
        let options = options.timezone(None).pipes_as_concat(false).statement_cache_capacity(0);
        let options = options.disable_statement_logging();

        let host = options.get_socket().map_or_else(|| options.get_host().into(), |path| path.display().to_string());
        let database = options.get_database().unwrap_or_default();
        let address = format!("mysql://{}@{host}:{}/{database}", options.get_username(), options.get_port());
        let place = Place { database: options.get_database().unwrap_or(&host).to_owned(), address };
        let about = "SELECT version(), @@lower_case_table_names > 0, @@sql_mode";
        let about = within(CONNECT_TIME, async { options.connect().await?.rows(about.into()).await }).await;
        let about = about.map_err(|error| place.unavailable(error))?.concat();
        let mode = text(&about[2]);
        Ok(Self {
            is_mariadb: text(&about[0]).contains("MariaDB"),
            ignores_case: flag(&about[1]),
            mode: mode.split(',').filter(|mode| !MISLEADING_MODES.contains(mode)).collect::<Vec<_>>().join(","),
            options,
            place,
        })
    }
}

/// sqlx passes over a parameter that it does not know, which for `ssl_ca` would mean no check of the server.
fn in_sqlx_words((name, value): (String, String)) -> Option<(String, String)> {
    let name = name.to_lowercase().replace('_', "-");
    let mode = |mode: &str| Some(("ssl-mode".into(), mode.into()));
    match (name.as_str(), value.to_lowercase().as_str()) {
        ("sslmode" | "ssl-mode" | "ssl", given) => mode(match given {
            "disable" | "false" | "0" => "disabled",
            "prefer" => "preferred",
            "require" | "true" | "1" => "required",
            "verify-ca" => "verify_ca",
            "verify-full" => "verify_identity",
            other => other,
        }),
        ("ssl-verify-cert", "true" | "1") => mode("verify_ca"),
        ("ssl-verify-identity", "true" | "1") => mode("verify_identity"),
        ("sslrootcert" | "sslca", _) => Some(("ssl-ca".into(), value)),
        ("unix-socket", _) => Some(("socket".into(), value)),
        // Results are read as UTF-8, and in some other encodings a backslash can hide in a character.
        ("charset" | "collation", _) => None,
        _ => Some((name, value)),
    }
}

#[async_trait]
impl Driver for MySql {
    fn dialect(&self) -> &'static Dialect {
        if self.ignores_case { &MYSQL_IGNORING_CASE } else { &MYSQL }
    }

    fn place(&self) -> &Place {
        &self.place
    }

    async fn connect(&self) -> sqlx::Result<Box<dyn Session>> {
        Ok(Box::new(self.options.connect().await?))
    }

    fn begin(&self, timeout: Duration, row_limit: usize) -> String {
        let (milliseconds, lock) = (timeout.as_millis().max(1), LOCK_WAIT.as_secs());
        let limit = match self.is_mariadb {
            true => format!("max_statement_time = {}", milliseconds as f64 / 1000.0),
            false => format!("max_execution_time = {milliseconds}"),
        };
        // It is the session's being read-only that stops DDL, which would first commit the transaction.
        format!(
            "SET SESSION TRANSACTION READ ONLY; START TRANSACTION READ ONLY; SELECT connection_id() LIMIT 1; \
             SET SESSION sql_mode = '{}', lock_wait_timeout = {lock}, sql_select_limit = {row_limit}, {limit}",
            self.mode
        )
    }

    fn cancel(&self, session: &Value) -> String {
        format!("KILL QUERY {session}")
    }

    /// `sql_select_limit` does it. Inside a subquery, an ORDER BY would be dropped.
    fn limited(&self, sql: &str, _: usize) -> String {
        sql.into()
    }

    fn trouble(&self, error: &dyn DatabaseError) -> Trouble {
        match error.try_downcast_ref().map_or(0, MySqlDatabaseError::number) {
            1969 | 3024 => Trouble::Timeout,
            1205 => Trouble::Locked,
            1053 | 1317 | 1927 | 4031 => Trouble::Unavailable,
            _ => Trouble::BadQuery,
        }
    }

    fn schema_version(&self) -> String {
        catalog::in_scope(include_str!("version.sql"), self.options.get_database())
    }

    async fn catalog(&self, session: &mut dyn Session) -> sqlx::Result<Catalog> {
        if !self.is_mariadb {
            // Or a table's size and time of change would be a day old.
            let _ = session.rows("SET SESSION information_schema_stats_expiry = 0".into()).await;
        }
        catalog::read(session, self.options.get_database()).await
    }

    fn statistics(&self, table: &Table, columns: &str) -> String {
        let (schema, name) = (MYSQL.literal(&table.schema), MYSQL.literal(&table.name));
        format!(
            "SELECT column_name, NULL, max(cardinality), NULL, NULL FROM information_schema.statistics \
             WHERE table_schema = {schema} AND table_name = {name} AND seq_in_index = 1 \
             AND column_name IN ({columns}) GROUP BY column_name"
        )
    }

    /// The tables of one SELECT are nested loops.
    async fn explain(&self, session: &mut dyn Session, sql: &str) -> sqlx::Result<Plan> {
        let (format, rows_column) = if self.is_mariadb { ("", 8) } else { ("FORMAT=TRADITIONAL", 9) };
        let mut loops: HashMap<String, f64> = HashMap::new();
        for step in session.rows(format!("EXPLAIN {format} {sql}")).await? {
            let rows = step.get(rows_column).and_then(|rows| text(rows).split(' ').next()?.parse().ok());
            *loops.entry(text(&step[0])).or_insert(1.0) *= rows.unwrap_or(1f64).max(1.0);
        }
        Ok(Plan { cost: loops.values().sum::<f64>().max(1.0) })
    }
}

#[async_trait]
impl Session for MySqlConnection {
    fn stream(&mut self, sql: String) -> BoxStream<'_, sqlx::Result<Vec<Value>>> {
        let mut types = Vec::new();
        let convert = move |row: MySqlRow| {
            if types.is_empty() {
                types = row.columns().iter().map(|one| (value_type(one), one.type_info().name() == "BIT")).collect();
            }
            let cell = |(index, &(kind, is_bits))| match row.try_get_unchecked::<&[u8], usize>(index) {
                Err(_) => Value::Null,
                Ok(bits) if is_bits => Value::Integer(bits.iter().fold(0, |all, byte| all << 8 | i64::from(*byte))),
                Ok(bytes) if kind == ValueType::Blob => Value::Blob(bytes.to_vec()),
                Ok(text) => Value::from_text(kind, text),
            };
            types.iter().enumerate().map(cell).collect()
        };
        sqlx::raw_sql(AssertSqlSafe(sql)).fetch(self).map_ok(convert).boxed()
    }

    async fn describe(&mut self, sql: &str) -> sqlx::Result<Vec<ResultColumn>> {
        let statement = self.prepare(AssertSqlSafe(sql).into_sql_str()).await?;
        let column = |column: &MySqlColumn| ResultColumn { name: column.name().into(), value_type: value_type(column) };
        Ok(statement.columns().iter().map(column).collect())
    }
}

fn value_type(column: &MySqlColumn) -> ValueType {
    match column.type_info().name() {
        // A TINYINT(1) can hold 5.
        "BOOLEAN" | "BIT" => ValueType::Integer,
        "GEOMETRY" | "VECTOR" => ValueType::Blob,
        // Text with a binary collation is named as bytes are.
        _ if <str as Type<sqlx::MySql>>::compatible(column.type_info()) => ValueType::Text,
        name => ValueType::named(name),
    }
}
