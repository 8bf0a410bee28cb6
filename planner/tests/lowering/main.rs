//! Lowered plans, judged by their results on every engine.

mod calendar;
mod conversions;
mod database;
mod describing;
mod evaluator;
mod fan_out;
mod fixture;
mod generator;
mod joined_rows;
mod lifting;
mod random_plans;
mod round_trip;
mod scalar;
mod simple_sql;
mod windows;
