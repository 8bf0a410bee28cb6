//! Counts a table's values as they stream in, and turns the counts into profiles.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::ops::ControlFlow;

use rowcall_db::{ColumnStatistics, RowSink};
use rowcall_sql::{Column, Value, ValueType};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::secrets::hold_secrets;
use super::{ColumnProfile, Format};

/// Longer text is prose, which nobody types into a question.
const MAX_INDEXED_CHARS: usize = 80;
const EXAMPLES: usize = 5;
const MAX_CATEGORIES: usize = 30;
const VALUES_EXAMINED: usize = 60;
const PROBES: usize = 32;
const MAX_NULL_SHARE_OF_A_KEY: f32 = 0.02;

/// What is kept of a column for the index and for finding joins.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ColumnValues {
    /// Parted by NULs.
    texts: String,
    /// Some of its distinct values, to look for in other columns.
    pub probes: Vec<String>,
    /// Every value of a unique column, sorted.
    pub key_hashes: Vec<u32>,
}

impl ColumnValues {
    pub fn texts(&self) -> Vec<&str> {
        self.texts.split_terminator('\0').collect()
    }
}

/// The number 7 and the text '7' have one hash, since one is often joined to the other.
pub(crate) fn key_hash(value: &str) -> u32 {
    value.parse().map_or_else(|_| xxh3_64(value.trim_end().as_bytes()) as u32, integer_hash)
}

fn integer_hash(number: i64) -> u32 {
    xxh3_64(&number.to_le_bytes()) as u32
}

/// Each value's count, and the order in which it first came.
type Counts<T> = FxHashMap<T, (u32, u32)>;

#[derive(Default)]
struct Tally {
    profile: ColumnProfile,
    nulls: usize,
    has_blanks: bool,
    texts: Counts<String>,
    integers: Counts<i64>,
    /// By their bits.
    reals: Counts<u64>,
    /// Of long texts and the like, which are counted and not kept.
    others: Counts<u64>,
    long_start: Option<String>,
}

pub(crate) struct Profiler {
    pub rows: usize,
    columns: Vec<Tally>,
}

fn count<T: Hash + Eq>(counts: &mut Counts<T>, value: T) {
    let order = counts.len() as u32;
    match counts.entry(value) {
        Entry::Occupied(known) => known.into_mut().0 += 1,
        Entry::Vacant(new) => _ = new.insert((1, order)),
    }
}

/// The `most` values that come first by `rank`.
fn foremost<T, R: Ord>(counts: &Counts<T>, most: usize, rank: impl Fn(&T, (u32, u32)) -> R) -> Vec<&T> {
    let mut ranked: Vec<_> = counts.iter().map(|(value, seen)| (rank(value, *seen), value)).collect();
    if ranked.len() > most {
        ranked.select_nth_unstable_by(most, |a, b| a.0.cmp(&b.0));
        ranked.truncate(most);
    }
    ranked.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    ranked.into_iter().map(|(_, value)| value).collect()
}

fn commonest<T>(counts: &Counts<T>, write: impl Fn(&T) -> String) -> Vec<String> {
    foremost(counts, VALUES_EXAMINED, |_, (count, order)| (Reverse(count), order)).into_iter().map(write).collect()
}

impl RowSink for Profiler {
    fn row(&mut self, row: Vec<Value>) -> ControlFlow<()> {
        self.rows += 1;
        self.columns.iter_mut().zip(row).for_each(|(tally, value)| tally.add(value));
        ControlFlow::Continue(())
    }
}

impl Profiler {
    pub fn new(columns: usize) -> Self {
        Self { rows: 0, columns: (0..columns).map(|_| Tally::default()).collect() }
    }

    /// `may_keep_secrets` is asked by position.
    pub fn finish(
        self,
        columns: &[Column],
        statistics: &[ColumnStatistics],
        is_complete: bool,
        may_keep_secrets: impl Fn(usize) -> bool,
    ) -> (Vec<ColumnProfile>, Vec<ColumnValues>) {
        let finish = |(position, (tally, column)): (usize, (Tally, &Column))| {
            let statistics = statistics.iter().find(|known| known.column == column.name);
            let (mut profile, values) = tally.finish(column, self.rows, statistics, may_keep_secrets(position));
            profile.is_fully_indexed &= is_complete;
            (profile, values)
        };
        self.columns.into_iter().zip(columns).enumerate().map(finish).unzip()
    }
}

impl Tally {
    fn add(&mut self, value: Value) {
        match value {
            Value::Null => self.nulls += 1,
            Value::Integer(number) => {
                self.profile.integers += 1;
                count(&mut self.integers, number);
            }
            // Oracle's heirs keep their keys in NUMERIC columns.
            Value::Decimal(digits) if let Ok(number) = digits.parse() => {
                self.profile.reals += 1;
                count(&mut self.integers, number);
            }
            Value::Real(_) | Value::Decimal(_) => {
                self.profile.reals += 1;
                count(&mut self.reals, value.as_f64().unwrap_or_default().to_bits());
            }
            Value::Text(text) if text.trim().is_empty() => self.has_blanks = true,
            Value::Text(text)
                if text.len() > MAX_INDEXED_CHARS && text.chars().nth(MAX_INDEXED_CHARS).is_some()
                    || text.contains('\0') =>
            {
                (self.profile.texts, self.profile.has_long_text) = (self.profile.texts + 1, true);
                count(&mut self.others, xxh3_64(text.as_bytes()));
                self.long_start.get_or_insert_with(|| text.chars().take(MAX_INDEXED_CHARS).collect());
            }
            Value::Text(text) => {
                self.profile.texts += 1;
                count(&mut self.texts, text);
            }
            Value::Boolean(_) | Value::Blob(_) => count(&mut self.others, value.comparison_hash()),
        }
    }

