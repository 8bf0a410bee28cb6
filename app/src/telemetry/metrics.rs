use std::sync::atomic::AtomicU64;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use rowcall_core::{Logged, spelt};

type Labels = Vec<(&'static str, String)>;
type Timings = Family<Labels, Histogram, fn() -> Histogram>;

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels, Counter>,
    tokens: Family<Labels, Counter>,
    cost: Counter<f64, AtomicU64>,
    seconds: Timings,
    stage_seconds: Timings,
    connections: Gauge,
    queued: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let timings = || Timings::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 2.0, 19)));
        let (requests, tokens, cost, seconds, stage_seconds) =
            (Family::default(), Family::default(), Counter::default(), timings(), timings());
        let mut registry = Registry::with_prefix("rowcall");
        registry.register("requests", "Questions and statements that have ended", Family::clone(&requests));
        registry.register("tokens", "Tokens that a model has read and written", Family::clone(&tokens));
        registry.register("cost_usd", "What hosted models have cost", Counter::clone(&cost));
        registry.register("request_seconds", "The time of a question or a statement", seconds.clone());
        registry.register("stage_seconds", "The time of each stage that had work", stage_seconds.clone());
        let (connections, queued) = (Gauge::default(), Gauge::default());
        registry.register("connections", "Clients' connections that are open", Gauge::clone(&connections));
        registry.register("queued_questions", "Questions on the model or waiting for it", Gauge::clone(&queued));
        Self { registry, requests, tokens, cost, seconds, stage_seconds, connections, queued }
    }

    pub fn count(&self, entry: &Logged) {
        // A label's value is written out as it is.
        let database = ("database", entry.database.replace(['"', '\\', '\n'], "_"));
        let mut labels = vec![database, ("kind", entry.kind.clone()), ("source", spelt(entry.source))];
        self.seconds.get_or_create(&labels).observe(entry.latency_ms as f64 / 1e3);
        labels.push(("outcome", entry.outcome.clone()));
        self.requests.get_or_create(&labels).inc();
        for (kind, count) in [("prompt", entry.prompt_tokens), ("generated", entry.generated_tokens)] {
            self.tokens.get_or_create(&vec![("kind", kind.into())]).inc_by(count as u64);
        }
        self.cost.inc_by(entry.cost_usd);
        for stage in entry.stages.iter().filter(|stage| !stage.skipped) {
            self.stage_seconds.get_or_create(&vec![("stage", spelt(stage.stage))]).observe(stage.latency_ms / 1e3);
        }
    }

    pub fn text(&self, connections: usize, queued: usize) -> String {
        self.connections.set(connections as i64);
        self.queued.set(queued as i64);
        let mut text = String::new();
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
