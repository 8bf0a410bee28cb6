//! Leftover copies of tables. A model reads them as readily as the real ones, and gives stale numbers.

use std::collections::HashMap;

use rowcall_sql::{Catalog, Table, TableId};

use crate::words;

/// Each is a kind of copy, by the words that name it.
const MARKS: [&str; 6] = [
    "backup backups bak bkp bck bk",
    "staging stg stage",
    "archive archived archives arch",
    "snapshot snapshots",
    "tmp temp temporary",
    "old copy orig deprecated",
];
/// These are also ordinary words of a question.
const PLAIN_MARKS: [&str; 6] = ["old", "copy", "temp", "temporary", "stage", "arch"];

fn kind_of(word: &str) -> Option<usize> {
    MARKS.iter().position(|kind| kind.split(' ').any(|mark| mark == word))
}

/// Tables with mostly another one's columns, and its name plus a mark such as `bak` or a date, or in such a schema.
/// Each comes with the table that it is a copy of.
pub(crate) fn find(catalog: &Catalog) -> HashMap<TableId, TableId> {
    let is_date = |word: &String| matches!(word.len(), 6 | 8) && word.starts_with("20") && word.parse::<u64>().is_ok();
    let is_mark = |word: &String| kind_of(word).is_some() || is_date(word);
    let is_in_marked_schema = |table: &Table| words::split(&table.schema).iter().any(is_mark);
    let mut originals: HashMap<_, Vec<_>> = HashMap::new();
    for id in catalog.table_ids().filter(|id| !is_in_marked_schema(&catalog[*id])) {
        originals.entry(words::split(&catalog[id].name)).or_default().push(id);
    }
    let with_original = |id: TableId| {
        let (table, mut name) = (&catalog[id], words::split(&catalog[id].name));
        match name.iter().position(is_mark) {
            Some(mark) => {
                let after_mark = name.split_off(mark).into_iter();
                name.extend(after_mark.filter(|word| !is_mark(word) && word.parse::<u64>().is_err()));
            }
            None if is_in_marked_schema(table) => {}
            None => return None,
        }
        let original = originals.get(&name)?.iter().copied().find(|original| {
            let shared = table.columns.iter().filter(|column| catalog.find_column(*original, &column.name).is_some());
            shared.count() * 5 >= table.columns.len() * 4
        });
        Some((id, original?))
    };
    catalog.table_ids().filter_map(with_original).collect()
}

/// Whether a question is about this copy: it has the table's name, or its mark.
pub fn asks_for_copy(question: &str, copy: &Table) -> bool {
    let said = words::split(question);
    let kinds: Vec<_> =
        words::split(&format!("{} {}", copy.schema, copy.name)).iter().filter_map(|word| kind_of(word)).collect();
    let has_mark = said.iter().enumerate().any(|(index, word)| {
        let names_a_table = said[index..].iter().take(3).any(|next| next == "table");
        kind_of(word).is_some_and(|kind| kinds.contains(&kind)) && (!PLAIN_MARKS.contains(&&**word) || names_a_table)
    });
    has_mark || question.to_lowercase().contains(&copy.full_name().to_lowercase())
}
