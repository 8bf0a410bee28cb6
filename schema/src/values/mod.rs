//! Finds stored values from what a person typed: exactly after folding, or nearly by MinHash LSH.
//!
//! Each band, and the exact key, has a hash table laid flat: a directory of where each bucket starts, then the slots.

mod builder;

use bytemuck::{Pod, Zeroable};
use rowcall_kernels::minhash::{self, BANDS};
use rowcall_sql::{ColumnId, TableId};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::words::fold;
pub use builder::ValueIndexBuilder;

/// Buckets are read from the smallest up, since a full one says little about any value in it.
const MAX_SLOTS_READ: usize = 30_000;
/// Once a value is found, only small buckets are read for others as near.
const SLOTS_READ_FOR_RIVALS: usize = 1_000;
const MAX_COMPARED: usize = 400;
const MAX_COMPARED_FOR_TWO_TYPOS: usize = 24;
const SLOTS_PER_BUCKET: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct ValueHit {
    pub column: ColumnId,
    /// As it is stored.
    pub value: String,
    /// 1 where the two differ only in case, accents, punctuation or padding.
    pub similarity: f32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    value: u32,
    /// In a band, the value's `letter_parity`. In the exact table, more of its hash.
    check: u32,
}

/// A column's values are numbered in a row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stretch {
    first_value: u32,
    table: u32,
    position: u32,
    padding: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sizes {
    values: u64,
    /// The bands hold a value once, however many columns have it.
    distinct: u64,
    stretches: u64,
    text_bytes: u64,
}

#[derive(Clone, Copy, Default)]
struct HashTable<'a> {
    starts: &'a [u32],
    slots: &'a [Slot],
}

/// A view into the index file.
#[derive(Clone, Copy)]
pub struct ValueIndex<'a> {
    stretches: &'a [Stretch],
    /// Where each value's text begins, and then where the last one ends.
    offsets: &'a [u64],
    exact: HashTable<'a>,
    bands: [HashTable<'a>; BANDS],
    text: &'a [u8],
}

/// Odd, so that a directory, which has one more entry, keeps what follows it aligned.
fn bucket_count(slots: usize) -> usize {
    (slots / SLOTS_PER_BUCKET) | 1
}

fn bucket_of(key: u32, buckets: usize) -> usize {
    ((u64::from(key) * buckets as u64) >> 32) as usize
}

/// One bit for each class of character that occurs an odd number of times. A typo flips at most two.
fn letter_parity(folded: &str) -> u32 {
    folded.chars().fold(0, |bits, c| bits ^ 1u32.rotate_left(if c.is_ascii_digit() { c as u32 * 3 } else { c as u32 }))
}

fn exact_key(folded: &str) -> (u32, u32) {
    let hash = xxh3_64(folded.as_bytes());
    ((hash >> 32) as u32, hash as u32)
}

fn take<'a, T: Pod>(bytes: &mut &'a [u8], count: usize) -> Option<&'a [T]> {
    bytemuck::try_cast_slice(bytes.split_off(..count.checked_mul(size_of::<T>())?)?).ok()
}

impl<'a> HashTable<'a> {
    fn read(bytes: &mut &'a [u8], slots: usize) -> Option<Self> {
        Some(Self { starts: take(bytes, bucket_count(slots) + 1)?, slots: take(bytes, slots)? })
    }

    fn bucket(&self, key: u32) -> &'a [Slot] {
        let bucket = bucket_of(key, self.starts.len() - 1);
        self.slots.get(self.starts[bucket] as usize..self.starts[bucket + 1] as usize).unwrap_or_default()
    }
}

