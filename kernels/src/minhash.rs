//! MinHash over pairs of characters, banded for locality-sensitive look-up.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::cuda::{Gpu, GpuError};
use crate::race::Race;
use crate::scramble;

/// Two texts that share 60% of their pairs meet in some band 98% of the time; at 10%, under 2%.
pub const BANDS: usize = 16;
const ROWS_PER_BAND: usize = 3;
pub const HASHES: usize = BANDS * ROWS_PER_BAND;

const TEXTS_A_TASK: usize = 1_024;

pub type BandKeys = [u32; BANDS];

/// Sixteen bits are plenty to order a text's few pairs, and a vector holds twice as many as of 32.
pub const MULTIPLIERS: [u16; HASHES] = {
    let mut odd = [0; HASHES];
    let mut index = 0;
    while index < HASHES {
        odd[index] = scramble(index as u64 + 1) as u16 | 1;
        index += 1;
    }
    odd
};

/// Many texts in one buffer, as a GPU takes them. Together they must stay under 4 GiB.
#[derive(Default)]
pub struct Texts {
    pub(crate) joined: String,
    pub(crate) ends: Vec<u32>,
}

impl<T: AsRef<str>> FromIterator<T> for Texts {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut all = Self::default();
        for text in texts {
            all.joined.push_str(text.as_ref());
            all.ends.push(all.joined.len() as u32);
        }
        all
    }
}

impl Texts {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> &str {
        &self.joined[index.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[index] as usize]
    }
}

/// In either order, so that two swapped letters spoil no more pairs than one wrong letter does.
pub fn pair_hash(a: u32, b: u32) -> u16 {
    let mixed = a.min(b).wrapping_mul(0x9e37_79b1).wrapping_add(a.max(b)).wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 16) as u16
}

/// From the minima of one band's rows.
pub fn band_key(rows: [u16; ROWS_PER_BAND]) -> u32 {
    let [a, b, c] = rows.map(u32::from);
    let mixed = (a << 16 | b).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 16 ^ c).wrapping_mul(0x85eb_ca6b)
}

#[inline(always)]
pub fn band_keys(text: &str) -> BandKeys {
    let (mut minima, mut previous) = ([u16::MAX; HASHES], 0);
    let mut add = |next: u32| {
        let pair = pair_hash(std::mem::replace(&mut previous, next), next);
        // Loops of a fixed width with no branch, which the compiler turns into vector instructions.
        for index in 0..HASHES {
            minima[index] = minima[index].min(pair.wrapping_mul(MULTIPLIERS[index]));
        }
    };
    text.chars().for_each(|next| add(next.into()));
    add(0);
    std::array::from_fn(|band| band_key([minima[band], minima[BANDS + band], minima[2 * BANDS + band]]))
}

pub fn on_cpu(texts: &Texts, keys: &mut [BandKeys]) {
    keys.par_chunks_mut(TEXTS_A_TASK).enumerate().for_each(|(task, keys)| hash_from(texts, task * TEXTS_A_TASK, keys));
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn hash_from(texts: &Texts, first: usize, keys: &mut [BandKeys]) {
    for (own, index) in keys.iter_mut().zip(first..) {
        *own = band_keys(texts.get(index));
    }
}

pub fn on_gpu(gpu: &Gpu, texts: &Texts, keys: &mut [BandKeys]) -> Result<(), GpuError> {
    gpu.band_keys(texts, keys)
}

/// One batch of a longer job, on whichever is quicker.
pub fn of_batch(race: &mut Race, texts: &Texts) -> Vec<BandKeys> {
    let mut keys = vec![[0; BANDS]; texts.count()];
    race.run(texts.count(), &mut keys[..], |keys| on_cpu(texts, keys), |gpu, keys| on_gpu(gpu, texts, keys));
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shared_bands(a: &str, b: &str) -> usize {
        band_keys(a).iter().zip(band_keys(b)).filter(|(a, b)| *a == b).count()
    }

    #[test]
    fn a_typo_shares_bands_and_another_name_does_not() {
        assert!(shared_bands("northern ireland", "northen ireland") > 0);
        assert_eq!(shared_bands("northern ireland", "south africa"), 0);
    }
}
