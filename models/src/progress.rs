/// Hears about slow work, to show it to a person.
pub trait Progress: Sync {
    fn note(&self, _message: &str) {}
    /// Begins a task of `total_bytes`, or of unknown size. The task before it is over.
    fn start(&self, _task: &str, _total_bytes: Option<u64>) {}
    fn reach(&self, _bytes: u64) {}
}

pub struct Silent;

impl Progress for Silent {}
