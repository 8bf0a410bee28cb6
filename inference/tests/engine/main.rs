//! llama.cpp, with a real small model that is fetched and imported on the first run.

mod embedding;
mod generation;
mod import;
mod offload;
mod scheduling;

use std::sync::{Mutex, MutexGuard, PoisonError};

use rowcall_inference::{LlamaEngine, LlamaOptions};
use rowcall_models::ModelFile;

/// Two engines that each use every core slow each other many times over.
fn one_at_a_time() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn options() -> LlamaOptions {
    LlamaOptions { context_tokens: 512, prefix_cache_bytes: 100_000_000, ..LlamaOptions::default() }
}

fn load(file: &ModelFile) -> LlamaEngine {
    LlamaEngine::load(file, options()).unwrap()
}

fn wait<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(future)
}
