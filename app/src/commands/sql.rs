use std::io::{self, Read};

use anyhow::{Context, Result};
use rowcall_sql::Catalog;
use rowcall_sql::syntax::MAX_SQL_BYTES;

use super::until_interrupted;
use crate::cli::Format;
use crate::output::{self, csv, table, text};
use crate::session::Session;

pub async fn run(session: &Session, mut sql: String) -> Result<()> {
    if sql == "-" {
        // A little more than the guard takes, so that it refuses what would otherwise be cut short.
        let input = io::read_to_string(io::stdin().take(MAX_SQL_BYTES as u64 + 4)).context("cannot read the SQL")?;
        sql = input.trim_start_matches('\u{feff}').to_owned();
    }
    let database = session.database().await?;
    notes_on_its_tables(&database.catalog, &sql).for_each(|note| eprintln!("note: {}", text::one_line(note)));
    let history = session.history(&database).await?;
    let running = async {
        match session.format {
            Format::Csv => csv::export(&history, &database, &sql, session.settings.timeout).await,
            Format::Json => output::print_json(&history.run_sql(&database, &sql, session.limits()).await?),
            Format::Table => output::print(&table::render(
                &history.run_sql(&database, &sql, session.limits()).await?.execution_result,
            )),
        }
    };
    until_interrupted(running).await
}

/// Such as that a column of a CSV file was kept as text.
fn notes_on_its_tables<'a>(catalog: &'a Catalog, sql: &str) -> impl Iterator<Item = &'a String> {
    let tables = catalog.tables.iter().chain(catalog.left_out.iter().map(|(table, _)| table));
    let sql = sql.to_lowercase();
    let named: Vec<_> =
        tables.map(|table| table.full_name()).filter(|name| sql.contains(&name.to_lowercase())).collect();
    let is_on = |note: &str, name| [',', ':'].iter().any(|end| note.contains(&format!(" {name}{end}")));
    catalog.notes.iter().filter(move |note| named.iter().any(|name| is_on(note, name.clone())))
}
