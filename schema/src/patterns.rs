//! Names and patterns that pick schemas, tables and columns.

use std::collections::HashSet;

use rowcall_sql::{Catalog, ColumnId, Table, TableId};
use wildmatch::WildMatch;

use crate::words::nearest;

#[derive(Default)]
pub(crate) struct Picked {
    pub tables: HashSet<TableId>,
    pub columns: HashSet<ColumnId>,
}

pub(crate) struct Pattern {
    whole: WildMatch,
    /// Each way of reading it as a table's name and a column's, since either may hold a dot.
    parted: Vec<(WildMatch, WildMatch)>,
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        let (text, of) = (text.trim(), WildMatch::new_case_insensitive);
        Self {
            whole: of(text),
            parted: text.match_indices('.').map(|(dot, _)| (of(&text[..dot]), of(&text[dot + 1..]))).collect(),
        }
    }

    pub fn picks_table(&self, table: &Table) -> bool {
        let by_both =
            |(schema, name): &(WildMatch, WildMatch)| schema.matches(&table.schema) && name.matches(&table.name);
        self.whole.matches(&table.schema) || self.whole.matches(&table.name) || self.parted.iter().any(by_both)
    }

    fn pick(&self, catalog: &Catalog, picked: &mut Picked) -> bool {
        let mut has_picked = false;
        for id in catalog.table_ids() {
            if self.picks_table(&catalog[id]) {
                has_picked = true;
                picked.tables.insert(id);
            }
            let full_name = format!("{}.{}", catalog[id].schema, catalog[id].name);
            let names_it = |table: &WildMatch| {
                table.matches(&catalog[id].name) || table.to_string().contains('.') && table.matches(&full_name)
            };
            for (_, own) in self.parted.iter().filter(|(table, _)| names_it(table)) {
                for column in catalog.columns_of(id).filter(|column| own.matches(&catalog[*column].name)) {
                    has_picked = true;
                    picked.columns.insert(column);
                }
            }
        }
        has_picked
    }
}

/// A pattern that picks nothing is an error: what it was meant to hide would show.
pub(crate) fn pick<'a>(catalog: &Catalog, patterns: impl IntoIterator<Item = &'a String>) -> Result<Picked, String> {
    let mut picked = Picked::default();
    for text in patterns {
        let pattern = Pattern::new(text);
        let is_out_of_sight = || {
            let tables = catalog.left_out.iter().map(|(table, _)| table).chain(&catalog.hidden_tables);
            tables.into_iter().any(|table| pattern.picks_table(table))
        };
        if !pattern.pick(catalog, &mut picked) && !is_out_of_sight() {
            return Err(not_found(catalog, text));
        }
    }
    Ok(picked)
}

pub(crate) fn not_found(catalog: &Catalog, name: &str) -> String {
    let tables = catalog.tables.iter().map(|table| table.full_name());
    // The right column of a table that was found, or else any table.
    let table = name.match_indices('.').find_map(|(dot, _)| catalog.find_table(&name[..dot]));
    let namesake = catalog.column_ids().find(|column| catalog[*column].name.eq_ignore_ascii_case(name));
    let near = match table {
        Some(table) => nearest(name, catalog.columns_of(table).map(|column| catalog.path_of(column))),
        None => namesake.map(|column| catalog.path_of(column)).or_else(|| nearest(name, tables)),
    };
    format!(
        "the database has no {name}{}",
        near.map(|near| format!("; the nearest name is {near}")).unwrap_or_default()
    )
}
