//! Builds the index from a sample of each table, reading only what the samples at hand do not cover.

mod sample;
mod shared;
mod store;

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::Path;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use xxhash_rust::xxh3::Xxh3;

use crate::index_file::{IndexFile, Summary};
use crate::joins::{Samples, infer};
use crate::{NameIndex, SchemaError, ScopedDatabase, ValueIndexBuilder};
pub(crate) use sample::Stamp;
use sample::{Order, Sample};
use shared::SharedSamples;
use store::SampleStore;

const TABLES_AT_ONCE: usize = 3;
/// Changed rows are read again at once if that is this quick in all, and otherwise once a day.
const QUICK: Duration = Duration::from_secs(2);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A standby server, for one, does not say that its rows have changed.
const WEEK: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Which tables to read again, beside those that are new or have changed their shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Refresh {
    /// Those whose rows have changed, if that is quick or their samples are old.
    IfStale,
    /// All whose rows have changed.
    Changed,
    Everything,
}

/// Told how many tables are done, out of how many.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// What one run did.
#[derive(Debug, Clone, Default)]
pub struct IngestReport {
    pub tables_read: usize,
    pub redis_failure: Option<String>,
}

struct Run<'a> {
    database: &'a ScopedDatabase,
    rereads_changed: bool,
    store: SampleStore,
    shared: SharedSamples,
}

pub(crate) async fn index(
    database: &ScopedDatabase,
    refresh: Refresh,
    progress: Progress<'_>,
) -> Result<(IndexFile, IngestReport), SchemaError> {
    let (folder, orders) = (database.state_folder(), sample::orders(database));
    let (path, catalog_hash) = (folder.join("index"), catalog_hash(database, &orders));
    let old = IndexFile::open(&path).ok();
    let versions: HashSet<_> =
        orders.iter().map(|order| (order.shape, database.catalog[order.table].data_version)).collect();
    let changed = old
        .iter()
        .flat_map(|old| &old.summary.stamps)
        .filter(|(shape, stamp)| !versions.contains(&(*shape, stamp.data_version)));
    let rereads_changed =
        refresh != Refresh::IfStale || changed.map(|(_, stamp)| stamp.took).sum::<Duration>() <= QUICK;

    let old = old.filter(|old| old.summary.catalog_hash == catalog_hash && refresh != Refresh::Everything);
    let unwritable = |cause| SchemaError::State { folder: database.source.home.clone(), cause };
    let store = SampleStore::open(&folder).map_err(unwritable)?;
    let mut run = Run { database, rereads_changed, store, shared: SharedSamples::default() };
    match old {
        Some(old)
            if (refresh == Refresh::IfStale || database.source.redis_url.is_none())
                && orders.iter().zip(&old.summary.stamps).all(|(order, (_, stamp))| run.will_do(order, stamp)) =>
        {
            return Ok((old, IngestReport::default()));
        }
        Some(_) => {}
        None => forget_derived_files(&folder).map_err(unwritable)?,
    }
    run.shared = SharedSamples::open(database.source.redis_url.as_deref(), &database.key()).await;
    let kept = orders.iter().filter(|_| refresh != Refresh::Everything).map(|order| store::name(order.shape)).collect();
    run.store.keep_only(&kept).map_err(unwritable)?;
    run.shared.keep_only(&kept).await;

    let (catalog, mut report) = (&database.catalog, IngestReport::default());
    let (mut values, mut stamps, mut samples) = (ValueIndexBuilder::default(), Vec::new(), Samples::default());
    let mut arriving = stream::iter(0..orders.len()).map(|index| run.sample(&orders[index])).buffered(TABLES_AT_ONCE);
    for order in &orders {
        progress(stamps.len(), orders.len());
        let Some((sample, was_read)) = arriving.next().await.transpose()? else { break };
        report.tables_read += usize::from(was_read);
        catalog.columns_of(order.table).zip(&sample.values).for_each(|(column, own)| values.add(column, &own.texts()));
        stamps.push((order.shape, sample.stamp));
        samples.add(sample.profile, sample.values);
    }
    drop(arriving);
    let names = NameIndex::new(catalog);
    let inferred = infer(database, &names.lexicon, &samples).await?;
    let summary = Summary { catalog_hash, stamps, tables: samples.into_profiles(), names, inferred };
    let index = IndexFile::write(&path, &summary, values).map_err(unwritable)?;
    Ok((index, IngestReport { redis_failure: run.shared.failure.into_inner(), ..report }))
}

impl Run<'_> {
    fn will_do(&self, order: &Order, stamp: &Stamp) -> bool {
        let age = stamp.taken_at.elapsed().unwrap_or_default();
        let has_changed = stamp.data_version != self.database.catalog[order.table].data_version;
        // A table that was locked for a moment is soon tried again, and a slow one is not.
        let is_due_for_a_retry = stamp.was_cut_short && age > 100 * stamp.took;
        !order.reads_rows()
            || age < WEEK && !is_due_for_a_retry && !(has_changed && (self.rereads_changed || age > DAY))
    }

    /// Also says whether it had to read the table.
    async fn sample(&self, order: &Order) -> Result<(Sample, bool), SchemaError> {
        let unwritable = |cause| SchemaError::State { folder: self.database.source.home.clone(), cause };
        let usable =
            |bytes: Vec<u8>| Some((store::decode(&bytes).filter(|one| self.will_do(order, &one.stamp))?, bytes));
        if let Some((sample, bytes)) = self.store.get(order.shape).and_then(usable) {
            self.shared.put(order.shape, &bytes).await;
            return Ok((sample, false));
        }
        if let Some((sample, bytes)) = self.shared.get(order.shape).await.and_then(usable) {
            return self.store.put(order.shape, &bytes).map(|()| (sample, false)).map_err(unwritable);
        }
        let sample = order.take(self.database).await?;
        let bytes = store::encode(&sample).map_err(unwritable)?;
        self.store.put(order.shape, &bytes).map_err(unwritable)?;
        self.shared.put(order.shape, &bytes).await;
        Ok((sample, order.reads_rows()))
    }
}

/// The old index and saved prompts may show what is now hidden.
fn forget_derived_files(folder: &Path) -> io::Result<()> {
    let files = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| path.is_file());
    // A draft may be another process's. If it is a dead one's, writing the index removes it.
    let is_draft = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    files.filter(|path| !is_draft(path)).try_for_each(|path| store::remove(&path))
}

/// Of all that the index is built from, rows aside.
fn catalog_hash(database: &ScopedDatabase, orders: &[Order]) -> u64 {
    let mut hasher = Xxh3::new();
    for (table, order) in database.catalog.tables.iter().zip(orders) {
        (order.shape, table.needs_schema, &table.comment).hash(&mut hasher);
        table.columns.iter().for_each(|column| (&column.comment, column.is_unique).hash(&mut hasher));
    }
    database.known_joins.iter().for_each(|join| join.pairs.hash(&mut hasher));
    hasher.finish()
}
