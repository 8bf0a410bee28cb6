mod catalog;
mod settings;

use std::time::Duration;

use async_trait::async_trait;
use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use rowcall_sql::dialect::POSTGRES;
use rowcall_sql::{Catalog, Dialect, Table, Value, ValueType};
use sqlx::error::DatabaseError;
use sqlx::postgres::{PgColumn, PgConnectOptions, PgConnection, PgRow};
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Executor, Row, SqlSafeStr, Statement, TypeInfo, ValueRef};
use url::Url;

use super::{CONNECT_TIME, Driver, LOCK_WAIT, Place, Session, Trouble, text, within};
use crate::rows::{MAX_ROW_BYTES, TOO_LARGE_MARK};
use crate::{DbError, Plan, ResultColumn};

/// sqlx logs any other parameter with its value, which may be a secret.
const PARAMETERS: [&str; 12] = [
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "options",
    "application_name",
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
];
/// From this version on, the server can notice in mid-query that its client has gone.
const NOTICES_LEAVING_FROM: u32 = 14;

pub(crate) struct Postgres {
    options: PgConnectOptions,
    place: Place,
    /// What each transaction sets beside its limits.
    settings: String,
}

impl Postgres {
    pub async fn open(mut url: Url) -> Result<Self, DbError> {
        let parameters: Vec<_> = url.query_pairs().into_owned().filter_map(in_libpq_words).collect();
        url.query_pairs_mut().clear().extend_pairs(parameters);
        let options = PgConnectOptions::from_url(&url).map_err(|error| DbError::BadAddress(error.to_string()))?;
        let name = options.get_application_name().unwrap_or("rowcall").to_owned();
        // Poolers refuse start-up parameters that they do not know, and mix up named statements.
        let options = options.application_name(&name).extra_float_digits(None).statement_cache_capacity(0);

        let host = options.get_socket().map_or_else(|| options.get_host().into(), |path| path.display().to_string());
        let database = options.get_database().unwrap_or(options.get_username()).to_owned();
        let address = format!("postgres://{}@{host}:{}/{database}", options.get_username(), options.get_port());
        let place = Place { database, address };
        let own = within(CONNECT_TIME, settings::read(&options)).await.map_err(|error| place.unavailable(error))?;
        Ok(Self { options: options.disable_statement_logging(), place, settings: restored(&own) })
    }
}

fn in_libpq_words((name, value): (String, String)) -> Option<(String, String)> {
    match (name.as_str(), value.as_str()) {
        ("ssl", "true" | "1") => Some(("sslmode".into(), "require".into())),
        ("ssl", "false" | "0") => Some(("sslmode".into(), "disable".into())),
        ("ssl" | "ssl-mode" | "ssl_mode", _) => Some(("sslmode".into(), value)),
        ("sslrootcert", "system") => None,
        _ => PARAMETERS.contains(&name.as_str()).then_some((name, value)),
    }
}

/// Undoes what sqlx forces on a session.
fn restored(own: &settings::Settings) -> String {
    let given = |name| own.get(name).map_or("", String::as_str);
    let zone = std::env::var("PGTZ").ok().filter(|zone| !zone.is_empty());
    let zone = POSTGRES.literal(zone.as_deref().or(own.get("TimeZone").map(String::as_str)).unwrap_or("UTC"));
    let order = ["DMY", "YMD"].into_iter().find(|order| given("DateStyle").contains(order)).unwrap_or("MDY");
    let mut settings = format!("SET LOCAL TimeZone = {zone}; SET LOCAL DateStyle = 'ISO, {order}';");
    let major = given("server_version").split(|c: char| !c.is_ascii_digit()).next().and_then(|n| n.parse().ok());
    if major >= Some(NOTICES_LEAVING_FROM) {
        // A server on Windows refuses the setting, which must not fail the transaction.
        settings += "SELECT set_config('client_connection_check_interval', '500', true) WHERE version() ~* 'linux';";
    }
    settings
}

