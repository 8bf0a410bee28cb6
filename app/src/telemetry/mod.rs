//! Logs, metrics and spans, all made from each history entry as it ends.

mod metrics;
mod spans;

use std::io;

use anyhow::Result;
use rowcall_config::{LogFormat, Settings};
use rowcall_core::Logged;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use metrics::Metrics;
use spans::Spans;

pub struct Telemetry {
    pub metrics: Metrics,
    spans: Option<Spans>,
}

impl Telemetry {
    /// Once, and outside the async runtime.
    pub fn start(settings: &Settings) -> Result<Self> {
        let is_json = settings.log_format == LogFormat::Json;
        let level = settings.log_level.as_deref().map(|level| level.to_lowercase().replace("warning", "warn"));
        // `LOG_LEVEL` may have been set for another program, in its words.
        let level = level.and_then(|level| level.parse().ok());
        let level = level.unwrap_or(if is_json { LevelFilter::INFO } else { LevelFilter::WARN });
        // Libraries log whole requests, with their keys and rows.
        let filter = Targets::new().with_target("rowcall", level).with_target("llama", level);
        let (lines, all) = (tracing_subscriber::fmt::layer().with_writer(io::stderr), tracing_subscriber::registry());
        let chatty = ["rmcp", "sqlx"].map(|library| (library, level.min(LevelFilter::ERROR)));
        let all = all.with(filter.with_default(level.min(LevelFilter::WARN)).with_targets(chatty));
        if is_json {
            crate::output::progress::send_to_the_log();
            all.with(lines.json().flatten_event(true)).init();
        } else {
            all.with(lines).init();
        }
        let spans = settings.otlp_endpoint.as_deref().map(|endpoint| Spans::new(endpoint, settings.otlp_content));
        Ok(Self { metrics: Metrics::new(), spans: spans.transpose()? })
    }

    pub fn observe(&self, entry: &Logged) {
        let Logged { id, kind, database, key, outcome, latency_ms, prompt_tokens, generated_tokens, .. } = entry;
        tracing::info!(id, database, key, outcome, latency_ms, prompt_tokens, generated_tokens, "{kind}");
        self.metrics.count(entry);
        self.spans.iter().for_each(|spans| spans.send(entry));
    }

    /// Sends the spans that are still waiting.
    pub fn finish(&self) {
        self.spans.iter().for_each(Spans::finish);
    }
}
