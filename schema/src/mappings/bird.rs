//! BIRD's description files: one CSV file for each table, with a row for each column.

use super::{Mappings, TableMapping};
use crate::words::fold;

const NAME: &str = "original_column_name";
const DESCRIBING: [&str; 3] = ["column_name", "column_description", "value_description"];

pub(super) fn read(table: &str, text: &str) -> Result<Mappings, String> {
    let rows = rowcall_config::read_table(text, &[&[NAME]])?;
    let column = |mut row: rowcall_config::TableRow| {
        let name = row.remove(NAME).filter(|name| !name.is_empty())?;
        let mut parts: Vec<String> = Vec::new();
        for part in DESCRIBING.iter().filter_map(|heading| row.remove(*heading)) {
            // Many say no more than the name does.
            if !part.is_empty() && ![&name].into_iter().chain(&parts).any(|said| fold(said) == fold(&part)) {
                parts.push(part.split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
        Some((name, Some(parts.join("; ")).filter(|about| !about.is_empty())))
    };
    let columns = Some(rows.into_iter().filter_map(column).collect());
    Ok(Mappings::of_table(table.into(), TableMapping { description: None, columns }))
}
