//! The connectors to users' databases.

mod address;
mod connector;
#[cfg(feature = "duckdb")]
mod duckdb;
mod embedded;
mod rows;
mod server;
mod sqlite;

pub use address::{connect, postgres_url, with_database, without_secrets};
pub use connector::{ColumnStatistics, Connector, DbError, Failure, Outcome, Plan, RowSink};
pub use rows::{Fetched, Limits, ResultColumn, ResultSet, fetch, fetch_and_fingerprint};