impl<'a> ValueIndex<'a> {
    /// Takes what `ValueIndexBuilder::write` wrote from the front of `bytes`, which must be aligned to 8.
    pub fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let sizes = take::<Sizes>(bytes, 1)?[0];
        let (stretches, offsets) =
            (take(bytes, sizes.stretches as usize)?, take(bytes, sizes.values.checked_add(1)? as usize)?);
        let (exact, mut bands) = (HashTable::read(bytes, sizes.values as usize)?, [HashTable::default(); BANDS]);
        for band in &mut bands {
            *band = HashTable::read(bytes, sizes.distinct as usize)?;
        }
        Some(Self { stretches, offsets, exact, bands, text: take(bytes, sizes.text_bytes as usize)? })
    }

    /// Where it says which column each value is from.
    pub(crate) fn column_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.stretches)
    }

    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn exact(&self, text: &str) -> Vec<ValueHit> {
        self.holders(&fold(text), 1.0).collect()
    }

    /// Best first. It looks no further than the nearest kind that there is: the same, one typo away, or two.
    pub fn similar(&self, text: &str, least_similarity: f32) -> Vec<ValueHit> {
        let folded = fold(text);
        let same: Vec<_> = self.holders(&folded, 1.0).collect();
        if !same.is_empty() {
            return same;
        }
        let (length, parity, keys) = (folded.chars().count(), letter_parity(&folded), minhash::band_keys(&folded));
        let allows_two = (1.0 / least_similarity - 1.0) * length as f32 >= 2.0;
        let compare = |number: u32, typos: usize| {
            let stored = self.text_of(number).filter(|stored| stored.len() + 4 * typos >= folded.len())?;
            let other = fold(stored);
            let other_length = other.chars().count();
            let edits = (length.abs_diff(other_length) <= typos).then(|| edit_distance(&folded, &other, typos))??;
            let similarity = 1.0 - edits as f32 / length.max(other_length) as f32;
            // Order 1041 is not a misspelling of order 1014.
            let has_same_digits =
                || folded.bytes().filter(u8::is_ascii_digit).eq(other.bytes().filter(u8::is_ascii_digit));
            (similarity >= least_similarity && has_same_digits()).then_some((other, similarity))
        };

        let mut buckets: [_; BANDS] = std::array::from_fn(|band| self.bands[band].bucket(keys[band]));
        buckets.sort_unstable_by_key(|bucket| bucket.len());
        let (mut compared, mut farther, mut found, mut read) = (FxHashSet::default(), Vec::new(), Vec::new(), 0);
        for bucket in buckets {
            if read >= MAX_SLOTS_READ || !found.is_empty() && read + bucket.len() > SLOTS_READ_FOR_RIVALS {
                break;
            }
            for slot in bucket.iter().take(MAX_SLOTS_READ - read) {
                let flipped = (slot.check ^ parity).count_ones();
                if flipped <= 4 {
                    farther.push(slot.value);
                    if flipped <= 2 && compared.len() < MAX_COMPARED && compared.insert(slot.value) {
                        found.extend(compare(slot.value, 1));
                    }
                }
            }
            read += bucket.len();
        }
        if found.is_empty() && allows_two {
            // Those that share the most bands are the likeliest.
            farther.sort_unstable();
            let mut likeliest: Vec<_> = farther.chunk_by(|a, b| a == b).collect();
            likeliest.sort_by_key(|same| std::cmp::Reverse(same.len()));
            found.extend(likeliest.iter().take(MAX_COMPARED_FOR_TWO_TYPOS).filter_map(|same| compare(same[0], 2)));
        }
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        found.iter().flat_map(|(other, similarity)| self.holders(other, *similarity)).collect()
    }

    fn holders(&self, folded: &str, similarity: f32) -> impl Iterator<Item = ValueHit> {
        let (key, check) = exact_key(folded);
        self.exact.bucket(key).iter().filter(move |slot| slot.check == check).filter_map(move |slot| {
            let value = self.text_of(slot.value).filter(|value| !folded.is_empty() && fold(value) == folded)?;
            let stretch =
                self.stretches[..self.stretches.partition_point(|one| one.first_value <= slot.value)].last()?;
            let column = ColumnId { table: TableId(stretch.table), position: stretch.position };
            Some(ValueHit { column, value: value.to_owned(), similarity })
        })
    }

    fn text_of(&self, number: u32) -> Option<&'a str> {
        let &[start, end] = self.offsets.get(number as usize..)?.first_chunk()?;
        str::from_utf8(self.text.get(start as usize..end as usize)?).ok()
    }
}

/// `None` above `most`. Near twins differ in a few characters, and only those need the quadratic comparison.
fn edit_distance(a: &str, b: &str, most: usize) -> Option<usize> {
    fn shared_bytes(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
    }
    let start = shared_bytes(a.chars().zip(b.chars()));
    let (a, b) = (&a[start..], &b[start..]);
    let end = shared_bytes(a.chars().rev().zip(b.chars().rev()));
    let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
    // One typo leaves at most two swapped characters.
    let is_possible = most > 1 || a.chars().nth(2).is_none() && b.chars().nth(2).is_none();
    is_possible.then(|| strsim::osa_distance(a, b)).filter(|edits| *edits <= most)
}
