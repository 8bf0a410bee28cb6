use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result};
use rowcall_core::History;
use rowcall_db::{ResultColumn, RowSink};
use rowcall_schema::ScopedDatabase;
use rowcall_sql::Value;

use super::text;

pub struct Export<W: Write> {
    writer: csv::Writer<W>,
    is_terminal: bool,
    rows: usize,
    failure: Option<io::Error>,
}

/// Streams every row to stdout, or fails.
pub async fn export(history: &History, database: &ScopedDatabase, sql: &str, timeout: Duration) -> Result<()> {
    let mut export = Export::to(io::stdout(), io::stdout().is_terminal());
    let outcome = history.stream_sql(database, sql, timeout, &mut export).await;
    let rows = export.finish()?;
    if rows == 0 { Ok(outcome?) } else { outcome.context("the export is incomplete") }
}

pub fn print(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let mut export = Export::to(io::stdout(), io::stdout().is_terminal());
    let mut rows = std::iter::once(header.iter().map(ToString::to_string).collect()).chain(rows);
    let cell = |text: String| if text.is_empty() { Value::Null } else { Value::Text(text) };
    let _ = rows.try_for_each(|row| export.row(row.into_iter().map(cell).collect()));
    Ok(export.finish().map(drop)?)
}

impl<W: Write> Export<W> {
    pub fn to(out: W, is_terminal: bool) -> Self {
        let writer =
            csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Never).buffer_capacity(1 << 16).from_writer(out);
        Self { writer, is_terminal, rows: 0, failure: None }
    }

    /// Gives how many lines there were.
    pub fn finish(mut self) -> io::Result<usize> {
        self.failure.map_or_else(|| self.writer.flush(), Err).map(|()| self.rows)
    }
}

impl<W: Write + Send> RowSink for Export<W> {
    fn begin(&mut self, columns: Vec<ResultColumn>) {
        let _ = self.row(columns.into_iter().map(|column| Value::Text(column.name)).collect());
    }

    fn row(&mut self, row: Vec<Value>) -> ControlFlow<()> {
        // A row that is an empty line would be passed over by most readers.
        let null = if row.len() == 1 { "\"\"" } else { "" };
        let cell = |value| match value {
            Value::Null => null.into(),
            Value::Text(content) if self.is_terminal => quoted(text::many_lines(&inert(content))),
            Value::Text(content) => quoted(inert(content)),
            other => other.to_string(),
        };
        self.rows += 1;
        if let Err(error) = self.writer.write_record(row.into_iter().map(cell)) {
            self.failure = Some(match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            });
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// The library quotes by one rule for all cells, and could not tell empty text from NULL.
fn quoted(text: String) -> String {
    let is_bare =
        !text.is_empty() && !text.bytes().any(|byte| matches!(byte, b',' | b';' | b'"' | b'\t' | b'\r' | b'\n'));
    if is_bare { text } else { format!("\"{}\"", text.replace('"', "\"\"")) }
}

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula. Text that has such apostrophes of its own
/// gets one more, so that a reader can always take ours off.
fn inert(text: String) -> String {
    let bare = text.trim_start_matches('\'');
    let could_run = bare.starts_with(['\t', '\r']) || bare.trim_start().starts_with(['=', '+', '-', '@']);
    let is_negative_number = bare.starts_with('-') && bare.parse::<f64>().is_ok_and(f64::is_finite);
    if could_run && !is_negative_number { format!("'{text}") } else { text }
}
