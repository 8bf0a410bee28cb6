//! Real, throwaway databases and services for tests. Servers listen on free loopback ports and end with the test process.

mod disk;
mod hub;
mod process;
mod queries;
mod scratch;
mod servers;
mod services;

pub use disk::SmallDisk;
pub use hub::StandInHub;
pub use process::program;
pub use queries::{QueryMaker, Shape};
pub use scratch::{Engine, Scratch, duckdb_text};
pub use servers::{PASSWORD, Redis, SERVER_TIME_ZONE, Server, mariadb, pgbouncer, postgres};
pub use services::{LlamaServer, OtlpReceiver};
