//! Everything that a model reads, and how its reply is read back. The wording and the profiles are in `data/`.

mod examples;
mod profile;
mod prompter;
mod render;
pub mod reply;

pub use profile::{Profile, UnknownProfile};
pub use prompter::{Aside, BASELINE_START, Prompter, QuestionNotes, Task};
pub use render::{SchemaView, bare_ddl};
