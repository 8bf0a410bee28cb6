//! How many of one column's values another column holds, and whether that could be chance.

use std::time::{Duration, Instant};

use rowcall_db::{DbError, Limits, fetch};
use rowcall_sql::{ColumnId, TableId, Value};

use crate::profile::{ColumnValues, key_hash};
use crate::{ColumnProfile, ScopedDatabase, TableProfile};

const PROBE_LIMITS: Limits = Limits { max_rows: 1, timeout: Duration::from_millis(500) };

/// Every table's profile, with the values that finding joins needs.
#[derive(Default)]
pub(crate) struct Samples {
    profiles: Vec<TableProfile>,
    keys: Vec<Vec<Keys>>,
}

pub(super) struct Keys {
    probes: Vec<String>,
    pub probe_hashes: Vec<u32>,
    pub all_hashes: Vec<u32>,
    are_integers: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Overlap {
    pub found: usize,
    pub tried: usize,
}

impl Overlap {
    pub fn share(self) -> f32 {
        self.found as f32 / self.tried as f32
    }
}

impl Samples {
    pub fn add(&mut self, profile: TableProfile, values: Vec<ColumnValues>) {
        let keys = |mut values: ColumnValues| {
            // Old systems write 0 or -1 for "none".
            values.probes.retain(|probe| !["0", "-1"].contains(&probe.as_str()));
            let probe_hashes = values.probes.iter().map(|probe| key_hash(probe)).collect();
            let are_integers =
                !values.probes.is_empty() && values.probes.iter().all(|probe| probe.parse::<i64>().is_ok());
            Keys { are_integers, probe_hashes, probes: values.probes, all_hashes: values.key_hashes }
        };
        self.profiles.push(profile);
        self.keys.push(values.into_iter().map(keys).collect());
    }

    pub fn into_profiles(self) -> Vec<TableProfile> {
        self.profiles
    }

    pub(super) fn table(&self, table: TableId) -> &TableProfile {
        &self.profiles[table.0 as usize]
    }

    pub(super) fn profile(&self, column: ColumnId) -> &ColumnProfile {
        &self.table(column.table).columns[column.position as usize]
    }

    pub(super) fn keys(&self, column: ColumnId) -> &Keys {
        &self.keys[column.table.0 as usize][column.position as usize]
    }

    pub(super) fn is_numeric(&self, column: ColumnId) -> bool {
        self.keys(column).are_integers
    }

    /// `None` where either column has no values to go by.
    pub(super) fn overlap(&self, from: ColumnId, to: ColumnId) -> Option<Overlap> {
        let (probes, all) = (&self.keys(from).probe_hashes, &self.keys(to).all_hashes);
        let found = probes.iter().filter(|probe| all.binary_search(probe).is_ok()).count();
        (!probes.is_empty() && !all.is_empty()).then_some(Overlap { found, tried: probes.len() })
    }

    /// How likely it is that values which have nothing to do with `to` would all be found in it.
    pub(super) fn chance(&self, from: ColumnId, to: ColumnId, overlap: Overlap) -> f32 {
        let probes = &self.keys(from).probes;
        if !self.is_numeric(from) {
            // Single letters are codes of anything.
            return if probes.iter().all(|probe| probe.trim().len() < 2) {
                1.0
            } else {
                0.1f32.powi(overlap.found as i32)
            };
        }
        let numbers = || probes.iter().flat_map(|probe| probe.parse::<f64>());
        let range = self.profile(to).range.iter().flatten().flat_map(|end| end.parse::<f64>());
        let (least, greatest) = range.chain(numbers()).fold((f64::MAX, f64::MIN), |(a, b), n| (a.min(n), b.max(n)));
        // Keys that count up from 1 hold any small number, whatever gaps come later.
        let is_small =
            numbers().all(|number| number.abs() <= 2.0 * self.profile(to).distinct as f64 || number.abs() < 100.0);
        let density = self.profile(to).distinct as f64 / (greatest - least + 1.0);
        if is_small { 1.0 } else { (2.0 * density).min(1.0).powi(overlap.found as i32) as f32 }
    }

    /// Asks the database, where the key's sample is only a part of it. `None` if there is no time, or no answer.
    pub(super) async fn overlap_in_database(
        &self,
        database: &ScopedDatabase,
        (from, to): (ColumnId, ColumnId),
        deadline: Instant,
    ) -> Result<Option<Overlap>, DbError> {
        let as_stored = |probe: &String| match probe.parse() {
            Ok(number) if !self.profile(to).holds_text() => Value::Integer(number),
            _ => Value::Text(probe.clone()),
        };
        let values: Vec<_> = self.keys(from).probes.iter().map(as_stored).collect();
        if values.is_empty() || Instant::now() > deadline || !database.catalog[to.table].holds_rows() {
            return Ok(None);
        }
        let count = fetch(&*database.connector, &database.guard().count_present(to, &values), PROBE_LIMITS).await?;
        let found = count.ok().and_then(|count| count.rows.first()?.first()?.as_f64());
        Ok(found.map(|found| Overlap { found: found as usize, tried: values.len() }))
    }
}
