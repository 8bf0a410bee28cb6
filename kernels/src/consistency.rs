//! Whether two results are the same, without keeping either.

use multiversion::multiversion;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Gpu, GpuError, Race, scramble};

const LANES: usize = 32;
const VOTERS_A_BATCH: usize = 1 << 14;

/// A running summary of a result, blind to the order of its columns.
#[derive(Debug, Clone, Default)]
pub struct Fingerprinter {
    /// Each column as a multiset.
    columns: Vec<u64>,
    /// The rows as a multiset, which ties each row's cells together.
    rows: u64,
    sequence: u64,
}

impl Fingerprinter {
    /// `kind` keeps the text '1' apart from the number 1.
    pub fn hash_cell(kind: u64, bytes: &[u8]) -> u64 {
        xxh3_64_with_seed(bytes, kind)
    }

    pub fn add_row(&mut self, cells: impl ExactSizeIterator<Item = u64>) {
        self.columns.resize(cells.len(), 0);
        let mut row = 0u64;
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            *column = column.wrapping_add(cell);
            row = row.wrapping_add(cell);
        }
        self.rows = self.rows.wrapping_add(scramble(row));
        self.sequence = scramble(self.sequence ^ row);
    }

    pub fn finish(&self, row_order_counts: bool) -> u64 {
        let rows = if row_order_counts { self.sequence } else { self.rows };
        self.columns.iter().fold(rows, |sum, column| sum.wrapping_add(scramble(*column)))
    }
}

/// Voters' fingerprints, and their weights.
pub type Votes<'a> = (&'a [u64], &'a [f32]);

/// For each voter, the total weight of all that share its fingerprint.
pub fn support(fingerprints: &[u64], weights: &[f32]) -> Vec<f32> {
    let (mut totals, mut race, votes) =
        (vec![0.0; fingerprints.len()], Race::new(fingerprints.len()), (fingerprints, weights));
    for (own, totals) in fingerprints.chunks(VOTERS_A_BATCH).zip(totals.chunks_mut(VOTERS_A_BATCH)) {
        race.run(
            own.len(),
            totals,
            |totals| support_on_cpu(own, votes, totals),
            |gpu, totals| support_on_gpu(gpu, own, votes, totals),
        );
    }
    totals
}

pub fn support_on_cpu(own: &[u64], votes: Votes, totals: &mut [f32]) {
    let chunks = own.par_chunks(LANES).zip(totals.par_chunks_mut(LANES)).with_min_len(16);
    chunks.for_each(|(own, totals)| support_in_lanes(own, votes.0, votes.1, totals));
}

/// The lanes of a vector are voters, so each total is summed in the same order as on a GPU.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn support_in_lanes(own: &[u64], fingerprints: &[u64], weights: &[f32], totals: &mut [f32]) {
    // In halves, which are as wide as the weights and so share their lanes.
    let half = |shift: u32| -> [u32; LANES] {
        std::array::from_fn(|lane| own.get(lane).map_or(0, |own| (own >> shift) as u32))
    };
    let (low, high, mut sums) = (half(0), half(32), [0.0; LANES]);
    for (other, weight) in fingerprints.iter().zip(weights) {
        for lane in 0..LANES {
            let difference = (low[lane] ^ *other as u32) | (high[lane] ^ (other >> 32) as u32);
            sums[lane] += f32::from_bits(weight.to_bits() & u32::from(difference == 0).wrapping_neg());
        }
    }
    totals.copy_from_slice(&sums[..own.len()]);
}

pub fn support_on_gpu(gpu: &Gpu, own: &[u64], votes: Votes, totals: &mut [f32]) -> Result<(), GpuError> {
    gpu.support(own, votes, totals)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(rows: &[[u8; 2]], ordered: bool) -> u64 {
        let mut fingerprinter = Fingerprinter::default();
        for row in rows {
            fingerprinter.add_row(row.iter().map(|cell| Fingerprinter::hash_cell(0, &[*cell])));
        }
        fingerprinter.finish(ordered)
    }

    #[test]
    fn column_order_never_counts_and_row_order_counts_when_asked() {
        assert_eq!(of(&[[1, 2], [3, 4]], true), of(&[[2, 1], [4, 3]], true));
        assert_eq!(of(&[[1, 2], [3, 4]], false), of(&[[3, 4], [1, 2]], false));
        assert_ne!(of(&[[1, 2], [3, 4]], true), of(&[[3, 4], [1, 2]], true));
    }

    #[test]
    fn duplicates_and_regrouped_cells_are_other_results() {
        assert_ne!(of(&[[1, 2]], false), of(&[[1, 2], [1, 2]], false));
        assert_ne!(of(&[[1, 2], [3, 4]], false), of(&[[1, 4], [3, 2]], false));
        assert_ne!(of(&[[1, 2], [3, 4]], false), of(&[[1, 2], [4, 3]], false));
    }

    #[test]
    fn equal_results_pool_their_weight() {
        assert_eq!(support(&[7, 8, 7], &[1.0, 0.5, 0.25]), [1.25, 0.5, 1.25]);
    }
}
