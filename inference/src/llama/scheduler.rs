//! Continuous batching: each step takes a token or more from every running request, and a new one joins between steps.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use llama_cpp_2::token::LlamaToken;
use tokio::sync::oneshot;

use super::pace::Pace;
use super::prefixes::{Prefixes, Root};
use super::tokens::shared_length;
use super::worker::{BATCH_TOKENS, Input, SEQUENCES, Worker};
use crate::{EngineError, Usage};

/// While replies are being written, a new prompt is read in pieces this large, so that they do not stall.
const PROMPT_ROWS_BESIDE_REPLIES: usize = 64;

/// What a request does once its prompt is computed.
pub(super) trait Work: Any + Send {
    fn needs(&self) -> Needs;

    /// Before the prompt is looked for in the cache.
    fn prepare(&mut self, _prefixes: &mut Prefixes, _worker: &mut Worker, _prompt: &[LlamaToken]) {}

    /// `row` holds the logits of the prompt's last token, if they were needed.
    fn start(&mut self, worker: &mut Worker, root: &Root, row: usize) -> Result<(), EngineError>;

    /// Its part of the next step.
    fn inputs(&mut self, worker: &mut Worker, room: &Room) -> Result<Vec<Input>, EngineError>;

    fn absorb(&mut self, worker: &mut Worker, first_row: usize) -> Result<(), EngineError>;

    /// How many rows it cannot do without in the next step. With none it is done.
    fn rows(&self) -> usize;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    /// Beyond the prompt's: the least that it can do with, and the most that it may use.
    pub cells: [usize; 2],
    pub branches: usize,
    pub reads_prompt_logits: bool,
}

pub(super) struct Room<'a> {
    pub rows: usize,
    /// Those that other requests have in this step.
    pub other_rows: usize,
    /// Beyond the prompt's.
    pub cells: usize,
    pub pace: &'a Pace,
}

/// The work comes back with what it found.
pub(super) type Outcome = Result<(Box<dyn Work>, Usage), EngineError>;

pub(super) struct Job {
    pub prompt: Vec<LlamaToken>,
    pub work: Box<dyn Work>,
    pub reply: oneshot::Sender<Outcome>,
}

struct Running {
    job: Job,
    needs: Needs,
    root: Root,
    usage: Usage,
    has_started: bool,
    failure: Option<EngineError>,
}

pub(super) struct Scheduler<'m> {
    worker: Worker<'m>,
    prefixes: Prefixes,
    pace: Pace,
    waiting: VecDeque<Job>,
    running: Vec<Running>,
}

impl<'m> Scheduler<'m> {
    pub fn new(worker: Worker<'m>, prefixes: Prefixes, pace: Pace) -> Self {
        Self { worker, prefixes, pace, waiting: VecDeque::new(), running: Vec::new() }
    }

    /// Returns when no more can come.
    pub fn serve(mut self, queue: &Receiver<Job>) {
        loop {
            if self.running.is_empty() && self.waiting.is_empty() {
                let Ok(job) = queue.recv() else { return };
                self.waiting.push_back(job);
            }
            self.waiting.extend(queue.try_iter());
            self.waiting.retain(|job| !job.reply.is_closed());
            self.retire();
            self.admit();
            self.step();
            self.retire();
        }
    }

    /// One prompt is read at a time, so that the next can start from what it shares with that one.
    fn admit(&mut self) {
        while self.running.iter().all(|one| one.has_started)
            && let Some(next) = self.waiting.front()
            && (self.running.is_empty() || self.has_room_for(next))
            && let Some(mut job) = self.waiting.pop_front()
        {
            let needs = job.work.needs();
            let (needed, context) = (job.prompt.len() + needs.cells[0], self.worker.capacity());
            if needed > context {
                let _ = job.reply.send(Err(EngineError::TooLong { needed, context }));
                continue;
            }
            if self.running.is_empty() {
                job.work.prepare(&mut self.prefixes, &mut self.worker, &job.prompt);
            }
            let reusable = &job.prompt[..job.prompt.len() - usize::from(needs.reads_prompt_logits)];
            let busy: Vec<_> = self.running.iter().map(|one| &one.root).collect();
            match self.prefixes.root_for(&mut self.worker, reusable, &busy) {
                Ok(root) => {
                    let cached_tokens = root.tokens.len();
                    let usage =
                        Usage { cached_tokens, prompt_tokens: job.prompt.len() - cached_tokens, ..Usage::default() };
                    let mut one = Running { job, needs, root, usage, has_started: false, failure: None };
                    one.start_if_read(&mut self.worker, 0);
                    self.running.push(one);
                }
                Err(error) => _ = job.reply.send(Err(error)),
            }
        }
    }

