//! Keeps CPU-bound work from delaying other tasks.

use tokio::runtime::{Handle, RuntimeFlavor};

/// Runs `work` after this thread has handed its other tasks to a new worker. `work` may borrow, unlike in `spawn_blocking`.
pub(crate) fn run_blocking<T>(work: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}
