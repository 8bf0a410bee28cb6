//! What a sample of a table's rows shows.

mod format;
mod secrets;
mod tally;

use rowcall_sql::dialect::TimeLayout;
use serde::{Deserialize, Serialize};

pub use format::Format;
pub(crate) use secrets::looks_secret;
pub(crate) use tally::{ColumnValues, Profiler, key_hash};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TableProfile {
    pub sampled_rows: usize,
    /// Whether the sample was the whole table.
    pub is_complete: bool,
    /// Why the sample ended early.
    pub problem: Option<String>,
    pub columns: Vec<ColumnProfile>,
}

/// Of the sample, except where the database has statistics of the whole table.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ColumnProfile {
    pub null_share: f32,
    pub distinct: u64,
    /// No value came twice, and hardly any is missing.
    pub is_unique: bool,
    /// The least and the greatest, of numbers and dates.
    pub range: Option<[String; 2]>,
    /// The commonest values first.
    pub examples: Vec<String>,
    /// Every value of a text column that has only a few.
    pub categories: Vec<String>,
    pub format: Option<Format>,
    /// Of values that are read as times, with whether any has a time of day. Also set where `format` is not.
    pub(crate) time_layout: Option<(TimeLayout, bool)>,
    /// By its name or by its values. Nothing else is then known of it.
    pub is_secret: bool,
    /// Whether a text that the index lacks is not in the table either.
    pub is_fully_indexed: bool,
    pub integers: usize,
    pub reals: usize,
    pub texts: usize,
    pub has_long_text: bool,
}

impl TableProfile {
    pub fn is_empty(&self) -> bool {
        self.is_complete && self.sampled_rows == 0
    }
}

impl ColumnProfile {
    pub fn holds_text(&self) -> bool {
        self.texts > self.integers + self.reals
    }

    pub fn has_values(&self) -> bool {
        self.integers + self.reals + self.texts > 0
    }
}
