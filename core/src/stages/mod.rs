//! The six stages. Each has one `run` function, which the pipeline calls in this order:
//!
//! 1. [`retrieval`] finds the names, values and glossary terms in the question, and analyses it.
//! 2. [`linking`] chooses the tables and columns that the model is shown.
//! 3. [`decomposition`] builds plans from the analysis, and has the model split a complex question into parts.
//! 4. [`generation`] samples SQL from the model.
//! 5. [`scoring`] repairs the samples, adds plans and revisions, executes them all, and their results vote.
//! 6. [`correction`] samples again where no candidate runs, and builds the answer.

mod context;
pub(crate) mod correction;
pub(crate) mod decomposition;
pub(crate) mod generation;
pub(crate) mod linking;
pub(crate) mod retrieval;
pub(crate) mod scoring;

pub(crate) use context::QueryContext;
