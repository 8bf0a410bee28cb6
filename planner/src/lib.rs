//! From a question to typed query plans, and between plans and SQL. It has no model, network or clock of its own.

pub mod analysis;
pub mod build;
pub mod calendar;
pub mod coverage;
pub mod describe;
pub mod entities;
pub mod follow_up;
pub mod lift;
pub mod linking;
pub mod lower;
pub mod plan;
pub mod repair;
pub mod search;
