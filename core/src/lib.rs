//! The six stages, the pipeline that runs them, and the service that adds memory and history.

mod answer;
mod calibration;
mod error;
mod events;
mod explanation;
mod history;
mod interpretation;
mod memory;
mod memory_context;
mod models;
mod pipeline;
mod question;
mod reference_date;
mod resources;
mod service;
mod stages;
mod standing_filters;
mod statement;
mod suggest;
mod summary;
mod write_request;

pub use answer::{Answer, CandidateReport, Choice, Match, Origin, Status, Verdict, spelt};
pub use calibration::{Calibration, CalibrationError, Judged, Trial};
pub use error::AskError;
pub use events::{Event, Listener, Stage, StageReport, counted};
pub use history::{Activity, Day, History, Logged, Observer, Percentiles};
pub use memory::{ExampleIndex, FilterState, Found, Memory, StandingFilter};
pub use memory_context::{MemoryContext, RetrievedExample};
pub use models::Models;
pub use pipeline::Pipeline;
pub use question::Question;
pub use resources::{PipelineOptions, StageResources};
pub use service::{Clarification, QueryService, ServiceOptions};
pub use statement::{SqlAnswer, SqlError, run_sql};
