//! How long a step takes by its width on this machine, which decides how many drafted tokens are worth verifying.

use std::path::Path;
use std::time::Instant;

use llama_cpp_2::token::LlamaToken;

use super::worker::{Input, Worker};
use crate::EngineError;

/// CPU kernels take rows in fours, so the curve has steps that only measuring shows.
pub const WIDTHS: [usize; 7] = [1, 2, 3, 4, 8, 12, 16];
pub(super) const MAX_DRAFT: usize = 23;
/// A quick machine is timed many times, and a slow one twice.
const ENOUGH_SECONDS: f32 = 0.05;

/// Milliseconds for each of `WIDTHS`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pace(pub [f32; WIDTHS.len()]);

impl Pace {
    /// It is kept, since replies repeat exactly only when their steps are as wide.
    pub(super) fn read_or_measure(worker: &mut Worker, file: Option<&Path>) -> Result<Self, EngineError> {
        let read = |text: String| {
            let times: Option<Vec<_>> =
                text.split_whitespace().map(|time| time.parse().ok().filter(|time| *time > 0.0)).collect();
            times?.try_into().ok().map(Self)
        };
        if let Some(known) = file.and_then(|file| std::fs::read_to_string(file).ok()).and_then(read) {
            return Ok(known);
        }
        let pace = Self::measure(worker)?;
        let text = pace.0.map(|time| time.to_string()).join(" ");
        if let Some(Err(error)) =
            file.map(|file| rowcall_config::write_atomically(file, |draft| std::fs::write(draft, text)))
        {
            tracing::debug!("the model's pace was not saved: {error}");
        }
        Ok(pace)
    }

    fn measure(worker: &mut Worker) -> Result<Self, EngineError> {
        let (sequence, tokens) = (worker.claim(0)?, [LlamaToken(0); WIDTHS[WIDTHS.len() - 1]]);
        let mut time = |width: usize| {
            let started = Instant::now();
            worker.decode(&Vec::from_iter(Input::run(&tokens[..width], 0, sequence, width)))?;
            worker.truncate(sequence, 0);
            Ok(started.elapsed().as_secs_f32())
        };
        // The first step also reads the weights from disk.
        time(1)?;
        let mut times = [0.0; WIDTHS.len()];
        for (least, width) in times.iter_mut().zip(WIDTHS) {
            let mut tries = vec![time(width)?, time(width)?];
            while tries.iter().sum::<f32>() < ENOUGH_SECONDS {
                tries.push(time(width)?);
            }
            *least = 1e3 * tries.into_iter().fold(f32::MAX, f32::min);
        }
        worker.release(sequence);
        Ok(Self(times))
    }

    /// A width between two that were timed is taken to cost as much as the wider.
    fn milliseconds(&self, width: usize) -> f32 {
        let (widest, last) = (WIDTHS[WIDTHS.len() - 1], self.0[WIDTHS.len() - 1]);
        let further = (last - self.0[WIDTHS.len() - 3]).max(0.0) / (widest - WIDTHS[WIDTHS.len() - 3]) as f32;
        let timed = WIDTHS.iter().position(|timed| *timed >= width).map(|index| self.0[index]);
        timed.unwrap_or(last + further * width.next_multiple_of(4).saturating_sub(widest) as f32)
    }

    /// How many drafted tokens to add to a step of `rows`, for the least time a token. Each is right with `chance`.
    pub(super) fn draft_length(&self, rows: usize, chance: f32, available: usize) -> usize {
        let speed = |length: usize| {
            let gained: f32 = (1..=length).map(|place| chance.powi(place as i32)).sum();
            (rows as f32 + gained) / self.milliseconds(rows + length)
        };
        (0..=available.min(MAX_DRAFT))
            .reduce(|best, next| if speed(next) > speed(best) { next } else { best })
            .unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drafts_are_as_long_as_the_curve_and_their_chance_allow() {
        let (flat, stepped) = (Pace([20.0; 7]), Pace([41.0, 89.0, 108.0, 84.0, 170.0, 185.0, 200.0]));
        assert_eq!(flat.draft_length(1, 0.5, 9), 9);
        assert_eq!(stepped.draft_length(1, 0.8, 9), 3);
        assert_eq!(stepped.draft_length(1, 0.3, 9), 0);
        assert_eq!(stepped.draft_length(3, 0.3, 9), 1);
    }
}
