//! Measures of single parts, none of which has the model write anything.

mod fixed_reply;
mod given_queries;
mod guard;
mod joins;
mod linking;

pub use fixed_reply::FixedReplyEngine;
pub use given_queries::{measure_compiler, measure_selection};
pub use guard::guard;
pub use joins::joins;
pub use linking::linking;
