//! The log-probability of each of several continuations.

use std::collections::VecDeque;

use llama_cpp_2::token::LlamaToken;

use super::prefixes::Root;
use super::sampling::Distribution;
use super::scheduler::{Needs, Room, Work};
use super::worker::{Input, MAX_BRANCHES, Sequence, Worker};
use crate::EngineError;

#[derive(Default)]
pub(super) struct Scoring {
    continuations: Vec<Vec<LlamaToken>>,
    pub logprobs: Vec<f32>,
    pub tokens_read: usize,
    /// The prompt's sequence and length.
    root: (Sequence, usize),
    /// Each continuation that is not finished, and how many of its tokens have been fed.
    left: VecDeque<(usize, usize, Option<Sequence>)>,
    /// For each row of this step, its continuation and the token that comes next.
    targets: Vec<(usize, LlamaToken)>,
}

impl Scoring {
    pub fn new(continuations: Vec<Vec<LlamaToken>>) -> Self {
        let left = (0..continuations.len())
            .filter(|index| continuations[*index].len() > 1)
            .map(|index| (index, 0, None))
            .collect();
        Self { logprobs: vec![0.0; continuations.len()], continuations, left, ..Self::default() }
    }

    fn longest(&self) -> usize {
        self.continuations.iter().map(Vec::len).max().unwrap_or(0).max(1)
    }
}

impl Work for Scoring {
    fn needs(&self) -> Needs {
        let branches = self.left.len().min(MAX_BRANCHES);
        Needs { cells: [self.longest(), self.longest() * branches.max(1)], branches, reads_prompt_logits: true }
    }

    fn start(&mut self, worker: &mut Worker, root: &Root, row: usize) -> Result<(), EngineError> {
        self.root = (root.sequence, root.tokens.len());
        let (logits, distribution) = (worker.logits(row), Distribution::new(worker.logits(row))?);
        for (total, tokens) in self.logprobs.iter_mut().zip(&self.continuations) {
            *total = tokens.first().map_or(0.0, |first| distribution.logprob(logits[first.0 as usize]));
        }
        Ok(())
    }

    fn inputs(&mut self, worker: &mut Worker, room: &Room) -> Result<Vec<Input>, EngineError> {
        let (mut inputs, at_once) = (Vec::new(), (room.cells / self.longest()).min(MAX_BRANCHES));
        for (index, fed, sequence) in self.left.iter_mut().take(at_once) {
            // Each token is predicted from the one before it, so the last is never fed.
            let tokens = &self.continuations[*index];
            let end = (tokens.len() - 1).min(*fed + room.rows - inputs.len());
            let own = *sequence.insert(sequence.map_or_else(|| worker.branch(self.root.0, self.root.1), Ok)?);
            inputs.extend(Input::run(&tokens[*fed..end], self.root.1 + *fed, own, end - *fed));
            self.targets.extend(tokens[*fed + 1..=end].iter().map(|next| (*index, *next)));
            *fed = end;
        }
        self.tokens_read += inputs.len();
        Ok(inputs)
    }

    fn absorb(&mut self, worker: &mut Worker, first_row: usize) -> Result<(), EngineError> {
        for ((index, next), row) in self.targets.drain(..).zip(first_row..) {
            let logits = worker.logits(row);
            self.logprobs[index] += Distribution::new(logits)?.logprob(logits[next.0 as usize]);
        }
        while let Some((_, _, sequence)) =
            self.left.pop_front_if(|(index, fed, _)| *fed + 1 == self.continuations[*index].len())
        {
            sequence.into_iter().for_each(|sequence| worker.release(sequence));
        }
        Ok(())
    }

    fn rows(&self) -> usize {
        usize::from(!self.left.is_empty())
    }
}
