use std::io::{self, Write};

use bytemuck::{bytes_of, cast_slice};
use rayon::prelude::*;
use rowcall_kernels::Race;
use rowcall_kernels::minhash::{self, BANDS};
use rowcall_sql::ColumnId;
use rustc_hash::FxHashSet;

use super::{Sizes, Slot, Stretch, bucket_count, bucket_of, exact_key, letter_parity};
use crate::words::fold;

const HASHED_AT_ONCE: usize = 1 << 14;
const MINHASHED_AT_ONCE: usize = 1 << 17;
/// Every band's keys at once would be half of ingest's memory, so the values are hashed twice.
const BANDS_HASHED_AT_ONCE: usize = BANDS / 2;

#[derive(Default)]
pub struct ValueIndexBuilder {
    stretches: Vec<Stretch>,
    ends: Vec<u64>,
    text: Vec<u8>,
    exact_keys: Vec<u32>,
    exact_slots: Vec<Slot>,
    seen: FxHashSet<(u32, u32)>,
    band_slots: Vec<Slot>,
}

impl ValueIndexBuilder {
    pub fn add(&mut self, column: ColumnId, values: &[&str]) {
        if values.is_empty() {
            return;
        }
        let first_value = self.ends.len() as u32;
        self.stretches.push(Stretch { first_value, table: column.table.0, position: column.position, padding: 0 });
        let hash = |value: &&str| {
            let folded = fold(value);
            (exact_key(&folded), letter_parity(&folded))
        };
        for values in values.chunks(HASHED_AT_ONCE) {
            let hashed: Vec<_> = values.par_iter().with_min_len(512).map(hash).collect();
            for (text, ((key, check), parity)) in values.iter().zip(hashed) {
                let value = self.ends.len() as u32;
                self.text.extend_from_slice(text.as_bytes());
                self.ends.push(self.text.len() as u64);
                self.exact_keys.push(key);
                self.exact_slots.push(Slot { value, check });
                if self.seen.insert((key, check)) {
                    self.band_slots.push(Slot { value, check: parity });
                }
            }
        }
    }

    /// Each table is written as soon as it is made, so that only a few are ever in memory.
    pub fn write(self, file: &mut impl Write) -> io::Result<()> {
        drop(self.seen);
        let sizes = Sizes {
            values: self.ends.len() as u64,
            distinct: self.band_slots.len() as u64,
            stretches: self.stretches.len() as u64,
            text_bytes: self.text.len() as u64,
        };
        for part in [bytes_of(&sizes), cast_slice(&self.stretches), bytes_of(&0u64), cast_slice(&self.ends)] {
            file.write_all(part)?;
        }
        let mut write_table = |(starts, slots): (Vec<u32>, Vec<Slot>)| {
            file.write_all(cast_slice(&starts)).and_then(|()| file.write_all(cast_slice(&slots)))
        };
        write_table(hash_table(self.exact_keys.iter().copied(), &self.exact_slots))?;
        drop((self.exact_keys, self.exact_slots));
        let text_of = |slot: &Slot| {
            let start = slot.value.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
            String::from_utf8_lossy(&self.text[start as usize..self.ends[slot.value as usize] as usize])
        };
        let mut race = Race::new(self.band_slots.len() * BANDS / BANDS_HASHED_AT_ONCE);
        for first in (0..BANDS).step_by(BANDS_HASHED_AT_ONCE) {
            let mut keys = Vec::<[u32; BANDS_HASHED_AT_ONCE]>::with_capacity(self.band_slots.len());
            for slots in self.band_slots.chunks(MINHASHED_AT_ONCE) {
                let folded: Vec<_> = slots.par_iter().with_min_len(512).map(|slot| fold(&text_of(slot))).collect();
                let all = minhash::of_batch(&mut race, &folded.iter().collect());
                keys.extend(all.iter().map(|own| std::array::from_fn(|band| own[first + band])));
            }
            for band in (0..BANDS_HASHED_AT_ONCE).step_by(2) {
                let table = |band| hash_table(keys.iter().map(|own| own[band]), &self.band_slots);
                let (one, next) = rayon::join(|| table(band), || table(band + 1));
                write_table(one).and_then(|()| write_table(next))?;
            }
        }
        file.write_all(&self.text)
    }
}

/// A counting sort by bucket.
fn hash_table(
    keys: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
    slots: &[Slot],
) -> (Vec<u32>, Vec<Slot>) {
    let buckets = bucket_count(slots.len());
    let mut starts = vec![0; buckets + 1];
    keys.clone().for_each(|key| starts[bucket_of(key, buckets)] += 1);
    (1..=buckets).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
    let mut sorted = vec![Slot::default(); slots.len()];
    for (key, slot) in keys.zip(slots).rev() {
        let start = &mut starts[bucket_of(key, buckets)];
        *start -= 1;
        sorted[*start as usize] = *slot;
    }
    (starts, sorted)
}
