use std::io::{self, IsTerminal};

use rowcall_core::counted;
use rowcall_db::ResultSet;
use rowcall_sql::Value;
use unicode_width::UnicodeWidthStr;

use super::text;

/// A wider cell is cut short on a terminal, and elsewhere runs past its column.
const MAX_COLUMN_WIDTH: usize = 60;

struct Cell {
    text: String,
    is_number: bool,
}

pub fn render(result: &ResultSet) -> String {
    let shortens = io::stdout().is_terminal() && result.columns.len() > 1;
    let cell = |content: &str, is_number| {
        let text = text::one_line(content);
        Cell {
            text: if shortens { console::truncate_str(&text, MAX_COLUMN_WIDTH, "…").into_owned() } else { text },
            is_number,
        }
    };
    let header = result.columns.iter().map(|column| cell(&column.name, column.value_type.is_number()));
    let body = result.rows.iter().map(|row| row.iter().map(|value| cell(&written(value), value.is_number())).collect());
    let mut rows: Vec<Vec<Cell>> = std::iter::once(header.collect()).chain(body).collect();
    let rule = widths(&rows).into_iter().map(|width| cell(&"─".repeat(width), false)).collect();
    rows.insert(1, rule);
    let footer = match (result.rows.len(), result.truncated) {
        (count, true) => format!("first {count} rows; there are more, and --format csv gives them all"),
        (count, false) => counted(count, "row"),
    };
    format!("{}({footer})\n", align(&rows, ""))
}

/// A fraction has 13 digits, since sums of money are otherwise full of binary noise.
pub fn written(value: &Value) -> String {
    match value {
        Value::Real(number) if number.fract() != 0.0 && number.abs() < 1e10 => {
            Value::Real(format!("{number:.12e}").parse().unwrap_or(*number)).to_string()
        }
        other => other.to_string(),
    }
}

pub fn indented(rows: impl Iterator<Item = Vec<String>>) -> String {
    let cells =
        |row: Vec<String>| row.iter().map(|text| Cell { text: text::one_line(text), is_number: false }).collect();
    align(&rows.map(cells).collect::<Vec<_>>(), "  ")
}

fn widths(rows: &[Vec<Cell>]) -> Vec<usize> {
    let widest =
        |column: usize| rows.iter().map(|row| row[column].text.width()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH);
    (0..rows.first().map_or(0, Vec::len)).map(widest).collect()
}

fn align(rows: &[Vec<Cell>], indent: &str) -> String {
    let widths = widths(rows);
    let pad = |(cell, width): (&Cell, &usize)| {
        let padding = " ".repeat(width.saturating_sub(cell.text.width()));
        if cell.is_number { padding + &cell.text } else { cell.text.clone() + &padding }
    };
    let line = |row: &Vec<Cell>| {
        format!("{indent}{}\n", row.iter().zip(&widths).map(pad).collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
