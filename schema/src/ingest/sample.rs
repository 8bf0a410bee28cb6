//! Reads one table, gently.

use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant, SystemTime};

use rowcall_db::{DbError, Failure};
use rowcall_sql::{ColumnId, TableId};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::profile::{ColumnValues, Profiler, looks_secret};
use crate::{ScopedDatabase, TableProfile};

const SAMPLE_TIME: Duration = Duration::from_secs(10);
/// Shared among the tables: small ones are read whole, and the rest get equal numbers of rows.
const CELLS_IN_ALL: usize = 24_000_000;
const MIN_ROWS: usize = 500;
const MAX_ROWS: usize = 2_000_000;
const ROWS_WHERE_UNKNOWN: usize = 10_000;

/// What to read of a table.
pub(super) struct Order {
    pub table: TableId,
    /// Changes with anything that would make a sample say something else about the same rows.
    pub shape: u64,
    is_read: Vec<bool>,
    /// The columns that the configuration wants sampled, even if they look secret.
    is_wanted: Vec<bool>,
    rows: usize,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub data_version: u64,
    pub taken_at: SystemTime,
    pub took: Duration,
    pub was_cut_short: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Sample {
    pub stamp: Stamp,
    pub profile: TableProfile,
    pub values: Vec<ColumnValues>,
}

pub(super) fn orders(database: &ScopedDatabase) -> Vec<Order> {
    let (catalog, source) = (&database.catalog, &database.source);
    let cells = |rows: usize| -> usize {
        let stored = catalog.tables.iter().filter(|table| table.holds_rows());
        stored
            .map(|table| {
                table.row_estimate.map_or(ROWS_WHERE_UNKNOWN, |all| all as usize).min(rows) * table.columns.len()
            })
            .sum()
    };
    let mut fitting =
        std::iter::successors(Some(MAX_ROWS), |rows| Some(rows * 9 / 10)).take_while(|rows| *rows > MIN_ROWS);
    let rows = source.sample_rows.or_else(|| fitting.find(|rows| cells(*rows) <= CELLS_IN_ALL)).unwrap_or(MIN_ROWS);

    let mut secret_names = rustc_hash::FxHashMap::default();
    let order = |id: TableId| {
        let (table, mut hasher) = (&catalog[id], Xxh3::new());
        let is_wanted: Vec<_> =
            catalog.columns_of(id).map(|column| database.also_sampled.columns.contains(&column)).collect();
        // A view can be any amount of work, and its values are in the tables beneath it.
        let is_scanned = table.holds_rows() || database.also_sampled.tables.contains(&id);
        // A view may show a secret under another name.
        let origins =
            is_scanned.then(|| catalog.view_facts(database.dialect(), id)).flatten().map(|facts| facts.origins);
        let is_read = |column: ColumnId| {
            let (own, place) = (&catalog[column], column.position as usize);
            (&own.name, &own.declared_type, &own.enum_values, own.in_primary_key).hash(&mut hasher);
            let origin = origins.as_ref().and_then(|all| *all.get(place)?);
            let mut names = origin.into_iter().chain([column]).map(|one| &catalog[one].name);
            is_scanned
                && (is_wanted[place]
                    || !names.any(|name| *secret_names.entry(name).or_insert_with(|| looks_secret(name))))
        };
        let is_read: Vec<_> = catalog.columns_of(id).map(is_read).collect();
        (&table.schema, &table.name, &table.view_definition, &is_read, &is_wanted, source.sample_rows)
            .hash(&mut hasher);
        // A CSV file or the like gives no hint of its size, and may be far larger than was allowed for.
        let rows =
            if source.sample_rows.is_some() { rows } else { rows.min(CELLS_IN_ALL / 2 / table.columns.len().max(1)) };
        Order { table: id, shape: hasher.finish(), is_read, is_wanted, rows }
    };
    catalog.table_ids().map(order).collect()
}

impl Order {
    pub fn reads_rows(&self) -> bool {
        self.is_read.contains(&true)
    }

    pub async fn take(&self, database: &ScopedDatabase) -> Result<Sample, DbError> {
        let (table, started) = (&database.catalog[self.table], Instant::now());
        let (mut profiler, mut statistics) = (Profiler::new(table.columns.len()), Vec::new());
        let mut profile = TableProfile::default();
        if self.reads_rows() {
            if table.row_estimate.is_some_and(|all| all as usize > self.rows) {
                let read = table.columns.iter().zip(&self.is_read).filter(|(_, is_read)| **is_read);
                let names: Vec<_> = read.map(|(column, _)| column.name.as_str()).collect();
                statistics = database.connector.statistics(table, &names).await?;
            }
            for rows in [self.rows, MIN_ROWS] {
                let sql = database.guard().sample(self.table, &self.is_read, rows);
                let failure = database.connector.run(&sql, SAMPLE_TIME, rows + 1, &mut profiler).await?.err();
                profile.is_complete = failure.is_none() && profiler.rows <= rows && !sql.is_partial();
                profile.problem = failure.as_ref().map(Failure::cause);
                // An engine that gives all of its rows or none may manage fewer.
                if !(matches!(failure, Some(Failure::Timeout(_))) && profiler.rows == 0 && rows > MIN_ROWS) {
                    break;
                }
            }
        }
        profile.sampled_rows = profiler.rows;
        let (columns, values) =
            profiler.finish(&table.columns, &statistics, profile.is_complete, |position| self.is_wanted[position]);
        profile.columns = columns;
        for ((profile, column), _) in
            profile.columns.iter_mut().zip(&table.columns).zip(&self.is_read).filter(|(_, is_read)| !**is_read)
        {
            *profile = crate::ColumnProfile { is_secret: looks_secret(&column.name), ..Default::default() };
        }
        let stamp = Stamp {
            data_version: table.data_version,
            taken_at: SystemTime::now(),
            took: started.elapsed(),
            was_cut_short: profile.problem.is_some(),
        };
        Ok(Sample { stamp, profile, values })
    }
}