    /// A request joins others only if all can finish. Alone, it takes what there is.
    fn has_room_for(&self, next: &Job) -> bool {
        let (mut cells, needs) = (0, next.work.needs());
        for (index, one) in self.running.iter().enumerate() {
            let kin = self.running[..index].iter().filter(|earlier| earlier.root.family == one.root.family);
            let shared = kin.map(|earlier| shared_length(&earlier.job.prompt, &one.job.prompt)).max().unwrap_or(0);
            cells += one.job.prompt.len() - shared.min(one.usage.cached_tokens) + one.needs.cells[1];
        }
        let shared = self.running.iter().map(|one| shared_length(&one.root.tokens, &next.prompt)).max().unwrap_or(0);
        let shared = if self.worker.can_rewind() { shared.saturating_sub(1) } else { 0 };
        let sequences: usize = self.running.iter().map(|one| 1 + one.needs.branches).sum();
        cells + next.prompt.len() - shared + needs.cells[1] <= self.worker.capacity()
            && sequences + 1 + needs.branches + self.prefixes.idle_count() <= SEQUENCES
    }

    fn step(&mut self) {
        let (mut inputs, mut rows) = (Vec::new(), Vec::new());
        let mut owed: usize = self.running.iter().filter(|one| one.has_started).map(|one| one.job.work.rows()).sum();
        for one in &mut self.running {
            let first = inputs.len();
            if one.has_started {
                owed -= one.job.work.rows();
                let cells = one.needs.cells[1].min(self.worker.capacity() - one.job.prompt.len());
                let room =
                    Room { rows: BATCH_TOKENS - first - owed, other_rows: first + owed, cells, pace: &self.pace };
                match one.job.work.inputs(&mut self.worker, &room) {
                    Ok(own) => inputs.extend(own),
                    Err(error) => one.failure = Some(error),
                }
            } else {
                let (done, most) =
                    (one.root.tokens.len(), if first == 0 { BATCH_TOKENS } else { PROMPT_ROWS_BESIDE_REPLIES });
                let end = one.job.prompt.len().min(done + most.min(BATCH_TOKENS - first));
                let outputs = usize::from(end == one.job.prompt.len() && one.needs.reads_prompt_logits);
                inputs.extend(Input::run(&one.job.prompt[done..end], done, one.root.sequence, outputs));
            }
            rows.push(first..inputs.len());
        }
        if inputs.is_empty() {
            return;
        }
        let started = Instant::now();
        let decoded = self.worker.decode(&inputs);
        let milliseconds = started.elapsed().as_micros() as f64 / 1e3;
        for (one, rows) in self.running.iter_mut().zip(rows).filter(|(_, rows)| !rows.is_empty()) {
            one.usage.model_ms += milliseconds;
            match &decoded {
                Err(error) => one.failure = Some(error.clone()),
                Ok(()) if one.has_started => one.failure = one.job.work.absorb(&mut self.worker, rows.start).err(),
                Ok(()) => {
                    one.root.tokens.extend(inputs[rows.clone()].iter().map(|input| input.token));
                    one.start_if_read(&mut self.worker, rows.end - 1);
                }
            }
        }
    }

    fn retire(&mut self) {
        let is_over = |one: &mut Running| {
            one.failure.is_some() || one.job.reply.is_closed() || one.has_started && one.job.work.rows() == 0
        };
        for Running { job, root, usage, failure, .. } in self.running.extract_if(.., is_over) {
            self.worker.release_branches(root.sequence);
            self.prefixes.keep(&mut self.worker, root);
            let _ = job.reply.send(failure.map_or(Ok((job.work, usage)), Err));
        }
    }
}

impl Running {
    fn start_if_read(&mut self, worker: &mut Worker, row: usize) {
        self.has_started = self.root.tokens.len() == self.job.prompt.len();
        if self.has_started {
            self.failure = self.job.work.start(worker, &self.root, row).err();
        }
    }
}
