//! The context and its sequences. Every limit that llama.cpp enforces by aborting is checked here.

use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;

use crate::EngineError;

/// Also the most work done between two checks for cancellation.
pub(super) const BATCH_TOKENS: usize = 256;
/// For one request.
pub(super) const MAX_BRANCHES: usize = 16;
pub(super) const SEQUENCES: usize = 48;

pub(super) type Sequence = i32;

pub(super) struct Input {
    pub token: LlamaToken,
    pub position: usize,
    pub sequence: Sequence,
    pub wants_logits: bool,
}

impl Input {
    /// `tokens` from `start` on, with logits for the last `outputs` of them.
    pub fn run(tokens: &[LlamaToken], start: usize, sequence: Sequence, outputs: usize) -> impl Iterator<Item = Self> {
        let silent = tokens.len().saturating_sub(outputs);
        tokens.iter().enumerate().map(move |(index, &token)| Self {
            token,
            position: start + index,
            sequence,
            wants_logits: index >= silent,
        })
    }
}

pub(super) struct Worker<'m> {
    pub model: &'m LlamaModel,
    pub context: LlamaContext<'m>,
    batch: LlamaBatch<'static>,
    /// The request that has each sequence.
    owners: [Option<u64>; SEQUENCES],
}

impl<'m> Worker<'m> {
    pub fn new(model: &'m LlamaModel, context: LlamaContext<'m>) -> Self {
        Self { model, context, batch: LlamaBatch::new(BATCH_TOKENS, 1), owners: [None; SEQUENCES] }
    }

    pub fn capacity(&self) -> usize {
        self.context.n_ctx() as usize
    }

    /// Recurrent models hold one state for a sequence, and cannot go back to an earlier token.
    pub fn can_rewind(&self) -> bool {
        !self.model.is_recurrent() && !self.model.is_hybrid()
    }

    /// Runs at most `BATCH_TOKENS` inputs. Logits are then found by an input's index.
    pub fn decode(&mut self, inputs: &[Input]) -> Result<(), EngineError> {
        self.batch.clear();
        for input in inputs {
            self.batch
                .add(input.token, input.position as i32, &[input.sequence], input.wants_logits)
                .map_err(failed)?;
        }
        self.context.decode(&mut self.batch).map_err(failed)?;
        // A GPU has finished only once its logits are read.
        if let Some(last) = inputs.iter().rposition(|input| input.wants_logits) {
            self.logits(last);
        }
        Ok(())
    }

    pub fn logits(&self, index: usize) -> &[f32] {
        self.context.get_logits_ith(index as i32)
    }

    pub fn claim(&mut self, owner: u64) -> Result<Sequence, EngineError> {
        let free = self.owners.iter().position(Option::is_none).ok_or_else(|| failed("it has no sequence left"))?;
        self.owners[free] = Some(owner);
        Ok(free as Sequence)
    }

    /// A new sequence, for the same request, that shares the first `length` tokens of `from`.
    pub fn branch(&mut self, from: Sequence, length: usize) -> Result<Sequence, EngineError> {
        let to = self.claim(self.owners[from as usize].unwrap_or_default())?;
        self.share(from, to, length)?;
        Ok(to)
    }

    pub fn share(&mut self, from: Sequence, to: Sequence, length: usize) -> Result<(), EngineError> {
        if length == 0 {
            return Ok(());
        }
        self.context.copy_kv_cache_seq(from, to, None, Some(length as u32)).map_err(failed)
    }

    pub fn truncate(&mut self, sequence: Sequence, length: usize) {
        // Fails only where `can_rewind` is false and `length` is inside the sequence, which callers avoid.
        let _ = self.context.kv_cache_seq_rm(sequence, Some(length as u32), None);
    }

    pub fn release(&mut self, sequence: Sequence) {
        self.truncate(sequence, 0);
        self.owners[sequence as usize] = None;
    }

    /// Every other sequence of the request that has `root`.
    pub fn release_branches(&mut self, root: Sequence) {
        for other in (0..SEQUENCES).filter(|other| *other != root as usize) {
            if self.owners[other].is_some() && self.owners[other] == self.owners[root as usize] {
                self.release(other as Sequence);
            }
        }
    }
}

pub(super) fn failed(reason: impl ToString) -> EngineError {
    EngineError::Failed(reason.to_string())
}
