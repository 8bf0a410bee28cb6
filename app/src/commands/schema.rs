use anyhow::Result;

use crate::cli::{Format, SchemaArgs};
use crate::learned::{COLUMN_HEADINGS, Learned, diagram};
use crate::output::{self, csv};
use crate::session::Session;

pub async fn run(session: &Session, arguments: SchemaArgs) -> Result<()> {
    let schema = session.service().await?.get_schema(&|_, _| {}).await?;
    if arguments.diagram {
        return output::print(&diagram(&schema));
    }
    let learned = Learned::of(&schema);
    match session.format {
        _ if arguments.starter_mappings => output::print(&learned.starter_mappings()),
        Format::Json => output::print_json(&learned),
        Format::Table => output::print(&learned.as_text()),
        Format::Csv => csv::print(&COLUMN_HEADINGS, learned.rows()),
    }
}
