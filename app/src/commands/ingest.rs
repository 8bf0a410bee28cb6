use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use rowcall_core::counted;
use rowcall_models::ModelFile;
use rowcall_schema::Refresh;

use crate::cli::Format;
use crate::output::progress::Bar;
use crate::output::{self, text};
use crate::session::Session;

pub async fn run(session: &Session, is_full: bool, may_load_model: bool) -> Result<()> {
    let started = Instant::now();
    let schema = session.get_schema(if is_full { Refresh::Everything } else { Refresh::Changed }).await?;
    let (name, seconds) = (schema.connector.name(), started.elapsed().as_secs_f64());
    let (tables, columns) = (schema.catalog.tables.len(), schema.catalog.column_ids().count());
    let (joins, values, read) = (schema.joins.all().len(), schema.values().count(), schema.report.tables_read);
    // A schema too large to be shown whole has no part that questions share.
    let is_worth_it = |model: &ModelFile| {
        session.profile(&model.name).is_ok_and(|profile| columns <= profile.whole_schema_tokens / 2)
    };
    if may_load_model && session.store().at_hand(&session.settings.model).as_ref().is_some_and(is_worth_it) {
        let (pipeline, bar) = (session.pipeline(Arc::clone(&schema)).await?, Bar::default());
        bar.spin("Having the model read the schema");
        pipeline.warm_up().await?;
    }
    if session.format == Format::Json {
        return output::print_json(&serde_json::json!({
            "database": name, "tables": tables, "columns": columns, "joins": joins, "values": values,
            "tables_read": read, "peak_memory_bytes": crate::process::memory_bytes("self", "VmHWM"),
        }));
    }
    let counts = [(tables, "table"), (columns, "column"), (joins, "join"), (values, "value")];
    let (name, counts) = (text::one_line(name), counts.map(|(count, noun)| counted(count, noun)).join(", "));
    output::print(&format!("Ingested {name} in {seconds:.2} s: {counts}. Read {}.\n", counted(read, "table")))
}
