//! The analytics layout and its scoring rule, with the report and recordings of a run.

mod accuracy;
mod equivalence;
mod layout;
mod recording;
