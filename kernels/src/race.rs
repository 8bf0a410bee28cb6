//! Chooses between the CPU and a GPU by timing both on the job at hand.

use std::time::Instant;

use crate::cuda::{Gpu, GpuError};

/// Waking a GPU takes about as long, so a job with less left never tries one.
const WORTH_WAKING_SECONDS: f64 = 0.5;

/// For a job that comes in batches. The first is timed on the CPU, and the next on the GPU if enough is left.
pub struct Race {
    items_left: usize,
    /// Seconds for an item.
    cpu_rate: Option<f64>,
    has_gpu_lost: bool,
    has_gpu_won: bool,
}

impl Race {
    pub fn new(items: usize) -> Self {
        Self { items_left: items, cpu_rate: None, has_gpu_lost: false, has_gpu_won: false }
    }

    pub(crate) fn run<T: ?Sized>(
        &mut self,
        items: usize,
        output: &mut T,
        on_cpu: impl FnOnce(&mut T),
        on_gpu: impl FnOnce(&Gpu, &mut T) -> Result<(), GpuError>,
    ) {
        let is_long = |rate: &f64| self.has_gpu_won || rate * self.items_left as f64 > WORTH_WAKING_SECONDS;
        let to_beat = self.cpu_rate.filter(is_long).filter(|_| !self.has_gpu_lost);
        self.items_left = self.items_left.saturating_sub(items);
        let rate_since = |started: Instant| started.elapsed().as_secs_f64() / items.max(1) as f64;
        if let Some((cpu_rate, Ok(gpu))) = to_beat.map(|rate| (rate, Gpu::shared())) {
            let started = Instant::now();
            // A GPU that is full or has failed costs nothing but time.
            let is_done = on_gpu(gpu, output).is_ok();
            self.has_gpu_won = is_done && rate_since(started) < cpu_rate;
            self.has_gpu_lost = !self.has_gpu_won;
            if is_done {
                return;
            }
        }
        let started = Instant::now();
        on_cpu(output);
        self.cpu_rate = Some(rate_since(started));
    }
}
