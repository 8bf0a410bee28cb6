//! What is known of each column, for finding joins.

use std::collections::HashMap;

use rowcall_sql::{Catalog, ColumnId, TableId, ValueType};

use super::naming::Names;
use super::overlap::Samples;
use crate::ScopedDatabase;
use crate::words::Lexicon;

/// For a column, those that a view compares it with, and that view.
pub(super) type Comparisons = HashMap<ColumnId, Vec<(ColumnId, TableId)>>;

pub(super) struct SearchContext<'a> {
    pub database: &'a ScopedDatabase,
    pub catalog: &'a Catalog,
    pub names: Names<'a>,
    pub samples: &'a Samples,
    pub in_views: Comparisons,
    /// The one column that stands for each table's rows.
    own_keys: Vec<Option<ColumnId>>,
}

impl<'a> SearchContext<'a> {
    pub fn new(
        database: &'a ScopedDatabase,
        lexicon: &'a Lexicon,
        samples: &'a Samples,
        in_views: Comparisons,
    ) -> Self {
        let (catalog, names) = (&database.catalog, Names::new(&database.catalog, lexicon));
        let mut clues = Self { database, catalog, names, samples, in_views, own_keys: Vec::new() };
        clues.own_keys = catalog.table_ids().map(|table| clues.find_own_key(table)).collect();
        clues
    }

    /// Its primary key, or else the unique column that is named or placed as one.
    fn find_own_key(&self, table: TableId) -> Option<ColumnId> {
        let may_be_unique =
            |column: &ColumnId| self.samples.profile(*column).is_unique || self.samples.table(table).sampled_rows == 0;
        let unique =
            || self.catalog.columns_of(table).filter(may_be_unique).filter(|column| self.can_be_a_key(*column));
        match self.catalog.primary_key(table)[..] {
            [only] => Some(only),
            [] => (unique().find(|column| self.names.is_its_tables_id(*column))).or_else(|| {
                unique().next().filter(|first| first.position == 0 && self.samples.table(table).sampled_rows > 1)
            }),
            _ => None,
        }
    }

    pub fn own_key(&self, table: TableId) -> Option<ColumnId> {
        self.own_keys[table.0 as usize]
    }

    pub fn is_own_key(&self, column: ColumnId) -> bool {
        self.own_key(column.table) == Some(column)
    }

    pub fn can_be_a_key(&self, column: ColumnId) -> bool {
        use ValueType::{Array, Blob, Boolean, Interval, Json, Time, Timestamp};
        let profile = self.samples.profile(column);
        !matches!(self.catalog[column].value_type(), Array | Blob | Boolean | Interval | Json | Time | Timestamp)
            && (!profile.has_values() || !self.samples.keys(column).probe_hashes.is_empty())
    }

    pub fn can_be_referred_to(&self, column: ColumnId) -> bool {
        let is_unique =
            self.is_own_key(column) || self.catalog[column].is_unique || self.samples.profile(column).is_unique;
        is_unique
            && self.can_be_a_key(column)
            && self.catalog[column.table].view_definition.is_none()
            && !self.database.copies.contains(&column.table)
    }

    pub fn have_one_kind(&self, a: ColumnId, b: ColumnId) -> bool {
        let has_values = |column| self.samples.profile(column).has_values();
        let (ours, theirs) = (self.catalog[a].value_type(), self.catalog[b].value_type());
        match has_values(a) && has_values(b) {
            true => {
                self.samples.is_numeric(a) == self.samples.is_numeric(b) || !ours.is_number() && !theirs.is_number()
            }
            false => ours.is_number() == theirs.is_number() || [ours, theirs].contains(&ValueType::Unknown),
        }
    }
}
