//! The kernels on the CPU and on a GPU, beside plain loops that give the same results.

use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rowcall_kernels::minhash::{self, BANDS, BandKeys, MULTIPLIERS, Texts};
use rowcall_kernels::{Gpu, consistency};

use super::generated::Names;
use crate::{EvalError, Figures};

const VOTERS: usize = 20_000;
const TRIES: usize = 3;

/// The least of several tries, in seconds. Each way must give what the first one gave.
fn time<T: Clone + PartialEq>(
    wanted: &mut Option<Vec<T>>,
    mut output: Vec<T>,
    work: &dyn Fn(&mut [T]) -> bool,
) -> Option<f64> {
    let mut least = f64::MAX;
    for _ in 0..TRIES {
        let started = Instant::now();
        work(&mut output).then_some(())?;
        least = least.min(started.elapsed().as_secs_f64());
    }
    (*wanted.get_or_insert_with(|| output.clone()) == output).then_some(least)
}

/// A way to fill an output, and whether that worked.
type Way<'a, T> = &'a dyn Fn(&mut [T]) -> bool;

fn compare<T: Clone + PartialEq>(
    figures: &mut Figures,
    name: &str,
    blank: Vec<T>,
    ways: [Way<T>; 3],
) -> Result<(), EvalError> {
    let (mut wanted, mut before) = (None, None);
    let places = [("a plain loop", ""), ("the CPU", "a plain loop"), ("the GPU, with transfers", "the CPU")];
    for (way, (place, rival)) in ways.into_iter().zip(places).take(if Gpu::shared().is_ok() { 3 } else { 2 }) {
        let seconds = time(&mut wanted, blank.clone(), way);
        let seconds =
            seconds.ok_or_else(|| EvalError::Bench(format!("{name} on {place} failed, or gave other results")))?;
        figures.add(format!("{name}: {place}"), 1e3 * seconds, "ms");
        if let Some(slower) = before.replace(seconds) {
            figures.add(format!("{name}: {place} against {rival}"), slower / seconds, "times as fast");
        }
    }
    Ok(())
}

pub fn kernels(count: usize, seed: u64) -> Result<Figures, EvalError> {
    let mut figures = Figures::new(format!("MinHash of {count} names, and the support of {VOTERS} votes"));
    figures
        .details
        .push(Gpu::shared().map_or_else(|why| format!("No GPU was timed: {why}"), |gpu| format!("GPU: {}", gpu.name)));
    let texts: Texts = Names::new(seed).distinct(count).iter().map(|name| name.to_lowercase()).collect();
    let on_gpu = |keys: &mut [BandKeys]| Gpu::shared().and_then(|gpu| minhash::on_gpu(gpu, &texts, keys)).is_ok();
    let on_cpu = |keys: &mut [BandKeys]| {
        minhash::on_cpu(&texts, keys);
        true
    };
    compare(&mut figures, "MinHash", vec![[0; BANDS]; count], [&|keys| plain_minhash(&texts, keys), &on_cpu, &on_gpu])?;

    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (results, weights): (Vec<u64>, Vec<f32>) =
        (0..VOTERS).map(|_| (random.random_range(0..500), random.random::<f32>())).unzip();
    let plain = |totals: &mut [f32]| {
        for (total, own) in totals.iter_mut().zip(&results) {
            *total = results.iter().zip(&weights).filter(|(other, _)| *other == own).map(|(_, weight)| weight).sum();
        }
        true
    };
    let on_cpu = |totals: &mut [f32]| {
        consistency::support_on_cpu(&results, (&results, &weights), totals);
        true
    };
    let on_gpu = |totals: &mut [f32]| {
        Gpu::shared().and_then(|gpu| consistency::support_on_gpu(gpu, &results, (&results, &weights), totals)).is_ok()
    };
    compare(&mut figures, "support", vec![0.0; VOTERS], [&plain, &on_cpu, &on_gpu])?;
    Ok(figures)
}

/// The textbook's: each text's pairs are hashed once, and each function then takes its least.
fn plain_minhash(texts: &Texts, keys: &mut [BandKeys]) -> bool {
    let mut pairs = Vec::new();
    for (index, own) in keys.iter_mut().enumerate() {
        let letters = || texts.get(index).chars().map(u32::from);
        pairs.clear();
        pairs.extend([0].into_iter().chain(letters()).zip(letters().chain([0])).map(|(a, b)| minhash::pair_hash(a, b)));
        let least = |row: usize| pairs.iter().map(|pair| pair.wrapping_mul(MULTIPLIERS[row])).min().unwrap_or(u16::MAX);
        for (band, key) in own.iter_mut().enumerate() {
            *key = minhash::band_key([least(band), least(BANDS + band), least(2 * BANDS + band)]);
        }
    }
    true
}
