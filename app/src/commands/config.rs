//! The settings in force. No password or key is among them.

use anyhow::Result;
use rowcall_config::Provider;
use serde_json::{Value, json};

use crate::cli::Format;
use crate::output::{self, table};
use crate::session::Session;

pub fn run(session: &Session, is_example: bool) -> Result<()> {
    if is_example {
        return output::print(rowcall_config::EXAMPLE);
    }
    let settings = &session.settings;
    let shown = |address: Option<&str>| address.map(rowcall_db::without_secrets);
    let server = Provider::of_model(&settings.model).map(|(provider, _)| &settings.servers[&provider]);
    let stages = &settings.stage_models;
    macro_rules! as_they_are {
        ($($field:ident),*) => { [$((stringify!($field), json!(settings.$field))),*] };
    }
    let described = [
        ("database", json!(shown(settings.database.as_deref()))),
        ("databases", json!(Vec::from_iter(settings.databases.keys()))),
        ("model_server", json!(server.map(|server| Vec::from_iter(server.urls().map(rowcall_db::without_secrets))))),
        (
            "stage_models",
            json!(Vec::from_iter(
                [&stages.schema_linking, &stages.query_decomposition, &stages.correction].into_iter().flatten()
            )),
        ),
        ("redis_url", json!(shown(settings.redis_url.as_deref()))),
        ("otlp_endpoint", json!(shown(settings.otlp_endpoint.as_deref()))),
        ("state_url", json!(shown(settings.state_url.as_deref()))),
        (
            "api_keys",
            Value::from_iter(settings.api_keys.iter().map(|key| json!({ "name": key.name, "role": key.role }))),
        ),
        ("today", json!(settings.today.map(|date| date.to_string()))),
        ("client_timeout_seconds", json!(settings.client_timeout.as_secs())),
        ("drain_seconds", json!(settings.drain.as_secs())),
        ("timeout_seconds", json!(settings.timeout.as_secs_f64())),
        ("home", json!(settings.home.to_string_lossy())),
        ("model_cache", json!(settings.model_cache.to_string_lossy())),
        ("mappings", Value::from_iter(settings.mappings.iter().map(|path| path.to_string_lossy()))),
    ];
    let plain = as_they_are!(
        include,
        exclude,
        allow_functions,
        also_sample,
        sample_rows,
        model,
        stronger_model,
        profile,
        effort,
        schema_format,
        schema_tokens,
        context_tokens,
        threads,
        gpu_layers,
        prefix_cache_mb,
        seed,
        max_rows,
        memory,
        memory_name,
        embeddings,
        glossary_by_meaning,
        send_values,
        spend_cap_usd,
        host,
        port,
        queue_length,
        log_level,
        log_format,
        otlp_content
    );
    let all = described.into_iter().chain(plain);
    match session.format {
        Format::Json => output::print_json(&Value::from_iter(all)),
        _ => output::print(&table::indented(
            all.filter(|(_, value)| !value.is_null()).map(|(name, value)| vec![name.into(), value.to_string()]),
        )),
    }
}
