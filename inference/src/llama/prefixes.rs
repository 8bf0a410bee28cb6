//! Computed prompts, kept for later ones that start the same way: in the KV cache, in memory, and on disk.
//!
//! Every step pays for each cell of the KV cache that is in use, so a prompt of another kind is moved out of it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use llama_cpp_2::context::session::{LlamaStateSeqFlags, SeqState};
use llama_cpp_2::token::LlamaToken;

use super::scheduler::{Needs, Room, Work};
use super::tokens::shared_length;
use super::worker::{Input, Sequence, Worker};
use crate::EngineError;

/// Less is quicker to compute again.
const WORTH_PARKING: usize = 48;
/// Put after what llama.cpp saves, since it aborts on some files that are cut short.
const END_MARK: [u8; 8] = *b"complete";

/// A sequence that holds the start of a prompt.
pub(super) struct Root {
    pub sequence: Sequence,
    pub tokens: Vec<LlamaToken>,
    /// Roots of one family hold their common tokens in the same cells.
    pub family: u64,
}

pub(super) struct Prefixes {
    /// Of requests that have ended since the last one began.
    idle: Vec<Root>,
    /// The most recently used last.
    parked: Vec<(Vec<LlamaToken>, SeqState)>,
    budget_bytes: usize,
    requests: u64,
}

impl Prefixes {
    pub fn new(budget_bytes: usize) -> Self {
        Self { idle: Vec::new(), parked: Vec::new(), budget_bytes, requests: 0 }
    }

    pub fn idle_count(&self) -> usize {
        self.idle.len()
    }

    pub fn keep(&mut self, worker: &mut Worker, root: Root) {
        // A step that failed may have left tokens behind.
        worker.truncate(root.sequence, root.tokens.len());
        self.idle.push(root);
    }

    /// A new root with the longest start of `prompt` that is at hand. It leaves no idle one in the KV cache.
    pub fn root_for(
        &mut self,
        worker: &mut Worker,
        prompt: &[LlamaToken],
        busy: &[&Root],
    ) -> Result<Root, EngineError> {
        let can_rewind = worker.can_rewind();
        let usable = |held: &[LlamaToken]| match shared_length(held, prompt) {
            shared if can_rewind || shared == held.len() => shared,
            _ => 0,
        };
        self.requests += 1;
        let mut root = Root { sequence: worker.claim(self.requests)?, tokens: Vec::new(), family: self.requests };
        let resident = self.idle.iter().chain(busy.iter().copied()).max_by_key(|held| usable(&held.tokens));
        let parked = self.parked.iter().enumerate().max_by_key(|(_, (tokens, _))| usable(tokens));
        let at_hand = resident.map_or(0, |held| usable(&held.tokens));
        // Beside running requests, only as much room is sure as the prompt itself takes.
        let is_better = |tokens: &[LlamaToken]| usable(tokens) >= at_hand + WORTH_PARKING && busy.is_empty();
        let parked = parked.filter(|(_, (tokens, _))| is_better(tokens)).map(|(index, _)| index);
        if let (Some(held), None) = (resident, parked) {
            worker.share(held.sequence, root.sequence, at_hand)?;
            (root.tokens, root.family) = (prompt[..at_hand].to_vec(), held.family);
        }
        let restored = parked.map(|index| self.parked.remove(index));
        for idle in std::mem::take(&mut self.idle) {
            // What a question added to a schema is not needed again.
            if !can_rewind || 2 * shared_length(&idle.tokens, prompt) < idle.tokens.len() {
                self.park(worker, &idle);
            }
            worker.release(idle.sequence);
        }
        if let Some((tokens, state)) = restored {
            let length = if worker.context.state_seq_set(&state, root.sequence).is_ok() { usable(&tokens) } else { 0 };
            worker.truncate(root.sequence, length);
            root.tokens = prompt[..length].to_vec();
            self.parked.push((tokens, state));
            self.trim();
        }
        Ok(root)
    }

    fn park(&mut self, worker: &Worker, root: &Root) {
        let known = self.parked.iter().map(|(tokens, _)| shared_length(tokens, &root.tokens)).max().unwrap_or(0);
        let flags = LlamaStateSeqFlags::empty();
        if root.tokens.len() >= known + WORTH_PARKING
            && worker.context.state_seq_get_size_ext(root.sequence, flags) <= self.budget_bytes
            && let Ok(state) = worker.context.state_seq_get(root.sequence, flags)
        {
            self.parked.push((root.tokens.clone(), state));
            self.trim();
        }
    }

    fn trim(&mut self) {
        while self.parked.iter().map(|(_, state)| state.byte_len()).sum::<usize>() > self.budget_bytes {
            self.parked.remove(0);
        }
    }

    /// A file that cannot be read costs only the time to compute its tokens again.
    fn load(&mut self, worker: &mut Worker, file: &Path) -> Result<(), EngineError> {
        let mut root = self.root_for(worker, &[], &[])?;
        match worker.context.state_seq_load_file(file, root.sequence, worker.capacity()) {
            Ok((tokens, _)) => (root.tokens, root.family) = (tokens, self.requests),
            Err(_) => tracing::debug!("ignoring {}: {}", file.display(), rowcall_models::runtime::take_error()),
        }
        self.keep(worker, root);
        Ok(())
    }
}

pub(super) fn is_saved_whole(file: &Path) -> bool {
    let mut end = [0; END_MARK.len()];
    let read = |mut file: File| file.seek(SeekFrom::End(-(end.len() as i64))).and_then(|_| file.read_exact(&mut end));
    File::open(file).and_then(read).is_ok() && end == END_MARK
}

/// A request only to have a prompt computed, and saved if there is a file.
pub(super) struct Keep {
    pub file: Option<PathBuf>,
    /// Whether the file has it already.
    pub is_saved: bool,
}

impl Work for Keep {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn prepare(&mut self, prefixes: &mut Prefixes, worker: &mut Worker, prompt: &[LlamaToken]) {
        let is_held = |prefixes: &Prefixes| {
            let idle = prefixes.idle.iter().map(|root| &root.tokens);
            idle.chain(prefixes.parked.iter().map(|(tokens, _)| tokens)).any(|tokens| tokens.starts_with(prompt))
        };
        if let Some(file) = self.file.as_ref().filter(|_| self.is_saved && !is_held(prefixes)) {
            self.is_saved = prefixes.load(worker, file).is_ok() && is_held(prefixes);
        }
    }

    fn start(&mut self, worker: &mut Worker, root: &Root, _: usize) -> Result<(), EngineError> {
        let Some(file) = self.file.as_ref().filter(|_| !self.is_saved) else { return Ok(()) };
        let save = |draft: &Path| {
            worker.context.state_seq_save_file(draft, root.sequence, &root.tokens).map_err(io::Error::other)?;
            File::options().append(true).open(draft)?.write_all(&END_MARK)
        };
        if let Err(error) = rowcall_config::write_atomically(file, save) {
            tracing::warn!("the schema prefix was not saved, so the next start will be slower: {error}");
        }
        Ok(())
    }

    fn inputs(&mut self, _: &mut Worker, _: &Room) -> Result<Vec<Input>, EngineError> {
        Ok(Vec::new())
    }

    fn absorb(&mut self, _: &mut Worker, _: usize) -> Result<(), EngineError> {
        Ok(())
    }

    fn rows(&self) -> usize {
        0
    }
}
