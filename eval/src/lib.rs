//! Measures accuracy and speed on a suite of questions with reference SQL.

mod baseline;
pub mod bench;
mod breakdown;
mod calibrating;
mod comparison;
mod figures;
mod fitting;
mod journal;
mod judge;
pub mod measures;
mod recording;
mod remembering;
mod report;
mod runner;
mod scoring;
mod statistics;
mod suite;

use std::path::{Path, PathBuf};

pub use breakdown::{Breakdown, Counts};
pub use calibrating::{MIN_QUESTIONS, calibrate};
pub use comparison::Comparison;
pub use figures::{Figure, Figures};
pub use fitting::fit_weights;
pub use recording::{EngineLoader, Recording};
pub use report::{Outcome, Report, Setup, Summary};
pub use runner::{Method, Runner};
pub use statistics::Spread;
pub use suite::{Case, Half, ScoringRule, Split, Suite, Surroundings};

#[derive(Debug, thiserror::Error)]
pub enum EvalError {
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: String },
    #[error("{0}")]
    Bench(String),
    #[error(transparent)]
    Read(#[from] rowcall_config::ConfigError),
    #[error(transparent)]
    Schema(#[from] rowcall_schema::SchemaError),
    #[error(transparent)]
    Ask(#[from] rowcall_core::AskError),
    #[error(transparent)]
    Engine(#[from] rowcall_inference::EngineError),
    #[error(transparent)]
    Database(#[from] rowcall_db::DbError),
}

fn bad_file(path: &Path, problem: impl ToString) -> EvalError {
    EvalError::File { path: path.to_owned(), problem: problem.to_string() }
}
