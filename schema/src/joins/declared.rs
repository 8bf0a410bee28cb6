use std::collections::{HashMap, HashSet};

use rowcall_sql::{Catalog, ColumnId, ForeignKey, TableId};

use super::{Evidence, Join};

/// The database's foreign keys, and then the mappings' joins.
pub(crate) fn known(catalog: &Catalog, mapped: Vec<Join>) -> Vec<Join> {
    let exactly: HashMap<_, _> = catalog.table_ids().map(|id| ((&catalog[id].schema, &catalog[id].name), id)).collect();
    let declared = |table: TableId, key: &ForeignKey| {
        // SQLite keeps the target's name as it was typed.
        let in_any_case = || catalog.find_table(&format!("{}.{}", key.target_schema, key.target_table));
        let target = exactly.get(&(&key.target_schema, &key.target_table)).copied().or_else(in_any_case)?;
        let find = |table, names: &[String]| {
            names.iter().map(|name| catalog.find_column(table, name)).collect::<Option<Vec<_>>>()
        };
        let from = find(table, &key.columns)?;
        let to = if key.target_columns.is_empty() {
            catalog.primary_key(target)
        } else {
            find(target, &key.target_columns)?
        };
        (!from.is_empty() && from.len() == to.len())
            .then(|| Join { pairs: from.into_iter().zip(to).collect(), evidence: Evidence::ForeignKey })
    };
    // People write a join either way round; it points at the key.
    let pointing_at_key = |join: Join| {
        let (from, to): (Vec<_>, Vec<_>) = join.pairs.iter().copied().unzip();
        let is_key = |columns: &[ColumnId]| catalog.primary_key(columns[0].table) == columns;
        if is_key(&from) && !is_key(&to) { Join { pairs: to.into_iter().zip(from).collect(), ..join } } else { join }
    };
    let keys =
        catalog.table_ids().flat_map(|id| catalog[id].foreign_keys.iter().filter_map(move |key| declared(id, key)));
    let mut seen = HashSet::new();
    keys.chain(mapped.into_iter().map(pointing_at_key)).filter(|join| seen.insert(join.pairs.clone())).collect()
}