    fn finish(
        self,
        column: &Column,
        rows: usize,
        statistics: Option<&ColumnStatistics>,
        may_keep_secrets: bool,
    ) -> (ColumnProfile, ColumnValues) {
        let are_texts = self.profile.holds_text();
        let common = match (are_texts, self.reals.len() > self.integers.len()) {
            (true, _) => commonest(&self.texts, String::clone),
            (_, true) => commonest(&self.reals, |bits| Value::Real(f64::from_bits(*bits)).to_string()),
            _ => commonest(&self.integers, i64::to_string),
        };
        let commonest_of_all = statistics.map_or(&[][..], |known| &known.common);
        if !may_keep_secrets && [&common, self.long_start.as_slice(), commonest_of_all].into_iter().any(hold_secrets) {
            return (ColumnProfile { is_secret: true, ..ColumnProfile::default() }, ColumnValues::default());
        }
        let declared = column.value_type();
        let is_free_form = matches!(declared, ValueType::Text | ValueType::Unknown) || declared.is_number();
        let format = Format::of(column, &common, are_texts);
        let time_layout =
            format.as_ref().and_then(|format| format.detect_time_layout(&common, are_texts, self.has_blanks));
        let time_layout = time_layout.map(|layout| (layout, common.iter().any(|value| value.contains(':'))));
        let format = format.filter(|format| is_free_form || declared.is_moment() && !format.is_iso_date());
        let is_date = declared.is_moment() || matches!(format, Some(Format::Date { .. }));
        let is_indexed = is_free_form && !is_date;

        let distinct = self.texts.len() + self.integers.len() + self.reals.len() + self.others.len();
        let null_share = self.nulls as f32 / rows.max(1) as f32;
        let mut profile = ColumnProfile {
            null_share,
            distinct: distinct as u64,
            is_unique: rows > 0 && distinct == rows - self.nulls && null_share <= MAX_NULL_SHARE_OF_A_KEY,
            range: self.range(is_date && format.as_ref().is_none_or(Format::is_iso_date)),
            categories: if is_indexed && are_texts && distinct <= MAX_CATEGORIES { common.clone() } else { Vec::new() },
            examples: common.into_iter().take(EXAMPLES).collect(),
            is_fully_indexed: is_indexed && !self.profile.has_long_text,
            format,
            time_layout,
            ..self.profile
        };
        let can_be_a_key = self.reals.is_empty() && self.others.is_empty();
        let mut values =
            if can_be_a_key { self.keys(profile.is_unique || column.in_primary_key) } else { ColumnValues::default() };
        if let Some(statistics) = statistics {
            profile.take_in(statistics);
        }
        if is_indexed {
            let known = commonest_of_all.iter().filter(|_| declared == ValueType::Text).chain(&column.enum_values);
            let unsampled = known.filter(|text| text.len() <= MAX_INDEXED_CHARS && !self.texts.contains_key(*text));
            let mut texts: Vec<_> = self.texts.iter().map(|(text, (_, order))| (*order, text)).collect();
            texts.sort_unstable_by_key(|(order, _)| *order);
            values.texts.extend(texts.into_iter().map(|(_, text)| text).chain(unsampled).flat_map(|text| [text, "\0"]));
        }
        (profile, values)
    }

    fn range(&self, texts_sort_as_dates: bool) -> Option<[String; 2]> {
        fn ends<T: ToString>(
            values: impl Iterator<Item = T> + Clone,
            order: fn(&T, &T) -> std::cmp::Ordering,
        ) -> Option<[String; 2]> {
            Some([values.clone().min_by(order)?.to_string(), values.max_by(order)?.to_string()])
        }
        if self.profile.holds_text() {
            ends(self.texts.keys().filter(|_| texts_sort_as_dates), Ord::cmp)
        } else if self.reals.is_empty() {
            ends(self.integers.keys(), Ord::cmp)
        } else {
            let whole = self.integers.keys().map(|number| *number as f64);
            ends(self.reals.keys().map(|bits| f64::from_bits(*bits)).chain(whole), f64::total_cmp)
        }
    }

    /// The probes are those with the lowest hashes, which is an even draw from its distinct values.
    fn keys(&self, is_unique: bool) -> ColumnValues {
        let texts = foremost(&self.texts, PROBES, |text, _| key_hash(text)).into_iter().cloned();
        let integers =
            foremost(&self.integers, PROBES, |number, _| integer_hash(*number)).into_iter().map(i64::to_string);
        let hashes = self
            .texts
            .keys()
            .map(|text| key_hash(text))
            .chain(self.integers.keys().map(|number| integer_hash(*number)));
        let mut key_hashes: Vec<_> = if is_unique { hashes.collect() } else { Vec::new() };
        key_hashes.sort_unstable();
        ColumnValues { probes: integers.chain(texts).collect(), key_hashes, texts: String::new() }
    }
}

impl ColumnProfile {
    fn take_in(&mut self, statistics: &ColumnStatistics) {
        self.null_share = statistics.null_share.map_or(self.null_share, |share| share as f32);
        self.distinct = self.distinct.max(statistics.distinct.unwrap_or(0));
        if !statistics.common.is_empty() && !self.has_long_text {
            self.examples = statistics.common.iter().take(EXAMPLES).cloned().collect();
            self.is_unique = false;
        }
        if let (Some([least, greatest]), [first, .., last]) = (&mut self.range, &statistics.ordered[..]) {
            let is_before =
                |a: &str, b: &str| a.parse::<f64>().ok().zip(b.parse::<f64>().ok()).map_or(a < b, |(a, b)| a < b);
            if is_before(first, least) {
                least.clone_from(first);
            }
            if is_before(greatest, last) {
                greatest.clone_from(last);
            }
        }
    }
}