#[async_trait]
impl Driver for Postgres {
    fn dialect(&self) -> &'static Dialect {
        &POSTGRES
    }

    fn place(&self) -> &Place {
        &self.place
    }

    async fn connect(&self) -> sqlx::Result<Box<dyn Session>> {
        Ok(Box::new(self.options.connect().await?))
    }

    fn begin(&self, timeout: Duration, _: usize) -> String {
        let (limit, lock) = (timeout.as_millis().max(1), LOCK_WAIT.as_millis());
        // The guard reads a backslash in a string as itself, so the server must.
        format!(
            "BEGIN READ ONLY; SET LOCAL standard_conforming_strings = on; SET LOCAL lock_timeout = {lock}; \
             SET LOCAL idle_in_transaction_session_timeout = {idle}; {} SELECT pg_backend_pid(); \
             SET LOCAL statement_timeout = {limit}",
            self.settings,
            idle = limit + CONNECT_TIME.as_millis(),
        )
    }

    fn cancel(&self, session: &Value) -> String {
        format!("SELECT pg_cancel_backend({session})")
    }

    /// A cursor would also do, but its query cannot use parallel workers.
    fn limited(&self, sql: &str, row_limit: usize) -> String {
        let (limit, size) = (row_limit.min(i64::MAX as usize), "pg_column_size(measured.*)");
        format!(
            "SELECT * FROM (SELECT * FROM (\n{sql}\n) AS capped LIMIT {limit}) AS measured \
             WHERE CASE WHEN {size} <= {MAX_ROW_BYTES} THEN true ELSE ('{TOO_LARGE_MARK}' || {size})::boolean END"
        )
    }

    fn trouble(&self, error: &dyn DatabaseError) -> Trouble {
        match &*error.code().unwrap_or_default() {
            "57014" => Trouble::Timeout,
            "22P02" if error.message().contains(TOO_LARGE_MARK) => Trouble::TooLarge,
            "55P03" => Trouble::Locked,
            code if code.starts_with("57P") || code.starts_with("08") && code != "08P01" => Trouble::Unavailable,
            _ => Trouble::BadQuery,
        }
    }

    fn schema_version(&self) -> String {
        include_str!("version.sql").into()
    }

    async fn catalog(&self, session: &mut dyn Session) -> sqlx::Result<Catalog> {
        catalog::read(session).await
    }

    fn statistics(&self, table: &Table, columns: &str) -> String {
        let (schema, name) = (POSTGRES.literal(&table.schema), POSTGRES.literal(&table.name));
        format!(
            "SELECT * FROM ({}) AS known (name, nulls, count, common, ordered, schema, parent, inherited) \
             WHERE schema = {schema} AND parent = {name} AND name IN ({columns}) ORDER BY inherited",
            include_str!("statistics.sql")
        )
    }

    async fn explain(&self, session: &mut dyn Session, sql: &str) -> sqlx::Result<Plan> {
        /// What the planner charges for handling one row.
        const COST_OF_A_ROW: f64 = 0.01;
        let steps = session.rows(format!("EXPLAIN SELECT * FROM (\n{sql}\n) AS planned")).await?;
        let top = steps.iter().flatten().next().map(text).unwrap_or_default();
        let cost = top.rsplit_once("..").and_then(|(_, rest)| rest.split(' ').next()?.parse::<f64>().ok());
        Ok(Plan { cost: (cost.unwrap_or(0.0) / COST_OF_A_ROW).max(1.0) })
    }
}

#[async_trait]
impl Session for PgConnection {
    fn stream(&mut self, sql: String) -> BoxStream<'_, sqlx::Result<Vec<Value>>> {
        let mut types = Vec::new();
        let convert = move |row: PgRow| {
            // Rows of an earlier statement in the same text may have had other columns.
            if types.len() != row.len() || row.len() == 1 {
                types = row.columns().iter().map(value_type).collect();
            }
            let cell = |(index, kind): (usize, &ValueType)| match row.try_get_raw(index) {
                Ok(raw) if !raw.is_null() => Value::from_text(*kind, raw.as_bytes().unwrap_or_default()),
                _ => Value::Null,
            };
            types.iter().enumerate().map(cell).collect()
        };
        sqlx::raw_sql(AssertSqlSafe(sql)).fetch(self).map_ok(convert).boxed()
    }

    async fn describe(&mut self, sql: &str) -> sqlx::Result<Vec<ResultColumn>> {
        let statement = self.prepare(AssertSqlSafe(sql).into_sql_str()).await?;
        let column = |column: &PgColumn| ResultColumn { name: column.name().into(), value_type: value_type(column) };
        Ok(statement.columns().iter().map(column).collect())
    }
}

fn value_type(column: &PgColumn) -> ValueType {
    match ValueType::named(column.type_info().name()) {
        ValueType::Unknown => ValueType::Text,
        known => known,
    }
}
